//! Instructions that create arrays and use their components.
//!
//! JVMS §2.11.5, JLS §10

use super::vocabulary::*;
use crate::machine::{Check::*, ClassId, Fault::*, Kind};

/// Creates an array of a primitive type, with every component zero or `false`. `atype` counts from 4: `boolean`,
/// `char`, `float`, `double`, `byte`, `short`, `int`, `long`.
///
/// JVMS §6.5.newarray, JVMS §2.11.5, JLS §15.10.2
pub fn newarray<M: Jvm>(s: M, atype: u8) -> Step<M> {
    let s = s.require((4..=11).contains(&atype), "atype must stand for a primitive type")?;
    create_array(s, ClassId::of(Kind::ALL[usize::from(atype) - 3]))
}

/// Creates an array of references, all `null`. The component type is resolved, but not initialized.
///
/// JVMS §6.5.anewarray, JLS §15.10.2
pub fn anewarray<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, component) = s.link(|current| current.resolve_class(index))?;
    create_array(s, component)
}

/// Pops a count, and pushes a new array of that many components.
pub fn create_array<M: Jvm>(s: M, component: ClassId) -> Step<M> {
    let (s, count) = s.pop_int()?;
    let s = s.raise_if(count.is_below(0), NegativeArraySizeException, NegativeSize(count))?;
    let (s, arrayref) = s.obtain(Object::Array(component, count))?;
    s.push(arrayref)
}

/// Creates an array of arrays, with a count for each of its first `dimensions` levels. Deeper levels stay `null`. A
/// count of zero ends the nesting there, yet a negative count after it still throws.
///
/// JVMS §6.5.multianewarray, JLS §15.10.2
pub fn multianewarray<M: Jvm>(s: M, index: u16, dimensions: u8) -> Step<M> {
    let (s, (rank, component)) = s.link(|current| {
        let class = current.class(current.resolve_class(index)?);
        Ok((class.name.iter().take_while(|&&c| c == b'[').count(), class.component.unwrap_or_default()))
    })?;
    let s = s.require((1..=rank).contains(&dimensions.into()), "the type must have at least that many dimensions")?;
    create_arrays(s, component, dimensions)
}

/// Pops a count for each of `dimensions`, and pushes a new array of arrays.
pub fn create_arrays<M: Jvm>(mut s: M, component: ClassId, dimensions: u8) -> Step<M> {
    let mut counts = vec![0.into(); dimensions.into()];
    for count in counts.iter_mut().rev() {
        (s, *count) = s.pop_int()?;
    }
    for &count in &counts {
        s = s.raise_if(count.is_below(0), NegativeArraySizeException, NegativeSize(count))?;
    }
    let (s, arrayref) = s.obtain(Object::Arrays(component, counts))?;
    s.push(arrayref)
}

/// Pushes the length of an array.
///
/// JVMS §6.5.arraylength, JLS §10.7
pub fn arraylength<M: Jvm>(s: M) -> Step<M> {
    let (s, arrayref) = s.pop_reference()?;
    let (is_array, length) = (!s.is_array_of(arrayref, Kind::Void), s.length(arrayref));
    s.non_null(arrayref)?.require(is_array, "arrayref must refer to an array")?.push(length)
}

/// Pops an index and an array of `kind`, and yields them. A `null` array throws first, then an index that is out of
/// bounds. The instructions for `byte` serve `boolean` arrays too.
///
/// JVMS §2.11.5, JLS §15.10.4
#[track_caller]
fn pop_component<M: Jvm>(s: M, kind: Kind) -> With<M, (Reference<M>, Int<M>)> {
    let (s, index) = s.pop_int()?;
    let (s, arrayref) = s.pop_reference()?;
    let also = if kind == Kind::Byte { Kind::Boolean } else { kind };
    let (fits, length) = (s.is_array_of(arrayref, kind) | s.is_array_of(arrayref, also), s.length(arrayref));
    let s = s.non_null(arrayref)?.require(fits, "arrayref must refer to an array of the instruction's type")?;
    let is_outside = index.is_below(0) | index.is_at_least(length);
    Ok((s.raise_if(is_outside, ArrayIndexOutOfBoundsException, OutOfBounds { index, length })?, (arrayref, index)))
}

/// Pops an index and an array of `kind`, and pushes that component.
#[track_caller]
fn load_component<M: Jvm>(s: M, kind: Kind) -> Step<M> {
    let (s, (arrayref, index)) = pop_component(s, kind)?;
    let (s, value) = s.read(Variable::Component(arrayref, index, kind))?;
    s.push(value)
}

/// Pops a value, an index and an array of `kind`, and sets that component to as much of the value as it holds.
#[track_caller]
fn store_component<M: Jvm>(s: M, kind: Kind) -> Step<M> {
    let (s, value) = s.pop(Wanted::of(kind))?;
    let (s, (arrayref, index)) = pop_component(s, kind)?;
    s.write(Variable::Component(arrayref, index, kind), value.narrowed(kind))
}

/// Pushes a component of an `int` array.
///
/// JVMS §6.5.iaload, JLS §15.10.4
pub fn iaload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Int)
}

/// Pushes a component of a `long` array.
///
/// JVMS §6.5.laload, JLS §15.10.4
pub fn laload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Long)
}

/// Pushes a component of a `float` array.
///
/// JVMS §6.5.faload, JLS §15.10.4
pub fn faload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Float)
}

/// Pushes a component of a `double` array.
///
/// JVMS §6.5.daload, JLS §15.10.4
pub fn daload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Double)
}

/// Pushes a component of an array of references.
///
/// JVMS §6.5.aaload, JLS §15.10.4
pub fn aaload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Reference)
}

/// Pushes a component of a `byte` or `boolean` array, extending its sign to an `int`.
///
/// JVMS §6.5.baload, JLS §15.10.4
pub fn baload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Byte)
}

/// Pushes a component of a `char` array, extending it with zeros to an `int`.
///
/// JVMS §6.5.caload, JLS §15.10.4
pub fn caload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Char)
}

/// Pushes a component of a `short` array, extending its sign to an `int`.
///
/// JVMS §6.5.saload, JLS §15.10.4
pub fn saload<M: Jvm>(s: M) -> Step<M> {
    load_component(s, Kind::Short)
}

/// Sets a component of an `int` array.
///
/// JVMS §6.5.iastore, JLS §15.26.1
pub fn iastore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Int)
}

/// Sets a component of a `long` array.
///
/// JVMS §6.5.lastore, JLS §15.26.1
pub fn lastore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Long)
}

/// Sets a component of a `float` array.
///
/// JVMS §6.5.fastore, JLS §15.26.1
pub fn fastore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Float)
}

/// Sets a component of a `double` array.
///
/// JVMS §6.5.dastore, JLS §15.26.1
pub fn dastore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Double)
}

/// Sets a component of an array of references. Arrays are covariant, so what looks like an `Object[]` may be a
/// `String[]`: only at run time can the value be checked against the real component type. `null` always fits.
///
/// JVMS §6.5.aastore, JLS §10.5, JLS §15.26.1
pub fn aastore<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_reference()?;
    let (s, (arrayref, index)) = pop_component(s, Kind::Reference)?;
    let (fits, class) = (value.is_null() | s.fits_component(arrayref, value), s.class_of(value));
    let s = s.raise_if(!fits, ArrayStoreException, NotStorable(class))?;
    s.write(Variable::Component(arrayref, index, Kind::Reference), value.into())
}

/// Sets a component of a `byte` array to the low 8 bits of an `int`, or one of a `boolean` array to its lowest bit.
///
/// JVMS §6.5.bastore, JLS §15.26.1
pub fn bastore<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    let (s, (arrayref, index)) = pop_component(s, Kind::Byte)?;
    let value = select(s.is_array_of(arrayref, Kind::Boolean), value & 1, value.low_bits(8));
    s.write(Variable::Component(arrayref, index, Kind::Byte), value.into())
}

/// Sets a component of a `char` array to the low 16 bits of an `int`.
///
/// JVMS §6.5.castore, JLS §15.26.1
pub fn castore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Char)
}

/// Sets a component of a `short` array to the low 16 bits of an `int`.
///
/// JVMS §6.5.sastore, JLS §15.26.1
pub fn sastore<M: Jvm>(s: M) -> Step<M> {
    store_component(s, Kind::Short)
}
