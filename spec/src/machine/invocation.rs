//! Invoking a method and returning from it, for instructions and for the machine alike.
//!
//! JVMS §2.6, JVMS §2.11.8

use super::*;

/// The bytes of stack that loading, linking and initializing may use beyond a thread's limit.
const RESERVE: u64 = 64 << 10;

impl Machine {
    /// Invokes `method` on the arguments that lie on the operand stack: checks them, makes a frame of them and, if the
    /// method is `synchronized`, enters its monitor. The invoker stays at its instruction or stage `at`.
    ///
    /// JVMS §2.6, JLS §15.12.4.5
    #[inline(always)]
    pub(crate) fn invoke(&mut self, method: MethodId, at: u32) -> Attempt<()> {
        let (callee, Thread { stack, stack_size, .. }) = (self.method(method), &self.thread);
        let fits = matches!(stack.top_slots(callee.arguments.into()), Some(slots) if has_shape(slots, callee.shape));
        let has_room = fits && stack.bytes() <= *stack_size && stack.has_room_for(callee.layout(method));
        if has_room { self.make_frame(method, at) } else { self.invoke_with_care(method, fits, at) }
    }

    #[cold]
    #[inline(never)]
    fn invoke_with_care(&mut self, method: MethodId, arguments_fit: bool, at: u32) -> Attempt<()> {
        if !arguments_fit {
            self.check_arguments(method)?;
        }
        self.check_stack()?;
        self.make_frame(method, at)
    }

    #[inline(always)]
    fn make_frame(&mut self, method: MethodId, at: u32) -> Attempt<()> {
        let callee = self.method_area.methods.get(method.0);
        self.thread.stack.push_frame(at, callee.layout(method));
        self.begin(&{ *callee })
    }

    /// Does what is left when the frame for `callee` has become current.
    #[inline(always)]
    pub(crate) fn begin(&mut self, callee: &Method) -> Attempt<()> {
        if callee.role == Role::InstanceInitialization && callee.class != ClassId::OBJECT {
            let stack = &mut self.thread.stack;
            stack.set_local(0, AnyRef::new(Tag::UninitializedThis, stack.local(0).unwrap_or(Ref::NULL)));
            stack.frame.this_uninitialized = true;
        }
        if callee.flags.is_synchronized() { self.enter_monitor_of_method() } else { Ok(()) }
    }

    #[inline(never)]
    fn enter_monitor_of_method(&mut self) -> Attempt<()> {
        let Method { class, flags, role, .. } = *self.method(self.thread.stack.frame.method);
        if role != Role::Ordinary {
            return Ok(());
        }
        let object =
            if flags.is_static() { self.mirror(class) } else { self.thread.stack.local(0).unwrap_or_default() };
        self.enter_monitor(object, true)
    }

    /// The arguments must agree with the method's descriptor in number, type and order.
    #[cold]
    #[inline(never)]
    fn check_arguments(&self, method: MethodId) -> Attempt<()> {
        let Method { arguments, flags, .. } = *self.method(method);
        let (name, descriptor) = self.signature(method);
        let Some(found) = self.thread.stack.top_slots(arguments.into()) else {
            return stuck(format!("the operand stack holds too few arguments for {name}{descriptor}"));
        };
        let wanted = argument_slots(descriptor, flags.is_static());
        match wanted.zip(found).position(|(wanted, found)| wanted.tag() != found.tag()) {
            Some(place) => {
                let found = Value::read(&found[place..]);
                stuck(format!("argument slot {place} holds {found}, which does not fit {name}{descriptor}"))
            }
            None => Ok(()),
        }
    }

    /// A thread whose frames fill its stack gets no further frame, except to make an exception. A task that has begun
    /// has a reserve, since an overflow in a class's initializer would leave the class unusable.
    ///
    /// JVMS §2.5.2, JVMS §6.3
    #[inline(always)]
    pub(crate) fn check_stack(&self) -> Attempt<()> {
        #[cold]
        #[inline(never)]
        fn overflow(thread: &Thread) -> Attempt<()> {
            let constructing = thread.tasks.iter().rev().any(|task| matches!(task, Task::Construct(_)));
            let has_reserve = !thread.tasks.is_empty() && thread.stack.bytes() <= thread.stack_size + RESERVE;
            if constructing || has_reserve { Ok(()) } else { Exception::new(Fault::StackOverflowError).raise() }
        }
        if self.thread.stack.bytes() > self.thread.stack_size { overflow(&self.thread) } else { Ok(()) }
    }

    /// Completes the current invocation normally: exits its monitor, discards its frame, and moves the invoker on.
    ///
    /// JVMS §2.6.4
    #[inline(always)]
    pub(crate) fn leave_frame(&mut self) -> Attempt<()> {
        if self.thread.stack.frame.has_locked {
            self.exit_monitors_of_frame()?;
        }
        self.thread.stack.pop_frame(1);
        Ok(())
    }

    /// A result has no place on the operand stack of the invoker, which is left stuck at its invocation.
    #[cold]
    pub(crate) fn no_room_for_result(&mut self) -> Attempt<()> {
        self.thread.stack.frame.index -= 1;
        self.ending =
            Some(Arc::new(Ending::Stuck("the result must not grow the operand stack beyond max_stack".into())));
        Abrupt::Suspend.into()
    }
}

impl Method {
    #[inline(always)]
    pub(crate) fn layout(&self, method: MethodId) -> Layout {
        let (max_locals, max_stack) = (self.max_locals.into(), self.max_stack.into());
        Layout {
            method,
            pool: self.pool,
            arguments: self.arguments.into(),
            max_locals,
            max_stack,
            returns: self.returns,
        }
    }
}
