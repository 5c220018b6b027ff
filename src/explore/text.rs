//! A report as text for a terminal.

use super::report::{End, Limit, Outcome, Race, Report, Side, Step, Uncaught};
use std::fmt::{self, Write};

/// Unless all is asked for, so many are shown: outcomes that are no failure, causes, races on one variable, and the last
/// steps of a failure.
const OUTCOMES: usize = 32;
const CAUSES: usize = 10;
const RACES: usize = 3;
const STEPS: usize = 40;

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
    fn write(&self, text: &mut String, number: usize, most_steps: usize) -> fmt::Result {
        let end = match &self.end {
            End::Exit { status } => format!("exit {status}"),
            End::Uncaught { exception, message } => format!("uncaught {}", thrown(exception, message.as_ref())),
            End::Deadlock => "deadlock".into(),
            End::Endless => "runs for ever".into(),
            End::Stuck { .. } => "stuck".into(),
            End::Unsupported { .. } => "unsupported".into(),
        };
        let silent = if self.stdout.is_empty() { ", with no output" } else { "" };
        let weak = if self.weak { " (weak: a read sees an older write)" } else { "" };
        writeln!(text, "outcome {number}: {end}{silent}{weak}")?;
        self.at.iter().try_for_each(|at| writeln!(text, "    at {at}"))?;
        self.stdout.split_terminator('\n').try_for_each(|line| writeln!(text, "  | {line}"))?;
        for Uncaught { thread, exception, message, at, .. } in &self.uncaught {
            writeln!(text, "  thread \"{thread}\" ends with {}", thrown(exception, message.as_ref()))?;
            at.iter().try_for_each(|at| writeln!(text, "    at {at}"))?;
        }
        self.explanation.iter().flat_map(|all| all.lines()).try_for_each(|line| writeln!(text, "  {line}"))?;
        write_table(text, &self.steps, most_steps)?;
        writeln!(text, "  schedule: {}", self.schedule)
    }
}

/// A name from its first class on, if that starts with a capital.
fn without_package(name: &str) -> &str {
    let mut starts = [0].into_iter().chain(name.match_indices('.').map(|(dot, _)| dot + 1));
    &name[starts.find(|&start| name[start..].starts_with(char::is_uppercase)).unwrap_or(0)..]
}

/// A thread is named where it takes over from another.
fn write_table(text: &mut String, steps: &[Step], most: usize) -> fmt::Result {
    let (earlier, shown) = steps.split_at(steps.len().saturating_sub(most));
    let mut rows = vec![["thread", "line", "action", "value"].map(String::from)];
    for (place, Step { thread, at, action, variable, value, weak }) in shown.iter().enumerate() {
        let thread = if place > 0 && shown[place - 1].thread == *thread { "" } else { thread };
        let line = at.rsplit('(').next().unwrap_or_default().trim_end_matches(')');
        let action = variable.iter().fold(action.clone(), |action, variable| action + " " + without_package(variable));
        let value = value.clone().unwrap_or_default() + if *weak { " (an older write)" } else { "" };
        rows.push([thread.into(), line.into(), action, value]);
    }
    if !earlier.is_empty() {
        writeln!(text, "  after {}:", counted(earlier.len(), "earlier step"))?;
    }
    let [a, b, c] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [thread, line, action, value] in rows.iter().filter(|_| !shown.is_empty()) {
        writeln!(text, "{}", format!("    {thread:a$}  {line:b$}  {action:c$}  {value}").trim_end())?;
    }
    Ok(())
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

impl Report {
    fn most(&self, usual: usize) -> usize {
        if self.options.all { usize::MAX } else { usual }
    }

    /// Writes the outcomes, of which one stands for all failures with its cause, and gives the number of the others.
    fn write_outcomes(&self, text: &mut String) -> Result<usize, fmt::Error> {
        let numbered = || (1..).zip(&self.outcomes);
        let mut fine = Vec::from_iter(numbered().filter(|(_, outcome)| outcome.cause.is_none()));
        fine.truncate(self.most(OUTCOMES));
        for (number, outcome) in &fine {
            outcome.write(text, *number, 0).and_then(|()| writeln!(text))?;
        }
        let mut left = self.outcomes.len() - fine.len();
        for cause in 1..=self.most(CAUSES) {
            let mut alike = Vec::from_iter(numbered().filter(|(_, outcome)| outcome.cause == Some(cause)));
            if alike.is_empty() {
                break;
            }
            alike.sort_by_key(|(_, outcome)| outcome.steps.is_empty());
            for (number, outcome) in alike.iter().take(self.most(1)) {
                outcome.write(text, *number, self.most(STEPS))?;
                if alike.len() > self.most(1) {
                    writeln!(text, "  {} with the same cause", counted(alike.len() - 1, "other outcome"))?;
                }
                writeln!(text)?;
            }
            left -= alike.len();
        }
        Ok(left)
    }

    fn write_summary(&self, text: &mut String) -> fmt::Result {
        let such = |count: usize, what: &str| if count > 0 { format!(" ({count} {what})") } else { String::new() };
        let allowed = self.races.iter().filter(|race| race.allowed).count();
        let outcomes = counted(self.outcomes.len(), "outcome") + &such(self.count(|outcome| outcome.weak), "weak");
        let deadlocks = counted(self.count(|outcome| outcome.end == End::Deadlock), "deadlock");
        let races = counted(self.races.len() - allowed, "data race") + &such(allowed, "allowed");
        writeln!(text, "{outcomes}, {deadlocks}, {races}.")?;
        let verdict = match self.limit {
            None if self.uncovered.is_empty() => "complete",
            None => "complete but for what follows",
            Some(Limit::Time) => "NOT complete: --max-time has passed",
            Some(Limit::States) => "NOT complete: --max-states are reached",
            Some(Limit::Memory) => "NOT complete: too many states were waiting in memory",
            Some(Limit::Steps) => "NOT complete: --max-steps were spent before any thread was started",
            Some(Limit::Unsupported) => "NOT complete: a run needs something that is unsupported",
            Some(Limit::Finding) => "NOT complete: without --all it stops soon after a finding",
            Some(Limit::Uncovered) => "NOT complete: the memory model may allow more",
        };
        let samples =
            self.limit.filter(|_| self.samples > 0).map(|_| format!(", {}", counted(self.samples as usize, "sample")));
        let states = counted(self.states as usize, "state") + &samples.unwrap_or_default();
        writeln!(text, "The search is {verdict} ({states}).")?;
        self.uncovered.iter().try_for_each(|what| writeln!(text, "It leaves out {what}: outcomes may be missing."))?;
        let scope = if self.options.weak { ", and the weak ones of JLS §17.4" } else { " only: a VM may do more" };
        writeln!(
            text,
            "It covers sequentially consistent runs{scope}. For what it assumes, see `jvmspec explore --help`."
        )?;
        writeln!(
            text,
            "To replay: jvmspec step --schedule SCHEDULE, then the same program. `run` and `trace` take it too."
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        let (outcomes, mut races) = (self.write_outcomes(&mut text)?, 0);
        let reported = Vec::from_iter(self.races.iter().filter(|race| !race.allowed));
        for alike in reported.chunk_by(|a, b| a.variable == b.variable) {
            alike.iter().take(self.most(RACES)).try_for_each(|race| race.write(&mut text))?;
            races += alike.len().saturating_sub(self.most(RACES));
        }
        for (count, noun) in [(outcomes, "more outcome"), (races, "more race")].into_iter().filter(|left| left.0 > 0) {
            writeln!(text, "--json and --all list {}.", counted(count, noun))?;
        }
        self.write_summary(&mut text)?;
        f.write_str(&crate::jdk::report::printable(&text))
    }
}
