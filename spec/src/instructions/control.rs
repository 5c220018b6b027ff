//! Instructions that choose the next instruction within a method.
//!
//! JVMS §2.11.7

use super::vocabulary::*;
use crate::classfile::{Condition, Switch, Target};
use crate::machine::Type;

/// Jumps if an `int` compares with zero as the opcode says.
///
/// JVMS §6.5.if_cond, JVMS §2.11.7, JLS §15.20.1, JLS §15.21.1
pub fn if_cond<M: Jvm>(s: M, condition: Condition, target: Target) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.jump_if(holds::<M>(condition, value, 0.into()), target)
}

/// Jumps if two `int`s, taken as signed, compare as the opcode says.
///
/// JVMS §6.5.if_icmp_cond, JLS §15.20.1, JLS §15.21.1
pub fn if_icmp_cond<M: Jvm>(s: M, condition: Condition, target: Target) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.jump_if(holds::<M>(condition, value1, value2), target)
}

fn holds<M: Jvm>(condition: Condition, value1: Int<M>, value2: Int<M>) -> Truth<M> {
    match condition {
        Condition::Eq => value1.equals(value2),
        Condition::Ne => !value1.equals(value2),
        Condition::Lt => value1.is_below(value2),
        Condition::Ge => value1.is_at_least(value2),
        Condition::Gt => value1.is_above(value2),
        Condition::Le => value1.is_at_most(value2),
    }
}

/// Jumps if two references are the same (`if_acmpeq`) or are not (`if_acmpne`). Contents play no part.
///
/// JVMS §6.5.if_acmp_cond, JLS §15.21.3
pub fn if_acmp_cond<M: Jvm>(s: M, condition: Condition, target: Target) -> Step<M> {
    let (s, value2) = s.pop(Wanted::AnyReference)?;
    let (s, value1) = s.pop(Wanted::AnyReference)?;
    let are_same = value1.reference().equals(value2.reference());
    s.jump_if(if condition == Condition::Eq { are_same } else { !are_same }, target)
}

/// Jumps if a reference is `null`.
///
/// JVMS §6.5.ifnull, JLS §15.21.3
pub fn ifnull<M: Jvm>(s: M, target: Target) -> Step<M> {
    let (s, value) = s.pop(Wanted::AnyReference)?;
    s.jump_if(value.reference().is_null(), target)
}

/// Jumps if a reference is not `null`.
///
/// JVMS §6.5.ifnonnull, JLS §15.21.3
pub fn ifnonnull<M: Jvm>(s: M, target: Target) -> Step<M> {
    let (s, value) = s.pop(Wanted::AnyReference)?;
    s.jump_if(!value.reference().is_null(), target)
}

/// Jumps. The offset counts from the opcode of the `goto` itself, and must lead to the start of an instruction.
///
/// JVMS §6.5.goto, JVMS §2.11.7
pub fn goto<M: Jvm>(s: M, target: Target) -> Step<M> {
    s.jump(target)
}

/// Jumps. It differs from `goto` only in its offset of four bytes.
///
/// JVMS §6.5.goto_w
pub fn goto_w<M: Jvm>(s: M, target: Target) -> Step<M> {
    goto(s, target)
}

/// Jumps to a subroutine, pushing the address of the next instruction for `ret`. No frame is made. Old compilers used
/// it for `finally`; class files from version 51 on may not.
///
/// JVMS §6.5.jsr, JLS §14.20.2
pub fn jsr<M: Jvm>(s: M, target: Target) -> Step<M> {
    let address = s.return_address();
    s.push(address)?.jump(target)
}

/// Jumps to a subroutine, pushing the address of the next instruction. It differs from `jsr` only in its offset of four
/// bytes.
///
/// JVMS §6.5.jsr_w
pub fn jsr_w<M: Jvm>(s: M, target: Target) -> Step<M> {
    jsr(s, target)
}

/// Returns from a subroutine. `jsr` left the address on the operand stack, but `ret` takes it from a local variable.
///
/// JVMS §6.5.ret
pub fn ret<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, address) = s.local(index, Wanted::Exactly(Type::ReturnAddress))?;
    s.jump_to_address(address)
}

/// Jumps to the entry for an `int` in a table that covers `low` to `high`, or to the default if it is outside.
///
/// JVMS §6.5.tableswitch, JVMS §2.11.7, JLS §14.11.3
pub fn tableswitch<M: Jvm>(s: M, table: &Switch) -> Step<M> {
    let (s, index) = s.pop_int()?;
    s.switch(index, table.targets.len(), |n| (table.low + n as i32, table.targets[n]), table.default)
}

/// Jumps to the target that is paired with an `int`, or to the default if none is. The pairs are sorted by key.
///
/// JVMS §6.5.lookupswitch, JLS §14.11.3
pub fn lookupswitch<M: Jvm>(s: M, table: &Switch) -> Step<M> {
    let (s, key) = s.pop_int()?;
    s.switch(key, table.targets.len(), |n| (table.keys[n], table.targets[n]), table.default)
}
