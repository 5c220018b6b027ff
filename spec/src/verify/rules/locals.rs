//! Loads and stores of local variables.

use super::{Flow, control};
use crate::classfile::WideOp;
use crate::verify::finding::Verified;
use crate::verify::method::Verifier;
use crate::verify::types::Type::{self, Double, Float, Int, Long};

/// The variable must hold the primitive type that the instruction is for.
///
/// JVMS §4.10.1.7
#[inline]
pub fn load(v: &mut Verifier, index: usize, ty: Type) -> Verified {
    let wanted = match ty {
        Long => "long",
        Float => "float",
        Double => "double",
        _ => "int",
    };
    let value = v.read_local(index, wanted, |found| found == ty)?;
    v.push_slot(value)
}

/// Pushes the very type that the variable has. That may be an uninitialized object, but never a return address.
///
/// JVMS §4.10.1.7, JVMS §4.9.2
#[inline]
pub fn aload(v: &mut Verifier, index: usize) -> Verified {
    let value = v.read_local(index, "a reference", Type::is_reference)?;
    v.push_slot(value)
}

/// The variable takes the type of the value, whatever it held before.
///
/// JVMS §4.10.1.7
pub fn store(v: &mut Verifier, index: usize, ty: Type) -> Verified {
    v.pop(ty).map(|value| v.write_local(index, value))
}

/// Stores a reference, initialized or not, or the return address that a subroutine starts with.
///
/// JVMS §4.10.1.7, JVMS §4.10.2.5
pub fn astore(v: &mut Verifier, index: usize) -> Verified {
    let value = v.pop_if("a reference", |_, ty| ty.is_reference() || matches!(ty, Type::ReturnAddress(_)))?;
    v.write_local(index, value);
    Ok(())
}

/// The variable must hold an `int`, and still does afterwards.
///
/// JVMS §4.10.1.9
pub fn iinc(v: &mut Verifier, index: usize) -> Verified {
    v.read_local(index, "int", |found| found == Int).map(drop)
}

/// The rule is that of the instruction which is widened.
///
/// JVMS §4.10.1.9
pub fn wide(v: &mut Verifier, op: WideOp, index: usize) -> Verified<Flow> {
    match op {
        WideOp::Iload => load(v, index, Int)?,
        WideOp::Lload => load(v, index, Long)?,
        WideOp::Fload => load(v, index, Float)?,
        WideOp::Dload => load(v, index, Double)?,
        WideOp::Aload => aload(v, index)?,
        WideOp::Istore => store(v, index, Int)?,
        WideOp::Lstore => store(v, index, Long)?,
        WideOp::Fstore => store(v, index, Float)?,
        WideOp::Dstore => store(v, index, Double)?,
        WideOp::Astore => astore(v, index)?,
        WideOp::Iinc => iinc(v, index)?,
        WideOp::Ret => return control::ret(v, index),
    }
    Ok(Flow::Next)
}
