//! The shape of a whole run in a few samples, for a timeline.

use super::Stepper;
use super::names::method_title;
use super::scope::{Entered, Scope};
use super::search::{Direction, Searcher};
use super::timeline::Interrupted;
use crate::jdk::Vm;
use crate::jdk::report::thread_name;
use crate::jdk::stack::Site;
use serde::Serialize;

/// The most samples in an outline. A run with fewer states in sight has a sample for each.
const SAMPLES: usize = 1500;

/// A run with more steps than this is sampled evenly from the start, and at its checkpoints where they will do.
const LONG_RUN: u64 = 50_000_000;

/// The most steps that an outline grows by at once, apart from those up to a checkpoint.
const PIECE: u64 = 1 << 20;

/// A state in sight.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// Its step.
    pub step: u64,
    /// Its thread.
    pub thread: u32,
    /// The name of that thread.
    pub thread_name: String,
    /// The depth of its stack.
    pub depth: usize,
    /// Its method and line.
    pub place: String,
    /// Whether an exception is pending.
    pub throwing: bool,
}

/// Samples of the states of one branch that moves stop in. It grows a piece at a time, so that it keeps nobody waiting.
pub struct Outline {
    course: (usize, usize),
    entered: Entered,
    scope: Scope,
    samples: Vec<Sample>,
    /// How far it has come.
    vm: Vm,
    /// The least distance between two samples. It doubles whenever there are too many.
    stride: u64,
}

impl Sample {
    fn of(vm: &Vm) -> Sample {
        let site = Site { method: vm.thread.frames.top().method(), index: vm.thread.frames.top().pc() };
        let place = site.method.is_declared().then(|| match site.line(vm) {
            Some(line) => format!("{}:{line}", method_title(vm, site.method)),
            None => method_title(vm, site.method),
        });
        let (depth, throwing) = (vm.thread.frames.depth(), vm.thread.pending_exception.is_some());
        let (thread, thread_name) = (vm.thread.id.0, thread_name(vm, vm.thread.id));
        Sample { step: vm.steps, thread, thread_name, depth, place: place.unwrap_or_default(), throwing }
    }
}

/// The current branch and the number of its edits, which together decide what its steps are.
fn course_of(stepper: &Stepper) -> (usize, usize) {
    (stepper.current, stepper.branches[stepper.current].timeline.edits.len())
}

impl Outline {
    /// An outline of the current branch of `stepper` that has only the start of `main`.
    pub fn new(stepper: &mut Stepper) -> Outline {
        let (course, entered, main) = (course_of(stepper), stepper.entered.clone(), stepper.main);
        _ = stepper.recall_past();
        let (position, mut searcher) = stepper.parts();
        let mut vm = position.clone();
        _ = searcher.jump(&mut vm, main);
        let (scope, samples) = (Scope::new(entered.clone()), vec![Sample::of(&vm)]);
        Outline { course, entered, scope, samples, vm, stride: 1 }
    }

    /// Whether it is of the run and the settings that `stepper` has now. Only then may it grow.
    pub fn is_of(&self, stepper: &Stepper) -> bool {
        self.course == course_of(stepper) && self.entered == stepper.entered && self.samples[0].step >= stepper.main
    }

    /// The samples, and last the state that it has come to.
    pub fn samples(&self) -> Vec<Sample> {
        let is_new = self.samples.last().is_none_or(|last| last.step < self.vm.steps);
        self.samples.iter().cloned().chain(is_new.then(|| Sample::of(&self.vm))).collect()
    }

    /// Whether it has come to the end of the run.
    pub fn is_complete(&self, stepper: &Stepper) -> bool {
        stepper.branches[stepper.current].frontier() == (self.vm.steps, true)
    }

    /// Adds a piece. False if there is none before `until`, the end of the run, or a wait for input.
    pub fn grow(&mut self, stepper: &mut Stepper, until: u64) -> bool {
        let from = self.vm.steps;
        from < until && self.add_piece(&mut stepper.parts().1, until).is_ok() && self.vm.steps > from
    }

    fn add_piece(&mut self, searcher: &mut Searcher, until: u64) -> Result<(), Interrupted> {
        let length = until - self.samples[0].step;
        while self.samples.len() > SAMPLES || (length > LONG_RUN && self.stride < length / SAMPLES as u64) {
            self.stride *= 2;
            self.samples.dedup_by(|later, earlier| later.step - earlier.step < self.stride);
        }
        let due = until.min(self.samples.last().map_or(0, |last| last.step) + self.stride - 1);
        let kept = searcher.timeline.checkpoint_before(due);
        if length > LONG_RUN && kept > self.vm.steps {
            searcher.jump(&mut self.vm, kept)?;
        } else if self.vm.steps < due {
            let target = due.min(self.vm.steps + PIECE);
            return searcher.jump(&mut self.vm, target);
        }
        let bound = until.min(self.vm.steps + PIECE);
        if searcher.nearest(&mut self.vm, Direction::Forward, bound, &self.scope)?.is_some() {
            self.samples.push(Sample::of(&self.vm));
        }
        Ok(())
    }
}
