//! Which thread takes the next step.
//!
//! Threads interleave a step at a time, so every run is sequentially consistent. The default order is a function of
//! the state and the seed. Whoever drives the machine may instead pick any enabled thread at any step.
//!
//! JLS §17.4.3

use super::storage::scramble;
use super::{Activity, Effect, Machine, Ref, Status, Thread, ThreadId};
use serde::{Deserialize, Serialize};
use std::ops::Bound;
use triomphe::Arc;

/// The least number of steps in a turn of the default schedule.
const TURN: u64 = 50_000;

/// The threads that are not running, and the length of the running thread's turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheduler {
    others: im::OrdMap<ThreadId, Arc<Thread>>,
    /// The threads that nobody has to wake, by the identity of the object whose monitor they are entering, or else 0.
    awake: im::OrdMap<u32, im::OrdSet<ThreadId>>,
    deadlines: im::OrdSet<(u64, ThreadId)>,
    newest: ThreadId,
    /// The count of steps at which another thread may be chosen.
    pub turn_ends: u64,
    /// How many carriers there are for virtual threads, once one has been started.
    pub carriers: u32,
    /// How many of them are kept by threads that wait.
    pub(super) pinned: u32,
}

impl Scheduler {
    pub(super) fn new() -> Scheduler {
        let (others, awake) = (im::OrdMap::new(), im::OrdMap::unit(0, im::OrdSet::unit(ThreadId::MAIN)));
        Scheduler {
            others,
            awake,
            deadlines: im::OrdSet::new(),
            newest: ThreadId::MAIN,
            turn_ends: TURN,
            carriers: 0,
            pinned: 0,
        }
    }

    /// Each deadline with the thread that waits for it, earliest first.
    pub fn deadlines(&self) -> impl Iterator<Item = (u64, ThreadId)> {
        self.deadlines.iter().copied()
    }

    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        for id in self.others.keys().copied().collect::<Vec<_>>() {
            Arc::make_mut(&mut self.others[&id]).forward(forward);
        }
    }
}

impl Machine {
    /// The thread `id`, unless it has terminated and given way to another.
    pub fn thread_by_id(&self, id: ThreadId) -> Option<&Thread> {
        if id == self.thread.id { Some(&self.thread) } else { self.scheduler.others.get(&id).map(|thread| &**thread) }
    }

    /// The thread `id`, to be changed. Its activity is changed with [`set_activity`](Self::set_activity).
    pub fn thread_mut(&mut self, id: ThreadId) -> Option<&mut Thread> {
        if id == self.thread.id {
            Some(&mut self.thread)
        } else {
            self.scheduler.others.get_mut(&id).map(Arc::make_mut)
        }
    }

    /// All threads, in the order of their creation.
    pub fn threads(&self) -> impl Iterator<Item = &Thread> {
        let (others, id) = (&self.scheduler.others, self.thread.id);
        let (before, after) = (others.range(..id), others.range(id..));
        before.map(|(_, thread)| &**thread).chain([&self.thread]).chain(after.map(|(_, thread)| &**thread))
    }

    /// Creates a runnable thread for an instance of `java.lang.Thread`.
    pub fn spawn(&mut self, object: Ref, stack_size: u64) -> ThreadId {
        let id = ThreadId(self.scheduler.newest.0 + 1);
        self.scheduler.newest = id;
        self.scheduler.others.insert(id, Arc::new(Thread::new(id, object, stack_size)));
        self.scheduler.awake.entry(0).or_default().insert(id);
        self.report(Effect::Start(id));
        id
    }

    /// Changes what thread `id` is doing.
    pub fn set_activity(&mut self, id: ThreadId, activity: Activity) {
        let Some(thread) = self.thread_mut(id).filter(|thread| thread.activity != activity) else { return };
        let earlier = std::mem::replace(&mut thread.activity, activity);
        if earlier == Activity::Runnable && id == self.thread.id {
            self.update_carrier();
        }
        if let Some(deadline) = earlier.deadline() {
            self.scheduler.deadlines.remove(&(deadline, id));
        }
        self.scheduler.deadlines.extend(activity.deadline().map(|deadline| (deadline, id)));
        let [left, joined] = [earlier, activity].map(|activity| match activity {
            Activity::Runnable | Activity::AwaitingInitialization(_) => Some(0),
            Activity::Entering(object) => Some(self.heap.identity(object)),
            _ => None,
        });
        let awake = &mut self.scheduler.awake;
        if let Some(key) = left {
            awake[&key].remove(&id);
            if key != 0 && awake[&key].is_empty() {
                awake.remove(&key);
            }
        }
        if let Some(key) = joined {
            awake.entry(key).or_default().insert(id);
        }
    }

    /// Ends the wait, sleep or parking of thread `id`, as a deadline or an interruption does.
    ///
    /// JLS §17.2.3, JLS §17.3
    pub fn wake(&mut self, id: ThreadId) {
        match self.thread_by_id(id).map(|thread| thread.activity) {
            Some(Activity::Waiting(object, _)) => self.leave_wait_set(object, id),
            Some(Activity::Sleeping(_) | Activity::Parked(_)) => self.set_activity(id, Activity::Runnable),
            _ => {}
        }
    }

    /// Wakes the threads whose deadlines are not after `now`.
    pub fn pass_time(&mut self, now: u64) {
        while let Some(&(deadline, id)) = self.scheduler.deadlines.get_min()
            && deadline <= now
        {
            self.wake(id);
        }
    }

    /// Whether the current thread cannot go on, or its turn is over.
    #[inline]
    pub fn must_choose(&self) -> bool {
        self.steps >= self.scheduler.turn_ends || !matches!(self.thread.activity, Activity::Runnable)
    }

    /// Whether thread `id` could take the next step.
    pub fn is_enabled(&self, id: ThreadId) -> bool {
        match self.thread_by_id(id).filter(|thread| !self.lacks_carrier(thread)).map(|thread| thread.activity) {
            Some(Activity::Runnable) => true,
            Some(Activity::Entering(object)) => self.heap.owner(object).is_none(),
            Some(Activity::AwaitingInitialization(class)) => !matches!(self.status(class), Status::BeingInitialized(_)),
            _ => false,
        }
    }

    /// The threads that could take the next step, starting after the current one and ending with it.
    pub fn enabled_threads(&self) -> impl Iterator<Item = ThreadId> {
        let (mut last, mut is_first) = (self.thread.id, true);
        let distance = |id: ThreadId| id.0.wrapping_sub(self.thread.id.0 + 1);
        std::iter::from_fn(move || {
            last = self.enabled_after(last).filter(|&next| is_first || distance(next) > distance(last))?;
            is_first = false;
            Some(last)
        })
    }

    /// The first enabled thread after `id`, going round. Of those that enter one monitor, all are enabled or none, as long
    /// as there are carriers.
    fn enabled_after(&self, id: ThreadId) -> Option<ThreadId> {
        let are_alike = self.scheduler.pinned < self.scheduler.carriers.max(1);
        let firsts = self.scheduler.awake.iter().filter_map(|(&key, threads)| {
            let in_turn = threads.range((Bound::Excluded(id), Bound::Unbounded)).chain(threads.range(..=id));
            in_turn
                .copied()
                .take(if key != 0 && are_alike { 1 } else { usize::MAX })
                .find(|&each| self.is_enabled(each))
        });
        firsts.min_by_key(|first| first.0.wrapping_sub(id.0 + 1))
    }

    /// The thread that the schedule picks now, if any is enabled.
    pub fn next_thread(&self) -> Option<ThreadId> {
        let choice = if self.choices.seed == 0 { 0 } else { (self.arbitrary() >> 32) as usize };
        let candidates: Vec<ThreadId> = self.enabled_threads().take(if choice == 0 { 1 } else { 16 }).collect();
        candidates.get(choice % candidates.len().max(1)).copied()
    }

    /// Gives a new turn to thread `id`, which is enabled. If it was entering a monitor, it now owns it.
    /// Turns vary in length, so that no loop can keep in step with them and starve another thread.
    pub fn switch_to(&mut self, id: ThreadId) {
        if let Some(next) = self.scheduler.others.remove(&id) {
            let previous = std::mem::replace(&mut self.thread, Arc::unwrap_or_clone(next));
            if previous.activity != Activity::Terminated {
                self.scheduler.others.insert(previous.id, Arc::new(previous));
            }
        }
        if let Activity::Entering(object) = self.thread.activity {
            self.heap.set_owner(object, Some(id));
        }
        self.set_activity(self.thread.id, Activity::Runnable);
        self.update_carrier();
        let dice = self.arbitrary();
        let turn = if self.choices.seed == 0 { TURN + dice % 1024 } else { 1 + (dice >> 8) % (2 << (dice % 12)) };
        self.scheduler.turn_ends = self.steps + turn;
    }

    /// Ends the current thread's turn after this step.
    pub fn end_turn(&mut self) {
        self.scheduler.turn_ends = self.steps;
    }

    fn arbitrary(&self) -> u64 {
        scramble(scramble(self.choices.seed) ^ self.steps)
    }
}
