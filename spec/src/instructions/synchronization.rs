//! Throwing an exception, and entering and exiting monitors.
//!
//! JVMS §2.11.9, JVMS §2.11.10

use super::vocabulary::*;

/// Throws an object that exists already, so no constructor runs. It becomes the pending exception, and the steps that
/// follow look for a handler. Throwing `null` raises `NullPointerException` instead.
///
/// JVMS §6.5.athrow, JVMS §2.10, JVMS §2.11.9, JLS §14.18
pub fn athrow<M: Jvm>(s: M) -> Step<M> {
    let (s, objectref) = s.pop_reference()?;
    let (s, throwable) = s.non_null(objectref)?.link(|current| Ok(current.boot_class("java/lang/Throwable")))?;
    let is_throwable = throwable.map_or(false.into(), |throwable| s.is_instance(objectref, throwable));
    s.require(is_throwable, "objectref must be a Throwable")?.throw(objectref)
}

/// Enters the monitor of an object. A thread that owns it already enters once more. If another thread owns it, this one
/// waits until it is free.
///
/// JVMS §6.5.monitorenter, JVMS §2.11.10, JLS §14.19, JLS §17.1
pub fn monitorenter<M: Jvm>(s: M) -> Step<M> {
    let (s, objectref) = s.pop(Wanted::AnyReference)?;
    s.non_null(objectref.reference())?.enter_monitor(objectref.reference())
}

/// Undoes one entry into the monitor of an object, and frees it if that was the last. Monitors may be exited in any
/// order, but only by their owner, and under structured locking only by the invocation that entered them.
///
/// JVMS §6.5.monitorexit, JVMS §2.11.10, JLS §14.19, JLS §17.1
pub fn monitorexit<M: Jvm>(s: M) -> Step<M> {
    let (s, objectref) = s.pop(Wanted::AnyReference)?;
    s.non_null(objectref.reference())?.exit_monitor(objectref.reference())
}
