//! Monitors: every object has one, with an owner and a wait set.
//!
//! A thread lists its entries into monitors, so a monitor's entry count is the number of times that its owner lists it.
//!
//! JVMS §2.11.10, JLS §17.1

use super::storage::Map;
use super::{Abrupt, Activity, Attempt, Effect, Fault, Machine, Reason, Ref, ThreadId};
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
    pub outermost: bool,
    /// Whether the invocation of a `synchronized` method made it. Such an entry stays listed as long as its frame.
    pub of_method: bool,
    /// Whether it has been undone.
    pub undone: bool,
}

impl Machine {
    /// Enters the monitor of `object` for the frame at `depth`. If another thread owns it, the current thread goes on
    /// when it has become the owner.
    ///
    /// JVMS §2.11.10, JLS §17.1
    pub fn enter_monitor(&mut self, depth: usize, object: Ref, of_method: bool) -> Attempt<()> {
        let (me, owner, depth) = (self.thread.id, self.heap.owner(object), depth as u32);
        self.thread.locks.push(Lock { object, depth, outermost: owner != Some(me), of_method, undone: false });
        self.report(Effect::Lock(object));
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

    /// Undoes the newest entry into the monitor of `object`. Under structured locking the frame at `depth` must have
    /// made it.
    ///
    /// JVMS §2.11.10
    pub fn exit_monitor(&mut self, depth: usize, object: Ref) -> Attempt<()> {
        let is_it = |(_, lock): &(usize, Lock)| lock.object == object && !lock.undone;
        let Some((place, lock)) = self.locks_from(if self.choices.structured_locking { depth } else { 0 }).find(is_it)
        else {
            return self.raise(Fault::IllegalMonitorStateException, Reason::NotOwner);
        };
        if lock.of_method {
            self.thread.locks[place].undone = true;
        } else {
            self.thread.locks.remove(place);
        }
        self.undo(lock);
        Ok(())
    }

    fn undo(&mut self, lock: Lock) {
        if lock.outermost {
            self.heap.set_owner(lock.object, None);
        }
        self.report(Effect::Unlock(lock.object));
    }

    /// Exits the monitor of a `synchronized` method that completes, whose frame is at `depth`. It is an error if the
    /// thread no longer owns that monitor or, under structured locking, if the invocation has left any other entry
    /// standing.
    ///
    /// JVMS §2.11.10, JLS §14.19
    pub fn exit_monitors_of_frame(&mut self, depth: usize) -> Attempt<()> {
        if self.locks_from(depth).next().is_none() {
            return Ok(());
        }
        let own = self.locks_from(depth).find(|(_, lock)| lock.of_method);
        own.map_or(Ok(()), |(_, lock)| self.exit_monitor(depth, lock.object))?;
        if self.choices.structured_locking && self.locks_from(depth).any(|(_, lock)| !lock.undone) {
            return self.raise(Fault::IllegalMonitorStateException, Reason::UnbalancedMonitors);
        }
        self.forget_locks_of_frame(depth);
        Ok(())
    }

    /// Clears the entries of the frame at `depth` off the list. Structured locking undoes those that stand. Without it
    /// they pass to the invoker.
    pub(crate) fn forget_locks_of_frame(&mut self, depth: usize) {
        let mut passed = Vec::new();
        while let Some(lock) = self.thread.locks.pop_if(|lock| lock.depth as usize >= depth) {
            if !lock.undone && self.choices.structured_locking {
                self.undo(lock);
            } else if !lock.undone {
                passed.push(Lock { depth: lock.depth - 1, of_method: false, ..lock });
            }
        }
        self.thread.locks.extend(passed.into_iter().rev());
    }

    /// The entries that frames from `depth` up have made, each with its place in the list, the newest first.
    #[inline]
    pub fn locks_from(&self, depth: usize) -> impl Iterator<Item = (usize, Lock)> + use<'_> {
        self.thread.locks.iter().copied().enumerate().rev().take_while(move |it| it.1.depth as usize >= depth)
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
