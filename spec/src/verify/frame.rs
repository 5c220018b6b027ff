//! Type states, and the ways in which instructions change them.

use super::finding::{Stop, Verified};
use super::method::Verifier;
use super::types::Type;
use std::fmt;
use triomphe::Arc;

/// What gave a local variable or stack entry its type. Moving a value does not change this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Nothing has been stored in the variable.
    Unassigned,
    /// The method's descriptor.
    Argument,
    /// The instruction at this offset.
    Instruction(u16),
    /// The instruction at this offset, by spoiling what was there.
    Spoiled(u16),
    /// The value in the place before, whose second half this is.
    SecondHalf,
    /// The exception table, for the handler at this offset.
    Handler(u16),
    /// The stack map frame at this offset.
    StackMap(u16),
    /// The merge with this number.
    Merge(u32),
}

/// One local variable or stack entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Slot {
    /// Its type.
    pub ty: Type,
    pub(super) origin: Origin,
    /// The offset of the instruction that last stored the value in a local variable.
    pub(super) stored_at: Option<u16>,
}

impl Slot {
    pub(super) const UNASSIGNED: Slot = Slot::new(Type::Top, Origin::Unassigned);
    pub(super) const SECOND_HALF: Slot = Slot::new(Type::Top, Origin::SecondHalf);

    /// The offset of the instruction that has produced the value, if it is known to come from one.
    pub fn made_at(self) -> Option<u16> {
        if let Origin::Instruction(pc) = self.origin { Some(pc) } else { None }
    }

    pub(super) const fn new(ty: Type, origin: Origin) -> Slot {
        Slot { ty, origin, stored_at: None }
    }
}

/// Where a slot is, for messages.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Local(usize),
    /// Counted from the bottom.
    Stack(usize),
    Operand,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Local(index) => write!(f, "in local {index}"),
            Place::Stack(index) => write!(f, "in stack entry {index}"),
            Place::Operand => f.write_str("on the stack"),
        }
    }
}

/// A subroutine that is running, and the local variables that it has used so far.
///
/// JVMS §4.10.2.5
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subroutine {
    pub start_pc: u16,
    pub used: Vec<bool>,
}

impl Subroutine {
    pub fn has_used(&self, index: usize) -> bool {
        self.used.get(index) == Some(&true)
    }

    pub fn mark_used(&mut self, index: usize) {
        self.used.resize(self.used.len().max(index + 1), false);
        self.used[index] = true;
    }
}

/// The types before one instruction. A `Long` or `Double` is followed by a `Top`, in both lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The local variables, which neighbouring frames share. Those past the end of the list are `Top`.
    pub locals: Arc<[Slot]>,
    /// The operand stack, bottom first.
    pub stack: Vec<Slot>,
    pub(super) subroutines: Vec<Subroutine>,
}

impl Frame {
    /// Whether each subroutine that is running has used this local variable, so that one more use changes nothing.
    pub fn is_used_by_subroutines(&self, index: usize) -> bool {
        self.subroutines.iter().all(|subroutine| subroutine.has_used(index))
    }
}

/// All that the verifier knows at one point of a method: a [`Frame`] and more.
///
/// JVMS §4.10.1.4
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TypeState {
    /// The local variables. Those past the end of the list are `Top`.
    pub locals: Vec<Slot>,
    /// The operand stack, bottom first.
    pub stack: Vec<Slot>,
    /// The standard's `flagThisUninit`: a constructor has yet to call another one.
    pub this_uninit: bool,
    /// The subroutines that every path to this point is in, outermost first.
    pub(super) subroutines: Vec<Subroutine>,
}

impl TypeState {
    #[inline]
    pub(super) fn local(&self, index: usize) -> Slot {
        self.locals.get(index).copied().unwrap_or(Slot::UNASSIGNED)
    }

    /// The number of types and marks held, as a measure of the memory and the work that the frame takes.
    pub(super) fn weight(&self) -> usize {
        let marks: usize = self.subroutines.iter().map(|subroutine| 1 + subroutine.used.len()).sum();
        1 + self.locals.len() + self.stack.len() + marks
    }
}

impl Verifier<'_> {
    /// Pops the `operands`, of which the last is on top, and pushes the `result`.
    ///
    /// JVMS §4.10.1.4
    #[inline(always)]
    pub(super) fn transition<const N: usize>(&mut self, operands: [Type; N], result: Type) -> Verified {
        self.pop_all(operands)?;
        self.push(result)
    }

    #[inline(always)]
    pub(super) fn pop_all<const N: usize>(&mut self, operands: [Type; N]) -> Verified {
        operands.into_iter().rev().try_for_each(|wanted| self.pop(wanted).map(drop))
    }

    /// Pops a value that is assignable to `wanted`.
    ///
    /// JVMS §4.10.1.4
    #[inline(always)]
    pub(super) fn pop(&mut self, wanted: Type) -> Verified<Slot> {
        match self.frame.stack.pop_if(|top| top.ty == wanted) {
            Some(value) => Ok(value),
            None => self.pop_subtype(wanted),
        }
    }

    fn pop_subtype(&mut self, wanted: Type) -> Verified<Slot> {
        match self.pop_value() {
            Some(value) if self.is_assignable(value.ty, wanted)? => Ok(value),
            found => Err(self.wrong_operand(found, &self.classes.names.show(wanted))),
        }
    }

    /// Pops a value whose type `accepts`, which `wanted` puts in words.
    #[inline]
    pub(super) fn pop_if(&mut self, wanted: &str, accepts: impl FnOnce(&Self, Type) -> bool) -> Verified<Slot> {
        match self.pop_value() {
            Some(value) if accepts(self, value.ty) => Ok(value),
            found => Err(self.wrong_operand(found, wanted)),
        }
    }

    /// Pops one value, with both its halves if it has two.
    #[inline]
    fn pop_value(&mut self) -> Option<Slot> {
        let top = self.frame.stack.pop()?;
        if top.ty != Type::Top {
            return Some(top);
        }
        self.frame.stack.pop_if(|below| below.ty.size() == 2).or(Some(top))
    }

    /// Pushes a value that the current instruction makes.
    #[inline]
    pub(super) fn push(&mut self, ty: Type) -> Verified {
        self.push_slot(Slot::new(ty, Origin::Instruction(self.pc)))
    }

    /// The stack never grows past `max_stack`.
    ///
    /// JVMS §4.10.1.4
    #[inline(always)]
    pub(super) fn push_slot(&mut self, value: Slot) -> Verified {
        self.frame.stack.push(value);
        if value.ty.size() == 2 {
            self.frame.stack.push(Slot::SECOND_HALF);
        }
        let depth = self.frame.stack.len();
        self.deepest = self.deepest.max(depth);
        if depth <= self.max_stack { Ok(()) } else { Err(self.overflow()) }
    }

    #[cold]
    fn overflow(&self) -> Stop {
        let (depth, max_stack) = (self.frame.stack.len(), self.max_stack);
        self.reject("4.9.2", &format_args!("the stack grows to {depth}, but max_stack is {max_stack}"))
    }

    /// The local variable `index`, whose type `accepts` or is `wanted` in words.
    #[inline]
    pub(super) fn read_local(
        &mut self,
        index: usize,
        wanted: &str,
        accepts: impl FnOnce(Type) -> bool,
    ) -> Verified<Slot> {
        let value = self.frame.local(index);
        if !accepts(value.ty) {
            return Err(self.wrong_type(self.section("4.10.1.7"), value, Place::Local(index), wanted));
        }
        self.mark_used(index, value.ty.size());
        Ok(value)
    }

    /// Writing over the second half of a `long` or `double` spoils the first.
    ///
    /// JVMS §4.10.1.7, JVMS §4.10.2.3
    #[inline]
    pub(super) fn write_local(&mut self, index: usize, value: Slot) {
        let (locals, size) = (&mut self.frame.locals, value.ty.size());
        if locals.len() < index + size {
            locals.resize(index + size, Slot::UNASSIGNED);
        }
        if index > 0 && locals[index - 1].ty.size() == 2 {
            locals[index - 1] = Slot::new(Type::Top, Origin::Spoiled(self.pc));
        }
        locals[index] = Slot { stored_at: Some(self.pc), ..value };
        if size == 2 {
            locals[index + 1] = Slot { stored_at: Some(self.pc), ..Slot::SECOND_HALF };
        }
        self.note_new_locals();
        self.mark_used(index, size);
    }

    /// Replaces every `old` in the frame.
    pub(super) fn substitute(&mut self, old: Type, new: Slot) -> Verified {
        self.frame.stack.iter_mut().filter(|slot| slot.ty == old).for_each(|slot| *slot = new);
        for index in 0..self.frame.locals.len() {
            if self.frame.locals[index].ty == old {
                self.frame.locals[index] = new;
                self.note_new_locals();
                self.mark_used(index, 1);
            }
        }
        self.spend(self.frame.locals.len() + self.frame.stack.len())
    }

    /// JVMS §4.10.2.5
    #[inline]
    fn mark_used(&mut self, index: usize, size: usize) {
        for subroutine in &mut self.frame.subroutines {
            (index..index + size).for_each(|index| subroutine.mark_used(index));
            self.locals_changed = true;
        }
    }
}
