//! `explore` and `run --init-report`. The expected outcomes are model-labelled, from JLS §17.

mod command;
mod generated;
mod init_report;
mod weak;

use jvmspec::explore::{End, Limit, Options, Report, Schedule, explore};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::{Program, ProgramArgs};
use jvmspec::model::machine::Ending;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

fn load(source: &str) -> (Jdk, Program) {
    ProgramArgs::new([source]).unwrap().load().unwrap()
}

fn machine((jdk, program): &(Jdk, Program), args: &[&str]) -> Vm {
    Vm::sealed(jdk, Program { args: args.iter().map(|&arg| arg.into()).collect(), ..program.clone() }).unwrap()
}

fn case(name: &str) -> Vm {
    static CASES: LazyLock<(Jdk, Program)> = LazyLock::new(|| load("tests/it/explore/Cases.java"));
    machine(&CASES, &[name])
}

fn search(vm: &Vm, options: Options) -> Report {
    explore(vm.clone(), &Options { max_time: Duration::MAX, all: true, samplers: 0, ..options }, &mut |_| {})
}

/// Each outcome as its output, followed by whatever is unusual about its end.
fn outcomes(report: &Report) -> BTreeSet<String> {
    let describe = |outcome: &jvmspec::explore::Outcome| {
        let end = if outcome.end == (End::Exit { status: 0 }) { String::new() } else { format!("<{:?}>", outcome.end) };
        let thrown: String = outcome.uncaught.iter().map(|uncaught| format!("<{}>", uncaught.exception)).collect();
        format!("{}{end}{thrown}", outcome.stdout.trim_end())
    };
    report.outcomes.iter().map(describe).collect()
}

fn racy_variables(report: &Report) -> BTreeSet<&str> {
    report.races.iter().map(|race| &*race.variable).collect()
}

/// Searches all sequentially consistent runs, in which any time-out may expire.
#[track_caller]
fn expect(vm: &Vm, expected: &[&str], races: &[&str]) -> Report {
    expect_with(vm, Options { weak: false, early_timeouts: true, ..Options::default() }, expected, races)
}

/// Searches completely, compares, and replays the longest schedule of an outcome that ends, a weak one if there is any.
#[track_caller]
fn expect_with(vm: &Vm, options: Options, expected: &[&str], races: &[&str]) -> Report {
    let report = search(vm, options);
    assert_eq!(report.limit, None);
    assert_eq!(outcomes(&report), expected.iter().map(|&each| each.into()).collect());
    assert_eq!(racy_variables(&report), races.iter().copied().collect());
    let ending = report.outcomes.iter().filter(|outcome| outcome.end != End::Endless);
    if let Some(outcome) = ending.max_by_key(|outcome| (outcome.weak, outcome.schedule.to_string().split(',').count()))
    {
        let mut vm = vm.clone();
        outcome.schedule.to_string().parse::<Schedule>().unwrap().install(&mut vm).unwrap();
        vm.run();
        assert_eq!(vm.host.stdout(), outcome.stdout.as_bytes(), "{}", outcome.schedule);
        assert_eq!(vm.ending.as_deref() == Some(&Ending::Deadlock), outcome.end == End::Deadlock);
    }
    report
}

#[test]
fn five_philosophers_deadlock_unless_one_swaps_forks() {
    let program = load("examples/Philosophers.java");
    let report = expect(&machine(&program, &[]), &["all have eaten", "<Deadlock>"], &[]);
    let explanation = report.outcomes[1].explanation.as_deref().unwrap();
    for seat in 0..5 {
        assert!(explanation.contains(&format!("held by \"philosopher {seat}\"")), "{explanation}");
    }
    assert!(!expect(&machine(&program, &["swapped"]), &["all have eaten"], &[]).has_finding());
}

#[test]
fn spin_loops_are_cycles() {
    expect(&case("peterson"), &["2"], &[]);
    expect(&case("petersonSwapped"), &["1", "2"], &["Cases.count"]);
    expect(&case("polling"), &["7"], &[]);
    assert!(expect(&case("bothWait"), &["done", "<Endless>"], &[]).has_finding());
}

#[test]
fn a_thread_that_spins_for_ever_hides_no_other() {
    expect(&case("spinnerFirst"), &["ab", "ba"], &[]);
    expect(&case("daemonOutlivesMain"), &["", "after"], &[]);
}

#[test]
fn races_are_those_of_happens_before() {
    expect(&case("plainFlag"), &["-1", "1"], &["Cases.data", "Cases.ready"]);
    expect(&case("volatileFlag"), &["-1", "1"], &[]);
    expect(&case("literalLock"), &["2"], &[]);
}

#[test]
fn waiting_has_all_its_choices() {
    expect(&case("anyWaiter"), &["first", "second"], &[]);
    expect(&case("lostNotification"), &["done", "<Deadlock>"], &[]);
    expect(&case("timedWait"), &["false", "true"], &[]);
    expect(&case("sleepOrdersNothing"), &["ab", "ba"], &[]);
    expect(&case("interrupt"), &["InterruptedException", "rested"], &[]);
    expect(&case("threadState"), &["BLOCKED", "RUNNABLE", "TERMINATED", "TIMED_WAITING"], &[]);
}

#[test]
fn the_concurrent_library_takes_part() {
    expect(&case("checkThenAct"), &["2 1", "2 2"], &[]);
    expect(&case("semaphoreAndLatch"), &["12", "21"], &[]);
    expect(&case("queue"), &["abc", "acb", "cab"], &[]);
    expect(&case("executor"), &["1", "2"], &["Cases.count"]);
    expect(&case("queueLength"), &["0", "1"], &[]);
    expect(&case("lockOrder"), &["", "<Deadlock>"], &[]);
}

#[test]
fn looking_inside_locks_finds_no_more() {
    let (vm, options) = (case("tryLock"), Options { inside_locks: true, ..Options::default() });
    let (atomic, inside) = (expect(&vm, &["1", "11"], &[]), search(&vm, options));
    assert_eq!((inside.limit, outcomes(&inside), inside.races.len()), (None, outcomes(&atomic), 0));
    assert!(inside.states > atomic.states);
}

#[test]
fn a_race_in_a_collection_is_the_programs_and_one_on_a_cache_is_not() {
    let races = ["a component of java.lang.Object[]", "java.util.AbstractList.modCount", "java.util.ArrayList.size"];
    let report = expect(&case("sharedList"), &["[a]", "[b]", "[a, b]", "[b, a]"], &races);
    let mut callers = report.races.iter().flat_map(|race| &race.accesses).map(|side| side.called_from.as_deref());
    assert!(callers.all(|caller| caller.is_some_and(|caller| caller.contains("Cases.java:"))));
    expect(&case("sharedReaders"), &["k=1\nk=1"], &[]);
}

#[test]
fn initializers_can_deadlock() {
    let report = expect(&case("initializers"), &["1 2", "2 1", "<Deadlock>"], &[]);
    assert!(report.outcomes[2].explanation.as_deref().unwrap().contains("to initialize Cases$A"));
}

#[test]
fn an_exception_in_any_thread_is_a_finding() {
    assert!(expect(&case("workerThrows"), &["", "<java.lang.IllegalStateException>"], &[]).has_finding());
}

#[test]
fn a_collection_in_the_middle_loses_nothing() {
    expect(&case("collection"), &["1", "2"], &["Cases.count"]);
}

#[test]
fn endless_states_end_at_the_limit() {
    let report = search(&case("unbounded"), Options { max_states: 200, ..Options::default() });
    assert_eq!((report.limit, outcomes(&report)), (Some(Limit::States), [String::new()].into()));
}

#[test]
fn a_schedule_that_does_not_fit_is_refused() {
    let error = "v1,1x9,99x1".parse::<Schedule>().unwrap().install(&mut case("plainFlag")).unwrap_err();
    assert!(error.to_string().contains("`99x1` is not possible"), "{error}");
}
