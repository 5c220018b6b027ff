//! The class files that a program has loaded, or could load from its class path or the JDK.

use super::names::{is_own, names};
use crate::classpath::{ClassPath, Entry};
use crate::jdk::Vm;
use crate::model::classfile::{ClassFile, Options, mutf8};
use triomphe::Arc;

/// A class file.
#[derive(Clone)]
pub(super) struct Known {
    pub file: Arc<ClassFile>,
    /// Whether it is the program's and not the JDK's.
    pub is_own: bool,
}

impl Known {
    pub fn name(&self) -> String {
        mutf8::to_string(self.file.name())
    }

    pub fn declares_field(&self, name: &str) -> bool {
        self.file.fields.iter().any(|field| self.file.utf8(field.name_index) == &mutf8::from_str(name)[..])
    }
}

pub(super) struct Catalog<'a> {
    vm: &'a Vm,
    class_path: ClassPath,
}

impl<'a> Catalog<'a> {
    pub fn new(vm: &'a Vm) -> Catalog<'a> {
        let program = &vm.platform.program;
        Catalog { vm, class_path: ClassPath::open(&program.class_path, vm.jdk.feature).unwrap_or_default() }
    }

    pub fn loaded(&self) -> impl Iterator<Item = Known> {
        let vm = self.vm;
        vm.classes().filter_map(|class| Some(Known { file: vm.class(class).file.clone()?, is_own: is_own(vm, class) }))
    }

    /// The class with this internal name.
    pub fn read(&self, name: &str) -> Option<Known> {
        self.loaded().find(|known| known.file.name() == name).or_else(|| self.read_unloaded(name))
    }

    fn read_unloaded(&self, name: &str) -> Option<Known> {
        let own = self.vm.platform.program.classes.get(name).cloned();
        let own = own.or_else(|| Some(self.class_path.find(name.as_bytes()).ok()??.bytes));
        let (is_own, options) = (own.is_some(), Options { trusted: true, preview: true, ..Options::default() });
        let bytes = own.or_else(|| Some(self.vm.jdk.image.class(name.as_bytes())?.1))?;
        Some(Known { file: Arc::new(ClassFile::parse(bytes, options).ok()?), is_own })
    }

    /// The names of the program's classes: of all, or of those in one package.
    fn own_names(&self, package: Option<&str>) -> impl Iterator<Item = String> {
        let listed = self.class_path.entries.iter().flat_map(move |entry| match (entry, package) {
            // The folder may be the working directory, with any amount below it.
            (Entry::Folder(root), Some(package)) => {
                let files = root.join(package).read_dir().into_iter().flatten().flatten();
                let classes =
                    files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".class")?.to_owned()));
                classes.map(|class| format!("{package}/{class}").trim_start_matches('/').into()).collect()
            }
            _ => entry.classes().unwrap_or_default(),
        });
        let all = self.vm.platform.program.classes.keys().cloned().chain(listed);
        all.filter(move |name| package.is_none_or(|package| name.rsplit_once('/').unwrap_or_default().0 == package))
    }

    /// The classes of the class path: all, or those in one package. Each is read when it is reached.
    pub fn on_class_path(&self, package: Option<&str>) -> impl Iterator<Item = Known> {
        self.own_names(package).filter_map(|name| self.read_unloaded(&name))
    }

    /// The loaded classes, and then those of the class path.
    pub fn all(&self) -> impl Iterator<Item = Known> {
        self.loaded().chain(self.on_class_path(None))
    }

    /// The classes that a person may mean by `written`. The loaded ones come first, and the JDK is listed only if there
    /// is no other. Outside `java.*` it has too many names such as `Main` for one without its package to mean them.
    pub fn named(&self, written: &str) -> impl Iterator<Item = Known> {
        let loaded = self.loaded().filter(move |known| names(written, known.file.name(), known.is_own));
        let own = std::iter::once_with(|| self.own_names(None)).flatten();
        let own = own.filter(move |name| names(written, name.as_bytes(), true));
        let mut near = loaded.chain(own.filter_map(|name| self.read_unloaded(&name))).peekable();
        let in_jdk = near.peek().is_none().then(|| self.vm.jdk.image.class_files()).into_iter().flatten();
        near.chain(in_jdk.filter_map(move |(_, path)| {
            let is_plain = path.starts_with("java/") || written.contains(['.', '/']);
            let name = path.strip_suffix(".class").filter(|name| is_plain && names(written, name.as_bytes(), false));
            self.read_unloaded(name?)
        }))
    }

    /// Whether `class` or a supertype passes `test`. One that cannot be found might.
    pub fn inherits(&self, class: &Known, test: impl Fn(&Known) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![class.clone()], std::collections::HashSet::new());
        while let Some(next) = pending.pop() {
            if test(&next) {
                return true;
            }
            let interfaces = next.file.interfaces.iter().map(|&index| next.file.class_name(index));
            for name in next.file.super_name().into_iter().chain(interfaces).map(|name| mutf8::to_string(name)) {
                match self.read(&name) {
                    None => return true,
                    Some(supertype) => pending.extend(seen.insert(name).then_some(supertype)),
                }
            }
        }
        false
    }
}
