//! The state is a value: properties of states taken from all through one run.

use jvmspec::jdk::{Stop, Vm};
use jvmspec::model::machine::Ending;
use quickcheck::{Arbitrary, Gen, QuickCheck};
use std::sync::LazyLock;

struct Run {
    /// States at even distances from the start of `main` on.
    states: Vec<Vm>,
    end: Vm,
}

const DISTANCE: u64 = 5_000;

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let (jdk, program) = super::load(&["--seed", "3", "tests/it/machine/Mixed.java"]);
    let mut vm = super::booted(&jdk, program);
    vm.run_watching(u64::MAX, Some(&|m, method| method.is_declared() && m.signature(method).0 == "main"));
    let mut states = vec![vm.clone()];
    while vm.run_until(vm.steps + DISTANCE) == Stop::Reached {
        states.push(vm.clone());
    }
    Run { states, end: vm }
});

/// Some step of the run.
#[derive(Clone, Debug)]
struct Moment(usize, u64);

impl Arbitrary for Moment {
    fn arbitrary(g: &mut Gen) -> Moment {
        Moment(usize::arbitrary(g) % RUN.states.len(), u64::arbitrary(g) % DISTANCE)
    }
}

impl Moment {
    fn state(&self) -> Vm {
        let mut vm = RUN.states[self.0].clone();
        vm.run_until(vm.steps + self.1);
        vm
    }
}

fn holds(tests: u64, property: fn(Moment, u8) -> bool) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(tests).quickcheck(property);
}

/// A copy that shares no memory with `vm`.
fn read_back(vm: &Vm) -> Vm {
    postcard::from_bytes(&postcard::to_stdvec(vm).unwrap()).unwrap()
}

#[test]
fn the_run_gives_what_hotspot_does() {
    assert_eq!(String::from_utf8(RUN.end.host.stdout()).unwrap(), "152\nfalse\ntrue\n1.4142135623730951\n40\n");
    assert_eq!(RUN.end.ending.as_deref(), Some(&Ending::Exit(0)));
}

#[test]
fn stepping_a_clone_leaves_the_original_as_it_was() {
    holds(4, |moment, _| {
        let original = moment.state();
        let before = postcard::to_stdvec(&original).unwrap();
        let mut clone = original.clone();
        clone.run();
        clone != original && postcard::to_stdvec(&original).unwrap() == before
    });
}

#[test]
fn equal_states_step_to_equal_states_however_the_steps_are_grouped() {
    holds(100, |moment, count| {
        let (mut one_by_one, mut at_once) = (moment.state(), moment.state());
        (0..count).for_each(|_| _ = one_by_one.step());
        at_once.run_until(at_once.steps + u64::from(count));
        one_by_one == at_once
    });
}

#[test]
fn a_state_that_is_saved_and_read_back_finishes_the_same() {
    holds(4, |moment, _| {
        let mut resumed = read_back(&moment.state());
        let is_equal = resumed == moment.state();
        resumed.run();
        is_equal && resumed == RUN.end
    });
}

#[test]
fn collecting_at_any_step_changes_no_later_step() {
    holds(20, |moment, count| {
        let (mut plain, mut collected) = (moment.state(), moment.state());
        collected.collect();
        let agree = (0..count).all(|_| {
            plain.step().map(|e| (e.thread, e.action.rule())) == collected.step().map(|e| (e.thread, e.action.rule()))
        });
        collected.run();
        agree && collected.steps == RUN.end.steps && collected.host == RUN.end.host
    });
}

#[test]
fn a_state_can_go_to_another_thread() {
    let mut vm = RUN.states[0].clone();
    let end = std::thread::spawn(move || (vm.run(), vm)).join().unwrap().1;
    assert!(end == RUN.end);
}
