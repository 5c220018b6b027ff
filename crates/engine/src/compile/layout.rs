//! The order of the operations, the jumps between them, and the count of steps.

use super::comparisons::Test;
use super::*;
use crate::code::{MOST_REGISTERS, register};
use crate::execute::calls::CLEARED;
use jvmspec_model::classfile::{Bytecode, Instruction, Target};
use jvmspec_model::machine::Global;
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::words::Word;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use triomphe::Arc;

/// The most steps that are paid for at once.
const LONGEST_STRETCH: i32 = 100;

/// The deepest operand stack that is compiled. The work for an instruction grows with the stack below it.
const DEEPEST_STACK: usize = 128;

/// The most instructions of a loop's test that are repeated at its end.
const LONGEST_TEST: usize = 8;

/// What follows an instruction.
pub(super) enum Flow<'a> {
    Next,
    /// The next instruction, once the call that was just made has returned.
    Resume,
    /// The target if the condition holds, and otherwise the next instruction.
    Branch(Term<'a>, Target),
    /// Nothing in this method.
    End,
}

/// The types on the operand stack at a label, with the register of each, and whether `this` is uninitialized.
type Shape = (Vec<(Type, Source)>, bool);

pub(super) struct Layout {
    pub bytecode: Arc<Bytecode>,
    /// Whether any instruction enters a monitor.
    pub has_monitors: bool,
    /// Whether control can come to each instruction from more than one place.
    is_label: Vec<bool>,
    shapes: FxHashMap<u32, Shape>,
    /// The labels that are jumped to, and have not been laid out.
    waiting: BTreeSet<u32>,
    pub entries: Vec<Option<(u32, u32)>>,
    /// The operations that jump to a label.
    jumps: Vec<usize>,
    /// The calls, each with the point at which it resumes.
    calls: Vec<(usize, u32)>,
    /// The first point of the current stretch.
    stretch: usize,
}

impl Layout {
    pub fn new(bytecode: Arc<Bytecode>) -> Layout {
        let mut is_label = vec![false; bytecode.instructions.len() + 1];
        let branches = (1..).zip(&bytecode.instructions).filter_map(|(next, it)| Some([Target(next), it.target()?]));
        let cases = bytecode.switches.iter().flat_map(|switch| switch.targets.iter().chain([&switch.default]));
        for Target(pc) in branches.flatten().chain(cases.copied()) {
            is_label.get_mut(pc as usize).into_iter().for_each(|it| *it = true);
        }
        let (entries, (shapes, waiting, jumps, calls)) = (vec![None; is_label.len()], Default::default());
        let has_monitors = bytecode.instructions.contains(&Instruction::Monitorenter);
        Layout { bytecode, has_monitors, is_label, shapes, waiting, entries, jumps, calls, stretch: 0 }
    }

    fn is_laid_out(&self, pc: u32) -> bool {
        self.entries[pc as usize].is_some()
    }

    /// Whether the instructions from `pc` on soon come to a conditional branch, with no label before it.
    fn is_short_test(&self, pc: u32) -> bool {
        let mut block = self.bytecode.instructions[pc as usize..].iter().zip(&self.is_label[pc as usize + 1..]);
        let last = block.by_ref().take(LONGEST_TEST).find(|(_, ends_block)| **ends_block);
        last.is_some_and(|(it, _)| it.target().is_some() && !matches!(it, Instruction::Goto(_) | Instruction::GotoW(_)))
    }
}

impl<'a> Compiler<'a> {
    /// Lays out all that the start of the method or a handler leads to. Gives the point at the start.
    pub(super) fn lay_out(&mut self) -> Fit<u32> {
        let (m, facts) = (self.m, *self.m.method(self.method));
        if usize::from(facts.max_locals) + usize::from(facts.max_stack) > MOST_REGISTERS / 2 {
            return Err(Unfit);
        }
        let handlers = m.code(self.method).ok_or(Unfit)?.exception_table.iter();
        let handlers = Vec::from_iter(handlers.filter_map(|entry| self.layout.bytecode.index_of(entry.handler_pc)));
        handlers.iter().chain(&[0]).for_each(|&pc| self.layout.is_label[pc] = true);
        self.reading.uninitialized_this = facts.initializes_receiver().then(|| self.variable(Sort::Name, 0));
        let first = self.point(0)?;
        self.prologue(first)?;
        self.follow(0)?;
        for handler in handlers {
            self.lay_out_waiting()?;
            let caught = vec![(Type::Reference, Source::Register(register(self.home(0))))];
            self.layout.shapes.entry(handler as u32).or_insert((caught, false));
            self.layout.waiting.insert(handler as u32);
        }
        self.lay_out_waiting()?;
        self.link().map(|()| first)
    }

    /// What a call leaves to the method: emptying its other local variables, and entering its monitor.
    fn prologue(&mut self, first: u32) -> Fit {
        let facts = self.m.method(self.method);
        let cleared = usize::from(facts.arguments) + CLEARED;
        if let Some(count @ 1..) = usize::from(facts.max_locals).checked_sub(cleared) {
            self.emit(Operation::Clear, Fields { d: register(cleared), target: count as u32, ..Fields::default() })?;
        }
        if facts.is_synchronized() {
            let mirror = facts.flags.is_static().then(|| self.m.class_state(facts.class).mirror);
            let target = mirror.map_or(Ok(0), |it| if it == Global::NULL { Err(Unfit) } else { Ok(it.0) })?;
            self.emit_stopping(Operation::EnterMethod, Fields { target, ..Fields::default() }, first)?;
        }
        Ok(())
    }

    fn lay_out_waiting(&mut self) -> Fit {
        while let Some(pc) = self.layout.waiting.pop_first() {
            if !self.layout.is_laid_out(pc) {
                let (stack, this_is_uninitialized) = self.layout.shapes[&pc].clone();
                let entry = |(of, source): (Type, Source)| match source {
                    Source::Register(register) => {
                        Operand { of, word: self.variable(of.sort(), usize::from(register / 2)) }
                    }
                    Source::Constant(bits) => Operand { of, word: Term::constant(of.sort(), bits) },
                };
                self.reading.stack = stack.into_iter().map(entry).collect();
                self.reading.uninitialized_this = this_is_uninitialized.then(|| self.variable(Sort::Name, 0));
                self.follow(pc)?;
            }
        }
        Ok(())
    }

    /// Lays out instructions from `pc` on, through jumps too, for as long as they have not been.
    fn follow(&mut self, mut pc: u32) -> Fit {
        // While a loop's test is being repeated: the instruction that has jumped back to it.
        let (mut repeats_for, mut last) = (None, pc);
        // A test whose result is known can lead back to itself, so something new must come between two repeats.
        let mut may_repeat = true;
        loop {
            let is_label = *self.layout.is_label.get(pc as usize).ok_or(Unfit)?;
            (self.reading.stack.len() <= DEEPEST_STACK).then_some(()).ok_or(Unfit)?;
            if is_label && may_repeat && self.layout.is_laid_out(pc) && self.layout.is_short_test(pc) {
                (repeats_for, may_repeat) = (Some(last), false);
            } else if is_label || (self.steps >= LONGEST_STRETCH && repeats_for.is_none()) {
                self.settle_stack(self.reading.stack.len())?;
                if self.layout.is_laid_out(pc) || self.steps >= LONGEST_STRETCH || !self.takes_shape(pc)? {
                    self.layout.is_label[pc as usize] = true;
                    return self.jump(Operation::Jump, Fields::default(), pc).map(|()| self.end_stretch());
                }
                self.enter_here(pc)?;
                may_repeat = true;
            }
            (last, pc) = match self.instruction(pc)? {
                Flow::Next => (pc, pc + 1),
                Flow::Resume => (pc, self.resume(pc + 1, repeats_for.is_none())?),
                Flow::Branch(condition, Target(target)) => {
                    match self.branch(condition, [target, pc + 1], repeats_for.take())? {
                        Some(next) => (pc, next),
                        None => return Ok(()),
                    }
                }
                Flow::End => break,
            };
        }
        self.end_stretch();
        Ok(())
    }

    /// Lays out a branch to the first of two instructions, and gives the one that is laid out next. The test of a loop,
    /// when it is repeated at the loop's end, jumps back into the loop in place of out of it.
    fn branch(&mut self, condition: Term<'a>, [target, next]: [u32; 2], repeats_for: Option<u32>) -> Fit<Option<u32>> {
        if let Some(holds) = condition.bits() {
            return Ok(Some(if holds != 0 { target } else { next }));
        }
        let leaves_loop = repeats_for.is_some_and(|end| target > end);
        let (condition, target, next) = match leaves_loop {
            true => (Term::unary(jvmspec_model::machine::primitives::Unary::Not, Sort::Truth, condition), next, target),
            false => (condition, target, next),
        };
        let mut test = Test::of(condition);
        [test.a, test.b] = self.settle_around([test.a, test.b])?;
        let (operation, fields) = self.branch_operation(test)?;
        self.jump(operation, fields, target)?;
        if repeats_for.is_none() {
            return Ok(Some(next));
        }
        self.jump(Operation::Jump, Fields::default(), next)?;
        self.end_stretch();
        Ok(None)
    }

    /// Lays out a switch, with a jump for each case.
    pub(super) fn switch(&mut self, key: Term<'a>, cases: &[(i32, Target)], default: Target) -> Fit {
        let [key] = self.settle_around([key])?;
        let low = cases.first().map_or(0, |case| case.0);
        let is_dense = (i64::from(low)..).zip(cases).all(|(expected, case)| i64::from(case.0) == expected);
        let fields =
            Fields { a: self.in_register(key)?, constant: low as u64, target: cases.len() as u32, ..Fields::default() };
        self.emit(if is_dense { Operation::Table } else { Operation::Search }, fields)?;
        let notes = std::mem::take(&mut self.notes);
        for &(key, Target(target)) in cases.iter().chain(&[(0, default)]) {
            self.jump(Operation::Jump, Fields { constant: key as u64, ..Fields::default() }, target)?;
        }
        self.notes = notes;
        Ok(())
    }

    /// Adds an operation that may jump to `target`, with the stack as it is.
    fn jump(&mut self, operation: Operation, fields: Fields, target: u32) -> Fit {
        let point = self.point(target)?;
        let place = self.emit_stopping(operation, fields, point)?;
        if self.await_at(target)? {
            self.layout.jumps.push(place)
        } else {
            self.made.guards.push(place)
        }
        Ok(())
    }

    /// Has `pc` laid out later, for the stack as it is. False if it expects another.
    pub(super) fn await_at(&mut self, pc: u32) -> Fit<bool> {
        *self.layout.is_label.get_mut(pc as usize).ok_or(Unfit)? = true;
        self.layout.waiting.insert(pc);
        self.takes_shape(pc)
    }

    /// Whether the label at `pc` expects the stack as it is. The first to ask decides.
    fn takes_shape(&mut self, pc: u32) -> Fit<bool> {
        let stack = self.reading.stack.iter().map(|entry| Ok((entry.of, stack::source_of(entry.word).ok_or(Unfit)?)));
        let shape = (stack.collect::<Fit<_>>()?, self.reading.uninitialized_this.is_some());
        Ok(*self.layout.shapes.entry(pc).or_insert_with(|| shape.clone()) == shape)
    }

    /// Makes the next operation the entry for `pc`.
    fn enter_here(&mut self, pc: u32) -> Fit {
        self.layout.entries[pc as usize] = Some((self.made.ops.len() as u32, self.point(pc)?));
        (self.last_written, self.next_temporary) = (None, 0);
        Ok(())
    }

    /// Begins the stretch after a call, which is the last operation.
    fn resume(&mut self, pc: u32, is_entry: bool) -> Fit<u32> {
        self.end_stretch();
        let point = self.point(pc)?;
        self.layout.calls.push((self.made.ops.len() - 1, point));
        if is_entry && !self.layout.is_label[pc as usize] {
            self.layout.entries[pc as usize] = Some((self.made.ops.len() as u32, point));
        }
        Ok(pc)
    }

    fn end_stretch(&mut self) {
        self.made.points[self.layout.stretch..].iter_mut().for_each(|point| point.paid = self.steps - point.paid);
        (self.layout.stretch, self.steps) = (self.made.points.len(), 0);
    }

    /// Gives each jump its target, and each jump and call the steps that it settles.
    fn link(&mut self) -> Fit {
        for place in std::mem::take(&mut self.made.guards) {
            self.made.ops[place].fields.target = self.made.ops.len() as u32;
            self.emit_stopping(Operation::HandBack, Fields::default(), self.made.exits[place])?;
        }
        self.emit(Operation::HandBack, Fields::default())?;
        let Made { ops, exits, points, .. } = &mut self.made;
        for &place in &self.layout.jumps {
            let from = points[exits[place] as usize];
            let (target, to) = self.layout.entries[from.pc as usize].ok_or(Unfit)?;
            (ops[place].fields.target, ops[place].fields.steps) = (target, from.paid - points[to as usize].paid);
        }
        self.layout.calls.iter().for_each(|&(place, point)| ops[place].fields.steps = -points[point as usize].paid);
        Ok(())
    }
}
