//! Differential testing: one verdict for each case on each VM.
//!
//! The outcomes of the unmodified classes are compared first. If they differ, the case is traced on the VM and the trace
//! is replayed on the model, which names the first instruction that went wrong.
//!
//! ```no_run
//! use jvmspec::diff::{Case, Differ, Settings};
//! use jvmspec::launch::ProgramArgs;
//!
//! let (jdk, program) = ProgramArgs::new(["examples/Hello.java"])?.load()?;
//! let differ = Differ::new(jdk, vec!["java -Xint".parse()?], Settings::default());
//! for finding in differ.judge(&Case::new("hello", program))? {
//!     println!("{}: {}", finding.verdict, finding.reason);
//! }
//! # anyhow::Ok(())
//! ```

mod cases;
mod conditions;
mod ending;
mod expectation;
mod finding;
mod profiles;
pub mod report;
mod start;
mod threads;
mod verdict;

pub use cases::{Case, Source};
pub use conditions::with_settings;
pub use expectation::Expectation;
pub use finding::{Finding, Judgement, Verdict, Witness};
pub use profiles::not_applicable;

use crate::jdk::Jdk;
use crate::launch::Program;
use crate::trace::check::{self, Report};
use crate::trace::format::{Outcome, Reader};
use crate::trace::observe::Boots;
use crate::trace::record::{self, Recorder};
use crate::vm::{Launcher, Limits, Run, Scratch};
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{OnceLock, PoisonError, RwLock, mpsc};

/// The limits of a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What a VM may use for one run.
    pub limits: Limits,
    /// The most steps that the model takes for one run, the library's included.
    pub max_steps: u64,
    /// The most steps of a trace.
    pub trace_steps: u64,
    /// Whether to compare traces even when the outcomes agree.
    pub always_trace: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { limits: Limits::default(), max_steps: 2_000_000_000, trace_steps: 5_000_000, always_trace: false }
    }
}

/// Compares VMs with the model. It boots the JDK once, and serves any number of cases on any thread.
pub struct Differ {
    boots: Boots,
    vms: Vec<(Launcher, OnceLock<Result<Recorder>>)>,
    settings: Settings,
    /// Each VM's run of a class that only prints a number, once there was reason to doubt that it starts.
    probes: Vec<OnceLock<Option<Run>>>,
    /// A case that changes files has the disk to itself.
    disk: RwLock<()>,
    class_path: Option<String>,
    profiles: profiles::Profiles,
}

/// A run on a VM that was traced and replayed.
#[derive(Clone, Debug)]
pub struct Traced {
    /// How that run ended.
    pub outcome: Outcome,
    /// What the replay found.
    pub report: Report,
}

impl Differ {
    /// The model takes its class library from `jdk`. The VMs are known by their places in `vms`.
    pub fn new(jdk: Jdk, vms: Vec<Launcher>, settings: Settings) -> Differ {
        let (probes, disk, class_path) = (vec![OnceLock::new(); vms.len()], RwLock::default(), None);
        let vms = vms.into_iter().map(|vm| (vm, OnceLock::new())).collect();
        Differ { boots: Boots::new(jdk), vms, settings, probes, disk, class_path, profiles: Default::default() }
    }

    /// Gives the cases that are loaded from files these libraries, written as for `java -cp`.
    pub fn with_class_path(self, class_path: Option<String>) -> Differ {
        Differ { class_path, ..self }
    }

    /// The model's JDK.
    pub fn jdk(&self) -> &Jdk {
        &self.boots.jdk
    }

    /// Runs a case on the model and on each VM. It fails only if a VM or the model cannot be started.
    pub fn judge(&self, case: &Case) -> Result<Vec<Finding>> {
        let mut known = None;
        (0..self.vms.len()).map(|vm| self.by_profile(case, vm, || self.judge_on(case, vm, &mut known))).collect()
    }

    /// `known` is the model's last run of the case, which serves if this VM has the same settings.
    fn judge_on(&self, case: &Case, vm: usize, known: &mut Option<(Program, Expectation)>) -> Result<Finding> {
        let mut case = case.clone();
        if case.header.is_none() {
            case.program = with_settings(&case.program, Some(&self.vms[vm].0))?;
        }
        let mut shared = Some(self.disk.read().unwrap_or_else(PoisonError::into_inner));
        let (_, expectation) = match known.take().filter(|(program, _)| *program == case.program) {
            Some(same) => known.insert(same),
            None => known.insert((case.program.clone(), self.expect(&case.program)?)),
        };
        let _alone = (!expectation.changes().is_empty()).then(|| {
            shared = None;
            self.disk.write().unwrap_or_else(PoisonError::into_inner)
        });
        let run = self.run_beside(&case.program, expectation, vm)?;
        self.ensure_started(vm, &run, expectation.is_met_by(&expectation.read(&run)))?;
        let mut finding = self.compare(&case, expectation, vm, &run);
        if let Some(class) = expectation.lacking().filter(|_| case.header.is_none() && finding.verdict.is_pass()) {
            let reason = format!("both the model and the VM fail for lack of the class {class}: give its jar with -cp");
            finding.judgement = Judgement::new(Verdict::Inconclusive, reason);
        }
        Ok(finding)
    }

    /// Runs a program on the model.
    pub fn expect(&self, program: &Program) -> Result<Expectation> {
        self.expect_within(program, self.settings.max_steps)
    }

    /// Runs a program on the model for at most so many steps.
    pub fn expect_within(&self, program: &Program, max_steps: u64) -> Result<Expectation> {
        Ok(Expectation::new(self.boots.start(program)?, max_steps))
    }

    /// Runs a program, unmodified, on a VM.
    pub fn run(&self, program: &Program, vm: usize) -> Result<Run> {
        let (scratch, mut program) = (Scratch::new()?, program.clone());
        program.write_classes(scratch.path())?;
        for path in program.class_path.iter_mut().filter(|path| *path == crate::launch::program::MEMORY_FOLDER) {
            *path = scratch.path().to_string_lossy().into_owned();
        }
        self.vms[vm].0.run(program.java_args(), self.settings.limits)
    }

    /// The same, and undoes the changes to the disk that `expectation` has shown the program to make.
    pub fn run_beside(&self, program: &Program, expectation: &Expectation, vm: usize) -> Result<Run> {
        expectation.undoing(|| self.run(program, vm))
    }

    /// The verdict on a run of a case on a VM. The case is traced there if that is needed to reach it.
    pub fn compare(&self, case: &Case, expectation: &Expectation, vm: usize, run: &Run) -> Finding {
        let outcome = expectation.read(run);
        let judgement =
            verdict::Trial { differ: self, case, expectation, vm, exit: run.exit, theirs: &outcome }.judge();
        Finding::new(case, &self.vms[vm].0, judgement, Some((expectation.outcome.clone(), outcome, run)))
    }

    /// Records a program on a VM and replays the trace, which finds the first differing instruction.
    pub fn trace(&self, program: &Program, expectation: &Expectation, vm: usize) -> Result<Traced> {
        let (scratch, mut program) = (Scratch::new()?, program.clone());
        let (path, start) = (scratch.path().join("trace.jsonl"), self.boots.start(&program)?);
        program.options.max_steps = Some(self.settings.trace_steps);
        let options = record::Options { limits: self.settings.limits, ..record::Options::default() };
        let outcome = expectation.record(self.recorder(vm)?, &program, options, File::create(&path)?)?.outcome;
        let report = check::check(&start, Reader::new(File::open(&path)?)?, || check::reopen(&path))?;
        Ok(Traced { outcome, report })
    }

    fn recorder(&self, vm: usize) -> Result<&Recorder> {
        let (vm, recorder) = &self.vms[vm];
        recorder.get_or_init(|| Recorder::new(vm, self.settings.limits)).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The command line that judges one case as this does, on the VM with the command `vm`.
    pub fn command(&self, vm: &str, case: &[&str]) -> String {
        let is_default_jdk = Jdk::locate(None).is_ok_and(|default| default.home == self.jdk().home);
        let jdk = (!is_default_jdk).then(|| format!("--jdk={}", self.jdk().home.display()));
        let flags = [jdk, self.class_path.as_ref().map(|path| format!("--class-path={path}"))];
        let flags =
            flags.iter().flatten().map(String::as_str).chain(self.settings.always_trace.then_some("--always-trace"));
        shell_words::join(["jvmspec", "diff", "--vm", vm].into_iter().chain(flags).chain(case.iter().copied()))
    }

    /// Adds to the findings on a case that differ how to see that again.
    fn locate(&self, source: &Source, mut findings: Vec<Finding>) -> Vec<Finding> {
        for finding in findings.iter_mut().filter(|it| it.verdict != Verdict::Agrees && it.verdict.is_judged()) {
            finding.command = match source {
                Source::Suite(case) => {
                    finding.source = Some(case.body().to_owned());
                    self.command(&finding.vm, &["--details", "--only", &case.name])
                }
                Source::Path(_) => self.command(&finding.vm, &[&finding.case]),
            };
        }
        findings
    }

    /// The VM at a place.
    pub fn vm(&self, vm: usize) -> &Launcher {
        &self.vms[vm].0
    }

    /// Judges cases on `jobs` threads. `done` is called as each ends, and `receive` with the findings in the order of the
    /// cases. A case that cannot be loaded is inconclusive.
    pub fn judge_all(
        &self,
        sources: &[Source],
        jobs: usize,
        done: impl Fn(),
        mut receive: impl FnMut(Finding) -> Result<()>,
    ) -> Result<()> {
        let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
        let judge = |source: &Source| match source.load_with(self.jdk(), self.class_path.as_deref()) {
            Ok(case) => self.judge(&case),
            Err(error) => Ok(self.vms.iter().map(|(vm, _)| Finding::unloadable(source, vm, &error)).collect()),
        };
        std::thread::scope(|scope| {
            for sender in vec![sender; jobs.clamp(1, sources.len().max(1))] {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut places = places.take_while(|&place| place < sources.len());
                scope.spawn(move || {
                    places.try_for_each(|place| {
                        sender.send((place, judge(&sources[place]).map(|all| self.locate(&sources[place], all)))).ok()
                    })
                });
            }
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (place, findings) in results {
                done();
                waiting.insert(place, findings?);
                while let Some(findings) = waiting.remove(&due) {
                    findings.into_iter().try_for_each(&mut receive)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
