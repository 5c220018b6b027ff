//! A state described for people and programs. Text is as the program has it: whoever shows it must escape it.

mod code;
mod collections;
mod contents;
mod exceptions;
mod objects;
mod threads;

pub use code::{Handler, Line, Listing, StepView};
pub use contents::{LONGEST_STRING, is_plain, text_in};
pub use exceptions::PendingView;
pub use objects::{ClassView, ObjectView, classes, reachable, whence};
pub use threads::{Invocation, MonitorView, ThreadView, frames, monitors, threads};

use super::names::{field_name, simple};
use super::place::Place;
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use crate::trace::format::Value as Exact;
use serde::Serialize;

/// A variable with its value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variable {
    /// What it is called.
    pub name: String,
    /// An [expression](super::expression) for it.
    pub path: String,
    /// The declared type of a primitive value, or else the type that the machine gives it.
    #[serde(rename = "type")]
    pub type_name: String,
    /// The value, for a person.
    pub text: String,
    /// The value as a trace writes it, but with an object's identity for its number.
    pub value: Exact,
    /// The identity of the object that it refers to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<u32>,
    /// The class of that object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// The start of what it holds, if it is an array, collection, map, record or builder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contents: Option<String>,
    /// What it stands for, if it is a string, a box, a class or a constant of an enum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plain: Option<String>,
    /// That object, in the state that this describes.
    #[serde(skip)]
    pub reference: Option<Ref>,
}

impl Variable {
    /// Describes `value`, which is declared to be of kind `declared` unless that is `Void`.
    pub fn new(m: &Machine, name: String, path: String, value: Value, declared: Kind) -> Variable {
        let (type_name, text) = match value {
            Value::Int(int) if declared.computational_type() == Type::Int && value.narrowed(declared) == value => {
                (declared.name(), primitive_text(int, declared))
            }
            Value::Int(_) => ("int", text_of(m, value)),
            Value::Long(_) => ("long", text_of(m, value)),
            Value::Float(_) => ("float", text_of(m, value)),
            Value::Double(_) => ("double", text_of(m, value)),
            Value::Reference(_) => ("reference", text_of(m, value)),
            Value::Uninitialized(_) => ("uninitialized", text_of(m, value)),
            Value::ReturnAddress(_) => ("returnAddress", text_of(m, value)),
            Value::None => ("none", text_of(m, value)),
        };
        let reference = match value {
            Value::Reference(object) | Value::Uninitialized(object) if !object.is_null() => Some(object),
            _ => None,
        };
        Variable {
            name,
            path,
            type_name: type_name.into(),
            text,
            value: exact(m, value, &[]),
            object: reference.map(|object| m.heap.identity(object)),
            class: reference.map(|object| class_name(m, object)),
            contents: reference.and_then(|object| contents::preview(m, object)),
            plain: reference.and_then(|object| contents::plain(m, object.into(), Kind::Void)),
            reference,
        }
    }
}

/// `value` as a trace writes it, with an object's identity for its number. `pcs` are those of its frame's method.
#[inline]
pub fn exact(m: &Machine, value: Value, pcs: &[u16]) -> Exact {
    Exact::of(value, |object| m.heap.identity(object), |index| pcs.get(index as usize).copied())
}

fn primitive_text(value: i32, kind: Kind) -> String {
    match kind {
        Kind::Boolean => (value != 0).to_string(),
        Kind::Char => char::from_u32(value as u32).map_or(format!("'\\u{value:04x}'"), |c| format!("{c:?}")),
        _ => value.to_string(),
    }
}

/// A value for a person: `5`, `5L`, `1.5f`, `null`, `Node#12`, `int[3]#14`, `"text"#15`.
pub fn text_of(m: &Machine, value: Value) -> String {
    let real = |text: String| text.replace("inf", "Infinity");
    match value {
        Value::None => "-".into(),
        Value::Int(value) => value.to_string(),
        Value::Long(value) => format!("{value}L"),
        Value::Float(value) if value.is_finite() => format!("{value:?}f"),
        Value::Float(value) => real(format!("{value:?}")),
        Value::Double(value) => real(format!("{value:?}")),
        Value::Reference(Ref::NULL) => "null".into(),
        Value::Reference(object) => format!("{}#{}", summary(m, object), m.heap.identity(object)),
        Value::Uninitialized(object) => format!("new {}#{}", class_text(m, object), m.heap.identity(object)),
        Value::ReturnAddress(index) => format!("return to instruction {index}"),
    }
}

fn class_name(m: &Machine, object: Ref) -> String {
    type_name(&m.descriptor_of(m.heap.class_of(object)))
}

fn class_text(m: &Machine, object: Ref) -> String {
    simple(&class_name(m, object)).replacen("[]", &format!("[{}]", m.heap.length(object)), 1)
}

/// An object by its class or, for the library's classes that stand for one value, by that.
fn summary(m: &Machine, object: Ref) -> String {
    match contents::unboxed(m, object) {
        Some(value) => format!("{}({value})", class_text(m, object)),
        None => contents::constant(m, object).unwrap_or_else(|| class_text(m, object)),
    }
}

/// A local variable that a `LocalVariableTable` names.
pub(super) struct LocalName {
    pub index: usize,
    pub name: String,
    pub descriptor: Vec<u8>,
}

/// The names of the local variables where `frame` is.
pub(super) fn local_names(m: &Machine, frame: &Activation) -> Vec<LocalName> {
    let (Some(code), Some(pc)) = (m.code(frame.method()), m.pc(frame)) else { return Vec::new() };
    let file = m.declaration(frame.method()).0;
    let locals = file.local_variables(code).into_iter();
    let live = locals.filter(|local| pc.checked_sub(local.start_pc).is_some_and(|offset| offset < local.length));
    live.map(|local| LocalName {
        index: local.index.into(),
        name: mutf8::to_string(file.utf8(local.name_index)),
        descriptor: file.utf8(local.descriptor_index).to_vec(),
    })
    .collect()
}

/// What a person calls `place`, which exists in `m`.
pub fn name_of(m: &Machine, place: Place) -> String {
    match place {
        Place::Local(frame, index) => {
            let names = frame.view(m).map(|view| local_names(m, view)).unwrap_or_default();
            names.into_iter().find(|local| local.index == index).map_or(format!("$local{index}"), |local| local.name)
        }
        Place::Operand(frame, slot) => {
            let under = frame.view(m).map_or(&[][..], |view| view.operands()).iter().take(slot);
            format!("$stack{}", under.filter(|slot| slot.width() > 0).count())
        }
        Place::Static(field) => format!("{}.{}", m.class(field.class).java_name(), field_name(m, field)),
        Place::Field(identity, field) => format!("#{identity}.{}", field_name(m, field)),
        Place::Component(identity, index) => format!("#{identity}[{index}]"),
    }
}
