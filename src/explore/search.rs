//! The search: passes over all states, until one learns nothing new.

use super::choices::{Choice, awaited, choices, first_long_timeout};
use super::context::{Context, Memory, Node, Trail, position};
use super::deadline::Deadline;
use super::findings::Findings;
use super::fingerprint::{Base, Printer};
use super::footprint::{Access, Footprint, Order, Use};
use super::graph::{END, Edge, Graph, StateId};
use super::replay::Replayer;
use super::report::{Limit, Progress, Report};
use super::sample::Samplers;
use super::start::{Preparation, Start};
use super::turn::{Runner, Sight, Turn};
use super::{Options, Schedule};
use crate::jdk::script::Move;
use crate::jdk::stack::Site;
use crate::model::machine::MethodId;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// So many random walks in a row must learn nothing before a pass begins, and one more for so many states of a pass
/// that was in vain.
const QUIET_WALKS: u64 = 8;
const STATES_A_WALK: u64 = 500;

/// The most turns of a walk.
const WALK_TURNS: u32 = 400;

/// The most steps of a turn. The first walk has less, so that it does not follow a loop for long to learn its end.
const TURN_STEPS: u64 = 4_000_000;
const FIRST_TURN_STEPS: u64 = 5_000;

/// The search is breadth first, which gives short schedules, while fewer states than this wait to be expanded.
const BREADTH: usize = 20_000;

/// The most states that may wait. Each takes some tens of kilobytes.
const MOST_WAITING: usize = 60_000;

/// A search that has taken so long is joined by samplers.
const STALL: Duration = Duration::from_millis(100);

/// A state, and the earlier one that its fingerprint tells the changes from.
type Based = (Node, Rc<Base>);

/// The moves that lead to a node. They are seldom needed.
type Path<'a> = &'a dyn Fn() -> Vec<Move>;

pub struct Search<'a> {
    progress: &'a mut dyn FnMut(Progress),
    deadline: Arc<Deadline>,
    context: Context,
    /// The start as it was found, and with the preparations.
    bare: Start,
    start: Start,
    /// The preparations that have been learned, and all that were tried.
    prepared: Vec<Preparation>,
    tried: FxHashSet<Preparation>,
    /// The state that passes start from, and the schedule that leads there.
    root: Based,
    prelude: Schedule,
    /// The pairs of points that are known to race.
    racing: FxHashSet<(u64, u64)>,
    findings: Findings,
    samplers: Option<Samplers>,
    /// When they join.
    stall: Duration,
    random: fastrand::Rng,
    passes: u32,
    states: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        start: Start,
        options: &Options,
        deadline: Arc<Deadline>,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let mut context = Context::new(options);
        Search {
            progress,
            root: root(&mut context, &start),
            prelude: Schedule::new(options.processors, &[]),
            context,
            bare: start.clone(),
            start,
            prepared: Vec::new(),
            tried: FxHashSet::default(),
            racing: FxHashSet::default(),
            findings: Findings::new(options, &deadline),
            samplers: None,
            stall: deadline.elapsed() + STALL,
            deadline,
            random: fastrand::Rng::with_seed(1),
            passes: 0,
            states: 0,
        }
    }

    /// Searches until a pass is complete or a limit is reached.
    pub fn run(mut self) -> Report {
        let limit = self.search().err();
        if let (Some(Limit::Memory), Some(samplers)) = (limit, &mut self.samplers) {
            samplers.add(&self.context, &self.root.0, &self.prelude, &self.deadline);
            while self.check_time().is_ok() {
                std::thread::sleep(STALL);
            }
        }
        self.deadline.bring_forward(Duration::ZERO, Limit::Finding);
        let (sampled, samples) = self.samplers.map(Samplers::finish).unwrap_or_default();
        // A complete search has all that they have, and is the same every time without them.
        self.findings.first_failure =
            sampled.iter().chain([&self.findings]).filter_map(|findings| findings.first_failure).min();
        sampled.into_iter().filter(|_| limit.is_some()).for_each(|findings| self.findings.merge(findings));
        let mut report =
            Report::new(self.findings, limit, self.context.uncovered, &self.context.options, Some(&self.bare));
        (report.states, report.passes, report.samples) = (self.states, self.passes, samples);
        report.time = self.deadline.elapsed();
        report
    }

    fn search(&mut self) -> Result<(), Limit> {
        self.context.turn_steps = FIRST_TURN_STEPS;
        self.walk()?;
        self.context.turn_steps = TURN_STEPS;
        loop {
            let mut quiet = 0;
            while quiet < QUIET_WALKS + self.states / STATES_A_WALK {
                if self.prelude.preparations().len() < self.prepared.len() {
                    self.root = root(&mut self.context, &self.start);
                    self.prelude = Schedule::new(self.context.options.processors, &self.prepared);
                }
                self.root.0.memory = self.context.learned.needs_memory().then(Memory::default);
                let known = self.knowledge();
                self.walk()?;
                quiet = if known == self.knowledge() { quiet + 1 } else { 0 };
            }
            if self.pass()? {
                return Ok(());
            }
        }
    }

    /// How much has been learned that a pass must know from its start, and how much that only makes it quicker.
    fn knowledge(&self) -> (usize, usize) {
        (self.context.learned.size(), self.prepared.len())
    }

    fn check_time(&mut self) -> Result<(), Limit> {
        let (elapsed, outcomes) = (self.deadline.elapsed(), self.findings.outcomes.len());
        (self.progress)(Progress { elapsed, pass: self.passes, states: self.states, outcomes });
        if elapsed > self.stall && self.samplers.is_none() {
            let samplers = self.samplers.insert(Samplers::default());
            (0..self.context.options.samplers)
                .for_each(|_| samplers.add(&self.context, &self.root.0, &self.prelude, &self.deadline));
        }
        self.deadline.check()
    }

    /// Follows one random path. That finds most points of contention much sooner than a pass would.
    fn walk(&mut self) -> Result<(), Limit> {
        let (mut at, mut path, mut last, loyalty) = (self.root.clone(), Vec::new(), None, self.random.f32());
        let (mut printer, mut seen) = (Printer::default(), FxHashSet::default());
        for _ in 0..WALK_TURNS {
            self.check_time()?;
            let mut turns = self.expand(&at.0, &|| path.clone());
            let same =
                turns.iter().position(|turn| Some(turn.choice.thread) == last).filter(|_| self.random.f32() < loyalty);
            let Some(place) = same.or_else(|| self.random.choice(0..turns.len())) else { break };
            let (turn, is_forced) = (turns.swap_remove(place), turns.is_empty());
            last = Some(turn.choice.thread);
            path.extend(turn.moves.iter().cloned());
            let Some(next) = self.arrive(&at.1, turn, &|| path.clone()) else { break };
            at = next;
            if is_forced && !seen.insert(printer.print(&mut self.context, &at.1, &at.0)) {
                break;
            }
        }
        Ok(())
    }

    /// Visits every state, and last those that only a weak read leads to. False if something was learned on the way, so
    /// that the pass proves nothing. Such a pass goes on for a while, since one thing learned brings others.
    fn pass(&mut self) -> Result<bool, Limit> {
        let (known, mut graph, mut printer) = (self.knowledge(), Graph::new(), Printer::default());
        let (mut waiting, mut gives_up_at) = (VecDeque::from([(0, self.root.clone())]), u64::MAX);
        let mut weak: Option<BTreeMap<StateId, Based>> = Some(BTreeMap::new());
        (self.passes, self.states) = (self.passes + 1, 1);
        self.context.uncovered.clear();
        while let Some((from, (node, base))) =
            if waiting.len() < BREADTH { waiting.pop_front() } else { waiting.pop_back() }
        {
            self.check_time()?;
            match self.states {
                states if states >= gives_up_at => return Ok(false),
                states if states >= self.context.options.max_states => return Err(Limit::States),
                _ if waiting.len() + weak.as_ref().map_or(0, BTreeMap::len) > MOST_WAITING => {
                    return Err(Limit::Memory);
                }
                _ => {}
            }
            let turns = self.expand(&node, &|| graph.path_to(from));
            if turns.iter().all(|turn| turn.choice.is_spurious) {
                graph.add_edge(Edge { from, to: END, thread: node.vm.thread.id, sight: Sight::Latest }, Vec::new());
            }
            if first_long_timeout(&node.vm).is_some_and(|id| turns.iter().all(|turn| turn.choice.thread != id)) {
                graph.hold_back(from, position(&node.vm));
            }
            for turn in turns {
                let (moves, choice, sight, mut to) = (turn.moves.clone(), turn.choice, turn.sight, END);
                if let Some(next) = self.arrive(&base, turn, &|| [graph.path_to(from), moves.clone()].concat()) {
                    let is_new;
                    (to, is_new) =
                        graph.add_state(printer.print(&mut self.context, &next.1, &next.0), next.0.trail.stdout);
                    let was_weak = sight == Sight::Latest && weak.as_mut().is_some_and(|it| it.remove(&to).is_some());
                    if is_new || was_weak {
                        graph.set_path(to, from, &moves);
                        match &mut weak {
                            Some(weak) if sight != Sight::Latest => _ = weak.insert(to, next),
                            _ => waiting.push_back((to, next)),
                        }
                    }
                }
                // No thread is owed a spurious wake-up, so a run can go on for ever without one.
                if !choice.is_spurious {
                    graph.add_edge(Edge { from, to, thread: choice.thread, sight }, moves);
                }
            }
            if waiting.is_empty() {
                waiting.extend(weak.take().into_iter().flatten());
            }
            self.states = graph.size();
            if self.knowledge() != known {
                gives_up_at = gives_up_at.min(self.states + self.states / 2 + 1000);
            }
        }
        Ok(self.knowledge().0 == known.0 && self.add_endless(&graph))
    }

    /// Adds the runs that go on for ever. False if a time-out that was held back may end one.
    fn add_endless(&mut self, graph: &Graph) -> bool {
        let barren = graph.barren();
        if graph.last_held_back(&barren).is_some_and(|position| self.context.learned.spinning.insert(position)) {
            return false;
        }
        let mut replayer = Replayer::new(&self.context.options, self.root.0.vm.clone());
        for path in graph.endless(barren) {
            self.findings.add_outcome(&replayer.follow(&path).node, self.prelude.then(path));
        }
        true
    }

    /// The turns that are worth taking from `node`. If there is none but spurious ones, it is a deadlock.
    fn expand(&mut self, node: &Node, path: Path) -> Vec<Turn> {
        let choices = choices(&mut self.context, &node.vm);
        if choices.iter().all(|choice| choice.is_spurious) {
            self.findings.add_outcome(&node.deadlocked(), self.prelude.then(path()));
        }
        let site = Site { method: MethodId::NONE, index: 0 };
        let access = |place| Access { place, how: Use::Write, order: Order::None, point: 0, site, caller: site };
        let blocked = node.vm.threads().filter(|thread| choices.iter().all(|choice| choice.thread != thread.id));
        let blocked = Vec::from_iter(blocked.flat_map(|thread| awaited(&node.vm, thread)).map(access));
        let mut turns = loop {
            let known = self.context.learned.contended.len();
            let mut turns = Vec::with_capacity(choices.len());
            for &choice in &choices {
                let turn = Runner::take(&mut self.context, node, choice);
                // This only lets others do more, and sooner. No cycle consists of such turns alone.
                if !self.context.learned.shows_activities && turn.only_releases() {
                    return turn.variants();
                }
                turns.push(turn);
            }
            self.compare(node, &turns, &blocked, path);
            if known == self.context.learned.contended.len() {
                break turns;
            }
        };
        for need in std::mem::take(&mut self.context.needs) {
            if self.tried.insert(need.clone()) && self.start.prepare(&need) {
                self.prepared.push(need);
            }
        }
        // Such waiting gives no claim to anything, so it is put off until nothing else is left to do.
        let mut keeps_one = turns.iter().all(|turn| turn.is_futile || turn.choice.is_spurious);
        turns.retain(|turn| !turn.is_futile || turn.choice.is_spurious || std::mem::take(&mut keeps_one));
        turns.into_iter().flat_map(Turn::variants).collect()
    }

    /// Learns from the conflicts between turns that start in the same state.
    fn compare(&mut self, node: &Node, turns: &[Turn], blocked: &[Access], path: Path) {
        let blocked = Footprint::new(blocked);
        let footprints: Vec<Footprint> = turns.iter().map(|turn| Footprint::new(&turn.accesses)).collect();
        for (place, (turn, footprint)) in turns.iter().zip(&footprints).enumerate() {
            self.context.learned.contended.extend(footprint.first_conflict(&blocked).map(|(access, _)| access.point));
            let others = turns.iter().zip(&footprints).skip(place + 1);
            for (other, theirs) in others.filter(|(other, _)| other.choice.thread != turn.choice.thread) {
                let Some((a, b)) = footprint.first_conflict(theirs) else { continue };
                let learned = &mut self.context.learned;
                let is_news = learned.contended.insert(a.point) | learned.contended.insert(b.point);
                if !is_news && a.can_race_with(b) {
                    learned.has_race = true;
                    if node.memory.is_some() && self.racing.insert((a.point, b.point)) {
                        self.show_race(node, [turn.choice, other.choice], path);
                    }
                }
            }
        }
    }

    /// Takes two turns that race, one after the other. A pass may never do so, if it has met the state between before.
    fn show_race(&mut self, node: &Node, choices: [Choice; 2], path: Path) {
        let (mut node, mut path) = (node.clone(), path());
        for choice in choices {
            let turn = Runner::take(&mut self.context, &node, choice).seeing(0);
            path.extend(turn.moves.iter().cloned());
            let Some(next) = self.findings.add_turn(turn, &|| self.prelude.then(path.clone())) else { return };
            node = next;
        }
    }

    /// The node that `turn` leads to, unless the run ends there. `path` includes the turn.
    fn arrive(&mut self, base: &Rc<Base>, turn: Turn, path: Path) -> Option<Based> {
        let node = self.findings.add_turn(turn, &|| self.prelude.then(path()))?;
        let base = if base.suits(&node.vm) { base.clone() } else { Base::new(&mut self.context, &node.vm) };
        Some((node, base))
    }
}

fn root(context: &mut Context, start: &Start) -> Based {
    let (vm, _) = start.clone().held();
    let base = Base::new(context, &vm);
    (Node { vm, trail: Trail::default(), memory: None }, base)
}
