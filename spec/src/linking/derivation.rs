//! Deriving a class from a class file.
//!
//! JVMS §5.3.5

use super::{can_override, check_class_access, check_initiating_loader, creation, load, record_initiating_loader};
use crate::classfile::{ClassFile, FormatErrorKind, Options, mutf8};
use crate::machine::{Fault::*, *};
use crate::verify::supertypes::{self, Kinship};
use triomphe::Arc;

/// Step 2: the bytes must be a class file of a supported version, and hold the class `name` if one is expected.
///
/// JVMS §5.3.5
pub fn parse(m: &Machine, loader: LoaderId, name: Option<&[u8]>, bytes: Vec<u8>) -> Attempt<Arc<ClassFile>> {
    let Choices { strict, major_version: max_major, preview, verification, .. } = m.choices;
    let trusted = loader == LoaderId::BOOT && verification != Verification::All;
    let file = ClassFile::parse(bytes, Options { trusted, strict, max_major, preview }).or_else(|error| {
        let class = match error.kind {
            FormatErrorKind::ClassFormatError => ClassFormatError,
            FormatErrorKind::UnsupportedClassVersionError => UnsupportedClassVersionError,
            FormatErrorKind::NoClassDefFoundError => NoClassDefFoundError,
        };
        let file = name.map_or("<Unknown>".into(), mutf8::to_string);
        raise(class, format!("{} in class file {file}", error.message))
    })?;
    if let Some(name) = name.filter(|&name| file.name() != name) {
        let (expected, found) = (mutf8::to_string(name), mutf8::to_string(file.name()));
        return raise(NoClassDefFoundError, format!("{expected} (wrong name: {found})"));
    }
    Ok(Arc::new(file))
}

/// Step 1: a loader may define a name once, and a class that is needed to derive itself is circular. If neither is the
/// case, the derivation begins.
///
/// JVMS §5.3.5
pub fn derive<T>(m: &Machine, derivation: Derivation) -> Attempt<T> {
    let same = |other: &Derivation| other.loader == derivation.loader && other.file.name() == derivation.file.name();
    check_undefined(m, &derivation)?;
    if !derivation.hidden && m.thread.tasks.iter().any(|task| matches!(task, Task::Derive(other) if same(other))) {
        return raise(ClassCircularityError, mutf8::to_string(derivation.file.name()));
    }
    Abrupt::Perform(Task::Derive(Arc::new(derivation))).into()
}

fn is_defined(m: &Machine, derivation: &Derivation) -> bool {
    !derivation.hidden && m.loader(derivation.loader).classes.contains_key(&**derivation.file.name())
}

fn check_undefined(m: &Machine, derivation: &Derivation) -> Attempt<()> {
    if is_defined(m, derivation) {
        let (loader, name) = (m.describe_loader(derivation.loader), dotted(derivation.file.name()));
        return raise(LinkageError, format!("loader {loader} attempted duplicate class definition for {name}."));
    }
    Ok(())
}

/// Steps 3 and 4: resolves and checks the direct supertypes, then creates the class. Another thread may have defined
/// it meanwhile, which is an error only if a program asked for this derivation.
///
/// JVMS §5.3.5
pub fn continue_deriving(m: &mut Machine, derivation: &Derivation) -> Attempt<()> {
    if derivation.requested || !is_defined(m, derivation) {
        let c = with_supertypes(m, derivation)?;
        check_undefined(m, derivation)?;
        if !c.hidden {
            check_initiating_loader(m, c.loader, &c.name, None)?;
        }
        let (loader, name) = (c.loader, c.name.clone());
        let class = creation::create(m, c, &derivation.file);
        if !derivation.hidden {
            record_initiating_loader(m, loader, &name, class)?;
        }
        if derivation.requested {
            m.end_task();
            let mirror = m.mirror(class);
            m.keep(mirror);
            return Ok(());
        }
    }
    m.end_task();
    Ok(())
}

fn with_supertypes(m: &mut Machine, derivation: &Derivation) -> Attempt<Class> {
    let Derivation { loader, ref file, hidden, .. } = *derivation;
    let (name, module) = (Name::from(&**file.name()), m.module_for(loader, file.name()));
    let mut c = Class { name, loader, module, hidden, flags: file.access_flags, ..Class::default() };
    if let Some(name) = file.super_name() {
        let superclass = load(m, loader, name)?;
        c.privileged = is_privileged(m, &c, superclass);
        check_class_access(m, &c, superclass)?;
        check_superclass(m, &c, superclass)?;
        c.superclass = Some(superclass);
        check_final_methods(m, &c, file)?;
    }
    for &index in &file.interfaces {
        let interface = load(m, loader, file.class_name(index))?;
        check_class_access(m, &c, interface)?;
        check_superinterface(m, &c, interface)?;
        c.interfaces.push(interface);
    }
    Ok(c)
}

/// Some versions of the class library do reflection with generated classes that break the rules on purpose.
fn is_privileged(m: &Machine, c: &Class, superclass: ClassId) -> bool {
    let generated = || m.is_a(m.global(m.loader(c.loader).object), "jdk/internal/reflect/DelegatingClassLoader");
    m.class(superclass).name.starts_with(b"jdk/internal/reflect/") && generated()
}

/// A superclass is a class, is not `final`, and permits the subclass if it is sealed.
///
/// JVMS §5.3.5
fn check_superclass(m: &Machine, c: &Class, superclass: ClassId) -> Attempt<()> {
    let s = m.class(superclass);
    let complaint = match () {
        () if s.is_interface() => format!("has interface {} as super class", s.java_name()),
        () if s.flags.is_final() => format!("cannot inherit from final class {}", s.java_name()),
        () if !permits(s, c) => format!("cannot inherit from sealed class {}", s.java_name()),
        () => return Ok(()),
    };
    raise(IncompatibleClassChangeError, format!("class {} {complaint}", c.java_name()))
}

/// A superinterface is an interface, and permits the subtype if it is sealed.
///
/// JVMS §5.3.5
fn check_superinterface(m: &Machine, c: &Class, interface: ClassId) -> Attempt<()> {
    let i = m.class(interface);
    let complaint = match () {
        () if !i.is_interface() => format!("can not implement {}, because it is not an interface", i.java_name()),
        () if !permits(i, c) => format!("cannot implement sealed interface {}", i.java_name()),
        () => return Ok(()),
    };
    raise(IncompatibleClassChangeError, format!("class {} {complaint}", c.java_name()))
}

fn permits(supertype: &Class, c: &Class) -> bool {
    let kinship = Kinship { same_module: supertype.module == c.module, same_package: supertype.is_in_package_of(c) };
    supertype.file.as_ref().is_none_or(|file| supertypes::permits(file, &c.name, c.flags, kinship))
}

/// No method of a class may override a `final` one. HotSpot holds interfaces to this too.
///
/// JVMS §5.3.5
fn check_final_methods(m: &Machine, c: &Class, file: &ClassFile) -> Attempt<()> {
    let trusted = c.loader == LoaderId::BOOT && m.choices.verification != Verification::All;
    let Some(superclass) = c.superclass.filter(|_| !(trusted || c.is_interface() && m.choices.strict)) else {
        return Ok(());
    };
    for info in &file.methods {
        let (name, descriptor) = (file.utf8(info.name_index), file.utf8(info.descriptor_index));
        let mut inherited = m.ancestry(superclass).filter_map(|a| m.class(a).declared_method(name, descriptor));
        let is_final = |ma: &MethodId| m.method(*ma).flags.is_final() && can_override(m, c, info.access_flags, *ma);
        if let Some(ma) = inherited.find(is_final) {
            let (c, a) = (c.java_name(), m.class(m.method(ma).class).java_name());
            return raise(
                IncompatibleClassChangeError,
                format!("class {c} overrides final method {a}.{name}{descriptor}"),
            );
        }
    }
    Ok(())
}
