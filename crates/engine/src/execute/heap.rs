//! Operations on objects and static fields. One that is given `null`, or an index out of bounds, hands back. The
//! compiler leaves out a rule's own check only where it is that very condition.

use super::*;
use crate::operation::KINDS;
use jvmspec_model::instructions::Question;
use jvmspec_model::machine::{ClassId, Global, Kind, Value, array_size, component_offset};

pub(crate) fn length<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let array = reference(frame, op.a);
    if array.is_null() {
        return stop(ops, frame, run, Exit::HandBack);
    }
    put_typed(frame, op.d, Question::Length.answer(run.m, array, array), Type::Int);
    next(ops, frame, run)
}

/// Under which number it is remembered whether a class is a subtype of `t`, and whether an array of class `t` takes it.
const IS_INSTANCE: u32 = 1 << 31;
const FITS_ARRAY: u32 = 1 << 30;

/// Asks about `object` for the first time for its class, and then tries the operation again.
#[cold]
#[inline(never)]
fn learn_instance<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let object = reference(frame, op.a);
    let answer = Question::IsInstance(ClassId(op.target)).answer(run.m, object, object);
    run.answers.insert(run.m.heap.class_of(object).0, IS_INSTANCE | op.target, answer as u32);
    start(ops, frame, run)
}

/// Whether `object`, which is not `null`, is an instance of the class numbered `t`, if that is known.
#[inline(always)]
fn known_instance(run: &Run, object: Ref, t: u32) -> Option<bool> {
    let class = run.m.heap.class_of(object).0;
    if class == t { Some(true) } else { run.answers.get(class, IS_INSTANCE | t).map(|answer| answer != 0) }
}

/// `target` is the class.
pub(crate) fn is_instance<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let object = reference(frame, op.a);
    let Some(answer) = (if object.is_null() { Some(false) } else { known_instance(run, object, op.target) }) else {
        return learn_instance(ops, frame, run);
    };
    put_typed(frame, op.d, answer.into(), Type::Int);
    next(ops, frame, run)
}

/// `target` is the class.
pub(crate) fn check_instance<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let object = reference(frame, op.a);
    match if object.is_null() { Some(true) } else { known_instance(run, object, op.target) } {
        Some(true) => next(ops, frame, run),
        Some(false) => stop(ops, frame, run, Exit::HandBack),
        None => learn_instance(ops, frame, run),
    }
}

/// `a` is the array, and `b` the value.
pub(crate) fn check_component<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[cold]
    #[inline(never)]
    fn learn<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
        let op = fields!(ops);
        let (array, value) = (reference(frame, op.a), reference(frame, op.b));
        if array.is_null() || Question::CanHold.answer(run.m, array, value) == 0 {
            return stop(ops, frame, run, Exit::HandBack);
        }
        run.answers.insert(run.m.heap.class_of(value).0, FITS_ARRAY | run.m.heap.class_of(array).0, 1);
        next(ops, frame, run)
    }
    let op = fields!(ops);
    let (array, value) = (reference(frame, op.a), reference(frame, op.b));
    let fits = value.is_null()
        || run.answers.get(run.m.heap.class_of(value).0, FITS_ARRAY | run.m.heap.class_of(array).0).is_some();
    if fits { next(ops, frame, run) } else { learn(ops, frame, run) }
}

/// `target` is the class.
pub(crate) fn check_initialized<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let class = ClassId(fields!(ops).target);
    if jvmspec_model::linking::is_usable(run.m, class) {
        next(ops, frame, run)
    } else {
        stop(ops, frame, run, Exit::HandBack)
    }
}

/// `target` is the variable, and `c` its type word.
pub(crate) fn get_global<'a, const WIDE: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let bits = match (run.m.method_area.global(Global(op.target)), WIDE) {
        (value @ (Value::Long(_) | Value::Double(_)), true) => value.bits(),
        (value @ (Value::Int(_) | Value::Float(_) | Value::Reference(_)), false) => value.bits(),
        _ => return stop(ops, frame, run, Exit::HandBack),
    };
    put(frame, op.d, bits, op.c.into(), WIDE);
    next(ops, frame, run)
}

/// `target` is the variable, and `c` its type word.
pub(crate) fn put_global<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn set(m: &mut Machine, op: &Fields, bits: u64) {
        m.method_area.set_global(Global(op.target), Value::from_bits(TYPES[usize::from(op.c) % TYPES.len()], bits));
    }
    let op = fields!(ops);
    set(run.m, op, get(frame, op.a));
    next(ops, frame, run)
}

/// `target` is the offset.
pub(crate) fn get_field<'a, const N: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let (op, kind) = (fields!(ops), const { KINDS[N] });
    let object = reference(frame, op.a);
    if object.is_null() {
        return stop(ops, frame, run, Exit::HandBack);
    }
    put_typed(frame, op.d, run.m.heap.get(object, op.target as usize, kind).bits(), kind.computational_type());
    next(ops, frame, run)
}

/// The array in `a` and the index in `b`, if the array has such a component. `null` has none.
#[inline(always)]
fn component(frame: &Window, m: &Machine, op: &Fields) -> Option<(Ref, usize)> {
    let (array, index) = (reference(frame, op.a), get(frame, op.b) as u32 as usize);
    (index < m.heap.length(array)).then_some((array, index))
}

pub(crate) fn get_component<'a, const N: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let (op, kind) = (fields!(ops), const { KINDS[N] });
    let Some((array, index)) = component(frame, run.m, op) else { return stop(ops, frame, run, Exit::HandBack) };
    put_typed(
        frame,
        op.d,
        run.m.heap.get(array, component_offset(kind, index), kind).bits(),
        kind.computational_type(),
    );
    next(ops, frame, run)
}

/// Writes `size` bytes, and goes on. A page that is shared is copied out of line, and the operation is tried again.
#[inline(always)]
fn store<'a>(
    (object, offset, size, bits): (Ref, usize, usize, u64),
    ops: &'a [Op],
    frame: &'a Window,
    run: &mut Run<'a>,
) {
    #[cold]
    #[inline(never)]
    fn unshare<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
        run.m.heap.objects.memory.unshare(run.shared);
        start(ops, frame, run)
    }
    if run.m.heap.objects.set_in_place(object.0, offset, size, bits).is_some() {
        return next(ops, frame, run);
    }
    run.shared = run.m.heap.address_of(object) + offset;
    unshare(ops, frame, run)
}

/// `target` is the offset, and `c` the value.
pub(crate) fn put_field<'a, const SIZE: usize, const CONSTANT: bool>(
    ops: &'a [Op],
    frame: &'a Window,
    run: &mut Run<'a>,
) {
    let op = fields!(ops);
    let object = reference(frame, op.a);
    if object.is_null() {
        return stop(ops, frame, run, Exit::HandBack);
    }
    store((object, op.target as usize, SIZE, last::<CONSTANT>(frame, op, op.c)), ops, frame, run)
}

/// `c` is the value.
pub(crate) fn put_component<'a, const SIZE: usize, const CONSTANT: bool>(
    ops: &'a [Op],
    frame: &'a Window,
    run: &mut Run<'a>,
) {
    let op = fields!(ops);
    let Some((array, index)) = component(frame, run.m, op) else { return stop(ops, frame, run, Exit::HandBack) };
    let offset = component_offset(Kind::Byte, SIZE * index);
    store((array, offset, SIZE, last::<CONSTANT>(frame, op, op.c)), ops, frame, run)
}

/// `c` is the value, and the constant has the bits that an array of `boolean` takes of it.
pub(crate) fn put_byte_or_boolean<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let Some((array, index)) = component(frame, run.m, op) else { return stop(ops, frame, run, Exit::HandBack) };
    let mask =
        if Question::HasComponents(Kind::Boolean).answer(run.m, array, array) != 0 { op.constant } else { u64::MAX };
    store((array, component_offset(Kind::Byte, index), 1, get(frame, op.c) & mask), ops, frame, run)
}

/// `target` is the class, and the constant the size of an instance.
pub(crate) fn new<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    if !run.m.heap.has_room(op.constant as usize) {
        return stop(ops, frame, run, Exit::HandBack);
    }
    let object = run.m.heap.allocate(ClassId(op.target), Kind::Void, 0, op.constant as usize);
    put_typed(frame, op.d, object.0.into(), Type::Reference);
    next(ops, frame, run)
}

/// The longest array that is made without handing back.
const LONGEST: usize = 1 << 28;

/// `target` is the class of the array, `c` the kind of its components, and `a` its length.
pub(crate) fn new_array<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let (kind, length) = (Kind::ALL[usize::from(op.c) % Kind::ALL.len()], get(frame, op.a) as u32);
    let size = array_size(kind, length as usize);
    if length as usize > LONGEST || !run.m.heap.has_room(size) {
        return stop(ops, frame, run, Exit::HandBack);
    }
    put_typed(frame, op.d, run.m.heap.allocate(ClassId(op.target), kind, length, size).0.into(), Type::Reference);
    next(ops, frame, run)
}

/// It hands back if it would have to wait.
pub(crate) fn enter_monitor<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn enter(m: &mut Machine, depth: usize, object: Ref) -> bool {
        let is_free = m.heap.owner(object).is_none_or(|owner| owner == m.thread.id);
        !object.is_null() && is_free && m.enter_monitor(depth, object, false).is_ok()
    }
    let (object, depth) = (reference(frame, fields!(ops).a), run.depth());
    if enter(run.m, depth, object) { next(ops, frame, run) } else { stop(ops, frame, run, Exit::HandBack) }
}

pub(crate) fn exit_monitor<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn exit(m: &mut Machine, depth: usize, object: Ref) -> bool {
        m.exit_monitor(depth, object).is_ok()
    }
    let (object, depth) = (reference(frame, fields!(ops).a), run.depth());
    if exit(run.m, depth, object) { next(ops, frame, run) } else { stop(ops, frame, run, Exit::HandBack) }
}
