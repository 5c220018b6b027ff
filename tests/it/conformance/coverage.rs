//! Every opcode is executed by some case, and throws in some case each exception that its page lists. This is read
//! from the recorded traces, whose every step the model is shown to take too.

use super::{CASES, read_trace};
use jvmspec::conformance::{Case, Ending, Standing};
use std::collections::BTreeSet;

const EXECUTION: &str = "execution";

/// Each mnemonic that a case executes, and the one that ends it with what it throws, as `opcodes.tsv` names that.
fn observe(case: &Case) -> Vec<(String, String)> {
    let (steps, outcome) = read_trace(case).unwrap();
    if case.header.standing(&outcome) == Some(Standing::Departure) {
        return Vec::new();
    }
    let mut seen: Vec<_> = steps.iter().map(|step| (step.get().op.unwrap(), EXECUTION)).collect();
    if let Ending::Uncaught(class) = &outcome.ending {
        let name = class.rsplit('.').next().unwrap();
        // An initializer or a bootstrap method takes steps of its own, after the instruction that it fails.
        let is_nested = matches!(name, "ExceptionInInitializerError" | "BootstrapMethodError");
        let mut steps = steps.iter().map(|step| step.get());
        let thrower = steps.rfind(|step| !is_nested || step.method.unwrap().starts_with("Main.main("));
        seen.extend(thrower.and_then(|step| step.op).into_iter().flat_map(|op| [(op, name), (op, cause(case, name))]));
    }
    seen.into_iter().map(|(op, what)| (op.into(), what.into())).collect()
}

/// The procedure whose failure an error is. Both can end in a `NoClassDefFoundError`, and the case says which.
fn cause(case: &Case, error: &str) -> &'static str {
    let resolves = case.header.sections.iter().any(|section| section.starts_with("JVMS §5.4.3"));
    match error {
        "ExceptionInInitializerError" => "initialization",
        "NoSuchFieldError" | "NoSuchMethodError" | "BootstrapMethodError" => "resolution",
        "NoClassDefFoundError" if resolves => "resolution",
        _ => EXECUTION,
    }
}

#[test]
fn each_opcode_and_each_listed_exception_has_a_case() {
    let seen: BTreeSet<_> = CASES.iter().flat_map(observe).collect();
    let rows: Vec<_> = include_str!("../../../spec-index/opcodes.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 202);
    let mut missing = Vec::new();
    for row in rows {
        let [_, mnemonic, _, linking, run_time] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let wanted = [EXECUTION, linking, run_time].into_iter().flat_map(|list| list.split_terminator(','));
        missing.extend(wanted.map(|what| (mnemonic.into(), what.into())).filter(|pair| !seen.contains(pair)));
    }
    assert!(missing.is_empty(), "no case shows {missing:?}");
}
