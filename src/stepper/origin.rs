//! Following a value back through its copies to the step that produced it.

use super::place::{FrameId, Place};
use super::scope::{Entered, Scope};
use super::search::{Direction, Found, Probe, Searcher};
use super::timeline::{Edit, Interrupted};
use super::tracker::Tracker;
use super::view::StepView;
use crate::jdk::Vm;
use crate::model::machine::*;
use crate::model::step;
use serde::Serialize;
use std::cell::Cell;

/// The most copies that one search follows.
const LONGEST_TRAIL: usize = 256;

/// How a value came to be where it is.
#[derive(Clone, Debug, Serialize)]
pub struct Trail {
    /// The steps that copied it, the latest first, and last the one where the search ended.
    pub steps: Vec<StepView>,
    /// What that last step is to the value.
    pub source: Source,
}

/// Where a [`Trail`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// At the step that computes the value, or at the call into skipped frames that gives it.
    Produced,
    /// At the step that makes the object or array, in which it is a default value.
    Allocated,
    /// Where it was set from outside.
    Edited,
    /// At its earliest copy: no step wrote it, as with the default value of a static field.
    Initial,
    /// At one of many copies. Another search goes on from there.
    Unfinished,
}

impl Searcher<'_> {
    /// Moves `vm` back to just before the step that produced what `place` holds.
    pub fn origin(&mut self, vm: &mut Vm, mut place: Place, entered: Entered) -> Result<Trail, Interrupted> {
        let (scope, mut steps) = (Scope::from(vm, entered), Vec::new());
        let source = loop {
            let is_edit = |edit: &Edit| matches!(edit, Edit::Set(edited, _) if *edited == place);
            let edit = self.timeline.edits.iter().rfind(|dated| dated.step <= vm.steps && is_edit(&dated.edit));
            let (edited, born) = (edit.map(|dated| dated.step), self.birth(vm, place)?);
            let is_written = self.last_write(vm, place, edited.or(born).unwrap_or(0), &scope)?.is_some();
            let source = match (edited, born) {
                _ if is_written => Source::Produced,
                (Some(step), _) => self.jump(vm, step).map(|()| Source::Edited)?,
                (_, Some(step)) => self.jump(vm, step).map(|()| Source::Allocated)?,
                _ => break Source::Initial,
            };
            let in_sight = scope.has_method(vm, vm.thread.frames.top().method());
            let copied = (is_written && in_sight).then(|| copied_from(vm, place)).flatten();
            if !in_sight && source != Source::Edited {
                self.nearest(vm, Direction::Backward, 0, &scope)?;
            }
            // Such as `checkcast`, which may put a value back where it was.
            if copied != Some(place) {
                steps.push(StepView::of(vm));
            }
            match copied {
                None => break source,
                Some(_) if steps.len() == LONGEST_TRAIL => break Source::Unfinished,
                Some(earlier) => place = earlier,
            }
        };
        Ok(Trail { steps, source })
    }

    /// The state just before the holder of `place` is made.
    fn birth(&mut self, vm: &Vm, place: Place) -> Found<u64> {
        let Some(identity) = place.holder() else { return Ok(None) };
        let (mut unborn, mut born, mut state) = (self.timeline.first(), vm.steps, vm.clone());
        while born - unborn > 1 {
            let middle = unborn.midpoint(born);
            self.jump(&mut state, middle)?;
            *if state.heap.last_identity() < identity { &mut unborn } else { &mut born } = middle;
        }
        Ok(Some(unborn))
    }

    fn last_write(&mut self, vm: &mut Vm, place: Place, floor: u64, scope: &Scope) -> Found<()> {
        let (Place::Local(frame, _) | Place::Operand(frame, _)) = place else {
            return Ok(self.previous(vm, floor, &Tracker::new(place, true))?.map(drop));
        };
        let method_at = |depth| FrameId { depth, ..frame }.view(vm).map(Activation::method);
        let methods = [method_at(frame.depth), method_at(frame.depth.saturating_sub(1))];
        self.previous(vm, floor, &Writer { place, frame, methods, scope, found: Cell::default() })
    }
}

/// Finds the steps that write a local variable or an operand.
struct Writer<'a> {
    place: Place,
    frame: FrameId,
    /// The methods of that frame and of its caller.
    methods: [Option<MethodId>; 2],
    scope: &'a Scope,
    found: Cell<bool>,
}

impl Probe for Writer<'_> {
    type Hit = ();

    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        m.thread.id == self.frame.thread
            && (self.methods.contains(&Some(method))
                || m.thread.frames.depth() < self.frame.depth
                || (matches!(self.place, Place::Operand(..)) && self.scope.has_method(m, method)))
    }

    fn observes(&self) -> bool {
        true
    }

    /// Making the frame counts as a write. So does a call that leaves room for its result there, which stands for the
    /// return if that is out of sight.
    fn observe(&self, taker: FrameId, effects: &[Effect], m: &Machine) {
        let is_unseen =
            |effect: &Effect| matches!(*effect, Effect::Return(method, _) if !self.scope.has_method(m, method));
        let is_call = taker == self.frame && effects.iter().any(|effect| matches!(effect, Effect::Invoke(_)));
        self.found.set(
            taker.depth < self.frame.depth
                || (is_call && self.place.get_in(m, Ref::NULL).is_none())
                || (self.place.is_written(m, taker, effects) && !effects.iter().any(is_unseen)),
        );
    }

    fn visit(&self, m: &Machine) -> Option<(u64, ())> {
        self.found.take().then(|| (m.steps - 1, ()))
    }
}

/// Where the next step takes the value that it writes to `place`, if it only copies it.
fn copied_from(vm: &Vm, place: Place) -> Option<Place> {
    let (frame, mut next, mut effects) = (FrameId::current(vm), vm.clone(), Vec::new());
    next.step_thread(&mut effects);
    let written = place.get(&next)?;
    let is_same = |value: Value| value.bits() == written.bits() && value.reference() == written.reference();
    let reads = effects.iter().filter_map(|effect| match *effect {
        Effect::Read(location, value) => Some((location, value)),
        _ => None,
    });
    let (operands, variables): (Vec<_>, Vec<_>) = reads.partition(|read| matches!(read.0, Location::Operand(_)));
    let (source, value) = match place {
        Place::Local(callee, index) if callee != frame => {
            let argument = Location::Operand((frame.view(&next)?.operands().len() + index) as u16);
            (argument, vm.read(argument))
        }
        Place::Operand(own, _) if own == frame && variables.is_empty() => {
            operands.into_iter().find(|&read| is_same(read.1) && is_moved(vm, read, place))?
        }
        Place::Operand(own, _) if own == frame => *variables.last()?,
        _ => *operands.first()?,
    };
    (is_same(value) && value != Value::None).then(|| Place::of(vm, frame, source))
}

/// Whether the next step moves an operand to `place` without computing with it. Then it does the same with a value of
/// another type. A reference that comes out as it went in is moved in any case.
fn is_moved(vm: &Vm, (operand, value): (Location, Value), place: Place) -> bool {
    let mark = match value {
        Value::Long(_) => Value::Double(f64::MIN_POSITIVE),
        Value::Double(_) => Value::Long(i64::MIN + 1),
        _ => Value::ReturnAddress(u32::MAX),
    };
    let mut marked = vm.clone();
    marked.edit(step::Edit::Write(operand, mark));
    marked.step_thread(&mut Vec::new());
    if marked.ending.is_some() { matches!(value, Value::Reference(_)) } else { place.get(&marked) == Some(mark) }
}
