//! Stepping a program forwards and backwards.
//!
//! A [`Stepper`] is a position in a run. It goes back by stepping forwards again from a checkpoint, which is sound
//! because a [`Vm`] with a sealed host is a value. [`view`] describes a state, [`expression`] finds variables by name,
//! and [`console`] is the command language of `jvmspec step`.
//!
//! ```no_run
//! use jvmspec::launch::ProgramArgs;
//! use jvmspec::stepper::{Datum, Direction::*, Halt, Move, Stepper, view};
//!
//! let (jdk, program) = ProgramArgs::new(["examples/Tour.java"])?.load()?;
//! let mut stepper = Stepper::at_main(jvmspec::jdk::Vm::sealed(&jdk, program)?);
//! let id = stepper.add_breakpoint("exception ArithmeticException".parse()?, None);
//! assert_eq!(stepper.go(Move::Continue, Forward), Halt::Breakpoint(id));
//!
//! // Back to before the division. What if the divisor were 7?
//! stepper.go(Move::Instruction, Backward);
//! let divisor = stepper.place("$top")?;
//! stepper.set(divisor, Datum::Int(7))?;
//! stepper.go(Move::Instruction, Forward);
//! assert_eq!(view::frames(stepper.vm(), &stepper.vm().thread).next().unwrap().stack[0].text, "0");
//!
//! // The first branch is still there. Where did its divisor come from?
//! stepper.select_branch(0)?;
//! let trail = stepper.origin(divisor)?;
//! assert_eq!(trail.steps.last().unwrap().text, "iconst_0");
//! # anyhow::Ok(())
//! ```

mod breakpoint;
mod catalog;
mod checking;
mod checkpoints;
pub mod console;
mod driving;
pub mod expression;
mod guard;
mod history;
mod input;
mod moves;
mod names;
mod origin;
mod outline;
mod place;
mod saved;
mod scope;
mod search;
mod snares;
mod sources;
mod timeline;
mod tracker;
mod traps;
pub mod view;
mod why;

pub use breakpoint::{Armed, Breakpoint};
pub use checking::Checked;
pub use history::History;
pub use moves::Move;
pub use origin::{Source, Trail};
pub use outline::{Outline, Sample};
pub use place::{Datum, FrameId, Place, Sighting, find_object};
pub use scope::{Entered, Scope, is_over};
pub use search::Direction;
pub use sources::{SourceFile, Sources};
pub use why::Why;

use crate::host::Output;
use crate::jdk::{Vm, report};
use crate::model::machine::{Machine, MethodId, ThreadId};
use anyhow::{Context, Result, anyhow, ensure};
use expression::Condition;
use saved::Position;
use search::Searcher;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use timeline::{Edit, Interrupted, Outside, Timeline};
use traps::Traps;

/// Whether the current frame, whose method is `method`, is the invocation of `main` that the launcher made. As the
/// watch of [`Vm::run_watching`] it stops a new machine at the program's first instruction.
pub fn is_in_main(m: &Machine, method: MethodId) -> bool {
    let is_oldest = m.thread.frames.depth() == 1 && m.thread.id == ThreadId::MAIN;
    is_oldest && method.is_declared() && m.signature(method).0 == "main"
}

/// Why a move has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It has gone as far as it was meant to.
    Arrived,
    /// At the breakpoint with this number.
    Breakpoint(u32),
    /// At a write to what is watched.
    Watchpoint {
        /// The number of the watchpoint.
        id: u32,
        /// The value before the write.
        old: String,
        /// The value after it.
        new: String,
    },
    /// At the end of the run, or of its `--max-steps`.
    End,
    /// There was nothing further back: it is at the start of `main`, or at the first step if it was before that.
    Beginning,
    /// The [interrupt](Stepper::interrupt) was set, or the program [waits for input](Stepper::awaits_input).
    Interrupted,
}

/// One course that the run can take, with a position in it.
pub struct Branch {
    /// The branch and step that it leaves from, and the change that makes it differ. The first branch has none.
    pub fork: Option<(usize, u64, String)>,
    /// The identity of the newest object at that step.
    objects_at_fork: u32,
    vm: Vm,
    timeline: Timeline,
}

impl Branch {
    /// The step that it is at.
    pub fn step(&self) -> u64 {
        self.vm.steps
    }

    /// The furthest step that it has been to, and whether the run ends there.
    pub fn frontier(&self) -> (u64, bool) {
        (self.timeline.frontier, self.timeline.is_complete)
    }
}

/// A position in a run, which moves in both directions. Output appears once, and input is read once.
pub struct Stepper {
    /// The kinds of frame that moves stop in.
    pub entered: Entered,
    branches: Vec<Branch>,
    current: usize,
    breakpoints: Vec<Armed>,
    last_id: u32,
    /// The step at which `main` starts, or else 0.
    main: u64,
    /// The first state of the run, and whether the steps from there to a restored position have yet to be taken again.
    first: (Vm, bool),
    /// Whether it has gone on from a position of format 1.
    is_migrated: bool,
    outside: Outside,
    /// What [`advance`](Self::advance) stops at, and the branch whose machine has the traps for it.
    stops: (Vec<Breakpoint>, Option<usize>),
}

impl Stepper {
    /// A stepper that starts at `vm`, and cannot go back before it. It keeps what the program reads from the disk.
    pub fn new(mut vm: Vm) -> Stepper {
        vm.host.keep_files();
        Stepper {
            entered: Entered::default(),
            first: (vm.clone(), false),
            is_migrated: false,
            branches: vec![Branch { fork: None, objects_at_fork: 0, timeline: Timeline::new(&vm, Vec::new()), vm }],
            current: 0,
            breakpoints: Vec::new(),
            last_id: 0,
            main: 0,
            outside: Outside::default(),
            stops: Default::default(),
        }
    }

    /// A stepper for a new machine, after [`find_main`](Self::find_main).
    pub fn at_main(vm: Vm) -> Stepper {
        let mut stepper = Stepper::new(vm);
        stepper.find_main();
        stepper
    }

    /// Runs through the JDK's start-up to the first instruction of `main`, which from then on is the beginning.
    pub fn find_main(&mut self) -> Halt {
        let (vm, searcher) = self.parts();
        match searcher.timeline.run(vm, u64::MAX, Some(&is_in_main), searcher.outside) {
            Err(Interrupted) => Halt::Interrupted,
            Ok(()) if self.is_at_end() => Halt::End,
            Ok(()) => {
                self.main = self.vm().steps;
                Halt::Arrived
            }
        }
    }

    /// Ends this branch when the machine has taken `steps` in all. At first the limit is the program's `--max-steps`.
    pub fn set_limit(&mut self, steps: u64) {
        self.branches[self.current].timeline.limit = steps;
    }

    /// Hands each write to standard output or error to `sink`, when its step is first taken on a branch.
    pub fn on_output(&mut self, sink: impl FnMut(&Output) + Send + 'static) {
        self.outside.sink = Some(Box::new(sink));
    }

    /// Shows `observer` a state now and then during a long move.
    pub fn on_progress(&mut self, observer: impl FnMut(&Vm) + Send + 'static) {
        self.outside.observer = Some(Box::new(observer));
    }

    /// Does `job` where it cannot be interrupted, and where its steps are shown to nobody.
    pub fn aside<T>(&mut self, job: impl FnOnce(&mut Stepper) -> T) -> T {
        let outside = std::mem::take(&mut self.outside);
        let result = job(self);
        self.outside = outside;
        result
    }

    /// A flag that ends the move in progress when another thread or a signal handler sets it.
    pub fn interrupt(&self) -> Arc<AtomicBool> {
        self.outside.interrupt.clone()
    }

    /// The machine at this position. Its `steps` are the number of the position.
    pub fn vm(&self) -> &Vm {
        &self.branches[self.current].vm
    }

    /// The step at which `main` starts, or 0 if it has not been found.
    pub fn main_step(&self) -> u64 {
        self.main
    }

    /// Whether no step follows.
    pub fn is_at_end(&self) -> bool {
        self.vm().ending.is_some() || self.vm().steps >= self.branches[self.current].timeline.limit
    }

    fn parts(&mut self) -> (&mut Vm, Searcher<'_>) {
        self.outside.interrupt.store(false, Ordering::Relaxed);
        self.lift_stops();
        let Branch { vm, timeline, .. } = &mut self.branches[self.current];
        (vm, Searcher { timeline, outside: &mut self.outside })
    }

    /// Makes a move.
    pub fn go(&mut self, kind: Move, direction: Direction) -> Halt {
        self.make_move(None, kind, direction)
    }

    /// Makes a move that ends in the thread of `frame`, unless at a breakpoint. If `frame` waits for a call, the move
    /// goes into no calls.
    pub fn go_from(&mut self, frame: FrameId, kind: Move, direction: Direction) -> Halt {
        self.make_move(Some(frame), kind, direction)
    }

    fn make_move(&mut self, chosen: Option<FrameId>, kind: Move, direction: Direction) -> Halt {
        if direction == Direction::Backward && self.recall_past().is_err() {
            return Halt::Interrupted;
        }
        let (entered, armed, start) = (self.entered.clone(), self.breakpoints.clone(), self.vm().clone());
        let beginning = if self.vm().steps >= self.main { self.main } else { 0 };
        let (vm, mut searcher) = self.parts();
        let traps = Traps::new(&armed, &start, direction, entered.clone());
        match searcher.go(vm, chosen, (kind, direction), &traps, entered) {
            Ok(Some(halt)) => halt,
            Ok(None) if direction == Direction::Forward => Halt::End,
            Ok(None) => searcher.jump(vm, beginning).map_or(Halt::Interrupted, |()| Halt::Beginning),
            Err(Interrupted) => Halt::Interrupted,
        }
    }

    /// Goes to the state after `step` steps, whatever frame it is in and whatever breakpoints lie between.
    pub fn go_to(&mut self, step: u64) -> Halt {
        if step < self.vm().steps && self.recall_past().is_err() {
            return Halt::Interrupted;
        }
        let (vm, mut searcher) = self.parts();
        match searcher.jump(vm, step) {
            Err(Interrupted) => Halt::Interrupted,
            Ok(()) if vm.steps > step => Halt::Beginning,
            Ok(()) if self.is_at_end() => Halt::End,
            Ok(()) => Halt::Arrived,
        }
    }

    /// The state before the last step. That step is its [`next_action`](crate::model::step::next_action).
    pub fn previous(&mut self) -> Option<Vm> {
        self.recall_past().ok()?;
        let (vm, mut searcher) = self.parts();
        let mut previous = vm.clone();
        searcher.jump(&mut previous, vm.steps.checked_sub(1)?).ok()?;
        (previous.steps < vm.steps).then_some(previous)
    }

    /// The variable that `text` names in the current frame. See [`expression`].
    pub fn place(&self, text: &str) -> Result<Place> {
        let found = expression::evaluate(self.vm(), FrameId::current(self.vm()), text)?;
        found.place.with_context(|| format!("{text} is not a variable"))
    }

    /// Goes back to just before the step that produced the value in `place`, through every load, store, argument,
    /// result, field and component that only copied it.
    pub fn origin(&mut self, place: Place) -> Result<Trail> {
        place.get(self.vm()).context("there is no such variable at this step")?;
        let entered = self.entered.clone();
        let trail = self.recall_past().and_then(|()| {
            let (vm, mut searcher) = self.parts();
            searcher.origin(vm, place, entered)
        });
        trail.map_err(|Interrupted| anyhow!("interrupted"))
    }

    /// Sets a breakpoint, and gives its number. [`Breakpoint::check`] tells whether it can ever stop.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint, condition: Option<Condition>) -> u32 {
        self.last_id += 1;
        self.breakpoints.push(Armed { id: self.last_id, breakpoint, condition });
        self.last_id
    }

    /// Deletes a breakpoint.
    pub fn remove_breakpoint(&mut self, id: u32) -> Result<Armed> {
        let place = self.breakpoints.iter().position(|armed| armed.id == id);
        Ok(self.breakpoints.remove(place.with_context(|| format!("there is no breakpoint {id}"))?))
    }

    /// The breakpoints.
    pub fn breakpoints(&self) -> &[Armed] {
        &self.breakpoints
    }

    /// Starts a new branch on which `place` holds `datum`, which must be of its type.
    pub fn set(&mut self, place: Place, datum: Datum) -> Result<()> {
        let datum = place.admit(self.vm(), datum)?;
        self.fork(Some(Edit::Set(place, datum)), |vm| {
            format!("{} = {}", view::name_of(vm, place), view::text_of(vm, place.get(vm).unwrap_or_default()))
        })
    }

    /// Starts a new branch on which `thread` takes the next step.
    pub fn switch_to(&mut self, thread: ThreadId) -> Result<()> {
        ensure!(self.vm().thread_by_id(thread).is_some(), "there is no thread {}", thread.0);
        ensure!(self.vm().is_enabled(thread), "thread {} cannot run now", thread.0);
        self.fork(Some(Edit::Switch(thread)), |vm| format!("thread \"{}\" runs", report::thread_name(vm, thread)))
    }

    fn fork(&mut self, edit: Option<Edit>, describe: impl FnOnce(&Vm) -> String) -> Result<()> {
        ensure!(!self.is_at_end(), "the run has ended; go back first");
        self.recall_past().map_err(|Interrupted| anyhow!("interrupted"))?;
        let (mut vm, objects_at_fork) = (self.vm().clone(), self.vm().heap.last_identity());
        edit.iter().for_each(|edit| edit.apply(&mut vm));
        let timeline = self.branches[self.current].timeline.branch(&vm, edit);
        self.branches.push(Branch {
            fork: Some((self.current, vm.steps, describe(&vm))),
            objects_at_fork,
            vm,
            timeline,
        });
        self.select_branch(self.branches.len() - 1)
    }

    /// All branches, in the order of their making.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The number of the current branch.
    pub fn branch(&self) -> usize {
        self.current
    }

    /// Goes to a branch, where it was left.
    pub fn select_branch(&mut self, number: usize) -> Result<()> {
        let count = self.branches.len();
        ensure!(number < count, "there is no branch {number}");
        self.current = number;
        for (_, Branch { vm, timeline, .. }) in self.branches.iter_mut().enumerate().filter(|each| each.0 != number) {
            timeline.rest(count - 1, vm.steps);
        }
        Ok(())
    }

    /// This position as the contents of a file, with its past and the breakpoints but without the other branches.
    pub fn save(&self) -> Result<Vec<u8>> {
        let Branch { vm, timeline, .. } = &self.branches[self.current];
        let (first, breakpoints) = (self.first.0.clone(), self.breakpoints.clone());
        let (edits, main, entered) = (timeline.edits.clone(), self.main, self.entered.clone());
        jvmspec_position::write(&Position {
            vm: vm.clone(),
            first,
            edits,
            main,
            breakpoints,
            entered,
            files: vm.host.kept_files().filter(|_| !self.is_migrated),
            is_migrated: false,
        })
    }

    /// The stepper that [`save`](Self::save) wrote. It needs the same version of the JDK.
    pub fn restore(file: impl std::io::BufRead) -> Result<Stepper> {
        let Position { vm, mut first, edits, main, breakpoints, entered, is_migrated, .. } = Position::read(file)?;
        first.host.share_input(&vm.host);
        let last_id = breakpoints.iter().map(|armed| armed.id).max().unwrap_or(0);
        let mut stepper = Stepper { entered, breakpoints, last_id, main, first: (first, true), ..Stepper::new(vm) };
        (stepper.branches[0].timeline.edits, stepper.is_migrated) = (edits, is_migrated);
        Ok(stepper)
    }

    /// Takes the steps before a restored position again. They count as its past only if they lead to it, which they
    /// may not if the environment has changed.
    fn recall_past(&mut self) -> Result<(), Interrupted> {
        if self.first.1 {
            let timeline = &mut self.branches[self.current].timeline;
            let (mut vm, mut restored) = (self.first.0.clone(), self.first.0.clone());
            let mut outside = Outside { interrupt: self.outside.interrupt.clone(), ..Outside::default() };
            timeline.jump(&mut restored, timeline.first(), &mut outside)?;
            let mut past = Timeline::new(&vm, timeline.edits.clone());
            past.run(&mut vm, restored.steps, None, &mut outside)?;
            if vm.state() == restored.state() || (self.is_migrated && saved::look_alike(&vm, &restored)) {
                timeline.adopt(past);
            }
            self.first.1 = false;
        }
        Ok(())
    }
}
