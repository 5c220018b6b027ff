//! From a plain frame to registers, and back.

use super::*;
use crate::code::{Point, Source, register};
use crate::compile::INLINED_FRAMES;
use crate::{Engine, Tables};
use jvmspec_model::machine::{Activation, Frame, NativeFrame, Value};

/// The most steps in a chain of calls.
const CHAIN: i64 = if cfg!(debug_assertions) { 512 } else { 8192 };

/// The words that all frames may fill. A call that would need more is handed back, and begins at the bottom again.
const WORDS: usize = 1 << 18;

thread_local! {
    /// The memory for the registers. It holds nothing between runs.
    static REGISTERS: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

/// Runs the current method, which has been compiled, for at most `allowed` steps. Nothing happens unless the frame is
/// at an entry.
pub(crate) fn enter(engine: &mut Engine, m: &mut Machine, allowed: u64, watch: Watch, outside: &mut dyn Outside) {
    let Engine { tables: Tables { codes, answers, .. }, noted, .. } = engine;
    let Activation::Method(plain) = m.thread.frames.top() else { return };
    let Some(Some(code)) = codes.get(plain.method.0 as usize) else { return };
    let Some(&Some((op, point))) = code.entries.get(plain.pc as usize) else { return };
    let (point, allowed) = (&code.points[point as usize], allowed.min(1 << 60) as i64);
    let room = m.thread.stack_size.min(1 << 60) as i64 - m.thread.frames.size() as i64 - INLINED_FRAMES;
    if allowed < point.paid.into() || room < 0 || super::calls::hides_watched(code, m, watch) {
        return;
    }
    let mut memory = Some(REGISTERS.take()).filter(|it| !it.is_empty()).unwrap_or_else(|| vec![0; WORDS]);
    let registers = Cell::from_mut(&mut memory[..]).as_slice_of_cells();
    let frame = registers.first_chunk().expect("there is room for a frame");
    if load(code, point, plain, frame) {
        let (callers, stopped) = (Vec::with_capacity(32), (&code.ops[op as usize..], frame, Exit::HandBack));
        let (callee, shared, left) = (&**code, 0, 0);
        #[rustfmt::skip]
        let mut run =
            Run { m, left, codes, answers, outside, watch, noted, registers, code, callers, room, stopped, callee, shared };
        let spare = run.in_chains(allowed - i64::from(point.paid));
        let taken = allowed - spare - run.left - run.hand_back();
        m.steps += taken as u64;
        m.thread.retrying &= taken == 0;
    }
    REGISTERS.set(memory);
}

impl Run<'_> {
    /// Runs until the plain step must go on, and gives the steps that no chain was given.
    fn in_chains(&mut self, mut spare: i64) -> i64 {
        loop {
            let ((ops, frame, _), more) = (self.stopped, spare.min(CHAIN));
            (spare, self.left) = (spare - more, self.left + more);
            start(ops, frame, self);
            if self.stopped.2 == Exit::HandBack || spare == 0 {
                return spare;
            }
        }
    }

    /// Makes plain frames of the engine's, and gives the steps that were paid for and not taken.
    fn hand_back(&mut self) -> i64 {
        let ((ops, frame, _), m) = (self.stopped, &mut *self.m);
        let exit = &self.code.points[self.code.exits[self.code.ops.len() - ops.len()] as usize];
        let waiting = self
            .callers
            .iter()
            .map(|&Caller { code, ops, frame }| (code, &code.points[ops[0].fields.constant as usize], frame));
        for (depth, (code, point, frame)) in waiting.chain([(self.code, exit, frame)]).enumerate() {
            if depth > 0 {
                m.thread.frames.push(blank_frame(m, code, frame));
            }
            if let Activation::Method(plain) = m.thread.frames.top_mut() {
                store(code, point, frame, plain);
            }
        }
        exit.paid.into()
    }
}

/// A frame for the method of `code`. That of a native method has its arguments.
fn blank_frame(m: &Machine, code: &Code, frame: &Window) -> Activation {
    let (method, facts) = (code.method, m.method(code.method));
    if !facts.has_code {
        let arguments = (0..facts.arguments.into()).map(|n| value_at(frame, register(n))).collect();
        return Activation::Native(NativeFrame { method, arguments, returns: facts.returns, ..NativeFrame::default() });
    }
    let (locals, stack) = (vec![Value::None; facts.max_locals.into()], Vec::with_capacity(facts.max_stack.into()));
    Activation::Method(Frame { method, pc: 0, locals, stack, uninitialized_this: None })
}

/// The value in a register. A `long` or `double` that has lost its second half is none.
#[inline]
pub(crate) fn value_at(frame: &Window, register: Register) -> Value {
    let place = usize::from(register);
    match TYPES.get(frame[place + 1].get() as usize) {
        Some(Type::Long | Type::Double) if frame[place + 3].get() != SECOND_HALF => Value::None,
        Some(&of) => Value::from_bits(of, frame[place].get()),
        None => Value::None,
    }
}

fn bits_of(frame: &Window, source: Source) -> u64 {
    match source {
        Source::Register(register) => get(frame, register),
        Source::Constant(bits) => bits,
    }
}

/// Fills the registers from a plain frame. False if that is not as the code expects it at `point`, as after an edit.
fn load(code: &Code, point: &Point, plain: &Frame, frame: &Window) -> bool {
    let mut is_second = false;
    for (n, value) in plain.locals.iter().chain(&plain.stack).enumerate() {
        let of = if let Value::Uninitialized(_) = value { Type::Reference } else { value.type_of() };
        put(frame, register(n), value.bits(), if is_second { SECOND_HALF } else { of as u64 }, false);
        is_second = of.width() == 2;
    }
    let this = plain.uninitialized_this.map(Value::Uninitialized);
    let mut uninitialized = plain.locals.iter().enumerate().filter(|(_, it)| it.type_of() == Type::Uninitialized);
    let fits =
        |(&(of, source), value): (&(Type, Source), &Value)| Value::from_bits(of, bits_of(frame, source)) == *value;
    this.is_some() == point.this_is_uninitialized
        && uninitialized.next() == this.as_ref().map(|this| (0, this))
        && uninitialized.next().is_none()
        && code.stack_at(point).len() == plain.stack.len()
        && code.stack_at(point).iter().zip(&plain.stack).all(fits)
}

/// Makes a plain frame what the registers are at `point`.
fn store(code: &Code, point: &Point, frame: &Window, plain: &mut Frame) {
    plain.pc = point.pc;
    plain.locals.iter_mut().enumerate().for_each(|(n, local)| *local = value_at(frame, register(n)));
    plain.uninitialized_this = point.this_is_uninitialized.then(|| reference(frame, 0));
    if let Some(this) = plain.uninitialized_this {
        plain.locals[0] = Value::Uninitialized(this);
    }
    plain.stack.clear();
    plain.stack.extend(code.stack_at(point).iter().map(|&(of, source)| Value::from_bits(of, bits_of(frame, source))));
}
