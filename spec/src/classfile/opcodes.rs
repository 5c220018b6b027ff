//! The table of opcodes, which serves decoding, assembling, printing and the book.
//!
//! JVMS §7

use Operands::*;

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

const fn op(mnemonic: &'static str, page: &'static str, operands: Operands) -> Opcode {
    Opcode { mnemonic, page, operands }
}

/// Every opcode that may appear in a class file, in order of value.
pub static OPCODES: [Opcode; 202] = [
    op("nop", "nop", Implicit),
    op("aconst_null", "aconst_null", Implicit),
    op("iconst_m1", "iconst_i", Implicit),
    op("iconst_0", "iconst_i", Implicit),
    op("iconst_1", "iconst_i", Implicit),
    op("iconst_2", "iconst_i", Implicit),
    op("iconst_3", "iconst_i", Implicit),
    op("iconst_4", "iconst_i", Implicit),
    op("iconst_5", "iconst_i", Implicit),
    op("lconst_0", "lconst_l", Implicit),
    op("lconst_1", "lconst_l", Implicit),
    op("fconst_0", "fconst_f", Implicit),
    op("fconst_1", "fconst_f", Implicit),
    op("fconst_2", "fconst_f", Implicit),
    op("dconst_0", "dconst_d", Implicit),
    op("dconst_1", "dconst_d", Implicit),
    op("bipush", "bipush", Byte),
    op("sipush", "sipush", Short),
    op("ldc", "ldc", Constant1),
    op("ldc_w", "ldc_w", Constant2),
    op("ldc2_w", "ldc2_w", Constant2),
    op("iload", "iload", Local),
    op("lload", "lload", Local),
    op("fload", "fload", Local),
    op("dload", "dload", Local),
    op("aload", "aload", Local),
    op("iload_0", "iload_n", Implicit),
    op("iload_1", "iload_n", Implicit),
    op("iload_2", "iload_n", Implicit),
    op("iload_3", "iload_n", Implicit),
    op("lload_0", "lload_n", Implicit),
    op("lload_1", "lload_n", Implicit),
    op("lload_2", "lload_n", Implicit),
    op("lload_3", "lload_n", Implicit),
    op("fload_0", "fload_n", Implicit),
    op("fload_1", "fload_n", Implicit),
    op("fload_2", "fload_n", Implicit),
    op("fload_3", "fload_n", Implicit),
    op("dload_0", "dload_n", Implicit),
    op("dload_1", "dload_n", Implicit),
    op("dload_2", "dload_n", Implicit),
    op("dload_3", "dload_n", Implicit),
    op("aload_0", "aload_n", Implicit),
    op("aload_1", "aload_n", Implicit),
    op("aload_2", "aload_n", Implicit),
    op("aload_3", "aload_n", Implicit),
    op("iaload", "iaload", Implicit),
    op("laload", "laload", Implicit),
    op("faload", "faload", Implicit),
    op("daload", "daload", Implicit),
    op("aaload", "aaload", Implicit),
    op("baload", "baload", Implicit),
    op("caload", "caload", Implicit),
    op("saload", "saload", Implicit),
    op("istore", "istore", Local),
    op("lstore", "lstore", Local),
    op("fstore", "fstore", Local),
    op("dstore", "dstore", Local),
    op("astore", "astore", Local),
    op("istore_0", "istore_n", Implicit),
    op("istore_1", "istore_n", Implicit),
    op("istore_2", "istore_n", Implicit),
    op("istore_3", "istore_n", Implicit),
    op("lstore_0", "lstore_n", Implicit),
    op("lstore_1", "lstore_n", Implicit),
    op("lstore_2", "lstore_n", Implicit),
    op("lstore_3", "lstore_n", Implicit),
    op("fstore_0", "fstore_n", Implicit),
    op("fstore_1", "fstore_n", Implicit),
    op("fstore_2", "fstore_n", Implicit),
    op("fstore_3", "fstore_n", Implicit),
    op("dstore_0", "dstore_n", Implicit),
    op("dstore_1", "dstore_n", Implicit),
    op("dstore_2", "dstore_n", Implicit),
    op("dstore_3", "dstore_n", Implicit),
    op("astore_0", "astore_n", Implicit),
    op("astore_1", "astore_n", Implicit),
    op("astore_2", "astore_n", Implicit),
    op("astore_3", "astore_n", Implicit),
    op("iastore", "iastore", Implicit),
    op("lastore", "lastore", Implicit),
    op("fastore", "fastore", Implicit),
    op("dastore", "dastore", Implicit),
    op("aastore", "aastore", Implicit),
    op("bastore", "bastore", Implicit),
    op("castore", "castore", Implicit),
    op("sastore", "sastore", Implicit),
    op("pop", "pop", Implicit),
    op("pop2", "pop2", Implicit),
    op("dup", "dup", Implicit),
    op("dup_x1", "dup_x1", Implicit),
    op("dup_x2", "dup_x2", Implicit),
    op("dup2", "dup2", Implicit),
    op("dup2_x1", "dup2_x1", Implicit),
    op("dup2_x2", "dup2_x2", Implicit),
    op("swap", "swap", Implicit),
    op("iadd", "iadd", Implicit),
    op("ladd", "ladd", Implicit),
    op("fadd", "fadd", Implicit),
    op("dadd", "dadd", Implicit),
    op("isub", "isub", Implicit),
    op("lsub", "lsub", Implicit),
    op("fsub", "fsub", Implicit),
    op("dsub", "dsub", Implicit),
    op("imul", "imul", Implicit),
    op("lmul", "lmul", Implicit),
    op("fmul", "fmul", Implicit),
    op("dmul", "dmul", Implicit),
    op("idiv", "idiv", Implicit),
    op("ldiv", "ldiv", Implicit),
    op("fdiv", "fdiv", Implicit),
    op("ddiv", "ddiv", Implicit),
    op("irem", "irem", Implicit),
    op("lrem", "lrem", Implicit),
    op("frem", "frem", Implicit),
    op("drem", "drem", Implicit),
    op("ineg", "ineg", Implicit),
    op("lneg", "lneg", Implicit),
    op("fneg", "fneg", Implicit),
    op("dneg", "dneg", Implicit),
    op("ishl", "ishl", Implicit),
    op("lshl", "lshl", Implicit),
    op("ishr", "ishr", Implicit),
    op("lshr", "lshr", Implicit),
    op("iushr", "iushr", Implicit),
    op("lushr", "lushr", Implicit),
    op("iand", "iand", Implicit),
    op("land", "land", Implicit),
    op("ior", "ior", Implicit),
    op("lor", "lor", Implicit),
    op("ixor", "ixor", Implicit),
    op("lxor", "lxor", Implicit),
    op("iinc", "iinc", Iinc),
    op("i2l", "i2l", Implicit),
    op("i2f", "i2f", Implicit),
    op("i2d", "i2d", Implicit),
    op("l2i", "l2i", Implicit),
    op("l2f", "l2f", Implicit),
    op("l2d", "l2d", Implicit),
    op("f2i", "f2i", Implicit),
    op("f2l", "f2l", Implicit),
    op("f2d", "f2d", Implicit),
    op("d2i", "d2i", Implicit),
    op("d2l", "d2l", Implicit),
    op("d2f", "d2f", Implicit),
    op("i2b", "i2b", Implicit),
    op("i2c", "i2c", Implicit),
    op("i2s", "i2s", Implicit),
    op("lcmp", "lcmp", Implicit),
    op("fcmpl", "fcmp_op", Implicit),
    op("fcmpg", "fcmp_op", Implicit),
    op("dcmpl", "dcmp_op", Implicit),
    op("dcmpg", "dcmp_op", Implicit),
    op("ifeq", "if_cond", Branch),
    op("ifne", "if_cond", Branch),
    op("iflt", "if_cond", Branch),
    op("ifge", "if_cond", Branch),
    op("ifgt", "if_cond", Branch),
    op("ifle", "if_cond", Branch),
    op("if_icmpeq", "if_icmp_cond", Branch),
    op("if_icmpne", "if_icmp_cond", Branch),
    op("if_icmplt", "if_icmp_cond", Branch),
    op("if_icmpge", "if_icmp_cond", Branch),
    op("if_icmpgt", "if_icmp_cond", Branch),
    op("if_icmple", "if_icmp_cond", Branch),
    op("if_acmpeq", "if_acmp_cond", Branch),
    op("if_acmpne", "if_acmp_cond", Branch),
    op("goto", "goto", Branch),
    op("jsr", "jsr", Branch),
    op("ret", "ret", Local),
    op("tableswitch", "tableswitch", Tableswitch),
    op("lookupswitch", "lookupswitch", Lookupswitch),
    op("ireturn", "ireturn", Implicit),
    op("lreturn", "lreturn", Implicit),
    op("freturn", "freturn", Implicit),
    op("dreturn", "dreturn", Implicit),
    op("areturn", "areturn", Implicit),
    op("return", "return", Implicit),
    op("getstatic", "getstatic", Field),
    op("putstatic", "putstatic", Field),
    op("getfield", "getfield", Field),
    op("putfield", "putfield", Field),
    op("invokevirtual", "invokevirtual", Method),
    op("invokespecial", "invokespecial", Method),
    op("invokestatic", "invokestatic", Method),
    op("invokeinterface", "invokeinterface", Invokeinterface),
    op("invokedynamic", "invokedynamic", Invokedynamic),
    op("new", "new", Class),
    op("newarray", "newarray", ArrayType),
    op("anewarray", "anewarray", Class),
    op("arraylength", "arraylength", Implicit),
    op("athrow", "athrow", Implicit),
    op("checkcast", "checkcast", Class),
    op("instanceof", "instanceof", Class),
    op("monitorenter", "monitorenter", Implicit),
    op("monitorexit", "monitorexit", Implicit),
    op("wide", "wide", Wide),
    op("multianewarray", "multianewarray", Multianewarray),
    op("ifnull", "ifnull", Branch),
    op("ifnonnull", "ifnonnull", Branch),
    op("goto_w", "goto_w", WideBranch),
    op("jsr_w", "jsr_w", WideBranch),
];
