//! A turn: one thread runs up to and including its next operation that another thread is known to compete with.
//!
//! An operation is one step, or a call of library code that is taken as atomic.

use super::code::Methods;
use super::footprint::{Access, Order, Place, Use};
use super::levels::Levels;
use super::natives::Native;
use super::report::Uncaught;
use super::start::Preparation;
use super::trust::Mode;
use crate::jdk::Vm;
use crate::jdk::script::Move;
use crate::jdk::stack::{Site, is_of_program, is_program_code};
use crate::model::intrinsics::wait_set;
use crate::model::machine::storage::scramble;
use crate::model::machine::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

/// The most steps that are taken at once without being watched.
const UNSEEN_STEPS: u64 = 10_000_000;

/// Linking that takes more steps than this is worth doing beforehand.
const COSTLY_STEPS: u64 = 200;

const UNFAIR_LOCK: &str = "java/util/concurrent/locks/ReentrantLock$NonfairSync";

/// What all turns of a search share, and what it has learned.
pub struct Context {
    pub methods: Methods,
    /// Whether an operation that nothing is known to compete with lets the turn go on.
    pub reduces: bool,
    /// The most steps of a turn.
    pub turn_steps: u64,
    /// The points whose operations end a turn.
    pub contended: FxHashSet<u64>,
    /// Whether the program looks at what its threads are doing.
    pub shows_activities: bool,
    /// The threads that are interrupted on some path.
    pub interrupted: FxHashSet<ThreadId>,
    /// Whether accesses to objects that are new in a turn are wanted too.
    pub finds_races: bool,
    /// Linking that turns have had to do.
    pub needs: Vec<Preparation>,
    uniques: u64,
}

impl Context {
    pub fn new(reduces: bool, inside_locks: bool) -> Context {
        let (methods, contended, needs) = (Methods::new(inside_locks), FxHashSet::default(), Vec::new());
        Context {
            methods,
            reduces,
            turn_steps: 0,
            contended,
            shows_activities: !reduces,
            interrupted: FxHashSet::default(),
            finds_races: false,
            needs,
            uniques: 0,
        }
    }

    /// A number that has not been given before.
    pub fn unique(&mut self) -> u64 {
        self.uniques += 1;
        self.uniques
    }
}

/// What a path has done that its machine does not show, or not cheaply.
#[derive(Clone, Default, Hash)]
pub struct Trail {
    /// A hash of standard output.
    pub stdout: u64,
    /// A hash of what has been done outside the heap.
    pub world: u64,
    /// The exceptions that have ended threads other than the main one, sorted.
    pub uncaught: Rc<Vec<Uncaught>>,
}

impl Trail {
    pub fn add_to_world(&mut self, event: impl Hash) {
        self.world = scramble(self.world) ^ FxBuildHasher.hash_one(event);
    }
}

/// One way to go on from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub thread: ThreadId,
    /// The thread that its `notify` picks.
    pub notified: Option<ThreadId>,
}

/// A turn that has been taken.
pub struct Turn {
    pub choice: Choice,
    pub vm: Vm,
    pub trail: Trail,
    pub moves: Vec<Move>,
    pub accesses: Vec<Access>,
    /// Whether all that it did of note was to begin to wait, for a monitor, an unfair lock or a thread's end.
    pub is_futile: bool,
}

impl Turn {
    /// Whether it does nothing to objects up to `newest` but to give up a monitor.
    pub fn only_releases(&self, newest: u32) -> bool {
        let mut shared = self.accesses.iter().filter(|access| access.place.object() <= newest).peekable();
        shared.peek().is_some()
            && shared.all(|each| matches!(each.place, Place::Monitor(_)) && each.order == Order::Release)
    }
}

/// The threads among which the next step of `thread` picks one to notify, if there are several.
pub fn candidates(m: &Machine, methods: &mut Methods, thread: &Thread) -> Vec<ThreadId> {
    let notifies =
        thread.pending_exception.is_none() && methods.facts(m, thread.frames.top().method()).native == Native::Notify;
    let waiting = if notifies { wait_set(m, thread.frames.top().local(0).unwrap_or_default()) } else { Vec::new() };
    if waiting.len() > 1 { waiting } else { Vec::new() }
}

/// The places where another thread can do something that lets `thread` go on.
pub fn awaited(m: &Machine, thread: &Thread) -> Vec<Place> {
    let permit = Place::Permit(m.heap.identity(thread.object));
    match thread.activity {
        Activity::Entering(object) => vec![Place::Monitor(m.heap.identity(object))],
        Activity::Waiting(object, _) => vec![Place::Monitor(m.heap.identity(object)), permit],
        Activity::Sleeping(_) | Activity::Parked(_) => vec![permit],
        Activity::AwaitingInitialization(class) => vec![Place::Initialization(class)],
        Activity::Runnable | Activity::Dormant | Activity::Terminated | Activity::AwaitingDerivation(_) => Vec::new(),
    }
}

/// Takes a turn, and watches its steps.
pub struct Runner<'a> {
    pub(super) context: &'a mut Context,
    pub(super) vm: Vm,
    pub(super) trail: Trail,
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
    is_cut: bool,
    pub(super) effects: Vec<Effect>,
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
    /// Takes the turn `choice` in a copy of `vm`.
    pub fn take(context: &mut Context, vm: &Vm, trail: &Trail, choice: Choice) -> Turn {
        let mut runner = Runner {
            context,
            vm: vm.clone(),
            trail: trail.clone(),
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
            effects: Vec::new(),
            plain_writes: 0,
            spin: Spin::default(),
        };
        let last = if runner.resume(choice) { runner.run() } else { None };
        let is_futile = last.is_some_and(|last| runner.is_futile(last));
        let Runner { mut vm, trail, moves, accesses, .. } = runner;
        vm.publish_state();
        Turn { choice, vm, trail, moves, accesses, is_futile }
    }

    /// Whether the last operation, whose accesses start at `last`, has only begun a wait that nothing can tell from
    /// not having come to it yet.
    fn is_futile(&self, last: usize) -> bool {
        let (m, thread) = (&self.vm, &self.vm.thread);
        let is_queueing = self.is_queueing && !self.context.interrupted.contains(&thread.id);
        let only_waits = match thread.activity {
            Activity::Entering(_) => self.accesses[last..].iter().filter(|access| access.how != Use::Read).count() == 1,
            Activity::Waiting(object, None) => {
                is_queueing && thread.locks.iter().filter(|lock| lock.object == object).count() == 1
            }
            Activity::Parked(None) => is_queueing && m.is_a(m.get(thread.object, "parkBlocker"), UNFAIR_LOCK),
            _ => false,
        };
        only_waits
            && !self.context.shows_activities
            && self.accesses.iter().all(|access| access.place != Place::Outcome)
    }

    /// Makes the chosen thread the current one. False if its wait has timed out and it cannot have the monitor yet.
    fn resume(&mut self, Choice { thread: id, notified }: Choice) -> bool {
        let thread = self.vm.thread_by_id(id).expect("the chosen thread exists");
        let (awaited, activity) = (awaited(&self.vm, thread), thread.activity);
        let index = thread.frames.top().pc();
        notified.into_iter().for_each(|waiter| self.make(Move::Prefer(waiter)));
        if activity.deadline().is_some() {
            self.make(Move::TimeOut(id));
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
            let is_contended = has_touched && (!self.context.reduces || self.context.contended.contains(&point));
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
            Activity::Sleeping(_) if !self.context.shows_activities => {
                self.end_run();
                self.make(Move::TimeOut(self.vm.thread.id));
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
        self.vm.run_thread(self.vm.steps + UNSEEN_STEPS, Some(&is_seen));
        let leaves_traces = size(&self.vm) != before || matches!(task, Some(Task::Initialize(_)));
        if let Some(task) = task.filter(|_| leaves_traces || self.vm.steps - steps > COSTLY_STEPS) {
            self.context.needs.extend(Preparation::for_task(&self.vm, &task));
        }
        self.follow(depth);
    }
}
