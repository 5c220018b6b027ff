//! Step, step over, step out and continue, in both directions.

use super::Halt;
use super::place::FrameId;
use super::scope::{Entered, Scope, is_over};
use super::search::{Direction, Found, Probe, Searcher, Where};
use super::traps::Traps;
use crate::jdk::Vm;
use crate::jdk::stack::Site;
use crate::model::machine::*;
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// How far to go. Each move ends early at a breakpoint. Frames that are not [`Entered`] are passed through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One step of the machine, with nothing passed through.
    Tick,
    /// One instruction, of whichever thread runs.
    Instruction,
    /// One instruction of this frame or its callers.
    OverInstruction,
    /// To another line, frame or thread.
    Line,
    /// To another line of this frame, or to a caller.
    OverLine,
    /// To a caller: after the invocation or, going backwards, before it.
    Out,
    /// To a breakpoint.
    Continue,
}

/// What stays the same as long as a move by lines goes on.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    frame: FrameId,
    method: MethodId,
    /// The line, or else the instruction.
    line: Result<u16, u32>,
    is_throwing: bool,
}

impl Spot {
    fn of(m: &Machine) -> Spot {
        Spot::at(m, FrameId::current(m))
    }

    fn at(m: &Machine, frame: FrameId) -> Spot {
        let (method, index) = frame.view(m).unwrap_or(m.thread.frames.top()).place();
        let line = method.is_declared().then(|| Site { method, index }.line(m)).flatten().ok_or(index);
        let thread = m.thread_by_id(frame.thread).filter(|thread| FrameId::newest(thread) == frame);
        Spot { frame, method, line, is_throwing: thread.is_some_and(|thread| thread.pending_exception.is_some()) }
    }

    /// Tells whether a state is elsewhere, or at the start of another invocation. `start` is a state at this spot.
    fn departure(self, start: &Machine) -> impl Fn(&Machine) -> bool + use<> {
        let count = start.bytecode(self.method).map_or(0, |code| code.instructions.len());
        let lines = vec![OnceCell::new(); count];
        move |m| {
            let (method, index) = m.thread.frames.top().place();
            let known = lines.get(index as usize).filter(|_| method == self.method);
            let line = known.map_or(Err(index), |known| *known.get_or_init(|| Spot::of(m).line));
            let is_throwing = m.thread.pending_exception.is_some();
            is_entry(m) || Spot { frame: FrameId::current(m), method, line, is_throwing } != self
        }
    }
}

fn is_entry(m: &Machine) -> bool {
    matches!(m.thread.frames.top(), Activation::Method(Frame { pc: 0, .. })) && m.thread.pending_exception.is_none()
}

/// The frames that a move can end in.
struct Reach<'a> {
    scope: &'a Scope,
    /// The newest such frame, if the move keeps to one thread.
    newest: Option<FrameId>,
    /// The methods that these frames have, if they are all in sight.
    methods: Option<BTreeSet<MethodId>>,
}

impl<'a> Reach<'a> {
    fn new(scope: &'a Scope, m: &Machine, chosen: Option<FrameId>, kind: Move) -> Reach<'a> {
        let start = chosen.or((!is_over(m)).then(|| FrameId::current(m)));
        let is_caller = |frame: &FrameId| m.thread_by_id(frame.thread).map(FrameId::newest) != Some(*frame);
        let bound = match kind {
            Move::OverInstruction | Move::OverLine => start,
            Move::Out => start.map(|start| FrameId { depth: start.depth.saturating_sub(1), ..start }),
            _ => chosen.filter(is_caller),
        };
        let newest = bound.or(chosen.map(|chosen| FrameId { depth: usize::MAX, ..chosen }));
        let methods = bound.map(|bound| {
            bound.and_callers(m).take(bound.depth).map(|(_, view)| view.method()).collect::<BTreeSet<_>>()
        });
        let methods = methods.filter(|methods| methods.iter().all(|&method| scope.has_method(m, method)));
        Reach { scope, newest, methods }
    }

    /// A move stays with its thread as long as that has frames.
    fn has_depth(&self, m: &Machine) -> bool {
        self.newest.is_none_or(|newest| match m.thread_by_id(newest.thread) {
            Some(thread) if thread.id == m.thread.id => thread.frames.depth() <= newest.depth,
            other => other.is_none_or(|thread| thread.frames.depth() == 0),
        })
    }

    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        self.scope.has_frame(m, method)
            && (self.methods.as_ref().is_none_or(|methods| methods.contains(&method)) || self.has_depth(m))
    }

    fn has(&self, m: &Machine) -> bool {
        self.has_depth(m) && self.scope.has(m)
    }
}

/// Breakpoints, and the states in reach that meet a condition.
struct Goal<'a>(&'a Traps<'a>, &'a Reach<'a>, &'a dyn Fn(&Machine) -> bool);

impl Probe for Goal<'_> {
    type Hit = Halt;

    fn restart(&self) {
        self.0.restart();
    }

    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        self.1.watches(m, method) || self.0.watches(m, method)
    }

    fn snares(&self) -> Option<std::sync::Arc<super::snares::Snares>> {
        self.0.snares()
    }

    fn observes(&self) -> bool {
        self.0.observes()
    }

    fn observe(&self, frame: FrameId, effects: &[Effect], m: &Machine) {
        self.0.observe(frame, effects, m);
    }

    fn visit(&self, m: &Machine) -> Option<(u64, Halt)> {
        self.0.nearer(self.0.visit(m), (self.1.has(m) && self.2(m)).then_some((m.steps, Halt::Arrived)))
    }
}

impl Searcher<'_> {
    fn find(&mut self, vm: &mut Vm, direction: Direction, probe: &impl Probe<Hit = Halt>) -> Found<Halt> {
        match direction {
            Direction::Forward => self.next(vm, u64::MAX, probe),
            Direction::Backward => self.previous(vm, 0, probe),
        }
    }

    /// Makes a move of the `chosen` frame, or else of whichever runs. If there is nowhere to go, `vm` is left at the
    /// end or, going backwards, where it was.
    pub fn go(
        &mut self,
        vm: &mut Vm,
        chosen: Option<FrameId>,
        (kind, way): (Move, Direction),
        traps: &Traps,
        entered: Entered,
    ) -> Found<Halt> {
        let scope = match chosen {
            Some(frame) => Scope::from_frame(vm, frame, entered),
            None => Scope::from(vm, entered),
        };
        let spot = Spot::at(vm, chosen.unwrap_or(FrameId::current(vm)));
        let (reach, from) = (Reach::new(&scope, vm, chosen, kind), vm.steps);
        match (kind, way) {
            (Move::Tick, _) => {
                self.jump(vm, if way == Direction::Forward { from + 1 } else { from.saturating_sub(1) })?;
                Ok((vm.steps != from && vm.ending.is_none()).then_some(Halt::Arrived))
            }
            (Move::Continue, _) => self.find(vm, way, traps),
            (Move::Line | Move::OverLine, Direction::Forward) => {
                let has_left = spot.departure(vm);
                self.find(vm, way, &Goal(traps, &reach, &has_left))
            }
            _ => match self.find(vm, way, &Goal(traps, &reach, &|_| true))? {
                Some(Halt::Arrived) if matches!(kind, Move::Line | Move::OverLine) && !is_entry(vm) => {
                    let chosen = chosen.and(Some(FrameId::current(vm)));
                    self.back_to_start_of_line(vm, traps, &Reach::new(&scope, vm, chosen, kind))
                }
                found => Ok(found),
            },
        }
    }

    fn back_to_start_of_line(&mut self, vm: &mut Vm, traps: &Traps, reach: &Reach) -> Found<Halt> {
        let (spot, end) = (Spot::of(vm), vm.steps);
        let has_left = spot.departure(vm);
        match self.previous(vm, 0, &Goal(traps, reach, &has_left))? {
            Some(Halt::Arrived) if Spot::of(vm) != spot => {
                self.next(vm, end, &Where(|m: &Machine, method| reach.watches(m, method), |m: &Machine| reach.has(m)))?;
                Ok(Some(Halt::Arrived))
            }
            found => Ok(found.or(Some(Halt::Arrived))),
        }
    }

    /// Moves `vm` to the nearest state in `scope` in one direction, not further than `bound`.
    pub fn nearest(&mut self, vm: &mut Vm, way: Direction, bound: u64, scope: &Scope) -> Found<()> {
        let probe = Where(|m: &Machine, method| scope.has_frame(m, method), |m: &Machine| scope.has(m));
        match way {
            Direction::Forward => self.next(vm, bound, &probe),
            Direction::Backward => self.previous(vm, bound, &probe),
        }
    }
}
