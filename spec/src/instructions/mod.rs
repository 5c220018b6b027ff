//! The instruction set: one rule for each page of chapter 6.
//!
//! A rule takes the state and the instruction's operands, and gives the next state. It goes in the standard's order:
//! linking, operands, run-time exceptions, effect. When it starts, the `pc` has already moved on to the next
//! instruction.
//!
//! `?` ends a rule early, and the frame is then put back as it was. That happens when an exception is raised, when a
//! class must be loaded or initialized before the rule is tried again, and when the code breaks a condition that
//! verification would have ensured. In the last case the machine is *stuck*. The remark `unverified-code` lists the few
//! conditions that are not checked.
//!
//! JVMS §6, JVMS §6.1, JVMS §6.4, JVMS §6.5

mod arrays;
mod constants;
mod control;
mod conversions;
mod floats;
mod integers;
mod invocation;
mod locals;
mod objects;
mod returns;
mod stack;
mod synchronization;

pub use arrays::*;
pub use constants::*;
pub use control::*;
pub use conversions::*;
pub use floats::*;
pub use integers::*;
pub use invocation::*;
pub use locals::*;
pub use objects::*;
pub use returns::*;
pub use stack::*;
pub use synchronization::*;

use crate::machine::{State, Step};

/// An opcode that is reserved or not assigned has no rule, and neither has an instruction that the code cuts short.
///
/// JVMS §6.2
#[cold]
pub fn illegal(s: State, opcode: u8) -> Step {
    Err(s.stuck_with(format!("opcode {opcode} must start a whole instruction of chapter 6")))
}
