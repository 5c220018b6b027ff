//! Wait sets, sleeping and parking.
//!
//! JLS §17.2, JLS §17.3

use crate::machine::*;

/// Only the owner of a monitor may use its wait set.
///
/// JLS §17.2.1, JLS §17.2.2
fn check_owner(m: &Machine, object: Ref) -> Attempt<()> {
    let is_owner = m.heap.owner(object) == Some(m.thread.id);
    if is_owner { Ok(()) } else { m.raise(Fault::IllegalMonitorStateException, Reason::NotOwner) }
}

/// Whether the current thread has been interrupted. Asking clears the status.
fn take_interrupt(m: &mut Machine) -> bool {
    let interrupted = m.part(m.thread.object, Part::Interrupted);
    m.set_part(m.thread.object, Part::Interrupted, false);
    interrupted
}

/// Suspends the current native method, which goes on at its second stage.
fn suspend(m: &mut Machine, activity: Activity) -> Attempt<()> {
    m.set_activity(m.thread.id, activity);
    m.set_stage(1);
    Abrupt::Suspend.into()
}

/// `Object.wait`: the owner of a monitor gives it up, however often it has entered, and joins the wait set. It leaves
/// on notification, interruption or at the deadline, and goes on when it owns the monitor again. A thread that is both
/// notified and interrupted returns normally, so that the notification is not lost.
///
/// JLS §17.2.1, JLS §17.2.4
pub fn wait(m: &mut Machine, object: Ref, deadline: Option<u64>) -> Attempt<()> {
    check_owner(m, object)?;
    if !std::mem::take(&mut m.thread.notified) && take_interrupt(m) {
        return m.raise(Fault::InterruptedException, Reason::Interrupted { asleep: false });
    }
    if m.stage() > 0 {
        return Ok(());
    }
    let (identity, me) = (m.heap.identity(object), m.thread.id);
    m.wait_sets.entry(identity).or_default().push_back(me);
    m.heap.set_owner(object, None);
    m.report(Effect::Wait(object));
    suspend(m, Activity::Waiting(object, deadline))
}

/// The threads in the wait set of `object`, longest waiting first.
///
/// JLS §17.2
pub fn wait_set(m: &Machine, object: Ref) -> Vec<ThreadId> {
    m.wait_sets.get(&m.heap.identity(object)).into_iter().flatten().copied().collect()
}

/// `Object.notify` and `Object.notifyAll`: the owner of a monitor takes up to `count` threads out of its wait set, and
/// yields them. Any would do: these are the ones that have waited longest.
///
/// JLS §17.2.2
pub fn notify(m: &mut Machine, object: Ref, count: usize) -> Attempt<Vec<ThreadId>> {
    check_owner(m, object)?;
    Ok(notify_unchecked(m, object, count))
}

/// [`notify`] on the machine's own behalf, as when a thread that others have joined ends.
///
/// JLS §17.2.2
pub fn notify_unchecked(m: &mut Machine, object: Ref, count: usize) -> Vec<ThreadId> {
    let waiting = m.wait_sets.get(&m.heap.identity(object));
    let chosen: Vec<ThreadId> = waiting.into_iter().flatten().copied().take(count).collect();
    for &id in &chosen {
        m.leave_wait_set(object, id);
        m.report(Effect::Notify(object, id));
        m.thread_mut(id).into_iter().for_each(|thread| thread.notified = true);
    }
    chosen
}

/// `Thread.interrupt`, once the status is set: ends the thread's wait, sleep or parking.
///
/// JLS §17.2.3
pub fn interrupt(m: &mut Machine, id: ThreadId) {
    unpark(m, id);
    m.wake(id);
}

/// `Thread.sleep`: the thread keeps its monitors, and goes on at the deadline or when it is interrupted.
///
/// JLS §17.3
pub fn sleep(m: &mut Machine, deadline: u64) -> Attempt<()> {
    if take_interrupt(m) {
        return m.raise(Fault::InterruptedException, Reason::Interrupted { asleep: true });
    }
    if m.stage() == 0 { suspend(m, Activity::Sleeping(deadline)) } else { Ok(()) }
}

/// `LockSupport.park`: uses up the thread's permit, and waits for one if there is none. An interrupted thread does not
/// wait.
///
/// JVMS §2.12
pub fn park(m: &mut Machine, deadline: Option<u64>) -> Attempt<()> {
    let goes_on = std::mem::take(&mut m.thread.permit) || m.stage() > 0 || m.part(m.thread.object, Part::Interrupted);
    if goes_on { Ok(()) } else { suspend(m, Activity::Parked(deadline)) }
}

/// `LockSupport.unpark`: gives a thread its permit. Permits do not add up.
///
/// JVMS §2.12
pub fn unpark(m: &mut Machine, id: ThreadId) {
    let Some(thread) = m.thread_mut(id) else { return };
    thread.permit = true;
    if matches!(thread.activity, Activity::Parked(_)) {
        m.wake(id);
    }
}
