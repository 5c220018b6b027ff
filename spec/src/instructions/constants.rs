//! Instructions that push a constant.
//!
//! JVMS §2.11.2

use crate::machine::*;

/// Does nothing.
///
/// JVMS §6.5.nop
#[inline(always)]
pub fn nop(s: State) -> Step {
    Ok(s)
}

/// Pushes `null`, which is a value of every reference type.
///
/// JVMS §6.5.aconst_null
#[inline(always)]
pub fn aconst_null(s: State) -> Step {
    s.push(Ref::NULL)
}

/// Pushes the `int` from -1 to 5 that the opcode stands for.
///
/// JVMS §6.5.iconst_i
#[inline(always)]
pub fn iconst_i(s: State, i: i8) -> Step {
    s.push(i32::from(i))
}

/// Pushes the `long` 0 or 1.
///
/// JVMS §6.5.lconst_l
#[inline(always)]
pub fn lconst_l(s: State, l: u8) -> Step {
    s.push(i64::from(l))
}

/// Pushes the `float` 0, 1 or 2. The zero is positive.
///
/// JVMS §6.5.fconst_f
#[inline(always)]
pub fn fconst_f(s: State, f: u8) -> Step {
    s.push(f32::from(f))
}

/// Pushes the `double` 0 or 1. The zero is positive.
///
/// JVMS §6.5.dconst_d
#[inline(always)]
pub fn dconst_d(s: State, d: u8) -> Step {
    s.push(f64::from(d))
}

/// Pushes a signed byte of the instruction as an `int`.
///
/// JVMS §6.5.bipush
#[inline(always)]
pub fn bipush(s: State, byte: i8) -> Step {
    s.push(i32::from(byte))
}

/// Pushes two bytes of the instruction, read as a signed `short`, as an `int`.
///
/// JVMS §6.5.sipush
#[inline(always)]
pub fn sipush(s: State, value: i16) -> Step {
    s.push(i32::from(value))
}

/// Pushes a constant of category 1 from the run-time constant pool. Equal strings are one object, a class gives its
/// `Class` object without being initialized, and a dynamically-computed constant runs its bootstrap method the first
/// time.
///
/// JVMS §6.5.ldc, JVMS §5.1, JVMS §2.11.2
#[inline(always)]
pub fn ldc(s: State, index: u8) -> Step {
    ldc_w(s, index.into())
}

/// Does as `ldc`, with an index of two bytes.
///
/// JVMS §6.5.ldc_w, JVMS §5.1
#[inline(always)]
pub fn ldc_w(s: State, index: u16) -> Step {
    let (s, value) = s.resolve_constant(index)?;
    s.require(value.width() == 1, "the constant must not be a long or double")?.push_value(value)
}

/// Pushes a `long` or `double` from the run-time constant pool. There is no form with a one-byte index.
///
/// JVMS §6.5.ldc2_w, JVMS §5.1
#[inline(always)]
pub fn ldc2_w(s: State, index: u16) -> Step {
    let (s, value) = s.resolve_constant(index)?;
    s.require(value.width() == 2, "the constant must be a long or double")?.push_value(value)
}
