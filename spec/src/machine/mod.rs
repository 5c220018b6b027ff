//! The structure of the machine: values, frames, threads, heap and method area.
//!
//! JVMS §2

mod abrupt;
mod carriers;
mod choices;
mod classes;
mod collection;
mod effects;
mod finalization;
mod frames;
mod heap;
mod invocation;
mod layout;
mod library;
mod members;
mod method_area;
mod modules;
mod monitors;
mod names;
pub mod primitives;
mod reasons;
mod scheduler;
mod subtyping;
mod tasks;
mod threads;
mod unloading;
mod values;
pub mod words;

pub use abrupt::*;
pub use carriers::*;
pub use choices::*;
pub use classes::*;
pub use collection::*;
pub use effects::*;
pub use frames::*;
pub use heap::*;
pub use jvmspec_store as storage;
pub use layout::*;
pub use library::*;
pub use method_area::*;
pub use modules::*;
pub use monitors::*;
pub use names::*;
pub use reasons::*;
pub use scheduler::*;
pub use tasks::*;
pub use threads::*;
pub use unloading::*;
pub use values::*;

use serde::{Deserialize, Serialize};
use std::ops::Deref;
use triomphe::Arc;

/// Everything that there is to know about a running Java Virtual Machine.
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
    /// Whether an edit may have put a value where its type does not belong, so that verification promises nothing.
    pub tampered: bool,
    pub(crate) library: storage::Cache<Option<std::sync::Arc<dyn Library>>>,
}

/// A [`Machine`] as a value. A copy is cheap, and no step of one copy changes another.
///
/// All of it can be read. It is turned into another state only by the transitions of [`step`](crate::step):
///
/// ```
/// # fn of(state: jvmspec_model::machine::State) {
/// let before = state.steps;
/// let (state, _) = jvmspec_model::step::step(state);
/// # }
/// ```
///
/// Nothing else changes it:
///
/// ```compile_fail,E0594
/// # fn of(mut state: jvmspec_model::machine::State) {
/// state.steps = 0;
/// # }
/// ```
///
/// ```compile_fail,E0596
/// # fn of(mut state: jvmspec_model::machine::State) {
/// state.end_turn();
/// # }
/// ```
///
/// Nor can a changed copy of its machine be made a state:
///
/// ```compile_fail,E0423
/// # use jvmspec_model::machine::{Machine, State};
/// # fn of(changed: Machine) {
/// let state = State(Box::new(changed));
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State(pub(crate) Box<Machine>);

impl State {
    /// A machine with one thread that has yet to call anything, and no class loaded.
    ///
    /// JVMS §5.2
    pub fn new(choices: Choices, library: std::sync::Arc<dyn Library>) -> State {
        State(Box::new(Machine {
            thread: Thread::new(ThreadId::MAIN, Ref::NULL, choices.stack_size),
            scheduler: Scheduler::new(),
            heap: Heap::new(choices.heap_size),
            method_area: MethodArea::new(),
            wait_sets: WaitSets::default(),
            choices,
            steps: 0,
            ending: None,
            tampered: false,
            library: storage::Cache(Some(library)),
        }))
    }
}

impl Deref for State {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.0
    }
}
