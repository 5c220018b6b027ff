//! Whether two versions of some classes do the same. `notes/equiv.md` says what that means.
//!
//! A method is compared by its text, then by a proof that needs no solver, then by runs on the model, and last by a
//! proof with a solver. Only a run shows a difference.

#![forbid(unsafe_code)]

mod graph;
mod listing;
mod names;
mod pairing;
mod prove;
mod replay;
mod report;
mod runs;
mod version;
mod witness;

pub use names::Names;
pub use report::{Line, Subject, Verdict, Witness};
pub use runs::{RunVerdict, compare_runs};
pub use version::Classes;

use anyhow::{Context, Result, ensure};
use jvmspec_model::classfile::{self, ClassFile, Constant};
use jvmspec_model::machine::{ClassId, MethodId};
use jvmspec_proofs::Solver;
use jvmspec_runtime::jdk::{Jdk, Vm};
use jvmspec_runtime::launch::{Main, Options, Program};
use pairing::{Pair, Pairing};
use prove::{Callees, Failure, Notes, Oracle, Strategy};
use replay::{Difference, Search};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};
use version::{Version, text};

/// The stack that a thread needs to compare methods, since formulas are taken apart by recursion.
pub const STACK_SIZE: usize = 256 << 20;

/// Two versions, on a JDK.
pub struct Comparison {
    versions: [Version; 2],
    pairing: Pairing,
    callees: Callees,
    oracle: Oracle,
}

/// A verdict, and the private and static callees that must be equal for it to stand.
type Judged = (Line, BTreeSet<String>);

impl Comparison {
    /// Boots `jdk` for two versions that share a `class_path`. `names` are those of the second.
    pub fn new(jdk: &Jdk, class_path: &[String], classes: [Classes; 2], names: Names) -> Result<Comparison> {
        let options = Options {
            max_heap: Some(64 << 20),
            stack_size: Some(256 << 10),
            enable_preview: true,
            ..Options::default()
        };
        let mut program = Program::new(options, Main::Class("Main".into()), Vec::new());
        program.class_path = class_path.iter().cloned().chain(["/jvmspec/nothing".into()]).collect();
        let mut booted = Vm::sealed(jdk, program)?;
        ensure!(booted.boot(), "the JDK in {} does not start on the model", jdk.home.display());
        let [before, after] = classes.map(|classes| {
            let parsed = classes.into_iter().map(|(name, bytes)| {
                let file = ClassFile::parse(bytes, classfile::Options { preview: true, ..Default::default() });
                file.with_context(|| format!("cannot read the class {name}")).map(|file| (name, file.into()))
            });
            parsed.collect::<Result<_>>()
        });
        let mut versions = [Version::new(&booted, before?, Names::default()), Version::new(&booted, after?, names)];
        let pairing = Pairing::of(&mut versions);
        let callees =
            Callees { paired: pairing.methods.iter().map(|it| it.name.clone()).collect(), ..Callees::default() };
        let oracle = Oracle { solver: None, limit: Duration::ZERO, deadline: None, trouble: None };
        Ok(Comparison { versions, pairing, callees, oracle })
    }

    /// Lets `solver` have so much time for each method.
    pub fn use_solver(&mut self, solver: Solver, limit: Duration) {
        (self.oracle.solver, self.oracle.limit) = (Some(solver), limit);
    }

    /// What has gone wrong with the solver, if anything.
    pub fn solver_trouble(&self) -> Option<&str> {
        self.oracle.trouble.as_deref()
    }

    /// The lines for declarations, and then one for each method that both versions have and whose name is `wanted`.
    pub fn lines(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<Line> {
        let pairs = std::mem::take(&mut self.pairing.methods);
        let mut judged: Vec<Option<Judged>> = pairs.iter().map(|_| None).collect();
        // A verdict stands only once those that it rests on do.
        loop {
            let assumed = BTreeSet::from_iter(judged.iter().flatten().flat_map(|it| it.1.iter().cloned()));
            let mut is_settled = true;
            for (pair, judged) in pairs.iter().zip(&mut judged) {
                let is_due = match judged {
                    None => wanted(&pair.name) || assumed.contains(&pair.name),
                    Some((_, assumed)) => assumed.iter().any(|it| self.callees.unequal.contains(it)),
                };
                if is_due {
                    is_settled = false;
                    if judged.insert(self.judge(pair)).0.verdict > Verdict::Proved {
                        self.callees.unequal.insert(pair.name.clone());
                    }
                }
            }
            if is_settled {
                break;
            }
        }
        self.pairing.methods = pairs;
        let methods = judged.into_iter().flatten().map(|it| it.0);
        self.pairing.lines.iter().cloned().chain(methods).filter(|line| wanted(line.subject.name())).collect()
    }

    fn judge(&mut self, pair: &Pair) -> Judged {
        let line = |verdict, reason: Option<String>| Line::new(Subject::Method(pair.name.clone()), verdict, reason);
        let unknown = |reason: String| (line(Verdict::Unknown, Some(reason)), BTreeSet::new());
        let same = self.is_same(pair);
        let is_untouched = pair.files[0] == pair.files[1] && self.pairing.changed.is_empty();
        let linked = (!is_untouched || same.is_none()).then(|| [0, 1].map(|side| self.link(side, &pair.files[side])));
        let classes = match (linked, same) {
            (Some([Ok(_), Err(error)]), _) => return self.unlinkable(pair, [None, Some(error)]),
            (Some([Err(error), Ok(_)]), _) => return self.unlinkable(pair, [Some(error), None]),
            (_, Some(assumed)) => return (line(Verdict::Same, None), assumed),
            (Some([Ok(before), Ok(after)]), None) => [before, after],
            (linked, None) => {
                let error = linked.and_then(|[before, _]| before.err()).unwrap_or_default();
                return unknown(format!("its class does not link: {error}"));
            }
        };
        if (0..2).any(|side| pair.method(side).code.is_none()) {
            return unknown("one version has no code".into());
        }
        let methods = [0, 1].map(|side| {
            MethodId(self.versions[side].m().class(classes[side]).first_method.0 + pair.indices[side] as u32)
        });
        match self.examine(pair, methods) {
            Ok(assumed) => (line(Verdict::Proved, None), assumed),
            Err(Ok(Difference { case, outcomes: [before, after] })) => {
                let statics = case
                    .statics
                    .iter()
                    .map(|(field, value)| format!("{} = {value}", replay::input::Input::Constant(field.clone())));
                let inputs = case.arguments.iter().map(ToString::to_string).chain(statics).collect();
                let reason = Some(format!("BEFORE {before}; AFTER {after}"));
                (
                    Line { witness: Some(Witness { inputs, before, after, case }), ..line(Verdict::Differs, reason) },
                    BTreeSet::new(),
                )
            }
            Err(Err(reason)) => unknown(reason),
        }
    }

    fn link(&mut self, side: usize, file: &ClassFile) -> Result<ClassId, String> {
        let version = &mut self.versions[side];
        version.load(&format!("L{};", text(file.name()))).and_then(|class| version.link(class))
    }

    /// No method of a class that does not link can run. If that is for want of a class, the class path may be to blame.
    fn unlinkable(&self, pair: &Pair, errors: [Option<String>; 2]) -> Judged {
        let is_missing = errors.iter().flatten().any(|error| error.starts_with("java.lang.NoClassDefFoundError"));
        let [before, after] = errors.map(|it| it.map_or("links".into(), |error| format!("does not link: {error}")));
        let reason = Some(format!("its class {before} in BEFORE, and {after} in AFTER"));
        let witness = Witness { inputs: Vec::new(), before, after, case: Default::default() };
        let line = Line::new(
            Subject::Method(pair.name.clone()),
            if is_missing { Verdict::Unknown } else { Verdict::Differs },
            reason,
        );
        (Line { witness: (!is_missing).then_some(witness), ..line }, BTreeSet::new())
    }

    /// If the code is the same but for its layout, and refers to nothing that has changed: the callees that it rests on.
    fn is_same(&self, pair: &Pair) -> Option<BTreeSet<String>> {
        let [before, after] = [0, 1].map(|side| {
            let (flags, code) = (pair.method(side).access_flags, pair.method(side).code.as_ref());
            (
                flags.is_native(),
                flags.is_synchronized(),
                code.map(|code| self.versions[side].listing(&pair.files[side], code)),
            )
        });
        let (version, file, mut assumed) = (&self.versions[0], &pair.files[0], BTreeSet::new());
        for index in pair.method(0).code.iter().flat_map(|code| listing::constants(file, code)) {
            let members = listing::members(file, index);
            let classes = members.iter().map(|it| it.class).chain([file.class_name(index)]).map(|it| text(it));
            if classes
                .chain(members.iter().map(|&it| version.referred(it)))
                .any(|it| self.pairing.changed.contains(&it))
            {
                return None;
            }
            if let (Constant::Methodref(..) | Constant::InterfaceMethodref(..), [callee]) =
                (file.constant(index), &members[..])
            {
                let holder = version
                    .declaring(&text(callee.class), callee.name, callee.descriptor)
                    .map(|it| &version.files[&it]);
                let flags = holder.and_then(|it| it.method(callee.name, callee.descriptor)).map(|it| it.access_flags);
                let is_hidden = flags.is_some_and(|it| it.is_private() || it.is_static() && holder == Some(file));
                assumed.extend(is_hidden.then(|| version.referred(*callee)));
            }
        }
        let is_equal = |callee: &String| self.callees.paired.contains(callee) && !self.callees.unequal.contains(callee);
        (before == after && assumed.iter().all(is_equal)).then_some(assumed)
    }

    /// Gives the callees that a proof rests on, or a difference, or the reason why there is neither.
    fn examine(&mut self, pair: &Pair, methods: [MethodId; 2]) -> Result<BTreeSet<String>, Result<Difference, String>> {
        let (mut notes, mut reason) = (Notes::default(), None);
        let mut search = Search::new(&self.versions, pair, *self.versions[0].m().method(methods[0]));
        let (mut is_supported, matching) = (true, |is_deep| Strategy { is_deep, rounds: None });
        let following = |rounds| Strategy { is_deep: true, rounds: Some(rounds) };
        let stages: [&[Strategy]; 2] = [
            &[matching(false), matching(true), following(1)],
            &[matching(false), following(3), matching(true), following(40)],
        ];
        for (stage, strategies) in stages.into_iter().enumerate().take(1 + usize::from(self.oracle.solver.is_some())) {
            self.oracle.deadline = (stage == 1).then(|| Instant::now() + self.oracle.limit);
            for (number, &strategy) in strategies.iter().enumerate() {
                let is_over = self.oracle.deadline.is_some_and(|deadline| deadline <= Instant::now());
                if !is_supported || is_over || strategy.rounds.is_some() && !notes.has_loop {
                    continue;
                }
                let (why, hints) = match prove::prove(
                    &mut self.versions,
                    methods,
                    &self.callees,
                    strategy,
                    &mut self.oracle,
                    &mut notes,
                ) {
                    Ok(()) => return Ok(notes.assumed),
                    Err(Failure::Open(why, hints)) => (why, hints),
                    Err(Failure::Unsupported(why)) => {
                        is_supported = number > 0;
                        (why, None)
                    }
                    Err(Failure::Again) => unreachable!("the proof has started again"),
                };
                reason = if number == 0 { Some(why) } else { reason };
                if let Some(difference) = hints.and_then(|hints| search.run(&mut self.versions, Some(&hints))) {
                    return Err(Ok(difference));
                }
            }
            if let Some(difference) = (stage == 0).then(|| search.run(&mut self.versions, None)).flatten() {
                return Err(Ok(difference));
            }
        }
        let without = if self.oracle.solver.is_none() && is_supported { ", and there is no solver" } else { "" };
        Err(Err(format!("{}; no run has shown a difference{without}", reason.unwrap_or_default())))
    }
}
