//! A thread's stack, and the frames on it.
//!
//! JVMS §2.5.2, JVMS §2.6

use super::storage::Stack;
use super::{JavaType, Kind, MethodId, Ref, Stage, Task, Value};
use serde::{Deserialize, Serialize};

/// One invocation of a method that has code. Its run-time constant pool is that of the method's class.
///
/// A `long` or `double` fills two local variables, or two entries of the operand stack. The second holds
/// [`Value::None`].
///
/// JVMS §2.6, JVMS §2.6.1, JVMS §2.6.2, JVMS §2.6.3
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The method.
    pub method: MethodId,
    /// The `pc` register, counted in instructions (§2.5.1). While the method invokes another, it stays at the
    /// invocation.
    pub pc: u32,
    /// The local variables.
    pub locals: Vec<Value>,
    /// The operand stack, deepest entry first.
    pub stack: Vec<Value>,
    /// In an instance initialization method that has yet to invoke another on its receiver: that receiver.
    pub uninitialized_this: Option<Ref>,
}

/// One invocation of a method that has no code. What it does is decided outside the machine, a stage at a time.
///
/// JVMS §2.5.6
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NativeFrame {
    /// The method. A thread's oldest frame has [`MethodId::NONE`]: from there the thread is given its work.
    pub method: MethodId,
    /// Its arguments, laid out as local variables.
    pub arguments: Vec<Value>,
    /// How far it has come. That is 0 at first, and one more after each call that returns.
    pub stage: u32,
    /// What it keeps for a later stage, and the results of its calls.
    pub kept: Vec<Value>,
    /// The kind of result that its invoker expects.
    pub returns: Kind,
    /// Whether it keeps an exception from its callee, and goes on.
    pub catches: bool,
}

/// One procedure of the machine's own that is in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskFrame {
    /// The procedure.
    pub task: Task,
    /// How far it has come.
    pub stage: Stage,
    /// What it keeps for a later stage, and the results of its calls.
    pub kept: Vec<Value>,
}

/// An entry of a thread's stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activation {
    Method(Frame),
    Native(NativeFrame),
    Task(TaskFrame),
}

impl Activation {
    /// Its method, which for a task is [`MethodId::TASK`].
    pub fn method(&self) -> MethodId {
        match self {
            Activation::Method(Frame { method, .. }) | Activation::Native(NativeFrame { method, .. }) => *method,
            Activation::Task(_) => MethodId::TASK,
        }
    }

    /// Its task, if it has one.
    pub fn task(&self) -> Option<&Task> {
        if let Activation::Task(frame) = self { Some(&frame.task) } else { None }
    }

    /// How far it has come: its `pc`, or the number of its stage.
    pub fn pc(&self) -> u32 {
        match self {
            Activation::Method(frame) => frame.pc,
            Activation::Native(frame) => frame.stage,
            Activation::Task(frame) => frame.stage as u32,
        }
    }

    /// Its method, and how far it has come.
    pub fn place(&self) -> (MethodId, u32) {
        (self.method(), self.pc())
    }

    /// Sets its `pc`, or the stage of a native frame.
    pub(crate) fn go_to(&mut self, place: u32) {
        if let Activation::Method(Frame { pc, .. }) | Activation::Native(NativeFrame { stage: pc, .. }) = self {
            *pc = place;
        }
    }

    /// Its local variables, or its arguments.
    pub fn locals(&self) -> &[Value] {
        match self {
            Activation::Method(Frame { locals, .. }) | Activation::Native(NativeFrame { arguments: locals, .. }) => {
                locals
            }
            Activation::Task(_) => &[],
        }
    }

    /// Its operand stack, or what it keeps. The arguments of a call in progress are no longer there.
    pub fn operands(&self) -> &[Value] {
        match self {
            Activation::Method(frame) => &frame.stack,
            Activation::Native(NativeFrame { kept, .. }) | Activation::Task(TaskFrame { kept, .. }) => kept,
        }
    }

    /// The same, to be changed.
    pub fn operands_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Activation::Method(frame) => &mut frame.stack,
            Activation::Native(NativeFrame { kept, .. }) | Activation::Task(TaskFrame { kept, .. }) => kept,
        }
    }

    /// The values on its operand stack, each only once.
    pub fn operand_values(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.operands().iter().copied().filter(|value| value.width() > 0)
    }

    /// Local variable `index`, if it holds a `T`.
    pub fn local<T: JavaType>(&self, index: usize) -> Option<T> {
        T::from_value(*self.locals().get(index)?)
    }

    /// The `T` that lies under `depth` other entries of the operand stack, if it is one.
    pub fn peek<T: JavaType>(&self, depth: usize) -> Option<T> {
        T::from_value(*self.operands().iter().nth_back(depth + T::KIND.computational_type().width() - 1)?)
    }

    /// The bytes of stack that it counts as.
    ///
    /// JVMS §2.5.2
    fn size(&self) -> u64 {
        frame_size(self.locals().len())
    }

    /// Replaces every reference that it holds.
    fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        let locals: &mut [Value] = match self {
            Activation::Method(frame) => {
                frame.uninitialized_this = frame.uninitialized_this.map(&mut *forward);
                &mut frame.locals
            }
            Activation::Native(frame) => &mut frame.arguments,
            Activation::Task(frame) => {
                frame.task.forward(forward);
                &mut []
            }
        };
        locals.iter_mut().for_each(|value| *value = value.moved(forward));
        self.operands_mut().iter_mut().for_each(|value| *value = value.moved(forward));
    }
}

/// The bytes of stack that a frame with so many local variables counts as.
///
/// JVMS §2.5.2
pub fn frame_size(locals: usize) -> u64 {
    48 + 8 * locals as u64
}

/// Sets local variable `index`, and the next too for a `long` or `double`. A value that loses its second variable is
/// lost as a whole. False if there is no such variable.
///
/// JVMS §2.6.1
#[inline]
pub fn set_local(locals: &mut [Value], index: usize, value: Value) -> bool {
    let Some(variables) = locals.get_mut(index..index + value.width()) else { return false };
    variables.iter_mut().zip(value.slots()).for_each(|(variable, slot)| *variable = slot);
    if index > 0 && locals[index - 1].width() == 2 {
        locals[index - 1] = Value::None;
    }
    true
}

/// A Java Virtual Machine stack. Native methods and tasks have their frames here too.
///
/// JVMS §2.5.2, JVMS §2.5.6
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Activation>", try_from = "Vec<Activation>")]
pub struct Frames {
    all: Stack<Activation>,
    /// The sum of their sizes.
    size: u64,
    /// The depths of those that are tasks.
    tasks: im::Vector<usize>,
}

impl Frames {
    /// A stack with only its oldest frame.
    pub fn new(oldest: NativeFrame) -> Frames {
        Frames { all: Stack::new(Activation::Native(oldest)), size: 0, tasks: im::Vector::new() }
    }

    /// The current frame.
    pub fn top(&self) -> &Activation {
        self.all.top()
    }

    /// The current frame, to be changed. It must keep its kind and its number of local variables.
    pub fn top_mut(&mut self) -> &mut Activation {
        self.all.top_mut()
    }

    /// How many frames lie below the current one.
    #[inline]
    pub fn depth(&self) -> usize {
        self.all.depth()
    }

    /// The frame that has `depth` others below it.
    pub fn get(&self, depth: usize) -> Option<&Activation> {
        self.all.get(depth)
    }

    pub(crate) fn get_mut(&mut self, depth: usize) -> Option<&mut Activation> {
        self.all.get_mut(depth)
    }

    /// All frames, the current one first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Activation> + ExactSizeIterator + Clone {
        self.all.iter()
    }

    /// The tasks that are in progress, the oldest first.
    pub fn tasks(&self) -> impl DoubleEndedIterator<Item = &Task> + ExactSizeIterator {
        (0..self.tasks.len()).map(|n| self.get(self.tasks[n]).and_then(Activation::task).expect("a task is there"))
    }

    /// Whether any task is in progress.
    pub fn has_task(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// The bytes that the frames count as.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Makes `frame` the current frame.
    #[inline]
    pub fn push(&mut self, frame: Activation) {
        if frame.task().is_some() {
            self.tasks.push_back(self.depth() + 1);
        }
        self.size += frame.size();
        self.all.push(frame);
    }

    /// Takes the current frame off the stack. The oldest is never taken.
    #[inline]
    pub fn pop(&mut self) -> Activation {
        let frame = self.all.pop().expect("the oldest frame stays");
        if frame.task().is_some() {
            self.tasks.pop_back();
        }
        self.size -= frame.size();
        frame
    }

    /// Replaces every reference in every frame.
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        (0..=self.depth()).for_each(|depth| self.get_mut(depth).into_iter().for_each(|frame| frame.forward(forward)));
    }
}

/// The frames, the oldest first.
impl From<Frames> for Vec<Activation> {
    fn from(frames: Frames) -> Vec<Activation> {
        frames.iter().rev().cloned().collect()
    }
}

impl TryFrom<Vec<Activation>> for Frames {
    type Error = &'static str;

    fn try_from(list: Vec<Activation>) -> Result<Frames, Self::Error> {
        let mut list = list.into_iter();
        let Some(Activation::Native(oldest)) = list.next() else { return Err("the oldest frame must have no code") };
        let mut frames = Frames::new(oldest);
        list.for_each(|frame| frames.push(frame));
        Ok(frames)
    }
}
