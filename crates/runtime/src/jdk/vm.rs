//! A whole virtual machine: the model's state, and whoever answers its requests.

use super::natives::{self, Call};
use super::{Jdk, Platform, boot, class_files, threads, upcalls};
use crate::host::{Host, SealedHost};
use crate::launch::{Program, options::Verify};
use crate::model::machine::*;
use crate::model::step::{self, Action, Pause, Watch};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use triomphe::Arc;

/// A machine that runs a program on a JDK. It dereferences to its [`Machine`].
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
}

/// Why a run has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has come to the count of steps, or to a watched method.
    Reached,
    /// The current thread cannot go on, or its turn is over. Only [`Vm::run_thread`] stops for that.
    Descheduled,
    /// The machine has an [`Ending`].
    Ended,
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
        let state = Some(State::new(choices(jdk, &program)));
        Vm { state, platform: Platform::new(program), host, jdk: jdk.clone() }
    }

    /// The model's state.
    pub fn state(&self) -> &State {
        self.state.as_ref().expect("the state is back from the model")
    }

    /// Applies a function from state to state, such as [`collect`].
    pub fn transform(&mut self, function: impl FnOnce(State) -> State) {
        self.state = self.state.take().map(function);
    }

    /// Runs the JDK's start-up, and stops before anything of the program is looked at. From here a clone can run any
    /// program that has the same flags and class path: see [`set_program`](Self::set_program). False if the machine has
    /// ended instead.
    pub fn boot(&mut self) -> bool {
        let stop = self.run_watching(u64::MAX, Some(&|m, _| boot::is_booted(m)));
        // The fewer pages the heap has, the less a fork has to share.
        self.transform(collect);
        stop == Stop::Reached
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
                Stop::Descheduled => threads::schedule(&mut self.call()),
                stop => return stop,
            }
        }
    }

    /// Like [`run_watching`](Self::run_watching), but leaves the choice of the next thread to the caller. See
    /// [`Machine::enabled_threads`], [`switch_to`](Self::switch_to) and [`schedule`](Self::schedule).
    pub fn run_thread(&mut self, steps: u64, watch: Watch) -> Stop {
        loop {
            let (state, pause) = step::run(self.state.take().expect("the state is here"), steps, watch);
            self.state = Some(state);
            match pause {
                Pause::Reached => return Stop::Reached,
                Pause::Ended => return Stop::Ended,
                Pause::Asks(Request::Schedule) => return Stop::Descheduled,
                Pause::Asks(request) => answer(&mut self.call(), request),
            }
        }
    }

    /// Takes one step, unless the machine has ended.
    pub fn step(&mut self) -> Option<Event> {
        if self.run_until(self.steps) == Stop::Ended {
            return None;
        }
        let (thread, action) = (self.thread.id, step::next_action(self));
        let was_raised = action == Action::Construct;
        let stop = self.run_thread(self.steps + 1, None);
        let raised = match &self.thread.pending_exception {
            Some(Pending::Raised(exception)) if !was_raised => Some(exception.clone()),
            _ => None,
        };
        if stop == Stop::Descheduled {
            self.run_until(self.steps);
        }
        Some(Event { thread, action, raised })
    }

    /// Gives the next turn to `thread`, which must be enabled.
    pub fn switch_to(&mut self, thread: ThreadId) {
        threads::switch_to(self, thread);
    }

    /// Gives the next turn to the thread that the default schedule picks. If none is enabled, time passes until one
    /// is, or the machine ends in deadlock.
    pub fn schedule(&mut self) {
        threads::schedule(&mut self.call());
    }

    /// Answers a request that came from work which the caller did on the machine itself.
    pub fn answer(&mut self, request: Request) {
        answer(&mut self.call(), request);
    }

    /// The machine as native code sees it.
    pub fn call(&mut self) -> Call<'_> {
        let m = self.state.as_mut().expect("the state is back from the model");
        Call { m, platform: &mut self.platform, host: &mut self.host, jdk: &self.jdk }
    }
}

/// Answers `request`, and any that follow from the answer.
fn answer(c: &mut Call, request: Request) {
    let mut next = Some(request);
    while let Some(request) = next {
        let outcome = match request {
            Request::Native => natives::invoke(c),
            Request::ClassFile(loader, name) => class_files::supply(c, loader, &name),
            Request::Work => threads::work(c),
            Request::Library(upcall, arguments) => upcalls::invoke(c, upcall, arguments),
            Request::Schedule => Ok(()),
        };
        next = if outcome.is_ok() { None } else { step::settle(c.m, outcome) };
    }
    if c.platform.program.options.verbose_class {
        class_files::report_loaded(c);
    }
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

impl<H> DerefMut for Vm<H> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Machine {
        self.state.as_mut().expect("the state is back from the model")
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
