//! Linking a class: verification and preparation.
//!
//! JVMS §5.4

use super::{can_override, constrained_names, fail_again, impose_constraints, load, select_for_class};
use crate::classfile::ClassFile;
use crate::machine::*;
use crate::verify::{Failure, Hierarchy, Missing, Progress, verify_class};
use bstr::BStr;
use triomphe::Arc;

/// Makes sure that `class` is linked. If that has failed before, it fails again with the same error.
///
/// JVMS §5.4, JVMS §5.4.1, JLS §12.3
pub fn link(m: &Machine, class: ClassId) -> Attempt<()> {
    match m.status(class) {
        Status::Loaded => Abrupt::Perform(Task::Link(class, Box::default())).into(),
        Status::Unlinkable(error) => fail_again(m, m.global(error)),
        _ => Ok(()),
    }
}

/// Links the direct supertypes of `class`, then verifies and prepares it. Its symbolic references are resolved later,
/// each when it is first used.
///
/// JVMS §5.4
pub fn continue_linking(m: &mut Machine, class: ClassId, progress: &Progress) -> Attempt<()> {
    let c = m.class(class).clone();
    for &supertype in c.superclass.iter().chain(&c.interfaces) {
        link(m, supertype)?;
    }
    if m.status(class) == Status::Loaded {
        verify(m, class, progress.clone())?;
        prepare(m, class)?;
        m.set_status(class, Status::Linked);
    }
    m.end_task();
    Ok(())
}

/// A `LinkageError` is remembered for later attempts, even one that only says that the verifier missed a class.
///
/// JVMS §5.4.1
pub fn linking_failed(m: &mut Machine, class: ClassId, exception: Ref) -> Attempt<()> {
    if m.status(class) == Status::Loaded && m.is_a(exception, "java/lang/LinkageError") {
        let error = m.hold_for(class, exception);
        m.set_status(class, Status::Unlinkable(error));
    }
    Abrupt::Throw(exception).into()
}

/// Verifies `class`, unless it is trusted. When the verifier needs a class that is not loaded, the task notes how far
/// it has come and goes on from there.
///
/// JVMS §5.4.1, JLS §12.3.1
fn verify(m: &mut Machine, class: ClassId, mut progress: Progress) -> Attempt<()> {
    let c = m.class(class).clone();
    if !is_verified(m, &c) {
        return Ok(());
    }
    loop {
        let mut loaded = Loaded { m, c: &c, seen: vec![class] };
        match verify_class(m.file(class), &mut loaded, m.choices.leniency(), &mut progress) {
            Ok(()) => return Ok(()),
            Err(Failure::Rejected(finding)) => {
                let error = format!("java/lang/{}", finding.error);
                return m.exception(error, Reason::Unverifiable { class, finding }).raise();
            }
            Err(Failure::Missing(Missing(name))) => {
                m.task().task = Task::Link(class, Box::new(progress.clone()));
                let found = load(m, c.loader, &name)?;
                if m.class(found).file.is_none() {
                    return m.raise(
                        Fault::NoClassDefFoundError,
                        Reason::NotFound { loader: c.loader, name: name[..].into() },
                    );
                }
            }
        }
    }
}

/// Whether linking verifies `c`.
///
/// JVMS §5.4.1
pub fn is_verified(m: &Machine, c: &Class) -> bool {
    match m.choices.verification {
        Verification::None => false,
        Verification::Untrusted => c.loader != LoaderId::BOOT && !c.privileged,
        Verification::All => !c.privileged,
    }
}

/// The classes that the loader of `c` has loaded, as the verifier sees them.
struct Loaded<'a> {
    m: &'a Machine,
    c: &'a Class,
    seen: Vec<ClassId>,
}

impl Loaded<'_> {
    fn show(&mut self, class: ClassId) -> Option<Arc<ClassFile>> {
        let (shown, own) = (self.m.class(class), self.seen[0]);
        // A new version of a class is verified in the place of the old.
        let class = if shown.loader == self.c.loader && shown.name == self.c.name { own } else { class };
        let file = self.m.class(class).file.clone()?;
        if !self.seen.iter().rev().take(16).any(|&seen| seen == class) {
            self.seen.push(class);
        }
        Some(file)
    }

    fn class_of(&self, file: &Arc<ClassFile>) -> Option<&Arc<Class>> {
        self.seen.iter().rev().find(|&&seen| Arc::ptr_eq(self.m.file(seen), file)).map(|&seen| self.m.class(seen))
    }
}

impl Hierarchy for Loaded<'_> {
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing> {
        let loader = if name == "java/lang/Object" { LoaderId::BOOT } else { self.c.loader };
        let class = self.m.loader(loader).classes.get(&**name).copied();
        class.and_then(|class| self.show(class)).ok_or_else(|| Missing(name.into()))
    }

    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        Ok(self.class_of(class).and_then(|class| class.superclass).and_then(|superclass| self.show(superclass)))
    }

    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool {
        self.class_of(other).is_some_and(|other| other.is_in_package_of(self.c))
    }

    fn is_hidden(&self) -> bool {
        self.c.hidden
    }
}

/// Imposes loading constraints wherever a method stands in for one that another loader defined: where `class`
/// overrides it, and where `class` brings an interface's method together with one that it inherits.
///
/// JVMS §5.4.2, JLS §12.3.2
fn prepare(m: &mut Machine, class: ClassId) -> Attempt<()> {
    let c = m.class(class).clone();
    let supertypes: Vec<ClassId> = m.ancestry(class).skip(1).chain(c.superinterfaces.iter().copied()).collect();
    if supertypes.iter().all(|&supertype| m.class(supertype).loader == c.loader) {
        return Ok(());
    }
    let mut pairs = Vec::new();
    let mentions_classes = |method: &MethodId| constrained_names(m.signature(*method).1).next().is_some();
    for mc in c.methods().filter(mentions_classes) {
        let (name, descriptor) = m.signature(mc);
        let declared = supertypes.iter().filter_map(|&d| m.class(d).declared_method(name, descriptor));
        pairs.extend(declared.filter(|&ma| can_override(m, &c, m.method(mc).flags, ma)).map(|ma| (mc, ma)));
    }
    for mi in c.superinterfaces.iter().flat_map(|&i| m.class(i).methods()).filter(mentions_classes) {
        if !m.method(mi).flags.is_static() {
            pairs.extend(select_for_class(m, class, mi).ok().map(|selected| (selected, mi)));
        }
    }
    pairs.into_iter().try_for_each(|(a, b)| {
        let descriptor = m.signature(a).1.to_owned();
        impose_constraints(m, m.method(a).class, m.method(b).class, descriptor.as_ref())
    })
}
