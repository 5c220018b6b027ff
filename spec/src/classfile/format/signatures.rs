//! The grammar of generic signatures. HotSpot leaves it to reflection, so only strict checking applies it.
//!
//! Each function reads one production off the front of the text, and gives `None` if it is not there.

use super::attributes::Location;
use super::{Checked, Checker, Quoted};

impl Checker<'_> {
    /// JVMS §4.7.9, JVMS §4.7.9.1
    pub(super) fn signature(&self, index: u16, location: Location) -> Checked {
        let text = self.utf8(index, self.section(), "signature_index")?;
        if self.leniency.waives("format-unchecked-attributes") {
            return Ok(());
        }
        let mut signature = Signature(text);
        let (read, kind) = match location {
            Location::Class => (signature.class(), "class"),
            Location::Method => (signature.method(), "method"),
            _ => (signature.reference_type(), "field"),
        };
        let otherwise = format_args!("{} is not a valid {kind} signature", Quoted(text));
        self.require(read.is_some() && signature.0.is_empty(), "4.7.9.1", otherwise)
    }
}

struct Signature<'a>(&'a [u8]);

impl Signature<'_> {
    fn at(&self, any_of: &[u8]) -> bool {
        self.0.first().is_some_and(|byte| any_of.contains(byte))
    }

    fn eat(&mut self, any_of: &[u8]) -> bool {
        self.at(any_of) && self.0.split_off_first().is_some()
    }

    fn terminal(&mut self, any_of: &[u8]) -> Option<()> {
        self.eat(any_of).then_some(())
    }

    fn identifier(&mut self) -> Option<()> {
        let length = self.0.iter().take_while(|byte| !b".;[/<>:".contains(byte)).count();
        self.0 = &self.0[length..];
        (length > 0).then_some(())
    }

    fn class(&mut self) -> Option<()> {
        self.type_parameters()?;
        self.at(b"L").then_some(())?;
        while self.at(b"L") {
            self.reference_type()?;
        }
        Some(())
    }

    fn method(&mut self) -> Option<()> {
        self.type_parameters()?;
        self.terminal(b"(")?;
        while !self.eat(b")") {
            self.java_type()?;
        }
        self.terminal(b"V").or_else(|| self.java_type())?;
        while self.eat(b"^") {
            self.at(b"LT").then(|| self.reference_type())??;
        }
        Some(())
    }

    fn type_parameters(&mut self) -> Option<()> {
        let mut more = self.eat(b"<");
        while more {
            self.identifier()?;
            self.terminal(b":")?;
            if self.at(b"LT[") {
                self.reference_type()?;
            }
            while self.eat(b":") {
                self.reference_type()?;
            }
            more = !self.eat(b">");
        }
        Some(())
    }

    fn java_type(&mut self) -> Option<()> {
        self.terminal(b"BCDFIJSZ").or_else(|| self.reference_type())
    }

    /// Type arguments nest to any depth, so this counts the open lists and does not recurse.
    fn reference_type(&mut self) -> Option<()> {
        let mut open_lists = 0;
        loop {
            let mut opened = self.start_of_type(open_lists > 0)?;
            while !opened && open_lists > 0 && self.eat(b">") {
                open_lists -= 1;
                opened = self.rest_of_class_type()?;
            }
            open_lists += usize::from(opened);
            if open_lists == 0 {
                return Some(());
            }
        }
    }

    /// Reads a type or type argument to its end, or until it opens a list of type arguments, and says whether it did.
    fn start_of_type(&mut self, is_argument: bool) -> Option<bool> {
        if is_argument && !self.eat(b"+-") && self.eat(b"*") {
            return Some(false);
        }
        let is_array = self.at(b"[");
        while self.eat(b"[") {}
        if is_array && self.eat(b"BCDFIJSZ") {
            return Some(false);
        }
        if self.eat(b"T") {
            return self.identifier().and_then(|()| self.terminal(b";")).map(|()| false);
        }
        self.terminal(b"L")?;
        self.identifier()?;
        while self.eat(b"/") {
            self.identifier()?;
        }
        if self.eat(b"<") { Some(true) } else { self.rest_of_class_type() }
    }

    /// Reads the inner classes of a class type, and says like `start_of_type` whether a list was opened.
    fn rest_of_class_type(&mut self) -> Option<bool> {
        while self.eat(b".") {
            self.identifier()?;
            if self.eat(b"<") {
                return Some(true);
            }
        }
        self.terminal(b";").map(|()| false)
    }
}
