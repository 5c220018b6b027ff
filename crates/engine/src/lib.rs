//! The one loop that drives a machine, and fast execution of verified code.
//!
//! [`step`] checks every operand. The purpose of verification is that those checks never fail, so a second machine may
//! leave them out. The engine applies the rules of a hot, verified method to terms, and lays the result out as
//! operations on registers. Whatever is rare, such as raising, linking and waiting, it hands back: it rebuilds the plain
//! frames, and `step` takes that instruction.
//!
//! It reaches exactly the states that `step` does, at exactly the same step numbers. What it keeps is no part of them.

#![forbid(unsafe_code)]

mod code;
mod compile;
mod execute;
mod hierarchy;
mod operation;
mod tables;
mod traps;

pub use operation::Operation;
pub use traps::{Access, Accessed, Glimpse, Test, Traps};

use jvmspec_model::machine::*;
use jvmspec_model::step::{self, Transition};
use rustc_hash::{FxHashMap, FxHashSet};
use tables::{Codes, Tables};

/// Why a run has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has come to the count of steps, or to a watched method.
    Reached,
    /// The current thread cannot go on, or its turn is over.
    Descheduled,
    /// The machine has an [`Ending`].
    Ended,
}

/// Says which methods a run stops in. It is asked when a method becomes current, but of the calls that the engine
/// makes it may be shown the stack as it was some calls earlier. So its answer must depend only on the method, or on
/// whether the stack has come down to some depth.
pub type Watch<'a> = Option<&'a dyn Fn(&Machine, MethodId) -> bool>;

/// Whoever answers a machine's requests.
pub trait Outside {
    /// Does what `request` asks for.
    fn reply(&mut self, m: &mut Machine, request: Request) -> Attempt<()>;
    /// Describes a native method that needs nothing but its arguments and the heap.
    fn frameless(&self, m: &Machine, method: MethodId) -> Option<Frameless>;
    /// Runs such a method on the bits of its arguments, and gives those of its result. If it does not simply return, it
    /// has had no effect that running it again would not have.
    fn run_frameless(&mut self, m: &mut Machine, number: u32, arguments: &[u64]) -> Option<u64>;
}

/// A native method that can run without a frame.
#[derive(Clone, Copy, Debug)]
pub struct Frameless {
    /// What the outside knows it by.
    pub number: u32,
    /// Whether it may change anything.
    pub has_effect: bool,
}

/// When methods are compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Never: the plain step takes every instruction.
    Off,
    /// When they have taken about as long as compiling them would.
    #[default]
    WhenHot,
    /// As soon as they run, and again as soon as they have linked more.
    AtOnce,
}

/// What makes one machine fast. A copy is cheap, has no traps, and suits a copy of the machine.
#[derive(Default)]
pub struct Engine {
    /// When it compiles.
    pub mode: Mode,
    tables: Tables,
    /// The plain steps that each method has been seen to take since it was last compiled.
    heat: FxHashMap<MethodId, u32>,
    /// Those that have yet to be put down to a method.
    unassigned: u32,
    /// How often a class had been redefined when the tables were begun.
    redefinitions: u32,
    noted: Option<FxHashSet<Operation>>,
}

impl Clone for Engine {
    fn clone(&self) -> Engine {
        let mut tables = self.tables.clone();
        tables.drop_traps();
        Engine {
            mode: self.mode,
            tables,
            redefinitions: self.redefinitions,
            noted: self.noted.clone(),
            ..Engine::default()
        }
    }
}

/// The fewest steps for which it is worth looking for compiled code.
const FEWEST_STEPS: u64 = 8;

/// The most plain steps that a method takes before the loop looks at it again.
const STRETCH: u64 = 32;

/// How many plain steps are put down to one method at a time.
const SAMPLE: u32 = 61;

/// Handing back takes about as long as so many plain steps.
const HANDING_BACK: u32 = 16;

/// Answers the request of a transition, and any that follow from the answer.
#[inline]
pub fn settle((mut s, mut next): Transition, outside: &mut dyn Outside) -> State {
    while let Some(request) = next {
        (s, next) = step::answer(s, |m| outside.reply(m, *request));
    }
    s
}

impl Engine {
    /// An engine that has compiled nothing.
    pub fn new(mode: Mode) -> Engine {
        Engine { mode, ..Engine::default() }
    }

    /// Takes steps of the current thread until `until` have been taken in all, or the current method is one that is
    /// watched. How a run is cut into calls makes no difference to the states that it goes through.
    #[inline]
    pub fn run(&mut self, s: State, until: u64, watch: Watch, outside: &mut dyn Outside) -> (State, Stop) {
        if until != s.steps.wrapping_add(1) || watch.is_some() || halt(&s).is_some() {
            return self.run_far(s, until, watch, outside);
        }
        let s = step_within_frame(s, 1, outside);
        let stop = halt(&s).unwrap_or(Stop::Reached);
        (s, stop)
    }

    fn run_far(&mut self, mut s: State, until: u64, watch: Watch, outside: &mut dyn Outside) -> (State, Stop) {
        let may_compile = self.mode != Mode::Off && until.saturating_sub(s.steps) >= FEWEST_STEPS && is_trusted(&s);
        let (mut watched, mut has_handed_back) = (None, false);
        loop {
            if std::mem::replace(&mut self.redefinitions, s.method_area.redefinitions) != self.redefinitions {
                self.forget();
            }
            let (frame, depth) = (s.thread.frames.top(), s.thread.frames.depth());
            let (method, is_throwing) = (frame.method(), s.thread.pending_exception.is_some());
            let is_at_instruction = matches!(frame, Activation::Method(_)) && !is_throwing;
            if let Some(stop) = halt(&s) {
                return (s, stop);
            } else if s.steps >= until
                || (watched != Some((method, depth)) || is_throwing) && watch.is_some_and(|it| it(&s, method))
            {
                return (s, Stop::Reached);
            }
            watched = is_at_instruction.then_some((method, depth));
            let (before, allowed) = (s.steps, until.min(s.scheduler.turn_ends) - s.steps);
            let code = self.tables.code(method).filter(|_| may_compile && is_at_instruction);
            if code.is_some_and(|code| code.has_entry(frame.pc())) && !has_handed_back {
                self.tables.catch_up(&s);
                s = step::shortcut(s, |m| execute::enter(self, m, allowed, watch, outside));
                has_handed_back = true;
                continue;
            }
            if watch.is_some() && self.tables.has_traps_in(&s, method) {
                if may_compile {
                    self.warm(&s, method, HANDING_BACK, outside);
                }
                return (s, Stop::Reached);
            }
            let count = if is_at_instruction && code.is_none() { allowed.min(STRETCH) } else { 1 };
            s = step_within_frame(s, count, outside);
            self.unassigned = self.unassigned.saturating_add((s.steps - before) as u32);
            if may_compile && (self.unassigned >= SAMPLE || self.mode == Mode::AtOnce) {
                let steps = std::mem::take(&mut self.unassigned);
                self.warm(&s, method, steps, outside);
            }
            // What the engine could not go on with is the method that the plain step has come to.
            if std::mem::take(&mut has_handed_back) {
                self.warm(&s, s.thread.frames.top().method(), HANDING_BACK, outside);
            }
        }
    }

    /// Notes that `method` has cost so many plain steps, and compiles it if it has cost enough.
    fn warm(&mut self, m: &Machine, method: MethodId, steps: u32, outside: &dyn Outside) {
        if self.tables.is_final(method) {
            return;
        }
        if self.heat.len() == self.heat.capacity() && !self.heat.contains_key(&method) {
            self.forget_unloaded(m);
        }
        let heat = self.heat.entry(method).or_default();
        *heat = heat.saturating_add(steps.min(SAMPLE + STRETCH as u32));
        if (*heat >= tables::PRICE || self.mode == Mode::AtOnce) && *heat >= self.tables.price(m, method, self.mode) {
            *heat = 0;
            self.tables.compile(m, method, outside, self.noted.is_some());
        }
    }

    /// Makes later runs of `m` stop at these traps. A run without a watch takes no heed of them.
    pub fn set_traps(&mut self, m: &Machine, traps: Option<std::sync::Arc<dyn Traps>>) {
        match traps {
            Some(traps) => self.tables.set_traps(m, traps),
            None => self.tables.drop_traps(),
        }
    }

    fn forget_unloaded(&mut self, m: &Machine) {
        for (method, _) in self.heat.extract_if(|&method, _| tables::is_unloaded(m, method)) {
            self.tables.codes.set(method.0 as usize, None);
            self.tables.answers = Default::default();
        }
        self.heat.reserve(self.heat.len());
    }

    /// Forgets all that has been compiled. That is needed when a method's code or a class's number changes.
    pub fn forget(&mut self) {
        let traps = self.tables.traps.take();
        (self.tables, self.heat) = Default::default();
        self.tables.traps = traps;
    }

    /// From now on, notes which operations run.
    pub fn start_noting(&mut self) {
        self.forget();
        self.noted = Some(FxHashSet::default());
    }

    /// The operations that have run since [`start_noting`](Self::start_noting).
    pub fn noted(&self) -> impl Iterator<Item = Operation> {
        self.noted.iter().flatten().copied()
    }
}

/// Why the current thread can take no step.
#[inline]
fn halt(m: &Machine) -> Option<Stop> {
    if m.ending.is_some() { Some(Stop::Ended) } else { m.must_choose().then_some(Stop::Descheduled) }
}

/// Whether all code that runs is verified or the class library's, and nobody has gone behind its back.
fn is_trusted(m: &Machine) -> bool {
    m.choices.verification != Verification::None && m.choices.structured_locking && !m.tampered
}

/// Takes at most `count` plain steps, and none after one that leaves the frame or raises.
#[inline(never)]
fn step_within_frame(mut s: State, count: u64, outside: &mut dyn Outside) -> State {
    let depth = s.thread.frames.depth();
    for _ in 0..count {
        s = settle(step::step(s), outside);
        if s.thread.frames.depth() != depth || s.thread.pending_exception.is_some() {
            break;
        }
    }
    s
}
