//! Every opcode is executed by some case, and throws in some case each exception that its page lists.

use super::{CASES, MAX_STEPS, start};
use jvmspec::conformance::Case;
use jvmspec::jdk::Stop;
use jvmspec::model::machine::{Machine, MethodId, Pending};
use jvmspec::model::step::{Action, next_action};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// An opcode, and either [`EXECUTES`] or something that it throws, as `spec-index/opcodes.tsv` names it.
type Observation = (u8, String);

const EXECUTES: &str = "execution";

/// Steps through the case's own code. An exception counts only where that code first meets it.
fn observe(case: &Case) -> BTreeSet<Observation> {
    let (mut vm, classes) = (start(case).vm, case.classes());
    let is_own = |m: &Machine, method: MethodId| {
        m.code(method).is_some() && classes.contains_key(&m.class(m.method(method).class).name().to_string())
    };
    let (mut seen, mut exceptions) = (BTreeSet::new(), BTreeSet::new());
    let (mut latest, mut latest_at_depth) = (0, BTreeMap::new());
    while vm.run_watching(MAX_STEPS, Some(&is_own)) == Stop::Reached && vm.steps < MAX_STEPS {
        let place = (vm.thread.id, vm.thread.stack.depth());
        if let Action::Execute { opcode, .. } = next_action(&vm) {
            latest = opcode;
            latest_at_depth.insert(place, opcode);
            seen.insert((opcode, EXECUTES.into()));
        } else if let Some(Pending::Thrown(exception)) = vm.thread.pending_exception
            && exceptions.insert(vm.heap.identity(exception))
        {
            let class = vm.class(vm.heap.class_of(exception)).java_name();
            let name = class.rsplit('.').next().unwrap();
            // What athrow throws for a monitor comes after its frame is gone.
            let opcode = if name == "IllegalMonitorStateException" { latest } else { latest_at_depth[&place] };
            seen.extend(kind(case, name).into_iter().chain([name]).map(|what| (opcode, what.to_owned())));
        }
        vm.step();
    }
    seen
}

/// The procedure whose failure this error is. Both can end in a `NoClassDefFoundError`, and the case says which.
fn kind(case: &Case, error: &str) -> Option<&'static str> {
    let resolves = case.header.sections.iter().any(|section| section.starts_with("JVMS §5.4.3"));
    match error {
        "ExceptionInInitializerError" => Some("initialization"),
        "NoSuchFieldError" | "NoSuchMethodError" | "BootstrapMethodError" => Some("resolution"),
        "NoClassDefFoundError" if resolves => Some("resolution"),
        _ => None,
    }
}

#[test]
fn each_opcode_and_each_listed_exception_has_a_case() {
    let seen: BTreeSet<_> = CASES.par_iter().flat_map_iter(observe).collect();
    let rows: Vec<_> = include_str!("../../../spec-index/opcodes.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 202);
    let mut missing = Vec::new();
    for row in rows {
        let [opcode, mnemonic, _, linking, run_time] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let wanted = [EXECUTES, linking, run_time].into_iter().flat_map(|list| list.split_terminator(','));
        let unseen = wanted.filter(|&what| !seen.contains(&(opcode.parse().unwrap(), what.to_owned())));
        missing.extend(unseen.map(|what| format!("{mnemonic}: {what}")));
    }
    assert!(missing.is_empty(), "no case shows {missing:#?}");
}
