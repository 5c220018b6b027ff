//! A thread's stack of frames.
//!
//! The newest frames share one vector of slots, where a callee's local variables begin at its caller's arguments.
//! Older frames lie in immutable segments, so copying a stack costs the same at any depth.
//!
//! JVMS §2.5.2, JVMS §2.6

use super::{AnyRef, Kind, MethodId, Operand, Ref, Slot, Tag, Value};
use serde::{Deserialize, Serialize};
use triomphe::Arc;

/// The most frames and slots that a copy of the stack duplicates, apart from those of the current frame.
const NEWEST_FRAMES: usize = 32;
const NEWEST_SLOTS: u32 = 320;

/// One invocation of a method, or one [`Task`](super::Task) of the machine's own.
///
/// JVMS §2.6
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    /// The current method.
    pub method: MethodId,
    /// Where the run-time constant pool of the current class starts (§2.6.3). For a task, which one it is.
    pub(crate) pool: u32,
    /// The `pc` register, counted in instructions (§2.5.1). In a frame without code, how far its work has come.
    pub index: u32,
    /// The slots `locals..floor` are the local variables. The slot at `floor` holds nothing, so it stops any pop. Above
    /// it the operand stack ends before `top`, which may reach `limit`.
    locals: u32,
    floor: u32,
    pub(crate) top: u32,
    limit: u32,
    /// The kind of result that the invoker expects.
    pub returns: Kind,
    /// Whether this invocation has entered a monitor.
    pub(crate) has_locked: bool,
    /// Whether this is an instance initialization method that has yet to invoke another on its receiver.
    pub this_uninitialized: bool,
    /// Whether this frame, which has no code, takes an exception from its callee as an operand.
    pub catches: bool,
}

/// The size and purpose of a frame that is to be made.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub method: MethodId,
    pub pool: u32,
    pub arguments: u32,
    pub max_locals: u32,
    pub max_stack: u32,
    pub returns: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Segment {
    frames: Vec<Frame>,
    slots: Vec<Slot>,
}

impl Segment {
    fn bytes(&self) -> u64 {
        (self.frames.len() * 32 + self.slots.len() * 8) as u64
    }
}

/// A Java Virtual Machine stack. Its oldest frame has no method: from there the thread is given its work.
/// Native methods keep their frames here too.
///
/// JVMS §2.5.2, JVMS §2.5.6
#[derive(Debug, Serialize, Deserialize)]
pub struct Stack {
    /// The current frame.
    pub frame: Frame,
    slots: Vec<Slot>,
    callers: Vec<Frame>,
    older: im::Vector<Arc<Segment>>,
    older_frames: usize,
    older_bytes: u64,
}

/// A frame with its contents.
#[derive(Clone, Copy, Debug)]
pub struct FrameView<'a> {
    /// The frame.
    pub frame: &'a Frame,
    /// Its local variables.
    pub locals: &'a [Slot],
    /// Its operand stack, deepest slot first. The arguments of a call in progress are no longer on it.
    pub operands: &'a [Slot],
}

impl<'a> FrameView<'a> {
    fn new(frame: &'a Frame, slots: &'a [Slot]) -> Self {
        let (locals, floor, top) = (frame.locals as usize, frame.floor as usize, frame.top as usize);
        Self { frame, locals: &slots[locals..floor], operands: &slots[floor + 1..top] }
    }

    /// What each local variable holds. The second variable of a `long` or `double` holds [`Value::None`].
    pub fn local_values(&self) -> impl Iterator<Item = Value> + use<'a> {
        let slots = self.locals;
        (0..slots.len()).map(move |i| Value::read(&slots[i..]))
    }

    /// The values on the operand stack, deepest first.
    pub fn operand_values(&self) -> impl Iterator<Item = Value> + use<'a> {
        let slots = self.operands;
        (0..slots.len()).filter(move |&i| !slots[i].is_second_half()).map(move |i| Value::read(&slots[i..]))
    }
}

impl Stack {
    pub(super) fn new() -> Stack {
        let frame = Frame { top: 1, limit: 1 + super::SPARE_SLOTS, ..Frame::default() };
        let slots = vec![Slot::UNASSIGNED; frame.limit as usize];
        Stack { frame, slots, callers: Vec::new(), older: im::Vector::new(), older_frames: 0, older_bytes: 0 }
    }

    /// Whether every frame lies within its slots, as it does unless the stack was read from a file that is wrong.
    pub fn is_well_formed(&self) -> bool {
        let fits =
            |frame: &Frame, room: u32| frame.locals <= frame.floor && frame.floor < frame.top && frame.top <= room;
        let room = self.slots.len() as u32;
        self.callers.iter().chain([&self.frame]).all(|frame| fits(frame, room) && frame.limit <= room)
            && self.older.iter().all(|part| part.frames.iter().all(|frame| fits(frame, part.slots.len() as u32)))
            && self.older.iter().map(|part| part.frames.len()).sum::<usize>() == self.older_frames
            && self.older.iter().map(|part| part.bytes()).sum::<u64>() == self.older_bytes
    }

    /// How many frames lie below the current one.
    #[inline]
    pub fn depth(&self) -> usize {
        self.older_frames + self.callers.len()
    }

    /// How many bytes the stack fills, the newest frames aside.
    #[inline(always)]
    pub(super) fn bytes(&self) -> u64 {
        self.older_bytes
    }

    /// The current frame with its contents.
    #[inline]
    pub fn current(&self) -> FrameView<'_> {
        FrameView::new(&self.frame, &self.slots)
    }

    /// All frames, the current one first.
    pub fn frames(&self) -> impl Iterator<Item = FrameView<'_>> {
        let newest = [&self.frame].into_iter().chain(self.callers.iter().rev()).map(|f| FrameView::new(f, &self.slots));
        let older = self.older.iter().rev();
        newest.chain(older.flat_map(|part| part.frames.iter().rev().map(|f| FrameView::new(f, &part.slots))))
    }

    /// Returns the current frame to the instruction whose rule has stopped short, and its operand stack to `top`.
    pub(crate) fn put_back(&mut self, top: u32) {
        (self.frame.index, self.frame.top) = (self.frame.index - 1, top);
    }

    /// Local variable `index`, if there is one and it holds a `T`.
    ///
    /// JVMS §2.6.1
    #[inline(always)]
    pub fn local<T: Operand>(&self, index: usize) -> Option<T> {
        let start = self.frame.locals as usize + index;
        T::read(self.slots.get(..self.frame.floor as usize)?.get(start..start + T::WIDTH)?)
    }

    #[inline(always)]
    fn slots_at<T: Operand>(&self, start: usize) -> Option<&[Slot]> {
        if start + (T::WIDTH - 1) < self.slots.len() { Some(&self.slots[start..start + T::WIDTH]) } else { None }
    }

    /// Sets local variable `index`, if there is one.
    #[inline(always)]
    pub fn set_local<T: Operand>(&mut self, index: usize, value: T) -> Option<()> {
        let start = self.frame.locals as usize + index;
        value.write(self.slots.get_mut(..self.frame.floor as usize)?.get_mut(start..start + T::WIDTH)?);
        Some(())
    }

    /// The `T` that lies under `depth` other slots of the operand stack, if it is one.
    ///
    /// JVMS §2.6.2
    #[inline(always)]
    pub fn peek<T: Operand>(&self, depth: usize) -> Option<T> {
        let top = self.frame.top;
        if depth > 0 && (top as usize) <= self.frame.floor as usize + depth {
            return None;
        }
        T::read(self.slots_at::<T>(top.wrapping_sub((depth + T::WIDTH) as u32) as usize)?)
    }

    /// Pops a `T`, if one is on top.
    #[inline(always)]
    pub fn pop<T: Operand>(&mut self) -> Option<T> {
        let value = self.peek(0)?;
        self.frame.top -= T::WIDTH as u32;
        Some(value)
    }

    /// Pushes `value`, if `max_stack` allows.
    #[inline(always)]
    pub fn push<T: Operand>(&mut self, value: T) -> Option<()> {
        let top = self.frame.top as usize;
        value.write(self.slots.get_mut(..self.frame.limit as usize)?.get_mut(top..top + T::WIDTH)?);
        self.frame.top = (top + T::WIDTH) as u32;
        Some(())
    }

    /// Pushes `value` on the machine's own behalf, which `max_stack` does not limit.
    pub fn push_extra(&mut self, value: Value) {
        for slot in value.slots() {
            let top = self.frame.top as usize;
            self.extend_to(self.frame.top + 1);
            self.slots[top] = slot;
            self.frame.top += 1;
        }
    }

    /// The top `count` slots of the operand stack, if there are so many.
    #[inline(always)]
    pub fn top_slots(&self, count: usize) -> Option<&[Slot]> {
        let top = self.frame.top as usize;
        if top <= self.frame.floor as usize + count { None } else { self.slots.get(top - count..top) }
    }

    /// Empties the operand stack.
    pub fn clear_operands(&mut self) {
        self.frame.top = self.frame.floor + 1;
    }

    /// The local variables and the operand stack of the frame that lies `below` frames under the current one.
    pub fn contents_mut(&mut self, below: usize) -> Option<(&mut [Slot], &mut [Slot])> {
        let frame = *self.frames().nth(below)?.frame;
        let mut slots = &mut self.slots;
        let mut passed = self.callers.len();
        for part in self.older.iter_mut().rev() {
            if passed >= below {
                break;
            }
            passed += part.frames.len();
            slots = &mut Arc::make_mut(part).slots;
        }
        let contents = &mut slots[frame.locals as usize..frame.top as usize];
        let (locals, rest) = contents.split_at_mut((frame.floor - frame.locals) as usize);
        Some((locals, &mut rest[1..]))
    }

    /// Makes every copy of `objectref` in the current frame a reference to an initialized object.
    ///
    /// JVMS §4.10.2.4
    #[inline(always)]
    pub(crate) fn mark_initialized(&mut self, objectref: AnyRef) {
        let initialized = AnyRef::new(Tag::Reference, objectref.object()).slot();
        for slot in &mut self.slots[self.frame.locals as usize..self.frame.top as usize] {
            if *slot == objectref.slot() {
                *slot = initialized;
            }
        }
        if objectref.is(Tag::UninitializedThis) {
            self.frame.this_uninitialized = false;
        }
    }

    /// Whether [`push_frame`](Self::push_frame) needs no more memory, and leaves all frames where they are.
    #[inline(always)]
    pub(crate) fn has_room_for(&self, layout: Layout) -> bool {
        let locals = self.frame.top - layout.arguments;
        self.callers.len() != self.callers.capacity()
            && (self.callers.len() < NEWEST_FRAMES && locals <= NEWEST_SLOTS)
            && (locals + layout.max_locals + 1 + layout.max_stack) as usize <= self.slots.len()
    }

    /// Makes a new frame current. The arguments on top of the operand stack become its first local variables.
    /// The invoker is left at the instruction `at`.
    #[inline(always)]
    pub(crate) fn push_frame(&mut self, at: u32, layout: Layout) {
        let locals = self.frame.top - layout.arguments;
        let is_full = self.callers.len() >= NEWEST_FRAMES || locals > NEWEST_SLOTS;
        self.callers.push(Frame { index: at, top: locals, ..self.frame });
        self.lay_out(locals, layout);
        if is_full {
            self.seal_older_frames();
        }
    }

    /// Replaces the current frame by another, which keeps its first local variables as arguments.
    pub(crate) fn replace_frame(&mut self, layout: Layout) {
        self.lay_out(self.frame.locals, layout);
    }

    #[inline(always)]
    fn lay_out(&mut self, locals: u32, layout: Layout) {
        let floor = locals + layout.max_locals;
        let limit = floor + 1 + layout.max_stack;
        self.extend_to(limit);
        let mut unassigned = floor + 1;
        while unassigned > locals + layout.arguments
            && let Some(slot) = self.slots.get_mut(unassigned as usize - 1)
        {
            (*slot, unassigned) = (Slot::UNASSIGNED, unassigned - 1);
        }
        let Layout { method, pool, returns, .. } = layout;
        self.frame = Frame { method, pool, returns, locals, floor, top: floor + 1, limit, ..Frame::default() };
    }

    /// Discards the current frame, and makes its invoker's current, `further` instructions on.
    #[inline(always)]
    pub(crate) fn pop_frame(&mut self, further: u32) {
        if self.callers.is_empty() {
            self.reopen_older_frames();
        }
        let Frame { method, index, top, limit, .. } = *self.callers.last().expect("the oldest frame is never popped");
        let invoker = self.callers.pop().unwrap_or_default();
        self.frame = Frame { method, index: index + further, top, limit, ..invoker };
    }

    #[inline(always)]
    fn extend_to(&mut self, limit: u32) {
        #[cold]
        #[inline(never)]
        fn grow(slots: &mut Vec<Slot>, length: usize) {
            slots.resize(length + 32, Slot::UNASSIGNED);
        }
        if limit as usize > self.slots.len() {
            grow(&mut self.slots, limit as usize);
        }
    }

    /// How many slots the newest frames may come to use.
    fn extent(&self) -> usize {
        self.callers.iter().fold(self.frame.limit.max(self.frame.top), |most, frame| most.max(frame.limit)) as usize
    }

    #[cold]
    #[inline(never)]
    fn seal_older_frames(&mut self) {
        let near = |frame: &&Frame| self.frame.locals - frame.locals <= NEWEST_SLOTS / 2;
        let kept = self.callers.iter().rev().take(NEWEST_FRAMES / 2).take_while(near).count();
        let mut callers = Vec::with_capacity(NEWEST_FRAMES + 1);
        callers.extend(self.callers.drain(self.callers.len() - kept..));
        let cut = callers.first().unwrap_or(&self.frame).locals;
        let mut slots = Vec::with_capacity(NEWEST_SLOTS as usize);
        slots.extend(self.slots.drain(cut as usize..));
        for frame in callers.iter_mut().chain([&mut self.frame]) {
            (frame.locals, frame.floor) = (frame.locals - cut, frame.floor - cut);
            (frame.top, frame.limit) = (frame.top - cut, frame.limit - cut);
        }
        let frames = std::mem::replace(&mut self.callers, callers);
        let segment = Segment { frames, slots: std::mem::replace(&mut self.slots, slots) };
        self.older_frames += segment.frames.len();
        self.older_bytes += segment.bytes();
        self.older.push_back(Arc::new(segment));
    }

    #[cold]
    #[inline(never)]
    fn reopen_older_frames(&mut self) {
        let Some(segment) = self.older.pop_back().map(Arc::unwrap_or_clone) else { return };
        self.older_frames -= segment.frames.len();
        self.older_bytes -= segment.bytes();
        (self.callers, self.slots) = (segment.frames, segment.slots);
        self.extend_to(self.callers.iter().map(|frame| frame.limit).max().unwrap_or(0));
    }

    /// Replaces every reference in every frame.
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        let older = self.older.iter_mut().flat_map(|part| &mut Arc::make_mut(part).slots);
        for slot in self.slots[..self.frame.top as usize].iter_mut().chain(older) {
            *slot = slot.moved(&mut *forward);
        }
    }
}

impl Clone for Stack {
    fn clone(&self) -> Stack {
        let slots = self.slots[..self.extent()].to_vec();
        Stack { slots, callers: self.callers.clone(), older: self.older.clone(), ..*self }
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Stack) -> bool {
        let used = ..self.frame.top as usize;
        (self.frame, &self.callers, &self.older) == (other.frame, &other.callers, &other.older)
            && self.slots[used] == other.slots[used]
    }
}

impl Eq for Stack {}
