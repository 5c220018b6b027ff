//! Resolving the symbolic references of a run-time constant pool.
//!
//! JVMS §5.4.3

use super::*;
use crate::classfile::{Constant, descriptor, mutf8};
use crate::machine::{Fault::*, *};
use bstr::BStr;

/// The outcome of resolving entry `index` of `d`'s run-time constant pool. An entry is resolved once: later attempts
/// give the same entity, or throw the same error.
///
/// JVMS §5.4.3, JVMS §2.6.3, JLS §12.3.3
pub fn resolve(m: &Machine, d: ClassId, index: u16) -> Attempt<Link> {
    outcome(m, m.link_of(d, index), Task::Resolve(d, index))
}

/// What `link` has come to, once `task` has resolved it.
///
/// JVMS §5.4.3
pub(super) fn outcome(m: &Machine, link: Link, task: Task) -> Attempt<Link> {
    match link {
        Link::Unresolved => Abrupt::Perform(task).into(),
        Link::Failed(error) => fail_again(m, m.global(error)),
        resolved => Ok(resolved),
    }
}

/// Fails with the `error` of an earlier attempt. A strict machine throws that very object. Otherwise a
/// `LinkageError` of the class library is made anew with the same message and cause, and has a stack trace of its own.
///
/// JVMS §5.4.3, JVMS §5.4.1
pub(super) fn fail_again<T>(m: &Machine, error: Ref) -> Attempt<T> {
    let class = m.class(m.heap.class_of(error));
    let (message, cause): (Ref, Ref) = (m.part(error, Part::Message), m.part(error, Part::Cause));
    let is_plain = class.loader == LoaderId::BOOT && m.is_a(error, "java/lang/LinkageError") && !message.is_null();
    if !is_plain || !m.choices.waives("resolve-same-error") {
        return Abrupt::Throw(error).into();
    }
    let again = m.exception(mutf8::to_string(&class.name), Reason::FailedBefore { message: m.string(message) });
    Exception { cause: (!cause.is_null()).then_some(Cause::Existing(cause)), ..again }.raise()
}

/// The class that entry `index` of `d`'s run-time constant pool resolves to.
///
/// JVMS §5.4.3.1
pub fn resolve_class_entry(m: &Machine, d: ClassId, index: u16) -> Attempt<ClassId> {
    match resolve(m, d, index)? {
        Link::Class(class) => Ok(class),
        _ => stuck(format!("constant #{index} must be a reference to a class")),
    }
}

/// Resolves an entry by its kind. If another thread has been quicker, that thread's outcome stands.
///
/// JVMS §5.4.3
pub fn continue_resolving(m: &mut Machine, d: ClassId, index: u16) -> Attempt<()> {
    let file = m.file(d).clone();
    let link = match file.constant(index) {
        Constant::Class(name) => Link::Class(resolve_class(m, d, file.utf8(name))?),
        Constant::String(text) => Link::Object(m.intern(&mutf8::to_utf16(file.utf8(text)))),
        Constant::Fieldref(class, member) => {
            let (c, (name, descriptor)) = (resolve_class_entry(m, d, class)?, file.name_and_type(member));
            Link::Field(resolve_field(m, d, c, name, descriptor)?)
        }
        Constant::Methodref(class, member) => {
            let (c, (name, descriptor)) = (resolve_class_entry(m, d, class)?, file.name_and_type(member));
            let method = resolve_method(m, d, c, name, descriptor)?;
            Link::Method(bind_signature(m, d, callee(m, method, c, descriptor), name, descriptor)?)
        }
        Constant::InterfaceMethodref(class, member) => {
            let (c, (name, descriptor)) = (resolve_class_entry(m, d, class)?, file.name_and_type(member));
            let method = resolve_interface_method(m, d, c, name, descriptor)?;
            Link::Method(callee(m, method, c, descriptor))
        }
        Constant::MethodType(descriptor) => resolve_method_type(m, d, file.utf8(descriptor))?,
        Constant::MethodHandle(kind, reference) => resolve_method_handle(m, d, kind, reference)?,
        Constant::Dynamic(bootstrap, member) => resolve_dynamic_constant(m, d, bootstrap, member)?,
        _ => return stuck(format!("constant #{index} must be a symbolic reference or a loadable constant")),
    };
    if m.link_of(d, index) == Link::Unresolved {
        m.set_link(d, index, link);
    }
    m.end_task();
    Ok(())
}

/// Remembers the error with which resolution has failed. If another thread has been quicker, the error is dropped and
/// that thread's outcome stands.
///
/// JVMS §5.4.3
pub fn resolution_failed(m: &mut Machine, d: ClassId, index: u16, exception: Ref) -> Attempt<()> {
    let is_dynamic = matches!(m.file(d).constant(index), Constant::Dynamic(..));
    if is_lasting(m, exception, is_dynamic) {
        if m.link_of(d, index) != Link::Unresolved {
            return Ok(());
        }
        let error = m.hold_for(d, exception);
        m.set_link(d, index, Link::Failed(error));
    }
    Abrupt::Throw(exception).into()
}

/// A `LinkageError` lasts, and so does any `Error` from a bootstrap method. Running out of stack or memory says nothing
/// about the reference, and neither does a stray exception from a class loader.
///
/// JVMS §5.4.3, JVMS §6.3
pub(super) fn is_lasting(m: &Machine, exception: Ref, is_dynamic: bool) -> bool {
    m.is_a(exception, if is_dynamic { "java/lang/Error" } else { "java/lang/LinkageError" })
        && !m.is_a(exception, "java/lang/VirtualMachineError")
}

/// Loads `name` with the defining loader of `d`, and checks that `d` may access the class or its element type.
///
/// JVMS §5.4.3.1
pub fn resolve_class(m: &mut Machine, d: ClassId, name: &[u8]) -> Attempt<ClassId> {
    let c = load(m, m.class(d).loader, name)?;
    check_class_access(m, m.class(d), c)?;
    Ok(c)
}

/// Resolves the type that a field or return descriptor stands for.
///
/// JVMS §5.4.3.1
pub fn resolve_type(m: &mut Machine, d: ClassId, descriptor: &[u8]) -> Attempt<ClassId> {
    let c = load_type(m, m.class(d).loader, descriptor)?;
    check_class_access(m, m.class(d), c)?;
    Ok(c)
}

/// Finds the field of `c` that `d` refers to, checks that `d` may access it, and binds both loaders to agree on its
/// type.
///
/// JVMS §5.4.3.2
pub fn resolve_field(m: &mut Machine, d: ClassId, c: ClassId, name: &BStr, descriptor: &BStr) -> Attempt<Field> {
    let Some(field) = lookup_field(m, c, name, descriptor) else {
        let (name, descriptor) = (Name::from(&**name), Name::from(&**descriptor));
        return m.raise(NoSuchFieldError, Reason::NoSuchField { class: c, name, descriptor });
    };
    if !is_member_accessible(m, d, c, field.class, field.flags)? {
        return m.raise(IllegalAccessError, Reason::InaccessibleField { d, field });
    }
    impose_constraints(m, d, field.class, descriptor)?;
    Ok(field)
}

/// Finds the method that `d` refers to in `c`, which must be a class.
///
/// JVMS §5.4.3.3
pub fn resolve_method(m: &mut Machine, d: ClassId, c: ClassId, name: &BStr, descriptor: &BStr) -> Attempt<MethodId> {
    if m.class(c).is_interface() {
        return m.raise(IncompatibleClassChangeError, Reason::ClassExpected(c));
    }
    admit_method(m, d, c, lookup_method(m, c, name, descriptor), name, descriptor)
}

/// Finds the method that `d` refers to in `c`, which must be an interface.
///
/// JVMS §5.4.3.4
pub fn resolve_interface_method(
    m: &mut Machine,
    d: ClassId,
    c: ClassId,
    name: &BStr,
    descriptor: &BStr,
) -> Attempt<MethodId> {
    if !m.class(c).is_interface() {
        return m.raise(IncompatibleClassChangeError, Reason::InterfaceExpected(c));
    }
    admit_method(m, d, c, lookup_interface_method(m, c, name, descriptor), name, descriptor)
}

/// A method must have been found, `d` must have access to it, and both loaders must agree on its descriptor: the
/// declared one, which for a signature polymorphic method is not the reference's. To a reference that names an array
/// class, `Object.clone` is public.
///
/// JVMS §5.4.3.3, JVMS §5.4.3.4, JLS §10.7
fn admit_method(
    m: &mut Machine,
    d: ClassId,
    c: ClassId,
    found: Option<MethodId>,
    name: &BStr,
    descriptor: &BStr,
) -> Attempt<MethodId> {
    let Some(method) = found else {
        return m.raise(NoSuchMethodError, Reason::no_such_method(c, name, descriptor));
    };
    let Method { class, flags, .. } = *m.method(method);
    let clones_array = m.class(c).component.is_some() && name == "clone";
    if !clones_array && !is_member_accessible(m, d, c, class, flags)? {
        return m.raise(IllegalAccessError, Reason::InaccessibleMethod { d, method });
    }
    let declaring = m.file(class).clone();
    let declared = declaring.utf8(m.declaration(method).1.descriptor_index);
    impose_constraints(m, d, class, declared)?;
    Ok(method)
}

/// What an instruction needs to know to invoke `method` through a reference to `named` with this descriptor.
///
/// JVMS §2.6.3
pub(super) fn callee(m: &Machine, method: MethodId, named: ClassId, descriptor: &BStr) -> Callee {
    let (role, is_static) = (m.method(method).role, m.method(method).flags.is_static());
    let (arguments, returns) =
        (argument_slots(descriptor, is_static).count() as u16, Kind::of(descriptor::return_type(descriptor)));
    let of_interface = m.class(named).is_interface();
    Callee { method, named, appendix: Global::NULL, arguments, returns, role, is_static, of_interface }
}
