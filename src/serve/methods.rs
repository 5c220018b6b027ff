//! The states, and the methods that make one from another.

use super::rpc::{Failure, METHOD_NOT_FOUND, Params};
use super::{classes, define, events, inspect};
use crate::jdk::{Jdk, Vm, report};
use crate::launch::ProgramArgs;
use crate::model::machine::{Ending, ThreadId};
use crate::stepper::{
    Breakpoint, Direction, FrameId, Halt, History, Move, Place, Stepper, Trail, expression, is_in_main,
};
use crate::trace::format::Outcome;
use crate::trace::observe::Streams;
use anyhow::{Context, anyhow};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The names of the methods, for a person.
const METHODS: &str = "load, step, run, inspect, origin, set, switch, release, define, verify and asm";

/// The most states that may be unreleased.
const MOST_STATES: usize = 1_000_000;

/// The most steps of a request that names no other limit.
pub const DEFAULT_STEPS: u64 = 1_000_000_000;

/// The most events in an answer.
const MOST_EVENTS: u64 = 1_000_000;

/// The states that a client holds.
pub struct Server {
    jdk: Jdk,
    states: FxHashMap<u64, (Vm, History)>,
    last_handle: u64,
    booted: define::Booted,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Load {
    #[serde(default)]
    classpath: Vec<String>,
    main: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    flags: Vec<String>,
    #[serde(default)]
    stdin: String,
    #[serde(default)]
    boot: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    state: u64,
    count: Option<u64>,
    #[serde(default)]
    skip: bool,
    #[serde(default)]
    effects: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Run {
    state: u64,
    max_steps: Option<u64>,
    #[serde(default)]
    until: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Set {
    state: u64,
    thread: Option<u32>,
    frame: Option<usize>,
    variable: String,
    value: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Origin {
    state: u64,
    thread: Option<u32>,
    frame: Option<usize>,
    variable: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Switch {
    state: u64,
    thread: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Release {
    state: Option<u64>,
    #[serde(default)]
    states: Vec<u64>,
}

/// How a run has ended: the last line of its trace, and more.
#[derive(Serialize)]
pub struct Ended {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub stderr: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Ended {
    /// A machine that has not ended has spent its budget.
    pub fn of(vm: &Vm) -> Ended {
        let mut streams = Streams::default();
        streams.take(&mut vm.host.clone());
        let message = match vm.ending.as_deref() {
            Some(Ending::Uncaught { message, .. }) => message.clone(),
            _ => report::explain(vm),
        };
        Ended { outcome: streams.outcome(vm), stderr: String::from_utf8_lossy(&streams.stderr.bytes).into(), message }
    }
}

/// A new state.
#[derive(Serialize)]
struct Made {
    state: u64,
    step: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Ended>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breakpoint: Option<String>,
    /// The places of `until` whose classes the run has not met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<String>,
    #[serde(flatten)]
    trail: Option<Trail>,
}

fn place_of(vm: &Vm, frame: FrameId, variable: &str) -> anyhow::Result<Place> {
    expression::evaluate(vm, frame, variable)?.place.with_context(|| format!("{variable} is not a variable"))
}

/// A command line of `java` on `jdk`.
pub fn command_line(jdk: &Jdk, words: impl IntoIterator<Item = String>) -> anyhow::Result<ProgramArgs> {
    ProgramArgs::new(["--jdk".into(), jdk.home.to_string_lossy().into_owned()].into_iter().chain(words))
}

impl Server {
    /// A server without states.
    pub fn new(jdk: Jdk) -> Server {
        Server { jdk, states: FxHashMap::default(), last_handle: 0, booted: define::Booted::default() }
    }

    /// Puts the answer to a line of the protocol into `out`, which is empty.
    pub fn answer(&mut self, line: &[u8], out: &mut Vec<u8>) {
        super::rpc::answer(line, out, &mut |method, params, out| self.call(method, params, out));
    }

    /// Appends the result of `method` to `out`.
    fn call(&mut self, method: &str, params: Params, out: &mut Vec<u8>) -> Result<(), Failure> {
        use serde_json::to_writer;
        Ok(match method {
            "load" => to_writer(out, &self.load(params.read()?)?),
            "step" => return self.step(params.read()?, out),
            "run" => to_writer(out, &self.run(params.read()?)?),
            "inspect" => {
                let query: inspect::Query = params.read()?;
                to_writer(out, &inspect::inspect(&self.state(query.state)?.0, &query)?)
            }
            "origin" => to_writer(out, &self.origin(params.read()?)?),
            "set" => to_writer(out, &self.set(params.read()?)?),
            "switch" => to_writer(out, &self.switch(params.read()?)?),
            "release" => to_writer(out, &self.release(params.read()?)?),
            "define" => to_writer(out, &self.booted.define(&self.jdk, params.read()?)?),
            "verify" => to_writer(out, &classes::verify(&self.jdk, params.read()?)?),
            "asm" => to_writer(out, &classes::asm(&self.jdk, params.read()?)?),
            _ => {
                let message = format!("there is no method `{method}`: the methods are {METHODS}");
                return Err(Failure::new(METHOD_NOT_FOUND, message));
            }
        }?)
    }

    fn state(&self, handle: u64) -> Result<&(Vm, History), Failure> {
        let missing = || Failure::invalid(format!("there is no state {handle}, or it has been released"));
        self.states.get(&handle).ok_or_else(missing)
    }

    fn keep(&mut self, vm: Vm, history: History) -> Result<Made, Failure> {
        if self.states.len() >= MOST_STATES {
            return Err(anyhow!("{MOST_STATES} states are held, which is the most: release some").into());
        }
        self.last_handle += 1;
        let (state, step, outcome) = (self.last_handle, vm.steps, vm.ending.is_some().then(|| Ended::of(&vm)));
        self.states.insert(state, (vm, history));
        Ok(Made { state, step, outcome, breakpoint: None, unknown: Vec::new(), trail: None })
    }

    fn load(&mut self, load: Load) -> Result<Made, Failure> {
        let class_path = (!load.classpath.is_empty()).then(|| ["-cp".into(), load.classpath.join(":")]);
        let words = class_path.into_iter().flatten().chain(load.flags).chain([load.main.clone()]).chain(load.args);
        let mut line = command_line(&self.jdk, words)?;
        line.local_names = true;
        let (jdk, program) = line.load()?;
        let (host, limit) = (program.sealed_host()?, program.options.max_steps.unwrap_or(DEFAULT_STEPS));
        let mut vm = Vm::new(&jdk, program, host.with_stdin(load.stdin));
        vm.host.keep_files();
        let history = History::new(vm.clone());
        if !load.boot {
            vm.run_watching(limit, Some(&is_in_main));
            if vm.ending.is_some() || vm.steps >= limit {
                let Ended { stderr, message, .. } = Ended::of(&vm);
                let reason = Some(stderr).filter(|stderr| !stderr.is_empty()).or(message).unwrap_or_default();
                return Err(anyhow!("{} did not come to `main`: {}", load.main, reason.trim_end()).into());
            }
        }
        self.keep(vm, history)
    }

    /// The events are written as they happen, so the rest of the result comes after them.
    fn step(&mut self, Step { state, count, skip, effects }: Step, out: &mut Vec<u8>) -> Result<(), Failure> {
        let ((mut vm, history), count) = (self.state(state)?.clone(), count.unwrap_or(1));
        out.extend(br#"{"events":["#);
        if events::write(&mut vm, count.min(MOST_EVENTS), skip, effects, out)? == MOST_EVENTS && count > MOST_EVENTS {
            let advice = "ask for fewer, or use `run`";
            return Err(Failure::invalid(format!("an answer may have {MOST_EVENTS} events: {advice}")));
        }
        out.extend(b"],");
        out.extend(&serde_json::to_vec(&self.keep(vm, history)?)?[1..]);
        Ok(())
    }

    fn run(&mut self, Run { state, max_steps, until }: Run) -> Result<Made, Failure> {
        let (mut vm, history) = self.state(state)?.clone();
        let (limit, mut breakpoint) = (vm.steps.saturating_add(max_steps.unwrap_or(DEFAULT_STEPS)), None);
        let check = |vm: &Vm, place: &str| place.parse::<Breakpoint>()?.check(vm, None);
        let mut unknown = Vec::new();
        if until.is_empty() {
            vm.run_until(limit);
        } else {
            let mut stepper = Stepper::new(vm);
            stepper.set_limit(limit);
            for place in &until {
                let checked =
                    check(stepper.vm(), place).map_err(|error| Failure::invalid(error.context(place.clone())))?;
                unknown.extend(checked.is_unknown.then(|| place.clone()));
                stepper.add_breakpoint(checked.breakpoint, None);
            }
            if let Halt::Breakpoint(id) = stepper.go(Move::Continue, Direction::Forward) {
                breakpoint = until.into_iter().nth(id as usize - 1);
            }
            vm = stepper.vm().clone();
        }
        unknown.retain(|place| !check(&vm, place).is_ok_and(|checked| !checked.is_unknown));
        let outcome = breakpoint.is_none().then(|| Ended::of(&vm));
        Ok(Made { outcome, breakpoint, unknown, ..self.keep(vm, history)? })
    }

    fn origin(&mut self, Origin { state, thread, frame, variable }: Origin) -> Result<Made, Failure> {
        let (vm, history) = self.state(state)?;
        let place = place_of(vm, inspect::frame_of(vm, thread, frame)?, variable.as_deref().unwrap_or("$top"))?;
        let mut stepper = history.replay(vm)?;
        let (trail, history) = (Some(stepper.origin(place)?), history.up_to(stepper.vm().steps));
        Ok(Made { trail, ..self.keep(stepper.vm().clone(), history)? })
    }

    /// Keeps the state that `change` makes of another.
    fn edit(&mut self, state: u64, change: impl FnOnce(&mut Stepper) -> anyhow::Result<()>) -> Result<Made, Failure> {
        let (vm, history) = self.state(state)?;
        let mut stepper = Stepper::new(vm.clone());
        change(&mut stepper)?;
        self.keep(stepper.vm().clone(), history.followed_by(&stepper))
    }

    fn set(&mut self, Set { state, thread, frame, variable, value }: Set) -> Result<Made, Failure> {
        let text = value.as_str().map_or(value.to_string(), String::from);
        self.edit(state, |stepper| {
            let (vm, frame) = (stepper.vm(), inspect::frame_of(stepper.vm(), thread, frame)?);
            stepper.set(place_of(vm, frame, &variable)?, expression::datum(vm, frame, &text)?)
        })
    }

    fn switch(&mut self, Switch { state, thread }: Switch) -> Result<Made, Failure> {
        self.edit(state, |stepper| stepper.switch_to(ThreadId(thread)))
    }

    fn release(&mut self, Release { state, mut states }: Release) -> Result<Value, Failure> {
        states.extend(state);
        states.iter().try_for_each(|&handle| self.state(handle).map(drop))?;
        Ok(json!({"released": states.iter().filter_map(|handle| self.states.remove(handle)).count()}))
    }
}
