//! Fetching one instruction after another.
//!
//! Each instruction has a small function that applies its rule and ends by calling the next instruction's function. An
//! optimizing compiler makes each such call a jump of its own, which a processor predicts far better than the one jump
//! of a loop around a `match`. A chain of them is kept short enough for a compiler that does not.
//!
//! JVMS §2.11

use super::Watch;
use super::threaded::{self, Decoded, Op};
use crate::classfile::Switch;
use crate::machine::{Abrupt, Attempt, State, Step, Stopped, stuck};
use std::hint::cold_path;

/// A chain of calls ends when the count of steps is a multiple of this. The method that is current then is taken to be
/// hot. It is a prime, so that this happens anywhere in a loop.
const CHAIN: u64 = if cfg!(debug_assertions) { 31 } else { 1021 };

/// What the functions of a chain share.
pub(super) struct Run<'a> {
    /// The code of the current method.
    ops: &'a [Op],
    decoded: &'a Decoded,
    watch: Watch<'a>,
    /// The place that the `pc` would come to if the chain took all its steps without a jump. Steps are counted by how
    /// far short of it the `pc` is.
    goal: u32,
    /// How many steps were left when the chain came to a method that it does not run, if it did.
    left_over: Option<u32>,
    /// Whether the chain has stopped before an instruction that can be given a shortcut.
    pub can_learn: bool,
}

impl<'a> Run<'a> {
    /// A jump table of the current method.
    #[inline(always)]
    pub fn switch(&self, s: &State, table: u16) -> &'a Switch {
        let code = threaded::of(self.decoded, s.thread.stack.frame.method).expect("the current method is decoded");
        &threaded::bytecode(code).switches[usize::from(table)]
    }
}

/// Applies the rule for the first of some instructions, and goes on with the others. There is one for each step that
/// the chain may still take.
pub(super) type Handler = for<'a> fn(State, &'a [Op], &mut Run<'a>) -> State;

/// Makes the `match` that gives each instruction its [`Handler`].
macro_rules! dispatch {
    (
        $(#[$doc:meta])* fn $name:ident($s:ident, $run:ident);
        $($flow:ident { $($instruction:pat => $rule:expr,)* })*
    ) => {
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_variables)]
        pub(super) fn $name(instruction: &Instruction) -> Handler {
            use super::{fetch, threaded::Op};
            match *instruction {
                $($($instruction => |$s, ops, $run| {
                    let &[Op { instruction: $instruction, .. }, ref rest @ ..] = ops else { return fetch::pause($s) };
                    let ($s, next) = fetch::advance($s, 1);
                    fetch::$flow($rule, next, rest, $run)
                },)*)*
            }
        }
    };
}
pub(super) use dispatch;

/// Executes instructions, a step each, until the count of steps reaches `until` or the thread's turn ends, a rule stops
/// short, or a method becomes current that has no code or is watched. It may also return sooner.
///
/// JVMS §2.11
pub(super) fn execute_instructions(mut s: State, until: u64, watch: Watch) -> (State, Attempt<()>) {
    let (decoded, until) = (s.method_area.code.0.clone(), until.min(s.scheduler.turn_ends));
    let mut run = Run { ops: &[], decoded: &decoded, watch, goal: 0, left_over: None, can_learn: false };
    s.thread.retrying = false;
    while s.steps < until && run.left_over.is_none() {
        let lesson = std::mem::take(&mut run.can_learn).then(|| threaded::foresee(&s)).flatten();
        let (before, sampled_at) = (s.steps, (s.steps + 1).next_multiple_of(CHAIN));
        let allowed = if lesson.is_some() { 1 } else { sampled_at.min(until) - before };
        s = match execute_chain(s, &mut run, allowed as u32) {
            (s, Ok(())) => s,
            stopped => return stopped,
        };
        if let Some(lesson) = lesson.filter(|_| s.steps > before) {
            drop(decoded);
            threaded::learn(&mut s, lesson);
            break;
        }
        if s.steps == sampled_at && threaded::is_cold(&s) {
            drop(decoded);
            threaded::heat(&mut s);
            break;
        }
    }
    (s, Ok(()))
}

/// Takes at most `allowed` steps in one chain of calls. Execution must not run past the end of the code.
///
/// JVMS §4.9.2
#[inline(always)]
fn execute_chain(s: State, run: &mut Run, allowed: u32) -> (State, Attempt<()>) {
    let mut s = enter_method(s, run, allowed);
    let left = run.left_over.unwrap_or_else(|| run.goal - s.next_instruction());
    s.steps += u64::from(allowed - left);
    let (abrupt, top) = (s.take_abrupt(), std::mem::take(&mut s.running.0.top));
    if let Some(abrupt) = abrupt {
        if !matches!(*abrupt, Abrupt::Suspend) {
            s.thread.stack.put_back(top);
        }
        return (s, Err(abrupt));
    }
    if left > 0 && run.left_over.is_none() && !run.can_learn {
        s.steps += 1;
        return (s, stuck("execution must not run past the end of the code"));
    }
    (s, Ok(()))
}

/// Moves the `pc` past `count` instructions, of which the last is about to have its rule applied. Gives the new `pc`.
#[inline(always)]
pub(super) fn advance(mut s: State, count: usize) -> (State, u32) {
    s.thread.stack.frame.index += count as u32;
    s.running.0.top = s.thread.stack.frame.top;
    let next = s.next_instruction();
    (s, next)
}

/// Goes on with the first of `ops`.
#[inline(always)]
fn fetch<'a>(s: State, ops: &'a [Op], run: &mut Run<'a>) -> State {
    let Some(op) = ops.first() else { return pause(s) };
    (op.handler)(s, ops, run)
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
    let (index, ops) = (s.next_instruction(), run.ops);
    run.goal = index + left;
    let Some(straight) = ops.get(index as usize..ops.len().min(run.goal as usize)) else { return pause(s) };
    fetch(s, straight, run)
}

/// Goes on in the current method, if it has code and is not watched.
#[inline(always)]
fn enter_method(s: State, run: &mut Run, left: u32) -> State {
    let Some(code) = threaded::of(run.decoded, s.thread.stack.frame.method) else {
        run.left_over = Some(left);
        return pause(s);
    };
    run.ops = &code.slice;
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
pub(super) fn in_sequence<'a>(outcome: Step, _: u32, rest: &'a [Op], run: &mut Run<'a>) -> State {
    match outcome {
        Ok(s) => fetch(s, rest, run),
        Err(Stopped(s)) => pause(s),
    }
}

/// What follows a rule that may move the `pc` from the `next` instruction to another of the method.
#[inline(always)]
pub(super) fn within_the_method<'a>(outcome: Step, next: u32, rest: &'a [Op], run: &mut Run<'a>) -> State {
    match outcome {
        Ok(s) if s.next_instruction() == next => fetch(s, rest, run),
        Ok(s) => resume(s, run, run.goal - next),
        Err(Stopped(s)) => pause(s),
    }
}

/// What follows a rule that makes another frame current.
#[inline(always)]
pub(super) fn to_another_method(outcome: Step, next: u32, _: &[Op], run: &mut Run) -> State {
    match outcome {
        Ok(s) => enter_method(s, run, run.goal - next),
        Err(Stopped(s)) => {
            run.left_over = Some(run.goal - next);
            pause(s)
        }
    }
}
