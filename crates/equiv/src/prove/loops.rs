//! Matching two loops step for step.
//!
//! Where both versions first come to their loops, it is guessed what holds each time that they are there: which variables
//! do not change, which keep their distance from another, and which conditions stay true. They go on from any state in
//! which the guesses hold. Each later arrival must bear all of them out. If one does not, that guess is dropped and the
//! whole proof starts again, so a proof that ends has used none that is wrong.

use super::path::*;
use super::{Failure, Meeting, Proof, Proving};
use crate::graph::*;
use jvmspec_model::machine::primitives::{Binary, Sort};
use jvmspec_model::machine::{Kind, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// What is guessed of one variable. Those of both versions are numbered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Guess {
    /// It has the value with which it first came.
    Unchanged,
    /// It differs by as much as at first from this earlier variable. Only integers may differ at all.
    Like(usize),
    /// It has a value of its type.
    Typed,
}

/// What has turned out wrong at a pair of loops.
#[derive(Default)]
pub struct Shape {
    guesses: FxHashSet<(usize, Guess)>,
    /// The fields and kinds of component that are written. With `is_anything_written`, all are.
    written: FxHashSet<(String, Kind)>,
    is_anything_written: bool,
    /// Whether the loops are also reached for other inputs than at first, or with fewer classes initialized.
    has_other_entry: bool,
    /// The places of wrong facts among those that are tried.
    facts: FxHashSet<usize>,
}

/// A pair of loops, with what is guessed of them.
#[derive(Clone)]
pub struct Cut {
    first: Vec<Slot>,
    guesses: Vec<Option<Guess>>,
    /// The state from which the versions go on.
    slots: Vec<Slot>,
    heap: Id,
    guard: Id,
    initialized: BTreeSet<String>,
    facts: Vec<(usize, Id)>,
    /// How many of the variables are the first version's.
    border: usize,
}

fn is_integer(slot: Slot) -> bool {
    matches!(slot.of, Type::Int | Type::Long)
}

impl Proof<'_> {
    pub(super) fn arrive_at_loops(&mut self, mut meeting: Meeting) -> Proving {
        self.align(&mut meeting.paths);
        let key = meeting.paths.each_ref().map(Path::position);
        let mut shape = self.notes.shapes.remove(&key).unwrap_or_default();
        let result = match self.cuts.get(&key).cloned() {
            Some(cut) => self.check(&cut, &meeting, &mut shape),
            None => self.cut(key.clone(), meeting, &shape),
        };
        self.notes.shapes.insert(key, shape);
        result
    }

    /// The guesses for variable `index`, the best first.
    fn candidates(&self, first: &[Slot], guesses: &[Option<Guess>], index: usize, shape: &Shape) -> Vec<Guess> {
        let changes = |&other: &usize| {
            first[other].of == first[index].of && guesses[other].is_some_and(|it| it != Guess::Unchanged)
        };
        let (equal, apart): (Vec<usize>, _) =
            (0..index).filter(changes).partition(|&other| first[other] == first[index]);
        let like = equal.into_iter().chain(apart.into_iter().filter(|_| is_integer(first[index]))).map(Guess::Like);
        let all = [Guess::Unchanged].into_iter().chain(like).chain([Guess::Typed]);
        all.filter(|&guess| first[index].of != Type::None && !shape.guesses.contains(&(index, guess))).collect()
    }

    /// What variable `index` must be if it is like `other`, which is now `value`.
    fn like(&mut self, first: &[Slot], index: usize, other: usize, value: Id) -> Id {
        if first[index] == first[other] {
            return value;
        }
        let distance = self.graph.binary(Binary::Subtract, first[index].word, first[other].word);
        self.graph.binary(Binary::Add, value, distance)
    }

    /// The versions have come to these loops for the first time.
    fn cut(&mut self, key: [Position; 2], meeting: Meeting, shape: &Shape) -> Proving {
        let Meeting { mut paths, mut initialized, .. } = meeting;
        let (first, border) = (Vec::from_iter(paths.iter().flat_map(Path::slots).copied()), paths[0].slots().count());
        let (mut guesses, mut slots) = (Vec::new(), Vec::<Slot>::new());
        for (index, &slot) in first.iter().enumerate() {
            let guess = self.candidates(&first, &guesses, index, shape).first().copied();
            if guess != Some(Guess::Unchanged) {
                self.side(usize::from(index >= border)).is_no_builder(slot.word)?;
            }
            slots.push(match guess {
                None => EMPTY,
                Some(Guess::Unchanged) => slot,
                Some(Guess::Like(other)) => Slot { word: self.like(&first, index, other, slots[other].word), ..slot },
                Some(Guess::Typed) => Slot { word: self.graph.unknown(slot.of.sort()), ..slot },
            });
            guesses.push(guess);
        }
        let (other, entry_guard) = (self.graph.unknown(Sort::Name), paths[0].guard);
        let mut written = Vec::from_iter(&shape.written);
        written.sort_by_key(|it| &it.0);
        let mut heap = if shape.is_anything_written { other } else { paths[0].heap };
        for (name, kind) in written.into_iter().filter(|_| !shape.is_anything_written) {
            let op = Op::Forget(self.graph.key(name), *kind);
            heap = self.graph.make(op, Sort::Name, &[heap, other]);
        }
        let guard = if shape.has_other_entry { TRUE } else { entry_guard };
        initialized.retain(|_| !shape.has_other_entry);
        paths.iter_mut().flat_map(Path::slots_mut).zip(&slots).for_each(|(slot, new)| *slot = *new);
        paths.iter_mut().for_each(|path| (path.heap, path.guard, path.is_leaving) = (heap, guard, true));
        let mut cut = Cut { first, guesses, slots, heap, guard, initialized, facts: Vec::new(), border };
        if self.strategy.is_deep {
            let tried =
                self.conditions(&paths, &cut)?.into_iter().enumerate().filter(|it| !shape.facts.contains(&it.0));
            cut.facts = tried.filter(|&(_, fact)| self.fact_holds(&cut, fact, &cut.first, entry_guard)).collect();
        }
        let guard = cut.facts.iter().fold(guard, |guard, fact| self.graph.and(guard, fact.1));
        let initialized = cut.initialized.clone();
        self.cuts.insert(key, cut);
        self.part(paths.map(|path| vec![Path { guard, ..path }]), heap, initialized)
    }

    /// The conditions that either version tests next, and their opposites.
    fn conditions(&mut self, paths: &[Path; 2], cut: &Cut) -> Proving<Vec<Id>> {
        self.start = (cut.heap, self.graph.tick(), cut.initialized.clone());
        let mut conditions = Vec::new();
        for (side, path) in paths.iter().enumerate() {
            self.side(side).advance(vec![path.clone()])?;
            for condition in self.knowledge[side].conditions.clone().into_iter().filter(|&it| it > TRUE).take(4) {
                let both = [condition, self.graph.not(condition)];
                conditions.extend(both.into_iter().filter(|it| !conditions.contains(it)).collect::<Vec<_>>());
            }
        }
        Ok(conditions)
    }

    /// Whether `fact` holds for variables with these `values`. One that says anything of the changing heap does not.
    fn fact_holds(&mut self, cut: &Cut, fact: Id, values: &[Slot], guard: Id) -> bool {
        let is_free = |index: &usize| cut.guesses[*index] == Some(Guess::Typed);
        let mut map =
            FxHashMap::from_iter((0..values.len()).filter(is_free).map(|it| (cut.slots[it].word, values[it].word)));
        let newest = cut.first.iter().map(|it| it.word).chain(map.keys().copied()).map(|it| self.graph.age(it)).max();
        let is_of_variables = Some(self.graph.age(fact)) <= newest;
        is_of_variables && {
            let claim = self.graph.substitute(fact, &mut map);
            self.follows(guard, claim, true)
        }
    }

    fn follows(&mut self, guard: Id, claim: Id, may_ask: bool) -> bool {
        let broken = self.graph.without(guard, claim);
        self.graph.is_false(broken) || may_ask && claim != FALSE && self.oracle.rules_out(&self.graph, broken)
    }

    /// The versions have come to these loops again.
    fn check(&mut self, cut: &Cut, meeting: &Meeting, shape: &mut Shape) -> Proving {
        let (now, Path { guard, heap, .. }) =
            (Vec::from_iter(meeting.paths.iter().flat_map(Path::slots).copied()), meeting.paths[0].clone());
        if now.len() != cut.first.len() {
            return Err(Failure::Unsupported("the operand stack has no fixed depth".into()));
        }
        let mut guesses = cut.guesses.clone();
        for index in 0..now.len() {
            if now[index] != cut.first[index] {
                self.side(usize::from(index >= cut.border)).is_no_builder(now[index].word)?;
            }
            while let Some(guess) = guesses[index].filter(|&guess| !self.guess_holds(cut, index, guess, &now, guard)) {
                shape.guesses.insert((index, guess));
                guesses[index] = self.candidates(&cut.first, &guesses, index, shape).first().copied();
            }
        }
        let mut is_wrong = guesses != cut.guesses;
        if !shape.is_anything_written {
            let places = self.written_in_loop(heap, cut.heap);
            shape.is_anything_written = places.is_none();
            is_wrong |= places.is_none();
            for (key, kind) in places.into_iter().flatten() {
                is_wrong |= shape.written.insert((self.graph.text(key).into(), kind));
            }
        }
        if !self.follows(guard, cut.guard, false) || !cut.initialized.is_subset(&meeting.initialized) {
            (shape.has_other_entry, is_wrong) = (true, true);
        }
        if is_wrong {
            // The facts that are tried depend on all the guesses.
            self.notes.shapes.values_mut().chain([shape]).for_each(|shape| shape.facts.clear());
            return Err(Failure::Again);
        }
        let wrong =
            Vec::from_iter(cut.facts.iter().filter(|it| !self.fact_holds(cut, it.1, &now, guard)).map(|it| it.0));
        shape.facts.extend(&wrong);
        if wrong.is_empty() { Ok(()) } else { Err(Failure::Again) }
    }

    fn guess_holds(&mut self, cut: &Cut, index: usize, guess: Guess, now: &[Slot], guard: Id) -> bool {
        let (expected, may_ask) = match guess {
            _ if now[index].of != cut.first[index].of => return false,
            Guess::Typed => return true,
            Guess::Unchanged => (cut.first[index].word, false),
            Guess::Like(other) if now[other].of != now[index].of => return false,
            Guess::Like(other) => {
                (self.like(&cut.first, index, other, now[other].word), other < cut.border && cut.border <= index)
            }
        };
        let same = self.graph.same(now[index].word, expected);
        self.follows(guard, same, may_ask)
    }

    /// The fields and kinds of component in which `heap` may differ from `base`, unless that is any.
    fn written_in_loop(&self, heap: Id, base: Id) -> Option<Vec<(Key, Kind)>> {
        let (mut written, mut seen, mut rest) = (Vec::new(), BTreeSet::from([base]), vec![heap]);
        while let Some(heap) = rest.pop() {
            let Node { op, parts, .. } = self.graph.node(heap);
            match *op {
                _ if !seen.insert(heap) => {}
                Op::Select => rest.extend(&parts[1..]),
                Op::Write(key, kind) | Op::Forget(key, kind) => {
                    written.push((key, kind));
                    rest.push(parts[0]);
                }
                _ => return None,
            }
        }
        Some(written)
    }
}
