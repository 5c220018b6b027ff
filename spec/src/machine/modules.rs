//! Class loaders and run-time modules, as the machine records them.
//!
//! JVMS §5.3, JVMS §5.3.6

use super::storage::Map;
use super::{ClassId, Global, Holder, Machine, Name, Part, Ref, package_of};
use serde::{Deserialize, Serialize};

/// A class loader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LoaderId(pub u32);

impl LoaderId {
    /// The bootstrap class loader, which is part of the machine.
    pub const BOOT: LoaderId = LoaderId(0);
}

/// A run-time module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ModuleId(pub u32);

impl ModuleId {
    /// The unnamed module of the bootstrap class loader.
    pub const BOOT_UNNAMED: ModuleId = ModuleId(0);
    /// `java.base`, which holds every class that is loaded before the class library has defined it.
    pub const BASE: ModuleId = ModuleId(1);
}

/// What the machine knows of a class loader.
///
/// JVMS §5.3
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loader {
    /// Its instance of `ClassLoader`, which is `null` for the bootstrap class loader.
    pub object: Global,
    /// Whether class files are requested for it from outside, and not by invoking `loadClass`.
    pub built_in: bool,
    /// The classes of which it has been recorded as an initiating loader.
    pub classes: Map<Name, ClassId>,
    /// Its run-time packages that belong to named modules.
    pub packages: Map<Name, Package>,
    /// The module of all its other packages.
    pub unnamed_module: ModuleId,
}

/// A run-time package of a named module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Package {
    /// The module.
    pub module: ModuleId,
    /// The modules that it is exported to.
    pub exported_to: Modules,
}

/// A set of modules, which may include modules that do not exist yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modules {
    /// Whether it holds every module.
    pub all: bool,
    /// Whether it holds every unnamed module.
    pub all_unnamed: bool,
    /// The other modules that it holds.
    pub listed: im::OrdSet<ModuleId>,
}

/// A run-time module.
///
/// JVMS §5.3.6
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    /// Its name, unless it is the unnamed module of its loader.
    pub name: Option<Name>,
    /// Its version, if it has one.
    pub version: Option<Name>,
    /// Its instance of `java.lang.Module`.
    pub object: Global,
    /// The modules that it reads, besides itself and `java.base`.
    pub reads: Modules,
}

impl Machine {
    /// What is known of `loader`.
    pub fn loader(&self, loader: LoaderId) -> &Loader {
        self.method_area.loaders.get(loader.0)
    }

    /// What is known of `module`.
    pub fn module(&self, module: ModuleId) -> &Module {
        self.method_area.modules.get(module.0)
    }

    /// The loader that an instance of `ClassLoader` stands for. The machine learns of a loader when it first meets it.
    pub fn loader_of(&mut self, object: Ref) -> LoaderId {
        if !object.is_null() && self.heap.peer(object) == 0 {
            let reads = Modules { all: true, ..Modules::default() };
            let unnamed_module =
                self.add_module(self.part(object, Part::UnnamedModule), Module { reads, ..Module::default() });
            let holder = Holder::Loader(LoaderId(self.method_area.loaders.count()));
            self.entrust(self.module(unnamed_module).object, holder);
            let loader = Loader { object: self.hold(holder, object), unnamed_module, ..Loader::default() };
            let id = self.method_area.loaders.push(loader);
            self.heap.set_peer(object, id);
        }
        LoaderId(self.heap.peer(object))
    }

    /// Records a new run-time module, for which `object` stands.
    pub fn add_module(&mut self, object: Ref, module: Module) -> ModuleId {
        let module = Module { object: self.new_global(object), ..module };
        let id = self.method_area.modules.push(module);
        if !object.is_null() {
            self.heap.set_peer(object, id);
        }
        ModuleId(id)
    }

    /// The run-time module that a class called `name` is in when `loader` defines it.
    ///
    /// JVMS §5.3.6
    pub fn module_for(&self, loader: LoaderId, name: &[u8]) -> ModuleId {
        match self.loader(loader).packages.get(package_of(name)) {
            Some(package) => package.module,
            None if loader == LoaderId::BOOT && self.loader(loader).packages.is_empty() => ModuleId::BASE,
            None => self.loader(loader).unnamed_module,
        }
    }

    /// The first of `packages` that `loader` has in a run-time module already, with that module. A run-time package is
    /// never split, and the first class in it settles its module, so a new module can have none of these.
    ///
    /// JVMS §5.3.6
    pub fn taken_package<'a>(&self, loader: LoaderId, packages: &'a [Name]) -> Option<(&'a Name, ModuleId)> {
        let Loader { classes, packages: named, unnamed_module, .. } = self.loader(loader);
        let in_unnamed = classes.iter().filter(|&(_, &class)| self.class(class).module == *unnamed_module);
        let unnamed: rustc_hash::FxHashSet<&[u8]> = in_unnamed.map(|(name, _)| package_of(name)).collect();
        packages.iter().find_map(|package| match named.get(package) {
            Some(known) => Some((package, known.module)),
            None => unnamed.contains(&package[..]).then_some((package, *unnamed_module)),
        })
    }

    fn is_among(&self, module: ModuleId, set: &Modules) -> bool {
        set.all || (set.all_unnamed && self.module(module).name.is_none()) || set.listed.contains(&module)
    }

    /// Whether `reader` reads `other`. An unnamed module reads every module.
    ///
    /// JVMS §5.3.6
    pub fn reads(&self, reader: ModuleId, other: ModuleId) -> bool {
        other == reader || other == ModuleId::BASE || self.is_among(other, &self.module(reader).reads)
    }

    /// Whether the package of `class` is exported to `module`. An unnamed module exports every package.
    ///
    /// JVMS §5.3.6
    pub fn is_exported(&self, class: ClassId, module: ModuleId) -> bool {
        let class = self.class(class);
        let package = self.loader(class.loader).packages.get(package_of(&class.name));
        package.is_none_or(|package| self.is_among(module, &package.exported_to))
    }
}
