//! The machine's own procedures that may have to run Java code.
//!
//! Loading a class can call a class loader, and initializing one runs its initializer. So each such procedure has a
//! frame on the thread's stack, and what it does next is data. It can be stepped, saved and resumed like any method.

use super::{ClassId, Exception, Kind, Layout, LoaderId, Machine, MethodId, Name, Ref};
use crate::classfile::ClassFile;
use crate::verify::Progress;
use serde::{Deserialize, Serialize};
use triomphe::Arc;

/// The depth of the operand stack of a frame without code.
pub(super) const SPARE_SLOTS: u32 = 6;

/// A procedure in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Asking a user-defined class loader for a class (§5.3.2). Reflection lets a `ClassNotFoundException` through.
    Load { loader: LoaderId, name: Name, reflective: bool },
    /// Deriving a class from a class file (§5.3.5).
    Derive(Arc<Derivation>),
    /// Verifying and preparing a class (§5.4).
    Link(ClassId, Box<Progress>),
    /// Resolving an entry of a class's run-time constant pool (§5.4.3).
    Resolve(ClassId, u16),
    /// Resolving the entry for one `invokedynamic` instruction (§5.4.3.6).
    ResolveCallSite(CallSite, u16),
    /// Determining the nest host of a class (§5.4.4).
    DetermineNestHost(ClassId),
    /// Initializing a class (§5.5).
    Initialize(ClassId),
    /// Running the constructor of an exception (§2.10).
    Construct(Box<Exception>),
    /// Resolving a handler's catch type while the exception waits on the task's operand stack (§2.10).
    ResolveCatchType(ClassId, u16),
}

/// An `invokedynamic` instruction: its method, and its place there counted in instructions.
pub type CallSite = (MethodId, u32);

/// A request to derive a class.
///
/// JVMS §5.3.5
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Derivation {
    /// The loader that will be the defining loader.
    pub loader: LoaderId,
    /// The class file, whose format has been checked.
    pub file: Arc<ClassFile>,
    /// Whether no loader is to know the class by its name.
    pub hidden: bool,
    /// Whether a native method asked, which is then given the `Class` object.
    pub requested: bool,
}

impl Machine {
    /// The task of the current frame, if it has one.
    pub fn current_task(&self) -> Option<&Task> {
        self.thread.task_of(&self.thread.stack.frame)
    }

    /// Gives `task` a frame above the current one.
    pub(crate) fn begin_task(&mut self, task: Task) {
        let (stack, pool) = (&mut self.thread.stack, self.thread.tasks.len() as u32);
        let (method, max_stack, returns) = (MethodId::TASK, SPARE_SLOTS, Kind::Void);
        stack.push_frame(stack.frame.index, Layout { method, pool, arguments: 0, max_locals: 0, max_stack, returns });
        self.thread.tasks.push_back(task);
    }

    /// Discards the current task's frame. Whatever needed the task will be tried again.
    pub(crate) fn end_task(&mut self) {
        self.thread.tasks.pop_back();
        self.thread.stack.pop_frame(0);
        self.thread.retrying = true;
    }

    /// How far the work of the current frame, which has no code, has come. It is 0 at first, and one more after each
    /// call that returns.
    #[inline]
    pub fn stage(&self) -> u32 {
        self.thread.stack.frame.index
    }

    /// Sets [`stage`](Self::stage).
    #[inline]
    pub fn set_stage(&mut self, stage: u32) {
        self.thread.stack.frame.index = stage;
    }

    /// Keeps `object` on the operand stack of the current frame, which has no code, for a later stage.
    pub fn keep(&mut self, object: Ref) {
        self.thread.stack.push_extra(object.into());
    }

    /// The reference in slot `place` of the current frame's operand stack, counted from the bottom.
    pub fn kept(&self, place: usize) -> Ref {
        self.thread.stack.current().operands.get(place).and_then(|slot| slot.reference()).unwrap_or(Ref::NULL)
    }
}
