//! The machine itself: the state as a value, the defensive checks, and whole programs.

mod defensive;
mod engine;
mod flow;
mod programs;

mod values;

use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::{Program, ProgramArgs};

fn load(words: &[&str]) -> (Jdk, Program) {
    ProgramArgs::new(words.iter().copied()).unwrap().load().unwrap()
}

fn booted(jdk: &Jdk, program: Program) -> Vm {
    let mut vm = Vm::sealed(jdk, program).unwrap();
    assert!(vm.boot());
    vm
}
