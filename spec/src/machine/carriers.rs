//! A virtual thread runs only on a carrier, and there are only so many. It gives its carrier up while it waits, unless it
//! is pinned there. When all are kept by pinned threads, no other virtual thread can start or go on after a wait.
//!
//! Threads that have a carrier and do not wait are not counted, so any number of them interleave. That allows each
//! schedule of a machine with more carriers, and finds only deadlocks that need none of those.
//!
//! JVMS §2.5, JLS §17

use super::*;

/// What a thread runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Carrier {
    /// It is a platform thread, and needs none.
    #[default]
    Own,
    /// It has none, and needs one to go on.
    Released,
    /// It has one, which others do not miss.
    Mounted,
    /// It keeps one while it waits.
    Pinned,
}

impl Machine {
    /// Makes the new thread `id` a virtual one, in a machine with so many `carriers`.
    ///
    /// JLS §17
    pub fn make_virtual(&mut self, id: ThreadId, carriers: u32) {
        self.scheduler.carriers = carriers;
        self.set_carrier(id, Carrier::Released);
    }

    /// Whether `thread` needs a carrier, and all are kept by others.
    ///
    /// JLS §17
    pub fn lacks_carrier(&self, thread: &Thread) -> bool {
        thread.carrier == Carrier::Released && self.scheduler.pinned >= self.scheduler.carriers
    }

    /// The current thread begins to wait, or takes a turn. Where it is pinned, the class library says.
    pub(super) fn update_carrier(&mut self) {
        let carrier = match self.thread.activity {
            _ if self.thread.carrier == Carrier::Own => return,
            Activity::Runnable | Activity::Terminated => Carrier::Mounted,
            _ => self.library().carrier_while_waiting(self, &self.thread),
        };
        self.set_carrier(self.thread.id, carrier);
    }

    fn set_carrier(&mut self, id: ThreadId, carrier: Carrier) {
        let Some(earlier) = self.thread_mut(id).map(|it| std::mem::replace(&mut it.carrier, carrier)) else { return };
        self.scheduler.pinned += u32::from(carrier == Carrier::Pinned);
        self.scheduler.pinned -= u32::from(earlier == Carrier::Pinned);
    }
}
