//! Running a concurrent program under all interleavings.
//!
//! From each state, every thread that can run takes a turn in a copy of the machine. A turn is some operations that no
//! other thread competes with, then one that ends it. Which operations those are is learned: the turns from one state
//! are compared, and where two first conflict, both operations end turns from then on. A pass visits each state once,
//! known by its fingerprint.
//!
//! A pass that learns nothing has every outcome. In any interleaving, take the first conflict that the order of the
//! turn-ending operations does not settle. What comes before it can be sorted into whole turns, so the pass has visited
//! that state, compared those two turns, and would have learned. Every thread takes a turn from every state, unless one
//! is about to do no more than exit a monitor. So a cycle cannot make the search ignore a thread.
//!
//! ```no_run
//! use jvmspec::{explore, jdk::Vm, launch::ProgramArgs};
//!
//! let (jdk, program) = ProgramArgs::new(["examples/LostUpdate.java"])?.load()?;
//! let report = explore::explore(Vm::sealed(&jdk, program)?, &explore::Options::default(), &mut |_| {});
//! let printed: Vec<&str> = report.outcomes.iter().map(|outcome| outcome.stdout.trim()).collect();
//! assert_eq!(printed, ["2", "3", "4"]);
//! # anyhow::Ok(())
//! ```

mod code;
mod findings;
mod fingerprint;
mod footprint;
mod graph;
mod levels;
mod liveness;
mod natives;
mod races;
mod report;
mod schedule;
mod search;
mod start;
mod steps;
mod trust;
mod turn;

pub use report::{End, Limit, Outcome, Progress, Race, Report, Side, Uncaught};
pub use schedule::Schedule;

use crate::jdk::Vm;
use std::time::{Duration, Instant};

/// How to search.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether to switch threads only where they are seen to compete, and not after every access to memory.
    pub reduction: bool,
    /// Whether to interleave the code of `ReentrantLock`, `Semaphore` and their kin too.
    pub inside_locks: bool,
    /// The most states of a pass.
    pub max_states: u64,
    /// The most time.
    pub max_time: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options { reduction: true, inside_locks: false, max_states: 5_000_000, max_time: Duration::from_secs(120) }
    }
}

/// Finds what the program of `vm` can do. The machine must not have taken a step yet.
/// `progress` is called very often.
pub fn explore(vm: Vm, options: &Options, progress: &mut dyn FnMut(Progress)) -> Report {
    let began = Instant::now();
    let mut goes_on = |_: &Vm| {
        progress(Progress { elapsed: began.elapsed(), pass: 0, states: 0, outcomes: 0 });
        began.elapsed() < options.max_time
    };
    let vm = match start::Start::find(vm, &mut goes_on) {
        Ok(start) => return search::Search::new(start, options, began, progress).run(),
        Err(vm) => vm,
    };
    let mut findings = findings::Findings::default();
    let limit = match vm.ending {
        Some(_) => {
            findings.add_outcome(&vm, &turn::Trail::default(), Schedule::default());
            None
        }
        None if began.elapsed() < options.max_time => Some(Limit::Steps),
        None => Some(Limit::Time),
    };
    findings.into_report(limit, 1, 1, began.elapsed())
}
