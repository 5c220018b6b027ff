//! The states that a pass has seen, and the turns between them.

use crate::jdk::script::Move;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// A state's number, in the order of discovery.
pub type StateId = u32;

struct Seen {
    /// The state that it was first reached from.
    parent: StateId,
    /// Where the moves from there end, in the list of all.
    moves_end: u32,
    stdout: u64,
    /// Whether a turn from here prints or ends the run.
    is_fruitful: bool,
}

/// A graph of states, which starts at state 0.
pub struct Graph {
    numbers: FxHashMap<u128, StateId>,
    states: Vec<Seen>,
    moves: Vec<Move>,
    /// The turns that lead to a state seen before, as that state and their start.
    merges: Vec<(StateId, StateId)>,
}

impl Graph {
    pub fn new() -> Graph {
        let start = Seen { parent: 0, moves_end: 0, stdout: 0, is_fruitful: false };
        Graph { numbers: FxHashMap::default(), states: vec![start], moves: Vec::new(), merges: Vec::new() }
    }

    /// How many states there are.
    pub fn size(&self) -> u64 {
        self.states.len() as u64
    }

    /// Adds a turn, and gives the number of the state that it leads to if that is new.
    pub fn add(&mut self, from: StateId, moves: &[Move], fingerprint: u128, stdout: u64) -> Option<StateId> {
        self.states[from as usize].is_fruitful |= self.states[from as usize].stdout != stdout;
        match self.numbers.entry(fingerprint) {
            Entry::Occupied(known) => {
                self.merges.push((*known.get(), from));
                None
            }
            Entry::Vacant(new) => {
                self.moves.extend_from_slice(moves);
                self.states.push(Seen { parent: from, moves_end: self.moves.len() as u32, stdout, is_fruitful: false });
                Some(*new.insert(self.states.len() as StateId - 1))
            }
        }
    }

    /// Notes that the run can end from `state`.
    pub fn add_ending(&mut self, state: StateId) {
        self.states[state as usize].is_fruitful = true;
    }

    /// The moves that first led to `state`.
    pub fn path_to(&self, state: StateId) -> Vec<Move> {
        let up = std::iter::successors(Some(state as usize), |&state| Some(self.states[state].parent as usize));
        let turns: Vec<usize> = up.take_while(|&state| state > 0).collect();
        let moves_of = |&state: &usize| {
            &self.moves[self.states[state - 1].moves_end as usize..self.states[state].moves_end as usize]
        };
        turns.iter().rev().flat_map(moves_of).cloned().collect()
    }

    /// For each output, the first state after which nothing can be printed and the run cannot end.
    pub fn endless(mut self) -> Vec<Vec<Move>> {
        self.merges.sort_unstable();
        let mut to_visit: Vec<StateId> =
            (0..).zip(&self.states).filter(|state| state.1.is_fruitful).map(|state| state.0).collect();
        while let Some(state) = to_visit.pop() {
            let merged = &self.merges[self.merges.partition_point(|merge| merge.0 < state)..];
            let merged = merged.iter().take_while(|merge| merge.0 == state).map(|merge| merge.1);
            for before in merged.chain([self.states[state as usize].parent]) {
                if !std::mem::replace(&mut self.states[before as usize].is_fruitful, true) {
                    to_visit.push(before);
                }
            }
        }
        let mut outputs = FxHashSet::default();
        let barren = (0..).zip(&self.states).filter(|(_, state)| !state.is_fruitful && outputs.insert(state.stdout));
        barren.map(|(state, _)| self.path_to(state)).collect()
    }
}
