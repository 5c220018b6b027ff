//! `jvmspec explore`.

use crate::explore::{MOST_PROCESSORS, Options, PROCESSORS, Progress, explore, run_tests_of};
use crate::jdk::{Jdk, Vm};
use crate::launch::{Program, ProgramArgs};
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The time between two lines of progress.
const INTERVAL: Duration = Duration::from_secs(3);

/// More steps than the JDK takes to start and find the main class.
const LAUNCH_STEPS: u64 = 100_000_000;

/// Run a concurrent program or JUnit test under all interleavings: list its outcomes, failures and data races
#[derive(clap::Args)]
#[command(after_help = "\
MAIN may be a JUnit 4 or 5 test class, or CLASS#METHOD. A search that takes long also tries random schedules.

A complete search has every outcome that the memory model (JLS §17.4) allows, but for what it says that it leaves out,
and given these assumptions:
  - Loading, linking and initializing the JDK's classes have no effect that the program can see.
  - These are atomic until they wait or call the program: a native method, a call of a PrintStream or of String.format,
    making, starting, joining, interrupting or ending a thread and, without --inside-locks, a call of a ReentrantLock,
    ReentrantReadWriteLock, Condition, Semaphore or CountDownLatch, putting into or taking from an ArrayBlockingQueue
    or LinkedBlockingQueue, and a ThreadPoolExecutor's handing out of tasks and shutting down.
  - The JDK's thread-safe classes see the latest write.
  - A sleep or a time-out of less than a second may end at any moment. The clock moves only then, and when it is read.
  - No reference is enqueued, and only one choice of identity hashes and random numbers is tried.

Exit status: 1 if there is a deadlock, a data race, an uncaught exception, a failing test, an exit status other than 0,
or a schedule that hangs while others end; otherwise 0 if the search is complete and 2 if it is not.

Examples:
  jvmspec explore examples/LostUpdate.java
  jvmspec explore -cp 'classes:lib/*' com.example.CounterTest#countsTwo")]
pub struct Args {
    /// Print a line of JSON for each outcome and race, and one to sum up
    #[arg(long)]
    json: bool,
    /// Go on after a finding, and list every outcome and race
    #[arg(long)]
    all: bool,
    /// Keep to sequential consistency: every read sees the latest write
    #[arg(long)]
    sequential: bool,
    /// Let a time-out of a second or more expire even while another thread can run
    #[arg(long)]
    early_timeouts: bool,
    /// Let a wait or park that the program calls end without cause
    #[arg(long)]
    spurious_wakeups: bool,
    /// A field, method, class or package whose races are meant, as in p.C.count. It may be given many times
    #[arg(long, value_name = "NAME")]
    allow_race: Vec<String>,
    /// The number of processors that the program is told of
    #[arg(long, value_name = "N", default_value_t = PROCESSORS, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_PROCESSORS)))]
    processors: u32,
    /// Switch threads after every access to memory, shared or not
    #[arg(long)]
    no_reduction: bool,
    /// Interleave the JDK's code for locks, conditions, semaphores, latches, blocking queues and thread pools too
    #[arg(long)]
    inside_locks: bool,
    /// Give up after this many states
    #[arg(long, value_name = "N", default_value_t = Options::default().max_states, value_parser = clap::value_parser!(u64).range(1..=1 << 28))]
    max_states: u64,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().max_time.as_secs())]
    max_time: u64,
    #[command(flatten)]
    program: ProgramArgs,
}

/// A program that cannot start would otherwise pass for one without a race.
fn ensure_main_class(mut vm: Vm) -> Result<()> {
    while vm.platform.main_class.is_none() && vm.steps < LAUNCH_STEPS {
        anyhow::ensure!(
            vm.ending.is_none(),
            "{}",
            String::from_utf8_lossy(&vm.host.stderr()).trim_start_matches("Error: ")
        );
        vm.run_until(vm.steps + 10_000);
    }
    Ok(())
}

/// Loads a program in the one way for which a schedule holds.
pub(super) fn load(args: &mut ProgramArgs) -> Result<(Jdk, Program)> {
    args.local_names = true;
    let (jdk, mut program) = args.load()?;
    run_tests_of(&mut program, &jdk)?;
    Ok((jdk, program))
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let (jdk, program) = load(&mut args.program)?;
    let mut host = program.sealed_host()?.with_live_stdin();
    host.keep_files();
    let vm = Vm::new(&jdk, program, host);
    ensure_main_class(vm.clone())?;
    let options = Options {
        reduction: !args.no_reduction,
        inside_locks: args.inside_locks,
        max_states: args.max_states,
        max_time: Duration::from_secs(args.max_time),
        weak: !args.sequential,
        all: args.all,
        early_timeouts: args.early_timeouts,
        spurious_wakeups: args.spurious_wakeups,
        processors: Some(args.processors),
        allowed_races: args.allow_race,
        ..Options::default()
    };
    let mut due = INTERVAL;
    let mut show = |Progress { elapsed, pass, states, outcomes }| {
        if elapsed >= due {
            due = elapsed + INTERVAL;
            let seconds = elapsed.as_secs();
            _ = writeln!(std::io::stderr(), "{seconds} s: pass {pass}, {states} states, {outcomes} outcomes");
        }
    };
    let report = explore(vm, &options, &mut show);
    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.json {
        report.json_lines().try_for_each(|line| writeln!(out, "{line}"))?;
    } else {
        write!(out, "{report}")?;
    }
    out.flush()?;
    Ok(ExitCode::from(if report.has_finding() { 1 } else { 2 * u8::from(report.limit.is_some()) }))
}
