//! `fuzz` and `reduce`.

use crate::diff::faults::faulty_vm;
use crate::diff::java;
use crate::jvmspec;
use jvmspec::asm::Op;
use jvmspec::fuzz::{BLOCK, Corpus, Coverage, Generator, LISTED, NEWEST_VERSION, Oracle, Source};
use jvmspec::jdk::Jdk;
use serde_json::Value;
use std::fs;
use std::path::Path;

/// The exit status, the findings and the totals of a campaign.
fn fuzz(folder: &Path, args: &[&str]) -> (i32, Vec<Value>, Value) {
    let (status, text) = jvmspec(folder, &[&["fuzz", "--json"], args].concat());
    let mut lines: Vec<Value> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let totals = lines.pop().unwrap_or_else(|| panic!("{text}"));
    (status, lines, totals)
}

fn folder() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("é a").tempdir().unwrap()
}

#[test]
fn cases_reach_every_opcode_and_nearly_every_listed_exception() {
    let jdk = Jdk::locate(None).unwrap();
    let generator = Generator::new(&jdk, 0, NEWEST_VERSION, Corpus::default());
    let (source, mut covered) = (Source { generator, oracle: Oracle::new(&jdk).unwrap() }, Coverage::default());
    for block in 0..16 {
        covered.extend(&source.cases(block * BLOCK..(block + 1) * BLOCK).unwrap().1);
    }
    assert_eq!(Vec::from_iter(Op::all().filter(|&op| !covered.opcodes.contains(op))), []);
    assert!(covered.missed().count() * 20 <= LISTED.len(), "{:?}", Vec::from_iter(covered.missed()));
}

#[test]
fn a_case_follows_from_its_seed_and_number() {
    let show = |seed, number| jvmspec(Path::new("."), &["fuzz", "--seed", seed, "--show", number]);
    let case = show("7", "300");
    assert!(case.0 == 0 && case.1.contains(".method"), "{}", case.1);
    assert_eq!(case, show("7", "300"));
    assert_ne!(case.1, show("8", "300").1);
}

#[test]
fn the_vm_of_the_jdk_breaks_no_rule() {
    for mode in [&[][..], &["--no-loaders"]] {
        let (folder, vm) = (folder(), java(""));
        let (status, findings, totals) =
            fuzz(folder.path(), &[&["--vm", &vm, "--cases", "512", "-o", "out"], mode].concat());
        assert_eq!((status, &totals["cases"], &totals["unexamined"]), (0, &512.into(), &0.into()), "{findings:?}");
        assert!(findings.iter().all(|finding| finding["remark"].is_string()), "{findings:?}");
    }
}

#[test]
fn a_planted_fault_is_found_reduced_and_shown_by_its_folder() {
    for opcode in ["irem", "d2l", "iaload"] {
        let (folder, vm) = (folder(), faulty_vm(opcode));
        let (status, findings, _) = fuzz(folder.path(), &["--vm", &vm, "--cases", "512", "-o", "out"]);
        let found = findings.iter().find(|finding| finding["clause"] == format!("JVMS §6.5.{opcode}"));
        let found = folder.path().join(found.unwrap_or_else(|| panic!("{findings:?}"))["folder"].as_str().unwrap());
        let text = fs::read_to_string(found.join("Main.j")).unwrap();
        assert!(status == 1 && text.lines().count() <= 40 && text.contains(opcode), "{text}");
        assert_eq!(jvmspec(&found, &["diff", "--vm", &vm, "Main.j"]).0, 1);
    }
}

#[test]
fn shards_and_resumed_runs_give_the_findings_of_one_run() {
    let (folder, vm) = (folder(), faulty_vm("lushr"));
    let run = |more: &[&str]| fuzz(folder.path(), &[&["--vm", &vm], more].concat());
    let gist = |(status, mut findings, totals): (i32, Vec<Value>, Value)| {
        findings.iter_mut().for_each(|finding| finding["folder"] = Value::Null);
        (status, findings, totals["families"].clone())
    };
    let whole = gist(run(&["--cases", "512", "-o", "whole"]));
    assert_eq!(whole.0, 1);

    run(&["--cases", "512", "--shard", "1/2", "-o", "one"]);
    run(&["--cases", "512", "--shard", "2/2", "-o", "two"]);
    assert_eq!(gist(fuzz(folder.path(), &["--merge", "two", "one", "-o", "merged"])), whole);

    run(&["--cases", "256", "-o", "resumed"]);
    fs::write(folder.path().join("resumed/notes.txt"), "mine").unwrap();
    assert_eq!(gist(run(&["--cases", "512", "-o", "resumed"])), whole);
    assert_eq!(fs::read_to_string(folder.path().join("resumed/notes.txt")).unwrap(), "mine");

    let (status, text) = jvmspec(folder.path(), &["fuzz", "--vm", &vm, "--seed", "1", "-o", "whole"]);
    assert!(status == 2 && text.contains("another campaign, with seed 0 in place of 1"), "{text}");
}

#[test]
fn a_file_of_the_user_is_not_taken_for_a_campaign() {
    let folder = folder();
    fs::write(folder.path().join("campaign.json"), "{}").unwrap();
    let (status, text) = jvmspec(folder.path(), &["fuzz", "--vm", &java(""), "--cases", "1", "-o", "."]);
    assert!(status == 2 && text.contains("campaign.json"), "{text}");
    assert_eq!(fs::read_to_string(folder.path().join("campaign.json")).unwrap(), "{}");
}

const WORKLOAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/diff/Workload.java");

#[test]
fn reducing_keeps_the_instruction_at_fault() {
    let (folder, vm) = (folder(), faulty_vm("ishl"));
    let (status, report) = jvmspec(folder.path(), &["reduce", "--vm", &vm, "-o", "Small.j", WORKLOAD]);
    let text = fs::read_to_string(folder.path().join("Small.j")).unwrap();
    assert!(status == 1 && report.contains("JVMS §6.5.ishl") && text.lines().count() <= 40, "{report}{text}");
    let (status, report) = jvmspec(folder.path(), &["reduce", "--vm", &java(""), "Small.j"]);
    assert!(status == 2 && report.contains("nothing to keep"), "{report}");
}

#[test]
fn reducing_keeps_a_command_passing() {
    let test = format!("sh -c '\"$0\" disasm \"$1/$2.class\" | grep -q lushr' {:?}", env!("CARGO_BIN_EXE_jvmspec"));
    let (status, text) = jvmspec(folder().path(), &["reduce", "--test", &test, WORKLOAD]);
    assert!(status == 0 && text.contains("lushr") && text.lines().count() <= 20, "{text}");
}

#[test]
fn a_finished_campaign_says_what_the_vm_does_now() {
    let folder = folder();
    let build = |vm: String| fs::write(folder.path().join("inner"), format!("exec {vm} \"$@\"")).unwrap();
    let run = || fuzz(folder.path(), &["--vm", "sh outer", "--cases", "256", "-o", "out"]);
    fs::write(folder.path().join("outer"), r#". "$(dirname "$0")/inner""#).unwrap();
    build(java(""));
    assert_eq!(run().0, 0);
    build(faulty_vm("lushr"));
    let (status, mut findings, _) = run();
    findings.retain(|finding| finding["clause"] == "JVMS §6.5.lushr");
    let (mut shell, text) = (std::process::Command::new("sh"), |key: &str| findings[0][key].as_str().unwrap());
    let shown = shell.args(["-c", text("command")]).current_dir(folder.path().join(text("folder"))).output().unwrap();
    assert!(status == 1 && shown.status.success() && !shown.stdout.is_empty(), "{shown:?}");
    assert!(folder.path().join("out/campaign.1.json").is_file());
}

#[test]
fn a_reduced_case_keeps_its_main_method_and_does_not_grow() {
    let (folder, text) =
        (folder(), ".class public Main\n.method public static main([Ljava/lang/String;)V\nreturn\n.end method\n");
    fs::write(folder.path().join("Small.j"), text).unwrap();
    for case in ["Small.j", WORKLOAD] {
        let (status, _) = jvmspec(folder.path(), &["reduce", "--test", "true", "-o", "Out.j", case]);
        let reduced = fs::read_to_string(folder.path().join("Out.j")).unwrap();
        assert!(
            status == 0 && reduced.contains(" main(") && (case == WORKLOAD || reduced.lines().count() <= 4),
            "{reduced}"
        );
    }
}
