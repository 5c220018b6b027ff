//! A method's `Code` attribute, with the limits and frames that the verifier's rules give.

use super::layout::Layout;
use super::pool::{Pool, Put, offset};
use super::stack_map::stack_map_table;
use super::{Result, WriteError, fail};
use crate::op;
use crate::types::{Lookup, infer_alone, values};
use crate::{Attribute, Class, Classes, Code, Constant, Datum, Frame, FrameType, Item, Label, Method, Op};
use jvmspec_model::classfile::{ClassFile, MethodInfo, show_name};
use jvmspec_model::verify::{self, Failure, Frames, Slot, Type};
use std::ops::Range;
use triomphe::Arc;

/// An entry of the exception table, with offsets.
#[derive(Clone)]
struct Handler<'a> {
    covers: Range<i32>,
    using: i32,
    catch: &'a Constant,
}

pub struct Body<'a> {
    code: &'a Code,
    layout: Layout,
    handlers: Vec<Handler<'a>>,
    on_entry: Vec<FrameType>,
    /// The frames with their offsets, in order.
    frames: Vec<(i32, Frame)>,
    max_stack: Option<u16>,
    lacks: Lacks,
}

/// Which frames are still to be computed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lacks {
    Nothing,
    /// Frames are given, but not for the places that long conditional branches have made into targets.
    NewTargets,
    All,
}

impl<'a> Body<'a> {
    pub fn new(class: &Class, method: &Method, code: &'a Code, pool: &mut Pool) -> Result<Body<'a>> {
        let layout = Layout::new(code, pool)?;
        let at = |label| offset(&layout.labels, label);
        let handlers = code.handlers.iter().map(|handler| {
            Ok(Handler { covers: at(handler.from)?..at(handler.to)?, using: at(handler.using)?, catch: &handler.catch })
        });
        let handlers = handlers.collect::<Result<_>>()?;
        let frames = code.frames.iter().flatten().map(|frame| Ok((at(frame.at)?, frame.clone())));
        let mut frames = frames.collect::<Result<Vec<_>>>()?;
        frames.sort_by_key(|frame| frame.0);
        let subroutines = || code.instructions().any(|insn| [op!("jsr"), op!("jsr_w"), op!("ret")].contains(&insn.op));
        let lacks = match &code.frames {
            _ if !class.has_stack_maps() => Lacks::Nothing,
            None if code.needs_frames() && !subroutines() => Lacks::All,
            Some(given) if !given.is_empty() && !layout.new_targets.is_empty() => Lacks::NewTargets,
            _ => Lacks::Nothing,
        };
        let on_entry = FrameType::on_entry(&class.name, method);
        Ok(Body { code, layout, handlers, on_entry, frames, max_stack: code.max_stack, lacks })
    }

    pub fn needs_types(&self) -> bool {
        self.max_stack.is_none() || self.lacks != Lacks::Nothing
    }

    /// Fills in what is lacking, from the types that the verifier finds in this method of the draft.
    pub fn compute(&mut self, draft: &Arc<ClassFile>, index: usize, classes: &dyn Classes) -> Result<()> {
        let method = &draft.methods[index];
        let deepest = match self.lacks {
            Lacks::Nothing if self.max_stack.is_some() => return Ok(()),
            Lacks::Nothing => self.deepest(draft, method),
            Lacks::NewTargets => {
                let types = verify::checked_frames(draft, method).map_err(|failure| self.explain(failure))?;
                let mut places = self.layout.new_targets.clone();
                places.retain(|&pc| self.frames.binary_search_by_key(&(pc as i32), |frame| frame.0).is_err());
                self.add_frames(&types, places.into_iter().filter_map(|pc| types.bytecode.index_of(pc as u16)));
                types.max_stack
            }
            Lacks::All => {
                let types = verify::infer_frames(draft, method, &mut Lookup::new(draft, classes));
                let types = types.map_err(|failure| self.explain(failure))?;
                let has_dead_code = self.replace_dead_code(&types);
                self.add_frames(&types, self.targets(&types).into_iter());
                types.max_stack.max(has_dead_code.into())
            }
        };
        self.max_stack.get_or_insert(deepest.try_into().or_else(|_| fail("the operand stack is deeper than 65535"))?);
        Ok(())
    }

    /// The depth of the stack does not depend on other classes. Ill-typed code has none, so it gets enough for any
    /// path that does not loop: no instruction adds more than two units.
    fn deepest(&self, draft: &Arc<ClassFile>, method: &MethodInfo) -> usize {
        let checked = (!self.frames.is_empty()).then(|| verify::checked_frames(draft, method).ok()).flatten();
        let types = checked.or_else(|| infer_alone(draft, method));
        types.map_or((2 * self.layout.bytes.len()).min(0xFFFF), |types| types.max_stack)
    }

    fn explain(&self, failure: Failure) -> WriteError {
        let (pc, cause) = match failure {
            Failure::Missing(class) => (None, format!("the class {} is not on the class path", show_name(&class.0))),
            Failure::Rejected(finding) => (finding.pc, format!("{} (JVMS §{})", finding.message, finding.section)),
        };
        let message = format!("cannot compute frames: {cause}; `.stack` gives them, and `.frames off` does without");
        WriteError { method: None, item: pc.and_then(|pc| self.layout.item_at(pc.into())), message }
    }

    /// The instructions that live code jumps to, or that handle its exceptions.
    fn targets(&self, types: &Frames) -> Vec<usize> {
        use jvmspec_model::classfile::Instruction::{Lookupswitch, Tableswitch};
        let bytecode = &types.bytecode;
        let mut targets: Vec<_> = self.handlers.iter().filter_map(|it| bytecode.index_of(it.using as u16)).collect();
        for (instruction, _) in bytecode.instructions.iter().zip(&types.before).filter(|(_, before)| before.is_some()) {
            if let Tableswitch(index) | Lookupswitch(index) = *instruction {
                let switch = &bytecode.switches[usize::from(index)];
                targets.extend(switch.targets.iter().chain([&switch.default]).map(|target| target.0 as usize));
            }
            targets.extend(instruction.target().map(|target| target.0 as usize));
        }
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// Adds the frame before each of these instructions.
    fn add_frames(&mut self, types: &Frames, instructions: impl Iterator<Item = usize>) {
        for (index, before) in instructions.filter_map(|index| Some((index, types.before[index].as_ref()?))) {
            let used = before.locals.iter().rposition(|slot| slot.ty != Type::Top).map_or(0, |last| last + 1);
            let (locals, stack) = (self.listed(types, &before.locals[..used]), self.listed(types, &before.stack));
            self.add_frame(types.bytecode.pcs[index].into(), locals, stack);
        }
        self.frames.sort_by_key(|frame| frame.0);
    }

    fn add_frame(&mut self, pc: i32, locals: Vec<FrameType>, stack: Vec<FrameType>) {
        let at = self.label_at(pc);
        self.frames.push((pc, Frame { at, locals: locals.into(), stack }));
    }

    fn label_at(&mut self, pc: i32) -> Label {
        self.layout.labels.push(Some(pc));
        Label(self.layout.labels.len() as u32 - 1)
    }

    /// The verifier's slots as a frame lists them.
    fn listed(&mut self, types: &Frames, slots: &[Slot]) -> Vec<FrameType> {
        let listed = values(slots).map(|(_, ty)| match ty {
            Type::Top | Type::ReturnAddress(_) => FrameType::Top,
            Type::Int => FrameType::Integer,
            Type::Float => FrameType::Float,
            Type::Long => FrameType::Long,
            Type::Double => FrameType::Double,
            Type::Null => FrameType::Null,
            Type::UninitializedThis => FrameType::UninitializedThis,
            Type::Uninitialized(new) => FrameType::Uninitialized(self.label_at(new.into())),
            Type::Reference(_) => types.class_name(ty).map_or(FrameType::Top, |name| FrameType::Object(name.into())),
        });
        listed.collect()
    }

    /// Type checking looks at unreachable code too, and inference has no frame for it. So each stretch becomes `nop`s
    /// and an `athrow`, which need only a `Throwable`, and no handler covers it. Says whether there was any.
    fn replace_dead_code(&mut self, types: &Frames) -> bool {
        let pc = |index: usize| types.bytecode.pcs.get(index).map_or(self.layout.bytes.len() as i32, |&pc| pc.into());
        let (mut dead, mut index) = (Vec::<Range<i32>>::new(), 0);
        for stretch in types.before.chunk_by(|a, b| a.is_some() == b.is_some()) {
            dead.extend(stretch[0].is_none().then(|| pc(index)..pc(index + stretch.len())));
            index += stretch.len();
        }
        for stretch in &dead {
            self.layout.bytes[stretch.start as usize..stretch.end as usize].fill(op!("nop").value());
            self.layout.bytes[stretch.end as usize - 1] = op!("athrow").value();
            self.add_frame(stretch.start, Vec::new(), vec![FrameType::Object("java/lang/Throwable".into())]);
        }
        for mut handler in std::mem::take(&mut self.handlers) {
            let Range { start, end } = handler.covers;
            let after = &dead[dead.partition_point(|stretch| stretch.end <= start)..];
            for stretch in after.iter().take_while(|stretch| stretch.start < end) {
                self.handlers.push(Handler { covers: handler.covers.start..stretch.start, ..handler });
                handler.covers.start = stretch.end;
            }
            self.handlers.push(handler);
        }
        self.handlers.retain(|handler| !handler.covers.is_empty());
        !dead.is_empty()
    }

    fn max_locals(&self) -> usize {
        let slots = |types: &[FrameType]| types.iter().map(FrameType::slots).sum();
        let accessed = self.code.instructions().filter_map(|insn| insn.local());
        let accessed = accessed.map(|(kind, index)| usize::from(index) + usize::from(kind.slots()));
        let declared = self.frames.iter().map(|(_, frame)| slots(&frame.locals));
        accessed.chain(declared).fold(slots(&self.on_entry), usize::max)
    }

    /// The code of a draft. Where only the frames after long conditional branches are lacking, those branches just drop
    /// their operands, so that type checking runs on into those places and finds their types.
    fn draft_code(&self) -> Vec<u8> {
        let mut bytes = self.layout.bytes.clone();
        for &end in self.layout.new_targets.iter().filter(|_| self.lacks == Lacks::NewTargets) {
            let compares = Op::new(bytes[end - 8]).is_some_and(|test| test.mnemonic().starts_with("if_"));
            bytes[end - 8..end].fill(op!("nop").value());
            bytes[end - 8] = if compares { op!("pop2") } else { op!("pop") }.value();
        }
        bytes
    }

    /// JVMS §4.7.3
    pub fn attribute(&self, pool: &mut Pool, draft: bool) -> Result<Attribute> {
        let mut out = Vec::with_capacity(self.layout.bytes.len() + 64);
        out.u2(self.max_stack.unwrap_or(u16::MAX));
        out.fit(self.code.max_locals.map_or_else(|| self.max_locals(), usize::from), "the number of locals")?;
        out.u4(self.layout.bytes.len() as u32);
        if draft {
            out.extend(self.draft_code())
        } else {
            out.extend(&self.layout.bytes)
        }
        out.fit(self.handlers.len(), "the number of handlers")?;
        for Handler { covers, using, catch } in &self.handlers {
            [covers.start, covers.end, *using].into_iter().try_for_each(|pc| out.fit(pc, "an offset in a handler"))?;
            pool.put(&mut out, catch)?;
        }
        let mut made = Vec::from_iter(if draft { None } else { self.line_numbers()? });
        if !self.frames.is_empty() {
            made.push(stack_map_table(&self.on_entry, &self.frames, &self.layout.labels, pool)?);
        }
        pool.put_attributes(&mut out, [&made, super::unless(draft, &self.code.attributes)], &self.layout.labels)?;
        Ok(Attribute::new("Code", [Datum::Bytes(out)]))
    }

    /// A line that no instruction follows is left out (JVMS §4.7.12).
    fn line_numbers(&self) -> Result<Option<Attribute>> {
        let lines = self.code.items.iter().zip(&self.layout.items).filter_map(|(item, &pc)| match item {
            Item::Line(line) if pc < self.layout.bytes.len() => Some([pc as u16, *line]),
            _ => None,
        });
        let mut out = Vec::new();
        out.fit(lines.clone().count(), "the number of line numbers")?;
        lines.flatten().for_each(|short| out.u2(short));
        Ok((out.len() > 2).then(|| Attribute::new("LineNumberTable", [Datum::Bytes(out)])))
    }
}
