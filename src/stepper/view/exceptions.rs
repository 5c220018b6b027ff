//! The life of an exception, as one state shows it.

use crate::model::machine::*;
use serde::Serialize;

const THROWABLE: &str = "java/lang/Throwable";

/// An exception on its way to a handler.
#[derive(Clone, Debug, Serialize)]
pub struct PendingView {
    /// `raised` while it is only a class and a message, `building` while its constructor runs, then `thrown`, and
    /// `caught` at the first instruction of its handler.
    pub phase: &'static str,
    /// Its class.
    pub class: String,
    /// Its message.
    pub message: Option<String>,
    /// Its identity, once it is an object.
    pub object: Option<u32>,
}

impl PendingView {
    /// The exception that the machine is making or throwing for `thread`.
    pub fn of(m: &Machine, thread: &Thread) -> Option<PendingView> {
        let building = thread.frames.tasks().rev().find_map(|task| match task {
            Task::Construct(exception) => Some(exception),
            _ => None,
        });
        let (phase, exception) = match &thread.pending_exception {
            Some(Pending::Thrown(object)) => return Some(PendingView::of_object(m, "thrown", *object)),
            Some(Pending::Raised(exception)) => ("raised", exception),
            None => ("building", building?),
        };
        let message = if let Argument::Message(message) = &exception.argument { Some(message.clone()) } else { None };
        Some(PendingView { phase, class: dotted(exception.class.as_bytes()), message, object: None })
    }

    /// That exception, or else one that the newest frame of `thread` has just caught or is itself building.
    pub fn in_sight(m: &Machine, thread: &Thread) -> Option<PendingView> {
        let view = thread.frames.top();
        let of = |phase| move |object| PendingView::of_object(m, phase, object);
        PendingView::of(m, thread).or_else(|| caught(m, view).map(of("caught")).or(built(m, view).map(of("building"))))
    }

    fn of_object(m: &Machine, phase: &'static str, object: Ref) -> PendingView {
        let detail = Some(m.get::<Ref>(object, "detailMessage")).filter(|detail| !detail.is_null());
        let (class, message) = (m.class(m.heap.class_of(object)).java_name(), detail.map(|it| m.string(it)));
        PendingView { phase, class, message, object: Some(m.heap.identity(object)) }
    }
}

/// The one operand of a frame that is at the start of a handler.
fn caught(m: &Machine, view: &Activation) -> Option<Ref> {
    let (code, pc) = (m.code(view.method())?, m.pc(view)?);
    let [Value::Reference(object)] = view.operand_values().collect::<Vec<_>>()[..] else { return None };
    (code.exception_table.iter().any(|entry| entry.handler_pc == pc) && m.is_a(object, THROWABLE)).then_some(object)
}

/// The exception that a frame has made with `new` and has yet to construct, or whose constructor it runs.
fn built(m: &Machine, view: &Activation) -> Option<Ref> {
    let is_constructor = view.method().is_declared() && m.signature(view.method()).0 == "<init>";
    let unconstructed = view.operand_values().filter(|value| matches!(value, Value::Uninitialized(_)));
    view.locals().iter().copied().take(is_constructor.into()).chain(unconstructed).find_map(|value| match value {
        Value::Reference(object) | Value::Uninitialized(object) => m.is_a(object, THROWABLE).then_some(object),
        _ => None,
    })
}
