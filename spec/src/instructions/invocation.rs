//! Instructions that invoke a method.
//!
//! Each resolves a method, picks the one to run, and makes a frame for it. A native method that has no code bound to it
//! throws `UnsatisfiedLinkError` from that frame.
//!
//! JVMS §2.11.8, JLS §15.12.4

use crate::linking::{initialize, no_implementation, not_implemented_by, select, select_special};
use crate::machine::{Fault::*, *};
use crate::messages;

/// Invokes the method that the class of the receiver selects for the resolved method. A signature polymorphic method
/// takes whatever arguments the call site declares, and the handle that receives them decides what runs.
///
/// JVMS §6.5.invokevirtual, JVMS §5.4.6, JLS §15.12.4.4
#[inline(always)]
pub fn invokevirtual(s: State, index: u16) -> Step {
    let (s, resolved) = resolve_instance_method(s, index)?;
    let s = s.require(!resolved.of_interface, "the operand must be the index of a class's method")?;
    let (s, objectref) = receiver(s, resolved)?;
    if resolved.role != Role::Ordinary {
        return invoke_polymorphic(s, index);
    }
    let (s, selected) = s.attempt(|m| select(m, objectref, resolved.method))?;
    invoke_selected(s, objectref, resolved.method, selected)
}

/// Invokes an instance method without regard to the class of the receiver: a constructor, a method of the current
/// class, or one of a supertype. A call to a superclass starts its search at the direct superclass, whichever ancestor
/// the reference names, as if `ACC_SUPER` were always set. A constructor is not inherited.
///
/// JVMS §6.5.invokespecial, JLS §15.12.4.4
#[inline(always)]
pub fn invokespecial(s: State, index: u16) -> Step {
    let (s, resolved) = resolve_instance_method(s, index)?;
    if let Callee { method, named, role: Role::InstanceInitialization, .. } = resolved {
        if s.method(method).class != named {
            return s.raise_with(NoSuchMethodError, move |m| messages::no_such_method(m, named, m.signature(method)));
        }
        return invoke_constructor(s, method);
    }
    let s = s.require(resolved.role == Role::Ordinary, NOT_SPECIAL)?;
    let (s, objectref) = receiver(s, resolved)?;
    let (s, c) = s.attempt(|m| start_of_search(m, objectref, resolved.named))?;
    let (s, selected) = s.attempt(|m| select_special(m, c, resolved.method))?;
    invoke_selected(s, objectref, resolved.method, selected)
}

/// Where `invokespecial` starts its search. The receiver must be an instance of the current class. Verification cannot
/// ensure that for an interface, so there it is an error at run time, as on HotSpot.
///
/// JVMS §6.5.invokespecial, JVMS §4.9.2
fn start_of_search(m: &mut Machine, objectref: Ref, named: ClassId) -> Attempt<ClassId> {
    let current = m.current_class();
    let (is_own, class) = (m.is_instance(objectref, current), m.class(current));
    if !is_own && class.is_interface() {
        return raise(IllegalAccessError, messages::foreign_receiver(m, objectref, current));
    }
    match class.superclass {
        _ if class.privileged => Ok(named),
        _ if !is_own => stuck("objectref must be an instance of the current class"),
        _ if named == current || class.interfaces.contains(&named) => Ok(named),
        Some(superclass) if m.ancestry(superclass).any(|above| above == named) => Ok(superclass),
        _ => stuck("the reference must name the current class, a superclass or a direct superinterface"),
    }
}

/// A constructor runs once on an uninitialized object: on one that `new` made of its class, or on the receiver of a
/// constructor of its class or a direct subclass. From then on the invoker's copies of the reference count as
/// initialized.
///
/// JVMS §6.5.invokespecial, JVMS §4.10.2.4, JVMS §2.9.1, JLS §12.5
#[inline(always)]
pub(crate) fn invoke_constructor(s: State, constructor: MethodId) -> Step {
    let Method { class, arguments, .. } = *s.method(constructor);
    let (s, objectref) = s.peek::<AnyRef>(usize::from(arguments) - 1)?;
    let s = s.non_null(objectref.object())?;
    let fits = if objectref.is(Tag::UninitializedThis) {
        class == s.current_class() || s.class(s.current_class()).superclass == Some(class)
    } else {
        objectref.is(Tag::Uninitialized)
            && (s.heap.class_of(objectref.object()) == class || s.class(s.current_class()).privileged)
    };
    let s = s.require(fits, "objectref must be an uninitialized object that this constructor may initialize")?;
    let mut s = s.perform(|m| m.check_stack())?;
    s.thread.stack.mark_initialized(objectref);
    s.invoke(constructor)
}

/// Invokes a static method, initializing the class that declares it first.
///
/// JVMS §6.5.invokestatic, JVMS §2.11.8, JLS §12.4.1, JLS §15.12.4.4
#[inline(always)]
pub fn invokestatic(s: State, index: u16) -> Step {
    let (s, resolved) = s.resolve_method(index)?;
    if !resolved.is_static {
        let method = resolved.method;
        return s.raise_with(IncompatibleClassChangeError, move |m| messages::static_method_expected(m, method));
    }
    if resolved.role != Role::Ordinary {
        return invoke_polymorphic(s, index);
    }
    s.perform(|m| initialize(m, m.method(resolved.method).class))?.invoke(resolved.method)
}

/// Invokes the method that the class of the receiver selects for a method of an interface. Verification lets any object
/// pass for an interface, so only here is it checked that the receiver implements it. The selected method must be
/// public or private.
///
/// JVMS §6.5.invokeinterface, JVMS §5.4.6, JLS §15.12.4.4
#[inline(always)]
pub fn invokeinterface(s: State, index: u16, count: u8) -> Step {
    let (s, resolved) = resolve_instance_method(s, index)?;
    let s = s.require(resolved.of_interface, "the operand must be the index of an interface's method")?;
    let s = s.require(resolved.role == Role::Ordinary, NOT_SPECIAL)?;
    let s = s.require(u16::from(count) == resolved.arguments, "count must be the size of the arguments")?;
    let (mut s, objectref) = receiver(s, resolved)?;
    if !s.is_instance(objectref, resolved.named) {
        return s.perform(|m| not_implemented_by(m, objectref, resolved.named));
    }
    let (s, selected) = s.attempt(|m| select(m, objectref, resolved.method))?;
    if !s.method(selected).flags.is_public() && !s.method(selected).flags.is_private() {
        return s.raise_with(IllegalAccessError, move |m| m.describe_method(selected));
    }
    invoke_selected(s, objectref, resolved.method, selected)
}

/// Invokes the target of a call site. The first time that this very instruction runs, a bootstrap method makes the call
/// site. The target may change later, but the call site never does.
///
/// JVMS §6.5.invokedynamic, JVMS §5.4.3.6, JLS §15.27.4
#[inline(never)]
pub fn invokedynamic(s: State, index: u16) -> Step {
    let (s, call_site) = s.resolve_call_site(index)?;
    invoke_invoker(s, call_site)
}

const NOT_SPECIAL: &str = "the method must not be an initialization method";

/// Resolves a method, which must not be static.
#[inline(always)]
#[track_caller]
fn resolve_instance_method(s: State, index: u16) -> With<Callee> {
    let (s, resolved) = s.resolve_method(index)?;
    if resolved.is_static {
        let method = resolved.method;
        return s.raise_with(IncompatibleClassChangeError, move |m| messages::instance_method_expected(m, method));
    }
    Ok((s, resolved))
}

/// The receiver, which lies under the arguments and must not be `null`.
#[inline(always)]
#[track_caller]
fn receiver(s: State, resolved: Callee) -> With<Ref> {
    let (s, objectref) = s.peek::<Ref>(usize::from(resolved.arguments) - 1)?;
    Ok((s.non_null(objectref)?, objectref))
}

/// Invokes the selected method, unless it is `abstract`.
///
/// JVMS §2.11.8
#[inline(always)]
fn invoke_selected(s: State, objectref: Ref, resolved: MethodId, selected: MethodId) -> Step {
    if s.method(selected).flags.is_abstract() {
        return s.perform(|m| no_implementation(m, m.heap.class_of(objectref), resolved));
    }
    s.invoke(selected)
}

/// Invokes a signature polymorphic method. The class library has made an invoker for this call site's descriptor, which
/// throws `WrongMethodTypeException` if the handle does not fit it. Only a basic linker gets a frame of its own.
///
/// JVMS §2.9.3, JVMS §6.5.invokevirtual
#[inline(never)]
fn invoke_polymorphic(s: State, index: u16) -> Step {
    let (s, resolved) = s.resolve_method(index)?;
    let s = s.require(resolved.role == Role::SignaturePolymorphic, NOT_SPECIAL)?;
    if s.method(resolved.method).role != Role::SignaturePolymorphic {
        return invoke_invoker(s, resolved);
    }
    let (at, arguments) = (s.next_instruction() - 1, resolved.arguments.into());
    let has_arguments = s.thread.stack.top_slots(resolved.arguments.into()).is_some();
    let mut s = s.require(has_arguments, "the operand stack must hold the arguments")?.perform(|m| m.check_stack())?;
    let layout = s.method(resolved.method).layout(resolved.method);
    s.thread.stack.push_frame(at, Layout { arguments, max_locals: arguments, returns: resolved.returns, ..layout });
    Ok(s)
}

/// Invokes a method that the class library made for a call site, with the last argument that it asked for.
///
/// JVMS §6.5.invokedynamic
#[inline]
fn invoke_invoker(mut s: State, callee: Callee) -> Step {
    if callee.appendix != Global::NULL {
        let appendix = s.global(callee.appendix);
        s.thread.stack.push_extra(appendix.into());
    }
    s.invoke(callee.method)
}
