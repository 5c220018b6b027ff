//! Reaching a verdict. A difference is excused only with a [`Witness`], and what has neither that nor a broken rule is
//! inconclusive.

use super::{Case, Differ, Expectation, Judgement, Traced, Verdict, Witness};
use crate::conformance::{self, Header};
use crate::explore::Allowed;
use crate::jdk::report::explain;
use crate::trace::check::{self, Choice, Culprit, Difference, Fit, Reading, Standing};
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Freedom, Freedoms};
use crate::vm::Exit;
use anyhow::Result;

/// A run that agrees is run again by the letter of the JVMS only if it took fewer steps than this.
const SHORT: u64 = 100_000_000;

/// A VM that takes fewer steps a second than this is taken to hang, and not to be slow.
const SLOWEST: f64 = 1e6;

/// A program that takes fewer steps and bytes than these gives no VM a reason to pass its limit on memory.
const SMALL: (u64, u64) = (10_000_000, 64 << 20);

const WIDE: &str = "JVMS §6.5.wide";

/// One run of a case on a VM, to be judged.
pub(super) struct Trial<'a> {
    pub differ: &'a Differ,
    pub case: &'a Case,
    pub expectation: &'a Expectation,
    pub vm: usize,
    pub exit: Exit,
    pub theirs: &'a Outcome,
}

impl Trial<'_> {
    pub fn judge(&self) -> Judgement {
        let judgement = self.weigh();
        match judgement.verdict != Verdict::Violates || self.expectation.holds_without_engine() {
            true => judgement,
            false => inconclusive("the model gives another outcome without its engine, which is a fault of jvmspec"),
        }
    }

    fn weigh(&self) -> Judgement {
        let judgement = match (self.theirs.ending, &self.case.header) {
            (Ending::Crash, _) => return self.crashed(),
            (Ending::Timeout, _) if self.expectation.outcome.ending != Ending::Deadlock => return self.timed_out(),
            (_, Some(header)) => self.by_header(header),
            (_, None) => self.by_rerun().unwrap_or_else(|| self.by_schedules(self.by_trace())),
        };
        let is_traced = self.differ.settings.always_trace && judgement.verdict == Verdict::Agrees;
        if is_traced { self.by_steps_alone(judgement) } else { judgement }
    }

    fn trace(&self) -> Result<Traced> {
        self.differ.trace(&self.case.program, self.expectation, self.vm)
    }

    /// A case with a header passes with the outcomes that it lists, and with no other.
    fn by_header(&self, header: &Header) -> Judgement {
        let (ours, listed) = (self.expectation, |it| header.standing(&conformance::Outcome::of(it)?));
        let is_unreported = || ours.is_met_by(self.theirs) && !ours.is_reported();
        let (verdict, reason) = match listed(self.theirs).or_else(|| listed(&ours.outcome).filter(|_| is_unreported()))
        {
            Some(conformance::Standing::Expected) => return Judgement::new(Verdict::Agrees, ""),
            Some(conformance::Standing::Permitted) => (Verdict::Permitted, "which the JVMS allows too"),
            Some(conformance::Standing::Adopted | conformance::Standing::Departure) => {
                (Verdict::Departure, "as HotSpot does")
            }
            None if ours.is_met_by(self.theirs) => {
                let unlisted = || inconclusive("the VM does as the model does, which the case's header does not list");
                return self.unconfirmed().unwrap_or_else(unlisted);
            }
            None => return self.by_trace(),
        };
        let judgement = Judgement::excused(verdict, format!("the VM {}, {reason}", self.theirs), Witness::Header);
        judgement.citing(header.sections.first().map(String::as_str), header.remark.as_deref())
    }

    /// The verdict if the model gives the VM's outcome: by itself, under another reading of the JVMS, or by departing
    /// from it as HotSpot does.
    fn by_rerun(&self) -> Option<Judgement> {
        let (ours, theirs) = (self.expectation, self.theirs);
        if ours.is_met_by(theirs) {
            return Some(self.unconfirmed().unwrap_or_else(|| self.agreed()));
        }
        ours.has_ended().then_some(())?;
        let reading = Reading::OTHERS.into_iter().find(|&it| ours.under(it).is_confirmed_by(theirs));
        reading.map(permitted_reading).or_else(|| ours.follow(theirs, false).map(|choices| self.followed(&choices)))
    }

    /// Why an outcome that looks like the model's may not be.
    fn unconfirmed(&self) -> Option<Judgement> {
        let (ours, theirs) = (&self.expectation.outcome, self.theirs);
        (!self.expectation.is_confirmed_by(theirs)).then(|| match ours.stdout_cut || theirs.stdout_cut {
            true => inconclusive("only the first 8 MiB of the output were compared"),
            false => inconclusive(format!("the model {ours}, and the VM {theirs} and names no exception")),
        })
    }

    /// The VM does as the model does, which may be as HotSpot does.
    fn agreed(&self) -> Judgement {
        let ours = self.expectation;
        let strict = (ours.steps() < SHORT).then(|| ours.under(Reading::OTHERS[0]));
        let strict = strict.filter(|strict| ours.freedoms() == strict.freedoms() && !strict.is_met_by(self.theirs));
        let remark = strict.as_ref().and_then(|strict| ours.remark_beside(strict));
        let adopted = ours.freedoms().iter().find(|freedom| freedom.is_hotspots_own());
        let reason = "the VM does as HotSpot does, against the letter of the JVMS";
        match remark.or_else(|| adopted?.remark()) {
            None if ours.outcome.ending == Ending::Deadlock => Judgement::new(Verdict::Agrees, "both are deadlocked"),
            None => Judgement::new(Verdict::Agrees, ""),
            remark => Judgement::excused(Verdict::Departure, reason, Witness::Rerun)
                .citing(adopted.map(Freedom::clause), remark),
        }
    }

    fn followed(&self, choices: &[Choice]) -> Judgement {
        let summary = self.expectation.difference(self.theirs, 0).map(|it| it.summary).unwrap_or_default();
        let chief = choices.iter().min_by_key(|choice| !matches!(choice.standing, Standing::Departure(_)));
        match chief.map(|choice| (choice.standing, &choice.clause)) {
            Some((Standing::Departure(remark), clause)) => {
                Judgement::excused(Verdict::Departure, summary, Witness::Rerun).citing(Some(clause), Some(remark))
            }
            Some((Standing::Open(freedom), _)) => permitted(summary, freedom.into(), Witness::Rerun),
            _ => inconclusive(summary),
        }
    }

    /// The outcomes agree, so only a step that is certainly wrong changes the verdict.
    fn by_steps_alone(&self, agreed: Judgement) -> Judgement {
        let traced = match self.trace() {
            Ok(traced) => traced,
            Err(error) => return inconclusive(format!("the outcomes agree, but there is no trace: {error:#}")),
        };
        match (traced.difference(), &traced.report.verdict) {
            (Some(found), _) if found.standing == Standing::Violation => self.accuse(found.clone()),
            (None, check::Verdict::Differs(_)) => {
                inconclusive(format!("the outcomes agree, but when it is traced, the VM {}", traced.outcome))
            }
            (_, check::Verdict::Undecided { reason, .. }) => inconclusive(format!("the outcomes agree, but {reason}")),
            _ => agreed,
        }
    }

    /// The outcomes differ. A trace may show the step at fault, or the choices that lead to the VM's outcome.
    fn by_trace(&self) -> Judgement {
        let (traced, ours) = (self.trace(), self.expectation);
        let found = traced.as_ref().ok().and_then(Traced::difference);
        if let Some(found) = found.filter(|found| found.standing == Standing::Violation) {
            return self.accuse(found.clone());
        }
        let mut judgement = match () {
            () if !ours.has_ended() => self.beyond_the_model(),
            () if self.case.header.is_some() => self.against_header(found),
            () => self.by_freedoms(traced.as_ref().ok()),
        };
        judgement.caveat = caveat(&traced).filter(|_| found.is_none() && judgement.witness.is_none());
        judgement
    }

    /// A header is written to list every outcome, whatever the class library. Only a VM's resources, its versions and
    /// its time of linking leave a doubt.
    fn against_header(&self, found: Option<&Difference>) -> Judgement {
        let (ours, theirs) = (self.expectation, self.theirs);
        let Some(difference) = found.cloned().or_else(|| ours.difference(theirs, 0)) else {
            return inconclusive(format!("the VM {theirs}"));
        };
        let is_open =
            |it| matches!(it, Freedom::StackDepth | Freedom::HeapSize | Freedom::LinkingTime | Freedom::Version);
        let is_reading = || Reading::OTHERS.into_iter().any(|it| ours.under(it).is_confirmed_by(theirs));
        match difference.standing.freedoms().iter().any(is_open) || is_reading() {
            true => doubt(difference),
            false => self.accuse(Difference { standing: Standing::Violation, ..difference }),
        }
    }

    /// The verdict on a difference that a freedom may have caused.
    fn by_freedoms(&self, traced: Option<&Traced>) -> Judgement {
        let (ours, theirs) = (self.expectation, self.theirs);
        let (found, plain) = (traced.and_then(Traced::difference), ours.difference(theirs, 0));
        let Some(plain) = plain else { return inconclusive(format!("the VM {theirs}")) };
        let standing = found.unwrap_or(&plain).standing;
        let links_early = standing.freedoms().contains(Freedom::LinkingTime);
        if let Some(choices) = links_early.then(|| ours.follow(theirs, true)).flatten() {
            return self.followed(&choices);
        }
        // A traced run that ends in another way than the run itself excuses nothing.
        let replay = traced.filter(|it| it.report.agrees() && check::endings_agree(&it.outcome, theirs));
        let replayed = replay.and_then(|traced| traced.report.outcome.as_ref());
        let freedoms = replay.map_or(ours.freedoms(), |traced| traced.report.freedoms | ours.freedoms());
        let reason = format!("{}, which depends on {freedoms}", plain.summary);
        if replayed.is_some_and(|it| check::outputs_agree(it, theirs) && it.exception == theirs.exception) {
            return match replay.map(|traced| traced.report.reading).filter(|&it| it != Reading::default()) {
                Some(reading) => permitted_reading(reading),
                None => permitted(reason, freedoms, Witness::Rerun),
            };
        }
        match ours.fit(replayed, theirs) {
            Fit::Same => permitted(reason, freedoms, Witness::Rerun),
            Fit::Within => permitted(reason, freedoms, Witness::OpenValue),
            Fit::Outside(line) if is_of_values(standing) && (freedoms.is_empty() || self.is_repeated(line)) => {
                let difference = found.cloned().or_else(|| ours.difference(theirs, line.unwrap_or(usize::MAX)));
                self.accuse(Difference { standing: Standing::Violation, ..difference.unwrap_or(plain) })
            }
            _ if standing == Standing::Violation => {
                doubt(Difference { standing: Standing::Doubtful(freedoms), ..plain })
            }
            _ => doubt(found.cloned().unwrap_or(plain)),
        }
    }

    /// Whether the VM differs in the same place when it runs again. A rare event that no variant has met would not.
    fn is_repeated(&self, line: Option<usize>) -> bool {
        let Some(again) = self.run_again() else { return false };
        let text = |outcome: &Outcome, line| outcome.stdout.as_deref()?.lines().nth(line).map(str::to_owned);
        check::endings_agree(&again, self.theirs)
            && (line.is_none_or(|line| text(&again, line) == text(self.theirs, line))
                || self.expectation.fit(None, &again) == Fit::Outside(line))
    }

    fn run_again(&self) -> Option<Outcome> {
        let run = self.differ.run_beside(&self.case.program, self.expectation, self.vm).ok()?;
        Some(self.expectation.read(&run))
    }

    /// The verdict on a difference that no freedom explains.
    fn accuse(&self, difference: Difference) -> Judgement {
        let header = self.case.header.as_ref();
        let recorder = self.differ.recorder(self.vm).ok().filter(|_| difference.in_library && header.is_none());
        let foreign = recorder.map(|recorder| recorder.name()).filter(|name| self.differ.jdk().is_other_than(name));
        let (summary, clause) = (&difference.summary, &self.clause(&difference));
        let judgement = match foreign {
            Some(name) => inconclusive(format!(
                "{summary}; the class library did that, and {name} has another than the model: give --jdk"
            )),
            None => Judgement::new(Verdict::Violates, summary).citing(Some(clause), None),
        };
        Judgement { difference: Some(Difference { clause: clause.clone(), ..difference }), ..judgement }
    }

    /// The clause that a difference breaks. A case's header knows better if the trace shows only which instruction set
    /// off some linking, or which call went into the VM's own part of the library.
    fn clause(&self, difference: &Difference) -> String {
        let sections = self.case.header.as_ref().map_or(&[][..], |header| &header.sections);
        let is_page = |clause: &str| clause.starts_with("JVMS §6.5.");
        let is_vague = |chief: &&String| match &difference.culprit {
            _ if difference.raised.is_some() => false,
            None => true,
            Some(_) if is_page(chief) || sections.contains(&difference.clause) => false,
            Some(_) if difference.library.is_some() => self.calls_the_vm(difference),
            Some(culprit) => culprit.links && is_page(&difference.clause) && difference.stored_by.is_none(),
        };
        sections.first().filter(is_vague).unwrap_or(&difference.clause).clone()
    }

    /// Whether the method of the library in which a difference arose is one that the VM does the work of.
    fn calls_the_vm(&self, difference: &Difference) -> bool {
        let classes = ["Class.", "ClassLoader.", "Object.", "Thread.", "invoke.", "reflect."];
        let method = difference.library.as_deref().and_then(|method| method.strip_prefix("java.lang."));
        method.is_some_and(|method| classes.iter().any(|class| method.starts_with(class)))
    }

    /// A VM that has crashed or hung is at fault, whatever else may be open. The logger shares the VM's faults, so it may
    /// die just before the instruction that the case tests.
    fn at_fault(&self, judgement: Judgement, found: Option<&Difference>) -> Judgement {
        let sections = self.case.header.as_ref().map_or(&[][..], |header| &header.sections);
        let Some(mut difference) = found.cloned() else {
            return Judgement { clause: sections.first().cloned(), ..judgement };
        };
        let page = |culprit: &Option<Culprit>| {
            Some(format!("JVMS §6.5.{}", culprit.as_ref()?.rule)).filter(|it| sections.contains(it))
        };
        if difference.vm.iter().all(|row| row.instead.is_some()) {
            difference.standing = Standing::Violation;
            if let (None, None, Some(next)) = (&difference.raised, page(&difference.culprit), page(&difference.next)) {
                (difference.culprit, difference.clause) = (difference.next.take(), next);
            } else if sections.first().is_some_and(|chief| chief == WIDE) && page(&difference.culprit).is_none() {
                // The logger's own variables come after the method's, so it has been the first to need `wide`.
                (difference.culprit, difference.clause) = (None, WIDE.into());
            }
        }
        // A call that is never carried out has not come to the library, if the case is about linking it.
        difference.library.take_if(|_| sections.first().is_some_and(|chief| chief.starts_with("JVMS §5.4.")));
        if difference.library.is_none() && difference.clause == check::LIBRARY {
            difference.clause = sections.first().cloned().unwrap_or(difference.clause);
        }
        Judgement { clause: Some(self.clause(&difference)), difference: Some(difference), ..judgement }
    }

    fn beyond_the_model(&self) -> Judgement {
        let said = explain(&self.expectation.model.vm).unwrap_or_default();
        inconclusive(format!("the model has no outcome: {}", said.lines().next().unwrap_or_default()))
    }

    fn timed_out(&self) -> Judgement {
        let (ours, limit) = (self.expectation, self.differ.settings.limits.time);
        let stopped = format!("the VM was stopped after {} s", limit.as_secs_f64());
        let unsure = |why: &str| inconclusive(format!("{stopped}, {why}: raise --timeout"));
        let answer = self.search_schedules();
        if let Some(permitted) = answer.as_ref().and_then(|answer| self.permitted_by(answer)) {
            return permitted;
        }
        if !ours.has_ended() {
            return self.beyond_the_model();
        }
        if ours.time() > limit / 2 || ours.steps() as f64 > SLOWEST * limit.as_secs_f64().max(10.0) {
            return unsure("and the program may take that long");
        }
        let hung = Judgement::new(Verdict::Hung, format!("{stopped}, and the model {}", ours.outcome));
        let Ok(traced) = self.trace() else { return self.at_fault(hung, None) };
        let is_free = self.case.header.is_none();
        let may_wait = [Freedom::Threads, Freedom::Clock, Freedom::Collection, Freedom::Surroundings];
        let may_wait =
            is_free && !matches!(answer, Some(Allowed::No)) && may_wait.iter().any(|&it| ours.freedoms().contains(it));
        let is_replayed = traced.report.outcome.as_ref().is_some_and(|it| check::outputs_agree(it, self.theirs));
        match (traced.report.difference(), traced.outcome.ending) {
            (Some(found), _) if found.standing == Standing::Violation => self.at_fault(hung, Some(found)),
            (None, Ending::Timeout) if is_free && is_replayed => {
                let reason = "the order of threads that the VM took ends in a deadlock on the model too";
                permitted(reason, Freedom::Threads.into(), Witness::Rerun)
            }
            (_, Ending::Exit | Ending::Uncaught) if self.run_again().is_some_and(|it| it.ending != Ending::Timeout) => {
                unsure("but ended in time when run again")
            }
            _ if may_wait => unsure(&format!("and whether the program ends may depend on {}", ours.freedoms())),
            (found, _) => self.at_fault(hung, found),
        }
    }

    /// A crash is never excused. One that HotSpot is known for names its remark.
    fn crashed(&self) -> Judgement {
        let (ours, reason) = (self.expectation, format!("the VM {}", self.exit));
        if self.exit == Exit::OverMemory && (ours.steps() > SMALL.0 || ours.model.vm.heap.charged() > SMALL.1) {
            return inconclusive(format!("{reason}, and the program may need that much: raise --memory"));
        }
        let traced = self.trace();
        let found = traced.as_ref().ok().and_then(|traced| traced.report.difference());
        let crashed = Judgement::new(Verdict::Crashed, reason).citing(None, check::known_crash(&ours.model.vm));
        self.at_fault(Judgement { caveat: caveat(&traced).filter(|_| found.is_none()), ..crashed }, found)
    }
}

impl Traced {
    /// The first difference, unless it is only that the traced run crashed or timed out, which the run itself did not.
    fn difference(&self) -> Option<&Difference> {
        let is_broken_off = matches!(self.outcome.ending, Ending::Crash | Ending::Timeout);
        self.report.difference().filter(|found| !is_broken_off || found.vm.iter().any(|row| row.instead.is_none()))
    }
}

/// Why a trace names no instruction.
fn caveat(traced: &Result<Traced>) -> Option<String> {
    let traced = match traced {
        Ok(traced) => traced,
        Err(error) => return Some(format!("there is no trace: {error:#}")),
    };
    Some(match &traced.report.verdict {
        check::Verdict::Differs(_) => format!("when it is traced, the VM {}", traced.outcome),
        check::Verdict::Undecided { reason, .. } => format!("its trace cannot be followed: {reason}"),
        check::Verdict::Agrees if traced.outcome.ending == Ending::Budget => {
            format!("the first {} steps agree, which is all that is traced", traced.report.steps)
        }
        check::Verdict::Agrees => {
            "when it is traced, the VM agrees at every step, so its compiler may be at fault".into()
        }
    })
}

/// Whether the only doubt about a difference is from values that the model's variants vary.
fn is_of_values(standing: Standing) -> bool {
    use Freedom::*;
    let is_varied = |it| {
        matches!(it, Clock | IdentityHash | NanBits | Messages | HiddenName | Surroundings | Order | Approximation)
    };
    !matches!(standing, Standing::Departure(_)) && standing.freedoms().iter().all(is_varied)
}

fn inconclusive(reason: impl Into<String>) -> Judgement {
    Judgement::new(Verdict::Inconclusive, reason)
}

/// The verdict on a difference that may be allowed, with no witness for that.
fn doubt(difference: Difference) -> Judgement {
    let remark = if let Standing::Departure(remark) = difference.standing { Some(remark) } else { None };
    let reason = format!("{}, and no run of the model was found that gives the VM's outcome", difference.summary);
    Judgement { difference: Some(difference), ..inconclusive(reason).citing(None, remark) }
}

fn permitted(reason: impl Into<String>, freedoms: Freedoms, witness: Witness) -> Judgement {
    let chief = freedoms.iter().next();
    Judgement::excused(Verdict::Permitted, reason, witness)
        .citing(chief.map(Freedom::clause), chief.and_then(Freedom::remark))
}

fn permitted_reading(reading: Reading) -> Judgement {
    match reading.unstructured {
        true => {
            permitted("the VM does not enforce structured locking", Freedom::StructuredLocking.into(), Witness::Rerun)
        }
        false => permitted(
            "the VM follows the letter of the JVMS where HotSpot does not",
            Freedoms::default(),
            Witness::Rerun,
        ),
    }
}
