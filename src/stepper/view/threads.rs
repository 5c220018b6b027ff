//! Threads, their frames and their monitors.

use super::code::{instruction_text, task_text};
use super::{Variable, exact, local_names, text_of};
use crate::jdk::report::thread_name;
use crate::jdk::stack::{Site, is_housekeeper, sites};
use crate::model::machine::*;
use crate::stepper::names::is_own;
use crate::stepper::names::method_title;
use crate::trace::format::method_name;
use serde::Serialize;
use std::collections::BTreeMap;

/// A frame: of a method, of one of the machine's tasks, or the oldest of a thread.
#[derive(Clone, Debug, Serialize)]
pub struct Invocation {
    /// How many frames lie under it.
    pub depth: usize,
    /// The method for a person, or what the task does.
    pub title: String,
    /// The method as a trace names it.
    pub method: Option<String>,
    /// The offset of its instruction.
    pub pc: Option<u16>,
    /// That instruction.
    pub instruction: String,
    /// Its source file.
    pub file: Option<String>,
    /// Its line there.
    pub line: Option<u16>,
    /// Whether it is not a method of the program.
    pub library: bool,
    /// Its local variables that hold a value.
    pub locals: Vec<Variable>,
    /// Its operand stack, from the bottom.
    pub stack: Vec<Variable>,
}

impl Invocation {
    /// Describes a frame.
    pub fn of(m: &Machine, depth: usize, view: &Activation) -> Invocation {
        let (names, code) = (local_names(m, view), m.bytecode(view.method()));
        let variable = |name, path, value, declared| Variable {
            value: exact(m, value, code.as_ref().map_or(&[], |code| &code.pcs)),
            ..Variable::new(m, name, path, value, declared)
        };
        let locals = view.locals().iter().copied().enumerate().filter(|(_, value)| *value != Value::None).map(
            |(index, value)| {
                let (named, path) = (names.iter().find(|local| local.index == index), format!("$local{index}"));
                let declared = named.map_or(Kind::Void, |local| Kind::of(&local.descriptor));
                variable(named.map_or(path.clone(), |local| local.name.clone()), path, value, declared)
            },
        );
        let stack = view.operand_values().enumerate();
        let stack = stack.map(|(i, value)| variable(format!("$stack{i}"), format!("$stack{i}"), value, Kind::Void));
        Invocation { locals: locals.collect(), stack: stack.collect(), ..Invocation::bare(m, depth, view) }
    }

    /// The same without its variables.
    pub fn bare(m: &Machine, depth: usize, view: &Activation) -> Invocation {
        let site = Site { method: view.method(), index: view.pc() };
        let class = site.method.is_declared().then(|| m.method(site.method).class);
        Invocation {
            depth,
            title: match view.task() {
                Some(task) => task_text(m, task),
                None if class.is_some() => method_title(m, site.method),
                None => "the machine".into(),
            },
            method: class.map(|class| {
                let (name, descriptor) = m.signature(site.method);
                method_name(&m.class(class).name, name, descriptor)
            }),
            pc: site.pc(m),
            instruction: instruction_text(m, site),
            file: class.and_then(|class| crate::stepper::sources::path_of(m, class)),
            line: class.and_then(|_| site.line(m)),
            library: !class.is_some_and(|class| is_own(m, class)),
            locals: Vec::new(),
            stack: Vec::new(),
        }
    }
}

/// The frames of `thread`, the newest first. The oldest, which has no method, is left out unless it is the only one.
pub fn frames<'a>(m: &'a Machine, thread: &'a Thread) -> impl Iterator<Item = Invocation> + 'a {
    let depth = thread.frames.depth();
    let numbered = (0..=depth).rev().zip(thread.frames.iter()).take(depth.max(1));
    numbered.map(move |(depth, view)| Invocation::of(m, depth, view))
}

/// A thread.
#[derive(Clone, Debug, Serialize)]
pub struct ThreadView {
    /// Its number in the order of creation.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// What it is doing.
    pub activity: String,
    /// Whether it could take the next step.
    pub enabled: bool,
    /// Its newest method of the program, or else its newest.
    pub place: Option<String>,
    /// Whether it is one that the JDK starts for itself.
    pub library: bool,
}

/// All threads, in the order of their creation.
pub fn threads(m: &Machine) -> impl Iterator<Item = ThreadView> {
    m.threads().map(|thread| {
        let activity = match thread.activity {
            Activity::Runnable if thread.id == m.thread.id => "running".into(),
            Activity::Runnable => "runnable".into(),
            Activity::Entering(object) => format!("wants the monitor of {}", text_of(m, object.into())),
            Activity::Waiting(object, _) => format!("waits on {}", text_of(m, object.into())),
            Activity::Sleeping(_) => "sleeps".into(),
            Activity::Parked(_) => "is parked".into(),
            Activity::AwaitingInitialization(class) => {
                format!("waits for the initialization of {}", m.class(class).java_name())
            }
            Activity::AwaitingDerivation(id) => format!("waits for \"{}\" to define a class", thread_name(m, id)),
            Activity::Dormant => "is idle".into(),
            Activity::Terminated => "has ended".into(),
        };
        let own = sites(m, thread).find(|site| is_own(m, m.method(site.method).class));
        ThreadView {
            id: thread.id.0,
            name: thread_name(m, thread.id),
            activity,
            enabled: m.ending.is_none() && m.is_enabled(thread.id),
            place: own.or_else(|| sites(m, thread).next()).map(|site| site.describe(m)),
            library: is_housekeeper(m, thread.object),
        }
    })
}

/// A monitor that is owned, wanted or waited on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MonitorView {
    /// Its object.
    pub object: String,
    /// The thread that owns it.
    pub owner: Option<u32>,
    /// How often the owner has entered it.
    pub entries: usize,
    /// The threads that want it.
    pub entering: Vec<u32>,
    /// The threads in its wait set.
    pub waiting: Vec<u32>,
}

/// The monitors that are in use, in the order of their objects' creation.
pub fn monitors(m: &Machine) -> Vec<MonitorView> {
    let mut all = BTreeMap::<u32, MonitorView>::new();
    let mut update = |object: Ref, change: &dyn Fn(&mut MonitorView)| {
        change(all.entry(m.heap.identity(object)).or_insert_with(|| MonitorView {
            object: text_of(m, object.into()),
            owner: m.heap.owner(object).map(|owner| owner.0),
            ..MonitorView::default()
        }));
    };
    for thread in m.threads() {
        for lock in thread.locks.iter().filter(|lock| !lock.undone && m.heap.owner(lock.object) == Some(thread.id)) {
            update(lock.object, &|monitor| monitor.entries += 1);
        }
        match thread.activity {
            Activity::Entering(object) => update(object, &|monitor| monitor.entering.push(thread.id.0)),
            Activity::Waiting(object, _) => update(object, &|monitor| monitor.waiting.push(thread.id.0)),
            _ => {}
        }
    }
    all.into_values().collect()
}
