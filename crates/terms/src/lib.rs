//! The rules, read as formulas.
//!
//! A rule is generic over the machine that it acts on. A [`Reading`] is a machine whose operands are [`Term`]s, and
//! which does nothing but note what the rule asks of it. So applying a rule to it yields the rule's meaning: its checks
//! and exceptions in order, and then its effect.
//!
//! ```
//! use jvmspec_model::{instructions::idiv, machine::{Fault, Type}};
//! use jvmspec_terms::{Event, Reading, Terms};
//!
//! let terms = Terms::default();
//! let mut reading = Reading::new(&terms, None);
//! reading.push_unknown(Type::Int);
//! reading.push_unknown(Type::Int);
//! idiv(&mut reading).unwrap();
//! let [Event::Raise { condition, class: Fault::ArithmeticException, .. }] = &reading.events[..] else { panic!() };
//! assert_eq!(condition.to_string(), "(Equal v1 0x0)");
//! assert_eq!(reading.stack[0].word.to_string(), "(Divide v0 v1)");
//! ```

#![forbid(unsafe_code)]

mod reading;
mod term;

pub use reading::{Event, Reading};
pub use term::{Form, Term, Terms};
