//! What the verifier needs from the assembler in order to find the types in a method.

use super::{Name, OBJECT};
use bstr::BStr;
use jvmspec_model::classfile::{ClassFile, MethodInfo, names};
use jvmspec_model::verify::{self, Frames, Hierarchy, Missing, Slot, Type};
use rustc_hash::FxHashMap;
use triomphe::Arc;

/// The classes besides the one being written, for merging two of them in a frame.
pub trait Classes {
    /// The class of that internal name.
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>>;
}

impl<F: Fn(&BStr) -> Option<Arc<ClassFile>>> Classes for F {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        self(name)
    }
}

/// No classes, which is enough where no frame merges two.
impl Classes for () {
    fn find(&self, _: &BStr) -> Option<Arc<ClassFile>> {
        None
    }
}

/// Those of the first, then those of the second.
impl<A: Classes + ?Sized, B: Classes + ?Sized> Classes for (&A, &B) {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        self.0.find(name).or_else(|| self.1.find(name))
    }
}

/// Classes that are being made together, and can so know each other.
#[derive(Default)]
pub struct Outlines(FxHashMap<Name, Arc<ClassFile>>);

impl<'a> FromIterator<&'a super::Class> for Outlines {
    fn from_iter<T: IntoIterator<Item = &'a super::Class>>(classes: T) -> Outlines {
        Outlines(classes.into_iter().filter_map(|class| Some((class.name.clone(), class.outline()?))).collect())
    }
}

impl Classes for Outlines {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        self.0.get(&Name::from(name)).cloned()
    }
}

/// Some [`Classes`] as the verifier of one class sees them: all from one loader, and each found once.
pub struct Lookup<'a> {
    current: &'a Arc<ClassFile>,
    classes: &'a dyn Classes,
    found: FxHashMap<Name, Option<Arc<ClassFile>>>,
}

impl<'a> Lookup<'a> {
    /// The hierarchy for verifying `current`.
    pub fn new(current: &'a Arc<ClassFile>, classes: &'a dyn Classes) -> Self {
        Lookup { current, classes, found: FxHashMap::default() }
    }
}

impl Hierarchy for Lookup<'_> {
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing> {
        if name == self.current.name() {
            return Ok(self.current.clone());
        }
        let found = self.found.entry(name.into()).or_insert_with(|| self.classes.find(name));
        found.clone().ok_or_else(|| Missing(name.into()))
    }

    /// With no JDK at hand the hierarchy ends below `Object`, which is what two classes merge to anyway.
    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        match class.super_name().map(|name| self.class(name)) {
            Some(Err(Missing(name))) if name == OBJECT => Ok(None),
            found => found.transpose(),
        }
    }

    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool {
        names::package(other.name()) == names::package(self.current.name())
    }
}

/// Infers a method's types as if every other class were a direct subclass of `Object`. That gets all but the classes of
/// references right, and needs no other class.
pub fn infer_alone(class: &Arc<ClassFile>, method: &MethodInfo) -> Option<Frames> {
    let unrelated = |name: &BStr| super::Class::new(name, 49).outline();
    verify::infer_frames(class, method, &mut Lookup::new(class, &unrelated)).ok()
}

/// The type of each value in a row of the verifier's slots, with the index of its first slot.
pub fn values(slots: &[Slot]) -> impl Iterator<Item = (usize, Type)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (index, ty) = (next, slots.get(next)?.ty);
        next += ty.size();
        Some((index, ty))
    })
}
