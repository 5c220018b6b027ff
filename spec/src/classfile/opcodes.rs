//! The table of opcodes, which serves decoding, assembling, printing and the book.
//!
//! JVMS §7

use super::bytecode::{branch, keep, lookupswitch, tableswitch, wide, wide_branch};
use super::{Condition, Instruction, Reader, Switch};

/// What follows an opcode in the code array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    /// Nothing: the opcode says it all.
    Implicit,
    /// A signed byte.
    Byte,
    /// A signed short.
    Short,
    /// The one-byte index of a local variable, which `wide` makes two bytes.
    Local,
    /// The index of a local variable and a signed byte, each of which `wide` makes two bytes.
    Iinc,
    /// The one-byte index of a loadable constant.
    Constant1,
    /// The two-byte index of a loadable constant.
    Constant2,
    /// The index of a `Class` constant.
    Class,
    /// The index of a `Fieldref`.
    Field,
    /// The index of a `Methodref` or `InterfaceMethodref`.
    Method,
    /// The index of an `InterfaceMethodref`, the size of the arguments, and a zero byte.
    Invokeinterface,
    /// The index of an `InvokeDynamic` constant and two zero bytes.
    Invokedynamic,
    /// The code of a primitive type; see [`ARRAY_TYPES`].
    ArrayType,
    /// The index of a `Class` constant and a number of dimensions.
    Multianewarray,
    /// A two-byte offset from the opcode.
    Branch,
    /// A four-byte offset from the opcode.
    WideBranch,
    /// Padding, a default, two bounds and an offset for each value between them.
    Tableswitch,
    /// Padding, a default, a count and that many pairs of key and offset.
    Lookupswitch,
    /// Another opcode, and its operands at twice their width.
    Wide,
}

impl Operands {
    /// The number of bytes after the opcode, where that is fixed.
    pub const fn size(self) -> Option<usize> {
        use Operands::*;
        match self {
            Implicit => Some(0),
            Byte | Local | Constant1 | ArrayType => Some(1),
            Short | Iinc | Constant2 | Class | Field | Method | Branch => Some(2),
            Multianewarray => Some(3),
            Invokeinterface | Invokedynamic | WideBranch => Some(4),
            Tableswitch | Lookupswitch | Wide => None,
        }
    }
}

/// One opcode. Its value is its index in [`OPCODES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    /// Its name, such as `iload_2`.
    pub mnemonic: &'static str,
    /// The page of §6.5 that defines it, such as `iload_n`.
    pub page: &'static str,
    /// What follows it.
    pub operands: Operands,
}

/// The value of the opcode with that mnemonic.
pub fn by_mnemonic(mnemonic: &str) -> Option<u8> {
    OPCODES.iter().position(|opcode| opcode.mnemonic == mnemonic).map(|value| value as u8)
}

/// The operands of `newarray`: the code, the name of the component type, and the descriptor of the array.
///
/// JVMS §6.5.newarray
pub const ARRAY_TYPES: [(u8, &str, &str); 8] = [
    (4, "boolean", "[Z"),
    (5, "char", "[C"),
    (6, "float", "[F"),
    (7, "double", "[D"),
    (8, "byte", "[B"),
    (9, "short", "[S"),
    (10, "int", "[I"),
    (11, "long", "[J"),
];

/// The name of the component type and the descriptor of the array that `newarray atype` makes.
pub fn array_type(atype: u8) -> Option<(&'static str, &'static str)> {
    ARRAY_TYPES.iter().find(|(code, ..)| *code == atype).map(|&(_, name, descriptor)| (name, descriptor))
}

/// Makes [`OPCODES`] and the decoding of an instruction from the same rows.
macro_rules! opcodes {
    (|$r:ident, $pc:ident, $switches:ident| $($value:literal $name:literal $page:literal $of:ident => $read:expr,)*) => {
        /// Every opcode that may appear in a class file, in order of value.
        pub static OPCODES: [Opcode; 202] = [$(Opcode { mnemonic: $name, page: $page, operands: Operands::$of }),*];

        /// Reads the operands of the instruction at `pc`.
        #[inline(always)]
        pub(super) fn read(opcode: u8, $pc: u16, $r: &mut Reader, $switches: &mut Vec<Switch>) -> Option<Instruction> {
            use Instruction::*;
            Some(match opcode {
                $($value => $read,)*
                202.. => return None,
            })
        }
    };
}

opcodes! { |r, pc, switches|
    0 "nop" "nop" Implicit => Nop,
    1 "aconst_null" "aconst_null" Implicit => AconstNull,
    2 "iconst_m1" "iconst_i" Implicit => IconstI(-1),
    3 "iconst_0" "iconst_i" Implicit => IconstI(0),
    4 "iconst_1" "iconst_i" Implicit => IconstI(1),
    5 "iconst_2" "iconst_i" Implicit => IconstI(2),
    6 "iconst_3" "iconst_i" Implicit => IconstI(3),
    7 "iconst_4" "iconst_i" Implicit => IconstI(4),
    8 "iconst_5" "iconst_i" Implicit => IconstI(5),
    9 "lconst_0" "lconst_l" Implicit => LconstL(0),
    10 "lconst_1" "lconst_l" Implicit => LconstL(1),
    11 "fconst_0" "fconst_f" Implicit => FconstF(0),
    12 "fconst_1" "fconst_f" Implicit => FconstF(1),
    13 "fconst_2" "fconst_f" Implicit => FconstF(2),
    14 "dconst_0" "dconst_d" Implicit => DconstD(0),
    15 "dconst_1" "dconst_d" Implicit => DconstD(1),
    16 "bipush" "bipush" Byte => Bipush(r.u1()? as i8),
    17 "sipush" "sipush" Short => Sipush(r.u2()? as i16),
    18 "ldc" "ldc" Constant1 => Ldc(r.u1()?),
    19 "ldc_w" "ldc_w" Constant2 => LdcW(r.u2()?),
    20 "ldc2_w" "ldc2_w" Constant2 => Ldc2W(r.u2()?),
    21 "iload" "iload" Local => Iload(r.u1()?),
    22 "lload" "lload" Local => Lload(r.u1()?),
    23 "fload" "fload" Local => Fload(r.u1()?),
    24 "dload" "dload" Local => Dload(r.u1()?),
    25 "aload" "aload" Local => Aload(r.u1()?),
    26 "iload_0" "iload_n" Implicit => IloadN(0),
    27 "iload_1" "iload_n" Implicit => IloadN(1),
    28 "iload_2" "iload_n" Implicit => IloadN(2),
    29 "iload_3" "iload_n" Implicit => IloadN(3),
    30 "lload_0" "lload_n" Implicit => LloadN(0),
    31 "lload_1" "lload_n" Implicit => LloadN(1),
    32 "lload_2" "lload_n" Implicit => LloadN(2),
    33 "lload_3" "lload_n" Implicit => LloadN(3),
    34 "fload_0" "fload_n" Implicit => FloadN(0),
    35 "fload_1" "fload_n" Implicit => FloadN(1),
    36 "fload_2" "fload_n" Implicit => FloadN(2),
    37 "fload_3" "fload_n" Implicit => FloadN(3),
    38 "dload_0" "dload_n" Implicit => DloadN(0),
    39 "dload_1" "dload_n" Implicit => DloadN(1),
    40 "dload_2" "dload_n" Implicit => DloadN(2),
    41 "dload_3" "dload_n" Implicit => DloadN(3),
    42 "aload_0" "aload_n" Implicit => AloadN(0),
    43 "aload_1" "aload_n" Implicit => AloadN(1),
    44 "aload_2" "aload_n" Implicit => AloadN(2),
    45 "aload_3" "aload_n" Implicit => AloadN(3),
    46 "iaload" "iaload" Implicit => Iaload,
    47 "laload" "laload" Implicit => Laload,
    48 "faload" "faload" Implicit => Faload,
    49 "daload" "daload" Implicit => Daload,
    50 "aaload" "aaload" Implicit => Aaload,
    51 "baload" "baload" Implicit => Baload,
    52 "caload" "caload" Implicit => Caload,
    53 "saload" "saload" Implicit => Saload,
    54 "istore" "istore" Local => Istore(r.u1()?),
    55 "lstore" "lstore" Local => Lstore(r.u1()?),
    56 "fstore" "fstore" Local => Fstore(r.u1()?),
    57 "dstore" "dstore" Local => Dstore(r.u1()?),
    58 "astore" "astore" Local => Astore(r.u1()?),
    59 "istore_0" "istore_n" Implicit => IstoreN(0),
    60 "istore_1" "istore_n" Implicit => IstoreN(1),
    61 "istore_2" "istore_n" Implicit => IstoreN(2),
    62 "istore_3" "istore_n" Implicit => IstoreN(3),
    63 "lstore_0" "lstore_n" Implicit => LstoreN(0),
    64 "lstore_1" "lstore_n" Implicit => LstoreN(1),
    65 "lstore_2" "lstore_n" Implicit => LstoreN(2),
    66 "lstore_3" "lstore_n" Implicit => LstoreN(3),
    67 "fstore_0" "fstore_n" Implicit => FstoreN(0),
    68 "fstore_1" "fstore_n" Implicit => FstoreN(1),
    69 "fstore_2" "fstore_n" Implicit => FstoreN(2),
    70 "fstore_3" "fstore_n" Implicit => FstoreN(3),
    71 "dstore_0" "dstore_n" Implicit => DstoreN(0),
    72 "dstore_1" "dstore_n" Implicit => DstoreN(1),
    73 "dstore_2" "dstore_n" Implicit => DstoreN(2),
    74 "dstore_3" "dstore_n" Implicit => DstoreN(3),
    75 "astore_0" "astore_n" Implicit => AstoreN(0),
    76 "astore_1" "astore_n" Implicit => AstoreN(1),
    77 "astore_2" "astore_n" Implicit => AstoreN(2),
    78 "astore_3" "astore_n" Implicit => AstoreN(3),
    79 "iastore" "iastore" Implicit => Iastore,
    80 "lastore" "lastore" Implicit => Lastore,
    81 "fastore" "fastore" Implicit => Fastore,
    82 "dastore" "dastore" Implicit => Dastore,
    83 "aastore" "aastore" Implicit => Aastore,
    84 "bastore" "bastore" Implicit => Bastore,
    85 "castore" "castore" Implicit => Castore,
    86 "sastore" "sastore" Implicit => Sastore,
    87 "pop" "pop" Implicit => Pop,
    88 "pop2" "pop2" Implicit => Pop2,
    89 "dup" "dup" Implicit => Dup,
    90 "dup_x1" "dup_x1" Implicit => DupX1,
    91 "dup_x2" "dup_x2" Implicit => DupX2,
    92 "dup2" "dup2" Implicit => Dup2,
    93 "dup2_x1" "dup2_x1" Implicit => Dup2X1,
    94 "dup2_x2" "dup2_x2" Implicit => Dup2X2,
    95 "swap" "swap" Implicit => Swap,
    96 "iadd" "iadd" Implicit => Iadd,
    97 "ladd" "ladd" Implicit => Ladd,
    98 "fadd" "fadd" Implicit => Fadd,
    99 "dadd" "dadd" Implicit => Dadd,
    100 "isub" "isub" Implicit => Isub,
    101 "lsub" "lsub" Implicit => Lsub,
    102 "fsub" "fsub" Implicit => Fsub,
    103 "dsub" "dsub" Implicit => Dsub,
    104 "imul" "imul" Implicit => Imul,
    105 "lmul" "lmul" Implicit => Lmul,
    106 "fmul" "fmul" Implicit => Fmul,
    107 "dmul" "dmul" Implicit => Dmul,
    108 "idiv" "idiv" Implicit => Idiv,
    109 "ldiv" "ldiv" Implicit => Ldiv,
    110 "fdiv" "fdiv" Implicit => Fdiv,
    111 "ddiv" "ddiv" Implicit => Ddiv,
    112 "irem" "irem" Implicit => Irem,
    113 "lrem" "lrem" Implicit => Lrem,
    114 "frem" "frem" Implicit => Frem,
    115 "drem" "drem" Implicit => Drem,
    116 "ineg" "ineg" Implicit => Ineg,
    117 "lneg" "lneg" Implicit => Lneg,
    118 "fneg" "fneg" Implicit => Fneg,
    119 "dneg" "dneg" Implicit => Dneg,
    120 "ishl" "ishl" Implicit => Ishl,
    121 "lshl" "lshl" Implicit => Lshl,
    122 "ishr" "ishr" Implicit => Ishr,
    123 "lshr" "lshr" Implicit => Lshr,
    124 "iushr" "iushr" Implicit => Iushr,
    125 "lushr" "lushr" Implicit => Lushr,
    126 "iand" "iand" Implicit => Iand,
    127 "land" "land" Implicit => Land,
    128 "ior" "ior" Implicit => Ior,
    129 "lor" "lor" Implicit => Lor,
    130 "ixor" "ixor" Implicit => Ixor,
    131 "lxor" "lxor" Implicit => Lxor,
    132 "iinc" "iinc" Iinc => Iinc(r.u1()?, r.u1()? as i8),
    133 "i2l" "i2l" Implicit => I2l,
    134 "i2f" "i2f" Implicit => I2f,
    135 "i2d" "i2d" Implicit => I2d,
    136 "l2i" "l2i" Implicit => L2i,
    137 "l2f" "l2f" Implicit => L2f,
    138 "l2d" "l2d" Implicit => L2d,
    139 "f2i" "f2i" Implicit => F2i,
    140 "f2l" "f2l" Implicit => F2l,
    141 "f2d" "f2d" Implicit => F2d,
    142 "d2i" "d2i" Implicit => D2i,
    143 "d2l" "d2l" Implicit => D2l,
    144 "d2f" "d2f" Implicit => D2f,
    145 "i2b" "i2b" Implicit => I2b,
    146 "i2c" "i2c" Implicit => I2c,
    147 "i2s" "i2s" Implicit => I2s,
    148 "lcmp" "lcmp" Implicit => Lcmp,
    149 "fcmpl" "fcmp_op" Implicit => FcmpOp(-1),
    150 "fcmpg" "fcmp_op" Implicit => FcmpOp(1),
    151 "dcmpl" "dcmp_op" Implicit => DcmpOp(-1),
    152 "dcmpg" "dcmp_op" Implicit => DcmpOp(1),
    153 "ifeq" "if_cond" Branch => IfCond(Condition::Eq, branch(r, pc)?),
    154 "ifne" "if_cond" Branch => IfCond(Condition::Ne, branch(r, pc)?),
    155 "iflt" "if_cond" Branch => IfCond(Condition::Lt, branch(r, pc)?),
    156 "ifge" "if_cond" Branch => IfCond(Condition::Ge, branch(r, pc)?),
    157 "ifgt" "if_cond" Branch => IfCond(Condition::Gt, branch(r, pc)?),
    158 "ifle" "if_cond" Branch => IfCond(Condition::Le, branch(r, pc)?),
    159 "if_icmpeq" "if_icmp_cond" Branch => IfIcmpCond(Condition::Eq, branch(r, pc)?),
    160 "if_icmpne" "if_icmp_cond" Branch => IfIcmpCond(Condition::Ne, branch(r, pc)?),
    161 "if_icmplt" "if_icmp_cond" Branch => IfIcmpCond(Condition::Lt, branch(r, pc)?),
    162 "if_icmpge" "if_icmp_cond" Branch => IfIcmpCond(Condition::Ge, branch(r, pc)?),
    163 "if_icmpgt" "if_icmp_cond" Branch => IfIcmpCond(Condition::Gt, branch(r, pc)?),
    164 "if_icmple" "if_icmp_cond" Branch => IfIcmpCond(Condition::Le, branch(r, pc)?),
    165 "if_acmpeq" "if_acmp_cond" Branch => IfAcmpCond(Condition::Eq, branch(r, pc)?),
    166 "if_acmpne" "if_acmp_cond" Branch => IfAcmpCond(Condition::Ne, branch(r, pc)?),
    167 "goto" "goto" Branch => Goto(branch(r, pc)?),
    168 "jsr" "jsr" Branch => Jsr(branch(r, pc)?),
    169 "ret" "ret" Local => Ret(r.u1()?),
    170 "tableswitch" "tableswitch" Tableswitch => Tableswitch(keep(switches, tableswitch(r, pc)?)),
    171 "lookupswitch" "lookupswitch" Lookupswitch => Lookupswitch(keep(switches, lookupswitch(r, pc)?)),
    172 "ireturn" "ireturn" Implicit => Ireturn,
    173 "lreturn" "lreturn" Implicit => Lreturn,
    174 "freturn" "freturn" Implicit => Freturn,
    175 "dreturn" "dreturn" Implicit => Dreturn,
    176 "areturn" "areturn" Implicit => Areturn,
    177 "return" "return" Implicit => Return,
    178 "getstatic" "getstatic" Field => Getstatic(r.u2()?),
    179 "putstatic" "putstatic" Field => Putstatic(r.u2()?),
    180 "getfield" "getfield" Field => Getfield(r.u2()?),
    181 "putfield" "putfield" Field => Putfield(r.u2()?),
    182 "invokevirtual" "invokevirtual" Method => Invokevirtual(r.u2()?),
    183 "invokespecial" "invokespecial" Method => Invokespecial(r.u2()?),
    184 "invokestatic" "invokestatic" Method => Invokestatic(r.u2()?),
    185 "invokeinterface" "invokeinterface" Invokeinterface => (Invokeinterface(r.u2()?, r.u1()?), r.u1()?).0,
    186 "invokedynamic" "invokedynamic" Invokedynamic => (Invokedynamic(r.u2()?), r.u2()?).0,
    187 "new" "new" Class => New(r.u2()?),
    188 "newarray" "newarray" ArrayType => Newarray(r.u1()?),
    189 "anewarray" "anewarray" Class => Anewarray(r.u2()?),
    190 "arraylength" "arraylength" Implicit => Arraylength,
    191 "athrow" "athrow" Implicit => Athrow,
    192 "checkcast" "checkcast" Class => Checkcast(r.u2()?),
    193 "instanceof" "instanceof" Class => Instanceof(r.u2()?),
    194 "monitorenter" "monitorenter" Implicit => Monitorenter,
    195 "monitorexit" "monitorexit" Implicit => Monitorexit,
    196 "wide" "wide" Wide => wide(r)?,
    197 "multianewarray" "multianewarray" Multianewarray => Multianewarray(r.u2()?, r.u1()?),
    198 "ifnull" "ifnull" Branch => Ifnull(branch(r, pc)?),
    199 "ifnonnull" "ifnonnull" Branch => Ifnonnull(branch(r, pc)?),
    200 "goto_w" "goto_w" WideBranch => GotoW(wide_branch(r, pc)?),
    201 "jsr_w" "jsr_w" WideBranch => JsrW(wide_branch(r, pc)?),
}
