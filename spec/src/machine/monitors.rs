//! Monitors: every object has one, with an owner and a wait set.
//!
//! A thread lists its entries into monitors, so a monitor's entry count is the number of times that its owner lists it.
//!
//! JVMS §2.11.10, JLS §17.1

use super::storage::Map;
use super::{Abrupt, Activity, Attempt, Exception, Fault, Machine, Ref, ThreadId};
use serde::{Deserialize, Serialize};

/// The threads in each wait set that is not empty, longest waiting first, by the identity of the monitor's object.
///
/// JLS §17.2
pub type WaitSets = Map<u32, im::Vector<ThreadId>>;

/// One entry of a thread into a monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lock {
    /// Whose monitor.
    pub object: Ref,
    /// The depth of the frame that entered it.
    pub depth: u32,
    /// Whether this entry made the thread the owner, so that undoing it frees the monitor.
    outermost: bool,
    /// Whether the invocation of a `synchronized` method made it. Such an entry stays listed as long as its frame.
    of_method: bool,
    /// Whether it has been undone.
    pub undone: bool,
}

impl Machine {
    /// Enters the monitor of `object`. If another thread owns it, the current thread goes on when it has become the
    /// owner.
    ///
    /// JVMS §2.11.10, JLS §17.1
    #[inline]
    pub(crate) fn enter_monitor(&mut self, object: Ref, of_method: bool) -> Attempt<()> {
        let (me, owner, depth) = (self.thread.id, self.heap.owner(object), self.thread.stack.depth() as u32);
        self.thread.locks.push_back(Lock { object, depth, outermost: owner != Some(me), of_method, undone: false });
        self.thread.stack.frame.has_locked = true;
        match owner {
            None => self.heap.set_owner(object, Some(me)),
            Some(owner) if owner == me => {}
            Some(_) => {
                self.set_activity(me, Activity::Entering(object));
                return Abrupt::Suspend.into();
            }
        }
        Ok(())
    }

    /// Undoes the newest entry into the monitor of `object`. Under structured locking the current frame must have made
    /// it.
    ///
    /// JVMS §2.11.10
    #[inline]
    pub(crate) fn exit_monitor(&mut self, object: Ref) -> Attempt<()> {
        let oldest = if self.choices.structured_locking { self.thread.stack.depth() as u32 } else { 0 };
        let locks = &mut self.thread.locks;
        let mut places = (0..locks.len()).rev().take_while(|&place| locks[place].depth >= oldest);
        let Some(place) = places.find(|&place| locks[place].object == object && !locks[place].undone) else {
            return Exception::new(Fault::IllegalMonitorStateException).saying("current thread is not owner").raise();
        };
        let lock = locks[place];
        if lock.of_method {
            locks[place].undone = true;
        } else {
            locks.remove(place);
        }
        if lock.outermost {
            self.heap.set_owner(object, None);
        }
        Ok(())
    }

    /// Exits the monitor of a `synchronized` method that completes. It is an error if the thread no longer owns that
    /// monitor or, under structured locking, if the invocation has left any other entry standing.
    ///
    /// JVMS §2.11.10, JLS §14.19
    #[inline(never)]
    pub(crate) fn exit_monitors_of_frame(&mut self) -> Attempt<()> {
        let own = self.locks_of_frame().find(|lock| lock.of_method);
        if let Some(lock) = own {
            self.exit_monitor(lock.object)?;
        }
        if self.choices.structured_locking && self.locks_of_frame().any(|lock| !lock.undone) {
            return Exception::new(Fault::IllegalMonitorStateException).raise();
        }
        self.forget_locks_of_frame();
        Ok(())
    }

    /// Clears the current frame's entries off the list. Structured locking undoes those that stand. Without it they
    /// pass to the invoker.
    pub(crate) fn forget_locks_of_frame(&mut self) {
        let (mut passed, depth) = (Vec::new(), self.thread.stack.depth() as u32);
        while let Some(&lock) = self.thread.locks.back().filter(|lock| lock.depth >= depth) {
            self.thread.locks.pop_back();
            if !lock.undone && !self.choices.structured_locking {
                passed.push(Lock { depth: lock.depth - 1, of_method: false, ..lock });
            } else if !lock.undone && lock.outermost {
                self.heap.set_owner(lock.object, None);
            }
        }
        self.thread.locks.extend(passed.into_iter().rev());
        self.thread.stack.frame.has_locked = false;
    }

    #[inline]
    fn locks_of_frame(&self) -> impl Iterator<Item = Lock> + use<'_> {
        let (locks, depth) = (&self.thread.locks, self.thread.stack.depth() as u32);
        (0..locks.len()).rev().map(|place| locks[place]).take_while(move |lock| lock.depth >= depth)
    }

    /// Takes thread `id` out of the wait set of `object`. It goes on when it owns the monitor again.
    ///
    /// JLS §17.2.1
    pub(crate) fn leave_wait_set(&mut self, object: Ref, id: ThreadId) {
        let identity = self.heap.identity(object);
        if let Some(mut waiting) = self.wait_sets.remove(&identity) {
            if let Some(place) = waiting.index_of(&id) {
                waiting.remove(place);
            }
            if !waiting.is_empty() {
                self.wait_sets.insert(identity, waiting);
            }
        }
        self.set_activity(id, Activity::Entering(object));
    }
}
