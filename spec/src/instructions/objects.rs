//! Instructions that create objects, use their fields and test their types.
//!
//! JVMS §2.11.5

use super::vocabulary::*;
use crate::linking::Current;
use crate::machine::{Attempt, Check::FailedCast, ClassId, Fault::*, Field, Reason, Role, Type, stuck};

/// Creates an instance with every field at its default value, initializing its class first. The object cannot be used
/// until `invokespecial` has run a constructor on it.
///
/// JVMS §6.5.new, JVMS §2.11.5, JLS §15.9.4, JLS §12.5
pub fn new<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, class) = s.link(|current| instantiable_class(current, index))?;
    create_instance(s, class)
}

/// Resolves a class, which must be neither abstract nor an interface.
pub fn instantiable_class(current: Current, index: u16) -> Attempt<ClassId> {
    let class = current.resolve_class(index)?;
    match current.class(class) {
        c if c.component.is_some() => stuck("the type must not be an array type"),
        c if c.flags.is_abstract() || c.is_interface() => {
            current.raise(InstantiationError, Reason::NotInstantiable(class))
        }
        _ => Ok(class),
    }
}

/// Initializes `class`, and pushes a new instance of it as uninitialized.
pub fn create_instance<M: Jvm>(s: M, class: ClassId) -> Step<M> {
    let (s, objectref) = s.initialize(class)?.obtain(Object::Instance(class))?;
    s.push(Operand { of: Type::Uninitialized, word: objectref.0 })
}

/// Pushes the value of a static field. The class that declares the field is initialized first, which need not be the
/// class that the reference names.
///
/// JVMS §6.5.getstatic, JLS §12.4.1
pub fn getstatic<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, field) = s.link(|current| readable_field(current, index, Static))?;
    load_static(s, field)
}

/// Initializes the class of the static `field`, and pushes its value.
pub fn load_static<M: Jvm>(s: M, field: Field) -> Step<M> {
    let (s, value) = s.initialize(field.class)?.read(Variable::Static(field))?;
    s.push(value)
}

/// Sets a static field, initializing the class that declares it first. An `int` is cut down to the type of the field.
///
/// JVMS §6.5.putstatic, JLS §12.4.1, JLS §15.26.1
pub fn putstatic<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, field) = s.link(|current| writable_field(current, index, Static))?;
    store_static(s, field)
}

/// Initializes the class of the static `field`, pops a value, and sets the field.
pub fn store_static<M: Jvm>(s: M, field: Field) -> Step<M> {
    let (s, value) = s.initialize(field.class)?.pop(Wanted::of(field.kind))?;
    s.write(Variable::Static(field), value.narrowed(field.kind))
}

/// Pushes the value of a field of an object. The resolved field is the one that is read: fields are hidden, never
/// overridden.
///
/// JVMS §6.5.getfield
pub fn getfield<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, field) = s.link(|current| readable_field(current, index, Instance))?;
    load_field(s, field)
}

/// Pops an object, and pushes the value of its `field`.
pub fn load_field<M: Jvm>(s: M, field: Field) -> Step<M> {
    let (s, objectref) = s.pop_reference()?;
    let s = s.non_null(objectref)?.require_instance(objectref, field.class)?;
    let (s, value) = s.read(Variable::Field(objectref, field))?;
    s.push(value)
}

/// Sets a field of an object. An `int` is cut down to the type of the field. A constructor may set the fields of its
/// own class before its receiver is initialized, which is how an inner class stores its enclosing instance.
///
/// JVMS §6.5.putfield, JLS §15.26.1
pub fn putfield<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, field) = s.link(|current| writable_field(current, index, Instance))?;
    let (s, current_class) = s.link(|current| Ok(current.method().class))?;
    store_field(s, field, field.class == current_class)
}

/// Pops a value and an object, and sets the object's `field`, which may be one of the current class's own.
pub fn store_field<M: Jvm>(s: M, field: Field, is_own: bool) -> Step<M> {
    let (s, value) = s.pop(Wanted::of(field.kind))?;
    let (s, receiver) = s.pop(Wanted::AnyReference)?;
    let (objectref, this) = (receiver.reference(), s.uninitialized_this().filter(|_| is_own));
    let is_this = this.map_or(false.into(), |this| objectref.equals(this));
    let s = s.require(is_this | (receiver.of == Type::Reference), "objectref must be initialized")?;
    let s = s.non_null(objectref)?.require_instance(objectref, field.class)?;
    s.write(Variable::Field(objectref, field), value.narrowed(field.kind))
}

/// The kind of field that an instruction is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Static,
    Instance,
}
use Access::*;

/// Resolves a field, which must be static or not as the instruction expects.
///
/// JVMS §5.4.3
#[track_caller]
pub fn readable_field(current: Current, index: u16, access: Access) -> Attempt<Field> {
    let field = current.resolve_field(index)?;
    if field.flags.is_static() != (access == Static) {
        return current.raise(IncompatibleClassChangeError, Reason::OtherKindOfField(field));
    }
    Ok(field)
}

/// Resolves a field that is to be set. A `final` one is set only by its own class, in its initializer if it is static
/// and otherwise in a constructor. Before version 53 any method of the class is let off.
///
/// JVMS §6.5.putfield, JVMS §6.5.putstatic
#[track_caller]
pub fn writable_field(current: Current, index: u16, access: Access) -> Attempt<Field> {
    let (field, method) = (readable_field(current, index, access)?, current.method());
    let initializer = if access == Static { Role::ClassInitialization } else { Role::InstanceInitialization };
    if !field.flags.is_final() || (method.class == field.class && method.role == initializer) {
        return Ok(field);
    }
    let is_waivable = method.class == field.class && current.file(field.class).major_version < 53;
    if (is_waivable && current.choices.waives("access-final-write-old")) || current.class(method.class).privileged {
        return Ok(field);
    }
    current.raise(IllegalAccessError, Reason::FinalFieldWritten { field, method: current.method, is_waivable })
}

/// Throws unless the reference on top is `null` or an instance of the type, and leaves it there. For `null` the type is
/// not even resolved.
///
/// JVMS §6.5.checkcast, JLS §15.16, JLS §5.1.6.3
pub fn checkcast<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, top) = s.peek(0, Wanted::Exactly(Type::Reference))?;
    let objectref = top.reference();
    let (s, t) = s.link_if(!objectref.is_null(), |current| current.resolve_class(index))?;
    let (fits, class) = (objectref.is_null() | s.is_instance(objectref, t), s.class_of(objectref));
    s.raise_if(!fits, ClassCastException, FailedCast(class, t))
}

/// Pushes 1 if a reference is an instance of the type, and 0 if not. Unlike with `checkcast`, `null` fails the test.
/// The type is not resolved then.
///
/// JVMS §6.5.instanceof, JLS §15.20.2
pub fn instanceof<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, objectref) = s.pop_reference()?;
    let (s, t) = s.link_if(!objectref.is_null(), |current| current.resolve_class(index))?;
    let result = select(s.is_instance(objectref, t), 1, 0);
    s.push(result)
}
