//! Instances of `java.lang.Thread`: their lives, their states and their turns.

use super::boot::{self, Stage};
use super::deadlock::{is_idle_cleaner, may_await_signal};
use super::natives::Call;
use super::{carriers, script};
use crate::model::intrinsics::notify_unchecked;
use crate::model::machine::*;
use crate::model::step::CAUGHT;

const THREAD: &str = "java/lang/Thread";

/// How many platform threads are alive, have been alive at once, and have been started.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Census {
    pub live: u32,
    pub peak: u32,
    pub started: u32,
}

const LIFE: &[Stage] = &[
    |c| c.call_virtual(c.thread.object, THREAD, "run", "()V", &[]),
    report_uncaught_exception,
    exit,
    announce_end,
    terminate,
];

/// The life of a thread that the machine starts to deliver a signal.
const SIGNAL: &[Stage] = &[
    |c| attach(c, c.global(c.platform.system_group), "Signal Dispatcher"),
    |c| c.call_static("jdk/internal/misc/Signal", "dispatch", &[c.platform.signals[&c.thread.id].into()]),
    terminate,
];

/// Does the next stage of the current thread, which is at its oldest frame.
pub(super) fn work(c: &mut Call) -> Attempt<()> {
    if c.thread.id == ThreadId::MAIN {
        return boot::work(c);
    }
    if let Some(stage) = c.stage().checked_sub(CAUGHT) {
        if stage == 1 && !c.platform.signals.contains_key(&c.thread.id) {
            report_failed_handler(c);
        }
        c.set_stage(stage + 1);
    }
    let life = if c.platform.signals.contains_key(&c.thread.id) { SIGNAL } else { LIFE };
    perform(c, life[c.stage() as usize])
}

pub(super) fn perform(c: &mut Call, stage: Stage) -> Attempt<()> {
    stage(c)?;
    c.m.set_stage(c.m.stage() + 1);
    Ok(())
}

/// The object with a thread's `priority`, `daemon` and `threadStatus`: from JDK 21 on, not the `Thread` itself.
pub(super) fn fields_of(m: &Machine, thread: Ref) -> Ref {
    Some(m.get::<Ref>(thread, "holder")).filter(|holder| !holder.is_null()).unwrap_or(thread)
}

/// The thread that a `Thread` stands for, while it is alive.
pub fn thread_of(m: &Machine, thread: Ref) -> Option<ThreadId> {
    Some(ThreadId(m.get::<i64>(thread, "eetop") as u32)).filter(|id| id.0 != 0)
}

/// The `ThreadGroup` of a `Thread`.
pub fn thread_group(m: &Machine, thread: Ref) -> Ref {
    m.get(fields_of(m, thread), "group")
}

/// Whether `thread` keeps the machine from terminating.
pub(super) fn is_daemon(m: &Machine, thread: Ref) -> bool {
    m.get(fields_of(m, thread), "daemon")
}

/// Whether `thread` is a platform thread. Only those are counted and listed.
fn is_listed(m: &Machine, thread: Ref) -> bool {
    !m.is_a(thread, carriers::VIRTUAL_THREAD)
}

/// The live platform threads.
pub(super) fn listed_threads(m: &Machine) -> impl Iterator<Item = Ref> {
    m.threads().map(|thread| thread.object).filter(|&thread| thread_of(m, thread).is_some() && is_listed(m, thread))
}

/// Gives the current thread, which the machine made, its `Thread`. The constructor already needs it to be current.
pub(super) fn attach(c: &mut Call, group: Ref, name: &str) -> Attempt<()> {
    let class = c.library_class(THREAD)?;
    let constructor = c.library_method(THREAD, "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)V")?;
    let (thread, name, id) = (c.new_instance(class), c.new_string(name), c.thread.id);
    c.thread.object = thread;
    c.set(thread, "priority", 5);
    c.set(thread, "eetop", i64::from(id.0));
    c.end_turn();
    Abrupt::Call(constructor, vec![thread.into(), group.into(), name.into()]).into()
}

/// `Thread.start0`.
pub(super) fn start(c: &mut Call, thread: Ref) -> Attempt<()> {
    let wanted = c.get::<i64>(fields_of(c, thread), "stackSize").max(0) as u64;
    let stack_size = if wanted == 0 { c.choices.stack_size } else { wanted.clamp(128 << 10, 1 << 30) };
    let id = c.spawn(thread, stack_size);
    c.set(thread, "eetop", i64::from(id.0));
    c.platform.non_daemons += u32::from(!is_daemon(c, thread));
    if is_listed(c, thread) {
        let Census { live, peak, started } = c.platform.census;
        c.platform.census = Census { live: live + 1, peak: peak.max(live + 1), started: started + 1 };
    } else {
        let known = Some(c.scheduler.carriers).filter(|&count| count > 0);
        let count = known.unwrap_or_else(|| carriers::count(c.m, c.host.facts().processors));
        c.make_virtual(id, count);
    }
    publish_state(c, id);
    Ok(())
}

/// Hands an exception that has reached the oldest frame to the thread's handler.
///
/// JLS §11.3
pub(super) fn report_uncaught_exception(c: &mut Call) -> Attempt<()> {
    let (thread, exception) = (c.thread.object, c.kept(0));
    if exception.is_null() {
        return Ok(());
    }
    Abrupt::Call(c.library_method(THREAD, "dispatchUncaughtException")?, vec![thread.into(), exception.into()]).into()
}

/// An exception from the handler of uncaught exceptions is named, and otherwise ignored.
pub(super) fn report_failed_handler(c: &mut Call) {
    let (class, thread) = (c.class(c.heap.class_of(c.kept(0))).java_name(), super::report::thread_name(c, c.thread.id));
    let line = format!("\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{thread}\"\n");
    _ = c.host.write(2, line.as_bytes());
}

pub(super) fn exit(c: &mut Call) -> Attempt<()> {
    Abrupt::Call(c.library_method(THREAD, "exit()V")?, vec![c.thread.object.into()]).into()
}

/// Marks the thread as ended and wakes those that have joined it, under the monitor of its `Thread`.
pub(super) fn announce_end(c: &mut Call) -> Attempt<()> {
    let (id, thread) = (c.thread.id, c.thread.object);
    if c.heap.owner(thread).is_some_and(|owner| owner != id) {
        c.set_activity(id, Activity::Entering(thread));
        return Abrupt::Suspend.into();
    }
    let fields = fields_of(c, thread);
    c.set(fields, "threadStatus", status(Activity::Terminated));
    c.set(thread, "eetop", 0_i64);
    notify_unchecked(c, thread, usize::MAX).into_iter().for_each(|joiner| publish_state(c, joiner));
    c.heap.set_owner(thread, None);
    c.platform.census.live -= u32::from(is_listed(c, thread));
    c.platform.non_daemons -= u32::from(!is_daemon(c, thread));
    if c.platform.non_daemons == 0
        && c.thread_by_id(ThreadId::MAIN).is_some_and(|main| main.activity == Activity::Dormant)
    {
        c.set_activity(ThreadId::MAIN, Activity::Runnable);
    }
    Ok(())
}

fn terminate(c: &mut Call) -> Attempt<()> {
    c.m.set_activity(c.m.thread.id, Activity::Terminated);
    Abrupt::Suspend.into()
}

/// The bits of `Thread.threadStatus`, which are those of JVMTI's thread states.
fn status(activity: Activity) -> i32 {
    const ALIVE: i32 = 0x1;
    const WAITING: i32 = ALIVE | 0x80;
    let timing = if activity.deadline().is_some() { 0x20 } else { 0x10 };
    match activity {
        Activity::Runnable | Activity::Dormant => ALIVE | 0x4,
        Activity::AwaitingInitialization(_) | Activity::AwaitingDerivation(_) => ALIVE | 0x4,
        Activity::Entering(_) => ALIVE | 0x400,
        Activity::Waiting(..) => WAITING | timing | 0x100,
        Activity::Sleeping(_) => WAITING | timing | 0x40,
        Activity::Parked(_) => WAITING | timing | 0x200,
        Activity::Terminated => 0x2,
    }
}

/// Lets `Thread.getState` see what thread `id` is doing.
pub(super) fn publish_state(m: &mut Machine, id: ThreadId) {
    let Some((thread, activity)) = m.thread_by_id(id).map(|thread| (thread.object, thread.activity)) else { return };
    let fields = fields_of(m, thread);
    if thread_of(m, thread).is_some() && m.get::<i32>(fields, "threadStatus") != status(activity) {
        m.set(fields, "threadStatus", status(activity));
    }
}

pub(super) fn switch_to(m: &mut Machine, next: ThreadId) {
    if next != m.thread.id {
        publish_state(m, m.thread.id);
    }
    m.switch_to(next);
    publish_state(m, next);
}

/// Gives the next turn to some thread, letting time pass if none is enabled. It is a deadlock if neither a deadline
/// nor a signal can change that.
pub(super) fn schedule(c: &mut Call) {
    if script::follow(c) {
        return;
    }
    loop {
        announce_events(c);
        if let Some(next) = c.next_thread() {
            switch_to(c, next);
            return script::stop_at_start(c);
        }
        let awaited = c.scheduler.deadlines().any(|(_, id)| !is_idle_cleaner(c, id));
        if let Some((deadline, _)) = { c.scheduler.deadlines().next().filter(|_| awaited) } {
            c.host.idle_until(c.m.steps, deadline);
        } else if !(may_await_signal(c) && c.host.await_signal()) {
            c.ending = Some(Ending::Deadlock.into());
            return;
        }
    }
}

/// Wakes the threads that the clock, a collection or a signal concerns.
fn announce_events(c: &mut Call) {
    if c.scheduler.deadlines().next().is_some() {
        let now = c.now();
        c.pass_time(now);
    }
    if !(c.heap.cleared.is_empty() && c.heap.finalizable.is_empty())
        && let Some(handler) = c.platform.reference_handler.take()
    {
        c.set_activity(handler, Activity::Runnable);
    }
    if let Some(number) = c.host.take_signal() {
        raise_signal(c, number);
    }
}

/// Starts a thread that runs the program's handler for a signal.
pub(super) fn raise_signal(c: &mut Call, number: i32) {
    let id = c.m.spawn(Ref::NULL, c.m.choices.stack_size);
    c.platform.signals.insert(id, number);
}

/// Gives two threads each other's `Thread`, while each keeps its thread-local variables, its locks and its place in their
/// queues.
pub(super) fn exchange(m: &mut Machine, one: ThreadId, other: ThreadId) {
    let [Some(a), Some(b)] = [one, other].map(|thread| m.thread_by_id(thread).map(|thread| thread.object)) else {
        return;
    };
    let locals = [a, b].map(|object| m.get::<Ref>(object, "threadLocals"));
    for (thread, object, locals) in [(one, b, locals[0]), (other, a, locals[1])] {
        m.set(object, "eetop", i64::from(thread.0));
        m.set(object, "threadLocals", locals);
        m.thread_mut(thread).into_iter().for_each(|thread| thread.object = object);
    }
    let is_of_lock = |object: &Ref| m.class(m.heap.class_of(*object)).name.starts_with(b"java/util/concurrent/locks/");
    for object in Vec::from_iter(m.objects().filter(is_of_lock)) {
        for offset in m.class(m.heap.class_of(object)).clone().reference_offsets.iter().map(|&it| it as usize) {
            let found: Ref = m.heap.field(object, offset);
            if found == a || found == b {
                m.heap.set_field(object, offset, if found == a { b } else { a });
            }
        }
    }
}
