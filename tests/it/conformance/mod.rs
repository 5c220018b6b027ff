//! The conformance suite, run on the model. No other VM is started.

mod coverage;
mod headers;
mod outcomes;
mod traces;

use jvmspec::conformance::{self, Case};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Options;
use jvmspec::trace::observe::{Boots, Observed};
use rayon::prelude::*;
use std::sync::LazyLock;

/// Far more steps than any case needs, so that one that hangs fails.
const MAX_STEPS: u64 = 200_000_000;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| conformance::cases().unwrap());

/// A machine that is about to run `case`, forked from one that has booted.
fn start(case: &Case) -> Observed {
    static BOOTS: LazyLock<Boots> = LazyLock::new(|| Boots::new(Jdk::locate(None).unwrap()));
    BOOTS.start(&case.program(Options::default())).unwrap()
}

/// Fails with every complaint that `judge` has about any case.
fn assert_each(judge: impl Fn(&Case) -> anyhow::Result<()> + Sync) {
    let complaint = |case: &Case| Some(format!("{}: {:#}", case.file, judge(case).err()?));
    let complaints: Vec<_> = CASES.par_iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{} of {} cases fail:\n{}", complaints.len(), CASES.len(), complaints.join("\n"));
}
