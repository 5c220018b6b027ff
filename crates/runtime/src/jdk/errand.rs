//! Work that a debugger has a machine do apart from its program. The machine is then fit for no more than further
//! errands, so it is done on a clone.

use super::{Stop, Vm};
use crate::model::linking::{initialize, select_for_object};
use crate::model::machine::*;
use crate::model::step::CAUGHT;

/// Something to make or invoke.
#[derive(Clone, Debug)]
pub enum Errand {
    /// Makes a `String`.
    String(String),
    /// Makes an array with this component type and length.
    Array(ClassId, usize),
    /// Gives the `Class` object.
    Mirror(ClassId),
    /// Initializes a class in this thread.
    Initialize(ThreadId, ClassId),
    /// Invokes a method of an initialized class in this thread.
    Invoke(ThreadId, MethodId, Vec<Value>),
    /// The same with the method that the first argument selects.
    InvokeVirtual(ThreadId, MethodId, Vec<Value>),
    /// The same with a constructor, on a new instance, which is the result.
    Construct(ThreadId, MethodId, Vec<Value>),
}

impl Vm {
    /// Gives the result of `errand`, or the exception that it has thrown, unless it has not ended within `steps`. A
    /// thread keeps its monitors for it, and others run only when that one cannot.
    pub fn run_errand(&mut self, errand: Errand, steps: u64) -> Option<Result<Value, Ref>> {
        let value = match errand {
            Errand::String(text) => self.new_string(&text).into(),
            Errand::Array(component, length) => self.with_call(|c| c.new_array(component, length)).into(),
            Errand::Mirror(class) => self.with_call(|c| c.mirror(class)).into(),
            Errand::Initialize(thread, class) => return self.carry_out(thread, steps, |m| initialize(m, class)),
            Errand::Invoke(thread, method, arguments) => {
                return self.carry_out(thread, steps, |_| Abrupt::Call(method, arguments).into());
            }
            Errand::InvokeVirtual(thread, method, arguments) => {
                let receiver = Ref::from_value(*arguments.first()?)?;
                return self.carry_out(thread, steps, |m| {
                    Abrupt::Call(select_for_object(m, receiver, method)?, arguments).into()
                });
            }
            Errand::Construct(thread, constructor, arguments) => {
                return self.carry_out(thread, steps, |m| {
                    let object = m.new_instance(m.method(constructor).class);
                    m.keep(object);
                    Abrupt::Call(constructor, [vec![object.into()], arguments].concat()).into()
                });
            }
        };
        Some(Ok(value))
    }

    fn carry_out(
        &mut self,
        thread: ThreadId,
        steps: u64,
        begin: impl FnOnce(&mut Machine) -> Attempt<()>,
    ) -> Option<Result<Value, Ref>> {
        self.thread_by_id(thread)?;
        self.platform.script.abandon();
        self.with_call(|c| {
            c.ending = None;
            c.set_activity(thread, Activity::Runnable);
        });
        self.switch_to(thread);
        self.answer(|c| {
            let me = &mut c.thread;
            (me.frames, me.pending_exception) = (Frames::new(NativeFrame::default()), None);
            me.locks.clear();
            begin(c)
        });
        let limit = self.steps + steps;
        let is_back = |m: &Machine, method| {
            method == MethodId::NONE && m.thread.id == thread && m.thread.pending_exception.is_none()
        };
        while self.run_thread(limit, Some(&is_back)) == Stop::Descheduled {
            if self.is_enabled(thread) { self.switch_to(thread) } else { self.schedule() }
        }
        is_back(self, self.thread.frames.top().method()).then(|| match self.stage() >= CAUGHT {
            true => Err(self.kept(0)),
            false => Ok(self.thread.frames.top().operand_values().next().unwrap_or_default()),
        })
    }
}
