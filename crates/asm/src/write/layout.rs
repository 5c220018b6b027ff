//! Giving each instruction its form and offset.

use super::pool::{Offsets, Pool, Put, offset};
use super::{Result, WriteError, fail};
use crate::op;
use crate::{Code, Insn, Item, Label, Operand, Switch};
use jvmspec_model::classfile::{self, Operands};

/// The greatest `code_length` (JVMS §4.7.3).
pub const MAX_CODE_LENGTH: usize = 0xFFFF;

/// A code array, and where everything in it came to be.
#[derive(Default)]
pub struct Layout {
    pub bytes: Vec<u8>,
    /// The offset of each label.
    pub labels: Vec<Option<i32>>,
    /// The offset of each item.
    pub items: Vec<usize>,
    /// The offset after each conditional branch that became two instructions. Those places need frames.
    pub new_targets: Vec<usize>,
    jumps: Vec<Jump>,
}

/// An offset that is filled in once all labels are placed.
struct Jump {
    item: usize,
    /// The offset of the opcode that it counts from.
    from: usize,
    /// The offset of its own bytes.
    at: usize,
    long: bool,
    target: Label,
}

impl Layout {
    /// Lays the code out with short jumps, and again with a long one for each that did not reach, until all do.
    pub fn new(code: &Code, pool: &mut Pool) -> Result<Layout> {
        let (mut long, mut before) = (vec![false; code.items.len()], None::<Vec<_>>);
        let has_raw_bytes = code.items.iter().any(|item| matches!(item, Item::Bytes(_)));
        loop {
            let mut layout = Layout { labels: vec![None; code.labels as usize], ..Layout::default() };
            layout.bytes.reserve(code.items.len() * 2);
            let unplaced = if has_raw_bytes { vec![Some(0); code.labels as usize] } else { Vec::new() };
            for (index, item) in code.items.iter().enumerate() {
                let placed = layout.place(item, long[index], pool, before.as_ref().unwrap_or(&unplaced));
                placed.map_err(|error| WriteError { item: Some(index), ..error })?;
            }
            let length = layout.bytes.len();
            if length > MAX_CODE_LENGTH && !has_raw_bytes {
                return fail(format!("the code takes {length} bytes, and a method may have {MAX_CODE_LENGTH}"));
            }
            // Raw bytes may hold the offsets of labels, which only the round before can tell.
            if layout.fill_jumps(&mut long)? && (!has_raw_bytes || before.as_ref() == Some(&layout.labels)) {
                return Ok(layout);
            }
            before = Some(layout.labels);
        }
    }

    /// The instruction or raw bytes that `pc` is in.
    pub fn item_at(&self, pc: usize) -> Option<usize> {
        self.items.partition_point(|&start| start <= pc).checked_sub(1)
    }

    /// Says whether every jump reached, and marks those that did not.
    fn fill_jumps(&mut self, long: &mut [bool]) -> Result<bool> {
        let mut reached = true;
        for jump in &self.jumps {
            let target =
                offset(&self.labels, jump.target).map_err(|error| WriteError { item: Some(jump.item), ..error })?;
            let distance = target.wrapping_sub(jump.from as i32);
            match i16::try_from(distance) {
                _ if jump.long => self.bytes[jump.at..][..4].copy_from_slice(&distance.to_be_bytes()),
                Ok(short) => self.bytes[jump.at..][..2].copy_from_slice(&short.to_be_bytes()),
                Err(_) => (long[jump.item], reached) = (true, false),
            }
        }
        Ok(reached)
    }

    fn place(&mut self, item: &Item, long: bool, pool: &mut Pool, before: &Offsets) -> Result<()> {
        self.items.push(self.bytes.len());
        match item {
            Item::Insn(insn) => self.instruction(insn, long, pool),
            Item::Label(label) => self.define(*label, 0),
            Item::Offset(label, distance) => self.define(*label, *distance),
            Item::Line(_) => Ok(()),
            Item::Bytes(data) => pool.put_data(&mut self.bytes, data, before),
        }
    }

    fn define(&mut self, label: Label, distance: i32) -> Result<()> {
        let here = (self.bytes.len() as i32).wrapping_add(distance);
        match self.labels.get_mut(label.0 as usize) {
            Some(place @ None) => *place = Some(here),
            Some(_) => return fail("a label is placed twice"),
            None => return fail("a label is not from this method"),
        }
        Ok(())
    }

    fn jump(&mut self, from: usize, target: Label, long: bool) {
        self.jumps.push(Jump { item: self.items.len() - 1, from, at: self.bytes.len(), long, target });
        if long { self.bytes.u4(0) } else { self.bytes.u2(0) }
    }

    fn instruction(&mut self, insn: &Insn, long: bool, pool: &mut Pool) -> Result<()> {
        let (opcode, out) = (insn.op.value(), &mut self.bytes);
        match (insn.op.operands(), &insn.operand) {
            (Operands::Implicit, Operand::None) => out.push(opcode),
            (Operands::Byte, &Operand::Int(value @ -0x80..0x80))
            | (Operands::ArrayType, &Operand::Int(value @ 0..0x100)) => {
                out.extend([opcode, value as u8]);
            }
            (Operands::Short, Operand::Int(value)) => out.extend([opcode].into_iter().chain(value.to_be_bytes())),
            (Operands::Local, &Operand::Local(index @ ..0x100)) if !insn.wide => out.extend([opcode, index as u8]),
            (Operands::Iinc, &Operand::Iinc(index @ ..0x100, increment @ -0x80..0x80)) if !insn.wide => {
                out.extend([opcode, index as u8, increment as u8]);
            }
            (Operands::Local, &Operand::Local(index)) | (Operands::Iinc, &Operand::Iinc(index, _)) => {
                out.extend([op!("wide").value(), opcode]);
                out.u2(index);
                if let Operand::Iinc(_, increment) = insn.operand {
                    out.u2(increment as u16);
                }
            }
            (Operands::Branch | Operands::WideBranch, &Operand::Jump(target)) => self.branch(insn, target, long),
            (Operands::Tableswitch | Operands::Lookupswitch, Operand::Switch(switch)) => self.switch(insn, switch)?,
            (_, Operand::Constant(constant) | Operand::Counted(constant, _)) => {
                return self.indexed(insn, pool.index(constant)?);
            }
            _ => return wrong_operand(insn),
        }
        Ok(())
    }

    fn indexed(&mut self, insn: &Insn, index: u16) -> Result<()> {
        use Operands::*;
        let (opcode, [high, low], out) = (insn.op.value(), index.to_be_bytes(), &mut self.bytes);
        match (insn.op.operands(), &insn.operand) {
            (Constant1, Operand::Constant(_)) if high == 0 => out.extend([opcode, low]),
            (Constant1, Operand::Constant(_)) => out.extend([op!("ldc_w").value(), high, low]),
            (Constant2 | Class | Field | Method, Operand::Constant(_)) => out.extend([opcode, high, low]),
            (Invokedynamic, Operand::Constant(_)) => out.extend([opcode, high, low, 0, 0]),
            (Invokeinterface, &Operand::Counted(_, count)) => out.extend([opcode, high, low, count, 0]),
            (Multianewarray, &Operand::Counted(_, dimensions)) => out.extend([opcode, high, low, dimensions]),
            _ => return wrong_operand(insn),
        }
        Ok(())
    }

    /// A long conditional branch is the opposite test, which skips a `goto_w`.
    fn branch(&mut self, insn: &Insn, target: Label, long: bool) {
        if let Some(opposite) = insn.op.opposite().filter(|_| long) {
            self.new_targets.push(self.bytes.len() + 8);
            self.bytes.extend([opposite.value(), 0, 8]);
        }
        let long_form = if insn.op == op!("jsr") { op!("jsr_w") } else { op!("goto_w") };
        let op = if long { long_form } else { insn.op };
        self.bytes.push(op.value());
        self.jump(self.bytes.len() - 1, target, op.operands() == Operands::WideBranch);
    }

    fn switch(&mut self, insn: &Insn, switch: &Switch) -> Result<()> {
        let (pc, is_table) = (self.bytes.len(), insn.op.operands() == Operands::Tableswitch);
        self.bytes.push(insn.op.value());
        self.bytes.resize(pc + 1 + classfile::Switch::padding(pc as u16), 0);
        self.jump(pc, switch.default, true);
        let count = switch.cases.len() as u32;
        match switch.cases.first() {
            _ if !is_table => self.bytes.u4(count),
            Some(&(low, _)) => {
                [low as u32, (low as u32).wrapping_add(count - 1)].into_iter().for_each(|key| self.bytes.u4(key))
            }
            None => return fail("a tableswitch needs a case"),
        }
        for &(key, target) in &switch.cases {
            if !is_table {
                self.bytes.u4(key as u32);
            }
            self.jump(pc, target, true);
        }
        Ok(())
    }
}

fn wrong_operand(insn: &Insn) -> Result<()> {
    fail(format!("{} cannot take the operand {:?}", insn.op.mnemonic(), insn.operand))
}
