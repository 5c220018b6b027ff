//! Comparing one line of a trace with the model.

use crate::model::machine::{self, Location};
use crate::model::step::Edit;
use crate::trace::format::{Ending, Outcome, Step, Value};
use crate::trace::observe::{Objects, Observed};
use serde::Serialize;

/// A part of a step that differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spot {
    /// The thread.
    Thread,
    /// The method, offset or opcode.
    Place,
    /// This entry of the operand stack, which one side may lack.
    Stack(usize),
    /// This local variable.
    Local(usize),
}

/// The result of a comparison. It keeps its memory for the next.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    /// What differs.
    pub spots: Vec<Spot>,
    /// The identity of each object that appears for the first time, with its number in the trace.
    pub fresh: Vec<(u32, u32)>,
    /// Where both have a NaN, with other bits.
    pub nans: Vec<Spot>,
    /// How many values the trace does not give.
    pub unknown: u64,
}

impl Comparison {
    /// Whether the current thread of the model is at `step`.
    #[inline]
    pub fn agrees(&mut self, model: &Observed, objects: &Objects, step: &Step) -> bool {
        self.spots.clear();
        self.fresh.clear();
        self.nans.clear();
        self.unknown = 0;
        let view = model.vm.thread.frames.top();
        let in_place = model.own(view.method()).is_some_and(|own| {
            let op = &own.code[view.pc() as usize];
            step.pc.is_none_or(|pc| pc == op.pc)
                && step.method.is_none_or(|method| method == own.name)
                && step.op.is_none_or(|mnemonic| mnemonic == op.mnemonic())
        });
        if !in_place {
            self.spots.push(Spot::Place);
            return false;
        }
        if let Some(stack) = step.stack {
            self.values(model, objects, view.operand_values(), stack, Spot::Stack);
        }
        if let Some(locals) = step.locals {
            self.values(model, objects, view.locals().iter().copied(), locals, Spot::Local);
        }
        self.spots.is_empty()
    }

    #[inline]
    fn values(
        &mut self,
        model: &Observed,
        objects: &Objects,
        ours: impl Iterator<Item = machine::Value>,
        theirs: &[Value],
        spot: impl Fn(usize) -> Spot,
    ) {
        let mut count = 0;
        for ours in ours {
            let agrees = match (ours, theirs.get(count)) {
                (_, None) => false,
                (machine::Value::None, Some(Value::Empty | Value::Unknown)) => true,
                (machine::Value::Int(ours), Some(&Value::Int(theirs))) if ours == theirs => true,
                (machine::Value::Double(ours), Some(&Value::Double(bits))) if ours.to_bits() == bits => true,
                (_, Some(&theirs)) => self.value(model, objects, ours, theirs, spot(count)),
            };
            if !agrees {
                self.spots.push(spot(count));
            }
            count += 1;
        }
        self.spots.extend((count..theirs.len()).map(spot));
    }

    #[inline]
    fn value(&mut self, model: &Observed, objects: &Objects, ours: machine::Value, theirs: Value, spot: Spot) -> bool {
        use machine::Value as Ours;
        match (ours, theirs) {
            (Ours::Int(ours), Value::Int(theirs)) => objects.are_lengths_of_one_file(ours, theirs),
            (_, Value::Unknown) => {
                self.unknown += 1;
                true
            }
            (Ours::Reference(object) | Ours::Uninitialized(object), Value::Ref(number)) if !object.is_null() => {
                let identity = model.vm.heap.identity(object);
                match objects.number(identity) {
                    Some(known) => known == number || may_be_made_anew(model, object),
                    None => self.introduce(identity, number, objects) || may_be_made_anew(model, object),
                }
            }
            (Ours::ReturnAddress(_), Value::ReturnAddress(None)) => true,
            _ if model.write_value(ours, |_| 0) == theirs => true,
            (Ours::Float(ours), Value::Float(bits)) if ours.is_nan() && f32::from_bits(bits).is_nan() => {
                self.nans.push(spot);
                true
            }
            (Ours::Double(ours), Value::Double(bits)) if ours.is_nan() && f64::from_bits(bits).is_nan() => {
                self.nans.push(spot);
                true
            }
            _ => false,
        }
    }

    fn introduce(&mut self, identity: u32, number: u32, objects: &Objects) -> bool {
        match self.fresh.iter().find(|fresh| fresh.0 == identity || fresh.1 == number) {
            Some(&earlier) => earlier == (identity, number),
            None if objects.is_taken(number) => false,
            None => {
                self.fresh.push((identity, number));
                true
            }
        }
    }
}

/// A VM may throw one error again, or make another like it (JVMS §5.4.3, §6.3).
#[cold]
fn may_be_made_anew(model: &Observed, object: machine::Ref) -> bool {
    ["java/lang/LinkageError", "java/lang/VirtualMachineError"].iter().any(|class| model.vm.is_a(object, class))
}

/// Puts the number that the trace has at `spot` into the model's frame, if that holds one of the same type there.
pub(super) fn adopt(model: &mut Observed, step: &Step, spot: Spot) -> Option<()> {
    let frame = model.vm.thread.frames.top();
    let (location, theirs) = match spot {
        Spot::Local(index) => (Location::Local(index as u16), step.locals?.get(index)?),
        Spot::Stack(index) => {
            let (start, _) = (0..).zip(frame.operands()).filter(|(_, value)| value.width() > 0).nth(index)?;
            (Location::Operand(start), step.stack?.get(index)?)
        }
        Spot::Thread | Spot::Place => return None,
    };
    let value: machine::Value = match (frame.get(location), *theirs) {
        (machine::Value::Int(_), Value::Int(value)) => value.into(),
        (machine::Value::Long(_), Value::Long(value)) => value.into(),
        (machine::Value::Float(_), Value::Float(bits)) => f32::from_bits(bits).into(),
        (machine::Value::Double(_), Value::Double(bits)) => f64::from_bits(bits).into(),
        _ => return None,
    };
    model.vm.edit(Edit::Write(location, value));
    Some(())
}

/// Whether two runs end alike, their output aside, as far as the VM's outcome tells. The JVMS gives no exit status for
/// an uncaught exception, and a VM that only gives a status of failure has not said which it was.
pub fn endings_agree(model: &Outcome, vm: &Outcome) -> bool {
    match (model.ending, vm.ending) {
        (Ending::Exit, Ending::Exit) => vm.status.is_none() || model.status == vm.status,
        (Ending::Uncaught, Ending::Uncaught) => vm.exception.is_none() || model.exception == vm.exception,
        (Ending::Uncaught, Ending::Exit) => vm.status.is_some_and(|status| status != 0),
        (Ending::Deadlock, Ending::Timeout) => true,
        (ours, theirs) => ours == theirs,
    }
}
