//! The happens-before order, kept as what each thread knows.
//!
//! The synchronization order is the order in which a [`Memory`] is told of the actions, except that a volatile read may
//! come before a write that only a race leads to it from.
//!
//! JLS §17.4.4, JLS §17.4.5

use super::Memory;
use crate::machine::ThreadId;
use crate::machine::storage::Map;
use std::hash::Hash;

/// A place in the program order of a thread. Its time moves on after each write and each release.
///
/// JLS §17.4.3
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The thread.
    pub thread: ThreadId,
    /// Its time, from 1.
    pub time: u32,
}

impl Moment {
    /// When every variable gets its default value, which happens before all else.
    ///
    /// JLS §17.4.4
    pub const ORIGIN: Moment = Moment { thread: ThreadId(0), time: 0 };
}

/// A set of actions that has, with each action, the earlier ones of the same thread. So it is one time for each thread.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock(Vec<u32>);

impl Clock {
    /// The latest time of `thread` that it has.
    pub fn time_of(&self, thread: ThreadId) -> u32 {
        self.0.get(thread.0 as usize).copied().unwrap_or(0)
    }

    /// Whether it has the actions of `moment`.
    pub fn has(&self, moment: Moment) -> bool {
        moment.time <= self.time_of(moment.thread)
    }

    /// Adds all actions of `other`.
    pub fn join(&mut self, other: &Clock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(mine, &theirs)| *mine = theirs.max(*mine));
    }

    /// The actions that `other` has too.
    pub fn meet(&self, other: &Clock) -> Clock {
        Clock(self.0.iter().zip(&other.0).map(|(&mine, &theirs)| mine.min(theirs)).collect())
    }

    /// The latest moment of each thread.
    fn latest(&self) -> impl Iterator<Item = Moment> {
        (0..).zip(&self.0).map(|(thread, &time)| Moment { thread: ThreadId(thread), time })
    }

    fn tick(&mut self, thread: ThreadId) {
        self.0.resize(self.0.len().max(thread.0 as usize + 1), 0);
        self.0[thread.0 as usize] += 1;
    }
}

/// The past of an action.
///
/// JLS §17.4.5, JLS §17.4.8
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The actions that happen before it.
    pub before: Clock,
    /// Those, and all that lead to it through a read that has seen a write without synchronizing.
    pub causes: Clock,
}

impl View {
    pub(super) fn join(&mut self, other: &View) {
        self.before.join(&other.before);
        self.causes.join(&other.causes);
    }
}

/// What a thread knows.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// The past of its next action.
    pub view: View,
    /// How many volatile writes had been made when it last synchronized.
    pub synchronized: u64,
    /// What happened before its latest release fence. Each of its writes releases that much.
    pub releasing: Clock,
    /// What the writes that it has seen have released. Its next acquire fence acquires that.
    pub acquirable: Clock,
    /// For each object that it has reached through a `final` field: what happened before the freeze.
    pub reached: Map<u32, Clock>,
}

impl Knowledge {
    pub(super) fn now(&self, thread: ThreadId) -> Moment {
        Moment { thread, time: self.view.before.time_of(thread) }
    }

    pub(super) fn tick(&mut self, thread: ThreadId) {
        self.view.before.tick(thread);
        self.view.causes.tick(thread);
    }
}

/// A fence of `VarHandle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fence {
    /// The earlier reads of the thread acquire.
    Acquire,
    /// Its later writes release what came before the fence.
    Release,
    /// Both, and the fence is part of the synchronization order.
    Full,
}

impl<V: Copy + Eq + Hash + Ord, A: Copy> Memory<V, A> {
    pub(super) fn knowledge(&mut self, thread: ThreadId) -> &mut Knowledge {
        self.threads.entry(thread).or_insert_with(|| {
            let mut first = Knowledge::default();
            first.tick(thread);
            first
        })
    }

    /// Puts `thread` after all volatile writes so far in the synchronization order.
    pub(super) fn synchronize(&mut self, thread: ThreadId) -> &mut Knowledge {
        let count = self.volatile_writes;
        let knowledge = self.knowledge(thread);
        knowledge.synchronized = count;
        knowledge
    }

    /// Whether a release `on` a monitor or variable leads to `thread` through a race, without happening before it. The
    /// thread's next acquire may then come before that release in the synchronization order.
    ///
    /// JLS §17.4.4, JLS §17.4.7
    pub fn could_acquire_sooner(&self, thread: ThreadId, on: V) -> bool {
        let (Some(released), Some(Knowledge { view, .. })) = (self.released.get(&on), self.threads.get(&thread)) else {
            return false;
        };
        released.before.latest().any(|moment| view.causes.has(moment) && !view.before.has(moment))
    }

    /// An unlock, a volatile write, an interrupt or the end of a thread. It synchronizes-with every later acquire
    /// `on` the same monitor or variable.
    ///
    /// JLS §17.4.4
    pub fn release(&mut self, thread: ThreadId, on: V) {
        let view = self.synchronize(thread).view.clone();
        self.released.entry(on).or_default().join(&view);
        self.knowledge(thread).tick(thread);
    }

    /// A lock, a volatile read, or learning of an interrupt or of a thread's end. What happened before the releases
    /// now happens before the rest of `thread`.
    ///
    /// JLS §17.4.4, JLS §17.4.5
    pub fn acquire(&mut self, thread: ThreadId, on: V) {
        let is_known = |moment| self.threads.get(&thread).is_some_and(|knowledge| knowledge.view.before.has(moment));
        if let Some(view) = self.released.get(&on).filter(|view| !view.before.latest().all(is_known)).cloned() {
            self.synchronize(thread).view.join(&view);
        }
    }

    /// Starting a thread synchronizes-with its first action.
    ///
    /// JLS §17.4.4
    pub fn start(&mut self, thread: ThreadId, started: ThreadId) {
        let Knowledge { view, reached, .. } = self.synchronize(thread).clone();
        self.knowledge(thread).tick(thread);
        let first = self.synchronize(started);
        first.view.join(&view);
        first.reached = reached;
    }

    /// A fence. After a full one, a thread that keeps to an order of writes knows every volatile write so far.
    ///
    /// JLS §17.4.4
    pub fn fence(&mut self, thread: ThreadId, fence: Fence) {
        if fence != Fence::Release {
            let Knowledge { view, acquirable, .. } = self.synchronize(thread);
            view.before.join(acquirable);
        }
        if fence == Fence::Full {
            let fenced = self.fenced.clone();
            self.knowledge(thread).view.join(&fenced);
            self.fenced = self.knowledge(thread).view.clone();
            let now = self.knowledge(thread).now(thread);
            self.histories.iter_mut().for_each(|(_, history)| history.observe_volatile_write(now));
        }
        if fence != Fence::Acquire {
            let knowledge = self.knowledge(thread);
            knowledge.releasing = knowledge.view.before.clone();
            knowledge.tick(thread);
        }
    }
}
