//! Conversions between numeric types. None of them throws.
//!
//! JVMS §2.11.4

use crate::machine::*;

/// Widens an `int` to a `long`, exactly.
///
/// JVMS §6.5.i2l, JVMS §2.11.4, JLS §5.1.2
#[inline(always)]
pub fn i2l(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(i64::from(value))
}

/// Converts an `int` to the nearest `float`, which has only 24 significant bits.
///
/// JVMS §6.5.i2f, JVMS §2.11.4, JLS §5.1.2
#[inline(always)]
pub fn i2f(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(value as f32)
}

/// Converts an `int` to a `double`, exactly.
///
/// JVMS §6.5.i2d, JLS §5.1.2
#[inline(always)]
pub fn i2d(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(f64::from(value))
}

/// Keeps the low 32 bits of a `long`. The sign may change.
///
/// JVMS §6.5.l2i, JLS §5.1.3
#[inline(always)]
pub fn l2i(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    s.push(value as i32)
}

/// Converts a `long` to the nearest `float`. It rounds once: going through `double` would round twice.
///
/// JVMS §6.5.l2f, JLS §5.1.2
#[inline(always)]
pub fn l2f(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    s.push(value as f32)
}

/// Converts a `long` to the nearest `double`, which has only 53 significant bits.
///
/// JVMS §6.5.l2d, JLS §5.1.2
#[inline(always)]
pub fn l2d(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    s.push(value as f64)
}

/// Converts a `float` to an `int`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.f2i, JLS §5.1.3
#[inline(always)]
pub fn f2i(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    s.push(value as i32)
}

/// Converts a `float` to a `long`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.f2l, JLS §5.1.3
#[inline(always)]
pub fn f2l(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    s.push(value as i64)
}

/// Widens a `float` to a `double`, exactly.
///
/// JVMS §6.5.f2d, JLS §5.1.2
#[inline(always)]
pub fn f2d(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    s.push(f64::from(value))
}

/// Converts a `double` to an `int`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.d2i, JVMS §2.11.4, JLS §5.1.3
#[inline(always)]
pub fn d2i(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    s.push(value as i32)
}

/// Converts a `double` to a `long`, rounding toward zero. NaN gives 0, and what is out of range gives the nearest of
/// `MIN` and `MAX`.
///
/// JVMS §6.5.d2l, JLS §5.1.3
#[inline(always)]
pub fn d2l(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    s.push(value as i64)
}

/// Converts a `double` to the nearest `float`. What is too large becomes an infinity, and what is too small a zero of
/// the same sign.
///
/// JVMS §6.5.d2f, JVMS §2.11.4, JLS §5.1.3
#[inline(always)]
pub fn d2f(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    s.push(value as f32)
}

/// Keeps the low 8 bits of an `int`, and extends their sign.
///
/// JVMS §6.5.i2b, JVMS §2.11.4, JLS §5.1.3
#[inline(always)]
pub fn i2b(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(i32::from(value as i8))
}

/// Keeps the low 16 bits of an `int`. A `char` has no sign, so the result is never negative.
///
/// JVMS §6.5.i2c, JLS §5.1.3
#[inline(always)]
pub fn i2c(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(i32::from(value as u16))
}

/// Keeps the low 16 bits of an `int`, and extends their sign.
///
/// JVMS §6.5.i2s, JLS §5.1.3
#[inline(always)]
pub fn i2s(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(i32::from(value as i16))
}
