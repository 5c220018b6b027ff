//! The search: passes over all states, until one learns nothing new.

use super::findings::Findings;
use super::fingerprint::{Base, Printer};
use super::footprint::{Access, Footprint, Order, Use};
use super::graph::Graph;
use super::races::History;
use super::report::{Limit, Progress, Report};
use super::schedule::perform;
use super::start::{Preparation, Start, is_housekeeper};
use super::turn::{Choice, Context, Runner, Trail, Turn, awaited, candidates};
use super::{Options, Schedule};
use crate::jdk::Vm;
use crate::jdk::script::Move;
use crate::jdk::stack::Site;
use crate::model::machine::{Activity, Ending, MethodId};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Instant;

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
const MOST_WAITING: usize = 80_000;

/// A state, with what is known of the path to it.
#[derive(Clone)]
struct Node {
    vm: Vm,
    trail: Trail,
    base: Rc<Base>,
    history: Option<History>,
}

/// The moves that lead to a node. They are seldom needed.
type Path<'a> = &'a dyn Fn() -> Vec<Move>;

pub struct Search<'a> {
    options: &'a Options,
    progress: &'a mut dyn FnMut(Progress),
    began: Instant,
    context: Context,
    start: Start,
    /// The preparations that have been learned, those of them that the current root has had, and all that were tried.
    learned: Vec<Preparation>,
    prepared: usize,
    tried: FxHashSet<Preparation>,
    /// The pairs of points that are known to race.
    racing: FxHashSet<(u64, u64)>,
    findings: Findings,
    random: fastrand::Rng,
    passes: u32,
    states: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        start: Start,
        options: &'a Options,
        began: Instant,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Search<'a> {
        Search {
            options,
            progress,
            began,
            context: Context::new(options.reduction, options.inside_locks),
            start,
            learned: Vec::new(),
            prepared: 0,
            tried: FxHashSet::default(),
            racing: FxHashSet::default(),
            findings: Findings::default(),
            random: fastrand::Rng::with_seed(1),
            passes: 0,
            states: 0,
        }
    }

    /// Searches until a pass is complete or a limit is reached.
    pub fn run(mut self) -> Report {
        let limit = self.search().err();
        self.findings.into_report(limit, self.states, self.passes, self.began.elapsed())
    }

    fn search(&mut self) -> Result<(), Limit> {
        let mut root = self.root();
        self.context.turn_steps = FIRST_TURN_STEPS;
        self.walk(root.clone())?;
        self.context.turn_steps = TURN_STEPS;
        loop {
            let mut quiet = 0;
            while quiet < QUIET_WALKS + self.states / STATES_A_WALK {
                if self.prepared < self.learned.len() {
                    root = self.root();
                }
                root.history = self.context.finds_races.then(History::default);
                let lessons = self.lessons();
                self.walk(root.clone())?;
                quiet = if lessons == self.lessons() { quiet + 1 } else { 0 };
            }
            if self.pass(&root)? {
                return Ok(());
            }
        }
    }

    /// How much has been learned that a pass must know from its start, and how much that only makes it quicker.
    fn lessons(&self) -> (usize, usize) {
        let Context { contended, interrupted, shows_activities, finds_races, .. } = &self.context;
        let flags = usize::from(*shows_activities) + usize::from(*finds_races);
        (contended.len() + interrupted.len() + flags, self.learned.len())
    }

    fn root(&mut self) -> Node {
        let (vm, _) = self.start.clone().held();
        self.prepared = self.learned.len();
        Node { base: self.base(&vm), vm, trail: Trail::default(), history: None }
    }

    fn base(&mut self, vm: &Vm) -> Rc<Base> {
        Rc::new(Base::new(vm, self.context.unique(), self.options.inside_locks))
    }

    fn check_time(&mut self) -> Result<(), Limit> {
        let (elapsed, outcomes) = (self.began.elapsed(), self.findings.outcome_count());
        (self.progress)(Progress { elapsed, pass: self.passes, states: self.states, outcomes });
        if elapsed < self.options.max_time { Ok(()) } else { Err(Limit::Time) }
    }

    /// Follows one random path. That finds most points of contention much sooner than a pass would.
    fn walk(&mut self, mut node: Node) -> Result<(), Limit> {
        let (mut path, mut last, loyalty) = (Vec::new(), None, self.random.f32());
        let (mut printer, mut seen) = (Printer::default(), FxHashSet::default());
        for _ in 0..WALK_TURNS {
            self.check_time()?;
            let mut turns = self.expand(&node, &|| path.clone());
            let same =
                turns.iter().position(|turn| Some(turn.choice.thread) == last).filter(|_| self.random.f32() < loyalty);
            let Some(place) = same.or_else(|| self.random.choice(0..turns.len())) else { break };
            let (turn, is_forced) = (turns.swap_remove(place), turns.is_empty());
            last = Some(turn.choice.thread);
            path.extend(turn.moves.iter().cloned());
            let Some(next) = self.arrive(&node, turn, &|| path.clone()) else { break };
            node = next;
            if is_forced && !seen.insert(printer.print(&mut self.context.methods, &node.base, &node.vm, &node.trail)) {
                break;
            }
        }
        Ok(())
    }

    /// Visits every state. False if something was learned on the way, so that the pass proves nothing. Such a pass goes
    /// on for a while, since one lesson brings others.
    fn pass(&mut self, root: &Node) -> Result<bool, Limit> {
        let (lessons, mut graph, mut printer) = (self.lessons(), Graph::new(), Printer::default());
        let (mut waiting, mut gives_up_at) = (VecDeque::from([(0, root.clone())]), u64::MAX);
        (self.passes, self.states) = (self.passes + 1, 1);
        while let Some((state, node)) = if waiting.len() < BREADTH { waiting.pop_front() } else { waiting.pop_back() } {
            self.check_time()?;
            match self.states {
                states if states >= gives_up_at => return Ok(false),
                states if states >= self.options.max_states => return Err(Limit::States),
                _ if waiting.len() > MOST_WAITING => return Err(Limit::Memory),
                _ => {}
            }
            let turns = self.expand(&node, &|| graph.path_to(state));
            if turns.is_empty() {
                graph.add_ending(state);
            }
            for turn in turns {
                let moves = turn.moves.clone();
                let Some(next) = self.arrive(&node, turn, &|| [graph.path_to(state), moves.clone()].concat()) else {
                    graph.add_ending(state);
                    continue;
                };
                let fingerprint = printer.print(&mut self.context.methods, &next.base, &next.vm, &next.trail);
                waiting.extend(graph.add(state, &moves, fingerprint, next.trail.stdout).map(|new| (new, next)));
            }
            self.states = graph.size();
            if self.lessons() != lessons {
                gives_up_at = gives_up_at.min(self.states + self.states / 2 + 1000);
            }
        }
        let is_whole = self.lessons().0 == lessons.0;
        if is_whole {
            graph.endless().into_iter().for_each(|path| self.add_endless(root, path));
        }
        Ok(is_whole)
    }

    fn add_endless(&mut self, root: &Node, path: Vec<Move>) {
        let mut vm = root.vm.clone();
        path.iter().for_each(|next| _ = perform(&mut vm, next));
        self.findings.add_endless(&vm, self.schedule(path));
    }

    fn schedule(&self, path: Vec<Move>) -> Schedule {
        Schedule::new(&self.learned[..self.prepared], path)
    }

    /// The turns that are worth taking from `node`. If there is none, it is a deadlock.
    fn expand(&mut self, node: &Node, path: Path) -> Vec<Turn> {
        let (choices, blocked) = self.choices(&node.vm);
        let mut turns = loop {
            let known = self.context.contended.len();
            let mut turns = Vec::with_capacity(choices.len());
            for &choice in &choices {
                let turn = Runner::take(&mut self.context, &node.vm, &node.trail, choice);
                // This only lets others do more, and sooner. No cycle consists of such turns alone.
                if !self.context.shows_activities && turn.only_releases(node.vm.heap.last_identity()) {
                    return vec![turn];
                }
                turns.push(turn);
            }
            self.compare(node, &turns, &blocked, path);
            if known == self.context.contended.len() {
                break turns;
            }
        };
        for need in std::mem::take(&mut self.context.needs) {
            if self.tried.insert(need.clone()) && self.start.prepare(&need) {
                self.learned.push(need);
            }
        }
        // Such waiting gives no claim to anything, so it is put off until nothing else is left to do.
        if turns.iter().all(|turn| turn.is_futile) {
            turns.truncate(1);
        } else {
            turns.retain(|turn| !turn.is_futile);
        }
        if turns.is_empty() {
            let mut vm = node.vm.clone();
            vm.edit(crate::model::step::Edit::End(Ending::Deadlock));
            let schedule = self.schedule(path());
            self.findings.add_outcome(&vm, &node.trail, schedule);
        }
        turns
    }

    /// The ways to go on, the current thread's first, and what the threads that cannot go on are waiting for.
    fn choices(&mut self, vm: &Vm) -> (Vec<Choice>, Vec<Access>) {
        let (mut choices, mut blocked) = (Vec::new(), Vec::new());
        for thread in vm.threads().filter(|thread| !matches!(thread.activity, Activity::Dormant | Activity::Terminated))
        {
            let choice = |notified| Choice { thread: thread.id, notified };
            if vm.is_enabled(thread.id) || (thread.activity.deadline().is_some() && !is_housekeeper(vm, thread.object))
            {
                let waiters = candidates(vm, &mut self.context.methods, thread);
                choices.extend(waiters.iter().map(|&waiter| choice(Some(waiter))));
                choices.extend(waiters.is_empty().then(|| choice(None)));
            } else {
                let site = Site { method: MethodId::NONE, index: 0 };
                let access =
                    |place| Access { place, how: Use::Write, order: Order::None, point: 0, site, caller: site };
                blocked.extend(awaited(vm, thread).into_iter().map(access));
            }
        }
        choices.sort_by_key(|choice| choice.thread != vm.thread.id);
        (choices, blocked)
    }

    /// Learns from the conflicts between turns that start in the same state.
    fn compare(&mut self, node: &Node, turns: &[Turn], blocked: &[Access], path: Path) {
        let newest = node.vm.heap.last_identity();
        let blocked = Footprint::new(blocked, newest);
        let footprints: Vec<Footprint> = turns.iter().map(|turn| Footprint::new(&turn.accesses, newest)).collect();
        for (place, (turn, footprint)) in turns.iter().zip(&footprints).enumerate() {
            self.context.contended.extend(footprint.first_conflict(&blocked).map(|(access, _)| access.point));
            let others = turns.iter().zip(&footprints).skip(place + 1);
            for (other, theirs) in others.filter(|(other, _)| other.choice.thread != turn.choice.thread) {
                let Some((a, b)) = footprint.first_conflict(theirs) else { continue };
                let is_news = self.context.contended.insert(a.point) | self.context.contended.insert(b.point);
                if !is_news && a.is_plain() && b.is_plain() {
                    self.context.finds_races = true;
                    if node.history.is_some() && self.racing.insert((a.point, b.point)) {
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
            let turn = Runner::take(&mut self.context, &node.vm, &node.trail, choice);
            path.extend(turn.moves.iter().cloned());
            let Some(next) = self.arrive(&node, turn, &|| path.clone()) else { return };
            node = next;
        }
    }

    /// The node that `turn` leads to, unless the run ends there. `path` includes the turn.
    fn arrive(&mut self, from: &Node, turn: Turn, path: Path) -> Option<Node> {
        let Turn { choice, vm, trail, accesses, .. } = turn;
        if from.history.is_some() && accesses.iter().any(|access| matches!(access.order, Order::Start(_))) {
            self.findings.note_names(&vm);
        }
        let (mut history, prepared) = (from.history.clone(), &self.learned[..self.prepared]);
        let schedule = || Schedule::new(prepared, path());
        if let Some(history) = &mut history {
            history.extend(choice.thread, &accesses, |a, b| self.findings.add_race([&from.vm, &vm], [a, b], schedule));
        }
        if vm.ending.is_some() {
            self.findings.add_outcome(&vm, &trail, schedule());
            return None;
        }
        let base = if from.base.suits(&vm) { from.base.clone() } else { self.base(&vm) };
        Some(Node { vm, trail, base, history })
    }
}
