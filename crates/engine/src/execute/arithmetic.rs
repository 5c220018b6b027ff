//! Operations that compute a register from others. Each applies the model's own primitives.

use super::*;
use crate::operation::{BINARY, NUMBERS, UNARY};
use jvmspec_model::machine::primitives::Binary;

/// `c` is the type word.
pub(crate) fn copy<'a, const WIDE: bool, const CONSTANT: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    put(frame, op.d, last::<CONSTANT>(frame, op, op.a), op.c.into(), WIDE);
    next(ops, frame, run)
}

pub(crate) fn unary<'a, const N: usize, const SECOND: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let (op, (primitive, sort)) = (fields!(ops), const { UNARY[N + 10 * SECOND as usize] });
    put_typed(frame, op.d, primitive.apply(sort, get(frame, op.a)), type_of(primitive.result(sort)));
    next(ops, frame, run)
}

pub(crate) fn binary<'a, const N: usize, const CONSTANT: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let (op, (primitive, sort)) = (fields!(ops), const { BINARY[N] });
    let mask = if is_shift(primitive) { u64::from(sort.width()) - 1 } else { u64::MAX };
    let result = primitive.apply(sort, get(frame, op.a), last::<CONSTANT>(frame, op, op.b) & mask);
    put_typed(frame, op.d, result, type_of(sort));
    next(ops, frame, run)
}

pub(crate) const fn is_shift(primitive: Binary) -> bool {
    matches!(primitive, Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightUnsigned)
}

pub(crate) fn remainder<'a, const N: usize, const CONSTANT: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let (op, sort) = (fields!(ops), const { NUMBERS[N] });
    let (a, b) = (get(frame, op.a), last::<CONSTANT>(frame, op, op.b));
    let multiple = Binary::Multiply.apply(sort, Binary::Divide.apply(sort, a, b), b);
    put_typed(frame, op.d, Binary::Subtract.apply(sort, a, multiple), type_of(sort));
    next(ops, frame, run)
}

/// The outcome of comparing `a` with `b`: 0 for below, 1 for equal, 2 for above and 3 for unordered.
#[inline(always)]
pub(super) fn outcome(sort: Sort, a: u64, b: u64) -> u64 {
    3 - 2 * Binary::AtMost.apply(sort, a, b) - Binary::Less.apply(sort, a, b) - Binary::Less.apply(sort, b, a)
}

/// The constant has a signed byte for each outcome.
pub(crate) fn compare<'a, const N: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let result = (op.constant >> (8 * outcome(NUMBERS[N], get(frame, op.a), get(frame, op.b)))) as i8;
    put_typed(frame, op.d, i32::from(result).cast_unsigned().into(), Type::Int);
    next(ops, frame, run)
}

/// `a` is compared with the constant. `c` has the outcomes and the type word, and `target` and `steps` have the two
/// halves of what replaces `b`.
pub(crate) fn replace<'a, const N: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let holds = op.c >> outcome(NUMBERS[N], get(frame, op.a), op.constant) & 1 != 0;
    let result = if holds { u64::from(op.target) | (op.steps as u64) << 32 } else { get(frame, op.b) };
    put_typed(frame, op.d, result, if op.c >> 8 == Type::Long as u16 { Type::Long } else { Type::Int });
    next(ops, frame, run)
}

pub(crate) fn select<'a, const N: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    put_typed(frame, op.d, get(frame, if get(frame, op.c) != 0 { op.a } else { op.b }), type_of(NUMBERS[N]));
    next(ops, frame, run)
}
