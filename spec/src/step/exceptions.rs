//! Making an exception, and finding its handler.
//!
//! JVMS §2.10

use super::tasks::fail_task;
use crate::linking::{initialize, load, resolve_class_entry};
use crate::machine::*;

/// How often making one exception may fail with another, before the class library is given up on.
const MOST_NESTED: usize = 16;

pub(super) fn make_pending(m: &mut Machine, exception: Pending) {
    m.report(if let Pending::Thrown(object) = exception { Effect::Throw(object) } else { Effect::Raise });
    m.thread.pending_exception = Some(exception);
}

/// Takes the pending exception one step further.
pub(super) fn deliver_exception(m: &mut Machine) -> Attempt<()> {
    match m.thread.pending_exception.take() {
        Some(Pending::Raised(exception)) => construct(m, exception),
        Some(Pending::Thrown(exception)) => unwind(m, exception),
        None => Ok(()),
    }
}

/// A rule that fails leaves only a class and arguments pending. Making the exception runs its real constructor, so that
/// becomes a task.
///
/// JVMS §2.10, JLS §11.1.2
pub fn construct(m: &mut Machine, exception: Box<Exception>) -> Attempt<()> {
    let depth = m.thread.frames.tasks().rev().take_while(|task| matches!(task, Task::Construct(_))).count();
    if depth > MOST_NESTED {
        return unsupported(format!("a class library that cannot make a {}", exception.class));
    }
    m.begin_task(Task::Construct(exception));
    Ok(())
}

/// Makes the exception, after any cause that is new too, and throws it.
///
/// JVMS §2.10, JLS §12.5
pub fn continue_constructing(m: &mut Machine, exception: &Exception) -> Attempt<()> {
    let mut chain: Vec<&Exception> = std::iter::successors(Some(exception), |each| new_cause(each)).collect();
    chain.reverse();
    // The task keeps those of the chain that it has made.
    let made = m.task().kept.len();
    let (newest, previous) = (m.kept(made.wrapping_sub(1)), m.kept(made.wrapping_sub(2)));
    // A constructor that took a message has not been told the cause.
    if let Some(last) = chain[..made].last().filter(|last| last.argument != Argument::None) {
        match last.cause {
            Some(Cause::Existing(cause)) => m.set_part(newest, Part::Cause, cause),
            Some(Cause::New(_)) => m.set_part(newest, Part::Cause, previous),
            None => {}
        }
    }
    if let Some(next) = chain.get(made) {
        return invoke_constructor(m, next, newest);
    }
    m.end_task();
    Abrupt::Throw(newest).into()
}

fn new_cause(exception: &Exception) -> Option<&Exception> {
    if let Some(Cause::New(cause)) = &exception.cause { Some(cause) } else { None }
}

/// Creates an exception as `new` would, and invokes the constructor that fits its argument or else its cause.
fn invoke_constructor(m: &mut Machine, exception: &Exception, new_cause: Ref) -> Attempt<()> {
    let class = load(m, LoaderId::BOOT, exception.class.as_bytes())?;
    initialize(m, class)?;
    let (descriptor, argument) = match (&exception.argument, &exception.cause) {
        (Argument::Message(message), _) => ("(Ljava/lang/String;)V", m.new_string(message).into()),
        (Argument::Number(number), _) => ("(I)V", Value::Int(*number)),
        (Argument::None, Some(Cause::Existing(cause))) => ("(Ljava/lang/Throwable;)V", (*cause).into()),
        (Argument::None, Some(Cause::New(_))) => ("(Ljava/lang/Throwable;)V", new_cause.into()),
        (Argument::None, None) => ("()V", Value::None),
    };
    let Some(constructor) = m.class(class).declared_method(b"<init>", descriptor.as_bytes()) else {
        return unsupported(format!("a {} without the constructor {descriptor}", exception.class));
    };
    let object = m.new_instance(class);
    m.keep(object);
    Abrupt::Call(constructor, vec![object.into(), argument]).into()
}

/// Throws `exception` in the current frame. If a handler there catches it, the operand stack is cleared to hold just
/// the exception, and the handler runs. Otherwise the frame is discarded, and the next step does the same in its
/// invoker. This is how both `athrow` and the machine's own exceptions travel.
///
/// JVMS §2.10, JVMS §6.5.athrow, JLS §11.3, JLS §14.20.1
pub fn unwind(m: &mut Machine, exception: Ref) -> Attempt<()> {
    let handler = match m.thread.frames.top() {
        Activation::Method(_) => find_handler(m, exception)?,
        Activation::Native(it) => (it.catches || it.method == MethodId::NONE).then_some(it.stage + CAUGHT),
        Activation::Task(_) => return fail_task(m, exception),
    };
    m.abandon_uninitialized(handler.is_none());
    match handler {
        Some(handler) => catch(m, exception, handler),
        None => complete_abruptly(m, exception),
    }
}

/// What is added to the stage of a native frame when it catches an exception.
pub const CAUGHT: u32 = 1 << 16;

/// Goes on at `handler`, with nothing but the exception on the operand stack.
///
/// JVMS §6.5.athrow
fn catch(m: &mut Machine, exception: Ref, handler: u32) -> Attempt<()> {
    let method = *m.method(m.thread.frames.top().method());
    let frame = m.thread.frames.top_mut();
    frame.go_to(handler);
    frame.operands_mut().clear();
    if method.has_code && method.max_stack == 0 {
        return stuck("max_stack must leave room for the exception");
    }
    frame.operands_mut().push(exception.into());
    m.set_catches(false);
    m.thread.retrying = false;
    m.report(Effect::Catch(exception));
    Ok(())
}

/// The first entry of the exception table that covers the current instruction and whose class the exception is an
/// instance of. Only the order of the table counts, not how ranges nest. A catch type is resolved when it is needed.
///
/// JVMS §2.10, JVMS §4.7.3
fn find_handler(m: &mut Machine, exception: Ref) -> Attempt<Option<u32>> {
    let frame = m.thread.frames.top();
    let Some(code) = m.code(frame.method()).filter(|code| !code.exception_table.is_empty()) else { return Ok(None) };
    let (Some(pc), d) = (m.pc(frame), m.current_class()) else { return Ok(None) };
    for entry in code.exception_table.iter().filter(|entry| entry.covers(pc)) {
        let catches = match m.link_of(d, entry.catch_type) {
            _ if entry.catch_type == 0 => true,
            Link::Class(class) => m.is_subtype(m.heap.class_of(exception), class),
            _ => {
                m.begin_task(Task::ResolveCatchType(d, entry.catch_type));
                m.keep(exception);
                return Abrupt::Suspend.into();
            }
        };
        if catches {
            let handler = m.bytecode(frame.method()).and_then(|code| code.index_of(entry.handler_pc));
            return handler
                .map_or_else(|| stuck("a handler must start at an instruction"), |index| Ok(Some(index as u32)));
        }
    }
    Ok(None)
}

/// Resolves a catch type, and goes on throwing the exception.
///
/// JVMS §2.10, JVMS §5.4.3.1
pub fn continue_resolving_catch_type(m: &mut Machine, d: ClassId, index: u16) -> Attempt<()> {
    resolve_class_entry(m, d, index)?;
    let exception = m.kept(0);
    m.end_task();
    Abrupt::Throw(exception).into()
}

/// The JVMS does not say what happens when a catch type cannot be resolved. Here the error replaces the
/// exception and is thrown from the start of that handler. A handler that does not lie ahead could fail in the same
/// way for ever, so then the method completes abruptly.
///
/// JVMS §2.10
pub fn catch_type_failed(m: &mut Machine, d: ClassId, index: u16, error: Ref) -> Attempt<()> {
    let frame = m.thread.frames.top();
    let (table, pc) = (m.code(frame.method()).map_or(&[][..], |code| &code.exception_table), m.pc(frame).unwrap_or(0));
    let entry = table.iter().find(|entry| entry.catch_type == index && entry.covers(pc));
    let handler = entry
        .filter(|entry| entry.handler_pc > pc)
        .and_then(|entry| m.bytecode(frame.method())?.index_of(entry.handler_pc));
    match handler {
        Some(handler) if m.link_of(d, index) != Link::Unresolved => m.thread.frames.top_mut().go_to(handler as u32),
        _ => return complete_abruptly(m, error),
    }
    Abrupt::Throw(error).into()
}

/// Discards the current frame and throws the exception in its invoker. The monitor of a `synchronized` method is
/// exited. If the frame's monitors are out of balance, an `IllegalMonitorStateException` takes the exception's place.
///
/// JVMS §2.6.5, JVMS §6.5.athrow
fn complete_abruptly(m: &mut Machine, exception: Ref) -> Attempt<()> {
    let balance = release_monitors(m);
    let method = m.thread.frames.pop().method();
    m.report(Effect::Unwind(method));
    balance.and_then(|()| Abrupt::Throw(exception).into())
}

/// Gives up the monitors of a frame that an exception is leaving, and fails if they were out of balance.
///
/// JVMS §2.11.10
pub(super) fn release_monitors(m: &mut Machine) -> Attempt<()> {
    let depth = m.thread.frames.depth();
    m.exit_monitors_of_frame(depth).inspect_err(|_| m.forget_locks_of_frame(depth))
}
