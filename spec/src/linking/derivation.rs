//! Deriving a class from a class file.
//!
//! JVMS §5.3.5

use super::{check_class_access, check_initiating_loader, creation, load, record_initiating_loader};
use crate::classfile::{ClassFile, FormatErrorKind, Options};
use crate::machine::{Fault::*, *};
use crate::verify::supertypes::{
    Kinship, Objection, objection_to_superclass, objection_to_superinterface, overrides_final,
};
use triomphe::Arc;

/// Step 2: the bytes must be a class file of a supported version, and hold the class `name` if one is expected. Unless
/// the machine is strict, this comes before step 1.
///
/// JVMS §5.3.5, JVMS §2.1
pub fn parse(m: &Machine, loader: LoaderId, name: Option<&[u8]>, bytes: Vec<u8>) -> Attempt<Arc<ClassFile>> {
    let Choices { strict, major_version: max_major, preview, .. } = m.choices;
    if let Some(name) = name.filter(|_| !m.choices.waives("derive-which-error")) {
        check_undefined(m, loader, name)?;
    }
    let options = Options { trusted: is_trusted(m, loader), strict, max_major, preview };
    let file = ClassFile::parse(bytes, options).or_else(|error| {
        let class = match error.kind {
            FormatErrorKind::ClassFormatError => ClassFormatError,
            FormatErrorKind::UnsupportedClassVersionError => UnsupportedClassVersionError,
            FormatErrorKind::NoClassDefFoundError => NoClassDefFoundError,
        };
        m.raise(class, Reason::Malformed { name: name.map(Name::from), error })
    })?;
    if let Some(name) = name.filter(|&name| file.name() != name) {
        return m.raise(
            NoClassDefFoundError,
            Reason::WrongName { expected: name.into(), found: Name::from(&**file.name()) },
        );
    }
    Ok(Arc::new(file))
}

/// The class library is taken to be well formed.
fn is_trusted(m: &Machine, loader: LoaderId) -> bool {
    loader == LoaderId::BOOT && m.choices.verification != Verification::All
}

/// Step 1: a loader may define a name once, and a class that is needed to derive itself is circular. If neither is the
/// case, the derivation begins. A hidden class takes no name, so neither can happen to it. On a strict machine, a request
/// waits while another thread derives the name for that loader, and is then made again.
///
/// JVMS §5.3.5
pub fn derive<T>(m: &mut Machine, derivation: Derivation) -> Attempt<T> {
    let (loader, name) = (derivation.loader, derivation.file.name());
    if !derivation.hidden {
        check_undefined(m, loader, name)?;
        let is_same = |other: &Derivation| !other.hidden && other.loader == loader && other.file.name() == name;
        let derives_it =
            |thread: &Thread| thread.frames.tasks().any(|task| matches!(task, Task::Derive(d) if is_same(d)));
        if derives_it(&m.thread) {
            return m.raise(ClassCircularityError, Reason::Circular { name: Name::from(&**name) });
        }
        if !m.choices.waives("derive-concurrently")
            && let Some(first) = { m.threads().find(|thread| derives_it(thread)).map(|thread| thread.id) }
        {
            m.thread.retrying = true;
            m.set_activity(m.thread.id, Activity::AwaitingDerivation(first));
            return Abrupt::Suspend.into();
        }
    }
    Abrupt::Perform(Task::Derive(Arc::new(derivation))).into()
}

fn is_defined(m: &Machine, loader: LoaderId, name: &[u8]) -> bool {
    m.loader(loader).classes.contains_key(name)
}

fn check_undefined(m: &Machine, loader: LoaderId, name: &[u8]) -> Attempt<()> {
    if is_defined(m, loader, name) {
        m.raise(LinkageError, Reason::DefinedTwice { loader, name: name.into() })
    } else {
        Ok(())
    }
}

/// Resolves and checks the direct supertypes, then creates the class. Of threads that have not waited for each other,
/// the first to finish defines the class. For the others that is an error, if a program asked for their derivation.
///
/// JVMS §5.3.5
pub fn continue_deriving(m: &mut Machine, derivation: &Derivation) -> Attempt<()> {
    if !derivation.requested && is_defined(m, derivation.loader, derivation.file.name()) {
        m.end_task();
        release_waiting_requests(m);
        return Ok(());
    }
    let c = with_supertypes(m, derivation)?;
    let class = define(m, c, &derivation.file)?;
    m.end_task();
    release_waiting_requests(m);
    if derivation.requested {
        let mirror = m.mirror(class);
        m.keep(mirror);
    }
    Ok(())
}

/// A derivation that fails leaves its name free.
///
/// JVMS §5.3.5
pub fn derivation_failed(m: &mut Machine, exception: Ref) -> Attempt<()> {
    release_waiting_requests(m);
    Abrupt::Throw(exception).into()
}

/// Lets the threads that wait for a derivation by the current one make their requests again.
fn release_waiting_requests(m: &mut Machine) {
    if !m.choices.waives("derive-concurrently") {
        let waits = |thread: &&Thread| thread.activity == Activity::AwaitingDerivation(m.thread.id);
        let waiting: Vec<ThreadId> = m.threads().filter(waits).map(|thread| thread.id).collect();
        waiting.into_iter().for_each(|id| m.set_activity(id, Activity::Runnable));
    }
}

/// Creates `c`, and records its defining loader as an initiating loader unless it is hidden.
///
/// JVMS §5.3.5, JVMS §5.3.4
fn define(m: &mut Machine, c: Class, file: &Arc<ClassFile>) -> Attempt<ClassId> {
    if c.hidden {
        return Ok(creation::create(m, c, file));
    }
    let (loader, name) = (c.loader, c.name.clone());
    check_undefined(m, loader, &name)?;
    check_initiating_loader(m, loader, &name, None)?;
    let class = creation::create(m, c, file);
    record_initiating_loader(m, loader, &name, class)?;
    Ok(class)
}

/// Steps 3 and 4: resolves and checks the direct superclass, then each direct superinterface.
///
/// JVMS §5.3.5, JVMS §5.4.3.1
fn with_supertypes(m: &mut Machine, derivation: &Derivation) -> Attempt<Class> {
    let Derivation { loader, ref file, hidden, .. } = *derivation;
    let (name, module) = (Name::from(&**file.name()), m.module_for(loader, file.name()));
    let mut c = Class { name, loader, module, hidden, flags: file.access_flags, ..Class::default() };
    if let Some(name) = file.super_name() {
        let superclass = load(m, loader, name)?;
        (c.superclass, c.privileged) = (Some(superclass), m.library().is_privileged(m, loader, superclass));
        check_supertype(m, &c, file, superclass, objection_to_superclass)?;
        check_final_methods(m, &c, file, superclass)?;
    }
    for &index in &file.interfaces {
        let interface = load(m, loader, file.class_name(index))?;
        check_supertype(m, &c, file, interface, objection_to_superinterface)?;
        c.interfaces.push(interface);
    }
    Ok(c)
}

/// A supertype must be accessible, and there must be no `objection` to it.
///
/// JVMS §5.3.5
fn check_supertype(
    m: &Machine,
    c: &Class,
    file: &ClassFile,
    supertype: ClassId,
    objection: fn(&ClassFile, &ClassFile, Kinship) -> Option<Objection>,
) -> Attempt<()> {
    check_class_access(m, c, supertype)?;
    let s = m.class(supertype);
    let kinship = Kinship { same_module: s.module == c.module, same_package: s.is_in_package_of(c), hidden: c.hidden };
    // An array class has no class file, and is final.
    match s.file.as_ref().map_or(Some(Objection::Final), |theirs| objection(file, theirs, kinship)) {
        Some(objection) => {
            m.raise(IncompatibleClassChangeError, Reason::UnfitSupertype { class: c.into(), supertype, objection })
        }
        None => Ok(()),
    }
}

/// No method of a class may override a `final` one. Unless the machine is strict, nor may one of an interface.
///
/// JVMS §5.3.5
fn check_final_methods(m: &Machine, c: &Class, file: &ClassFile, superclass: ClassId) -> Attempt<()> {
    if is_trusted(m, c.loader) || (c.is_interface() && !m.choices.waives("format-extra-checks")) {
        return Ok(());
    }
    for mc in &file.methods {
        let (name, descriptor) = (file.utf8(mc.name_index), file.utf8(mc.descriptor_index));
        for a in m.ancestry(superclass).map(|a| m.class(a)) {
            if let Some(ma) = a.declared_method(name, descriptor)
                && overrides_final(mc.access_flags, m.method(ma).flags, a.is_in_package_of(c))
            {
                let reason = Reason::OverridesFinal { class: c.into(), is_interface: c.is_interface(), method: ma };
                return m.raise(IncompatibleClassChangeError, reason);
            }
        }
    }
    Ok(())
}
