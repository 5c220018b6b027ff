//! What the JDK's native code would keep outside the Java heap.

use super::class_files::BootPath;
use super::failures::Failures;
use super::memory::Memory;
use super::natives::Outside;
use super::script::Script;
use super::threads::Census;
use crate::host::Handling;
use crate::launch::Program;
use crate::model::machine::storage::{Cache, Map, Pages};
use crate::model::machine::{ClassId, Ending, Global, Machine, Ref, ThreadId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use triomphe::Arc;

/// The name of a main class, and class files by name.
type Direct = (String, BTreeMap<String, Vec<u8>>);

/// The state of the JDK binding. Like the machine's, it is plain data that is cheap to copy. It refers to objects only
/// through [`Global`] variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    /// What is being run.
    pub program: Arc<Program>,
    /// Classes that the application class loader defines without running Java code, and the one to start in.
    pub(super) direct: Option<Arc<Direct>>,
    /// The main class, once it is loaded.
    pub main_class: Option<ClassId>,
    /// Memory outside the heap.
    pub memory: Memory,
    /// Compression streams and pipes.
    pub(super) outside: Outside,
    /// The order of threads, if it is not the default one.
    pub script: Script,
    /// How the main thread ended, if by an exception.
    pub uncaught: Option<Arc<Ending>>,
    /// How many threads keep the machine from terminating.
    pub(super) non_daemons: u32,
    /// The counts of threads that `ThreadMXBean` reports.
    pub(super) census: Census,
    /// The thread that waits for cleared references.
    pub(super) reference_handler: Option<ThreadId>,
    /// The threads that were started to deliver a signal, with its number.
    pub(super) signals: Map<ThreadId, i32>,
    /// What the program has asked to happen to each signal.
    pub(super) handlers: Map<i32, Handling>,
    /// The places besides the image where the bootstrap class loader looks, once they are opened.
    #[serde(skip)]
    pub(super) boot_path: Cache<Option<Arc<BootPath>>>,
    /// The group of the machine's own threads.
    pub(super) system_group: Global,
    /// Objects that belong to a class and have no field in this JDK, by class and name.
    pub(super) class_attributes: Map<(ClassId, String), Global>,
    /// Where the number of the next `Thread` is kept.
    pub(super) next_thread_id: u64,
    /// How many classes `-verbose:class` has reported.
    pub(super) classes_reported: u32,
    /// The errors of linking that have been raised.
    pub(super) failures: Cache<Failures>,
    /// One more than the place in the table of natives of each method that is bound (JVMS §5.6).
    pub(super) bindings: Cache<Pages<u16, 512>>,
}

impl Platform {
    /// A field of the `Class` object of `class`, also where this JDK leaves it to the machine.
    pub fn class_attribute(&self, m: &Machine, class: ClassId, name: &str) -> Ref {
        let kept = self.class_attributes.get(&(class, name.into())).map(|&global| m.global(global));
        kept.unwrap_or_else(|| m.get(m.global(m.class_state(class).mirror), name))
    }

    pub(super) fn new(program: Program) -> Platform {
        Platform {
            program: Arc::new(program),
            direct: None,
            main_class: None,
            memory: Memory::default(),
            outside: Outside::default(),
            script: Script::default(),
            uncaught: None,
            non_daemons: 1,
            census: Census { live: 1, peak: 1, started: 1 },
            reference_handler: None,
            signals: Map::default(),
            handlers: Map::default(),
            boot_path: Cache::default(),
            system_group: Global::NULL,
            class_attributes: Map::default(),
            next_thread_id: 0,
            classes_reported: 0,
            failures: Cache::default(),
            bindings: Cache::default(),
        }
    }
}
