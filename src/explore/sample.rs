//! Trying single schedules, on other processors, beside a search that takes long.

use super::Schedule;
use super::choices::{Choice, choices};
use super::context::{Context, Memory, Node, place_in_code};
use super::deadline::Deadline;
use super::findings::Findings;
use super::footprint::{Access, Place, Use};
use super::turn::{Runner, Turn};
use crate::jdk::script::Move;
use crate::model::machine::storage::scramble;
use crate::model::machine::{Machine, ThreadId};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// The most turns of a sample, and the most steps of each.
const TURNS: usize = 20_000;
const TURN_STEPS: u64 = 20_000;

/// A priority is drawn anew about once in so many turns for each thread, so that none spins for ever.
const REDRAW: usize = 100;

/// After so many samples, a sampler rests for most of the time until the search has taken so long. Most end before.
const EAGER_SAMPLES: u64 = 16;
const EARLY: Duration = Duration::from_millis(1500);

/// The steps that a run takes at once when nothing watches it any more.
const STRIDE: u64 = 10_000_000;

/// The threads that sample. Each gives what it has found, and in how many samples.
#[derive(Default)]
pub struct Samplers(Vec<JoinHandle<(Findings, u64)>>);

impl Samplers {
    /// Starts one more, with what `context` has learned. It runs until the deadline.
    pub fn add(&mut self, context: &Context, root: &Node, prelude: &Schedule, deadline: &Arc<Deadline>) {
        let (options, learned, seed) = (context.options.clone(), context.learned.clone(), self.0.len() as u64);
        let (root, prelude, deadline) = (root.clone(), prelude.clone(), deadline.clone());
        self.0.push(std::thread::spawn(move || {
            let (mut context, findings) = (Context::new(&options), Findings::new(&options, &deadline));
            (context.learned, context.turn_steps) = (learned, TURN_STEPS);
            let random = fastrand::Rng::with_seed(seed);
            let mut sampler = Sampler { context, findings, prelude, deadline, random, length: 100 };
            let mut count = 0;
            while sampler.deadline.check().is_ok() {
                let began = sampler.deadline.elapsed();
                sampler.sample(root.clone(), count);
                count += 1;
                if count > EAGER_SAMPLES && began < EARLY {
                    std::thread::sleep((8 * (sampler.deadline.elapsed() - began)).min(EARLY / 100));
                }
            }
            (sampler.findings, count)
        }));
    }

    /// Waits for them all.
    pub fn finish(self) -> (Vec<Findings>, u64) {
        let results = self.0.into_iter().map(|thread| thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        let (findings, counts): (Vec<Findings>, Vec<u64>) = results.unzip();
        (findings, counts.iter().sum())
    }
}

/// How one sample picks the next thread.
enum Strategy {
    /// By a random priority of the place in the code where it is. Threads at one place count as one, so a hundred that
    /// do the same are no likelier than a single one that does something else.
    Places,
    /// By a random priority of its own, which drops at these turns: probabilistic concurrency testing (PCT).
    Threads(Vec<usize>),
    /// At random, but a thread that comes to one of some places is held there while any other can run. This share of the
    /// places holds it, and half of those where it waits with a time-out.
    Delays(f32),
    /// At random, but the same one again with this probability.
    Random(f32),
}

/// What a strategy keeps during one sample.
struct Picker {
    strategy: Strategy,
    /// A hash of where each thread is.
    places: FxHashMap<ThreadId, u64>,
    priorities: FxHashMap<u64, u32>,
}

impl Picker {
    /// The choice for the turn of this number. The current thread's comes first in `choices`.
    fn pick(&mut self, random: &mut fastrand::Rng, m: &Machine, choices: &mut [Choice], number: usize) -> Choice {
        let (strategy, places, priorities) = (&self.strategy, &self.places, &mut self.priorities);
        let key = |choice: &Choice| match strategy {
            Strategy::Threads(_) => u64::from(choice.thread.0) << 1 | u64::from(choice.is_spurious),
            _ => places.get(&choice.thread).copied().unwrap_or(0) + u64::from(choice.is_spurious),
        };
        let stays = matches!(*strategy, Strategy::Random(loyalty) if random.f32() < loyalty);
        random.shuffle(&mut choices[usize::from(stays)..]);
        let mut draw = |choice: &Choice| match *strategy {
            Strategy::Delays(share) => u32::from(random.f32() > if m.is_enabled(choice.thread) { share } else { 0.5 }),
            _ => random.u32(..),
        };
        let first = choices.iter().max_by_key(|choice| *priorities.entry(key(choice)).or_insert_with(|| draw(choice)));
        let choice = *first.filter(|_| !matches!(strategy, Strategy::Random(_))).unwrap_or(&choices[0]);
        let patience = if let Strategy::Delays(_) = strategy { 10 * REDRAW } else { REDRAW };
        if matches!(strategy, Strategy::Threads(drops) if drops.contains(&number)) {
            priorities.insert(key(&choice), 0);
        } else if random.usize(..patience * (places.len() + 1)) == 0 {
            priorities.clear();
        }
        choice
    }
}

struct Sampler {
    context: Context,
    findings: Findings,
    prelude: Schedule,
    deadline: Arc<Deadline>,
    random: fastrand::Rng,
    /// The turns of the last sample.
    length: usize,
}

impl Sampler {
    fn sample(&mut self, mut node: Node, number: u64) {
        let strategy = match number % 4 {
            0 => Strategy::Places,
            2 => Strategy::Delays(0.02 + 0.2 * self.random.f32()),
            1 => Strategy::Threads((0..self.random.usize(1..4)).map(|_| self.random.usize(..=self.length)).collect()),
            _ => Strategy::Random(self.random.f32()),
        };
        let has_goal = self.context.options.goal.is_some();
        node.memory = (number.is_multiple_of(3) || has_goal).then(Memory::default);
        let most = if has_goal { 4 << self.random.u32(..10) } else { TURNS };
        let mut picker = Picker { strategy, places: FxHashMap::default(), priorities: FxHashMap::default() };
        let mut path = Vec::new();
        let (mut last_uses, staleness) = (FxHashMap::default(), self.random.f32());
        for count in 0..most {
            let mut choices = choices(&mut self.context, &node.vm);
            if choices.iter().all(|choice| choice.is_spurious) && (choices.is_empty() || self.random.bool()) {
                return self.findings.add_outcome(&node.deadlocked(), self.prelude.then(path));
            }
            let choice = picker.pick(&mut self.random, &node.vm, &mut choices, count);
            let turn = Runner::take(&mut self.context, &node, choice);
            let seen = if self.random.f32() < staleness { self.random.usize(..turn.sights()) } else { 0 };
            let turn = turn.seeing(seen);
            self.learn(&turn, &mut last_uses);
            let place = place_in_code(&turn.node.vm.thread) >> 1;
            picker.places.extend(turn.started.map(|thread| (thread, scramble(place) >> 1)));
            picker.places.insert(choice.thread, place);
            path.extend(turn.moves.iter().cloned());
            self.length = count;
            match self.findings.add_turn(turn, &|| self.prelude.then(path.clone())) {
                Some(next) if self.deadline.check().is_ok() => node = next,
                _ => return,
            }
        }
        if has_goal {
            self.finish(node, path);
        }
    }

    /// Learns the points at which `turn` conflicts with what another thread has done last.
    fn learn(&mut self, turn: &Turn, last_uses: &mut FxHashMap<Place, (ThreadId, Access)>) {
        self.context.needs.clear();
        for &access in &turn.accesses {
            if let Some((thread, earlier)) = last_uses.insert(access.place, (turn.choice.thread, access))
                && thread != turn.choice.thread
                && (earlier.how != access.how || access.how == Use::Write)
            {
                self.context.learned.contended.extend([earlier.point, access.point]);
            }
        }
    }

    /// Runs on in the default order at full speed, as a schedule does where it ends. That shows the output and the
    /// ending, which are all that a goal asks for.
    fn finish(&mut self, mut node: Node, path: Vec<Move>) {
        node.vm.platform.script.abandon();
        node.vm.end_turn_at(node.vm.steps);
        while node.vm.ending.is_none() && self.deadline.check().is_ok() {
            node.vm.run_until(node.vm.steps + STRIDE);
        }
        if node.vm.ending.is_some() {
            node.trail.stdout = 0;
            node.trail.add_to_stdout(&node.vm.host.stdout());
            self.findings.add_outcome(&node, self.prelude.then(path));
        }
    }
}
