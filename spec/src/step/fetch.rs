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
use std::hint::cold_path;

/// The most instructions in one chain of calls.
const CHAIN: u64 = if cfg!(debug_assertions) { 32 } else { 1024 };

/// What the functions of a chain share.
pub(super) struct Run<'a> {
    /// The code of the current method.
    pub code: &'a Bytecode,
    decoded: &'a Decoded,
    watch: Watch<'a>,
    /// The place that the `pc` would come to if the chain took all its steps without a jump. Steps are counted by how
    /// far short of it the `pc` is.
    goal: u32,
    /// How many steps were left when the chain came to a method that it does not run, if it did.
    left_over: Option<u32>,
}

/// Applies the rule for the first of some instructions, and goes on with the others.
pub(super) type Handler = for<'a> fn(State, &'a [Instruction], &mut Run<'a>) -> State;

/// Makes the `match` that gives each instruction its [`Handler`].
macro_rules! dispatch {
    (
        $(#[$doc:meta])* fn $name:ident($s:ident, $run:ident);
        $($kind:ident { $($instruction:pat => $rule:expr,)* })*
    ) => {
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_variables)]
        pub(super) fn $name(instruction: &Instruction) -> Handler {
            match *instruction {
                $($($instruction => |$s, instructions, $run| {
                    let &[$instruction, ref rest @ ..] = instructions else { return super::fetch::pause($s) };
                    let next = $s.next_instruction();
                    let outcome = $rule;
                    super::fetch::$kind(outcome, next, rest, $run)
                },)*)*
            }
        }
    };
}
pub(super) use dispatch;

/// Executes instructions, a step each, until the count of steps reaches `until` or the thread's turn ends, a rule stops
/// short, or a method becomes current that has no code or is watched. Execution must not run past the end of the code.
///
/// JVMS §2.11, JVMS §4.9.2
pub(super) fn execute_instructions(mut s: State, until: u64, watch: Watch) -> (State, Attempt<()>) {
    static NO_CODE: Bytecode = Bytecode { instructions: Vec::new(), pcs: Vec::new(), switches: Vec::new() };
    let (decoded, until) = (s.method_area.code.0.clone(), until.min(s.scheduler.turn_ends));
    let mut run = Run { code: &NO_CODE, decoded: &decoded, watch, goal: 0, left_over: None };
    s.thread.retrying = false;
    while s.steps < until && run.left_over.is_none() {
        let allowed = (until - s.steps).min(CHAIN) as u32;
        s = enter_method(s, &mut run, allowed);
        let left = run.left_over.unwrap_or_else(|| run.goal - s.next_instruction());
        s.steps += u64::from(allowed - left);
        let running = std::mem::take(&mut s.running.0);
        if let Some(abrupt) = running.abrupt {
            if !matches!(*abrupt, Abrupt::Suspend) {
                s.thread.stack.put_back(running.top);
            }
            return (s, Err(abrupt));
        }
        if left > 0 && run.left_over.is_none() {
            s.steps += 1;
            return (s, crate::machine::stuck("execution must not run past the end of the code"));
        }
    }
    (s, Ok(()))
}

/// Moves the `pc` past the first of `instructions`, and applies its rule.
#[inline(always)]
fn fetch<'a>(mut s: State, instructions: &'a [Instruction], run: &mut Run<'a>) -> State {
    let Some(instruction) = instructions.first() else { return pause(s) };
    s.thread.stack.frame.index += 1;
    s.running.0.top = s.thread.stack.frame.top;
    rule_for(instruction)(s, instructions, run)
}

/// Ends a chain.
#[inline(always)]
pub(super) fn pause(s: State) -> State {
    cold_path();
    s
}

/// Goes on at the `pc` for `left` more steps.
#[inline(always)]
fn resume(s: State, run: &mut Run, left: u32) -> State {
    let (index, instructions) = (s.next_instruction(), &run.code.instructions);
    run.goal = index + left;
    let Some(straight) = instructions.get(index as usize..instructions.len().min(run.goal as usize)) else {
        return pause(s);
    };
    fetch(s, straight, run)
}

/// Goes on in the current method, if it has code and is not watched.
#[inline(always)]
fn enter_method(s: State, run: &mut Run, left: u32) -> State {
    let Some(Some(code)) = run.decoded.get(s.thread.stack.frame.method.0 as usize) else {
        run.left_over = Some(left);
        return pause(s);
    };
    run.code = code;
    if run.watch.is_some() { enter_unless_watched(s, run, left) } else { resume(s, run, left) }
}

#[cold]
#[inline(never)]
fn enter_unless_watched(s: State, run: &mut Run, left: u32) -> State {
    if run.watch.is_some_and(|is_watched| is_watched(&s, s.thread.stack.frame.method)) {
        run.left_over = Some(left);
        return s;
    }
    resume(s, run, left)
}

/// What follows a rule that leaves the `pc` at the next instruction.
#[inline(always)]
pub(super) fn in_sequence<'a>(
    outcome: Result<State, Stopped>,
    _: u32,
    rest: &'a [Instruction],
    run: &mut Run<'a>,
) -> State {
    match outcome {
        Ok(s) => fetch(s, rest, run),
        Err(Stopped(s)) => pause(s),
    }
}

/// What follows a rule that may move the `pc` from the `next` instruction to another of the method.
#[inline(always)]
pub(super) fn within_the_method<'a>(
    outcome: Result<State, Stopped>,
    next: u32,
    rest: &'a [Instruction],
    run: &mut Run<'a>,
) -> State {
    match outcome {
        Ok(s) if s.next_instruction() == next => fetch(s, rest, run),
        Ok(s) => resume(s, run, run.goal - next),
        Err(Stopped(s)) => pause(s),
    }
}

/// What follows a rule that makes another frame current.
#[inline(always)]
pub(super) fn to_another_method(outcome: Result<State, Stopped>, next: u32, _: &[Instruction], run: &mut Run) -> State {
    match outcome {
        Ok(s) => enter_method(s, run, run.goal - next),
        Err(Stopped(s)) => {
            run.left_over = Some(run.goal - next);
            pause(s)
        }
    }
}
