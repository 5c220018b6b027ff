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

    /// Whether `object`, which is not `null`, is a value of type `t`.
    #[inline(always)]
    pub fn is_instance(&mut self, object: Ref, t: ClassId) -> bool {
        let s = self.heap.class_of(object);
        self.recall_subtype(s, t).unwrap_or_else(|| self.learn_subtype(s, t) != 0)
    }

    /// Whether `s` is a subtype of `t`, if that is known at a glance.
    #[inline(always)]
    pub(crate) fn recall_subtype(&self, s: ClassId, t: ClassId) -> Option<bool> {
        if s == t { Some(true) } else { self.method_area.subtypes.0.glance(s.0, t.0).map(|answer| answer != 0) }
    }

    #[cold]
    #[inline(never)]
    fn learn_subtype(&mut self, s: ClassId, t: ClassId) -> u32 {
        self.method_area.subtypes.0.get(s.0, t.0).unwrap_or_else(|| {
            let answer = self.is_subtype(s, t).into();
            self.method_area.subtypes.0.insert(s.0, t.0, answer);
            answer
        })
    }

    /// Whether `object` is an instance of the class that the bootstrap class loader knows as `name`.
    pub fn is_a(&self, object: Ref, name: &str) -> bool {
        !object.is_null() && self.boot_class(name).is_some_and(|t| self.is_subtype(self.heap.class_of(object), t))
    }
}
