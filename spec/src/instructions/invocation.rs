//! Instructions that invoke a method.
//!
//! Each resolves a method, picks the one to run, and makes a frame for it. A native method that has no code bound to it
//! throws `UnsatisfiedLinkError` from that frame.
//!
//! JVMS §2.11.8, JLS §15.12.4

use super::vocabulary::*;
use crate::linking::{Current, Selection};
use crate::machine::{Check::*, Fault::*, *};

/// Invokes the method that the class of the receiver selects for the resolved method. A signature polymorphic method
/// takes whatever arguments the call site declares, and the handle that receives them decides what runs.
///
/// JVMS §6.5.invokevirtual, JVMS §5.4.6, JLS §15.12.4.4
pub fn invokevirtual<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, resolved) = s.link(|current| resolve_instance_method(current, index))?;
    let s = s.require(!resolved.of_interface, "the operand must be the index of a class's method")?;
    invoke_virtual(s, resolved)
}

/// What `invokevirtual` does with the `resolved` method.
pub fn invoke_virtual<M: Jvm>(s: M, resolved: Callee) -> Step<M> {
    let (s, objectref) = receiver(s, resolved)?;
    if resolved.role != Role::Ordinary {
        return invoke_polymorphic(s, resolved);
    }
    s.invoke(Invocation::Selected(Selection::Virtual(resolved.method), objectref))
}

/// Invokes an instance method without regard to the class of the receiver: a constructor, a method of the current
/// class, or one of a supertype. A call to a superclass starts its search at the direct superclass, whichever ancestor
/// the reference names, as if `ACC_SUPER` were always set. A constructor is not inherited.
///
/// JVMS §6.5.invokespecial, JLS §15.12.4.4
pub fn invokespecial<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, resolved) = s.link(|current| resolve_instance_method(current, index))?;
    if resolved.role == Role::InstanceInitialization {
        return invoke_constructor(s, resolved);
    }
    let (s, objectref) = receiver(s.require(resolved.role == Role::Ordinary, NOT_SPECIAL)?, resolved)?;
    let s = check_own_receiver(s, objectref)?;
    let (s, start) = s.link(|current| start_of_search(current, resolved.named))?;
    s.invoke(Invocation::Selected(Selection::Special(resolved.method, start), objectref))
}

/// The receiver of `invokespecial` must be an instance of the current class. Verification cannot ensure that for an
/// interface, so there it is an error at run time (remark `select-special-in-interface`).
///
/// JVMS §6.5.invokespecial, JVMS §4.9.2
fn check_own_receiver<M: Jvm>(s: M, objectref: Reference<M>) -> Step<M> {
    let (s, (d, is_interface, privileged)) =
        s.link(|it| Ok((it.method().class, it.own_class().is_interface(), it.own_class().privileged)))?;
    let (is_own, class) = (s.is_instance(objectref, d), s.class_of(objectref));
    let s = s.raise_if(!is_own & is_interface, IllegalAccessError, ForeignReceiver(class, d))?;
    s.require(is_own | privileged, "objectref must be an instance of the current class")
}

/// Where `invokespecial` starts its search: in the class that is `named`, unless that is a superclass.
///
/// JVMS §6.5.invokespecial, JVMS §4.9.2
pub fn start_of_search(current: Current, named: ClassId) -> Attempt<ClassId> {
    let class = current.own_class();
    match class.superclass {
        _ if class.privileged || named == current.method().class || class.interfaces.contains(&named) => Ok(named),
        Some(superclass) if current.ancestry(superclass).any(|above| above == named) => Ok(superclass),
        _ => stuck("the reference must name the current class, a superclass or a direct superinterface"),
    }
}

/// A constructor runs once on an uninitialized object: on one that `new` made of its class, or on the receiver of a
/// constructor of its class or a direct subclass. From then on the invoker's copies of the reference count as
/// initialized.
///
/// JVMS §6.5.invokespecial, JVMS §4.10.2.4, JVMS §2.9.1, JLS §12.5
fn invoke_constructor<M: Jvm>(s: M, resolved: Callee) -> Step<M> {
    let (s, (may_initialize_this, privileged)) = s.link(|current| admit_constructor(current, resolved))?;
    let (s, receiver) = s.peek(usize::from(resolved.arguments) - 1, Wanted::AnyReference)?;
    let (objectref, this) = (receiver.reference(), s.uninitialized_this());
    let is_this = this.map_or(false.into(), |this| objectref.equals(this));
    let fits = select(is_this, may_initialize_this, s.class_of(objectref).equals(resolved.named) | privileged);
    let what = "objectref must be an uninitialized object that this constructor may initialize";
    let s = s.non_null(objectref)?.require(fits & (receiver.of == Type::Uninitialized), what)?;
    s.invoke(Invocation::Constructor(resolved.method))
}

/// The class that the reference names must declare the constructor. Yields whether that is the current class or its
/// direct superclass, and whether the current class is exempt from such rules.
pub fn admit_constructor(current: Current, resolved: Callee) -> Attempt<(bool, bool)> {
    let (class, own) = (resolved.named, current.own_class());
    if current.m.method(resolved.method).class != class {
        let (name, descriptor) = current.signature(resolved.method);
        return current.raise(NoSuchMethodError, Reason::no_such_method(class, name, descriptor));
    }
    Ok((class == current.method().class || own.superclass == Some(class), own.privileged))
}

/// Invokes a static method, initializing the class that declares it first.
///
/// JVMS §6.5.invokestatic, JVMS §2.11.8, JLS §12.4.1, JLS §15.12.4.4
pub fn invokestatic<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, resolved) = s.link(|current| resolve_static_method(current, index))?;
    if resolved.role != Role::Ordinary {
        return invoke_polymorphic(s, resolved);
    }
    let (s, class) = s.link(|current| Ok(current.m.method(resolved.method).class))?;
    s.initialize(class)?.invoke(Invocation::Static(resolved.method))
}

/// Invokes the method that the class of the receiver selects for a method of an interface. Verification lets any object
/// pass for an interface, so only here is it checked that the receiver implements it. The selected method must be
/// public or private.
///
/// JVMS §6.5.invokeinterface, JVMS §5.4.6, JLS §15.12.4.4
pub fn invokeinterface<M: Jvm>(s: M, index: u16, count: u8) -> Step<M> {
    let (s, resolved) = s.link(|current| resolve_instance_method(current, index))?;
    let s = s.require(resolved.of_interface, "the operand must be the index of an interface's method")?;
    let s = s.require(resolved.role == Role::Ordinary, NOT_SPECIAL)?;
    let s = s.require(u16::from(count) == resolved.arguments, "count must be the size of the arguments")?;
    let (s, objectref) = receiver(s, resolved)?;
    let (implements, class) = (s.is_instance(objectref, resolved.named), s.class_of(objectref));
    let s = s.raise_if(!implements, IncompatibleClassChangeError, NotImplemented(class, resolved.named))?;
    s.invoke(Invocation::Selected(Selection::Interface(resolved.method), objectref))
}

/// Invokes the target of a call site. The first time that this very instruction runs, a bootstrap method makes the call
/// site. The target may change later, but the call site never does.
///
/// JVMS §6.5.invokedynamic, JVMS §5.4.3.6, JLS §15.27.4
pub fn invokedynamic<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, call_site) = s.link(|current| current.resolve_call_site(index))?;
    s.invoke(Invocation::Invoker(call_site))
}

const NOT_SPECIAL: &str = "the method must not be an initialization method";

/// Resolves a method, which must not be static.
#[track_caller]
pub fn resolve_instance_method(current: Current, index: u16) -> Attempt<Callee> {
    let resolved = current.resolve_method(index)?;
    if resolved.is_static {
        return current.raise(IncompatibleClassChangeError, Reason::InstanceMethodExpected(resolved.method));
    }
    Ok(resolved)
}

/// Resolves a method, which must be static.
#[track_caller]
pub fn resolve_static_method(current: Current, index: u16) -> Attempt<Callee> {
    let resolved = current.resolve_method(index)?;
    if !resolved.is_static {
        return current.raise(IncompatibleClassChangeError, Reason::StaticMethodExpected(resolved.method));
    }
    Ok(resolved)
}

/// The receiver, which lies under the arguments and must not be `null`.
#[track_caller]
fn receiver<M: Jvm>(s: M, resolved: Callee) -> With<M, Reference<M>> {
    let (s, objectref) = s.peek(usize::from(resolved.arguments) - 1, Wanted::Exactly(Type::Reference))?;
    Ok((s.non_null(objectref.reference())?, objectref.reference()))
}

/// Invokes a signature polymorphic method. The class library has made an invoker for this call site's descriptor, which
/// throws `WrongMethodTypeException` if the handle does not fit it. Only a [`Linker`] gets a frame of its own.
///
/// JVMS §2.9.3, JVMS §6.5.invokevirtual
fn invoke_polymorphic<M: Jvm>(s: M, resolved: Callee) -> Step<M> {
    let s = s.require(resolved.role == Role::SignaturePolymorphic, NOT_SPECIAL)?;
    let (s, linker) = s.link(|current| Ok(current.m.method(resolved.method).linker))?;
    s.invoke(if linker.is_some() { Invocation::Linker(resolved) } else { Invocation::Invoker(resolved) })
}
