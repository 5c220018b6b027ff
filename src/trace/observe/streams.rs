//! What the model has printed, and how its run has ended.

use super::{Arrival, Observed};
use crate::host::SealedHost;
use crate::jdk::report::exit_status;
use crate::model::machine::{Ending, Machine};
use crate::trace::format::{self, MAX_STDOUT, Outcome};
use crate::vm::{Exit, Output, Run};
use std::io::{self, Write};

/// The start of a run's standard output and standard error.
#[derive(Clone, Debug, Default)]
pub struct Streams {
    /// Standard output.
    pub stdout: Output,
    /// Standard error.
    pub stderr: Output,
}

/// How many steps are taken before the output is taken out of the host.
const SLICE: u64 = 20_000_000;

/// A run that has ended, or has spent its steps.
#[derive(Clone)]
pub struct Finished {
    /// The machine at its end.
    pub model: Observed,
    /// What it has printed.
    pub streams: Streams,
    /// How it ended.
    pub outcome: Outcome,
    /// How many bytes it had printed when it came to a freedom that no [variant](Observed::varied) covers, if it did.
    pub sure: Option<usize>,
}

impl Finished {
    /// Whether the program has come to an end of its own, or to a deadlock.
    pub fn has_ended(&self) -> bool {
        matches!(self.outcome.ending, format::Ending::Exit | format::Ending::Uncaught | format::Ending::Deadlock)
    }
}

impl Observed {
    /// Runs to the end, for at most so many steps.
    pub fn finish(mut self, max_steps: u64) -> Finished {
        let (mut streams, mut sure, until) = (Streams::default(), None, self.vm.steps.saturating_add(max_steps));
        loop {
            let arrival = self.run(SLICE.min(until.saturating_sub(self.vm.steps)));
            streams.take(&mut self.vm.host);
            sure = sure.or(self.notes.unsure.then_some(streams.stdout.bytes.len()));
            if arrival == Arrival::Ended || self.vm.steps >= until {
                return Finished { outcome: streams.outcome(&self.vm), model: self, streams, sure };
            }
        }
    }
}

impl Streams {
    /// Takes what has been written out of `host`, so that its memory does not grow.
    pub fn take(&mut self, host: &mut SealedHost) {
        _ = self.pass_on(host, &mut io::sink(), &mut io::sink());
    }

    /// The same, and copies it.
    pub fn pass_on(&mut self, host: &mut SealedHost, stdout: &mut dyn Write, stderr: &mut dyn Write) -> io::Result<()> {
        for written in host.take_output() {
            let (kept, copy): (_, &mut dyn Write) =
                if written.fd == 1 { (&mut self.stdout, &mut *stdout) } else { (&mut self.stderr, &mut *stderr) };
            let room = written.bytes.len().min(MAX_STDOUT - kept.bytes.len());
            kept.bytes.extend_from_slice(&written.bytes[..room]);
            kept.cut |= room < written.bytes.len();
            copy.write_all(&written.bytes)?;
        }
        Ok(())
    }

    /// The run as it would look from outside, if the machine has terminated.
    pub fn as_run(&self, m: &Machine) -> Run {
        let Streams { stdout, stderr } = self.clone();
        Run { exit: Exit::Status(exit_status(m).into()), stdout, stderr, time: Default::default() }
    }

    /// The last line of the trace. A machine that has not ended has spent its budget.
    pub fn outcome(&self, m: &Machine) -> Outcome {
        let seen = Outcome::from(&self.as_run(m));
        let ending = match m.ending.as_deref() {
            Some(Ending::Exit(_)) => return seen,
            Some(Ending::Uncaught { class, .. }) => {
                return Outcome { ending: format::Ending::Uncaught, exception: Some(class.clone()), ..seen };
            }
            Some(Ending::Deadlock) => format::Ending::Deadlock,
            Some(Ending::Stuck(_)) => format::Ending::Stuck,
            Some(Ending::Unsupported(_)) => format::Ending::Unsupported,
            None => format::Ending::Budget,
        };
        Outcome { ending, status: None, exception: None, ..seen }
    }
}
