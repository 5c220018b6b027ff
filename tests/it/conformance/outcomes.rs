//! The model ends each case as its header says.

use super::{assert_each, start};
use anyhow::{Result, bail, ensure};
use jvmspec::conformance::{Ending, Outcome, Standing};
use jvmspec::jdk::{Vm, report};
use jvmspec::model::machine;

/// Far more steps than any case needs, so that one that hangs fails.
const MAX_STEPS: u64 = 200_000_000;

fn outcome(mut vm: Vm) -> Result<Outcome> {
    vm.run_until(MAX_STEPS);
    let ending = match vm.ending.as_deref() {
        Some(machine::Ending::Exit(status)) => Ending::Exit(*status),
        Some(machine::Ending::Uncaught { class, .. }) => Ending::Uncaught(class.clone()),
        _ => bail!(report::explain(&vm).unwrap_or_default()),
    };
    Ok(Outcome { stdout: String::from_utf8(vm.host.stdout().to_vec())?, ending })
}

#[test]
fn the_model_gives_each_expected_outcome() {
    assert_each(|case| {
        let (found, wanted) = (outcome(start(case).vm)?, case.header.default_outcome());
        ensure!(found == *wanted, "wanted {wanted}, found {found}");
        Ok(())
    });
}

#[test]
fn a_strict_model_follows_the_letter() {
    assert_each(|case| {
        if *case.header.default_outcome() != case.header.expected {
            let mut vm = start(case).vm;
            vm.choose(|choices| choices.strict = true);
            let found = outcome(vm)?;
            ensure!(found == case.header.expected, "wanted {}, found {found}", case.header.expected);
        }
        Ok(())
    });
}

#[test]
fn without_structured_locking_the_model_gives_the_permitted_outcome() {
    assert_each(|case| {
        if case.header.remark.as_deref() == Some("monitor-unbalanced") {
            let mut vm = start(case).vm;
            vm.choose(|choices| choices.structured_locking = false);
            let found = outcome(vm)?;
            ensure!(case.header.standing(&found) == Some(Standing::Permitted), "found {found}");
        }
        Ok(())
    });
}
