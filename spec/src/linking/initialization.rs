//! Initializing a class.
//!
//! A step is atomic, so the initialization lock needs no state: each stage below runs as if it held the lock.
//!
//! JVMS §5.5, JLS §12.4.2

use super::{creation, link, references::constant_value};
use crate::classfile::{Constant, descriptor, mutf8};
use crate::machine::{Fault::*, *};

/// Makes sure that `class` is initialized, or is being initialized by the current thread. The second case is what ends
/// a cycle of initializers, and what lets one see another's fields before they are set.
///
/// JVMS §5.5, JLS §12.4.1
pub fn initialize(m: &Machine, class: ClassId) -> Attempt<()> {
    if is_usable(m, class) { Ok(()) } else { Abrupt::Perform(Task::Initialize(class)).into() }
}

/// Whether `class` is initialized, or is being initialized by the current thread.
///
/// JVMS §5.5
#[inline]
pub fn is_usable(m: &Machine, class: ClassId) -> bool {
    matches!(m.status(class), Status::Initialized) || m.status(class) == Status::BeingInitialized(m.thread.id)
}

/// The initialization procedure. The class is claimed, its supertypes are initialized, and its initializer runs.
/// Step 8 has no counterpart here: a class that has assertions asks its loader about them from its initializer.
///
/// JVMS §5.5, JLS §12.4.2
pub fn continue_initializing(m: &mut Machine, class: ClassId) -> Attempt<()> {
    if m.task().stage == Stage::Begun && !claim(m, class)? {
        m.end_task();
        return Ok(());
    }
    if m.task().stage == Stage::Claimed {
        initialize_supertypes(m, class)?;
        if let Some(initializer) = initializer_of(m, class) {
            let parameters = descriptor::parameters(m.signature(initializer).1);
            return Abrupt::Call(initializer, parameters.map(|each| Kind::of(each).default_value()).collect()).into();
        }
    }
    m.set_status(class, Status::Initialized);
    m.report(Effect::Initialized(class));
    m.end_task();
    Ok(())
}

/// The initialization method of `class`. Before version 51 it may have parameters, which get default values. If such a
/// class has several, the one without parameters is preferred.
///
/// JVMS §2.9.2
fn initializer_of(m: &Machine, class: ClassId) -> Option<MethodId> {
    let named = m.class(class).methods_named(b"<clinit>").map(|(method, _)| method);
    let initializers = named.filter(|&method| m.method(method).role == Role::ClassInitialization);
    initializers.min_by_key(|&method| m.method(method).arguments)
}

/// Steps 1 to 6: whether the current thread is to initialize `class`. It waits for another thread that is doing so,
/// and gets an error if an earlier attempt has failed.
///
/// JVMS §5.5
fn claim(m: &mut Machine, class: ClassId) -> Attempt<bool> {
    link(m, class)?;
    match m.status(class) {
        Status::BeingInitialized(thread) if thread != m.thread.id => {
            m.set_activity(m.thread.id, Activity::AwaitingInitialization(class));
            Abrupt::Suspend.into()
        }
        Status::BeingInitialized(_) | Status::Initialized => Ok(false),
        Status::Erroneous(..) => {
            let earlier = m.exception(ExceptionInInitializerError, Reason::EarlierFailure(class));
            m.exception(NoClassDefFoundError, Reason::Erroneous(class)).because(Cause::New(Box::new(earlier))).raise()
        }
        Status::Loaded | Status::Unlinkable(_) | Status::Linked => {
            m.set_status(class, Status::BeingInitialized(m.thread.id));
            m.task().stage = Stage::Claimed;
            m.report(Effect::Initialize(class));
            assign_constant_values(m, class);
            Ok(true)
        }
    }
}

/// Step 6: static fields get their `ConstantValue` before any initializer runs, even that of the superclass.
///
/// JVMS §5.5, JVMS §4.7.2
fn assign_constant_values(m: &mut Machine, class: ClassId) {
    let (c, file) = (m.class(class).clone(), m.file(class).clone());
    for (&field, info) in c.fields.iter().zip(&file.fields).filter(|(field, _)| field.flags.is_static()) {
        let value = info.constant_value.map(|index| match file.constant(index) {
            Constant::String(text) => Link::Object(m.intern(&mutf8::to_utf16(file.utf8(text)))),
            _ => m.link_of(class, index),
        });
        if let Some(value) = value.and_then(|link| constant_value(m, link)) {
            m.set_static(field, value);
        }
    }
}

/// Step 7: a class initializes its superclass, then each superinterface that declares an instance method with a body,
/// the more general first. An interface initializes none of its own.
///
/// JVMS §5.5
fn initialize_supertypes(m: &Machine, class: ClassId) -> Attempt<()> {
    let c = m.class(class);
    if c.is_interface() {
        return Ok(());
    }
    let has_body = |method: MethodId| !m.method(method).flags.is_abstract() && !m.method(method).flags.is_static();
    let interfaces = creation::superinterfaces(m, c.interfaces.iter().copied(), None);
    let with_bodies = interfaces.into_iter().filter(|&interface| m.class(interface).methods().any(has_body));
    c.superclass.into_iter().chain(with_bodies).try_for_each(|supertype| initialize(m, supertype))
}

/// Steps 11 and 12: a class whose initialization has begun becomes erroneous, and an exception that is not an `Error`
/// is wrapped in one.
///
/// JVMS §5.5, JLS §12.4.2
pub fn initialization_failed(m: &mut Machine, class: ClassId, stage: Stage, exception: Ref) -> Attempt<()> {
    if stage == Stage::Begun {
        return Abrupt::Throw(exception).into();
    }
    let thread: Ref = m.part(m.thread.object, Part::ThreadName);
    let status = Status::Erroneous(m.hold_for(class, exception), m.hold_for(class, thread));
    m.set_status(class, status);
    m.report(Effect::Initialized(class));
    if m.is_a(exception, "java/lang/Error") {
        return Abrupt::Throw(exception).into();
    }
    m.exception(ExceptionInInitializerError, Reason::InitializerFailed(class))
        .because(Cause::Existing(exception))
        .raise()
}
