//! Operations for invocations.
//!
//! A short method without branches is inlined if it can do all its checking before it changes anything. Then whatever
//! goes wrong in it is handed back before the call, and its frame never has to exist.

use super::events::RESULT;
use super::layout::Flow;
use super::*;
use crate::code::{Register, register};
use crate::execute::calls::{LINKERS, NATIVE_ARGUMENTS};
use jvmspec_model::instructions::{Invocation, Question};
use jvmspec_model::linking::Selection;
use jvmspec_model::machine::primitives::Unary;
use jvmspec_model::machine::{ClassId, Global, Method, argument_slots};
use jvmspec_terms::{Event, Form};

/// The most bytes of code, local variables and levels of the methods that are inlined.
const INLINED_BYTES: usize = 48;
const INLINED_LOCALS: u16 = 12;
const INLINED_LEVELS: usize = 5;

/// The bytes of stack that the engine leaves free, so that no frame which it leaves out could have overflowed it.
pub(crate) const INLINED_FRAMES: i64 = 1024;

impl<'a> Compiler<'a> {
    pub(super) fn invoke(&mut self, invocation: Invocation<Term<'a>>) -> Fit<Flow<'a>> {
        let fixed = match invocation {
            Invocation::Static(method) | Invocation::Constructor(method) => Some(method),
            Invocation::Selected(selection, _) => self.only_method(selection),
            Invocation::Invoker(_) | Invocation::Linker(_) => None,
        };
        let (count, returns) = Reading::shape(self.m, &invocation);
        let first = self.reading.stack.len() - count;
        if let Invocation::Constructor(_) = invocation {
            self.tests_null(self.reading.stack[first].word);
        }
        if let Some((method, native)) = fixed.and_then(|method| Some((method, self.frameless(method)?))) {
            return self.call_native(method, native, &invocation).map(|()| Flow::Next);
        } else if fixed.is_some_and(|method| self.try_inlining(method, &invocation)) {
            return Ok(Flow::Next);
        } else if self.at.inlining > 0 {
            return Err(Unfit);
        }
        let (operation, fields) = self.call_operation(invocation, fixed, first)?;
        self.test_conditions()?;
        self.pass_arguments(first, &invocation)?;
        let before = self.made.point(self.at.pc, self.at.steps, &self.reading.stack, self.at.this_is_uninitialized)?;
        self.steps += i32::from(operation == Operation::CallLinker);
        self.reading.resume(self.m, &invocation);
        let fields = Fields { a: register(self.home(first)), constant: self.point(self.at.pc)?.into(), ..fields };
        self.emit_stopping(operation, fields, before)?;
        let of = returns.computational_type();
        self.reading.put(Operand { of, word: self.variable(of.sort(), self.home(first)) });
        Ok(Flow::Resume)
    }

    /// The method that `selection` gives, if that is the same for every receiver.
    fn only_method(&mut self, selection: Selection) -> Option<MethodId> {
        let (Selection::Virtual(resolved) | Selection::Interface(resolved) | Selection::Special(resolved, _)) =
            selection;
        let Method { class, flags, .. } = *self.m.method(resolved);
        let (holder, is_special) = (self.m.class(class).flags, matches!(selection, Selection::Special(..)));
        if !(is_special || flags.is_private() || flags.is_final() || holder.is_final()) {
            if holder.is_interface() || flags.is_abstract() || !self.tables.hierarchy.assume_alone(resolved) {
                return None;
            }
            self.made.assumes.push(resolved);
        }
        selection.search(self.m, class).ok()
    }

    fn call_operation(
        &mut self,
        invocation: Invocation<Term<'a>>,
        fixed: Option<MethodId>,
        first: usize,
    ) -> Fit<(Operation, Fields)> {
        let none = Fields::default();
        Ok(match (invocation, fixed) {
            (Invocation::Selected(_, receiver), Some(method)) => {
                (Operation::Call(self.tests_null(receiver.0)), Fields { target: method.0, ..none })
            }
            (Invocation::Selected(selection, receiver), None) => {
                self.tests_null(receiver.0);
                let selector = (selection, self.tests_interface(receiver.0));
                let c = u16::try_from(self.made.selectors.len()).map_err(|_| Unfit)?;
                self.made.selectors.push(selector);
                (Operation::CallSelected, Fields { c, target: self.tables.number_of(selector), ..none })
            }
            (Invocation::Linker(callee), _) => {
                let last = (first + usize::from(callee.arguments))
                    .checked_sub(1)
                    .filter(|&last| last >= first)
                    .ok_or(Unfit)?;
                let linker = LINKERS.iter().position(|&it| Some(it) == self.m.method(callee.method).linker);
                let (d, b) = (linker.ok_or(Unfit)? as u16, register(self.home(last)));
                (Operation::CallLinker, Fields { target: callee.method.0, d, b, c: callee.returns as u16, ..none })
            }
            (Invocation::Invoker(callee), _) => (Operation::Call(false), Fields { target: callee.method.0, ..none }),
            (Invocation::Static(method) | Invocation::Constructor(method), _) => {
                (Operation::Call(false), Fields { target: method.0, ..none })
            }
        })
    }

    /// Takes the condition that `receiver` lacks an interface off the list, and gives the interface.
    fn tests_interface(&mut self, receiver: Term<'a>) -> Option<ClassId> {
        let (condition, interface) = self.at.conditions.iter().find_map(|&condition| match condition.form() {
            Form::Unary(Unary::Not, _, inner) => match inner.form() {
                Form::Answer(Question::IsInstance(interface), object, _) if object == receiver => {
                    Some((condition, interface))
                }
                _ => None,
            },
            _ => None,
        })?;
        self.tests(condition).then_some(interface)
    }

    /// Puts the arguments in their homes, and with them each entry that the callee's frame could overwrite.
    fn pass_arguments(&mut self, first: usize, invocation: &Invocation<Term<'a>>) -> Fit {
        for place in 0..self.reading.stack.len() {
            let is_safe = match stack::source_of(self.reading.stack[place].word) {
                Some(Source::Register(own)) => own <= register(self.home(place)),
                source => source.is_some(),
            };
            if place >= first || !is_safe {
                self.settle(place)?;
            }
        }
        // Putting one entry in its home can drive another out of its own.
        let is_in_place = |entry: &Entry| !matches!(stack::source_of(entry.word), Some(Source::Register(own)) if own >= register(self.home(first)));
        if !self.reading.stack[..first].iter().all(is_in_place) {
            self.settle_stack(self.reading.stack.len())?;
        }
        match *invocation {
            Invocation::Invoker(callee) if callee.appendix != Global::NULL => {
                let (d, c) = (register(self.home(self.reading.stack.len())), Type::Reference as u16);
                self.emit(Operation::GetGlobal(false), Fields { d, c, target: callee.appendix.0, ..Fields::default() })
            }
            _ => Ok(()),
        }
    }

    fn frameless(&self, method: MethodId) -> Option<Frameless> {
        let may_be = !self.m.method(method).has_code && !self.tables.has_traps_in(self.m, method);
        may_be.then(|| self.outside.frameless(self.m, method)).flatten()
    }

    /// The invocation and the native's own step are one operation.
    fn call_native(&mut self, method: MethodId, native: Frameless, invocation: &Invocation<Term<'a>>) -> Fit {
        let first = self.reading.stack.len() - usize::from(self.m.method(method).arguments);
        let arguments = Vec::from_iter(self.reading.stack[first..].iter().filter(|it| it.of != Type::None).copied());
        let registers: Vec<_> = arguments.iter().map(|entry| self.in_register(entry.word)).collect::<Fit<_>>()?;
        let of = self.m.method(method).returns.computational_type();
        let (operation, fields) = (Operation::CallNative(of.width() as u8), native_fields(native, &registers, of)?);
        self.reading.resume(self.m, invocation);
        if of == Type::None {
            self.test_conditions()?;
            self.emit_checking(operation, fields)?;
        } else {
            let word = self.variable(of.sort(), RESULT as usize);
            self.reading.put(Operand { of, word });
            self.produce(word, operation, fields, true)?;
        }
        self.steps += 1;
        self.at.has_effect |= native.has_effect;
        self.made.inlined.push(method);
        Ok(())
    }

    /// Inlines `method`, or leaves all as it was.
    fn try_inlining(&mut self, method: MethodId, invocation: &Invocation<Term<'a>>) -> bool {
        let (m, callee) = (self.m, self.m.method(method));
        let is_short =
            m.code(method).is_some_and(|code| m.declaration(method).0.slice(code.code).len() <= INLINED_BYTES);
        if !is_short
            || callee.is_synchronized()
            || self.tables.has_traps_in(m, method)
            || callee.max_locals > INLINED_LOCALS
            || self.at.inlining == INLINED_LEVELS
        {
            return false;
        }
        let (mark, steps, gaps) = (self.made.mark(), self.steps, self.made.has_gaps);
        let saved =
            (self.at.conditions.clone(), self.at.non_null.len(), self.at.point, self.at.has_effect, self.last_written);
        let mut frame = Reading::new(self.reading.terms, Some(Current { m, method, pc: 0 }));
        frame.locals = self.reading.stack[self.reading.stack.len() - usize::from(callee.arguments)..].to_vec();
        if let (Some(this), Invocation::Constructor(_)) = (frame.locals.first_mut(), invocation) {
            this.of = if callee.initializes_receiver() { Type::Uninitialized } else { Type::Reference };
            frame.uninitialized_this = callee.initializes_receiver().then_some(this.word);
        }
        let invoker = std::mem::replace(&mut self.reading, frame);
        self.at.inlining += 1;
        let outcome =
            self.inline(method).and_then(|result| self.tables.is_verified(m, method).then_some(result).ok_or(Unfit));
        self.at.inlining -= 1;
        self.reading = invoker;
        let Ok(result) = outcome else {
            self.made.undo(mark);
            self.at.non_null.truncate(saved.1);
            (self.at.conditions, _, self.at.point, self.at.has_effect, self.last_written) = saved;
            (self.steps, self.made.has_gaps) = (steps, gaps);
            return false;
        };
        self.made.inlined.push(method);
        self.reading.resume(m, invocation);
        result.into_iter().for_each(|result| self.reading.put(result));
        true
    }

    /// Compiles the instructions of `method` up to its return, and gives its result.
    fn inline(&mut self, method: MethodId) -> Fit<Option<Entry<'a>>> {
        let bytecode = self
            .m
            .bytecode(method)
            .filter(|it| it.instructions.iter().all(|each| each.target().is_none()))
            .ok_or(Unfit)?;
        for (pc, &instruction) in (0..).zip(&bytecode.instructions) {
            self.steps += 1;
            self.read(instruction, pc).then_some(()).ok_or(Unfit)?;
            if let Some(&Event::Complete(result)) = self.reading.events.last() {
                self.reading.events.pop();
                return self.events().and_then(|_| self.test_conditions()).map(|()| result);
            }
            self.events()?;
        }
        Err(Unfit)
    }
}

/// The operands for running `native` on the arguments in these registers.
fn native_fields(native: Frameless, arguments: &[Register], result: Type) -> Fit<Fields> {
    let mut all = [0; NATIVE_ARGUMENTS];
    all.get_mut(..arguments.len()).ok_or(Unfit)?.copy_from_slice(arguments);
    let constant = all[2..].iter().rev().fold(0, |packed, &register| packed << 16 | u64::from(register));
    Ok(Fields { a: all[0], b: all[1], c: result as u16, constant, target: native.number, ..Fields::default() })
}

/// The code of a native method that the outside runs without a frame. It takes one step.
pub(crate) fn native(m: &Machine, method: MethodId, native: Frameless, notes: bool) -> Option<Code> {
    let Method { arguments, flags, returns, .. } = *m.method(method);
    let slots = argument_slots(m.signature(method).1, flags.is_static()).enumerate();
    let registers = Vec::from_iter(slots.filter(|slot| slot.1 != Type::None).map(|slot| register(slot.0)));
    let (arguments, fields) = (arguments.into(), native_fields(native, &registers, returns.computational_type()).ok()?);
    let op = |operation: Operation| Some(Op { handler: operation.handler()?, fields });
    let ops = Box::from_iter(
        [notes.then(|| noting(Operation::Native)), op(Operation::Native), op(Operation::HandBack)]
            .into_iter()
            .flatten(),
    );
    Some(Code {
        exits: vec![0; ops.len()].into(),
        ops,
        first_steps: 1,
        size: frame_size(arguments) as i32,
        after_arguments: register(arguments),
        method,
        points: [Point { pc: 0, paid: 1, stack: (0, 0), this_is_uninitialized: false }].into(),
        ..Code::default()
    })
}
