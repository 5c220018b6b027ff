//! What native methods share with other threads, beyond the variables that their steps report.

use super::footprint::{Order, Place, Use};
use super::trust::LibraryMethod;
use super::turn::Runner;
use crate::jdk::script::measures_intervals;
use crate::model::machine::*;

/// A native method, by what it shares with other threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Native {
    /// Nothing more.
    #[default]
    Private,
    /// So many bytes that `Unsafe` is pointed at, which may lie outside the heap.
    Raw {
        synchronizes: bool,
        size: usize,
    },
    /// It may read all of the object that is its first argument.
    Whole,
    Wait,
    Notify,
    NotifyAll,
    Sleep,
    Park,
    Unpark,
    Interrupt,
    Start,
    IsAlive,
    NanoTime,
    TimeOfDay,
    LooksAtThreads,
    /// Its arrays, and anything outside the heap.
    World,
}

#[rustfmt::skip]
const KINDS: &[(Native, &[&str])] = &[
    (Native::Private, &["java/lang/reflect/Array.getLength"]),
    (Native::Whole, &["java/lang/reflect/Array.get*", "java/lang/ref/Reference.refersTo0"]),
    (Native::Wait, &["java/lang/Object.wait*"]),
    (Native::Notify, &["java/lang/Object.notify"]),
    (Native::NotifyAll, &["java/lang/Object.notifyAll"]),
    (Native::Sleep, &["java/lang/Thread.sleep*"]),
    (Native::Park, &["jdk/internal/misc/Unsafe.park"]),
    (Native::Unpark, &["jdk/internal/misc/Unsafe.unpark"]),
    (Native::Interrupt, &["java/lang/Thread.interrupt0"]),
    (Native::Start, &["java/lang/Thread.start0"]),
    (Native::IsAlive, &["java/lang/Thread.isAlive"]),
    (Native::NanoTime, &["java/lang/System.nanoTime"]),
    (Native::TimeOfDay, &["java/lang/System.currentTimeMillis", "jdk/internal/misc/VM.getNanoTimeAdjustment"]),
    (Native::LooksAtThreads, &["java/lang/Thread.getThreads", "java/lang/Thread.getAllThreads",
        "java/lang/Thread.getStackTrace0", "java/lang/Thread.dumpThreads", "sun/management/ThreadImpl"]),
    (Native::World, &["java/lang/String.intern", "java/lang/Runtime.gc", "java/lang/Process*"]),
    (Native::Private, &["java/lang/*", "java/security/*", "java/util/concurrent/*", "jdk/internal/misc/CDS",
        "jdk/internal/misc/VM", "jdk/internal/reflect/*", "jdk/internal/vm/*"]),
];

impl Native {
    /// A native that is not known may do anything outside the heap.
    pub fn of(method: &LibraryMethod) -> Native {
        match (KINDS.iter().find(|kind| method.is_in(kind.1)), method.0.strip_prefix("jdk/internal/misc/Unsafe.")) {
            (Some(&(kind, _)), _) => kind,
            (None, Some(name)) if !name.contains("Memory") => Native::of_unsafe(name),
            (None, _) => Native::World,
        }
    }

    fn of_unsafe(name: &str) -> Native {
        let kind = Kind::ALL.iter().find(|kind| name.to_lowercase()[3..].contains(kind.name()));
        let synchronizes = name.ends_with("Volatile") || name.starts_with("compare");
        kind.map_or(Native::Private, |kind| Native::Raw { synchronizes, size: kind.size() })
    }
}

impl Runner<'_> {
    /// Notes what the native method of the current frame is about to do.
    pub(super) fn observe_native(&mut self, native: Native) {
        let (first, me) = (self.argument::<Ref>(0), self.vm.thread.object);
        match native {
            Native::Private => {}
            Native::Raw { synchronizes, .. } if self.argument::<Ref>(1).is_null() => self.touch_outside(synchronizes),
            Native::Raw { .. } => {}
            Native::Whole => self.touch_whole(first),
            Native::Wait => {
                self.touch(Place::WaitSet(self.identity(first)), Use::Write, Order::None);
                self.touch_own_interrupt();
            }
            Native::Notify | Native::NotifyAll => {
                // A thread that joins may take the notification.
                self.context.learned.shows_activities |=
                    native == Native::Notify && self.vm.is_a(first, "java/lang/Thread");
                self.touch(Place::WaitSet(self.identity(first)), Use::Write, Order::None);
                self.touch_activities();
            }
            Native::Sleep => self.touch_own_interrupt(),
            Native::Park => {
                self.touch(Place::Permit(self.identity(me)), Use::Write, Order::None);
                self.touch_named(me, "interrupted", Use::Read, Order::None);
            }
            Native::Unpark => self.touch_sleeper(self.argument(1)),
            Native::Interrupt => {
                self.context
                    .learned
                    .interrupted
                    .extend(self.vm.threads().filter(|each| each.object == first).map(|each| each.id));
                self.touch_sleeper(first);
            }
            Native::Start => self.touch_life(first),
            Native::IsAlive => self.touch_named(first, "eetop", Use::Read, Order::Acquire),
            Native::NanoTime if measures_intervals(&self.vm) => self.touch(Place::Clock, Use::Read, Order::None),
            Native::NanoTime | Native::TimeOfDay => self.touch(Place::Clock, Use::Write, Order::None),
            Native::LooksAtThreads => self.look_at_activities(),
            Native::World => {}
        }
    }

    /// Notes a native that has acted outside the heap on `arguments`, other than by printing. What it did is not part
    /// of the fingerprint, so the state is taken for a new one.
    pub(super) fn touch_world(&mut self, arguments: &[Value]) {
        self.touch(Place::World, Use::Write, Order::None);
        self.trail.world = self.context.unique();
        for array in arguments.iter().filter_map(|slot| slot.reference()) {
            self.touch_components(array, 0..u32::MAX, Use::Write);
        }
    }

    fn argument<T: JavaType>(&self, slot: usize) -> T {
        self.vm.thread.frames.top().local(slot).unwrap_or_default()
    }

    /// Notes an access of `Unsafe` to memory outside the heap. One that is given no value only reads.
    fn touch_outside(&mut self, synchronizes: bool) {
        let (method, arguments) = (self.site.method, &self.vm.thread.frames.top().locals()[2..]);
        if arguments.len() <= 2 {
            return self.touch(Place::World, Use::Read, Order::of(Use::Read, synchronizes));
        }
        self.trail.add_to_world((method, arguments));
        self.touch(Place::World, Use::Write, if synchronizes { Order::AcquireAndRelease } else { Order::None });
    }

    fn touch_whole(&mut self, object: Ref) {
        self.touch_components(object, 0..u32::MAX, Use::Read);
        self.touch_named(object, "referent", Use::Read, Order::None);
    }

    fn touch_named(&mut self, object: Ref, name: &str, how: Use, order: Order) {
        if let Some(field) = self.vm.field_named(self.vm.heap.class_of(object), name) {
            self.touch(Place::Heap(self.identity(object), field.offset), how, order);
        }
    }

    /// Waiting and sleeping look at the interrupt status, and clear it.
    fn touch_own_interrupt(&mut self) {
        let me = self.vm.thread.object;
        let how = if self.vm.get(me, "interrupted") { Use::Write } else { Use::Read };
        self.touch_named(me, "interrupted", how, Order::Acquire);
    }

    /// Notes that `thread` is woken, if it is alive.
    fn touch_sleeper(&mut self, thread: Ref) {
        self.touch_named(thread, "eetop", Use::Read, Order::None);
        self.touch(Place::Permit(self.identity(thread)), Use::Write, Order::None);
        let activity = self.vm.threads().find(|each| each.object == thread).map(|each| each.activity);
        if let Some(Activity::Waiting(object, _)) = activity {
            self.touch(Place::WaitSet(self.identity(object)), Use::Write, Order::None);
        }
        self.touch_activities();
    }

    /// Notes that `thread` starts or ends.
    pub(super) fn touch_life(&mut self, thread: Ref) {
        self.touch_named(thread, "eetop", Use::Write, Order::Release);
        for holder in [thread, self.vm.get(thread, "holder")] {
            self.touch_named(holder, "threadStatus", Use::Write, Order::Release);
        }
        self.touch_activities();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natives_of_unsafe_are_told_apart_by_name() {
        let kind = |name: &str| Native::of(&LibraryMethod(format!("jdk/internal/misc/Unsafe.{name}")));
        assert_eq!(kind("getInt"), Native::Raw { synchronizes: false, size: 4 });
        assert_eq!(kind("putLongVolatile"), Native::Raw { synchronizes: true, size: 8 });
        assert_eq!(kind("compareAndSetReference"), Native::Raw { synchronizes: true, size: 4 });
        assert_eq!(
            [kind("fullFence"), kind("copyMemory0"), kind("park")],
            [Native::Private, Native::World, Native::Park]
        );
    }
}
