//! Threads of execution.
//!
//! JVMS §2.5, JLS §17

use super::{Carrier, ClassId, Exception, Frames, Lock, NativeFrame, Ref};
use serde::{Deserialize, Serialize};

/// A thread's number in the order of creation, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThreadId(pub u32);

impl ThreadId {
    /// The thread that the machine starts with.
    pub const MAIN: ThreadId = ThreadId(1);
}

/// One thread.
///
/// JVMS §2.5.1, JVMS §2.5.2
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    /// Which thread this is.
    pub id: ThreadId,
    /// Its instance of `java.lang.Thread`.
    pub object: Ref,
    /// Its Java Virtual Machine stack.
    pub frames: Frames,
    /// The bytes that its frames may fill.
    pub stack_size: u64,
    /// The exception that its next step deals with, in place of an instruction.
    pub pending_exception: Option<Pending>,
    /// Its entries into monitors that it has yet to exit, oldest first.
    pub locks: Vec<Lock>,
    /// Whether it can run, and if not, what it waits for.
    pub activity: Activity,
    /// Whether its next instruction was begun before, and had to give way to a task or a collection.
    pub retrying: bool,
    /// Whether its last wait ended by notification.
    pub notified: bool,
    /// Whether its next attempt to park returns at once.
    pub permit: bool,
    /// An object that the class library keeps with the thread.
    pub attachment: Ref,
    /// What it runs on.
    pub carrier: Carrier,
}

/// An exception on its way to a handler.
///
/// JVMS §2.10
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pending {
    /// A rule has failed. There is no object yet: making one runs Java code, which takes steps of its own.
    Raised(Box<Exception>),
    /// This object is being thrown.
    Thrown(Ref),
}

/// What a thread is doing. A deadline is a reading of the monotonic clock, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    /// It can take a step.
    Runnable,
    /// It can take a step once nobody owns the monitor of this object, and owns it then (JLS §17.1).
    Entering(Ref),
    /// It is in the wait set of this object (JLS §17.2.1).
    Waiting(Ref, Option<u64>),
    /// It sleeps (JLS §17.3).
    Sleeping(u64),
    /// It is parked until it is given a permit.
    Parked(Option<u64>),
    /// It waits for another thread to finish initializing this class (§5.5).
    AwaitingInitialization(ClassId),
    /// It waits for an event that the class library's native code will announce.
    Dormant,
    /// It has ended (§5.7).
    Terminated,
    /// It waits for this thread to finish deriving a class of the name that it wants to derive (§5.3.5).
    AwaitingDerivation(ThreadId),
}

impl Activity {
    /// When the thread goes on at the latest.
    pub fn deadline(self) -> Option<u64> {
        match self {
            Activity::Waiting(_, deadline) | Activity::Parked(deadline) => deadline,
            Activity::Sleeping(deadline) => Some(deadline),
            _ => None,
        }
    }
}

impl Thread {
    /// A runnable thread that has yet to call anything.
    pub fn new(id: ThreadId, object: Ref, stack_size: u64) -> Thread {
        Thread {
            id,
            object,
            frames: Frames::new(NativeFrame::default()),
            stack_size,
            pending_exception: None,
            locks: Vec::new(),
            activity: Activity::Runnable,
            retrying: false,
            notified: false,
            permit: false,
            attachment: Ref::NULL,
            carrier: Carrier::Own,
        }
    }

    /// Replaces every reference that the thread holds.
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        self.frames.forward(forward);
        (self.object, self.attachment) = (forward(self.object), forward(self.attachment));
        match &mut self.pending_exception {
            Some(Pending::Raised(exception)) => exception.forward(forward),
            Some(Pending::Thrown(exception)) => *exception = forward(*exception),
            None => {}
        }
        for lock in &mut self.locks {
            lock.object = forward(lock.object);
        }
        if let Activity::Entering(object) | Activity::Waiting(object, _) = &mut self.activity {
            *object = forward(*object);
        }
    }
}
