//! The machine's own procedures that may have to run Java code.
//!
//! Loading a class can call a class loader, and initializing one runs its initializer. So each such procedure has a
//! frame on the thread's stack, and what it does next is data. It can be stepped, saved and resumed like any method.

use super::{Activation, ClassId, Exception, LoaderId, Machine, MethodId, Name, Ref, TaskFrame, Value};
use crate::classfile::ClassFile;
use crate::verify::Progress;
use serde::{Deserialize, Serialize};
use triomphe::Arc;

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
    /// Resolving a handler's catch type while the task keeps the exception (§2.10).
    ResolveCatchType(ClassId, u16),
}

/// How far a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    /// It has done nothing that lasts.
    Begun,
    /// [`Task::Load`] holds the monitor of the class loader, if it needs that.
    Locked,
    /// [`Task::Initialize`] has marked the class as being initialized by this thread.
    Claimed,
    /// A task that resolves has the `MethodType` or `Class` for its descriptor, and keeps that first.
    Typed,
    /// The method that does its main work has returned, and the task keeps the result last.
    Returned,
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

impl Task {
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        if let Task::Construct(exception) = self {
            exception.forward(forward);
        }
    }
}

impl TaskFrame {
    /// Goes on after a method that the task has invoked returns. Resolution first asks for a type.
    pub fn resume(&mut self) {
        let resolves = matches!(self.task, Task::Resolve(..) | Task::ResolveCallSite(..));
        self.stage = if resolves && self.stage == Stage::Begun { Stage::Typed } else { Stage::Returned };
    }
}

impl Machine {
    /// The task of the current frame, if it has one.
    pub fn current_task(&self) -> Option<&Task> {
        self.thread.frames.top().task()
    }

    /// Gives `task` a frame above the current one.
    pub(crate) fn begin_task(&mut self, task: Task) {
        self.thread.frames.push(Activation::Task(TaskFrame { task, stage: Stage::Begun, kept: Vec::new() }));
    }

    /// Discards the current task's frame. Whatever needed the task will be tried again.
    pub(crate) fn end_task(&mut self) {
        self.thread.frames.pop();
        self.thread.retrying = true;
    }

    /// The frame of the current task.
    pub(crate) fn task(&mut self) -> &mut TaskFrame {
        let Activation::Task(frame) = self.thread.frames.top_mut() else { unreachable!("a task is current") };
        frame
    }

    /// The stage of the current frame, which is a native one.
    pub fn stage(&self) -> u32 {
        self.thread.frames.top().pc()
    }

    /// Sets [`stage`](Self::stage).
    pub fn set_stage(&mut self, stage: u32) {
        self.thread.frames.top_mut().go_to(stage);
    }

    /// Has the current frame, which is a native one, keep an exception from its next callee, or not.
    pub fn set_catches(&mut self, catches: bool) {
        if let Activation::Native(frame) = self.thread.frames.top_mut() {
            frame.catches = catches;
        }
    }

    /// Has the current frame, which has no code, keep `object` for a later stage.
    pub fn keep(&mut self, object: Ref) {
        self.thread.frames.top_mut().operands_mut().push(Value::Reference(object));
    }

    /// The reference that the current frame keeps at `place`, counted from the first.
    pub fn kept(&self, place: usize) -> Ref {
        self.thread.frames.top().operands().get(place).and_then(|value| value.reference()).unwrap_or(Ref::NULL)
    }

    /// Has the current frame, which has no code, forget all that it keeps.
    pub fn clear_kept(&mut self) {
        self.thread.frames.top_mut().operands_mut().clear();
    }
}
