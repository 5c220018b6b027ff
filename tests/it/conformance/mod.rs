//! The conformance suite, run on the model. No other VM is started.

mod coverage;
mod headers;
mod outcomes;
mod traces;

use anyhow::{Context, Result};
use jvmspec::conformance::{self, Case, Outcome};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Options;
use jvmspec::trace::format::{Line, Reader, StepBuf};
use jvmspec::trace::observe::{Boots, Observed};
use rayon::prelude::*;
use std::sync::LazyLock;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| conformance::cases().unwrap());

/// A machine that is about to run `case`, forked from one that has booted.
fn start(case: &Case) -> Observed {
    static BOOTS: LazyLock<Boots> = LazyLock::new(|| Boots::new(Jdk::locate(None).unwrap()));
    BOOTS.start(&case.program(Options::default())).unwrap()
}

/// The steps and the outcome that were recorded. The trace of a case that loops stops before its outcome.
fn read_trace(case: &Case) -> Result<(Vec<StepBuf>, Outcome)> {
    let trace = case.trace().context("there is no trace")?;
    let (mut reader, mut steps) = (Reader::new(&*trace)?, Vec::new());
    loop {
        match reader.next_line()? {
            Line::Step(step) => steps.push(step.into()),
            Line::End(_) if case.loops() => return Ok((steps, case.header.expected.clone())),
            Line::End(end) => return Ok((steps, Outcome::of(&end).context("the run did not end by itself")?)),
        }
    }
}

/// Fails with every complaint that `judge` has about any case.
fn assert_each(judge: impl Fn(&Case) -> Result<()> + Sync) {
    let complaint = |case: &Case| Some(format!("{}: {:#}", case.file, judge(case).err()?));
    let complaints: Vec<_> = CASES.par_iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{} of {} cases fail:\n{}", complaints.len(), CASES.len(), complaints.join("\n"));
}
