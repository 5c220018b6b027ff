//! From a class to `.j` text.

mod attribute;
mod code;
mod constant;

use super::syntax::{Owner, Usual};
use super::{Attribute, Class, Constant, Datum, Field, Label, Method, Patch};
use jvmspec_model::classfile::AccessFlags;
use rustc_hash::FxHashMap;
use std::fmt::{self, Display, Write};

/// The class as `.j` text, which parses to an equivalent class.
impl Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::default();
        printer.class(self);
        writeln!(f, "{}", printer.text.trim_start())
    }
}

#[derive(Default)]
struct Printer {
    text: String,
    indent: usize,
    /// The number that each label of the present method goes by.
    labels: FxHashMap<Label, usize>,
}

/// Splits off the first attribute, if it has this name and is one constant.
fn leading<'a>(attributes: &'a [Attribute], name: &str) -> Option<(&'a Constant, &'a [Attribute])> {
    let (first, rest) = attributes.split_first()?;
    match &first.data[..] {
        [Datum::Constant(constant)] if *first.name == name && first.false_length.is_none() => Some((constant, rest)),
        _ => None,
    }
}

impl Printer {
    /// Starts a line with this word.
    fn line(&mut self, word: impl Display) -> &mut Self {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("    ", self.indent));
        let _ = write!(self.text, "{word}");
        self
    }

    fn blank_line(&mut self) -> &mut Self {
        self.text.push('\n');
        self
    }

    /// Prints indented lines, then the `.end` of their block.
    fn block<T>(&mut self, what: &str, lines: impl FnOnce(&mut Self) -> T) -> T {
        self.indent += 1;
        let result = lines(self);
        self.indent -= 1;
        self.line(".end").word(what);
        result
    }

    fn class(&mut self, class: &Class) {
        self.line(".bytecode").word(format_args!("{}.{}", class.major_version, class.minor_version));
        let mut attributes = class.attributes.clone();
        attributes.sort_by_key(|attribute| *attribute.name != "SourceFile");
        let attributes = match leading(&attributes, "SourceFile") {
            Some((Constant::Utf8(file), rest)) => (self.line(".source").string(file), rest).1,
            _ => (self.line(".no_source"), &attributes).1,
        };
        self.header(class);
        self.attributes(attributes, Owner::Class, 0);
        for (index, bootstrap) in class.bootstraps.iter().enumerate() {
            self.line(".bootstrap").word(index);
            match &bootstrap.method {
                Constant::MethodHandle(kind, member) => self.handle(*kind, member),
                other => self.constant(other, Usual::Nothing),
            };
            for argument in &bootstrap.arguments {
                self.word('\\').line("   ").constant(argument, Usual::Narrow);
            }
        }
        self.raw_parts(class);
        if !class.fields.is_empty() {
            self.blank_line();
        }
        class.fields.iter().for_each(|field| self.field(field));
        class.methods.iter().for_each(|method| self.blank_line().method(class, method));
    }

    fn header(&mut self, class: &Class) {
        let (directive, implied) = match class.flags.is_interface() {
            true if class.has_stack_maps() => (".interface", AccessFlags::INTERFACE | AccessFlags::ABSTRACT),
            true => (".interface", AccessFlags::INTERFACE),
            false => (".class", AccessFlags::SUPER),
        };
        self.line(directive).flags(class.flags.0 & !implied.0, Owner::Class).name(&class.name);
        if !class.flags.contains(implied) {
            self.line(".flags").flags(class.flags.0, Owner::Class);
        }
        match &class.super_class {
            Some(name) => self.line(".super").name(name),
            None => self.line(".no_super"),
        };
        for name in &class.interfaces {
            self.line(".implements").name(name);
        }
    }

    fn raw_parts(&mut self, class: &Class) {
        let mut index = 1;
        for constant in &class.pool {
            self.line(".const").constant(constant, Usual::Nothing).word(format_args!("; #{index}"));
            index += 1 + usize::from(constant.is_two_entries());
        }
        for patch in &class.patches {
            match patch {
                Patch::At(offset, data) => self.line(".patch").word(offset).data(data),
                Patch::AtHeader(offset, data) => self.line(".patch header").word(offset).data(data),
                Patch::Truncate(length) => self.line(".truncate").word(length),
                Patch::Append(data) => self.line(".append").data(data),
            };
        }
        if let Some(file) = &class.file {
            self.line(".file").name(file);
        }
    }

    fn field(&mut self, field: &Field) {
        self.line(".field").flags(field.flags.0, Owner::Field).name(&field.name).name(&field.descriptor);
        let mut attributes = &field.attributes[..];
        if let Some((value, rest)) = leading(attributes, "ConstantValue") {
            self.word('=').constant(value, Usual::value_of(&field.descriptor));
            attributes = rest;
        }
        if !attributes.is_empty() {
            self.block("field", |printer| printer.attributes(attributes, Owner::Field, 0));
        }
    }

    fn method(&mut self, class: &Class, method: &Method) {
        self.line(".method").flags(method.flags.0, Owner::Method).method_name(&method.name, &method.descriptor);
        self.block("method", |printer| {
            let parameters = jvmspec_model::classfile::descriptor::parameters(&method.descriptor).count();
            printer.attributes(&method.attributes, Owner::Method, parameters);
            if let Some(code) = &method.code {
                printer.code(code, class.has_stack_maps());
            }
        });
    }
}
