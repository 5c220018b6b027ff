//! `jvmspec run --init-report`.

use std::process::Command;

fn run(source: &str) -> (String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jvmspec")).args(["run", "--init-report", source]).output().unwrap();
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_cycle_shows_a_field_before_its_initializer() {
    let (stdout, report) = run("examples/InitCycle.java");
    assert_eq!(stdout, "101 200 100 1\n");
    let expected = "\
The program's classes, in the order in which their initialization began:
   1. InitCycle: the main class
   2. A: getstatic A.a1 at InitCycle.main(InitCycle.java:14)
   3.   B: getstatic B.b1 at A.<clinit>(InitCycle.java:4)
It ended in this order: InitCycle, B, A
warning: cycle A -> B -> A
    B needs A for getstatic A.a2 at B.<clinit>(InitCycle.java:10), and goes on without waiting
    two threads can deadlock if one begins with A and the other with B
warning: B.b2 reads A.a2 as 0 at B.<clinit>(InitCycle.java:10)
    before its initializer ran at A.<clinit>(InitCycle.java:5)
";
    assert_eq!(report.replace("InitCycle$", ""), expected);
}

#[test]
fn each_trigger_is_named_and_only_faults_are_warned_of() {
    let report = run("tests/it/explore/Initializers.java").1.replace("Initializers$", "");
    for part in [
        "Derived: new Derived at Initializers.main",
        "  Base: superclass of Derived",
        "  Greeter: superinterface with a default method of Derived",
        "Failing (failed with java.lang.ArithmeticException): a call of java.lang.Class.forName at ",
        ", in thread \"loader\"",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
    let warnings: Vec<&str> = report.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    let early = "Counted.FIRST reads Counted.count as 0 at Counted.<init>(Initializers.java:6)";
    assert_eq!(warnings, [early, "cycle Quiet -> Peer -> Quiet", "cycle Shape -> Point -> Shape"], "{report}");
    assert!(report.contains("two threads can deadlock if one begins with Shape and the other with Point"), "{report}");
}
