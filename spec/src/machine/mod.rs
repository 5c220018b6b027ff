//! The structure of the machine: values, frames, threads, heap and method area.
//!
//! JVMS §2

mod abrupt;
mod broken;
mod choices;
mod classes;
mod collection;
mod frames;
mod heap;
mod invocation;
mod library;
mod method_area;
mod modules;
mod monitors;
mod operands;
mod scheduler;
pub mod storage;
mod subtyping;
mod tasks;
mod threads;
mod values;

pub use abrupt::*;
pub use choices::*;
pub use classes::*;
pub use collection::*;
pub use frames::*;
pub use heap::*;
pub use library::*;
pub use method_area::*;
pub use modules::*;
pub use monitors::*;
pub use operands::*;
pub use scheduler::*;
pub use tasks::*;
pub use threads::*;
pub use values::*;

use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};
use triomphe::Arc;

/// Everything that there is to know about a running Java Virtual Machine. It is plain data: a copy is cheap, and no
/// step of one copy changes another.
///
/// JVMS §2.5
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The thread that takes the next step, with its frames and its pending exception.
    pub thread: Thread,
    /// The other threads, and whose turn comes when.
    pub scheduler: Scheduler,
    /// Every class instance and array.
    pub heap: Heap,
    /// Classes, their run-time constant pools and static fields, loaders and modules.
    pub method_area: MethodArea,
    /// Who waits to be notified on which monitor. A monitor's owner is kept with its object.
    pub wait_sets: WaitSets,
    /// How this machine uses the freedoms that the JVMS grants.
    pub choices: Choices,
    /// How many steps have been taken.
    pub steps: u64,
    /// Why no further step is possible, once that is so.
    pub ending: Option<Arc<Ending>>,
    pub(crate) running: storage::Cache<Running>,
}

/// A [`Machine`] behind one pointer. A rule takes it by value and returns the next, reusing in place whatever no other
/// state shares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State(Box<Machine>);

impl State {
    /// A machine with one thread that has yet to call anything, and no class loaded.
    ///
    /// JVMS §5.2
    pub fn new(choices: Choices) -> State {
        State(Box::new(Machine {
            thread: Thread::new(ThreadId::MAIN, Ref::NULL, choices.stack_size),
            scheduler: Scheduler::new(),
            heap: Heap::new(choices.heap_size),
            method_area: MethodArea::new(),
            wait_sets: WaitSets::default(),
            choices,
            steps: 0,
            ending: None,
            running: storage::Cache::default(),
        }))
    }
}

impl Deref for State {
    type Target = Machine;

    #[inline(always)]
    fn deref(&self) -> &Machine {
        &self.0
    }
}

impl DerefMut for State {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.0
    }
}
