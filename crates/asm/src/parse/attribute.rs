//! The directives that make attributes.

use super::Parser;
use super::lexer::{Fault, Position, Result, Token};
use crate::syntax::{ANNOTATIONS, CLASS_LISTS, Usual};
use crate::{Attribute, Constant, Datum, Name};
use jvmspec_model::classfile::AccessFlags;
use std::fs::File;
use std::io::Read;
use std::path::Path;

fn utf8(name: Name) -> Datum {
    Datum::Constant(Constant::Utf8(name))
}

fn count(at: Position, count: usize) -> Result<Datum> {
    u16::try_from(count).map(Datum::U2).map_err(|_| Fault(at, "a table holds at most 65535 entries".into()))
}

/// The attribute of that name, which starts as `empty` if there is none yet.
fn attribute<'a>(attributes: &'a mut Vec<Attribute>, name: &str, empty: Datum) -> &'a mut Vec<Datum> {
    let index = attributes.iter().rposition(|attribute| *attribute.name == name).unwrap_or_else(|| {
        attributes.push(Attribute::new(name, [empty]));
        attributes.len() - 1
    });
    &mut attributes[index].data
}

/// Adds an entry to an attribute that is a count and that many entries.
pub(super) fn add_entry(at: Position, attributes: &mut Vec<Attribute>, name: &str, entry: Vec<Datum>) -> Result<()> {
    let data = attribute(attributes, name, if name == "MethodParameters" { Datum::U1(0) } else { Datum::U2(0) });
    match data.first_mut() {
        Some(Datum::U1(count)) if *count < u8::MAX => *count += 1,
        Some(Datum::U2(count)) if *count < u16::MAX => *count += 1,
        _ => return Err(Fault(at, format!("the {name} attribute can take no more entries"))),
    }
    data.extend(entry);
    Ok(())
}

/// The annotations on each parameter of a method, visible or not.
#[derive(Default)]
pub(super) struct ParameterAnnotations(Vec<(&'static str, Vec<Vec<Vec<Datum>>>)>);

impl ParameterAnnotations {
    fn add(&mut self, attribute: &'static str, parameter: usize, annotation: Vec<Datum>) {
        let index = self.0.iter().position(|table| table.0 == attribute).unwrap_or_else(|| {
            self.0.push((attribute, Vec::new()));
            self.0.len() - 1
        });
        let table = &mut self.0[index].1;
        table.resize(table.len().max(parameter), Vec::new());
        table[parameter - 1].push(annotation);
    }

    /// Makes the attributes, with an entry for each of the method's parameters.
    pub(super) fn finish(self, at: Position, parameters: usize, attributes: &mut Vec<Attribute>) -> Result<()> {
        for (name, mut table) in self.0 {
            table.resize(table.len().max(parameters.min(255)), Vec::new());
            let mut data = vec![Datum::U1(table.len() as u8)];
            for annotations in table {
                data.push(count(at, annotations.len())?);
                data.extend(annotations.into_iter().flatten());
            }
            attributes.push(Attribute::new(name, data));
        }
        Ok(())
    }
}

impl Parser<'_> {
    pub(super) fn class_attribute(&mut self, directive: Token, attributes: &mut Vec<Attribute>) -> Result<()> {
        match directive.word() {
            ".nesthost" => attributes.push(Attribute::of("NestHost", self.constant(Usual::Class)?)),
            ".inner" => add_entry(directive.at, attributes, "InnerClasses", self.inner_class()?)?,
            ".enclosing" => attributes.push(Attribute::new("EnclosingMethod", self.enclosing()?.map(Datum::Constant))),
            ".record" => _ = attribute(attributes, "Record", Datum::U2(0)),
            ".component" => {
                let mut entry = vec![utf8(self.name("the component's name")?), utf8(self.name("its descriptor")?)];
                let mut own = Vec::new();
                self.attribute_block("component", &mut own)?;
                entry.push(count(directive.at, own.len())?);
                entry.extend(own.into_iter().map(Datum::Attribute));
                add_entry(directive.at, attributes, "Record", entry)?;
            }
            ".debug" => {
                let text = Datum::Bytes(self.name("a text")?.to_vec());
                attribute(attributes, "SourceDebugExtension", Datum::Bytes(Vec::new())).push(text);
            }
            _ => return self.any_attribute(directive, attributes),
        }
        Ok(())
    }

    fn inner_class(&mut self) -> Result<Vec<Datum>> {
        let kind = if self.words.eat("interface") { AccessFlags::INTERFACE } else { AccessFlags(0) };
        if kind.0 == 0 {
            self.words.expect("class")?;
        }
        let flags = self.flags(0)? | kind;
        let named = self.words.peek().is_some_and(|token| !matches!(token.word(), "inner" | "outer"));
        let simple = if named { Constant::Utf8(self.name("a name")?) } else { Constant::NONE };
        let mut class =
            |keyword| if self.words.eat(keyword) { self.constant(Usual::Class) } else { Ok(Constant::NONE) };
        let constants = [class("inner")?, class("outer")?, simple];
        Ok(constants.into_iter().map(Datum::Constant).chain([Datum::U2(flags.0)]).collect())
    }

    fn enclosing(&mut self) -> Result<[Constant; 2]> {
        if self.words.eat("class") {
            return Ok([self.constant(Usual::Class)?, Constant::NONE]);
        }
        self.words.expect("method")?;
        let method = self.member(false)?;
        Ok([Constant::Class(method.class), Constant::NameAndType(method.name, method.descriptor)])
    }

    /// Reads the attributes of a field or component, if an `.end` shows that those that follow are its own.
    pub(super) fn attribute_block(&mut self, what: &str, attributes: &mut Vec<Attribute>) -> Result<()> {
        let (opener, mut ahead) = (self.words.position(), self.words.clone());
        loop {
            let more = ahead.skip_statement()?;
            if ahead.eat(".end") && ahead.eat(what) {
                break;
            }
            if !more || matches!(ahead.peek_word(), ".field" | ".component" | ".method" | ".class" | ".interface") {
                return Ok(());
            }
        }
        while self.words.next_in_block(opener, what)? {
            let directive = self.words.take("a directive")?;
            self.any_attribute(directive, attributes)?;
        }
        Ok(())
    }

    /// A directive that a class, field, component or method may have. It is the last to be tried.
    pub(super) fn any_attribute(&mut self, directive: Token, attributes: &mut Vec<Attribute>) -> Result<()> {
        match directive.word() {
            ".signature" => attributes.push(Attribute::new("Signature", [utf8(self.name("a signature")?)])),
            ".deprecated" => attributes.push(Attribute::new("Deprecated", [])),
            ".synthetic" => attributes.push(Attribute::new("Synthetic", [])),
            ".attribute" => attributes.push(self.raw_attribute()?),
            ".annotation" => self.annotation_attribute(directive.at, attributes)?,
            word => {
                let Some((_, name)) = CLASS_LISTS.iter().find(|list| list.0 == word) else {
                    let kind = if word.starts_with('.') { "is unknown or out of place" } else { "is not a directive" };
                    return Err(directive.fault(format_args!("{} {kind}", directive.shown())));
                };
                add_entry(directive.at, attributes, name, vec![Datum::Constant(self.constant(Usual::Class)?)])?;
            }
        }
        Ok(())
    }

    pub(super) fn raw_attribute(&mut self) -> Result<Attribute> {
        let (name, false_length) = self.attribute_head()?;
        let data = match self.words.rest() {
            [Token { quote: Some(b'"'), .. }] => vec![Datum::Bytes(self.attribute_file()?)],
            _ => self.data()?,
        };
        Ok(Attribute { name, data, false_length })
    }

    fn attribute_file(&mut self) -> Result<Vec<u8>> {
        let token = self.words.take("a file name")?;
        let path = token.name()?.to_string();
        if !Path::new(&path).is_file() {
            return Err(token.fault(format_args!("there is no file {} to read the attribute from", token.shown())));
        }
        let mut bytes = Vec::new();
        let read = File::open(&path).and_then(|file| file.take(self.bulk_left as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| token.fault(format_args!("cannot read {}: {error}", token.shown())))?;
        self.bulk_left = self.bulk_left.checked_sub(bytes.len()).ok_or_else(|| token.fault("too much raw data"))?;
        Ok(bytes)
    }

    fn annotation_attribute(&mut self, at: Position, attributes: &mut Vec<Attribute>) -> Result<()> {
        let wanted = "`visible`, `invisible`, `visibleparam`, `invisibleparam` or `default`";
        let kind = self.words.take(wanted)?;
        let &(word, name) = ANNOTATIONS.iter().find(|known| known.0 == kind.word()).ok_or_else(|| kind.not(wanted))?;
        if word == "default" {
            self.words.next_statement()?;
            attributes.push(Attribute::new(name, self.element_value()?));
            return match self.words.next_in_block(at, "annotation")? {
                true => Err(Fault(self.words.position(), "a default has one value".into())),
                false => Ok(()),
            };
        }
        let parameter = word.ends_with("param").then(|| self.words.integer("a parameter", 1..=255)).transpose()?;
        let descriptor = self.annotation_type()?;
        let annotation = self.annotation(at, descriptor)?;
        match (parameter, &mut self.body) {
            (None, _) => add_entry(at, attributes, name, annotation)?,
            (Some(parameter), Some(body)) => body.parameter_annotations.add(name, parameter as usize, annotation),
            (Some(_), None) => return Err(kind.fault("only a method has parameters")),
        }
        Ok(())
    }

    /// The descriptor of an annotation interface or enum class. A bare class name stands for its descriptor.
    fn annotation_type(&mut self) -> Result<Name> {
        let quoted = self.words.peek().is_some_and(|token| token.quote.is_some());
        let name = self.class_name()?;
        Ok(if quoted || name.ends_with(b";") { name } else { [b"L", name.as_slice(), b";"].concat().as_slice().into() })
    }

    /// The elements of an annotation, up to its end (JVMS §4.7.16).
    fn annotation(&mut self, at: Position, descriptor: Name) -> Result<Vec<Datum>> {
        let (mut data, mut pairs) = (vec![utf8(descriptor), Datum::U2(0)], 0);
        while self.words.next_in_block(at, "annotation")? {
            data.push(utf8(self.name("the name of an element")?));
            data.extend(self.nested(Self::element_value)?);
            pairs += 1;
        }
        data[1] = count(at, pairs)?;
        Ok(data)
    }

    /// `TAG [TYPE] = VALUE…` (JVMS §4.7.16.1).
    fn element_value(&mut self) -> Result<Vec<Datum>> {
        let wanted = "one of B C D F I J S Z s c e @, perhaps after [";
        let kind = self.words.take(wanted)?;
        let (array, tag) = match *kind.word().as_bytes() {
            [tag] if b"BCDFIJSZsce@".contains(&tag) => (false, tag),
            [b'[', tag] if b"BCDFIJSZsce@".contains(&tag) => (true, tag),
            _ => return Err(kind.not(wanted)),
        };
        let descriptor = matches!(tag, b'e' | b'@').then(|| self.annotation_type()).transpose()?;
        self.words.expect("=")?;
        let (mut data, mut values) = (Vec::new(), 0);
        while (array && self.at_element(tag, values)?) || (!array && values == 0) {
            data.push(Datum::U1(tag));
            match (tag, descriptor.clone()) {
                (b'@', Some(descriptor)) => {
                    self.words.expect(".annotation")?;
                    data.extend(self.annotation(kind.at, descriptor)?);
                }
                (_, Some(descriptor)) => data.extend([utf8(descriptor), utf8(self.name("an enum constant")?)]),
                (b's' | b'c', _) => data.push(utf8(self.name("a text")?)),
                _ => data.push(Datum::Constant(self.constant(Usual::value_of(&[tag]))?)),
            }
            values += 1;
        }
        if array {
            data.splice(0..0, [Datum::U1(b'['), count(kind.at, values)?]);
        }
        Ok(data)
    }

    /// Whether an array has another value. Each annotation after the first starts on a line of its own.
    fn at_element(&mut self, tag: u8, values: usize) -> Result<bool> {
        if tag == b'@' && values > 0 {
            let mut ahead = self.words.clone();
            if ahead.next_statement()? && ahead.peek_word() == ".annotation" {
                self.words = ahead;
            }
        }
        Ok(self.words.peek().is_some())
    }
}
