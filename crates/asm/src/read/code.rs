//! Turning the offsets in a `Code` attribute into labels.

use super::Reading;
use crate::{Code, Datum, Frame, FrameType, Handler, Insn, Item, Label, Method, Name, Op, Operand, Switch};
use jvmspec_model::classfile::{self, Bytecode, FormatError, Instruction, Operands, Reader};
use std::collections::BTreeMap;
use triomphe::Arc;

/// How many types the frames of one method may hold in full. A larger `StackMapTable` stays raw.
const MAX_FRAME_TYPES: usize = 1 << 22;

/// The label of each offset that is mentioned.
#[derive(Default)]
pub(super) struct Labels(BTreeMap<i32, Label>);

impl Labels {
    pub(super) fn at(&mut self, pc: i32) -> Label {
        let next = Label(self.0.len() as u32);
        *self.0.entry(pc).or_insert(next)
    }

    fn target(&mut self, pc: u16, offset: i32) -> Option<Label> {
        Some(self.at(offset.checked_add(pc.into())?))
    }
}

fn zeros(r: &mut Reader, count: usize) -> Option<()> {
    r.take(count)?.iter().all(|&byte| byte == 0).then_some(())
}

fn switch(operands: Operands, pc: u16, r: &mut Reader, labels: &mut Labels) -> Option<Switch> {
    zeros(r, classfile::Switch::padding(pc))?;
    let mut target = |r: &mut Reader| labels.target(pc, r.u4()? as i32);
    let default = target(r)?;
    let cases = match operands {
        Operands::Tableswitch => {
            (r.u4()? as i32..=r.u4()? as i32).map(|key| Some((key, target(r)?))).collect::<Option<_>>()
        }
        _ => (0..r.u4()?).map(|_| Some((r.u4()? as i32, target(r)?))).collect(),
    };
    Some(Switch { cases: cases?, default })
}

impl Reading<'_> {
    pub(super) fn code(&mut self, class: &Name, method: &Method, info: &classfile::Code) -> Result<Code, FormatError> {
        let (file, labels) = (self.file, &mut Labels::default());
        let mut code = Code { max_stack: Some(info.max_stack), max_locals: Some(info.max_locals), ..Code::default() };
        let instructions = self.instructions(file.slice(info.code), labels);
        for handler in &info.exception_table {
            let [from, to, using] =
                [handler.start_pc, handler.end_pc, handler.handler_pc].map(|pc| labels.at(pc.into()));
            code.handlers.push(Handler { from, to, using, catch: self.constant(handler.catch_type) });
        }
        let mut lines = Vec::new();
        for (name, contents) in info.attributes.entries(file.bytes()) {
            let (name, contents) = (self.name(name)?, file.slice(contents));
            let r = &mut Reader::new(contents);
            if *name == "LineNumberTable"
                && let Some(table) = r.table(|r| r.u2().zip(r.u2())).filter(|_| r.is_empty())
            {
                lines.extend(table);
            } else if *name == "StackMapTable"
                && code.frames.is_none()
                && let Some(frames) =
                    self.frames(FrameType::on_entry(class, method), r, labels).filter(|_| r.is_empty())
            {
                code.frames = Some(frames);
            } else {
                code.attributes.push(self.attribute(name, contents, Some(labels), 0));
            }
        }
        code.frames.get_or_insert_default();
        code.labels = labels.0.len() as u32;
        lines.sort_by_key(|entry| entry.0);
        code.items = interleave(instructions, info.code.len as i32, labels, &lines);
        Ok(code)
    }

    /// Each instruction with its offset. One that the assembler would not write the same way stays raw.
    fn instructions(&mut self, bytes: &[u8], labels: &mut Labels) -> Vec<(i32, Item)> {
        let bytecode = Bytecode::decode(bytes);
        let ends = bytecode.pcs.iter().skip(1).map(|&pc| usize::from(pc)).chain([bytes.len()]);
        let items = bytecode.pcs.iter().zip(ends).zip(&bytecode.instructions).map(|((&pc, end), decoded)| {
            let own = &bytes[usize::from(pc)..end];
            let (r, legal) = (&mut Reader::new(own), !matches!(decoded, Instruction::Illegal(_)));
            let insn = legal.then(|| self.instruction(pc, r, labels)).flatten().filter(|_| r.is_empty());
            self.keep_pool |= insn.is_none();
            (pc.into(), insn.map_or_else(|| Item::Bytes(vec![Datum::Bytes(own.into())]), Item::Insn))
        });
        let items: Vec<_> = items.collect();
        if items.is_empty() { vec![(0, Item::Bytes(Vec::new()))] } else { items }
    }

    fn instruction(&mut self, pc: u16, r: &mut Reader, labels: &mut Labels) -> Option<Insn> {
        let first = Op::new(r.u1()?)?;
        let wide = first.operands() == Operands::Wide;
        let op = if wide { Op::new(r.u1()?)? } else { first };
        let operand = match op.operands() {
            Operands::Implicit | Operands::Wide => Operand::None,
            Operands::Byte => Operand::Int((r.u1()? as i8).into()),
            Operands::Short => Operand::Int(r.u2()? as i16),
            Operands::ArrayType => Operand::Int(r.u1()?.into()),
            Operands::Local if wide => Operand::Local(r.u2()?),
            Operands::Local => Operand::Local(r.u1()?.into()),
            Operands::Iinc if wide => Operand::Iinc(r.u2()?, r.u2()? as i16),
            Operands::Iinc => Operand::Iinc(r.u1()?.into(), (r.u1()? as i8).into()),
            Operands::Constant1 => Operand::Constant(self.constant(r.u1()?.into())),
            Operands::Constant2 | Operands::Class | Operands::Field | Operands::Method => {
                Operand::Constant(self.constant(r.u2()?))
            }
            Operands::Invokedynamic => (Operand::Constant(self.constant(r.u2()?)), zeros(r, 2)?).0,
            Operands::Invokeinterface => (Operand::Counted(self.constant(r.u2()?), r.u1()?), zeros(r, 1)?).0,
            Operands::Multianewarray => Operand::Counted(self.constant(r.u2()?), r.u1()?),
            Operands::Branch => Operand::Jump(labels.target(pc, (r.u2()? as i16).into())?),
            Operands::WideBranch => Operand::Jump(labels.target(pc, r.u4()? as i32)?),
            kind @ (Operands::Tableswitch | Operands::Lookupswitch) => {
                Operand::Switch(Box::new(switch(kind, pc, r, labels)?))
            }
        };
        Some(Insn { op, operand, wide })
    }

    /// Spells out each frame, which the file gives as a change to the one before (JVMS §4.7.4).
    fn frames(&mut self, on_entry: Vec<FrameType>, r: &mut Reader, labels: &mut Labels) -> Option<Vec<Frame>> {
        let (mut locals, mut pc, mut room) = (Arc::<[FrameType]>::from(on_entry), -1, MAX_FRAME_TYPES);
        r.table(|r| {
            let kind = r.u1()?;
            let delta = if kind < 128 { u16::from(kind % 64) } else { r.u2()? };
            let mut next = |r: &mut Reader| self.frame_type(r, labels);
            let mut stack = Vec::new();
            match kind {
                0..64 | 251 => {}
                64..128 | 247 => stack.push(next(r)?),
                128..247 => return None,
                248..251 => locals = locals[..locals.len().checked_sub(usize::from(251 - kind))?].to_vec().into(),
                252..255 => {
                    let more = (251..kind).map(|_| next(r));
                    locals = locals.iter().cloned().map(Some).chain(more).collect::<Option<Vec<_>>>()?.into();
                }
                255 => (locals, stack) = (r.table(&mut next)?.into(), r.table(&mut next)?),
            }
            room = room.checked_sub(locals.len())?;
            pc = i32::checked_add(pc, i32::from(delta) + 1)?;
            Some(Frame { at: labels.at(pc), locals: locals.clone(), stack })
        })
    }

    fn frame_type(&mut self, r: &mut Reader, labels: &mut Labels) -> Option<FrameType> {
        match r.u1()? {
            7 => self.class_name(r.u2()?).ok().map(FrameType::Object),
            8 => Some(FrameType::Uninitialized(labels.at(r.u2()?.into()))),
            tag => FrameType::SIMPLE.get(usize::from(tag)).map(|simple| simple.0.clone()),
        }
    }
}

/// Puts labels and line numbers before their instructions. A label that is at no instruction counts from the next.
fn interleave(instructions: Vec<(i32, Item)>, end: i32, labels: &Labels, lines: &[(u16, u16)]) -> Vec<Item> {
    let mut items = Vec::with_capacity(instructions.len() + labels.0.len() + lines.len());
    let (mut labels, mut lines) = (labels.0.iter().peekable(), lines.iter().peekable());
    for (pc, item) in instructions.into_iter().map(|(pc, item)| (pc, Some(item))).chain([(end, None)]) {
        let due = |at: i32| at <= pc || item.is_none();
        while let Some((&at, &label)) = labels.next_if(|entry| due(*entry.0)) {
            items.push(if at == pc { Item::Label(label) } else { Item::Offset(label, at.saturating_sub(pc)) });
        }
        while let Some(entry) = lines.next_if(|entry| due(entry.0.into())) {
            items.push(Item::Line(entry.1));
        }
        items.extend(item);
    }
    items
}
