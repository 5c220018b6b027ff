//! Invoking a method and returning from it, for instructions and for the machine alike.
//!
//! JVMS §2.6, JVMS §2.11.8

use super::*;

/// The bytes of stack that loading, linking and initializing may use beyond a thread's limit.
const RESERVE: u64 = 64 << 10;

impl Machine {
    /// Invokes `method` on the arguments that lie on the operand stack of the current frame.
    ///
    /// JVMS §2.6, JLS §15.12.4.5
    pub(crate) fn invoke(&mut self, method: MethodId) -> Attempt<()> {
        let (callee, operands) = (self.method(method), self.thread.frames.top().operands());
        let first = operands.len().saturating_sub(callee.arguments.into());
        self.check_arguments(method, &operands[first..])?;
        self.check_stack()?;
        let mut arguments = Vec::with_capacity(callee.max_locals.into());
        arguments.extend_from_slice(&operands[first..]);
        self.thread.frames.top_mut().operands_mut().truncate(first);
        self.enter(method, arguments)
    }

    /// Makes a frame for `method`, whose first local variables are the `arguments`. The receiver of a constructor is
    /// not yet initialized, unless that is `Object`'s. A `synchronized` method then enters its monitor.
    ///
    /// JVMS §2.6, JVMS §2.11.10, JLS §15.12.4.5
    pub(crate) fn enter(&mut self, method: MethodId, mut arguments: Vec<Value>) -> Attempt<()> {
        let callee = *self.method(method);
        let receiver = arguments.first().and_then(|first| first.reference()).unwrap_or_default();
        let uninitialized_this = callee.initializes_receiver().then_some(receiver);
        uninitialized_this.into_iter().for_each(|this| arguments[0] = Value::Uninitialized(this));
        self.thread.frames.push(if callee.has_code {
            arguments.resize(callee.max_locals.into(), Value::None);
            let stack = Vec::with_capacity(callee.max_stack.into());
            Activation::Method(Frame { method, pc: 0, locals: arguments, stack, uninitialized_this })
        } else {
            Activation::Native(NativeFrame { method, arguments, returns: callee.returns, ..NativeFrame::default() })
        });
        self.report(Effect::Invoke(method));
        if !callee.is_synchronized() {
            return Ok(());
        }
        let object = if callee.flags.is_static() { self.mirror(callee.class) } else { receiver };
        self.enter_monitor(self.thread.frames.depth(), object, true)
    }

    /// Whether `frame` fits its method, as it does unless the state was read from a file that is wrong.
    pub(crate) fn is_well_formed(&self, frame: &Activation) -> bool {
        let method = (frame.method().0 < self.method_area.methods.count()).then(|| self.method(frame.method()));
        method.is_some_and(|method| match frame {
            Activation::Method(frame) => method.has_code && frame.locals.len() == method.max_locals.into(),
            _ => !method.has_code,
        })
    }

    /// The arguments must agree with the method's descriptor in number, type and order.
    ///
    /// JVMS §4.9.2
    #[inline]
    pub fn check_arguments(&self, method: MethodId, found: &[Value]) -> Attempt<()> {
        let Method { arguments, shape, .. } = *self.method(method);
        if found.len() == arguments.into() && shape.describes(found) { Ok(()) } else { self.check_each(method, found) }
    }

    fn check_each(&self, method: MethodId, found: &[Value]) -> Attempt<()> {
        let (Method { arguments, flags, .. }, (name, descriptor)) = (*self.method(method), self.signature(method));
        if found.len() < arguments.into() {
            return stuck(format!("the operand stack holds too few arguments for {name}{descriptor}"));
        }
        match argument_slots(descriptor, flags.is_static()).zip(found).position(|it| it.0 != it.1.type_of()) {
            Some(n) => stuck(format!("argument slot {n} holds {}, which does not fit {name}{descriptor}", found[n])),
            None => Ok(()),
        }
    }

    /// A thread whose frames fill its stack gets no further frame, except to make an exception. A task that has begun
    /// has a reserve, since an overflow in a class's initializer would leave the class unusable.
    ///
    /// JVMS §2.5.2, JVMS §6.3
    #[inline]
    pub(crate) fn check_stack(&self) -> Attempt<()> {
        if self.thread.frames.size() <= self.thread.stack_size { Ok(()) } else { self.check_reserve() }
    }

    fn check_reserve(&self) -> Attempt<()> {
        let Thread { frames, stack_size, .. } = &self.thread;
        let is_constructing = || frames.tasks().rev().any(|task| matches!(task, Task::Construct(_)));
        let has_reserve = frames.has_task() && frames.size() <= stack_size + RESERVE;
        if has_reserve || is_constructing() { Ok(()) } else { self.raise(Fault::StackOverflowError, Reason::StackFull) }
    }

    /// Completes the current invocation normally: exits its monitor, discards its frame, gives `result` to the invoker
    /// and moves that on.
    ///
    /// JVMS §2.6.4
    pub(crate) fn complete_normally(&mut self, result: Value) -> Attempt<()> {
        self.exit_monitors_of_frame(self.thread.frames.depth())?;
        let method = self.thread.frames.pop().method();
        self.report(Effect::Return(method, result));
        let (invoker, place) = (self.thread.frames.top(), self.thread.frames.top().operands().len());
        if matches!(invoker, Activation::Method(it) if place + result.width() > self.method(it.method).max_stack.into())
        {
            return stuck("the result must not grow the operand stack beyond max_stack");
        }
        let invoker = self.thread.frames.top_mut();
        result.slots().for_each(|slot| invoker.operands_mut().push(slot));
        match invoker {
            Activation::Method(frame) => frame.pc += 1,
            Activation::Native(frame) => frame.stage += 1,
            Activation::Task(frame) => frame.resume(),
        }
        if result.width() > 0 {
            self.report(Effect::Write(Location::Operand(place as u16), result));
        }
        Ok(())
    }
}

impl Method {
    /// Whether its receiver starts out uninitialized.
    ///
    /// JVMS §4.10.1.6
    pub fn initializes_receiver(&self) -> bool {
        self.role == Role::InstanceInitialization && self.class != ClassId::OBJECT
    }

    /// Whether invoking it enters a monitor. The flag means nothing on an initialization method.
    ///
    /// JVMS §2.11.10
    pub fn is_synchronized(&self) -> bool {
        self.flags.is_synchronized() && self.role == Role::Ordinary
    }
}
