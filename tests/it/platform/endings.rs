//! Deadlocks, bad accesses, schedules and Ctrl-C.

use super::{CLASSES, model, run, text};
use rustix::process::{Pid, Signal, kill_process};
use std::io::Read;
use std::process::Stdio;

fn reports(choice: &str, status: i32, parts: &[&str]) {
    let output = run(&["Endings", choice]);
    let report = text(&output.stderr);
    assert!(output.status.code() == Some(status) && parts.iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_deadlock_says_who_holds_and_wants_what() {
    let main = "\"main\" is parked for java.util.concurrent.locks.ReentrantLock";
    let other = "\"other\" wants the monitor of Endings.class, held by \"main\"";
    reports("deadlock", 72, &[main, "held by \"other\"\n    holds the monitor of Endings.class", other]);
}

#[test]
fn a_bad_access_through_unsafe_is_reported() {
    reports("object", 70, &["8 bytes at offset 20 lies outside the object int[]", "at Endings.main("]);
    reports("forged", 70, &["mixes references with other values"]);
    reports("block", 70, &["outside", "at Endings.main("]);
}

#[test]
fn an_exception_from_the_handler_of_last_resort_is_named() {
    reports("handler", 1, &["Exception: java.lang.Error thrown from the UncaughtExceptionHandler in thread \"main\""]);
}

#[test]
fn linking_that_begins_on_a_full_stack_spoils_no_class() {
    assert_eq!(text(&run(&["Endings", "brink"]).stdout), "Deep[number=1]\n");
}

#[test]
fn a_seed_picks_one_schedule() {
    let orders = ["1", "1", "2", "3"].map(|seed| text(&run(&["--seed", seed, "Endings", "race"]).stdout));
    assert_eq!((orders[0].len(), &orders[0]), (801, &orders[1]));
    assert!(orders.iter().any(|order| *order != orders[0]), "{orders:?}");
}

#[test]
fn a_program_that_no_signal_concerns_is_deadlocked_when_it_waits_for_ever() {
    reports("alone", 72, &["\"main\" waits to be notified"]);
}

#[test]
fn a_waiting_program_answers_a_signal() {
    for (choice, status, expected) in [("sleep", 143, "hook\n"), ("join", 143, "hook\n"), ("handled", 0, "handled\n")] {
        let mut child = model(&["-cp", &CLASSES, "Endings", choice]).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut rest) = (child.stdout.take().unwrap(), String::new());
        output.read_exact(&mut [0; "ready\n".len()]).unwrap();
        // By now it has had the time to take itself for deadlocked.
        std::thread::sleep(std::time::Duration::from_millis(100));
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        output.read_to_string(&mut rest).unwrap();
        assert_eq!((child.wait().unwrap().code(), &*rest), (Some(status), expected), "{choice}");
    }
}
