//! The model under observation: it stops before each of the program's own instructions, passes through the library at
//! full speed, and notes on the way what another VM might have done otherwise.

mod access;
mod boots;
mod freedom;
mod members;
mod methods;
mod notes;
mod objects;
mod streams;
mod vary;

pub use access::{Did, Variable};
pub use boots::Boots;
pub use freedom::{Freedom, Freedoms};
pub use members::LISTS_OF_MEMBERS;
pub use methods::{Op, Own};
pub use notes::{LIBRARYS_THREAD, Notes, Raised, Track};
pub use objects::{Known, Objects};
pub use streams::{Finished, Streams};
pub use vary::{FILLER, OPEN_LINE, OPEN_LINES};

use super::format::{self, Header, Step};
use crate::jdk::{Vm, stack::Site};
use crate::model::classfile::{Instruction, MemberRef};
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
    /// Whether a [`Track`] says what its step has read and written. Writing a trace has no use for that.
    pub notes_effects: bool,
    others: im::HashMap<ThreadId, Track>,
    methods: Methods,
    /// The memory for the effects of a step.
    effects: Vec<Effect>,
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
        let (notes, others, effects) = Default::default();
        Observed { vm, notes, track, notes_effects: true, others, methods: Methods::new(), effects }
    }

    /// Of the classes yet to be loaded, only the methods that a trace with this header has steps of count as own.
    pub fn confine(&mut self, header: &Header) {
        self.methods.confine(header);
    }

    /// Runs to the end, for at most so many steps of the machine, or to the first freedom that no variant covers.
    pub fn run(&mut self, steps: u64) -> Arrival {
        self.advance(Pace::Through, steps, &Objects::default())
    }

    /// Runs to the next step of the program's own, for at most so many steps of the machine. An object has the identity
    /// hash that `objects` gives it, unless its hash was taken before.
    #[inline]
    pub fn advance(&mut self, pace: Pace, steps: u64, objects: &Objects) -> Arrival {
        let (until, was_unsure) = (self.vm.steps.saturating_add(steps), self.notes.unsure);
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
            if self.vm.steps >= until || (pace == Pace::Through && self.notes.unsure != was_unsure) {
                return Arrival::Spent;
            }
            match self.methods.part(self.vm.thread.frames.top().method()) {
                None => self.learn(),
                Some(Part::Own(_)) if pace != Pace::Through => self.step_own(objects),
                Some(Part::Task) => {
                    self.note_task();
                    self.step();
                }
                Some(Part::Source(freedom, varies)) => self.step_source(freedom, varies, objects),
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

    /// Takes in the classes that are new. A finalizer or class loader among them may be called at any time from now on.
    fn learn(&mut self) {
        self.methods.learn(&self.vm);
        self.notes.used = self.notes.used | self.methods.declared;
        self.notes.unsure |= !self.methods.declared.is_empty();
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
        if can_go_on
            && self.vm.threads().nth(1).is_some()
            && self.foresee().accesses()
            && self.vm.platform.script.now().is_none()
        {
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
    fn step_own(&mut self, objects: &Objects) {
        let method = self.site().method;
        let is_unwinding = self.vm.thread.pending_exception.is_some();
        self.track.shown = false;
        self.track.did.is_due = false;
        if is_unwinding {
            self.step()
        } else {
            self.execute(objects)
        }
        let next = self.site().method;
        if next != method && next.is_declared() {
            if self.methods.part(next).is_none() {
                self.learn();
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
        let did = Did { is_due: true, ..Did::default() };
        let (thread, locks) = (self.track.thread, self.vm.thread.locks.len());
        self.track = Track { shown: true, did, last: Some(site), locks, ..Track::new(thread) };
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

    /// The method that the instruction at `site` names, if that is one of the program's own and invokes.
    pub fn called(&self, site: Site) -> Option<MemberRef<'_>> {
        use Instruction::*;
        let (Invokestatic(index) | Invokevirtual(index) | Invokespecial(index) | Invokeinterface(index, _)) =
            self.op(site)?.instruction
        else {
            return None;
        };
        self.vm.declaration(site.method).0.member_ref(index)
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
