//! The conformance suite, run on the model. No other VM is started.

mod coverage;
mod headers;
mod outcomes;

use jvmspec::conformance::{self, Case};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::Options;
use rayon::prelude::*;
use std::sync::LazyLock;

/// Far more steps than any case needs, so that one that hangs fails.
const MAX_STEPS: u64 = 200_000_000;

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::locate(None).unwrap());

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| conformance::cases().unwrap());

/// A machine that is about to run `case`, forked from one that has booted.
fn fork(case: &Case) -> Vm {
    static BOOTED: LazyLock<Vm> = LazyLock::new(|| {
        let mut vm = Vm::sealed(&JDK, CASES[0].program(Options::default())).unwrap();
        assert!(vm.boot());
        vm
    });
    let (mut vm, program) = (BOOTED.clone(), case.program(Options::default()));
    program.add_classes_to(&mut vm.host).unwrap();
    vm.set_program(program);
    vm
}

/// Fails with every complaint that `judge` has about any case.
fn assert_each(judge: impl Fn(&Case) -> anyhow::Result<()> + Sync) {
    let complaint = |case: &Case| Some(format!("{}: {:#}", case.file, judge(case).err()?));
    let complaints: Vec<_> = CASES.par_iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{} of {} cases fail:\n{}", complaints.len(), CASES.len(), complaints.join("\n"));
}
