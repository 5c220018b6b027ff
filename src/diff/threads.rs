//! Asking the memory model about the outcome of a program with threads.

use super::verdict::Trial;
use super::{Judgement, Verdict, Witness};
use crate::explore::{Allowed, Goal, allows};
use crate::jdk::Vm;
use crate::trace::format::Ending;
use crate::trace::observe::Freedom;
use std::time::Duration;

/// The most time that one search may take.
const SEARCH_TIME: Duration = Duration::from_secs(20);

impl Trial<'_> {
    /// Whether any schedule gives the VM's outcome. That is asked if the program starts a thread and has no header.
    /// A search varies nothing but the schedule, so it forbids an outcome only if nothing else is open.
    pub(super) fn search_schedules(&self) -> Option<Allowed> {
        let (freedoms, theirs) = (self.expectation.freedoms(), self.theirs);
        (self.case.header.is_none() && freedoms.contains(Freedom::Threads) && !theirs.stdout_cut).then_some(())?;
        let status = if theirs.ending == Ending::Uncaught { theirs.status.or(Some(1)) } else { theirs.status };
        let status = status.filter(|_| theirs.ending != Ending::Timeout);
        let goal = Goal { stdout: theirs.stdout.clone()?, status, exception: theirs.exception.clone() };
        let vm = Vm::sealed(self.differ.jdk(), self.case.program.clone()).ok()?;
        let others = freedoms.without(Freedom::Threads);
        Some(match allows(vm, &goal, SEARCH_TIME) {
            Allowed::No if !others.is_empty() => Allowed::Undecided(format!("the search does not vary {others}")),
            answer => answer,
        })
    }

    /// The `usual` verdict on an outcome that the model's own run does not give, unless a search can decide what that
    /// leaves open.
    pub(super) fn by_schedules(&self, usual: Judgement) -> Judgement {
        let answer = (usual.verdict == Verdict::Inconclusive).then(|| self.search_schedules()).flatten();
        if let Some(permitted) = answer.as_ref().and_then(|answer| self.permitted_by(answer)) {
            return permitted;
        }
        match answer {
            Some(Allowed::No) => {
                let reason = format!("the VM {} and prints what no run that the memory model allows does", self.theirs);
                let violates = Judgement::new(Verdict::Violates, reason).citing(Some(Freedom::Threads.clause()), None);
                Judgement { difference: usual.difference, ..violates }
            }
            Some(Allowed::Undecided(why)) => Judgement { reason: format!("{}; {why}", usual.reason), ..usual },
            _ => usual,
        }
    }

    /// The verdict if a schedule has been found.
    pub(super) fn permitted_by(&self, answer: &Allowed) -> Option<Judgement> {
        let Allowed::Yes { schedule, races } = answer else { return None };
        let cause = match (schedule.is_weak(), &races[..]) {
            (false, _) => "another order of threads".into(),
            (true, []) => "a weak mode of access".into(),
            (true, races) => format!("the data race on {}", races.join(", ")),
        };
        let outcome = if self.theirs.ending == Ending::Timeout { "hang" } else { "outcome" };
        let permitted =
            Judgement::excused(Verdict::Permitted, format!("{cause} permits the VM's {outcome}"), Witness::Rerun);
        Some(permitted.citing(Some(Freedom::Threads.clause()), None))
    }
}
