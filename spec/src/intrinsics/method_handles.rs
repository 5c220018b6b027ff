//! The signature polymorphic methods on which a class library builds method handles.
//!
//! The library compiles each handle to ordinary static methods. A [`Linker`] passes its arguments on to one of these,
//! or to the method that a direct handle stands for.
//!
//! JVMS §2.9.3

use crate::linking::{Selection, initialize};
use crate::machine::*;

/// Gives a linker a frame with whatever arguments the call site declares.
///
/// JVMS §2.9.3, JVMS §6.5.invokevirtual
pub(crate) fn invoke_linker(m: &mut Machine, Callee { method, arguments, returns, .. }: Callee) -> Attempt<()> {
    let Some(first) = m.thread.frames.top().operands().len().checked_sub(arguments.into()) else {
        return stuck("the operand stack must hold the arguments");
    };
    m.check_stack()?;
    let arguments = m.thread.frames.top_mut().operands_mut().split_off(first);
    m.thread.frames.push(Activation::Native(NativeFrame { method, arguments, returns, ..NativeFrame::default() }));
    m.report(Effect::Invoke(method));
    Ok(())
}

/// One step of a linker. Its frame gives way to that of the target, so it is never seen. Only when the call site wants
/// no result and the target has one does it stay, to drop the result.
///
/// JVMS §2.9.3, JVMS §5.4.3.5
pub fn link_to_target(m: &mut Machine, linker: Linker) -> Attempt<()> {
    let Activation::Native(mut frame) = m.thread.frames.top().clone() else { unreachable!("a linker has no code") };
    if frame.stage > 0 {
        return m.complete_normally(Value::None);
    }
    let reference = |value: Option<&Value>| value.and_then(|&it| Ref::from_value(it)).unwrap_or_default();
    let (first, last) = (reference(frame.arguments.first()), reference(frame.arguments.last()));
    let method = target(m, linker, member(m, linker, first, last)?, first)?;
    let callee = *m.method(method);
    if callee.role == Role::SignaturePolymorphic {
        frame.arguments.pop();
        m.thread.frames.pop();
        m.thread.frames.push(Activation::Native(NativeFrame { method, ..frame }));
        return Ok(());
    }
    frame.arguments.truncate(callee.arguments.into());
    m.check_arguments(method, &frame.arguments)?;
    if frame.returns == Kind::Void && callee.returns != Kind::Void {
        return Abrupt::Call(method, frame.arguments).into();
    }
    m.thread.frames.pop();
    m.thread.retrying = false;
    m.enter(method, frame.arguments)
}

/// The method that is named by the `first` or the `last` argument of a linker.
///
/// JVMS §5.4.3.5
#[inline]
pub fn member(m: &Machine, linker: Linker, first: Ref, last: Ref) -> Attempt<MethodId> {
    let member = match linker {
        Linker::Handle => m.part(first, Part::Target),
        Linker::Direct | Linker::Selecting => last,
        Linker::Foreign => return unsupported("calls of foreign functions"),
    };
    let resolved = MethodId(m.heap.peer(member));
    if resolved.is_declared() { Ok(resolved) } else { m.raise(Fault::InternalError, Reason::NoTarget) }
}

/// The method that a linker with this `first` argument is to invoke for the `resolved` one, with the run-time exceptions
/// of the instruction that it stands for.
///
/// JVMS §5.4.3.5
pub fn target(m: &mut Machine, linker: Linker, resolved: MethodId, first: Ref) -> Attempt<MethodId> {
    let (Method { class, flags, .. }, receiver) = (*m.method(resolved), m.heap.class_of(first));
    if flags.is_static() {
        return initialize(m, class).map(|()| resolved);
    }
    if first.is_null() {
        return m.raise(Fault::NullPointerException, Reason::Operand(Check::Null));
    }
    if linker == Linker::Selecting && !m.is_instance(first, class) {
        let why = Check::NotImplemented(receiver.into(), class);
        return m.raise(Fault::IncompatibleClassChangeError, Reason::Operand(why));
    }
    let selection = match linker {
        Linker::Selecting if m.class(class).is_interface() => Selection::Interface(resolved),
        Linker::Selecting => Selection::Virtual(resolved),
        _ => Selection::Special(resolved, class),
    };
    selection.method_for(m, receiver)
}
