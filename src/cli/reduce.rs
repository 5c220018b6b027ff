//! `jvmspec reduce`.

use crate::classpath::ClassPath;
use crate::diff::{self, Differ, Settings, Verdict};
use crate::files::Inputs;
use crate::fuzz::{Case, Cause, Examiner, Harness, Mode, Oracle, first_symptom};
use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::launch::{Main, Options, Program, program::MEMORY_FOLDER};
use crate::reduce::{Files, reduce, text};
use crate::vm::{Exit, Launcher, Limits};
use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// Shrink a case by classes, members, instructions and constants, while it keeps its difference
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("judge").required(true), after_help = "\
The result is .j text. Ctrl-C gives the smallest case so far. The exit status is 1 if the VM violates the JVMS, crashes
or hangs on it, and 2 if the case shows no difference or fails the test to begin with.

Examples:
  jvmspec reduce --vm ./myvm Failing.java -o Small.j
  jvmspec reduce --test ./still-crashes.sh app.jar > Small.j")]
pub struct Args {
    /// Keep the verdict, and the instruction at fault, that `diff` gives for this VM
    #[arg(long, group = "judge", value_name = "CMD")]
    vm: Option<Launcher>,
    /// Keep this command exiting with 0. It gets two more arguments: a folder of classes, and the main class
    #[arg(long, group = "judge", value_name = "CMD")]
    test: Option<Launcher>,
    /// Write the text to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Stop the VM or the command after so many seconds on one try
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = super::seconds)]
    timeout: Duration,
    #[command(flatten)]
    memory: super::MemoryArg,
    /// The model's JDK, best the VM's own [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// A .java, .j or .class file, a jar, a folder with a class Main, or a finding's folder
    #[arg(value_name = "CASE")]
    case: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let jdk = Jdk::locate(args.jdk.as_deref())?;
    let (mut case, inputs) = load(&args.case, &jdk).with_context(|| format!("cannot load {}", args.case.display()))?;
    let inputs = inputs.and_vms(args.vm.iter().chain(&args.test));
    let output = args.output.map(|path| inputs.output(path)).transpose()?;
    let (before, limits) = (text(&case.main, &case.classes), args.memory.limits(args.timeout));
    let (is_interrupted, bar) = (super::catch_interrupt()?, ProgressBar::new_spinner().with_message("reducing"));
    bar.enable_steady_tick(Duration::from_millis(200));
    let result = match (&args.vm, &args.test) {
        (Some(vm), _) => on_vm(&args.case.display().to_string(), &mut case, jdk, vm, limits, &is_interrupted).map(Some),
        (_, Some(test)) => by_command(&mut case, &jdk, test, limits, &is_interrupted).map(|()| None),
        _ => bail!("give --vm or --test"),
    };
    bar.finish_and_clear();
    let (judged, after) = (result?, text(&case.main, &case.classes));
    // Text that a person has written may be shorter than anything that is printed.
    let written = args.case.extension().filter(|it| *it == "j").and_then(|_| std::fs::read_to_string(&args.case).ok());
    let before = written.clone().unwrap_or(before);
    let after = written.filter(|written| written.lines().count() < after.lines().count()).unwrap_or(after);
    match output {
        Some(output) => output.save(after.as_bytes())?,
        None => io::stdout().write_all(after.as_bytes())?,
    }
    let report = judged.as_ref().map(|judged| diff::report::text(judged, false)).unwrap_or_default();
    _ = writeln!(
        io::stderr(),
        "{}Reduced from {} lines to {}.",
        printable(report),
        before.lines().count(),
        after.lines().count()
    );
    Ok(ExitCode::from(u8::from(judged.is_some_and(|judged| judged.verdict.is_failure()))))
}

/// A case as `diff` finds it, with all the classes of its class path.
fn load(path: &Path, jdk: &Jdk) -> Result<(Case, Inputs)> {
    let [source] = &diff::Source::find(path)?[..] else { bail!("it holds several cases") };
    let program = source.load(jdk)?.program;
    let inputs = Inputs::of_process().and_program(jdk, &program);
    let (main, mut classes) = (crate::trace::format::Header::of(&program)?.main, program.classes);
    let class_path = ClassPath::open(program.class_path.iter().filter(|path| *path != MEMORY_FOLDER), jdk.feature)?;
    if program.source.is_none() || matches!(program.main, Main::Jar(_)) {
        for name in class_path.classes()?.into_iter().filter(|name| name != "module-info") {
            if let Some(found) = class_path.find(name.as_bytes())? {
                classes.entry(name).or_insert(found.bytes);
            }
        }
    }
    Ok((Case { main: main.context("it names no main class")?.replace('.', "/"), classes }, inputs))
}

/// Where it can, it first reduces in one process of the VM, which is a hundred times quicker.
fn on_vm(
    name: &str,
    case: &mut Case,
    jdk: Jdk,
    vm: &Launcher,
    limits: Limits,
    stop: &(dyn Fn() -> bool + Sync),
) -> Result<diff::Finding> {
    let differ = Differ::new(jdk, vec![vm.clone()], Settings { limits, ..Settings::default() });
    let examiner = Examiner { differ: &differ, vm: 0, effort: u64::MAX, fits: &|_, _| true, stop };
    let mut judged = examiner.judge(name, case.program())?;
    ensure!(judged.verdict != Verdict::Agrees, "`{vm}` agrees with the model on {name}, so there is nothing to keep");
    if let Ok(mut harness) = Harness::probe(vm, &[Mode::Loaders], limits.time, stop) {
        let oracle = Oracle::new(differ.jdk())?;
        if let Some(symptom) = first_symptom(case, &oracle, &mut harness, stop)? {
            let smaller = examiner.reduce_shared(case, &symptom, &oracle, &mut harness)?;
            let verdict = examiner.judge(name, smaller.program())?;
            if Cause::of(&judged).is_like(&Cause::of(&verdict)) {
                *case = smaller;
                return Ok(verdict);
            }
        }
    }
    (case.classes, judged) = examiner.reduce_alone(&case.program(), judged)?;
    Ok(judged)
}

fn by_command(case: &mut Case, jdk: &Jdk, test: &Launcher, limits: Limits, stop: &dyn Fn() -> bool) -> Result<()> {
    let run = |classes: &Files| -> Result<Exit> {
        let folder = crate::vm::Scratch::new()?;
        Program::from_classes(Options::default(), &case.main, classes.clone()).write_classes(folder.path())?;
        Ok(test.run([folder.path().as_os_str(), case.main.replace('/', ".").as_ref()], limits)?.exit)
    };
    let exit = run(&case.classes)?;
    ensure!(exit == Exit::Status(0), "`{test}` must exit with 0 on the case as it is, but it {exit}");
    let mut passes = |classes: &Files| if stop() { Ok(None) } else { Ok(Some(run(classes)? == Exit::Status(0))) };
    case.classes = reduce(jdk, &case.main, &case.classes, &mut passes)?;
    Ok(())
}
