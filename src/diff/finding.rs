//! The verdict on one case on one VM.

use super::{Case, Source};
use crate::trace::check::Difference;
use crate::trace::format::Outcome;
use crate::vm::{Run, Vm};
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
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 7] = {
        use Verdict::*;
        [Agrees, Permitted, Departure, Violates, Crashed, Hung, Inconclusive]
    };

    /// Whether it is the VM's fault, and news.
    pub fn is_failure(self) -> bool {
        matches!(self, Verdict::Violates | Verdict::Crashed | Verdict::Hung)
    }

    /// Whether the VM did as the JVMS allows.
    pub fn is_pass(self) -> bool {
        matches!(self, Verdict::Agrees | Verdict::Permitted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names =
            ["agrees", "permitted difference", "known departure", "violates", "crashed", "hung", "inconclusive"];
        f.pad(names[*self as usize])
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
    /// The first difference, with the instruction at fault.
    pub difference: Option<Difference>,
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, reason: impl Into<String>) -> Judgement {
        Judgement { verdict, reason: reason.into(), clause: None, remark: None, difference: None }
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
    /// The sections that the case says it tests.
    pub sections: Vec<String>,
    /// How the model ended, with the start of its output. A case that could not be loaded has none.
    pub expected: Option<Outcome>,
    /// The same for the VM.
    pub actual: Option<Outcome>,
    /// The start of the VM's standard error.
    pub stderr: String,
    /// How long the VM took.
    pub seconds: f64,
}

impl Finding {
    pub(super) fn new(case: &Case, vm: &Vm, judgement: Judgement, runs: Option<(Outcome, Outcome, &Run)>) -> Finding {
        let sections = case.header.iter().flat_map(|header| header.sections.clone()).collect();
        Finding { sections, ..Finding::of(case.name.clone(), vm, judgement, runs) }
    }

    pub(super) fn unloadable(source: &Source, vm: &Vm, error: &anyhow::Error) -> Finding {
        let judgement = Judgement::new(Verdict::Inconclusive, format!("the case cannot be loaded: {error:#}"));
        Finding::of(source.name(), vm, judgement, None)
    }

    fn of(case: String, vm: &Vm, judgement: Judgement, runs: Option<(Outcome, Outcome, &Run)>) -> Finding {
        let start = |text: &str| text[..text.floor_char_boundary(KEPT)].to_owned();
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
            sections: Vec::new(),
            expected: runs.as_ref().map(|runs| shortened(&runs.0)),
            actual: runs.as_ref().map(|runs| shortened(&runs.1)),
            stderr: run.map(|run| start(&String::from_utf8_lossy(&run.stderr.bytes))).unwrap_or_default(),
            seconds: run.map_or(0.0, |run| run.time.as_millis() as f64 / 1e3),
        }
    }
}

impl std::ops::Deref for Finding {
    type Target = Judgement;

    fn deref(&self) -> &Judgement {
        &self.judgement
    }
}
