//! Arithmetic on `int` and `long`. Both are in two's complement, and overflow wraps without any exception.
//!
//! JVMS §2.11.3, JLS §4.2.2

use crate::machine::{Fault::ArithmeticException, *};

/// Adds two `int`s, keeping the low 32 bits of the sum.
///
/// JVMS §6.5.iadd, JVMS §2.11.3, JLS §15.18.2
#[inline(always)]
pub fn iadd(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1.wrapping_add(value2))
}

/// Adds two `long`s, keeping the low 64 bits of the sum.
///
/// JVMS §6.5.ladd, JLS §15.18.2
#[inline(always)]
pub fn ladd(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1.wrapping_add(value2))
}

/// Subtracts the top `int` from the one beneath, keeping the low 32 bits of the difference.
///
/// JVMS §6.5.isub, JLS §15.18.2
#[inline(always)]
pub fn isub(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1.wrapping_sub(value2))
}

/// Subtracts the top `long` from the one beneath, keeping the low 64 bits of the difference.
///
/// JVMS §6.5.lsub, JLS §15.18.2
#[inline(always)]
pub fn lsub(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1.wrapping_sub(value2))
}

/// Multiplies two `int`s, keeping the low 32 bits of the product.
///
/// JVMS §6.5.imul, JLS §15.17.1
#[inline(always)]
pub fn imul(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1.wrapping_mul(value2))
}

/// Multiplies two `long`s, keeping the low 64 bits of the product.
///
/// JVMS §6.5.lmul, JLS §15.17.1
#[inline(always)]
pub fn lmul(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1.wrapping_mul(value2))
}

/// Divides two `int`s, rounding toward zero. `MIN / -1` overflows to `MIN` and does not throw.
///
/// JVMS §6.5.idiv, JVMS §2.11.3, JLS §15.17.2
#[inline(always)]
pub fn idiv(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    if value2 == 0 {
        return s.raise(ArithmeticException, "/ by zero");
    }
    s.push(value1.wrapping_div(value2))
}

/// Divides two `long`s, rounding toward zero. `MIN / -1` overflows to `MIN` and does not throw.
///
/// JVMS §6.5.ldiv, JLS §15.17.2
#[inline(always)]
pub fn ldiv(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    if value2 == 0 {
        return s.raise(ArithmeticException, "/ by zero");
    }
    s.push(value1.wrapping_div(value2))
}

/// Gives what `idiv` leaves over. It has the sign of the dividend, and `MIN % -1` is 0.
///
/// JVMS §6.5.irem, JLS §15.17.3
#[inline(always)]
pub fn irem(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    if value2 == 0 {
        return s.raise(ArithmeticException, "/ by zero");
    }
    s.push(value1.wrapping_rem(value2))
}

/// Gives what `ldiv` leaves over. It has the sign of the dividend, and `MIN % -1` is 0.
///
/// JVMS §6.5.lrem, JLS §15.17.3
#[inline(always)]
pub fn lrem(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    if value2 == 0 {
        return s.raise(ArithmeticException, "/ by zero");
    }
    s.push(value1.wrapping_rem(value2))
}

/// Negates an `int`. `MIN` has no opposite, and stays as it is.
///
/// JVMS §6.5.ineg, JLS §15.15.4
#[inline(always)]
pub fn ineg(s: State) -> Step {
    let (s, value) = s.pop_int()?;
    s.push(value.wrapping_neg())
}

/// Negates a `long`. `MIN` has no opposite, and stays as it is.
///
/// JVMS §6.5.lneg, JLS §15.15.4
#[inline(always)]
pub fn lneg(s: State) -> Step {
    let (s, value) = s.pop_long()?;
    s.push(value.wrapping_neg())
}

/// Shifts an `int` left. Only the low five bits of the distance count, so a shift by 32 changes nothing.
///
/// JVMS §6.5.ishl, JLS §15.19
#[inline(always)]
pub fn ishl(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 << (value2 & 31))
}

/// Shifts a `long` left. Only the low six bits of the distance count, so a shift by 64 changes nothing.
///
/// JVMS §6.5.lshl, JLS §15.19
#[inline(always)]
pub fn lshl(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 << (value2 & 63))
}

/// Shifts an `int` right by the low five bits of the distance, copying the sign bit. This rounds toward negative
/// infinity.
///
/// JVMS §6.5.ishr, JLS §15.19
#[inline(always)]
pub fn ishr(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push(value1 >> (value2 & 31))
}

/// Shifts a `long` right by the low six bits of the distance, copying the sign bit. This rounds toward negative
/// infinity.
///
/// JVMS §6.5.lshr, JLS §15.19
#[inline(always)]
pub fn lshr(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push(value1 >> (value2 & 63))
}

/// Shifts an `int` right by the low five bits of the distance, filling with zeros.
///
/// JVMS §6.5.iushr, JLS §15.19
#[inline(always)]
pub fn iushr(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_int()?;
    s.push((value1.cast_unsigned() >> (value2 & 31)).cast_signed())
}

/// Shifts a `long` right by the low six bits of the distance, filling with zeros.
///
/// JVMS §6.5.lushr, JLS §15.19
#[inline(always)]
pub fn lushr(s: State) -> Step {
    let (s, value2) = s.pop_int()?;
    let (s, value1) = s.pop_long()?;
    s.push((value1.cast_unsigned() >> (value2 & 63)).cast_signed())
}

/// Gives the bits that are set in both of two `int`s.
///
/// JVMS §6.5.iand, JLS §15.22.1
#[inline(always)]
pub fn iand(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1 & value2)
}

/// Gives the bits that are set in both of two `long`s.
///
/// JVMS §6.5.land, JLS §15.22.1
#[inline(always)]
pub fn land(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1 & value2)
}

/// Gives the bits that are set in either of two `int`s.
///
/// JVMS §6.5.ior, JLS §15.22.1
#[inline(always)]
pub fn ior(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1 | value2)
}

/// Gives the bits that are set in either of two `long`s.
///
/// JVMS §6.5.lor, JLS §15.22.1
#[inline(always)]
pub fn lor(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1 | value2)
}

/// Gives the bits in which two `int`s differ.
///
/// JVMS §6.5.ixor, JLS §15.22.1
#[inline(always)]
pub fn ixor(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i32>()?;
    s.push(value1 ^ value2)
}

/// Gives the bits in which two `long`s differ.
///
/// JVMS §6.5.lxor, JLS §15.22.1
#[inline(always)]
pub fn lxor(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1 ^ value2)
}

/// Compares two `long`s as signed numbers. It pushes -1, 0 or 1 as the deeper one is less, equal or greater.
///
/// JVMS §6.5.lcmp, JVMS §2.11.3, JLS §15.20.1
#[inline(always)]
pub fn lcmp(s: State) -> Step {
    let (s, (value1, value2)) = s.pop_two::<i64>()?;
    s.push(value1.cmp(&value2) as i32)
}
