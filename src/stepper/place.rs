//! The variables of a machine, named in a way that lasts from one state to another.

use crate::jdk::Vm;
use crate::model::machine::*;
use crate::model::step::Edit;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// A frame: its thread, and how many frames lie under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameId {
    /// The thread.
    pub thread: ThreadId,
    /// The number of older frames.
    pub depth: usize,
}

impl FrameId {
    /// The frame that takes the next step.
    pub fn current(m: &Machine) -> FrameId {
        FrameId::newest(&m.thread)
    }

    /// The newest frame of `thread`.
    pub fn newest(thread: &Thread) -> FrameId {
        FrameId { thread: thread.id, depth: thread.frames.depth() }
    }

    /// This frame and those under it, with their contents.
    pub fn and_callers(self, m: &Machine) -> impl Iterator<Item = (FrameId, &Activation)> {
        let frames = m.thread_by_id(self.thread).map(|thread| &thread.frames);
        (0..=self.depth).rev().map_while(move |depth| Some((FrameId { depth, ..self }, frames?.get(depth)?)))
    }

    /// Its contents, if it exists in `m`.
    pub fn view(self, m: &Machine) -> Option<&Activation> {
        m.thread_by_id(self.thread)?.frames.get(self.depth)
    }
}

/// Something that holds a value. Objects are named by their [identity](Heap::identity).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A local variable, by its index.
    Local(FrameId, usize),
    /// An operand, by its first slot counted from the bottom of the stack.
    Operand(FrameId, usize),
    /// A static field.
    Static(Field),
    /// A field of an object.
    Field(u32, Field),
    /// A component of an array.
    Component(u32, usize),
}

/// A value that means the same in every state of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Datum {
    /// An `int` or a narrower type.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// `null`.
    Null,
    /// The object with this identity.
    Object(u32),
    /// A new `String`.
    Text(String),
}

/// The object that has `identity`, unless it is yet to be made or has been collected.
pub fn find_object(m: &Machine, identity: u32) -> Option<Ref> {
    (identity <= m.heap.last_identity()).then(|| m.objects().find(|&object| m.heap.identity(object) == identity))?
}

/// An object by its identity, with where it was last seen. Finding it again is quick until a collection moves it.
pub struct Sighting {
    identity: u32,
    last: Cell<(Ref, ClassId)>,
}

impl Sighting {
    /// That of `object` in `m`.
    pub fn of(m: &Machine, object: Ref) -> Sighting {
        Sighting { identity: m.heap.identity(object), last: Cell::new((object, m.heap.class_of(object))) }
    }

    /// The object's identity.
    pub fn identity(&self) -> u32 {
        self.identity
    }

    /// The object in `m`, if it is there.
    pub fn find(&self, m: &Machine) -> Option<Ref> {
        let (object, class) = self.last.get();
        if m.heap.identity(object) != self.identity || m.heap.class_of(object) != class {
            self.last.set((find_object(m, self.identity)?, class));
        }
        Some(self.last.get().0)
    }
}

impl Datum {
    /// What lasts of `value`. Uninitialized objects and return addresses cannot be copied.
    pub fn of(m: &Machine, value: Value) -> Result<Datum> {
        Ok(match value {
            Value::Int(value) => Datum::Int(value),
            Value::Long(value) => Datum::Long(value),
            Value::Float(value) => Datum::Float(value),
            Value::Double(value) => Datum::Double(value),
            Value::Reference(Ref::NULL) => Datum::Null,
            Value::Reference(object) => Datum::Object(m.heap.identity(object)),
            other => bail!("{other} cannot be copied"),
        })
    }

    /// This as a value of `m`, unless it is new or its object is not there.
    pub(super) fn value(&self, m: &Machine) -> Option<Value> {
        Some(match *self {
            Datum::Int(value) => value.into(),
            Datum::Long(value) => value.into(),
            Datum::Float(value) => value.into(),
            Datum::Double(value) => value.into(),
            Datum::Null => Ref::NULL.into(),
            Datum::Object(identity) => find_object(m, identity)?.into(),
            Datum::Text(_) => return None,
        })
    }

    fn kind(&self) -> Kind {
        match self {
            Datum::Int(_) => Kind::Int,
            Datum::Long(_) => Kind::Long,
            Datum::Float(_) => Kind::Float,
            Datum::Double(_) => Kind::Double,
            Datum::Null | Datum::Object(_) | Datum::Text(_) => Kind::Reference,
        }
    }

    /// This as a value for a variable of `kind`, converted as a literal would be.
    fn converted(self, kind: Kind) -> Result<Datum> {
        Ok(match (self, kind) {
            (Datum::Int(value), Kind::Long) => Datum::Long(value.into()),
            (Datum::Int(value), Kind::Float) => Datum::Float(value as f32),
            (Datum::Int(value), Kind::Double) => Datum::Double(value.into()),
            (Datum::Float(value), Kind::Double) => Datum::Double(value.into()),
            (Datum::Double(value), Kind::Float) => Datum::Float(value as f32),
            (Datum::Int(value), _) if kind.computational_type() == Type::Int => {
                ensure!(
                    Value::Int(value).narrowed(kind) == Value::Int(value),
                    "{value} does not fit a {}",
                    kind.name()
                );
                Datum::Int(value)
            }
            (datum, _) if datum.kind() == kind => datum,
            (datum, _) => bail!("a value of type {} does not fit one of type {}", datum.kind().name(), kind.name()),
        })
    }
}

/// Whether `field`, which is of some state of the run, is one of `m`.
pub(super) fn exists(m: &Machine, field: Field) -> bool {
    field.class.0 < m.method_area.class_count()
        && m.class(field.class).fields.get(usize::from(field.index)) == Some(&field)
}

impl Place {
    /// The variable that an effect names, if `frame` was current.
    pub fn of(m: &Machine, frame: FrameId, location: Location) -> Place {
        match location {
            Location::Local(index) => Place::Local(frame, index.into()),
            Location::Operand(slot) => Place::Operand(frame, slot.into()),
            Location::Static(field) => Place::Static(field),
            Location::Field(object, field) => Place::Field(m.heap.identity(object), field),
            Location::Component(array, index) => Place::Component(m.heap.identity(array), index as usize),
        }
    }

    /// Whether a step that `frame` has taken to `m` has written this, by its `effects`.
    pub(super) fn is_written(self, m: &Machine, mut frame: FrameId, effects: &[Effect]) -> bool {
        effects.iter().any(|&effect| match (effect, self) {
            (Effect::Write(location, _), _) => Place::of(m, frame, location) == self,
            (Effect::WriteComponents { array, start, count }, Place::Component(identity, index)) => {
                m.heap.identity(array) == identity && (start..start + count).contains(&(index as u32))
            }
            (Effect::Catch(_), _) => self == Place::Operand(frame, 0),
            (Effect::Return(..), _) => {
                frame.depth -= 1;
                false
            }
            _ => false,
        })
    }

    /// The identity of the object that this is a part of.
    pub fn holder(self) -> Option<u32> {
        match self {
            Place::Field(identity, _) | Place::Component(identity, _) => Some(identity),
            _ => None,
        }
    }

    /// What this holds, if it exists in `m`.
    pub fn get(self, m: &Machine) -> Option<Value> {
        self.get_in(m, self.holder().map_or(Some(Ref::NULL), |identity| find_object(m, identity))?)
    }

    /// Like [`get`](Self::get), when the holder is known to be `object`.
    pub(crate) fn get_in(self, m: &Machine, object: Ref) -> Option<Value> {
        let exists = |field| exists(m, field);
        match self {
            Place::Local(frame, index) => frame.view(m)?.locals().get(index).copied(),
            Place::Operand(frame, slot) => frame.view(m)?.operands().get(slot).copied(),
            Place::Static(field) => exists(field).then(|| m.get_static(field)),
            Place::Field(_, field) => (exists(field) && m.is_subtype(m.heap.class_of(object), field.class))
                .then(|| m.get_field(object, field)),
            Place::Component(_, index) => (m.heap.component_kind(object) != Kind::Void
                && index < m.heap.length(object))
            .then(|| m.read(Location::Component(object, index as u32))),
        }
    }

    /// The field descriptor of what this is declared to hold, if anything declares it.
    pub fn descriptor(self, m: &Machine) -> Option<Vec<u8>> {
        match self {
            Place::Local(frame, index) => {
                let names = super::view::local_names(m, frame.view(m)?);
                names.into_iter().find(|local| local.index == index).map(|local| local.descriptor)
            }
            Place::Operand(..) => None,
            Place::Static(field) | Place::Field(_, field) => Some(m.field_signature(field).1.to_vec()),
            Place::Component(array, _) => {
                Some(m.descriptor_of(m.class(m.heap.class_of(find_object(m, array)?)).component?))
            }
        }
    }

    /// `datum` as this place can take it. It must be of the type that is declared, or else of the type that is there.
    pub(super) fn admit(self, m: &Machine, datum: Datum) -> Result<Datum> {
        let old = self.get(m).context("there is no such variable at this step")?;
        let old = Datum::of(m, old).ok().with_context(|| format!("it holds {old}, which cannot be replaced"))?;
        let declared = self.descriptor(m).filter(|declared| {
            Datum::of(m, Kind::of(declared).default_value()).is_ok_and(|default| default.kind() == old.kind())
        });
        let datum = datum.converted(declared.as_deref().map_or(old.kind(), Kind::of))?;
        let class = match datum {
            Datum::Object(identity) => {
                let object = find_object(m, identity).with_context(|| format!("there is no object #{identity}"))?;
                Some(m.heap.class_of(object))
            }
            Datum::Text(_) => Some(m.boot_class("java/lang/String").context("String is not loaded yet")?),
            _ => None,
        };
        if let (Some(class), Some(declared)) = (class, declared) {
            let fits = m.classes().any(|each| m.descriptor_of(each) == declared && m.is_subtype(class, each));
            ensure!(fits, "a {} is not a {}", type_name(&m.descriptor_of(class)), type_name(&declared));
        }
        Ok(datum)
    }

    /// Stores a datum that has been [admitted](Self::admit).
    pub(super) fn set(self, m: &mut Vm, datum: &Datum) {
        let value = if let Datum::Text(text) = datum { Some(m.new_string(text).into()) } else { datum.value(m) };
        let object = self.holder().and_then(|identity| find_object(m, identity)).unwrap_or(Ref::NULL);
        let (Some(value), Some(_)) = (value, self.get_in(m, object)) else { return };
        m.edit(match self {
            Place::Local(at, index) => Edit::WriteIn(at.thread, at.depth, Location::Local(index as u16), value),
            Place::Operand(at, slot) => Edit::WriteIn(at.thread, at.depth, Location::Operand(slot as u16), value),
            Place::Static(field) | Place::Field(_, field) => Edit::Write(Location::of(object, field), value),
            Place::Component(_, index) => Edit::Write(Location::Component(object, index as u32), value),
        });
    }
}
