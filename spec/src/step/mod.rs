//! The transitions from one state to the next. These are all: [`step`], [`answer`], [`edit`], [`shortcut`] and
//! [`collect`].
//!
//! JVMS §2.11

mod actions;
mod defensive;
mod edits;
mod exceptions;
mod tasks;

pub use actions::*;
pub use edits::*;
pub use exceptions::*;
pub use tasks::continue_task;

use crate::intrinsics::link_to_target;
use crate::machine::*;
use triomphe::Arc;

/// The next state, and what the machine must be told before it can go on.
pub type Transition = (State, Option<Box<Request>>);

/// Takes one step of the current thread. That is one of these, whichever comes first:
///
/// 1. its pending exception is made, or unwinds one frame;
/// 2. one instruction executes;
/// 3. the task of its current frame advances;
/// 4. the native method of its current frame runs, which takes an [`answer`].
///
/// A machine that has ended stays as it is. So does one whose thread may not go on, until another is chosen.
///
/// JVMS §2.11
#[inline]
pub fn step(mut s: State) -> Transition {
    let m = &mut *s.0;
    if m.ending.is_some() {
        return (s, None);
    }
    if m.must_choose() {
        return (s, Some(Box::new(Request::Schedule)));
    }
    m.steps += 1;
    let outcome = match (&m.thread.pending_exception, m.thread.frames.top()) {
        (Some(_), _) => deliver_exception(m),
        (None, Activation::Method(frame)) => defensive::execute_instruction(m, frame.method, frame.pc),
        (None, Activation::Task(_)) => tasks::continue_task(m),
        (None, Activation::Native(frame)) => continue_native(m, frame.method),
    };
    let request = outcome.err().and_then(|abrupt| settle(m, *abrupt));
    (s, request)
}

/// A method without code is run from outside, unless it is one of the machine's own. So is a thread's oldest frame.
///
/// JVMS §2.5.6, JVMS §5.6
fn continue_native(m: &mut Machine, method: MethodId) -> Attempt<()> {
    match *m.method(method) {
        _ if method == MethodId::NONE => Abrupt::Ask(Request::Work).into(),
        Method { linker: Some(linker), .. } => link_to_target(m, linker),
        Method { flags, .. } if flags.is_native() => Abrupt::Ask(Request::Native).into(),
        _ => stuck(format!("{} must have code to be invoked", m.describe_method(method))),
    }
}

/// Answers a [`Request`]. Only here is the machine lent out to be changed: to the native method, the class library's
/// start-up or the scheduler that the request is for. The answer may stop short as a rule does.
///
/// JVMS §2.12, JVMS §5.6
pub fn answer(mut s: State, reply: impl FnOnce(&mut Machine) -> Attempt<()>) -> Transition {
    let request = reply(&mut s.0).err().and_then(|abrupt| settle(&mut s.0, *abrupt));
    (s, request)
}

/// Lets an engine take many steps at once. It must leave the machine exactly as so many calls of [`step`] would.
pub fn shortcut(mut s: State, engine: impl FnOnce(&mut Machine)) -> State {
    engine(&mut s.0);
    s
}

/// Applies `transitions`, and appends what they have done to `effects`. The states are the same as without that.
pub fn observe(mut s: State, effects: &mut Vec<Effect>, transitions: impl FnOnce(State) -> State) -> State {
    s.0.heap.report.0 = Some(Report { effects: std::mem::take(effects), spans: Vec::new() });
    s = transitions(s);
    s.0.effects().into_iter().for_each(|reported| std::mem::swap(effects, reported));
    s.0.heap.report.0 = None;
    s
}

/// Does what follows from a step that has stopped short. If that needs an answer from outside, this is the request.
pub fn settle(m: &mut Machine, abrupt: Abrupt) -> Option<Box<Request>> {
    let mut outcome = Ok(());
    match abrupt {
        Abrupt::Raise(exception) => make_pending(m, Pending::Raised(Box::new(exception))),
        Abrupt::Throw(exception) => make_pending(m, Pending::Thrown(exception)),
        Abrupt::Perform(task) => outcome = m.check_stack().map(|()| m.begin_task(task)),
        Abrupt::Collect(bytes) => outcome = m.make_room(bytes).map(|()| m.thread.retrying = true),
        Abrupt::Call(method, arguments) => outcome = call(m, method, arguments),
        Abrupt::Suspend => {}
        Abrupt::Ask(request) => return Some(Box::new(request)),
        Abrupt::End(ending) => m.ending = Some(Arc::new(ending)),
    }
    outcome.err().and_then(|abrupt| settle(m, *abrupt))
}

/// A frame without code invokes `method`.
fn call(m: &mut Machine, method: MethodId, arguments: Vec<Value>) -> Attempt<()> {
    m.check_stack()?;
    m.thread.frames.top_mut().operands_mut().extend(arguments.into_iter().flat_map(Value::slots));
    m.thread.retrying = false;
    m.invoke(method)
}

/// Returns `result` from the native method of the current frame.
///
/// JVMS §2.6.4, JVMS §5.6
pub fn return_from_native(m: &mut Machine, result: Value) -> Attempt<()> {
    m.complete_normally(result).map(|()| m.thread.retrying = false)
}
