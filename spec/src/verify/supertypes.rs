//! What a class file may name as its supertypes. Early editions left these rules to verification, and today they belong
//! to the derivation of a class. They need only class files, so they serve without a running machine too.

use crate::classfile::{AccessFlags, ClassFile};
use std::fmt;

/// How close two classes are at run time, which their class files do not tell.
///
/// JVMS §5.3, JVMS §5.3.6
#[derive(Clone, Copy, Debug)]
pub struct Kinship {
    /// Whether they are in one run-time module.
    pub same_module: bool,
    /// Whether they are in one run-time package.
    pub same_package: bool,
    /// Whether the subtype is a hidden class, which no other class can name.
    pub hidden: bool,
}

/// Why a type cannot be a supertype. It is displayed as words to put between the names of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// The superclass is an interface.
    Interface,
    /// The superclass is `final`.
    Final,
    /// The superclass is sealed against the subclass.
    SealedClass,
    /// The superinterface is a class.
    NotInterface,
    /// The superinterface is sealed against the subtype.
    SealedInterface,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Objection::Interface => "cannot inherit from interface",
            Objection::Final => "cannot inherit from final class",
            Objection::SealedClass => "cannot inherit from sealed class",
            Objection::NotInterface => "cannot implement class",
            Objection::SealedInterface => "cannot implement sealed interface",
        })
    }
}

/// Step 3 of derivation: a superclass is a class, is not `final`, and permits `class` if it is sealed.
///
/// JVMS §5.3.5
pub fn objection_to_superclass(class: &ClassFile, superclass: &ClassFile, kinship: Kinship) -> Option<Objection> {
    match superclass.access_flags {
        flags if flags.is_interface() => Some(Objection::Interface),
        flags if flags.is_final() => Some(Objection::Final),
        _ => (!permits(superclass, class, kinship)).then_some(Objection::SealedClass),
    }
}

/// Step 4 of derivation: a superinterface is an interface, and permits `class` if it is sealed.
///
/// JVMS §5.3.5
pub fn objection_to_superinterface(class: &ClassFile, interface: &ClassFile, kinship: Kinship) -> Option<Objection> {
    match interface.access_flags {
        flags if !flags.is_interface() => Some(Objection::NotInterface),
        _ => (!permits(interface, class, kinship)).then_some(Objection::SealedInterface),
    }
}

/// A sealed type permits those that it names, if they are in its module, and public or in its run-time package.
///
/// JVMS §4.7.31, JVMS §5.3.5
fn permits(supertype: &ClassFile, class: &ClassFile, kinship: Kinship) -> bool {
    supertype.permitted_subclasses().is_none_or(|permitted| {
        kinship.same_module
            && (class.access_flags.is_public() || kinship.same_package)
            && !kinship.hidden
            && permitted.iter().any(|&index| supertype.class_name(index) == class.name())
    })
}

/// Whether a method of a subclass with flags `lower` would override a final method with flags `upper`, given that the
/// two have the same name and descriptor.
///
/// JVMS §5.3.5, JVMS §5.4.5
pub fn overrides_final(lower: AccessFlags, upper: AccessFlags, same_package: bool) -> bool {
    let is_virtual = |flags: AccessFlags| !flags.is_private() && !flags.is_static();
    let is_inherited = upper.is_public() || upper.is_protected() || same_package;
    upper.is_final() && is_virtual(lower) && is_virtual(upper) && is_inherited
}
