//! An order of threads that is fixed in advance, in place of the default one.
//!
//! A script also takes over the two things by which a program could tell one route to a state from another. The clock
//! no longer counts steps, and an identity hash no longer depends on what other threads have allocated.

use super::natives::Call;
use super::{Vm, stack, threads};
use crate::model::machine::storage::{Map, scramble};
use crate::model::machine::*;
use crate::model::memory::Seen;
use crate::model::step::settle;
use serde::{Deserialize, Serialize};
use triomphe::Arc;

/// Where `System.nanoTime` starts under a script: far from any number that a program counts to.
pub const NANO_ORIGIN: u64 = 0x1B35 << 48;

/// The nanoseconds that pass when a program looks at a held clock, so that it can wait for the clock to change.
const TICK: u64 = 1_000_000;

/// One decision of a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// The thread takes so many steps.
    Run(ThreadId, u64),
    /// The thread's sleep or timed wait ends.
    TimeOut(ThreadId),
    /// The thread goes to the head of its wait set, where the next `notify` finds it.
    Prefer(ThreadId),
    /// The current thread takes up a task before it needs to.
    Begin(Task),
    /// The current thread, which is in a native method, invokes a static method that has no parameters.
    Call(MethodId),
    /// Garbage is collected, and from now on the script keeps the clock and gives out the identity hashes.
    Hold,
    /// The read that the current thread has just made has seen the write that is `age` writes older than the latest.
    /// `bits` are those of the value, or the identity of an object. Whether it may is for the memory model to say.
    See { age: u32, bits: u64 },
    /// The thread's wait or parking ends without cause (JLS §17.2.1).
    Wake(ThreadId),
}

impl Move {
    /// The move by which a read in `m` sees `seen`.
    pub fn see(m: &Machine, Seen { value, age }: Seen) -> Move {
        Move::See { age: age as u32, bits: value.reference().map_or(value.bits(), |it| m.heap.identity(it).into()) }
    }
}

/// What may depend on the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClockUse {
    /// Nothing has read it.
    #[default]
    Unread,
    /// The library has, only to compare one reading with another.
    Intervals,
    /// Anything may.
    Readings,
}

/// The moves that a machine is to follow, and how far it has come. The default is to have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// The count of steps at which the moves begin, and the moves.
    plan: Option<Arc<(u64, Vec<Move>)>>,
    /// How many moves have been made.
    made: usize,
    /// The count of steps at which the last [`Move::Run`] is over.
    until: u64,
    origin: u64,
    /// The monotonic clock while it is held, and how far the wall clock is ahead of it.
    held: Option<(u64, u64)>,
    /// Who has read the clock.
    pub clock_use: ClockUse,
    /// The identity of the newest object that has its usual hash.
    newest_usual: Option<u32>,
    /// The hashes that have been given out, by identity.
    pub hashes: Map<u32, i32>,
    /// How many of them each thread has asked for.
    pub hashes_drawn: Map<ThreadId, u32>,
    /// The number of processors that the program is told of, unless that is the host's.
    pub processors: Option<u32>,
}

impl Script {
    /// Drops the moves that are left, so that the default order takes over.
    pub fn abandon(&mut self) {
        (self.plan, self.until) = (self.plan.as_ref().map(|_| Arc::default()), 0);
    }

    /// The monotonic clock, if the script holds it.
    pub fn now(&self) -> Option<u64> {
        self.held.map(|(now, _)| now)
    }

    /// The wall clock, if the script holds it.
    pub(super) fn wall_clock(&self) -> Option<u64> {
        self.held.map(|(now, ahead)| now.saturating_add(ahead))
    }

    /// The hash of the object with this identity, if it is the script's to give.
    pub(super) fn hash(&mut self, identity: u32, asker: ThreadId) -> Option<i32> {
        self.newest_usual.filter(|&newest| identity > newest)?;
        Some(*self.hashes.entry(identity).or_insert_with(|| {
            let drawn = self.hashes_drawn.entry(asker).or_default();
            *drawn += 1;
            ((scramble(u64::from(asker.0) << 32 | u64::from(*drawn)) >> 33) as i32).max(1)
        }))
    }

    fn advance_clock(&mut self, to: u64) {
        self.held = self.held.map(|(now, ahead)| (now.max(to), ahead));
    }
}

impl Vm {
    /// Makes the machine follow `moves` once it has taken `from` steps, and the default order before and after.
    pub fn set_script(&mut self, from: u64, moves: Vec<Move>) {
        self.platform.script.plan = Some(Arc::new((from, moves)));
        self.platform.script.origin = NANO_ORIGIN;
        self.with_call(stop_at_start);
    }

    /// Makes one move now, short of taking its steps. False if the state does not allow it.
    pub fn begin_move(&mut self, next: &Move) -> bool {
        self.with_call(|c| make(c, next))
    }

    /// Makes the move [`Move::See`] for a value that is at hand.
    pub fn see(&mut self, value: Value) {
        self.with_call(|c| replace_result(c.m, |_, of| Some(Value::from_bits(of, value.bits()))));
    }

    /// Lets `Thread.getState` see what the current thread is doing, as the next move would.
    pub fn publish_state(&mut self) {
        self.with_call(|c| threads::publish_state(c.m, c.m.thread.id));
    }
}

/// Gives the next turn as the script says. False if it says nothing.
pub(super) fn follow(c: &mut Call) -> bool {
    let Some(plan) = c.platform.script.plan.clone().filter(|plan| plan.0 <= c.steps) else { return false };
    loop {
        if c.steps < c.platform.script.until && c.thread.activity == Activity::Runnable {
            c.scheduler.turn_ends = c.platform.script.until;
            return true;
        }
        let Some(next) = plan.1.get(c.platform.script.made) else { break };
        (c.platform.script.made, c.platform.script.until) = (c.platform.script.made + 1, 0);
        make(c, next);
    }
    (c.platform.script.plan, c.platform.script.until) = (None, 0);
    if let Some((now, _)) = c.platform.script.held.take() {
        c.host.idle_until(c.m.steps, now);
    }
    false
}

/// Ends a turn of the default order where the script begins.
pub(super) fn stop_at_start(c: &mut Call) {
    if let Some(plan) = &c.platform.script.plan {
        c.m.scheduler.turn_ends = c.m.scheduler.turn_ends.min(plan.0);
    }
}

fn make(c: &mut Call, next: &Move) -> bool {
    let activity = |id| c.thread_by_id(id).map(|thread| thread.activity);
    match *next {
        Move::Run(id, steps) if c.is_enabled(id) => {
            threads::switch_to(c, id);
            let until = c.steps.saturating_add(steps);
            (c.scheduler.turn_ends, c.platform.script.until) = (until, until);
        }
        Move::TimeOut(id) if let Some(deadline) = activity(id).and_then(Activity::deadline) => {
            c.platform.script.advance_clock(deadline);
            c.wake(id);
            threads::publish_state(c, id);
        }
        Move::Prefer(id) if let Some(Activity::Waiting(object, _)) = activity(id) => {
            let identity = c.heap.identity(object);
            let waiting = c.wait_sets.entry(identity).or_default();
            waiting.retain(|&other| other != id);
            waiting.push_front(id);
        }
        Move::Begin(ref task) => return settle(c.m, Abrupt::Perform(task.clone())).is_none(),
        Move::Call(method) => return settle(c.m, Abrupt::Call(method, Vec::new())).is_none(),
        Move::Hold => {
            c.collect_garbage(Clearing::Nothing);
            let (now, wall_clock) = (c.now(), c.wall_clock());
            c.platform.script.held = Some((now, wall_clock.saturating_sub(now)));
            c.platform.script.newest_usual = Some(c.heap.last_identity());
        }
        Move::See { bits, .. } => return replace_result(c.m, |m, of| value_of(m, of, bits)),
        Move::Wake(id) if matches!(activity(id), Some(Activity::Waiting(..) | Activity::Parked(_))) => {
            c.wake(id);
            threads::publish_state(c, id);
        }
        _ => return false,
    }
    true
}

/// Replaces what the last step has pushed by another value of its type.
fn replace_result(m: &mut Machine, other: impl FnOnce(&Machine, Type) -> Option<Value>) -> bool {
    let frame = m.thread.frames.top();
    let Some(value) = frame.operand_values().next_back().and_then(|it| other(m, it.type_of())) else { return false };
    m.write(Location::Operand((frame.operands().len() - value.width()) as u16), value);
    true
}

fn value_of(m: &Machine, of: Type, bits: u64) -> Option<Value> {
    match of {
        Type::Reference if bits != 0 => m.objects().find(|&it| u64::from(m.heap.identity(it)) == bits).map(Value::from),
        _ => Some(Value::from_bits(of, bits)),
    }
}

/// Whether the caller of `System.nanoTime` has no use for one reading alone.
pub fn measures_intervals(m: &Machine) -> bool {
    let caller = stack::sites(m, &m.thread).nth(1).map(|site| m.class(m.method(site.method).class));
    caller.is_some_and(|class| class.name.starts_with(b"java/util/concurrent/") || class.name() == "java/lang/Thread")
}

/// `System.nanoTime`.
pub(super) fn nano_time(c: &mut Call) -> u64 {
    if c.platform.script.origin != 0 {
        note_reading(c, if measures_intervals(c) { ClockUse::Intervals } else { ClockUse::Readings });
    }
    c.now().wrapping_add(c.platform.script.origin)
}

/// The wall clock, for Java code to see.
pub(super) fn time_of_day(c: &mut Call) -> u64 {
    if c.platform.script.origin != 0 {
        note_reading(c, ClockUse::Readings);
    }
    c.wall_clock()
}

/// Start-up reads the clock too, and a reading from before the hold matters only if it is compared with a later one.
fn note_reading(c: &mut Call, kind: ClockUse) {
    let script = &mut c.platform.script;
    if let Some(now) = script.now() {
        script.clock_use = script.clock_use.max(kind);
        script.advance_clock(now.saturating_add(if kind == ClockUse::Readings { TICK } else { 0 }));
    }
}
