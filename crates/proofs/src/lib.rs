//! The rules as SMT-LIB, and a solver in another process. The tests of this package are the theorems about the rules:
//! see `notes/proofs.md`.

#![forbid(unsafe_code)]

mod rule;
pub mod samples;
pub mod smt;
mod solver;

pub use rule::rule_as_smt;
pub use solver::{Answer, Solver};
