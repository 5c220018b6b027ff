//! The ways in which a state can go on: who runs, whom it notifies, and whose wait ends.

use super::code::Methods;
use super::context::{Context, position};
use super::footprint::Place;
use super::natives::Native;
use super::start::is_housekeeper;
use crate::jdk::Vm;
use crate::jdk::stack::{is_program_code, sites};
use crate::model::intrinsics::wait_set;
use crate::model::machine::*;

/// A time-out is long if about a second of it is left, in nanoseconds.
const LONG: u64 = 990_000_000;

/// The classes through which a program waits or parks by itself.
const WAITING: [&str; 3] = ["java/lang/Object", "java/util/concurrent/locks/LockSupport", "jdk/internal/misc/Unsafe"];

/// One way to go on from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub thread: ThreadId,
    /// The thread that its `notify` picks.
    pub notified: Option<ThreadId>,
    /// Whether it wakes without cause (JLS §17.2.1).
    pub is_spurious: bool,
}

impl Choice {
    pub fn of(thread: ThreadId) -> Choice {
        Choice { thread, notified: None, is_spurious: false }
    }
}

/// The ways to go on, the current thread's first.
pub fn choices(context: &mut Context, vm: &Vm) -> Vec<Choice> {
    let (mut choices, is_early) = (Vec::new(), context.options.early_timeouts);
    for thread in vm.threads() {
        let may_time_out = || can_time_out(vm, thread) && (is_early || !is_long(vm, thread));
        if vm.is_enabled(thread.id) || may_time_out() {
            let waiters = candidates(vm, &mut context.methods, thread);
            choices.extend(waiters.iter().map(|&waiter| Choice { notified: Some(waiter), ..Choice::of(thread.id) }));
            choices.extend(waiters.is_empty().then(|| Choice::of(thread.id)));
        }
    }
    let spinning = &context.learned.spinning;
    if !is_early && (choices.is_empty() || (!spinning.is_empty() && spinning.contains(&position(vm)))) {
        choices.extend(first_long_timeout(vm).map(Choice::of));
    }
    choices.sort_by_key(|choice| choice.thread != vm.thread.id);
    if context.options.spurious_wakeups {
        let waiting = vm.threads().filter(|thread| waits_by_itself(vm, thread));
        choices.extend(waiting.map(|thread| Choice { is_spurious: true, ..Choice::of(thread.id) }));
    }
    choices
}

/// The JDK's own threads wake at intervals for ever, to no effect.
fn can_time_out(m: &Machine, thread: &Thread) -> bool {
    thread.activity.deadline().is_some() && !is_housekeeper(m, thread.object)
}

/// Whether `thread` waits with a long time-out. A sleep is none: it ends in any case.
pub fn is_long(vm: &Vm, thread: &Thread) -> bool {
    let left = |deadline: u64| deadline.saturating_sub(vm.platform.script.now().unwrap_or(0));
    matches!(thread.activity, Activity::Waiting(_, Some(deadline)) | Activity::Parked(Some(deadline)) if left(deadline) >= LONG)
}

/// The threads that wait with a time-out, the first to expire first.
pub fn timeouts(m: &Machine) -> impl Iterator<Item = &Thread> {
    m.scheduler.deadlines().filter_map(|(_, id)| m.thread_by_id(id)).filter(|thread| can_time_out(m, thread))
}

/// The thread whose long time-out expires when nothing else can run.
pub fn first_long_timeout(vm: &Vm) -> Option<ThreadId> {
    timeouts(vm).find(|thread| is_long(vm, thread)).map(|thread| thread.id)
}

/// Whether `thread` is in a `wait` or `park` that the program has called. The library's own are all in loops.
fn waits_by_itself(m: &Machine, thread: &Thread) -> bool {
    let is_of_waiting = |method| WAITING.iter().any(|&name| m.class(m.method(method).class).name() == name);
    let caller = || sites(m, thread).find(|site| !is_of_waiting(site.method));
    matches!(thread.activity, Activity::Waiting(..) | Activity::Parked(_))
        && caller().is_some_and(|site| is_program_code(m, site.method))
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
        _ => Vec::new(),
    }
}
