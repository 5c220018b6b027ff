//! Arithmetic on `float` and `double`.
//!
//! This is IEEE 754 arithmetic that rounds to nearest, with subnormal numbers and without any exception: overflow gives
//! an infinity, and an operation that has no answer gives NaN.
//!
//! JVMS §2.8, JVMS §2.11.3, JLS §4.2.4

use super::vocabulary::*;
use crate::machine::words::{Sorted, Word};

/// Adds two `float`s. Opposite infinities give NaN, and the sum of two zeros is negative only if both are.
///
/// JVMS §6.5.fadd, JVMS §2.8, JVMS §2.11.3, JLS §15.18.2
pub fn fadd<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(value1 + value2)
}

/// Adds two `double`s. Opposite infinities give NaN, and the sum of two zeros is negative only if both are.
///
/// JVMS §6.5.dadd, JVMS §2.8, JLS §15.18.2
pub fn dadd<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(value1 + value2)
}

/// Subtracts the top `float` from the one beneath. `0.0 - 0.0` is positive, so subtracting from zero is not negation.
///
/// JVMS §6.5.fsub, JVMS §2.8, JLS §15.18.2
pub fn fsub<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(value1 - value2)
}

/// Subtracts the top `double` from the one beneath. `0.0 - 0.0` is positive, so subtracting from zero is not negation.
///
/// JVMS §6.5.dsub, JVMS §2.8, JLS §15.18.2
pub fn dsub<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(value1 - value2)
}

/// Multiplies two `float`s. Zero times infinity is NaN.
///
/// JVMS §6.5.fmul, JVMS §2.8, JLS §15.17.1
pub fn fmul<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(value1 * value2)
}

/// Multiplies two `double`s. Zero times infinity is NaN.
///
/// JVMS §6.5.dmul, JVMS §2.8, JLS §15.17.1
pub fn dmul<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(value1 * value2)
}

/// Divides two `float`s. Dividing by zero does not throw: it gives an infinity, or NaN if the dividend is zero too.
///
/// JVMS §6.5.fdiv, JVMS §2.8, JLS §15.17.2
pub fn fdiv<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(value1 / value2)
}

/// Divides two `double`s. Dividing by zero does not throw: it gives an infinity, or NaN if the dividend is zero too.
///
/// JVMS §6.5.ddiv, JVMS §2.8, JLS §15.17.2
pub fn ddiv<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(value1 / value2)
}

/// Gives the remainder of two `float`s after a division that rounds toward zero. That is C's `fmod`, not the remainder
/// of IEEE 754: the result is exact and has the sign of the dividend.
///
/// JVMS §6.5.frem, JVMS §2.8, JLS §15.17.3
pub fn frem<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(remainder(value1, value2))
}

/// Gives the remainder of two `double`s after a division that rounds toward zero. That is C's `fmod`, not the remainder
/// of IEEE 754: the result is exact and has the sign of the dividend.
///
/// JVMS §6.5.drem, JVMS §2.8, JLS §15.17.3
pub fn drem<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(remainder(value1, value2))
}

/// What is left of `dividend` when `divisor` is taken from it a whole number of times. The remainder of IEEE 754 may
/// take it once too often, which is undone. That one is NaN for an infinite dividend or a zero divisor, and is the
/// dividend for an infinite divisor, just as the JVMS wants.
///
/// JVMS §6.5.frem, JVMS §6.5.drem, JLS §15.17.3
fn remainder<T: Sorted + Default, W: Word>(dividend: Typed<T, W>, divisor: Typed<T, W>) -> Typed<T, W> {
    let (nearest, zero) = (dividend.nearest_remainder(divisor), T::default());
    let result = select(dividend.is_above(zero) & nearest.is_below(zero), nearest + divisor.abs(), nearest);
    select(dividend.is_below(zero) & nearest.is_above(zero), nearest - divisor.abs(), result)
}

/// Flips the sign of a `float`, also that of a zero.
///
/// JVMS §6.5.fneg, JVMS §2.8, JLS §15.15.4
pub fn fneg<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_float()?;
    s.push(-value)
}

/// Flips the sign of a `double`, also that of a zero.
///
/// JVMS §6.5.dneg, JVMS §2.8, JLS §15.15.4
pub fn dneg<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_double()?;
    s.push(-value)
}

/// Compares two `float`s, and pushes -1, 0 or 1 as the deeper one is less, equal or greater. The two zeros are equal.
/// If either is NaN, `fcmpl` pushes -1 and `fcmpg` pushes 1, so that a compiler can make any comparison with NaN false.
///
/// JVMS §6.5.fcmp_op, JVMS §2.8, JLS §15.20.1
pub fn fcmp_op<M: Jvm>(s: M, unordered: i8) -> Step<M> {
    let (s, value2) = s.pop_float()?;
    let (s, value1) = s.pop_float()?;
    s.push(compare(value1, value2, unordered))
}

/// Compares two `double`s, and pushes -1, 0 or 1 as the deeper one is less, equal or greater. The two zeros are equal.
/// If either is NaN, `dcmpl` pushes -1 and `dcmpg` pushes 1, so that a compiler can make any comparison with NaN false.
///
/// JVMS §6.5.dcmp_op, JVMS §2.8, JLS §15.20.1
pub fn dcmp_op<M: Jvm>(s: M, unordered: i8) -> Step<M> {
    let (s, value2) = s.pop_double()?;
    let (s, value1) = s.pop_double()?;
    s.push(compare(value1, value2, unordered))
}

/// 1, 0 or -1 as `value1` is greater than `value2`, equal or less. Where none of these holds, one of them is NaN.
///
/// JVMS §6.5.fcmp_op, JVMS §6.5.dcmp_op
fn compare<T: Sorted, W: Word>(value1: Typed<T, W>, value2: Typed<T, W>, unordered: i8) -> Typed<i32, W> {
    let otherwise = select(value1.is_below(value2), -1, i32::from(unordered));
    select(value1.is_above(value2), 1, select(value1.equals(value2), 0, otherwise))
}
