//! The command line: one thin module a command.

mod asm;
mod book;
mod cases;
mod check;
mod classes;
mod completions;
mod diff;
mod disasm;
mod equiv;
mod explain;
mod explore;
mod fuzz;
mod link;
mod profile;
mod reduce;
mod run;
mod serve;
mod step;
mod trace;
mod verify;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// The Java Virtual Machine Specification as a program.
#[derive(Parser)]
#[command(name = "jvmspec", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Asm(asm::Args),
    Cases(cases::Args),
    Check(check::Args),
    Diff(diff::Args),
    Profile(profile::Args),
    Fuzz(fuzz::Args),
    Reduce(reduce::Args),
    Disasm(disasm::Args),
    Trace(trace::Args),
    Explore(explore::Args),
    Verify(verify::Args),
    Equiv(equiv::Args),
    Link(link::Args),
    Step(step::Args),
    Serve(serve::Args),
    Explain(explain::Args),
    Book(book::Args),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let words = crate::launch::arrange(&Cli::command(), std::env::args_os().collect()).unwrap_or_else(|error| {
        complain(format!("{error:#}"));
        std::process::exit(2)
    });
    let result = match Cli::parse_from(words).command {
        Command::Run(args) => run::run(args),
        Command::Asm(args) => asm::run(args),
        Command::Cases(args) => cases::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Reduce(args) => reduce::run(args),
        Command::Disasm(args) => disasm::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Explore(args) => explore::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Equiv(args) => equiv::run(args),
        Command::Link(args) => link::run(args),
        Command::Step(args) => step::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Book(args) => book::run(args),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| {
        match error.chain().find_map(|cause| cause.downcast_ref().map(io::Error::kind)) {
            // Whoever closed the pipe has read enough, and needs no message.
            Some(io::ErrorKind::BrokenPipe) => {}
            Some(io::ErrorKind::StorageFull) if error.chain().len() == 1 => {
                complain(format!("cannot write the output: {error}"));
            }
            _ => complain(format!("{error:#}")),
        }
        ExitCode::from(2)
    })
}

/// Prints lines on standard error, with control characters escaped. If that is closed or full, nobody can be told.
pub(crate) fn tell(text: impl Display) {
    _ = io::stderr().write_all(crate::jdk::report::printable(text).as_bytes());
}

/// Says on standard error what is wrong.
pub(crate) fn complain(message: impl Display) {
    tell(format!("jvmspec: {}\n", message.to_string().trim_end()));
}

/// Gives a function that says whether Ctrl-C or `SIGTERM` has come. A second Ctrl-C ends the process at once.
fn catch_interrupt() -> Result<impl Fn() -> bool + Sync> {
    use signal_hook::{consts, flag};
    let has_come = std::sync::Arc::default();
    flag::register_conditional_default(consts::SIGINT, std::sync::Arc::clone(&has_come))?;
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, has_come.clone())?;
    }
    Ok(move || has_come.load(std::sync::atomic::Ordering::Relaxed))
}

/// The limit on the memory of another VM.
#[derive(clap::Args)]
struct MemoryArg {
    /// Stop a VM that has more than this in memory, such as 512m
    #[arg(long, value_name = "SIZE", default_value = "4g", value_parser = size)]
    memory: u64,
}

impl MemoryArg {
    fn limits(&self, time: std::time::Duration) -> crate::vm::Limits {
        crate::vm::Limits { time, memory: self.memory, ..Default::default() }
    }
}

fn size(text: &str) -> Result<u64> {
    let size = crate::launch::options::parse_size(text).filter(|&size| size >= 1 << 20);
    size.context("it must be a size of at least 1m, such as 512m or 8g")
}

/// A time limit on the command line.
fn seconds(text: &str) -> Result<std::time::Duration> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e7).contains(seconds));
    seconds.map(std::time::Duration::from_secs_f64).context("it must be a number of seconds from 0.001 to 10000000")
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let mut commands: Vec<_> = Cli::command().get_subcommands().cloned().collect();
    while let Some(mut command) = commands.pop() {
        let (name, help) = (command.get_name().to_owned(), command.render_long_help().to_string());
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.lines().any(|line| line.contains("jvmspec ") && line.contains(&name)), "{name}: {help}");
        commands.extend(command.get_subcommands().filter(|each| each.get_name() != "help").cloned());
    }
}
