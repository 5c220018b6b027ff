//! Attribute tables, and the predefined attributes that are decoded on demand.
//!
//! An attribute that is malformed, or newer than the class file's version, reads as absent.

use super::{ClassFile, Code, Constant, MethodInfo, Reader, Span};
use bstr::BStr;

/// A table of attributes, as a place in the class file. Read it with [`ClassFile::attributes_of`].
///
/// JVMS §4.7
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes(Span);

impl Attributes {
    /// Skips a count and that many attributes.
    pub(super) fn read(r: &mut Reader) -> Option<Attributes> {
        let count = r.u2()?;
        let start = r.position();
        for _ in 0..count {
            next_attribute(r)?;
        }
        Some(Attributes(Span { start: start as u32, len: (r.position() - start) as u32 }))
    }

    /// Where the attributes are, without their count.
    pub fn span(self) -> Span {
        self.0
    }

    /// The name index and the place of the contents of each attribute, given the bytes of the class file.
    pub fn entries(self, bytes: &[u8]) -> impl Iterator<Item = (u16, Span)> {
        let mut r = Reader::within(bytes, self.0);
        std::iter::from_fn(move || next_attribute(&mut r))
    }
}

#[inline]
fn next_attribute(r: &mut Reader) -> Option<(u16, Span)> {
    let (name_index, length) = (r.u2()?, r.u4()?);
    Some((name_index, r.span(length)?))
}

/// An entry of the `BootstrapMethods` attribute.
///
/// JVMS §4.7.23
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BootstrapMethod {
    /// The `MethodHandle` constant of the method.
    pub method_ref: u16,
    /// The loadable constants that are its static arguments.
    pub arguments: Vec<u16>,
}

/// An entry of the `InnerClasses` attribute.
///
/// JVMS §4.7.6
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InnerClass {
    /// The `Class` constant of the nested class.
    pub inner_class_info_index: u16,
    /// The `Class` constant of the class that it is a member of, or 0.
    pub outer_class_info_index: u16,
    /// The `Utf8` constant of its simple name, or 0 if it is anonymous.
    pub inner_name_index: u16,
    /// Its flags as the source declared them.
    pub inner_class_access_flags: u16,
}

/// The `EnclosingMethod` attribute of a local or anonymous class.
///
/// JVMS §4.7.7
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnclosingMethod {
    /// The `Class` constant of the innermost enclosing class.
    pub class_index: u16,
    /// The `NameAndType` constant of the enclosing method, or 0.
    pub method_index: u16,
}

/// An entry of a `LocalVariableTable` or `LocalVariableTypeTable`.
///
/// JVMS §4.7.13
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalVariable {
    /// The first offset at which the variable has a value.
    pub start_pc: u16,
    /// The number of bytes of code over which it has one.
    pub length: u16,
    /// The `Utf8` constant of its name.
    pub name_index: u16,
    /// The `Utf8` constant of its descriptor or signature.
    pub descriptor_index: u16,
    /// Its index among the local variables.
    pub index: u16,
}

/// An entry of the `MethodParameters` attribute.
///
/// JVMS §4.7.24
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodParameter {
    /// The `Utf8` constant of the name, or 0.
    pub name_index: u16,
    /// Whether it is final, synthetic or mandated.
    pub access_flags: u16,
}

/// An entry of the `Record` attribute.
///
/// JVMS §4.7.30
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordComponent {
    /// The `Utf8` constant of the name.
    pub name_index: u16,
    /// The `Utf8` constant of the field descriptor.
    pub descriptor_index: u16,
    /// The attributes of the component.
    pub attributes: Attributes,
}

impl BootstrapMethod {
    pub(super) fn read(r: &mut Reader) -> Option<Self> {
        Some(Self { method_ref: r.u2()?, arguments: r.table(Reader::u2)? })
    }
}

impl InnerClass {
    pub(super) fn read(r: &mut Reader) -> Option<Self> {
        Some(Self {
            inner_class_info_index: r.u2()?,
            outer_class_info_index: r.u2()?,
            inner_name_index: r.u2()?,
            inner_class_access_flags: r.u2()?,
        })
    }
}

impl LocalVariable {
    /// Whether the variable has a value at the instruction at `pc`.
    pub fn covers(&self, pc: u16) -> bool {
        pc.checked_sub(self.start_pc).is_some_and(|offset| offset < self.length)
    }

    pub(super) fn read(r: &mut Reader) -> Option<Self> {
        Some(Self {
            start_pc: r.u2()?,
            length: r.u2()?,
            name_index: r.u2()?,
            descriptor_index: r.u2()?,
            index: r.u2()?,
        })
    }
}

impl RecordComponent {
    pub(super) fn read(r: &mut Reader) -> Option<Self> {
        Some(Self { name_index: r.u2()?, descriptor_index: r.u2()?, attributes: Attributes::read(r)? })
    }
}

impl ClassFile {
    /// The name and contents of each attribute in a table.
    pub fn attributes_of(&self, table: Attributes) -> impl Iterator<Item = (&BStr, &[u8])> {
        table.entries(&self.bytes).map(|(name, contents)| (self.utf8(name), self.slice(contents)))
    }

    /// The contents of the first attribute of that name in a table, whatever the version of the class file.
    pub fn attribute(&self, table: Attributes, name: &str) -> Option<&[u8]> {
        self.attributes_of(table).find(|(found, _)| *found == name).map(|(_, contents)| contents)
    }

    /// A reader of each attribute of that name, unless the class file is older than major version `since`.
    pub(super) fn readers(&self, table: Attributes, name: &str, since: u16) -> impl Iterator<Item = Reader<'_>> {
        let named = move |&(index, _): &(u16, Span)| self.major_version >= since && self.utf8(index) == name;
        table.entries(&self.bytes).filter(named).map(|(_, contents)| Reader::within(&self.bytes, contents))
    }

    pub(super) fn reader(&self, table: Attributes, name: &str, since: u16) -> Option<Reader<'_>> {
        self.readers(table, name, since).next()
    }

    /// The `Class` constants of the checked exceptions that a method declares.
    ///
    /// JVMS §4.7.5
    pub fn exceptions(&self, method: &MethodInfo) -> Vec<u16> {
        self.reader(method.attributes, "Exceptions", 45).and_then(|mut r| r.table(Reader::u2)).unwrap_or_default()
    }

    /// The nested classes that this class mentions.
    ///
    /// JVMS §4.7.6
    pub fn inner_classes(&self) -> Vec<InnerClass> {
        self.reader(self.attributes, "InnerClasses", 45).and_then(|mut r| r.table(InnerClass::read)).unwrap_or_default()
    }

    /// Where this class is declared, if it is local or anonymous.
    ///
    /// JVMS §4.7.7
    pub fn enclosing_method(&self) -> Option<EnclosingMethod> {
        let mut r = self.reader(self.attributes, "EnclosingMethod", 49)?;
        Some(EnclosingMethod { class_index: r.u2()?, method_index: r.u2()? })
    }

    /// The generic signature of the class, field, method or record component that has these attributes.
    ///
    /// JVMS §4.7.9
    pub fn signature(&self, table: Attributes) -> Option<&BStr> {
        Some(self.utf8(self.reader(table, "Signature", 49)?.u2()?))
    }

    /// The name of the source file, without its folder.
    ///
    /// JVMS §4.7.10
    pub fn source_file(&self) -> Option<&BStr> {
        Some(self.utf8(self.reader(self.attributes, "SourceFile", 45)?.u2()?))
    }

    /// Each offset at which a source line starts, with that line, in the order of the file.
    ///
    /// JVMS §4.7.12
    pub fn line_numbers(&self, code: &Code) -> impl Iterator<Item = (u16, u16)> {
        self.readers(code.attributes, "LineNumberTable", 45).flat_map(|mut r| {
            let count = r.u2().unwrap_or(0);
            (0..count).map_while(move |_| Some((r.u2()?, r.u2()?)))
        })
    }

    /// The source line of the instruction at `pc`: that of the first entry which starts right there, or else of the
    /// last among the nearest entries before it.
    ///
    /// JVMS §4.7.12
    pub fn line_number(&self, code: &Code, pc: u16) -> Option<u16> {
        let exact = self.line_numbers(code).find(|&(start_pc, _)| start_pc == pc);
        let nearest = || self.line_numbers(code).filter(|&(start_pc, _)| start_pc < pc).max_by_key(|entry| entry.0);
        exact.or_else(nearest).map(|(_, line)| line)
    }

    /// The names and types of the source's variables.
    ///
    /// JVMS §4.7.13
    pub fn local_variables(&self, code: &Code) -> Vec<LocalVariable> {
        let tables = self.readers(code.attributes, "LocalVariableTable", 45);
        tables.filter_map(|mut r| r.table(LocalVariable::read)).flatten().collect()
    }

    /// The variables whose types are generic, each with its signature in place of a descriptor.
    ///
    /// JVMS §4.7.14
    pub fn local_variable_types(&self, code: &Code) -> Vec<LocalVariable> {
        let tables = self.readers(code.attributes, "LocalVariableTypeTable", 49);
        tables.filter_map(|mut r| r.table(LocalVariable::read)).flatten().collect()
    }

    /// All entries of the `BootstrapMethods` attribute.
    ///
    /// JVMS §4.7.23
    pub fn bootstrap_methods(&self) -> &[BootstrapMethod] {
        &self.bootstrap_methods
    }

    /// The entry of the `BootstrapMethods` attribute that a `Dynamic` or `InvokeDynamic` constant names.
    ///
    /// JVMS §4.7.23
    pub fn bootstrap_method(&self, index: u16) -> Option<&BootstrapMethod> {
        self.bootstrap_methods.get(usize::from(index))
    }

    /// The names and flags of a method's parameters. HotSpot reads them in a class file of any version.
    ///
    /// JVMS §4.7.24
    pub fn method_parameters(&self, method: &MethodInfo) -> Option<Vec<MethodParameter>> {
        let mut r = self.reader(method.attributes, "MethodParameters", 45)?;
        (0..r.u1()?).map(|_| Some(MethodParameter { name_index: r.u2()?, access_flags: r.u2()? })).collect()
    }

    /// The name of this module.
    ///
    /// JVMS §4.7.25
    pub fn module_name(&self) -> Option<&BStr> {
        let Constant::Module(name) = self.constant(self.reader(self.attributes, "Module", 53)?.u2()?) else {
            return None;
        };
        Some(self.utf8(name))
    }

    /// The packages that this module exports to all others.
    ///
    /// JVMS §4.7.25
    pub fn unqualified_exports(&self) -> Option<Vec<&BStr>> {
        let mut r = self.reader(self.attributes, "Module", 53)?;
        let (_name_flags_and_version, _requires) = (r.take(6)?, r.table(|r| r.take(6))?);
        let exports = r.table(|r| Some((self.constant(r.u2()?), r.u2()?, r.table(Reader::u2)?)))?;
        let to_all = exports.into_iter().filter_map(|export| match export {
            (Constant::Package(name), _, modules) if modules.is_empty() => Some(self.utf8(name)),
            _ => None,
        });
        Some(to_all.collect())
    }

    /// The `Class` constant of the host of the nest that this class claims to belong to.
    ///
    /// JVMS §4.7.28
    pub fn nest_host(&self) -> Option<u16> {
        self.reader(self.attributes, "NestHost", 55)?.u2()
    }

    /// The `Class` constants of the classes that may claim this class as their nest host.
    ///
    /// JVMS §4.7.29
    pub fn nest_members(&self) -> Vec<u16> {
        self.reader(self.attributes, "NestMembers", 55).and_then(|mut r| r.table(Reader::u2)).unwrap_or_default()
    }

    /// The components of this class, if it is a record class.
    ///
    /// JVMS §4.7.30
    pub fn record_components(&self) -> Option<Vec<RecordComponent>> {
        self.reader(self.attributes, "Record", 60)?.table(RecordComponent::read)
    }

    /// The `Class` constants of the only classes that may extend or implement this one, if it is sealed.
    ///
    /// JVMS §4.7.31
    pub fn permitted_subclasses(&self) -> Option<Vec<u16>> {
        self.reader(self.attributes, "PermittedSubclasses", 61)?.table(Reader::u2)
    }
}
