//! The state that a search starts from: the program is about to start its first thread, and what it will need is
//! loaded and linked.
//!
//! Linking is costly, and its order shows in the state. So it is done here once, and not on every path. The JVMS lets a
//! machine resolve early (§5.4). Nothing is done early if it fails or runs any code of the program.

use crate::jdk::script::Move;
pub(super) use crate::jdk::stack::is_housekeeper;
use crate::jdk::stack::{is_of_program, is_written};
use crate::jdk::{Stop, Vm};
use crate::model::classfile::Constant;
use crate::model::machine::*;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use rustc_hash::FxHashSet;
use std::fmt;

/// The most steps before the first thread, unless `--max-steps` says otherwise.
const PREFIX_STEPS: u64 = 10_000_000_000;

/// The seeds of the trial runs that show what will be linked, and the most steps of each.
const TRIALS: [u64; 4] = [1, 2, 3, 4];
const TRIAL_STEPS: u64 = 2_000_000;

/// The most steps of one preparation.
const PREPARATION_STEPS: u64 = 50_000_000;

/// A piece of linking, told in a way that holds in any state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Preparation {
    class: Name,
    work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Work {
    Link,
    Initialize,
    Resolve(u16),
    /// The method's place in its class, the instruction's in the method, and the constant.
    CallSite(u16, u16, u16),
}

impl Preparation {
    /// What would make `task` needless.
    pub fn for_task(m: &Machine, task: &Task) -> Option<Preparation> {
        let (class, work) = match *task {
            Task::Load { ref name, .. } => return Some(Preparation { class: name.clone(), work: Work::Link }),
            Task::Derive(ref derivation) if !derivation.requested => {
                return Some(Preparation { class: derivation.file.name().to_vec().into(), work: Work::Link });
            }
            Task::Link(class, _) => (class, Work::Link),
            Task::Initialize(class) => (class, Work::Initialize),
            Task::Resolve(class, index) | Task::ResolveCatchType(class, index) => (class, Work::Resolve(index)),
            Task::ResolveCallSite((method, at), index) => {
                (m.method(method).class, Work::CallSite(m.method(method).index, at as u16, index))
            }
            Task::Derive(_) | Task::DetermineNestHost(_) | Task::Construct(_) => return None,
        };
        Some(Preparation { class: m.class(class).name.clone(), work })
    }

    fn find_class(&self, m: &Machine) -> Option<ClassId> {
        m.classes().find(|&class| m.class(class).name == self.class && m.class(class).file.is_some())
    }

    /// The task that does the work on `class`, if there is any left.
    fn task(&self, m: &Machine, class: ClassId) -> Option<Task> {
        let constant = |index: u16| m.file(class).constant_pool.get(usize::from(index));
        let is_under_way = |class| matches!(m.status(class), Status::BeingInitialized(_));
        match self.work {
            Work::Link => (m.status(class) == Status::Loaded).then(|| Task::Link(class, Box::default())),
            Work::Initialize if m.status(class) == Status::Initialized || m.ancestry(class).any(is_under_way) => None,
            Work::Initialize => Some(Task::Initialize(class)),
            Work::Resolve(index) => {
                constant(index).filter(|_| m.link_of(class, index) == Link::Unresolved)?;
                Some(Task::Resolve(class, index))
            }
            Work::CallSite(method, at, index) => {
                constant(index).filter(|constant| matches!(constant, Constant::InvokeDynamic(..)))?;
                Some(Task::ResolveCallSite((m.class(class).methods().nth(method.into())?, at.into()), index))
            }
        }
    }

    /// Reads what [`Display`](fmt::Display) writes.
    pub fn parse(word: &str) -> Option<Preparation> {
        let mut parts = word.split(':');
        let (kind, class) = (parts.next()?, percent_decode_str(parts.next()?).collect());
        let work = match (kind, &parts.map(|part| part.parse().ok()).collect::<Option<Vec<u16>>>()?[..]) {
            ("L", []) => Work::Link,
            ("I", []) => Work::Initialize,
            ("R", &[index]) => Work::Resolve(index),
            ("S", &[method, at, index]) => Work::CallSite(method, at, index),
            _ => return None,
        };
        Some(Preparation { class, work })
    }
}

impl fmt::Display for Preparation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'_');
        let class = percent_encode(&self.class, ESCAPED);
        match self.work {
            Work::Link => write!(f, "L:{class}"),
            Work::Initialize => write!(f, "I:{class}"),
            Work::Resolve(index) => write!(f, "R:{class}:{index}"),
            Work::CallSite(method, at, index) => write!(f, "S:{class}:{method}:{at}:{index}"),
        }
    }
}

/// A machine whose current thread is about to start the program's first other thread.
#[derive(Clone)]
pub struct Start {
    vm: Vm,
    /// The count of steps at which it got there.
    pub from: u64,
    /// What has been done since.
    moves: Vec<Move>,
}

impl Start {
    /// Runs `vm` from its first step, for as long as `goes_on` says so, and prepares what trial runs show it to need.
    /// If it starts no thread, this is the machine where it stopped.
    pub fn find(mut vm: Vm, goes_on: &mut dyn FnMut(&Vm) -> bool) -> Result<Start, Box<Vm>> {
        vm.set_script(u64::MAX, Vec::new());
        let limit = vm.platform.program.options.max_steps.unwrap_or(PREFIX_STEPS);
        let thread = if vm.boot() { vm.boot_class("java/lang/Thread") } else { None };
        let start0 = thread.and_then(|thread| vm.class(thread).declared_method(b"start0", b"()V"));
        let starts = |m: &Machine, method| {
            Some(method) == start0 && !is_housekeeper(m, m.thread.frames.top().local(0).unwrap_or_default())
        };
        while !starts(&vm, vm.thread.frames.top().method()) {
            if vm.ending.is_some() || vm.steps >= limit || !goes_on(&vm) {
                return Err(Box::new(vm));
            }
            if vm.run_thread(limit, Some(&starts)) == Stop::Descheduled && !starts(&vm, vm.thread.frames.top().method())
            {
                vm.schedule();
            }
        }
        let mut start = Start { from: vm.steps, vm, moves: Vec::new() };
        let mut tried = FxHashSet::default();
        for seed in TRIALS {
            let mut needs = start.trial(seed);
            needs.retain(|need| tried.insert(need.clone()));
            start = start.prepared(&needs);
        }
        // Formatting a number fills caches of locale data, at more cost than most linking.
        let symbols = start.vm.boot_class("java/text/DecimalFormatSymbols");
        let symbols =
            symbols.filter(|&class| start.vm.status(class) == Status::Initialized).map(|class| start.vm.class(class));
        if let Some(method) =
            symbols.and_then(|class| class.declared_method(b"getInstance", b"()Ljava/text/DecimalFormatSymbols;"))
        {
            start.perform(Move::Call(method));
        }
        Ok(start)
    }

    /// The linking that a run under `seed` does.
    fn trial(&self, seed: u64) -> Vec<Preparation> {
        let (mut vm, mut needs) = (self.vm.clone(), Vec::new());
        vm.choose(|choices| choices.seed = seed);
        vm.end_turn_at(vm.steps);
        let limit = vm.steps + TRIAL_STEPS;
        let is_part_of_more = |m: &Machine| {
            m.thread.frames.tasks().rev().skip(1).any(|outer| match *outer {
                Task::Initialize(class) => !is_of_program(m, class),
                Task::Construct(_) => false,
                _ => true,
            })
        };
        let is_task = |m: &Machine, method| method == MethodId::TASK && !is_part_of_more(m);
        while vm.run_watching(limit, Some(&is_task)) == Stop::Reached && vm.steps < limit {
            needs.extend(vm.current_task().and_then(|task| Preparation::for_task(&vm, task)));
            vm.run_until(vm.steps + 1);
        }
        needs
    }

    /// The same start after those of `preparations` that can be done.
    pub fn prepared(mut self, preparations: &[Preparation]) -> Start {
        preparations.iter().for_each(|preparation| _ = self.prepare(preparation));
        self
    }

    /// Does `preparation` if it can be done, and tells whether that has changed anything.
    pub fn prepare(&mut self, preparation: &Preparation) -> bool {
        let before = self.moves.len();
        if preparation.find_class(&self.vm).is_none()
            && let Some(loader) = self.vm.platform.main_class.map(|main| self.vm.class(main).loader)
            && !self.vm.loader(loader).built_in
        {
            self.perform(Move::Begin(Task::Load { loader, name: preparation.class.clone(), reflective: true }));
        }
        if let Some(task) = preparation.find_class(&self.vm).and_then(|class| preparation.task(&self.vm, class)) {
            self.perform(Move::Begin(task));
        }
        self.moves.len() > before
    }

    /// Lets the current thread see `begin` through, unless that fails, has to wait or runs code of the program.
    fn perform(&mut self, begin: Move) {
        let (mut vm, thread, depth) = (self.vm.clone(), self.vm.thread.id, self.vm.thread.frames.depth());

        vm.begin_move(&begin);
        let steps = run_alone(&mut vm, thread, &|m, method| m.thread.frames.depth() <= depth || is_written(m, method));
        if vm.thread.frames.depth() == depth && vm.thread.pending_exception.is_none() && vm.ending.is_none() {
            self.moves.extend([begin, Move::Run(thread, steps)]);
            self.vm = vm;
        }
    }

    /// The machine with the JDK's own threads at rest and the clock held, and all the moves that lead there.
    pub fn held(self) -> (Vm, Vec<Move>) {
        let Start { mut vm, mut moves, .. } = self;
        let starter = vm.thread.id;
        for thread in vm.enabled_threads().filter(|&thread| thread != starter).collect::<Vec<_>>() {
            if vm.is_enabled(thread) {
                moves.push(Move::Run(thread, run_alone(&mut vm, thread, &is_written)));
            }
        }
        for last in [Move::Run(starter, 0), Move::Hold] {
            vm.begin_move(&last);
            moves.push(last);
        }
        (vm, moves)
    }
}

/// Runs `thread` until it must wait or `stops` says so, and gives the number of its steps.
fn run_alone(vm: &mut Vm, thread: ThreadId, stops: &dyn Fn(&Machine, MethodId) -> bool) -> u64 {
    let (from, limit) = (vm.steps, vm.steps + PREPARATION_STEPS);
    vm.begin_move(&Move::Run(thread, PREPARATION_STEPS));
    while vm.run_thread(limit, Some(stops)) == Stop::Descheduled
        && vm.thread.activity == Activity::Runnable
        && vm.steps < limit
    {
        vm.end_turn_at(limit);
    }
    vm.steps - from
}
