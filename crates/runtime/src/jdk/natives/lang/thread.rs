//! `Thread`. There are no continuations, so the library gives each virtual thread a thread of the machine.

use super::throwable::{new_elements, trace_of};
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::threads::{listed_threads, publish_state, start, thread_of};
use crate::model::intrinsics;
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Thread")
        .ignore("registerNatives setNativeName clearInterruptEvent ensureMaterializedForStackWalk")
        .add("currentThread currentCarrierThread", |c: &mut Call| Ok(c.thread.object))
        .add("start0", start)
        .add("isAlive", |c: &mut Call, this: Ref| Ok(thread_of(c, this).is_some()))
        .add("setPriority0", |c: &mut Call, this: Ref, priority: i32| {
            let fields = crate::jdk::threads::fields_of(c, this);
            c.set(fields, "priority", priority);
            Ok(())
        })
        .add("yield yield0 onSpinWait", |c: &mut Call| {
            c.end_turn();
            Ok(())
        })
        .add("sleep", |c: &mut Call, millis: i64| sleep(c, millis.saturating_mul(1_000_000)))
        .add("sleep0 sleepNanos0", sleep)
        .add("interrupt0", interrupt)
        .add("stop0", stop)
        // `stop` resumes its thread first. None is ever suspended.
        .ignore("resume0")
        .add("holdsLock", |c: &mut Call, NonNull(object)| Ok(c.heap.owner(object) == Some(c.thread.id)))
        .add("getThreads getAllThreads", all_threads)
        .add("getStackTrace0", stack_trace)
        .add("dumpThreads", dump_threads)
        .add("getNextThreadIdOffset", next_thread_id_address)
        .add("scopedValueCache", |c: &mut Call| Ok(c.thread.attachment))
        .add("setScopedValueCache", |c: &mut Call, cache: Ref| {
            c.thread.attachment = cache;
            Ok(())
        })
        .add("findScopedValueBindings", find_scoped_value_bindings);
    n.class("jdk/internal/vm/ContinuationSupport").constant("isSupported0", false);
    n.class("jdk/internal/vm/Continuation").ignore("registerNatives pin unpin");
    n.class("java/lang/VirtualThread")
        .ignore("registerNatives")
        // No continuation ever blocks, so the thread that would unblock them waits for ever.
        .add("takeVirtualThreadListToUnblock", |c: &mut Call| {
            c.m.set_activity(c.m.thread.id, Activity::Dormant);
            Attempt::<Ref>::from(Abrupt::Suspend)
        });
}

fn sleep(c: &mut Call, nanos: i64) -> Attempt<()> {
    let Ok(nanos) = u64::try_from(nanos) else {
        return raise(Fault::IllegalArgumentException, "timeout value is negative");
    };
    let deadline = c.now().saturating_add(nanos);
    intrinsics::sleep(c, deadline)
}

fn interrupt(c: &mut Call, this: Ref) -> Attempt<()> {
    if let Some(id) = thread_of(c, this) {
        intrinsics::interrupt(c, id);
        publish_state(c, id);
    }
    Ok(())
}

/// Makes a thread throw `exception`, wherever it is.
///
/// JVMS §2.10
fn stop(c: &mut Call, this: Ref, NonNull(exception): NonNull) -> Attempt<()> {
    let Some(id) = thread_of(c, this) else { return Ok(()) };
    if id == c.thread.id {
        return Abrupt::Throw(exception).into();
    }
    c.thread_mut(id).into_iter().for_each(|thread| thread.pending_exception = Some(Pending::Thrown(exception)));
    c.wake(id);
    Ok(())
}

pub(in crate::jdk::natives) fn all_threads(c: &mut Call) -> Attempt<Ref> {
    let threads: Vec<Ref> = listed_threads(c).collect();
    c.new_objects("java/lang/Thread", &threads)
}

fn stack_trace(c: &mut Call, thread: Ref) -> Attempt<Ref> {
    match thread_of(c, thread).and_then(|id| c.thread_by_id(id)) {
        Some(thread) => {
            let sites = trace_of(c, crate::jdk::stack::sites(c, thread));
            new_elements(c, &sites)
        }
        None => Ok(Ref::NULL),
    }
}

fn dump_threads(c: &mut Call, NonNull(threads): NonNull) -> Attempt<Ref> {
    let threads: Vec<Ref> = c.heap.components(threads).collect();
    let traces = threads.into_iter().map(|thread| stack_trace(c, thread)).collect::<Attempt<Vec<Ref>>>()?;
    c.new_objects("[Ljava/lang/StackTraceElement;", &traces)
}

/// The address of the counter that numbers threads. The numbers below it are taken by the main thread.
fn next_thread_id_address(c: &mut Call) -> Attempt<i64> {
    if c.platform.next_thread_id == 0 {
        let (address, first) =
            (c.platform.memory.allocate(8).unwrap_or(0), if c.jdk.feature >= 25 { 4_u64 } else { 2 });
        c.memory().write(address, &first.to_le_bytes())?;
        c.platform.next_thread_id = address;
    }
    Ok(c.platform.next_thread_id.cast_signed())
}

/// The bindings that the newest invocation of a `runWith` method was given.
fn find_scoped_value_bindings(c: &mut Call) -> Attempt<Ref> {
    let binds = |method: MethodId| {
        let class = || c.class(c.method(method).class).name();
        method.is_declared()
            && c.signature(method).0 == "runWith"
            && (class() == "java/lang/Thread" || class() == "java/lang/ScopedValue$Carrier")
    };
    let frames = c.thread.frames.iter().filter(|view| binds(view.method()));
    Ok(frames
        .filter_map(|view| view.locals().get(1)?.reference())
        .find(|bindings| !bindings.is_null())
        .unwrap_or_default())
}
