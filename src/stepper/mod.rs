//! Stepping a program forwards and backwards.

pub mod schedule;

pub use schedule::{Schedule, run_to_main};
