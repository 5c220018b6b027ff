//! A whole virtual machine: the model's state, and whoever answers its requests.

use super::library::OpenJdk;
use super::natives::{self, Call};
use super::{Jdk, Platform, boot, class_files, threads, upcalls};
use crate::host::{Host, SealedHost};
use crate::launch::{Program, options::Verify};
use crate::model::machine::*;
use crate::model::step::{self, Action, Edit, Transition};
use jvmspec_engine::{self as engine, Engine, Frameless, Mode, Outside, Stop, Watch};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Deref;
use triomphe::Arc;

/// A machine that runs a program on a JDK. It dereferences to its [`Machine`], which can be read, and which only
/// its methods change.
///
/// With a [`SealedHost`] all of it is a value: it can be cloned in about a microsecond, compared, saved with serde and
/// sent to another thread, and it steps the same way every time.
///
/// ```no_run
/// use jvmspec_runtime::{jdk::Vm, launch::ProgramArgs};
///
/// let (jdk, program) = ProgramArgs::new(["examples/Hello.java"])?.load()?;
/// let mut vm = Vm::sealed(&jdk, program)?;
/// vm.boot();
/// let fork = vm.clone();
/// let event = vm.step();
/// vm.run();
/// assert!(fork.ending.is_none() && vm.ending.is_some());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Saved<H>")]
pub struct Vm<H = SealedHost> {
    /// Absent only while the model has it.
    state: Option<State>,
    /// The state of the JDK binding.
    pub platform: Platform,
    /// The world.
    pub host: H,
    /// The JDK. A saved machine names it by its place and version.
    #[serde(with = "saved_jdk")]
    pub jdk: Jdk,
    /// What makes it fast. It changes no result.
    #[serde(skip)]
    pub engine: Engine,
}

/// A machine as it is read from a file, without its library.
#[derive(Deserialize)]
struct Saved<H> {
    state: Option<State>,
    platform: Platform,
    host: H,
    #[serde(with = "saved_jdk")]
    jdk: Jdk,
}

impl<H> TryFrom<Saved<H>> for Vm<H> {
    type Error = &'static str;

    fn try_from(Saved { state, platform, host, jdk }: Saved<H>) -> Result<Vm<H>, Self::Error> {
        let state = state.and_then(|state| state.completed(OpenJdk::of(jdk.feature)));
        Ok(Vm {
            state: Some(state.ok_or("it is damaged: a class or frame does not fit its class file")?),
            engine: engine_for(&platform.program),
            platform,
            host,
            jdk,
        })
    }
}

/// What one step did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The thread that took it.
    pub thread: ThreadId,
    /// What kind of step it was. [`Action::rule`] names the rule.
    pub action: Action,
    /// The exception that its rule raised, if any.
    pub raised: Option<Box<Exception>>,
    /// What it read, wrote, locked, invoked, initialized and raised.
    pub effects: Vec<Effect>,
}

impl Vm {
    /// A machine for `program` under a sealed host, before its first step.
    pub fn sealed(jdk: &Jdk, program: Program) -> anyhow::Result<Vm> {
        let host = program.sealed_host()?;
        Ok(Vm::new(jdk, program, host))
    }
}

impl<H: Host> Vm<H> {
    /// A machine for `program`, before its first step.
    pub fn new(jdk: &Jdk, program: Program, host: H) -> Vm<H> {
        let state = Some(State::new(choices(jdk, &program), OpenJdk::of(jdk.feature)));
        Vm { state, engine: engine_for(&program), platform: Platform::new(program), host, jdk: jdk.clone() }
    }

    /// The model's state.
    pub fn state(&self) -> &State {
        self.state.as_ref().expect("the state is back from the model")
    }

    /// Collects garbage, in a way that the program cannot observe.
    pub fn collect(&mut self) {
        self.state = self.state.take().map(collect);
    }

    /// Runs the JDK's start-up, and stops before anything of the program is looked at. From here a clone can run any
    /// program that has the same flags and class path: see [`set_program`](Self::set_program). False if the machine has
    /// ended instead.
    pub fn boot(&mut self) -> bool {
        let stop = self.run_watching(u64::MAX, Some(&|m, _| boot::is_booted(m)));
        // The fewer pages the heap has, the less a fork has to share.
        self.collect();
        stop == Stop::Reached
    }

    /// Makes a machine whose main method has just returned as ready for another program as one that has just booted.
    pub fn restart(&mut self) {
        self.with_call(boot::restart);
    }

    /// Changes the main class and arguments of a machine that has just booted.
    pub fn set_program(&mut self, program: Program) {
        self.platform.program = Arc::new(program);
    }

    /// Makes a machine that has just booted run the static `main` of one of `classes`, which are keyed by internal
    /// name. The application class loader defines them, but without the file system, the launcher or its own Java code,
    /// which makes this hundreds of times quicker.
    pub fn set_classes(&mut self, main: &str, classes: BTreeMap<String, Vec<u8>>) {
        self.platform.direct = Some(Arc::new((main.into(), classes)));
    }

    /// Runs to the end, or until the `--max-steps` of the program are spent.
    pub fn run(&mut self) -> Stop {
        self.run_until(self.platform.program.options.max_steps.unwrap_or(u64::MAX))
    }

    /// Runs until `steps` steps have been taken in all.
    pub fn run_until(&mut self, steps: u64) -> Stop {
        self.run_watching(steps, None)
    }

    /// Runs until `steps` steps have been taken in all, or a watched method is current, which may be at once. The
    /// watch is asked whenever the current method changes, so a run through other methods is at full speed.
    /// Afterwards the current thread is the one that takes the next step.
    pub fn run_watching(&mut self, steps: u64, watch: Watch) -> Stop {
        loop {
            match self.run_thread(steps, watch) {
                Stop::Descheduled => self.schedule(),
                stop => return stop,
            }
        }
    }

    /// Like [`run_watching`](Self::run_watching), but leaves the choice of the next thread to the caller. See
    /// [`Machine::enabled_threads`], [`switch_to`](Self::switch_to) and [`schedule`](Self::schedule).
    pub fn run_thread(&mut self, steps: u64, watch: Watch) -> Stop {
        let (state, engine, mut world) = self.take_apart();
        let (state, stop) = engine.run(state, steps, watch, &mut world);
        self.state = Some(state);
        stop
    }

    /// Makes later runs that have a watch stop at these traps too. A clone has none.
    pub fn set_traps(&mut self, traps: Option<std::sync::Arc<dyn engine::Traps>>) {
        self.engine.set_traps(self.state.as_ref().expect("the state is here"), traps);
    }

    /// Takes one step, unless the machine has ended.
    pub fn step(&mut self) -> Option<Event> {
        if self.run_until(self.steps) == Stop::Ended {
            return None;
        }
        let (thread, action, mut effects) = (self.thread.id, step::next_action(self), Vec::new());
        let stop = self.step_thread(&mut effects);
        let raised = match &self.thread.pending_exception {
            Some(Pending::Raised(exception)) if action != Action::Construct => Some(exception.clone()),
            _ => None,
        };
        if stop == Stop::Descheduled {
            self.run_until(self.steps);
        }
        Some(Event { thread, action, raised, effects })
    }

    /// Takes one step of the current thread if it can, and makes `effects` say what the step did. It stops as
    /// [`run_thread`](Self::run_thread) does.
    pub fn step_thread(&mut self, effects: &mut Vec<Effect>) -> Stop {
        effects.clear();
        let mut stop = Stop::Reached;
        self.state = Some(step::observe(self.state.take().expect("the state is here"), effects, |state| {
            self.state = Some(state);
            stop = self.run_thread(self.steps + 1, None);
            self.state.take().expect("the state is here")
        }));
        stop
    }

    /// Gives the next turn to `thread`, which must be enabled.
    pub fn switch_to(&mut self, thread: ThreadId) {
        self.with_call(|c| threads::switch_to(c, thread));
    }

    /// Gives the next turn to the thread that the default schedule picks. If none is enabled, time passes until one
    /// is, or the machine ends in deadlock.
    pub fn schedule(&mut self) {
        self.with_call(threads::schedule);
    }

    /// Lets the current thread's turn last until so many `steps` have been taken in all.
    pub fn end_turn_at(&mut self, steps: u64) {
        self.edit(Edit::EndTurnAt(steps));
    }

    /// Ends the wait, sleep or parking of `thread`. If that has a deadline, time passes until then.
    pub fn wake(&mut self, thread: ThreadId) {
        self.with_call(|c| {
            let deadline = c.thread_by_id(thread).and_then(|thread| thread.activity.deadline());
            deadline.into_iter().for_each(|deadline| c.host.idle_until(c.m.steps, deadline));
            c.wake(thread);
        });
    }

    /// Gives two threads each other's `Thread`, as if the library had handed their work out the other way round.
    pub fn exchange_threads(&mut self, one: ThreadId, other: ThreadId) {
        self.with_call(|c| threads::exchange(c, one, other));
    }

    /// The monotonic clock, in nanoseconds.
    pub fn now(&mut self) -> u64 {
        self.with_call(|c| c.now())
    }

    /// Changes the machine as no rule would.
    pub fn edit(&mut self, edit: Edit) {
        self.transition(|state, _| step::edit(state, edit));
    }

    /// Makes other choices from now on.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        let mut choices = self.choices;
        change(&mut choices);
        self.edit(Edit::Choose(choices));
    }

    /// A new `String`, for an edit to put somewhere before the next step.
    pub fn new_string(&mut self, text: &str) -> Ref {
        self.with_call(|c| c.new_string(text))
    }

    /// Runs `native` as if it were the code of a native method, without taking a step. If that stops short, what follows
    /// from it is done and there is no result: a task has begun, an exception is pending, or a method has been invoked.
    pub fn answer<T>(&mut self, native: impl FnOnce(&mut Call) -> Attempt<T>) -> Option<T> {
        let mut result = None;
        self.transition(|state, world| step::answer(state, |m| native(&mut world.call(m)).map(|it| result = Some(it))));
        result
    }

    pub(super) fn with_call<T>(&mut self, work: impl FnOnce(&mut Call) -> T) -> T {
        self.answer(|c| Ok(work(c))).expect("the work does not stop short")
    }

    fn transition(&mut self, transition: impl FnOnce(State, &mut World) -> Transition) {
        let (state, _, mut world) = self.take_apart();
        self.state = Some(engine::settle(transition(state, &mut world), &mut world));
    }

    fn take_apart(&mut self) -> (State, &mut Engine, World<'_>) {
        let Vm { state, platform, host, jdk, engine } = self;
        (state.take().expect("the state is here"), engine, World { platform, host, jdk })
    }
}

/// All of a [`Vm`] but its state.
struct World<'a> {
    platform: &'a mut Platform,
    host: &'a mut dyn Host,
    jdk: &'a Jdk,
}

impl World<'_> {
    fn call<'a>(&'a mut self, m: &'a mut Machine) -> Call<'a> {
        Call { m, platform: self.platform, host: self.host, jdk: self.jdk }
    }
}

impl Outside for World<'_> {
    fn reply(&mut self, m: &mut Machine, request: Request) -> Attempt<()> {
        let c = &mut self.call(m);
        let outcome = match request {
            Request::Native => natives::invoke(c),
            Request::ClassFile(loader, name) => class_files::supply(c, loader, &name),
            Request::Work => threads::work(c),
            Request::Library(upcall, arguments) => upcalls::invoke(c, upcall, arguments),
            Request::Schedule => Ok(()),
        };
        if c.platform.program.options.verbose_class {
            class_files::report_loaded(c);
        }
        c.host.refusal().map_or(outcome, unsupported)
    }

    fn frameless(&self, m: &Machine, method: MethodId) -> Option<Frameless> {
        natives::frameless(m, self.platform, method)
    }

    fn run_frameless(&mut self, m: &mut Machine, number: u32, arguments: &[u64]) -> Option<u64> {
        natives::run(&mut self.call(m), number as u16, arguments).ok()
    }
}

/// Classes that a user gives to the bootstrap class loader are not verified, and could pass anything to code that is.
fn engine_for(program: &Program) -> Engine {
    let options = &program.options;
    let patches =
        options.module_flag("--patch-module").any(|patch| patch.starts_with("java.") || patch.starts_with("jdk."));
    let has_unverified = (patches || !options.boot_class_path.is_empty()) && options.verify != Verify::All;
    Engine::new(if options.no_engine || has_unverified { Mode::Off } else { Mode::WhenHot })
}

fn choices(jdk: &Jdk, program: &Program) -> Choices {
    let (options, default) = (&program.options, Choices::default());
    Choices {
        stack_size: options.stack_size.filter(|&size| size > 0).unwrap_or(default.stack_size),
        heap_size: options.max_heap.unwrap_or(default.heap_size).min(30 << 30),
        seed: options.seed.unwrap_or(0),
        verification: match options.verify {
            Verify::None => Verification::None,
            Verify::Remote => Verification::Untrusted,
            Verify::All => Verification::All,
        },
        strict: options.strict,
        major_version: 44 + jdk.feature,
        preview: options.enable_preview,
        ..default
    }
}

impl<H> Deref for Vm<H> {
    type Target = Machine;

    #[inline]
    fn deref(&self) -> &Machine {
        self.state.as_ref().expect("the state is back from the model")
    }
}

impl<H: PartialEq> PartialEq for Vm<H> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.platform == other.platform && self.host == other.host
    }
}

mod saved_jdk {
    use super::Jdk;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
    use std::path::PathBuf;

    pub fn serialize<S: Serializer>(jdk: &Jdk, serializer: S) -> Result<S::Ok, S::Error> {
        (&jdk.home, &jdk.version).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Jdk, D::Error> {
        let (home, version) = <(PathBuf, String)>::deserialize(deserializer)?;
        Jdk::locate_version(&home, &version).map_err(D::Error::custom)
    }
}
