//! What an object holds, in one line and much as its `toString` would say.

use super::collections::{Cell, Collection};
use super::objects::instance_fields;
use super::{class_text, primitive_text, text_of};
use crate::model::machine::*;
use crate::stepper::names::{field_name, simple};

/// The most characters of a string that are shown in a line.
pub const LONGEST_STRING: usize = 200;

/// The length of a line past which it takes no more elements, and how deep they may nest.
const ROOM: usize = 100;
const DEEPEST: usize = 3;

/// Whether `object` stands for one value: it is a string, a box, a class or a constant of an enum.
pub fn is_plain(m: &Machine, object: Ref) -> bool {
    plain(m, object.into(), Kind::Void).is_some()
}

/// The first `most` characters of a string or a builder, and how many it has.
pub fn text_in(m: &Machine, object: Ref, most: usize) -> Option<(String, usize)> {
    let is_builder = m.is_a(object, "java/lang/AbstractStringBuilder");
    let bytes = (is_builder || m.is_a(object, "java/lang/String")).then(|| m.get::<Ref>(object, "value"));
    let bytes = bytes.filter(|bytes| !bytes.is_null())?;
    let width = if m.get::<i8>(object, "coder") == 0 { 1 } else { 2 };
    let count = if is_builder { m.get::<i32>(object, "count").try_into().unwrap_or(0) } else { usize::MAX };
    let count = count.min(m.heap.length(bytes) / width);
    let byte = |index| i32::from_value(Cell::Component(bytes, index).value(m)).unwrap_or(0) as u16 & 0xff;
    let unit = |index| if width == 1 { byte(index) } else { byte(2 * index) | byte(2 * index + 1) << 8 };
    Some((String::from_utf16_lossy(&Vec::from_iter((0..count.min(most)).map(unit))), count))
}

fn quoted(m: &Machine, object: Ref) -> Option<String> {
    let (text, count) = text_in(m, object, LONGEST_STRING)?;
    Some(format!("{text:?}{}", if count > LONGEST_STRING { "…" } else { "" }))
}

/// The value in a box.
pub(super) fn unboxed(m: &Machine, object: Ref) -> Option<String> {
    let class = m.heap.class_of(object);
    let is_box = Kind::ALL.iter().any(|&kind| m.class(class).name() == box_class(kind));
    let field = is_box.then(|| m.field_named(class, "value"))??;
    plain(m, m.get_field(object, field), field.kind)
}

/// A string, a class or a constant of an enum, as Java writes it.
pub(super) fn constant(m: &Machine, object: Ref) -> Option<String> {
    if m.is_a(object, "java/lang/Class") {
        Some(format!("{}.class", simple(&type_name(&m.descriptor_of(m.mirrored(object))))))
    } else if m.is_a(object, "java/lang/Enum") {
        let (name, _) = text_in(m, m.get(object, "name"), LONGEST_STRING)?;
        Some(format!("{}.{name}", class_text(m, object)))
    } else {
        m.is_a(object, "java/lang/String").then(|| quoted(m, object))?
    }
}

/// A value that has no parts, without the identity of its object.
pub(super) fn plain(m: &Machine, value: Value, declared: Kind) -> Option<String> {
    match value {
        Value::Reference(object) if !object.is_null() => unboxed(m, object).or_else(|| constant(m, object)),
        Value::Int(int) => Some(primitive_text(int, declared)),
        _ => Some(text_of(m, value)),
    }
}

/// The start of the contents of an array, a collection, a map or its entry, a record or a builder.
pub(super) fn preview(m: &Machine, object: Ref) -> Option<String> {
    let mut line = Preview { m, text: String::new() };
    let is_empty_array = m.heap.component_kind(object) != Kind::Void && m.heap.length(object) == 0;
    (!is_empty_array && line.add_contents(object, 0)).then_some(line.text)
}

struct Preview<'m> {
    m: &'m Machine,
    text: String,
}

impl Preview<'_> {
    /// False, with nothing added, if `object` is of no such class.
    fn add_contents(&mut self, object: Ref, depth: usize) -> bool {
        let m = self.m;
        let has_field = |name| m.field_named(m.heap.class_of(object), name).is_some();
        if let Some(Collection { size, is_map, items }) = Collection::of(m, object) {
            self.add_all(if is_map { "{}" } else { "[]" }, size, items, |line, item| {
                line.add_entry(item.key, item.value, depth + 1);
            });
        } else if m.is_a(object, "java/lang/Record") {
            let fields = instance_fields(m, object);
            if depth > 0 {
                self.text += class_text(m, object).rsplit('$').next().unwrap_or_default();
            }
            self.add_all("[]", fields.len(), fields.into_iter(), |line, field| {
                line.text += &format!("{}=", field_name(m, field));
                line.add_value(m.get_field(object, field), field.kind, depth + 1);
            });
        } else if m.is_a(object, "java/util/Map$Entry") && has_field("key") && has_field("value") {
            self.add_entry(Some(Cell::Field(object, "key")), Cell::Field(object, "value"), depth + 1);
        } else if let Some(text) =
            m.is_a(object, "java/lang/AbstractStringBuilder").then(|| quoted(m, object)).flatten()
        {
            self.text += &text;
        } else {
            return false;
        }
        true
    }

    /// Adds as many `parts` as there is room for, and says how many of `count` that leaves.
    fn add_all<T>(&mut self, brackets: &str, count: usize, parts: impl Iterator<Item = T>, add: impl Fn(&mut Self, T)) {
        self.text += &brackets[..1];
        for (index, part) in parts.enumerate() {
            self.text += if index > 0 { ", " } else { "" };
            if self.text.len() > ROOM {
                self.text += &format!("… {} more", count - index);
                break;
            }
            add(self, part);
        }
        self.text += &brackets[1..];
    }

    fn add_entry(&mut self, key: Option<Cell>, value: Cell, depth: usize) {
        if let Some(key) = key {
            self.add_value(key.value(self.m), Kind::Void, depth);
            self.text += "=";
        }
        self.add_value(value.value(self.m), value.kind(self.m), depth);
    }

    fn add_value(&mut self, value: Value, declared: Kind, depth: usize) {
        if let Some(text) = plain(self.m, value, declared) {
            self.text += &text;
        } else if !matches!(value, Value::Reference(object) if depth < DEEPEST && self.add_contents(object, depth)) {
            self.text += &text_of(self.m, value);
        }
    }
}
