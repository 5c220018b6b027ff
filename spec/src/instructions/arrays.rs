//! Instructions that create arrays and use their components.
//!
//! JVMS §2.11.5, JLS §10

use crate::machine::{Fault::*, *};
use crate::messages;

/// Creates an array of a primitive type, with every component zero or `false`. `atype` counts from 4: `boolean`,
/// `char`, `float`, `double`, `byte`, `short`, `int`, `long`.
///
/// JVMS §6.5.newarray, JVMS §2.11.5, JLS §15.10.2
#[inline(always)]
pub fn newarray(s: State, atype: u8) -> Step {
    let s = s.require((4..=11).contains(&atype), "atype must stand for a primitive type")?;
    create_array(s, ClassId::of(Kind::ALL[usize::from(atype) - 3]))
}

/// Creates an array of references, all `null`. The component type is resolved, but not initialized.
///
/// JVMS §6.5.anewarray, JLS §15.10.2
#[inline(always)]
pub fn anewarray(s: State, index: u16) -> Step {
    let (s, component) = s.resolve_class(index)?;
    create_array(s, component)
}

/// Pops a count, and pushes a new array of that many components.
#[inline(never)]
fn create_array(s: State, component: ClassId) -> Step {
    let (s, count) = s.pop_int()?;
    let (s, arrayref) = s.attempt(|m| allocate_arrays(m, component, &[count]))?;
    s.push(arrayref)
}

/// Creates an array of arrays, with a count for each of its first `dimensions` levels. Deeper levels stay `null`. A
/// count of zero ends the nesting there, yet a negative count after it still throws.
///
/// JVMS §6.5.multianewarray, JLS §15.10.2
#[inline(never)]
pub fn multianewarray(s: State, index: u16, dimensions: u8) -> Step {
    let (mut s, class) = s.resolve_class(index)?;
    let rank = s.class(class).name.iter().take_while(|&&c| c == b'[').count();
    s = s.require((1..=rank).contains(&dimensions.into()), "the type must have at least that many dimensions")?;
    let mut counts = vec![0; dimensions.into()];
    for count in counts.iter_mut().rev() {
        (s, *count) = s.pop_int()?;
    }
    let component = s.class(class).component.unwrap_or(class);
    let (s, arrayref) = s.attempt(|m| allocate_arrays(m, component, &counts))?;
    s.push(arrayref)
}

/// Allocates an array of `component` with the first of `counts` as its length, and arrays in it for the others.
/// Nothing is allocated unless all counts are valid and all the arrays fit.
///
/// JVMS §6.5.multianewarray, JLS §15.10.2
#[inline]
pub fn allocate_arrays(m: &mut Machine, component: ClassId, counts: &[i32]) -> Attempt<Ref> {
    if let Some(negative) = counts.iter().find(|&&count| count < 0) {
        return raise(NegativeArraySizeException, negative.to_string());
    }
    if counts.iter().take_while(|&&count| count > 0).any(|&count| count > MAX_ARRAY_LENGTH) {
        return raise(OutOfMemoryError, "Requested array size exceeds VM limit");
    }
    m.heap.reserve(total_size(m, component, counts).min(isize::MAX as usize))?;
    Ok(fill_arrays(m, component, counts))
}

/// The longest array that HotSpot makes.
const MAX_ARRAY_LENGTH: i32 = i32::MAX - 2;

fn total_size(m: &Machine, component: ClassId, counts: &[i32]) -> usize {
    let (count, deeper) = (counts[0] as usize, &counts[1..]);
    let inner =
        if deeper.is_empty() { 0 } else { m.class(component).component.map_or(0, |c| total_size(m, c, deeper)) };
    inner.saturating_mul(count).saturating_add(array_size(component.kind(), count))
}

fn fill_arrays(m: &mut Machine, component: ClassId, counts: &[i32]) -> Ref {
    let array = m.new_array(component, counts[0] as usize);
    if let (deeper @ [_, ..], Some(inner)) = (&counts[1..], m.class(component).component) {
        for index in 0..counts[0] as usize {
            let subarray = fill_arrays(m, inner, deeper);
            m.heap.set_component(array, index, subarray);
        }
    }
    array
}

/// Pushes the length of an array.
///
/// JVMS §6.5.arraylength, JLS §10.7
#[inline(always)]
pub fn arraylength(s: State) -> Step {
    let (s, arrayref) = s.pop_reference()?;
    let s = s.non_null(arrayref)?;
    let (is_array, length) = (s.heap.length_as(arrayref, Kind::Void).is_none(), s.heap.length(arrayref));
    s.require(is_array, "arrayref must refer to an array")?.push(length as i32)
}

/// Pops an index and an array of `kind`, and yields the array with the place of that component. A `null` array throws
/// first, then an index that is out of bounds. The instructions for `byte` serve `boolean` arrays too.
///
/// JVMS §2.11.5, JLS §15.10.4
#[inline(always)]
#[track_caller]
fn pop_component(s: State, kind: Kind) -> With<(Ref, usize)> {
    let (s, index) = s.pop_int()?;
    let (s, arrayref) = s.pop_reference()?;
    let s = s.non_null(arrayref)?;
    let as_booleans = || s.heap.length_as(arrayref, Kind::Boolean).filter(|_| kind == Kind::Byte);
    match s.heap.length_as(arrayref, kind).or_else(as_booleans) {
        Some(length) if (index as usize) < length => Ok((s, (arrayref, index as usize))),
        Some(length) => s.out_of_bounds(ArrayIndexOutOfBoundsException, index, length),
        None => Err(s.stuck("arrayref must refer to an array of the instruction's type")),
    }
}

/// Pushes a component of an `int` array.
///
/// JVMS §6.5.iaload, JLS §15.10.4
#[inline(always)]
pub fn iaload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Int)?;
    let value: i32 = s.heap.component(arrayref, index);
    s.push(value)
}

/// Pushes a component of a `long` array.
///
/// JVMS §6.5.laload, JLS §15.10.4
#[inline(always)]
pub fn laload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Long)?;
    let value: i64 = s.heap.component(arrayref, index);
    s.push(value)
}

/// Pushes a component of a `float` array.
///
/// JVMS §6.5.faload, JLS §15.10.4
#[inline(always)]
pub fn faload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Float)?;
    let value: f32 = s.heap.component(arrayref, index);
    s.push(value)
}

/// Pushes a component of a `double` array.
///
/// JVMS §6.5.daload, JLS §15.10.4
#[inline(always)]
pub fn daload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Double)?;
    let value: f64 = s.heap.component(arrayref, index);
    s.push(value)
}

/// Pushes a component of an array of references.
///
/// JVMS §6.5.aaload, JLS §15.10.4
#[inline(always)]
pub fn aaload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Reference)?;
    let value: Ref = s.heap.component(arrayref, index);
    s.push(value)
}

/// Pushes a component of a `byte` or `boolean` array, extending its sign to an `int`.
///
/// JVMS §6.5.baload, JLS §15.10.4
#[inline(always)]
pub fn baload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Byte)?;
    let value: i8 = s.heap.component(arrayref, index);
    s.push(i32::from(value))
}

/// Pushes a component of a `char` array, extending it with zeros to an `int`.
///
/// JVMS §6.5.caload, JLS §15.10.4
#[inline(always)]
pub fn caload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Char)?;
    let value: u16 = s.heap.component(arrayref, index);
    s.push(i32::from(value))
}

/// Pushes a component of a `short` array, extending its sign to an `int`.
///
/// JVMS §6.5.saload, JLS §15.10.4
#[inline(always)]
pub fn saload(s: State) -> Step {
    let (s, (arrayref, index)) = pop_component(s, Kind::Short)?;
    let value: i16 = s.heap.component(arrayref, index);
    s.push(i32::from(value))
}

/// Sets a component of an `int` array.
///
/// JVMS §6.5.iastore, JLS §15.26.1
#[inline(always)]
pub fn iastore(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Int)?;
    s.heap.set_component(arrayref, index, value);
    Ok(s)
}

/// Sets a component of a `long` array.
///
/// JVMS §6.5.lastore, JLS §15.26.1
#[inline(always)]
pub fn lastore(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Long)?;
    s.heap.set_component(arrayref, index, value);
    Ok(s)
}

/// Sets a component of a `float` array.
///
/// JVMS §6.5.fastore, JLS §15.26.1
#[inline(always)]
pub fn fastore(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Float)?;
    s.heap.set_component(arrayref, index, value);
    Ok(s)
}

/// Sets a component of a `double` array.
///
/// JVMS §6.5.dastore, JLS §15.26.1
#[inline(always)]
pub fn dastore(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Double)?;
    s.heap.set_component(arrayref, index, value);
    Ok(s)
}

/// Sets a component of an array of references. Arrays are covariant, so what looks like an `Object[]` may be a
/// `String[]`: only at run time can the value be checked against the real component type. `null` always fits.
///
/// JVMS §6.5.aastore, JLS §10.5, JLS §15.26.1
#[inline(always)]
pub fn aastore(s: State) -> Step {
    let (s, value) = s.pop_reference()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Reference)?;
    let component = s.class(s.heap.class_of(arrayref)).component.unwrap_or(ClassId::OBJECT);
    if !value.is_null() && component != ClassId::OBJECT && !s.is_instance(value, component) {
        return s.raise_with(ArrayStoreException, move |m| messages::class_of(m, value));
    }
    s.heap.set_component(arrayref, index, value);
    Ok(s)
}

/// Sets a component of a `byte` array to the low 8 bits of an `int`, or one of a `boolean` array to its lowest bit.
///
/// JVMS §6.5.bastore, JLS §15.26.1
#[inline(always)]
pub fn bastore(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Byte)?;
    let is_boolean = s.heap.length_as(arrayref, Kind::Boolean).is_some();
    s.heap.set_component(arrayref, index, if is_boolean { value & 1 } else { value } as i8);
    Ok(s)
}

/// Sets a component of a `char` array to the low 16 bits of an `int`.
///
/// JVMS §6.5.castore, JLS §15.26.1
#[inline(always)]
pub fn castore(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Char)?;
    s.heap.set_component(arrayref, index, value as u16);
    Ok(s)
}

/// Sets a component of a `short` array to the low 16 bits of an `int`.
///
/// JVMS §6.5.sastore, JLS §15.26.1
#[inline(always)]
pub fn sastore(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    let (mut s, (arrayref, index)) = pop_component(s, Kind::Short)?;
    s.heap.set_component(arrayref, index, value as i16);
    Ok(s)
}
