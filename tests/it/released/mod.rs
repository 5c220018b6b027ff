//! Files that release 0.1.0 writes open in this build, and give the same results at the same steps.
//!
//! A position holds the JDK's classes, so none is stored. `./x released` builds that release and runs these tests.

use crate::diff::{faults::faulty_vm, java};
use jvmspec::launch::ProgramArgs;
use serde_json::{Value, json};
use std::fs;
use std::io::{Seek, Write};
use std::process::Command;
use tempfile::TempDir;

/// One of the two builds.
#[derive(Clone, Copy)]
enum Build {
    Released,
    Current,
}

use Build::*;

/// A folder with the classes of `Busy.java` and what it reads, in which both builds run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = tempfile::tempdir().unwrap();
        let mut line = ProgramArgs::new([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/released/Busy.java")]).unwrap();
        line.local_names = true;
        line.load().unwrap().1.write_classes(&folder.path().join("classes")).unwrap();
        fs::write(folder.path().join("in.txt"), "file").unwrap();
        Folder(folder)
    }

    /// The exit status, and the lines of standard output that are JSON.
    #[track_caller]
    fn run(&self, build: Build, args: &[&str], input: &str) -> (i32, Vec<Value>) {
        let binary = match build {
            Released => std::env::var_os("JVMSPEC_RELEASED").expect("run these tests with `./x released`"),
            Current => env!("CARGO_BIN_EXE_jvmspec").into(),
        };
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.replace("; ", "\n").as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = Command::new(binary).args(args).current_dir(&self.0).stdin(stdin).output().unwrap();
        let lines = output.stdout.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let status = output.status.code().unwrap();
        assert!(
            status < 2,
            "{args:?} with {input:?}: {}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
        (status, lines.collect())
    }

    /// What the program writes, and the step, thread and variables that each command leaves.
    #[track_caller]
    fn step(&self, build: Build, args: &[&str], commands: &str) -> Vec<Value> {
        let texts =
            |values: &Value| Vec::from_iter(values.as_array().into_iter().flatten().map(|it| it["text"].clone()));
        let gist = |line: Value| match &line["frame"] {
            _ if line["output"].is_string() => line,
            frame => {
                let variables = [texts(&frame["locals"]), texts(&frame["stack"])];
                json!([line["command"], line["step"], line["thread"], frame["pc"], variables])
            }
        };
        self.run(build, &[&["step", "--json"], args].concat(), commands).1.into_iter().map(gist).collect()
    }
}

#[track_caller]
fn assert_same(what: &str, current: &[Value], released: &[Value]) {
    assert!(!released.is_empty(), "{what}");
    current.iter().zip(released).for_each(|(current, released)| assert_eq!(current, released, "{what}"));
    assert_eq!(current.len(), released.len(), "{what}");
}

const BUSY: [&str; 5] = ["--stdin", "in.txt", "-cp", "classes", "Busy"];

/// Where a position is saved, and the commands that lead there.
const POSITIONS: [(&str, &str); 13] = [
    ("the first step", "goto boot"),
    ("the JDK's start-up", "goto 100000"),
    ("an object that is not initialized", "until made"),
    ("a deep stack", "until bottom; tick"),
    ("a class loader", "until bottom; until java.lang.ClassLoader.defineClass; tick 3"),
    ("a class that is being derived", "break init Busy$Late; c; delete; rt 3"),
    ("an initializer", "until Busy$Late.<clinit>; tick 2"),
    ("the linking of a call site", "until Busy$Point.toString; tick 500"),
    ("a raised exception", "catch ArithmeticException; c; delete"),
    ("a thrown exception", "until divide; catch NumberFormatException; c; delete"),
    ("open files", "until opened"),
    ("threads that wait", "until waiting"),
    (
        "edits and breakpoints",
        "break divide if b == 0; c; set b = 5; set Busy.count = 3; watch Busy.count; b waiting; si",
    ),
];

#[test]
#[ignore = "needs the released build"]
fn positions_have_their_future_and_their_past() {
    let folder = Folder::new();
    for (what, commands) in POSITIONS {
        folder.step(Released, &BUSY, &format!("{commands}; save old"));
        let onwards = "tick 0; tick; tick 5; tick 1000; c; c; delete; goto end";
        let released = folder.step(Released, &["--resume", "old"], onwards);
        assert_same(what, &folder.step(Current, &["--resume", "old"], onwards), &released);
        folder.step(Current, &["--resume", "old"], "save new");
        assert_same(what, &folder.step(Current, &["--resume", "new"], onwards), &released);

        let [current, released] =
            [Current, Released].map(|build| folder.step(build, &["--resume", "old"], "rt; rt 50"));
        assert_same(what, &current, &released);
    }
}

#[test]
#[ignore = "needs the released build"]
fn programs_keep_their_step_numbers() {
    let (folder, commands) = (Folder::new(), "tick 0; until bottom; until divide; until opened; until waiting; c");
    for flags in [&[][..], &["--seed", "3"]] {
        let current = folder.step(Current, &[&["--clock-rate", "10"], flags, &BUSY].concat(), commands);
        let released = folder.step(Released, &[flags, &BUSY].concat(), commands);
        assert_same("a run", &current, &released);
    }
}

fn example(name: &str) -> String {
    format!("{}/examples/{name}.java", env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[ignore = "needs the released build"]
fn traces_agree_and_are_written_the_same() {
    let (folder, tour, vm) = (Folder::new(), example("Tour"), java(""));
    let [current, released] = [Current, Released].map(|build| folder.run(build, &["trace", &tour], "").1);
    assert_same("a trace", &current[1..], &released[1..]);
    // The tour prints the name of the VM, on which a trace alone allows no verdict.
    for words in [&[&*tour][..], &["--vm", &vm, &example("InitCycle")]] {
        folder.run(Released, &[&["trace", "-o", "old.jsonl"], words].concat(), "");
        let lines = fs::read_to_string(folder.0.path().join("old.jsonl")).unwrap().lines().count();
        let (status, report) = folder.run(Current, &["check", "--json", "old.jsonl"], "");
        assert_eq!((status, &report[0]["steps"]), (0, &json!(lines - 2)));
    }
}

#[test]
#[ignore = "needs the released build"]
fn schedules_lead_to_their_outcomes() {
    let folder = Folder::new();
    for program in ["LostUpdate", "InitCycle", "Philosophers"].map(example) {
        let lines = folder.run(Released, &["explore", "--json", &program], "").1;
        let schedules: Vec<_> = lines.iter().filter_map(|line| line["schedule"].as_str()).collect();
        assert!(!schedules.is_empty(), "{program}");
        for schedule in schedules.into_iter().take(3) {
            // At a deadlock, which of its threads is shown is no part of the outcome.
            let outcome = |line: Value| if line.is_array() { line[1].clone() } else { line };
            let replay = |build| -> Vec<_> {
                folder.step(build, &["--schedule", schedule, &program], "c").into_iter().map(outcome).collect()
            };
            assert_same(schedule, &replay(Current), &replay(Released));
        }
    }
}

#[test]
#[ignore = "needs the released build"]
fn campaigns_go_on_and_merge_with_their_findings() {
    let (folder, vm) = (Folder::new(), faulty_vm("lushr"));
    let fuzz = |build, args: &[&str]| {
        let (status, lines) = folder.run(build, &[&["fuzz", "--json"], args].concat(), "");
        assert_eq!(status, 1);
        lines
    };
    let gist = |lines: &[Value]| {
        Vec::from_iter(
            lines.iter().map(|line| json!(["verdict", "clause", "count", "cases", "families"].map(|key| &line[key]))),
        )
    };
    let half = fuzz(Released, &["--vm", &vm, "--cases", "256", "-o", "half"]);
    assert_same("a merge", &gist(&fuzz(Current, &["--merge", "half", "-o", "merged"])), &gist(&half));
    let finding = half.iter().find(|line| line["clause"] == "JVMS §6.5.lushr").unwrap()["folder"].as_str().unwrap();
    assert_eq!(folder.run(Current, &["diff", "--vm", &vm, finding], "").0, 1);

    let whole = fuzz(Released, &["--vm", &vm, "--cases", "512", "-o", "whole"]);
    assert_same("a campaign", &gist(&fuzz(Current, &["--vm", &vm, "--cases", "512", "-o", "half"])), &gist(&whole));
}
