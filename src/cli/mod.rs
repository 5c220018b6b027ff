//! The command line: one thin module a command.

use clap::{Parser, Subcommand};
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
    match Cli::try_parse() {
        Ok(cli) => match cli.command {},
        Err(error) => error.exit(),
    }
}
