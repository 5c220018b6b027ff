//! Reaching a verdict.

use super::expectation::FALL_BACK;
use super::{Case, Differ, Expectation, Judgement, Traced, Verdict};
use crate::conformance::{self, Header};
use crate::jdk::report::explain;
use crate::trace::check::{self, Difference, Reading, Standing};
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Freedom, Freedoms};
use anyhow::Result;

/// A run that agrees is run again by the letter of the JVMS only if it took fewer steps than this.
const SHORT: u64 = 100_000_000;

/// A VM that takes fewer steps a second than this is taken to hang, and not to be slow.
const SLOWEST: f64 = 1e6;

/// One run of a case on a VM, to be judged.
pub(super) struct Trial<'a> {
    pub differ: &'a Differ,
    pub case: &'a Case,
    pub expectation: &'a Expectation,
    pub vm: usize,
    pub theirs: &'a Outcome,
}

impl Trial<'_> {
    pub fn judge(&self) -> Judgement {
        let of_outcome = match self.theirs.ending {
            Ending::Crash => return self.crashed(),
            Ending::Timeout => return self.timed_out(),
            _ => self.by_header().or_else(|| self.by_outcome()),
        };
        match of_outcome {
            Some(judgement) if self.differ.settings.always_trace && judgement.verdict == Verdict::Agrees => {
                self.by_steps_alone(judgement)
            }
            Some(judgement) => judgement,
            None => self.by_trace(),
        }
    }

    fn trace(&self) -> Result<Traced> {
        self.differ.trace(&self.case.program, self.vm)
    }

    /// The case's header, unless the model contradicts it.
    fn header(&self) -> Option<&Header> {
        let ours = conformance::Outcome::of(&self.expectation.outcome);
        self.case.header.as_ref().filter(|header| ours.is_none_or(|ours| header.standing(&ours).is_some()))
    }

    fn by_header(&self) -> Option<Judgement> {
        let header = self.header()?;
        let (verdict, reason) = match header.standing(&conformance::Outcome::of(self.theirs)?)? {
            conformance::Standing::Expected => return Some(Judgement::new(Verdict::Agrees, "")),
            conformance::Standing::Permitted => (Verdict::Permitted, "which the JVMS allows too"),
            conformance::Standing::Adopted | conformance::Standing::Departure => {
                (Verdict::Departure, "as HotSpot does")
            }
        };
        let judgement = Judgement::new(verdict, format!("the VM {}, {reason}", self.theirs));
        Some(judgement.citing(header.sections.first().map(String::as_str), header.remark.as_deref()))
    }

    /// The verdict if the model gives the VM's outcome, under some reading of the JVMS.
    fn by_outcome(&self) -> Option<Judgement> {
        let (ours, theirs) = (self.expectation, self.theirs);
        if !ours.is_met_by(theirs) {
            let has_ended = matches!(ours.outcome.ending, Ending::Exit | Ending::Uncaught);
            return Reading::OTHERS
                .into_iter()
                .find(|&it| has_ended && ours.under(it).is_met_by(theirs))
                .map(permitted_reading);
        }
        if ours.outcome.stdout_cut || theirs.stdout_cut {
            return Some(Judgement::new(Verdict::Inconclusive, "only the first 8 MiB of the output were compared"));
        }
        if ours.is_reported && theirs.exception.is_none() {
            let reason = format!("the model {}, and the VM exits with status 1 and names no exception", ours.outcome);
            return Some(Judgement::new(Verdict::Inconclusive, reason));
        }
        let strict = (ours.steps() < SHORT).then(|| ours.under(Reading::OTHERS[0]));
        let strict = strict.filter(|strict| ours.freedoms() == strict.freedoms() && !strict.is_met_by(theirs));
        let remark = strict.as_ref().map(|strict| ours.remark_beside(strict)).filter(|&remark| remark != FALL_BACK);
        let adopted = ours.freedoms().iter().find(|freedom| freedom.is_hotspots_own());
        Some(match remark.or_else(|| adopted?.remark()) {
            None => Judgement::new(Verdict::Agrees, ""),
            remark => Judgement::new(Verdict::Departure, "the VM does as HotSpot does, against the letter of the JVMS")
                .citing(adopted.map(Freedom::clause), remark),
        })
    }

    /// The outcomes agree, so only a step that is certainly wrong changes the verdict.
    fn by_steps_alone(&self, agreed: Judgement) -> Judgement {
        match self.trace() {
            Ok(traced) => match traced.report.difference() {
                Some(found) if found.standing == Standing::Violation && !is_broken_off(&traced, found) => {
                    self.weigh(found.clone())
                }
                _ => agreed,
            },
            Err(error) => {
                Judgement::new(Verdict::Inconclusive, format!("the outcomes agree, but there is no trace: {error:#}"))
            }
        }
    }

    fn by_trace(&self) -> Judgement {
        let (traced, ours) = (self.trace(), self.expectation);
        let caveat = match &traced {
            Err(error) => format!("there is no trace: {error:#}"),
            Ok(traced) => match &traced.report.verdict {
                check::Verdict::Differs(found) if !is_broken_off(traced, found) => {
                    return self.weigh((**found).clone());
                }
                check::Verdict::Differs(_) => format!("when it is traced, the VM {}", traced.outcome),
                check::Verdict::Undecided { reason, .. } => return Judgement::new(Verdict::Inconclusive, reason),
                check::Verdict::Agrees if traced.outcome.ending == Ending::Budget => {
                    format!("the first {} steps agree, which is all that is traced", traced.report.steps)
                }
                check::Verdict::Agrees => match self.explained_by(traced) {
                    Some(judgement) => return judgement,
                    None => "when it is traced, the VM agrees at every step, so its compiler may be at fault".into(),
                },
            },
        };
        let is_decided = matches!(ours.outcome.ending, Ending::Exit | Ending::Uncaught | Ending::Deadlock);
        let mut judgement = match ours.difference(self.theirs).filter(|_| is_decided) {
            Some(difference) => self.weigh(difference),
            None => self.beyond_the_model(),
        };
        judgement.reason += &format!("; {caveat}");
        judgement
    }

    /// The model has followed a whole trace, so its own outcome differs only by its choices. That is no proof if the
    /// traced run happened to make the same choices.
    fn explained_by(&self, traced: &Traced) -> Option<Judgement> {
        let freedoms = traced.report.freedoms | self.expectation.freedoms();
        let is_telling = freedoms.contains(Freedom::Threads) || !self.expectation.is_met_by(&traced.outcome);
        if self.header().is_some() && !freedoms.iter().any(is_always_open) {
            return None;
        }
        if traced.report.reading != Reading::default() {
            return Some(permitted_reading(traced.report.reading));
        }
        let chief = freedoms.iter().next().filter(|_| is_telling)?;
        let reason = format!("every step is one that the JVMS allows, and the outcome depends on {freedoms}");
        Some(Judgement::new(Verdict::Permitted, reason).citing(Some(chief.clause()), chief.remark()))
    }

    /// A case with a header is written to have no other outcomes than it lists, whatever the class library.
    fn weigh(&self, mut difference: Difference) -> Judgement {
        let is_open = |freedoms: Freedoms| freedoms.iter().any(is_always_open);
        match (self.header(), difference.standing) {
            (Some(_), Standing::Open(Freedom::WhichError | Freedom::Version)) => {
                difference.standing = Standing::Violation
            }
            (Some(_), Standing::Doubtful(freedoms)) if !is_open(freedoms) => difference.standing = Standing::Violation,
            _ => {}
        }
        let recorder = self.differ.recorder(self.vm).ok().filter(|_| difference.in_library && self.header().is_none());
        let foreign = recorder.map(|recorder| recorder.name()).filter(|name| self.differ.jdk().is_other_than(name));
        let (summary, chief) = (&difference.summary, self.header().and_then(|header| header.sections.first()));
        let is_vague = difference.raised.is_none() && (difference.culprit.is_none() || difference.in_library);
        let clause = chief.filter(|_| is_vague).unwrap_or(&difference.clause);
        let judgement = match (difference.standing, foreign) {
            (Standing::Violation, Some(name)) => {
                let hint = format!("the class library did that, and {name} has another than the model: give --jdk");
                Judgement::new(Verdict::Inconclusive, format!("{summary}; {hint}"))
            }
            (Standing::Violation, None) => Judgement::new(Verdict::Violates, summary).citing(Some(clause), None),
            (Standing::Departure(remark), _) => {
                Judgement::new(Verdict::Departure, summary).citing(Some(clause), Some(remark))
            }
            (Standing::Open(freedom), _) => {
                Judgement::new(Verdict::Permitted, summary).citing(Some(freedom.clause()), freedom.remark())
            }
            (Standing::Doubtful(_), _) => Judgement::new(Verdict::Inconclusive, summary),
        };
        Judgement { difference: Some(difference), ..judgement }
    }

    fn beyond_the_model(&self) -> Judgement {
        let said = explain(&self.expectation.model.vm).unwrap_or_default();
        Judgement::new(
            Verdict::Inconclusive,
            format!("the model has no outcome: {}", said.lines().next().unwrap_or_default()),
        )
    }

    fn timed_out(&self) -> Judgement {
        let (ours, limit) = (self.expectation, self.differ.settings.limits.time);
        let stopped = format!("the VM was stopped after {} s", limit.as_secs_f64());
        let unsure = |why: &str| Judgement::new(Verdict::Inconclusive, format!("{stopped}, {why}: raise --timeout"));
        match ours.outcome.ending {
            Ending::Deadlock => return Judgement::new(Verdict::Agrees, "both are deadlocked"),
            Ending::Exit | Ending::Uncaught => {}
            _ => return self.beyond_the_model(),
        }
        if ours.time() > limit / 2 || ours.steps() as f64 > SLOWEST * limit.as_secs_f64().max(10.0) {
            return unsure("and the program may take that long");
        }
        let hung = Judgement::new(Verdict::Hung, format!("{stopped}, and the model {}", ours.outcome));
        let Ok(traced) = self.trace() else { return hung };
        let may_wait = [Freedom::Threads, Freedom::Clock, Freedom::Collection, Freedom::Surroundings];
        let may_wait = self.header().is_none() && may_wait.iter().any(|&it| ours.freedoms().contains(it));
        match (traced.report.difference(), traced.outcome.ending) {
            (Some(found), _) if found.standing == Standing::Violation => {
                Judgement { difference: Some(found.clone()), ..hung }
            }
            (None, Ending::Timeout) if traced.report.agrees() => {
                let reason = "the order of threads that the VM took ends in a deadlock on the model too";
                Judgement::new(Verdict::Permitted, reason).citing(Some(Freedom::Threads.clause()), None)
            }
            (_, Ending::Exit | Ending::Uncaught) if self.ends_this_time() => unsure("but ended in time when run again"),
            _ if may_wait => unsure(&format!("and whether the program ends may depend on {}", ours.freedoms())),
            (found, _) => Judgement { difference: found.cloned().map(without_doubt), ..hung },
        }
    }

    fn ends_this_time(&self) -> bool {
        self.differ.run(&self.case.program, self.vm).is_ok_and(|run| run.exit != crate::vm::Exit::TimedOut)
    }

    fn crashed(&self) -> Judgement {
        if let remark @ Some(_) = check::known_crash(&self.expectation.model.vm) {
            return Judgement::new(Verdict::Departure, "the VM crashed, as HotSpot does")
                .citing(Some("JVMS §5.4.5"), remark);
        }
        let found = self.trace().ok().and_then(|traced| traced.report.difference().cloned());
        Judgement { difference: found.map(without_doubt), ..Judgement::new(Verdict::Crashed, "the VM crashed") }
    }
}

/// The freedoms that even a case with a header cannot rule out.
fn is_always_open(freedom: Freedom) -> bool {
    matches!(freedom, Freedom::StackDepth | Freedom::HeapSize | Freedom::LinkingTime | Freedom::Version)
}

/// Whether the only difference is that the traced run crashed or timed out, which the run itself did not.
fn is_broken_off(traced: &Traced, difference: &Difference) -> bool {
    matches!(traced.outcome.ending, Ending::Crash | Ending::Timeout)
        && difference.vm.iter().all(|row| row.instead.is_some())
}

/// A VM that has crashed or hung is at fault, whatever else may be open.
fn without_doubt(difference: Difference) -> Difference {
    let is_last = difference.vm.iter().all(|row| row.instead.is_some());
    Difference { standing: if is_last { Standing::Violation } else { difference.standing }, ..difference }
}

fn permitted_reading(reading: Reading) -> Judgement {
    let locking = Freedom::StructuredLocking;
    match reading.unstructured {
        true => Judgement::new(Verdict::Permitted, "the VM does not enforce structured locking")
            .citing(Some(locking.clause()), locking.remark()),
        false => Judgement::new(Verdict::Permitted, "the VM follows the letter of the JVMS where HotSpot does not"),
    }
}
