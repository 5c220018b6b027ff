//! Instructions that move values between local variables and the operand stack.
//!
//! JVMS §2.11.2

use super::ret;
use crate::classfile::WideOp;
use crate::machine::*;

/// Pushes the `int` in local variable `index`.
///
/// JVMS §6.5.iload, JVMS §2.11.2
#[inline(always)]
pub fn iload(s: State, index: u16) -> Step {
    let (s, value) = s.local::<i32>(index)?;
    s.push(value)
}

/// Pushes the `long` in local variables `index` and `index + 1`. Both halves must still be there.
///
/// JVMS §6.5.lload
#[inline(always)]
pub fn lload(s: State, index: u16) -> Step {
    let (s, value) = s.local::<i64>(index)?;
    s.push(value)
}

/// Pushes the `float` in local variable `index`.
///
/// JVMS §6.5.fload
#[inline(always)]
pub fn fload(s: State, index: u16) -> Step {
    let (s, value) = s.local::<f32>(index)?;
    s.push(value)
}

/// Pushes the `double` in local variables `index` and `index + 1`. Both halves must still be there.
///
/// JVMS §6.5.dload
#[inline(always)]
pub fn dload(s: State, index: u16) -> Step {
    let (s, value) = s.local::<f64>(index)?;
    s.push(value)
}

/// Pushes the reference in local variable `index`. Its object may be uninitialized. A return address cannot be loaded,
/// although `astore` stores one.
///
/// JVMS §6.5.aload
#[inline(always)]
pub fn aload(s: State, index: u16) -> Step {
    let (s, objectref) = s.local::<AnyRef>(index)?;
    s.push(objectref)
}

/// Does as `iload`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.iload_n
#[inline(always)]
pub fn iload_n(s: State, n: u8) -> Step {
    iload(s, n.into())
}

/// Does as `lload`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.lload_n
#[inline(always)]
pub fn lload_n(s: State, n: u8) -> Step {
    lload(s, n.into())
}

/// Does as `fload`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.fload_n
#[inline(always)]
pub fn fload_n(s: State, n: u8) -> Step {
    fload(s, n.into())
}

/// Does as `dload`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.dload_n
#[inline(always)]
pub fn dload_n(s: State, n: u8) -> Step {
    dload(s, n.into())
}

/// Does as `aload`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.aload_n
#[inline(always)]
pub fn aload_n(s: State, n: u8) -> Step {
    aload(s, n.into())
}

/// Pops an `int` into local variable `index`. A variable has no fixed type, and overwriting half of a `long` or
/// `double` spoils the other half.
///
/// JVMS §6.5.istore, JVMS §2.11.2, JLS §15.26.1
#[inline(always)]
pub fn istore(s: State, index: u16) -> Step {
    let (s, value) = s.pop_int()?;
    s.set_local(index, value)
}

/// Pops a `long` into local variables `index` and `index + 1`.
///
/// JVMS §6.5.lstore, JLS §15.26.1
#[inline(always)]
pub fn lstore(s: State, index: u16) -> Step {
    let (s, value) = s.pop_long()?;
    s.set_local(index, value)
}

/// Pops a `float` into local variable `index`.
///
/// JVMS §6.5.fstore, JLS §15.26.1
#[inline(always)]
pub fn fstore(s: State, index: u16) -> Step {
    let (s, value) = s.pop_float()?;
    s.set_local(index, value)
}

/// Pops a `double` into local variables `index` and `index + 1`.
///
/// JVMS §6.5.dstore, JLS §15.26.1
#[inline(always)]
pub fn dstore(s: State, index: u16) -> Step {
    let (s, value) = s.pop_double()?;
    s.set_local(index, value)
}

/// Pops a reference into local variable `index`. It also takes the return address that `jsr` pushed.
///
/// JVMS §6.5.astore, JLS §15.26.1
#[inline(always)]
pub fn astore(s: State, index: u16) -> Step {
    let (s, objectref) = s.pop::<RefOrAddress>()?;
    s.set_local(index, objectref)
}

/// Does as `istore`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.istore_n
#[inline(always)]
pub fn istore_n(s: State, n: u8) -> Step {
    istore(s, n.into())
}

/// Does as `lstore`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.lstore_n
#[inline(always)]
pub fn lstore_n(s: State, n: u8) -> Step {
    lstore(s, n.into())
}

/// Does as `fstore`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.fstore_n
#[inline(always)]
pub fn fstore_n(s: State, n: u8) -> Step {
    fstore(s, n.into())
}

/// Does as `dstore`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.dstore_n
#[inline(always)]
pub fn dstore_n(s: State, n: u8) -> Step {
    dstore(s, n.into())
}

/// Does as `astore`, for the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.astore_n
#[inline(always)]
pub fn astore_n(s: State, n: u8) -> Step {
    astore(s, n.into())
}

/// Adds a signed constant to the `int` in local variable `index`, wrapping on overflow. The operand stack is not used.
///
/// JVMS §6.5.iinc, JLS §15.26.2
#[inline(always)]
pub fn iinc(s: State, index: u16, constant: i16) -> Step {
    let (s, value) = s.local::<i32>(index)?;
    s.set_local(index, value.wrapping_add(constant.into()))
}

/// Gives a load, a store, `ret` or `iinc` an index of two bytes, and `iinc` a constant of two bytes. The modified
/// opcode is an operand of `wide`, not an instruction: nothing may jump to it.
///
/// JVMS §6.5.wide, JVMS §2.11.2
#[inline(never)]
pub fn wide(s: State, opcode: WideOp, index: u16, constant: i16) -> Step {
    match opcode {
        WideOp::Iload => iload(s, index),
        WideOp::Lload => lload(s, index),
        WideOp::Fload => fload(s, index),
        WideOp::Dload => dload(s, index),
        WideOp::Aload => aload(s, index),
        WideOp::Istore => istore(s, index),
        WideOp::Lstore => lstore(s, index),
        WideOp::Fstore => fstore(s, index),
        WideOp::Dstore => dstore(s, index),
        WideOp::Astore => astore(s, index),
        WideOp::Ret => ret(s, index),
        WideOp::Iinc => iinc(s, index, constant),
    }
}
