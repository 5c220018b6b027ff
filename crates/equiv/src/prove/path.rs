//! The state of one version, for some of the inputs.

use crate::graph::*;
use jvmspec_model::machine::words::Operand;
use jvmspec_model::machine::{Machine, MethodId, Type};
use std::fmt;

pub type Slot = Operand<Id>;

pub const EMPTY: Slot = Slot { of: Type::None, word: NULL };

/// The slots that a value fills.
pub fn slots(value: Slot) -> impl Iterator<Item = Slot> {
    [value, EMPTY].into_iter().take(value.of.width())
}

#[derive(Clone)]
pub struct Frame {
    pub method: MethodId,
    pub pc: u32,
    pub locals: Vec<Slot>,
    pub stack: Vec<Slot>,
}

/// The `pc` of a first frame that has ended. Its result or exception is all that it holds.
pub const RETURNED: u32 = u32::MAX - 1;
pub const THROWN: u32 = u32::MAX;

impl Frame {
    pub fn new(m: &Machine, method: MethodId, mut locals: Vec<Slot>) -> Frame {
        if m.method(method).initializes_receiver() {
            locals[0].of = Type::Uninitialized;
        }
        locals.resize(m.method(method).max_locals.into(), EMPTY);
        Frame { method, pc: 0, locals, stack: Vec::new() }
    }

    /// As [`set_local`](jvmspec_model::machine::set_local) does. Verified code never reads a value that it has spoiled.
    pub fn set_local(&mut self, index: u16, value: Slot) {
        self.locals[index.into()..].iter_mut().zip(slots(value)).for_each(|(local, slot)| *local = slot);
    }
}

/// The `pc` and method of each frame. Paths take their steps in this order, so most that will meet wait for each other.
pub type Position = Vec<(u32, MethodId)>;

#[derive(Clone)]
pub struct Path {
    /// The method that is compared, and the callees that are looked into.
    pub frames: Vec<Frame>,
    pub heap: Id,
    /// The inputs for which it is taken.
    pub guard: Id,
    /// The class of each object that it has made since the versions parted.
    pub made: Vec<Key>,
    /// Whether it has stopped here already, and is now to go on.
    pub is_leaving: bool,
    /// How many rounds of loops it has begun that depend on the inputs, and its guard at the last.
    pub rounds: (u32, Id),
}

impl Path {
    pub fn new(frame: Frame, heap: Id, guard: Id) -> Path {
        Path { frames: vec![frame], heap, guard, made: Vec::new(), is_leaving: false, rounds: (0, guard) }
    }

    pub fn position(&self) -> Position {
        self.frames.iter().map(|frame| (frame.pc, frame.method)).collect()
    }

    pub fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the first frame stays")
    }

    /// Ends the first frame, in the way that `pc` stands for.
    pub fn end(&mut self, pc: u32, value: Option<Slot>) {
        self.frames =
            vec![Frame { method: self.frames[0].method, pc, locals: Vec::new(), stack: Vec::from_iter(value) }];
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.frames.iter().flat_map(|frame| frame.locals.iter().chain(&frame.stack))
    }

    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.frames.iter_mut().flat_map(|frame| frame.locals.iter_mut().chain(&mut frame.stack))
    }
}

/// Why a path does not go on by itself.
#[derive(Clone)]
pub enum Stop {
    Loop,
    Action(Action),
    Return(Option<Id>),
    Throw(Id),
}

/// Something that others can see: a call, an initialization, or a use of a monitor or of a volatile field.
#[derive(Clone)]
pub struct Action {
    /// What it is. Two that are equal, on equal operands and heaps, do the same.
    pub what: String,
    pub operands: Vec<Id>,
    /// The descriptor of its result.
    pub result: String,
    pub throws: bool,
    /// The class that it initializes.
    pub initializes: Option<String>,
    pub then: Then,
}

/// What follows an action.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    /// Its result is pushed, and the next instruction follows.
    Next,
    /// The same instruction is tried again, with the result in this place of the operand stack, if any.
    Retry(Option<usize>),
}

impl Action {
    pub fn new(what: String, operands: Vec<Id>, result: &str) -> Action {
        Action { what, operands, result: result.into(), throws: true, initializes: None, then: Then::Next }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Stop::Loop => f.write_str("go round a loop"),
            Stop::Action(action) => f.write_str(action.what.split('\0').next().unwrap_or_default()),
            Stop::Return(_) => f.write_str("return"),
            Stop::Throw(_) => f.write_str("throw"),
        }
    }
}
