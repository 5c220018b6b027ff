//! Which states a move may stop in.

use super::names::is_own;
use super::place::FrameId;
use crate::jdk::stack::{Site, is_housekeeper};
use crate::model::machine::*;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The frames that moves stop in. By default those are the program's own methods, and none of the three kinds here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entered {
    /// The JDK's methods, and the making of an exception that a rule has raised.
    pub library: bool,
    /// Loading, linking and resolution, with any class loader or bootstrap method that they call.
    pub loaders: bool,
    /// The initialization of classes.
    pub initializers: bool,
    /// Whether a package, with those below it, or a class is entered, whoever wrote it. The longest name decides.
    pub packages: BTreeMap<String, bool>,
}

/// Whether the class called `name` is in `package` or below it, or is the class of that name or nested in it.
pub(super) fn is_within(name: &str, package: &str) -> bool {
    name.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
}

impl Entered {
    /// Whether moves stop in the methods of `class`.
    pub fn has_class(&self, m: &Machine, class: ClassId) -> bool {
        let named = self.packages.iter().rfind(|(package, _)| is_within(&m.class(class).java_name(), package));
        match named {
            Some((_, &is_entered)) => is_entered && (self.library || !m.class(class).hidden),
            None => self.library || is_own(m, class),
        }
    }

    /// Makes moves stop in `class`, and in those that were skipped for the same reason.
    fn enter(&mut self, m: &Machine, class: ClassId) {
        if !self.has_class(m, class) {
            self.packages.retain(|package, is_entered| *is_entered || !is_within(&m.class(class).java_name(), package));
            self.library |= !self.has_class(m, class);
        }
    }

    fn has(&self, task: &Task) -> bool {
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
    methods: PerMethod<bool>,
}

/// Whether the program has terminated or is in deadlock, so that the current frame is of no interest.
pub fn is_over(m: &Machine) -> bool {
    matches!(m.ending.as_deref(), Some(Ending::Exit(_) | Ending::Uncaught { .. } | Ending::Deadlock))
}

/// The class of the method of `frame` or, if it has none, of the method that waits for it.
fn newest_class(m: &Machine, frame: FrameId) -> Option<ClassId> {
    frame.and_callers(m).find_map(|(_, view)| Site::of(m, view)).map(|site| m.method(site.method).class)
}

impl Scope {
    /// What is in sight with these settings alone.
    pub fn new(entered: Entered) -> Scope {
        Scope { entered, thread: ThreadId::MAIN, tasks: 0, methods: PerMethod::new() }
    }

    /// What is in sight from `m`.
    pub fn from(m: &Machine, entered: Entered) -> Scope {
        if is_over(m) { Scope::new(entered) } else { Scope::from_frame(m, FrameId::current(m), entered) }
    }

    /// What is in sight from one frame of `m`.
    pub fn from_frame(m: &Machine, frame: FrameId, mut entered: Entered) -> Scope {
        match newest_class(m, frame) {
            Some(class) => entered.enter(m, class),
            None => entered.library = true,
        }
        let tasks = frame.and_callers(m).filter(|(_, view)| view.task().is_some()).count();
        Scope { thread: frame.thread, tasks, ..Scope::new(entered) }
    }

    /// Whether `method` is in sight when no skipped task has called it.
    #[inline]
    pub fn has_method(&self, m: &Machine, method: MethodId) -> bool {
        match method.is_declared() {
            true => self.methods.with(method, || self.entered.has_class(m, m.method(method).class), |&is| is),
            false => self.entered.library,
        }
    }

    fn has_caller(&self, m: &Machine) -> bool {
        newest_class(m, FrameId::current(m)).is_some_and(|class| self.entered.has_class(m, class))
    }

    fn may_show_library(&self) -> bool {
        self.entered.library || !self.entered.packages.is_empty()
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
                    && (self.entered.library || self.has_caller(m))
            }
            _ => self.has_method(m, method),
        };
        in_sight
            && (m.thread.id == self.thread || !self.may_show_library() || !is_housekeeper(m, m.thread.object))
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
