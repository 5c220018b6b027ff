//! Finding the source file of a class.

use super::names::is_own;
use crate::classpath::{Entry, read_file};
use crate::jdk::Vm;
use crate::launch::Program;
use crate::model::classfile::{ClassFile, mutf8};
use crate::model::machine::{ClassId, Machine, package_of};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The most files that are looked at in a folder of the class path, which may be a whole home directory.
const MOST_FILES: usize = 50_000;

/// A source file.
#[derive(Debug, serde::Serialize)]
pub struct SourceFile {
    /// Its path from the root of its packages.
    pub path: String,
    /// Its lines, without their ends.
    pub lines: Vec<String>,
}

/// Looks for sources where it is told, beside the program's source file, on the class path, in the usual folders of a
/// project, and in the JDK's `src.zip`.
#[derive(Default)]
pub struct Sources {
    /// Folders and archives to look in first.
    pub path: Vec<PathBuf>,
    entries: OnceLock<Vec<Entry>>,
    jdk: OnceLock<Option<Entry>>,
    listed: OnceLock<BTreeSet<String>>,
    found: HashMap<String, Option<Arc<SourceFile>>>,
}

/// The path of the source of `class` from the root of its packages, unless its class file names none or a strange one.
pub(super) fn path_of(m: &Machine, class: ClassId) -> Option<String> {
    path_in(m.class(class).file.as_ref()?)
}

/// The same for a class that need not be loaded.
pub(super) fn path_in(class: &ClassFile) -> Option<String> {
    let (file, package) = (mutf8::to_string(class.source_file()?), mutf8::to_string(package_of(class.name())));
    let is_plain = !file.contains(['/', '\0']) && !file.starts_with('.') && !package.contains('.');
    is_plain.then(|| if package.is_empty() { file } else { format!("{package}/{file}") })
}

impl Sources {
    /// The source of `class`, if it can be found.
    pub fn of(&mut self, vm: &Vm, class: ClassId) -> Option<Arc<SourceFile>> {
        let path = path_of(vm, class)?;
        if is_own(vm, class) {
            return self.cached(&path, |sources| sources.read_own(vm, &path));
        }
        let module = mutf8::to_string(vm.module(vm.class(class).module).name.as_ref()?);
        self.cached(&path, |sources| {
            let archive =
                sources.jdk.get_or_init(|| Entry::open(&vm.jdk.home.join("lib/src.zip"), vm.jdk.feature).ok());
            archive.as_ref()?.read(&format!("{module}/{path}")).ok()?
        })
    }

    /// The paths of the program's source files that can be found, whether their classes are loaded or not.
    pub fn files(&mut self, vm: &Vm) -> BTreeSet<String> {
        let mut paths = self.listed.get_or_init(|| self.list(vm)).clone();
        let loaded = vm.classes().filter(|&class| is_own(vm, class));
        paths.extend(loaded.filter_map(|class| Some(self.of(vm, class)?.path.clone())));
        paths
    }

    /// One of the [`files`](Self::files).
    pub fn file(&mut self, vm: &Vm, path: &str) -> Option<Arc<SourceFile>> {
        self.files(vm).contains(path).then(|| self.cached(path, |sources| sources.read_own(vm, path)))?
    }

    fn cached(&mut self, path: &str, read: impl FnOnce(&Sources) -> Option<Vec<u8>>) -> Option<Arc<SourceFile>> {
        if !self.found.contains_key(path) {
            let file = read(self).map(|bytes| {
                let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
                let lines =
                    text.trim_start_matches('\u{feff}').lines().map(|line| line.replace('\t', "    ")).collect();
                Arc::new(SourceFile { path: path.into(), lines })
            });
            self.found.insert(path.into(), file);
        }
        self.found[path].clone()
    }

    fn read_own(&self, vm: &Vm, path: &str) -> Option<Vec<u8>> {
        let (program, file_name) = (&vm.platform.program, Path::new(path).file_name()?);
        if let Some(source) = program.source.as_ref().filter(|source| source.file_name() == Some(file_name)) {
            return read_file(source).ok();
        }
        let entries = self.entries.get_or_init(|| {
            let roots = self.path.iter().cloned().chain(usual_roots(program));
            roots.filter_map(|root| Entry::open(&root, vm.jdk.feature).ok()).collect()
        });
        entries.iter().find_map(|entry| entry.read(path).ok()?)
    }

    /// The files that are named as a class of the class path is.
    fn list(&self, vm: &Vm) -> BTreeSet<String> {
        let program = &vm.platform.program;
        let entries = program.class_path.iter().filter_map(|path| Entry::open(path.as_ref(), vm.jdk.feature).ok());
        let classes = program.classes.keys().cloned().chain(entries.flat_map(classes_in));
        let paths = classes.filter(|name| !name.contains(['$', '.'])).map(|name| name + ".java");
        paths.filter(|path| Path::new(path).is_relative() && self.read_own(vm, path).is_some()).collect()
    }
}

/// Where the sources of `program` may be, the likeliest first.
fn usual_roots(program: &Program) -> impl Iterator<Item = PathBuf> {
    let class_path = || program.class_path.iter().map(Path::new);
    let near = program.source.iter().flat_map(|source| source.ancestors().skip(1)).chain(class_path());
    let jars = class_path().filter_map(|path| Some(format!("{}-sources.jar", path.to_str()?.strip_suffix(".jar")?)));
    // Maven writes to `target/classes`, and Gradle to `build/classes/java/main`.
    let is_output = |folder: &&Path| folder.ends_with("target") || folder.ends_with("build");
    let projects = class_path().filter_map(move |path| path.ancestors().find(is_output)?.parent());
    let folders = [Path::new(".")].into_iter().chain(projects);
    let folders = folders.flat_map(|project| ["", "src", "src/main/java", "src/test/java"].map(|it| project.join(it)));
    near.map(PathBuf::from).chain(jars.map(PathBuf::from)).chain(folders)
}

/// The internal names of the classes in `entry`.
fn classes_in(entry: Entry) -> Vec<String> {
    let Entry::Folder(root) = &entry else { return entry.classes().unwrap_or_default() };
    let files = walkdir::WalkDir::new(root).into_iter().take(MOST_FILES).flatten();
    let name = |path: &Path| Some(path.strip_prefix(root).ok()?.to_str()?.strip_suffix(".class")?.to_owned());
    files.filter_map(|file| name(file.path())).collect()
}
