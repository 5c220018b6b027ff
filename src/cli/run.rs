//! `jvmspec run`.

use crate::explore::Schedule;
use crate::files::Inputs;
use crate::host::{Echo, RealHost};
use crate::init_report::InitReport;
use crate::jdk::{Vm, report};
use crate::launch::{ProgramArgs, WithSources};
use crate::model::classfile::ClassFile;
use crate::model::machine::Choices;
use rustix::process::{Resource, getrlimit};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

/// Run a program on the model, as `java` would
#[derive(clap::Args)]
#[command(after_help = "\
The exit status is the program's, or 70 if the machine is stuck, 71 if the program needs something unsupported,
72 for a deadlock, 73 if --max-steps are spent.

Example:
  jvmspec run -cp lib/app.jar -ea com.example.Main input.txt")]
pub struct Args {
    /// Print the number of steps, classes and threads, and the time, on standard error
    #[arg(long)]
    stats: bool,
    /// Print on standard error how the program's classes were initialized, with cycles and fields read too early
    #[arg(long)]
    init_report: bool,
    /// Write the class files that could not be defined or verified into this folder
    #[arg(long, value_name = "DIR")]
    dump_refused: Option<PathBuf>,
    /// Run the threads in an order that `jvmspec explore` has printed. The program then changes no file
    #[arg(long, conflicts_with_all = ["stats", "init_report", "dump_refused"])]
    schedule: Option<Schedule>,
    #[command(flatten)]
    program: ProgramArgs,
}

/// The default size of the heap under a `ulimit -v` that is too low for the usual one. A collection needs twice as much.
fn affordable_heap() -> Option<u64> {
    getrlimit(Resource::As).current.map(|limit| limit / 4).filter(|&size| size < Choices::default().heap_size)
}

/// Names each file after its class, and numbers those that share a name.
fn dump<H>(vm: &Vm<H>, inputs: &Inputs, folder: &Path) -> anyhow::Result<()> {
    let mut counts = std::collections::HashMap::<_, u32>::new();
    for bytes in &vm.failures().refused {
        let class = ClassFile::parse(bytes.to_vec(), crate::verify::TRUSTED).map(|class| class.name().to_string());
        let name = format!("{:.50}", class.as_deref().unwrap_or("unreadable").rsplit('/').next().unwrap_or_default());
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let output =
            inputs.output(folder.join(if *count == 1 { name + ".class" } else { format!("{name}.{count}.class") }))?;
        output.save(bytes)?;
        super::complain(format!("a refused class is in {}", output.path().display()));
    }
    Ok(())
}

/// Runs under the sealed host, which is the only one on which steps repeat exactly.
fn replay(mut args: ProgramArgs, schedule: &Schedule) -> anyhow::Result<ExitCode> {
    const STRIDE: u64 = 1_000_000;
    let (jdk, program) = super::explore::load(&mut args)?;
    let (limit, host) = (program.options.max_steps.unwrap_or(u64::MAX), program.sealed_host()?.with_live_stdin());
    let (mut vm, mut echo) = (Vm::new(&jdk, program, host), Echo::default());
    schedule.install(&mut vm)?;
    while vm.ending.is_none() && vm.steps < limit {
        vm.run_until(limit.min(vm.steps + STRIDE));
        echo.show(&vm.host, &mut std::io::stdout(), &mut std::io::stderr())?;
    }
    report::explain(&vm).into_iter().for_each(super::complain);
    Ok(ExitCode::from(report::exit_status(&vm)))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(schedule) = &args.schedule {
        return replay(args.program, schedule);
    }
    let (jdk, mut program) = args.program.load()?;
    program.options.max_heap = program.options.max_heap.or_else(affordable_heap);
    let (mut on_disk, start) = (program.on_disk()?, Instant::now());
    let host = if program.options.seed.is_some() { RealHost::new().counting_steps() } else { RealHost::new() };
    let host = WithSources::new(host, &jdk, &mut on_disk.program)?;
    let mut vm = Vm::new(&jdk, on_disk.program.clone(), host);
    if args.init_report {
        super::tell(InitReport::run(&mut vm));
    } else {
        vm.run();
    }
    if let Some(explanation) = report::explain(&vm) {
        super::complain(explanation);
    }
    vm.fatal_failure().and_then(|failure| crate::link::explain(&vm, failure)).into_iter().for_each(super::complain);
    if let Some(folder) = &args.dump_refused {
        dump(&vm, &Inputs::of_process().and_program(&jdk, &program), folder)?;
    }
    if args.stats {
        let (classes, seconds) =
            (vm.classes().filter(|&class| vm.class(class).file.is_some()).count(), start.elapsed().as_secs_f64());
        let (steps, objects) = (vm.steps, vm.heap.last_identity());
        super::tell(format!(
            "{steps} steps in {seconds:.3} s ({:.0} million a second), {classes} classes, {objects} objects\n",
            steps as f64 / seconds / 1e6
        ));
    }
    let status = report::exit_status(&vm);
    // Freeing a large heap page by page would only delay the exit.
    std::mem::forget(vm);
    Ok(ExitCode::from(status))
}
