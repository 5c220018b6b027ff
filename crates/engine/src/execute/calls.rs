//! Operations that invoke a method and return from it. The arguments lie in the registers from `a` on, and there the
//! callee's frame begins.

use super::*;
use jvmspec_model::intrinsics::{member, target};
use jvmspec_model::machine::{ClassId, Kind, Linker, Method, MethodId, Status};

/// How many local variables after the arguments every call empties.
pub(crate) const CLEARED: usize = 4;

/// The most arguments that a native may have, if it is to run without a frame.
pub(crate) const NATIVE_ARGUMENTS: usize = 6;

/// The linkers that the engine follows.
pub(crate) const LINKERS: [Linker; 3] = [Linker::Handle, Linker::Direct, Linker::Selecting];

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

/// Under which number it is remembered that a linker may go straight to a static method.
const IS_READY: u32 = 1 << 29;

/// `target` is the linker, `b` its last argument, and `c` the kind of result that the call site wants. `d` has the place
/// of its [`Linker`] in [`LINKERS`].
pub(crate) fn call_linker<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    #[inline(never)]
    fn find(op: &Fields, frame: &Window, run: &mut Run) -> Option<MethodId> {
        let (m, linker) = (&mut *run.m, *LINKERS.get(usize::from(op.d))?);
        (!run.watch.is_some_and(|is_watched| is_watched(m, MethodId(op.target)))).then_some(())?;
        let object = |register| {
            let is_reference = frame[usize::from(register) + 1].get() == Type::Reference as u64;
            if is_reference { reference(frame, register) } else { Ref::NULL }
        };
        let resolved = member(m, linker, object(op.a), object(op.b)).ok()?;
        let shape = IS_READY | u32::from(op.b - op.a) << 4 | u32::from(op.c);
        if run.answers.get(resolved.0, shape).is_some() {
            return Some(resolved);
        }
        let method = target(m, linker, resolved, object(op.a)).ok()?;
        let Method { class, flags, arguments, returns, .. } = *m.method(method);
        let wanted = Kind::ALL[usize::from(op.c)].computational_type();
        (2 * arguments <= op.b - op.a + 2 && returns.computational_type() == wanted).then_some(())?;
        if flags.is_static() && m.status(class) == Status::Initialized {
            run.answers.insert(resolved.0, shape, 1);
        }
        Some(method)
    }
    match find(fields!(ops), frame, run) {
        Some(method) => invoke(method.0, ops, frame, run),
        None => stop(ops, frame, run, Exit::HandBack),
    }
}

/// Runs the native that the outside knows by `target`. Its arguments are `a`, `b` and the registers in the constant.
#[inline(never)]
fn perform(op: &Fields, frame: &Window, run: &mut Run) -> Option<u64> {
    let more = |place: u32| (op.constant >> (16 * place)) as Register;
    let arguments = [op.a, op.b, more(0), more(1), more(2), more(3)].map(|register| get(frame, register));
    run.outside.run_frameless(run.m, op.target, &arguments)
}

/// `c` is the type word of the result.
pub(crate) fn call_native<'a, const WIDTH: usize>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    let Some(bits) = perform(op, frame, run) else { return stop(ops, frame, run, Exit::HandBack) };
    if WIDTH > 0 {
        put(frame, op.d, bits, op.c.into(), WIDTH == 2);
    }
    next(ops, frame, run)
}

pub(crate) fn native<'a>(ops: &'a [Op], frame: &'a Window, run: &mut Run<'a>) {
    let op = fields!(ops);
    match run.left_after_return() {
        Some(..0) => stop(ops, frame, run, Exit::OutOfSteps),
        Some(_) if let Some(bits) = perform(op, frame, run) => {
            put_typed(frame, 0, bits, TYPES[usize::from(op.c) % TYPES.len()]);
            complete::<0>(ops, frame, run)
        }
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
