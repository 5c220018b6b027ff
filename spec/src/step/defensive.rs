//! The rules, read as what to do to a state. This machine is *defensive*: it checks the type of every operand, and is
//! stuck where verification would have refused the code.
//!
//! JVMS §2.11, JVMS §6.1

use crate::classfile::Target;
use crate::instructions::*;
use crate::linking::{Current, initialize};
use crate::machine::words::Bits;
use crate::machine::*;

/// Fetches the instruction at `pc`, and applies its rule. Execution must not run past the end of the code.
///
/// JVMS §2.11, JVMS §4.9.2
pub(super) fn execute_instruction(m: &mut Machine, method: MethodId, pc: u32) -> Attempt<()> {
    m.thread.retrying = false;
    let Some(instruction) = m.fetch(method, pc) else {
        return stuck("execution must not run past the end of the code");
    };
    let height = m.thread.frames.top().operands().len() as u32;
    let mut s = execute(Defensive { m, height, next: pc + 1 }, instruction)?;
    if s.next != ANOTHER_FRAME {
        s.settle_stack();
        s.frame().pc = s.next;
    }
    Ok(())
}

/// A machine in the middle of a rule. What is popped stays in the frame until something is pushed or the rule has
/// ended, so a rule that stops short leaves the frame as it was.
struct Defensive<'a> {
    m: &'a mut Machine,
    /// How many entries of the operand stack have not been popped.
    height: u32,
    /// The instruction that follows.
    next: u32,
}

/// Stands for the instruction that follows an invocation or a return.
const ANOTHER_FRAME: u32 = u32::MAX;

impl Defensive<'_> {
    #[inline]
    fn frame(&mut self) -> &mut Frame {
        let Activation::Method(frame) = self.m.thread.frames.top_mut() else { unreachable!("a method is current") };
        frame
    }

    #[inline]
    fn settle_stack(&mut self) {
        let height = self.height as usize;
        self.frame().stack.truncate(height);
    }

    /// The value that ends under `depth` other entries of the operand stack, and its place.
    #[inline(always)]
    fn operand(&mut self, depth: usize, wanted: Wanted) -> Attempt<(u32, Any<Self>)> {
        let end = (self.height as usize).wrapping_sub(depth);
        let stack = self.frame().stack.get(..end).unwrap_or_default();
        let (&[.., value, Value::None] | &[.., value]) = stack else { return Err(unfit_operand(wanted, None)) };
        if !wanted.accepts(value.type_of()) {
            return Err(unfit_operand(wanted, Some(value)));
        }
        let place = (end - value.width()) as u32;
        self.m.report(Effect::Read(Location::Operand(place as u16), value));
        Ok((place, value.operand()))
    }

    /// The rule has made another frame current, whose thread may now have to wait for a monitor.
    fn leave(self, outcome: Attempt<()>) -> Step<Self> {
        match outcome {
            Err(abrupt) if !matches!(*abrupt, Abrupt::Suspend) => Err(abrupt),
            _ => Ok(Defensive { next: ANOTHER_FRAME, ..self }),
        }
    }
}

impl Jvm for Defensive<'_> {
    type Word = Bits;

    #[inline]
    fn peek(mut self, depth: usize, wanted: Wanted) -> With<Self, Any<Self>> {
        self.operand(depth, wanted).map(|(_, value)| (self, value))
    }

    #[inline(always)]
    fn pop(mut self, wanted: Wanted) -> With<Self, Any<Self>> {
        self.operand(0, wanted).map(|(height, value)| (Defensive { height, ..self }, value))
    }

    #[inline(always)]
    fn push(mut self, value: impl Into<Any<Self>>) -> Step<Self> {
        let (value, method) = (value.into().value(), self.frame().method);
        let height = self.height + value.width() as u32;
        if height > self.m.method(method).max_stack.into() {
            return stuck("the operand stack must not grow beyond max_stack");
        }
        self.settle_stack();
        value.slots().for_each(|slot| self.frame().stack.push(slot));
        self.m.report(Effect::Write(Location::Operand(self.height as u16), value));
        Ok(Defensive { height, ..self })
    }

    #[inline(always)]
    fn local(mut self, index: u16, wanted: Wanted) -> With<Self, Any<Self>> {
        let found = self.frame().locals.get(usize::from(index)).copied();
        let Some(value) = found.filter(|value| wanted.accepts(value.type_of())) else {
            return Err(unfit_local(index, wanted, found));
        };
        self.m.report(Effect::Read(Location::Local(index), value));
        Ok((self, value.operand()))
    }

    #[inline]
    fn set_local(mut self, index: u16, value: impl Into<Any<Self>>) -> Step<Self> {
        let value = value.into().value();
        if !set_local(&mut self.frame().locals, index.into(), value) {
            return stuck("the local variable must lie within max_locals");
        }
        self.m.report(Effect::Write(Location::Local(index), value));
        Ok(self)
    }

    #[inline]
    fn raise_if(self, condition: Truth<Self>, class: Fault, why: Check<Bits>) -> Step<Self> {
        if condition.get() { self.m.raise(class, Reason::Operand(why)) } else { Ok(self) }
    }

    #[inline]
    fn require(self, condition: impl Into<Truth<Self>>, what: &'static str) -> Step<Self> {
        if condition.into().get() { Ok(self) } else { stuck(what) }
    }

    #[inline]
    fn require_instance(self, objectref: Reference<Self>, class: ClassId) -> Step<Self> {
        let objectref = objectref.get();
        if self.m.is_instance(objectref, class) { Ok(self) } else { Err(unfit_object(self.m, objectref, class)) }
    }

    #[inline]
    fn link_if<T: Default>(mut self, needed: Truth<Self>, half: impl FnOnce(Current) -> Attempt<T>) -> With<Self, T> {
        let &mut Frame { method, pc, .. } = self.frame();
        let linked = if needed.get() { half(Current { m: self.m, method, pc })? } else { T::default() };
        Ok((self, linked))
    }

    fn initialize(self, class: ClassId) -> Step<Self> {
        initialize(self.m, class).map(|()| self)
    }

    #[inline]
    fn ask(&self, question: Question, objectref: Reference<Self>, other: Reference<Self>) -> Bits {
        Bits(question.answer(self.m, objectref.get(), other.get()))
    }

    #[inline]
    fn read(self, variable: Variable<Bits>) -> With<Self, Any<Self>> {
        let value = self.m.read(variable.into());
        self.m.report(Effect::Read(variable.into(), value));
        Ok((self, value.operand()))
    }

    #[inline]
    fn write(self, variable: Variable<Bits>, value: Any<Self>) -> Step<Self> {
        self.m.write(variable.into(), value.value());
        Ok(self)
    }

    fn obtain(self, object: Object<Bits>) -> With<Self, Reference<Self>> {
        let objectref = object.obtain(self.m)?;
        Ok((self, objectref.into()))
    }

    fn enter_monitor(self, objectref: Reference<Self>) -> Step<Self> {
        // A thread that must wait has taken its step all the same.
        _ = self.m.enter_monitor(self.m.thread.frames.depth(), objectref.get(), false);
        Ok(self)
    }

    fn exit_monitor(self, objectref: Reference<Self>) -> Step<Self> {
        self.m.exit_monitor(self.m.thread.frames.depth(), objectref.get()).map(|()| self)
    }

    #[inline]
    fn jump_if(self, condition: Truth<Self>, target: Target) -> Step<Self> {
        match target {
            _ if !condition.get() => Ok(self),
            Target::INVALID => stuck("the target of a jump must be the start of an instruction of the method"),
            Target(next) => Ok(Defensive { next, ..self }),
        }
    }

    fn switch(
        self,
        key: Int<Self>,
        count: usize,
        case: impl Fn(usize) -> (i32, Target),
        default: Target,
    ) -> Step<Self> {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if case(middle).0 < key.get() { (middle + 1, high) } else { (low, middle) };
        }
        self.jump(if low < count && case(low).0 == key.get() { case(low).1 } else { default })
    }

    fn return_address(&self) -> Any<Self> {
        Value::ReturnAddress(self.next).operand()
    }

    fn jump_to_address(self, address: Any<Self>) -> Step<Self> {
        self.jump(Target(address.word.0 as u32))
    }

    fn throw(self, objectref: Reference<Self>) -> Step<Self> {
        Abrupt::Throw(objectref.get()).into()
    }

    fn invoke(mut self, invocation: Invocation<Bits>) -> Step<Self> {
        let outcome = match invocation {
            Invocation::Static(method) => self.m.invoke(method),
            Invocation::Selected(selection, objectref) => {
                let method = selection.method_for(self.m, self.m.heap.class_of(objectref.get()))?;
                self.m.invoke(method)
            }
            Invocation::Constructor(method) => {
                self.m.check_stack()?;
                let arguments = self.m.method(method).arguments;
                mark_initialized(self.frame(), arguments.into());
                self.m.invoke(method)
            }
            Invocation::Invoker(Callee { method, appendix, .. }) => {
                self.m.check_stack()?;
                let appendix = (appendix != Global::NULL).then(|| Value::Reference(self.m.global(appendix)));
                self.frame().stack.extend(appendix);
                self.m.invoke(method)
            }
            Invocation::Linker(callee) => crate::intrinsics::invoke_linker(self.m, callee),
        };
        self.leave(outcome)
    }

    fn complete(self, result: Option<Any<Self>>) -> Step<Self> {
        let outcome = self.m.complete_normally(result.map_or(Value::None, Operand::value));
        self.leave(outcome)
    }

    fn uninitialized_this(&self) -> Option<Reference<Self>> {
        let Activation::Method(frame) = self.m.thread.frames.top() else { return None };
        frame.uninitialized_this.map(Ref::into)
    }
}

impl From<Variable<Bits>> for Location {
    #[inline]
    fn from(variable: Variable<Bits>) -> Location {
        match variable {
            Variable::Static(field) => Location::Static(field),
            Variable::Field(objectref, field) => Location::Field(objectref.get(), field),
            Variable::Component(arrayref, index, _) => Location::Component(arrayref.get(), index.get() as u32),
        }
    }
}

impl Object<Bits> {
    /// Gives or makes the object in a state.
    pub fn obtain(&self, m: &mut Machine) -> Attempt<Ref> {
        let count = |count: &Typed<i32, Bits>| count.get() as u32;
        let new = match *self {
            Object::Mirror(class) => return Ok(m.mirror(class)),
            Object::Resolved(global) => return Ok(m.global(global)),
            Object::Instance(class) => {
                m.heap.reserve(m.class(class).instance_size()).map(|()| m.new_instance(class))?
            }
            Object::Array(component, length) => m.new_arrays(component, &[count(&length)])?,
            Object::Arrays(component, ref counts) => {
                m.new_arrays(component, &Vec::from_iter(counts.iter().map(count)))?
            }
        };
        m.report(Effect::Allocate(new));
        Ok(new)
    }
}

/// Makes every copy of the receiver, which is the first of so many `arguments`, a reference to an initialized object.
///
/// JVMS §4.10.2.4
fn mark_initialized(frame: &mut Frame, arguments: usize) {
    let Value::Uninitialized(receiver) = frame.stack[frame.stack.len() - arguments] else { return };
    let copies = frame.locals.iter_mut().chain(&mut frame.stack).filter(|it| **it == Value::Uninitialized(receiver));
    copies.for_each(|copy| *copy = Value::Reference(receiver));
    frame.uninitialized_this.take_if(|this| *this == receiver);
}

fn described(wanted: Wanted) -> &'static str {
    match wanted {
        Wanted::Exactly(Type::Int) => "an int",
        Wanted::Exactly(Type::Long) => "a long",
        Wanted::Exactly(Type::Float) => "a float",
        Wanted::Exactly(Type::Double) => "a double",
        Wanted::Exactly(Type::ReturnAddress) => "a returnAddress",
        Wanted::Exactly(_) => "null or a reference to an initialized object",
        Wanted::AnyReference => "a reference",
        Wanted::ReferenceOrAddress => "a reference or a returnAddress",
        Wanted::Category1 => "a value of category 1",
        Wanted::Anything => "a value",
    }
}

fn broken(condition: String) -> Box<Abrupt> {
    Box::new(Abrupt::End(Ending::Stuck(condition)))
}

fn unfit_operand(wanted: Wanted, found: Option<Value>) -> Box<Abrupt> {
    let found = found.map_or("the operand stack has run out".into(), |found| format!("found {found}"));
    broken(format!("the operand must be {}, but {found}", described(wanted)))
}

fn unfit_local(index: u16, wanted: Wanted, found: Option<Value>) -> Box<Abrupt> {
    broken(match found {
        Some(found) => format!("local variable {index} must hold {}, but holds {found}", described(wanted)),
        None => format!("local variable {index} must lie within max_locals"),
    })
}

fn unfit_object(m: &Machine, objectref: Ref, class: ClassId) -> Box<Abrupt> {
    let (wanted, found) = (m.class(class).java_name(), m.class(m.heap.class_of(objectref)).java_name());
    broken(format!("objectref must be an instance of {wanted}, and is one of {found}"))
}
