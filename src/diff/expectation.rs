//! What the model makes of a program, and whether a VM's outcome is the same.

use crate::model::classfile::{ClassFile, Constant};
use crate::model::machine::Fault;
use crate::trace::check::{self, Difference, Reading};
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Arrival, Freedoms, Observed, Streams};
use crate::verify::{Library, Settings};
use crate::vm::Run;
use bstr::ByteSlice;
use std::time::Duration;
use triomphe::Arc;

/// How many steps are taken before the output is taken out of the host.
const SLICE: u64 = 20_000_000;

/// A run on the model.
#[derive(Clone)]
pub struct Expectation {
    /// How it ended.
    pub outcome: Outcome,
    /// The machine at its end.
    pub model: Observed,
    /// Whether its standard error names the uncaught exception, as another VM's should then.
    pub is_reported: bool,
    start: Observed,
}

impl Expectation {
    /// Runs a machine that is about to start its program, for at most so many steps.
    pub fn new(start: Observed, max_steps: u64) -> Expectation {
        let (mut model, mut streams, until) =
            (start.clone(), Streams::default(), start.vm.steps.saturating_add(max_steps));
        loop {
            let arrival = model.run(SLICE.min(until.saturating_sub(model.vm.steps)));
            streams.take(&mut model.vm.host);
            if arrival == Arrival::Ended || model.vm.steps >= until {
                let is_reported = streams.as_run(&model.vm).uncaught().is_some();
                return Expectation { outcome: streams.outcome(&model.vm), model, is_reported, start };
            }
        }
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

    /// Whether a VM has ended the same way and printed the same.
    pub fn is_met_by(&self, theirs: &Outcome) -> bool {
        check::endings_agree(&self.outcome, theirs) && check::outputs_agree(&self.outcome, theirs)
    }

    /// How a VM's outcome differs, as far as can be told without a trace.
    pub fn difference(&self, theirs: &Outcome) -> Option<Difference> {
        check::judge_outcomes(&self.start, &self.model, &self.outcome, theirs)
    }

    /// The run under another reading of the JVMS, which may take a little longer.
    pub fn under(&self, reading: Reading) -> Expectation {
        Expectation::new(reading.apply(&self.start), 2 * self.steps() + SLICE)
    }

    /// The heading in `notes/remarks.md` for what this run has done as HotSpot does, where `strict` has not.
    pub fn remark_beside(&self, strict: &Expectation) -> &'static str {
        let (vm, settings) = (&self.model.vm, Settings::default());
        let own = vm.classes().skip(self.start.vm.method_area.class_count() as usize).map(|class| vm.class(class));
        let files: Vec<_> =
            own.filter(|it| !it.hidden && vm.jdk.image.class(&it.name).is_none()).flat_map(|it| &it.file).collect();
        let known: Vec<_> = files.iter().map(|file| (file.name().to_string(), file.bytes())).collect();
        let find = |name: &str| Ok(known.iter().find(|file| file.0 == name).map(|file| file.1.to_vec()));
        let library = Library::new(&vm.jdk, [], settings).then(find);
        let remarks: Vec<_> =
            files.iter().flat_map(|file| library.judge(file.bytes()).remarks).map(|it| it.slug).collect();
        let waived = remarks.iter().copied().min_by_key(|&slug| slug == FALL_BACK);
        let (ours, theirs) = (&self.model.notes, &strict.model.notes);
        let only_strict = |fault: Fault| {
            let class = String::from(fault);
            theirs.raised_classes.contains(&class) && !ours.raised_classes.contains(&class)
        };
        let is_final = theirs.raised.as_ref().is_some_and(|raised| raised.message().contains(" final field "));
        let has_handle =
            |file: &&Arc<ClassFile>| file.constant_pool.iter().any(|it| matches!(it, Constant::MethodHandle(..)));
        match (ours.adopted.as_deref(), waived) {
            (Some(refusal), _) if refusal.message().contains("padding") => "verify-switch-padding",
            (Some(refusal), _) if refusal.message().contains("identifiers") => "format-old-names",
            (Some(refusal), _) if refusal.is(Fault::VerifyError) => "verify-extra-checks",
            (Some(_), _) => "format-extra-checks",
            (None, Some(slug)) => slug,
            _ if only_strict(Fault::LinkageError) => "derive-which-error",
            _ if only_strict(Fault::IllegalAccessError) && !is_final && files.iter().any(has_handle) => {
                "handle-names-supertype"
            }
            _ if only_strict(Fault::IllegalAccessError) || is_final => "access-final-write-old",
            _ if ours.raised_classes == theirs.raised_classes => "resolve-same-error",
            _ => "format-extra-checks",
        }
    }
}

/// The one remark on which both readings are within the JVMS.
pub(super) const FALL_BACK: &str = "verify-version50-fallback";

/// How a run on a VM ended. A VM may report an uncaught exception in its own words, and a wrapper may turn a signal into
/// an exit status; `expected` helps to see through both.
pub fn outcome_of(run: &Run, expected: &Outcome) -> Outcome {
    let (outcome, stderr) = (Outcome::from(run), run.stderr.bytes.to_str_lossy().replace('/', "."));
    let Some(status) = outcome.status.filter(|&status| status != 0 && outcome.ending == Ending::Exit) else {
        return outcome;
    };
    if expected.ending == Ending::Exit && expected.status == Some(status) {
        return outcome;
    }
    let is_signal = [libc::SIGILL, libc::SIGTRAP, libc::SIGABRT, libc::SIGBUS, libc::SIGFPE, libc::SIGSEGV]
        .contains(&(status - 128));
    if is_signal || stderr.contains("panicked at") || run.stdout.bytes.contains_str("# A fatal error has been detected")
    {
        return Outcome { ending: Ending::Crash, ..outcome };
    }
    let mut words = stderr.split(|c: char| !(c.is_alphanumeric() || "._$".contains(c)));
    let is_throwable = |word: &&str| {
        Some(*word) == expected.exception.as_deref()
            || (word.starts_with("java.") && (word.ends_with("Error") || word.ends_with("Exception")))
    };
    match words.find(is_throwable).filter(|_| expected.ending == Ending::Uncaught || expected.status == Some(0)) {
        Some(class) => Outcome { ending: Ending::Uncaught, exception: Some(class.into()), ..outcome },
        None => outcome,
    }
}
