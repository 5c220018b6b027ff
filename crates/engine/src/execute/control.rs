//! Operations that choose the next one within a method.

use super::arithmetic::outcome;
use super::*;
use crate::operation::{ABOVE, BELOW, EQUAL, NUMBERS};
use jvmspec_model::machine::primitives::Binary;

/// Goes on at the target of `op`, which is the first of `ops`, and settles the steps.
#[inline(always)]
fn take<'a>(op: &Fields, ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let after = run.left.wrapping_add(op.steps.into());
    match run.code.ops.get(op.target as usize..) {
        Some(target @ [_, ..]) if after >= 0 => {
            run.left = after;
            start(target, frame, run)
        }
        _ => stop(ops, frame, run, Exit::OutOfSteps),
    }
}

pub(crate) fn jump<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    take(fields!(ops), ops, frame, run)
}

pub(crate) fn branch<'a, const N: usize, const OUTCOMES: u8, const CONSTANT: bool>(
    ops: &'a [Op],
    frame: &'a Window,
    run: &mut Run<'a>,
) {
    let (op, sort) = (fields!(ops), const { NUMBERS[N] });
    let (a, b) = (get(frame, op.a), last::<CONSTANT>(frame, op, op.b));
    let holds = (OUTCOMES & BELOW != 0) & (Binary::Less.apply(sort, a, b) != 0)
        | (OUTCOMES & EQUAL != 0) & (Binary::Equal.apply(sort, a, b) != 0)
        | (OUTCOMES & ABOVE != 0) & (Binary::Less.apply(sort, b, a) != 0);
    if holds { take(op, ops, frame, run) } else { next(ops, frame, run) }
}

/// `c` has the outcomes.
pub(crate) fn branch_floating<'a, const N: usize, const CONSTANT: bool>(
    ops: &'a [Op],
    frame: &'a Window,
    run: &mut Run<'a>,
) {
    let op = fields!(ops);
    let holds = op.c >> outcome(NUMBERS[N], get(frame, op.a), last::<CONSTANT>(frame, op, op.b)) & 1 != 0;
    if holds { take(op, ops, frame, run) } else { next(ops, frame, run) }
}

/// `target` jumps follow, for the keys from the constant on, and then one for any other key.
pub(crate) fn table<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let place = (get(frame, op.a) as u32).wrapping_sub(op.constant as u32).min(op.target);
    jump(ops.get(1 + place as usize..).unwrap_or_default(), frame, run)
}

/// `target` jumps follow, each with its key as its constant, and then one for any other key.
pub(crate) fn search<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let (key, cases) = (get(frame, op.a) as i32, ops.get(1..=op.target as usize).unwrap_or_default());
    let place = cases.binary_search_by_key(&key, |case| case.fields.constant as i32).unwrap_or(cases.len());
    jump(ops.get(1 + place..).unwrap_or_default(), frame, run)
}

pub(crate) fn hand_back<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    stop(ops, frame, run, Exit::HandBack)
}

/// Notes that the operation which the constant numbers is about to run.
pub(crate) fn note<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let operation = Operation::all().nth(fields!(ops).constant as usize);
    run.noted.iter_mut().for_each(|noted| noted.extend(operation));
    next(ops, frame, run)
}
