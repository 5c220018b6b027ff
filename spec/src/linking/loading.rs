//! Finding the class that a name denotes for a class loader.
//!
//! JVMS §5.3

use super::{derive, parse, record_initiating_loader, select_for_object};
use crate::classfile::mutf8;
use crate::machine::{Fault::*, *};

/// The class that `name` denotes for `loader`. A loader is asked for a name only until it has answered once.
///
/// JVMS §5.3, JVMS §5.3.1, JVMS §5.3.2, JLS §12.2.1
pub fn load(m: &mut Machine, loader: LoaderId, name: &[u8]) -> Attempt<ClassId> {
    if name.starts_with(b"[") {
        return load_type(m, loader, name);
    }
    match m.loader(loader).classes.get(name) {
        Some(&class) => Ok(class),
        None if m.loader(loader).built_in => Abrupt::Ask(Request::ClassFile(loader, name.into())).into(),
        None => Abrupt::Perform(Task::Load { loader, name: name.into(), reflective: false }).into(),
    }
}

/// The type that a field or return descriptor denotes for `loader`. No loader is asked for an array class: the machine
/// creates it, once the element type is loaded.
///
/// JVMS §5.3.3
pub fn load_type(m: &mut Machine, loader: LoaderId, descriptor: &[u8]) -> Attempt<ClassId> {
    match descriptor {
        [b'[', component @ ..] => load_type(m, loader, component).map(|component| m.array_class(component)),
        [b'L', name @ .., b';'] => load(m, loader, name),
        primitive => Ok(ClassId::of(Kind::of(primitive))),
    }
}

/// Goes on with what a built-in class loader has found under `name`: derives the class, or fails if there is no file.
///
/// JVMS §5.3.1
pub fn load_found_class(m: &mut Machine, loader: LoaderId, name: &[u8], found: Option<Vec<u8>>) -> Attempt<()> {
    let Some(bytes) = found else {
        let cause = Exception::new(ClassNotFoundException).saying(dotted(name));
        return no_definition(m, loader, name).because(Cause::New(Box::new(cause))).raise();
    };
    let file = parse(m, loader, Some(name), bytes)?;
    derive(m, Derivation { loader, file, hidden: false, requested: false })
}

/// Invokes `loadClass` on a user-defined class loader. A result that is `null` or has another name is discarded.
/// Otherwise the loader becomes an initiating loader of the class.
///
/// JVMS §5.3.2, JLS §12.2.2
pub fn continue_loading(m: &mut Machine, loader: LoaderId, name: &Name, reflective: bool) -> Attempt<()> {
    if loader == LoaderId::BOOT {
        // This loader needs a task only if finding the class file runs Java code.
        return load(m, loader, name).map(|_| m.end_task());
    }
    let object = m.global(m.loader(loader).object);
    if m.task().stage == Stage::Begun {
        m.task().stage = Stage::Locked;
        lock_loader(m, object)?;
    }
    if m.task().stage == Stage::Locked {
        return invoke_load_class(m, object, name);
    }
    m.exit_monitors_of_frame(m.thread.frames.depth())?;
    let result = Some(m.kept(0)).filter(|&result| m.is_a(result, "java/lang/Class")).map(|result| m.mirrored(result));
    let Some(class) = result.filter(|&class| m.class(class).name == *name && m.class(class).file.is_some()) else {
        return if reflective {
            m.raise(ClassNotFoundException, Reason::NotReturned { name: name.clone() })
        } else {
            no_definition(m, loader, name).raise()
        };
    };
    record_initiating_loader(m, loader, name, class)?;
    m.end_task();
    Ok(())
}

/// The JVMS asks for no lock. But old loaders count on the machine to hold the monitor of one that has not declared
/// itself parallel capable (remark `load-locks-loader`).
fn lock_loader(m: &mut Machine, object: Ref) -> Attempt<()> {
    if m.part(object, Part::ParallelCapable) { Ok(()) } else { m.enter_monitor(m.thread.frames.depth(), object, true) }
}

fn invoke_load_class(m: &mut Machine, object: Ref, name: &[u8]) -> Attempt<()> {
    let class_loader = load(m, LoaderId::BOOT, b"java/lang/ClassLoader")?;
    let load_class = m.class(class_loader).declared_method(b"loadClass", b"(Ljava/lang/String;)Ljava/lang/Class;");
    let Some(load_class) = load_class else { return unsupported("a ClassLoader without loadClass") };
    let binary_name: Vec<u8> = name.iter().map(|&c| if c == b'/' { b'.' } else { c }).collect();
    let arguments = vec![object.into(), m.new_utf16(&mutf8::to_utf16(&binary_name)).into()];
    Abrupt::Call(select_for_object(m, object, load_class)?, arguments).into()
}

/// A loader's `ClassNotFoundException` becomes the cause of a `NoClassDefFoundError`. Any other exception stays as it
/// is.
///
/// JVMS §5.3.2
pub fn loading_failed(m: &Machine, loader: LoaderId, name: &[u8], reflective: bool, exception: Ref) -> Attempt<()> {
    if !reflective && m.is_a(exception, "java/lang/ClassNotFoundException") {
        return no_definition(m, loader, name).because(Cause::Existing(exception)).raise();
    }
    Abrupt::Throw(exception).into()
}

#[track_caller]
fn no_definition(m: &Machine, loader: LoaderId, name: &[u8]) -> Exception {
    m.exception(NoClassDefFoundError, Reason::NotFound { loader, name: name.into() })
}
