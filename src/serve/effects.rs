//! What a step has done, as JSON.

use crate::model::machine::*;
use crate::stepper::view::{exact, name_of};
use crate::stepper::{FrameId, Place};
use crate::trace::format::method_name;
use serde_json::json;

/// An object with the kind of `effect` as a key. `m` is the state after the step.
pub fn describe(m: &Machine, effect: Effect) -> serde_json::Value {
    let (value, object) = (|value| exact(m, value, &[]), |object: Ref| exact(m, object.into(), &[]));
    let variable = |location| match location {
        Location::Local(index) => format!("$local{index}"),
        Location::Operand(slot) => format!("$slot{slot}"),
        _ => name_of(m, Place::of(m, FrameId::current(m), location)),
    };
    let method = |method| {
        let (name, descriptor) = m.signature(method);
        method_name(&m.class(m.method(method).class).name, name, descriptor)
    };
    let components = |array, start: u32, count| format!("#{}[{start}..{}]", m.heap.identity(array), start + count);
    match effect {
        Effect::Read(location, it) => json!({"read": variable(location), "value": value(it)}),
        Effect::Write(location, it) => json!({"write": variable(location), "value": value(it)}),
        Effect::ReadComponents { array, start, count } => json!({"read": components(array, start, count)}),
        Effect::WriteComponents { array, start, count } => json!({"write": components(array, start, count)}),
        Effect::Allocate(it) => json!({"allocate": object(it)}),
        Effect::Lock(it) => json!({"lock": object(it)}),
        Effect::Unlock(it) => json!({"unlock": object(it)}),
        Effect::Wait(it) => json!({"wait": object(it)}),
        Effect::Notify(it, thread) => json!({"notify": object(it), "thread": thread.0}),
        Effect::Start(thread) => json!({"start": thread.0}),
        Effect::Invoke(it) => json!({"invoke": method(it)}),
        Effect::Return(it, result) => json!({"return": method(it), "value": value(result)}),
        Effect::Unwind(it) => json!({"unwind": method(it)}),
        Effect::Initialize(class) => json!({"initialize": m.class(class).java_name()}),
        Effect::Initialized(class) => json!({"initialized": m.class(class).java_name()}),
        Effect::Raise => json!({"raise": true}),
        Effect::Throw(it) => json!({"throw": object(it)}),
        Effect::Catch(it) => json!({"catch": object(it)}),
    }
}
