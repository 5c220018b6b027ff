//! A chosen order of threads, as `explore` prints it and `step --schedule` replays it.

use crate::jdk::{Stop, Vm};
use crate::model::machine::{Machine, MethodId, ThreadId};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::str::FromStr;

/// Consecutive turns from the first instruction of `main`: a thread, and how many steps it takes. After the last, the
/// default schedule goes on. It is written `1:120,5:3,6:40`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule(pub Vec<(ThreadId, u64)>);

/// Whether the main thread is in the invocation of `main` that the launcher made.
pub(super) fn is_in_main(m: &Machine, method: MethodId) -> bool {
    m.thread.stack.depth() == 1
        && m.thread.id == ThreadId::MAIN
        && method.is_declared()
        && m.signature(method).0 == "main"
}

/// Runs a new machine to the first instruction of `main`. False if it ends, or spends its `--max-steps`, before that.
pub fn run_to_main(vm: &mut Vm) -> bool {
    let limit = vm.platform.program.options.max_steps.unwrap_or(u64::MAX);
    vm.run_watching(limit, Some(&is_in_main)) == Stop::Reached && vm.steps < limit
}

/// Gives `thread` a turn that lasts until it cannot go on. If it is not enabled, time may pass first. False if that
/// does not help.
pub fn give_turn(vm: &mut Vm, thread: ThreadId) -> bool {
    if !vm.is_enabled(thread) {
        vm.schedule();
    }
    let is_enabled = vm.ending.is_none() && vm.is_enabled(thread);
    if is_enabled {
        vm.switch_to(thread);
        vm.scheduler.turn_ends = u64::MAX;
    }
    is_enabled
}

impl Schedule {
    /// Takes the turns, on a machine that is at the first instruction of `main`.
    pub fn replay(&self, vm: &mut Vm) -> Result<()> {
        for (number, &(thread, steps)) in (1..).zip(&self.0) {
            let misfit = format!("the schedule does not fit this program: in turn {number}, thread {}", thread.0);
            ensure!(give_turn(vm, thread), "{misfit} cannot run");
            let until = vm.steps.saturating_add(steps);
            vm.run_thread(until, None);
            ensure!(vm.steps == until, "{misfit} stops {} steps early", until - vm.steps);
        }
        vm.end_turn();
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Schedule> {
        let turn = |turn: &str| {
            let numbers = turn.split_once(':').and_then(|(id, steps)| Some((id.parse().ok()?, steps.parse().ok()?)));
            let (id, steps) = numbers.with_context(|| format!("{turn:?} is not THREAD:STEPS"))?;
            Ok((ThreadId(id), steps))
        };
        text.split(',').map(str::trim).filter(|turn| !turn.is_empty()).map(turn).collect::<Result<_>>().map(Schedule)
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let turns: Vec<String> = self.0.iter().map(|(thread, steps)| format!("{}:{steps}", thread.0)).collect();
        f.write_str(&turns.join(","))
    }
}
