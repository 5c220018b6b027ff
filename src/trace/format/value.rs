//! The values on the operand stack and in local variables.

use crate::model::machine::{self, Ref};
use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};
use std::fmt;

/// A value in a step. Each is written so that no JSON reader loses a bit of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An `int` or a narrower type: `-5`.
    Int(i32),
    /// A `long`: `"-5L"`.
    Long(i64),
    /// The bits of a `float`: `"1.5F"`, or `"F#7fc00000"`, which is how infinities and NaNs are written.
    Float(u32),
    /// The bits of a `double`: `"1.5D"`, or `"D#7ff8000000000000"`.
    Double(u64),
    /// `null`.
    Null,
    /// An object or array, numbered from 1 by first appearance, the stack before the locals: `"@1"`.
    Ref(u32),
    /// An object that is uninitialized, as the verifier sees it (JVMS §4.10.2.4). It has no number yet: `"new"`.
    Uninitialized,
    /// What `jsr` pushed, with the offset to return to if that is known: `"ret#12"` or `"ret"`.
    ReturnAddress(Option<u16>),
    /// No value: a variable that was never set, or the second half of a `long` or `double`: `"-"`.
    Empty,
    /// Whatever is there, it was not recorded: `"?"`.
    Unknown,
}

#[inline(always)]
pub(super) fn decimal(out: &mut Vec<u8>, before: &str, number: i64, after: &str) {
    out.extend_from_slice(before.as_bytes());
    match number {
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend([number as u8 / 10, number as u8 % 10].map(|digit| b'0' + digit)),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
    out.extend_from_slice(after.as_bytes());
}

#[inline(always)]
pub(super) fn between(out: &mut Vec<u8>, before: &str, text: &str, after: &str) {
    out.extend_from_slice(before.as_bytes());
    out.extend_from_slice(text.as_bytes());
    out.extend_from_slice(after.as_bytes());
}

impl Value {
    /// A value of the model, given how its objects are numbered and what offset each instruction has.
    #[inline]
    pub fn of(value: machine::Value, number: impl FnOnce(Ref) -> u32, pc: impl FnOnce(u32) -> Option<u16>) -> Value {
        match value {
            machine::Value::None => Value::Empty,
            machine::Value::Int(value) => Value::Int(value),
            machine::Value::Long(value) => Value::Long(value),
            machine::Value::Float(value) => Value::Float(value.to_bits()),
            machine::Value::Double(value) => Value::Double(value.to_bits()),
            machine::Value::Reference(Ref::NULL) => Value::Null,
            machine::Value::Reference(object) => Value::Ref(number(object)),
            machine::Value::Uninitialized(_) => Value::Uninitialized,
            machine::Value::ReturnAddress(index) => Value::ReturnAddress(pc(index)),
        }
    }

    /// Appends it as JSON.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Value::Int(value) => decimal(out, "", value.into(), ""),
            Value::Long(value) => decimal(out, "\"", value, "L\""),
            Value::Float(bits) if f32::from_bits(bits).is_finite() => {
                between(out, "\"", zmij::Buffer::new().format_finite(f32::from_bits(bits)), "F\"");
            }
            Value::Double(bits) if f64::from_bits(bits).is_finite() => {
                between(out, "\"", zmij::Buffer::new().format_finite(f64::from_bits(bits)), "D\"");
            }
            Value::Float(bits) => between(out, "\"F#", &format!("{bits:08x}"), "\""),
            Value::Double(bits) => between(out, "\"D#", &format!("{bits:016x}"), "\""),
            Value::Null => out.extend_from_slice(b"null"),
            Value::Ref(number) => decimal(out, "\"@", number.into(), "\""),
            Value::Uninitialized => out.extend_from_slice(b"\"new\""),
            Value::ReturnAddress(Some(pc)) => decimal(out, "\"ret#", pc.into(), "\""),
            Value::ReturnAddress(None) => out.extend_from_slice(b"\"ret\""),
            Value::Empty => out.extend_from_slice(b"\"-\""),
            Value::Unknown => out.extend_from_slice(b"\"?\""),
        }
    }

    /// The value that a JSON string stands for.
    #[inline]
    pub(super) fn from_text(text: &str) -> Option<Value> {
        let number = || text.get(..text.len() - 1).filter(|number| number.ends_with(|c: char| c.is_ascii_digit()));
        Some(match text.as_bytes() {
            [b'@', ..] => Value::Ref(text[1..].parse().ok()?),
            b"?" => Value::Unknown,
            b"-" => Value::Empty,
            b"new" => Value::Uninitialized,
            b"ret" => Value::ReturnAddress(None),
            [b'r', b'e', b't', b'#', ..] => Value::ReturnAddress(Some(text[4..].parse().ok()?)),
            [b'F', b'#', ..] => Value::Float(u32::from_str_radix(&text[2..], 16).ok()?),
            [b'D', b'#', ..] => Value::Double(u64::from_str_radix(&text[2..], 16).ok()?),
            [.., b'L'] => Value::Long(number()?.parse().ok()?),
            [.., b'F'] => Value::Float(number()?.parse::<f32>().ok()?.to_bits()),
            [.., b'D'] => Value::Double(number()?.parse::<f64>().ok()?.to_bits()),
            _ => return None,
        })
    }
}

/// As in a trace, without the quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = Vec::new();
        self.write(&mut json);
        f.pad(String::from_utf8_lossy(&json).trim_matches('"'))
    }
}

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Value::Int(value) => serializer.serialize_i32(value),
            Value::Null => serializer.serialize_unit(),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl Visitor<'_> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"an int, null, or a string such as "5L", "1.5F", "1.5D" or "@1""#)
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        value.try_into().map(Value::Int).map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        value.try_into().map(Value::Int).map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Value::from_text(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
