//! Where the built-in class loaders find their class files.

use super::describe_loader;
use super::library::check_fields;
use super::natives::Call;
use crate::model::classfile::mutf8;
use crate::model::linking::{load_found_class, record_initiating_loader};
use crate::model::machine::*;

/// Answers a request for a class file.
pub(super) fn supply(c: &mut Call, loader: LoaderId, name: &Name) -> Attempt<()> {
    if loader == LoaderId::BOOT {
        let found = find_boot_class(c, name);
        found.iter().try_for_each(|bytes| check_fields(c.jdk.feature, name, bytes))?;
        return load_found_class(c, loader, name, found);
    }
    let own = c.platform.direct.as_ref().and_then(|direct| direct.1.get(&mutf8::to_string(name))).cloned();
    match (c.loader(LoaderId::BOOT).classes.get(name).copied(), own) {
        (Some(class), _) => record_initiating_loader(c, loader, name, class).map(|()| c.thread.retrying = true),
        (None, Some(bytes)) if !name.starts_with(b"java/") => load_found_class(c, loader, name, Some(bytes)),
        _ => Abrupt::Perform(Task::Load { loader, name: name.clone(), reflective: false }).into(),
    }
}

/// The bootstrap class loader looks in the JDK's image if one of its modules has the package, and otherwise on the path
/// that `-Xbootclasspath/a` gives.
pub(super) fn find_boot_class(c: &mut Call, name: &[u8]) -> Option<Vec<u8>> {
    let text = mutf8::to_string(name);
    match &c.module(c.module_for(LoaderId::BOOT, name)).name {
        Some(module) => c.jdk.image.resource(&mutf8::to_string(module), &format!("{text}.class")),
        None if c.platform.program.options.boot_class_path.is_empty() => None,
        None => {
            let path = c.platform.program.options.boot_class_path.join(":");
            Some(crate::classpath::ClassPath::parse(&path, c.jdk.feature).ok()?.find(name).ok()??.bytes)
        }
    }
}

/// Prints the classes that have been created since this was last done, for `-verbose:class`.
pub(super) fn report_loaded(c: &mut Call) {
    for id in c.classes().skip(c.platform.classes_reported as usize) {
        let class = c.class(id);
        if class.file.is_some() {
            let module = c.module(class.module).name.as_ref().map(|name| format!("jrt:/{}", mutf8::to_string(name)));
            let source = module.unwrap_or_else(|| describe_loader(c, class.loader));
            let line = format!("[info][class,load] {} source: {source}\n", class.java_name());
            _ = c.host.write(1, line.as_bytes());
        }
    }
    c.platform.classes_reported = c.method_area.class_count();
}
