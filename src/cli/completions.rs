//! `jvmspec completions`.

use clap::CommandFactory;
use std::io::Write;
use std::process::ExitCode;

/// Print the script that makes a shell complete jvmspec's commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(jvmspec completions bash)
  jvmspec completions fish > ~/.config/fish/completions/jvmspec.fish")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "jvmspec", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
