//! The method `inspect`.

use super::methods::Ended;
use crate::jdk::Vm;
use crate::model::machine::{self, Kind, ThreadId};
use crate::stepper::view::{self, ClassView, ObjectView, PendingView, StepView, Variable};
use crate::stepper::{FrameId, expression};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

/// The frames or components that are listed unless `count` says otherwise, and the most that it may say.
const LISTED: usize = 100;
const MOST_LISTED: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub state: u64,
    thread: Option<u32>,
    frame: Option<usize>,
    variable: Option<String>,
    #[serde(default)]
    from: usize,
    count: Option<usize>,
}

/// The frame at place `frame` among those that `inspect` lists for `thread`. By default it is the current one.
pub fn frame_of(vm: &Vm, thread: Option<u32>, frame: Option<usize>) -> Result<FrameId> {
    let (id, below) = (thread.map_or(vm.thread.id, ThreadId), frame.unwrap_or(0));
    let newest = vm.thread_by_id(id).with_context(|| format!("there is no thread {}", id.0))?.frames.depth();
    let depth = newest.checked_sub(below).filter(|&depth| depth > 0 || below == 0);
    Ok(FrameId { thread: id, depth: depth.with_context(|| format!("there is no frame {below}"))? })
}

/// Describes the state, or one variable and the object that it refers to.
pub fn inspect(vm: &Vm, query: &Query) -> Result<Value> {
    let frame @ FrameId { thread: id, .. } = frame_of(vm, query.thread, query.frame)?;
    let thread = vm.thread_by_id(id).unwrap_or(&vm.thread);
    let (from, count) = (query.from, query.count.unwrap_or(LISTED).min(MOST_LISTED));
    if let Some(text) = &query.variable {
        let found = expression::evaluate(vm, frame, text)?;
        let object = match found.value {
            machine::Value::Reference(object) | machine::Value::Uninitialized(object) if !object.is_null() => {
                Some(ObjectView::of(vm, object, from..from.saturating_add(count)))
            }
            _ => None,
        };
        let declared = found.place.and_then(|place| place.descriptor(vm)).map_or(Kind::Void, |it| Kind::of(&it));
        return Ok(
            json!({"variable": Variable::new(vm, text.clone(), text.clone(), found.value, declared), "object": object}),
        );
    }
    Ok(json!({
        "step": vm.steps,
        "thread": id.0,
        "next": vm.ending.is_none().then(|| StepView::of(vm)),
        "frames": view::frames(vm, thread).skip(from.saturating_add(query.frame.unwrap_or(0))).take(count).collect::<Vec<_>>(),
        "pending": PendingView::of(vm, thread),
        "threads": view::threads(vm).collect::<Vec<_>>(),
        "monitors": view::monitors(vm),
        "classes": view::classes(vm, false).map(|class| ClassView::of(vm, class)).collect::<Vec<_>>(),
        "stdout": String::from_utf8_lossy(&vm.host.stdout()),
        "stderr": String::from_utf8_lossy(&vm.host.stderr()),
        "outcome": vm.ending.is_some().then(|| Ended::of(vm)),
    }))
}
