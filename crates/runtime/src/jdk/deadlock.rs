//! Whether threads that cannot run now ever will.

use super::carriers::VIRTUAL_THREAD;
use super::maps::{entries, slots, static_object};
use super::stack::sites;
use super::threads::thread_of;
use crate::model::machine::*;

/// The object that `thread` waits for, with the thread that holds it.
pub(super) fn wanted_lock(m: &Machine, thread: &Thread) -> (Ref, Option<ThreadId>) {
    match thread.activity {
        Activity::Entering(object) | Activity::Waiting(object, _) => (object, m.heap.owner(object)),
        Activity::Parked(_) => {
            let blocker = m.get(thread.object, "parkBlocker");
            (blocker, thread_of(m, m.get(blocker, "exclusiveOwnerThread")))
        }
        _ => (Ref::NULL, None),
    }
}

/// The one thread that can let `thread` go on.
fn awaited_thread(m: &Machine, thread: &Thread) -> Option<ThreadId> {
    match thread.activity {
        Activity::AwaitingInitialization(class) if let Status::BeingInitialized(by) = m.status(class) => Some(by),
        Activity::AwaitingDerivation(by) => Some(by),
        Activity::Waiting(..) => None,
        _ => wanted_lock(m, thread).1,
    }
}

/// The threads that lie on a cycle of waiting for each other, each in an activity that `counts`.
pub(super) fn on_cycles(m: &Machine, counts: impl Fn(Activity) -> bool + Copy) -> impl Iterator<Item = &Thread> {
    let next = move |thread: &&Thread| m.thread_by_id(awaited_thread(m, thread).filter(|_| counts(thread.activity))?);
    let count = m.threads().count();
    m.threads().filter(move |thread| std::iter::successors(next(thread), next).take(count).any(|it| it.id == thread.id))
}

/// Whether thread `id` is a cleaner that has nothing to clean. It wakes at intervals for ever, to no effect.
pub(super) fn is_idle_cleaner(m: &Machine, id: ThreadId) -> bool {
    let Some(thread) = m.thread_by_id(id).filter(|thread| m.is_a(thread.object, "jdk/internal/misc/InnocuousThread"))
    else {
        return false;
    };
    let classes: Vec<_> = sites(m, thread).map(|site| m.class(m.method(site.method).class).name()).collect();
    classes.windows(2).any(|pair| pair[0].ends_with(b"ReferenceQueue") && pair[1] == "jdk/internal/ref/CleanerImpl")
}

/// Whether a program whose threads all wait may be waiting for a signal, as a server does: it has a handler or a
/// shutdown hook of its own, and no threads wait for each other's locks.
pub(super) fn may_await_signal(m: &Machine) -> bool {
    (has_own_handler(m) || has_own_hook(m)) && on_cycles(m, |_| true).next().is_none()
}

fn has_own_handler(m: &Machine) -> bool {
    let mut handlers = entries(m, static_object(m, "jdk/internal/misc/Signal", "handlers"));
    handlers.any(|entry| m.is_a(m.get(entry, "value"), "sun/misc/Signal$InternalMiscHandler"))
}

/// The library's own hooks, such as that of its loggers, are subclasses of `Thread` that it defines.
fn has_own_hook(m: &Machine) -> bool {
    slots(m, static_object(m, "java/lang/ApplicationShutdownHooks", "hooks")).any(|hook| {
        let class = m.class(m.heap.class_of(hook));
        class.loader != LoaderId::BOOT || class.name() == "java/lang/Thread" || m.is_a(hook, VIRTUAL_THREAD)
    })
}
