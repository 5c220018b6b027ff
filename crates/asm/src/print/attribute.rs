//! Attributes as the directives that make them, where those can say all that is in them.

use super::Printer;
use crate::syntax::{ANNOTATIONS, CLASS_LISTS, Owner, Usual};
use crate::{Attribute, Constant, Datum, Member, Name};
use jvmspec_model::classfile::AccessFlags;
use rustc_hash::FxHashMap;

/// A cursor over an attribute's contents. Each step gives `None` if something else is there.
#[derive(Clone)]
pub(super) struct Data<'a>(pub std::slice::Iter<'a, Datum>);

impl<'a> Data<'a> {
    fn u1(&mut self) -> Option<u8> {
        if let Datum::U1(byte) = self.0.next()? { Some(*byte) } else { None }
    }

    pub fn u2(&mut self) -> Option<u16> {
        if let Datum::U2(short) = self.0.next()? { Some(*short) } else { None }
    }

    fn constant(&mut self) -> Option<&'a Constant> {
        if let Datum::Constant(constant) = self.0.next()? { Some(constant) } else { None }
    }

    pub fn utf8(&mut self) -> Option<&'a Name> {
        if let Constant::Utf8(text) = self.constant()? { Some(text) } else { None }
    }

    /// A text, or index 0.
    fn optional_utf8(&mut self) -> Option<Option<&'a Name>> {
        match self.constant()? {
            Constant::Utf8(text) => Some(Some(text)),
            other => (*other == Constant::NONE).then_some(None),
        }
    }
}

impl Printer {
    /// The attributes of a class, field, component, or method with so many parameters.
    pub(super) fn attributes(&mut self, attributes: &[Attribute], owner: Owner, parameters: usize) {
        let mut counts = FxHashMap::<&Name, usize>::default();
        attributes.iter().for_each(|attribute| *counts.entry(&attribute.name).or_default() += 1);
        for attribute in attributes {
            let (start, data) = (self.text.len(), &mut Data(attribute.data.iter()));
            let regular = counts[&attribute.name] == 1 && attribute.false_length.is_none();
            let said = regular && self.directives(&attribute.name, data, owner, parameters).is_some();
            if !said || data.0.len() > 0 || self.text.len() == start {
                self.text.truncate(start);
                self.raw_attribute(attribute);
            }
        }
    }

    pub(super) fn raw_attribute(&mut self, attribute: &Attribute) {
        self.line(".attribute").head(attribute).data(&attribute.data);
    }

    fn directives(&mut self, name: &Name, data: &mut Data, owner: Owner, parameters: usize) -> Option<()> {
        match (name.as_slice(), owner) {
            (b"Signature", _) => _ = self.line(".signature").string(data.utf8()?),
            (b"Deprecated", _) => _ = self.line(".deprecated"),
            (b"Synthetic", _) => _ = self.line(".synthetic"),
            (b"NestHost", Owner::Class) => _ = self.line(".nesthost").constant(data.constant()?, Usual::Class),
            (b"InnerClasses", Owner::Class) => (0..data.u2()?).try_for_each(|_| self.inner_class(data))?,
            (b"EnclosingMethod", Owner::Class) => self.enclosing(data)?,
            (b"Record", Owner::Class) => {
                self.line(".record");
                (0..data.u2()?).try_for_each(|_| self.component(data))?;
            }
            (b"SourceDebugExtension", Owner::Class) => {
                let text =
                    data.0.by_ref().map(|datum| if let Datum::Bytes(text) = datum { Some(&text[..]) } else { None });
                self.line(".debug").string(&text.collect::<Option<Vec<_>>>()?.concat());
            }
            (b"MethodParameters", Owner::Method) => (0..data.u1()?).try_for_each(|_| self.parameter(data))?,
            _ => match CLASS_LISTS.iter().find(|list| **name == list.1) {
                Some((directive, _)) => {
                    for _ in 0..data.u2()? {
                        self.line(directive).constant(data.constant()?, Usual::Class);
                    }
                }
                None => self.annotations(ANNOTATIONS.iter().find(|kind| **name == kind.1)?.0, data, parameters)?,
            },
        }
        Some(())
    }

    fn inner_class(&mut self, data: &mut Data) -> Option<()> {
        let (inner, outer, simple, flags) = (data.constant()?, data.constant()?, data.optional_utf8()?, data.u2()?);
        let kind = if AccessFlags(flags).is_interface() { "interface" } else { "class" };
        self.line(".inner").word(kind).flags(flags & !AccessFlags::INTERFACE.0, Owner::Class);
        simple.map(|simple| self.name(simple));
        for (keyword, class) in
            [("inner", inner), ("outer", outer)].into_iter().filter(|part| *part.1 != Constant::NONE)
        {
            self.word(keyword).constant(class, Usual::Class);
        }
        Some(())
    }

    fn enclosing(&mut self, data: &mut Data) -> Option<()> {
        match (data.constant()?, data.constant()?) {
            (class, Constant::Index(0)) => self.line(".enclosing class").constant(class, Usual::Class),
            (Constant::Class(class), Constant::NameAndType(name, descriptor)) => {
                self.line(".enclosing method").member(&Member::new(class, name, descriptor), false)
            }
            _ => return None,
        };
        Some(())
    }

    fn component(&mut self, data: &mut Data) -> Option<()> {
        self.line(".component").name(data.utf8()?).name(data.utf8()?);
        let nested =
            (0..data.u2()?).map(|_| if let Datum::Attribute(own) = data.0.next()? { Some(own.clone()) } else { None });
        let own = nested.collect::<Option<Vec<_>>>()?;
        if !own.is_empty() {
            self.block("component", |printer| printer.attributes(&own, Owner::Field, 0));
        }
        Some(())
    }

    fn parameter(&mut self, data: &mut Data) -> Option<()> {
        let name = data.optional_utf8()?;
        self.line(".parameter").flags(data.u2()?, Owner::Parameter);
        name.map(|name| self.name(name));
        Some(())
    }

    fn annotations(&mut self, kind: &str, data: &mut Data, parameters: usize) -> Option<()> {
        if kind == "default" {
            return self.line(".annotation default").block("annotation", |printer| printer.element(None, data));
        }
        let tables = match kind.ends_with("param") {
            true if usize::from(data.u1()?) != parameters => return None,
            true => (1..=parameters).map(|parameter| format!("{kind} {parameter}")).collect(),
            false => vec![kind.to_owned()],
        };
        for table in tables {
            for _ in 0..data.u2()? {
                self.line(".annotation").word(&table).descriptor(data.utf8()?).elements(data)?;
            }
        }
        Some(())
    }

    /// Quotes a descriptor that would be taken for a bare class name.
    fn descriptor(&mut self, text: &Name) -> &mut Self {
        if text.ends_with(b";") { self.name(text) } else { self.quoted('\'', text) }
    }

    fn elements(&mut self, data: &mut Data) -> Option<()> {
        self.block("annotation", |printer| (0..data.u2()?).try_for_each(|_| printer.element(Some(data.utf8()?), data)))
    }

    /// One element. The directive can say only arrays whose values are all of one type.
    fn element(&mut self, name: Option<&Name>, data: &mut Data) -> Option<()> {
        let array = data.clone().u1()? == b'[';
        let count = if array { data.u1().and(data.u2())? } else { 1 };
        let kind_of = |data: &mut Data| match data.u1()? {
            tag @ (b'e' | b'@') => Some((tag, Some(data.utf8()?.clone()))),
            tag => b"BCDFIJSZsc".contains(&tag).then_some((tag, None)),
        };
        let (tag, descriptor) = if count == 0 { (b's', None) } else { kind_of(&mut data.clone())? };
        self.line("");
        let start = self.text.len();
        name.map(|name| self.name(name));
        self.word(format_args!("{}{}", if array { "[" } else { "" }, char::from(tag))).text.remove(start);
        descriptor.as_ref().map(|descriptor| self.descriptor(descriptor));
        self.word('=');
        for index in 0..count {
            kind_of(data).filter(|kind| kind.0 == tag && kind.1 == descriptor)?;
            match tag {
                b'@' if index == 0 => self.word(".annotation").elements(data)?,
                b'@' => self.line(".annotation").elements(data)?,
                b'e' | b'c' => _ = self.name(data.utf8()?),
                b's' => _ = self.string(data.utf8()?),
                _ => _ = self.constant(data.constant()?, Usual::value_of(&[tag])),
            }
        }
        Some(())
    }
}
