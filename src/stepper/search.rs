//! Finding the next or the previous state that meets a condition. Methods that cannot matter run at full speed.

use super::place::FrameId;
use super::snares::Snares;
use super::timeline::{Interrupted, Outside, Timeline};
use crate::jdk::Vm;
use crate::model::machine::{Effect, Machine, MethodId};
use std::sync::Arc;

/// The most steps that a search backwards looks at in one go.
const WIDEST_WINDOW: u64 = 1 << 22;

/// Which way in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To later steps.
    Forward,
    /// To earlier steps.
    Backward,
}

/// A condition. It is shown states in the order of their steps, and every state of the methods that it watches.
pub(super) trait Probe {
    /// What is found.
    type Hit;

    /// Says that the next state does not follow on from the last.
    fn restart(&self) {}

    /// Whether the states of the current method, which is `method`, must be shown. This is asked as a
    /// [`Watch`](crate::jdk::Watch) is.
    fn watches(&self, m: &Machine, method: MethodId) -> bool;

    /// The traps that find its states in methods that it does not watch.
    fn snares(&self) -> Option<Arc<Snares>> {
        None
    }

    /// Whether it is to be told the effects of the steps that the watched methods take.
    fn observes(&self) -> bool {
        false
    }

    /// Tells it the `effects` of the step that `frame` has taken to `m`, before it is shown `m`.
    fn observe(&self, _frame: FrameId, _effects: &[Effect], _m: &Machine) {}

    /// What `m` shows, with the step to stop at: its own, or going backwards perhaps the one before.
    fn visit(&self, m: &Machine) -> Option<(u64, Self::Hit)>;
}

/// A probe of two functions: which methods it watches, and which states it takes.
pub(super) struct Where<W, T>(pub W, pub T);

impl<W: Fn(&Machine, MethodId) -> bool, T: Fn(&Machine) -> bool> Probe for Where<W, T> {
    type Hit = ();

    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        self.0(m, method)
    }

    fn visit(&self, m: &Machine) -> Option<(u64, ())> {
        self.1(m).then_some((m.steps, ()))
    }
}

/// A run, with what its moves stay in touch with.
pub(super) struct Searcher<'a> {
    pub timeline: &'a mut Timeline,
    pub outside: &'a mut Outside,
}

pub(super) type Found<T> = Result<Option<T>, Interrupted>;

impl Searcher<'_> {
    pub fn jump(&mut self, vm: &mut Vm, step: u64) -> Result<(), Interrupted> {
        self.timeline.jump(vm, step, self.outside)
    }

    /// Moves `vm` on to the next hit, or else to `until` or the end.
    pub fn next<P: Probe>(&mut self, vm: &mut Vm, until: u64, probe: &P) -> Found<P::Hit> {
        let (from, mut found) = (vm.steps, None);
        self.scan(vm, until, probe, &mut |step, hit| {
            found = (step > from).then_some(hit);
            found.is_some()
        })?;
        Ok(found)
    }

    /// Moves `vm` back to the previous hit that is not before `floor`. Without one it stays.
    pub fn previous<P: Probe>(&mut self, vm: &mut Vm, floor: u64, probe: &P) -> Found<P::Hit> {
        let (floor, mut end, mut width) = (floor.max(self.timeline.first()), vm.steps, 256);
        while end > floor {
            let (start, mut state, mut last) = (end.saturating_sub(width).max(floor), vm.clone(), None);
            self.jump(&mut state, start)?;
            let mut first = state.clone();
            self.scan(&mut state, end, probe, &mut |step, hit| {
                if step < vm.steps {
                    last = Some((step, hit));
                }
                false
            })?;
            if let Some((step, hit)) = last {
                self.jump(&mut first, step)?;
                *vm = first;
                return Ok(Some(hit));
            }
            (end, width) = (start, (width * 8).min(WIDEST_WINDOW));
        }
        Ok(None)
    }

    /// Shows `probe` the states from `vm` to `until`, both included, and stops early if `take` says so of a hit.
    fn scan<P: Probe>(
        &mut self,
        vm: &mut Vm,
        until: u64,
        probe: &P,
        take: &mut dyn FnMut(u64, P::Hit) -> bool,
    ) -> Result<(), Interrupted> {
        let (until, mut effects, snares) = (until.min(self.timeline.limit), Vec::new(), probe.snares());
        let has_snares = snares.is_some();
        if has_snares {
            Snares::lay(vm, snares);
        }
        probe.restart();
        let outcome = loop {
            if probe.visit(vm).is_some_and(|(step, hit)| take(step, hit)) || vm.steps >= until || vm.ending.is_some() {
                break Ok(());
            }
            if let interrupted @ Err(_) = self.go_on(vm, until, probe, &mut effects) {
                break interrupted;
            }
        };
        if has_snares {
            Snares::lay(vm, None);
        }
        outcome
    }

    /// Takes `vm` to the next state that `probe` must be shown.
    fn go_on(
        &mut self,
        vm: &mut Vm,
        until: u64,
        probe: &impl Probe,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Interrupted> {
        let (from, frame) = (vm.steps, FrameId::current(vm));
        if !probe.watches(vm, vm.thread.frames.top().method()) {
            self.timeline.run(vm, until, Some(&|m, method| probe.watches(m, method)), self.outside)?;
        }
        if vm.steps > from || !probe.observes() {
            return self.timeline.run(vm, from + 1, None, self.outside);
        }
        let outcome = self.timeline.step(vm, effects, self.outside);
        probe.observe(frame, effects, vm);
        outcome
    }
}
