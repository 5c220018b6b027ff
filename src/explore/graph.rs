//! The states that a pass has seen, and the turns between them.

use super::turn::Sight;
use crate::jdk::script::Move;
use crate::model::machine::ThreadId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// A state's number, in the order of discovery.
pub type StateId = u32;

/// Stands for every state in which the run has ended.
pub const END: StateId = 1;

#[derive(Default)]
struct Seen {
    /// The state that a schedule comes to it from, and where the moves from there are in the list of all.
    parent: StateId,
    moves: Range<u32>,
    stdout: u64,
    /// Where its threads are, if a long time-out is held back in it.
    position: Option<u64>,
}

/// A turn from one state to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: StateId,
    pub to: StateId,
    pub thread: ThreadId,
    pub sight: Sight,
}

/// A graph of states, which starts at state 0.
pub struct Graph {
    numbers: FxHashMap<u128, StateId>,
    states: Vec<Seen>,
    moves: Vec<Move>,
    edges: Vec<Edge>,
    /// The moves of the turns that end with a plain read of an older write, by the states that they connect.
    stale_moves: FxHashMap<(StateId, StateId), Vec<Move>>,
}

impl Graph {
    pub fn new() -> Graph {
        let states = vec![Seen::default(), Seen::default()];
        let (numbers, moves, edges, stale_moves) = Default::default();
        Graph { numbers, states, moves, edges, stale_moves }
    }

    /// How many states there are.
    pub fn size(&self) -> u64 {
        self.states.len() as u64 - 1
    }

    /// The number of a state, and whether it is new.
    pub fn add_state(&mut self, fingerprint: u128, stdout: u64) -> (StateId, bool) {
        let next = self.states.len() as StateId;
        let state = *self.numbers.entry(fingerprint).or_insert(next);
        self.states.extend((state == next).then(|| Seen { stdout, ..Seen::default() }));
        (state, state == next)
    }

    pub fn add_edge(&mut self, edge: Edge, moves: Vec<Move>) {
        if edge.sight == Sight::OlderPlainly {
            self.stale_moves.insert((edge.from, edge.to), moves);
        }
        self.edges.push(edge);
    }

    /// Makes the schedule of `state` that of `parent`, followed by `moves`.
    pub fn set_path(&mut self, state: StateId, parent: StateId, moves: &[Move]) {
        let (seen, start) = (&mut self.states[state as usize], self.moves.len() as u32);
        self.moves.extend_from_slice(moves);
        (seen.parent, seen.moves) = (parent, start..self.moves.len() as u32);
    }

    /// Notes that a long time-out is held back in `state`.
    pub fn hold_back(&mut self, state: StateId, position: u64) {
        self.states[state as usize].position = Some(position);
    }

    /// The moves that lead to `state`.
    pub fn path_to(&self, state: StateId) -> Vec<Move> {
        let up = std::iter::successors(Some(state), |&state| Some(self.states[state as usize].parent));
        let turns = Vec::from_iter(up.take_while(|&state| state > 0).map(|state| &self.states[state as usize].moves));
        turns.iter().rev().flat_map(|moves| &self.moves[moves.start as usize..moves.end as usize]).cloned().collect()
    }

    /// The states after which nothing can be printed and the run cannot end.
    pub fn barren(&self) -> Vec<StateId> {
        let stdout = |state: StateId| self.states[state as usize].stdout;
        let fruitful = self.edges.iter().filter(|edge| edge.to == END || stdout(edge.from) != stdout(edge.to));
        let (backward, mut marks) = (Links::new(self.edges.iter().map(|it| (it.to, it.from))), self.no_marks());
        fruitful.map(|edge| edge.from).chain([END]).for_each(|state| backward.mark(state, &mut marks, 0, &mut |_| {}));
        (0..).zip(marks).filter(|(_, mark)| mark.is_none()).map(|(state, _)| state).collect()
    }

    /// The position of the last of `states` in which a long time-out is held back.
    pub fn last_held_back(&self, states: &[StateId]) -> Option<u64> {
        states.iter().rev().find_map(|&state| self.states[state as usize].position)
    }

    /// The plain reads of older writes that lie on a cycle in which every thread that can run does.
    /// Nothing obliges such a read ever to see a newer one (JLS §17.4.9), as it does a read of any other mode.
    fn stale_cycles(&self) -> Vec<Edge> {
        if self.stale_moves.is_empty() {
            return Vec::new();
        }
        let repeatable = || self.edges.iter().filter(|edge| edge.sight != Sight::Older);
        let forward = Links::new(repeatable().map(|edge| (edge.from, edge.to)));
        let backward = Links::new(repeatable().map(|edge| (edge.to, edge.from)));
        // Kosaraju's algorithm gives each state the strongly connected component that it is in.
        let (mut visited, mut finished, mut components) = (self.no_marks(), Vec::new(), self.no_marks());
        (0..self.states.len() as StateId).for_each(|it| forward.mark(it, &mut visited, 0, &mut |it| finished.push(it)));
        finished.iter().rev().for_each(|&state| backward.mark(state, &mut components, state, &mut |_| {}));
        let component = |state: StateId| components[state as usize];
        let inner = || repeatable().filter(|edge| component(edge.from) == component(edge.to));
        let running: FxHashSet<_> = inner().map(|edge| (component(edge.from), edge.thread)).collect();
        let able = self.edges.iter().map(|edge| (component(edge.from), edge.thread));
        let unfair: FxHashSet<_> = able.filter(|it| !running.contains(it)).map(|it| it.0).collect();
        let stale = inner().filter(|edge| edge.sight == Sight::OlderPlainly && !unfair.contains(&component(edge.from)));
        stale.copied().collect()
    }

    /// For each output, the moves to the first place from which a run can go on for ever without printing more.
    pub fn endless(&self, barren: Vec<StateId>) -> Vec<Vec<Move>> {
        let stale =
            self.stale_cycles().into_iter().map(|edge| (edge.from, &self.stale_moves[&(edge.from, edge.to)][..]));
        let (all, mut outputs) = (barren.into_iter().map(|state| (state, &[][..])).chain(stale), FxHashSet::default());
        let firsts = all.filter(|&(state, _)| outputs.insert(self.states[state as usize].stdout));
        firsts.map(|(state, more)| [&self.path_to(state)[..], more].concat()).collect()
    }

    fn no_marks(&self) -> Vec<Option<StateId>> {
        vec![None; self.states.len()]
    }
}

/// Pairs of states, sorted.
struct Links(Vec<(StateId, StateId)>);

impl Links {
    fn new(pairs: impl Iterator<Item = (StateId, StateId)>) -> Links {
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        Links(pairs)
    }

    /// Gives `mark` to all that have none and can be reached from `start`, depth first, and tells as each is finished.
    fn mark(&self, start: StateId, marks: &mut [Option<StateId>], mark: StateId, finish: &mut dyn FnMut(StateId)) {
        let mut to_do = vec![(start, false)];
        while let Some((state, is_finished)) = to_do.pop() {
            if is_finished {
                finish(state);
            } else if marks[state as usize].is_none() {
                marks[state as usize] = Some(mark);
                to_do.push((state, true));
                let links = &self.0[self.0.partition_point(|link| link.0 < state)..];
                to_do.extend(links.iter().take_while(|link| link.0 == state).map(|link| (link.1, false)));
            }
        }
    }
}
