//! Changes from outside: those of a person at a debugger, or of a tool that follows another machine.

use super::exceptions::make_pending;
use super::{Transition, answer, return_from_native};
use crate::classfile::descriptor;
use crate::machine::*;

/// A change that no rule makes.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Puts a value at a location that exists. If that is in a frame, it is the current frame.
    Write(Location, Value),
    /// The same, in the frame of this thread that has so many others below it.
    WriteIn(ThreadId, usize, Location, Value),
    /// Moves the `pc` of the current frame.
    GoTo(u32),
    /// Raises an exception in the current thread.
    Raise(Exception),
    /// Drops the pending exception of the current thread.
    DropException,
    /// Takes a step in which the current method returns this value, without running it.
    Return(Value),
    /// Makes other choices from now on. The current thread gets the new size of stack, if that has changed.
    Choose(Choices),
    /// Lets the current thread's turn last until so many steps have been taken.
    EndTurnAt(u64),
    /// Ends the machine.
    End(Ending),
}

/// Makes an edit. One that could leave a value where verification excludes it marks the machine as
/// [`tampered`](Machine::tampered).
pub fn edit(s: State, edit: Edit) -> Transition {
    answer(s, |m| {
        match edit {
            Edit::Write(location, value) => write(m, m.thread.id, m.thread.frames.depth(), location, value),
            Edit::WriteIn(thread, depth, location, value) => write(m, thread, depth, location, value),
            Edit::GoTo(pc) => {
                m.tampered |= pc != m.thread.frames.top().pc();
                m.thread.frames.top_mut().go_to(pc);
            }
            Edit::Raise(exception) => make_pending(m, Pending::Raised(Box::new(exception))),
            Edit::DropException => m.thread.pending_exception = None,
            Edit::Return(result) => {
                let returns = m.method(m.thread.frames.top().method()).returns;
                m.tampered |= result.type_of() != returns.computational_type() || is_object(result);
                m.steps += 1;
                return return_from_native(m, result);
            }
            Edit::Choose(choices) => choose(m, choices),
            Edit::EndTurnAt(steps) => m.scheduler.turn_ends = steps,
            Edit::End(ending) => return Abrupt::End(ending).into(),
        }
        Ok(())
    })
}

fn choose(m: &mut Machine, choices: Choices) {
    if choices.stack_size != m.choices.stack_size {
        m.thread.stack_size = choices.stack_size;
    }
    m.tampered |= m.choices.verification == Verification::None && choices.verification != Verification::None;
    m.choices = choices;
}

fn write(m: &mut Machine, thread: ThreadId, depth: usize, location: Location, value: Value) {
    let frame = m.thread_mut(thread).and_then(|thread| thread.frames.get_mut(depth));
    let old = match (location, frame) {
        (Location::Local(_) | Location::Operand(_), None) => return,
        (Location::Local(_) | Location::Operand(_), Some(frame)) => {
            let old = frame.get(location);
            frame.set(location, value);
            old
        }
        (Location::Static(field) | Location::Field(_, field), _) => replace(m, location, field.kind, value),
        (Location::Component(array, _), _) => replace(m, location, m.heap.component_kind(array), value),
    };
    m.tampered |= !keeps_type(m, location, old, value);
}

fn replace(m: &mut Machine, location: Location, kind: Kind, value: Value) -> Value {
    let old = m.read(location);
    m.write(location, value.narrowed(kind));
    old
}

fn is_object(value: Value) -> bool {
    value.reference().is_some_and(|object| !object.is_null())
}

/// Whether `new` is sure to be of the type that `location` is taken to have, which held `old`.
fn keeps_type(m: &Machine, location: Location, old: Value, new: Value) -> bool {
    let (Value::Reference(old), Value::Reference(new)) = (old, new) else {
        return old.type_of() == new.type_of()
            && matches!(new, Value::Int(_) | Value::Long(_) | Value::Float(_) | Value::Double(_));
    };
    let declared = match location {
        Location::Component(array, _) => m.class(m.heap.class_of(array)).component,
        Location::Static(field) | Location::Field(_, field) => {
            let name =
                descriptor::class_name(m.field_signature(field).1).filter(|_| m.field_signature(field).1[0] == b'L');
            name.and_then(|name| m.loader(m.class(field.class).loader).classes.get(&**name)).copied()
        }
        Location::Local(_) | Location::Operand(_) => None,
    };
    let was = (!old.is_null()).then(|| m.heap.class_of(old));
    new.is_null() || declared.into_iter().chain(was).any(|class| m.is_instance(new, class))
}
