//! Which states a move may stop in.

use super::names::is_own;
use crate::jdk::stack::{is_housekeeper, sites};
use crate::model::machine::*;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// The kinds of frame that moves stop in, besides the program's own methods. By default they pass through all three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entered {
    /// The JDK's methods, and the making of an exception that a rule has raised.
    pub library: bool,
    /// Loading, linking and resolution, with any class loader or bootstrap method that they call.
    pub loaders: bool,
    /// The initialization of classes.
    pub initializers: bool,
}

impl Entered {
    fn has(self, task: &Task) -> bool {
        match task {
            Task::Initialize(_) => self.initializers,
            Task::Construct(_) => self.library,
            _ => self.loaders,
        }
    }
}

/// Remembers something about each method, for one search.
pub(super) struct PerMethod<T>(RefCell<Vec<Option<T>>>);

impl<T: Clone> PerMethod<T> {
    pub fn new() -> Self {
        PerMethod(RefCell::new(Vec::new()))
    }

    #[inline]
    pub fn with<R>(&self, method: MethodId, compute: impl FnOnce() -> T, read: impl FnOnce(&T) -> R) -> R {
        let (mut known, place) = (self.0.borrow_mut(), method.0 as usize);
        if known.len() <= place {
            known.resize(place + 1, None);
        }
        read(known[place].get_or_insert_with(compute))
    }
}

/// What is in sight from the state where a move starts. Whatever that state is already inside counts as entered.
pub struct Scope {
    entered: Entered,
    thread: ThreadId,
    tasks: usize,
    programs: PerMethod<bool>,
}

/// Whether the program has terminated or is in deadlock, so that the current frame is of no interest.
pub fn is_over(m: &Machine) -> bool {
    matches!(m.ending.as_deref(), Some(Ending::Exit(_) | Ending::Uncaught { .. } | Ending::Deadlock))
}

fn is_within_program(m: &Machine) -> bool {
    sites(m, &m.thread).next().is_some_and(|site| is_own(m, m.method(site.method).class))
}

impl Scope {
    /// What is in sight with these settings alone.
    pub fn new(entered: Entered) -> Scope {
        Scope { entered, thread: ThreadId::MAIN, tasks: 0, programs: PerMethod::new() }
    }

    /// What is in sight from `m`.
    pub fn from(m: &Machine, entered: Entered) -> Scope {
        if is_over(m) {
            return Scope::new(entered);
        }
        let entered = Entered { library: entered.library || !is_within_program(m), ..entered };
        Scope { thread: m.thread.id, tasks: m.thread.frames.tasks().len(), ..Scope::new(entered) }
    }

    /// Whether `method` is in sight when no skipped task has called it.
    #[inline]
    pub fn has_method(&self, m: &Machine, method: MethodId) -> bool {
        self.entered.library
            || (method.is_declared() && self.programs.with(method, || is_own(m, m.method(method).class), |&is| is))
    }

    fn tasks_at_start(&self, m: &Machine) -> usize {
        if m.thread.id == self.thread { self.tasks } else { 0 }
    }

    /// Whether the current frame, whose method is `method`, is in sight. The threads that the JDK runs for itself never
    /// are, unless the move starts in one.
    #[inline]
    pub fn has_frame(&self, m: &Machine, method: MethodId) -> bool {
        let in_sight = match method {
            MethodId::TASK => {
                m.current_task().is_some_and(|task| self.entered.has(task))
                    && (self.entered.library || is_within_program(m))
            }
            _ => self.has_method(m, method),
        };
        in_sight
            && (!self.entered.library || m.thread.id == self.thread || !is_housekeeper(m, m.thread.object))
            && m.thread.frames.tasks().skip(self.tasks_at_start(m)).all(|task| self.entered.has(task))
    }

    /// Whether a move may stop in `m`. A second try at an instruction is passed over, like the task that came between.
    pub fn has(&self, m: &Machine) -> bool {
        let is_unseen_retry = is_retry(m)
            && m.thread.frames.tasks().len() >= self.tasks_at_start(m)
            && !(self.entered.loaders || self.entered.initializers);
        !is_over(m) && !is_unseen_retry && self.has_frame(m, m.thread.frames.top().method())
    }
}

/// Whether the next step tries an instruction or a native method again.
pub(super) fn is_retry(m: &Machine) -> bool {
    m.thread.retrying && m.thread.pending_exception.is_none() && m.thread.frames.top().method().is_declared()
}
