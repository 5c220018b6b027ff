//! Noticing the steps that write one field or component.

use super::place::{FrameId, Place, find_object};
use super::search::Probe;
use super::snares::Snares;
use super::view::text_of;
use super::{Armed, Breakpoint};
use crate::model::machine::*;
use std::cell::{Cell, RefCell};

/// Finds each step that writes a place: an instruction, or a native method such as `System.arraycopy`.
pub(super) struct Tracker {
    place: Place,
    /// Whether it sees every write, so that any other change, such as a collection's, is new too.
    sees_all: bool,
    /// Where the holder was last seen, and its class.
    holder: Cell<Option<(Ref, ClassId)>>,
    is_collected: Cell<bool>,
    /// What the last state held there. An object is given by its identity.
    last: Cell<Option<u64>>,
    /// That as text. It is made early, as a collection may take the object away.
    last_text: RefCell<String>,
    /// Whether the step to the current state has written it.
    is_written: Cell<bool>,
}

fn bits(m: &Machine, value: Value) -> u64 {
    value.reference().map_or(value.bits(), |object| m.heap.identity(object).into())
}

impl Tracker {
    pub fn new(place: Place, sees_all: bool) -> Tracker {
        let (holder, is_collected, last, last_text, is_written) = Default::default();
        Tracker { place, sees_all, holder, is_collected, last, last_text, is_written }
    }

    #[inline]
    fn value(&self, m: &Machine) -> Option<Value> {
        let Some(identity) = self.place.holder() else { return self.place.get_in(m, Ref::NULL) };
        let is_there =
            |&(object, class): &(Ref, ClassId)| m.heap.identity(object) == identity && m.heap.class_of(object) == class;
        if self.holder.get().filter(is_there).is_none() {
            if self.is_collected.get() || identity > m.heap.last_identity() {
                return None;
            }
            self.holder.set(find_object(m, identity).map(|object| (object, m.heap.class_of(object))));
            self.is_collected.set(self.holder.get().is_none());
        }
        self.place.get_in(m, self.holder.get()?.0)
    }
}

impl Probe for Tracker {
    /// The old value as text, and the new one.
    type Hit = (String, Value);

    fn restart(&self) {
        self.is_collected.set(false);
        self.last.set(None);
        self.is_written.set(false);
    }

    /// Instructions are left to the traps. A native method can write only what it is given.
    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        let Method { flags, .. } = *m.method(method);
        match method.is_declared() {
            true => {
                flags.is_native() && (!flags.is_static() || m.signature(method).1.iter().any(|c| b"L[".contains(c)))
            }
            false => self.sees_all && self.value(m).map(|value| bits(m, value)) != self.last.get(),
        }
    }

    fn snares(&self) -> Option<std::sync::Arc<Snares>> {
        let breakpoint = Breakpoint::Watch { place: self.place, name: String::new() };
        Snares::new([Armed { id: 0, breakpoint, condition: None }])
    }

    fn observes(&self) -> bool {
        true
    }

    fn observe(&self, frame: FrameId, effects: &[Effect], m: &Machine) {
        self.is_written.set(self.place.is_written(m, frame, effects));
    }

    /// The step is that of the state before the write.
    fn visit(&self, m: &Machine) -> Option<(u64, Self::Hit)> {
        let value = self.value(m);
        let (old, is_written) = (self.last.replace(value.map(|value| bits(m, value))), self.is_written.take());
        let value = value?;
        if old == self.last.get() && !is_written {
            return None;
        }
        let old_text = self.last_text.replace(text_of(m, value));
        old.filter(|_| is_written || self.sees_all).map(|_| (m.steps - 1, (old_text, value)))
    }
}
