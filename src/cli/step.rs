//! `jvmspec step`.

mod prompt;

use crate::explore::Schedule;
use crate::files::Inputs;
use crate::host::Clock;
use crate::jdk::{Vm, is_booted};
use crate::jdwp;
use crate::launch::ProgramArgs;
use crate::stepper::console::Console;
use crate::stepper::{Halt, Stepper, view};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{BufReader, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The picoseconds of a step: less than it takes under `run`, so that what meets a deadline there meets it here.
const QUICK_STEP: u64 = 100;

/// Step a program forwards and backwards, at a prompt or in a browser
#[derive(clap::Args)]
#[command(after_help = "\
Commands are read from standard input, which may be a pipe. `help` lists them. The program changes no file.
With -agentlib:jdwp=OPTIONS, as `java` takes it, an IDE or jdb gives the commands; it is met on loopback only.

Examples:
  jvmspec step examples/Tour.java
  jvmspec step --web -cp classes com.example.Main
  jvmspec step -agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=5005 examples/Tour.java
  printf 'catch\\ncontinue\\nwhy\\nback\\norigin\\n' | jvmspec step examples/Tour.java")]
pub struct Args {
    /// Serve a page on this computer in place of the prompt, and print its address
    #[arg(long, conflicts_with = "json")]
    web: bool,
    /// The port of the page [default: a free one]
    #[arg(long, requires = "web")]
    port: Option<u16>,
    /// Start at the machine's first step, and not at `main`
    #[arg(long)]
    boot: bool,
    /// Go on from a position that `save` has written, in place of MAIN
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boot", "schedule", "stdin"])]
    resume: Option<PathBuf>,
    /// Run the threads in an order that `jvmspec explore` has printed
    #[arg(long)]
    schedule: Option<Schedule>,
    /// The program's standard input [default: what is typed at a terminal's prompt or on the page, or else nothing]
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// What the program's clock shows at the start: `now`, or a time in UTC [default: 2026-01-01T00:00:00Z]
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "resume")]
    clock: Option<u64>,
    /// The nanoseconds that a step takes on that clock [default: 0.1; with --seed or --schedule 10, as elsewhere]
    #[arg(long, value_name = "NS", value_parser = parse_rate, conflicts_with = "resume")]
    clock_rate: Option<u64>,
    /// Folders and archives of source files, joined by `:`
    #[arg(long, alias = "sourcepath", value_name = "PATH", value_delimiter = ':')]
    source_path: Vec<PathBuf>,
    /// Answer each command with a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let agent = ["-agentlib:jdwp=", "-Xrunjdwp:"].iter().find_map(|flag| args.program.take_flag(flag));
    let agent: Option<jdwp::Options> = agent.as_deref().map(str::parse).transpose().context("-agentlib:jdwp")?;
    ensure!(agent.is_none() || !(args.boot || args.json), "--boot and --json are not for a debugger");
    let is_interactive = std::io::stdin().is_terminal() && !args.json && !args.web;
    let stepper = match &args.resume {
        Some(path) => {
            ensure!(!args.program.has_main(), "--resume takes the place of MAIN");
            let restore = || Stepper::restore(BufReader::new(File::open(path)?));
            restore().with_context(|| format!("cannot resume {}", path.display()))?
        }
        None => Stepper::new(machine(&mut args, is_interactive || agent.is_some())?),
    };
    if !is_interactive && (args.web || agent.is_none()) {
        stepper.vm().host.await_input();
    }
    let mut console = Console::new(stepper);
    console.inputs = Inputs::of_process().and(&args.stdin).and(&args.source_path);
    console.sources.path = args.source_path;
    if let Some(options) = agent {
        return await_debugger(console, options, args.resume.is_none(), args.web.then_some(args.port));
    }
    let to_main = !args.boot && args.resume.is_none();
    match (args.web, is_interactive) {
        (true, _) => show_page(console, to_main, args.port),
        (false, true) => prompt::converse(console, to_main),
        (false, false) => prompt::follow_script(console, to_main, args.json),
    }
}

/// The JDK starts up first, as it has when HotSpot greets a debugger. `page` has the port of a page, if there is to be one.
fn await_debugger(
    mut console: Console,
    options: jdwp::Options,
    is_new: bool,
    page: Option<Option<u16>>,
) -> Result<ExitCode> {
    if page.is_none() {
        prompt::Screen::attach(&mut console, false);
    }
    while is_new && !is_booted(console.stepper.vm()) {
        ensure!(!console.stepper.is_at_end(), "the program did not start");
        console.stepper.advance(u64::MAX, &|m, _| is_booted(m));
    }
    let console = Arc::new(Mutex::new(console));
    let page = page.map(|port| crate::web::serve(console.clone(), Halt::Arrived, port)).transpose()?;
    let status = jdwp::Agent::open(options, page.is_some())?.serve(&console)?;
    Ok(status.into())
}

fn show_page(mut console: Console, to_main: bool, port: Option<u16>) -> Result<ExitCode> {
    let halt = begin(&mut console, to_main).inspect_err(|_| {
        _ = std::io::stderr().write_all(&console.stepper.vm().host.stderr());
    })?;
    crate::web::serve(Arc::new(Mutex::new(console)), halt, port)?.join()?;
    Ok(ExitCode::SUCCESS)
}

fn machine(args: &mut Args, is_interactive: bool) -> Result<Vm> {
    args.program.local_names = true;
    let (jdk, program) =
        if args.schedule.is_some() { super::explore::load(&mut args.program)? } else { args.program.load()? };
    let host = match (&args.stdin, program.sealed_host()?) {
        (Some(path), host) => host.with_stdin(crate::classpath::read_file(path)?),
        (None, host) if is_interactive || args.web => host.with_live_stdin(),
        (None, host) => host,
    };
    // A seed or a schedule stands for a run of another command, which the same clock must repeat.
    let (usual, is_repeat) = (Clock::default(), args.schedule.is_some() || program.options.seed.is_some());
    let picoseconds = args.clock_rate.unwrap_or(if is_repeat { usual.picoseconds } else { QUICK_STEP });
    let mut vm =
        Vm::new(&jdk, program, host.with_clock(Clock { start: args.clock.unwrap_or(usual.start), picoseconds }));
    if let Some(schedule) = &args.schedule {
        schedule.install(&mut vm)?;
    }
    Ok(vm)
}

/// The picoseconds of a number of nanoseconds.
fn parse_rate(text: &str) -> Result<u64> {
    let picoseconds = (text.parse::<f64>()? * 1e3).round();
    ensure!((1.0..=1e12).contains(&picoseconds), "a step takes from 0.001 to 1000000000 nanoseconds");
    Ok(picoseconds as u64)
}

/// The nanoseconds since 1970 of a time such as `2026-01-01T00:00:00Z`, or of the start of a day.
fn parse_time(text: &str) -> Result<u64> {
    let time = match text {
        "now" => SystemTime::now(),
        _ if text.contains(':') => humantime::parse_rfc3339_weak(text)?,
        _ => humantime::parse_rfc3339(&format!("{text}T00:00:00Z"))?,
    };
    let nanoseconds = i64::try_from(time.duration_since(SystemTime::UNIX_EPOCH)?.as_nanos());
    Ok(nanoseconds.ok().context("the clock ends in 2262")?.cast_unsigned())
}

/// Brings a console to where it starts. A program that ends before `main` can still be stepped, unless there is none.
fn begin(console: &mut Console, to_main: bool) -> Result<Halt> {
    let halt = match to_main {
        true => console.stepper.find_main(),
        false if console.stepper.is_at_end() => Halt::End,
        false => Halt::Arrived,
    };
    let vm = console.stepper.vm();
    let is_missing = vm.ending.is_some() && view::classes(vm, false).next().is_none();
    ensure!(!(to_main && is_missing), "the program did not start");
    Ok(halt)
}
