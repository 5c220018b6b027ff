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
//! Once a race or a weak mode of access is known, a path also carries a [`Memory`](crate::model::memory::Memory). A read
//! that may see several writes then ends its turn, and each is a way to go on.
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

mod allows;
mod choices;
mod code;
mod context;
mod deadline;
mod findings;
mod fingerprint;
mod footprint;
mod graph;
mod junit;
mod levels;
mod liveness;
mod modes;
mod narration;
mod natives;
mod replay;
mod report;
mod sample;
mod schedule;
mod search;
mod start;
mod steps;
mod text;
mod trust;
mod turn;
mod variables;

pub use allows::{Allowed, Goal, allows};
pub use junit::run_tests_of;
pub use report::{End, Limit, Outcome, Progress, Race, Report, Side, Step, Uncaught};
pub use schedule::{MOST_PROCESSORS, Schedule};

use crate::jdk::Vm;
use std::sync::Arc;
use std::time::Duration;

/// The processors that a program is told of. With fewer, the common `ForkJoinPool` has one worker, and hides races
/// between its tasks.
pub const PROCESSORS: u32 = 3;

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
    /// Whether a read may see an older write where the memory model allows it.
    pub weak: bool,
    /// Whether to go on after a finding, and list every outcome.
    pub all: bool,
    /// Whether a long time-out may expire while another thread can run.
    pub early_timeouts: bool,
    /// Whether a `wait` or `park` of the program's may end without cause.
    pub spurious_wakeups: bool,
    /// The number of processors that the program is told of, unless that is the host's.
    pub processors: Option<u32>,
    /// The fields, methods, classes and packages whose races are meant.
    pub allowed_races: Vec<String>,
    /// How many threads try single schedules beside a search that takes long.
    pub samplers: usize,
    /// An outcome at which to stop.
    pub goal: Option<Goal>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            reduction: true,
            inside_locks: false,
            max_states: 5_000_000,
            max_time: Duration::from_secs(120),
            weak: true,
            all: false,
            early_timeouts: false,
            spurious_wakeups: false,
            processors: Some(PROCESSORS),
            allowed_races: Vec::new(),
            samplers: std::thread::available_parallelism().map_or(2, usize::from).max(2) - 1,
            goal: None,
        }
    }
}

/// Finds what the program of `vm` can do. The machine must not have taken a step yet.
/// `progress` is called very often.
pub fn explore(mut vm: Vm, options: &Options, progress: &mut dyn FnMut(Progress)) -> Report {
    let deadline = Arc::new(deadline::Deadline::new(options.max_time));
    let mut goes_on = |_: &Vm| {
        progress(Progress { elapsed: deadline.elapsed(), pass: 0, states: 0, outcomes: 0 });
        deadline.check().is_ok()
    };
    vm.platform.script.processors = options.processors;
    let vm = match start::Start::find(vm, &mut goes_on) {
        Ok(start) => return search::Search::new(start, options, deadline, progress).run(),
        Err(vm) => *vm,
    };
    let mut findings = findings::Findings::new(options, &deadline);
    let limit = vm.ending.is_none().then(|| deadline.check().err().unwrap_or(Limit::Steps));
    if limit.is_none() {
        let node = context::Node { vm, trail: context::Trail::default(), memory: None };
        findings.add_outcome(&node, Schedule::new(options.processors, &[]));
    }
    Report { time: deadline.elapsed(), ..Report::new(findings, limit, [].into(), options, None) }
}
