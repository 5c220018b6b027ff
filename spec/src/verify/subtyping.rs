//! Subtyping between verification types, which is all that verification needs other classes for.
//!
//! Which classes are asked for matters: one that is missing stops the class under verification from linking, even if
//! the code that mentions it never runs. These rules ask for none that HotSpot would not load.

use super::types::{CLONEABLE, Name, Names, OBJECT, SERIALIZABLE, Type};
use crate::classfile::ClassFile;
use bstr::{BStr, BString};
use rustc_hash::FxHashMap;
use triomphe::Arc;

/// The name of a class that verification needs and that is not at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing(pub BString);

/// The other classes, as the defining loader of the class under verification sees them. Two loaders may each define a
/// class of one name, so classes are told apart by pointer: each must always be given out as the same `Arc`.
///
/// JVMS §4.10.1.1
pub trait Hierarchy {
    /// The class of that name. It is never an array class, nor the class under verification.
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing>;
    /// The direct superclass of the class under verification, or of a class that this hierarchy gave out.
    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing>;
    /// Whether a class that this hierarchy gave out is in the run-time package of the class under verification.
    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool;
    /// Whether the class under verification is hidden, so that its name denotes another class or none.
    fn is_hidden(&self) -> bool {
        false
    }
}

/// What to do about a question that takes another class to answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Ask for the class, and stop if it is missing.
    Stop,
    /// Ask for the class. If it is missing, note that and assume the best.
    Note,
    /// Assume the best without asking.
    Trust,
}

/// The class under verification, and what has been learnt about others.
pub(super) struct Classes<'a> {
    pub current: &'a Arc<ClassFile>,
    /// The type of the current class.
    pub this: Type,
    pub names: Names<'a>,
    pub doubt: Doubt,
    pub missing: Vec<Missing>,
    hierarchy: Option<&'a mut dyn Hierarchy>,
    widens: FxHashMap<(Name, Name), bool>,
    superclasses: Option<Vec<Arc<ClassFile>>>,
}

impl<'a> Classes<'a> {
    pub fn new<'h: 'a>(
        current: &'a Arc<ClassFile>,
        hierarchy: Option<&'a mut (dyn Hierarchy + 'h)>,
        doubt: Doubt,
    ) -> Self {
        let mut names = Names::new(current);
        if hierarchy.as_ref().is_some_and(|hierarchy| hierarchy.is_hidden()) {
            names.hide(current);
        }
        let this = names.of_class_constant(current, current.this_class);
        let hierarchy = hierarchy.map(|hierarchy| hierarchy as &mut dyn Hierarchy);
        let (missing, widens) = Default::default();
        Classes { current, this, names, doubt, missing, hierarchy, widens, superclasses: None }
    }

    /// Whether a value of type `from` may be used where `to` is wanted.
    ///
    /// JVMS §4.10.1.2
    #[inline]
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Result<bool, Missing> {
        match (from, to) {
            _ if from == to => Ok(true),
            (_, Type::Top) | (Type::Null, Type::Reference(_)) | (Type::Reference(_), OBJECT) => Ok(true),
            (Type::Reference(from), Type::Reference(to)) => self.remembered_widening(from, to),
            _ => Ok(false),
        }
    }

    fn remembered_widening(&mut self, from: Name, to: Name) -> Result<bool, Missing> {
        if let Some(&known) = self.widens.get(&(from, to)) {
            return Ok(known);
        }
        let widens = self.is_widening_reference(Type::Reference(from), Type::Reference(to))?;
        self.widens.insert((from, to), widens);
        Ok(widens)
    }

    /// Arrays of references are covariant, and every array is `Cloneable` and `Serializable`. Any class may be used as
    /// any interface: `invokeinterface` checks at run time. So the class `from` is needed only if `to` is a class.
    ///
    /// JVMS §4.10.1.2
    fn is_widening_reference(&mut self, from: Type, to: Type) -> Result<bool, Missing> {
        match (self.names.is_array(from), self.names.is_array(to)) {
            (true, true) => match (self.names.component(from), self.names.component(to)) {
                (Some(from), Some(to)) => self.is_assignable(from, to),
                _ => Ok(false),
            },
            (true, false) => Ok(to == CLONEABLE || to == SERIALIZABLE),
            (false, true) => Ok(false),
            (false, false) => self.assuming(true, |classes| {
                let to = classes.load(to)?;
                if to.access_flags.is_interface() || from == OBJECT {
                    return Ok(to.access_flags.is_interface());
                }
                let from = classes.load(from)?;
                Ok(classes.ancestry(from)?.iter().any(|class| Arc::ptr_eq(class, &to)))
            }),
        }
    }

    /// Whether HotSpot's inference lets `from` pass for `to` because it takes an array of a primitive type for a plain
    /// `Object`, which passes for any interface.
    pub fn is_primitive_array_as_interface(&mut self, from: Type, to: Type) -> Result<bool, Missing> {
        match (self.names.component(from), self.names.component(to)) {
            (Some(from), Some(to)) => self.is_primitive_array_as_interface(from, to),
            (None, _) if self.names.is_array(from) => self.is_assignable(OBJECT, to),
            _ => Ok(false),
        }
    }

    /// The type of a value that is `new` along one path and `old` along another: for references their first common
    /// superclass, with an interface counting as `Object`, and otherwise nothing usable.
    ///
    /// JVMS §4.10.2.2
    pub fn merge(&mut self, new: Type, old: Type) -> Result<Type, Missing> {
        match (new, old) {
            _ if new == old => Ok(old),
            (Type::Null, other @ Type::Reference(_)) | (other @ Type::Reference(_), Type::Null) => Ok(other),
            (OBJECT, Type::Reference(_)) | (Type::Reference(_), OBJECT) => Ok(OBJECT),
            (Type::Reference(_), Type::Reference(_)) if self.names.is_array(new) || self.names.is_array(old) => {
                self.merge_arrays(new, old)
            }
            (Type::Reference(_), Type::Reference(_)) => self.first_common_superclass(new, old),
            _ => Ok(Type::Top),
        }
    }

    fn merge_arrays(&mut self, new: Type, old: Type) -> Result<Type, Missing> {
        match (self.names.component(new), self.names.component(old)) {
            (Some(new), Some(old)) => self.merge(new, old).map(|component| self.names.array_of(component)),
            _ => Ok([new, old].into_iter().find(|&ty| ty == CLONEABLE || ty == SERIALIZABLE).unwrap_or(OBJECT)),
        }
    }

    fn first_common_superclass(&mut self, new: Type, old: Type) -> Result<Type, Missing> {
        let old = self.load(old)?;
        if old.access_flags.is_interface() {
            return Ok(OBJECT);
        }
        let new = self.load(new)?;
        let (above_new, above_old) = (self.types_from(new)?, self.types_from(old)?);
        Ok(above_new.into_iter().find(|ty| above_old.contains(ty)).unwrap_or(OBJECT))
    }

    /// The types of a class and its superclasses, upwards.
    fn types_from(&mut self, class: Arc<ClassFile>) -> Result<Vec<Type>, Missing> {
        let ancestry = self.ancestry(class)?;
        let type_of =
            |class| if Arc::ptr_eq(class, self.current) { self.this } else { self.names.named(class.name().to_vec()) };
        Ok(ancestry.iter().map(type_of).collect())
    }

    /// The superclass of the current class that has this name, and the classes above it; empty if there is none.
    pub fn superclasses_from(&mut self, name: &BStr) -> Result<&[Arc<ClassFile>], Missing> {
        if self.superclasses.is_none() {
            self.superclasses = Some(self.ancestry(self.current.clone())?);
        }
        let superclasses = self.superclasses.as_deref().and_then(|all| all.get(1..)).unwrap_or_default();
        Ok(&superclasses[superclasses.iter().position(|class| class.name() == name).unwrap_or(superclasses.len())..])
    }

    pub fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool {
        self.hierarchy.as_mut().is_none_or(|hierarchy| hierarchy.same_runtime_package(other))
    }

    /// The answer to `question`, or `best` where a doubt may be passed over.
    pub fn assuming<T>(
        &mut self,
        best: T,
        question: impl FnOnce(&mut Self) -> Result<T, Missing>,
    ) -> Result<T, Missing> {
        match self.doubt {
            Doubt::Trust => Ok(best),
            Doubt::Stop => question(self),
            Doubt::Note => Ok(question(self).map_err(|missing| self.note(missing)).unwrap_or(best)),
        }
    }

    pub fn note(&mut self, missing: Missing) {
        if !self.missing.contains(&missing) {
            self.missing.push(missing);
        }
    }

    fn load(&mut self, ty: Type) -> Result<Arc<ClassFile>, Missing> {
        let name = ty.name().map_or(BStr::new(""), |name| self.names.text(name));
        match &mut self.hierarchy {
            _ if ty == self.this => Ok(self.current.clone()),
            Some(hierarchy) => hierarchy.class(name),
            None => Err(Missing(name.into())),
        }
    }

    /// A class and its superclasses, upwards. A hierarchy that runs in a circle ends where it repeats.
    fn ancestry(&mut self, class: Arc<ClassFile>) -> Result<Vec<Arc<ClassFile>>, Missing> {
        let (mut ancestry, mut next) = (Vec::<Arc<ClassFile>>::with_capacity(8), Some(class));
        while let Some(class) = next.filter(|class| !ancestry.iter().any(|below| Arc::ptr_eq(below, class))) {
            next = self.hierarchy.as_mut().map_or(Ok(None), |hierarchy| hierarchy.superclass(&class))?;
            ancestry.push(class);
        }
        Ok(ancestry)
    }
}
