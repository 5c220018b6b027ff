//! From a case that differs to a small one with a verdict.

use super::coverage::Coverage;
use super::finding::{Cause, Finding};
use super::generate::Case;
use super::harness::{Actual, Harness, Mode, Stop};
use super::oracle::{Expected, MAX_STEPS, Oracle};
use super::symptom::{DIED, HUNG, Symptom, compare};
use crate::diff::{self, Differ, Verdict};
use crate::launch::{Options, Program};
use crate::reduce::{Files, reduce};
use crate::trace::format::Ending;
use anyhow::Result;

/// What a campaign may spend on reducing one case. A run in a process that is already there costs 1.
pub const EFFORT: u64 = 4000;

/// The cost of a run that starts a process, and of one that waits for a VM that hangs.
const PROCESS: u64 = 16;
const HANG: u64 = 500;

/// What examines the cases that differ on one VM.
pub struct Examiner<'a> {
    /// The judge.
    pub differ: &'a Differ,
    /// The place of the VM among the judge's.
    pub vm: usize,
    /// What a reduction may spend, in runs of a case. It is a count and not a time, so that results can be repeated.
    pub effort: u64,
    /// Whether the VM has all that some classes need for their result. A reduction in a shared process keeps to such.
    pub fits: &'a dyn Fn(&Files, &Expected) -> bool,
    /// Says when to make do with what has been reached.
    pub stop: Stop<'a>,
}

impl Case {
    /// The case as a program for any VM.
    pub fn program(&self) -> Program {
        Program::from_classes(Options::default(), &self.main, self.classes.clone())
    }
}

/// The first way in which a case differs in a shared process, if it runs there.
pub fn first_symptom(case: &Case, oracle: &Oracle, harness: &mut Harness, stop: Stop) -> Result<Option<Symptom>> {
    let Some(expected) = oracle.run(case, MAX_STEPS, &mut Coverage::default()) else { return Ok(None) };
    Ok(harness.run(&[case], stop)?.iter().flat_map(|actual| compare(&expected, actual)).find_map(|line| line.1))
}

impl Examiner<'_> {
    /// The verdict on a program, alone in a fresh process.
    pub fn judge(&self, name: &str, program: Program) -> Result<diff::Finding> {
        let expectation = self.differ.expect(&program)?;
        let run = self.differ.run_beside(&program, &expectation, self.vm)?;
        Ok(self.differ.compare(&diff::Case::new(name, program), &expectation, self.vm, &run))
    }

    /// Reduces a case of a campaign, and confirms it. What is reduced in a shared process may not show alone, and then the
    /// case is reduced again with a process for each try.
    pub fn examine(
        &self,
        number: u64,
        case: Case,
        symptom: &Symptom,
        oracle: &Oracle,
        harness: &mut Harness,
    ) -> Result<Finding> {
        let name = format!("case {number}");
        let mut reduced = self.reduce_shared(&case, symptom, oracle, harness)?;
        let mut judged = self.judge(&name, reduced.program())?;
        if judged.verdict == Verdict::Agrees {
            (judged, reduced) = (self.judge(&name, case.program())?, case);
            if judged.verdict != Verdict::Agrees {
                (reduced.classes, judged) = self.reduce_alone(&reduced.program(), judged)?;
            }
        }
        if judged.verdict == Verdict::Agrees {
            let Symptom { model, vm, .. } = symptom;
            judged.judgement.verdict = Verdict::Inconclusive;
            judged.judgement.reason = format!("alone it agrees, but after other cases the VM gave {vm} for {model}");
        }
        let launcher = self.differ.vm(self.vm).for_any_folder();
        let again = Some(self.differ.command(&launcher, &["Main.j"]));
        Ok(Finding { launcher: Some(launcher), again, ..Finding::new(number, &reduced, &judged) })
    }

    /// Reduces a case while it keeps `symptom` in the harness. What the model cannot finish never reaches the VM.
    pub fn reduce_shared(
        &self,
        case: &Case,
        symptom: &Symptom,
        oracle: &Oracle,
        harness: &mut Harness,
    ) -> Result<Case> {
        let whole = oracle.run(case, MAX_STEPS, &mut Coverage::default()).unwrap_or_default();
        let (mut spent, is_fatal) = (0, [DIED, HUNG].contains(&symptom.vm.as_str()));
        let classes = reduce(self.differ.jdk(), &case.main, &case.classes, &mut |classes| {
            if spent >= self.effort || (self.stop)() {
                return Ok(None);
            }
            let case = Case { main: case.main.clone(), classes: classes.clone() };
            let expected = oracle.run(&case, 2 * whole.steps + 20_000, &mut Coverage::default());
            // A VM that does not verify dies of a broken class too, but that is another bug.
            let may_show = |it: &Expected| match is_fatal {
                true => whole.is_refusal() || !it.is_refusal(),
                false => it.lines.iter().any(|line| symptom.suits(line)),
            };
            let expected = expected.filter(|it| may_show(it) && (self.fits)(classes, it));
            let Some(expected) = expected else { return Ok(Some(false)) };
            let Some(actual) = harness.run(&[&case], self.stop)?.pop() else { return Ok(None) };
            spent += match actual {
                Actual::Printed(_) if harness.mode() == Mode::Loaders => 1 + expected.steps / 1_000_000,
                Actual::Hung => HANG,
                _ => PROCESS,
            };
            Ok(Some(compare(&expected, &actual).iter().any(|line| line.1.as_ref() == Some(symptom))))
        })?;
        Ok(Case { main: case.main.clone(), classes })
    }

    /// Reduces the classes that a program has in memory, with a process for each try, while it keeps the cause of `judged`.
    pub fn reduce_alone(&self, program: &Program, mut judged: diff::Finding) -> Result<(Files, diff::Finding)> {
        let (steps, cause, mut spent) = (self.differ.expect(program)?.steps(), Cause::of(&judged), 0);
        let main = program.main.name().replace('.', "/");
        let classes = reduce(self.differ.jdk(), &main, &program.classes, &mut |classes| {
            if spent >= self.effort || (self.stop)() {
                return Ok(None);
            }
            let program = Program { classes: classes.clone(), ..program.clone() };
            let expectation = self.differ.expect_within(&program, 2 * steps + 1_000_000)?;
            // A broken program ends in an error of its own, which another VM has too.
            let before = judged.expected.as_ref().and_then(|outcome| outcome.exception.as_ref());
            let now = expectation.outcome.exception.as_ref();
            let is_broken = now != before && now.is_some_and(|class| class.ends_with("Error"));
            if is_broken || !matches!(expectation.outcome.ending, Ending::Exit | Ending::Uncaught) {
                return Ok(Some(false));
            }
            let run = self.differ.run_beside(&program, &expectation, self.vm)?;
            let outcome = expectation.read(&run);
            spent += if outcome.ending == Ending::Timeout { HANG } else { PROCESS };
            if expectation.is_met_by(&outcome) {
                return Ok(Some(false));
            }
            let smaller = self.differ.compare(&diff::Case::new(&judged.case, program), &expectation, self.vm, &run);
            let is_same = cause.is_like(&Cause::of(&smaller));
            if is_same {
                judged = smaller;
            }
            Ok(Some(is_same))
        })?;
        Ok((classes, judged))
    }
}
