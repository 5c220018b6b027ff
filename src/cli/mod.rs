//! The command line: one thin module a command.

mod asm;
mod book;
mod cases;
mod check;
mod diff;
mod disasm;
mod explain;
mod explore;
mod lines;
mod run;
pub mod serve;
mod step;
mod trace;
mod verify;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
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
    Disasm(disasm::Args),
    Trace(trace::Args),
    Explore(explore::Args),
    Verify(verify::Args),
    Step(step::Args),
    Serve(serve::Args),
    Explain(explain::Args),
    Book(book::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words = crate::launch::arrange(&Cli::command(), words)
        .unwrap_or_else(|error| clap::Error::raw(clap::error::ErrorKind::Io, format!("{error:#}\n")).exit());
    let result = match Cli::parse_from(words).command {
        Command::Run(args) => run::run(args),
        Command::Asm(args) => asm::run(args),
        Command::Cases(args) => cases::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Disasm(args) => disasm::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Explore(args) => explore::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Step(args) => step::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Book(args) => book::run(args),
    };
    result.unwrap_or_else(|error| {
        // Whoever closed the pipe has read enough, and needs no message.
        if !error
            .chain()
            .filter_map(|cause| cause.downcast_ref())
            .any(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe)
        {
            let _ = writeln!(io::stderr(), "jvmspec: {error:#}");
        }
        ExitCode::from(2)
    })
}

/// Writes a whole file or leaves the old one, and makes its folder if need be. A device or a pipe is written to, and
/// never replaced.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> Result<()> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Ok(std::fs::write(path, bytes)?);
        }
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        file.write_all(bytes)?;
        Ok(file.persist(path).map(drop).map_err(|failure| failure.error)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A time limit on the command line.
fn seconds(text: &str) -> Result<std::time::Duration> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e7).contains(seconds));
    seconds.map(std::time::Duration::from_secs_f64).context("it must be a number of seconds from 0.001 to 10000000")
}
