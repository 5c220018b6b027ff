//! What one of the program's own instructions has done, from the effects that its step reports.

use super::{Arrival, Objects, Observed, Pace};
use crate::model::machine::*;

/// The most steps of the machine that an instruction may take to link, for it to be foreseen.
const LINKING: u64 = 20_000_000;

/// A field or array component, in a form that garbage collection does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// A static field.
    Static(Field),
    /// A field of the object with this identity.
    Field(u32, Field),
    /// A component of the array with this identity.
    Component(u32, u32),
}

/// The gist of the effects of one instruction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Did {
    /// Whether it has yet to have its effect, or is to be tried again once something is linked.
    pub is_due: bool,
    /// The variable that it has read.
    pub read: Option<Variable>,
    /// The variable that it has written.
    pub written: Option<Variable>,
    /// Whether it has read a local variable.
    pub reads_local: bool,
    /// Whether it has made an object.
    pub allocates: bool,
    /// Whether it has invoked a method.
    pub invokes: bool,
    /// Whether it has thrown an object.
    pub throws: bool,
    /// Whether what it has looked into may be the library's doing.
    pub is_exposed: bool,
}

impl Did {
    /// Whether it has read or written the heap.
    pub fn accesses(&self) -> bool {
        self.read.is_some() || self.written.is_some()
    }
}

impl Observed {
    /// Takes the step of the instruction that was shown last, and notes what it does.
    pub(super) fn execute(&mut self, objects: &Objects) {
        let site = *self.track.last.insert(self.site());
        if self.notes_effects {
            self.vm.step_thread(&mut self.effects);
        } else {
            self.vm.run_thread(self.vm.steps + 1, None);
        }
        let (m, mut did) = (&*self.vm, Did::default());
        let variable = |location| match location {
            Location::Static(field) => Some(Variable::Static(field)),
            Location::Field(object, field) => Some(Variable::Field(m.heap.identity(object), field)),
            Location::Component(array, index) => Some(Variable::Component(m.heap.identity(array), index)),
            Location::Local(_) | Location::Operand(_) => None,
        };
        for &effect in &self.effects {
            match effect {
                Effect::Read(Location::Local(_), _) => did.reads_local = true,
                Effect::Read(location, _) => did.read = did.read.or(variable(location)),
                Effect::Write(location, _) => did.written = did.written.or(variable(location)),
                Effect::Allocate(_) => did.allocates = true,
                Effect::Invoke(_) => did.invokes = true,
                Effect::Throw(_) => did.throws = true,
                _ => {}
            }
        }
        did.is_due = m.thread.frames.top().method() == MethodId::TASK;
        let tests = || did.throws || self.op(site).is_some_and(|op| op.links());
        did.is_exposed = !self.notes.lasting.is_empty() && !did.invokes && self.is_exposed(objects, tests());
        self.effects.clear();
        self.track.did = did;
    }

    /// Whether the last effects touch a variable of the library's, an array that it has had, or an object whose class it
    /// chose. The class matters only to an instruction that `tests` it.
    fn is_exposed(&self, objects: &Objects, tests: bool) -> bool {
        let m = &*self.vm;
        let gives_int = self.effects.iter().any(|it| matches!(it, Effect::Write(Location::Operand(_), Value::Int(_))));
        let has_field = self.effects.iter().any(|it| {
            matches!(it, Effect::Read(at, _) | Effect::Write(at, _) if matches!(at, Location::Field(..) | Location::Static(_)))
        });
        self.effects.iter().any(|&effect| match effect {
            Effect::Read(Location::Static(field) | Location::Field(_, field), _) => {
                m.class(field.class).loader == LoaderId::BOOT
            }
            Effect::Read(Location::Component(array, _), _) => self.notes.is_shared(m, array),
            Effect::Read(Location::Operand(_), Value::Reference(object)) if !object.is_null() && !has_field => {
                match m.heap.component_kind(object) {
                    Kind::Void => tests && objects.is_foreign(m.heap.identity(object)),
                    _ => {
                        (tests || gives_int || m.thread.pending_exception.is_some()) && self.notes.is_shared(m, object)
                    }
                }
            }
            _ => false,
        })
    }

    /// What the instruction that was shown last will do, as a copy of the machine finds. That is nothing if it has had its
    /// effect, or if other instructions of the program's come first.
    pub fn foresee(&mut self) -> Did {
        if !self.track.did.is_due {
            return Did::default();
        }
        if self.track.foreseen.is_none() {
            // Linking a call site or a constant may take millions of steps, and leads to no access.
            let names_field = self.track.last.and_then(|site| self.op(site)).is_some_and(|op| op.names_field());
            let (mut copy, until) = (self.clone(), self.vm.steps + if names_field { LINKING } else { 1 });
            copy.vm.end_turn_at(until + 1);
            copy.notes_effects = true;
            let mut goes_on = true;
            while goes_on
                && copy.track.did.is_due
                && copy.vm.steps < until
                && copy.vm.thread.activity == Activity::Runnable
            {
                goes_on = copy.advance(Pace::Scheduled, 1, &Objects::default()) == Arrival::Spent;
            }
            let invokes = self.track.last.is_some_and(|site| self.called(site).is_some());
            self.track.foreseen = Some(Did { invokes, ..copy.track.did });
        }
        self.track.foreseen.unwrap_or_default()
    }
}
