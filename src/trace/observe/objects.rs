//! The numbers that a trace gives objects.

use crate::jdk::Vm;
use crate::model::machine::Machine;
use rustc_hash::{FxHashMap, FxHashSet};

/// Says when a table of objects has grown enough to be worth clearing of the dead.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sweeper(usize);

impl Sweeper {
    const LEAST: usize = 1 << 16;

    #[inline]
    fn is_due(self, size: usize) -> bool {
        size > self.0.max(Self::LEAST)
    }

    /// The identities of the objects in the heap, if it is time to sweep a table of `size` entries.
    #[inline]
    pub fn due(&mut self, size: usize, m: &Machine, holds: impl Fn(u32) -> bool) -> Option<FxHashSet<u32>> {
        self.is_due(size).then(|| {
            let living: FxHashSet<_> = m.objects().map(|it| m.heap.identity(it)).filter(|&it| holds(it)).collect();
            self.0 = (2 * living.len()).max(m.heap.used() as usize / 256);
            living
        })
    }
}

/// What is known of an object that has appeared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    /// Its number.
    pub number: u32,
    /// The identity hash that the trace gave it.
    pub hash: Option<i32>,
    /// Whether the library chose its class.
    pub is_foreign: bool,
}

/// A one-to-one match of the model's objects, by identity, with numbers. It forgets those that are collected.
#[derive(Clone, Debug, Default)]
pub struct Objects {
    known: FxHashMap<u32, Known>,
    taken: FxHashSet<u32>,
    /// The lengths of class files that the program has read, each with that of the recorder's copy.
    lengths: FxHashSet<(i32, i32)>,
    highest: u32,
    sweeper: Sweeper,
}

impl Objects {
    /// The number of an object, if it has appeared.
    #[inline]
    pub fn number(&self, identity: u32) -> Option<u32> {
        self.known.get(&identity).map(|known| known.number)
    }

    /// The identity hash that the trace gave an object.
    pub fn hash(&self, identity: u32) -> Option<i32> {
        self.known.get(&identity)?.hash
    }

    /// Whether the library chose the class of an object.
    pub fn is_foreign(&self, identity: u32) -> bool {
        self.known.get(&identity).is_none_or(|known| known.is_foreign)
    }

    /// Whether some object has this number.
    pub fn is_taken(&self, number: u32) -> bool {
        self.taken.contains(&number)
    }

    /// A number that no object has had.
    pub fn next_number(&self) -> u32 {
        self.highest.wrapping_add(1)
    }

    /// Gives an object its number.
    pub fn bind(&mut self, identity: u32, known: Known) {
        self.known.insert(identity, known);
        self.taken.insert(known.number);
        self.highest = self.highest.max(known.number);
    }

    /// Notes that a class file of the length `ours` had the length `theirs` once the recorder had rewritten it.
    pub fn match_lengths(&mut self, ours: i32, theirs: i32) {
        self.lengths.insert((ours, theirs));
    }

    /// Whether two numbers have been [matched](Self::match_lengths).
    #[cold]
    pub fn are_lengths_of_one_file(&self, ours: i32, theirs: i32) -> bool {
        self.lengths.contains(&(ours, theirs))
    }

    /// Now and then collects the garbage of `vm`, which no program can tell, and forgets it.
    #[inline]
    pub fn sweep(&mut self, vm: &mut Vm) {
        if self.sweeper.is_due(self.known.len()) {
            vm.collect();
        }
        if let Some(living) = self.sweeper.due(self.known.len(), vm, |identity| self.known.contains_key(&identity)) {
            self.known.retain(|identity, _| living.contains(identity));
            self.taken = self.known.values().map(|known| known.number).collect();
        }
    }
}
