//! The transition from one state to the next.
//!
//! A step of the current thread is one of these, whichever comes first:
//!
//! 1. its pending exception is made, or unwinds one frame;
//! 2. the task of its current frame advances;
//! 3. the native method of its current frame runs;
//! 4. one instruction executes.
//!
//! JVMS §2.11

mod actions;
mod dispatch;
mod exceptions;
mod fetch;
mod fusion;
mod shortcuts;
mod tasks;
pub(crate) mod threaded;

pub use actions::*;
pub use exceptions::*;

use crate::intrinsics::link_to_target;
use crate::machine::*;
use triomphe::Arc;

/// Why [`run`] has returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Pause {
    /// It has taken as many steps as it was allowed, or has come to a method that is watched.
    Reached,
    /// The step that it has begun needs an answer. [`Request::Schedule`] comes between two steps instead.
    Asks(Request),
    /// The machine has an [`Ending`].
    Ended,
}

/// Says which methods [`run`] stops in.
pub type Watch<'a> = Option<&'a dyn Fn(&Machine, MethodId) -> bool>;

/// Takes one step.
///
/// JVMS §2.11
pub fn step(s: State) -> (State, Pause) {
    let until = s.steps + 1;
    run(s, until, None)
}

/// Takes steps until `until` have been taken in all, or the current method is one that is watched. How a run is cut
/// into calls makes no difference to the states that it goes through.
pub fn run(mut s: State, until: u64, watch: Watch) -> (State, Pause) {
    loop {
        let method = s.thread.stack.frame.method;
        if s.ending.is_some() {
            return (s, Pause::Ended);
        }
        if s.steps >= s.scheduler.turn_ends || s.thread.activity != Activity::Runnable {
            return (s, Pause::Asks(Request::Schedule));
        }
        if s.steps >= until || watch.is_some_and(|is_watched| is_watched(&s, method)) {
            return (s, Pause::Reached);
        }
        let outcome = if s.thread.pending_exception.is_none() && has_code(&mut s, method) {
            let (next, outcome) = fetch::execute_instructions(s, until, watch);
            s = next;
            outcome
        } else if is_native(&s, method) {
            s.steps += 1;
            return (s, Pause::Asks(Request::Native));
        } else {
            s.steps += 1;
            step_without_instruction(&mut s)
        };
        if outcome.is_err()
            && let Some(request) = settle(&mut s, outcome)
        {
            return (s, Pause::Asks(request));
        }
    }
}

/// Whether `method` has instructions. They are decoded when this is first asked.
#[inline]
fn has_code(m: &mut Machine, method: MethodId) -> bool {
    if threaded::of(&m.method_area.code.0, method).is_some() {
        return true;
    }
    let is_native = m.method(method).flags.is_native();
    !is_native && m.bytecode(method).map(|code| threaded::install(m, method, code)).is_some()
}

#[inline]
fn is_native(m: &Machine, method: MethodId) -> bool {
    let Method { flags, role, .. } = *m.method(method);
    flags.is_native() && role != Role::SignaturePolymorphic && m.thread.pending_exception.is_none()
}

fn step_without_instruction(m: &mut Machine) -> Attempt<()> {
    match (m.thread.pending_exception.take(), m.thread.stack.frame.method) {
        (Some(Pending::Raised(exception)), _) => construct(m, exception),
        (Some(Pending::Thrown(exception)), _) => unwind(m, exception),
        (None, MethodId::TASK) => tasks::continue_task(m),
        (None, MethodId::NONE) => Abrupt::Ask(Request::Work).into(),
        (None, method) if m.method(method).role == Role::SignaturePolymorphic => link_to_target(m),
        (None, method) => stuck(format!("{} must have code to be invoked", m.describe_method(method))),
    }
}

/// Does what follows from a step that stopped short. If that needs an answer from outside, this is the request, and
/// the outcome of answering it is to be settled in turn.
pub fn settle(m: &mut Machine, mut outcome: Attempt<()>) -> Option<Request> {
    while let Err(abrupt) = outcome {
        outcome = Ok(());
        match *abrupt {
            Abrupt::Raise(exception) => m.thread.pending_exception = Some(Pending::Raised(Box::new(exception))),
            Abrupt::Throw(exception) => m.thread.pending_exception = Some(Pending::Thrown(exception)),
            Abrupt::Perform(task) => outcome = m.check_stack().map(|()| m.begin_task(task)),
            Abrupt::Collect(bytes) => outcome = m.make_room(bytes).map(|()| m.thread.retrying = true),
            Abrupt::Call(method, arguments) => outcome = call(m, method, arguments),
            Abrupt::Suspend => {}
            Abrupt::Ask(request) => return Some(request),
            Abrupt::End(ending) => m.ending = Some(Arc::new(ending)),
        }
    }
    None
}

fn call(m: &mut Machine, method: MethodId, arguments: Vec<Value>) -> Attempt<()> {
    m.check_stack()?;
    arguments.into_iter().for_each(|argument| m.thread.stack.push_extra(argument));
    m.thread.retrying = false;
    m.invoke(method, m.stage())
}

/// Returns `result` from the native method of the current frame.
///
/// JVMS §2.6.4, JVMS §5.6
#[inline]
pub fn return_from_native(m: &mut Machine, result: Value) -> Attempt<()> {
    m.leave_frame()?;
    m.thread.retrying = false;
    if result.slots().all(|slot| m.thread.stack.push([slot]).is_some()) { Ok(()) } else { m.no_room_for_result() }
}
