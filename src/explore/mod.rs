//! Running a concurrent program under all interleavings.

mod schedule;
mod start;

pub use schedule::Schedule;
