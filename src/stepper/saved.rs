//! A position, which the package `jvmspec-position` turns into a file and back.

use super::breakpoint::Armed;
use super::scope::Entered;
use super::timeline::Dated;
use crate::classpath::{ClassPath, Entry};
use crate::host::{Host, Seen, system::as_path};
use crate::jdk::Vm;
use crate::model::machine::{Activation, Value};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::io::BufRead;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub(super) struct Position {
    pub vm: Vm,
    /// The first state of the run, which leads to `vm` by way of `edits`.
    pub first: Vm,
    pub edits: Vec<Dated>,
    pub main: u64,
    pub breakpoints: Vec<Armed>,
    pub entered: Entered,
    /// What the run has read from the disk. Format 1 lacks it, and so does a position that goes on from one.
    pub files: Option<Seen>,
    /// Whether it was read from a file of format 1.
    #[serde(skip)]
    pub is_migrated: bool,
}

impl Position {
    /// Its machines see the files that it has kept.
    pub fn read(file: impl BufRead) -> Result<Position> {
        let mut position: Position = jvmspec_position::read(file)?;
        position.is_migrated = position.files.is_none();
        let mut files = position.files.take().unwrap_or_default();
        files.outdated = outdated_class(&position.vm).map(|path| path.into_os_string().into_encoded_bytes().into());
        position.vm.host.restore_files(files, &mut position.first.host);
        Ok(position)
    }
}

/// Whether two states look the same to the program: its output, and each frame's place and numbers. Release 0.1.0 kept
/// other records in the heap and the method area, so a state of format 1 is never quite what a replay gives.
pub(super) fn look_alike(a: &Vm, b: &Vm) -> bool {
    let gist = |vm: &Vm| -> Vec<_> {
        let numbers = |frame: &Activation| -> Vec<Value> {
            frame.locals().iter().chain(frame.operands()).copied().filter(|value| value.reference().is_none()).collect()
        };
        vm.threads().flat_map(|thread| thread.frames.iter()).map(|frame| (frame.place(), numbers(frame))).collect()
    };
    a.steps == b.steps && gist(a) == gist(b) && a.host.output_from(0).eq(b.host.output_from(0))
}

/// A file on the class path that has another version of a class than the application's class loader has defined.
fn outdated_class(vm: &Vm) -> Option<PathBuf> {
    let (program, mut host) = (&vm.platform.program, vm.host.clone());
    let directory = (&mut host as &mut dyn Host).working_directory().ok()?;
    let entries = program.class_path.iter().map(|entry| as_path(&directory).join(entry));
    let class_path = ClassPath::open(entries, vm.jdk.feature).ok()?;
    let loader = vm.class(vm.platform.main_class?).loader;
    let own = vm.classes().map(|class| vm.class(class)).filter(|class| class.loader == loader && !class.hidden);
    own.filter(|class| !program.classes.contains_key(&class.name().to_string())).find_map(|class| {
        let (file, found) = (class.file.as_ref()?, class_path.find(&class.name).ok()??);
        (found.bytes != file.bytes()).then(|| match found.entry {
            Entry::Folder(folder) => folder.join(format!("{}.class", class.name())),
            Entry::Archive(archive) => archive.path().into(),
        })
    })
}
