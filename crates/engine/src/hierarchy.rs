//! Which methods no class overrides so far. A call of such a method needs no selection, until a new class does.

use jvmspec_model::machine::storage::Sparse;
use jvmspec_model::machine::{ClassId, Machine, MethodId, Role};

#[derive(Clone, Copy, Default, PartialEq)]
enum Standing {
    #[default]
    Alone,
    /// Some code counts on its being alone.
    Assumed,
    Overridden,
}

#[derive(Clone, Default)]
pub(crate) struct Hierarchy {
    /// How many classes have been looked at.
    seen: u32,
    methods: Sparse<Standing, 1024>,
}

impl Hierarchy {
    #[inline]
    pub fn is_current(&self, m: &Machine) -> bool {
        self.seen == m.method_area.class_count()
    }

    /// Looks at the classes that are new, and gives the methods that were wrongly assumed to stay alone. Any method
    /// with the same name and descriptor counts, whether it can override or not.
    pub fn update(&mut self, m: &Machine) -> Vec<MethodId> {
        let mut broken = Vec::new();
        for class in (self.seen..m.method_area.class_count()).map(|id| m.class(ClassId(id))) {
            let Some(superclass) = class.superclass.filter(|_| !class.flags.is_interface()) else { continue };
            let is_virtual = |&it: &MethodId| {
                let method = m.method(it);
                !method.flags.is_static() && !method.flags.is_private() && method.role != Role::InstanceInitialization
            };
            for (name, descriptor) in class.methods().filter(is_virtual).map(|it| m.signature(it)) {
                for above in m.ancestry(superclass).filter_map(|it| m.class(it).declared_method(name, descriptor)) {
                    broken.extend((self.standing(above) == Standing::Assumed).then_some(above));
                    self.methods.set(above.0 as usize, Standing::Overridden);
                }
            }
        }
        self.seen = m.method_area.class_count();
        broken
    }

    fn standing(&self, method: MethodId) -> Standing {
        self.methods.get(method.0 as usize).copied().unwrap_or_default()
    }

    /// Whether code may count on it that no subclass declares `method`, which is a class's, again.
    pub fn assume_alone(&mut self, method: MethodId) -> bool {
        if self.standing(method) == Standing::Alone {
            self.methods.set(method.0 as usize, Standing::Assumed);
        }
        self.standing(method) == Standing::Assumed
    }
}
