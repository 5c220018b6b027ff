//! What a debugger that finds its own stops needs of a stepper.

use super::place::FrameId;
use super::search::Where;
use super::snares::Snares;
use super::timeline::{Edit, Interrupted};
use super::{Armed, Branch, Breakpoint, Stepper, is_in_main};
use crate::model::machine::{Machine, MethodId, ThreadId};
use anyhow::{Context, Result, anyhow, ensure};

impl Stepper {
    /// Makes [`advance`](Self::advance) stop at least before the instructions of `stops`.
    pub fn set_stops(&mut self, stops: Vec<Breakpoint>) {
        if stops != self.stops.0 {
            self.lift_stops();
            self.stops.0 = stops;
        }
    }

    pub(super) fn lift_stops(&mut self) {
        if let Some(branch) = self.stops.1.take() {
            Snares::lay(&mut self.branches[branch].vm, None);
        }
    }

    /// Takes a step, or more until `watch` holds of the current method, a [stop](Self::set_stops) may have come, or
    /// `until` steps are taken. Breakpoints do not count.
    pub fn advance(&mut self, until: u64, watch: &dyn Fn(&Machine, MethodId) -> bool) {
        if self.stops.1 != Some(self.current) {
            self.lift_stops();
            let armed = self.stops.0.iter().cloned().map(|breakpoint| Armed { id: 0, breakpoint, condition: None });
            Snares::lay(&mut self.branches[self.current].vm, Snares::new(armed));
            self.stops.1 = Some(self.current);
        }
        let (seeks_main, Branch { vm, timeline, .. }) = (self.main == 0, &mut self.branches[self.current]);
        let (from, watch_more) =
            (vm.steps, |m: &Machine, method| watch(m, method) || (seeks_main && is_in_main(m, method)));
        if !watch(vm, vm.thread.frames.top().method()) {
            _ = timeline.run(vm, until, Some(&watch_more), &mut self.outside);
        }
        _ = timeline.run(vm, from + 1, None, &mut self.outside);
        if seeks_main && is_in_main(self.vm(), self.vm().thread.frames.top().method()) {
            self.main = self.vm().steps;
        }
    }

    /// Goes back to just before `frame` made the call that it is in, and starts a new branch there. So the changes that
    /// were made since are not made again.
    pub fn go_back_into(&mut self, frame: FrameId) -> Result<()> {
        let own = frame.view(self.vm()).context("there is no such frame")?.method();
        let watches = |m: &Machine, method| method == own && m.thread.id == frame.thread;
        let found = self.recall_past().and_then(|()| {
            let (vm, mut searcher) = self.parts();
            searcher.previous(vm, 0, &Where(watches, |m: &Machine| FrameId::current(m) == frame))
        });
        found.map_err(|Interrupted| anyhow!("interrupted"))?.context("the call was made before the first step")?;
        self.fork(None, |_| "a frame is dropped".into())
    }

    /// Lets `thread` take the next step, if need be after its sleep. A series of such changes makes one branch.
    pub fn run_instead(&mut self, thread: ThreadId) -> Result<()> {
        ensure!(!self.is_at_end(), "the run has ended");
        let Branch { vm, timeline, .. } = &mut self.branches[self.current];
        let is_series =
            timeline.edits.last().is_some_and(|it| it.step <= vm.steps && matches!(it.edit, Edit::Switch(_)));
        if !is_series {
            return self.fork(Some(Edit::Switch(thread)), |_| "a suspended thread is passed over".into());
        }
        timeline.amend(vm, Edit::Switch(thread));
        Ok(())
    }

    /// The greatest identity that stands for the same object on the current branch and on `other`.
    pub fn objects_shared_with(&self, other: usize) -> u32 {
        let (mut pair, mut shared) = ([self.current, other], u32::MAX);
        while pair[0] != pair[1] {
            pair.sort_unstable();
            let Branch { fork, objects_at_fork, .. } = &self.branches[pair[1]];
            (pair[1], shared) = (fork.as_ref().map_or(0, |fork| fork.0), shared.min(*objects_at_fork));
        }
        shared
    }
}
