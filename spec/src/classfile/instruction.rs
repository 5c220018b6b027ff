//! Decoded instructions.

/// Where a jump goes: the index of an instruction in its [`Bytecode`](super::Bytecode), not an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub u32);

impl Target {
    /// The target of a jump that lands outside the code or inside an instruction.
    pub const INVALID: Target = Target(u32::MAX);
}

/// The comparison that a conditional branch makes.
///
/// JVMS §6.5.if_cond
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less.
    Lt,
    /// Greater or equal.
    Ge,
    /// Greater.
    Gt,
    /// Less or equal.
    Le,
}

impl Condition {
    /// All conditions, in the order of their opcodes.
    pub const ALL: [Condition; 6] = [Self::Eq, Self::Ne, Self::Lt, Self::Ge, Self::Gt, Self::Le];

    /// Whether `a` compares to `b` in this way.
    #[inline(always)]
    pub fn holds(self, a: i32, b: i32) -> bool {
        match self {
            Self::Eq => a == b,
            Self::Ne => a != b,
            Self::Lt => a < b,
            Self::Ge => a >= b,
            Self::Gt => a > b,
            Self::Le => a <= b,
        }
    }
}

/// The instructions that `wide` can modify. The value of each is its opcode.
///
/// JVMS §6.5.wide
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum WideOp {
    /// `iload`
    Iload = 21,
    /// `lload`
    Lload = 22,
    /// `fload`
    Fload = 23,
    /// `dload`
    Dload = 24,
    /// `aload`
    Aload = 25,
    /// `istore`
    Istore = 54,
    /// `lstore`
    Lstore = 55,
    /// `fstore`
    Fstore = 56,
    /// `dstore`
    Dstore = 57,
    /// `astore`
    Astore = 58,
    /// `ret`
    Ret = 169,
    /// `iinc`
    Iinc = 132,
}

/// An instruction with its operands. There is one variant for each page of §6.5, named after it.
///
/// Operands are those of the page, in its order. Where a page covers several opcodes, the first operand is what tells
/// them apart: the constant, the local variable, the condition, or for `FcmpOp` and `DcmpOp` the result for NaN.
/// A switch holds its index in [`Bytecode::switches`](super::Bytecode::switches). `Wide` holds the local variable and,
/// for `iinc`, the constant.
///
/// JVMS §6.5, JVMS §4.10.1.3
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Instruction {
    Nop,
    AconstNull,
    IconstI(i8),
    LconstL(u8),
    FconstF(u8),
    DconstD(u8),
    Bipush(i8),
    Sipush(i16),
    Ldc(u8),
    LdcW(u16),
    Ldc2W(u16),
    Iload(u8),
    Lload(u8),
    Fload(u8),
    Dload(u8),
    Aload(u8),
    IloadN(u8),
    LloadN(u8),
    FloadN(u8),
    DloadN(u8),
    AloadN(u8),
    Iaload,
    Laload,
    Faload,
    Daload,
    Aaload,
    Baload,
    Caload,
    Saload,
    Istore(u8),
    Lstore(u8),
    Fstore(u8),
    Dstore(u8),
    Astore(u8),
    IstoreN(u8),
    LstoreN(u8),
    FstoreN(u8),
    DstoreN(u8),
    AstoreN(u8),
    Iastore,
    Lastore,
    Fastore,
    Dastore,
    Aastore,
    Bastore,
    Castore,
    Sastore,
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
    Iadd,
    Ladd,
    Fadd,
    Dadd,
    Isub,
    Lsub,
    Fsub,
    Dsub,
    Imul,
    Lmul,
    Fmul,
    Dmul,
    Idiv,
    Ldiv,
    Fdiv,
    Ddiv,
    Irem,
    Lrem,
    Frem,
    Drem,
    Ineg,
    Lneg,
    Fneg,
    Dneg,
    Ishl,
    Lshl,
    Ishr,
    Lshr,
    Iushr,
    Lushr,
    Iand,
    Land,
    Ior,
    Lor,
    Ixor,
    Lxor,
    Iinc(u8, i8),
    I2l,
    I2f,
    I2d,
    L2i,
    L2f,
    L2d,
    F2i,
    F2l,
    F2d,
    D2i,
    D2l,
    D2f,
    I2b,
    I2c,
    I2s,
    Lcmp,
    FcmpOp(i8),
    DcmpOp(i8),
    IfCond(Condition, Target),
    IfIcmpCond(Condition, Target),
    IfAcmpCond(Condition, Target),
    Goto(Target),
    Jsr(Target),
    Ret(u8),
    Tableswitch(u16),
    Lookupswitch(u16),
    Ireturn,
    Lreturn,
    Freturn,
    Dreturn,
    Areturn,
    Return,
    Getstatic(u16),
    Putstatic(u16),
    Getfield(u16),
    Putfield(u16),
    Invokevirtual(u16),
    Invokespecial(u16),
    Invokestatic(u16),
    Invokeinterface(u16, u8),
    Invokedynamic(u16),
    New(u16),
    Newarray(u8),
    Anewarray(u16),
    Arraylength,
    Athrow,
    Checkcast(u16),
    Instanceof(u16),
    Monitorenter,
    Monitorexit,
    Wide(WideOp, u16, i16),
    Multianewarray(u16, u8),
    Ifnull(Target),
    Ifnonnull(Target),
    GotoW(Target),
    JsrW(Target),
    /// Bytes that are no instruction: an unassigned opcode, or one whose operands are malformed or cut off.
    Illegal(u8),
}

const _: () = assert!(size_of::<Instruction>() == 8);

impl Instruction {
    /// Where this instruction may jump, if it is a branch with one target.
    #[inline]
    pub fn target(mut self) -> Option<Target> {
        self.target_mut().copied()
    }

    /// The index of the constant that it refers to, if any.
    pub fn constant(self) -> Option<u16> {
        use Instruction::*;
        match self {
            Ldc(index) => Some(index.into()),
            LdcW(index) | Ldc2W(index) | Invokeinterface(index, _) | Invokedynamic(index) => Some(index),
            Getstatic(index) | Putstatic(index) | Getfield(index) | Putfield(index) => Some(index),
            Invokevirtual(index) | Invokespecial(index) | Invokestatic(index) | New(index) => Some(index),
            Anewarray(index) | Multianewarray(index, _) | Checkcast(index) | Instanceof(index) => Some(index),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn target_mut(&mut self) -> Option<&mut Target> {
        use Instruction::*;
        match self {
            IfCond(_, target) | IfIcmpCond(_, target) | IfAcmpCond(_, target) => Some(target),
            Ifnull(target) | Ifnonnull(target) => Some(target),
            Goto(target) | GotoW(target) | Jsr(target) | JsrW(target) => Some(target),
            _ => None,
        }
    }
}
