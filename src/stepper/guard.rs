//! A [`Condition`] with its names looked up for one instruction, so that compiled code can test it in nanoseconds.

use super::expression::{Condition, Side, evaluate, fields_of, literal, order, split_index, split_name};
use super::names::field_name;
use super::place::{Datum, FrameId, Place};
use crate::jdk::engine::Glimpse;
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use std::cmp::Ordering;
use std::sync::OnceLock;

enum Term {
    Constant(Value),
    Text(String),
    Local(u16),
    Static(Field),
    /// A field of `this`.
    Own(Field),
    /// A field or the length, by its name, and the field that this is in the class that was met first.
    Member(Box<Term>, String, OnceLock<(ClassId, Option<Field>)>),
    Component(Box<[Term; 2]>),
}

pub(super) struct Guard {
    sides: [Term; 2],
    /// Whether it holds if the left side is less, equal or greater, and if the two have no order.
    holds: [bool; 4],
}

impl Guard {
    /// There is none if the condition needs more than local variables and the heap, or a class that is not loaded.
    pub fn new(m: &Machine, method: MethodId, index: u32, condition: &Condition) -> Option<Guard> {
        let pc = *m.bytecode(method)?.pcs.get(index as usize)?;
        let [left, right] = condition.sides().map(|text| Term::new(m, method, pc, text));
        let orders = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];
        Some(Guard { sides: [left?, right?], holds: orders.map(|order| condition.accepts(order)) })
    }

    /// False only if the condition fails, once the instruction's value has been written to `written`.
    #[inline]
    pub fn may_hold(&self, m: &Machine, frame: &Glimpse, written: Option<Location>) -> bool {
        let [left, right] = &self.sides;
        let order = match (left.side(m, frame, written), right.side(m, frame, written)) {
            (Some(Side::Value(Value::Int(a))), Some(Side::Value(Value::Int(b)))) => Some(a.cmp(&b)),
            (Some(left), Some(right)) => order(m, left, right),
            _ => return true,
        };
        self.holds[order.map_or(3, |order| (order as i8 + 1) as usize)]
    }
}

fn field_of(m: &Machine, class: ClassId, name: &str) -> Option<Field> {
    fields_of(m, class).find(|&field| field_name(m, field) == name)
}

impl Term {
    fn new(m: &Machine, method: MethodId, pc: u16, text: &str) -> Option<Term> {
        match literal(text.trim()) {
            Some(Datum::Text(text)) => return Some(Term::Text(text)),
            Some(datum) => return datum.value(m).map(Term::Constant),
            None => {}
        }
        let (mut term, mut rest) = Term::start(m, method, pc, text.trim())?;
        while !rest.is_empty() {
            (term, rest) = match rest.strip_prefix('.').map(split_name) {
                Some((name, after)) => (Term::Member(term.into(), name.into(), OnceLock::new()), after),
                None => {
                    let (index, after) = split_index(rest)?;
                    (Term::Component([term, Term::new(m, method, pc, index)?].into()), after)
                }
            };
        }
        Some(term)
    }

    fn start<'t>(m: &Machine, method: MethodId, pc: u16, text: &'t str) -> Option<(Term, &'t str)> {
        let ((name, mut rest), file, code) = (split_name(text), m.declaration(method).0, m.code(method)?);
        let Method { class, flags, .. } = *m.method(method);
        let local = file
            .local_variables(code)
            .into_iter()
            .find(|local| local.covers(pc) && file.utf8(local.name_index) == &mutf8::from_str(name)[..]);
        let numbered = || name.strip_prefix("$local")?.parse().ok();
        let this = (name == "this" && !flags.is_static()).then_some(0);
        if let Some(index) = local.map(|local| local.index).or(this).or_else(numbered) {
            return (index < code.max_locals).then_some((Term::Local(index), rest));
        }
        match field_of(m, class, name) {
            Some(field) if field.flags.is_static() => return Some((Term::Static(field), rest)),
            Some(field) if !flags.is_static() => return Some((Term::Own(field), rest)),
            _ => {}
        }
        let nowhere = FrameId { depth: usize::MAX, ..FrameId::current(m) };
        loop {
            rest = split_name(rest.strip_prefix('.')?).1;
            if let Ok(found) = evaluate(m, nowhere, &text[..text.len() - rest.len()]) {
                return if let Some(Place::Static(field)) = found.place {
                    Some((Term::Static(field), rest))
                } else {
                    None
                };
            }
        }
    }

    #[inline]
    fn side(&self, m: &Machine, frame: &Glimpse, written: Option<Location>) -> Option<Side<'_>> {
        match self {
            Term::Constant(value) => Some(Side::Value(*value)),
            Term::Local(index) => Some(Side::Value(frame.local(*index))),
            Term::Text(text) => Some(Side::Text(text)),
            _ => self.read(m, frame, written).map(Side::Value),
        }
    }

    fn read(&self, m: &Machine, frame: &Glimpse, written: Option<Location>) -> Option<Value> {
        let value =
            |term: &Term| if let Side::Value(value) = term.side(m, frame, written)? { Some(value) } else { None };
        let object = |term| value(term)?.reference().filter(|object| !object.is_null());
        let location = match self {
            Term::Static(field) => Location::Static(*field),
            Term::Own(field) => Location::Field(frame.local(0).reference()?, *field),
            Term::Member(holder, name, first) => {
                let (holder, is_array) = (object(holder)?, |object| m.heap.component_kind(object) != Kind::Void);
                if is_array(holder) {
                    return (name == "length").then(|| Value::Int(m.heap.length(holder) as i32));
                }
                let class = m.heap.class_of(holder);
                let &(known, field) = first.get_or_init(|| (class, field_of(m, class, name)));
                Location::of(holder, if known == class { field } else { field_of(m, class, name) }?)
            }
            Term::Component(parts) => {
                let (array, index) = (object(&parts[0])?, i32::from_value(value(&parts[1])?)? as u32);
                let is_within = m.heap.component_kind(array) != Kind::Void && (index as usize) < m.heap.length(array);
                is_within.then_some(Location::Component(array, index))?
            }
            _ => return None,
        };
        Some(if written == Some(location) { frame.written() } else { m.read(location) })
    }
}
