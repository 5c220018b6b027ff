//! Operations that invoke a method and return from it. The arguments lie in the registers from `a` on, and there the
//! callee's frame begins.

use super::*;
use jvmspec_model::intrinsics::target;
use jvmspec_model::machine::{ClassId, Kind, MethodId, Value};

/// How many local variables after the arguments every call empties.
pub(crate) const CLEARED: usize = 4;

/// The most slots that the arguments of a native may fill, if it is to run without a frame.
pub(crate) const NATIVE_ARGUMENTS: usize = 10;

impl Run<'_> {
    /// How many frames lie below the current one.
    pub(super) fn depth(&self) -> usize {
        self.m.thread.frames.depth() + self.callers.len()
    }

    /// The steps that are left once the invoker has paid for going on, if it is one of the engine's frames.
    #[inline(always)]
    fn left_after_return(&self) -> Option<i64> {
        Some(self.left.wrapping_add(self.callers.last()?.ops.first()?.fields.steps.into()))
    }
}

/// Whether `code` has inlined a method that is watched.
pub(super) fn hides_watched(code: &Code, m: &Machine, watch: Watch) -> bool {
    watch.is_some_and(|is_watched| code.inlined.iter().any(|&method| is_watched(m, method)))
}

/// Invokes the method numbered `method`, if it has been compiled.
#[inline(always)]
fn invoke<'a>(method: u32, ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn with_care<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
        if run.watch.is_some_and(|is_watched| is_watched(run.m, run.callee.method))
            || hides_watched(run.callee, run.m, run.watch)
        {
            return stop(ops, frame, run, Exit::HandBack);
        }
        run.callers.reserve(1);
        push(run.callee, ops, frame, run)
    }
    let Some(Some(callee)) = run.codes.get(method as usize) else { return stop(ops, frame, run, Exit::HandBack) };
    if run.watch.is_none() && run.callers.len() != run.callers.capacity() {
        return push(callee, ops, frame, run);
    }
    run.callee = callee;
    with_care(ops, frame, run)
}

#[inline(always)]
fn push<'a>(callee: &'a Code, ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let first = (frame.as_ptr().addr() - run.registers.as_ptr().addr()) / 8 + usize::from(fields!(ops).a);
    let (room, after) = (run.room.wrapping_sub(callee.size.into()), run.left.wrapping_sub(callee.first_steps.into()));
    let Some(window) = run.registers.get(first..).and_then(<[_]>::first_chunk).filter(|_| room >= 0) else {
        return stop(ops, frame, run, Exit::HandBack);
    };
    if after < 0 {
        return stop(ops, frame, run, Exit::OutOfSteps);
    }
    run.callers.push(Caller { code: run.code, ops, frame });
    (run.code, run.room, run.left) = (callee, room, after);
    let window: &Window = window;
    (0..CLEARED).for_each(|n| window[usize::from(callee.after_arguments) + 2 * n + 1].set(Type::None as u64));
    start(&callee.ops, window, run)
}

/// `target` is the method.
pub(crate) fn call<'a, const TESTS: bool>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    if TESTS && reference(frame, op.a).is_null() {
        return stop(ops, frame, run, Exit::HandBack);
    }
    invoke(op.target, ops, frame, run)
}

/// `c` is the place of the selector in the code, and `target` its number in the engine.
pub(crate) fn call_selected<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[cold]
    #[inline(never)]
    fn learn<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
        let (op, m) = (fields!(ops), &mut *run.m);
        let (receiver, (selection, interface)) = (reference(frame, op.a), run.code.selectors[usize::from(op.c)]);
        let (class, fits) = (m.heap.class_of(receiver), m.is_instance(receiver, interface.unwrap_or(ClassId::OBJECT)));
        let Some(method) = fits.then(|| selection.method_for(m, class).ok()).flatten() else {
            return stop(ops, frame, run, Exit::HandBack);
        };
        run.answers.insert(class.0, op.target, method.0);
        start(ops, frame, run)
    }
    let op = fields!(ops);
    match run.answers.get(run.m.heap.class_of(reference(frame, op.a)).0, op.target) {
        Some(method) => invoke(method, ops, frame, run),
        None => learn(ops, frame, run),
    }
}

/// `target` is the linker, `b` its last argument, and `c` the kind of result that the call site wants.
pub(crate) fn call_linker<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn find(op: &Fields, frame: &Window, run: &mut Run) -> Option<MethodId> {
        let m = &mut *run.m;
        let linker = Some(MethodId(op.target)).filter(|&it| !run.watch.is_some_and(|is_watched| is_watched(m, it)))?;
        let object = |register| value_at(frame, register).reference().unwrap_or_default();
        let method = target(m, m.method(linker).linker?, object(op.a), object(op.b)).ok()?;
        let wanted = Kind::ALL[usize::from(op.c)].computational_type();
        let has_arguments = 2 * m.method(method).arguments <= op.b - op.a + 2;
        (has_arguments && m.method(method).returns.computational_type() == wanted).then_some(method)
    }
    match find(fields!(ops), frame, run) {
        Some(method) => invoke(method.0, ops, frame, run),
        None => stop(ops, frame, run, Exit::HandBack),
    }
}

/// The whole of a native method's code. `target` is the number that the outside knows it by.
pub(crate) fn native<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn perform(op: &Fields, frame: &Window, run: &mut Run) -> bool {
        let mut arguments = [Value::None; NATIVE_ARGUMENTS];
        let arguments = &mut arguments[..usize::from(run.code.after_arguments / 2)];
        arguments.iter_mut().zip((0..).step_by(2)).for_each(|(value, register)| *value = value_at(frame, register));
        let result = run.outside.run_frameless(run.m, op.target, arguments);
        result.map(|value| put_typed(frame, 0, value.bits(), value.type_of())).is_some()
    }
    let op = fields!(ops);
    match run.left_after_return() {
        Some(..0) => stop(ops, frame, run, Exit::OutOfSteps),
        Some(_) if perform(op, frame, run) => complete::<0>(ops, frame, run),
        _ => stop(ops, frame, run, Exit::HandBack),
    }
}

/// Empties `target` local variables from `d` on.
pub(crate) fn clear<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    (0..op.target as u16).for_each(|n| frame[usize::from(op.d + 2 * n) + 1].set(Type::None as u64));
    next(ops, frame, run)
}

/// `target` is the variable that holds the `Class` object, if the method is static. If the thread must wait, the frame
/// is just as the plain step would have left it.
pub(crate) fn enter_method<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn enter(op: &Fields, frame: &Window, m: &mut Machine, depth: usize) -> bool {
        let object =
            if op.target == 0 { reference(frame, 0) } else { m.global(jvmspec_model::machine::Global(op.target)) };
        m.enter_monitor(depth, object, true).is_ok()
    }
    let (op, depth) = (fields!(ops), run.depth());
    if enter(op, frame, run.m, depth) { next(ops, frame, run) } else { stop(ops, frame, run, Exit::HandBack) }
}

/// `a` is the result, and `c` its type word. The oldest frame is the plain step's to leave.
pub(crate) fn complete<'a, const WIDTH: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let Some(&Caller { code, ops: [call, rest @ ..], frame: window }) = run.callers.last() else {
        return stop(ops, frame, run, Exit::HandBack);
    };
    let after = run.left.wrapping_add(call.fields.steps.into());
    if after < 0 {
        return stop(ops, frame, run, Exit::OutOfSteps);
    }
    run.callers.pop();
    (run.code, run.room, run.left) = (code, run.room.wrapping_add(run.code.size.into()), after);
    if WIDTH > 0 {
        put(frame, 0, get(frame, op.a), op.c.into(), WIDTH == 2);
    }
    start(rest, window, run)
}

/// It hands back unless the frame holds just the monitor of its method, if that has one.
pub(crate) fn complete_locked<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn release(m: &mut Machine, depth: usize) -> bool {
        let is_balanced = m.locks_from(depth).all(|(_, lock)| lock.of_method && !lock.undone);
        is_balanced && m.exit_monitors_of_frame(depth).is_ok()
    }
    let (op, depth) = (fields!(ops), run.depth());
    match (run.left_after_return(), op.target) {
        (Some(..0), _) => stop(ops, frame, run, Exit::OutOfSteps),
        (Some(_), width) if release(run.m, depth) => {
            [complete::<0>, complete::<1>, complete::<2>][width as usize % 3](ops, frame, run)
        }
        _ => stop(ops, frame, run, Exit::HandBack),
    }
}
