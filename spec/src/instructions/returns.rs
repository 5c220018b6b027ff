//! Instructions that return from a method.
//!
//! Returning from a `synchronized` method exits its monitor. That throws `IllegalMonitorStateException` if the thread
//! has given the monitor up, or if the method still holds one that it entered itself.
//!
//! JVMS §2.11.8, JVMS §2.6.4

use crate::machine::*;

/// Returns an `int`. A method that is declared to return `boolean`, `byte`, `char` or `short` has the value cut down to
/// that type.
///
/// JVMS §6.5.ireturn
#[inline(always)]
pub fn ireturn(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    match s.thread.stack.frame.returns.narrow(value) {
        Some(value) => give_to_invoker(s, value),
        None => Err(s.stuck(WRONG_RETURN)),
    }
}

/// Returns a `long`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.lreturn
#[inline(always)]
pub fn lreturn(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    give_to_invoker(returning(s, Kind::Long)?, value)
}

/// Returns a `float`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.freturn
#[inline(always)]
pub fn freturn(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    give_to_invoker(returning(s, Kind::Float)?, value)
}

/// Returns a `double`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.dreturn
#[inline(always)]
pub fn dreturn(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    give_to_invoker(returning(s, Kind::Double)?, value)
}

/// Returns a reference, which must not be to an uninitialized object.
///
/// JVMS §6.5.areturn
#[inline(always)]
pub fn areturn(s: State) -> Step {
    let (s, objectref) = s.pop_reference()?;
    give_to_invoker(returning(s, Kind::Reference)?, objectref)
}

/// Returns from a `void` method. An instance initialization method must first have invoked another on its receiver,
/// unless it is that of `Object`.
///
/// JVMS §6.5.return
#[inline(always)]
pub fn r#return(s: State) -> Step {
    let is_initialized = !s.thread.stack.frame.this_uninitialized;
    let s = s.require(is_initialized, "a constructor must invoke another constructor before it returns")?;
    returning(s, Kind::Void)?.perform(Machine::leave_frame)
}

const WRONG_RETURN: &str = "the return instruction must fit the method's return type";

/// The current method must have a result of this `kind`.
#[inline(always)]
fn returning(s: State, kind: Kind) -> Step {
    let fits = s.thread.stack.frame.returns == kind;
    s.require(fits, WRONG_RETURN)
}

/// Discards the current frame, and pushes `value` onto the operand stack of its invoker.
///
/// JVMS §2.6.4, JVMS §2.11.8
#[inline(always)]
fn give_to_invoker<T: Operand>(s: State, value: T) -> Step {
    let mut s = s.perform(Machine::leave_frame)?;
    if s.thread.stack.push(value).is_some() { Ok(s) } else { s.perform(Machine::no_room_for_result) }
}
