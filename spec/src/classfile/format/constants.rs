//! The rules for entries of the constant pool. They hold whether or not anything uses the entry.

use super::text::Form;
use super::{Checked, Checker, Place, Quoted};
use crate::classfile::Constant::{self, *};
use crate::classfile::{descriptor, mutf8};
use bstr::{BStr, ByteSlice};

impl<'a> Checker<'a> {
    /// JVMS §4.4, JVMS §4.4.3, JVMS §4.4.4, JVMS §4.4.9
    pub(super) fn constant_pool(&mut self, in_module: bool) -> Checked {
        for (index, &constant) in (0..=u16::MAX).zip(&self.class.constant_pool) {
            self.place = Place::Constant(index);
            let since = first_version(constant);
            self.require(self.major >= since, "4.4", format_args!("this kind of constant needs version {since}"))?;
            match constant {
                Unusable | Integer(_) | Float(_) | Long(_) | Double(_) => {}
                Utf8(span) => self.utf8_info(self.class.slice(span))?,
                Class(name) => _ = self.text(name, Form::ClassName, "4.4.1", "name_index")?,
                String(text) => _ = self.utf8(text, "4.4.3", "string_index")?,
                Fieldref(class, member) | Methodref(class, member) | InterfaceMethodref(class, member) => {
                    self.member_ref_info(constant, class, member)?;
                }
                NameAndType(name, descriptor) => self.name_and_type_info(name, descriptor)?,
                MethodHandle(kind, reference) => self.method_handle_info(kind, reference)?,
                MethodType(text) => _ = self.text(text, Form::MethodDescriptor, "4.4.9", "descriptor_index")?,
                Dynamic(bootstrap, what) => self.dynamic_info(bootstrap, what, false)?,
                InvokeDynamic(bootstrap, what) => self.dynamic_info(bootstrap, what, true)?,
                Module(name) if in_module => self.module_info(name)?,
                Package(name) if in_module => self.package_info(name)?,
                Module(_) | Package(_) => self.require(false, "4.4.11", "only a module may have such a constant")?,
            }
        }
        self.place = Place::Class;
        Ok(())
    }

    /// A field has a field descriptor and a method a method descriptor. The only special method that a `Methodref` can
    /// name is a void `<init>`.
    ///
    /// JVMS §4.4.2
    fn member_ref_info(&mut self, constant: Constant, class_index: u16, name_and_type_index: u16) -> Checked {
        self.constant(class_index, "Class", "4.4.2", "class_index")?;
        let (name, descriptor) = self.typed_name(name_and_type_index, !matches!(constant, Fieldref(..)), "4.4.2")?;
        if matches!(constant, Methodref(..)) && name.starts_with(b"<") {
            self.require(name == "<init>", "4.4.2", format_args!("it names the method {}", Quoted(name)))?;
            self.require(descriptor.ends_with(b")V"), "4.4.2", "it names an <init> that is not void")?;
        }
        Ok(())
    }

    /// The `NameAndType` at `index`, whose descriptor must be that of a method, or else of a field.
    fn typed_name(&self, index: u16, of_method: bool, section: &'static str) -> Checked<(&'a BStr, &'a BStr)> {
        self.constant(index, "NameAndType", section, "name_and_type_index")?;
        let (name, descriptor) = self.class.name_and_type(index);
        let wanted = if of_method { "method" } else { "field" };
        let otherwise = format_args!("{} is not a {wanted} descriptor", Quoted(descriptor));
        self.require(descriptor.starts_with(b"(") == of_method, section, otherwise)?;
        Ok((name, descriptor))
    }

    /// The descriptor decides whether the name is held to the rules for fields or for methods.
    ///
    /// JVMS §4.4.6
    fn name_and_type_info(&mut self, name_index: u16, descriptor_index: u16) -> Checked {
        if !self.class.utf8(descriptor_index).starts_with(b"(") {
            self.text(name_index, Form::UnqualifiedName, "4.4.6", "name_index")?;
            return self.text(descriptor_index, Form::FieldDescriptor, "4.4.6", "descriptor_index").map(drop);
        }
        self.text(name_index, Form::MethodName, "4.4.6", "name_index")?;
        let text = self.text(descriptor_index, Form::MethodDescriptor, "4.4.6", "descriptor_index")?;
        let fits = text.len() < 128 || descriptor::parameter_slots(text.as_bstr()) <= 255;
        self.expect(fits, "format-unchecked-constants", "4.3.3", "the parameters take more than 255 local variables")
    }

    /// JVMS §4.4.7
    fn utf8_info(&mut self, bytes: &[u8]) -> Checked {
        if mutf8::is_valid(bytes, false) {
            return Ok(());
        }
        self.require(self.major < 48 && mutf8::is_valid(bytes, true), "4.4.7", "the bytes are not modified UTF-8")?;
        self.expect(false, "format-old-utf8", "4.4.7", "a character takes more bytes than it needs")
    }

    /// The kind says what is referred to. Constructors have a kind of their own, and no handle calls `<clinit>`.
    ///
    /// JVMS §4.4.8
    fn method_handle_info(&mut self, kind: u8, reference_index: u16) -> Checked {
        let wanted = match (kind, self.class.constant(reference_index)) {
            (1..=4, _) => "Fieldref",
            (6 | 7, InterfaceMethodref(..)) if self.major >= 52 => "InterfaceMethodref",
            (5..=8, _) => "Methodref",
            (9, _) => "InterfaceMethodref",
            _ => return self.require(false, "4.4.8", format_args!("reference_kind is {kind}, not from 1 to 9")),
        };
        self.constant(reference_index, wanted, "4.4.8", "reference_index")?;
        let name = self.class.member_ref(reference_index).map_or(BStr::new(""), |member| member.name);
        let otherwise = format_args!("a handle of kind {kind} names the method {}", Quoted(name));
        self.require(!(5..=8).contains(&kind) || (name == "<init>") == (kind == 8), "4.4.8", otherwise)?;
        self.expect(kind < 5 || kind == 8 || !name.starts_with(b"<"), "format-unchecked-constants", "4.4.8", otherwise)
    }

    /// JVMS §4.4.10, JVMS §4.7.23
    fn dynamic_info(&mut self, bootstrap: u16, name_and_type_index: u16, is_call_site: bool) -> Checked {
        self.typed_name(name_and_type_index, is_call_site, "4.4.10")?;
        let otherwise = format_args!("there is no entry {bootstrap} in a well-formed BootstrapMethods attribute");
        self.require(self.class.bootstrap_method(bootstrap).is_some(), "4.4.10", otherwise)
    }
}

/// The major version that introduced this kind of constant.
///
/// JVMS §4.4
fn first_version(constant: Constant) -> u16 {
    match constant {
        MethodHandle(..) | MethodType(_) | InvokeDynamic(..) => 51,
        Module(_) | Package(_) => 53,
        Dynamic(..) => 55,
        _ => 45,
    }
}
