//! Fetching one instruction after another.
//!
//! Each instruction has a small function that applies its rule, fetches the next instruction and ends by calling that
//! one's function. An optimizing compiler makes each such call a jump of its own, which a processor predicts far better
//! than the one jump of a loop around a `match`. A chain of them is kept short enough for a compiler that does not.
//!
//! JVMS §2.11

use super::Watch;
use super::dispatch::rule_for;
use crate::classfile::{Bytecode, Instruction};

use crate::machine::{Abrupt, Attempt, Decoded, State, Stopped};

/// The most instructions in one chain of calls.
const CHAIN: u32 = if cfg!(debug_assertions) { 32 } else { 1024 };

/// What the functions of a chain share.
pub(super) struct Run<'a> {
    /// The instructions of the current method.
    instructions: &'a [Instruction],
    /// Its code.
    pub code: &'a Bytecode,
    decoded: &'a Decoded,
    watch: Watch<'a>,
}

/// Applies the rule for an instruction, and goes on for as many steps as are left.
pub(super) type Handler = fn(State, &Instruction, &mut Run, u32) -> State;

/// Makes the `match` that gives each instruction its [`Handler`].
macro_rules! dispatch {
    (
        $(#[$doc:meta])* fn $name:ident($s:ident, $run:ident);
        within_the_method { $($instruction:pat => $rule:expr,)* }
        to_another_method { $($transfer:pat => $transfer_rule:expr,)* }
    ) => {
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_variables)]
        pub(super) fn $name(instruction: &Instruction) -> Handler {
            match *instruction {
                $($instruction => dispatch!(@handler $s, $run, $instruction, $rule, fetch),)*
                $($transfer => dispatch!(@handler $s, $run, $transfer, $transfer_rule, enter_method),)*
            }
        }
    };
    (@handler $s:ident, $run:ident, $instruction:pat, $rule:expr, $next:ident) => {
        |$s, instruction, $run, left| {
            let $instruction = *instruction else { return $s };
            match $rule {
                Ok(s) => super::fetch::$next(s, $run, left),
                Err(crate::machine::Stopped(s)) => s,
            }
        }
    };
}
pub(super) use dispatch;

/// Executes instructions, a step each, until the count of steps reaches `until` or the thread's turn ends, a rule stops
/// short, or a method becomes current that has no code or is watched.
///
/// JVMS §2.11
pub(super) fn execute_instructions(mut s: State, until: u64, watch: Watch) -> (State, Attempt<()>) {
    static NO_CODE: Bytecode = Bytecode { instructions: Vec::new(), pcs: Vec::new(), switches: Vec::new() };
    let (decoded, until) = (s.method_area.code.0.clone(), until.min(s.scheduler.turn_ends));
    let mut run = Run { instructions: &[], code: &NO_CODE, decoded: &decoded, watch };
    s.thread.retrying = false;
    loop {
        let allowed = (until - s.steps).min(CHAIN.into()) as u32;
        s.running.0.left = allowed;
        s = enter_method(s, &mut run, allowed);
        let running = std::mem::take(&mut s.running.0);
        s.steps += u64::from(allowed - running.left);
        if let Some(abrupt) = running.abrupt {
            if !matches!(*abrupt, Abrupt::Suspend) {
                s.thread.stack.put_back(running.top);
            }
            return (s, Err(abrupt));
        }
        if running.left > 0 || s.steps == until {
            return (s, Ok(()));
        }
    }
}

/// Goes on in the current method, if it has code and is not watched.
#[inline(always)]
pub(super) fn enter_method(s: State, run: &mut Run, left: u32) -> State {
    let Some(Some(code)) = run.decoded.get(s.thread.stack.frame.method.0 as usize) else { return s };
    (run.code, run.instructions) = (code, &code.instructions);
    if run.watch.is_some() { enter_unless_watched(s, run, left) } else { fetch(s, run, left) }
}

#[inline(never)]
fn enter_unless_watched(s: State, run: &mut Run, left: u32) -> State {
    if run.watch.is_some_and(|is_watched| is_watched(&s, s.thread.stack.frame.method)) {
        s
    } else {
        fetch(s, run, left)
    }
}

/// Fetches the next instruction, moves the `pc` past it, and applies its rule. Execution must not run past the end of
/// the code.
///
/// JVMS §2.11, JVMS §4.9.2
#[inline(always)]
pub(super) fn fetch(mut s: State, run: &mut Run, left: u32) -> State {
    let Some(left) = left.checked_sub(1) else { return s };
    let (index, top) = (s.thread.stack.frame.index, s.thread.stack.frame.top);
    (s.thread.stack.frame.index, s.running.0.top, s.running.0.left) = (index + 1, top, left);
    match run.instructions.get(index as usize) {
        Some(instruction) => rule_for(instruction)(s, instruction, run, left),
        None => fall_off(s),
    }
}

#[cold]
#[inline(never)]
fn fall_off(s: State) -> State {
    let Stopped(s) = s.stuck("execution must not run past the end of the code");
    s
}
