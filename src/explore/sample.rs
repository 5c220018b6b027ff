//! Trying single schedules, on other processors, beside a search that takes long.

use super::Schedule;
use super::choices::{Choice, choices};
use super::context::{Context, Memory, Node, place_in_code};
use super::deadline::Deadline;
use super::findings::Findings;
use super::footprint::{Access, Place, Use};
use super::turn::{Runner, Turn};
use crate::jdk::script::Move;
use crate::model::machine::ThreadId;
use crate::model::machine::storage::scramble;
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
    /// At random, but the same one again with this probability.
    Random(f32),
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
            0 | 2 => Strategy::Places,
            1 => Strategy::Threads((0..self.random.usize(1..4)).map(|_| self.random.usize(..=self.length)).collect()),
            _ => Strategy::Random(self.random.f32()),
        };
        let has_goal = self.context.options.goal.is_some();
        node.memory = (number.is_multiple_of(3) || has_goal).then(Memory::default);
        let most = if has_goal { 4 << self.random.u32(..10) } else { TURNS };
        let (mut path, mut places, mut priorities) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
        let (mut last_uses, staleness) = (FxHashMap::default(), self.random.f32());
        for count in 0..most {
            let mut choices = choices(&mut self.context, &node.vm);
            if choices.iter().all(|choice| choice.is_spurious) && (choices.is_empty() || self.random.bool()) {
                return self.findings.add_outcome(&node.deadlocked(), self.prelude.then(path));
            }
            let key = |choice: &Choice| match strategy {
                Strategy::Places => places.get(&choice.thread).copied().unwrap_or(0) + u64::from(choice.is_spurious),
                _ => u64::from(choice.thread.0) << 1 | u64::from(choice.is_spurious),
            };
            let stays = matches!(strategy, Strategy::Random(loyalty) if self.random.f32() < loyalty);
            self.random.shuffle(&mut choices[usize::from(stays)..]);
            let priority = |choice: &&Choice| *priorities.entry(key(choice)).or_insert_with(|| self.random.u32(..));
            let first = choices.iter().max_by_key(priority).filter(|_| !matches!(strategy, Strategy::Random(_)));
            let choice = *first.unwrap_or(&choices[0]);
            if matches!(&strategy, Strategy::Threads(drops) if drops.contains(&count)) {
                priorities.insert(key(&choice), 0);
            } else if self.random.usize(..REDRAW * (places.len() + 1)) == 0 {
                priorities.clear();
            }
            let turn = Runner::take(&mut self.context, &node, choice);
            let seen = if self.random.f32() < staleness { self.random.usize(..turn.sights()) } else { 0 };
            let turn = turn.seeing(seen);
            self.learn(&turn, &mut last_uses);
            let place = place_in_code(&turn.node.vm.thread) >> 1;
            places.extend(turn.started.map(|thread| (thread, scramble(place) >> 1)));
            places.insert(choice.thread, place);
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
