//! The operation that makes the test of a trap.

use super::*;
use crate::{Accessed, Glimpse};
use jvmspec_model::machine::{Location, Value};

/// `target` is the trap. `a` is the object, `b` the index, and `c` what is written, with the constant as its type word.
pub(crate) fn trap<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn holds(op: &Fields, frame: &Window, run: &Run) -> bool {
        let (test, accessed) = &run.code.traps[op.target as usize];
        let location = accessed.map(|accessed| match accessed {
            Accessed::Static(field) => Location::Static(field),
            Accessed::Field(field) => Location::Field(reference(frame, op.a), field),
            Accessed::Component(_) => Location::Component(reference(frame, op.a), get(frame, op.b) as u32),
        });
        let written = Value::from_bits(TYPES[op.constant as usize % TYPES.len()], get(frame, op.c));
        test(run.m, &Glimpse { frame, location, written })
    }
    if holds(fields!(ops), frame, run) { stop(ops, frame, run, Exit::HandBack) } else { next(ops, frame, run) }
}
