//! `jvmspec explore`.

use crate::explore::{Options, Progress, explore};
use crate::jdk::Vm;
use crate::launch::ProgramArgs;
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The time between two lines of progress.
const INTERVAL: Duration = Duration::from_secs(3);

/// More steps than the JDK takes to start and find the main class.
const LAUNCH_STEPS: u64 = 100_000_000;

/// Run a small concurrent program under all interleavings: list its outcomes, deadlocks and data races
#[derive(clap::Args)]
#[command(after_help = "\
A complete search has every outcome of every sequentially consistent run, given these assumptions:
  - Loading, linking and initializing the JDK's classes have no effect that the program can see.
  - These are atomic until they wait or call the program: a native method, a call of a PrintStream or of String.format,
    making, starting, joining, interrupting or ending a thread and, without --inside-locks, a call of a ReentrantLock,
    ReentrantReadWriteLock, Condition, Semaphore or CountDownLatch, and putting into or taking from an
    ArrayBlockingQueue or LinkedBlockingQueue.
  - A sleep or timed wait may end at any moment. The clock moves only then, and when the program reads it.
  - No thread wakes without cause, no reference is enqueued, and only one choice of identity hashes and random
    numbers is tried.

Exit status: 1 if there is a deadlock, a data race, an uncaught exception or a schedule that hangs while others end;
otherwise 0 if the search is complete and 2 if it is not.

Example:
  jvmspec explore examples/LostUpdate.java")]
pub struct Args {
    /// Print a line of JSON for each outcome and race, and one to sum up
    #[arg(long)]
    json: bool,
    /// Switch threads after every access to memory, shared or not
    #[arg(long)]
    no_reduction: bool,
    /// Interleave the JDK's code for locks, conditions, semaphores, latches and blocking queues too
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

pub fn run(mut args: Args) -> Result<ExitCode> {
    // As `step` does, so that a schedule means the same there.
    args.program.local_names = true;
    let (jdk, program) = args.program.load()?;
    let mut host = program.sealed_host()?.with_live_stdin();
    host.keep_files();
    let vm = Vm::new(&jdk, program, host);
    ensure_main_class(vm.clone())?;
    let options = Options {
        reduction: !args.no_reduction,
        inside_locks: args.inside_locks,
        max_states: args.max_states,
        max_time: Duration::from_secs(args.max_time),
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
