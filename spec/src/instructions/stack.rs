//! Instructions that rearrange the operand stack.
//!
//! They move values of any type, but never part the two slots of a `long` or `double`. That one condition gives all
//! the forms that the standard lists for each.
//!
//! JVMS §2.11.6

use super::vocabulary::*;

/// Discards a value of category 1.
///
/// JVMS §6.5.pop, JVMS §2.11.6
pub fn pop<M: Jvm>(s: M) -> Step<M> {
    let (s, _) = s.pop(Wanted::Category1)?;
    Ok(s)
}

/// Discards one value of category 2, or two of category 1.
///
/// JVMS §6.5.pop2
pub fn pop2<M: Jvm>(s: M) -> Step<M> {
    let (s, _) = pop_two_slots(s)?;
    Ok(s)
}

/// Copies the value of category 1 on top.
///
/// JVMS §6.5.dup, JVMS §2.11.6
pub fn dup<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.peek(0, Wanted::Category1)?;
    s.push(value)
}

/// Copies the top value to beneath the next. Both are of category 1.
///
/// JVMS §6.5.dup_x1
pub fn dup_x1<M: Jvm>(s: M) -> Step<M> {
    let (s, top) = s.pop(Wanted::Category1)?;
    let (s, below) = s.pop(Wanted::Category1)?;
    s.push(top)?.push(below)?.push(top)
}

/// Copies the top value, of category 1, to beneath the next two slots.
///
/// JVMS §6.5.dup_x2
pub fn dup_x2<M: Jvm>(s: M) -> Step<M> {
    let (s, top) = s.pop(Wanted::Category1)?;
    let (s, below) = pop_two_slots(s)?;
    push_two_slots(s.push(top)?, below)?.push(top)
}

/// Copies the top two slots: one value of category 2, or two of category 1.
///
/// JVMS §6.5.dup2
pub fn dup2<M: Jvm>(s: M) -> Step<M> {
    let (s, top) = pop_two_slots(s)?;
    push_two_slots(push_two_slots(s, top)?, top)
}

/// Copies the top two slots to beneath the next value, which is of category 1.
///
/// JVMS §6.5.dup2_x1
pub fn dup2_x1<M: Jvm>(s: M) -> Step<M> {
    let (s, top) = pop_two_slots(s)?;
    let (s, below) = s.pop(Wanted::Category1)?;
    push_two_slots(push_two_slots(s, top)?.push(below)?, top)
}

/// Copies the top two slots to beneath the next two.
///
/// JVMS §6.5.dup2_x2
pub fn dup2_x2<M: Jvm>(s: M) -> Step<M> {
    let (s, top) = pop_two_slots(s)?;
    let (s, below) = pop_two_slots(s)?;
    [top, below, top].into_iter().try_fold(s, push_two_slots)
}

/// Exchanges the top two values, both of category 1. No instruction swaps a `long` or `double`.
///
/// JVMS §6.5.swap, JVMS §2.11.6
pub fn swap<M: Jvm>(s: M) -> Step<M> {
    let (s, value1) = s.pop(Wanted::Category1)?;
    let (s, value2) = s.pop(Wanted::Category1)?;
    s.push(value1)?.push(value2)
}

/// One value of category 2, or two of category 1 with the deeper first.
type TwoSlots<M> = (Option<Any<M>>, Any<M>);

fn pop_two_slots<M: Jvm>(s: M) -> With<M, TwoSlots<M>> {
    let (s, value1) = s.pop(Wanted::Anything)?;
    if value1.of.width() == 2 {
        return Ok((s, (None, value1)));
    }
    let (s, value2) = s.pop(Wanted::Category1)?;
    Ok((s, (Some(value2), value1)))
}

fn push_two_slots<M: Jvm>(s: M, (value2, value1): TwoSlots<M>) -> Step<M> {
    value2.into_iter().chain([value1]).try_fold(s, M::push)
}
