//! Where a step that the debugger has asked for ends.
//!
//! These are the protocol's steps, which differ from the stepper's own moves: they stay with one thread, go into the
//! library unless a filter keeps them out, and start afresh from a place that a filter has refused.

use super::threads::frames;
use super::wire::{Error, Result};
use crate::model::machine::*;

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Into,
    Over,
    Out,
}

pub struct Step {
    pub thread: ThreadId,
    is_by_line: bool,
    depth: Depth,
    from: Start,
}

/// The frame that a step starts in.
#[derive(Default)]
struct Start {
    depth: usize,
    line: Option<u16>,
    /// How many tasks the thread had.
    tasks: usize,
    is_left: bool,
}

impl Start {
    fn of(m: &Machine, thread: &Thread) -> Start {
        frames(m, thread).next().map_or(Start::default(), |(frame, site)| Start {
            depth: frame.depth,

            line: site.line(m),
            tasks: thread.frames.tasks().len(),
            is_left: false,
        })
    }
}

impl Step {
    pub fn new(m: &Machine, thread: &Thread, size: i32, depth: i32) -> Result<Step> {
        let depth = *[Depth::Into, Depth::Over, Depth::Out].get(depth as usize).ok_or(Error::IllegalArgument)?;
        let is_by_line = *[false, true].get(size as usize).ok_or(Error::IllegalArgument)?;
        let from = Start::of(m, thread);
        // A thread without frames has nothing to step over.
        Ok(Step { thread: thread.id, is_by_line, depth: if from.depth == 0 { Depth::Into } else { depth }, from })
    }

    /// Makes the step start from where its thread is in `m`.
    pub fn restart(&mut self, m: &Machine) {
        self.from = m.thread_by_id(self.thread).map_or(Start::default(), |thread| Start::of(m, thread));
    }

    /// Whether the step may end in a method that is called from its frame.
    pub fn enters(&self, m: &Machine, method: MethodId) -> bool {
        let has_lines = |code| m.declaration(method).0.line_numbers(code).next().is_some();
        self.depth == Depth::Into && m.code(method).is_some_and(|code| !self.is_by_line || has_lines(code))
    }

    /// Whether the stack has come down to where the step may end without going into a call.
    pub fn is_near(&self, m: &Machine) -> bool {
        let depth = m.thread.frames.depth() + usize::from(self.depth == Depth::Out);
        m.thread.id == self.thread && (self.from.is_left || depth <= self.from.depth)
    }

    /// Notes that the step's own frame has gone, if it has.
    pub fn observe(&mut self, m: &Machine) {
        self.from.is_left |= m.thread.id == self.thread && m.thread.frames.depth() < self.from.depth;
    }

    /// Whether the step ends in `m`, which is before an instruction. It never goes into loading or linking.
    pub fn ends(&self, m: &Machine, may_enter: bool) -> bool {
        let mut new_tasks = m.thread.frames.tasks().skip(self.from.tasks);
        let is_elsewhere = || self.from.line.is_none() || Start::of(m, &m.thread).line != self.from.line;
        m.thread.id == self.thread
            && new_tasks.all(|task| matches!(task, Task::Initialize(_)))
            && match m.thread.frames.depth() {
                _ if self.from.is_left => true,
                depth if depth > self.from.depth => may_enter,
                _ => self.depth != Depth::Out && (!self.is_by_line || is_elsewhere()),
            }
    }
}
