//! Proving that two methods do the same.
//!
//! Both run on formulas, each by itself, until it does something that others can see, comes to a loop, or ends. Wherever
//! the two can stop for the same inputs, they must be about to do the same, on heaps that hold the same. They then go
//! on together from a heap of which nothing is known. Paths that meet again are merged.

mod calls;
mod library;
mod loops;
mod objects;
mod oracle;
mod path;
mod side;

pub use oracle::{Hints, Oracle};

use crate::graph::*;
use crate::version::{Version, text};
use jvmspec_model::classfile::descriptor;
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::{Kind, MethodId, Type};
use loops::{Cut, Shape};
use path::{Action, Frame, Path, Position, Slot, Stop};
use rustc_hash::{FxHashMap, FxHashSet};
use side::{Knowledge, Side};
use std::collections::{BTreeMap, BTreeSet};

/// One way to go about a proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    /// Whether to look into every callee that cannot be overridden, and to seek facts that hold in loops.
    pub is_deep: bool,
    /// Follow loops for up to so many rounds, in place of matching them. That proves something only if none goes on.
    pub rounds: Option<u32>,
}

/// What is known of the other methods.
#[derive(Default)]
pub struct Callees {
    /// Those that both versions have.
    pub paired: FxHashSet<String>,
    /// Those of them that have not been shown to be equal.
    pub unequal: FxHashSet<String>,
}

/// Why there is no proof.
#[derive(Debug)]
pub enum Failure {
    /// A guess was wrong, and has been noted. The proof starts again.
    Again,
    /// The versions may differ in this way, perhaps for these inputs.
    Open(String, Option<Box<Hints>>),
    /// No strategy will do better.
    Unsupported(String),
}

type Proving<T = ()> = Result<T, Failure>;

/// What proofs of one pair have come across.
#[derive(Default)]
pub struct Notes {
    pub has_loop: bool,
    /// The private and static callees that were taken to be equal.
    pub assumed: BTreeSet<String>,
    /// The constructors of a `StringBuilder` that is used for more than one concatenation, for each side.
    real_builders: [FxHashSet<(MethodId, u32)>; 2],
    shapes: FxHashMap<[Position; 2], Shape>,
}

/// Both versions where they are about to do the same.
#[derive(Clone)]
struct Meeting {
    paths: [Path; 2],
    /// What each does, unless they are at loops.
    actions: Option<[Action; 2]>,
    initialized: BTreeSet<String>,
}

/// The order of meetings: by their places, and there loops first, then initializations, then other actions.
type Turn = ([Position; 2], Option<(bool, String)>);

struct Proof<'a> {
    graph: Graph,
    versions: &'a mut [Version; 2],
    callees: &'a Callees,
    strategy: Strategy,
    oracle: &'a mut Oracle,
    notes: &'a mut Notes,
    knowledge: [Knowledge; 2],
    queue: BTreeMap<Turn, Meeting>,
    cuts: FxHashMap<[Position; 2], Cut>,
    /// The unknown arguments and heap.
    inputs: (Vec<Id>, Id),
    /// What held when the two last parted: the heap, the time, and the classes that had been initialized.
    start: (Id, u32, BTreeSet<String>),
}

/// Proves that two `methods` with the same descriptor, whose classes are linked, do the same.
pub fn prove(
    versions: &mut [Version; 2],
    methods: [MethodId; 2],
    callees: &Callees,
    strategy: Strategy,
    oracle: &mut Oracle,
    notes: &mut Notes,
) -> Proving {
    notes.shapes.clear();
    for _ in 0..200 {
        notes.assumed.clear();
        let (knowledge, queue, cuts) = Default::default();
        let (graph, inputs, start) = (Graph::new(), (Vec::new(), NULL), (NULL, 0, BTreeSet::new()));
        let mut proof =
            Proof { graph, versions, callees, strategy, oracle, notes, knowledge, queue, cuts, inputs, start };
        match proof.run(methods) {
            _ if proof.graph.is_spent() => break,
            Err(Failure::Again) => {}
            result => return result,
        }
    }
    Err(too_large())
}

fn too_large() -> Failure {
    Failure::Open("the method is too complex".into(), None)
}

impl Proof<'_> {
    fn run(&mut self, methods: [MethodId; 2]) -> Proving {
        let [a, b] = [0, 1].map(|side| self.versions[side].m().method(methods[side]).is_synchronized());
        if a != b {
            return Err(Failure::Unsupported("only one version is synchronized".into()));
        }
        let paths = self.enter(methods);
        self.part(paths.map(|path| vec![path]), self.inputs.1, BTreeSet::new())?;
        while let Some((_, meeting)) = self.queue.pop_first() {
            match meeting.actions.clone() {
                Some(actions) => self.act(meeting, actions)?,
                None => self.arrive_at_loops(meeting)?,
            }
        }
        match self.strategy.rounds.filter(|_| self.knowledge.iter().any(|it| it.is_cut_short)) {
            Some(rounds) => Err(Failure::Open(format!("loops were followed for only {rounds} rounds"), None)),
            None => Ok(()),
        }
    }

    /// The first frames, with the same unknown arguments.
    fn enter(&mut self, methods: [MethodId; 2]) -> [Path; 2] {
        let types = [0, 1].map(|side| {
            let (m, method) = (self.versions[side].m(), self.versions[side].m().method(methods[side]));
            let this = (!method.flags.is_static()).then(|| text(&m.descriptor_of(method.class)));
            Vec::from_iter(
                this.into_iter().chain(descriptor::parameters(m.signature(methods[side]).1).map(|it| text(it))),
            )
        });
        let (mut arguments, mut guard) = (Vec::new(), TRUE);
        for (before, after) in types[0].iter().zip(&types[1]) {
            let (held, value) = self.unknown([before, after]);
            self.inputs.0.push(held);
            arguments.extend(path::slots(value));
        }
        if !self.versions[0].m().method(methods[0]).flags.is_static() {
            let is_null = self.graph.same(arguments[0].word, NULL);
            guard = self.graph.not(is_null);
        }
        self.inputs.1 = self.graph.unknown(Sort::Name);
        [0, 1].map(|side| {
            Path::new(Frame::new(self.versions[side].m(), methods[side], arguments.clone()), self.inputs.1, guard)
        })
    }

    /// A new unknown of the type that each version has a descriptor for: as it is held, and as an operand.
    fn unknown(&mut self, descriptors: [&String; 2]) -> (Id, Slot) {
        let kind = Kind::of(descriptors[0].as_bytes());
        let (held, word) = self.graph.unknown_of(kind);
        for (knowledge, descriptor) in self.knowledge.iter_mut().zip(descriptors).filter(|_| kind == Kind::Reference) {
            knowledge.declared.insert(self.graph.node(word).op, descriptor.clone());
        }
        (held, Slot { of: kind.computational_type(), word })
    }

    fn side(&mut self, side: usize) -> Side<'_> {
        let Proof { graph, versions, callees, strategy, oracle, notes, knowledge, start, .. } = self;
        let (version, knowledge, (_, time, initialized)) = (&mut versions[side], &mut knowledge[side], start);
        let (strategy, time, queue, stops) = (*strategy, *time, BTreeMap::new(), Vec::new());
        Side { graph, version, side, callees, strategy, oracle, notes, knowledge, time, initialized, queue, stops }
    }

    /// Lets each version go on by itself from one `heap`, and compares where they stop.
    fn part(&mut self, paths: [Vec<Path>; 2], heap: Id, initialized: BTreeSet<String>) -> Proving {
        self.start = (heap, self.graph.tick(), initialized);
        let [before, after] = paths;
        let stops = [self.side(0).advance(before)?, self.side(1).advance(after)?];
        self.compare(&stops[0], &stops[1], 0)
    }

    /// The paths of one version exclude each other, so two with the same guard meet no others.
    fn compare(&mut self, before: &[(Path, Stop)], after: &[(Path, Stop)], lag: u32) -> Proving {
        let has = |stops: &[(Path, Stop)], guard: Id| stops.iter().any(|it| it.0.guard == guard);
        for (a, b) in before.iter().flat_map(|a| after.iter().map(move |b| (a, b))) {
            if a.0.guard == b.0.guard || !has(after, a.0.guard) && !has(before, b.0.guard) {
                let guard = self.graph.and(a.0.guard, b.0.guard);
                if !self.graph.is_false(guard) {
                    self.meet([a, b], guard, lag)?;
                }
            }
        }
        Ok(())
    }

    /// For the inputs that `guard` allows, the versions have these `stops`. One has passed `lag` loops by itself.
    fn meet(&mut self, stops: [&(Path, Stop); 2], guard: Id, lag: u32) -> Proving {
        let goes_on = stops.iter().any(|it| matches!(it.1, Stop::Loop | Stop::Action(_)));
        if goes_on && stops.iter().all(|it| it.0.guard != guard) && self.oracle.rules_out(&self.graph, guard) {
            return Ok(());
        }
        let mut paths = stops.map(|it| Path { guard, ..it.0.clone() });
        let (values, actions) = match [&stops[0].1, &stops[1].1] {
            [Stop::Loop, Stop::Loop] => (Vec::new(), None),
            [Stop::Loop, _] | [_, Stop::Loop] if lag < 3 => {
                let side = usize::from(!matches!(stops[0].1, Stop::Loop));
                let ahead = self.side(side).advance(vec![Path { is_leaving: true, ..paths[side].clone() }])?;
                let other = [(paths[1 - side].clone(), stops[1 - side].1.clone())];
                return if side == 0 {
                    self.compare(&ahead, &other, lag + 1)
                } else {
                    self.compare(&other, &ahead, lag + 1)
                };
            }
            [Stop::Action(a), Stop::Action(b)] if a.what == b.what && a.operands.len() == b.operands.len() => {
                (a.operands.iter().copied().zip(b.operands.iter().copied()).collect(), Some([a.clone(), b.clone()]))
            }
            [Stop::Return(a), Stop::Return(b)] => (Vec::from_iter(a.zip(*b)), None),
            [Stop::Throw(a), Stop::Throw(b)] => (vec![(*a, *b)], None),
            [a, b] => return self.require(guard, FALSE, || format!("one version may {a} where the other would {b}")),
        };
        let stop = &stops[0].1;
        for (a, b) in values {
            let [a, b] = [a, b].map(|value| self.graph.settled(value, guard));
            let same = self.graph.same(a, b);
            self.require(guard, same, || format!("the versions may {stop} with different values"))?;
        }
        let same = self.graph.same_heap([paths[0].heap, paths[1].heap], self.start.0, guard);
        self.require(guard, same, || format!("the versions may have written different values before they {stop}"))?;
        if goes_on {
            let heap = self.graph.settled(paths[0].heap, guard);
            paths.iter_mut().for_each(|path| (path.heap, path.made) = (heap, Vec::new()));
            self.enqueue(Meeting { paths, actions, initialized: self.start.2.clone() })?;
        }
        Ok(())
    }

    /// Fails unless `claim` holds wherever `guard` does.
    fn require(&mut self, guard: Id, claim: Id, otherwise: impl FnOnce() -> String) -> Proving {
        let broken = self.graph.without(guard, claim);
        self.oracle
            .refute(&self.graph, broken, &self.inputs)
            .map_err(|(why, hints)| Failure::Open(otherwise() + &why, hints))
    }

    fn enqueue(&mut self, mut meeting: Meeting) -> Proving {
        let action = meeting.actions.as_ref().map(|[it, _]| (it.initializes.is_none(), it.what.clone()));
        let key = (meeting.paths.each_ref().map(Path::position), action);
        if let Some(other) = self.queue.remove(&key) {
            if meeting.actions.iter().flatten().zip(other.actions.iter().flatten()).any(|(a, b)| a.then != b.then) {
                return Err(too_large());
            }
            meeting.initialized.retain(|class| other.initialized.contains(class));
            for (side, path) in other.paths.iter().enumerate() {
                self.side(side).merge(&mut meeting.paths[side], path)?;
            }
        }
        self.queue.insert(key, meeting);
        Ok(())
    }

    /// Both versions do the same, which may change anything in the heap, and get the same result or exception.
    fn act(&mut self, mut meeting: Meeting, actions: [Action; 2]) -> Proving {
        self.align(&mut meeting.paths);
        let Meeting { paths, mut initialized, .. } = meeting;
        let heap = self.graph.unknown(Sort::Name);
        let result = (actions[0].result != "V").then(|| self.unknown([&actions[0].result, &actions[1].result]).1);
        let thrown = if actions[0].throws { self.unknown([&"Ljava/lang/Throwable;".into(); 2]).1.word } else { NULL };
        let mut next = [Vec::new(), Vec::new()];
        for (side, path) in paths.into_iter().enumerate() {
            next[side] = self.side(side).resume(Path { heap, ..path }, &actions[side], result, thrown)?;
        }
        if let Some(class) = &actions[0].initializes {
            // Only where it has succeeded is a class initialized.
            let failed = next.each_mut().map(|paths| paths.extract_if(.., |path| !path.is_leaving).collect());
            self.part(failed, heap, initialized.clone())?;
            initialized.insert(class.clone());
        }
        self.part(next, heap, initialized)
    }

    /// Where a value of the second version is one of the first in other words, it is given those words.
    fn align(&mut self, [before, after]: &mut [Path; 2]) {
        let (graph, guard) = (&mut self.graph, before.guard);
        for slot in before.slots_mut().chain(after.slots_mut()) {
            slot.word = graph.settled(slot.word, guard);
        }
        let known: Vec<Id> = before.slots().filter(|slot| slot.of != Type::None).map(|slot| slot.word).collect();
        for slot in after.slots_mut().filter(|slot| slot.of != Type::None && !known.contains(&slot.word)) {
            let agrees = |&other: &Id| {
                let agree = graph.agree(slot.word, other);
                agree != FALSE && graph.without(guard, agree) == FALSE
            };
            slot.word = known.iter().copied().find(agrees).unwrap_or(slot.word);
        }
    }
}
