//! The rules for fields and methods.

use super::attributes::Location;
use super::text::Form;
use super::{Checked, Checker, Place, Quoted, first_repeat};
use crate::classfile::parse::effective_flags;
use crate::classfile::{MethodInfo, descriptor};
use bstr::ByteSlice;

impl Checker<'_> {
    /// JVMS §4.5
    pub(super) fn fields(&mut self) -> Checked {
        for (i, field) in self.class.fields.iter().enumerate() {
            self.place = Place::Field(i);
            self.field_flags(field.access_flags)?;
            self.text(field.name_index, Form::UnqualifiedName, "4.5", "name_index")?;
            self.text(field.descriptor_index, Form::FieldDescriptor, "4.5", "descriptor_index")?;
            self.attributes(field.attributes, Location::Field(field))?;
        }
        self.place = Place::Class;
        self.distinct(self.class.fields.iter().map(|field| (field.name_index, field.descriptor_index)), "4.5", "field")
    }

    /// JVMS §4.6
    pub(super) fn methods(&mut self) -> Checked {
        for (i, method) in self.class.methods.iter().enumerate() {
            self.place = Place::Method(i);
            self.method(method)?;
        }
        self.place = Place::Class;
        self.distinct(self.class.methods.iter().map(|m| (m.name_index, m.descriptor_index)), "4.6", "method")
    }

    /// A method has code unless it is abstract or native, and its arguments fit in its local variables.
    ///
    /// JVMS §4.3.3, JVMS §4.6, JVMS §4.7.3
    fn method(&mut self, method: &MethodInfo) -> Checked {
        let flags = effective_flags(self.class, method);
        let name = self.text(method.name_index, Form::MethodName, "4.6", "name_index")?;
        let descriptor = self.text(method.descriptor_index, Form::MethodDescriptor, "4.6", "descriptor_index")?;
        self.method_flags(flags, name)?;
        if name.starts_with(b"<") {
            self.special_method(name, descriptor)?;
        }
        let slots = descriptor::parameter_slots(descriptor.as_bstr()) + usize::from(!flags.is_static());
        self.require(slots <= 255, "4.3.3", format_args!("the arguments take {slots} local variables, more than 255"))?;
        let needs_code = !flags.is_abstract() && !flags.is_native();
        match &method.code {
            None => {
                self.require(!needs_code, "4.7.3", "it is neither abstract nor native, yet has no Code attribute")?
            }
            Some(code) => {
                self.require(needs_code, "4.7.3", "it is abstract or native, yet has a Code attribute")?;
                let otherwise = format_args!("max_locals is {}, but the arguments take {slots}", code.max_locals);
                self.require(slots <= code.max_locals.into(), "4.7.3", otherwise)?;
                self.code(code)?;
            }
        }
        self.attributes(method.attributes, Location::Method)
    }

    /// JVMS §2.9, JVMS §4.6
    fn special_method(&self, name: &[u8], descriptor: &[u8]) -> Checked {
        self.require(descriptor.ends_with(b")V"), "4.6", "an initialization method must be void")?;
        if name == b"<init>" {
            self.require(!self.class.access_flags.is_interface(), "4.6", "an interface cannot have an <init>")
        } else {
            self.require(
                self.major < 51 || descriptor == b"()V",
                "4.6",
                "from version 51 on, <clinit> has no parameters",
            )
        }
    }

    /// No two members have the same name and descriptor, even through different constants.
    fn distinct(&self, members: impl Iterator<Item = (u16, u16)>, section: &'static str, what: &str) -> Checked {
        match first_repeat(members.map(|(name, descriptor)| (self.class.utf8(name), self.class.utf8(descriptor)))) {
            None => Ok(()),
            Some((name, descriptor)) => {
                let (name, descriptor) = (Quoted(name), Quoted(descriptor));
                self.require(false, section, format_args!("the {what} {name} of type {descriptor} is declared twice"))
            }
        }
    }
}
