//! Running the program, and noticing the states that may be events. Other states go by at full speed.

use super::ids::{Ids, View};
use super::requests::{Request, kind};
use super::threads::is_alive;
use super::types::is_prepared;
use super::{Debuggee, Session};
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use crate::model::step::{Action, next_action};
use crate::stepper::Breakpoint;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// What has happened at the state that a thread is in. Requests are applied to each in turn, since the debugger may
/// answer one with a request for the next.
#[derive(Clone, Copy)]
pub enum Due {
    Prepared(ClassId),
    Started,
    /// The thread with this ID has ended.
    Ended(ThreadId, u64),
    Thrown,
    /// This thread has found a monitor taken.
    Blocked(ThreadId),
    Unblocked,
    /// The thread is before an instruction or a native method, perhaps for the first time in its frame.
    Arrived {
        is_entry: bool,
    },
    /// Its next step may use a field, wait or return.
    Acting,
    Terminated,
}

/// What is remembered about a thread.
#[derive(Default)]
struct Track {
    /// The ID of its `Thread`, while the debugger takes it to be alive.
    id: Option<u64>,
    /// Whether the state that it is in has been looked at.
    is_seen: bool,
    due: VecDeque<Due>,
    /// The frame in which it took its last step, unless that was the frame's last.
    inside: Option<(usize, MethodId)>,
    /// The identities of the exceptions that it has thrown and that have yet to be caught, the newest last.
    thrown: Vec<u32>,
    was_unwinding: bool,
    is_blocked: bool,
}

/// What is remembered about the run.
#[derive(Default)]
pub struct Tracks {
    threads: FxHashMap<ThreadId, Track>,
    last_thread: Option<ThreadId>,
    /// The classes that are loaded and not prepared, of the first so many.
    unprepared: (Vec<ClassId>, usize),
    was_in_task: bool,
    /// The IDs of the classes that the debugger knows to be prepared. Going back does not make it forget them.
    prepared: FxHashSet<u64>,
    has_terminated: bool,
}

impl Tracks {
    /// Starts from a state that the program has not run to. No event is due there, but for the threads that are gone.
    pub fn start_at(&mut self, view: View) {
        let (vm, mut old) = (view.vm, std::mem::take(&mut self.threads));
        for thread in vm.threads().filter(|thread| is_alive(vm, thread)) {
            let id = view.id(thread.object);
            old.retain(|_, track| track.id != Some(id));
            self.threads.insert(thread.id, Track { id: Some(id), ..Track::default() });
        }
        let gone = old.into_iter().filter_map(|(thread, track)| Some(Due::Ended(thread, track.id?)));
        let current = self.threads.entry(vm.thread.id).or_default();
        (current.is_seen, current.due) = (true, gone.collect());
        (self.unprepared, self.last_thread, self.has_terminated) = (Default::default(), None, false);
        self.newly_prepared(view).for_each(drop);
    }

    /// Has the start of `thread` reported, as HotSpot does for the main thread.
    pub fn announce(&mut self, thread: ThreadId) {
        self.threads.entry(thread).or_default().due.push_back(Due::Started);
    }

    /// Keeps `thread` from being reported at the place where it is.
    pub fn count_as_seen(&mut self, thread: ThreadId) {
        self.threads.get_mut(&thread).into_iter().for_each(|track| track.is_seen = true);
    }

    /// Notes that the next step of `thread` ends its frame.
    pub fn leave_frame(&mut self, thread: ThreadId) {
        self.threads.entry(thread).or_default().inside = None;
    }

    fn newly_prepared(&mut self, view: View) -> impl Iterator<Item = ClassId> {
        let (waiting, count) = &mut self.unprepared;
        let new = view.vm.classes().skip(*count).inspect(|_| *count += 1);
        waiting.extend(new.filter(|&class| view.vm.class(class).file.is_some()));
        let prepared = waiting.extract_if(.., move |class| is_prepared(view.vm, *class));
        let known = &mut self.prepared;
        prepared.filter(move |&class| known.insert(view.class(class).1))
    }

    /// Finds what is due in the current state.
    fn look(&mut self, view: View, is_marked: bool) {
        let (vm, me, method) = (view.vm, &view.vm.thread, view.vm.thread.frames.top().method());
        let mut track = self.threads.remove(&me.id).unwrap_or_default();
        if std::mem::replace(&mut self.was_in_task, method == MethodId::TASK) {
            track.due.extend(self.newly_prepared(view).map(Due::Prepared));
        }
        let last = self.last_thread.replace(me.id).filter(|&last| last != me.id);
        match last.map(|last| (last, vm.thread_by_id(last))) {
            Some((last, None)) => _ = self.threads.remove(&last),
            Some((last, Some(thread)))
                if matches!(thread.activity, Activity::Entering(_)) && !is_in_wait(vm, thread) =>
            {
                let was_blocked = std::mem::replace(&mut self.threads.entry(last).or_default().is_blocked, true);
                track.due.extend((!was_blocked).then_some(Due::Blocked(last)));
            }
            _ => {}
        }
        track.due.extend(std::mem::take(&mut track.is_blocked).then_some(Due::Unblocked));
        match track.id {
            None if method == MethodId::NONE && is_alive(vm, me) => {
                track.id = Some(view.id(me.object));
                track.due.push_back(Due::Started);
            }
            Some(id) if method == MethodId::NONE && !is_alive(vm, me) => {
                track.id = None;
                track.due.push_back(Due::Ended(me.id, id));
            }
            _ => {}
        }
        track.follow_exception(vm);
        let frame = Some((me.frames.depth(), method));
        let was_inside =
            std::mem::replace(&mut track.inside, frame.filter(|_| me.pending_exception.is_none())) == frame;
        if is_marked && let action @ (Action::Execute { .. } | Action::Native(_)) = next_action(vm) {
            let is_entry = !was_inside && me.frames.top().pc() == 0;
            let is_first_try = !me.retrying && (is_entry || !matches!(action, Action::Native(_)));
            track.due.extend(is_first_try.then_some(Due::Arrived { is_entry }).into_iter().chain([Due::Acting]));
        }
        track.is_seen = true;
        self.threads.insert(me.id, track);
    }

    /// Finds what is due when the program has ended.
    fn look_at_end(&mut self, vm: &Machine) {
        if !std::mem::replace(&mut self.has_terminated, true) {
            let track = self.threads.entry(vm.thread.id).or_default();
            let ended =
                track.id.take().filter(|_| vm.thread.frames.depth() == 0).map(|id| Due::Ended(vm.thread.id, id));
            track.due.extend(ended.into_iter().chain([Due::Terminated]));
        }
    }
}

impl Track {
    /// An exception is reported once, however many frames it ends and whatever is loaded to find its handler.
    fn follow_exception(&mut self, vm: &Machine) {
        let was_unwinding = std::mem::take(&mut self.was_unwinding);
        match vm.thread.pending_exception {
            Some(Pending::Thrown(exception)) => {
                let identity = vm.heap.identity(exception);
                if self.thrown.last() != Some(&identity) {
                    self.thrown.truncate(self.thrown.len() - usize::from(was_unwinding && !self.thrown.is_empty()));
                    self.thrown.push(identity);
                    self.due.push_back(Due::Thrown);
                }
                self.was_unwinding = true;
            }
            _ if was_unwinding && !matches!(vm.current_task(), Some(Task::ResolveCatchType(..))) => {
                _ = self.thrown.pop()
            }
            _ => {}
        }
    }
}

/// Whether `method` is the native one behind `Object.wait`.
pub fn is_wait(m: &Machine, method: MethodId) -> bool {
    let Method { class, flags, .. } = *m.method(method);
    method.is_declared() && class == ClassId::OBJECT && flags.is_native() && m.signature(method).0.starts_with(b"wait")
}

fn is_in_wait(m: &Machine, thread: &Thread) -> bool {
    is_wait(m, thread.frames.top().method())
}

/// What the requests want of one method.
#[derive(Default)]
pub struct Interest {
    /// The instructions with a breakpoint, or that may use a watched field.
    indexes: Vec<u32>,
    /// Whether each of its states counts.
    is_whole: bool,
    /// The threads whose steps may end in it.
    pub steppers: Vec<ThreadId>,
}

impl Interest {
    fn new(view: View, requests: &[Request], method: MethodId) -> Interest {
        let (vm, mut interest) = (view.vm, Interest::default());
        let admits = |request: &Request| request.admits(view, vm.method(method).class);
        for request in requests {
            match request.kind {
                _ if let Some(stop) = stop_for(view.ids, request) => {
                    interest.indexes.extend(stop.instructions_in(vm, method))
                }
                kind::METHOD_ENTRY..=kind::METHOD_EXIT_WITH_VALUE => interest.is_whole |= admits(request),
                kind::MONITOR_WAIT | kind::MONITOR_WAITED => interest.is_whole |= is_wait(vm, method),
                _ => {
                    let step = request.step.as_ref().filter(|step| step.enters(vm, method) && admits(request));
                    interest.steppers.extend(step.map(|step| step.thread));
                }
            }
        }
        interest
    }
}

/// A breakpoint of the stepper's that stops at least where `request` may have an event.
fn stop_for(ids: &Ids, request: &Request) -> Option<Breakpoint> {
    let at = request.location().filter(|_| request.kind == kind::BREAKPOINT);
    let field = request.field().filter(|_| matches!(request.kind, kind::FIELD_ACCESS | kind::FIELD_MODIFICATION));
    let (holder, index) = ids.member(at.map(|at| at.method).or(field)?).ok()?;
    let file = holder.file.as_ref()?;
    let text = |index| mutf8::to_string(file.utf8(index));
    Some(match at {
        Some(at) => {
            let (method, class) = (file.methods.get(index)?, Some(mutf8::to_string(file.name())));
            Breakpoint::Method {
                class,
                name: text(method.name_index),
                descriptor: text(method.descriptor_index),
                pc: at.offset as u16,
            }
        }
        None => {
            let (field, write) = (text(file.fields.get(index)?.name_index), request.kind == kind::FIELD_MODIFICATION);
            Breakpoint::Access { class: String::new(), field, write }
        }
    })
}

/// The [`Interest`] of each method that has run since the requests last changed.
#[derive(Default)]
pub struct Watched(RefCell<Vec<Option<Rc<Interest>>>>);

impl Watched {
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }
}

impl Session {
    pub fn interest(&self, m: &Machine, method: MethodId) -> Rc<Interest> {
        let (mut known, place) = (self.watched.0.borrow_mut(), method.0 as usize);
        if known.len() <= place {
            known.resize(place + 1, None);
        }
        let view = View { vm: m, fork: None, ids: &self.ids };
        known[place].get_or_insert_with(|| Interest::new(view, &self.requests, method).into()).clone()
    }

    /// Whether the current state may be an event. With no `index`, whether every state of the current method may be.
    fn is_marked(&self, m: &Machine, method: MethodId, index: Option<u32>) -> bool {
        let interest = self.interest(m, method);
        interest.is_whole
            || index.is_some_and(|index| interest.indexes.contains(&index))
            || interest.steppers.contains(&m.thread.id)
            || self.requests.iter().any(|it| it.step.as_ref().is_some_and(|step| step.is_near(m)))
    }
}

impl Debuggee<'_> {
    /// Runs the program until it has taken `until` steps, there is an event to send, or the current thread is suspended.
    /// False if it has ended, and all is reported.
    pub fn run(&mut self, until: u64) -> bool {
        let Session { requests, ids, .. } = &*self.session;
        self.stepper.set_stops(requests.iter().filter_map(|request| stop_for(ids, request)).collect());
        loop {
            let (vm, session) = (self.stepper.vm(), &mut *self.session);
            let (me, method) = (vm.thread.id, vm.thread.frames.top().method());
            if session.suspensions.count(me) > 0 || !session.outbox.is_empty() {
                return true;
            }
            if self.stepper.is_at_end() {
                session.tracks.look_at_end(vm);
            } else if !session.tracks.threads.get(&me).is_some_and(|track| track.is_seen) {
                session.requests.iter_mut().flat_map(|request| &mut request.step).for_each(|step| step.observe(vm));
                let is_marked =
                    method.is_declared() && session.is_marked(vm, method, Some(vm.thread.frames.top().pc()));
                session.tracks.look(View { vm, fork: None, ids: &session.ids }, is_marked);
            }
            let track = session.tracks.threads.entry(me).or_default();
            if let Some(due) = track.due.pop_front() {
                self.report(due);
                continue;
            }
            if self.stepper.is_at_end() || vm.steps >= until || self.stepper.awaits_input() {
                return !self.stepper.is_at_end();
            }
            track.is_seen = false;
            self.stepper.advance(until, &|m, method| {
                m.thread.id != me
                    || !method.is_declared()
                    || m.thread.pending_exception.is_some()
                    || session.is_marked(m, method, None)
            });
        }
    }
}
