//! Arithmetic on `float` and `double`.
//!
//! This is IEEE 754 arithmetic that rounds to nearest, with subnormal numbers and without any exception: overflow gives
//! an infinity, and an operation that has no answer gives NaN. Rust's `f32` and `f64` are defined in the same way.
//!
//! JVMS §2.8, JVMS §2.11.3, JLS §4.2.4

use crate::machine::*;

/// Adds two `float`s. Opposite infinities give NaN, and the sum of two zeros is negative only if both are.
///
/// JVMS §6.5.fadd, JVMS §2.8, JVMS §2.11.3, JLS §15.18.2
#[inline(always)]
pub fn fadd(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1 + value2)
}

/// Adds two `double`s. Opposite infinities give NaN, and the sum of two zeros is negative only if both are.
///
/// JVMS §6.5.dadd, JVMS §2.8, JLS §15.18.2
#[inline(always)]
pub fn dadd(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1 + value2)
}

/// Subtracts the top `float` from the one beneath. `0.0 - 0.0` is positive, so subtracting from zero is not negation.
///
/// JVMS §6.5.fsub, JVMS §2.8, JLS §15.18.2
#[inline(always)]
pub fn fsub(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1 - value2)
}

/// Subtracts the top `double` from the one beneath. `0.0 - 0.0` is positive, so subtracting from zero is not negation.
///
/// JVMS §6.5.dsub, JVMS §2.8, JLS §15.18.2
#[inline(always)]
pub fn dsub(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1 - value2)
}

/// Multiplies two `float`s. Zero times infinity is NaN.
///
/// JVMS §6.5.fmul, JVMS §2.8, JLS §15.17.1
#[inline(always)]
pub fn fmul(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1 * value2)
}

/// Multiplies two `double`s. Zero times infinity is NaN.
///
/// JVMS §6.5.dmul, JVMS §2.8, JLS §15.17.1
#[inline(always)]
pub fn dmul(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1 * value2)
}

/// Divides two `float`s. Dividing by zero does not throw: it gives an infinity, or NaN if the dividend is zero too.
///
/// JVMS §6.5.fdiv, JVMS §2.8, JLS §15.17.2
#[inline(always)]
pub fn fdiv(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1 / value2)
}

/// Divides two `double`s. Dividing by zero does not throw: it gives an infinity, or NaN if the dividend is zero too.
///
/// JVMS §6.5.ddiv, JVMS §2.8, JLS §15.17.2
#[inline(always)]
pub fn ddiv(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1 / value2)
}

/// Gives the remainder of two `float`s after a division that rounds toward zero. That is C's `fmod`, not the remainder
/// of IEEE 754: the result is exact and has the sign of the dividend.
///
/// JVMS §6.5.frem, JVMS §2.8, JLS §15.17.3
#[inline(always)]
pub fn frem(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1 % value2)
}

/// Gives the remainder of two `double`s after a division that rounds toward zero. That is C's `fmod`, not the remainder
/// of IEEE 754: the result is exact and has the sign of the dividend.
///
/// JVMS §6.5.drem, JVMS §2.8, JLS §15.17.3
#[inline(always)]
pub fn drem(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1 % value2)
}

/// Flips the sign of a `float`, also that of a zero.
///
/// JVMS §6.5.fneg, JVMS §2.8, JLS §15.15.4
#[inline(always)]
pub fn fneg(s: State) -> Step {
    let (s, value) = s.pop_float()?;
    s.push(-value)
}

/// Flips the sign of a `double`, also that of a zero.
///
/// JVMS §6.5.dneg, JVMS §2.8, JLS §15.15.4
#[inline(always)]
pub fn dneg(s: State) -> Step {
    let (s, value) = s.pop_double()?;
    s.push(-value)
}

/// Compares two `float`s, and pushes -1, 0 or 1 as the deeper one is less, equal or greater. The two zeros are equal.
/// If either is NaN, `fcmpl` pushes -1 and `fcmpg` pushes 1, so that a compiler can make any comparison with NaN false.
///
/// JVMS §6.5.fcmp_op, JVMS §2.8, JLS §15.20.1
#[inline(always)]
pub fn fcmp_op(s: State, unordered: i8) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f32>()?;
    s.push(value1.partial_cmp(&value2).map_or(unordered.into(), |order| order as i32))
}

/// Compares two `double`s, and pushes -1, 0 or 1 as the deeper one is less, equal or greater. The two zeros are equal.
/// If either is NaN, `dcmpl` pushes -1 and `dcmpg` pushes 1, so that a compiler can make any comparison with NaN false.
///
/// JVMS §6.5.dcmp_op, JVMS §2.8, JLS §15.20.1
#[inline(always)]
pub fn dcmp_op(s: State, unordered: i8) -> Step {
    let (s, (value1, value2)) = s.pop_two::<f64>()?;
    s.push(value1.partial_cmp(&value2).map_or(unordered.into(), |order| order as i32))
}
