//! Classes, fields and methods as the method area holds them.
//!
//! JVMS §2.5.4

use super::{HEADER, Kind, LoaderId, ModuleId, Type, Value};
use crate::classfile::{AccessFlags, ClassFile, descriptor};
use bstr::{BStr, ByteSlice};
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use triomphe::Arc;

/// The name of a class, package or module, in internal form and modified UTF-8.
pub type Name = std::sync::Arc<[u8]>;

/// A class, interface, array class or primitive type. Two of the same name differ if their defining loaders do.
///
/// JVMS §5.3
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClassId(pub u32);

impl ClassId {
    /// `java.lang.Object`, which is the first class to be loaded.
    pub const OBJECT: ClassId = ClassId(Kind::Reference as u32);

    /// The primitive type of `kind`, or `Object` for a reference.
    pub fn of(kind: Kind) -> ClassId {
        ClassId(kind as u32)
    }

    /// The kind of the values of this type.
    pub fn kind(self) -> Kind {
        Kind::ALL[self.0.min(Kind::Reference as u32) as usize]
    }
}

/// A method of some class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MethodId(pub u32);

impl MethodId {
    /// Stands for the method of a thread's oldest frame, which has none.
    pub const NONE: MethodId = MethodId(0);
    /// Stands for the method of a task's frame, which has none.
    pub const TASK: MethodId = MethodId(1);

    /// Whether this is a method that a class declares.
    pub fn is_declared(self) -> bool {
        self > MethodId::TASK
    }
}

/// What never changes about a class once it is created.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// Its name. That of a hidden class has a suffix after a `+`.
    pub name: Name,
    /// Its defining loader.
    pub loader: LoaderId,
    /// Its run-time module.
    pub module: ModuleId,
    /// Its `access_flags`.
    pub flags: AccessFlags,
    /// Its direct superclass.
    pub superclass: Option<ClassId>,
    /// Its direct superinterfaces.
    pub interfaces: Vec<ClassId>,
    /// All its superinterfaces, direct or not.
    pub superinterfaces: Vec<ClassId>,
    /// The class file that it was derived from, unless it is an array class or a primitive type.
    pub file: Option<Arc<ClassFile>>,
    /// Its component type, if it is an array class.
    pub component: Option<ClassId>,
    /// Whether no loader knows it by its name.
    pub hidden: bool,
    /// Whether the class library generated it for reflection, which exempts it from verification and access control.
    pub privileged: bool,
    /// Whether its instances are finalized (JLS §12.6).
    pub has_finalizer: bool,
    /// The fields that it declares, in the order of the class file.
    pub fields: Vec<Field>,
    /// The first of the methods that it declares. They are numbered in the order of the class file.
    pub first_method: MethodId,
    /// Which of the method area's entries are its run-time constant pool.
    pub(crate) pool: std::ops::Range<u32>,
    /// The offset at which the fields of an instance end.
    pub(crate) fields_end: u32,
    /// The offsets of an instance's reference fields, inherited ones included.
    pub reference_offsets: Vec<u32>,
    /// How an instance holds its referent and at what offset, if this is a subclass of `java.lang.ref.Reference`.
    pub referent: Option<(Strength, u32)>,
    /// The hash of each field's and method's name with its place, sorted. Methods are placed after fields.
    #[serde(skip)]
    pub(crate) by_name: Vec<(u32, u32)>,
}

/// How firmly a reference object holds its referent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Strong,
    Soft,
    Weak,
    Phantom,
}

/// A field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    /// The class that declares it.
    pub class: ClassId,
    /// Its offset in an instance or, if it is static, its place among the [`Global`](super::Global) variables.
    pub offset: u32,
    /// Its place in the class file's `fields`.
    pub index: u16,
    /// Its `access_flags`.
    pub flags: AccessFlags,
    /// The kind of its values.
    pub kind: Kind,
}

/// A method. What its class file tells is not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Method {
    /// The class that declares it.
    pub class: ClassId,
    /// Its place in the class file's `methods`.
    pub index: u16,
    /// Its `access_flags`.
    pub flags: AccessFlags,
    /// Whether it is one of the special methods.
    #[serde(skip)]
    pub role: Role,
    /// The kind of its result.
    #[serde(skip)]
    pub returns: Kind,
    /// The slots that its arguments fill, with the receiver.
    #[serde(skip)]
    pub arguments: u16,
    /// Whether it has code to run.
    #[serde(skip)]
    pub has_code: bool,
    /// How many local variables its frames have.
    #[serde(skip)]
    pub max_locals: u16,
    /// How deep their operand stacks may grow.
    #[serde(skip)]
    pub max_stack: u16,
    /// The types of its arguments.
    #[serde(skip)]
    pub(crate) shape: Shape,
    /// How the machine carries it out, if it is a signature polymorphic method that the class library builds on.
    #[serde(skip)]
    pub linker: Option<Linker>,
}

/// The ways in which a signature polymorphic method can pass its call on.
///
/// JVMS §2.9.3
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Linker {
    /// To the method that the class library has made for its receiver, a method handle.
    Handle,
    /// To the method that its last argument stands for.
    Direct,
    /// To what the class of its first argument selects for the method that its last stands for.
    Selecting,
    /// To a foreign function.
    Foreign,
}

/// The special methods.
///
/// JVMS §2.9, JVMS §2.9.1, JVMS §2.9.2, JVMS §2.9.3
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Ordinary,
    InstanceInitialization,
    ClassInitialization,
    SignaturePolymorphic,
}

/// The types of the last 16 slots of some arguments, as one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shape(u64);

impl Shape {
    pub(crate) fn of(slots: impl IntoIterator<Item = Type>) -> Shape {
        Shape(slots.into_iter().fold(0, |shape, slot| shape << 4 | slot as u64))
    }

    /// Whether `slots` are at most 16, and have this shape.
    pub(crate) fn describes(self, slots: &[Value]) -> bool {
        slots.len() <= 16 && self == Shape::of(slots.iter().map(|slot| slot.type_of()))
    }
}

/// The type of each slot that the arguments of a method fill.
///
/// JVMS §2.6.1, JVMS §4.3.3
pub fn argument_slots(descriptor: &BStr, is_static: bool) -> impl Iterator<Item = Type> {
    let parameters = descriptor::parameters(descriptor).flat_map(|each| Kind::of(each).default_value().slots());
    (!is_static).then_some(Type::Reference).into_iter().chain(parameters.map(Value::type_of))
}

pub(crate) fn name_hash(name: &[u8]) -> u32 {
    rustc_hash::FxBuildHasher.hash_one(name) as u32
}

/// The package of the class called `name`.
pub fn package_of(name: &[u8]) -> &[u8] {
    &name[..name.rfind_byte(b'/').unwrap_or(0)]
}

impl Class {
    /// Its name.
    pub fn name(&self) -> &BStr {
        self.name.as_bstr()
    }

    /// Its name as `Class.getName` gives it.
    pub fn java_name(&self) -> String {
        let name = super::dotted(&self.name);
        match name.rsplit_once('+') {
            Some((declared, suffix)) if self.hidden => format!("{declared}/{suffix}"),
            _ => name,
        }
    }

    /// Whether it has been unloaded, which leaves nothing of it, not even a name.
    pub fn is_unloaded(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether it is an interface.
    pub fn is_interface(&self) -> bool {
        self.flags.is_interface()
    }

    /// Whether it is in the same run-time package as `other`.
    ///
    /// JVMS §5.3
    pub fn is_in_package_of(&self, other: &Class) -> bool {
        self.loader == other.loader && package_of(&self.name) == package_of(&other.name)
    }

    /// The bytes that an instance takes.
    pub fn instance_size(&self) -> usize {
        super::storage::aligned((self.fields_end as usize).max(HEADER))
    }

    /// The methods that it declares.
    pub fn methods(&self) -> impl DoubleEndedIterator<Item = MethodId> + use<> {
        let count = self.file.as_ref().map_or(0, |file| file.methods.len() as u32);
        (self.first_method.0..self.first_method.0 + count).map(MethodId)
    }

    fn members_named(&self, name: &[u8]) -> impl Iterator<Item = usize> + use<'_> {
        let hash = name_hash(name);
        let rest = &self.by_name[self.by_name.partition_point(|entry| entry.0 < hash)..];
        rest.iter().take_while(move |entry| entry.0 == hash).map(|entry| entry.1 as usize)
    }

    /// The fields that it declares under `name`, each with its descriptor.
    pub fn fields_named(&self, name: &[u8]) -> impl Iterator<Item = (Field, &BStr)> {
        self.members_named(name).filter_map(move |place| {
            let file = self.file.as_ref()?;
            let info = file.fields.get(place).filter(|info| file.utf8(info.name_index) == name)?;
            Some((self.fields[place], file.utf8(info.descriptor_index)))
        })
    }

    /// The methods that it declares under `name`, each with its descriptor.
    pub fn methods_named(&self, name: &[u8]) -> impl Iterator<Item = (MethodId, &BStr)> {
        self.members_named(name).filter_map(move |place| {
            let (file, index) = (self.file.as_ref()?, place.checked_sub(self.fields.len())?);
            let info = file.methods.get(index).filter(|info| file.utf8(info.name_index) == name)?;
            Some((MethodId(self.first_method.0 + index as u32), file.utf8(info.descriptor_index)))
        })
    }

    /// The field that it declares with this name and descriptor.
    pub fn declared_field(&self, name: &[u8], descriptor: &[u8]) -> Option<Field> {
        self.fields_named(name).find(|found| found.1 == descriptor).map(|found| found.0)
    }

    /// The method that it declares with this name and descriptor.
    pub fn declared_method(&self, name: &[u8], descriptor: &[u8]) -> Option<MethodId> {
        self.methods_named(name).find(|found| found.1 == descriptor).map(|found| found.0)
    }
}
