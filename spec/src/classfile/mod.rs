//! The `class` file format: its structures, how they are read, and what makes them well formed.
//!
//! A [`ClassFile`] keeps the bytes that it was read from. Names, code and attributes are ranges of those bytes, and
//! the attributes that few callers need are decoded on demand.
//!
//! JVMS §4

mod access_flags;
mod attributes;
mod bytecode;
mod constant_pool;
pub mod descriptor;
mod error;
mod format;
mod instruction;
mod leniency;
mod listing;
pub mod mutf8;
pub mod names;
pub mod opcodes;
mod parse;
mod reader;

pub use access_flags::AccessFlags;
pub use attributes::{
    Attributes, BootstrapMethod, EnclosingMethod, InnerClass, LocalVariable, MethodParameter, RecordComponent,
};
pub use bytecode::{Bytecode, Switch};
pub use constant_pool::{Constant, MemberRef};
pub use error::{FormatError, FormatErrorKind, Remark};
pub use instruction::{Condition, Instruction, Target, WideOp};
pub use leniency::Leniency;
pub use listing::{REFERENCE_KINDS, show_constant, show_instruction, show_name};
pub use opcodes::{OPCODES, Opcode, Operands};
pub use reader::{Reader, Span};

use bstr::BStr;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// The major version of the newest class files that this edition of the JVMS defines.
pub const LATEST_MAJOR_VERSION: u16 = 69;

/// How a class file is to be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Only read the structure, and check no more than reading needs. This is how boot classes are treated.
    pub trusted: bool,
    /// Follow the letter of the JVMS where HotSpot is knowingly lenient.
    pub strict: bool,
    /// The newest major version to accept.
    pub max_major: u16,
    /// Accept class files that depend on the preview features of `max_major`.
    pub preview: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options { trusted: false, strict: false, max_major: LATEST_MAJOR_VERSION, preview: false }
    }
}

/// One class, interface or module. The public fields are the items of the standard's structure.
///
/// JVMS §4.1
#[derive(Clone)]
pub struct ClassFile {
    bytes: Vec<u8>,
    /// The `m` of version `M.m`.
    pub minor_version: u16,
    /// The `M` of version `M.m`.
    pub major_version: u16,
    /// Indexed as in the file: entry 0, and the entry after a `long` or `double`, are [`Constant::Unusable`].
    pub constant_pool: Vec<Constant>,
    /// The flags that the standard assigns to classes. An interface older than version 50 is always abstract.
    pub access_flags: AccessFlags,
    /// The `Class` constant of the class being defined.
    pub this_class: u16,
    /// The `Class` constant of the direct superclass, or 0.
    pub super_class: u16,
    /// The `Class` constants of the direct superinterfaces.
    pub interfaces: Vec<u16>,
    /// The declared fields.
    pub fields: Vec<FieldInfo>,
    /// The declared methods.
    pub methods: Vec<MethodInfo>,
    /// The attributes of the class itself.
    pub attributes: Attributes,
    /// The rules that this file breaks and that were waived, as HotSpot waives them.
    pub remarks: Vec<Remark>,
    bootstrap_methods: Vec<BootstrapMethod>,
}

/// A declared field.
///
/// JVMS §4.5
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldInfo {
    /// The flags that the standard assigns to fields.
    pub access_flags: AccessFlags,
    /// The `Utf8` constant of the name.
    pub name_index: u16,
    /// The `Utf8` constant of the field descriptor.
    pub descriptor_index: u16,
    /// The constant that the `ConstantValue` attribute names. Only a static field has one: on others it is ignored.
    pub constant_value: Option<u16>,
    /// All attributes of the field.
    pub attributes: Attributes,
}

/// A declared method.
///
/// JVMS §4.6
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodInfo {
    /// The flags that the standard assigns to methods. A class initializer keeps only those that count for it.
    pub access_flags: AccessFlags,
    /// The `Utf8` constant of the name.
    pub name_index: u16,
    /// The `Utf8` constant of the method descriptor.
    pub descriptor_index: u16,
    /// The `Code` attribute, which abstract and native methods lack.
    pub code: Option<Code>,
    /// All attributes of the method, `Code` among them.
    pub attributes: Attributes,
}

/// The body of a method.
///
/// JVMS §4.7.3
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// The greatest depth of the operand stack, where a `long` or `double` counts twice.
    pub max_stack: u16,
    /// The number of local variables, parameters included.
    pub max_locals: u16,
    /// The instructions, still encoded; see [`Bytecode::decode`].
    pub code: Span,
    /// The handlers, in the order in which they are tried.
    pub exception_table: Vec<ExceptionHandler>,
    /// The attributes of the code.
    pub attributes: Attributes,
}

/// An entry of a method's exception table.
///
/// JVMS §4.7.3
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExceptionHandler {
    /// The first offset that the handler covers.
    pub start_pc: u16,
    /// The first offset that it no longer covers.
    pub end_pc: u16,
    /// Where the handler's code starts.
    pub handler_pc: u16,
    /// The `Class` constant of what is caught, or 0 for everything.
    pub catch_type: u16,
}

impl ExceptionHandler {
    /// Whether the handler is active at the instruction at `pc`.
    pub fn covers(&self, pc: u16) -> bool {
        (self.start_pc..self.end_pc).contains(&pc)
    }
}

impl ClassFile {
    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A part of the file; empty if the span is not from this file.
    #[inline]
    pub fn slice(&self, span: Span) -> &[u8] {
        self.bytes.get(span.range()).unwrap_or_default()
    }

    /// The name of the class, in internal form.
    pub fn name(&self) -> &BStr {
        self.class_name(self.this_class)
    }

    /// The name of the direct superclass, which only `java/lang/Object` and modules lack.
    pub fn super_name(&self) -> Option<&BStr> {
        (self.super_class != 0).then(|| self.class_name(self.super_class))
    }

    /// The field that this class itself declares with that name and descriptor.
    pub fn field(&self, name: &[u8], descriptor: &[u8]) -> Option<&FieldInfo> {
        self.fields.iter().find(|f| self.utf8(f.name_index) == name && self.utf8(f.descriptor_index) == descriptor)
    }

    /// The method that this class itself declares with that name and descriptor.
    pub fn method(&self, name: &[u8], descriptor: &[u8]) -> Option<&MethodInfo> {
        self.methods.iter().find(|m| self.utf8(m.name_index) == name && self.utf8(m.descriptor_index) == descriptor)
    }
}

impl fmt::Debug for ClassFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClassFile({}, version {}.{})", self.name(), self.major_version, self.minor_version)
    }
}

impl PartialEq for ClassFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.bytes == other.bytes
    }
}

impl Eq for ClassFile {}

impl Serialize for ClassFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes)
    }
}

impl<'de> Deserialize<'de> for ClassFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = bstr::BString::deserialize(deserializer)?;
        let options = Options { trusted: true, preview: true, ..Options::default() };
        ClassFile::parse(bytes.into(), options).map_err(serde::de::Error::custom)
    }
}
