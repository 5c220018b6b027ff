//! Instructions that push a constant.
//!
//! JVMS §2.11.2

use super::vocabulary::*;
use crate::machine::{Link, Ref, stuck};

/// Does nothing.
///
/// JVMS §6.5.nop
pub fn nop<M: Jvm>(s: M) -> Step<M> {
    Ok(s)
}

/// Pushes `null`, which is a value of every reference type.
///
/// JVMS §6.5.aconst_null
pub fn aconst_null<M: Jvm>(s: M) -> Step<M> {
    s.push(Ref::NULL)
}

/// Pushes the `int` from -1 to 5 that the opcode stands for.
///
/// JVMS §6.5.iconst_i
pub fn iconst_i<M: Jvm>(s: M, i: i8) -> Step<M> {
    s.push(i32::from(i))
}

/// Pushes the `long` 0 or 1.
///
/// JVMS §6.5.lconst_l
pub fn lconst_l<M: Jvm>(s: M, l: u8) -> Step<M> {
    s.push(i64::from(l))
}

/// Pushes the `float` 0, 1 or 2. The zero is positive.
///
/// JVMS §6.5.fconst_f
pub fn fconst_f<M: Jvm>(s: M, f: u8) -> Step<M> {
    s.push(f32::from(f))
}

/// Pushes the `double` 0 or 1. The zero is positive.
///
/// JVMS §6.5.dconst_d
pub fn dconst_d<M: Jvm>(s: M, d: u8) -> Step<M> {
    s.push(f64::from(d))
}

/// Pushes a signed byte of the instruction as an `int`.
///
/// JVMS §6.5.bipush
pub fn bipush<M: Jvm>(s: M, byte: i8) -> Step<M> {
    s.push(i32::from(byte))
}

/// Pushes two bytes of the instruction, read as a signed `short`, as an `int`.
///
/// JVMS §6.5.sipush
pub fn sipush<M: Jvm>(s: M, value: i16) -> Step<M> {
    s.push(i32::from(value))
}

/// Pushes a constant of category 1 from the run-time constant pool. Equal strings are one object, a class gives its
/// `Class` object without being initialized, and a dynamically-computed constant runs its bootstrap method the first
/// time.
///
/// JVMS §6.5.ldc, JVMS §5.1, JVMS §2.11.2
pub fn ldc<M: Jvm>(s: M, index: u8) -> Step<M> {
    ldc_w(s, index.into())
}

/// Pushes a constant of category 1 from the run-time constant pool. It differs from `ldc` only in its index of two
/// bytes.
///
/// JVMS §6.5.ldc_w, JVMS §5.1
pub fn ldc_w<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = constant(s, index)?;
    s.require(value.of.width() == 1, "the constant must not be a long or double")?.push(value)
}

/// Pushes a `long` or `double` from the run-time constant pool. There is no form with a one-byte index.
///
/// JVMS §6.5.ldc2_w, JVMS §5.1
pub fn ldc2_w<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = constant(s, index)?;
    s.require(value.of.width() == 2, "the constant must be a long or double")?.push(value)
}

/// Resolves a loadable constant, and yields its value.
///
/// JVMS §5.1
fn constant<M: Jvm>(s: M, index: u16) -> With<M, Any<M>> {
    let (s, resolved) = s.link(|current| current.resolve_constant(index))?;
    value_of_constant(s, resolved)
}

/// The value of a loadable constant that has been resolved.
///
/// JVMS §5.1
pub fn value_of_constant<M: Jvm>(s: M, resolved: Link) -> With<M, Any<M>> {
    let object = match resolved {
        Link::Int(value) => return Ok((s, value.into())),
        Link::Long(value) => return Ok((s, value.into())),
        Link::Float(bits) => return Ok((s, f32::from_bits(bits).into())),
        Link::Double(bits) => return Ok((s, f64::from_bits(bits).into())),
        Link::Class(class) => Object::Mirror(class),
        Link::Object(global) => Object::Resolved(global),
        _ => return stuck("the operand must be the index of a loadable constant"),
    };
    s.obtain(object).map(|(s, objectref)| (s, objectref.into()))
}
