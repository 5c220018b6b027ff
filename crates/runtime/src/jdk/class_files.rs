//! Where the built-in class loaders find their class files.

use super::agents::{self, Subject, transform_new};
use super::natives::Call;
use crate::classpath::Entry;
use crate::launch::Options;
use crate::model::classfile::mutf8;
use crate::model::linking::{load, load_found_class, record_initiating_loader};
use crate::model::machine::*;
use std::path::Path;
use triomphe::Arc;

/// The loader of a class that the library generates for reflection. It stands for its parent.
pub(super) const REFLECTION_LOADER: &str = "jdk/internal/reflect/DelegatingClassLoader";

/// Answers a request for a class file.
pub(super) fn supply(c: &mut Call, loader: LoaderId, name: &Name) -> Attempt<()> {
    if loader == LoaderId::BOOT {
        let found = find_boot_class(c, name).map(|found| found.bytes);
        return load_boot_class(c, name, found);
    }
    let object = c.global(c.loader(loader).object);
    let known = if c.is_a(object, REFLECTION_LOADER) {
        let parent = c.get(object, "parent");
        let parent = c.loader_of(parent);
        Some(load(c, parent, name)?)
    } else {
        c.loader(LoaderId::BOOT).classes.get(name).copied()
    };
    let own = c.platform.direct.as_ref().and_then(|direct| direct.1.get(&mutf8::to_string(name))).cloned();
    match (known, own) {
        (Some(class), _) => record_initiating_loader(c, loader, name, class).map(|()| c.thread.retrying = true),
        (None, Some(bytes)) if !name.starts_with(b"java/") => load_found_class(c, loader, name, Some(bytes)),
        _ => Abrupt::Perform(Task::Load { loader, name: name.clone(), reflective: false }).into(),
    }
}

/// Goes on with what the bootstrap class loader has found. Agents see it first, which takes a task. So a transformer that
/// needs the class which it is given finds it circular.
pub(super) fn load_boot_class(c: &mut Call, name: &[u8], mut found: Option<Vec<u8>>) -> Attempt<()> {
    let loader = LoaderId::BOOT;
    if let Some(bytes) = found.take_if(|_| agents::have_started(c)) {
        let task = Task::Load { loader, name: name.into(), reflective: false };
        if c.current_task() != Some(&task) {
            let is_circular = c.thread.frames.tasks().any(|other| *other == task);
            return if is_circular {
                raise(Fault::ClassCircularityError, mutf8::to_string(name))
            } else {
                Abrupt::Perform(task).into()
            };
        }
        found =
            Some(transform_new(c, &Subject { loader, name: Some(name), redefined: None, domain: Ref::NULL }, bytes)?);
    }
    let outcome = load_found_class(c, loader, name, found);
    if let Err(Abrupt::Perform(Task::Derive(derivation))) = outcome.as_ref().map_err(AsRef::as_ref) {
        super::fields::check(c.jdk.feature, &derivation.file)?;
    }
    outcome
}

/// The folders and jars of `--patch-module` and `-Xbootclasspath/a`, each with the module that it patches. As on
/// HotSpot, one that cannot be opened is passed over, and a manifest adds nothing: no `Class-Path`, and no versions.
#[derive(Debug)]
pub(super) struct BootPath(Vec<(Option<String>, Entry)>);

impl BootPath {
    fn open(options: &Options) -> BootPath {
        let patches = options.module_flag("--patch-module").filter_map(|value| value.split_once('='));
        let patches = patches.flat_map(|(module, paths)| paths.split(':').map(move |path| (Some(module), path)));
        let all = patches.chain(options.boot_class_path.iter().map(|path| (None, path.as_str())));
        let open =
            |(module, path): (Option<&str>, _)| Some((module.map(Into::into), Entry::open(Path::new(path), 0).ok()?));
        BootPath(all.filter_map(open).collect())
    }
}

/// A class file of the bootstrap class loader.
pub(super) struct BootClass {
    pub bytes: Vec<u8>,
    /// The folder or jar that holds it, unless the image does.
    pub place: Option<String>,
}

/// If one of its modules has the package, the bootstrap class loader looks in the module's patches and then in the JDK's
/// image. Otherwise it looks on the path that `-Xbootclasspath/a` gives.
pub(super) fn find_boot_class(c: &mut Call, name: &[u8]) -> Option<BootClass> {
    let text = mutf8::to_string(name);
    let module = c.module(c.module_for(LoaderId::BOOT, name)).name.as_ref().map(|module| mutf8::to_string(module));
    let options = &c.platform.program.options;
    let path = c.platform.boot_path.0.get_or_insert_with(|| Arc::new(BootPath::open(options)));
    let mut entries = path.0.iter().filter(|(patched, _)| *patched == module).map(|(_, entry)| entry);
    let within = |entry: &Entry| {
        Some(BootClass { bytes: entry.class(&text).ok()??, place: Some(entry.path().to_string_lossy().into()) })
    };
    let in_image =
        || Some(BootClass { bytes: c.jdk.image.resource(module.as_ref()?, &format!("{text}.class"))?, place: None });
    entries.find_map(within).or_else(in_image)
}

/// For `-verbose:class`: prints the classes that the bootstrap class loader has found since this was last done.
pub(super) fn report_loaded(c: &mut Call) {
    for id in c.classes().skip(c.platform.classes_reported as usize) {
        let class = c.class(id).clone();
        if let Some(found) = (class.loader == LoaderId::BOOT).then(|| find_boot_class(c, &class.name)).flatten() {
            let module = c.module(class.module).name.as_ref().map(|name| format!("jrt:/{}", mutf8::to_string(name)));
            print_loaded(c, id, &found.place.or(module).unwrap_or_default());
        }
    }
    c.platform.classes_reported = c.method_area.class_count();
}

/// For `-verbose:class`: prints a class that Java code has defined, with where that code says it is from.
pub(super) fn report_defined(c: &mut Call, class: ClassId, source: impl FnOnce(&Call) -> String) {
    if c.platform.program.options.verbose_class {
        report_loaded(c);
        let source = source(c);
        print_loaded(c, class, &source);
    }
}

fn print_loaded(c: &mut Call, class: ClassId, source: &str) {
    let line = format!("[info][class,load] {} source: {source}\n", c.class(class).java_name());
    _ = c.host.write(1, line.as_bytes());
}
