//! How many carriers the JDK has for its virtual threads, and where each release pins them.

use super::maps::property;
use crate::model::machine::*;

pub(super) const VIRTUAL_THREAD: &str = "java/lang/BaseVirtualThread";

/// The first release in which a monitor does not pin (JEP 491).
const UNPINNED_MONITORS: u16 = 24;

fn setting(m: &Machine, name: &str) -> Option<u32> {
    property(m, &format!("jdk.virtualThreadScheduler.{name}"))?.parse().ok()
}

/// The number of carriers on a computer with so many `processors`.
pub(super) fn count(m: &Machine, processors: u32) -> u32 {
    setting(m, "parallelism").unwrap_or(processors).min(setting(m, "maxPoolSize").unwrap_or(u32::MAX)).max(1)
}

/// A thread is pinned below a frame of native code or of the machine, such as the one that initializes a class, and in
/// JDK 21 by a monitor. For a thread that waits for a file, or in 21 to be notified, the JDK adds a carrier if it may.
pub(super) fn while_waiting(m: &Machine, release: u16, thread: &Thread) -> Carrier {
    let mut frames = thread.frames.iter().take(thread.frames.depth());
    let Some(top) = frames.next() else { return Carrier::Mounted };
    let is_foreign = |frame: &Activation| match frame {
        Activation::Method(_) => false,
        Activation::Native(native) => m.method(native.method).linker.is_none(),
        Activation::Task(_) => true,
    };
    // The JDK's own virtual threads are joined without their monitors.
    let pins = |object: Ref| release < UNPINNED_MONITORS && !m.is_a(object, VIRTUAL_THREAD);
    let made_up_for = || {
        let may_grow = setting(m, "maxPoolSize").is_none_or(|most| most > m.scheduler.carriers);
        if may_grow { Carrier::Mounted } else { Carrier::Pinned }
    };
    match thread.activity {
        Activity::Waiting(object, _) if pins(object) => made_up_for(),
        Activity::Sleeping(_) if !m.signature(top.method()).0.starts_with(b"sleep") => Carrier::Mounted,
        Activity::Entering(object) if pins(object) => Carrier::Pinned,
        _ if top.task().is_some() || frames.any(is_foreign) => Carrier::Pinned,
        _ if thread.locks.iter().any(|lock| pins(lock.object)) => Carrier::Pinned,
        _ => Carrier::Released,
    }
}
