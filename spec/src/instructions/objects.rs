//! Instructions that create objects, use their fields and test their types.
//!
//! JVMS §2.11.5

use crate::linking::initialize;
use crate::machine::{Fault::*, *};
use crate::messages;

/// Creates an instance with every field at its default value, initializing its class first. The object cannot be used
/// until `invokespecial` has run a constructor on it.
///
/// JVMS §6.5.new, JVMS §2.11.5, JLS §15.9.4, JLS §12.5
#[inline(always)]
pub fn new(s: State, index: u16) -> Step {
    let (s, class) = s.resolve_class(index)?;
    let flags = s.class(class).flags;
    if flags.is_abstract() || flags.is_interface() {
        let is_array = s.class(class).component.is_some();
        let s = s.require(!is_array, "the type must not be an array type")?;
        return s.raise_with(InstantiationError, move |m| m.class(class).java_name());
    }
    push_new(s.perform(|m| initialize(m, class))?, class)
}

/// Allocates an instance, if need be after a collection, and pushes it as uninitialized.
#[inline(always)]
pub(crate) fn push_new(s: State, class: ClassId) -> Step {
    let mut s = s.perform(|m| m.heap.reserve(m.class(class).instance_size()))?;
    let objectref = s.new_instance(class);
    s.push(AnyRef::new(Tag::Uninitialized, objectref))
}

/// Pushes the value of a static field. The class that declares the field is initialized first, which need not be the
/// class that the reference names.
///
/// JVMS §6.5.getstatic, JLS §12.4.1
#[inline(always)]
pub fn getstatic(s: State, index: u16) -> Step {
    let (s, field) = resolve_field(s, index, Static)?;
    push_static(s.perform(|m| initialize(m, field.class))?, field)
}

/// Pushes the value of the static `field`.
#[inline(always)]
pub(crate) fn push_static(s: State, field: Field) -> Step {
    let value = s.get_static(field);
    s.push_value(value)
}

/// Sets a static field, initializing the class that declares it first. An `int` is cut down to the type of the field.
///
/// JVMS §6.5.putstatic, JLS §12.4.1, JLS §15.26.1
#[inline(always)]
pub fn putstatic(s: State, index: u16) -> Step {
    let (s, field) = resolve_field(s, index, Static)?;
    let s = check_writable(s, field, Role::ClassInitialization)?.perform(|m| initialize(m, field.class))?;
    store_static(s, field)
}

/// Pops a value, and sets the static `field`.
#[inline(always)]
pub(crate) fn store_static(s: State, field: Field) -> Step {
    let (mut s, value) = s.pop_value(field.kind)?;
    s.set_static(field, value);
    Ok(s)
}

/// Pushes the value of a field of an object. The resolved field is the one that is read: fields are hidden, never
/// overridden.
///
/// JVMS §6.5.getfield
#[inline(always)]
pub fn getfield(s: State, index: u16) -> Step {
    let (s, field) = resolve_field(s, index, Instance)?;
    push_field(s, field)
}

/// Pops an object, and pushes the value of its `field`.
#[inline(always)]
pub(crate) fn push_field(s: State, field: Field) -> Step {
    let (s, objectref) = s.pop_reference()?;
    let s = s.non_null(objectref)?.require_instance(objectref, field.class)?;
    let value = s.heap.get(objectref, field.offset as usize, field.kind);
    s.push_value(value)
}

/// Sets a field of an object. An `int` is cut down to the type of the field. A constructor may set the fields of its
/// own class before its receiver is initialized, which is how an inner class stores its enclosing instance.
///
/// JVMS §6.5.putfield, JLS §15.26.1
#[inline(always)]
pub fn putfield(s: State, index: u16) -> Step {
    let (s, field) = resolve_field(s, index, Instance)?;
    store_field(check_writable(s, field, Role::InstanceInitialization)?, field)
}

/// Pops a value and an object, and sets the object's `field`.
#[inline(always)]
pub(crate) fn store_field(s: State, field: Field) -> Step {
    let (s, value) = s.pop_value(field.kind)?;
    let (s, receiver) = s.pop::<AnyRef>()?;
    let is_usable =
        receiver.is(Tag::Reference) || (receiver.is(Tag::UninitializedThis) && field.class == s.current_class());
    let (s, objectref) = (s.require(is_usable, "objectref must be initialized")?, receiver.object());
    let mut s = s.non_null(objectref)?.require_instance(objectref, field.class)?;
    s.heap.set(objectref, field.offset as usize, field.kind, value);
    Ok(s)
}

/// The kind of field that an instruction is for.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Static,
    Instance,
}
use Access::*;

/// Resolves a field, which must be static or not as the instruction expects.
///
/// JVMS §5.4.3
#[inline(always)]
#[track_caller]
fn resolve_field(s: State, index: u16, access: Access) -> With<Field> {
    let (s, field) = s.resolve_field(index)?;
    if field.flags.is_static() != (access == Static) {
        return Err(wrong_access(s, field.class, field.index));
    }
    Ok((s, field))
}

#[cold]
#[inline(never)]
#[track_caller]
fn wrong_access(s: State, class: ClassId, index: u16) -> Stopped {
    let field = s.class(class).fields[usize::from(index)];
    let message = messages::other_kind_of_field(&s, field);
    s.raised(IncompatibleClassChangeError, Some(message))
}

/// A `final` field is set only by its own class, in the initialization method that has this `role`. HotSpot lets any
/// method of the class do it before version 53, and so do we unless told to be strict.
///
/// JVMS §6.5.putfield, JVMS §6.5.putstatic
#[inline(always)]
fn check_writable(s: State, field: Field, role: Role) -> Step {
    #[cold]
    #[inline(never)]
    fn check_elsewhere(m: &Machine, class: ClassId, index: u16) -> Attempt<()> {
        let (field, method) = (m.class(class).fields[usize::from(index)], m.thread.stack.frame.method);
        let (d, is_old) = (m.method(method).class, m.file(field.class).major_version < 53 && !m.choices.strict);
        if (d == field.class && is_old) || m.class(d).privileged {
            return Ok(());
        }
        raise(IllegalAccessError, messages::final_field_written(m, field, method))
    }
    let (Field { class, index, flags, .. }, method) = (field, s.thread.stack.frame.method);
    let may_write = !flags.is_final() || (s.method(method).class == class && s.method(method).role == role);
    if may_write { Ok(s) } else { s.perform(|m| check_elsewhere(m, class, index)) }
}

/// Throws unless the reference on top is `null` or an instance of the type, and leaves it there. For `null` the type is
/// not even resolved.
///
/// JVMS §6.5.checkcast, JLS §15.16, JLS §5.1.6.3
#[inline(always)]
pub fn checkcast(s: State, index: u16) -> Step {
    let (s, objectref) = s.peek::<Ref>(0)?;
    if objectref.is_null() {
        return Ok(s);
    }
    let (mut s, t) = s.resolve_class(index)?;
    if !s.is_instance(objectref, t) {
        return s.raise_with(ClassCastException, move |m| messages::failed_cast(m, objectref, t));
    }
    Ok(s)
}

/// Pushes 1 if a reference is an instance of the type, and 0 if not. Unlike with `checkcast`, `null` fails the test.
/// The type is not resolved then.
///
/// JVMS §6.5.instanceof, JLS §15.20.2
#[inline(always)]
pub fn instanceof(s: State, index: u16) -> Step {
    let (s, objectref) = s.pop_reference()?;
    if objectref.is_null() {
        return s.push(0);
    }
    let (mut s, t) = s.resolve_class(index)?;
    let result = s.is_instance(objectref, t);
    s.push(i32::from(result))
}
