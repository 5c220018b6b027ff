//! What a search has found, for people and for programs.

use super::findings::Findings;
use super::replay::Replayer;
use super::start::Start;
use super::{Options, Schedule};
use crate::jdk::natives::backtrace;
use crate::jdk::report::thread_name;
use crate::jdk::stack::is_written;
use crate::model::machine::{Ending, Machine, Ref, ThreadId};
use serde::Serialize;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// The version of the lines of JSON.
const VERSION: u32 = 1;

/// For so many causes a failure is shortened and told step by step.
const TOLD_CAUSES: usize = 5;

/// How a run ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(tag = "ending", rename_all = "lowercase")]
pub enum End {
    /// The machine terminates with this status.
    Exit { status: i32 },
    /// It terminates after the main thread has ended with an exception.
    Uncaught { exception: String, message: Option<String> },
    /// No thread can ever run again.
    Deadlock,
    /// Threads run for ever, and print no more.
    Endless,
    /// Code that was not verified breaks a rule.
    Stuck { condition: String },
    /// The program needs something that the model lacks.
    Unsupported { what: String },
}

impl End {
    pub(super) fn of(m: &Machine) -> End {
        match m.ending.as_deref().cloned() {
            Some(Ending::Exit(status)) => End::Exit { status },
            Some(Ending::Uncaught { class, message }) => End::Uncaught { exception: class, message },
            Some(Ending::Deadlock) => End::Deadlock,
            Some(Ending::Stuck(condition)) => End::Stuck { condition },
            Some(Ending::Unsupported(what)) => End::Unsupported { what },
            None => End::Endless,
        }
    }
}

/// An exception that has ended a thread and that no handler of the program has seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Uncaught {
    /// The name of the thread.
    pub thread: String,
    /// The class of the exception.
    pub exception: String,
    /// Its message.
    pub message: Option<String>,
    /// The line of the program that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(skip)]
    pub(super) is_of_main: bool,
}

impl Uncaught {
    pub(super) fn of(m: &Machine, exception: Ref) -> Uncaught {
        let message = Some(m.get::<Ref>(exception, "detailMessage")).filter(|message| !message.is_null());
        let sites = backtrace(m, m.get(exception, "backtrace")).into_iter().filter(|site| is_written(m, site.method));
        Uncaught {
            at: sites.map(|site| site.describe(m)).find(|at| !at.starts_with("org.junit.")),
            is_of_main: m.thread.id == ThreadId::MAIN,
            thread: thread_name(m, m.thread.id),
            exception: m.class(m.heap.class_of(exception)).java_name(),
            message: message.map(|message| m.string(message)),
        }
    }
}

/// One thing that the program can do.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// What it prints.
    pub stdout: String,
    /// How it ends.
    #[serde(flatten)]
    pub end: End,
    /// The line of the program that the exception of its ending came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// The exceptions that end threads, but for that of its ending.
    pub uncaught: Vec<Uncaught>,
    /// Where the threads are and what they hold and want, unless the machine terminates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    /// Whether no sequentially consistent run was found to give it.
    pub weak: bool,
    /// If it is a failure, the number of its cause, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<usize>,
    /// What the threads do to each other on the way. Only one failure of each cause has this.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// A schedule that leads to it.
    pub schedule: Schedule,
}

impl Outcome {
    /// Whether it is wrong whatever else the program can do.
    pub fn is_failure(&self) -> bool {
        !self.uncaught.is_empty()
            || !matches!(self.end, End::Exit { status: 0 } | End::Endless | End::Unsupported { .. })
    }
}

/// One thing that a thread does.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The name of the thread.
    pub thread: String,
    /// The method and line of the program.
    pub at: String,
    /// What it does: `reads`, `writes`, `locks`, `calls Thread.join`.
    pub action: String,
    /// The variable, monitor or exception.
    pub variable: Option<String>,
    /// The value that it reads or writes.
    pub value: Option<String>,
    /// Whether that is not the latest value.
    pub weak: bool,
}

/// One of the two accesses of a race.
#[derive(Clone, Debug, Serialize)]
pub struct Side {
    /// Whether it writes.
    pub writes: bool,
    /// The name of its thread.
    pub thread: String,
    /// Its method and line.
    pub at: String,
    /// The method and line of the program that called the library, if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called_from: Option<String>,
}

/// Two accesses to a variable, at least one a write, of which neither happens before the other (JLS §17.4.5).
#[derive(Clone, Debug, Serialize)]
pub struct Race {
    /// The field, or the type of the array.
    pub variable: String,
    /// The accesses, in the order of the schedule.
    pub accesses: [Side; 2],
    /// Whether it is meant: see [`Options::allowed_races`].
    pub allowed: bool,
    /// A schedule whose last turn makes the second.
    pub schedule: Schedule,
}

/// Why a search is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    /// [`Options::max_time`](super::Options::max_time) has passed.
    Time,
    /// [`Options::max_states`](super::Options::max_states) have been seen.
    States,
    /// Too many states were waiting to be expanded.
    Memory,
    /// The program's steps were spent before it started a thread.
    Steps,
    /// A run needed something that the model lacks.
    Unsupported,
    /// It has gone on for a few seconds after a finding, and [`Options::all`] is not set.
    Finding,
    /// The program has no race, but may do something that is [`uncovered`](Report::uncovered).
    Uncovered,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// The number of the pass, from 1.
    pub pass: u32,
    /// The states that this pass has seen.
    pub states: u64,
    /// The outcomes that have been found.
    pub outcomes: usize,
}

/// The result of a search. It displays as text for a terminal.
#[derive(Clone, Debug)]
pub struct Report {
    /// The distinct outcomes, sorted.
    pub outcomes: Vec<Outcome>,
    /// The data races, sorted by variable.
    pub races: Vec<Race>,
    /// What has stopped the search, unless it is complete.
    pub limit: Option<Limit>,
    /// What the memory model may allow this program and the search does not try, such as load buffering.
    pub uncovered: Vec<String>,
    /// The states of the last pass.
    pub states: u64,
    /// How many passes there were.
    pub passes: u32,
    /// How many single schedules were tried beside them.
    pub samples: u64,
    /// How long it all took.
    pub time: Duration,
    /// How long it took to find the first failure.
    pub time_to_failure: Option<Duration>,
    /// How it was searched.
    pub options: Options,
}

impl Report {
    /// Sorts `findings`, and numbers the causes of its failures. A program that never ends on any schedule is taken to
    /// mean it.
    pub(super) fn new(
        findings: Findings,
        limit: Option<Limit>,
        uncovered: BTreeSet<String>,
        options: &Options,
        start: Option<&Start>,
    ) -> Report {
        let mut found = Vec::from_iter(findings.outcomes);
        found.sort_by_cached_key(|(key, it)| (it.end.clone(), it.uncaught.clone(), it.stdout.clone(), key.clone()));
        let can_end = found.iter().any(|(_, outcome)| outcome.end != End::Endless);
        let mut causes: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
        for (place, (key, outcome)) in found.iter().enumerate() {
            if outcome.is_failure() || (outcome.end == End::Endless && can_end) {
                causes.entry(key.cause()).or_default().push(place);
            }
        }
        let mut causes = Vec::from_iter(causes.into_values());
        causes.sort();
        for (number, places) in (1..).zip(causes) {
            places.iter().for_each(|&place| found[place].1.cause = Some(number));
            let simplest = places.iter().min_by_key(|&&place| found[place].1.schedule.cost());
            let is_told = number <= TOLD_CAUSES && options.goal.is_none();
            if let (Some(&place), Some(start), true) = (simplest, start, is_told) {
                let (key, outcome) = &mut found[place];
                let (root, _) = start.clone().prepared(outcome.schedule.preparations()).held();
                let mut replayer = Replayer::new(options, root);
                if outcome.end != End::Endless {
                    outcome.schedule = outcome.schedule.then(replayer.shorten(outcome.schedule.moves(), key));
                }
                (outcome.weak, outcome.steps) = (outcome.schedule.is_weak(), replayer.steps(outcome.schedule.moves()));
            }
        }
        let outcomes = Vec::from_iter(found.into_iter().map(|(_, outcome)| outcome));
        let races = Vec::from_iter(findings.races.into_values());
        let is_unsupported = outcomes.iter().any(|outcome| matches!(outcome.end, End::Unsupported { .. }));
        let is_uncovered = !uncovered.is_empty() && races.iter().all(|race| race.allowed);
        Report {
            limit: limit.or(is_unsupported.then_some(Limit::Unsupported)).or(is_uncovered.then_some(Limit::Uncovered)),
            outcomes,
            races,
            uncovered: Vec::from_iter(uncovered),
            states: 1,
            passes: 1,
            samples: 0,
            time: Duration::ZERO,
            time_to_failure: findings.first_failure,
            options: options.clone(),
        }
    }

    /// Whether something is wrong with the program.
    pub fn has_finding(&self) -> bool {
        self.races.iter().any(|race| !race.allowed) || self.outcomes.iter().any(|outcome| outcome.cause.is_some())
    }

    /// How many outcomes are such.
    pub(super) fn count(&self, is_such: impl Fn(&Outcome) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| is_such(outcome)).count()
    }

    /// A line for each outcome and race, and then a summary.
    pub fn json_lines(&self) -> impl Iterator<Item = serde_json::Value> {
        let of_kind = |kind: &str, mut line: serde_json::Value| {
            (line["kind"], line["version"]) = (kind.into(), VERSION.into());
            line
        };
        let summary = json!({
            "complete": self.limit.is_none(), "limit": self.limit, "uncovered": self.uncovered,
            "memory_model": if self.options.weak { "JLS 17.4" } else { "sequential consistency" },
            "outcomes": self.outcomes.len(), "weak": self.count(|outcome| outcome.weak),
            "deadlocks": self.count(|outcome| outcome.end == End::Deadlock),
            "causes": self.outcomes.iter().filter_map(|outcome| outcome.cause).max().unwrap_or(0),
            "races": self.races.iter().filter(|race| !race.allowed).count(),
            "states": self.states, "passes": self.passes, "samples": self.samples, "seconds": self.time.as_secs_f64(),
            "seconds_to_failure": self.time_to_failure.map(|time| time.as_secs_f64()),
        });
        let outcomes = self.outcomes.iter().map(move |outcome| of_kind("outcome", json!(outcome)));
        outcomes
            .chain(self.races.iter().map(move |race| of_kind("race", json!(race))))
            .chain([of_kind("summary", summary)])
    }
}
