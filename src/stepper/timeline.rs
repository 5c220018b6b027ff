//! One run of a program, any state of which can be had again: from a checkpoint, the machine steps the same way.

use super::checkpoints::{BUDGET, Checkpoints};
use super::input::{awaits_input, find_reader};
use super::place::{Datum, Place};
use crate::host::{Echo, Output};
use crate::jdk::Vm;
use crate::jdk::Watch;
use crate::model::machine::{Effect, Machine, MethodId, ThreadId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How often a run offers a checkpoint, passes output on and looks for an interruption.
const SPACING: u64 = 1 << 18;

/// How far before the target of a jump a state is kept, to make the next moves back quick.
const NEAR: u64 = 1 << 12;

/// A change from outside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Edit {
    Set(Place, Datum),
    Switch(ThreadId),
}

/// An edit that is part of the state at `step`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dated {
    pub step: u64,
    pub edit: Edit,
}

impl Edit {
    pub fn apply(&self, vm: &mut Vm) {
        match self {
            Edit::Set(place, datum) => place.set(vm, datum),
            Edit::Switch(thread) => {
                vm.platform.script.abandon();
                if vm.thread_by_id(*thread).is_some_and(|it| it.activity.deadline().is_some()) {
                    vm.wake(*thread);
                }
                if vm.is_enabled(*thread) {
                    vm.switch_to(*thread);
                }
            }
        }
    }
}

/// Takes the program's output.
pub(super) type Sink = Box<dyn FnMut(&Output) + Send>;

/// Looks at a state on the way.
pub(super) type Observer = Box<dyn FnMut(&Vm) + Send>;

/// What a long move stays in touch with.
#[derive(Default)]
pub(super) struct Outside {
    pub interrupt: Arc<AtomicBool>,
    pub sink: Option<Sink>,
    pub observer: Option<Observer>,
}

/// A move was interrupted.
#[derive(Debug)]
pub(super) struct Interrupted;

#[derive(Clone)]
pub(super) struct Timeline {
    checkpoints: Checkpoints,
    near: Option<Vm>,
    /// In the order of their steps.
    pub edits: Vec<Dated>,
    /// The furthest step that has been taken.
    pub frontier: u64,
    /// Whether the run ends at the frontier.
    pub is_complete: bool,
    /// The program's `--max-steps`.
    pub limit: u64,
    echo: Echo,
    /// The native method that waits for input. What the program has written is shown before it runs.
    reader: Option<MethodId>,
}

impl Timeline {
    /// A run that starts at `first`, whose output so far counts as shown.
    pub fn new(first: &Vm, edits: Vec<Dated>) -> Timeline {
        let limit = first.platform.program.options.max_steps.unwrap_or(u64::MAX);
        let (checkpoints, echo) = (Checkpoints::new(first.clone()), Echo::default());
        let reader = find_reader(first);
        let mut timeline =
            Timeline { checkpoints, near: None, edits, frontier: 0, is_complete: false, limit, echo, reader };
        timeline.end_at(first);
        timeline
    }

    /// Makes `vm` the furthest state.
    fn end_at(&mut self, vm: &Vm) {
        (self.frontier, self.is_complete) = (vm.steps, vm.ending.is_some());
        (self.near, self.echo) = (None, Echo::default());
        self.echo.fresh(&vm.host);
    }

    /// The first step that can be gone to.
    pub fn first(&self) -> u64 {
        self.checkpoints.first()
    }

    /// The latest step up to `step` that takes no time to go to.
    pub fn checkpoint_before(&self, step: u64) -> u64 {
        self.checkpoints.before(step).steps
    }

    /// The run that shares this one's past and goes on from `vm`, to which `edit` has been applied.
    pub fn branch(&self, vm: &Vm, edit: Option<Edit>) -> Timeline {
        let mut branch = self.clone();
        branch.edits.retain(|dated| dated.step <= vm.steps);
        branch.edits.extend(edit.map(|edit| Dated { step: vm.steps, edit }));
        branch.checkpoints.cut(vm);
        branch.end_at(vm);
        branch
    }

    /// Applies `edit` to `vm`, which is after all other edits, and gives up what followed it in this run.
    pub fn amend(&mut self, vm: &mut Vm, edit: Edit) {
        edit.apply(vm);
        self.edits.push(Dated { step: vm.steps, edit });
        if self.frontier > vm.steps {
            self.end_at(vm);
        }
        if self.checkpoint_before(u64::MAX) >= vm.steps {
            self.checkpoints.cut(vm);
        }
    }

    /// Takes over the checkpoints of `past`, which leads to this run's first state.
    pub fn adopt(&mut self, past: Timeline) {
        self.checkpoints = past.checkpoints;
    }

    /// Gives up most checkpoints, while this is one of `count` runs that are not in use.
    pub fn rest(&mut self, count: usize, step: u64) {
        self.checkpoints.thin(BUDGET / 4 / count as u64, step);
    }

    /// Brings `vm`, a state of this run, to `step` or as near to it as the run goes.
    pub fn jump(&mut self, vm: &mut Vm, step: u64, outside: &mut Outside) -> Result<(), Interrupted> {
        let near = self.near.as_ref().filter(|near| near.steps <= step);
        let checkpoint = self.checkpoints.before(step);
        let best = near.filter(|near| near.steps > checkpoint.steps).unwrap_or(checkpoint);
        if vm.steps > step || vm.steps < best.steps {
            *vm = best.clone();
        }
        if step > vm.steps + 2 * NEAR {
            self.run(vm, step - NEAR, None, outside)?;
            self.near = Some(vm.clone());
        }
        self.run(vm, step, None, outside)
    }

    /// Runs `vm`, a state of this run, until it has taken `until` steps, a watched method is current, or the run ends.
    pub fn run(&mut self, vm: &mut Vm, until: u64, watch: Watch, outside: &mut Outside) -> Result<(), Interrupted> {
        self.drive(vm, until, watch, None, outside)
    }

    /// Takes one step of `vm`, a state of this run, and makes `effects` say what it did.
    pub fn step(&mut self, vm: &mut Vm, effects: &mut Vec<Effect>, outside: &mut Outside) -> Result<(), Interrupted> {
        self.drive(vm, vm.steps + 1, None, Some(effects), outside)
    }

    fn drive(
        &mut self,
        vm: &mut Vm,
        until: u64,
        watch: Watch,
        mut effects: Option<&mut Vec<Effect>>,
        outside: &mut Outside,
    ) -> Result<(), Interrupted> {
        let until = until.min(self.limit);
        while vm.steps < until && vm.ending.is_none() {
            let (from, used, threshold) = (vm.steps, vm.heap.used(), vm.heap.threshold);
            let has_collected = |m: &Machine| m.heap.used() < used || m.heap.threshold != threshold;
            let reader = self.reader;
            let is_reading = reader == Some(vm.thread.frames.top().method());
            if is_reading && awaits_input(vm) {
                return Err(Interrupted);
            }
            let target = if is_reading { from + 1 } else { until.min((from / SPACING + 1) * SPACING) };
            let edits = &self.edits[self.edits.partition_point(|dated| dated.step <= from)..];
            if let Some(effects) = effects.take() {
                vm.step_thread(effects);
            }
            if target > self.frontier && target > from + 1 {
                let watch_more = |m: &Machine, method: MethodId| {
                    has_collected(m) || reader == Some(method) || watch.is_some_and(|watch| watch(m, method))
                };
                advance(vm, edits, target, Some(&watch_more));
            } else {
                advance(vm, edits, target, watch);
            }
            if vm.steps >= self.frontier {
                self.extend_to(vm, outside);
            }
            if has_collected(vm) {
                self.checkpoints.keep(vm);
            }
            if vm.steps > from && vm.steps.is_multiple_of(SPACING) {
                self.checkpoints.offer(vm);
                self.reader = self.reader.or_else(|| find_reader(vm));
                outside.observer.iter_mut().for_each(|observer| observer(vm));
                if outside.interrupt.swap(false, Ordering::Relaxed) {
                    return Err(Interrupted);
                }
            }
            // Only a trap keeps a watched run from taking a step.
            if watch.is_some_and(|watch| vm.steps == from || watch(vm, vm.thread.frames.top().method())) {
                break;
            }
        }
        Ok(())
    }

    fn extend_to(&mut self, vm: &Vm, outside: &mut Outside) {
        (self.frontier, self.is_complete) = (vm.steps, vm.ending.is_some() || vm.steps >= self.limit);
        if let Some(sink) = &mut outside.sink {
            self.echo.fresh(&vm.host).iter().for_each(sink);
        }
    }
}

/// [`Vm::run_watching`], with each of the coming `edits` applied on the way.
fn advance(vm: &mut Vm, edits: &[Dated], until: u64, watch: Watch) {
    for Dated { step, edit } in edits.iter().take_while(|dated| dated.step <= until) {
        vm.run_watching(*step, watch);
        if vm.steps < *step || vm.ending.is_some() {
            return;
        }
        edit.apply(vm);
    }
    vm.run_watching(until, watch);
}
