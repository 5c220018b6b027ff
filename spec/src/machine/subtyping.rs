//! Which types a value has at run time.

use super::{ClassId, Machine, Ref};

impl Machine {
    /// Whether a value of type `s` is also a value of type `t`. A class is a value of its superclasses and
    /// superinterfaces, which for an array are `Object`, `Cloneable` and `Serializable`. Arrays of references are
    /// covariant, and a primitive type is only itself.
    ///
    /// JVMS §6.5.checkcast, JLS §5.1.6.3
    pub fn is_subtype(&self, s: ClassId, t: ClassId) -> bool {
        match (self.class(s).component, self.class(t).component) {
            _ if s == t => true,
            (Some(sc), Some(tc)) => self.is_subtype(sc, tc),
            _ if self.class(t).is_interface() => self.class(s).superinterfaces.contains(&t),
            _ => self.ancestry(s).any(|ancestor| ancestor == t),
        }
    }

    /// Whether `object` is not `null`, and is a value of type `t`.
    #[inline]
    pub fn is_instance(&self, object: Ref, t: ClassId) -> bool {
        let s = self.heap.class_of(object);
        !object.is_null() && (s == t || t == ClassId::OBJECT || self.is_subtype(s, t))
    }

    /// Whether `object` is an instance of the class that the bootstrap class loader knows as `name`.
    pub fn is_a(&self, object: Ref, name: &str) -> bool {
        !object.is_null() && self.boot_class(name).is_some_and(|t| self.is_instance(object, t))
    }
}
