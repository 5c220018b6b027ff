//! What a search has found, for people and for programs.

use super::Schedule;
use crate::jdk::report::thread_name;
use crate::model::machine::{Ending, Machine, Ref};
use serde::Serialize;
use serde_json::json;
use std::fmt::{self, Write};
use std::time::Duration;

/// The version of the lines of JSON.
const VERSION: u32 = 1;

const SCOPE: &str = "\
It covers sequentially consistent runs: a program with a data race may do more on a real VM.
Any sleep or timed wait may end at any moment, and no thread wakes without cause.";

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
}

impl Uncaught {
    pub(super) fn of(m: &Machine, exception: Ref) -> Uncaught {
        let message = Some(m.get::<Ref>(exception, "detailMessage")).filter(|message| !message.is_null());
        Uncaught {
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
    /// The exceptions that end threads other than the main one.
    pub uncaught: Vec<Uncaught>,
    /// Where the threads are and what they hold and want, unless the machine terminates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    /// A schedule that leads to it.
    pub schedule: Schedule,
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
    /// The states of the last pass.
    pub states: u64,
    /// How many passes there were.
    pub passes: u32,
    /// How long it all took.
    pub time: Duration,
}

impl Report {
    /// Whether something is wrong with the program. One that never ends on any schedule is taken to mean it.
    pub fn has_finding(&self) -> bool {
        let can_end = self.outcomes.iter().any(|outcome| outcome.end != End::Endless);
        let is_bad = |outcome: &Outcome| match outcome.end {
            End::Exit { .. } | End::Unsupported { .. } => !outcome.uncaught.is_empty(),
            End::Endless => can_end,
            End::Uncaught { .. } | End::Deadlock | End::Stuck { .. } => true,
        };
        !self.races.is_empty() || self.outcomes.iter().any(is_bad)
    }

    fn deadlocks(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.end == End::Deadlock).count()
    }

    /// A line for each outcome and race, and then a summary.
    pub fn json_lines(&self) -> impl Iterator<Item = serde_json::Value> {
        let of_kind = |kind: &str, mut line: serde_json::Value| {
            (line["kind"], line["version"]) = (kind.into(), VERSION.into());
            line
        };
        let summary = json!({
            "complete": self.limit.is_none(), "limit": self.limit, "memory_model": "sequential consistency",
            "outcomes": self.outcomes.len(), "deadlocks": self.deadlocks(), "races": self.races.len(),
            "states": self.states, "passes": self.passes, "seconds": self.time.as_secs_f64(),
        });
        let outcomes = self.outcomes.iter().map(move |outcome| of_kind("outcome", json!(outcome)));
        outcomes
            .chain(self.races.iter().map(move |race| of_kind("race", json!(race))))
            .chain([of_kind("summary", summary)])
    }

    fn write_summary(&self, text: &mut String) -> fmt::Result {
        let (outcomes, deadlocks) = (counted(self.outcomes.len(), "outcome"), counted(self.deadlocks(), "deadlock"));
        writeln!(text, "{outcomes}, {deadlocks}, {}.", counted(self.races.len(), "data race"))?;
        let verdict = match self.limit {
            None => "complete",
            Some(Limit::Time) => "NOT complete: --max-time has passed",
            Some(Limit::States) => "NOT complete: --max-states are reached",
            Some(Limit::Memory) => "NOT complete: too many states were waiting in memory",
            Some(Limit::Steps) => "NOT complete: --max-steps were spent before any thread was started",
            Some(Limit::Unsupported) => "NOT complete: a run needs something that is unsupported",
        };
        writeln!(text, "The search is {verdict} ({}).\n{SCOPE}", counted(self.states as usize, "state"))?;
        writeln!(text, "Linking, printing and the JDK's own bookkeeping are atomic: see `jvmspec explore --help`.")?;
        writeln!(text, "To replay: jvmspec step --schedule SCHEDULE, then the same program.")
    }
}

fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

fn thrown(exception: &str, message: Option<&String>) -> String {
    format!("{exception}{}", message.map(|message| format!(": {}", message.replace('\n', "\\n"))).unwrap_or_default())
}

impl Outcome {
    fn write(&self, text: &mut String, number: usize) -> fmt::Result {
        let end = match &self.end {
            End::Exit { status } => format!("exit {status}"),
            End::Uncaught { exception, message } => format!("uncaught {}", thrown(exception, message.as_ref())),
            End::Deadlock => "deadlock".into(),
            End::Endless => "runs for ever".into(),
            End::Stuck { .. } => "stuck".into(),
            End::Unsupported { .. } => "unsupported".into(),
        };
        writeln!(text, "outcome {number}: {end}{}", if self.stdout.is_empty() { ", with no output" } else { "" })?;
        self.stdout.split_terminator('\n').try_for_each(|line| writeln!(text, "  | {line}"))?;
        for Uncaught { thread, exception, message } in &self.uncaught {
            writeln!(text, "  thread \"{thread}\" ends with {}", thrown(exception, message.as_ref()))?;
        }
        self.explanation.iter().flat_map(|all| all.lines()).try_for_each(|line| writeln!(text, "  {line}"))?;
        writeln!(text, "  schedule: {}\n", self.schedule)
    }
}

impl Race {
    fn write(&self, text: &mut String) -> fmt::Result {
        writeln!(text, "data race on {}", self.variable)?;
        for Side { writes, thread, at, called_from } in &self.accesses {
            writeln!(text, "  {} by \"{thread}\" at {at}", if *writes { "write" } else { "read" })?;
            called_from.iter().try_for_each(|caller| writeln!(text, "    called from {caller}"))?;
        }
        writeln!(text, "  schedule: {}\n", self.schedule)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        (1..).zip(&self.outcomes).try_for_each(|(number, outcome)| outcome.write(&mut text, number))?;
        self.races.iter().try_for_each(|race| race.write(&mut text))?;
        self.write_summary(&mut text)?;
        f.write_str(&crate::jdk::report::printable(&text))
    }
}
