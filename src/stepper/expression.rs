//! What a person writes for a variable or a value. Evaluating it runs no Java code and changes nothing.
//!
//! | Written | Meaning |
//! |---|---|
//! | `n`, `this` | a local variable, or a field of `this` or of the current class |
//! | `$local2`, `$stack0`, `$top` | a local variable by index, an operand counted from the bottom, the top operand |
//! | `#12` | the object with that identity |
//! | `Class.field`, `x.field`, `x[i]`, `x.length` | as in Java |
//! | `5`, `0x1f`, `5L`, `1.5`, `1.5f`, `'c'`, `true`, `null`, `"text"` | literals |

use super::names::{field_name, find_class};
use super::place::{Datum, FrameId, Place, find_object};
use super::view::local_names;
use crate::model::machine::*;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// The most indexes that may nest.
const DEEPEST: usize = 16;

/// What an expression stands for.
#[derive(Clone, Copy, Debug)]
pub struct Evaluated {
    /// Its value.
    pub value: Value,
    /// What holds the value, if anything does.
    pub place: Option<Place>,
}

/// Evaluates `text` in `frame`.
pub fn evaluate(m: &Machine, frame: FrameId, text: &str) -> Result<Evaluated> {
    ensure!(!text.trim().is_empty(), "name a variable");
    ensure!(text.matches('[').count() <= DEEPEST, "an expression may have {DEEPEST} indexes");
    if let Some(value) = literal(text.trim()).and_then(|datum| datum.value(m)) {
        return Ok(Evaluated { value, place: None });
    }
    let (mut found, mut rest) = Evaluator { m, frame }.start(text.trim())?;
    while !rest.is_empty() {
        let (Value::Reference(object) | Value::Uninitialized(object)) = found.value else {
            bail!("{} has no parts", found.value)
        };
        ensure!(!object.is_null(), "{} is null", &text.trim()[..text.trim().len() - rest.len()]);
        (found, rest) = Evaluator { m, frame }.part(object, rest)?;
    }
    Ok(found)
}

/// What `text` gives to a variable: a literal, or the value of another.
pub fn datum(m: &Machine, frame: FrameId, text: &str) -> Result<Datum> {
    literal(text.trim()).map_or_else(|| Datum::of(m, evaluate(m, frame, text)?.value), Ok)
}

pub(super) fn literal(text: &str) -> Option<Datum> {
    let quoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let integer = |digits: &str| match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok().map(u64::cast_signed),
        None => digits.parse().ok(),
    };
    Some(match text {
        "null" => Datum::Null,
        "true" | "false" => Datum::Int((text == "true").into()),
        "NaN" | "Infinity" | "-Infinity" => Datum::Double(text.parse().ok()?),
        _ if quoted('"').is_some() => Datum::Text(serde_json::from_str(text).ok()?),
        _ if let Some(inner) = quoted('\'') => {
            let escaped = serde_json::from_str(&format!("\"{inner}\"")).unwrap_or(inner.to_owned());
            let [unit] = escaped.encode_utf16().collect::<Vec<_>>()[..] else { return None };
            Datum::Int(unit.into())
        }
        _ if !text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) => return None,
        _ if let Some(digits) = text.strip_suffix(['L', 'l']) => Datum::Long(integer(digits)?),
        _ if let Some(value) = integer(text) => match (i32::try_from(value), u32::try_from(value)) {
            (Ok(int), _) => Datum::Int(int),
            (_, Ok(bits)) if text.starts_with("0x") => Datum::Int(bits.cast_signed()),
            _ => Datum::Long(value),
        },
        _ if let Some(digits) = text.strip_suffix(['F', 'f']) => Datum::Float(digits.parse().ok()?),
        _ => Datum::Double(text.trim_end_matches(['D', 'd']).parse().ok()?),
    })
}

/// The name that `text` starts with, and the rest.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(['.', '[']).unwrap_or(text.len()))
}

/// What is in the brackets that `text` starts with, and the rest.
pub(super) fn split_index(text: &str) -> Option<(&str, &str)> {
    let mut open = 0;
    let close = text.find(|c| {
        open += i32::from(c == '[') - i32::from(c == ']');
        open == 0
    });
    close.filter(|_| text.starts_with('[')).map(|close| (&text[1..close], &text[close + 1..]))
}

/// The names in `text`, a chain for each variable with its fields: `a[i.j].b` has `a b` and `i j`. A first name that
/// every frame understands, such as `$top`, is given as empty.
pub(super) fn name_chains(text: &str) -> Vec<Vec<&str>> {
    if literal(text.trim()).is_some() {
        return Vec::new();
    }
    let (mut open, mut chains) = (vec![Vec::new()], Vec::new());
    for part in text.split_inclusive(['.', '[', ']']) {
        let (name, Some(chain)) = (part.trim_end_matches(['.', '[', ']']).trim(), open.last_mut()) else { break };
        let numbered = name.strip_prefix("$local").or(name.strip_prefix("$stack"));
        let is_numbered = numbered.is_some_and(|digits| digits.parse::<usize>().is_ok());
        let is_anywhere = is_numbered || name == "$top" || identity_in(name).is_some() || literal(name).is_some();
        chain.extend((!name.is_empty()).then_some(if is_anywhere && chain.is_empty() { "" } else { name }));
        match part.chars().next_back() {
            Some('[') => open.push(Vec::new()),
            Some(']') => chains.extend(open.pop()),
            _ => {}
        }
    }
    chains.into_iter().chain(open).collect()
}

/// The number in `#12`, `@12` or `Node#12`.
fn identity_in(name: &str) -> Option<u32> {
    name.rsplit_once(['#', '@'])?.1.parse().ok()
}

/// The fields that an instance of `class` has or that `class` can use unqualified, the nearest declaration first.
pub(super) fn fields_of(m: &Machine, class: ClassId) -> impl Iterator<Item = Field> {
    let supertypes = m.ancestry(class).chain(m.class(class).superinterfaces.iter().copied());
    supertypes.flat_map(|each| m.class(each).fields.iter().copied())
}

struct Evaluator<'a> {
    m: &'a Machine,
    frame: FrameId,
}

impl Evaluator<'_> {
    fn at(&self, place: Place, object: Ref) -> Result<Evaluated> {
        let value = place.get_in(self.m, object).context("there is no such variable in this frame")?;
        Ok(Evaluated { value, place: Some(place) })
    }

    fn field(&self, class: ClassId, object: Ref, name: &str) -> Option<Evaluated> {
        let field = fields_of(self.m, class).find(|&field| field_name(self.m, field) == name)?;
        let place = match field.flags.is_static() {
            true => Place::Static(field),
            false if object.is_null() => return None,
            false => Place::Field(self.m.heap.identity(object), field),
        };
        self.at(place, object).ok()
    }

    fn start<'t>(&self, text: &'t str) -> Result<(Evaluated, &'t str)> {
        let (name, mut rest) = split_name(text);
        if let Some(identity) = identity_in(name) {
            let object = find_object(self.m, identity).with_context(|| format!("there is no object #{identity}"))?;
            return Ok((Evaluated { value: object.into(), place: None }, rest));
        }
        if let Some(found) = self.variable(name)? {
            return Ok((found, rest));
        }
        while let Some(after) = rest.strip_prefix('.') {
            let (class, field) = (&text[..text.len() - rest.len()], split_name(after));
            if let Some(found) = find_class(self.m, class).and_then(|class| self.field(class, Ref::NULL, field.0)) {
                return Ok((found, field.1));
            }
            rest = field.1;
        }
        bail!("{} is no variable here, and no static field of a loaded class", &text[..text.len() - rest.len()])
    }

    fn variable(&self, name: &str) -> Result<Option<Evaluated>> {
        let Some(view) = self.frame.view(self.m) else { return Ok(None) };
        let numbered = |prefix| name.strip_prefix(prefix).and_then(|digits| digits.parse::<usize>().ok());
        let mut starts = (0..view.operands().len()).filter(|&slot| view.operands()[slot].width() > 0);
        let method = Some(view.method()).filter(|method| method.is_declared()).map(|method| self.m.method(method));
        let has_this = method.is_some_and(|method| !method.flags.is_static());
        let named = local_names(self.m, view).into_iter().find(|local| local.name == name);
        let place = match name {
            _ if let Some(local) = named => Place::Local(self.frame, local.index),
            "this" if has_this => Place::Local(self.frame, 0),
            "$top" => Place::Operand(self.frame, starts.next_back().context("the operand stack is empty")?),
            _ if let Some(index) = numbered("$local") => Place::Local(self.frame, index),
            _ if let Some(index) = numbered("$stack") => {
                Place::Operand(self.frame, starts.nth(index).context("the operand stack is not so deep")?)
            }
            _ => {
                let this = view.locals().first().and_then(|slot| slot.reference()).filter(|_| has_this);
                return Ok(method.and_then(|method| self.field(method.class, this.unwrap_or(Ref::NULL), name)));
            }
        };
        self.at(place, Ref::NULL).map(Some)
    }

    fn part<'t>(&self, object: Ref, text: &'t str) -> Result<(Evaluated, &'t str)> {
        let (heap, class) = (&self.m.heap, self.m.heap.class_of(object));
        let (is_array, class_name) = (self.m.class(class).component.is_some(), type_name(&self.m.descriptor_of(class)));
        if let Some((name, rest)) = text.strip_prefix('.').map(split_name) {
            let length = Evaluated { value: Value::Int(heap.length(object) as i32), place: None };
            let found = if is_array && name == "length" { Some(length) } else { self.field(class, object, name) };
            return Ok((found.with_context(|| format!("{class_name} has no field {name}"))?, rest));
        }
        let (index, rest) = split_index(text).with_context(|| format!("cannot read {text}"))?;
        ensure!(is_array, "{class_name} is not an array");
        let Value::Int(index) = evaluate(self.m, self.frame, index)?.value else { bail!("an index must be an int") };
        let length = heap.length(object);
        ensure!((0..length as i32).contains(&index), "index {index} is out of bounds for length {length}");
        Ok((self.at(Place::Component(heap.identity(object), index as usize), object)?, rest))
    }
}

/// A comparison of two expressions, such as `i >= 1000` or `name == "x"`. It fails where either has no value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    left: String,
    operator: String,
    right: String,
}

/// What one side of a condition stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side<'a> {
    Value(Value),
    Text(&'a str),
}

/// Numbers have an order. Other values are at most equal, and a string is to its text.
pub(super) fn order(m: &Machine, left: Side, right: Side) -> Option<Ordering> {
    let integer = |side| match side {
        Side::Value(Value::Int(value)) => Some(i64::from(value)),
        Side::Value(Value::Long(value)) => Some(value),
        _ => None,
    };
    let real = |side| match side {
        Side::Value(Value::Float(value)) => Some(f64::from(value)),
        Side::Value(Value::Double(value)) => Some(value),
        _ => integer(side).map(|value| value as f64),
    };
    match (left, right) {
        _ if let (Some(a), Some(b)) = (integer(left), integer(right)) => Some(a.cmp(&b)),
        _ if let (Some(a), Some(b)) = (real(left), real(right)) => a.partial_cmp(&b),
        (Side::Value(Value::Reference(string)), Side::Text(text))
        | (Side::Text(text), Side::Value(Value::Reference(string))) => {
            (!string.is_null() && m.is_a(string, "java/lang/String") && m.string(string) == text)
                .then_some(Ordering::Equal)
        }
        _ => (left == right).then_some(Ordering::Equal),
    }
}

impl FromStr for Condition {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Condition> {
        let found = ["==", "!=", "<=", ">=", "<", ">"].into_iter().filter_map(|each| Some((text.find(each)?, each)));
        let (at, operator) = found.min_by_key(|found| found.0).context("a condition compares, as in `i >= 10`")?;
        let (left, right) = (text[..at].trim(), text[at + operator.len()..].trim());
        ensure!(!left.is_empty() && !right.is_empty(), "{operator} needs a value on each side");
        Ok(Condition { left: left.into(), operator: operator.into(), right: right.into() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.operator, self.right)
    }
}

impl Condition {
    /// The two expressions.
    pub(super) fn sides(&self) -> [&str; 2] {
        [&self.left, &self.right]
    }

    /// Whether it holds in the current frame.
    pub fn holds(&self, m: &Machine) -> bool {
        let literals = self.sides().map(literal);
        let [left, right] = [0, 1].map(|place| match &literals[place] {
            Some(Datum::Text(text)) => Some(Side::Text(text)),
            _ => {
                let value = evaluate(m, FrameId::current(m), self.sides()[place]).ok()?.value;
                Datum::of(m, value).is_ok().then_some(Side::Value(value))
            }
        });
        left.zip(right).is_some_and(|(left, right)| self.accepts(order(m, left, right)))
    }

    /// Whether it holds of two sides in this order.
    pub(super) fn accepts(&self, order: Option<Ordering>) -> bool {
        match (self.operator.as_str(), order) {
            ("!=", _) => order != Some(Ordering::Equal),
            (_, None) => false,
            (operator, Some(Ordering::Less)) => operator.starts_with('<'),
            (operator, Some(Ordering::Equal)) => operator.ends_with('='),
            (operator, Some(Ordering::Greater)) => operator.starts_with('>'),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_read_as_java_reads_them() {
        let cases = [
            ("-7", Datum::Int(-7)),
            ("0xffffffff", Datum::Int(-1)),
            ("0x1f", Datum::Int(31)),
            ("3000000000", Datum::Long(3_000_000_000)),
            ("5L", Datum::Long(5)),
            ("1.5f", Datum::Float(1.5)),
            ("1e3", Datum::Double(1000.0)),
            (r"'\n'", Datum::Int(10)),
            ("'\"'", Datum::Int(34)),
            (r#""a\tb""#, Datum::Text("a\tb".into())),
        ];
        for (text, datum) in cases {
            assert_eq!(literal(text), Some(datum), "{text}");
        }
        assert_eq!([literal("inf"), literal("1x"), literal("'ab'")], [None, None, None]);
    }
}
