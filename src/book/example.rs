//! One execution of an instruction, with the states before and after it.

use crate::model::classfile::OPCODES;
use crate::model::machine::*;
use crate::source::Item;
use crate::stepper::view::{self, ClassView, Invocation, Line, Listing, PendingView};

/// How many instructions are shown before and after the one that runs.
const CONTEXT: (usize, usize) = (4, 2);

/// The most frames that are named under the current one.
const INVOKERS: usize = 6;

/// A way in which an instruction ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// It has its effect.
    Completes,
    /// It has its effect, and goes on somewhere other than at the next instruction.
    Jumps,
    /// Its thread must wait.
    Waits,
    /// Its rule raises an exception, of the class with this simple name, for the reason with that name.
    Raises(String, String),
    /// An exception comes out of a procedure that it needs, or out of the method that it invokes.
    Meets(String),
}

impl Way {
    /// The simple name of the exception.
    pub fn exception(&self) -> Option<&str> {
        match self {
            Way::Raises(name, _) | Way::Meets(name) => Some(name),
            _ => None,
        }
    }
}

/// An instruction that has begun.
pub(super) struct Attempt {
    pub opcode: u8,
    pub number: u32,
    /// The state before its first try.
    pub first: State,
    /// The state before its latest try.
    pub latest: State,
    /// The tasks that it has given way to.
    pub tasks: Vec<String>,
    /// Whether its rule has had its effect.
    pub completed: bool,
}

/// An execution of an instruction.
#[derive(Clone, Debug)]
pub struct Example {
    /// The name of the instruction's page.
    pub page: &'static str,
    /// How many steps of the program's own methods come before it.
    pub number: u32,
    /// Whether no operand is `null`.
    pub is_ordinary: bool,
    /// How it ends.
    pub way: Way,
    /// The instruction among its neighbours.
    pub code: Vec<Line>,
    /// The state before.
    pub before: Snapshot,
    /// The state after.
    pub after: Snapshot,
    /// The tasks that the instruction gave way to, in order.
    pub tasks: Vec<String>,
    /// The exception that is pending afterwards.
    pub exception: Option<PendingView>,
    /// The function that raised it.
    pub raised_by: Option<&'static Item>,
}

/// The part of a state that an instruction has to do with.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The current frame.
    pub frame: Invocation,
    /// What the frames under it are, the oldest first, from the program's first on.
    pub invokers: Vec<String>,
    /// Objects, classes and monitors, each with what there is to say about it.
    pub facts: Vec<(String, String)>,
}

impl Attempt {
    pub fn is_ordinary(&self) -> bool {
        !references(&self.first).contains(&Ref::NULL)
    }
}

impl Example {
    /// Describes an attempt that has led to the state `now`.
    pub(super) fn new(attempt: &Attempt, way: Way, now: &Machine, raised_by: Option<&'static Item>) -> Example {
        let Attempt { first, latest, .. } = attempt;
        let (mut before, mut after) = (Snapshot::of(first), Snapshot::of(now));
        // A collection moves objects, but none happens in the step that completes an instruction.
        let operands = references(latest);
        before.facts = objects(latest, operands.clone());
        if way.exception().is_none() {
            let results = references(now).into_iter().filter(|_| before.frame.depth == after.frame.depth);
            after.facts = objects(now, operands.into_iter().chain(results).collect());
        }
        let (earlier, later) = (surroundings(first), surroundings(now));
        let changed = |these: &[_], those: &[_]| these.iter().filter(|it| !those.contains(*it)).cloned().collect();
        before.facts.extend::<Vec<_>>(changed(&earlier, &later));
        after.facts.extend::<Vec<_>>(changed(&later, &earlier));
        let (method, index) = first.thread.frames.top().place();
        let (lines, index) = (Listing::of(first, method).map_or(Vec::new(), |it| it.lines), index as usize);
        Example {
            page: OPCODES[usize::from(attempt.opcode)].page,
            number: attempt.number,
            is_ordinary: attempt.is_ordinary(),
            way,
            code: lines.into_iter().take(index + CONTEXT.1 + 1).skip(index.saturating_sub(CONTEXT.0)).collect(),
            before,
            after,
            tasks: attempt.tasks.clone(),
            exception: now.thread.pending_exception.as_ref().and_then(|_| PendingView::of(now, &now.thread)),
            raised_by,
        }
    }
}

impl Snapshot {
    fn of(m: &Machine) -> Snapshot {
        let stack = &m.thread.frames;
        let mut under = Vec::from_iter(view::frames(m, &m.thread).skip(1).take(INVOKERS));
        under.truncate(under.iter().rposition(|it| !it.library && it.pc.is_some()).map_or(0, |oldest| oldest + 1));
        let invokers = under.into_iter().rev().map(|it| it.title).collect();
        Snapshot { frame: Invocation::of(m, stack.depth(), stack.top()), invokers, facts: Vec::new() }
    }
}

/// The objects that the operand stack refers to.
fn references(m: &Machine) -> Vec<Ref> {
    let object = |value| match value {
        Value::Reference(object) | Value::Uninitialized(object) => Some(object),
        _ => None,
    };
    m.thread.frames.top().operand_values().filter_map(object).collect()
}

/// The contents of the arrays and the program's objects among and near `roots`.
fn objects(m: &Machine, roots: Vec<Ref>) -> Vec<(String, String)> {
    let shown = view::reachable(roots, |object| Some(view::ObjectView::of(m, object, 0..8)).filter(|it| !it.library));
    let shown = shown.take(5).filter(|it| !it.fields.is_empty());
    let describe = |object: view::ObjectView| {
        let is_array = object.length.is_some();
        let part = |it: &view::Variable| if is_array { it.text.clone() } else { format!("{} = {}", it.name, it.text) };
        let parts = object.fields.iter().map(part).collect::<Vec<_>>().join(", ");
        let more = if object.length > Some(object.fields.len()) { ", …" } else { "" };
        (object.text, if is_array { format!("[{parts}{more}]") } else { parts })
    };
    shown.map(describe).collect()
}

/// The program's classes with their static fields, and the monitors that the thread holds.
fn surroundings(m: &Machine) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    for class in view::classes(m, false).map(|class| ClassView::of(m, class)) {
        facts.push((format!("class {}", class.name), class.state));
        facts.extend(class.statics.into_iter().map(|field| (field.path, field.text)));
    }
    let held = m.thread.locks.iter().filter(|lock| !lock.undone).map(|lock| view::text_of(m, lock.object.into()));
    let held = held.collect::<Vec<_>>().join(", ");
    facts.push(("monitors".into(), if held.is_empty() { "none".into() } else { held }));
    facts
}
