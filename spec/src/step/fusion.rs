//! Executing a few instructions in one function.
//!
//! Most instructions follow the loads of their operands. If their rules stand one after another in a function, the
//! compiler hands the values on in registers, and leaves out the checks that it can see to hold.

use super::dispatch::rule_for;
use super::fetch::{Handler, Run, advance, pause};
use super::shortcuts::*;
use super::threaded::Op;
use crate::machine::{Machine, State, Step, Stopped};

/// The most instructions that one function executes.
pub(super) const LONGEST: usize = 4;

/// A rule with its operands at hand.
pub(super) trait Rule {
    /// Whether the operands hold in this state. If not, the instruction's own rule finds the right ones.
    fn holds(m: &Machine, operands: [u32; 2]) -> bool;
    fn apply(s: State, operands: [u32; 2]) -> Step;
    /// Goes on after the rule.
    fn go_on<'a>(outcome: Step, next: u32, rest: &'a [Op], run: &mut Run<'a>) -> State;
}

/// The rules that come before the last of a function. If one of them stops short, moving the top of the operand stack
/// back must undo them all. So they only push, or else there is just one.
pub(super) trait Prefix {
    const LENGTH: usize;
    fn apply(s: State, ops: &[Op]) -> Step;
}

impl Prefix for () {
    const LENGTH: usize = 0;
    #[inline(always)]
    fn apply(s: State, _: &[Op]) -> Step {
        Ok(s)
    }
}

impl<First: Rule, Rest: Prefix> Prefix for (First, Rest) {
    const LENGTH: usize = 1 + Rest::LENGTH;
    #[inline(always)]
    fn apply(s: State, ops: &[Op]) -> Step {
        Rest::apply(First::apply(s, ops[0].operands)?, &ops[1..])
    }
}

/// Executes the instructions of `Before` and then `Last`. A chain's last step is always left to its own rule.
fn fused<'a, Before: Prefix, Last: Rule>(s: State, ops: &'a [Op], run: &mut Run<'a>) -> State {
    if ops.len() <= Before::LENGTH + 1 {
        return singly(s, ops, run);
    }
    // Through a pointer, `apply` is optimized before it is inlined. Only there can the compiler see that no slot lies
    // within the `Machine`, so that a store need not make it read the frame again.
    let apply: fn(State, &[Op]) -> (State, Outcome) = apply::<Before, Last>;
    let (next, rest) = (s.next_instruction() + Before::LENGTH as u32 + 1, &ops[Before::LENGTH + 1..]);
    match apply(s, ops) {
        (s, Outcome::Applied) => Last::go_on(Ok(s), next, rest, run),
        (s, Outcome::Stopped) => Last::go_on(Err(Stopped(s)), next, rest, run),
        (s, Outcome::NoneApplied) => singly(s, ops, run),
        (s, Outcome::LastIsLeft) => rule_for(&ops[Before::LENGTH].instruction)(s, &ops[Before::LENGTH..], run),
    }
}

enum Outcome {
    Applied,
    /// The last rule has stopped short.
    Stopped,
    NoneApplied,
    LastIsLeft,
}

#[inline]
fn apply<Before: Prefix, Last: Rule>(s: State, ops: &[Op]) -> (State, Outcome) {
    let (top, operands) = (s.thread.stack.frame.top, ops[Before::LENGTH].operands);
    let mut s = match Before::apply(s, ops) {
        Ok(s) => s,
        Err(Stopped(mut s)) => {
            (s.thread.stack.frame.top, s.running.0.broken) = (top, None);
            return (s, Outcome::NoneApplied);
        }
    };
    if !Last::holds(&s, operands) {
        s.thread.stack.frame.index += Before::LENGTH as u32;
        return (s, Outcome::LastIsLeft);
    }
    match Last::apply(advance(s, Before::LENGTH + 1).0, operands) {
        Ok(s) => (s, Outcome::Applied),
        Err(Stopped(s)) => (s, Outcome::Stopped),
    }
}

/// Executes the first of `ops` by its own rule.
#[cold]
#[inline(never)]
pub(super) fn singly<'a>(s: State, ops: &'a [Op], run: &mut Run<'a>) -> State {
    let Some(op) = ops.first() else { return pause(s) };
    rule_for(&op.instruction)(s, ops, run)
}

/// The function for as many as it can of the instructions that have these shortcuts.
pub(super) fn fuse(shortcuts: &[Shortcut]) -> Option<Handler> {
    (1..=LONGEST.min(shortcuts.len())).rev().find_map(|length| shortcuts[length - 1].after(&shortcuts[..length - 1]))
}

macro_rules! prefix {
    () => { () };
    ($first:ident $($rest:ident)*) => { ($first, prefix!($($rest)*)) };
}

/// Makes, for each kind of operands, what gives the function for a `Last` rule after one of the listed prefixes.
macro_rules! prefixes {
    ($($name:ident: $([$($shortcut:ident)*])*;)*) => {$(
        pub(super) fn $name<Last: Rule>(before: &[Shortcut]) -> Option<Handler> {
            match before {
                [] => Some(fused::<(), Last>),
                $([$(Shortcut::$shortcut),*] => Some(fused::<prefix!($($shortcut)*), Last>),)*
                _ => None,
            }
        }
    )*};
}

prefixes! {
    nothing: ;
    statement: [Istore] [Astore] [Iinc];
    value: [Aload] [Iload] [Istore] [Astore];
    int: [Iload] [Iconst] [Iadd];
    comparison: [Iload] [Lcmp] [DcmpOp];
    ints: [Iload] [Iconst] [Iload Iload] [Iload Iconst];
    longs: [Lload] [Lconst] [Lload Lload] [Lload Lconst] [Lmul] [Lshl] [Lushr];
    long: [Lload] [Lushr];
    long_result: [Ladd] [Lxor] [Lushr];
    distance: [Iconst] [Lload Iconst];
    doubles: [Dload] [Dconst] [Dload Dload] [Dmul] [Ddiv];
    double_result: [Dadd] [Dsub] [Dmul];
    reference: [Aload];
    references: [Aload] [Aload Aload];
    object: [Aload] [Aload Aload] [Iload Aload] [Aload Dup];
    field_value: [Aload Aload] [Aload Iload] [Aload Iconst];
    component: [Iload] [Iconst] [Aload Iload] [Iadd] [Isub];
    component_value: [Iload] [Aload] [Aload Iload Iload] [Aload Iload Iconst];
    arguments: [Aload] [Iload] [Aload Aload] [Aload Iload];
}
