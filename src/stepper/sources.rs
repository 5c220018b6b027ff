//! Finding the source file of a class.

use crate::classpath::{Entry, read_file};
use crate::jdk::Vm;
use crate::model::classfile::mutf8;
use crate::model::machine::{ClassId, Machine, package_of};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A source file.
#[derive(Debug, serde::Serialize)]
pub struct SourceFile {
    /// Its path from the root of its packages.
    pub path: String,
    /// Its lines, without their ends.
    pub lines: Vec<String>,
}

/// Looks for sources where it is told, beside the program's source file, on the class path, in the usual folders of the
/// working directory, and in the JDK's `src.zip`.
#[derive(Default)]
pub struct Sources {
    /// Folders and archives to look in first.
    pub path: Vec<PathBuf>,
    entries: OnceLock<Vec<Entry>>,
    jdk: OnceLock<Option<Entry>>,
    found: HashMap<String, Option<Arc<SourceFile>>>,
}

/// The path of the source of `class` from the root of its packages, unless its class file names none or a strange one.
pub(super) fn path_of(m: &Machine, class: ClassId) -> Option<String> {
    let file = mutf8::to_string(m.class(class).file.as_ref()?.source_file()?);
    let package = mutf8::to_string(package_of(&m.class(class).name));
    let is_plain = !file.contains(['/', '\0']) && !file.starts_with('.') && !package.contains('.');
    is_plain.then(|| if package.is_empty() { file } else { format!("{package}/{file}") })
}

impl Sources {
    /// The source of `class`, if it can be found.
    pub fn of(&mut self, vm: &Vm, class: ClassId) -> Option<Arc<SourceFile>> {
        let path = path_of(vm, class)?;
        if !self.found.contains_key(&path) {
            let file = self.read(vm, class, &path).map(|bytes| {
                let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
                let lines =
                    text.trim_start_matches('\u{feff}').lines().map(|line| line.replace('\t', "    ")).collect();
                Arc::new(SourceFile { path: path.clone(), lines })
            });
            self.found.insert(path.clone(), file);
        }
        self.found[&path].clone()
    }

    fn read(&self, vm: &Vm, class: ClassId, path: &str) -> Option<Vec<u8>> {
        let (program, open) = (&vm.platform.program, |path: &Path| Entry::open(path, vm.jdk.feature).ok());
        if !super::names::is_own(vm, class) {
            let module = mutf8::to_string(vm.module(vm.class(class).module).name.as_ref()?);
            let archive = self.jdk.get_or_init(|| open(&vm.jdk.home.join("lib/src.zip")));
            return archive.as_ref()?.read(&format!("{module}/{path}")).ok()?;
        }
        let file_name = Path::new(path).file_name()?;
        if let Some(source) = program.source.as_ref().filter(|source| source.file_name() == Some(file_name)) {
            return read_file(source).ok();
        }
        let entries = self.entries.get_or_init(|| {
            let near = program.source.iter().flat_map(|source| source.ancestors().skip(1));
            let usual = program.class_path.iter().map(String::as_str).chain([".", "src", "src/main/java"]);
            self.path.iter().map(PathBuf::as_path).chain(near).chain(usual.map(Path::new)).filter_map(open).collect()
        });
        entries.iter().find_map(|entry| entry.read(path).ok()?)
    }
}
