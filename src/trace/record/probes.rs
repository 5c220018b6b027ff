//! Putting a call of the logger before each instruction of a method.
//!
//! The operand stack cannot be read in place, so each of its values has a copy in a new local variable, made with `dup`
//! just after the value is pushed. The values themselves stay where they are, which keeps a VM's account of where a
//! `null` came from true. Only where more than two units are new at once, as after `dup_x1` or at a join, is the stack
//! stored and loaded again. The method's own frames stay valid, since they say nothing of the new variables.

use super::logger::{self, Shape};
use crate::asm::{self, Code, Constant, FrameType, Insn, Item, Kind, Label, OBJECT, Op};
use crate::model::verify::{Frame, Frames, Type};
use crate::op;
use crate::trace::format::{Detail, Value};
use crate::trace::observe::LISTS_OF_MEMBERS;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The most units that a method's parameters may take (JVMS §4.3.3).
const MAX_PARAMETERS: usize = 255;

/// The most instructions that a method can have.
const MAX_INSTRUCTIONS: usize = 0xFFFF;

/// One entry of a step's stack or locals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// The logger is given the value.
    Logged(Kind),
    /// It cannot be, and this stands for it.
    Fixed(Value),
}

/// What the record of one instruction holds.
#[derive(Clone, Debug)]
pub struct Site {
    pub method: Arc<str>,
    pub pc: u16,
    pub op: Op,
    pub stack: Option<Arc<[Cell]>>,
    pub locals: Option<Arc<[Cell]>>,
}

/// A method as it was.
pub struct Original<'a> {
    /// As a step names it.
    pub name: Arc<str>,
    pub code: &'a Code,
    pub bytes: &'a [u8],
    pub types: &'a Frames,
    /// Whether the VM will infer its types, and not check them against frames.
    pub inferred: bool,
    /// The number of its class, and of its first instruction within that.
    pub first_site: (u32, u32),
}

/// A method with its calls of the logger.
#[derive(Default)]
pub struct Probed {
    pub code: Code,
    /// One for each instruction, unless it is unreachable.
    pub sites: Vec<Option<Site>>,
    pub shapes: FxHashMap<Shape, Insn>,
    pub sorts_members: bool,
}

/// How a value of this type is loaded and stored. A return address can be stored, and never loaded again.
fn kind(ty: Type) -> Option<Kind> {
    match ty {
        Type::Int => Some(Kind::Int),
        Type::Long => Some(Kind::Long),
        Type::Float => Some(Kind::Float),
        Type::Double => Some(Kind::Double),
        _ => ty.is_reference().then_some(Kind::Reference),
    }
}

/// An uninitialized object may not be passed to a method.
fn cell(ty: Type, at_hand: bool) -> Cell {
    match (ty, kind(ty)) {
        _ if ty.is_uninitialized() => Cell::Fixed(Value::Uninitialized),
        (Type::ReturnAddress(_), _) => Cell::Fixed(Value::ReturnAddress(None)),
        (_, Some(kind)) if at_hand => Cell::Logged(kind),
        _ => Cell::Fixed(Value::Unknown),
    }
}

/// How many units at the top of the stack may be new after an instruction.
fn units_pushed(insn: &Insn) -> usize {
    match insn.op.mnemonic() {
        "dup2" | "swap" => 2,
        "dup_x1" => 3,
        "dup_x2" => 4,
        "dup2_x1" => 5,
        "dup2_x2" => 6,
        "iinc" | "putfield" | "putstatic" => 0,
        _ if (op!("istore")..=op!("pop2")).contains(&insn.op) || insn.op.opposite().is_some() => 0,
        _ => 1,
    }
}

/// Whether other threads could see the order of this instruction and theirs.
fn accesses_heap(op: Op) -> bool {
    let groups = [op!("iaload")..=op!("saload"), op!("iastore")..=op!("sastore"), op!("getstatic")..=op!("putfield")];
    groups.iter().any(|group| group.contains(&op))
}

/// Whether it asks reflection for a list whose order is not promised.
fn lists_members(insn: &Insn) -> bool {
    let called = insn.constant().and_then(Constant::member).filter(|_| insn.op == op!("invokevirtual"));
    called.is_some_and(|method| {
        *method.class == "java/lang/Class"
            && method.descriptor.starts_with(b"()[")
            && LISTS_OF_MEMBERS.iter().any(|name| *method.name == *name)
    })
}

/// Adds the calls, or says why the method cannot have them with so much detail.
pub fn insert(original: &Original, detail: Detail) -> Result<Probed, &'static str> {
    let old = original.code;
    let first_copy = old.max_locals.unwrap_or(0);
    let copies = if detail > Detail::Pc { original.types.max_stack } else { 0 };
    let max_locals = u16::try_from(usize::from(first_copy) + copies).map_err(|_| "it has too many local variables")?;
    let code = Code { max_locals: Some(max_locals), items: Vec::new(), ..old.clone() };
    let probed = Probed { code, ..Probed::default() };
    let mut inserter = Inserter { original, detail, first_copy, probed, copied: Vec::new(), widest: 0 };
    inserter.run()?;
    let max_stack = usize::from(old.max_stack.unwrap_or(0)) + inserter.widest;
    inserter.probed.code.max_stack = Some(max_stack.try_into().map_err(|_| "its operand stack is too deep")?);
    Ok(inserter.probed)
}

struct Inserter<'a> {
    original: &'a Original<'a>,
    detail: Detail,
    /// The local variable that holds the copy of the bottom of the stack.
    first_copy: u16,
    probed: Probed,
    /// Whether each unit of the stack has its copy.
    copied: Vec<bool>,
    /// The most units that a call takes.
    widest: usize,
}

impl Inserter<'_> {
    fn run(&mut self) -> Result<(), &'static str> {
        let Original { code: old, types, .. } = self.original;
        let targets =
            old.instructions().flat_map(Insn::targets).chain(old.handlers.iter().map(|handler| handler.using));
        let joins: FxHashSet<_> = targets.chain(old.frames.iter().flatten().map(|frame| frame.at)).collect();
        let (news, mut due) = (self.move_labels_of_new(), Vec::new());
        let (mut pushed, mut index) = (usize::MAX, 0);
        for item in &old.items {
            match item {
                Item::Label(label) => {
                    pushed = if joins.contains(label) { usize::MAX } else { pushed };
                    due.extend(news.get(label).copied().map(Item::Label));
                }
                Item::Insn(insn) => {
                    let site = types.before[index].as_ref().map(|frame| self.probe(index, insn, frame, pushed));
                    self.probed.sites.push(site.transpose()?);
                    self.probed.code.items.append(&mut due);
                    let calls_subroutine = insn.op.mnemonic().starts_with("jsr");
                    (pushed, index) = (if calls_subroutine { usize::MAX } else { units_pushed(insn) }, index + 1);
                }
                Item::Bytes(_) => return Err("its code has unusual bytes"),
                Item::Offset(..) | Item::Line(_) => {}
            }
            self.probed.code.push(item.clone());
            if matches!(item, Item::Insn(insn) if lists_members(insn)) {
                self.probed.code.push(op!("dup")).push(logger::call("sort", "([Ljava/lang/Object;)V"));
                self.probed.sorts_members = true;
            }
            if self.probed.code.items.len() > old.items.len() + MAX_INSTRUCTIONS {
                return Err(super::rewrite::TOO_LONG);
            }
        }
        Ok(())
    }

    /// A label stays before the call of the logger, but the type of an uninitialized object must name the `new` itself.
    /// Gives those types new labels, and returns each by the old one.
    fn move_labels_of_new(&mut self) -> FxHashMap<Label, Label> {
        let (code, mut moved) = (&mut self.probed.code, FxHashMap::default());
        let mut frames = code.frames.take().unwrap_or_default();
        let mut relabel = |ty: &FrameType| match *ty {
            FrameType::Uninitialized(old) => {
                FrameType::Uninitialized(*moved.entry(old).or_insert_with(|| code.label()))
            }
            ref other => other.clone(),
        };
        for frame in &mut frames {
            frame.locals = frame.locals.iter().map(&mut relabel).collect();
            frame.stack = frame.stack.iter().map(&mut relabel).collect();
        }
        code.frames = Some(frames);
        moved
    }

    fn probe(&mut self, index: usize, insn: &Insn, frame: &Frame, pushed: usize) -> Result<Site, &'static str> {
        let mut loads = Vec::new();
        let stack = (self.detail >= Detail::Stack).then(|| self.stack(frame, pushed, &mut loads));
        let locals = (self.detail == Detail::Full).then(|| self.locals(frame, &mut loads));
        let shape = Shape::of(loads.iter().map(|load| load.0));
        self.widest = self.widest.max(shape.slots());
        if self.widest > MAX_PARAMETERS {
            return Err("it has more values than one call can pass");
        }
        let (Probed { code, shapes, sites, .. }, (class, first)) = (&mut self.probed, self.original.first_site);
        let numbers = logger::encode_site(class, first + index as u32, accesses_heap(insn.op));
        code.items.extend(numbers.map(|number| Item::Insn(Insn::int(number as i32))));
        loads.sort_by_key(|load| load.0);
        code.items.extend(loads.into_iter().map(|(kind, index)| Item::Insn(Insn::load(kind, index))));
        code.push(shapes.entry(shape).or_insert_with(|| logger::call("step", &shape.descriptor())).clone());
        if insn.constant().and_then(Constant::member).is_some_and(|method| *method.name == "halt") {
            code.push(logger::call("stopBuffering", "()V"));
        }
        let last = sites.last().and_then(Option::as_ref);
        let share = |cells: Vec<Cell>, last: Option<&Arc<[Cell]>>| {
            last.filter(|last| ***last == cells).cloned().unwrap_or_else(|| cells.into())
        };
        let pc = self.original.types.bytecode.pcs[index];
        Ok(Site {
            method: self.original.name.clone(),
            pc,
            op: Op::new(self.original.bytes[usize::from(pc)]).unwrap_or(insn.op),
            stack: stack.map(|cells| share(cells, last.and_then(|site| site.stack.as_ref()))),
            locals: locals.map(|cells| share(cells, last.and_then(|site| site.locals.as_ref()))),
        })
    }

    fn stack(&mut self, frame: &Frame, pushed: usize, loads: &mut Vec<(Kind, u16)>) -> Vec<Cell> {
        let values: Vec<_> = asm::values(&frame.stack).collect();
        let unchanged = frame.stack.len().saturating_sub(pushed);
        self.copied.resize(frame.stack.len(), false);
        values.iter().filter(|(unit, ty)| unit + ty.size() > unchanged).for_each(|value| self.copied[value.0] = false);
        let within_reach = values.rsplit(|value| kind(value.1).is_none()).next().unwrap_or_default();
        self.copy(&within_reach[within_reach.iter().take_while(|value| self.copied[value.0]).count()..]);
        let cells = values.iter().map(|&(unit, ty)| {
            let cell = cell(ty, self.copied[unit]);
            if let Cell::Logged(kind) = cell {
                loads.push((kind, self.first_copy + unit as u16));
            }
            cell
        });
        cells.collect()
    }

    /// Copies the values at the top of the stack.
    fn copy(&mut self, values: &[(usize, Type)]) {
        let units: usize = values.iter().map(|value| value.1.size()).sum();
        let (code, first_copy) = (&mut self.probed.code, self.first_copy);
        let places = values.iter().filter_map(|&(unit, ty)| Some((kind(ty)?, first_copy + unit as u16, ty)));
        code.items.extend([op!("dup"), op!("dup2")].get(units.wrapping_sub(1)).copied().map(Item::from));
        for (kind, index, ty) in places.clone().rev() {
            // Inference would load classes in order to merge the copies at a join, and they may be missing.
            if self.original.inferred && units <= 2 && matches!(ty, Type::Reference(_)) {
                code.push(Insn::with(op!("checkcast"), Constant::class(OBJECT)));
            }
            code.push(Insn::store(kind, index));
            self.copied[usize::from(index - first_copy)] = true;
        }
        code.items.extend(places.filter(|_| units > 2).map(|(kind, index, _)| Item::Insn(Insn::load(kind, index))));
    }

    /// Within a subroutine, merely loading a variable makes its callers take the type that it has there, which for a
    /// reference may be less than they need (JVMS §4.10.2.5). So references are left out unless the subroutine itself
    /// has used them.
    fn locals(&self, frame: &Frame, loads: &mut Vec<(Kind, u16)>) -> Vec<Cell> {
        let mut cells = vec![Cell::Fixed(Value::Unknown); self.first_copy.into()];
        for (index, ty) in asm::values(&frame.locals).filter(|(index, ty)| index + ty.size() <= self.first_copy.into())
        {
            cells[index] = cell(ty, !ty.is_reference() || frame.is_used_by_subroutines(index));
            cells[index + 1..index + ty.size()].fill(Cell::Fixed(Value::Empty));
            if let Cell::Logged(kind) = cells[index] {
                loads.push((kind, index as u16));
            }
        }
        cells
    }
}
