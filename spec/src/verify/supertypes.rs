//! What a class file may name as its supertypes. Early editions left these rules to verification, and today they belong
//! to the derivation of a class. They need only class files, so they serve without a running machine too.

use crate::classfile::{AccessFlags, ClassFile};

/// How close two classes are at run time, which their class files do not tell.
///
/// JVMS §5.3, JVMS §5.3.6
#[derive(Clone, Copy, Debug)]
pub struct Kinship {
    /// Whether they are in one run-time module.
    pub same_module: bool,
    /// Whether they are in one run-time package.
    pub same_package: bool,
}

/// Why `class` cannot extend `superclass`, as words to put between their names. A superclass is a class, is not final,
/// and permits the subclass if it is sealed.
///
/// JVMS §5.3.5
pub fn objection_to_superclass(class: &ClassFile, superclass: &ClassFile, kinship: Kinship) -> Option<&'static str> {
    match superclass.access_flags {
        flags if flags.is_interface() => Some("cannot inherit from interface"),
        flags if flags.is_final() => Some("cannot inherit from final class"),
        _ => (!permits(superclass, class.name(), class.access_flags, kinship))
            .then_some("cannot inherit from sealed class"),
    }
}

/// Why `class` cannot implement `interface`, as words to put between their names. A superinterface is an interface, and
/// permits the subtype if it is sealed.
///
/// JVMS §5.3.5
pub fn objection_to_superinterface(class: &ClassFile, interface: &ClassFile, kinship: Kinship) -> Option<&'static str> {
    match interface.access_flags.is_interface() {
        false => Some("cannot implement class"),
        true => (!permits(interface, class.name(), class.access_flags, kinship))
            .then_some("cannot implement sealed interface"),
    }
}

/// A sealed type permits those that it lists, if they are in its module, and public or in its run-time package.
///
/// JVMS §4.7.31, JVMS §5.3.5
pub fn permits(supertype: &ClassFile, name: &[u8], flags: AccessFlags, kinship: Kinship) -> bool {
    supertype.permitted_subclasses().is_none_or(|permitted| {
        kinship.same_module
            && (flags.is_public() || kinship.same_package)
            && permitted.iter().any(|&index| supertype.class_name(index) == name)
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
