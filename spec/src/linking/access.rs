//! Access control.
//!
//! JVMS §5.4.4

use super::{current_version, resolve_class_entry};
use crate::classfile::{AccessFlags, ClassFile};
use crate::machine::{Fault::IllegalAccessError, *};

/// `d` may access a class that is not public from the same run-time package. It may access a public class if its
/// module is that of the class, or reads that module and has the package exported to it. For an array class the element
/// type decides.
///
/// JVMS §5.4.4, JVMS §5.3.6
pub fn check_class_access(m: &Machine, d: &Class, class: ClassId) -> Attempt<()> {
    let class = m.element_type(class);
    let c = m.class(class);
    let is_primitive = c.file.is_none();
    let barrier = match c.flags.is_public() {
        _ if is_primitive || d.privileged => return Ok(()),
        false if !c.is_in_package_of(d) => Barrier::NotPublic,
        true if !m.reads(d.module, c.module) => Barrier::NotRead,
        true if c.module != d.module && !m.is_exported(class, d.module) => Barrier::NotExported,
        _ => return Ok(()),
    };
    m.raise(IllegalAccessError, Reason::InaccessibleClass { d: d.into(), class, barrier })
}

/// Whether `d` may access a member that `c` declares with `flags`, through a reference that names `t`. A protected
/// member is open to subclasses, but an instance member only if `t` lies on `d`'s own line of descent. An interface
/// is not a subclass of `Object`.
///
/// JVMS §5.4.4
pub fn is_member_accessible(m: &Machine, d: ClassId, t: ClassId, c: ClassId, flags: AccessFlags) -> Attempt<bool> {
    if flags.is_public() || m.class(d).privileged {
        return Ok(true);
    }
    if flags.is_private() {
        return are_nestmates(m, c, d);
    }
    let d = current_version(m, d);
    let is_subclass =
        |a: ClassId, b: ClassId| !m.class(a).is_interface() && m.ancestry(a).any(|ancestor| ancestor == b);
    let inherits =
        flags.is_protected() && is_subclass(d, c) && (flags.is_static() || is_subclass(t, d) || is_subclass(d, t));
    Ok(inherits || m.class(c).is_in_package_of(m.class(d)))
}

/// Two classes are nestmates if they have the same nest host.
///
/// JVMS §5.4.4
pub fn are_nestmates(m: &Machine, c: ClassId, d: ClassId) -> Attempt<bool> {
    Ok(c == d || nest_host(m, d)? == nest_host(m, c)?)
}

/// The nest host of `class`, which is determined once. A class that claims none is its own.
///
/// JVMS §5.4.4
pub fn nest_host(m: &Machine, class: ClassId) -> Attempt<ClassId> {
    match m.class_state(class).nest_host {
        Some(host) => Ok(host),
        None if claimed_host(m, class).is_none() => Ok(class),
        None => Abrupt::Perform(Task::DetermineNestHost(class)).into(),
    }
}

fn claimed_host(m: &Machine, class: ClassId) -> Option<u16> {
    m.class(class).file.as_ref().filter(|_| !m.class(class).hidden)?.nest_host()
}

/// A claim to a nest holds if the host is in the same run-time package and lists the class as a member.
///
/// JVMS §5.4.4, JVMS §4.7.28, JVMS §4.7.29
pub fn continue_determining_nest_host(m: &mut Machine, class: ClassId) -> Attempt<()> {
    let claimed = claimed_host(m, class).map_or(Ok(class), |index| resolve_class_entry(m, class, index))?;
    let (member, h) = (m.class(class), m.class(claimed));
    let lists = |file: &ClassFile| file.nest_members().iter().any(|&i| file.class_name(i) == member.name());
    let host = if h.is_in_package_of(member) && h.file.as_deref().is_some_and(lists) { claimed } else { class };
    m.update_class(class, |state| _ = state.nest_host.get_or_insert(host));
    m.end_task();
    Ok(())
}

/// A class whose claimed host cannot be resolved is its own, and the exception is dropped. Running out of stack or
/// memory decides nothing.
///
/// JVMS §5.4.4
pub fn nest_host_failed(m: &mut Machine, class: ClassId, exception: Ref) -> Attempt<()> {
    if m.is_a(exception, "java/lang/VirtualMachineError") {
        return Abrupt::Throw(exception).into();
    }
    m.update_class(class, |state| _ = state.nest_host.get_or_insert(class));
    Ok(())
}
