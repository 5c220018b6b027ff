//! Throwing an exception, and entering and exiting monitors.
//!
//! JVMS §2.11.9, JVMS §2.11.10

use crate::machine::*;

/// Throws an object that exists already, so no constructor runs. It becomes the pending exception, and the steps that
/// follow look for a handler. Throwing `null` raises `NullPointerException` instead.
///
/// JVMS §6.5.athrow, JVMS §2.10, JVMS §2.11.9, JLS §14.18
#[inline(never)]
pub fn athrow(s: State) -> Step {
    let (s, objectref) = s.pop_reference()?;
    let s = s.non_null(objectref)?;
    let is_throwable = s.is_a(objectref, "java/lang/Throwable");
    s.require(is_throwable, "objectref must be a Throwable")?.perform(|_| Abrupt::Throw(objectref).into())
}

/// Enters the monitor of an object. A thread that owns it already enters once more. If another thread owns it, this one
/// waits until it is free.
///
/// JVMS §6.5.monitorenter, JVMS §2.11.10, JLS §14.19, JLS §17.1
#[inline(never)]
pub fn monitorenter(s: State) -> Step {
    let (s, objectref) = s.pop::<AnyRef>()?;
    s.non_null(objectref.object())?.perform(|m| m.enter_monitor(objectref.object(), false))
}

/// Undoes one entry into the monitor of an object, and frees it if that was the last. Monitors may be exited in any
/// order, but only by their owner, and under structured locking only by the invocation that entered them.
///
/// JVMS §6.5.monitorexit, JVMS §2.11.10, JLS §14.19, JLS §17.1
#[inline(never)]
pub fn monitorexit(s: State) -> Step {
    let (s, objectref) = s.pop::<AnyRef>()?;
    s.non_null(objectref.object())?.perform(|m| m.exit_monitor(objectref.object()))
}
