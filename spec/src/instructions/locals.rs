//! Instructions that move values between local variables and the operand stack.
//!
//! JVMS §2.11.2

use super::ret;
use super::vocabulary::*;
use crate::classfile::WideOp;
use crate::machine::Type;

/// Pushes the `int` in local variable `index`.
///
/// JVMS §6.5.iload, JVMS §2.11.2
pub fn iload<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.local(index, Wanted::Exactly(Type::Int))?;
    s.push(value)
}

/// Pushes the `long` in local variables `index` and `index + 1`. Both halves must still be there.
///
/// JVMS §6.5.lload
pub fn lload<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.local(index, Wanted::Exactly(Type::Long))?;
    s.push(value)
}

/// Pushes the `float` in local variable `index`.
///
/// JVMS §6.5.fload
pub fn fload<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.local(index, Wanted::Exactly(Type::Float))?;
    s.push(value)
}

/// Pushes the `double` in local variables `index` and `index + 1`. Both halves must still be there.
///
/// JVMS §6.5.dload
pub fn dload<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.local(index, Wanted::Exactly(Type::Double))?;
    s.push(value)
}

/// Pushes the reference in local variable `index`. Its object may be uninitialized. A return address cannot be loaded,
/// although `astore` stores one.
///
/// JVMS §6.5.aload
pub fn aload<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, objectref) = s.local(index, Wanted::AnyReference)?;
    s.push(objectref)
}

/// Pushes the `int` in the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.iload_n
pub fn iload_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    iload(s, n.into())
}

/// Pushes the `long` in the local variable from 0 to 3 that the opcode stands for, and the next.
///
/// JVMS §6.5.lload_n
pub fn lload_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    lload(s, n.into())
}

/// Pushes the `float` in the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.fload_n
pub fn fload_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    fload(s, n.into())
}

/// Pushes the `double` in the local variable from 0 to 3 that the opcode stands for, and the next.
///
/// JVMS §6.5.dload_n
pub fn dload_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    dload(s, n.into())
}

/// Pushes the reference in the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.aload_n
pub fn aload_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    aload(s, n.into())
}

/// Pops an `int` into local variable `index`. A variable has no fixed type, and overwriting half of a `long` or
/// `double` spoils the other half.
///
/// JVMS §6.5.istore, JVMS §2.11.2, JLS §15.26.1
pub fn istore<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.pop_int()?;
    s.set_local(index, value)
}

/// Pops a `long` into local variables `index` and `index + 1`.
///
/// JVMS §6.5.lstore, JLS §15.26.1
pub fn lstore<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.pop_long()?;
    s.set_local(index, value)
}

/// Pops a `float` into local variable `index`.
///
/// JVMS §6.5.fstore, JLS §15.26.1
pub fn fstore<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.pop_float()?;
    s.set_local(index, value)
}

/// Pops a `double` into local variables `index` and `index + 1`.
///
/// JVMS §6.5.dstore, JLS §15.26.1
pub fn dstore<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, value) = s.pop_double()?;
    s.set_local(index, value)
}

/// Pops a reference into local variable `index`. It also takes the return address that `jsr` pushed.
///
/// JVMS §6.5.astore, JLS §15.26.1
pub fn astore<M: Jvm>(s: M, index: u16) -> Step<M> {
    let (s, objectref) = s.pop(Wanted::ReferenceOrAddress)?;
    s.set_local(index, objectref)
}

/// Pops an `int` into the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.istore_n
pub fn istore_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    istore(s, n.into())
}

/// Pops a `long` into the local variable from 0 to 3 that the opcode stands for, and the next.
///
/// JVMS §6.5.lstore_n
pub fn lstore_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    lstore(s, n.into())
}

/// Pops a `float` into the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.fstore_n
pub fn fstore_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    fstore(s, n.into())
}

/// Pops a `double` into the local variable from 0 to 3 that the opcode stands for, and the next.
///
/// JVMS §6.5.dstore_n
pub fn dstore_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    dstore(s, n.into())
}

/// Pops a reference or a return address into the local variable from 0 to 3 that the opcode stands for.
///
/// JVMS §6.5.astore_n
pub fn astore_n<M: Jvm>(s: M, n: u8) -> Step<M> {
    astore(s, n.into())
}

/// Adds a signed constant to the `int` in local variable `index`, wrapping on overflow. The operand stack is not used.
///
/// JVMS §6.5.iinc, JLS §15.26.2
pub fn iinc<M: Jvm>(s: M, index: u16, constant: i16) -> Step<M> {
    let (s, value) = s.local(index, Wanted::Exactly(Type::Int))?;
    s.set_local(index, Int::<M>::new(value.word) + i32::from(constant))
}

/// Gives a load, a store, `ret` or `iinc` an index of two bytes, and `iinc` a constant of two bytes. The modified
/// opcode is an operand of `wide`, not an instruction: nothing may jump to it.
///
/// JVMS §6.5.wide, JVMS §2.11.2
pub fn wide<M: Jvm>(s: M, opcode: WideOp, index: u16, constant: i16) -> Step<M> {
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
