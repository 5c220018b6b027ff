//! Operations for what a rule asks for.

use super::layout::Flow;
use super::*;
use crate::code::register;
use jvmspec_model::classfile::Instruction;
use jvmspec_model::instructions::{Object, Question, Variable, execute};
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_model::machine::{Abrupt, ClassId, Global, Kind, Status};
use jvmspec_terms::{Event, Form};

/// The number of the unknown that a rule reads or obtains. It is no register's.
pub(super) const RESULT: u32 = 1 << 20;

/// The most parts that a term may have while it waits on the stack.
const LARGEST_TERM: usize = 16;

/// The size of `term`, and whether it asks about an object.
fn measure(term: Term) -> (usize, bool) {
    let own = (1, matches!(term.form(), Form::Answer(..)));
    term.parts().map(measure).fold(own, |all, part| (all.0 + part.0, all.1 || part.1))
}

impl<'a> Compiler<'a> {
    /// Compiles the instruction at `pc`, or else hands it back.
    pub(super) fn instruction(&mut self, pc: u32) -> Fit<Flow<'a>> {
        let instruction = *self.layout.bytecode.instructions.get(pc as usize).ok_or(Unfit)?;
        self.begin(pc);
        let mut is_read = self.read(instruction, pc);
        let asks = self.reading.stack.iter().rev().take(2).any(|entry| measure(entry.word).1);
        let is_simple = |event: &Event| {
            matches!(event, Event::Require { .. } | Event::SetLocal(..) | Event::Jump(..) | Event::Switch { .. })
        };
        let may_hand_back = !is_read || asks || self.trap().is_some() || !self.reading.events.iter().all(is_simple);
        if may_hand_back && self.at.stack.iter().any(|entry| stack::source_of(entry.word).is_none()) {
            self.reading.stack.clone_from(&self.at.stack);
            self.compute_stack()?;
            self.begin(pc);
            is_read = self.read(instruction, pc);
        }
        let mark = self.made.mark();
        self.steps += 1;
        let trapped = self.trap().map_or(Ok(()), |trap| self.lay_trap(trap));
        match if is_read && trapped.is_ok() { self.events() } else { Err(Unfit) } {
            Err(Unfit) if may_hand_back => self.hand_back(mark),
            flow => flow,
        }
    }

    fn begin(&mut self, pc: u32) {
        let Before { stack, conditions, non_null, .. } = &mut self.at;
        stack.clone_from(&self.reading.stack);
        conditions.clear();
        non_null.clear();
        (self.at.pc, self.at.steps, self.at.point, self.at.has_effect) = (pc, self.steps, None, false);
        self.at.this_is_uninitialized = self.reading.uninitialized_this.is_some();
        if self.reading.stack.is_empty() {
            self.next_temporary = 0;
        }
    }

    /// Applies the rule of `instruction`. False if it stops short, as it does before it has linked.
    pub(super) fn read(&mut self, instruction: Instruction, pc: u32) -> bool {
        let reading = &mut self.reading;
        reading.current.iter_mut().for_each(|current| current.pc = pc);
        (reading.next_variable, _) = (RESULT, reading.events.clear());
        if self.at.inlining == 0 {
            reading.locals.clear();
            reading.locals.extend(reading.uninitialized_this.map(|word| Operand { of: Type::Uninitialized, word }));
        }
        let outcome = execute(reading, instruction).map(drop);
        self.made.has_gaps |= outcome.as_ref().is_err_and(|abrupt| matches!(**abrupt, Abrupt::Perform(_)));
        outcome.is_ok()
    }

    /// Drops what has been made since `mark`, and leaves the instruction to the plain step.
    fn hand_back(&mut self, mark: [usize; 4]) -> Fit<Flow<'a>> {
        self.made.undo(mark);
        (self.steps, self.at.point, self.at.has_effect) = (self.at.steps, None, false);
        self.emit_checking(Operation::HandBack, Fields::default())?;
        Ok(Flow::End)
    }

    /// Lays out what the rule that has just been read asks for.
    pub(super) fn events(&mut self) -> Fit<Flow<'a>> {
        let (mut events, mut flow) = (std::mem::take(&mut self.reading.events), Flow::Next);
        for event in events.drain(..) {
            self.computed.clear();
            match event {
                Event::Require { .. } => {}
                Event::Raise { condition, .. } => self.hand_back_if(condition),
                Event::Unresolved(condition) => (self.made.has_gaps, ()) = (true, self.hand_back_if(condition)),
                Event::Initialize(class) => self.initialize(class)?,
                Event::SetLocal(index, value) => self.set_local(index.into(), value)?,
                Event::Read(variable, value) => self.read_variable(variable, value)?,
                Event::Write(variable, value) => self.write_variable(variable, value)?,
                Event::Obtain(object, result) => self.obtain(object, result)?,
                Event::EnterMonitor(object) => self.use_monitor(Operation::EnterMonitor, object)?,
                Event::ExitMonitor(object) => self.use_monitor(Operation::ExitMonitor, object)?,
                Event::Invoke(invocation) => flow = self.invoke(invocation)?,
                Event::Jump(..) | Event::Switch { .. } | Event::Complete(_) if self.at.inlining > 0 => {
                    return Err(Unfit);
                }
                Event::Jump(..) if self.reading.stack.last().is_some_and(|it| it.of == Type::ReturnAddress) => {
                    return Err(Unfit);
                }
                Event::Jump(condition, target) => flow = Flow::Branch(condition, target),
                Event::Switch { key, cases, default } => {
                    flow = self.switch(key, &cases, default).map(|()| Flow::End)?
                }
                Event::Complete(result) => flow = self.complete(result).map(|()| Flow::End)?,
                Event::JumpToAddress(_) | Event::Throw(_) => return Err(Unfit),
            }
        }
        self.reading.events = events;
        if let Flow::Next = flow {
            self.tidy()?;
        }
        Ok(flow)
    }

    /// Computes what has been pushed, if it must not wait, and tests the conditions that are left.
    fn tidy(&mut self) -> Fit {
        let Some(place) = self.reading.stack.iter().rposition(|entry| entry.of != Type::None) else {
            return self.test_conditions();
        };
        let word = self.reading.stack[place].word;
        let (size, asks) = measure(word);
        if !asks && size <= LARGEST_TERM {
            return if self.at.inlining > 0 { Ok(()) } else { self.test_conditions() };
        }
        if !matches!(word.form(), Form::Answer(Question::Length, ..)) {
            self.test_conditions()?;
        }
        let register = self.register_for(place, word.sort(), Some(word))?;
        self.compute_anew(word, register)?;
        self.rename(word, self.variable(word.sort(), register));
        Ok(())
    }

    /// A register for the entry at `place`: its home, unless the frame is only imagined.
    fn register_for(&mut self, place: usize, sort: Sort, kept: Option<Term<'a>>) -> Fit<usize> {
        if self.at.inlining > 0 {
            return self.temporary();
        }
        self.vacate(self.home(place), sort, kept).map(|()| self.home(place))
    }

    /// Adds the operation that gives the unknown `result`, which is on the stack.
    pub(super) fn produce(&mut self, result: Term<'a>, operation: Operation, fields: Fields, checks: bool) -> Fit {
        let place = self.reading.stack.iter().position(|entry| entry.word == result).ok_or(Unfit)?;
        self.test_conditions()?;
        let into = self.register_for(place, result.sort(), None)?;
        let fields = Fields { d: register(into), ..fields };
        if checks { self.emit_checking(operation, fields).map(drop) } else { self.emit(operation, fields) }?;
        self.rename(result, self.variable(result.sort(), into));
        self.last_written = Some(into);
        Ok(())
    }

    /// Adds an operation that changes the machine.
    fn affect(&mut self, operation: Operation, fields: Fields, checks: bool) -> Fit {
        self.test_conditions()?;
        if checks { self.emit_checking(operation, fields).map(drop) } else { self.emit(operation, fields) }?;
        self.at.has_effect = true;
        Ok(())
    }

    fn initialize(&mut self, class: ClassId) -> Fit {
        if self.m.status(class) != Status::Initialized {
            self.made.has_gaps = true;
            self.emit_checking(Operation::CheckInitialized, Fields { target: class.0, ..Fields::default() })?;
        }
        Ok(())
    }

    /// An uninitialized object is followed on the stack and as `this`, and nowhere else.
    fn set_local(&mut self, index: usize, value: Entry<'a>) -> Fit {
        let replaces_this = index == 0 && self.reading.uninitialized_this.is_some();
        if value.of == Type::Uninitialized || replaces_this || self.at.inlining > 0 {
            return Err(Unfit);
        }
        self.assign(index, value.word)
    }

    fn read_variable(&mut self, variable: Variable<Term<'a>>, value: Entry<'a>) -> Fit {
        let (none, as_stored) = (Fields::default(), |kind| if kind == Kind::Boolean { Kind::Byte } else { kind });
        match variable {
            Variable::Static(field) => self.read_global(Global(field.offset), value),
            Variable::Field(object, field) => {
                let (checks, a) = (self.tests_null(object.0), self.in_register(object.0)?);
                self.produce(
                    value.word,
                    Operation::GetField(as_stored(field.kind)),
                    Fields { a, target: field.offset, ..none },
                    checks,
                )
            }
            Variable::Component(array, index, kind) => {
                self.tests_index(array.0, index.0);
                let (a, b) = (self.in_register(array.0)?, self.in_register(index.0)?);
                self.produce(value.word, Operation::GetComponent(kind), Fields { a, b, ..none }, true)
            }
        }
    }

    fn read_global(&mut self, global: Global, value: Entry<'a>) -> Fit {
        let fields = Fields { target: global.0, c: value.of as u16, ..Fields::default() };
        self.produce(value.word, Operation::GetGlobal(value.of.width() == 2), fields, false)
    }

    fn write_variable(&mut self, variable: Variable<Term<'a>>, value: Entry<'a>) -> Fit {
        let none = Fields::default();
        match variable {
            Variable::Static(field) => {
                let a = self.in_register(value.word)?;
                self.affect(Operation::PutGlobal, Fields { a, target: field.offset, c: value.of as u16, ..none }, false)
            }
            Variable::Field(object, field) => {
                let (checks, a, size) = (self.tests_null(object.0), self.in_register(object.0)?, field.kind.size());
                let (c, constant, is_constant) = self.last_operand(low_bytes(value.word, size))?;
                self.affect(
                    Operation::PutField(size as u8, is_constant),
                    Fields { a, c, constant, target: field.offset, ..none },
                    checks,
                )
            }
            Variable::Component(array, index, kind) => {
                self.tests_index(array.0, index.0);
                let (a, b) = (self.in_register(array.0)?, self.in_register(index.0)?);
                if let Some((byte, constant)) = byte_or_boolean(value.word, array.0).filter(|_| kind == Kind::Byte) {
                    let c = self.in_register(byte)?;
                    return self.affect(Operation::PutByteOrBoolean, Fields { a, b, c, constant, ..none }, true);
                }
                let (c, constant, is_constant) = self.last_operand(low_bytes(value.word, kind.size()))?;
                self.affect(
                    Operation::PutComponent(kind.size() as u8, is_constant),
                    Fields { a, b, c, constant, ..none },
                    true,
                )
            }
        }
    }

    fn obtain(&mut self, object: Object<Term<'a>>, result: Term<'a>) -> Fit {
        let none = Fields::default();
        let (operation, fields) = match object {
            Object::Resolved(global) => return self.read_global(global, Operand { of: Type::Reference, word: result }),
            Object::Mirror(class) => {
                let mirror =
                    self.made_by_now(Some(self.m.class_state(class).mirror).filter(|&it| it != Global::NULL))?;
                return self.obtain(Object::Resolved(mirror), result);
            }
            Object::Instance(class) if self.m.class(class).has_finalizer => return self.go_on_after_handing_back(),
            Object::Instance(class) => (
                Operation::New,
                Fields { target: class.0, constant: self.m.class(class).instance_size() as u64, ..none },
            ),
            Object::Array(component, length) => {
                self.tests(length.is_below(0).0);
                let (class, a) = (self.made_by_now(self.m.class_state(component).array)?, self.in_register(length.0)?);
                (Operation::NewArray, Fields { a, target: class.0, c: component.kind() as u16, ..none })
            }
            Object::Arrays(..) => return self.go_on_after_handing_back(),
        };
        self.produce(result, operation, fields, true)?;
        self.at.has_effect = true;
        self.at.non_null.extend(self.reading.stack.last().map(|entry| entry.word));
        Ok(())
    }

    /// Something that the plain step makes when it is first needed.
    fn made_by_now<T>(&mut self, made: Option<T>) -> Fit<T> {
        self.made.has_gaps |= made.is_none();
        made.ok_or(Unfit)
    }

    /// Has the next instruction laid out, though this one is handed back.
    fn go_on_after_handing_back(&mut self) -> Fit {
        if self.at.inlining == 0 && self.reading.stack.iter().all(|entry| entry.of != Type::Uninitialized) {
            for place in 0..self.reading.stack.len() {
                let of = self.reading.stack[place].of;
                if of != Type::None {
                    self.reading.stack[place].word = self.variable(of.sort(), self.home(place));
                }
            }
            self.await_at(self.at.pc + 1)?;
        }
        Err(Unfit)
    }

    fn use_monitor(&mut self, operation: Operation, object: Term<'a>) -> Fit {
        self.tests_null(object);
        let a = self.in_register(object).ok().filter(|_| self.at.inlining == 0).ok_or(Unfit)?;
        self.affect(operation, Fields { a, ..Fields::default() }, true)
    }

    fn complete(&mut self, result: Option<Entry<'a>>) -> Fit {
        let (of, a) = result.map_or(Ok((Type::None, 0)), |it| self.in_register(it.word).map(|a| (it.of, a)))?;
        let may_lock = self.m.method(self.method).is_synchronized() || self.layout.has_monitors;
        let operation = if may_lock { Operation::ReturnLocked } else { Operation::Return(of.width() as u8) };
        self.affect(operation, Fields { a, c: of as u16, target: of.width() as u32, ..Fields::default() }, true)
    }
}

/// A term that has the same low `size` bytes as `term`.
fn low_bytes(term: Term, size: usize) -> Term {
    match term.form() {
        Form::Unary(Unary::LowBits(count), _, inner) if usize::from(count) >= 8 * size => inner,
        Form::Binary(Binary::And, _, inner, mask) if size == 2 && mask.bits() == Some(0xffff) => inner,
        _ => term,
    }
}

/// If the low byte of `term` is that of some value, masked in case `array` is of `boolean`: the value and the mask.
fn byte_or_boolean<'a>(term: Term<'a>, array: Term<'a>) -> Option<(Term<'a>, u64)> {
    let Form::Select(condition, as_boolean, as_byte) = term.form() else { return None };
    let value = low_bytes(as_byte, 1);
    let mask = match (as_boolean.form(), value.bits()) {
        (Form::Binary(Binary::And, _, masked, mask), _) if masked == value => mask.bits()?,
        (Form::Constant(_, kept), Some(all)) if kept & all == kept => kept,
        _ => return None,
    };
    (condition.form() == Form::Answer(Question::HasComponents(Kind::Boolean), array, array)).then_some((value, mask))
}
