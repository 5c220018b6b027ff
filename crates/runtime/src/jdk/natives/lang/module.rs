//! `Module` and `BootLoader`: telling the machine about run-time modules.

use super::class_loader::may_define_java;
use crate::jdk::class_files::find_boot_class;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use std::collections::BTreeSet;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Module")
        .add("defineModule0", define_module)
        .add("addReads0", add_reads)
        .add("addExports0", |c: &mut Call, from: NonNull, package: NonNull, NonNull(to)| {
            let to = module_of(c, to);
            export(c, from, package, |set| _ = set.listed.insert(to))
        })
        .add("addExportsToAll0", |c: &mut Call, from, package| export(c, from, package, |set| set.all = true))
        .add("addExportsToAllUnnamed0", |c: &mut Call, from, package| {
            export(c, from, package, |set| set.all_unnamed = true)
        });
    n.class("jdk/internal/loader/BootLoader")
        .add("setBootLoaderUnnamedModule0", |c: &mut Call, module: Ref| {
            adopt(c, ModuleId::BOOT_UNNAMED, module);
            Ok(())
        })
        .add("getSystemPackageNames", package_names)
        .add("getSystemPackageLocation", |c: &mut Call, NonNull(package)| Ok(location(c, &c.internal_name(package))));
}

fn module_of(c: &mut Call, module: Ref) -> ModuleId {
    let loader = c.get(module, "loader");
    let loader = c.loader_of(loader);
    if c.get::<Ref>(module, "name").is_null() { c.loader(loader).unnamed_module } else { ModuleId(c.heap.peer(module)) }
}

/// Gives one of the machine's first modules its object, which the `Class` objects made so far have lacked.
fn adopt(c: &mut Call, id: ModuleId, module: Ref) {
    let object = c.new_global(module);
    c.method_area.modules.update(id.0, |module| module.object = object);
    c.heap.set_peer(module, id.0);
    for class in c.classes() {
        let mirror = c.global(c.class_state(class).mirror);
        if c.class(class).module == id && !mirror.is_null() {
            c.set(mirror, "module", module);
        }
    }
}

fn define_module(
    c: &mut Call,
    NonNull(module): NonNull,
    open: bool,
    version: Ref,
    _location: Ref,
    packages: Ref,
) -> Attempt<()> {
    let (name, object) = (c.mutf8(c.get(module, "name")), c.get(module, "loader"));
    let (loader, version) = (c.loader_of(object), (!version.is_null()).then(|| Name::from(c.mutf8(version))));
    let packages: Vec<Name> = c.heap.components(packages).map(|package| c.internal_name(package).into()).collect();
    check_new_module(c, loader, &name, &packages)?;
    let id = if name == b"java.base" {
        adopt(c, ModuleId::BASE, module);
        c.method_area.modules.update(ModuleId::BASE.0, |base| base.version = version);
        ModuleId::BASE
    } else {
        let id = c.add_module(module, Module { name: Some(name.into()), version, ..Module::default() });
        c.m.entrust(c.m.module(id).object, Holder::Loader(loader));
        id
    };
    let package = Package { module: id, exported_to: Modules { all: open, ..Modules::default() } };
    let packages = packages.into_iter().map(|name| (name, package.clone()));
    c.method_area.loaders.update(loader.0, |loader| loader.packages.extend(packages));
    Ok(())
}

/// A loader has one module of a name, and one module for each package.
fn check_new_module(c: &Call, loader: LoaderId, name: &[u8], packages: &[Name]) -> Attempt<()> {
    let (object, shown) = (c.global(c.loader(loader).object), mutf8::to_string(name));
    let is_reserved = |package: &&Name| **package == Name::from(*b"java") || package.starts_with(b"java/");
    if let Some(package) = packages.iter().find(is_reserved).filter(|_| !may_define_java(c, object)) {
        let (loader, package) = (c.class(c.heap.class_of(object)).java_name(), dotted(package));
        let message =
            format!("Class loader (instance of): {loader} tried to define prohibited package name: {package}");
        return raise(Fault::IllegalArgumentException, message);
    }
    let modules = (0..c.method_area.modules.count()).map(|id| c.module(ModuleId(id)));
    let mut namesakes = modules.filter(|other| other.name.as_deref() == Some(name)).map(|other| c.global(other.object));
    if namesakes.any(|other| !other.is_null() && c.get::<Ref>(other, "loader") == object) {
        return raise("java/lang/IllegalStateException", format!("Module {shown} is already defined"));
    }
    let Some((package, holder)) = c.taken_package(loader, packages) else { return Ok(()) };
    let holder = match &c.module(holder).name {
        Some(other) => format!("another module, {},", mutf8::to_string(other)),
        None => "the unnamed module".into(),
    };
    let message =
        format!("Package {} for module {shown} is already in {holder} defined to the class loader", dotted(package));
    raise("java/lang/IllegalStateException", message)
}

/// `null` stands for all unnamed modules.
fn add_reads(c: &mut Call, NonNull(from): NonNull, to: Ref) -> Attempt<()> {
    let (from, to) = (module_of(c, from), (!to.is_null()).then(|| module_of(c, to)));
    c.method_area.modules.update(from.0, |module| match to {
        Some(to) => _ = module.reads.listed.insert(to),
        None => module.reads.all_unnamed = true,
    });
    Ok(())
}

fn export(
    c: &mut Call,
    NonNull(from): NonNull,
    NonNull(package): NonNull,
    widen: impl FnOnce(&mut Modules),
) -> Attempt<()> {
    let (loader, package) = (c.get(from, "loader"), c.internal_name(package));
    let loader = c.loader_of(loader);
    c.method_area.loaders.update(loader.0, |loader| {
        if let Some(package) = loader.packages.get_mut(&package[..]) {
            widen(&mut package.exported_to);
        }
    });
    Ok(())
}

/// The packages in which the bootstrap class loader has defined a class that it found somewhere.
fn package_names(c: &mut Call) -> Attempt<Ref> {
    let classes = c.loader(LoaderId::BOOT).classes.clone();
    let mut packages: BTreeSet<&[u8]> = classes.keys().map(|class| package_of(class)).collect();
    packages.retain(|package| !package.is_empty() && location(c, package).is_some());
    c.new_strings(&packages.into_iter().map(mutf8::to_string).collect::<Vec<_>>())
}

/// Where the bootstrap class loader has found a class of a package. One that was made at run time, as a proxy is, was
/// found nowhere.
fn location(c: &mut Call, package: &[u8]) -> Option<String> {
    let classes = c.loader(LoaderId::BOOT).classes.clone();
    let mut members: Vec<_> = classes.iter().filter(|(name, _)| package_of(name) == package).collect();
    members.sort_by_key(|(_, class)| **class);
    let (found, class) = members.into_iter().find_map(|(name, &class)| Some((find_boot_class(c, name)?, class)))?;
    let module = c.module(c.class(class).module).name.as_ref();
    module.map(|module| format!("jrt:/{}", mutf8::to_string(module))).or(found.place)
}
