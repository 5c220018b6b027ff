//! The command sets `ThreadReference`, `ThreadGroupReference` and `StackFrame`, and the counts of suspensions.

use super::Debuggee;
use super::objects::text;
use super::wire::{DONE, Data, Error, Reply, Result, Tagged, reply};
use crate::jdk::stack::{Site, thread_group, thread_of};
use crate::model::machine::*;
use crate::stepper::{FrameId, Place};
use rustc_hash::FxHashMap;

/// How often each thread is suspended.
#[derive(Default)]
pub struct Suspensions {
    /// How often the whole machine is. It is the count of each thread that is not listed, new ones included.
    all: u32,
    threads: FxHashMap<ThreadId, u32>,
}

impl Suspensions {
    pub fn count(&self, thread: ThreadId) -> u32 {
        self.threads.get(&thread).copied().unwrap_or(self.all)
    }

    pub fn is_any(&self) -> bool {
        self.all > 0 || self.threads.values().any(|&count| count > 0)
    }

    /// Suspends or resumes one thread, or else all.
    pub fn change(&mut self, thread: Option<ThreadId>, by: i32) {
        let counts: Vec<&mut u32> = match thread {
            Some(thread) => vec![self.threads.entry(thread).or_insert(self.all)],
            None => self.threads.values_mut().chain([&mut self.all]).collect(),
        };
        counts.into_iter().for_each(|count| *count = count.saturating_add_signed(by));
        self.threads.retain(|_, count| *count != self.all);
    }
}

/// Whether `thread` has started and not ended, as `Thread.isAlive` sees it.
pub fn is_alive(m: &Machine, thread: &Thread) -> bool {
    !thread.object.is_null() && thread_of(m, thread.object).is_some()
}

/// The frames that a debugger sees, the newest first: those of methods, without the machine's tasks.
pub fn frames<'a>(m: &'a Machine, thread: &'a Thread) -> impl Iterator<Item = (FrameId, Site)> + 'a {
    let numbered = (0..=thread.frames.depth()).rev().zip(thread.frames.iter());
    numbered.filter_map(|(depth, view)| Some((FrameId { thread: thread.id, depth }, Site::of(m, view)?)))
}

/// The receiver of the method of `frame`, or `null` if that is static.
pub fn this(m: &Machine, frame: FrameId, method: MethodId) -> Ref {
    match Place::Local(frame, 0).get(m).filter(|_| !m.method(method).flags.is_static()) {
        Some(Value::Reference(object) | Value::Uninitialized(object)) => object,
        _ => Ref::NULL,
    }
}

/// The groups of the threads that are alive, with those that hold them.
pub fn groups(m: &Machine) -> Vec<Ref> {
    let parent = |&group: &Ref| Some(m.get::<Ref>(group, "parent")).filter(|parent| !parent.is_null());
    let own = m.threads().filter(|thread| is_alive(m, thread)).map(|thread| thread_group(m, thread.object));
    let all = own.filter(|group| !group.is_null()).flat_map(|group| std::iter::successors(Some(group), parent));
    let by_identity = std::collections::BTreeMap::from_iter(all.map(|group| (m.heap.identity(group), group)));
    by_identity.into_values().collect()
}

/// The protocol's number for what a thread is doing.
fn status(activity: Activity) -> i32 {
    match activity {
        Activity::Terminated => 0,
        Activity::Sleeping(_) => 2,
        Activity::Entering(_) => 3,
        Activity::Waiting(..) | Activity::Parked(_) => 4,
        _ => 1,
    }
}

impl Debuggee<'_> {
    /// The thread that a `Thread` stands for.
    pub fn thread(&self, id: u64) -> Result<&Thread> {
        let (view, object) = self.instance(id, "java/lang/Thread", Error::InvalidThread)?;
        let found = view.vm.threads().find(|thread| thread.object == object);
        found.filter(|_| view.fork.is_none()).ok_or(Error::InvalidThread)
    }

    fn suspended_thread(&self, id: u64) -> Result<&Thread> {
        Some(self.thread(id)?).filter(|it| self.session.suspensions.count(it.id) > 0).ok_or(Error::ThreadNotSuspended)
    }

    /// A thread that a method can be invoked in. One that waits for a monitor or in one cannot be made to run.
    pub fn invoking_thread(&self, id: u64) -> Result<ThreadId> {
        let thread = self.suspended_thread(id)?;
        let is_free = matches!(thread.activity, Activity::Runnable | Activity::Sleeping(_) | Activity::Parked(_));
        is_free.then_some(thread.id).ok_or(Error::InvalidThread)
    }

    /// Suspends or resumes one thread, or else all. What the debugger has made lasts as long as any is suspended.
    pub fn suspend(&mut self, thread: Option<ThreadId>, by: i32) -> Reply {
        self.session.suspensions.change(thread, by);
        if by > 0 {
            self.session.idle_since = std::time::Instant::now();
        } else if !self.session.suspensions.is_any() {
            self.session.forks.clear(&self.session.ids);
        }
        DONE
    }

    pub fn thread_reference(&mut self, command: u8, data: &mut Data) -> Reply {
        let (id, view) = (data.id()?, self.view());
        let (vm, object) = (view.vm, self.instance(id, "java/lang/Thread", Error::InvalidThread));
        // A thread that has ended, or that the program has gone back before, counts as neither alive nor suspended.
        let live = self.thread(id).ok();
        let count = live.map_or(0, |thread| self.session.suspensions.count(thread.id));
        match command {
            1 => object.and_then(|(view, object)| reply(text(view.vm, view.vm.get(object, "name")))),
            2 | 3 => live
                .map(|it| it.id)
                .map_or(DONE, |thread| self.suspend(Some(thread), if command == 2 { 1 } else { -1 })),
            4 => reply((live.map_or(0, |thread| status(thread.activity)), i32::from(count > 0))),
            5 => object.and_then(|(view, object)| reply(view.id(thread_group(view.vm, object)))),
            6 => {
                let all = Vec::from_iter(frames(vm, self.suspended_thread(id)?));
                let rest =
                    usize::try_from(data.int()?).ok().and_then(|first| all.get(first..)).ok_or(Error::InvalidIndex)?;
                let wanted = match data.int()? {
                    -1 => rest,
                    length => rest.get(..length as usize).ok_or(Error::InvalidLength)?,
                };
                let describe =
                    |(frame, site): &(FrameId, Site)| (frame.depth as u64, view.location(site.method, site.pc(vm)));
                reply(Vec::from_iter(wanted.iter().map(describe)))
            }
            7 => reply(frames(vm, self.suspended_thread(id)?).count()),
            8 | 13 => {
                let (thread, mut seen) = (self.suspended_thread(id)?, rustc_hash::FxHashSet::default());
                let owned =
                    thread.locks.iter().rev().filter(|it| !it.undone && vm.heap.owner(it.object) == Some(thread.id));
                let describe = |lock: &Lock| {
                    let newer =
                        || frames(vm, thread).take_while(|(frame, _)| frame.depth > lock.depth as usize).count();
                    (view.object(lock.object), (command == 13).then(newer))
                };
                reply(Vec::from_iter(owned.filter(|lock| seen.insert(lock.object)).map(describe)))
            }
            9 => reply(match self.suspended_thread(id)?.activity {
                Activity::Entering(object) => view.object(object),
                // From release 23 on, the protocol leaves out a thread that waits to be notified.
                Activity::Waiting(object, _) if self.stepper.vm().jdk.feature < 23 => view.object(object),
                _ => Tagged::NULL,
            }),
            12 => reply(count as i32),
            15 => object.and_then(|(view, object)| reply(view.vm.is_a(object, "java/lang/BaseVirtualThread"))),
            _ => Err(Error::NotImplemented),
        }
    }

    pub fn thread_group(&self, command: u8, data: &mut Data) -> Reply {
        let (view, group) = self.instance(data.id()?, "java/lang/ThreadGroup", Error::InvalidThreadGroup)?;
        let vm = view.vm;
        match command {
            1 => reply(text(vm, vm.get(group, "name"))),
            2 => reply(view.id(vm.get(group, "parent"))),
            3 => {
                let threads = vm.threads().filter(|it| is_alive(vm, it) && thread_group(vm, it.object) == group);
                let groups = groups(vm).into_iter().filter(|&each| vm.get::<Ref>(each, "parent") == group);
                reply((
                    Vec::from_iter(threads.map(|it| view.id(it.object))),
                    Vec::from_iter(groups.map(|it| view.id(it))),
                ))
            }
            _ => Err(Error::NotImplemented),
        }
    }

    pub fn stack_frame(&mut self, command: u8, data: &mut Data) -> Reply {
        let (vm, thread, depth) = (self.stepper.vm(), self.suspended_thread(data.id()?)?, data.id()?);
        let mut older = frames(vm, thread).skip_while(|(frame, _)| frame.depth as u64 != depth);
        let ((frame, Site { method, .. }), caller) = (older.next().ok_or(Error::InvalidFrame)?, older.next());
        drop(older);
        match command {
            1 => reply(data.list(|data| self.variable(frame, method, data.count()?, data.byte()?))?),
            2 => {
                for (slot, value) in data.list(|data| Ok((data.count()?, data.tagged()?)))? {
                    let place = self.slot(frame, method, slot)?.and_then(|found| found.place);
                    self.set(place.ok_or(Error::InvalidSlot)?, value)?;
                }
                DONE
            }
            3 => reply(self.view().object(this(vm, frame, method))),
            4 => {
                self.stepper.go_back_into(caller.ok_or(Error::NoMoreFrames)?.0).or(Err(Error::OpaqueFrame))?;
                self.follow_move();
                DONE
            }
            _ => Err(Error::NotImplemented),
        }
    }
}
