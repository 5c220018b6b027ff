//! Constants that are spelled out, not numbered.

use super::Datum;
use bstr::{BStr, ByteSlice};
use jvmspec_model::classfile::mutf8;
use std::{fmt, ops::Deref};
use triomphe::Arc;

/// The bytes of a `Utf8` entry: a name, a descriptor or a string. Cloning one is cheap.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(Arc<[u8]>);

impl Name {
    /// Its bytes.
    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }
}

impl Deref for Name {
    type Target = BStr;

    fn deref(&self) -> &BStr {
        self.0.as_bstr()
    }
}

/// Takes the bytes as they are.
impl From<&[u8]> for Name {
    fn from(bytes: &[u8]) -> Name {
        Name(bytes.into())
    }
}

impl From<&BStr> for Name {
    fn from(bytes: &BStr) -> Name {
        bytes.as_bytes().into()
    }
}

/// Encodes the text in modified UTF-8.
impl From<&str> for Name {
    fn from(text: &str) -> Name {
        let same = text.bytes().all(|byte| matches!(byte, 1..0xF0));
        if same { text.as_bytes().into() } else { mutf8::from_str(text).as_bytes().into() }
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        text.as_str().into()
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Name {
        name.clone()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&mutf8::to_string(self))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

/// A field or method, as another class names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// The class in which to look.
    pub class: Name,
    /// The simple name.
    pub name: Name,
    /// The field or method descriptor.
    pub descriptor: Name,
}

impl Member {
    /// A member by its three parts.
    pub fn new(class: impl Into<Name>, name: impl Into<Name>, descriptor: impl Into<Name>) -> Member {
        Member { class: class.into(), name: name.into(), descriptor: descriptor.into() }
    }
}

/// A constant or call site that a bootstrap method computes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Computed {
    /// An index in [`Class::bootstraps`](super::Class::bootstraps).
    pub bootstrap: u16,
    /// The name that the bootstrap method is given.
    pub name: Name,
    /// The field or method descriptor.
    pub descriptor: Name,
}

/// An entry of the constant pool (JVMS §4.4).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// Bare text.
    Utf8(Name),
    /// An `int`.
    Integer(i32),
    /// The bits of a `float`.
    Float(u32),
    /// A `long`.
    Long(i64),
    /// The bits of a `double`.
    Double(u64),
    /// A class by its name, or an array class by its descriptor.
    Class(Name),
    /// A `String`.
    String(Name),
    /// A `Fieldref`.
    Field(Member),
    /// A `Methodref`.
    Method(Member),
    /// An `InterfaceMethodref`.
    InterfaceMethod(Member),
    /// A name and a descriptor.
    NameAndType(Name, Name),
    /// A kind, from 1 to 9, and a field or method.
    MethodHandle(u8, Box<Constant>),
    /// A method type by its descriptor.
    MethodType(Name),
    /// A dynamically-computed constant.
    Dynamic(Computed),
    /// A dynamically-computed call site.
    InvokeDynamic(Computed),
    /// A module.
    Module(Name),
    /// A package.
    Package(Name),
    /// No entry of its own: this index, whatever is there.
    Index(u16),
    /// An entry of these bytes, tag first.
    Raw(Vec<Datum>),
}

impl Constant {
    /// The index 0, which stands for "none" in attributes and handlers.
    pub const NONE: Constant = Constant::Index(0);

    /// A `Class` constant.
    pub fn class(name: impl Into<Name>) -> Constant {
        Constant::Class(name.into())
    }

    /// A `String` constant.
    pub fn string(text: impl Into<Name>) -> Constant {
        Constant::String(text.into())
    }

    /// A `Fieldref`.
    pub fn field(class: impl Into<Name>, name: impl Into<Name>, descriptor: impl Into<Name>) -> Constant {
        Constant::Field(Member::new(class, name, descriptor))
    }

    /// A `Methodref`.
    pub fn method(class: impl Into<Name>, name: impl Into<Name>, descriptor: impl Into<Name>) -> Constant {
        Constant::Method(Member::new(class, name, descriptor))
    }

    /// The field or method that this constant refers to.
    pub fn member(&self) -> Option<&Member> {
        match self {
            Constant::Field(member) | Constant::Method(member) | Constant::InterfaceMethod(member) => Some(member),
            _ => None,
        }
    }

    /// Whether the entry takes two indices (JVMS §4.4.5).
    pub(super) fn is_two_entries(&self) -> bool {
        match self {
            Constant::Long(_) | Constant::Double(_) => true,
            Constant::Raw(data) => matches!(data.first(), Some(Datum::U1(5 | 6))),
            _ => false,
        }
    }
}
