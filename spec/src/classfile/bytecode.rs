//! Decoding a code array into instructions.

use super::{Instruction, Reader, Target, WideOp, opcodes};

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
            let Some(instruction) = opcodes::read(opcode, pc, &mut r, &mut self.switches) else {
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

fn offset_from(pc: u16, offset: i32) -> Target {
    u32::from(pc).checked_add_signed(offset).map_or(Target::INVALID, Target)
}

pub(super) fn branch(r: &mut Reader, pc: u16) -> Option<Target> {
    Some(offset_from(pc, i32::from(r.u2()? as i16)))
}

pub(super) fn wide_branch(r: &mut Reader, pc: u16) -> Option<Target> {
    Some(offset_from(pc, r.u4()? as i32))
}

pub(super) fn wide(r: &mut Reader) -> Option<Instruction> {
    use WideOp::*;
    let opcode = r.u1()?;
    let modifiable = [Iload, Lload, Fload, Dload, Aload, Istore, Lstore, Fstore, Dstore, Astore, Ret, Iinc];
    let op = modifiable.into_iter().find(|&op| op as u8 == opcode)?;
    Some(Instruction::Wide(op, r.u2()?, if op == Iinc { r.u2()? as i16 } else { 0 }))
}

pub(super) fn keep(switches: &mut Vec<Switch>, switch: Switch) -> u16 {
    switches.push(switch);
    (switches.len() - 1) as u16
}

impl Switch {
    /// The number of bytes between a switch's opcode at `pc` and its table, which is aligned to four bytes.
    pub fn padding(pc: u16) -> usize {
        3 - usize::from(pc) % 4
    }
}

pub(super) fn tableswitch(r: &mut Reader, pc: u16) -> Option<Switch> {
    r.take(Switch::padding(pc))?;
    let (default, low, high) = (wide_branch(r, pc)?, r.u4()? as i32, r.u4()? as i32);
    let targets = (low..=high).map(|_| wide_branch(r, pc)).collect::<Option<_>>()?;
    (low <= high).then_some(Switch { default, low, keys: Vec::new(), targets })
}

pub(super) fn lookupswitch(r: &mut Reader, pc: u16) -> Option<Switch> {
    r.take(Switch::padding(pc))?;
    let (default, npairs) = (wide_branch(r, pc)?, r.u4()?);
    let (keys, targets) = (0..npairs).map(|_| Some((r.u4()? as i32, wide_branch(r, pc)?))).collect::<Option<_>>()?;
    Some(Switch { default, low: 0, keys, targets })
}
