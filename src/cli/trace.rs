//! `jvmspec trace`.

use crate::diff::{Expectation, with_settings};
use crate::explore::Schedule;
use crate::files::{Draft, Inputs, Output};
use crate::jdk::{self, Jdk, report};
use crate::launch::{Program, ProgramArgs};
use crate::trace::format::Ending;
use crate::trace::observe::{Boots, Observed};
use crate::trace::record::{self, Recorder};
use crate::trace::write::Tracer;
use crate::vm::Launcher;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Before a VM is recorded, the model runs the program for so many steps, to learn which files it changes.
const LEAST_STEPS: u64 = 50_000_000;
const MOST_STEPS: u64 = 2_000_000_000;

/// Write the steps of a program's own classes as JSON Lines, from the model or from another VM
#[derive(clap::Args)]
#[command(after_help = "\
Here --max-steps counts the steps of the trace; the default is 100 million. The program's standard output is in the
trace's last line, and with -o it is printed too. The exit status is 1 if the program is stuck or deadlocked or the VM
crashed or hung, 2 if the model cannot run it, and otherwise 0.

Examples:
  jvmspec trace examples/Hello.java
  jvmspec trace --vm 'java -Xint' -o run.jsonl -cp classes Main")]
pub struct Args {
    /// Write the trace here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Record on this VM: any launcher that takes java's arguments. It is split into words, and no shell sees it
    #[arg(long, value_name = "CMD")]
    vm: Option<Launcher>,
    /// Stop that VM after so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = super::seconds)]
    timeout: Duration,
    #[command(flatten)]
    memory: super::MemoryArg,
    /// Have that VM write each step at once, so that a crash late in a long run loses none
    #[arg(long, requires = "vm")]
    unbuffered: bool,
    /// Run the model's threads in an order that `jvmspec explore` has printed
    #[arg(long, conflicts_with = "vm")]
    schedule: Option<Schedule>,
    #[command(flatten)]
    program: ProgramArgs,
}

/// A machine that is about to start `program`. One that follows a schedule boots by itself, as it did in the search.
fn start(jdk: Jdk, program: &Program, schedule: Option<&Schedule>) -> Result<Observed> {
    let Some(schedule) = schedule else { return Boots::new(jdk).start(program) };
    let mut unlimited = program.clone();
    unlimited.options.max_steps = None;
    let mut vm = jdk::Vm::new(&jdk, unlimited, program.sealed_host()?.with_live_stdin());
    schedule.install(&mut vm)?;
    vm.boot();
    vm.set_program(program.clone());
    Ok(Observed::new(vm))
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let (jdk, program) =
        if args.schedule.is_some() { super::explore::load(&mut args.program)? } else { args.program.load()? };
    let program = if args.schedule.is_some() { program } else { with_settings(&program, args.vm.as_ref())? };
    let limits = args.memory.limits(args.timeout);
    let inputs = Inputs::of_process().and_program(&jdk, &program).and_vms(&args.vm);
    let output = args.output.map(|path| inputs.output(path)).transpose()?;
    let recorder = args.vm.map(|vm| Recorder::new(&vm, limits)).transpose()?;
    let mut draft = output.as_ref().map(Output::begin).transpose()?;
    let (sink, mut stdout): (Box<dyn Write>, Box<dyn Write>) = match &mut draft {
        Some(draft) => (Box::new(draft), Box::new(io::stdout())),
        None => (Box::new(io::stdout().lock()), Box::new(io::sink())),
    };
    let to = output.as_ref().map(|output| format!(" to {}", output.path().display())).unwrap_or_default();
    let (outcome, has_begun) = if let Some(recorder) = recorder {
        let options = record::Options { limits, unbuffered: args.unbuffered, stdin: true };
        let budget = program.options.max_steps.unwrap_or(u64::MAX).saturating_mul(100);
        let on_model = Expectation::new(Boots::new(jdk).start(&program)?, budget.clamp(LEAST_STEPS, MOST_STEPS));
        let recording =
            on_model.record(&recorder, &program, options, sink).context(format!("cannot record the trace{to}"))?;
        stdout.write_all(&recording.run.stdout.bytes)?;
        io::stderr().write_all(&recording.run.stderr.bytes)?;
        (recording.outcome, recording.steps > 0)
    } else {
        let mut tracer = Tracer::new(start(jdk, &program, args.schedule.as_ref())?);
        tracer.observed.vm.host = tracer.observed.vm.host.clone().with_live_stdin();
        let outcome =
            tracer.write(sink, &mut stdout, &mut io::stderr()).context(format!("cannot write the trace{to}"))?;
        let explanation = report::explain(&tracer.observed.vm).filter(|_| outcome.ending != Ending::Budget);
        explanation.into_iter().for_each(super::complain);
        (outcome, tracer.observed.vm.platform.main_class.is_some())
    };
    // The launcher has said why: it found no main class, or the flags are wrong.
    let is_refused = match outcome.exception.as_deref() {
        Some(exception) => exception == "java.lang.ClassNotFoundException",
        None => outcome.ending == Ending::Exit && outcome.status != Some(0),
    };
    if !has_begun && is_refused {
        return Ok(ExitCode::from(2));
    }
    draft.map(Draft::finish).transpose()?;
    if matches!(outcome.ending, Ending::Budget | Ending::Timeout | Ending::Crash) {
        super::complain(format!("the trace ends early: the run {outcome}"));
    }
    Ok(ExitCode::from(match outcome.ending {
        Ending::Exit | Ending::Uncaught | Ending::Budget => 0,
        Ending::Deadlock | Ending::Stuck | Ending::Timeout | Ending::Crash => 1,
        Ending::Unsupported => 2,
    }))
}
