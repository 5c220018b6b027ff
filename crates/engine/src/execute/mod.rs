//! Running code in register form.
//!
//! Each operation is a function that ends by calling the next, which an optimizing compiler turns into a jump. A chain
//! of them is kept short enough for a compiler that does not.

pub(crate) mod arithmetic;
pub(crate) mod calls;
pub(crate) mod control;
mod frames;
pub(crate) mod heap;
pub(crate) mod traps;

pub(crate) use frames::{enter, value_at};

use crate::code::{Code, Fields, Op, Register};
use crate::{Codes, Operation, Outside, Watch};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::storage::Memo;
use jvmspec_model::machine::{Machine, Ref, Type};
use std::cell::Cell;

/// The registers of a frame, and whatever lies above them. No `u16` can index past it, so no access is checked.
pub(crate) type Window = [Cell<u64>; (1 << 16) + 16];

/// Carries out the first of some operations, and goes on with the next.
pub(crate) type Handler = for<'a> fn(&'a [Op], &'a Window, &mut Run<'a>);

/// Why a chain has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The operation needs more steps than are left. It has had no effect, and can be tried again.
    OutOfSteps,
    /// The plain step must go on.
    HandBack,
}

/// What the operations of a run share.
pub(crate) struct Run<'a> {
    m: &'a mut Machine,
    /// The steps that may still be paid for.
    left: i64,
    pub codes: &'a Codes,
    /// What depends only on a class: the method that it selects, and whether it is a subtype.
    pub answers: &'a mut Memo,
    pub outside: &'a mut dyn Outside,
    pub watch: Watch<'a>,
    /// The operations that have run, if that is being noted.
    pub noted: &'a mut Option<rustc_hash::FxHashSet<Operation>>,
    /// The registers of all frames.
    registers: &'a [Cell<u64>],
    /// The code of the current method.
    code: &'a Code,
    /// The frames below the current one that only the engine has, the oldest first.
    callers: Vec<Caller<'a>>,
    /// The bytes of stack that are left.
    room: i64,
    /// Where the last chain has ended: its operation and those after it, its frame, and why.
    stopped: (&'a [Op], &'a Window, Exit),
    /// What an operation passes to its rare part: the code that it calls, and the address that it writes to.
    callee: &'a Code,
    shared: usize,
}

/// A frame that waits for a call to return.
#[derive(Clone, Copy)]
struct Caller<'a> {
    code: &'a Code,
    /// The call, and the operations after it.
    ops: &'a [Op],
    frame: &'a Window,
}

/// The type word of the second register of a `long` or `double`.
const SECOND_HALF: u64 = 0xff;

/// Every [`Type`], by its type word.
const TYPES: [Type; 8] = {
    use Type::*;
    [None, Int, Long, Float, Double, Reference, Uninitialized, ReturnAddress]
};

/// The operands of the current operation. Code ends with one that never goes on, so each has a successor.
macro_rules! fields {
    ($ops:ident) => {
        match $ops {
            [op, _, ..] => &op.fields,
            _ => return,
        }
    };
}
use fields;

/// Goes on with the operation after the first.
#[inline(always)]
fn next<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    start(ops.get(1..).unwrap_or_default(), frame, run)
}

/// Goes on with the first operation.
#[inline(always)]
fn start<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    if let [op, ..] = ops {
        (op.handler)(ops, frame, run);
    }
}

/// Ends the chain at the first operation.
#[inline(always)]
fn stop<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>, why: Exit) {
    std::hint::cold_path();
    run.stopped = (ops, frame, why);
}

#[inline(always)]
fn get(frame: &Window, register: Register) -> u64 {
    frame[usize::from(register)].get()
}

#[inline(always)]
fn reference(frame: &Window, register: Register) -> Ref {
    Ref(get(frame, register) as u32)
}

/// The last operand of an operation.
#[inline(always)]
fn last<const CONSTANT: bool>(frame: &Window, op: &Fields, register: Register) -> u64 {
    if CONSTANT { op.constant } else { get(frame, register) }
}

/// Sets a register, with this type word, and marks the next if the value `is_wide`.
#[inline(always)]
fn put(frame: &Window, register: Register, bits: u64, type_word: u64, is_wide: bool) {
    let place = usize::from(register);
    frame[place].set(bits);
    frame[place + 1].set(type_word);
    if is_wide {
        frame[place + 3].set(SECOND_HALF);
    }
}

/// Sets a register to a value of this type.
#[inline(always)]
fn put_typed(frame: &Window, register: Register, bits: u64, of: Type) {
    put(frame, register, bits, of as u64, matches!(of, Type::Long | Type::Double));
}

/// The type of the values of `sort`. True and false are held as 1 and 0.
pub(crate) const fn type_of(sort: Sort) -> Type {
    match sort {
        Sort::Truth | Sort::Int => Type::Int,
        Sort::Long => Type::Long,
        Sort::Float => Type::Float,
        Sort::Double => Type::Double,
        Sort::Name => Type::Reference,
    }
}
