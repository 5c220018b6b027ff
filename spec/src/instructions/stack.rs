//! Instructions that rearrange the operand stack.
//!
//! They move slots of any type, but never part the two slots of a `long` or `double`. That one condition gives all
//! the forms that the standard lists for each.
//!
//! JVMS §2.11.6

use crate::machine::*;

/// Discards a value of category 1.
///
/// JVMS §6.5.pop, JVMS §2.11.6
#[inline(always)]
pub fn pop(s: State) -> Step {
    let (s, _) = s.pop::<OneSlot>()?;
    Ok(s)
}

/// Discards one value of category 2, or two of category 1.
///
/// JVMS §6.5.pop2
#[inline(always)]
pub fn pop2(s: State) -> Step {
    let (s, _) = s.pop::<TwoSlots>()?;
    Ok(s)
}

/// Copies the value of category 1 on top.
///
/// JVMS §6.5.dup, JVMS §2.11.6
#[inline(always)]
pub fn dup(s: State) -> Step {
    let (s, value) = s.peek::<OneSlot>(0)?;
    s.push(value)
}

/// Copies the top value to beneath the next. Both are of category 1.
///
/// JVMS §6.5.dup_x1
#[inline(always)]
pub fn dup_x1(s: State) -> Step {
    let (s, top) = s.pop::<OneSlot>()?;
    let (s, below) = s.pop::<OneSlot>()?;
    s.push(top)?.push(below)?.push(top)
}

/// Copies the top value, of category 1, to beneath the next two slots.
///
/// JVMS §6.5.dup_x2
#[inline(always)]
pub fn dup_x2(s: State) -> Step {
    let (s, top) = s.pop::<OneSlot>()?;
    let (s, below) = s.pop::<TwoSlots>()?;
    s.push(top)?.push(below)?.push(top)
}

/// Copies the top two slots: one value of category 2, or two of category 1.
///
/// JVMS §6.5.dup2
#[inline(always)]
pub fn dup2(s: State) -> Step {
    let (s, top) = s.peek::<TwoSlots>(0)?;
    s.push(top)
}

/// Copies the top two slots to beneath the next value, which is of category 1.
///
/// JVMS §6.5.dup2_x1
#[inline(always)]
pub fn dup2_x1(s: State) -> Step {
    let (s, top) = s.pop::<TwoSlots>()?;
    let (s, below) = s.pop::<OneSlot>()?;
    s.push(top)?.push(below)?.push(top)
}

/// Copies the top two slots to beneath the next two.
///
/// JVMS §6.5.dup2_x2
#[inline(always)]
pub fn dup2_x2(s: State) -> Step {
    let (s, top) = s.pop::<TwoSlots>()?;
    let (s, below) = s.pop::<TwoSlots>()?;
    s.push(top)?.push(below)?.push(top)
}

/// Exchanges the top two values, both of category 1. No instruction swaps a `long` or `double`.
///
/// JVMS §6.5.swap, JVMS §2.11.6
#[inline(always)]
pub fn swap(s: State) -> Step {
    let (s, (value2, value1)) = s.pop_two::<OneSlot>()?;
    s.push(value1)?.push(value2)
}
