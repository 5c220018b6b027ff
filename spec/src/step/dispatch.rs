//! Fetching an instruction and applying its rule.
//!
//! JVMS §2.11

use super::Watch;
use crate::classfile::{Bytecode, Instruction};
use crate::instructions::*;
use crate::machine::{Abrupt, Attempt, Frame, State, Step, Stopped, stuck};

/// Executes instructions, a step each, until the count of steps reaches `until` or the thread's turn ends, a rule stops
/// short, or a method becomes current that has no code or is watched. Execution must not run past the end of the code.
///
/// JVMS §2.11, JVMS §4.9.2
#[inline(never)]
pub(super) fn execute_instructions(mut s: State, until: u64, watch: Watch) -> (State, Attempt<()>) {
    let (decoded, until) = (s.method_area.code.0.clone(), until.min(s.scheduler.turn_ends));
    let mut left = until - s.steps;
    s.thread.retrying = false;
    let outcome = 'methods: loop {
        let method = s.thread.stack.frame.method;
        let Some(Some(code)) = decoded.get(method.0 as usize) else { break Ok(()) };
        let instructions = &code.instructions[..];
        while s.thread.stack.frame.method == method {
            let Frame { index, top, .. } = s.thread.stack.frame;
            left -= 1;
            let Some(instruction) = instructions.get(index as usize) else {
                break 'methods stuck("execution must not run past the end of the code");
            };
            s.thread.stack.frame.index = index + 1;
            match execute(s, instruction, code) {
                Ok(next) => s = next,
                Err(stopped) => {
                    let abrupt;
                    (s, abrupt) = put_back(stopped, index, top);
                    break 'methods Err(abrupt);
                }
            }
            if left == 0 {
                break 'methods Ok(());
            }
        }
        if watch.is_some_and(|is_watched| is_watched(&s, s.thread.stack.frame.method)) {
            break Ok(());
        }
    };
    s.steps = until - left;
    (s, outcome)
}

/// Returns the frame of a rule that has stopped short to its instruction, and its operands to the stack.
#[cold]
#[inline(never)]
fn put_back(stopped: Stopped, index: u32, top: u32) -> (State, Box<Abrupt>) {
    let (mut s, abrupt) = *stopped.0;
    if !matches!(*abrupt, Abrupt::Suspend) {
        (s.thread.stack.frame.index, s.thread.stack.frame.top) = (index, top);
    }
    (s, abrupt)
}

/// Applies the rule for `instruction`, which belongs to `code`.
#[inline(always)]
fn execute(s: State, instruction: &Instruction, code: &Bytecode) -> Step {
    use Instruction::*;
    match *instruction {
        Nop => nop(s),
        AconstNull => aconst_null(s),
        IconstI(i) => iconst_i(s, i),
        LconstL(l) => lconst_l(s, l),
        FconstF(f) => fconst_f(s, f),
        DconstD(d) => dconst_d(s, d),
        Bipush(byte) => bipush(s, byte),
        Sipush(value) => sipush(s, value),
        Ldc(index) => ldc(s, index),
        LdcW(index) => ldc_w(s, index),
        Ldc2W(index) => ldc2_w(s, index),
        Iload(index) => iload(s, index.into()),
        Lload(index) => lload(s, index.into()),
        Fload(index) => fload(s, index.into()),
        Dload(index) => dload(s, index.into()),
        Aload(index) => aload(s, index.into()),
        IloadN(n) => iload_n(s, n),
        LloadN(n) => lload_n(s, n),
        FloadN(n) => fload_n(s, n),
        DloadN(n) => dload_n(s, n),
        AloadN(n) => aload_n(s, n),
        Iaload => iaload(s),
        Laload => laload(s),
        Faload => faload(s),
        Daload => daload(s),
        Aaload => aaload(s),
        Baload => baload(s),
        Caload => caload(s),
        Saload => saload(s),
        Istore(index) => istore(s, index.into()),
        Lstore(index) => lstore(s, index.into()),
        Fstore(index) => fstore(s, index.into()),
        Dstore(index) => dstore(s, index.into()),
        Astore(index) => astore(s, index.into()),
        IstoreN(n) => istore_n(s, n),
        LstoreN(n) => lstore_n(s, n),
        FstoreN(n) => fstore_n(s, n),
        DstoreN(n) => dstore_n(s, n),
        AstoreN(n) => astore_n(s, n),
        Iastore => iastore(s),
        Lastore => lastore(s),
        Fastore => fastore(s),
        Dastore => dastore(s),
        Aastore => aastore(s),
        Bastore => bastore(s),
        Castore => castore(s),
        Sastore => sastore(s),
        Pop => pop(s),
        Pop2 => pop2(s),
        Dup => dup(s),
        DupX1 => dup_x1(s),
        DupX2 => dup_x2(s),
        Dup2 => dup2(s),
        Dup2X1 => dup2_x1(s),
        Dup2X2 => dup2_x2(s),
        Swap => swap(s),
        Iadd => iadd(s),
        Ladd => ladd(s),
        Fadd => fadd(s),
        Dadd => dadd(s),
        Isub => isub(s),
        Lsub => lsub(s),
        Fsub => fsub(s),
        Dsub => dsub(s),
        Imul => imul(s),
        Lmul => lmul(s),
        Fmul => fmul(s),
        Dmul => dmul(s),
        Idiv => idiv(s),
        Ldiv => ldiv(s),
        Fdiv => fdiv(s),
        Ddiv => ddiv(s),
        Irem => irem(s),
        Lrem => lrem(s),
        Frem => frem(s),
        Drem => drem(s),
        Ineg => ineg(s),
        Lneg => lneg(s),
        Fneg => fneg(s),
        Dneg => dneg(s),
        Ishl => ishl(s),
        Lshl => lshl(s),
        Ishr => ishr(s),
        Lshr => lshr(s),
        Iushr => iushr(s),
        Lushr => lushr(s),
        Iand => iand(s),
        Land => land(s),
        Ior => ior(s),
        Lor => lor(s),
        Ixor => ixor(s),
        Lxor => lxor(s),
        Iinc(index, constant) => iinc(s, index.into(), constant.into()),
        I2l => i2l(s),
        I2f => i2f(s),
        I2d => i2d(s),
        L2i => l2i(s),
        L2f => l2f(s),
        L2d => l2d(s),
        F2i => f2i(s),
        F2l => f2l(s),
        F2d => f2d(s),
        D2i => d2i(s),
        D2l => d2l(s),
        D2f => d2f(s),
        I2b => i2b(s),
        I2c => i2c(s),
        I2s => i2s(s),
        Lcmp => lcmp(s),
        FcmpOp(unordered) => fcmp_op(s, unordered),
        DcmpOp(unordered) => dcmp_op(s, unordered),
        IfCond(condition, target) => if_cond(s, condition, target),
        IfIcmpCond(condition, target) => if_icmp_cond(s, condition, target),
        IfAcmpCond(condition, target) => if_acmp_cond(s, condition, target),
        Goto(target) => goto(s, target),
        Jsr(target) => jsr(s, target),
        Ret(index) => ret(s, index.into()),
        Tableswitch(table) => tableswitch(s, &code.switches[usize::from(table)]),
        Lookupswitch(table) => lookupswitch(s, &code.switches[usize::from(table)]),
        Ireturn => ireturn(s),
        Lreturn => lreturn(s),
        Freturn => freturn(s),
        Dreturn => dreturn(s),
        Areturn => areturn(s),
        Return => r#return(s),
        Getstatic(index) => getstatic(s, index),
        Putstatic(index) => putstatic(s, index),
        Getfield(index) => getfield(s, index),
        Putfield(index) => putfield(s, index),
        Invokevirtual(index) => invokevirtual(s, index),
        Invokespecial(index) => invokespecial(s, index),
        Invokestatic(index) => invokestatic(s, index),
        Invokeinterface(index, count) => invokeinterface(s, index, count),
        Invokedynamic(index) => invokedynamic(s, index),
        New(index) => new(s, index),
        Newarray(atype) => newarray(s, atype),
        Anewarray(index) => anewarray(s, index),
        Arraylength => arraylength(s),
        Athrow => athrow(s),
        Checkcast(index) => checkcast(s, index),
        Instanceof(index) => instanceof(s, index),
        Monitorenter => monitorenter(s),
        Monitorexit => monitorexit(s),
        Wide(opcode, index, constant) => wide(s, opcode, index, constant),
        Multianewarray(index, dimensions) => multianewarray(s, index, dimensions),
        Ifnull(target) => ifnull(s, target),
        Ifnonnull(target) => ifnonnull(s, target),
        GotoW(target) => goto_w(s, target),
        JsrW(target) => jsr_w(s, target),
        Illegal(opcode) => illegal(s, opcode),
    }
}
