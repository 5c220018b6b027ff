//! The words that rules are written in. Each takes the state, checks what it needs, and gives the state back.

use super::broken::Broken;
use super::*;
use crate::classfile::Target;
use std::panic::Location;

/// The result of a rule: the next state, or the state in which the rule stopped short.
pub type Step = Result<State, Stopped>;

/// The result of a part of a rule that also yields a `T`.
pub type With<T> = Result<(State, T), Stopped>;

/// A state in which a rule stopped short.
#[derive(Debug)]
pub struct Stopped(pub(crate) State);

impl Stopped {
    /// Why the rule stopped short.
    pub fn reason(mut self) -> Option<Box<Abrupt>> {
        self.0.take_abrupt()
    }
}

/// Notes on the instruction whose rule is running. Between steps there are none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Running {
    /// The top of the operand stack before the rule began.
    pub top: u32,
    /// Why the rule has stopped short.
    pub abrupt: Option<Box<Abrupt>>,
    /// The same, if it is one of the common checks.
    pub broken: Option<Broken>,
}

impl State {
    /// Why the last rule has stopped short, if it has.
    #[inline]
    pub(crate) fn take_abrupt(&mut self) -> Option<Box<Abrupt>> {
        match self.running.0.broken.take() {
            Some(broken) => broken.outcome(self.thread.stack.current()).err(),
            None => self.running.0.abrupt.take(),
        }
    }

    #[inline(always)]
    fn broken(mut self, check: Broken) -> Stopped {
        std::hint::cold_path();
        self.running.0.broken = Some(check);
        Stopped(self)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn stop(mut self, abrupt: Box<Abrupt>) -> Stopped {
        self.running.0.abrupt = Some(abrupt);
        Stopped(self)
    }

    /// Applies a procedure that may stop short.
    #[inline(always)]
    pub(crate) fn attempt<T>(mut self, procedure: impl FnOnce(&mut Machine) -> Attempt<T>) -> With<T> {
        match procedure(&mut self) {
            Ok(result) => Ok((self, result)),
            Err(abrupt) => Err(self.stop(abrupt)),
        }
    }

    /// Applies a procedure that may stop short and yields nothing.
    #[inline(always)]
    pub(crate) fn perform(self, procedure: impl FnOnce(&mut Machine) -> Attempt<()>) -> Step {
        self.attempt(procedure).map(|(s, ())| s)
    }

    /// Makes a new exception of `class` pending.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn raise<T>(self, class: Fault, message: impl Into<String>) -> Result<T, Stopped> {
        Err(self.raised(class, Some(message)))
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(crate) fn raised(self, class: Fault, message: Option<impl Into<String>>) -> Stopped {
        let argument = message.map_or(Argument::None, |message| Argument::Message(message.into()));
        self.stop(Box::new(Abrupt::Raise(Exception { argument, ..Exception::new(class) })))
    }

    /// Makes a new exception of `class` pending, with a message that depends on the state.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn raise_with<T>(self, class: Fault, message: impl FnOnce(&Machine) -> String) -> Result<T, Stopped> {
        #[cold]
        #[inline(never)]
        #[track_caller]
        fn raised(s: State, class: Fault, message: impl FnOnce(&Machine) -> String) -> Stopped {
            let message = message(&s);
            s.raised(class, Some(message))
        }
        Err(raised(self, class, message))
    }

    /// Raises `NullPointerException` if `objectref` is `null`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn non_null(self, objectref: Ref) -> Step {
        if objectref.is_null() { Err(self.broken(Broken::Null(Location::caller()))) } else { Ok(self) }
    }

    /// Raises an exception of `class` for an `index` that is not below `length`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn out_of_bounds<T>(self, class: Fault, index: i32, length: usize) -> Result<T, Stopped> {
        Err(self.broken(Broken::Index(Location::caller(), class, index, length as u32)))
    }

    /// The machine is stuck unless `condition` holds.
    ///
    /// JVMS §6.1
    #[inline(always)]
    pub(crate) fn require(self, condition: bool, what: &'static str) -> Step {
        if condition { Ok(self) } else { Err(self.stuck(what)) }
    }

    /// The machine is stuck unless `objectref`, which is not `null`, is an instance of `class`.
    #[inline(always)]
    pub(crate) fn require_instance(mut self, objectref: Ref, class: ClassId) -> Step {
        #[cold]
        #[inline(never)]
        fn mismatch(s: State, objectref: Ref, class: ClassId) -> Stopped {
            let (wanted, found) = (s.class(class).java_name(), s.class(s.heap.class_of(objectref)).java_name());
            s.stuck_with(format!("objectref must be an instance of {wanted}, and is one of {found}"))
        }
        if self.is_instance(objectref, class) { Ok(self) } else { Err(mismatch(self, objectref, class)) }
    }

    /// The machine is stuck, since `condition` does not hold.
    #[inline(always)]
    pub(crate) fn stuck(self, condition: &'static str) -> Stopped {
        self.broken(Broken::Condition(condition))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn stuck_with(self, condition: String) -> Stopped {
        self.stop(Box::new(Abrupt::End(Ending::Stuck(condition))))
    }

    /// Pops a `T` off the operand stack.
    #[inline(always)]
    pub(crate) fn pop<T: Operand>(mut self) -> With<T> {
        match self.thread.stack.pop() {
            Some(value) => Ok((self, value)),
            None => Err(self.broken(Broken::Operand(0, &T::NAME))),
        }
    }

    /// The `T` that lies under `depth` other slots of the operand stack.
    #[inline(always)]
    pub(crate) fn peek<T: Operand>(self, depth: usize) -> With<T> {
        match self.thread.stack.peek(depth) {
            Some(value) => Ok((self, value)),
            None => Err(self.broken(Broken::Operand(depth as u16, &T::NAME))),
        }
    }

    #[inline(always)]
    pub(crate) fn pop_int(self) -> With<i32> {
        self.pop()
    }

    #[inline(always)]
    pub(crate) fn pop_long(self) -> With<i64> {
        self.pop()
    }

    #[inline(always)]
    pub(crate) fn pop_float(self) -> With<f32> {
        self.pop()
    }

    #[inline(always)]
    pub(crate) fn pop_double(self) -> With<f64> {
        self.pop()
    }

    #[inline(always)]
    pub(crate) fn pop_reference(self) -> With<Ref> {
        self.pop()
    }

    /// Pops `value2` and then `value1`, and yields them in the order in which they were pushed.
    #[inline(always)]
    pub(crate) fn pop_two<T: Operand>(self) -> With<(T, T)> {
        let (s, value2) = self.pop()?;
        let (s, value1) = s.pop()?;
        Ok((s, (value1, value2)))
    }

    /// Pops a value that a field of `kind` can hold.
    #[inline(always)]
    pub(crate) fn pop_value(self, kind: Kind) -> With<Value> {
        match kind {
            Kind::Reference => self.pop_reference().map(|(s, value)| (s, value.into())),
            Kind::Long => self.pop_long().map(|(s, value)| (s, value.into())),
            Kind::Double => self.pop_double().map(|(s, value)| (s, value.into())),
            Kind::Float => self.pop_float().map(|(s, value)| (s, value.into())),
            _ => self.pop_int().map(|(s, value)| (s, value.into())),
        }
    }

    /// Pushes `value` onto the operand stack.
    #[inline(always)]
    pub(crate) fn push<T: Operand>(mut self, value: T) -> Step {
        match self.thread.stack.push(value) {
            Some(()) => Ok(self),
            None => Err(self.broken(Broken::Overflow)),
        }
    }

    /// Pushes the value of a field, or the result of a method if it has one.
    #[inline(always)]
    pub(crate) fn push_value(self, value: Value) -> Step {
        match value {
            Value::Int(value) => self.push(value),
            Value::Long(value) => self.push(value),
            Value::Float(value) => self.push(value),
            Value::Double(value) => self.push(value),
            Value::Reference(value) => self.push(value),
            Value::None | Value::Uninitialized(_) | Value::ReturnAddress(_) => Ok(self),
        }
    }

    /// The `T` in local variable `index`.
    #[inline(always)]
    pub(crate) fn local<T: Operand>(self, index: u16) -> With<T> {
        match self.thread.stack.local(index.into()) {
            Some(value) => Ok((self, value)),
            None => Err(self.broken(Broken::Local(index, &T::NAME))),
        }
    }

    /// Sets local variable `index`, and the next one too for a `long` or `double`.
    #[inline(always)]
    pub(crate) fn set_local<T: Operand>(mut self, index: u16, value: T) -> Step {
        let fits = self.thread.stack.set_local(index.into(), value).is_some();
        self.require(fits, "the local variable must lie within max_locals")
    }

    /// The instruction after the one whose rule is running, which is where the `pc` already points.
    #[inline(always)]
    pub(crate) fn next_instruction(&self) -> u32 {
        self.thread.stack.frame.index
    }

    /// Continues at `target`.
    #[inline(always)]
    pub(crate) fn jump(self, target: Target) -> Step {
        let is_valid = target != Target::INVALID;
        let mut s = self.require(is_valid, "the target of a jump must be the start of an instruction of the method")?;
        s.thread.stack.frame.index = target.0;
        Ok(s)
    }

    /// Continues at `target` if `condition` holds, and otherwise at the next instruction.
    #[inline(always)]
    pub(crate) fn jump_if(self, condition: bool, target: Target) -> Step {
        if condition { self.jump(target) } else { Ok(self) }
    }

    /// Invokes `method` on behalf of the instruction whose rule is running.
    #[inline(always)]
    pub(crate) fn invoke(mut self, method: MethodId) -> Step {
        let at = self.next_instruction() - 1;
        match Machine::invoke(&mut self, method, at) {
            Ok(()) => Ok(self),
            Err(abrupt) => Err(self.stop(abrupt)),
        }
    }
}
