//! The life of the main thread: the JDK's start-up, the launcher, `main`, and termination.
//!
//! Each stage is one function. It is tried again after any loading or initializing that it asks for, and the next
//! stage follows when it has finished or the method that it calls has returned.
//!
//! JVMS §5.2, JVMS §5.7

use super::natives::Call;
use super::stack::is_housekeeper;
use super::{agents, threads};
use crate::model::linking::{initialize, link, load, lookup_method, select_for_object};
use crate::model::machine::*;
use crate::model::step::CAUGHT;
use triomphe::Arc;

pub(super) type Stage = fn(&mut Call) -> Attempt<()>;

const START_UP: &[Stage] = &[
    |c| load_all(c, &FIRST_CLASSES),
    |c| initialize_all(c, &["java/lang/String", "java/lang/System", "java/lang/Class"]),
    describe_hardware,
    |c| load_all(c, &["java/lang/Math", "java/lang/StrictMath"]),
    |c| c.construct("java/lang/ThreadGroup", "()V", &[]),
    make_main_group,
    |c| threads::attach(c, c.kept(1), "main"),
    |c| initialize_all(c, &["java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"]),
    |c| c.call_static("java/lang/System", "initPhase1", &[]),
    |c| initialize_all(c, &["java/lang/OutOfMemoryError", "java/lang/StackOverflowError"]),
    |c| initialize_all(c, &["java/lang/invoke/MethodHandle", "java/lang/invoke/MethodHandleNatives"]),
    |c| c.call_static("java/lang/System", "initPhase2", &[false.into(), false.into()]),
    check_module_system,
    |c| c.call_static("java/lang/System", "initPhase3", &[]),
    |c| initialize_all(c, &["java/lang/Shutdown"]).and_then(|()| show_version(c)),
];

const LAUNCH: &[Stage] = &[load_main_class, construct_main_instance, invoke_main];

const TERMINATION: &[Stage] = &[
    threads::report_uncaught_exception,
    threads::exit,
    threads::announce_end,
    await_other_threads,
    |c| c.call_static("java/lang/Shutdown", "shutdown", &[]),
    |c| Abrupt::End(c.platform.uncaught.as_deref().cloned().unwrap_or(Ending::Exit(0))).into(),
];

const BOOTED: u32 = START_UP.len() as u32;
const FINISHED: u32 = BOOTED + LAUNCH.len() as u32;

/// Whether the start-up has just finished.
pub fn is_booted(m: &Machine) -> bool {
    m.thread.id == ThreadId::MAIN && m.thread.frames.depth() == 0 && m.stage() == BOOTED
}

/// Takes the main thread, which is at its oldest frame, back to the end of the start-up.
pub(super) fn restart(c: &mut Call) {
    c.set_stage(BOOTED);
    c.platform.main_class = None;
}

/// Does the main thread's next stage.
pub(super) fn work(c: &mut Call) -> Attempt<()> {
    if let Some(stage) = c.stage().checked_sub(CAUGHT) {
        return caught(c, stage);
    }
    if c.stage() == FINISHED && !c.is_a(c.kept(0), "java/lang/Throwable") {
        c.clear_kept();
        let is_alone = c.threads().all(|thread| thread.id == ThreadId::MAIN || is_housekeeper(c, thread.object));
        if is_alone && !has_shutdown_hooks(c)? {
            return Abrupt::End(Ending::Exit(0)).into();
        }
    }
    let stage = START_UP.iter().chain(LAUNCH).chain(TERMINATION).nth(c.stage() as usize);
    threads::perform(c, *stage.expect("the last stage ends the machine"))
}

/// Without a hook or another thread of the program, nothing could observe the stages after `main`.
fn has_shutdown_hooks(c: &mut Call) -> Attempt<bool> {
    let shutdown = c.library_class("java/lang/Shutdown")?;
    let hooks = c.field_named(shutdown, "hooks").and_then(|field| Ref::from_value(c.get_static(field)));
    Ok(hooks.is_none_or(|hooks| c.heap.components::<Ref>(hooks).any(|hook| !hook.is_null())))
}

/// An exception has reached the main thread's oldest frame. While the machine terminates, it is ignored.
fn caught(c: &mut Call, stage: u32) -> Attempt<()> {
    let exception = c.kept(0);
    let (class, detail) = (c.class(c.heap.class_of(exception)).java_name(), c.get::<Ref>(exception, "detailMessage"));
    let message = (!detail.is_null()).then(|| c.string(detail));
    if stage < BOOTED {
        let reason = message.map_or(class.clone(), |message| format!("{class}: {message}"));
        _ = c.host.write(2, format!("Error occurred during initialization of VM\n{reason}\n").as_bytes());
        return Abrupt::End(Ending::Exit(1)).into();
    }
    if stage < FINISHED {
        c.platform.uncaught = Some(Arc::new(Ending::Uncaught { class, message }));
        super::failures::note_uncaught(c, exception);
    } else if stage == FINISHED {
        threads::report_failed_handler(c);
    }
    c.set_stage(FINISHED.max(stage + 1));
    Ok(())
}

fn load_all(c: &mut Call, names: &[&str]) -> Attempt<()> {
    names.iter().try_for_each(|name| load(c, LoaderId::BOOT, name.as_bytes()).map(drop))
}

fn initialize_all(c: &mut Call, names: &[&str]) -> Attempt<()> {
    names.iter().try_for_each(|name| c.library_class(name).map(drop))
}

fn describe_hardware(c: &mut Call) -> Attempt<()> {
    let class = c.library_class("jdk/internal/misc/UnsafeConstants")?;
    for (name, value) in [("ADDRESS_SIZE0", 8), ("PAGE_SIZE", super::memory::PAGE as i32), ("UNALIGNED_ACCESS", 1)] {
        c.field_named(class, name).into_iter().for_each(|field| c.set_static(field, value.into()));
    }
    Ok(())
}

fn make_main_group(c: &mut Call) -> Attempt<()> {
    let (system, name) = (c.kept(0), c.new_string("main"));
    c.platform.system_group = c.new_global(system);
    // While there could be a security manager, the machine had a constructor of its own that did not ask it.
    if c.jdk.feature >= 24 {
        let descriptor = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
        return c.construct("java/lang/ThreadGroup", descriptor, &[system.into(), name.into()]);
    }
    let descriptor = "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
    c.construct("java/lang/ThreadGroup", descriptor, &[Ref::NULL.into(), system.into(), name.into()])
}

/// The module system has printed its own complaint if its start-up gives anything but 0.
fn check_module_system(c: &mut Call) -> Attempt<()> {
    let status: Option<i32> = c.thread.frames.top().peek(0);
    c.clear_kept();
    if status == Some(0) { Ok(()) } else { Abrupt::End(Ending::Exit(1)).into() }
}

/// `-showversion` prints on standard error, and `--show-version` on standard output.
fn show_version(c: &mut Call) -> Attempt<()> {
    let flags = &c.platform.program.options.tuning;
    let Some(flag) = flags.iter().find(|&flag| flag == "-showversion" || flag == "--show-version") else {
        return Ok(());
    };
    let on_error = flag == "-showversion";
    c.call_static("java/lang/VersionProps", "print(Z)V", &[on_error.into()])
}

/// After any agents have started, the JDK's launcher loads the main class, and exits with its own message if it cannot.
fn load_main_class(c: &mut Call) -> Attempt<()> {
    if let Some(agent) = agents::next_to_start(c) {
        let method = c.library_method(agents::INSTRUMENTATION, "loadAgent0")?;
        // This stage comes again when the call returns.
        c.set_stage(BOOTED - 1);
        return Abrupt::Call(method, vec![c.new_string(&agent).into()]).into();
    }
    if let Some(direct) = c.platform.direct.clone() {
        let loader = c.get(c.thread.object, "contextClassLoader");
        let loader = c.loader_of(loader);
        c.method_area.loaders.update(loader.0, |loader| loader.built_in = true);
        let class = load(c, loader, &crate::model::classfile::mutf8::from_str(&direct.0.replace('.', "/")))?;
        let mirror = c.mirror(class);
        c.keep(mirror);
        return Ok(());
    }
    let main = c.platform.program.main.clone();
    let arguments = [true.into(), main.launcher_mode().into(), c.new_string(main.name()).into()];
    c.call_static("sun/launcher/LauncherHelper", "checkAndLoadMain", &arguments)
}

/// The `main` method: the one with a `String[]` if there is one that is not private, unless the JDK's launcher has
/// chosen the other.
///
/// JLS §12.1.4
fn main_method(c: &Call, class: ClassId) -> Attempt<MethodId> {
    let candidates =
        [&b"([Ljava/lang/String;)V"[..], b"()V"].map(|descriptor| lookup_method(c, class, b"main", descriptor));
    let choice = c.boot_class("sun/launcher/LauncherHelper").and_then(|helper| c.field_named(helper, "noArgMain"));
    let takes_nothing = choice.is_some_and(|field| c.get_static(field) == true.into());
    let found = candidates
        .into_iter()
        .skip(takes_nothing.into())
        .flatten()
        .find(|&method| !c.method(method).flags.is_private());
    found.map_or_else(|| raise(Fault::NoSuchMethodError, "main"), Ok)
}

fn construct_main_instance(c: &mut Call) -> Attempt<()> {
    let class = c.mirrored(c.kept(0));
    c.platform.main_class = Some(class);
    link(c, class)?;
    let main = main_method(c, class)?;
    initialize(c, class)?;
    if c.method(main).flags.is_static() {
        return Ok(());
    }
    let Some(constructor) = c.class(class).declared_method(b"<init>", b"()V") else {
        return raise(Fault::NoSuchMethodError, "<init>");
    };
    let instance = c.new_instance(class);
    c.keep(instance);
    Abrupt::Call(constructor, vec![instance.into()]).into()
}

fn invoke_main(c: &mut Call) -> Attempt<()> {
    let (mut main, instance) = (main_method(c, c.mirrored(c.kept(0)))?, c.kept(1));
    let mut arguments = Vec::new();
    if !instance.is_null() {
        main = select_for_object(c, instance, main)?;
        arguments.push(instance.into());
    }
    if usize::from(c.method(main).arguments) > arguments.len() {
        let program = c.platform.program.clone();
        arguments.push(c.new_strings(&program.args)?.into());
    }
    c.clear_kept();
    Abrupt::Call(main, arguments).into()
}

/// The machine terminates when only daemon threads are left.
fn await_other_threads(c: &mut Call) -> Attempt<()> {
    if c.platform.non_daemons == 0 {
        return Ok(());
    }
    c.set_activity(ThreadId::MAIN, Activity::Dormant);
    Abrupt::Suspend.into()
}
