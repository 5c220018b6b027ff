//! The signature polymorphic methods on which the class library builds method handles.
//!
//! The library compiles each handle to ordinary static methods. `invokeBasic` runs the one that belongs to its
//! receiver. A `linkTo…` method invokes the member that is its last argument, as the instruction of that name would.
//!
//! JVMS §2.9.3

use crate::linking::{initialize, no_implementation, not_implemented_by, select};
use crate::machine::*;

/// One step of a basic linker. Its frame gives way to that of the target, so it is never seen. Only when the call site
/// wants no result and the target has one does it stay, to drop the result.
///
/// JVMS §2.9.3, JVMS §5.4.3.5
pub fn link_to_target(m: &mut Machine) -> Attempt<()> {
    if m.stage() > 0 {
        return m.leave_frame();
    }
    let (method, frame) = (target(m)?, m.thread.stack.current());
    let callee = *m.method(method);
    if callee.role == Role::SignaturePolymorphic {
        let (arguments, returns) = (frame.locals.len() as u32 - 1, frame.frame.returns);
        m.thread.stack.replace_frame(Layout { arguments, max_locals: arguments, returns, ..callee.layout(method) });
        return Ok(());
    }
    let Some(arguments) = frame
        .locals
        .get(..callee.arguments.into())
        .filter(|slots| has_shape(&slots[slots.len().saturating_sub(16)..], callee.shape))
    else {
        return stuck(format!("the arguments must fit {}", m.describe_method(method)));
    };
    if frame.frame.returns == Kind::Void && callee.returns != Kind::Void {
        let values = (0..arguments.len()).map(|i| Value::read(&arguments[i..]));
        return Abrupt::Call(method, values.collect()).into();
    }
    m.thread.stack.replace_frame(callee.layout(method));
    m.thread.retrying = false;
    m.begin(&callee)
}

/// The method that the current linker is to invoke, with the run-time exceptions of the instruction that it stands for.
///
/// JVMS §5.4.3.5
fn target(m: &mut Machine) -> Attempt<MethodId> {
    let stack = &m.thread.stack;
    let first: Ref = stack.local(0).unwrap_or_default();
    let last: Ref = stack.local(stack.current().locals.len().saturating_sub(1)).unwrap_or_default();
    let (member, dispatches) = match &**m.signature(stack.frame.method).0 {
        b"invokeBasic" => (m.get(m.get(first, "form"), "vmentry"), false),
        b"linkToStatic" | b"linkToSpecial" => (last, false),
        b"linkToVirtual" | b"linkToInterface" => (last, true),
        _ => return unsupported("calls of foreign functions"),
    };
    let resolved = MethodId(m.heap.peer(member));
    if !resolved.is_declared() {
        return raise(Fault::InternalError, "a method handle has no target");
    }
    let Method { class, flags, .. } = *m.method(resolved);
    if flags.is_static() {
        return initialize(m, class).map(|()| resolved);
    }
    if first.is_null() {
        return Exception::new(Fault::NullPointerException).raise();
    }
    if dispatches && !m.is_instance(first, class) {
        return not_implemented_by(m, first, class);
    }
    let method = if dispatches { select(m, first, resolved)? } else { resolved };
    let (selected, of_interface) = (m.method(method).flags, m.class(class).is_interface());
    if of_interface && !selected.is_public() && !selected.is_private() {
        return raise(Fault::IllegalAccessError, m.describe_method(method));
    }
    if selected.is_abstract() { no_implementation(m, m.heap.class_of(first), resolved) } else { Ok(method) }
}
