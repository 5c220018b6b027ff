//! The instruction set: one rule for each page of chapter 6.
//!
//! A rule takes the machine and the instruction's operands, and gives the machine after it. It goes in the standard's
//! order: linking, operands, run-time exceptions, effect. Unless it says otherwise, the next instruction follows. The
//! words that it is written in are those of [`Jvm`].
//!
//! `?` ends a rule early, and the frame then stays as it was. That happens when an exception is raised, when a
//! class must be loaded or initialized before the rule is tried again, and when the code breaks a condition that
//! verification would have ensured. In the last case the machine is *stuck*. The remark `unverified-code` lists the few
//! conditions that are not checked.
//!
//! JVMS §6, JVMS §6.1, JVMS §6.4, JVMS §6.5

mod arrays;
mod constants;
mod control;
mod conversions;
mod dispatch;
mod floats;
mod integers;
mod invocation;
mod locals;
mod objects;
mod returns;
mod stack;
mod synchronization;
mod vocabulary;

pub use arrays::*;
pub use constants::*;
pub use control::*;
pub use conversions::*;
pub use dispatch::*;
pub use floats::*;
pub use integers::*;
pub use invocation::*;
pub use locals::*;
pub use objects::*;
pub use returns::*;
pub use stack::*;
pub use synchronization::*;
pub use vocabulary::*;
