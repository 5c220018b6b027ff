//! Conversions between numeric types. None of them throws.
//!
//! JVMS §2.11.4

use super::vocabulary::*;
use crate::machine::words::{Sorted, Word};

/// Widens an `int` to a `long`, exactly.
///
/// JVMS §6.5.i2l, JVMS §2.11.4, JLS §5.1.2
pub fn i2l<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value.to::<i64>())
}

/// Converts an `int` to the nearest `float`, which has only 24 significant bits.
///
/// JVMS §6.5.i2f, JVMS §2.11.4, JLS §5.1.2
pub fn i2f<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value.to::<f32>())
}

/// Converts an `int` to a `double`, exactly.
///
/// JVMS §6.5.i2d, JLS §5.1.2
pub fn i2d<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value.to::<f64>())
}

/// Keeps the low 32 bits of a `long`. The sign may change.
///
/// JVMS §6.5.l2i, JLS §5.1.3
pub fn l2i<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_long()?;
    s.push(value.to::<i32>())
}

/// Converts a `long` to the nearest `float`. It rounds once: going through `double` would round twice.
///
/// JVMS §6.5.l2f, JLS §5.1.2
pub fn l2f<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_long()?;
    s.push(value.to::<f32>())
}

/// Converts a `long` to the nearest `double`, which has only 53 significant bits.
///
/// JVMS §6.5.l2d, JLS §5.1.2
pub fn l2d<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_long()?;
    s.push(value.to::<f64>())
}

/// Converts a `float` to an `int`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.f2i, JLS §5.1.3
pub fn f2i<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_float()?;
    s.push(round_toward_zero(value, i32::MIN, i32::MAX))
}

/// Converts a `float` to a `long`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.f2l, JLS §5.1.3
pub fn f2l<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_float()?;
    s.push(round_toward_zero(value, i64::MIN, i64::MAX))
}

/// Widens a `float` to a `double`, exactly.
///
/// JVMS §6.5.f2d, JLS §5.1.2
pub fn f2d<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_float()?;
    s.push(value.to::<f64>())
}

/// Converts a `double` to an `int`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.d2i, JVMS §2.11.4, JLS §5.1.3
pub fn d2i<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_double()?;
    s.push(round_toward_zero(value, i32::MIN, i32::MAX))
}

/// Converts a `double` to a `long`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.d2l, JLS §5.1.3
pub fn d2l<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_double()?;
    s.push(round_toward_zero(value, i64::MIN, i64::MAX))
}

/// A floating-point number as an integer from `min` to `max`. NaN gives 0, what is too small gives `min`, and what is
/// too large gives `max`.
///
/// JVMS §2.11.4, JLS §5.1.3
fn round_toward_zero<F: Sorted, I: Sorted + Default, W: Word>(value: Typed<F, W>, min: I, max: I) -> Typed<I, W> {
    let (too_small, too_large) = (value.is_at_most(Typed::from(min).to()), value.is_at_least(Typed::from(max).to()));
    select(value.is_nan(), I::default(), select(too_small, min, select(too_large, max, value.to())))
}

/// Converts a `double` to the nearest `float`. What is too large becomes an infinity, and what is too small a zero of
/// the same sign.
///
/// JVMS §6.5.d2f, JVMS §2.11.4, JLS §5.1.3
pub fn d2f<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_double()?;
    s.push(value.to::<f32>())
}

/// Keeps the low 8 bits of an `int`, and extends their sign.
///
/// JVMS §6.5.i2b, JVMS §2.11.4, JLS §5.1.3
pub fn i2b<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value.low_bits(8))
}

/// Keeps the low 16 bits of an `int`. A `char` has no sign, so the result is never negative.
///
/// JVMS §6.5.i2c, JLS §5.1.3
pub fn i2c<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value & 0xffff)
}

/// Keeps the low 16 bits of an `int`, and extends their sign.
///
/// JVMS §6.5.i2s, JLS §5.1.3
pub fn i2s<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(value.low_bits(16))
}
