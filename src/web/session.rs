//! A console that any number of tabs share. `page/types.d.ts` describes the answers for the page.

use super::output::{USUAL_LENGTH, tail};
use super::query::Query;
use super::state::{describe, position, typed_so_far};
use crate::host::SealedHost;
use crate::jdk::Jdk;
use crate::stepper::console::{Console, Typed, printable};
use crate::stepper::{Halt, Outline};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

/// How far the timeline reaches beyond the furthest position.
const LOOK_AHEAD: u64 = 20_000_000;

/// How long the timeline grows before commands get their turn.
const SLICE: Duration = Duration::from_millis(60);

/// The most completions that are offered.
const COMPLETIONS: usize = 200;

pub struct Session {
    console: Arc<Mutex<Console>>,
    interrupt: Arc<AtomicBool>,
    progress: Arc<Mutex<Progress>>,
    /// The timeline, and the step that it is to reach.
    timeline: Mutex<Option<(Outline, u64)>>,
}

/// How far the move in progress has come, which can be read while the console is locked.
#[derive(Default)]
struct Progress {
    step: u64,
    /// The host at that step, once the move is past its start.
    host: Option<SealedHost>,
    typed: Vec<Typed>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    /// A session, and the JDK that its program runs on.
    pub fn new(console: Arc<Mutex<Console>>, halt: Halt) -> (Session, Jdk) {
        let (progress, mut locked) = (Arc::<Mutex<Progress>>::default(), lock(&console));
        let observed = progress.clone();
        locked.halt.get_or_insert(halt);
        locked.stepper.on_progress(move |vm| {
            let mut progress = lock(&observed);
            if vm.steps > progress.step {
                (progress.step, progress.host) = (vm.steps, Some(vm.host.clone()));
            }
        });
        let (interrupt, jdk) = (locked.stepper.interrupt(), locked.stepper.vm().jdk.clone());
        drop(locked);
        (Session { console, interrupt, progress, timeline: Mutex::default() }, jdk)
    }

    /// Notes that no move is in progress.
    fn rest(&self, console: &Console) {
        *lock(&self.progress) = Progress { step: console.stepper.vm().steps, host: None, typed: typed_so_far(console) };
    }

    /// Carries out a command, and describes the state after it.
    pub fn command(&self, query: &Query) -> Value {
        let mut console = lock(&self.console);
        self.rest(&console);
        let (lines, error) = match console.execute(&query.command) {
            Ok(lines) => (lines, None),
            Err(error) => (Vec::new(), Some(printable(format!("{error:#}")))),
        };
        self.rest(&console);
        json!({"lines": lines, "error": error, "state": describe(&mut console, query)})
    }

    /// Where the console is or, if it is busy, how far its move has come. This never waits.
    pub fn news(&self) -> Value {
        let console = match self.console.try_lock() {
            Ok(console) => console,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                let Progress { step, host, typed } = &*lock(&self.progress);
                let run = |host| json!({"step": step, "output": tail(host, typed, USUAL_LENGTH / 8).0});
                return json!({"run": host.as_ref().map(run)});
            }
        };
        self.rest(&console);
        json!({"position": position(&console)})
    }

    pub fn interrupt(&self) -> Value {
        self.interrupt.store(true, Ordering::Relaxed);
        json!({})
    }

    /// What the last word of the command may become.
    pub fn complete(&self, query: &Query) -> Value {
        let (start, mut words) = lock(&self.console).complete(&query.command);
        words.truncate(COMPLETIONS);
        json!({"before": query.command[..start], "words": words})
    }

    pub fn files(&self) -> Value {
        let console = &mut *lock(&self.console);
        json!(console.sources.files(console.stepper.vm()))
    }

    /// Makes the timeline grow for a moment, and gives it as it is then.
    pub fn timeline(&self) -> Value {
        let (mut console, mut kept) = (lock(&self.console), lock(&self.timeline));
        console.stepper.aside(|stepper| {
            kept.take_if(|(outline, _)| !outline.is_of(stepper));
            let (outline, until) = kept.get_or_insert_with(|| (Outline::new(stepper), 0));
            let step = stepper.vm().steps.max(stepper.main_step());
            if step >= *until {
                *until = step.saturating_add(LOOK_AHEAD);
            }
            let (start, mut is_growing) = (Instant::now(), true);
            while is_growing && start.elapsed() < SLICE {
                is_growing = outline.grow(stepper, *until);
            }
            json!({"samples": outline.samples(), "growing": is_growing, "complete": outline.is_complete(stepper)})
        })
    }
}
