//! The constant pool, and look-ups in it that cannot fail.

use super::{ClassFile, Span};
use bstr::{BStr, ByteSlice};

/// An entry of the constant pool. A `u16` is the index of another entry, unless it is said to be something else.
///
/// JVMS §4.4
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// No entry: index 0, the index after a `Long` or `Double`, or one past the end.
    Unusable,
    /// Text in modified UTF-8.
    Utf8(Span),
    /// An `int`.
    Integer(i32),
    /// The bits of a `float`.
    Float(u32),
    /// A `long`.
    Long(i64),
    /// The bits of a `double`.
    Double(u64),
    /// A class or interface by its name, or an array class by its descriptor.
    Class(u16),
    /// A `String` by its text.
    String(u16),
    /// A field: class, and name and type.
    Fieldref(u16, u16),
    /// A method of a class: class, and name and type.
    Methodref(u16, u16),
    /// A method of an interface: interface, and name and type.
    InterfaceMethodref(u16, u16),
    /// A name and a descriptor.
    NameAndType(u16, u16),
    /// A method handle: its kind, from 1 to 9, and its field or method.
    MethodHandle(u8, u16),
    /// A method type by its descriptor.
    MethodType(u16),
    /// A dynamically-computed constant: an index in `BootstrapMethods`, and name and type.
    Dynamic(u16, u16),
    /// A dynamically-computed call site: an index in `BootstrapMethods`, and name and type.
    InvokeDynamic(u16, u16),
    /// A module by its name.
    Module(u16),
    /// A package by its name.
    Package(u16),
}

impl Constant {
    /// The standard's name for this kind of entry, without `CONSTANT_`.
    pub fn kind(self) -> &'static str {
        match self {
            Constant::Unusable => "unusable",
            Constant::Utf8(_) => "Utf8",
            Constant::Integer(_) => "Integer",
            Constant::Float(_) => "Float",
            Constant::Long(_) => "Long",
            Constant::Double(_) => "Double",
            Constant::Class(_) => "Class",
            Constant::String(_) => "String",
            Constant::Fieldref(..) => "Fieldref",
            Constant::Methodref(..) => "Methodref",
            Constant::InterfaceMethodref(..) => "InterfaceMethodref",
            Constant::NameAndType(..) => "NameAndType",
            Constant::MethodHandle(..) => "MethodHandle",
            Constant::MethodType(_) => "MethodType",
            Constant::Dynamic(..) => "Dynamic",
            Constant::InvokeDynamic(..) => "InvokeDynamic",
            Constant::Module(_) => "Module",
            Constant::Package(_) => "Package",
        }
    }

    /// The byte that starts this kind of entry, or 0.
    ///
    /// JVMS §4.4
    pub fn tag(self) -> u8 {
        let kinds = "- Utf8 - Integer Float Long Double Class String Fieldref Methodref InterfaceMethodref NameAndType \
                     - - MethodHandle MethodType Dynamic InvokeDynamic Module Package";
        kinds.split(' ').position(|kind| kind == self.kind()).unwrap_or(0) as u8
    }

    /// Whether the entry stands for a value that can be pushed, or passed to a bootstrap method.
    ///
    /// JVMS §4.4
    pub fn is_loadable(self) -> bool {
        use Constant::*;
        matches!(self, Integer(_) | Float(_) | Long(_) | Double(_) | Class(_) | String(_))
            || matches!(self, MethodHandle(..) | MethodType(_) | Dynamic(..))
    }
}

/// A `Fieldref`, `Methodref` or `InterfaceMethodref`, spelled out.
///
/// JVMS §4.4.2
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    /// The `Class` constant of the class in which to look.
    pub class_index: u16,
    /// The name of that class.
    pub class: &'a BStr,
    /// The name of the member.
    pub name: &'a BStr,
    /// The descriptor of the member.
    pub descriptor: &'a BStr,
}

impl ClassFile {
    /// The entry at `index`.
    #[inline]
    pub fn constant(&self, index: u16) -> Constant {
        self.constant_pool.get(usize::from(index)).copied().unwrap_or(Constant::Unusable)
    }

    /// The text of a `Utf8` entry; empty for any other.
    #[inline]
    pub fn utf8(&self, index: u16) -> &BStr {
        match self.constant(index) {
            Constant::Utf8(span) => self.slice(span).as_bstr(),
            _ => BStr::new(""),
        }
    }

    /// The name in a `Class` entry; empty for any other.
    #[inline]
    pub fn class_name(&self, index: u16) -> &BStr {
        match self.constant(index) {
            Constant::Class(name) => self.utf8(name),
            _ => BStr::new(""),
        }
    }

    /// The name and descriptor in a `NameAndType` entry; both empty for any other.
    #[inline]
    pub fn name_and_type(&self, index: u16) -> (&BStr, &BStr) {
        match self.constant(index) {
            Constant::NameAndType(name, descriptor) => (self.utf8(name), self.utf8(descriptor)),
            _ => (BStr::new(""), BStr::new("")),
        }
    }

    /// The field or method that an entry refers to, if it refers to one.
    #[inline]
    pub fn member_ref(&self, index: u16) -> Option<MemberRef<'_>> {
        use Constant::*;
        let (Fieldref(class_index, member) | Methodref(class_index, member) | InterfaceMethodref(class_index, member)) =
            self.constant(index)
        else {
            return None;
        };
        let (name, descriptor) = self.name_and_type(member);
        Some(MemberRef { class_index, class: self.class_name(class_index), name, descriptor })
    }
}
