//! What all turns of a search share, and what one path carries beside its machine.

use super::Options;
use super::code::Methods;
use super::footprint::{Access, Place, Variable};
use super::report::Uncaught;
use super::start::Preparation;
use crate::jdk::Vm;
use crate::model::machine::storage::scramble;
use crate::model::machine::{Ending, Machine, Thread, ThreadId};
use crate::model::step::Edit;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

/// The memory model's view of a path.
pub type Memory = crate::model::memory::Memory<Place, Access>;

/// What a pass must know from its start. All of it only grows.
#[derive(Clone, Default)]
pub struct Learned {
    /// The points whose operations end a turn.
    pub contended: FxHashSet<u64>,
    /// Whether the program looks at what its threads are doing.
    pub shows_activities: bool,
    /// The threads that are interrupted on some path.
    pub interrupted: FxHashSet<ThreadId>,
    /// Whether the program has a data race.
    pub has_race: bool,
    /// Whether it has an opaque, acquiring or releasing access.
    pub uses_modes: bool,
    /// The variables that race or have such an access. Only their older writes are kept.
    pub weak: FxHashSet<Variable>,
    /// The [positions](position) in which threads only spin, so that long time-outs expire too.
    pub spinning: FxHashSet<u64>,
}

impl Learned {
    pub fn size(&self) -> usize {
        let flags = usize::from(self.shows_activities) + usize::from(self.has_race) + usize::from(self.uses_modes);
        self.contended.len() + self.interrupted.len() + self.weak.len() + self.spinning.len() + flags
    }

    /// Without a race or a weak mode every run is sequentially consistent (JLS §17.4.5), so no history is needed.
    pub fn needs_memory(&self) -> bool {
        self.has_race || self.uses_modes
    }
}

/// What all turns of a search share.
pub struct Context {
    pub options: Options,
    pub methods: Methods,
    pub learned: Learned,
    /// The most steps of a turn.
    pub turn_steps: u64,
    /// Linking that turns have had to do.
    pub needs: Vec<Preparation>,
    /// What the program could do that the memory model here does not offer.
    pub uncovered: BTreeSet<String>,
    /// Whether turns follow a schedule. Then they keep to their steps, and the older writes of all variables are kept.
    pub is_replay: bool,
    /// Whether turns tell in words what they do.
    pub narrates: bool,
    uniques: u64,
}

impl Context {
    pub fn new(options: &Options) -> Context {
        Context {
            options: options.clone(),
            methods: Methods::new(options.inside_locks),
            learned: Learned { shows_activities: !options.reduction, ..Learned::default() },
            turn_steps: 0,
            needs: Vec::new(),
            uncovered: BTreeSet::new(),
            is_replay: false,
            narrates: false,
            uniques: 0,
        }
    }

    /// A number that has not been given before.
    pub fn unique(&mut self) -> u64 {
        self.uniques += 1;
        self.uniques
    }

    /// Whether the older writes of `variable` are kept.
    pub fn keeps(&self, variable: Variable) -> bool {
        self.is_replay || self.learned.weak.contains(&variable)
    }
}

/// A state, with what is known of the path to it.
#[derive(Clone)]
pub struct Node {
    pub vm: Vm,
    pub trail: Trail,
    pub memory: Option<Memory>,
}

impl Node {
    /// The same state, ended because no thread can go on.
    pub fn deadlocked(&self) -> Node {
        let mut node = self.clone();
        node.vm.edit(Edit::End(Ending::Deadlock));
        node
    }
}

/// What a path has done that its machine does not show, or not cheaply.
#[derive(Clone, Default, Hash)]
pub struct Trail {
    /// A hash of standard output.
    pub stdout: u64,
    /// A hash of what has been done outside the heap.
    pub world: u64,
    /// The exceptions that have ended threads, sorted.
    pub uncaught: Arc<Vec<Uncaught>>,
}

impl Trail {
    pub fn add_to_world(&mut self, event: impl Hash) {
        self.world = scramble(self.world) ^ FxBuildHasher.hash_one(event);
    }

    pub fn add_to_stdout(&mut self, bytes: &[u8]) {
        self.stdout = bytes.iter().fold(self.stdout, |hash, &byte| scramble(hash) ^ u64::from(byte));
    }
}

/// A hash of where `thread` is in its code.
pub fn place_in_code(thread: &Thread) -> u64 {
    thread.frames.iter().fold(0, |all, frame| scramble(all ^ FxBuildHasher.hash_one(frame.place())))
}

/// A hash of where all threads are.
pub fn position(m: &Machine) -> u64 {
    m.threads().fold(0, |all, thread| scramble(all ^ place_in_code(thread)))
}
