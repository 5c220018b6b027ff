//! `java.lang.management`: the beans for the run time, classes, memory, threads and operating system.
//!
//! The machine has no compiler, memory pool or option to manage, and measures no processor time. Where the interface
//! has a way to say so, it does.

use crate::jdk::deadlock::{on_cycles, wanted_lock};
use crate::jdk::natives::lang::{all_threads, new_elements, trace_of};
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::stack::{Site, is_hidden, sites};
use crate::jdk::threads::{fields_of, is_daemon, listed_threads, publish_state, thread_of};
use crate::model::machine::*;

const THREAD_INFO: &str = "java/lang/management/ThreadInfo";

pub(super) fn register(n: &mut Natives) {
    n.class("sun/management/VMManagementImpl")
        .add("getVersion0", |_: &mut Call| Ok("4.0".to_owned()))
        .add("initOptionalSupportFields", announce_support)
        .add("getVmArguments0", |c: &mut Call| c.new_strings(&c.platform.program.options.java_flags()))
        .add("getProcessId", |c: &mut Call| Ok(c.host.facts().pid.cast_signed()))
        .add("getAvailableProcessors", |c: &mut Call| Ok(c.processors().cast_signed()))
        .add("getUptime0", |c: &mut Call| Ok(c.now().cast_signed() / 1_000_000))
        .add("getStartupTime", |c: &mut Call| Ok((c.host.wall_clock(c.m.steps) - c.now()).cast_signed() / 1_000_000))
        .add("getTotalClassCount", |c: &mut Call| {
            Ok(c.classes().filter(|&id| c.class(id).file.is_some() || c.class(id).is_unloaded()).count() as i64)
        })
        .add("getUnloadedClassCount", |c: &mut Call| {
            Ok(c.classes().filter(|&id| c.class(id).is_unloaded()).count() as i64)
        })
        .add("getVerboseClass", |c: &mut Call| Ok(c.platform.program.options.verbose_class))
        .constant("getVerboseGC isThreadContentionMonitoringEnabled", false)
        .constant("isThreadCpuTimeEnabled isThreadAllocatedMemoryEnabled", false)
        .add("getLiveThreadCount", |c: &mut Call| Ok(c.platform.census.live.cast_signed()))
        .add("getPeakThreadCount", |c: &mut Call| Ok(c.platform.census.peak.cast_signed()))
        .add("getTotalThreadCount", |c: &mut Call| Ok(i64::from(c.platform.census.started)))
        .add("getDaemonThreadCount", |c: &mut Call| {
            Ok(listed_threads(c).filter(|&each| is_daemon(c, each)).count() as i32)
        });
    n.class("sun/management/MemoryImpl")
        .add("getMemoryPools0", |c: &mut Call| c.new_objects("java/lang/management/MemoryPoolMXBean", &[]))
        .add("getMemoryManagers0", |c: &mut Call| c.new_objects("java/lang/management/MemoryManagerMXBean", &[]))
        .add("getMemoryUsage0", memory_usage);
    n.class("sun/management/ThreadImpl")
        .add("getThreads", all_threads)
        .add("getThreadInfo1", |c: &mut Call, ids: Ref, depth: i32, NonNull(array)| {
            let infos = thread_infos(c, ids, (false, false), depth)?;
            (0..).zip(infos).for_each(|(index, info)| c.heap.set_component(array, index, info));
            Ok(())
        })
        .add("dumpThreads0", |c: &mut Call, ids: Ref, locks: (bool, bool), depth: i32| {
            thread_infos(c, ids, locks, depth).and_then(|infos| c.new_objects(THREAD_INFO, &infos))
        })
        .add("findMonitorDeadlockedThreads0", |c: &mut Call| deadlocked_threads(c, false))
        .add("findDeadlockedThreads0", |c: &mut Call| deadlocked_threads(c, true))
        .add("resetPeakThreadCount0", |c: &mut Call| {
            c.platform.census.peak = c.platform.census.live;
            Ok(())
        });
    // All the memory that a program can have is the heap.
    n.class("com/sun/management/internal/OperatingSystemImpl")
        .ignore("initialize0")
        .add("getTotalMemorySize0", |c: &mut Call| Ok(c.choices.heap_size.cast_signed()))
        .add("getFreeMemorySize0", |c: &mut Call| {
            Ok(c.choices.heap_size.saturating_sub(c.heap.charged()).cast_signed())
        })
        .constant("getTotalSwapSpaceSize0 getFreeSwapSpaceSize0", 0_i64)
        .constant("getCommittedVirtualMemorySize0 getProcessCpuTime0", -1_i64)
        .constant("getCpuLoad0 getProcessCpuLoad0", -1.0);
    n.class("com/sun/management/internal/Flag")
        .ignore("initialize")
        .constant("getInternalFlagCount getFlags", 0)
        .add("getAllFlagNames", |c: &mut Call| c.new_objects("java/lang/String", &[]));
}

fn announce_support(c: &mut Call) -> Attempt<()> {
    for name in ["objectMonitorUsageSupport", "synchronizerUsageSupport"] {
        c.field_named(c.current_class(), name).into_iter().for_each(|field| c.set_static(field, true.into()));
    }
    Ok(())
}

/// -1 stands for a size that is not defined.
fn memory_usage(c: &mut Call, _: Ref, of_heap: bool) -> Attempt<Ref> {
    let (size, used) = (c.choices.heap_size as i64, c.heap.charged().min(c.choices.heap_size) as i64);
    let sizes = if of_heap { [-1, used, size, size] } else { [-1, 0, 0, -1] };
    let fields: Vec<_> = ["init", "used", "committed", "max"].into_iter().zip(sizes.map(Value::Long)).collect();
    c.new_object("java/lang/management/MemoryUsage", &fields)
}

/// The threads that lie on a cycle of waiting for each other's locks, or `null`.
fn deadlocked_threads(c: &mut Call, with_synchronizers: bool) -> Attempt<Ref> {
    let counts = |activity| {
        matches!(activity, Activity::Entering(_)) || (with_synchronizers && matches!(activity, Activity::Parked(_)))
    };
    let threads: Vec<Ref> = on_cycles(c, counts).map(|thread| thread.object).collect();
    if threads.is_empty() { Ok(Ref::NULL) } else { c.new_objects("java/lang/Thread", &threads) }
}

/// Constructs a `ThreadInfo` a stage, for the threads with these numbers or else for all. The threads are kept first.
fn thread_infos(c: &mut Call, ids: Ref, locks: (bool, bool), depth: i32) -> Attempt<Vec<Ref>> {
    c.library_class(THREAD_INFO)?;
    if c.kept(0).is_null() {
        let with_id = |id: i64| listed_threads(c).find(|&each| c.get::<i64>(each, "tid") == id).unwrap_or_default();
        let threads: Vec<Ref> =
            if ids.is_null() { listed_threads(c).collect() } else { c.heap.components(ids).map(with_id).collect() };
        let threads = c.new_array_of(ClassId::OBJECT, &threads);
        c.keep(threads);
    }
    let threads: Vec<Ref> = c.heap.components(c.kept(0)).collect();
    for &thread in &threads[c.thread.frames.top().operands().len() - 1..] {
        match thread_of(c, thread) {
            Some(id) => construct_info(c, id, locks, depth)?,
            None => c.keep(Ref::NULL),
        }
    }
    Ok((1..=threads.len()).map(|place| c.kept(place)).collect())
}

/// How often and how long a thread has waited is not known, which -1 stands for.
fn construct_info(c: &mut Call, id: ThreadId, (monitors, synchronizers): (bool, bool), depth: i32) -> Attempt<()> {
    publish_state(c, id);
    let Some(thread) = c.thread_by_id(id).cloned() else { return Ok(()) };
    let trace = trace_of(c, sites(c, &thread).take(usize::try_from(depth).unwrap_or(usize::MAX)));
    let (lock, owner) = wanted_lock(c, &thread);
    let owner = owner.and_then(|owner| c.thread_by_id(owner)).map_or(Ref::NULL, |owner| owner.object);
    let place_in_trace = |lock: &Lock| {
        let above = thread.frames.iter().take(thread.frames.depth() - lock.depth as usize);
        above.filter_map(|view| Site::of(c, view)).filter(|site| !is_hidden(c, site.method)).count()
    };
    let held = thread.locks.iter().rev().filter(|lock| monitors && c.heap.owner(lock.object) == Some(id));
    let held = held.map(|lock| (lock.object, place_in_trace(lock) as i32)).filter(|held| held.1 < trace.len() as i32);
    let (monitors, places): (Vec<Ref>, Vec<i32>) = held.unzip();
    let ownable = c.boot_class("java/util/concurrent/locks/AbstractOwnableSynchronizer").filter(|_| synchronizers);
    let ownable = ownable.into_iter().flat_map(|class| c.objects().map(move |object| (object, class)));
    let ownable = ownable.filter(|&(object, class)| c.is_subtype(c.heap.class_of(object), class)).map(|found| found.0);
    let owned: Vec<Ref> =
        ownable.filter(|&object| c.get::<Ref>(object, "exclusiveOwnerThread") == thread.object).collect();
    let status: i32 = c.get(fields_of(c, thread.object), "threadStatus");
    let mut arguments = vec![thread.object.into(), status.into(), lock.into(), owner.into()];
    arguments.extend([Value::Long(-1); 4]);
    let arrays = [
        new_elements(c, &trace)?,
        c.new_array_of(ClassId::OBJECT, &monitors),
        c.new_array_of(ClassId::of(Kind::Int), &places),
        c.new_array_of(ClassId::OBJECT, &owned),
    ];
    arguments.extend(arrays.map(Value::from));
    let descriptor = "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;\
                      [Ljava/lang/Object;[I[Ljava/lang/Object;)V";
    c.construct(THREAD_INFO, descriptor, &arguments)
}
