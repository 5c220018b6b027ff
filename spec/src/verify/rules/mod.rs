//! The type rule of each instruction, shared by type checking and type inference. Together with the flow of control
//! that the two add, these rules enforce the structural constraints.
//!
//! Every page of §6.5 has one arm in [`instruction_is_type_safe`]. A short rule is the arm itself: `transition` names
//! the operands, with the top of the stack last, and the result. A longer one is a function in this folder.
//!
//! JVMS §4.9.2, JVMS §4.10.1.9

mod arrays;
mod control;
mod invocation;
mod locals;
mod objects;
mod stack;

use super::finding::Verified;
use super::method::Verifier;
use super::types::Type::{Double, Float, Int, Long, Null};
use super::types::{CHAR_ARRAY, DOUBLE_ARRAY, FLOAT_ARRAY, INT_ARRAY, LONG_ARRAY, OBJECT, OBJECT_ARRAY, SHORT_ARRAY};
use crate::classfile::Instruction::{self, *};
use crate::classfile::Target;

/// Where control goes when an instruction completes normally.
#[derive(Clone, Copy)]
pub(super) enum Flow {
    /// To the next instruction.
    Next,
    /// To the next instruction, with an object initialized.
    Initialized,
    /// To the next instruction or the target.
    Branch(Target),
    /// To the target.
    Goto(Target),
    /// To a target in the switch table of this number.
    Switch(u16),
    /// Out of the method, or to a handler.
    Exit,
    /// Into the subroutine at the target.
    Jsr(Target),
    /// Out of the subroutine that starts at this offset.
    Ret(u16),
}

impl Flow {
    pub fn falls_through(self) -> bool {
        matches!(self, Flow::Next | Flow::Initialized | Flow::Branch(_))
    }
}

/// Checks that the frame has what the instruction needs, and turns it into the frame after the instruction. The
/// operands are known to meet the static constraints.
///
/// JVMS §4.10.1.9
#[inline(always)]
pub(super) fn instruction_is_type_safe(v: &mut Verifier, instruction: Instruction) -> Verified<Flow> {
    match instruction {
        Nop => {}
        AconstNull => v.push(Null)?,
        IconstI(_) | Bipush(_) | Sipush(_) => v.push(Int)?,
        LconstL(_) => v.push(Long)?,
        FconstF(_) => v.push(Float)?,
        DconstD(_) => v.push(Double)?,
        Ldc(index) => objects::ldc(v, index.into())?,
        LdcW(index) | Ldc2W(index) => objects::ldc(v, index)?,

        Iload(index) | IloadN(index) => locals::load(v, index.into(), Int)?,
        Lload(index) | LloadN(index) => locals::load(v, index.into(), Long)?,
        Fload(index) | FloadN(index) => locals::load(v, index.into(), Float)?,
        Dload(index) | DloadN(index) => locals::load(v, index.into(), Double)?,
        Aload(index) | AloadN(index) => locals::aload(v, index.into())?,
        Istore(index) | IstoreN(index) => locals::store(v, index.into(), Int)?,
        Lstore(index) | LstoreN(index) => locals::store(v, index.into(), Long)?,
        Fstore(index) | FstoreN(index) => locals::store(v, index.into(), Float)?,
        Dstore(index) | DstoreN(index) => locals::store(v, index.into(), Double)?,
        Astore(index) | AstoreN(index) => locals::astore(v, index.into())?,
        Iinc(index, _) => locals::iinc(v, index.into())?,
        Wide(op, index, _) => return locals::wide(v, op, index.into()),

        Iaload => v.transition([INT_ARRAY, Int], Int)?,
        Laload => v.transition([LONG_ARRAY, Int], Long)?,
        Faload => v.transition([FLOAT_ARRAY, Int], Float)?,
        Daload => v.transition([DOUBLE_ARRAY, Int], Double)?,
        Aaload => arrays::aaload(v)?,
        Baload => arrays::baload(v)?,
        Caload => v.transition([CHAR_ARRAY, Int], Int)?,
        Saload => v.transition([SHORT_ARRAY, Int], Int)?,
        Iastore => v.pop_all([INT_ARRAY, Int, Int])?,
        Lastore => v.pop_all([LONG_ARRAY, Int, Long])?,
        Fastore => v.pop_all([FLOAT_ARRAY, Int, Float])?,
        Dastore => v.pop_all([DOUBLE_ARRAY, Int, Double])?,
        Aastore => v.pop_all([OBJECT_ARRAY, Int, OBJECT])?,
        Bastore => arrays::bastore(v)?,
        Castore => v.pop_all([CHAR_ARRAY, Int, Int])?,
        Sastore => v.pop_all([SHORT_ARRAY, Int, Int])?,
        Newarray(atype) => arrays::newarray(v, atype)?,
        Anewarray(index) => arrays::anewarray(v, index)?,
        Multianewarray(index, dimensions) => arrays::multianewarray(v, index, dimensions)?,
        Arraylength => arrays::arraylength(v)?,

        Pop => stack::pop(v, 1)?,
        Pop2 => stack::pop(v, 2)?,
        Dup => stack::dup(v, 1, 0)?,
        DupX1 => stack::dup(v, 1, 1)?,
        DupX2 => stack::dup(v, 1, 2)?,
        Dup2 => stack::dup(v, 2, 0)?,
        Dup2X1 => stack::dup(v, 2, 1)?,
        Dup2X2 => stack::dup(v, 2, 2)?,
        Swap => stack::swap(v)?,

        Iadd | Isub | Imul | Idiv | Irem | Ishl | Ishr | Iushr | Iand | Ior | Ixor => v.transition([Int, Int], Int)?,
        Ladd | Lsub | Lmul | Ldiv | Lrem | Land | Lor | Lxor => v.transition([Long, Long], Long)?,
        Lshl | Lshr | Lushr => v.transition([Long, Int], Long)?,
        Fadd | Fsub | Fmul | Fdiv | Frem => v.transition([Float, Float], Float)?,
        Dadd | Dsub | Dmul | Ddiv | Drem => v.transition([Double, Double], Double)?,
        Ineg | I2b | I2c | I2s => v.transition([Int], Int)?,
        Lneg => v.transition([Long], Long)?,
        Fneg => v.transition([Float], Float)?,
        Dneg => v.transition([Double], Double)?,
        I2l => v.transition([Int], Long)?,
        I2f => v.transition([Int], Float)?,
        I2d => v.transition([Int], Double)?,
        L2i => v.transition([Long], Int)?,
        L2f => v.transition([Long], Float)?,
        L2d => v.transition([Long], Double)?,
        F2i => v.transition([Float], Int)?,
        F2l => v.transition([Float], Long)?,
        F2d => v.transition([Float], Double)?,
        D2i => v.transition([Double], Int)?,
        D2l => v.transition([Double], Long)?,
        D2f => v.transition([Double], Float)?,
        Lcmp => v.transition([Long, Long], Int)?,
        FcmpOp(_) => v.transition([Float, Float], Int)?,
        DcmpOp(_) => v.transition([Double, Double], Int)?,

        IfCond(_, target) => return v.pop_all([Int]).map(|()| Flow::Branch(target)),
        IfIcmpCond(_, target) => return v.pop_all([Int, Int]).map(|()| Flow::Branch(target)),
        IfAcmpCond(_, target) => return control::if_acmp(v, target),
        Ifnull(target) | Ifnonnull(target) => return control::ifnull(v, target),
        Goto(target) | GotoW(target) => return Ok(Flow::Goto(target)),
        Tableswitch(table) | Lookupswitch(table) => return v.pop_all([Int]).map(|()| Flow::Switch(table)),
        Jsr(target) | JsrW(target) => return control::jsr(v, target),
        Ret(index) => return control::ret(v, index.into()),
        Ireturn => return control::return_primitive(v, Int),
        Lreturn => return control::return_primitive(v, Long),
        Freturn => return control::return_primitive(v, Float),
        Dreturn => return control::return_primitive(v, Double),
        Areturn => return control::areturn(v),
        Return => return control::return_void(v),
        Athrow => return control::athrow(v),

        Getstatic(index) => objects::getstatic(v, index)?,
        Putstatic(index) => objects::putstatic(v, index)?,
        Getfield(index) => objects::getfield(v, index)?,
        Putfield(index) => objects::putfield(v, index)?,
        New(_) => objects::new(v)?,
        Checkcast(index) => objects::checkcast(v, index)?,
        Instanceof(_) => v.transition([OBJECT], Int)?,
        Monitorenter | Monitorexit => objects::pop_identity(v)?,

        Invokevirtual(index) => invocation::invokevirtual(v, index)?,
        Invokespecial(index) => return invocation::invokespecial(v, index),
        Invokestatic(index) => invocation::invokestatic(v, index)?,
        Invokeinterface(index, _) => invocation::invokeinterface(v, index)?,
        Invokedynamic(index) => invocation::invokedynamic(v, index)?,

        Illegal(_) => v.require(false, "4.9.1", "this is not an instruction")?,
    }
    Ok(Flow::Next)
}
