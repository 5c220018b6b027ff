//! Field and method descriptors. The functions that take one apart never fail; on a malformed one their result means
//! nothing.
//!
//! JVMS §4.3

use super::names;
use bstr::{BStr, ByteSlice};

/// The greatest number of dimensions of an array type.
pub const MAX_DIMENSIONS: usize = 255;

/// The number of `[` that a field descriptor starts with.
#[inline]
pub fn dimensions(field: &[u8]) -> usize {
    field.iter().take_while(|&&byte| byte == b'[').count()
}

/// Splits the field descriptor at the start of `text` from the rest.
#[inline]
fn split_field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let dimensions = dimensions(text);
    let element_len = match text.get(dimensions)? {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' => 1,
        b'L' => text[dimensions..].find_byte(b';')? + 1,
        _ => return None,
    };
    Some(text.split_at(dimensions + element_len))
}

/// What follows a well-formed field descriptor at the start of `text`.
fn after_field(text: &[u8], is_class_name: impl Fn(&[u8]) -> bool) -> Option<&[u8]> {
    let (field, rest) = split_field(text)?;
    let named_well = class_name(field.as_bstr()).is_none_or(|name| is_class_name(name));
    (dimensions(field) <= MAX_DIMENSIONS && named_well).then_some(rest)
}

/// Whether `text` is a field descriptor.
///
/// JVMS §4.3.2
pub fn is_field(text: &[u8]) -> bool {
    is_field_with(text, names::is_class_name)
}

/// As [`is_field`], with another rule for the names of classes.
pub(super) fn is_field_with(text: &[u8], is_class_name: impl Fn(&[u8]) -> bool) -> bool {
    after_field(text, is_class_name).is_some_and(<[u8]>::is_empty)
}

/// Whether `text` follows the grammar of method descriptors. The limit on the size of the parameters depends on the
/// method's flags, and is not checked here.
///
/// JVMS §4.3.3
pub fn is_method(text: &[u8]) -> bool {
    is_method_with(text, names::is_class_name)
}

/// As [`is_method`], with another rule for the names of classes.
pub(super) fn is_method_with(text: &[u8], is_class_name: impl Fn(&[u8]) -> bool + Copy) -> bool {
    let Some(mut rest) = text.strip_prefix(b"(") else { return false };
    while let Some(after) = after_field(rest, is_class_name) {
        rest = after;
    }
    rest.strip_prefix(b")").is_some_and(|result| result == b"V" || is_field_with(result, is_class_name))
}

/// The descriptors of the parameters of a method.
#[inline]
pub fn parameters(method: &BStr) -> impl Iterator<Item = &BStr> + Clone {
    let mut rest: &[u8] = method.strip_prefix(b"(").unwrap_or_default();
    std::iter::from_fn(move || {
        let (parameter, after) = split_field(rest)?;
        rest = after;
        Some(parameter.as_bstr())
    })
}

/// The descriptor of a method's result, or `V`. A class name may hold a `)`, so the parameters are skipped one by one.
pub fn return_type(method: &BStr) -> &BStr {
    let parameters_len: usize = parameters(method).map(|parameter| parameter.len()).sum();
    method.get(parameters_len + 2..).unwrap_or_default().as_bstr()
}

/// The number of local variables, or units of operand stack, that a value of this type takes; none for `V`.
///
/// JVMS §2.6.1
#[inline]
pub fn slots(field_or_void: &BStr) -> usize {
    match field_or_void.first() {
        Some(b'V') => 0,
        Some(b'J' | b'D') => 2,
        _ => 1,
    }
}

/// The number of local variables that the parameters of a method take, without `this`.
pub fn parameter_slots(method: &BStr) -> usize {
    parameters(method).map(slots).sum()
}

/// The class that a field descriptor mentions: `p/C` for both `Lp/C;` and `[[Lp/C;`.
#[inline]
pub fn class_name(field: &BStr) -> Option<&BStr> {
    Some(field[dimensions(field)..].strip_prefix(b"L")?.strip_suffix(b";")?.as_bstr())
}
