//! Line numbers that point into the `.j` file itself, for a debugger.

use super::Source;
use crate::{Attribute, Code, Constant, Item, Name};
use bstr::ByteSlice;
use std::path::Path;

fn has_lines(code: &Code) -> bool {
    code.items.iter().any(|item| matches!(item, Item::Line(_)))
        || code.attributes.iter().any(|attribute| *attribute.name == "LineNumberTable")
}

impl Source {
    /// Gives each instruction its line in this file, and makes this file its class's source. A class that has line
    /// numbers is left as it is, and so is one whose bytes are patched.
    pub fn number_lines(&mut self) {
        let is_end = |&at: &usize| {
            self.text[at] == b'\n' || (self.text[at] == b'\r' && !self.text[at..].starts_with_str("\r\n"))
        };
        let ends: Vec<usize> = (0..self.text.len()).filter(is_end).collect();
        let line_at = |at| u16::try_from(1 + ends.partition_point(|&end| end < at)).ok();
        let file = Name::from(&*Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy());
        for (class, places) in self.classes.iter_mut().zip(&mut self.places) {
            if !class.patches.is_empty() || class.code_mut().any(|code| has_lines(code)) {
                continue;
            }
            let source = Attribute::of("SourceFile", Constant::Utf8(file.clone()));
            match class.attributes.iter_mut().find(|attribute| attribute.name == source.name) {
                Some(named) => *named = source,
                None => class.attributes.push(source),
            }
            for (method, (_, starts)) in class.methods.iter_mut().zip(&mut places.methods) {
                let Some(code) = &mut method.code else { continue };
                let numbered = code.items.drain(..).zip(starts.drain(..)).flat_map(|(item, at)| {
                    let line = line_at(at).filter(|_| matches!(item, Item::Insn(_) | Item::Bytes(_))).map(Item::Line);
                    line.into_iter().chain([item]).map(move |item| (item, at))
                });
                (code.items, *starts) = numbered.unzip();
            }
        }
    }
}
