//! The past of a state, kept without checkpoints.

use super::Stepper;
use super::timeline::Dated;
use crate::jdk::Vm;
use anyhow::{Result, ensure};
use std::sync::Arc;

/// What leads to a state: a first one, and the changes made on the way. A copy takes next to no memory.
#[derive(Clone)]
pub struct History {
    first: Arc<Vm>,
    edits: im::Vector<Dated>,
}

impl History {
    /// The history of the states that `first` steps to.
    pub fn new(first: Vm) -> History {
        History { first: Arc::new(first), edits: im::Vector::new() }
    }

    /// This history, followed by the changes of a new stepper that started in one of its states.
    pub fn followed_by(&self, stepper: &Stepper) -> History {
        let mut history = self.clone();
        history.edits.extend(stepper.branches[stepper.current].timeline.edits.iter().cloned());
        history
    }

    /// The history of the earlier state after `step` steps.
    pub fn up_to(&self, step: u64) -> History {
        let edits = self.edits.iter().take_while(|dated| dated.step <= step).cloned().collect();
        History { first: self.first.clone(), edits }
    }

    /// A stepper at `vm` that can go back. It takes all steps up to there again.
    pub fn replay(&self, vm: &Vm) -> Result<Stepper> {
        let mut stepper = Stepper::new(Vm::clone(&self.first));
        stepper.branches[0].timeline.edits = self.edits.iter().cloned().collect();
        stepper.set_limit(u64::MAX);
        stepper.go_to(vm.steps);
        ensure!(
            stepper.vm().state() == vm.state(),
            "the earlier steps no longer lead to this state: a file has changed"
        );
        Ok(stepper)
    }
}
