//! Which method an invocation runs.
//!
//! JVMS §5.4.5, JVMS §5.4.6

use super::{default_methods, maximally_specific_methods, public_method_of_object};
use crate::classfile::AccessFlags;
use crate::machine::{Fault::*, *};

/// A resolved instance method, and the instruction that invokes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    /// `invokevirtual`.
    Virtual(MethodId),
    /// `invokeinterface`.
    Interface(MethodId),
    /// `invokespecial`, with the class in which the search starts.
    Special(MethodId, ClassId),
}

impl Selection {
    /// The method to run for a receiver of class `c`. It must not be `abstract`, and through an interface it must be
    /// public or private.
    ///
    /// JVMS §5.4.6, JVMS §6.5.invokevirtual, JVMS §6.5.invokeinterface, JVMS §6.5.invokespecial
    pub fn search(self, m: &Machine, c: ClassId) -> Attempt<MethodId> {
        match self {
            Selection::Virtual(mr) | Selection::Interface(mr) => self.admit(m, c, mr, select_for_class(m, c, mr)?),
            Selection::Special(mr, start) => self.admit(m, c, mr, select_special(m, start, mr)?),
        }
    }

    /// The same, from memory where it can be.
    pub fn method_for(self, m: &mut Machine, c: ClassId) -> Attempt<MethodId> {
        let (Selection::Virtual(mr) | Selection::Interface(mr)) = self else { return self.search(m, c) };
        let selected = select_once(m, c, mr)?;
        self.admit(m, c, mr, selected)
    }

    fn admit(self, m: &Machine, c: ClassId, mr: MethodId, selected: MethodId) -> Attempt<MethodId> {
        let flags = m.method(selected).flags;
        if matches!(self, Selection::Interface(_)) && !flags.is_public() && !flags.is_private() {
            return m.raise(IllegalAccessError, Reason::SelectedNotPublic(selected));
        }
        if flags.is_abstract() {
            return m.raise(AbstractMethodError, Reason::NoImplementation { class: c, method: mr });
        }
        Ok(selected)
    }
}

/// Whether a method that `c` declares with `flags` can override `ma`, which has the same name and descriptor. A method
/// with package access is overridden from its own run-time package, or through a method in between that overrides it.
///
/// JVMS §5.4.5, JLS §8.4.8.1
pub fn can_override(m: &Machine, c: &Class, flags: AccessFlags, ma: MethodId) -> bool {
    let is_virtual = |flags: AccessFlags| !flags.is_private() && !flags.is_static();
    let is_wide = |flags: AccessFlags| flags.is_public() || flags.is_protected();
    let (a, Method { class, flags: a_flags, role, .. }) = (m.class(m.method(ma).class), *m.method(ma));
    if !is_virtual(flags) || !is_virtual(a_flags) || role == Role::InstanceInitialization {
        return false;
    }
    // A chain of overriding leaves the package only at a public or protected method, which anything can override.
    let (name, descriptor) = m.signature(ma);
    let between = c.superclass.into_iter().flat_map(|superclass| m.ancestry(superclass)).take_while(|&b| b != class);
    let mut widening = between
        .map(|b| m.class(b))
        .filter(|b| b.is_in_package_of(a))
        .filter_map(|b| b.declared_method(name, descriptor));
    is_wide(a_flags)
        || c.is_in_package_of(a)
        || widening.any(|mb| is_virtual(m.method(mb).flags) && is_wide(m.method(mb).flags))
}

/// Selects the method to run for the resolved method `mr` on an instance of `c`. A private method is itself selected.
/// Otherwise the nearest class that overrides it wins, and a default method is used only if no class has one.
///
/// JVMS §5.4.6, JLS §15.12.4.4
pub fn select_for_class(m: &Machine, c: ClassId, mr: MethodId) -> Attempt<MethodId> {
    if m.method(mr).flags.is_private() {
        return Ok(mr);
    }
    let (name, descriptor) = m.signature(mr);
    let overriding = m.ancestry(c).map(|class| m.class(class)).find_map(|class| {
        class.declared_method(name, descriptor).filter(|&mc| can_override(m, class, m.method(mc).flags, mr))
    });
    overriding.map_or_else(|| select_default_method(m, c, mr), Ok)
}

/// Of the maximally-specific superinterface methods, exactly one must have a body.
///
/// JVMS §5.4.6
fn select_default_method(m: &Machine, c: ClassId, mr: MethodId) -> Attempt<MethodId> {
    let (name, descriptor) = m.signature(mr);
    match default_methods(m, &maximally_specific_methods(m, c, name, descriptor))[..] {
        [only] => Ok(only),
        [] => m.raise(AbstractMethodError, Reason::NoImplementation { class: c, method: mr }),
        ref several => m.raise(IncompatibleClassChangeError, Reason::ConflictingDefaults(several.to_vec())),
    }
}

/// [`select_for_class`] for the class of `objectref`.
///
/// JVMS §5.4.6
pub fn select_for_object(m: &mut Machine, objectref: Ref, mr: MethodId) -> Attempt<MethodId> {
    select_once(m, m.heap.class_of(objectref), mr)
}

/// [`select_for_class`] for `c`, which must be a subtype of the type that declares `mr`. The answer is remembered.
fn select_once(m: &mut Machine, c: ClassId, mr: MethodId) -> Attempt<MethodId> {
    if let Some(known) = m.method_area.selections.0.get(c.0, mr.0) {
        return Ok(MethodId(known));
    }
    if !m.is_subtype(c, m.method(mr).class) {
        let (class, method) = (m.class(c).java_name(), m.describe_method(mr));
        return stuck(format!("objectref, a {class}, must be able to receive {method}"));
    }
    select_for_class(m, c, mr).inspect(|selected| m.method_area.selections.0.insert(c.0, mr.0, selected.0))
}

/// Selects the method for `invokespecial`. The search ignores the receiver and access: it takes the first instance
/// method with the right name and descriptor from `c` upwards, then a public one of `Object` if `c` is an interface,
/// then a default method.
///
/// JVMS §6.5.invokespecial
pub fn select_special(m: &Machine, c: ClassId, mr: MethodId) -> Attempt<MethodId> {
    if m.method(mr).class == c {
        return Ok(mr);
    }
    let (name, descriptor) = m.signature(mr);
    let declared =
        |class| m.class(class).declared_method(name, descriptor).filter(|&each| !m.method(each).flags.is_static());
    let found = if m.class(c).is_interface() {
        declared(c).or_else(|| public_method_of_object(m, name, descriptor))
    } else {
        m.ancestry(c).find_map(declared)
    };
    found.map_or_else(|| select_default_method(m, c, mr), Ok)
}
