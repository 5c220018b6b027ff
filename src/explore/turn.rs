//! A turn: one thread runs up to and including its next operation that another thread is known to compete with.
//!
//! An operation is one step, or a call of library code that is taken as atomic.

use super::choices::{Choice, awaited, candidates, timeouts};
use super::context::{Context, Memory, Node, Trail};
use super::footprint::{Access, Order, Place, Use};
use super::levels::Levels;
use super::narration::Line;
use super::natives::Native;
use super::start::Preparation;
use super::trust::Mode;
use super::variables::see;
use crate::jdk::Vm;
use crate::jdk::report::show_value;
use crate::jdk::script::Move;
use crate::jdk::stack::{Site, is_of_program, is_program_code};
use crate::model::machine::*;
use crate::model::memory::{self, Action, Seen};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The most steps that are taken at once without being watched.
const UNSEEN_STEPS: u64 = 10_000_000;

/// Linking that takes more steps than this is worth doing beforehand.
const COSTLY_STEPS: u64 = 200;

const UNFAIR_LOCK: &str = "java/util/concurrent/locks/ReentrantLock$NonfairSync";

/// A read that may see one of several things, the latest write first.
#[derive(Clone)]
pub struct OpenRead {
    pub action: Action<Place, Access>,
    pub choices: Vec<Seen>,
}

/// Which write the last read of a turn has seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Latest,
    Older,
    OlderPlainly,
}

/// The accesses that race, each with its thread, by their points.
pub type Races = BTreeMap<(u64, u64), [(ThreadId, Access); 2]>;

/// A turn that has been taken. If its last step is an open read, it is over only once that is [settled](Turn::seeing).
#[derive(Clone)]
pub struct Turn {
    pub choice: Choice,
    pub node: Node,
    pub moves: Vec<Move>,
    /// What it has done to places that were there before it.
    pub accesses: Vec<Access>,
    pub races: Races,
    pub started: Option<ThreadId>,
    pub lines: Vec<Line>,
    /// Whether all that it did of note was to begin to wait, for a monitor, an unfair lock or a thread's end.
    pub is_futile: bool,
    pub sight: Sight,
    open: Option<OpenRead>,
}

impl Turn {
    /// Whether it does nothing to others but to give up a monitor.
    pub fn only_releases(&self) -> bool {
        let releases = |each: &Access| matches!(each.place, Place::Monitor(_)) && each.order == Order::Release;
        !self.accesses.is_empty() && self.accesses.iter().all(releases)
    }

    /// In how many ways it can be settled.
    pub fn sights(&self) -> usize {
        self.open.as_ref().map_or(1, |open| open.choices.len())
    }

    /// The way of settling it that `wanted` asks for, or else another that gives the same value.
    pub fn sight_for(&self, wanted: &Move) -> Option<usize> {
        let moves = Vec::from_iter(self.open.as_ref()?.choices.iter().map(|&seen| Move::see(&self.node.vm, seen)));
        let is_alike =
            |it: &Move| matches!((it, wanted), (Move::See { bits, .. }, Move::See { bits: same, .. }) if bits == same);
        moves.iter().position(|it| it == wanted).or_else(|| moves.iter().position(is_alike))
    }

    /// Settles it in the way of this number. With 0, the read sees the latest write.
    pub fn seeing(mut self, number: usize) -> Turn {
        let (Some(OpenRead { action, choices }), Some(memory)) = (self.open.take(), &mut self.node.memory) else {
            return self;
        };
        let (seen, vm) = (choices[number], &mut self.node.vm);
        see(memory, vm, &action, seen);
        if let (1.., Order::Watched(variable, mode)) = (number, action.at.order) {
            self.sight = if mode == memory::Mode::Plain { Sight::OlderPlainly } else { Sight::Older };
            self.moves.push(Move::see(vm, seen));
            vm.see(seen.value);
            if let Some(Line { step, .. }) = self.lines.last_mut().filter(|line| line.step.value.is_some()) {
                (step.value, step.weak) = (Some(show_value(vm, variable.kind(vm), seen.value)), true);
            }
        }
        self
    }

    /// The turn, settled in each way.
    pub fn variants(self) -> Vec<Turn> {
        let mut all = Vec::from_iter((1..self.sights()).map(|number| self.clone().seeing(number)));
        all.insert(0, self.seeing(0));
        all
    }
}

/// Takes a turn, and watches its steps.
pub struct Runner<'a> {
    pub(super) context: &'a mut Context,
    /// The machine at the start of the turn, and now.
    pub(super) from: &'a Vm,
    pub(super) vm: Vm,
    pub(super) trail: Trail,
    pub(super) memory: Option<Memory>,
    /// What the library has written in this turn, of which the memory model is not told.
    pub(super) written: FxHashMap<Place, Value>,
    pub(super) open: Option<OpenRead>,
    pub(super) races: Races,
    pub(super) started: Option<ThreadId>,
    pub(super) lines: Vec<Line>,
    pub(super) levels: Levels,
    moves: Vec<Move>,
    pub(super) accesses: Vec<Access>,
    /// The count of steps at the start of the turn, and at the last move.
    began: (u64, u64),
    /// The identity of the newest object at the start.
    pub(super) newest: u32,
    /// The point of the current operation, and whether it has touched anything.
    pub(super) operation: (u64, bool),
    pub(super) site: Site,
    /// Whether the current operation is a call that may only wait.
    pub(super) is_queueing: bool,
    /// Whether the turn ends with the current operation, and whether even in the middle of it.
    pub(super) is_last: bool,
    pub(super) is_cut: bool,
    pub(super) is_unwinding: bool,
    effects: Vec<Effect>,
    pub(super) plain_writes: u64,
    spin: Spin,
}

/// Finds a loop that changes nothing, by comparing each jump back with one whose number is a power of two.
#[derive(Default)]
struct Spin {
    jumps: u64,
    kept: Option<(Activation, u64)>,
}

impl Runner<'_> {
    /// Takes the turn `choice` in a copy of `node`.
    pub fn take(context: &mut Context, Node { vm, trail, memory }: &Node, choice: Choice) -> Turn {
        let mut runner = Runner {
            context,
            from: vm,
            vm: vm.clone(),
            trail: trail.clone(),
            memory: memory.clone(),
            written: FxHashMap::default(),
            open: None,
            races: Races::new(),
            started: None,
            lines: Vec::new(),
            levels: Levels::default(),
            moves: Vec::new(),
            accesses: Vec::new(),
            began: (vm.steps, vm.steps),
            newest: vm.heap.last_identity(),
            operation: (0, false),
            site: Site { method: MethodId::NONE, index: 0 },
            is_queueing: false,
            is_last: false,
            is_cut: false,
            is_unwinding: false,
            effects: Vec::new(),
            plain_writes: 0,
            spin: Spin::default(),
        };
        let last = if runner.resume(choice) { runner.run() } else { None };
        let is_futile = last.is_some_and(|last| runner.is_futile(last));
        let Runner { mut vm, trail, memory, moves, accesses, open, races, started, lines, .. } = runner;
        vm.publish_state();
        let (node, sight) = (Node { vm, trail, memory }, Sight::Latest);
        Turn { choice, node, moves, accesses, races, started, lines, is_futile, sight, open }
    }

    /// Whether the last operation, whose accesses start at `last`, has only begun a wait that nothing can tell from
    /// not having come to it yet.
    fn is_futile(&self, last: usize) -> bool {
        let (m, thread) = (&self.vm, &self.vm.thread);
        let is_queueing = self.is_queueing && !self.context.learned.interrupted.contains(&thread.id);
        let only_waits = match thread.activity {
            Activity::Entering(_) => self.accesses[last..].iter().filter(|access| access.how != Use::Read).count() == 1,
            Activity::Waiting(object, None) => {
                is_queueing && thread.locks.iter().filter(|lock| lock.object == object).count() == 1
            }
            Activity::Parked(None) => is_queueing && m.is_a(m.get(thread.object, "parkBlocker"), UNFAIR_LOCK),
            _ => false,
        };
        only_waits
            && !self.context.learned.shows_activities
            && self.accesses.iter().all(|access| access.place != Place::Outcome)
    }

    /// Makes the chosen thread the current one. False if its wait has timed out and it cannot have the monitor yet.
    fn resume(&mut self, Choice { thread: id, notified, is_spurious }: Choice) -> bool {
        let thread = self.vm.thread_by_id(id).expect("the chosen thread exists");
        let (awaited, activity) = (awaited(&self.vm, thread), thread.activity);
        let (method, index) = thread.frames.top().place();
        self.site = Site { method, index };
        notified.into_iter().for_each(|waiter| self.make(Move::Prefer(waiter)));
        if is_spurious || activity.deadline().is_some() {
            self.make(if is_spurious { Move::Wake(id) } else { Move::TimeOut(id) });
        }
        let runs = self.vm.begin_move(&Move::Run(id, 0));
        self.levels.follow(&self.vm, &mut self.context.methods, 0);
        self.operation.0 = if runs { self.levels.top().point(index) } else { 0 };
        awaited.into_iter().for_each(|place| self.touch(place, Use::Write, Order::None));
        if let Activity::Waiting(object, _) = activity {
            self.touch(Place::WaitSet(self.identity(object)), Use::Write, Order::None);
        }
        if activity.deadline().is_some() {
            self.touch(Place::Clock, Use::Advance, Order::None);
        }
        if let (true, Activity::Entering(object) | Activity::Waiting(object, _)) = (runs, activity) {
            self.touch(Place::Monitor(self.identity(object)), Use::Write, Order::Acquire);
        }
        // A thread that was unparked is runnable already, and shows it only now.
        if activity != Activity::Runnable || self.levels.top().facts.native == Native::Park {
            self.touch_activities();
        }
        runs
    }

    fn make(&mut self, next: Move) {
        self.vm.begin_move(&next);
        self.moves.push(next);
    }

    fn end_run(&mut self) {
        self.moves.push(Move::Run(self.vm.thread.id, self.vm.steps - self.began.1));
        self.began.1 = self.vm.steps;
    }

    /// Runs operations until one ends the turn, and gives the place of its first access.
    fn run(&mut self) -> Option<usize> {
        let mut first = 0;
        loop {
            let globals = self.vm.method_area.globals().count();
            self.operate();
            // What linking has made is common property, though its identity is new.
            let has_linked = globals != self.vm.method_area.globals().count();
            let (point, has_touched) = self.operation;
            let is_contended =
                has_touched && (!self.context.options.reduction || self.context.learned.contended.contains(&point));
            if self.is_last || self.is_cut || has_linked || is_contended {
                self.end_run();
                return Some(first);
            }
            (first, self.is_queueing) = (self.accesses.len(), false);
            self.operation = (self.levels.top().point(self.vm.thread.frames.top().pc()), false);
        }
    }

    fn operate(&mut self) {
        loop {
            self.step();
            if self.vm.heap.objects.compactions.0 != self.from.heap.objects.compactions.0 {
                self.is_cut = true;
                self.forget_references();
            }
            if self.vm.thread.activity != Activity::Runnable {
                self.suspend();
            }
            if self.vm.ending.is_some() {
                self.touch(Place::Outcome, Use::Write, Order::None);
            }
            let has_choice = self.levels.top().facts.native == Native::Notify
                && !candidates(&self.vm, &mut self.context.methods, &self.vm.thread).is_empty();
            self.is_cut |=
                has_choice || self.vm.ending.is_some() || self.vm.steps - self.began.0 >= self.context.turn_steps;
            if self.is_cut || self.levels.top().mode == Mode::Open {
                return;
            }
        }
    }

    /// The thread cannot go on. A sleep may end at any moment, so it need not take a turn of its own.
    fn suspend(&mut self) {
        self.touch_activities();
        match self.vm.thread.activity {
            Activity::Sleeping(_) if !self.context.learned.shows_activities => {
                self.end_run();
                self.make(Move::TimeOut(self.vm.thread.id));
                // Another's time-out may be due by now.
                self.is_cut |= timeouts(&self.vm).next().is_some();
                return self.touch(Place::Clock, Use::Advance, Order::None);
            }
            Activity::Entering(object) => self.touch(Place::Monitor(self.identity(object)), Use::Write, Order::None),
            _ => {}
        }
        self.is_cut = true;
    }

    /// Takes a step, whether or not the thread would rather yield, and notes its effects.
    pub(super) fn advance(&mut self) {
        if self.vm.steps >= self.vm.scheduler.turn_ends {
            self.vm.end_turn_at(u64::MAX);
        }
        let mut effects = std::mem::take(&mut self.effects);
        self.is_unwinding = self.vm.thread.pending_exception.is_some();
        self.vm.step_thread(&mut effects);
        effects.iter().for_each(|&effect| self.note(effect));
        self.effects = effects;
    }

    /// Takes a step, or several that concern no other thread.
    fn step(&mut self) {
        let (frames, level) = (&self.vm.thread.frames, self.levels.top());
        let ((method, index), depth) = (frames.top().place(), frames.depth());
        self.site = Site { method, index };
        match frames.top() {
            _ if level.mode == Mode::Unseen => return self.run_unseen(),
            _ if self.vm.thread.pending_exception.is_some() => self.advance(),
            Activation::Method(_) => {
                self.advance();
                if self.vm.thread.frames.depth() == depth {
                    return self.watch_for_spin(index);
                }
            }
            Activation::Native(_) if method == MethodId::NONE => self.work(),
            Activation::Native(_) => self.run_native(level.facts.native),
            Activation::Task(_) => self.continue_task(),
        }
        self.follow(usize::MAX);
    }

    fn follow(&mut self, kept: usize) {
        if self.levels.follow(&self.vm, &mut self.context.methods, kept) && self.vm.thread.frames.top().pc() == 0 {
            self.enter();
        }
    }

    /// Ends the turn if the thread has jumped back, from `index`, to where it was before with nothing changed.
    fn watch_for_spin(&mut self, index: u32) {
        let (view, spin) = (self.vm.thread.frames.top(), &mut self.spin);
        if view.pc() <= index && self.vm.thread.pending_exception.is_none() && !self.vm.thread.retrying {
            self.is_cut |= spin.kept.as_ref().is_some_and(|kept| (view, self.plain_writes) == (&kept.0, kept.1));
            spin.jumps += 1;
            if spin.jumps.is_power_of_two() {
                spin.kept = Some((view.clone(), self.plain_writes));
            }
        }
    }

    /// Runs at full speed until the unseen invocation is over or comes to the program.
    fn run_unseen(&mut self) {
        let size = |m: &Machine| (m.method_area.class_count(), m.method_area.globals().count());
        let (depth, steps, before) = (self.levels.oldest_unseen(), self.vm.steps, size(&self.vm));
        let task = self.vm.current_task().cloned();
        let is_seen = |m: &Machine, method| {
            m.thread.frames.depth() < depth
                || is_program_code(m, method)
                || matches!(m.current_task(), Some(&Task::Initialize(class)) if is_of_program(m, class))
        };
        self.vm.end_turn_at(u64::MAX);
        let is_exact = self.context.is_replay;
        let until = if is_exact { self.began.0 + self.context.turn_steps } else { self.vm.steps + UNSEEN_STEPS };
        self.vm.run_thread(until, Some(&is_seen));
        let leaves_traces = size(&self.vm) != before || matches!(task, Some(Task::Initialize(_)));
        if let Some(task) = task.filter(|_| leaves_traces || self.vm.steps - steps > COSTLY_STEPS) {
            self.context.needs.extend(Preparation::for_task(&self.vm, &task));
        }
        self.follow(depth);
    }
}
