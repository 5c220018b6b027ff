//! Collecting outcomes and races, each once.

use super::context::Node;
use super::deadline::Deadline;
use super::footprint::{Access, Order, Use};
use super::report::{End, Limit, Outcome, Race, Side, Uncaught};
use super::start::is_housekeeper;
use super::turn::Turn;
use super::{Options, Schedule};
use crate::jdk::report;
use crate::jdk::stack::{Site, is_program_code, sites};
use crate::model::machine::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// How long a search goes on after its first failure, and after its first race, which may yet lead to one.
const AFTER_FAILURE: Duration = Duration::from_secs(2);
const AFTER_RACE: Duration = Duration::from_secs(5);

/// What tells one outcome from another.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    end: End,
    uncaught: Arc<Vec<Uncaught>>,
    /// A hash of the output.
    stdout: u64,
    /// For a deadlock, where the threads are.
    places: Vec<String>,
}

impl Key {
    pub fn of(Node { vm, trail, .. }: &Node) -> Key {
        let end = End::of(vm);
        let place = |thread| sites(vm, thread).find(|it| is_program_code(vm, it.method)).map(|it| it.describe(vm));
        let mut places = if end == End::Deadlock { vm.threads().filter_map(place).collect() } else { Vec::new() };
        places.sort();
        Key { end, uncaught: trail.uncaught.clone(), stdout: trail.stdout, places }
    }

    /// What failures with one cause have in common: which exceptions came from where, or else the ending.
    pub fn cause(&self) -> Vec<String> {
        let mut cause = Vec::from_iter(self.uncaught.iter().map(|it| format!("{} {:?}", it.exception, it.at)));
        if cause.is_empty() {
            cause.extend(self.places.iter().cloned().chain([format!("{:?}", self.end)]));
        }
        cause.sort();
        cause.dedup();
        cause
    }
}

/// What has been found so far. All of it is real, whichever pass or sample has found it.
pub struct Findings {
    options: Options,
    deadline: Arc<Deadline>,
    pub outcomes: FxHashMap<Key, Outcome>,
    /// The races, by their variable and the lines of their two sides.
    pub races: BTreeMap<(String, [(String, bool); 2]), Race>,
    pub first_failure: Option<Duration>,
    racing_points: FxHashSet<(u64, u64)>,
    names: FxHashMap<ThreadId, String>,
}

impl Findings {
    pub fn new(options: &Options, deadline: &Arc<Deadline>) -> Findings {
        let (outcomes, races, racing_points, names) = Default::default();
        let (options, deadline) = (options.clone(), deadline.clone());
        Findings { options, deadline, outcomes, races, first_failure: None, racing_points, names }
    }

    /// Adds the outcome of a machine that has stopped, or from which a run can go on for ever without printing.
    pub fn add_outcome(&mut self, node: &Node, schedule: Schedule) {
        let (key, vm) = (Key::of(node), &node.vm);
        if self.outcomes.get(&key).is_some_and(|known| known.schedule.cost() <= schedule.cost()) {
            return;
        }
        let is_told = |it: &&Uncaught| it.is_of_main && matches!(key.end, End::Uncaught { .. });
        let outcome = Outcome {
            stdout: String::from_utf8_lossy(&vm.host.stdout()).into_owned(),
            end: key.end.clone(),
            at: key.uncaught.iter().find(is_told).and_then(|it| it.at.clone()),
            uncaught: key.uncaught.iter().filter(|it| !is_told(it)).cloned().collect(),
            explanation: if key.end == End::Endless {
                Some(explain_endless(vm, &schedule))
            } else {
                report::explain(vm)
            },
            weak: schedule.is_weak(),
            cause: None,
            steps: Vec::new(),
            schedule,
        };
        if outcome.is_failure() {
            self.first_failure.get_or_insert(self.deadline.elapsed());
            self.stop_soon(AFTER_FAILURE);
        }
        if self.options.goal.as_ref().is_some_and(|goal| goal.is_met_by(&outcome)) {
            self.deadline.bring_forward(Duration::ZERO, Limit::Finding);
        }
        self.outcomes.insert(key, outcome);
    }

    fn stop_soon(&self, within: Duration) {
        if !self.options.all {
            self.deadline.bring_forward(within, Limit::Finding);
        }
    }

    /// Adds what `turn` shows, and gives the node that it leads to unless the run ends there. `schedule` includes it.
    pub fn add_turn(
        &mut self,
        Turn { node, races, started, .. }: Turn,
        schedule: &dyn Fn() -> Schedule,
    ) -> Option<Node> {
        if let Some(thread) = started.filter(|_| node.memory.is_some()) {
            self.note_names(&node.vm, [node.vm.thread.id, thread]);
        }
        races.into_values().for_each(|sides| self.add_race(&node.vm, sides, schedule));
        if node.vm.ending.is_some() {
            self.add_outcome(&node, schedule());
        }
        node.vm.ending.is_none().then_some(node)
    }

    /// Adds a race whose second access is in the turn that has led to `m`.
    fn add_race(&mut self, m: &Machine, sides: [(ThreadId, Access); 2], schedule: impl FnOnce() -> Schedule) {
        let Order::Watched(variable, _) = sides[1].1.order else { return };
        if !self.racing_points.insert((sides[0].1.point, sides[1].1.point)) {
            return;
        }
        self.note_names(m, sides.map(|side| side.0));
        let describe = |site: Site| site.method.is_declared().then(|| site.describe(m));
        let accesses = sides.map(|(thread, access)| Side {
            writes: access.how == Use::Write,
            thread: self.names.get(&thread).cloned().unwrap_or_else(|| format!("#{}", thread.0)),
            at: describe(access.site).unwrap_or_default(),
            called_from: describe(access.caller).filter(|_| access.caller != access.site),
        });
        // One call of the library races with another in many of its lines.
        let mut lines = accesses.clone().map(|side| (side.called_from.unwrap_or(side.at), side.writes));
        lines.sort();
        let variable = variable.name(m);
        let names = [&variable, &lines[0].0, &lines[1].0];
        let allowed =
            self.options.allowed_races.iter().any(|pattern| names.iter().any(|name| is_within(name, pattern)));
        if !allowed {
            self.stop_soon(AFTER_RACE);
        }
        let key = (variable.clone(), lines);
        self.races.entry(key).or_insert_with(|| Race { variable, accesses, allowed, schedule: schedule() });
    }

    /// Remembers what `threads` are called, for when they have ended.
    fn note_names(&mut self, m: &Machine, threads: [ThreadId; 2]) {
        let live = threads.into_iter().filter(|&thread| m.thread_by_id(thread).is_some());
        self.names.extend(live.map(|thread| (thread, report::thread_name(m, thread))));
    }

    /// Takes in what another has found.
    pub fn merge(&mut self, other: Findings) {
        for (key, outcome) in other.outcomes {
            if self.outcomes.get(&key).is_none_or(|known| outcome.schedule.cost() < known.schedule.cost()) {
                self.outcomes.insert(key, outcome);
            }
        }
        other.races.into_iter().for_each(|(key, race)| _ = self.races.entry(key).or_insert(race));
        self.first_failure = self.first_failure.into_iter().chain(other.first_failure).min();
    }
}

/// Whether `pattern` is the field or method `name`, or a class or package that it is in.
fn is_within(name: &str, pattern: &str) -> bool {
    name.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$', '(']))
}

fn explain_endless(m: &Machine, schedule: &Schedule) -> String {
    let threads = m.threads().filter(|thread| !is_housekeeper(m, thread.object) && sites(m, thread).next().is_some());
    let threads: String = threads.map(|thread| report::describe_thread(m, thread)).collect();
    let why = match schedule.is_weak() {
        true => "plain reads may see older writes for ever (JLS §17.4.9)",
        false => "no schedule prints more or ends",
    };
    format!("from here on, {why}\n{threads}")
}
