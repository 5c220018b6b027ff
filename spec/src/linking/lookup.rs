//! Looking for a field or method in a class and its supertypes.
//!
//! JVMS §5.4.3.2, JVMS §5.4.3.3, JVMS §5.4.3.4

use crate::machine::*;

/// Looks in `c`, then in its superinterfaces, then in its superclass. So a field of an interface wins over one of the
/// superclass.
///
/// JVMS §5.4.3.2
pub fn lookup_field(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> Option<Field> {
    let (mut unsearched, mut searched) = (vec![c], rustc_hash::FxHashSet::default());
    while let Some(class) = unsearched.pop() {
        let each = m.class(class);
        if let Some(field) = each.declared_field(name, descriptor) {
            return Some(field);
        }
        if searched.insert(class) {
            unsearched.extend(each.superclass.iter().chain(each.interfaces.iter().rev()));
        }
    }
    None
}

/// Looks in the class `c` and its superclasses, then in its superinterfaces.
///
/// JVMS §5.4.3.3
pub fn lookup_method(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> Option<MethodId> {
    let declared =
        |class: &Class| polymorphic_method(m, class, name).or_else(|| class.declared_method(name, descriptor));
    let in_classes = m.ancestry(c).find_map(|class| declared(m.class(class)));
    in_classes.or_else(|| lookup_in_superinterfaces(m, c, name, descriptor))
}

/// A signature polymorphic method matches any descriptor, if it is the only method of its name in `class`.
///
/// JVMS §5.4.3.3, JVMS §2.9.3
fn polymorphic_method(m: &Machine, class: &Class, name: &[u8]) -> Option<MethodId> {
    let mut named = class.methods_named(name).map(|(method, _)| method);
    named.next().filter(|&method| m.method(method).role == Role::SignaturePolymorphic && named.next().is_none())
}

/// Looks in the interface `c`, then among the public instance methods of `Object`, then in its superinterfaces.
///
/// JVMS §5.4.3.4
pub fn lookup_interface_method(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> Option<MethodId> {
    let declared = m.class(c).declared_method(name, descriptor);
    declared
        .or_else(|| public_method_of_object(m, name, descriptor))
        .or_else(|| lookup_in_superinterfaces(m, c, name, descriptor))
}

/// What an interface has of `Object`: its public instance methods.
///
/// JVMS §5.4.3.4
pub(super) fn public_method_of_object(m: &Machine, name: &[u8], descriptor: &[u8]) -> Option<MethodId> {
    let method = m.class(ClassId::OBJECT).declared_method(name, descriptor);
    method.filter(|&method| m.method(method).flags.is_public() && !m.method(method).flags.is_static())
}

/// Prefers the only maximally-specific method that has a body. Failing that, any of them will do, since selection does
/// not depend on which.
///
/// JVMS §5.4.3.3
fn lookup_in_superinterfaces(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> Option<MethodId> {
    let methods = maximally_specific_methods(m, c, name, descriptor);
    match default_methods(m, &methods)[..] {
        [only] => Some(only),
        _ => methods.first().copied(),
    }
}

/// The inheritable methods with this name and descriptor in the superinterfaces of `c`, without those that a
/// subinterface among them declares again.
///
/// JVMS §5.4.3.3
pub fn maximally_specific_methods(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> Vec<MethodId> {
    let declared = m.class(c).superinterfaces.iter().filter_map(|&i| m.class(i).declared_method(name, descriptor));
    let inheritable = |method: &MethodId| !m.method(*method).flags.is_private() && !m.method(*method).flags.is_static();
    let candidates: Vec<MethodId> = declared.filter(inheritable).collect();
    let above = candidates.iter().flat_map(|&method| &m.class(m.method(method).class).superinterfaces);
    let less_specific: rustc_hash::FxHashSet<&ClassId> = above.collect();
    candidates.iter().copied().filter(|&method| !less_specific.contains(&m.method(method).class)).collect()
}

/// Those of `methods` that are not `abstract`.
///
/// JVMS §5.4.3.3
pub(super) fn default_methods(m: &Machine, methods: &[MethodId]) -> Vec<MethodId> {
    methods.iter().copied().filter(|&method| !m.method(method).flags.is_abstract()).collect()
}
