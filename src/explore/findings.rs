//! Collecting outcomes and races, each once.

use super::Schedule;
use super::footprint::{Order, Use, Variable};
use super::races::Event;
use super::report::{End, Limit, Outcome, Race, Report, Side, Uncaught};
use super::start::is_housekeeper;
use super::turn::Trail;
use crate::jdk::stack::{Site, is_program_code, sites};
use crate::jdk::{Vm, report};
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::time::Duration;

/// What tells one outcome from another: a hash of the output, the ending, the uncaught exceptions and, for a deadlock,
/// where the threads are.
type Key = (u64, End, Vec<Uncaught>, Vec<String>);

/// What has been found so far. All of it is real, whichever pass has found it.
#[derive(Default)]
pub struct Findings {
    outcomes: FxHashMap<Key, Outcome>,
    endless: Vec<Outcome>,
    /// The races, by their variable and the lines of their two sides.
    races: BTreeMap<(String, [(String, bool); 2]), Race>,
    racing_points: FxHashSet<(u64, u64)>,
    names: FxHashMap<ThreadId, String>,
}

impl Findings {
    pub fn outcome_count(&self) -> usize {
        self.outcomes.len()
    }

    /// Adds the outcome of a machine that has stopped. Of the schedules that lead to one, the shortest is kept.
    pub fn add_outcome(&mut self, vm: &Vm, trail: &Trail, schedule: Schedule) {
        let end = End::of(vm);
        let place =
            |thread| sites(vm, thread).find(|site| is_program_code(vm, site.method)).map(|site| site.describe(vm));
        let mut places: Vec<String> =
            if end == End::Deadlock { vm.threads().filter_map(place).collect() } else { Vec::new() };
        places.sort();
        let key = (trail.stdout, end.clone(), trail.uncaught.to_vec(), places);
        if self.outcomes.get(&key).is_none_or(|known| schedule.length() < known.schedule.length()) {
            let (stdout, uncaught) = (stdout_of(vm), trail.uncaught.to_vec());
            self.outcomes.insert(key, Outcome { stdout, end, uncaught, explanation: report::explain(vm), schedule });
        }
    }

    /// Adds a state from which the run can neither print nor end.
    pub fn add_endless(&mut self, vm: &Vm, schedule: Schedule) {
        let threads =
            vm.threads().filter(|thread| !is_housekeeper(vm, thread.object) && sites(vm, thread).next().is_some());
        let threads: String = threads.map(|thread| report::describe_thread(vm, thread)).collect();
        let explanation = Some(format!("from here on, no schedule prints more or ends\n{threads}"));
        self.endless.push(Outcome {
            stdout: stdout_of(vm),
            end: End::Endless,
            uncaught: Vec::new(),
            explanation,
            schedule,
        });
    }

    /// Adds a race whose second access is in the turn between `vms`.
    pub fn add_race(&mut self, vms: [&Vm; 2], events: [&Event; 2], schedule: impl FnOnce() -> Schedule) {
        let m = vms[1];
        let Order::Plain(variable) = events[1].access.order else { return };
        if !self.racing_points.insert((events[0].access.point, events[1].access.point)) {
            return;
        }
        vms.into_iter().for_each(|vm| self.note_names(vm));
        let variable = match variable {
            Variable::Field(field) => {
                format!("{}.{}", m.class(field.class).java_name(), mutf8::to_string(m.field_signature(field).0))
            }
            Variable::Component(array) => format!("a component of {}", type_name(&m.descriptor_of(array))),
        };
        let describe = |site: Site| site.method.is_declared().then(|| site.describe(m));
        let accesses = events.map(|Event { thread, access, .. }| Side {
            writes: access.how == Use::Write,
            thread: self.names.get(thread).cloned().unwrap_or_else(|| format!("#{}", thread.0)),
            at: describe(access.site).unwrap_or_default(),
            called_from: describe(access.caller).filter(|_| access.caller != access.site),
        });
        // One call of the library races with another in many of its lines.
        let mut lines = accesses.clone().map(|side| (side.called_from.unwrap_or(side.at), side.writes));
        lines.sort();
        self.races.entry((variable.clone(), lines)).or_insert_with(|| Race {
            variable,
            accesses,
            schedule: schedule(),
        });
    }

    /// Remembers what the threads of `m` are called, for when they have ended.
    pub fn note_names(&mut self, m: &Machine) {
        self.names.extend(m.threads().map(|thread| (thread.id, report::thread_name(m, thread.id))));
    }

    pub fn into_report(self, limit: Option<Limit>, states: u64, passes: u32, time: Duration) -> Report {
        let mut outcomes: Vec<Outcome> = self.outcomes.into_values().chain(self.endless).collect();
        outcomes.sort_by(|a, b| {
            (&a.end, &a.uncaught, &a.stdout, &a.explanation).cmp(&(&b.end, &b.uncaught, &b.stdout, &b.explanation))
        });
        let is_unsupported = outcomes.iter().any(|outcome| matches!(outcome.end, End::Unsupported { .. }));
        let limit = limit.or(is_unsupported.then_some(Limit::Unsupported));
        Report { outcomes, races: self.races.into_values().collect(), limit, states, passes, time }
    }
}

fn stdout_of(vm: &Vm) -> String {
    String::from_utf8_lossy(&vm.host.stdout()).into_owned()
}
