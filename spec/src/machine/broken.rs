//! The checks that most rules make. One that fails is only noted, and put into words when the rule has stopped, so that
//! a rule calls nothing for it.

use super::storage::Cache;
use super::{Attempt, Exception, Fault, FrameView, Value, stuck};
use crate::messages;
use std::panic::Location;

/// A check that has failed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Broken {
    Condition(&'static str),
    /// The operand stack has grown beyond `max_stack`.
    Overflow,
    /// What lies under so many slots is not of the type of this name.
    Operand(u16, &'static &'static str),
    /// Neither is what this local variable holds.
    Local(u16, &'static &'static str),
    /// This line has met `null`.
    Null(&'static Location<'static>),
    /// This line raises this exception for an index and a length.
    Index(&'static Location<'static>, Fault, i32, u32),
}

impl Broken {
    /// How the rule stops short in `frame`.
    #[cold]
    pub(super) fn outcome(self, frame: FrameView) -> Attempt<()> {
        let raise = |line, exception| Exception { raised_at: Cache(Some(line)), ..exception }.raise();
        match self {
            Broken::Condition(condition) => stuck(condition),
            Broken::Overflow => stuck("the operand stack must not grow beyond max_stack"),
            Broken::Operand(depth, wanted) => {
                let slots = &frame.operands[..frame.operands.len().saturating_sub(depth.into())];
                stuck(match slots.iter().rposition(|slot| !slot.is_second_half()) {
                    Some(start) => format!("the operand must be {wanted}, but found {}", Value::read(&slots[start..])),
                    None => format!("the operand must be {wanted}, but the operand stack has run out"),
                })
            }
            Broken::Local(index, wanted) => stuck(match frame.local_values().nth(index.into()) {
                Some(found) => format!("local variable {index} must hold {wanted}, but holds {found}"),
                None => format!("local variable {index} must lie within max_locals"),
            }),
            Broken::Null(line) => raise(line, Exception::new(Fault::NullPointerException)),
            Broken::Index(line, class, index, length) => {
                raise(line, Exception::new(class).saying(messages::out_of_bounds(index, length as usize)))
            }
        }
    }
}
