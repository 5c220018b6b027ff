//! `jvmspec explore` as users call it.

use serde_json::Value;
use std::process::Command;

fn explore(args: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jvmspec")).arg("explore").args(args).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_lost_update_prints_2_3_or_4() {
    let (status, stdout) = explore(&["--json", "--all", "examples/LostUpdate.java"]);
    let lines: Vec<Value> = stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of_kind = |kind: &'static str| lines.iter().filter(move |line| line["kind"] == kind);
    assert_eq!(of_kind("outcome").map(|line| &line["stdout"]).collect::<Vec<_>>(), ["2\n", "3\n", "4\n"]);
    let race = of_kind("race").next().unwrap();
    assert_eq!(race["variable"], "LostUpdate.count");
    assert_eq!(race["accesses"][1]["at"], "LostUpdate.run(LostUpdate.java:5)");
    assert_eq!((status, &of_kind("summary").next().unwrap()["complete"]), (Some(1), &Value::Bool(true)));
}

#[test]
fn the_status_tells_a_complete_search_from_one_that_gave_up() {
    let (status, stdout) = explore(&["examples/Hello.java"]);
    assert!(
        status == Some(0) && stdout.contains("is complete") && stdout.contains("sequentially consistent"),
        "{stdout}"
    );
    let (status, stdout) = explore(&["--max-states", "5", "examples/Philosophers.java", "swapped"]);
    assert!(status == Some(2) && stdout.contains("NOT complete: --max-states"), "{stdout}");
}

#[test]
fn run_and_trace_replay_a_weak_outcome() {
    let program = ["tests/it/explore/Weak.java", "finals"];
    let lines = explore(&[&["--json", "--all"], &program[..]].concat()).1;
    let weak = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).find(|line| line["weak"] == true);
    for (command, printed) in [("run", "10\n"), ("trace", r#""stdout":"10\n""#)] {
        let words = [command, "--schedule", weak.as_ref().unwrap()["schedule"].as_str().unwrap()];
        let (status, output) = crate::jvmspec(".".as_ref(), &[&words[..], &program].concat());
        assert!(status == 0 && output.contains(printed), "{command}: {output}");
    }
}
