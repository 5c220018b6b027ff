//! Telling a person how a run has ended, when that was not by the program's own will.

use super::stack::sites;
use crate::model::classfile::{mutf8, show_instruction};
use crate::model::machine::*;
use crate::model::step::next_action;
use std::fmt::Write;

/// The most invocations that are shown for a thread.
const DEPTH: usize = 24;

/// The exit status of `jvmspec run` for a machine that will take no more steps. Without an ending, its budget is spent.
pub fn exit_status(m: &Machine) -> u8 {
    match m.ending.as_deref() {
        Some(Ending::Exit(status)) => *status as u8,
        Some(Ending::Uncaught { .. }) => 1,
        Some(Ending::Stuck(_)) => 70,
        Some(Ending::Unsupported(_)) => 71,
        Some(Ending::Deadlock) => 72,
        None => 73,
    }
}

/// Why the machine takes no more steps, and in what state, unless the program has terminated. Control characters in
/// names are escaped.
pub fn explain(m: &Machine) -> Option<String> {
    let text = match m.ending.as_deref() {
        Some(Ending::Exit(_) | Ending::Uncaught { .. }) => return None,
        Some(Ending::Stuck(condition)) => {
            let rule = next_action(m).rule();
            let heading =
                format!("the machine is stuck: {condition}\n  rule: {} (JVMS §{})", rule.function, rule.section);
            format!("{heading}\n{}{}", describe_frame(m), describe_thread(m, &m.thread))
        }
        Some(Ending::Unsupported(what)) => format!("unsupported by jvmspec: {what}\n{}", describe_thread(m, &m.thread)),
        Some(Ending::Deadlock) => {
            let threads =
                m.threads().filter(|thread| is_of_interest(m, thread)).map(|thread| describe_thread(m, thread));
            format!("deadlock: no thread can ever run again\n{}", threads.collect::<String>())
        }
        None => format!("the budget is spent after {} steps\n{}", m.steps, describe_thread(m, &m.thread)),
    };
    Some(printable(&text))
}

/// Lines of `text` with the characters escaped that control a terminal, reorder text or cannot stand in XML.
pub fn printable(text: impl std::fmt::Display) -> String {
    let is_hidden = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.to_string()
        .chars()
        .map(|c| if is_hidden(c) && c != '\n' { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// The class library's own threads are always waiting for work.
fn is_of_interest(m: &Machine, thread: &Thread) -> bool {
    let own = ["java/lang/ref/Finalizer$FinalizerThread", "jdk/internal/misc/InnocuousThread"];
    let is_idle =
        own.iter().any(|class| m.is_a(thread.object, class)) && !matches!(thread.activity, Activity::Entering(_));
    !is_idle && !matches!(thread.activity, Activity::Dormant | Activity::Terminated)
}

/// The name of a thread.
pub fn thread_name(m: &Machine, id: ThreadId) -> String {
    let name = m.thread_by_id(id).map_or(Ref::NULL, |thread| m.get(thread.object, "name"));
    if name.is_null() { format!("#{}", id.0) } else { m.string(name) }
}

/// An object by its class and identity: `java.lang.Object#1234`.
pub fn describe_object(m: &Machine, object: Ref) -> String {
    match object {
        Ref::NULL => "null".into(),
        _ if m.is_a(object, "java/lang/Class") => format!("{}.class", type_name(&m.descriptor_of(m.mirrored(object)))),
        _ => format!("{}#{}", type_name(&m.descriptor_of(m.heap.class_of(object))), m.heap.identity(object)),
    }
}

/// A value with its type: `int 3`.
pub fn describe_value(m: &Machine, value: Value) -> String {
    let type_name = match value {
        Value::Int(_) => "int ",
        Value::Long(_) => "long ",
        Value::Float(_) => "float ",
        Value::Double(_) => "double ",
        _ => "",
    };
    format!("{type_name}{}", describe_bare_value(m, value))
}

/// The same, without the type of a number.
pub fn describe_bare_value(m: &Machine, value: Value) -> String {
    match value {
        Value::None => "-".into(),
        Value::Int(value) => value.to_string(),
        Value::Long(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Double(value) => format!("{value:?}"),
        Value::Reference(object) => describe_object(m, object),
        Value::Uninitialized(object) => format!("uninitialized {}", describe_object(m, object)),
        Value::ReturnAddress(_) => "a returnAddress".into(),
    }
}

/// The value of a variable of this kind, as Java code would write it: `3`, `true`.
pub fn show_value(m: &Machine, kind: Kind, value: Value) -> String {
    match value {
        Value::Int(value) if kind == Kind::Boolean => (value != 0).to_string(),
        Value::Int(value) => value.to_string(),
        Value::Long(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Double(value) => format!("{value:?}"),
        _ => describe_object(m, value.reference().unwrap_or_default()),
    }
}

/// A field with its class: `p.C.count`.
pub fn field_name(m: &Machine, field: Field) -> String {
    format!("{}.{}", m.class(field.class).java_name(), mutf8::to_string(m.field_signature(field).0))
}

/// The instruction, operand stack and local variables of the current frame.
fn describe_frame(m: &Machine) -> String {
    let view = m.thread.frames.top();
    let list = |values: &mut dyn Iterator<Item = Value>| {
        values.map(|value| describe_value(m, value)).collect::<Vec<_>>().join(", ")
    };
    let mut text = String::new();
    if let (Some(code), Some(pc)) = (m.bytecode(view.method()), m.pc(view)) {
        let (file, info) = m.declaration(view.method());
        let bytes = info.code.as_ref().map_or(&[][..], |code| file.slice(code.code));
        let (name, descriptor) = m.signature(view.method());
        let method = format!("{}.{}{descriptor}", m.class(m.current_class()).java_name(), mutf8::to_string(name));
        _ = writeln!(text, "  in {method} at pc {pc}: {}", show_instruction(file, bytes, &code, view.pc() as usize));
    }
    text + &format!(
        "  stack: [{}]\n  locals: [{}]\n",
        list(&mut view.operand_values()),
        list(&mut view.locals().iter().copied())
    )
}

/// What a thread wants, what it holds, and where it is.
pub fn describe_thread(m: &Machine, thread: &Thread) -> String {
    let held_by =
        |owner: Option<ThreadId>| owner.map_or(String::new(), |id| format!(", held by \"{}\"", thread_name(m, id)));
    let wants = match thread.activity {
        Activity::Entering(object) => {
            format!(" wants the monitor of {}{}", describe_object(m, object), held_by(m.heap.owner(object)))
        }
        Activity::Waiting(object, _) => format!(" waits to be notified on {}", describe_object(m, object)),
        Activity::Parked(_) => match m.get(thread.object, "parkBlocker") {
            Ref::NULL => " is parked".into(),
            blocker => {
                let owner = super::threads::thread_of(m, m.get(blocker, "exclusiveOwnerThread"));
                format!(" is parked for {}{}", describe_object(m, blocker), held_by(owner))
            }
        },
        Activity::AwaitingInitialization(class) => {
            let by =
                if let Status::BeingInitialized(id) = m.status(class) { thread_name(m, id) } else { String::new() };
            format!(" waits for \"{by}\" to initialize {}", m.class(class).java_name())
        }
        Activity::Runnable if m.lacks_carrier(thread) => " waits for a carrier, and all are pinned".into(),
        Activity::AwaitingDerivation(id) => format!(" waits for \"{}\" to define a class", thread_name(m, id)),
        _ => String::new(),
    };
    let mut text = format!("thread \"{}\"{wants}\n", thread_name(m, thread.id));
    if thread.carrier == Carrier::Pinned {
        _ = writeln!(text, "    is pinned to its carrier");
    }
    let held = thread.locks.iter().map(|lock| lock.object).filter(|&object| m.heap.owner(object) == Some(thread.id));
    for object in held.collect::<std::collections::BTreeSet<_>>() {
        _ = writeln!(text, "    holds the monitor of {}", describe_object(m, object));
    }
    for (depth, site) in sites(m, thread).enumerate().take(DEPTH + 1) {
        _ = writeln!(text, "    {}", if depth < DEPTH { format!("at {}", site.describe(m)) } else { "...".into() });
    }
    text
}
