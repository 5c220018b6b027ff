//! Decoding a code array into instructions.

use super::{Condition, Instruction, Reader, Target, WideOp};

/// The jump table of a `tableswitch` or `lookupswitch`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// Where to go when no case matches.
    pub default: Target,
    /// Of a `tableswitch`: the value of the first case.
    pub low: i32,
    /// Of a `lookupswitch`: the value of each case, in the order of the file.
    pub keys: Vec<i32>,
    /// Where each case goes.
    pub targets: Vec<Target>,
}

/// The instructions of a method, decoded once.
///
/// JVMS §4.7.3
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytecode {
    /// The instructions, in order.
    pub instructions: Vec<Instruction>,
    /// The offset of each instruction in the code array.
    pub pcs: Vec<u16>,
    /// The tables of the switch instructions.
    pub switches: Vec<Switch>,
}

impl Bytecode {
    /// Decodes a code array. Malformed code is not an error here: decoding ends with [`Instruction::Illegal`] where the
    /// bytes stop making sense, and a jump that hits no instruction has the target [`Target::INVALID`].
    pub fn decode(code: &[u8]) -> Bytecode {
        let mut bytecode = Bytecode::default();
        bytecode.decode_again(code);
        bytecode
    }

    /// As [`decode`](Self::decode), in the place of the present contents.
    pub fn decode_again(&mut self, code: &[u8]) {
        self.instructions.clear();
        self.pcs.clear();
        self.switches.clear();
        self.instructions.reserve(code.len() / 2 + 1);
        self.pcs.reserve(code.len() / 2 + 1);
        let mut r = Reader::new(code);
        let mut jumps = false;
        while let (Ok(pc), Some(opcode)) = (u16::try_from(r.position()), r.u1()) {
            self.pcs.push(pc);
            let Some(instruction) = instruction(opcode, pc, &mut r, &mut self.switches) else {
                self.instructions.push(Instruction::Illegal(opcode));
                break;
            };
            jumps |= opcode >= 153 && instruction.target().is_some();
            self.instructions.push(instruction);
        }
        if jumps || !self.switches.is_empty() {
            self.offsets_to_indices();
        }
    }

    /// The index of the instruction that starts at `pc`.
    #[inline]
    pub fn index_of(&self, pc: u16) -> Option<usize> {
        self.pcs.binary_search(&pc).ok()
    }

    /// Targets are first decoded as offsets, since the instructions ahead are not yet known.
    fn offsets_to_indices(&mut self) {
        let branches = self.instructions.iter_mut().filter_map(Instruction::target_mut);
        let cases = self.switches.iter_mut().flat_map(|switch| switch.targets.iter_mut().chain([&mut switch.default]));
        branches.chain(cases).for_each(|target| {
            let index = u16::try_from(target.0).ok().and_then(|pc| self.pcs.binary_search(&pc).ok());
            *target = index.map_or(Target::INVALID, |index| Target(index as u32));
        });
    }
}

/// Reads the operands of the instruction at `pc`.
#[inline(always)]
fn instruction(opcode: u8, pc: u16, r: &mut Reader, switches: &mut Vec<Switch>) -> Option<Instruction> {
    use Instruction::*;
    Some(match opcode {
        0 => Nop,
        1 => AconstNull,
        2..=8 => IconstI(opcode as i8 - 3),
        9..=10 => LconstL(opcode - 9),
        11..=13 => FconstF(opcode - 11),
        14..=15 => DconstD(opcode - 14),
        16 => Bipush(r.u1()? as i8),
        17 => Sipush(r.u2()? as i16),
        18 => Ldc(r.u1()?),
        19 => LdcW(r.u2()?),
        20 => Ldc2W(r.u2()?),
        21 => Iload(r.u1()?),
        22 => Lload(r.u1()?),
        23 => Fload(r.u1()?),
        24 => Dload(r.u1()?),
        25 => Aload(r.u1()?),
        26..=29 => IloadN(opcode - 26),
        30..=33 => LloadN(opcode - 30),
        34..=37 => FloadN(opcode - 34),
        38..=41 => DloadN(opcode - 38),
        42..=45 => AloadN(opcode - 42),
        46 => Iaload,
        47 => Laload,
        48 => Faload,
        49 => Daload,
        50 => Aaload,
        51 => Baload,
        52 => Caload,
        53 => Saload,
        54 => Istore(r.u1()?),
        55 => Lstore(r.u1()?),
        56 => Fstore(r.u1()?),
        57 => Dstore(r.u1()?),
        58 => Astore(r.u1()?),
        59..=62 => IstoreN(opcode - 59),
        63..=66 => LstoreN(opcode - 63),
        67..=70 => FstoreN(opcode - 67),
        71..=74 => DstoreN(opcode - 71),
        75..=78 => AstoreN(opcode - 75),
        79 => Iastore,
        80 => Lastore,
        81 => Fastore,
        82 => Dastore,
        83 => Aastore,
        84 => Bastore,
        85 => Castore,
        86 => Sastore,
        87 => Pop,
        88 => Pop2,
        89 => Dup,
        90 => DupX1,
        91 => DupX2,
        92 => Dup2,
        93 => Dup2X1,
        94 => Dup2X2,
        95 => Swap,
        96 => Iadd,
        97 => Ladd,
        98 => Fadd,
        99 => Dadd,
        100 => Isub,
        101 => Lsub,
        102 => Fsub,
        103 => Dsub,
        104 => Imul,
        105 => Lmul,
        106 => Fmul,
        107 => Dmul,
        108 => Idiv,
        109 => Ldiv,
        110 => Fdiv,
        111 => Ddiv,
        112 => Irem,
        113 => Lrem,
        114 => Frem,
        115 => Drem,
        116 => Ineg,
        117 => Lneg,
        118 => Fneg,
        119 => Dneg,
        120 => Ishl,
        121 => Lshl,
        122 => Ishr,
        123 => Lshr,
        124 => Iushr,
        125 => Lushr,
        126 => Iand,
        127 => Land,
        128 => Ior,
        129 => Lor,
        130 => Ixor,
        131 => Lxor,
        132 => Iinc(r.u1()?, r.u1()? as i8),
        133 => I2l,
        134 => I2f,
        135 => I2d,
        136 => L2i,
        137 => L2f,
        138 => L2d,
        139 => F2i,
        140 => F2l,
        141 => F2d,
        142 => D2i,
        143 => D2l,
        144 => D2f,
        145 => I2b,
        146 => I2c,
        147 => I2s,
        148 => Lcmp,
        149..=150 => FcmpOp(if opcode == 149 { -1 } else { 1 }),
        151..=152 => DcmpOp(if opcode == 151 { -1 } else { 1 }),
        153..=158 => IfCond(Condition::ALL[usize::from(opcode - 153)], branch(r, pc)?),
        159..=164 => IfIcmpCond(Condition::ALL[usize::from(opcode - 159)], branch(r, pc)?),
        165..=166 => IfAcmpCond(Condition::ALL[usize::from(opcode - 165)], branch(r, pc)?),
        167 => Goto(branch(r, pc)?),
        168 => Jsr(branch(r, pc)?),
        169 => Ret(r.u1()?),
        170 => Tableswitch(keep(switches, tableswitch(r, pc)?)),
        171 => Lookupswitch(keep(switches, lookupswitch(r, pc)?)),
        172 => Ireturn,
        173 => Lreturn,
        174 => Freturn,
        175 => Dreturn,
        176 => Areturn,
        177 => Return,
        178 => Getstatic(r.u2()?),
        179 => Putstatic(r.u2()?),
        180 => Getfield(r.u2()?),
        181 => Putfield(r.u2()?),
        182 => Invokevirtual(r.u2()?),
        183 => Invokespecial(r.u2()?),
        184 => Invokestatic(r.u2()?),
        185 => (Invokeinterface(r.u2()?, r.u1()?), r.u1()?).0,
        186 => (Invokedynamic(r.u2()?), r.u2()?).0,
        187 => New(r.u2()?),
        188 => Newarray(r.u1()?),
        189 => Anewarray(r.u2()?),
        190 => Arraylength,
        191 => Athrow,
        192 => Checkcast(r.u2()?),
        193 => Instanceof(r.u2()?),
        194 => Monitorenter,
        195 => Monitorexit,
        196 => wide(r)?,
        197 => Multianewarray(r.u2()?, r.u1()?),
        198 => Ifnull(branch(r, pc)?),
        199 => Ifnonnull(branch(r, pc)?),
        200 => GotoW(wide_branch(r, pc)?),
        201 => JsrW(wide_branch(r, pc)?),
        202.. => return None,
    })
}

fn offset_from(pc: u16, offset: i32) -> Target {
    u32::from(pc).checked_add_signed(offset).map_or(Target::INVALID, Target)
}

fn branch(r: &mut Reader, pc: u16) -> Option<Target> {
    Some(offset_from(pc, i32::from(r.u2()? as i16)))
}

fn wide_branch(r: &mut Reader, pc: u16) -> Option<Target> {
    Some(offset_from(pc, r.u4()? as i32))
}

fn wide(r: &mut Reader) -> Option<Instruction> {
    use WideOp::*;
    let opcode = r.u1()?;
    let modifiable = [Iload, Lload, Fload, Dload, Aload, Istore, Lstore, Fstore, Dstore, Astore, Ret, Iinc];
    let op = modifiable.into_iter().find(|&op| op as u8 == opcode)?;
    Some(Instruction::Wide(op, r.u2()?, if op == Iinc { r.u2()? as i16 } else { 0 }))
}

fn keep(switches: &mut Vec<Switch>, switch: Switch) -> u16 {
    switches.push(switch);
    (switches.len() - 1) as u16
}

impl Switch {
    /// The number of bytes between a switch's opcode at `pc` and its table, which is aligned to four bytes.
    pub fn padding(pc: u16) -> usize {
        3 - usize::from(pc) % 4
    }
}

fn tableswitch(r: &mut Reader, pc: u16) -> Option<Switch> {
    r.take(Switch::padding(pc))?;
    let (default, low, high) = (wide_branch(r, pc)?, r.u4()? as i32, r.u4()? as i32);
    let targets = (low..=high).map(|_| wide_branch(r, pc)).collect::<Option<_>>()?;
    (low <= high).then_some(Switch { default, low, keys: Vec::new(), targets })
}

fn lookupswitch(r: &mut Reader, pc: u16) -> Option<Switch> {
    r.take(Switch::padding(pc))?;
    let (default, npairs) = (wide_branch(r, pc)?, r.u4()?);
    let (keys, targets) = (0..npairs).map(|_| Some((r.u4()? as i32, wide_branch(r, pc)?))).collect::<Option<_>>()?;
    Some(Switch { default, low: 0, keys, targets })
}
