//! The instructions that move stack entries whatever their types. The standard lists a form for each mix of one-entry
//! and two-entry values; all say that no `long` or `double` is split.

use crate::verify::finding::Verified;
use crate::verify::frame::Slot;
use crate::verify::method::Verifier;
use crate::verify::types::Type;

/// Drops the top `size` entries, which must be whole values.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.3
pub fn pop(v: &mut Verifier, size: usize) -> Verified {
    pop_entries(v, size).map(drop)
}

/// Copies the top `size` entries to below the `skip` entries under them. Both groups must be whole values.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.3
#[inline]
pub fn dup(v: &mut Verifier, size: usize, skip: usize) -> Verified {
    if let ([.., top], 1, 0) = (&v.frame.stack[..], size, skip)
        && top.ty != Type::Top
    {
        return v.push_slot(*top);
    }
    let copied = pop_entries(v, size)?;
    let skipped = pop_entries(v, skip)?;
    [copied, skipped, copied].into_iter().try_for_each(|values| push_values(v, values))
}

/// Exchanges two values of one entry each.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.3
pub fn swap(v: &mut Verifier) -> Verified {
    let value1 = pop_entries(v, 1)?;
    let value2 = pop_entries(v, 1)?;
    [value1, value2].into_iter().try_for_each(|values| push_values(v, values))
}

/// Up to two values, the lower first.
type Values = [Option<Slot>; 2];

#[inline]
fn pop_entries(v: &mut Verifier, size: usize) -> Verified<Values> {
    let category_1 = |v: &mut Verifier| v.pop_if("a value of category 1", |_, ty| ty != Type::Top && ty.size() == 1);
    Ok(match size {
        0 => [None, None],
        1 => [None, Some(category_1(v)?)],
        _ => match v.pop_if("a value", |_, ty| ty != Type::Top)? {
            upper if upper.ty.size() == 2 => [None, Some(upper)],
            upper => [Some(category_1(v)?), Some(upper)],
        },
    })
}

#[inline]
fn push_values(v: &mut Verifier, values: Values) -> Verified {
    values.into_iter().flatten().try_for_each(|value| v.push_slot(value))
}
