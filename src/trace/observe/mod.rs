//! The model under observation: it stops before each of the program's own instructions, passes through the library at
//! full speed, and notes on the way what another VM might have done otherwise.

mod boots;
mod freedom;
mod members;
mod methods;
mod notes;
mod objects;
mod streams;

pub use boots::Boots;
pub use freedom::{Freedom, Freedoms};
pub use members::LISTS_OF_MEMBERS;
pub use methods::{Op, Own};
pub use notes::{LIBRARYS_THREAD, Notes, Raised, Track};
pub use objects::{Known, Objects};
pub use streams::Streams;

use super::format::{self, Header, Step};
use crate::jdk::{Vm, stack::Site};
use crate::model::machine::*;
use methods::{Methods, Part};

/// A machine with its observer. A copy is cheap, and goes its own way.
#[derive(Clone)]
pub struct Observed {
    /// The machine.
    pub vm: Vm,
    /// What the run has depended on so far.
    pub notes: Notes,
    /// What the current thread has done since its last step.
    pub track: Track,
    others: im::HashMap<ThreadId, Track>,
    methods: Methods,
}

/// Why [`Observed::advance`] has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The current thread is about to take a step that has not been [shown](Observed::show).
    Step,
    /// The current thread must wait, and the caller chooses the next.
    Blocked,
    /// The machine has an ending.
    Ended,
    /// The steps that were allowed are spent.
    Spent,
}

/// How closely a run is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Without stopping at the program's steps.
    Through,
    /// Step by step, on the model's own schedule.
    Scheduled,
    /// Step by step, and once the program has started a thread, in the current thread only.
    Directed,
}

/// The memory for the values of a step.
#[derive(Debug, Default)]
pub struct Values {
    stack: Vec<format::Value>,
    locals: Vec<format::Value>,
    hashes: Vec<(u32, i32)>,
}

impl Observed {
    /// Observes a machine from where it is.
    pub fn new(vm: Vm) -> Observed {
        let track = Track::new(vm.thread.id);
        Observed { vm, notes: Notes::default(), track, others: im::HashMap::new(), methods: Methods::new() }
    }

    /// Of the classes yet to be loaded, only the methods that a trace with this header has steps of count as own.
    pub fn confine(&mut self, header: &Header) {
        self.methods.confine(header);
    }

    /// Runs to the end, or for at most so many steps of the machine.
    pub fn run(&mut self, steps: u64) -> Arrival {
        self.advance(Pace::Through, steps, &Objects::default())
    }

    /// Runs to the next step of the program's own, for at most so many steps of the machine. An object has the identity
    /// hash that `objects` gives it, unless its hash was taken before.
    #[inline]
    pub fn advance(&mut self, pace: Pace, steps: u64, objects: &Objects) -> Arrival {
        let until = self.vm.steps.saturating_add(steps);
        loop {
            if self.vm.ending.is_some() {
                return Arrival::Ended;
            }
            if self.vm.thread.activity != Activity::Runnable || self.vm.steps >= self.vm.scheduler.turn_ends {
                if !self.take_turn(pace) {
                    return Arrival::Blocked;
                }
                continue;
            }
            if pace != Pace::Through && self.is_at_step(&self.vm.thread, &self.track) {
                return Arrival::Step;
            }
            if self.vm.steps >= until {
                return Arrival::Spent;
            }
            match self.methods.part(self.vm.thread.frames.top().method()) {
                None => self.methods.learn(&self.vm),
                Some(Part::Own(_)) if pace != Pace::Through => self.step_own(),
                Some(Part::Task) => {
                    self.note_task();
                    self.step();
                }
                Some(Part::Source(freedom)) => self.step_source(freedom, objects),
                Some(_) => {
                    let (methods, stepwise) = (&self.methods, pace != Pace::Through);
                    let watch = |_: &Machine, method| match methods.part(method) {
                        Some(Part::Library | Part::Discreet) => false,
                        Some(Part::Own(_)) => stepwise,
                        _ => true,
                    };
                    self.vm.run_thread(until, Some(&watch));
                }
            }
        }
    }

    /// Whether a thread is about to take a step that has not been shown.
    #[inline]
    pub fn is_at_step(&self, thread: &Thread, track: &Track) -> bool {
        let (method, index) = thread.frames.top().place();
        !track.shown
            && thread.pending_exception.is_none()
            && !thread.retrying
            && self.op(Site { method, index }).is_some()
    }

    /// Begins a turn, unless the caller is to choose whose. An access to the heap takes effect at its line, so no other
    /// thread comes between the two.
    #[cold]
    fn take_turn(&mut self, pace: Pace) -> bool {
        let can_go_on = self.vm.thread.activity == Activity::Runnable;
        if pace == Pace::Directed && self.notes.threaded {
            can_go_on.then(|| self.vm.switch_to(self.track.thread));
            return can_go_on;
        }
        if can_go_on && self.track.accessing && self.vm.platform.script.now().is_none() {
            self.vm.end_turn_at(self.vm.steps + 100);
        } else {
            self.vm.schedule();
            self.change_track();
        }
        true
    }

    /// Makes `thread` current, which must be enabled.
    pub fn switch_to(&mut self, thread: ThreadId) {
        self.vm.switch_to(thread);
        self.change_track();
    }

    fn change_track(&mut self) {
        let thread = self.vm.thread.id;
        if thread != self.track.thread {
            let next = self.others.remove(&thread).unwrap_or_else(|| Track::new(thread));
            let previous = std::mem::replace(&mut self.track, next);
            if self.vm.thread_by_id(previous.thread).is_some() {
                self.others.insert(previous.thread, previous);
            }
        }
    }

    /// What a thread has done since its last step, if it has run.
    pub fn track_of(&self, thread: ThreadId) -> Option<&Track> {
        if thread == self.track.thread { Some(&self.track) } else { self.others.get(&thread) }
    }

    #[inline]
    fn step(&mut self) {
        self.vm.run_thread(self.vm.steps + 1, None);
    }

    #[inline]
    fn step_own(&mut self) {
        let method = self.site().method;
        self.track.shown = false;
        self.step();
        let next = self.site().method;
        self.track.accessing &= next == MethodId::TASK;
        if next != method && next.is_declared() {
            if self.methods.part(next).is_none() {
                self.methods.learn(&self.vm);
            }
            if self.methods.own(next).is_none() {
                self.track.in_library = true;
                self.notes.share_arrays(&self.vm, self.vm.thread.frames.top().locals());
            }
        }
    }

    /// Marks the step that the current thread has come to as shown, so that the next advance takes it.
    #[inline]
    pub fn show(&mut self) {
        let site = self.site();
        if self.track.in_library {
            let (locals, operands) = (self.vm.thread.frames.top().locals(), self.vm.thread.frames.top().operands());
            let given = if site.index == 0 { locals } else { &operands[operands.len().saturating_sub(1)..] };
            self.notes.share_arrays(&self.vm, given);
            let list = self.vm.thread.frames.top().peek::<Ref>(0).filter(|_| self.track.lists_members);
            if let Some(list) = list.filter(|&list| self.vm.heap.component_kind(list) == Kind::Reference) {
                members::sort(&mut self.vm, list);
            }
        }
        let accessing = self.op(site).is_some_and(|op| op.reads_heap() || op.writes_heap());
        let (thread, locks) = (self.track.thread, self.vm.thread.locks.len());
        self.track = Track { shown: true, accessing, last: Some(site), locks, ..Track::new(thread) };
    }

    /// Where the current thread is.
    #[inline]
    pub fn site(&self) -> Site {
        let (method, index) = self.vm.thread.frames.top().place();
        Site { method, index }
    }

    /// A method, if it is the program's own.
    #[inline]
    pub fn own(&self, method: MethodId) -> Option<&Own> {
        self.methods.own(method)
    }

    /// The instruction at `site`, if it is the program's own.
    #[inline]
    pub fn op(&self, site: Site) -> Option<&Op> {
        self.own(site.method)?.code.get(site.index as usize)
    }

    /// The step that the current thread has come to, without its thread. Objects that are new get the next numbers.
    pub fn describe<'a>(&'a self, objects: &mut Objects, values: &'a mut Values) -> Step<'a> {
        let (heap, view) = (&self.vm.heap, self.vm.thread.frames.top());
        let Values { stack, locals, hashes } = values;
        hashes.clear();
        let mut number = |object| {
            objects.number(heap.identity(object)).unwrap_or_else(|| {
                let number = objects.next_number();
                objects.bind(heap.identity(object), Known { number, ..Known::default() });
                hashes.push((number, heap.identity_hash(object)));
                number
            })
        };
        stack.clear();
        stack.extend(view.operand_values().map(|value| self.write_value(value, &mut number)));
        locals.clear();
        locals.extend(view.locals().iter().copied().map(|value| self.write_value(value, &mut number)));
        let (method, op) = (self.own(view.method()).map(|own| own.name.as_str()), self.op(self.site()));
        let (pc, op) = (op.map(|op| op.pc), op.map(Op::mnemonic));
        Step { thread: None, method, pc, op, stack: Some(stack), locals: Some(locals), hashes }
    }

    /// A value of the current frame as a trace has it.
    #[inline]
    pub fn write_value(&self, value: Value, number: impl FnOnce(Ref) -> u32) -> format::Value {
        format::Value::of(value, number, |index| self.op(Site { index, ..self.site() }).map(|op| op.pc))
    }
}
