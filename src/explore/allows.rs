//! Whether the memory model allows what another VM has done.

use super::report::{End, Outcome};
use super::{Options, Schedule, explore};
use crate::jdk::Vm;
use std::time::Duration;

/// What a VM has been seen to do.
#[derive(Clone, Debug)]
pub struct Goal {
    /// What it has printed.
    pub stdout: String,
    /// Its exit status, unless it hangs.
    pub status: Option<i32>,
    /// The class of the exception that has ended `main`, if one has.
    pub exception: Option<String>,
}

impl Goal {
    pub(super) fn is_met_by(&self, outcome: &Outcome) -> bool {
        let (status, exception) = match &outcome.end {
            End::Exit { status } => (Some(status & 0xFF), None),
            End::Uncaught { exception, .. } => (Some(1), Some(exception)),
            End::Deadlock | End::Endless => (None, self.exception.as_ref()),
            End::Stuck { .. } | End::Unsupported { .. } => return false,
        };
        (status, exception, &outcome.stdout) == (self.status, self.exception.as_ref(), &self.stdout)
    }
}

/// The answer of [`allows`].
#[derive(Clone, Debug)]
pub enum Allowed {
    /// This schedule does it. If the schedule is [weak](Schedule::is_weak), these are the variables that race.
    Yes { schedule: Schedule, races: Vec<String> },
    /// A complete search has no run that does.
    No,
    /// No such run was found, and the search is not complete for this reason.
    Undecided(String),
}

/// Looks for a run of `vm`, which has taken no step yet, that does what `goal` says. Any time-out may expire and any
/// wait may wake spuriously, and the program has the host's processors, as it had on the VM.
pub fn allows(vm: Vm, goal: &Goal, max_time: Duration) -> Allowed {
    let options = Options {
        max_time,
        all: true,
        early_timeouts: true,
        spurious_wakeups: true,
        processors: None,
        goal: Some(goal.clone()),
        ..Options::default()
    };
    let report = explore(vm, &options, &mut |_| {});
    let witnesses = report.outcomes.iter().filter(|outcome| goal.is_met_by(outcome));
    if let Some(Outcome { schedule, weak, .. }) = witnesses.min_by_key(|outcome| outcome.weak) {
        let mut races = Vec::from_iter(report.races.iter().filter(|_| *weak).map(|race| race.variable.clone()));
        races.dedup();
        return Allowed::Yes { schedule: schedule.clone(), races };
    }
    match (report.limit, report.uncovered.first()) {
        (None, None) => Allowed::No,
        (_, Some(uncovered)) => Allowed::Undecided(format!("the search leaves out {uncovered}")),
        (Some(_), None) => Allowed::Undecided(format!("the search stopped after {} states", report.states)),
    }
}
