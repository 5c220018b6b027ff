//! What the model makes of a program, and whether a VM's outcome is the same.

use super::{conditions, ending};
use crate::launch::Program;
use crate::model::machine::{self, Choices, Reason};
use crate::trace::check::{self, Choice, Difference, Fit, Reading};
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Finished, Freedoms, Observed};
use crate::trace::record::{self, Recorder, Recording};
use crate::verify::{Library, Settings};
use crate::vm::Run;
use anyhow::Result;
use bstr::ByteSlice;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// The steps that another run of a program may take, beyond twice those of the first.
const SLACK: u64 = 20_000_000;

/// A run on the model, to which it dereferences.
#[derive(Clone)]
pub struct Expectation {
    run: Finished,
    start: Observed,
}

impl std::ops::Deref for Expectation {
    type Target = Finished;

    fn deref(&self) -> &Finished {
        &self.run
    }
}

impl Expectation {
    /// Runs a machine that is about to start its program, for at most so many steps.
    pub fn new(start: Observed, max_steps: u64) -> Expectation {
        Expectation { run: start.clone().finish(max_steps), start }
    }

    /// How a run of the program on a VM ended, whatever the VM's wording.
    pub fn read(&self, run: &Run) -> Outcome {
        ending::read(run, &self.run)
    }

    /// Whether its standard error names the uncaught exception, as another VM's should then.
    pub fn is_reported(&self) -> bool {
        self.streams.as_run(&self.model.vm).uncaught().is_some()
    }

    /// The class whose absence has made the program fail, if one has.
    pub fn lacking(&self) -> Option<&str> {
        let asked = match self.model.vm.ending.as_deref() {
            Some(machine::Ending::Uncaught { class, message }) if class == "java.lang.ClassNotFoundException" => {
                message.as_deref()
            }
            _ => None,
        };
        asked.or(self.model.notes.lacking.as_deref()).filter(|_| self.outcome.status != Some(0))
    }

    /// Where the program changes the disk.
    pub fn changes(&self) -> Vec<PathBuf> {
        self.model.vm.host.changed_paths().difference(&self.start.vm.host.changed_paths()).cloned().collect()
    }

    /// Does `work`, which runs the program on a VM, and undoes the program's changes to the disk.
    pub fn undoing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        conditions::restoring(&self.changes(), work)
    }

    /// Records the program on a VM. Its changes to the disk are undone, and its ending is [read](Self::read).
    pub fn record(
        &self,
        recorder: &Recorder,
        program: &Program,
        options: record::Options,
        sink: impl Write,
    ) -> Result<Recording> {
        let mut sink = AllButLastLine { sink, held: Vec::new() };
        let mut recording = self.undoing(|| recorder.record(&self.start.vm.jdk, program, options, &mut sink))?;
        if recording.outcome == Outcome::from(&recording.run) {
            recording.outcome = self.read(&recording.run);
        }
        writeln!(sink.sink, "{}", serde_json::to_string(&recording.outcome)?)?;
        sink.flush()?;
        Ok(recording)
    }

    /// The steps that the program took.
    pub fn steps(&self) -> u64 {
        self.model.vm.steps - self.start.vm.steps
    }

    /// The time that it took on the model's own clock, with all its sleeping.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.model.vm.clone().now())
    }

    /// The freedoms that the outcome may depend on.
    pub fn freedoms(&self) -> Freedoms {
        self.model.notes.used
    }

    /// Whether a VM has ended the same way and printed the same, as far as its outcome tells.
    pub fn is_met_by(&self, theirs: &Outcome) -> bool {
        let has_exited = matches!(self.model.vm.ending.as_deref(), Some(&machine::Ending::Exit(status)) if status > 1);
        check::endings_agree(&self.outcome, theirs)
            && check::outputs_agree(&self.outcome, theirs)
            && (!has_exited || self.outcome.status == theirs.status)
    }

    /// The same, and its outcome tells all.
    pub fn is_confirmed_by(&self, theirs: &Outcome) -> bool {
        let is_unnamed = self.outcome.ending == Ending::Uncaught && theirs.exception.is_none() && self.is_reported();
        self.is_met_by(theirs) && !is_unnamed && !self.outcome.stdout_cut && !theirs.stdout_cut
    }

    /// How a VM's outcome differs from this line of the output on, as far as can be told without a trace.
    pub fn difference(&self, theirs: &Outcome, first_line: usize) -> Option<Difference> {
        check::judge_outcomes(&self.start, &self.run, theirs, first_line)
    }

    /// See [`check::follow`].
    pub fn follow(&self, theirs: &Outcome, links_early: bool) -> Option<Vec<Choice>> {
        check::follow(&self.start, theirs, links_early)
    }

    /// See [`check::fit`].
    pub fn fit(&self, replayed: Option<&Outcome>, theirs: &Outcome) -> Fit {
        check::fit(&self.start, &self.run, replayed, theirs)
    }

    /// Whether the plain steps give the same outcome as the engine has, or the run is too long to try.
    pub fn holds_without_engine(&self) -> bool {
        let mut plain = self.start.clone();
        plain.vm.engine.mode = crate::jdk::engine::Mode::Off;
        !self.has_ended()
            || self.steps() >= check::CONFIRMED
            || plain.finish(self.steps() + SLACK).outcome == self.outcome
    }

    /// The run under another reading of the JVMS, which may take a little longer.
    pub fn under(&self, reading: Reading) -> Expectation {
        Expectation::new(reading.apply(&self.start), 2 * self.steps() + SLACK)
    }

    /// The heading in `notes/remarks.md` for what this run has done as HotSpot does, where `strict` has not. There is none
    /// if the JVMS allows both, as it does for a class of version 50 that only inference accepts.
    pub fn remark_beside(&self, strict: &Expectation) -> Option<&'static str> {
        let only = |one: &'_ Expectation, other: &Expectation| {
            let refusals =
                |run: &Expectation| Vec::from_iter(run.model.notes.refusals.iter().map(|it| it.exception.clone()));
            let others = refusals(other);
            refusals(one).into_iter().find(|refusal| !others.contains(refusal)).and_then(|refusal| refusal.reason.0)
        };
        let refused = match (only(self, strict).as_deref(), only(strict, self).as_deref()) {
            (Some(Reason::Malformed { error, .. }), _) if error.adopted => error.remark,
            (Some(Reason::Unverifiable { finding, .. }), _) if finding.adopted => finding.remark,
            (_, Some(Reason::Malformed { error, .. })) => error.remark.or(Some("format-unchecked-attributes")),
            (_, Some(Reason::Unverifiable { .. })) => self.waived(),
            (Some(Reason::Malformed { .. }), _) => Some("format-extra-checks"),
            (Some(_), _) => Some("verify-extra-checks"),
            (None, _) => None,
        };
        let matters = |&remark: &&'static str| {
            let mut start = self.start.clone();
            start.vm.choose(|choices| choices.enforced = Some(remark));
            start.finish(2 * self.steps() + SLACK).outcome != self.outcome
        };
        Choices::WAIVERS.into_iter().find(matters).or(refused)
    }

    /// The first rule that was waived for a class of the program. Falling back to inference breaks none.
    fn waived(&self) -> Option<&'static str> {
        let vm = &self.model.vm;
        let own = vm.classes().skip(self.start.vm.method_area.class_count() as usize).map(|class| vm.class(class));
        let files = own.filter(|it| !it.hidden && vm.jdk.image.class(&it.name).is_none()).flat_map(|it| &it.file);
        let known: Vec<_> = files.map(|file| (file.name().to_string(), file.bytes())).collect();
        let find = |name: &str| Ok(known.iter().find(|file| file.0 == name).map(|file| file.1.to_vec()));
        let library = Library::new(&vm.jdk, [], Settings::default()).then(find);
        let slugs: Vec<_> = known.iter().flat_map(|file| library.judge(file.1).remarks).map(|it| it.slug).collect();
        slugs.into_iter().find(|&slug| slug != "verify-version50-fallback")
    }
}

/// Passes on all lines but the last.
struct AllButLastLine<W> {
    sink: W,
    held: Vec<u8>,
}

impl<W: Write> Write for AllButLastLine<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let searched = self.held.len().saturating_sub(1);
        self.held.extend_from_slice(bytes);
        if let Some(end) = self.held[searched..self.held.len().saturating_sub(1)].rfind_byte(b'\n') {
            self.sink.write_all(self.held.drain(..=searched + end).as_slice())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
