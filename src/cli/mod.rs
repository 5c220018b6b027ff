//! The command line: one thin module a command.

use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

/// The Java Virtual Machine Specification as a program.
#[derive(Parser)]
#[command(name = "jvmspec", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words = crate::launch::arrange(&Cli::command(), words)
        .unwrap_or_else(|error| clap::Error::raw(clap::error::ErrorKind::Io, format!("{error:#}\n")).exit());
    match Cli::try_parse_from(words) {
        Ok(cli) => match cli.command {},
        Err(error) => error.exit(),
    }
}
