//! Instructions that choose the next instruction within a method.
//!
//! JVMS §2.11.7

use crate::classfile::{Condition, Switch, Target};
use crate::machine::*;

/// Jumps if an `int` compares with zero as the opcode says.
///
/// JVMS §6.5.if_cond, JVMS §2.11.7, JLS §15.20.1, JLS §15.21.1
#[inline(always)]
pub fn if_cond(s: State, condition: Condition, target: Target) -> Step {
    let (s, value) = s.pop_int()?;
    s.jump_if(condition.holds(value, 0), target)
}

/// Jumps if two `int`s, taken as signed, compare as the opcode says.
///
/// JVMS §6.5.if_icmp_cond, JLS §15.20.1, JLS §15.21.1
#[inline(always)]
pub fn if_icmp_cond(s: State, condition: Condition, target: Target) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.jump_if(condition.holds(value1, value2), target)
}

/// Jumps if two references are the same (`if_acmpeq`) or are not (`if_acmpne`). Contents play no part.
///
/// JVMS §6.5.if_acmp_cond, JLS §15.21.3
#[inline(always)]
pub fn if_acmp_cond(s: State, condition: Condition, target: Target) -> Step {
    let (s, (value1, value2)) = s.pop_two::<AnyRef>()?;
    s.jump_if((value1.object() == value2.object()) == (condition == Condition::Eq), target)
}

/// Jumps if a reference is `null`.
///
/// JVMS §6.5.ifnull, JLS §15.21.3
#[inline(always)]
pub fn ifnull(s: State, target: Target) -> Step {
    let (s, value) = s.pop::<AnyRef>()?;
    s.jump_if(value.object().is_null(), target)
}

/// Jumps if a reference is not `null`.
///
/// JVMS §6.5.ifnonnull, JLS §15.21.3
#[inline(always)]
pub fn ifnonnull(s: State, target: Target) -> Step {
    let (s, value) = s.pop::<AnyRef>()?;
    s.jump_if(!value.object().is_null(), target)
}

/// Jumps. The offset counts from the opcode of the `goto` itself, and must lead to the start of an instruction.
///
/// JVMS §6.5.goto, JVMS §2.11.7
#[inline(always)]
pub fn goto(s: State, target: Target) -> Step {
    s.jump(target)
}

/// Does as `goto`, with an offset of four bytes.
///
/// JVMS §6.5.goto_w
#[inline(always)]
pub fn goto_w(s: State, target: Target) -> Step {
    goto(s, target)
}

/// Jumps to a subroutine, pushing the address of the next instruction for `ret`. No frame is made. Old compilers used
/// it for `finally`; class files from version 51 on may not.
///
/// JVMS §6.5.jsr, JLS §14.20.2
#[inline(always)]
pub fn jsr(s: State, target: Target) -> Step {
    let address = ReturnAddress(s.next_instruction());
    s.push(address)?.jump(target)
}

/// Does as `jsr`, with an offset of four bytes.
///
/// JVMS §6.5.jsr_w
#[inline(always)]
pub fn jsr_w(s: State, target: Target) -> Step {
    jsr(s, target)
}

/// Returns from a subroutine. `jsr` left the address on the operand stack, but `ret` takes it from a local variable.
///
/// JVMS §6.5.ret
#[inline(always)]
pub fn ret(s: State, index: u16) -> Step {
    let (s, ReturnAddress(address)) = s.local(index)?;
    s.jump(Target(address))
}

/// Jumps to the entry for an `int` in a table that covers `low` to `high`, or to the default if it is outside.
///
/// JVMS §6.5.tableswitch, JVMS §2.11.7, JLS §14.11.3
#[inline(always)]
pub fn tableswitch(s: State, table: &Switch) -> Step {
    let (s, index) = s.pop_int()?;
    let place = usize::try_from(i64::from(index) - i64::from(table.low)).ok();
    s.jump(*place.and_then(|place| table.targets.get(place)).unwrap_or(&table.default))
}

/// Jumps to the target that is paired with an `int`, or to the default if none is. The pairs are sorted by key.
///
/// JVMS §6.5.lookupswitch, JLS §14.11.3
#[inline(always)]
pub fn lookupswitch(s: State, table: &Switch) -> Step {
    let (s, key) = s.pop_int()?;
    s.jump(table.keys.binary_search(&key).map_or(table.default, |place| table.targets[place]))
}
