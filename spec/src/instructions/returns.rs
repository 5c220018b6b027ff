//! Instructions that return from a method.
//!
//! Returning from a `synchronized` method exits its monitor. That throws `IllegalMonitorStateException` if the thread
//! has given the monitor up, or if the method still holds one that it entered itself.
//!
//! JVMS §2.11.8, JVMS §2.6.4

use super::vocabulary::*;
use crate::machine::{Kind, Type};

/// Returns an `int`. A method that is declared to return `boolean`, `byte`, `char` or `short` has the value cut down to
/// that type.
///
/// JVMS §6.5.ireturn
pub fn ireturn<M: Jvm>(s: M) -> Step<M> {
    return_value(s, Type::Int)
}

/// Returns a `long`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.lreturn
pub fn lreturn<M: Jvm>(s: M) -> Step<M> {
    return_value(s, Type::Long)
}

/// Returns a `float`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.freturn
pub fn freturn<M: Jvm>(s: M) -> Step<M> {
    return_value(s, Type::Float)
}

/// Returns a `double`. Anything else on the operand stack is discarded.
///
/// JVMS §6.5.dreturn
pub fn dreturn<M: Jvm>(s: M) -> Step<M> {
    return_value(s, Type::Double)
}

/// Returns a reference, which must not be to an uninitialized object.
///
/// JVMS §6.5.areturn
pub fn areturn<M: Jvm>(s: M) -> Step<M> {
    return_value(s, Type::Reference)
}

/// Returns from a `void` method. An instance initialization method must first have invoked another on its receiver,
/// unless it is that of `Object`.
///
/// JVMS §6.5.return
pub fn r#return<M: Jvm>(s: M) -> Step<M> {
    let is_initialized = s.uninitialized_this().is_none();
    let s = s.require(is_initialized, "a constructor must invoke another constructor before it returns")?;
    let (s, _) = return_type(s, Type::None)?;
    s.complete(None)
}

/// Pops a value, discards the current frame, and pushes the value onto the operand stack of the invoker.
///
/// JVMS §2.6.4, JVMS §2.11.8
fn return_value<M: Jvm>(s: M, of: Type) -> Step<M> {
    let (s, value) = s.pop(Wanted::Exactly(of))?;
    let (s, kind) = return_type(s, of)?;
    s.complete(Some(value.narrowed(kind)))
}

/// The kind of the current method's result, which must be computed as `of`.
fn return_type<M: Jvm>(s: M, of: Type) -> With<M, Kind> {
    let (s, kind) = s.link(|current| Ok(current.method().returns))?;
    let s = s.require(kind.computational_type() == of, "the return instruction must fit the method's return type")?;
    Ok((s, kind))
}
