//! The verdict on one case on one VM.

use super::{Case, Source};
use crate::baseline;
use crate::trace::check::Difference;
use crate::trace::format::Outcome;
use crate::vm::{Launcher, Run};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How much of each stream a finding keeps.
const KEPT: usize = 4000;

/// How a VM's run stands with the JVMS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is the model's.
    Agrees,
    /// It differs in something that the JVMS leaves open.
    Permitted,
    /// It departs from the JVMS as HotSpot is known to.
    Departure,
    /// It breaks a rule.
    Violates,
    /// The VM died.
    Crashed,
    /// The VM did not end, though the program does.
    Hung,
    /// That cannot be told within our limits.
    Inconclusive,
    /// The case needs what the VM lacks, and was not run.
    #[serde(rename = "not-applicable")]
    NotApplicable,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 8] = {
        use Verdict::*;
        [Agrees, Permitted, Departure, Violates, Crashed, Hung, Inconclusive, NotApplicable]
    };

    /// Whether it is the VM's fault, and news.
    pub fn is_failure(self) -> bool {
        matches!(self, Verdict::Violates | Verdict::Crashed | Verdict::Hung)
    }

    /// Whether the case has run.
    pub fn is_judged(self) -> bool {
        self <= Verdict::Inconclusive
    }

    /// Whether the VM did as the JVMS allows.
    pub fn is_pass(self) -> bool {
        matches!(self, Verdict::Agrees | Verdict::Permitted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = [
            "agrees",
            "permitted difference",
            "known departure",
            "violates",
            "crashed",
            "hung",
            "inconclusive",
            "not applicable",
        ];
        f.pad(names[*self as usize])
    }
}

/// The evidence on which a difference is permitted, or a known departure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Witness {
    /// The case's header lists that very outcome.
    Header,
    /// The model gives that very outcome when it makes the named choice.
    Rerun,
    /// What differs was computed from a value that the JVMS leaves open, and the rest agrees.
    OpenValue,
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Witness::Header => "the case's header lists this outcome",
            Witness::Rerun => "the model gives this outcome with that choice",
            Witness::OpenValue => "what differs varies with that choice on the model too, and the rest agrees",
        })
    }
}

/// A verdict with its grounds.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in a sentence. It is empty if there is nothing to say.
    pub reason: String,
    /// The section that is broken, or that leaves the choice, such as `JVMS §6.5.idiv`.
    pub clause: Option<String>,
    /// The heading in `notes/remarks.md` that discusses it.
    pub remark: Option<String>,
    /// What excuses the difference, if it is permitted or a known departure.
    pub witness: Option<Witness>,
    /// Why no trace names the instruction at fault.
    pub caveat: Option<String>,
    /// The first difference, with the instruction at fault.
    pub difference: Option<Difference>,
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, reason: impl Into<String>) -> Judgement {
        Judgement {
            verdict,
            reason: reason.into(),
            clause: None,
            remark: None,
            witness: None,
            caveat: None,
            difference: None,
        }
    }

    pub(super) fn excused(verdict: Verdict, reason: impl Into<String>, witness: Witness) -> Judgement {
        Judgement { witness: Some(witness), ..Judgement::new(verdict, reason) }
    }

    pub(super) fn citing(self, clause: Option<&str>, remark: Option<&str>) -> Judgement {
        Judgement { clause: clause.map(str::to_owned), remark: remark.map(str::to_owned), ..self }
    }
}

/// What became of one case on one VM. It dereferences to its [`Judgement`].
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The version of this format.
    pub version: u32,
    /// The name of the case.
    pub case: String,
    /// The VM's command.
    pub vm: String,
    /// The verdict.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// How it stands with the baseline, if it fails or is listed there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<baseline::Status>,
    /// The command that shows it, unless it agrees.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub command: String,
    /// What the case says that it shows.
    #[serde(skip)]
    pub summary: Option<String>,
    /// The case's source, if it is of the suite and does not pass.
    #[serde(skip)]
    pub source: Option<String>,
    /// The bytes of its classes, as far as they are in memory.
    #[serde(skip)]
    pub size: usize,
    /// The sections that the case says it tests.
    pub sections: Vec<String>,
    /// How the model ended, with the start of its output. A case that could not be loaded has none.
    pub expected: Option<Outcome>,
    /// The same for the VM.
    pub actual: Option<Outcome>,
    /// The end of the VM's standard error.
    pub stderr: String,
    /// How long the VM took.
    pub seconds: f64,
    /// What the case needs and the VM lacks, if it is not applicable.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<crate::profile::Need>,
}

impl Finding {
    pub(super) fn new(
        case: &Case,
        vm: &Launcher,
        judgement: Judgement,
        runs: Option<(Outcome, Outcome, &Run)>,
    ) -> Finding {
        let sections = case.header.iter().flat_map(|header| header.sections.clone()).collect();
        let summary = case.header.as_ref().map(|header| header.summary.clone());
        let size = case.program.classes.values().map(Vec::len).sum();
        Finding { sections, summary, size, ..Finding::of(case.name.clone(), vm, judgement, runs) }
    }

    /// Whether it fails, or is inconclusive.
    pub fn is_open_or_failed(&self) -> bool {
        self.verdict.is_failure() || self.verdict == Verdict::Inconclusive
    }

    /// The same, and no baseline lists it.
    pub fn is_news(&self) -> bool {
        self.is_open_or_failed() && self.baseline != Some(baseline::Status::Known)
    }

    pub(super) fn unloadable(source: &Source, vm: &Launcher, error: &anyhow::Error) -> Finding {
        let judgement = Judgement::new(Verdict::Inconclusive, format!("the case cannot be loaded: {error:#}"));
        Finding::of(source.name(), vm, judgement, None)
    }

    fn of(case: String, vm: &Launcher, judgement: Judgement, runs: Option<(Outcome, Outcome, &Run)>) -> Finding {
        let start = |text: &str| text[..text.floor_char_boundary(KEPT)].to_owned();
        let end = |text: &str| text[text.ceil_char_boundary(text.len().saturating_sub(KEPT))..].to_owned();
        let shortened = |outcome: &Outcome| Outcome {
            stdout_cut: outcome.stdout.as_ref().is_some_and(|stdout| stdout.len() > KEPT),
            stdout: outcome.stdout.as_deref().map(start),
            exception: outcome.exception.clone(),
            ..*outcome
        };
        let run = runs.as_ref().map(|runs| runs.2);
        Finding {
            version: 1,
            case,
            vm: vm.to_string(),
            judgement,
            baseline: None,
            command: String::new(),
            summary: None,
            source: None,
            size: 0,
            sections: Vec::new(),
            expected: runs.as_ref().map(|runs| shortened(&runs.0)),
            actual: runs.as_ref().map(|runs| shortened(&runs.1)),
            stderr: run.map(|run| end(&String::from_utf8_lossy(&run.stderr.bytes))).unwrap_or_default(),
            seconds: run.map_or(0.0, |run| run.time.as_millis() as f64 / 1e3),
            lacks: Vec::new(),
        }
    }
}

impl std::ops::Deref for Finding {
    type Target = Judgement;

    fn deref(&self) -> &Judgement {
        &self.judgement
    }
}
