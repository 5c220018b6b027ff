//! The method `define`: class files are loaded, verified and run on a fork of a booted machine.

use super::classes::Classes;
use super::methods::{Ended, command_line};
use super::rpc::Failure;
use crate::jdk::{Jdk, Vm};
use crate::launch::Program;
use crate::model::machine::*;
use crate::model::step::CAUGHT;
use crate::trace::format;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The most steps of a run that names no other limit.
const DEFAULT_STEPS: u64 = 100_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Define {
    classes: Classes,
    main: Option<String>,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    flags: Vec<String>,
    #[serde(default)]
    stdin: String,
    max_steps: Option<u64>,
}

#[derive(Serialize)]
pub struct Defined {
    /// `ok`, or the simple name of the error that loading or linking has thrown.
    verdict: String,
    outcome: Ended,
    steps: u64,
}

/// Machines that have booted, and warmed up, by their flags.
#[derive(Default)]
pub struct Booted(crate::jdk::Booted<Vec<String>, Vm>);

impl Booted {
    fn boot(jdk: &Jdk, flags: &[String]) -> Result<Vm> {
        let line = command_line(jdk, flags.iter().cloned())?;
        ensure!(!line.has_main(), "`flags` holds a word that is not a flag");
        let options = line.options()?;
        let more = options.class_path.iter().flat_map(|path| crate::classpath::expand(path)).collect::<Vec<_>>();
        let mut program = Program::from_classes(options, "Main", []);
        program.class_path.extend(more);
        let mut vm = Vm::sealed(&Jdk::locate(program.options.jdk.as_deref())?, program)?;
        ensure!(vm.boot(), "the JDK does not start with these flags: {}", Ended::of(&vm).stderr);
        warm_up(&mut vm)?;
        Ok(vm)
    }

    pub fn define(&mut self, jdk: &Jdk, request: Define) -> Result<Defined, Failure> {
        let classes = request.classes.decode(request.main.as_deref())?;
        let first = classes.iter().find(|(name, _)| name == "Main").unwrap_or(&classes[0]);
        let main = request.main.unwrap_or_else(|| first.0.clone());
        let mut vm = self.0.fork(request.flags, |flags| Booted::boot(jdk, flags))?;
        let (start, old_classes) = (vm.steps, vm.method_area.class_count() as usize);
        vm.set_classes(&main, classes.into_iter().collect());
        if !request.args.is_empty() {
            vm.set_program(Program { args: request.args, ..(*vm.platform.program).clone() });
        }
        if !request.stdin.is_empty() {
            vm.host = vm.host.with_stdin(request.stdin);
        }
        let limit = start.saturating_add(request.max_steps.unwrap_or(DEFAULT_STEPS));
        vm.run_watching(limit, Some(&has_caught));
        if let Some(outcome) = refusal(&vm) {
            let verdict = simple_name(outcome.outcome.exception.as_deref().unwrap_or_default());
            return Ok(Defined { verdict, outcome, steps: vm.steps - start });
        }
        vm.run_until(limit);
        let failed = vm.classes().skip(old_classes).find_map(|class| match vm.status(class) {
            Status::Unlinkable(error) => Some(simple_name(&vm.class(vm.heap.class_of(vm.global(error))).java_name())),
            _ => None,
        });
        Ok(Defined { verdict: failed.unwrap_or("ok".into()), outcome: Ended::of(&vm), steps: vm.steps - start })
    }
}

/// Runs `WarmUp.j` as the program of a machine that has just booted, and makes it ready for another.
fn warm_up(vm: &mut Vm) -> Result<()> {
    let classes = crate::asm::assemble("WarmUp.j", include_str!("WarmUp.j"), &vm.jdk)?;
    vm.set_classes("jvmspec/WarmUp", classes.into_iter().collect());
    vm.run_watching(u64::MAX, Some(&crate::stepper::is_in_main));
    vm.run_watching(u64::MAX, Some(&|m, method| method == MethodId::NONE && m.thread.id == ThreadId::MAIN));
    ensure!(vm.ending.is_none() && vm.stage() < CAUGHT, "no program can print with these flags");
    vm.restart();
    vm.host.take_output().for_each(drop);
    Ok(())
}

/// Whether an exception has come down to the main thread's oldest frame.
fn has_caught(m: &Machine, method: MethodId) -> bool {
    method == MethodId::NONE && m.thread.id == ThreadId::MAIN && m.stage() >= CAUGHT
}

/// The outcome if the main class could not be loaded or linked. Nothing of the program has run, so there is no need to
/// have the library print the error.
fn refusal(vm: &Vm) -> Option<Ended> {
    let is_linked = |class| !matches!(vm.status(class), Status::Loaded | Status::Unlinkable(_));
    if !has_caught(vm, vm.thread.frames.top().method()) || vm.platform.main_class.is_some_and(is_linked) {
        return None;
    }
    let (error, outcome) = (vm.kept(0), format::Outcome::new(format::Ending::Uncaught, b""));
    let detail = Some(vm.get::<Ref>(error, "detailMessage")).filter(|detail| !detail.is_null());
    let exception = Some(vm.class(vm.heap.class_of(error)).java_name());
    let outcome = format::Outcome { status: Some(1), exception, ..outcome };
    Some(Ended { outcome, stderr: String::new(), message: detail.map(|detail| vm.string(detail)) })
}

fn simple_name(class: &str) -> String {
    class.rsplit('.').next().unwrap_or(class).into()
}
