//! Arithmetic on `int` and `long`. Both are in two's complement, and overflow wraps without any exception.
//!
//! JVMS §2.11.3, JLS §4.2.2

use super::vocabulary::*;
use crate::machine::{Check::DivisionByZero, Fault::ArithmeticException};

/// Adds two `int`s, keeping the low 32 bits of the sum.
///
/// JVMS §6.5.iadd, JVMS §2.11.3, JLS §15.18.2
pub fn iadd<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 + value2)
}

/// Adds two `long`s, keeping the low 64 bits of the sum.
///
/// JVMS §6.5.ladd, JLS §15.18.2
pub fn ladd<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 + value2)
}

/// Subtracts the top `int` from the one beneath, keeping the low 32 bits of the difference.
///
/// JVMS §6.5.isub, JLS §15.18.2
pub fn isub<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 - value2)
}

/// Subtracts the top `long` from the one beneath, keeping the low 64 bits of the difference.
///
/// JVMS §6.5.lsub, JLS §15.18.2
pub fn lsub<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 - value2)
}

/// Multiplies two `int`s, keeping the low 32 bits of the product.
///
/// JVMS §6.5.imul, JLS §15.17.1
pub fn imul<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 * value2)
}

/// Multiplies two `long`s, keeping the low 64 bits of the product.
///
/// JVMS §6.5.lmul, JLS §15.17.1
pub fn lmul<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 * value2)
}

/// Divides two `int`s, rounding toward zero. `MIN / -1` overflows to `MIN` and does not throw.
///
/// JVMS §6.5.idiv, JVMS §2.11.3, JLS §15.17.2
pub fn idiv<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    let s = s.raise_if(value2.equals(0), ArithmeticException, DivisionByZero)?;
    s.push(value1 / value2)
}

/// Divides two `long`s, rounding toward zero. `MIN / -1` overflows to `MIN` and does not throw.
///
/// JVMS §6.5.ldiv, JLS §15.17.2
pub fn ldiv<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    let s = s.raise_if(value2.equals(0), ArithmeticException, DivisionByZero)?;
    s.push(value1 / value2)
}

/// Gives the remainder of two `int`s after a division that rounds toward zero. It has the sign of the dividend,
/// and `MIN % -1` is 0.
///
/// JVMS §6.5.irem, JLS §15.17.3
pub fn irem<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    let s = s.raise_if(value2.equals(0), ArithmeticException, DivisionByZero)?;
    s.push(value1 - (value1 / value2) * value2)
}

/// Gives the remainder of two `long`s after a division that rounds toward zero. It has the sign of the dividend,
/// and `MIN % -1` is 0.
///
/// JVMS §6.5.lrem, JLS §15.17.3
pub fn lrem<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    let s = s.raise_if(value2.equals(0), ArithmeticException, DivisionByZero)?;
    s.push(value1 - (value1 / value2) * value2)
}

/// Negates an `int`. `MIN` has no opposite, and stays as it is.
///
/// JVMS §6.5.ineg, JLS §15.15.4
pub fn ineg<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.push(-value)
}

/// Negates a `long`. `MIN` has no opposite, and stays as it is.
///
/// JVMS §6.5.lneg, JLS §15.15.4
pub fn lneg<M: Jvm>(s: M) -> Step<M> {
    let (s, value) = s.pop_long()?;
    s.push(-value)
}

/// Shifts an `int` left. Only the low five bits of the distance count, so a shift by 32 changes nothing.
///
/// JVMS §6.5.ishl, JLS §15.19
pub fn ishl<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 << (value2 & 0x1f))
}

/// Shifts a `long` left. Only the low six bits of the distance count, so a shift by 64 changes nothing.
///
/// JVMS §6.5.lshl, JLS §15.19
pub fn lshl<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 << (value2 & 0x3f).to())
}

/// Shifts an `int` right by the low five bits of the distance, copying the sign bit. This rounds toward negative
/// infinity.
///
/// JVMS §6.5.ishr, JLS §15.19
pub fn ishr<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 >> (value2 & 0x1f))
}

/// Shifts a `long` right by the low six bits of the distance, copying the sign bit. This rounds toward negative
/// infinity.
///
/// JVMS §6.5.lshr, JLS §15.19
pub fn lshr<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 >> (value2 & 0x3f).to())
}

/// Shifts an `int` right by the low five bits of the distance, filling with zeros.
///
/// JVMS §6.5.iushr, JLS §15.19
pub fn iushr<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1.shift_right_unsigned(value2 & 0x1f))
}

/// Shifts a `long` right by the low six bits of the distance, filling with zeros.
///
/// JVMS §6.5.lushr, JLS §15.19
pub fn lushr<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1.shift_right_unsigned((value2 & 0x3f).to()))
}

/// Gives the bits that are set in both of two `int`s.
///
/// JVMS §6.5.iand, JLS §15.22.1
pub fn iand<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 & value2)
}

/// Gives the bits that are set in both of two `long`s.
///
/// JVMS §6.5.land, JLS §15.22.1
pub fn land<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 & value2)
}

/// Gives the bits that are set in either of two `int`s.
///
/// JVMS §6.5.ior, JLS §15.22.1
pub fn ior<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 | value2)
}

/// Gives the bits that are set in either of two `long`s.
///
/// JVMS §6.5.lor, JLS §15.22.1
pub fn lor<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 | value2)
}

/// Gives the bits in which two `int`s differ.
///
/// JVMS §6.5.ixor, JLS §15.22.1
pub fn ixor<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 ^ value2)
}

/// Gives the bits in which two `long`s differ.
///
/// JVMS §6.5.lxor, JLS §15.22.1
pub fn lxor<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 ^ value2)
}

/// Compares two `long`s as signed numbers. It pushes -1, 0 or 1 as the deeper one is less, equal or greater.
///
/// JVMS §6.5.lcmp, JVMS §2.11.3, JLS §15.20.1
pub fn lcmp<M: Jvm>(s: M) -> Step<M> {
    let (s, value2) = s.pop_long()?;
    let (s, value1) = s.pop_long()?;
    s.push(select(value1.is_above(value2), 1, select(value1.equals(value2), 0, -1)))
}
