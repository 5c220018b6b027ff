//! Unloading: a class goes when its defining loader can no longer be reached, and a hidden class when it cannot itself.
//!
//! So each variable of the method area has a holder, and keeps its object only while that is reachable. The number of a
//! class, method, loader or module is never used again.
//!
//! JLS §12.7

use super::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// What classes are unloaded with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    /// A class loader, with all classes that it knows by name. The bootstrap class loader stays for ever.
    Loader(LoaderId),
    /// A hidden class.
    Hidden(ClassId),
}

impl Default for Holder {
    fn default() -> Holder {
        Holder::Loader(LoaderId::BOOT)
    }
}

impl Class {
    /// The holder of this class, whose number is `id`, unless it is an array class.
    pub(crate) fn holder(&self, id: ClassId) -> Holder {
        if self.hidden { Holder::Hidden(id) } else { Holder::Loader(self.loader) }
    }
}

/// For the object that stands for each holder, the objects that it keeps reachable.
pub(super) type Holdings = FxHashMap<Ref, Vec<Ref>>;

impl Machine {
    /// What `class` is unloaded with. An array class goes with its element type.
    ///
    /// JLS §12.7
    pub fn holder_of(&self, class: ClassId) -> Holder {
        let element = self.element_type(class);
        self.class(element).holder(element)
    }

    /// Has `global` keep its object only as long as `holder` is reachable.
    pub fn entrust(&mut self, global: Global, holder: Holder) {
        if holder != Holder::default() {
            self.method_area.holders.set(global.0 as usize, holder);
        }
    }

    /// A new variable that holds `value` as long as `holder` is reachable.
    pub fn hold(&mut self, holder: Holder, value: impl Into<Value>) -> Global {
        let global = self.new_global(value);
        self.entrust(global, holder);
        global
    }

    /// A new variable that holds `object` until `class` is unloaded.
    pub fn hold_for(&mut self, class: ClassId, object: Ref) -> Global {
        self.hold(self.holder_of(class), object)
    }

    /// Keeps `class` from being unloaded before `holder`, which does not know it by a name.
    pub fn retain(&mut self, holder: Holder, class: ClassId) {
        let anchor = self.anchor_of(class);
        if self.holder_of(class) != holder && !anchor.is_null() {
            self.hold(holder, anchor);
        }
    }

    /// The object that stands for `holder`: a `ClassLoader` or a `Class`. It is `null` for one that stays.
    fn anchor(&self, holder: Holder) -> Ref {
        self.global(match holder {
            Holder::Loader(loader) => self.loader(loader).object,
            Holder::Hidden(class) => self.class_state(class).mirror,
        })
    }

    /// The object that keeps `class` from being unloaded, or `null` if nothing has to.
    pub fn anchor_of(&self, class: ClassId) -> Ref {
        self.anchor(self.holder_of(class))
    }

    /// A holder keeps what is in its variables, and a loader also each class that it has loaded by delegation.
    ///
    /// JLS §12.7, JLS §12.6.2
    pub(super) fn holdings(&self) -> Holdings {
        let (area, mut holdings) = (&self.method_area, Holdings::default());
        let objects = area.globals().iter().map(|value| value.reference().unwrap_or_default());
        for (place, object) in objects.enumerate().filter(|(_, object)| !object.is_null()) {
            let holder = area.holders.get(place).copied().unwrap_or_default();
            holdings.entry(self.anchor(holder)).or_default().push(object);
        }
        for loader in area.loaders.iter().filter(|loader| loader.object != Global::NULL) {
            let loaded = loader.classes.values().map(|&class| self.anchor_of(class));
            holdings.entry(self.global(loader.object)).or_default().extend(loaded);
        }
        holdings
    }

    /// Unloads each holder whose object is not reachable, with its variables and classes.
    ///
    /// JLS §12.7
    pub(super) fn unload_unless(&mut self, is_reachable: impl Fn(Ref) -> bool) {
        let all = self.method_area.holders.pages().flat_map(|(first, page)| (first as u32..).zip(page.iter().copied()));
        let (globals, gone): (Vec<u32>, FxHashSet<Holder>) = all.filter(|it| !is_reachable(self.anchor(it.1))).unzip();
        if gone.is_empty() {
            return;
        }
        let classes: Vec<ClassId> = self.classes().filter(|&class| gone.contains(&self.holder_of(class))).collect();
        self.forget_loaders(&gone, &globals.iter().map(|&place| Global(place)).collect());
        self.forget_classes(&classes);
        self.method_area.holders.clear(globals.iter().map(|&place| place as usize));
        self.method_area.globals.release(globals, Value::None);
    }

    fn forget_classes(&mut self, classes: &[ClassId]) {
        let methods: FxHashSet<u32> = classes.iter().flat_map(|&it| self.class(it).methods()).map(|it| it.0).collect();
        let pools: Vec<_> = classes.iter().map(|&class| self.class(class).pool.clone()).collect();
        let (area, numbers) = (&mut self.method_area, classes.iter().map(|class| class.0));
        area.links.clear(pools.into_iter().flatten().map(|place| place as usize));
        area.call_sites.retain(|(method, _), _| !methods.contains(&method.0));
        area.decoded.0.clear(methods.iter().map(|&method| method as usize));
        area.selections = Default::default();
        area.methods.release(methods, Method::default());
        area.states.release(numbers.clone(), ClassState::default());
        area.classes.release(numbers, Some(Default::default()));
    }

    /// A loader that goes takes its modules along, and leaves each loading constraint.
    ///
    /// JVMS §5.3.4, JVMS §5.3.6
    fn forget_loaders(&mut self, gone: &FxHashSet<Holder>, globals: &FxHashSet<Global>) {
        let stays = |loader: LoaderId| !gone.contains(&Holder::Loader(loader));
        let mut constraints = self.method_area.constraints.clone();
        for (_, sets) in constraints.iter_mut() {
            for set in sets.iter_mut() {
                set.loaders = set.loaders.iter().copied().filter(|&loader| stays(loader)).collect();
                set.class.take_if(|class| !stays(self.class(*class).loader));
            }
            sets.retain(|set| set.loaders.len() > 1);
        }
        constraints.retain(|_, sets| !sets.is_empty());
        let area = &mut self.method_area;
        let modules = (0..).zip(area.modules.iter()).filter(|(_, module)| globals.contains(&module.object));
        let modules: Vec<u32> = modules.map(|(number, _)| number).collect();
        area.constraints = constraints;
        area.modules.release(modules, Module::default());
        area.loaders.release((0..area.loaders.count()).filter(|&it| !stays(LoaderId(it))), Loader::default());
    }
}
