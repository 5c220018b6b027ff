//! The shape of a whole run in a few samples, for a timeline.

use super::names::method_title;
use super::scope::Scope;
use super::search::{Direction, Searcher};
use super::timeline::Interrupted;
use crate::jdk::Vm;
use crate::jdk::stack::Site;
use serde::Serialize;

/// The most samples in an outline. A run with fewer states in sight has a sample for each.
const SAMPLES: usize = 1500;

/// A run with more steps than this is sampled evenly from the start, and at its checkpoints where they will do.
const LONG_RUN: u64 = 50_000_000;

/// A state in sight.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// Its step.
    pub step: u64,
    /// Its thread.
    pub thread: u32,
    /// The depth of its stack.
    pub depth: usize,
    /// Its method and line.
    pub place: String,
    /// Whether an exception is pending.
    pub throwing: bool,
}

impl Sample {
    fn of(vm: &Vm) -> Sample {
        let site = Site { method: vm.thread.frames.top().method(), index: vm.thread.frames.top().pc() };
        let place = site.method.is_declared().then(|| match site.line(vm) {
            Some(line) => format!("{}:{line}", method_title(vm, site.method)),
            None => method_title(vm, site.method),
        });
        let (depth, throwing) = (vm.thread.frames.depth(), vm.thread.pending_exception.is_some());
        Sample { step: vm.steps, thread: vm.thread.id.0, depth, place: place.unwrap_or_default(), throwing }
    }
}

impl Searcher<'_> {
    /// Samples the states from `vm` to `until`. Whenever there are too many, the least distance between two grows.
    pub fn outline(&mut self, mut vm: Vm, until: u64, scope: &Scope) -> Result<Vec<Sample>, Interrupted> {
        let length = until.saturating_sub(vm.steps);
        let (mut samples, mut stride) =
            (vec![Sample::of(&vm)], if length > LONG_RUN { 2 * length / SAMPLES as u64 } else { 1 });
        while self.nearest(&mut vm, Direction::Forward, until, scope)?.is_some() {
            samples.push(Sample::of(&vm));
            while samples.len() > SAMPLES {
                stride *= 2;
                samples.dedup_by(|later, earlier| later.step - earlier.step < stride);
            }
            let next = until.min(vm.steps + stride - 1);
            let kept = Some(self.timeline.checkpoint_before(next)).filter(|&step| length > LONG_RUN && step > vm.steps);
            self.jump(&mut vm, kept.unwrap_or(next))?;
        }
        samples.push(Sample::of(&vm));
        samples.dedup_by_key(|sample| sample.step);
        Ok(samples)
    }
}
