//! Applying the requests to what has happened, and sending the events.

use super::Debuggee;
use super::ids::View;
use super::requests::{Request, SUSPEND_ALL, SUSPEND_THREAD, Subject, kind::*};
use super::threads::{frames, this};
use super::types::status;
use super::watch::{Due, is_wait};
use super::wire::{Location, Put, Raw, bytes, write_events};
use crate::jdk::Vm;
use crate::model::machine::{self, *};
use crate::stepper::{FrameId, Place};

/// The events that are sent together, and the most that any of them suspends.
#[derive(Default)]
struct Composite {
    policy: u8,
    events: Vec<Vec<u8>>,
}

/// A thread, with the requests that may want to hear of it.
struct Reporter<'a> {
    view: View<'a>,
    requests: &'a mut [Request],
    subject: Subject,
    composite: Composite,
}

impl<'a> Reporter<'a> {
    fn new(view: View<'a>, requests: &'a mut [Request], thread: ThreadId) -> Reporter<'a> {
        let mut subject = Subject::of(thread);
        if let Some((frame, site)) = view.vm.thread_by_id(thread).and_then(|thread| frames(view.vm, thread).next()) {
            subject.class = Some(view.vm.method(site.method).class);
            subject.location = view.location(site.method, site.pc(view.vm));
            subject.instance = this(view.vm, frame, site.method);
        }
        Reporter { view, requests, subject, composite: Composite::default() }
    }

    fn wants(&self, kinds: &[u8]) -> bool {
        self.requests.iter().any(|request| kinds.contains(&request.kind))
    }

    /// Adds an event for each request of `kind` that is `chosen` and whose filters pass.
    fn add<P: Put>(&mut self, kind: u8, mut chosen: impl FnMut(&mut Request) -> bool, data: impl Fn() -> P) {
        for request in self.requests.iter_mut().filter(|request| request.kind == kind) {
            if chosen(request) && request.passes(self.view, &self.subject) {
                self.composite.policy = self.composite.policy.max(request.policy);
                self.composite.events.push(bytes((kind, request.id, data())));
            }
        }
    }

    /// Adds events whose data are the thread and then `rest`.
    fn tell<P: Put>(&mut self, kind: u8, rest: impl Fn() -> P) {
        let (view, thread) = (self.view, self.view.vm.thread_by_id(self.subject.thread));
        self.add(kind, |_| true, || (thread.map_or(0, |thread| view.id(thread.object)), rest()));
    }

    fn arrive(&mut self, is_entry: bool, steppers: &[ThreadId]) {
        let (view @ View { vm, .. }, at) = (self.view, self.subject.location);
        if is_entry {
            self.tell(METHOD_ENTRY, || at);
        }
        if at.offset >= 0 {
            let ends = |request: &mut Request| {
                let step = request.step.as_mut().filter(|step| step.ends(vm, steppers.contains(&step.thread)));
                step.map(|step| step.restart(vm)).is_some()
            };
            self.add(SINGLE_STEP, ends, || (view.id(vm.thread.object), at));
            let is_here = |request: &mut Request| {
                request.location().is_some_and(|it| (it.method, it.offset) == (at.method, at.offset))
            };
            self.add(BREAKPOINT, is_here, || (view.id(vm.thread.object), at));
        }
    }

    /// Reports what the next step does. True if that is to return.
    fn act(&mut self, vm: &Vm) -> bool {
        let (view, at) = (self.view, self.subject.location);
        let method = vm.thread.frames.top().method();
        if is_wait(vm, method) {
            let (monitor, timeout) = (self.subject.instance, Place::Local(FrameId::current(vm), 1).get(vm));
            match timeout {
                Some(Value::Long(millis)) if vm.stage() == 0 => {
                    self.tell(MONITOR_WAIT, || (view.object(monitor), at, millis))
                }
                _ => self.tell(MONITOR_WAITED, || (view.object(monitor), at, !vm.thread.notified)),
            }
        }
        let wanted = [FIELD_ACCESS, FIELD_MODIFICATION, METHOD_ENTRY, METHOD_EXIT, METHOD_EXIT_WITH_VALUE];
        // These events come before the step, so a fork takes it. One that collects has no such effect, and is taken again.
        if !self.wants(&wanted) {
            return false;
        }
        let (mut next, mut effects) = (vm.clone(), Vec::new());
        next.step_thread(&mut effects);
        let after = View { vm: &next, ..view };
        for &effect in &effects {
            match effect {
                Effect::Read(variable, _) if at.offset >= 0 => self.use_field(variable, None),
                Effect::Write(variable, value) if at.offset >= 0 => self.use_field(variable, Some(value)),
                Effect::Return(_, value) => {
                    self.tell(METHOD_EXIT, || at);
                    self.tell(METHOD_EXIT_WITH_VALUE, || (at, after.value(value, vm.method(method).returns)));
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn use_field(&mut self, variable: machine::Location, written: Option<Value>) {
        let (field, holder) = match variable {
            machine::Location::Static(field) => (field, Ref::NULL),
            machine::Location::Field(holder, field) => (field, holder),
            _ => return,
        };
        (self.subject.field, self.subject.instance) = (Some(field), holder);
        let (view, at) = (self.view, self.subject.location);
        let used = || (view.class(field.class), view.field(field), view.object(holder));
        let kind = if written.is_some() { FIELD_MODIFICATION } else { FIELD_ACCESS };
        self.tell(kind, || (at, used(), written.map(|value| view.value(value, field.kind))));
    }

    fn throw(&mut self) {
        let (view @ View { vm, .. }, at) = (self.view, self.subject.location);
        if let Some(Pending::Thrown(exception)) = vm.thread.pending_exception
            && self.subject.class.is_some()
            && self.wants(&[EXCEPTION])
        {
            let (class, handler) = (vm.heap.class_of(exception), handler(view, exception));
            self.subject.exception = Some((class, handler.is_some()));
            self.tell(EXCEPTION, || {
                (at, view.object(exception), handler.unwrap_or(Location { tag: 1, ..Location::default() }))
            });
        }
    }
}

/// The first handler on the current thread's stack that names a class of `exception`. As on HotSpot, a native method or
/// the machine itself may catch the exception earlier.
fn handler(view: View, exception: Ref) -> Option<Location> {
    let vm = view.vm;
    frames(vm, &vm.thread).find_map(|(_, site)| {
        let (code, pc, file) = (vm.code(site.method)?, site.pc(vm)?, vm.declaration(site.method).0);
        let catches =
            |index| vm.ancestry(vm.heap.class_of(exception)).any(|it| vm.class(it).name() == file.class_name(index));
        let entry =
            code.exception_table.iter().find(|it| it.covers(pc) && (it.catch_type == 0 || catches(it.catch_type)))?;
        Some(view.location(site.method, Some(entry.handler_pc)))
    })
}

impl Debuggee<'_> {
    /// Sends the events that the requests make of `due`, and suspends what they ask.
    pub fn report(&mut self, due: Due) {
        let (vm, session) = (self.stepper.vm(), &mut *self.session);
        let thread = if let Due::Ended(thread, _) | Due::Blocked(thread) = due { thread } else { vm.thread.id };
        let interest =
            matches!(due, Due::Arrived { .. }).then(|| session.interest(vm, vm.thread.frames.top().method()));
        let view = View { vm, fork: None, ids: &session.ids };
        let mut reporter = Reporter::new(view, &mut session.requests, thread);
        let (at, lock) = (reporter.subject.location, vm.thread_by_id(thread).and_then(|thread| thread.locks.last()));
        let monitor = || (view.object(lock.map_or(Ref::NULL, |lock| lock.object)), at);
        match due {
            Due::Prepared(class) => {
                reporter.subject.class = Some(class);
                reporter
                    .tell(CLASS_PREPARE, || (view.class(class), super::ids::signature(vm, class), status(vm, class)));
            }
            Due::Started => reporter.tell(THREAD_START, || Raw(&[])),
            Due::Ended(_, id) => reporter.add(THREAD_DEATH, |_| true, || id),
            Due::Thrown => reporter.throw(),
            Due::Blocked(_) | Due::Unblocked if reporter.subject.class.is_none() => {}
            Due::Blocked(_) => reporter.tell(MONITOR_CONTENDED_ENTER, monitor),
            Due::Unblocked => reporter.tell(MONITOR_CONTENDED_ENTERED, monitor),
            Due::Arrived { is_entry } => reporter.arrive(is_entry, &interest.unwrap_or_default().steppers),
            Due::Acting if reporter.act(vm) => session.tracks.leave_frame(thread),
            Due::Acting => {}
            Due::Terminated => {
                reporter.add(VM_DEATH, |_| true, || Raw(&[]));
                reporter.composite.events.push(bytes((VM_DEATH, 0)));
            }
        }
        let composite = reporter.composite;
        if session.requests.extract_if(.., |request| request.is_spent()).count() > 0 {
            session.watched.clear();
        }
        // A thread that has gone cannot be suspended.
        let is_there = vm.thread_by_id(thread).is_some() && !matches!(due, Due::Ended(..) if thread != vm.thread.id);
        self.send(composite, is_there.then_some(thread));
    }

    /// Tells the debugger that the program is about to start.
    pub fn announce_start(&mut self) {
        let (view, thread) = (self.view(), self.stepper.vm().thread.id);
        let events = vec![bytes((VM_START, 0, view.id(view.vm.thread.object)))];
        self.session.tracks.announce(thread);
        self.send(Composite { policy: SUSPEND_ALL, events }, None);
    }

    fn send(&mut self, Composite { policy, events }: Composite, thread: Option<ThreadId>) {
        if events.is_empty() {
            return;
        }
        match policy {
            SUSPEND_ALL => _ = self.suspend(None, 1),
            SUSPEND_THREAD if thread.is_some() => _ = self.suspend(thread, 1),
            _ => {}
        }
        self.session.last_packet = self.session.last_packet.wrapping_add(1);
        let events = Vec::from_iter(events.iter().map(|event| Raw(event)));
        write_events(self.session.last_packet, (policy, events), &mut self.session.outbox);
    }
}
