//! The memory model: which writes a read may see.
//!
//! A [`Machine`](crate::machine::Machine) keeps one value for each variable, so its runs are sequentially consistent.
//! A [`Memory`] is told of the actions of such a run, in their order. It keeps the earlier writes, and for each read
//! gives all that the read may see in place of the latest. Whoever drives the machine chooses one.
//!
//! A read is offered only writes that have been made, so no value comes out of thin air. That leaves out the executions
//! in which a write is committed before a read that leads to it, and [`Memory::could_come_sooner`] tells where there may
//! be one.
//!
//! JLS §17.4, JLS §17.4.6

mod finals;
mod order;
mod reads;
mod writes;

pub use order::*;
pub use reads::*;
pub use writes::*;

use crate::machine::storage::Map;
use crate::machine::{ClassId, ThreadId};
use std::hash::Hash;

/// How strongly an access is ordered. The JLS has the first and the last; a `VarHandle` offers all four.
///
/// JLS §17.4.2
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    /// It orders nothing. Two reads of one variable may even see its writes in the wrong order.
    Plain,
    /// It is atomic, and all threads agree on an order of the variable's writes. It orders nothing else.
    Opaque,
    /// Beyond that, a write releases, and a read acquires what the write that it sees has released.
    ReleaseAcquire,
    /// Beyond that, it is part of the synchronization order.
    Volatile,
}

/// A read or write of a shared variable. `V` names variables and monitors, and `A` says where in the program it is.
///
/// JLS §17.4.1, JLS §17.4.2
#[derive(Clone, Copy, Debug)]
pub struct Action<V, A> {
    /// The thread that performs it.
    pub thread: ThreadId,
    /// The variable.
    pub variable: V,
    /// The identity of the object that the variable belongs to, or 0.
    pub object: u32,
    /// The class that declares the variable, if it is a `final` field.
    pub final_in: Option<ClassId>,
    /// How it is ordered.
    pub mode: Mode,
    /// Whether it is half of an atomic update, such as a compare-and-set.
    pub is_update: bool,
    /// Where it is.
    pub at: A,
}

/// What an execution has done so far, as far as later reads and races depend on it. A copy is cheap.
///
/// JLS §17.4.6
#[derive(Clone)]
pub struct Memory<V, A> {
    /// What each thread knows of the actions of all.
    pub threads: Map<ThreadId, Knowledge>,
    /// What has been released on each monitor and volatile variable.
    pub released: Map<V, View>,
    /// How many volatile writes have been made.
    pub volatile_writes: u64,
    /// What comes before the latest full fence.
    pub fenced: View,
    /// The past of each variable. One that is not listed has a single write, which every thread knows.
    pub histories: Map<V, History<A>>,
    /// When the `final` fields that a class declares were frozen in an object, and what happened before that.
    pub frozen: Map<(u32, ClassId), (Moment, Clock)>,
}

impl<V: Copy + Eq + Hash + Ord, A: Copy> Default for Memory<V, A> {
    /// The memory of a program that has only one thread so far.
    fn default() -> Self {
        let (threads, released, fenced, histories, frozen) = Default::default();
        Memory { threads, released, volatile_writes: 0, fenced, histories, frozen }
    }
}
