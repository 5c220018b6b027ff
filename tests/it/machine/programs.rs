//! Whole programs print what HotSpot prints.

use jvmspec::jdk::{Jdk, report};
use jvmspec::launch::{Main, Program};
use std::process::Command;

/// What HotSpot prints for each program, given the argument 2.
const OUTPUTS: [(&str, &str); 8] = [
    ("Fib", "35422\n"),
    ("Guards", "133657591\n474\n"),
    ("Orbit", "4613996539057422622\n"),
    ("Sieve", "35968\n"),
    ("Trees", "32766\n"),
    ("Words", "2412436453526810885\n"),
    ("InitCycle", "101 200 100 1\n"),
    ("LostUpdate", "4\n"),
];

#[test]
fn the_kernels_and_examples_print_what_hotspot_does() {
    let (folder, jdk) = (tempfile::tempdir().unwrap(), Jdk::locate(None).unwrap());
    let kernels = std::fs::read_dir("benches/kernels").unwrap().map(|entry| entry.unwrap().path());
    let mut javac = Command::new(jdk.tool("javac"));
    javac.args(["--release", "8", "-Xlint:-options", "-d"]).arg(folder.path()).args(kernels);
    assert!(javac.args(["examples/InitCycle.java", "examples/LostUpdate.java"]).status().unwrap().success());
    let (_, program) = super::load(&["-cp", folder.path().to_str().unwrap(), "Fib", "2"]);
    let start = super::booted(&jdk, program.clone());
    for (name, output) in OUTPUTS {
        let mut vm = start.clone();
        vm.set_program(Program { main: Main::Class(name.into()), ..program.clone() });
        vm.run();
        assert_eq!(
            (String::from_utf8(vm.host.stdout()).unwrap().as_str(), report::exit_status(&vm)),
            (output, 0),
            "{name}"
        );
    }
}

#[test]
fn running_out_of_stack_or_heap_can_be_caught() {
    let (jdk, program) = super::load(&["-Xss200k", "-Xmx8m", "tests/it/machine/Limits.java"]);
    let mut vm = super::booted(&jdk, program);
    vm.run();
    assert_eq!(String::from_utf8(vm.host.stdout()).unwrap(), "true\nJava heap space\n".repeat(2));
}

#[test]
fn a_budget_ends_the_run_with_its_own_status() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_jvmspec")).args(["run", "--max-steps", "1000", "Main"]).output().unwrap();
    assert_eq!(output.status.code(), Some(73));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the budget is spent after 1000 steps"));
}
