//! Finding an order of threads that leads to the next line of a trace.
//!
//! A thread's step is taken as late as can be: when its next line is due, or when another thread cannot reach its own
//! line without it. Which other threads must move, and in what order, is found by trying, on copies of the state.

use super::compare::Comparison;
use crate::model::machine::*;
use crate::trace::format::Step;
use crate::trace::observe::{Arrival, Did, LIBRARYS_THREAD, Objects, Observed, Pace};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The most steps of the machine that a thread takes at one go.
pub(super) const MOVE: u64 = 20_000_000;

/// The most states that are tried for one line, and the most steps of the machine that they may cost.
const TRIES: usize = 400;
const EFFORT: u64 = 100_000_000;

/// How often time may pass, and how many steps may be taken, while all threads run in turn.
const TIMEOUTS: usize = 10_000;
const PATIENCE: u64 = 1_000_000_000;

/// How a replay orders the threads between their lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// On the model's own schedule, which is the one that wrote the trace.
    Own,
    /// A call takes effect as late as can be.
    Late,
    /// A call takes effect at its line.
    Early,
}

/// A one-to-one match of the model's threads with the numbers of a trace.
#[derive(Debug, Default)]
pub(super) struct Threads {
    by_number: FxHashMap<u32, ThreadId>,
    /// The method of each one's first step.
    first: FxHashMap<ThreadId, MethodId>,
    last: Option<(u32, ThreadId)>,
}

impl Threads {
    /// Whether the model's current thread has this number, or can be given it.
    #[inline]
    pub fn bind(&mut self, number: u32, model: &Observed) -> bool {
        let thread = model.track.thread;
        if self.last == Some((number, thread)) {
            return true;
        }
        if !self.by_number.contains_key(&number) && !self.first.contains_key(&thread) {
            self.by_number.insert(number, thread);
            self.first.insert(thread, model.site().method);
        }
        self.last = self.by_number.get(&number).map(|&known| (number, known));
        self.last == Some((number, thread))
    }

    /// The thread of a step, if that is known.
    pub fn of(&self, step: &Step) -> Option<ThreadId> {
        self.by_number.get(&step.thread?).copied()
    }

    pub fn number(&self, thread: ThreadId) -> Option<u32> {
        self.by_number.iter().find(|(_, known)| **known == thread).map(|(&number, _)| number)
    }
}

/// The search for one line.
pub(super) struct Search<'a> {
    objects: &'a Objects,
    threads: &'a Threads,
    effort: u64,
}

impl<'a> Search<'a> {
    pub fn new(objects: &'a Objects, threads: &'a Threads) -> Self {
        Search { objects, threads, effort: 0 }
    }

    /// Brings the thread of `step` to it if that can be done, and otherwise as far as it gets.
    pub fn reach(&mut self, model: &mut Observed, step: &Step, order: Order) -> Arrival {
        let target = self.threads.of(step);
        let comes_first = |did: Did| did.accesses() || (order == Order::Early && did.invokes);
        if target != Some(model.track.thread) && comes_first(model.foresee()) {
            self.go(model, model.track.thread);
        }
        if let Some(thread) = target.filter(|&thread| activity(model, thread) == Some(Activity::Runnable)) {
            (thread != model.track.thread).then(|| model.switch_to(thread));
            if model.advance(Pace::Directed, model.track.shown.into(), self.objects) == Arrival::Step {
                return Arrival::Step;
            }
        }
        let (mut alone, mut queue) = (model.clone(), VecDeque::from([model.clone()]));
        let arrival = target.and_then(|thread| self.go(&mut alone, thread));
        if arrival == Some(Arrival::Step) && self.is_at(&alone, step) {
            *model = alone;
            return Arrival::Step;
        }
        if target.is_some() && !matches!(arrival, Some(Arrival::Step | Arrival::Ended)) {
            queue.push_back(alone.clone());
        }
        if let Some(found) = self.test(model, step).or_else(|| self.explore(queue, step)) {
            *model = found;
            return Arrival::Step;
        }
        *model = alone;
        match arrival {
            Some(arrival @ (Arrival::Step | Arrival::Ended)) => arrival,
            _ => self.take_turns(model, Some(step)),
        }
    }

    fn is_at(&self, model: &Observed, step: &Step) -> bool {
        Comparison::default().agrees(model, self.objects, step)
    }

    /// The threads that `step` may belong to.
    fn targets(&self, model: &Observed, step: &Step) -> Vec<ThreadId> {
        let all = model.vm.threads().map(|thread| thread.id);
        match self.threads.of(step) {
            Some(known) => vec![known],
            None if step.thread.is_some() => all.filter(|thread| !self.threads.first.contains_key(thread)).collect(),
            None => [model.track.thread].into_iter().chain(all.filter(|&it| it != model.track.thread)).collect(),
        }
    }

    /// The state at `step`, if its thread gets there alone.
    fn test(&mut self, model: &Observed, step: &Step) -> Option<Observed> {
        self.targets(model, step).into_iter().filter(|&thread| can_go(model, thread)).find_map(|thread| {
            let mut copy = model.clone();
            (self.go(&mut copy, thread) == Some(Arrival::Step) && self.is_at(&copy, step)).then_some(copy)
        })
    }

    /// Tries ever longer series of moves before the thread of `step` runs.
    fn explore(&mut self, mut queue: VecDeque<Observed>, step: &Step) -> Option<Observed> {
        let (target, mut tries) = (self.threads.of(step), 0);
        while let Some(state) = queue.pop_front() {
            for choice in self.moves(&state, target) {
                tries += 1;
                if tries > TRIES || self.effort > EFFORT {
                    return None;
                }
                let mut next = state.clone();
                match choice {
                    Move::Run(thread) => _ = self.go(&mut next, thread),
                    Move::Wake(thread) => next.vm.wake(thread),
                    Move::Exchange(one, other) => next.vm.exchange_threads(one, other),
                }
                if next.vm.ending.is_none() {
                    if let Some(found) = self.test(&next, step) {
                        return Some(found);
                    }
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// What can happen next, the likeliest first.
    fn moves(&self, model: &Observed, target: Option<ThreadId>) -> Vec<Move> {
        let (m, wanted) = (&*model.vm, target.and_then(|thread| activity(model, thread)));
        let awaited = match wanted {
            Some(Activity::Entering(object)) => m.heap.owner(object),
            Some(Activity::Waiting(object, _)) => m.threads().find(|it| it.object == object).map(|it| it.id),
            _ => None,
        };
        let mut others: Vec<_> = m.threads().map(|it| it.id).filter(|&it| Some(it) != target).collect();
        others.retain(|&thread| can_go(model, thread) && !is_held(model, thread));
        others.sort_by_key(|&thread| Some(thread) != awaited);
        let mut moves: Vec<_> = others.iter().copied().map(Move::Run).collect();
        if let (Some(target), Some(waiting @ (Activity::Waiting(..) | Activity::Parked(Some(_))))) = (target, wanted) {
            // A wait may end for no reason (JLS §17.2.1), which also covers whom `notify` picks. `join` waits again.
            moves.extend((awaited.is_none() || waiting.deadline().is_some()).then_some(Move::Wake(target)));
            if let Some(joined) = awaited.filter(|&joined| is_held(model, joined) || !others.contains(&joined)) {
                let is_twin = |twin: &&ThreadId| {
                    self.threads
                        .first
                        .get(twin)
                        .is_some_and(|method| self.threads.first.get(&joined).is_none_or(|first| first == method))
                };
                moves.extend(others.iter().filter(is_twin).map(|&twin| Move::Exchange(joined, twin)));
            }
        }
        moves
    }

    /// Lets every thread run to its next step, and time pass whenever none can, until a thread of `step` comes to a
    /// step or the machine ends. Without a `step`, it stops at a thread that has one only when nothing else is left.
    pub fn take_turns(&mut self, model: &mut Observed, step: Option<&Step>) -> Arrival {
        let (until, mut timeouts) = (model.vm.steps + PATIENCE, 0);
        while model.vm.steps < until {
            let before = model.vm.steps;
            for thread in model.vm.threads().map(|thread| thread.id).collect::<Vec<_>>() {
                let is_target = step.is_some_and(|step| self.threads.of(step) == Some(thread));
                match (is_target || model.vm.is_enabled(thread)).then(|| self.go(model, thread)).flatten() {
                    Some(Arrival::Ended) => return Arrival::Ended,
                    Some(Arrival::Step) if is_target => return Arrival::Step,
                    _ => {}
                }
                if let Some(found) = step.filter(|_| model.vm.steps > before).and_then(|step| self.test(model, step)) {
                    *model = found;
                    return Arrival::Step;
                }
            }
            if model.vm.steps == before {
                let is_due = |&(_, thread): &(u64, ThreadId)| !is_librarys(model, thread);
                let due = model.vm.scheduler.deadlines().find(is_due).filter(|_| timeouts < TIMEOUTS);
                let Some((_, thread)) = due else { return self.settle(model, step) };
                model.vm.wake(thread);
                timeouts += 1;
            }
        }
        Arrival::Spent
    }

    /// Nothing can move. Makes the thread current that tells most about why.
    fn settle(&mut self, model: &mut Observed, step: Option<&Step>) -> Arrival {
        let all = || model.vm.threads().map(|thread| thread.id).collect();
        let candidates = step.map_or_else(all, |step| self.targets(model, step));
        let held = candidates.into_iter().find(|&thread| is_held(model, thread));
        held.and_then(|thread| self.go(model, thread)).unwrap_or(Arrival::Blocked)
    }

    /// Runs a thread to its next step, if it can run. A sleep is over whenever that is wanted.
    fn go(&mut self, model: &mut Observed, thread: ThreadId) -> Option<Arrival> {
        can_go(model, thread).then_some(())?;
        let start = model.vm.steps;
        loop {
            (!model.vm.is_enabled(thread)).then(|| model.vm.wake(thread));
            model.switch_to(thread);
            let arrival = model.advance(Pace::Directed, (start + MOVE).saturating_sub(model.vm.steps), self.objects);
            if arrival != Arrival::Blocked || !can_go(model, thread) || model.vm.steps >= start + MOVE {
                self.effort += model.vm.steps - start;
                return Some(arrival);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Move {
    /// The thread runs to its next step.
    Run(ThreadId),
    /// Its wait ends.
    Wake(ThreadId),
    /// The two threads, whose first steps did not tell them apart, were taken for each other.
    Exchange(ThreadId, ThreadId),
}

fn activity(model: &Observed, thread: ThreadId) -> Option<Activity> {
    model.vm.thread_by_id(thread).map(|thread| thread.activity)
}

fn can_go(model: &Observed, thread: ThreadId) -> bool {
    model.vm.is_enabled(thread) || matches!(activity(model, thread), Some(Activity::Sleeping(_)))
}

/// Whether a thread has come to a step whose line has not been read.
pub(super) fn is_held(model: &Observed, thread: ThreadId) -> bool {
    let (Some(track), Some(thread)) = (model.track_of(thread), model.vm.thread_by_id(thread)) else { return false };
    thread.activity == Activity::Runnable && model.is_at_step(thread, track)
}

/// The library's own threads wake at intervals for ever.
fn is_librarys(model: &Observed, thread: ThreadId) -> bool {
    model.vm.thread_by_id(thread).is_some_and(|it| model.vm.is_a(it.object, LIBRARYS_THREAD))
}
