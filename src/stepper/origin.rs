//! Following a value back through its copies to the step that produced it.

use super::place::{FrameId, Place};
use super::scope::{Entered, Scope};
use super::search::{Direction, Found, Searcher, Where};
use super::timeline::{Edit, Interrupted};
use super::tracker::{Tracker, component_place, field_place, store_operands};
use super::view::StepView;
use crate::jdk::Vm;
use crate::model::classfile::{Instruction, Instruction::*, OPCODES, WideOp, descriptor};
use crate::model::machine::*;
use crate::model::step::{Action, next_action};

/// The most copies that one search follows.
const LONGEST_TRAIL: usize = 256;

/// How a value came to be where it is.
#[derive(Clone, Debug)]
pub struct Trail {
    /// The steps that copied it, the latest first, and last the one where the search ended.
    pub steps: Vec<StepView>,
    /// What that last step is to the value.
    pub source: Source,
}

/// Where a [`Trail`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            steps.push(StepView::of(vm));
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
            return Ok(self.previous(vm, floor, &Tracker::new(place))?.map(drop));
        };
        let method_at = |depth| FrameId { depth, ..frame }.view(vm).map(|view| view.method());
        let own = [method_at(frame.depth), method_at(frame.depth.saturating_sub(1))];
        let watches = |m: &Machine, method| {
            m.thread.id == frame.thread
                && (own.contains(&Some(method))
                    || m.thread.frames.depth() < frame.depth
                    || (matches!(place, Place::Operand(..)) && scope.has_method(m, method)))
        };
        if matches!(place, Place::Operand(..)) && is_unfinished(vm, frame) {
            let is_first_try = |m: &Machine| FrameId::current(m) == frame && !is_unfinished(m, frame);
            self.previous(vm, floor, &Where(watches, is_first_try))?;
        }
        self.previous(vm, floor, &Where(watches, |m: &Machine| m.thread.id == frame.thread && writes(m, place, scope)))
    }
}

/// Whether `frame` has tried its instruction without effect: that has failed, or waits for a task, or is due again.
fn is_unfinished(m: &Machine, frame: FrameId) -> bool {
    match (FrameId { depth: frame.depth + 1, ..frame }.view(m), m.thread_by_id(frame.thread)) {
        (Some(callee), _) => callee.method() == MethodId::TASK,
        (None, _) if m.ending.is_some() && frame.thread == m.thread.id => true,
        (None, thread) => thread.is_some_and(|thread| thread.retrying || thread.pending_exception.is_some()),
    }
}

/// The instruction that the next step executes, with its mnemonic.
fn next_instruction(m: &Machine) -> Option<(Instruction, &'static str)> {
    let Action::Execute { instruction, opcode, .. } = next_action(m) else { return None };
    Some((instruction, OPCODES.get(usize::from(opcode))?.mnemonic))
}

/// Whether the next step writes a local variable or operand, given that no later step does.
fn writes(m: &Machine, place: Place, scope: &Scope) -> bool {
    let stack = &m.thread.frames;
    let (depth, height) = (stack.depth(), stack.top().operands().len());
    match place {
        Place::Local(frame, _) | Place::Operand(frame, _) if depth < frame.depth => true,
        Place::Local(frame, index) if depth == frame.depth => {
            next_instruction(m).is_some_and(|(each, _)| stored_local(each).or(incremented_local(each)) == Some(index))
        }
        Place::Operand(frame, slot) if depth == frame.depth => match next_instruction(m) {
            Some((instruction, mnemonic)) => {
                let place = slot.checked_sub(height.saturating_sub(replaced(m, instruction, mnemonic)));
                place.is_some_and(|place| shuffle(instruction).is_none_or(|order| order.get(place) != Some(&place)))
            }
            None => true,
        },
        Place::Operand(frame, slot) if depth == frame.depth + 1 => {
            scope.has_method(m, stack.top().method())
                && frame.view(m).is_some_and(|caller| caller.operands().len() <= slot)
                && next_instruction(m).is_some_and(|(each, _)| returns_value(each))
        }
        _ => false,
    }
}

/// Where the next step takes the value that it writes to `place`, if it only copies it.
fn copied_from(m: &Machine, place: Place) -> Option<Place> {
    let ((instruction, mnemonic), frame) = (next_instruction(m)?, FrameId::current(m));
    let operands = m.thread.frames.top().operands();
    let base = operands.len().checked_sub(replaced(m, instruction, mnemonic))?;
    let operand = |slot| Some(Place::Operand(frame, slot));
    let top = || operand(operands.len().checked_sub(1 + usize::from(operands.last()?.width() == 0))?);
    match (place, instruction) {
        (Place::Local(callee, index), _) if callee.depth > frame.depth => {
            let is_plain =
                matches!(instruction, Invokevirtual(_) | Invokespecial(_) | Invokestatic(_) | Invokeinterface(..));
            operand(base + index).filter(|_| is_plain && base + index < operands.len())
        }
        (Place::Local(..), _) => stored_local(instruction).and_then(|_| top()),
        (Place::Operand(..), _) if returns_value(instruction) => top(),
        (Place::Operand(..), Getstatic(entry) | Getfield(entry)) => field_place(m, entry, operands),
        (Place::Operand(..), _) if mnemonic.len() == 6 && mnemonic.ends_with("aload") => component_place(m, operands),
        (Place::Operand(_, slot), _) => match shuffle(instruction) {
            Some(order) => operand(base + order.get(slot.checked_sub(base)?)?),
            None => Some(Place::Local(frame, loaded_local(instruction)?)),
        },
        _ => operand(store_operands(m, instruction).filter(|store| store.0 == place)?.1),
    }
}

/// For an instruction that rearranges slots, which of those that it takes ends up in each of those that it leaves.
fn shuffle(instruction: Instruction) -> Option<&'static [usize]> {
    Some(match instruction {
        Dup => &[0, 0],
        DupX1 => &[1, 0, 1],
        DupX2 => &[2, 0, 1, 2],
        Dup2 => &[0, 1, 0, 1],
        Dup2X1 => &[1, 2, 0, 1, 2],
        Dup2X2 => &[2, 3, 0, 1, 2, 3],
        Swap => &[1, 0],
        _ => return None,
    })
}

/// How many slots an instruction that pushes takes off the stack first. For any other instruction it does not matter.
fn replaced(m: &Machine, instruction: Instruction, mnemonic: &str) -> usize {
    let (file, width) = (m.file(m.current_class()), if mnemonic.starts_with(['l', 'd']) { 2 } else { 1 });
    let arguments = |entry| file.member_ref(entry).map_or(0, |member| descriptor::parameter_slots(member.descriptor));
    match instruction {
        Invokestatic(entry) => arguments(entry),
        Invokevirtual(entry) | Invokespecial(entry) | Invokeinterface(entry, _) => arguments(entry) + 1,
        Invokedynamic(entry) => match file.constant(entry) {
            crate::model::classfile::Constant::InvokeDynamic(_, what) => {
                descriptor::parameter_slots(file.name_and_type(what).1)
            }
            _ => 0,
        },
        Multianewarray(_, dimensions) => dimensions.into(),
        Getfield(_) | Newarray(_) | Anewarray(_) | Arraylength | Instanceof(_) => 1,
        _ if let Some(order) = shuffle(instruction) => order.iter().max().map_or(0, |last| last + 1),
        _ => match &mnemonic[1..] {
            "aload" => 2,
            "add" | "sub" | "mul" | "div" | "rem" | "and" | "or" | "xor" | "cmp" | "cmpl" | "cmpg" => 2 * width,
            "shl" | "shr" | "ushr" => width + 1,
            unary if unary == "neg" || unary.starts_with('2') => width,
            _ => 0,
        },
    }
}

fn returns_value(instruction: Instruction) -> bool {
    matches!(instruction, Ireturn | Lreturn | Freturn | Dreturn | Areturn)
}

fn loaded_local(instruction: Instruction) -> Option<usize> {
    match instruction {
        Iload(n) | Lload(n) | Fload(n) | Dload(n) | Aload(n) => Some(n.into()),
        IloadN(n) | LloadN(n) | FloadN(n) | DloadN(n) | AloadN(n) => Some(n.into()),
        Wide(op, n, _) if op as u8 <= WideOp::Aload as u8 => Some(n.into()),
        _ => None,
    }
}

fn stored_local(instruction: Instruction) -> Option<usize> {
    match instruction {
        Istore(n) | Lstore(n) | Fstore(n) | Dstore(n) | Astore(n) => Some(n.into()),
        IstoreN(n) | LstoreN(n) | FstoreN(n) | DstoreN(n) | AstoreN(n) => Some(n.into()),
        Wide(op, n, _) if (WideOp::Istore as u8..=WideOp::Astore as u8).contains(&(op as u8)) => Some(n.into()),
        _ => None,
    }
}

fn incremented_local(instruction: Instruction) -> Option<usize> {
    match instruction {
        Iinc(n, _) => Some(n.into()),
        Wide(WideOp::Iinc, n, _) => Some(n.into()),
        _ => None,
    }
}
