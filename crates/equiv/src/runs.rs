//! Running a program in both versions, to find the first thing that it does differently.

use crate::Comparison;
use crate::names::{simple_name, split_member};
use crate::replay::{disturb, outcome::show};
use crate::version::Version;
use anyhow::{Result, ensure};
use jvmspec_model::classfile::descriptor;
use jvmspec_model::machine::*;
use jvmspec_runtime::jdk::{Jdk, Vm};
use jvmspec_runtime::launch::{Main, Program};
use serde::Serialize;
use std::collections::VecDeque;

/// What the runs of two versions have shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum RunVerdict {
    /// So many calls, returns, writes and outputs agree.
    Same {
        events: u64,
    },
    /// The first that does not: its `kind`, the call that it happens in, and what each version does.
    Differs {
        kind: &'static str,
        method: String,
        call: String,
        before: String,
        after: String,
    },
    Unknown {
        reason: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum What {
    Call,
    Result,
    Write,
    Output,
    Ending,
}

#[derive(Clone, Debug)]
struct Event {
    what: What,
    /// The method or variable.
    subject: String,
    words: String,
    /// For a call or its result: whether an optimizer may have inlined it.
    may_vanish: bool,
    /// The innermost call of the program: its method, and that with its arguments.
    within: (String, String),
    /// Whether its values depend on identity hashes or the clock.
    is_unsteady: bool,
}

/// What the main thread of one run does in the version's own code.
struct Events<'a> {
    version: &'a Version,
    vm: Vm,
    end: u64,
    /// The depth, method and words of each call that has not ended.
    calls: Vec<(usize, String, String)>,
    ready: VecDeque<Event>,
    /// How many writes to standard output have been read, and what there is of the next line.
    output: (usize, Vec<u8>),
    has_other_threads: bool,
    /// The same run with other identity hashes and times.
    control: Option<Box<Events<'a>>>,
}

impl Events<'_> {
    fn next(&mut self) -> Result<Event, String> {
        while self.ready.is_empty() {
            self.advance()?;
        }
        let mut event = self.ready.pop_front().expect("one is ready");
        if let Some(other) = self.control.as_mut().map(|control| control.next()).transpose()? {
            if (other.what, &other.subject) != (event.what, &event.subject) {
                return Err(format!("what {} does depends on identity hashes or the clock", event.within.1));
            }
            event.is_unsteady = other.words != event.words;
        }
        Ok(event)
    }

    fn push(&mut self, what: What, subject: String, words: String, may_vanish: bool) {
        let within = self.calls.last().map_or((String::new(), "the program".into()), |it| (it.1.clone(), it.2.clone()));
        self.ready.push_back(Event { what, subject, words, may_vanish, within, is_unsteady: false });
    }

    fn advance(&mut self) -> Result<(), String> {
        let version = self.version;
        let is_own =
            |m: &Machine, method: MethodId| m.method(method).has_code && version.has(m, m.method(method).class);
        self.vm.run_watching(self.end, Some(&is_own));
        self.read_output();
        match self.vm.ending.as_deref().cloned() {
            Some(Ending::Exit(status)) => {
                self.push(What::Ending, String::new(), format!("exits with status {status}"), false)
            }
            Some(Ending::Uncaught { class, .. }) => {
                let class = version.names.class(&class.replace('.', "/")).replace('/', ".");
                self.push(What::Ending, String::new(), format!("ends with an uncaught {class}"), false);
            }
            Some(other) => return Err(format!("a run has ended early: {other:?}")),
            None if self.vm.steps >= self.end => return Err("a run has not ended within --max-steps".into()),
            None if self.vm.thread.id != ThreadId::MAIN => {
                self.has_other_threads = true;
                self.vm.step_thread(&mut Vec::new());
            }
            None => self.step(),
        }
        Ok(())
    }

    /// Output is compared line by line, however it was written.
    fn read_output(&mut self) {
        let (count, mut text) = std::mem::take(&mut self.output);
        text.extend(self.vm.host.output_from(count).filter(|it| it.fd == 1).flat_map(|it| it.bytes.iter().copied()));
        let whole = if self.vm.ending.is_some() {
            text.len()
        } else {
            text.iter().rposition(|&it| it == b'\n').map_or(0, |it| it + 1)
        };
        self.output = (self.vm.host.output_count(), text.split_off(whole));
        for line in text.split_inclusive(|&it| it == b'\n') {
            self.push(What::Output, String::new(), format!("prints {:?}", String::from_utf8_lossy(line)), false);
        }
    }

    fn step(&mut self) {
        let (version, m) = (self.version, &*self.vm);
        let (method, depth) = (m.thread.frames.top().method(), m.thread.frames.depth());
        let own = *m.method(method);
        let may_vanish = own.flags.is_private()
            || own.flags.is_static()
            || own.flags.is_final()
            || own.role != Role::Ordinary
            || m.class(own.class).flags.is_final();
        if self.calls.last().is_none_or(|call| call.0 < depth) {
            let name = version.method_name(m, method);
            let values = m
                .thread
                .frames
                .top()
                .locals()
                .iter()
                .filter(|it| **it != Value::None)
                .skip(usize::from(!own.flags.is_static()));
            let arguments = descriptor::parameters(m.signature(method).1)
                .zip(values)
                .map(|(it, &value)| show(version, m, Kind::of(it), value));
            let (class, member) = split_member(&name);
            let words = format!("{}.{member}({})", simple_name(&class), Vec::from_iter(arguments).join(", "));
            self.push(What::Call, name.clone(), format!("calls {words}"), may_vanish);
            self.calls.push((depth, name, words));
        }
        let mut effects = Vec::new();
        self.vm.step_thread(&mut effects);
        for effect in effects {
            let m = &*self.vm;
            let sets = |name: String, kind, value| format!("sets {name} to {}", show(version, m, kind, value));
            let (what, subject, words) = match (effect, &m.thread.pending_exception) {
                (Effect::Return(_, Value::None), _) => (What::Result, version.method_name(m, method), "returns".into()),
                (Effect::Return(_, result), _) => (
                    What::Result,
                    version.method_name(m, method),
                    format!("returns {}", show(version, m, own.returns, result)),
                ),
                (Effect::Unwind(_), pending) => {
                    let class = if let Some(Pending::Thrown(it)) = pending {
                        version.class_name(m, m.heap.class_of(*it))
                    } else {
                        "an exception".into()
                    };
                    (What::Result, version.method_name(m, method), format!("throws {}", class.replace('/', ".")))
                }
                (Effect::Write(Location::Static(field) | Location::Field(_, field), value), _)
                    if !field.flags.is_synthetic() =>
                {
                    let name = version.field_name(m, field);
                    let (class, member) = split_member(&name);
                    (What::Write, name.clone(), sets(format!("{}.{member}", simple_name(&class)), field.kind, value))
                }
                (Effect::Write(Location::Component(array, index), value), _) if !is_generated(m, method) => {
                    let name = format!("component {index} of {}", show(version, m, Kind::Reference, array.into()));
                    (What::Write, String::new(), sets(name, m.heap.component_kind(array), value))
                }
                _ => continue,
            };
            self.push(what, subject, words, may_vanish && what == What::Result);
            if what == What::Result {
                self.calls.pop();
            }
        }
    }
}

/// Each compiler has its own tables for a `switch` on an enum.
fn is_generated(m: &Machine, method: MethodId) -> bool {
    let (name, _) = m.signature(method);
    m.class(m.method(method).class).flags.is_synthetic() || name.starts_with(b"$SWITCH_TABLE$") || name == "$values"
}

/// Runs `program` with the classes of each version, and finds the first call, result, write or output that differs.
/// `roots` are where each version's resources lie.
pub fn compare_runs(comparison: &Comparison, jdk: &Jdk, program: &Program, roots: [&str; 2]) -> Result<RunVerdict> {
    let start = |side: usize, disturbance: u32| -> Result<Events> {
        let (version, main) = (&comparison.versions[side], program.main.name().replace('.', "/"));
        let main = version.names.own_descriptor(&format!("L{main};"));
        let (main, classes) =
            (&main[1..main.len() - 1], version.files.iter().map(|it| (it.0.clone(), it.1.bytes().into())));
        let mut own = Program::from_classes(program.options.clone(), main, classes);
        own.class_path.extend([roots[side].into()].into_iter().chain(program.class_path.iter().cloned()));
        let is_known = version.files.contains_key(main) || version.fresh.clone().load(&format!("L{main};")).is_ok();
        ensure!(is_known, "there is no class {} to run in {}", program.main.name(), roots[side]);
        (own.args, own.main) = (program.args.clone(), Main::Class(main.replace('/', ".")));
        let mut vm = Vm::sealed(jdk, own)?;
        vm.boot();
        disturb(&mut vm, disturbance);
        let (end, (calls, ready, output)) = (program.options.max_steps.unwrap_or(u64::MAX), Default::default());
        Ok(Events { version, vm, end, calls, ready, output, has_other_threads: false, control: None })
    };
    let verdict = first_difference([start(0, 0)?, start(1, 0)?]);
    if !matches!(verdict, RunVerdict::Differs { .. }) {
        return Ok(verdict);
    }
    Ok(first_difference([Events { control: Some(Box::new(start(0, 1)?)), ..start(0, 0)? }, start(1, 0)?]))
}

fn first_difference(mut runs: [Events; 2]) -> RunVerdict {
    let found = follow(&mut runs);
    match found {
        Ok(_) if runs.iter().any(|run| run.has_other_threads) => {
            let found = if let Ok(RunVerdict::Differs { call, .. }) = found {
                format!("differ in {call}")
            } else {
                "agree".into()
            };
            RunVerdict::Unknown {
                reason: format!("the main threads {found}, but other threads run too, in another order"),
            }
        }
        found => found.unwrap_or_else(|reason| RunVerdict::Unknown { reason }),
    }
}

/// A call that only one version makes is passed over if it may have been inlined, and so is its result.
fn follow(runs: &mut [Events; 2]) -> Result<RunVerdict, String> {
    let mut heads = [runs[0].next()?, runs[1].next()?];
    // For each call that has not ended, whether the other version has made it too.
    let mut matched = [Vec::new(), Vec::new()];
    let (mut events, mut suspect) = (0, None);
    loop {
        let [a, b] = &heads;
        let is_alike = (a.what, &a.subject) == (b.what, &b.subject);
        let is_alone = |side: &usize| heads[*side].what == What::Result && matched[*side].last() == Some(&false);
        let may_vanish = |side: &usize| heads[*side].what == What::Call && heads[*side].may_vanish;
        let moving = match (0..2).find(is_alone) {
            Some(side) => side..side + 1,
            None if is_alike && (a.words == b.words || a.is_unsteady) => 0..2,
            None if let Some(side) = (0..2).find(may_vanish) => {
                // If the runs go on to differ, other arguments were the first sign.
                suspect = suspect.or_else(|| is_alike.then(|| heads.clone()));
                side..side + 1
            }
            None => return Ok(difference(suspect.unwrap_or(heads))),
        };
        let is_matched = moving.len() == 2;
        events += u64::from(is_matched);
        if is_matched && heads[0].what == What::Ending {
            return Ok(RunVerdict::Same { events });
        }
        suspect = suspect.filter(|_| !is_matched || heads[0].may_vanish);
        for side in moving {
            match heads[side].what {
                What::Call => matched[side].push(is_matched),
                What::Result => _ = matched[side].pop(),
                _ => {}
            }
            heads[side] = runs[side].next()?;
        }
    }
}

fn difference([before, after]: [Event; 2]) -> RunVerdict {
    let kind = match before.what {
        _ if before.what != after.what => "step",
        What::Call => "call",
        What::Result => "result",
        What::Write => "write",
        What::Output => "output",
        What::Ending => "ending",
    };
    RunVerdict::Differs {
        kind,
        method: before.within.0,
        call: before.within.1,
        before: before.words,
        after: after.words,
    }
}

impl std::fmt::Display for RunVerdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            RunVerdict::Same { events } => {
                write!(f, "The runs agree in all {events} calls, results, writes and outputs.")
            }
            RunVerdict::Differs { kind, call, before, after, .. } => {
                let verb = before.split_inclusive(' ').next().filter(|verb| verb.ends_with(' '));
                let after =
                    verb.and_then(|verb| after.strip_prefix(verb)).filter(|_| *kind == "result").unwrap_or(after);
                write!(f, "The first differing {kind}: {call} {before} before and {after} after.")
            }
            RunVerdict::Unknown { reason } => write!(f, "The runs could not be compared: {reason}."),
        }
    }
}
