//! One debugger's time with the program: its commands, the set `VirtualMachine`, and whose turn it is to run.

use super::forks::{Dispatch, Forks, Work};
use super::ids::{Ids, View, signature};
use super::requests::Request;
use super::threads::{Suspensions, groups, is_alive};
use super::types::{generic, status};
use super::watch::{Tracks, Watched};
use super::wire::{Command, DONE, Data, Error, Raw, Reply, reply};
use crate::jdk::stack::is_housekeeper;
use crate::model::classfile::Reader;
use crate::model::machine::*;
use crate::stepper::Stepper;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// How long a thread must be suspended before the others run in its place. A debugger that resumes at once, as it does
/// after a class is prepared, thus leaves the order of threads as it is without one.
const PATIENCE: Duration = Duration::from_millis(200);

/// The answers to `CapabilitiesNew`, of which `Capabilities` has the first seven. The rest of the 32 are reserved.
const CAPABILITIES: [(&str, bool); 21] = [
    ("watch field modification", true),
    ("watch field access", true),
    ("get bytecodes", true),
    ("get synthetic attribute", true),
    ("get owned monitor info", true),
    ("get current contended monitor", true),
    ("get monitor info", true),
    ("redefine classes", false),
    ("add method", false),
    ("unrestrictedly redefine classes", false),
    ("pop frames", true),
    ("use instance filters", true),
    ("get source debug extension", true),
    ("request VM death event", true),
    ("set default stratum", false),
    ("get instance info", true),
    ("request monitor events", true),
    ("get monitor frame info", true),
    ("use source name filters", true),
    ("get constant pool", true),
    ("force early return", false),
];

/// How a debugger has taken its leave.
#[derive(Clone, Copy)]
pub enum Farewell {
    /// The program is to go on.
    Detach,
    /// The process is to end with this status.
    Exit(u8),
}

/// What is kept for a debugger while it is attached.
pub struct Session {
    pub ids: Ids,
    pub forks: Forks,
    pub suspensions: Suspensions,
    pub requests: Vec<Request>,
    pub watched: Watched,
    pub tracks: Tracks,
    /// The packets that are yet to be sent.
    pub outbox: Vec<u8>,
    pub last_packet: i32,
    pub last_request: i32,
    /// When a thread was last suspended, or a sleeping one last woken.
    pub idle_since: Instant,
    pub farewell: Option<Farewell>,
    /// Whether the debugger has more events than it can take.
    is_holding: bool,
    /// The branch and the step at which the program was left.
    position: (usize, u64),
}

/// The program, while a session has it to itself.
pub struct Debuggee<'a> {
    pub stepper: &'a mut Stepper,
    pub session: &'a mut Session,
}

/// What the program is doing.
pub enum Progress {
    Running,
    /// It cannot run before so much time has passed, or else before the debugger lets it.
    Waiting(Option<Duration>),
    Ended,
}

impl Session {
    pub fn new(stepper: &Stepper) -> Session {
        let (ids, forks, suspensions, requests, watched, mut tracks): (_, _, _, _, _, Tracks) = Default::default();
        tracks.start_at(View { vm: stepper.vm(), fork: None, ids: &ids });
        Session {
            ids,
            forks,
            suspensions,
            requests,
            watched,
            tracks,
            outbox: Vec::new(),
            last_packet: 0,
            last_request: 0,
            idle_since: Instant::now(),
            farewell: None,
            is_holding: false,
            position: (stepper.branch(), stepper.vm().steps),
        }
    }
}

impl<'a> Debuggee<'a> {
    /// Takes the program as it is, which is elsewhere if the page has moved it.
    pub fn new(stepper: &'a mut Stepper, session: &'a mut Session) -> Debuggee<'a> {
        let mut debuggee = Debuggee { stepper, session };
        if debuggee.session.position != (debuggee.stepper.branch(), debuggee.stepper.vm().steps) {
            debuggee.follow_move();
        }
        debuggee
    }

    /// Catches up with a change of branch: an object that the two branches do not share loses its ID.
    pub fn follow_branch(&mut self) {
        let shared = self.stepper.objects_shared_with(self.session.position.0);
        self.session.ids.retain(|fork, identity| fork.is_some() || identity <= shared);
        self.session.position = (self.stepper.branch(), self.stepper.vm().steps);
    }

    /// Catches up with a jump to another state.
    pub fn follow_move(&mut self) {
        self.follow_branch();
        let (vm, session) = (self.stepper.vm(), &mut *self.session);
        session.forks.clear(&session.ids);
        session.watched.clear();
        session.tracks.start_at(View { vm, fork: None, ids: &session.ids });
        session.requests.iter_mut().flat_map(|request| &mut request.step).for_each(|step| step.restart(vm));
    }

    /// Runs the threads that are not suspended, for at most so many steps.
    pub fn proceed(&mut self, steps: u64) -> Progress {
        let vm = self.stepper.vm();
        let progress = match self.session.suspensions.count(vm.thread.id) > 0 {
            // A deadlocked program stays, for the debugger to look at.
            _ if self.session.is_holding || vm.ending.as_deref() == Some(&Ending::Deadlock) => Progress::Waiting(None),
            true if self.stepper.is_at_end() => Progress::Waiting(None),
            true => self.pass_turn(),
            false if !self.run(vm.steps + steps) => Progress::Ended,
            false if self.stepper.awaits_input() && self.session.outbox.is_empty() => Progress::Waiting(None),
            false => Progress::Running,
        };
        self.session.position = (self.stepper.branch(), self.stepper.vm().steps);
        progress
    }

    /// Gives the turn of a suspended thread to another. One that sleeps gets it when that much real time has passed.
    fn pass_turn(&mut self) -> Progress {
        let vm = self.stepper.vm();
        let is_free = |&thread: &ThreadId| self.session.suspensions.count(thread) == 0;
        let is_own = |&thread: &ThreadId| vm.thread_by_id(thread).is_some_and(|it| !is_housekeeper(vm, it.object));
        let sleeper = || vm.scheduler.deadlines().find(|(_, thread)| is_free(thread) && is_own(thread));
        let (thread, sleep) = match vm.enabled_threads().find(is_free) {
            Some(thread) => (thread, None),
            None if let Some((deadline, thread)) = sleeper() => {
                (thread, Some(Duration::from_nanos(deadline.saturating_sub(vm.clone().now()))))
            }
            None => return Progress::Waiting(None),
        };
        let delay = PATIENCE + sleep.unwrap_or_default();
        if let Some(left) = delay.checked_sub(self.session.idle_since.elapsed()) {
            return Progress::Waiting(Some(left));
        }
        self.session.idle_since += sleep.unwrap_or_default();
        let newest = vm.heap.last_identity();
        self.session.ids.retain(|fork, identity| fork.is_some() || identity <= newest);
        self.stepper.run_instead(thread).map_or(Progress::Waiting(None), |()| Progress::Running)
    }

    /// Puts the reply to `command` in the outbox.
    pub fn answer(&mut self, command: &Command) {
        let data = &mut Data(Reader::new(&command.data));
        let reply = catch_unwind(AssertUnwindSafe(|| self.dispatch(command.set, command.number, data)));
        command.answer(reply.unwrap_or(Err(Error::Internal)), &mut self.session.outbox);
    }

    fn dispatch(&mut self, set: u8, command: u8, data: &mut Data) -> Reply {
        match (set, command) {
            (1, _) => self.virtual_machine(command, data),
            (2, _) => self.reference_type(command, data),
            (3, _) => self.class_type(command, data),
            (4, 1) => self.new_array(data),
            (5, 1) => data.id().and_then(|_| self.invoke_on_type(Dispatch::Exact, data)),
            (6, _) => self.method(command, data),
            (9, _) => self.object_reference(command, data),
            (10, 1) => self.string_value(data),
            (11, _) => self.thread_reference(command, data),
            (12, _) => self.thread_group(command, data),
            (13, _) => self.array_reference(command, data),
            (14, 1) => self.visible_classes(data),
            (15, _) => self.event_request(command, data),
            (16, _) => self.stack_frame(command, data),
            (17, 1) => self.reflected_type(data),
            (18, _) => self.module_reference(command, data),
            _ => Err(Error::NotImplemented),
        }
    }

    fn virtual_machine(&mut self, command: u8, data: &mut Data) -> Reply {
        let (view, vm) = (self.view(), self.stepper.vm());
        let ids = |objects: &mut dyn Iterator<Item = Ref>| reply(Vec::from_iter(objects.map(|object| view.id(object))));
        match command {
            1 => {
                let about = format!("jvmspec {} on JDK {}", env!("CARGO_PKG_VERSION"), vm.jdk.version);
                reply((about, (i32::from(vm.jdk.feature), 0), &*vm.jdk.version, "jvmspec"))
            }
            2 => {
                let wanted = data.string()?;
                let found = self.classes(|view, class| signature(view.vm, class) == wanted);
                reply(Vec::from_iter(
                    found.into_iter().map(|(view, class)| (view.class(class), status(view.vm, class))),
                ))
            }
            3 | 20 => reply(Vec::from_iter(self.classes(|_, _| true).into_iter().map(|(view, class)| {
                let generic = view.vm.class(class).file.as_ref().map(|file| generic(file, file.attributes));
                let generic = (command == 20).then(|| generic.unwrap_or_default());
                (view.class(class), signature(view.vm, class), generic, status(view.vm, class))
            }))),
            4 => ids(&mut vm.threads().filter(|thread| is_alive(vm, thread)).map(|thread| thread.object)),
            5 => ids(&mut groups(vm).into_iter().filter(|&group| vm.get::<Ref>(group, "parent").is_null())),
            6 | 10 => {
                let status = (command == 10).then(|| data.int()).transpose()?;
                self.session.farewell = Some(status.map_or(Farewell::Detach, |status| Farewell::Exit(status as u8)));
                DONE
            }
            7 => reply((8, 8, 8, (8, 8))),
            8 => self.suspend(None, 1),
            9 => self.suspend(None, -1),
            11 => reply(self.perform(Work::String(data.string()?))?.0.bits),
            12 | 17 => {
                let all = CAPABILITIES.iter().map(|&(_, can)| u8::from(can)).chain(std::iter::repeat(0));
                reply(Raw(&Vec::from_iter(all.take(if command == 12 { 7 } else { 32 }))))
            }
            13 => {
                let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
                reply((folder, vm.platform.program.class_path.clone(), 0))
            }
            14 => data.list(|data| Ok((data.id()?, data.int()?))).and_then(|all| {
                all.into_iter().for_each(|(id, count)| view.ids.dispose(id, count));
                DONE
            }),
            15 | 16 => {
                self.session.is_holding = command == 15;
                DONE
            }
            21 => {
                let (live, mut counts) = (self.collected(), rustc_hash::FxHashMap::<ClassId, i64>::default());
                live.objects().for_each(|object| *counts.entry(live.heap.class_of(object)).or_default() += 1);
                let count = |id| view.find_class(id).ok().and_then(|class| counts.get(&class).copied()).unwrap_or(0);
                reply(data.list(|data| Ok(count(data.id()?)))?)
            }
            22 => ids(&mut (0..vm.method_area.modules.count())
                .map(|module| vm.global(vm.module(ModuleId(module)).object))
                .filter(|it| !it.is_null())),
            _ => Err(Error::NotImplemented),
        }
    }
}
