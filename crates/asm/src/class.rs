//! A class with names in place of pool indices.

use super::{Code, Constant, Label, Name};
use jvmspec_model::classfile::AccessFlags;

/// The root of the class hierarchy.
pub const OBJECT: &str = "java/lang/Object";

/// A class or interface, well formed or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// The `M` of version `M.m`.
    pub major_version: u16,
    /// The `m` of version `M.m`.
    pub minor_version: u16,
    /// Written exactly as they are.
    pub flags: AccessFlags,
    /// The name in internal form.
    pub name: Name,
    /// The direct superclass; `None` is index 0.
    pub super_class: Option<Name>,
    /// The direct superinterfaces.
    pub interfaces: Vec<Name>,
    /// The declared fields.
    pub fields: Vec<Field>,
    /// The declared methods.
    pub methods: Vec<Method>,
    /// The entries of `BootstrapMethods`.
    pub bootstraps: Vec<Bootstrap>,
    /// All other attributes.
    pub attributes: Vec<Attribute>,
    /// The entries that the constant pool starts with, used or not. Raw bytes can rely on their indices.
    pub pool: Vec<Constant>,
    /// Changes to the finished file, made in order.
    pub patches: Vec<Patch>,
    /// The name to store the class under, if it is not the class's own.
    pub file: Option<Name>,
}

impl Class {
    /// An empty public subclass of `Object`.
    pub fn new(name: impl Into<Name>, major_version: u16) -> Class {
        Class {
            major_version,
            minor_version: 0,
            flags: AccessFlags::PUBLIC | AccessFlags::SUPER,
            name: name.into(),
            super_class: Some(OBJECT.into()),
            interfaces: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            bootstraps: Vec::new(),
            attributes: Vec::new(),
            pool: Vec::new(),
            patches: Vec::new(),
            file: None,
        }
    }

    /// The name to store the class under, without `.class`.
    pub fn stored_name(&self) -> &Name {
        self.file.as_ref().unwrap_or(&self.name)
    }

    /// Whether the class's version is one that has stack maps (JVMS §4.10).
    pub fn has_stack_maps(&self) -> bool {
        self.major_version >= 50
    }

    /// The bodies of the methods.
    pub fn code_mut(&mut self) -> impl Iterator<Item = &mut Code> {
        self.methods.iter_mut().filter_map(|method| method.code.as_mut())
    }
}

/// A declared field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Written exactly as they are.
    pub flags: AccessFlags,
    /// The simple name.
    pub name: Name,
    /// The field descriptor.
    pub descriptor: Name,
    /// All attributes, `ConstantValue` among them.
    pub attributes: Vec<Attribute>,
}

impl Field {
    /// A field with no attributes.
    pub fn new(flags: AccessFlags, name: impl Into<Name>, descriptor: impl Into<Name>) -> Field {
        Field { flags, name: name.into(), descriptor: descriptor.into(), attributes: Vec::new() }
    }
}

/// A declared method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Written exactly as they are.
    pub flags: AccessFlags,
    /// The simple name.
    pub name: Name,
    /// The method descriptor.
    pub descriptor: Name,
    /// The `Code` attribute.
    pub code: Option<Code>,
    /// All other attributes.
    pub attributes: Vec<Attribute>,
}

impl Method {
    /// A method with no attribute but its code, if it has any.
    pub fn new(flags: AccessFlags, name: impl Into<Name>, descriptor: impl Into<Name>, code: Option<Code>) -> Method {
        Method { flags, name: name.into(), descriptor: descriptor.into(), code, attributes: Vec::new() }
    }

    /// Whether local variable 0 starts as `this`. A class initializer has none, whatever its flags (JVMS §2.9.2).
    pub fn has_this(&self) -> bool {
        !self.flags.is_static() && *self.name != "<clinit>"
    }
}

/// An entry of `BootstrapMethods`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bootstrap {
    /// The method handle to call.
    pub method: Constant,
    /// Its static arguments.
    pub arguments: Vec<Constant>,
}

/// Any attribute, as the row of items that the JVMS lays out for it, counts included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    /// Its name, such as `NestHost`.
    pub name: Name,
    /// Its contents.
    pub data: Vec<Datum>,
    /// An `attribute_length` to write in place of the true one.
    pub false_length: Option<u32>,
}

impl Attribute {
    /// An attribute with these contents.
    pub fn new(name: impl Into<Name>, data: impl Into<Vec<Datum>>) -> Attribute {
        Attribute { name: name.into(), data: data.into(), false_length: None }
    }

    /// An attribute that is one constant, such as `ConstantValue` or `NestHost`.
    pub fn of(name: impl Into<Name>, constant: Constant) -> Attribute {
        Attribute::new(name, [Datum::Constant(constant)])
    }
}

/// One item of an attribute, or of other raw contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    /// A number in one byte.
    U1(u8),
    /// A number in two bytes.
    U2(u16),
    /// A number in four bytes.
    U4(u32),
    /// These very bytes.
    Bytes(Vec<u8>),
    /// The index of a constant, in two bytes.
    Constant(Constant),
    /// The offset of a label, in two bytes.
    Pc(Label),
    /// The distance from the first label to the second, in two bytes.
    Span(Label, Label),
    /// An attribute with its name and length.
    Attribute(Attribute),
}

/// Damage to do to a finished class file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Patch {
    /// Overwrites bytes from this offset, which counts from the end if it is negative.
    At(i32, Vec<Datum>),
    /// Overwrites bytes from this far past the end of the constant pool.
    AtHeader(i32, Vec<Datum>),
    /// Ends the file at this offset, which counts from the end if it is negative.
    Truncate(i32),
    /// Adds bytes at the end.
    Append(Vec<Datum>),
}
