//! Weak outcomes, and the options of a search.

use super::{expect_with, load, machine, outcomes, search};
use jvmspec::explore::{Allowed, End, Goal, Limit, Options, Schedule, allows, explore};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::Program;
use std::sync::LazyLock;
use std::time::Duration;

fn case(name: &str) -> Vm {
    static CASES: LazyLock<(Jdk, Program)> = LazyLock::new(|| load("tests/it/explore/Weak.java"));
    machine(&CASES, &[name])
}

/// The outcomes must be `usual` and `weak`, each marked as what it is, with nothing left out.
#[track_caller]
fn expect(name: &str, usual: &[&str], weak: &[&str], races: &[&str]) {
    let mut report = expect_with(&case(name), Options::default(), &[usual, weak].concat(), races);
    report.outcomes.retain(|outcome| outcome.weak);
    assert_eq!(
        (Vec::from_iter(outcomes(&report)), report.uncovered),
        (weak.iter().map(|&it| it.into()).collect(), vec![])
    );
}

#[test]
fn only_volatiles_and_full_fences_keep_a_store_before_a_load() {
    let usual = ["01", "10", "11"];
    expect("storesPlain", &usual, &["00"], &["Weak.x", "Weak.y"]);
    expect("storesReleased", &usual, &["00"], &[]);
    expect("storesVolatile", &usual, &[], &[]);
    expect("storesFenced", &usual, &[], &[]);
}

#[test]
fn an_opaque_flag_publishes_nothing_without_fences() {
    expect("messageOpaque", &["00", "11"], &["10"], &["Weak.x"]);
    expect("messageFenced", &["00", "11"], &[], &[]);
    expect("messageLazy", &["00", "11"], &[], &[]);
}

#[test]
fn plain_reads_go_back_and_tear_but_finals_hold() {
    expect("twoReads", &["00", "01", "11"], &["10"], &["Weak.x"]);
    expect("halves", &["00", "11"], &["01", "10"], &["Weak.wide"]);
    expect("finals", &["00", "11"], &["10"], &["Weak$Box.loose", "Weak.box"]);
    expect("thinAir", &["00"], &[], &[]);
}

#[test]
fn a_volatile_read_after_a_race_may_be_early_and_the_report_says_what_it_leaves_out() {
    let report = expect_with(&case("raceBeforeVolatile"), Options::default(), &["00", "01", "11", "10"], &["Weak.x"]);
    assert_eq!(report.uncovered, ["a read that comes before a volatile write of Weak.u"]);
}

#[test]
fn only_a_plain_loop_may_never_see_its_flag() {
    expect("spinPlain", &["00"], &["<Endless>"], &["Weak.x"]);
    expect("spinOpaque", &["00"], &[], &[]);
}

#[test]
fn a_search_that_leaves_out_load_buffering_is_not_complete() {
    let report = search(&case("loadsOpaque"), Options::default());
    assert_eq!(report.limit, Some(Limit::Uncovered));
    assert!(report.uncovered[0].contains("load buffering"), "{report}");
}

#[test]
fn a_read_cannot_be_made_to_see_what_nobody_wrote() {
    let report = search(&case("twoReads"), Options::default());
    let schedule = report.outcomes.iter().find(|outcome| outcome.weak).unwrap().schedule.to_string();
    let forged: Schedule = schedule.replace("w1=0", "w1=42").parse().unwrap();
    assert!(forged.install(&mut case("twoReads")).unwrap_err().to_string().contains("`w1=42` is not possible"));
}

#[test]
fn a_long_time_out_expires_only_when_nothing_else_helps() {
    expect("pool", &["2"], &[], &[]);
    expect("spinnerAwaitsTimeout", &["false"], &[], &[]);
}

#[test]
fn two_tasks_of_the_common_pool_race_by_default() {
    let report = jvmspec::explore::explore(case("commonPool"), &Options::default(), &mut |_| {});
    assert!(report.races.iter().any(|race| race.variable == "Weak.x"));
}

#[test]
fn options_add_wake_ups_allow_races_and_set_the_processors() {
    let options = Options::default;
    expect_with(&case("waitsOnce"), Options { spurious_wakeups: true, ..options() }, &["0", "1"], &[]);
    expect_with(&case("processors"), Options { processors: Some(7), ..options() }, &["7"], &[]);
    let allowing = |name: &str| search(&case("storesPlain"), Options { allowed_races: vec![name.into()], ..options() });
    assert!(allowing("Weak.x").has_finding() && !allowing("Weak").has_finding());
}

#[test]
fn a_failure_is_told_step_by_step() {
    let report = search(&case("losesUpdate"), Options::default());
    let failure = report.outcomes.iter().find(|outcome| outcome.end == End::Exit { status: 3 }).unwrap();
    let on_u = failure.steps.iter().filter(|step| step.variable.as_deref() == Some("Weak.u"));
    let told = Vec::from_iter(on_u.map(|step| format!("{} {}", step.action, step.value.as_deref().unwrap())));
    assert_eq!(told, ["reads 0", "reads 0", "writes 1", "writes 1", "reads 1"], "{report}");
    assert!(report.has_finding());
}

#[test]
fn a_deadlock_names_the_exception_that_has_ended_main() {
    expect("diesWithLock", &["<Deadlock><java.lang.IllegalStateException>"], &[], &[]);
}

#[test]
fn samples_find_a_failure_among_too_many_threads_to_search() {
    let report = explore(case("crowd"), &Options { samplers: 1, ..Options::default() }, &mut |_| {});
    assert!(report.has_finding() && report.limit == Some(Limit::Finding), "{report}");
}

#[test]
fn an_outcome_of_another_vm_is_allowed_or_forbidden() {
    let ask = |name, stdout: &str, status| {
        allows(case(name), &Goal { stdout: stdout.into(), status, exception: None }, Duration::MAX)
    };
    assert!(matches!(ask("storesPlain", "00\n", Some(0)), Allowed::Yes { races, .. } if !races.is_empty()));
    assert!(matches!(ask("storesVolatile", "00\n", Some(0)), Allowed::No));
    assert!(matches!(ask("spinPlain", "", None), Allowed::Yes { races, .. } if races == ["Weak.x"]));
    assert!(matches!(ask("loadsOpaque", "11\n", Some(0)), Allowed::Undecided(_)));
}
