//! Noticing the steps that write one field or component.

use super::place::{FrameId, Place, find_object};
use super::scope::PerMethod;
use super::search::Probe;
use super::traps::instruction_of;
use super::view::text_of;
use crate::model::classfile::Instruction::{self, *};
use crate::model::machine::*;
use std::cell::{Cell, RefCell};

/// Finds each store instruction that writes a place, and each other step that changes it, such as `System.arraycopy`.
pub(super) struct Tracker {
    place: Place,
    stores: PerMethod<bool>,
    /// Where the holder was last seen, and its class.
    holder: Cell<Option<(Ref, ClassId)>>,
    is_collected: Cell<bool>,
    /// What the last state held there. An object is given by its identity.
    last: Cell<Option<u64>>,
    /// That as text. It is made early, as a collection may take the object away.
    last_text: RefCell<String>,
    /// The frame that was about to write in the last state.
    writer: Cell<Option<FrameId>>,
}

/// The array or object that the next instruction stores into, the index if it is an array, and the slot of the value.
pub(super) fn store_operands(m: &Machine, instruction: Instruction) -> Option<(Place, usize)> {
    let operands = m.thread.frames.top().operands();
    let value = operands.len().checked_sub(1 + usize::from(operands.last()?.width() == 0))?;
    let place = match instruction {
        Putstatic(entry) | Putfield(entry) => field_place(m, entry, &operands[..value])?,
        _ if is_array_store(instruction) => component_place(m, &operands[..value])?,
        _ => return None,
    };
    Some((place, value))
}

/// The field that a resolved entry of the current constant pool stands for, of the object on top of `operands`.
pub(super) fn field_place(m: &Machine, entry: u16, operands: &[Value]) -> Option<Place> {
    match m.link_of(m.current_class(), entry) {
        Link::Field(field) if field.flags.is_static() => Some(Place::Static(field)),
        Link::Field(field) => Some(Place::Field(m.heap.identity(operands.last()?.reference()?), field)),
        _ => None,
    }
}

/// The component that the array and index on top of `operands` stand for.
pub(super) fn component_place(m: &Machine, operands: &[Value]) -> Option<Place> {
    let [.., array, index] = operands else { return None };
    Some(Place::Component(m.heap.identity(array.reference()?), i32::from_value(*index)? as usize))
}

fn is_array_store(instruction: Instruction) -> bool {
    matches!(instruction, Iastore | Lastore | Fastore | Dastore | Aastore | Bastore | Castore | Sastore)
}

fn bits(m: &Machine, value: Value) -> u64 {
    match value {
        Value::Int(value) => value as u64,
        Value::Long(value) => value as u64,
        Value::Float(value) => value.to_bits().into(),
        Value::Double(value) => value.to_bits(),
        Value::Reference(object) => m.heap.identity(object).into(),
        _ => 0,
    }
}

impl Tracker {
    pub fn new(place: Place) -> Tracker {
        let (holder, is_collected, last, last_text, writer) = Default::default();
        Tracker { place, stores: PerMethod::new(), holder, is_collected, last, last_text, writer }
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

    /// Whether `method` has an instruction that could write the place, which exists in `m`.
    fn could_write(&self, m: &Machine, method: MethodId) -> bool {
        let could = |&instruction: &Instruction| match (self.place, instruction) {
            (Place::Static(field), Putstatic(entry)) | (Place::Field(_, field), Putfield(entry)) => {
                let member = m.declaration(method).0.member_ref(entry);
                member.is_some_and(|member| (member.name, member.descriptor) == m.field_signature(field))
            }
            (Place::Component(..), _) => is_array_store(instruction),
            _ => false,
        };
        let compute = || m.bytecode(method).is_some_and(|code| code.instructions.iter().any(could));
        self.stores.with(method, compute, |&stores| stores)
    }

    /// Whether `method` has an instruction that could make the holder.
    fn could_make(m: &Machine, method: MethodId) -> bool {
        let makes = |each: &Instruction| matches!(each, New(_) | Newarray(_) | Anewarray(_) | Multianewarray(..));
        m.bytecode(method).is_some_and(|code| code.instructions.iter().any(makes))
    }
}

impl Probe for Tracker {
    /// The old value as text, and the new one.
    type Hit = (String, Value);

    fn restart(&self) {
        self.is_collected.set(false);
        self.last.set(None);
        self.writer.set(None);
    }

    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        match self.value(m) {
            Some(value) => Some(bits(m, value)) != self.last.get() || self.could_write(m, method),
            None => {
                let is_unborn = self.place.holder().is_some_and(|identity| identity > m.heap.last_identity());
                is_unborn && Tracker::could_make(m, method)
            }
        }
    }

    /// The step is that of the state before the write.
    fn visit(&self, m: &Machine) -> Option<(u64, Self::Hit)> {
        let value = self.value(m);
        let (old, writer) = (self.last.replace(value.map(|value| bits(m, value))), self.writer.take());
        let value = value?;
        if m.thread.pending_exception.is_none()
            && self.could_write(m, m.thread.frames.top().method())
            && instruction_of(m).and_then(|each| store_operands(m, each)).is_some_and(|store| store.0 == self.place)
        {
            self.writer.set(Some(FrameId::current(m)));
        }
        let has_stored = writer.is_some_and(|frame| {
            let thread = m.thread_by_id(frame.thread).filter(|thread| thread.frames.depth() == frame.depth);
            thread.is_some_and(|thread| thread.pending_exception.is_none())
        });
        if old == self.last.get() && !has_stored {
            return None;
        }
        let old_text = self.last_text.replace(text_of(m, value));
        old.map(|_| (m.steps - 1, (old_text, value)))
    }
}
