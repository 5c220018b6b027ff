//! `jvmspec serve`.

use crate::jdk::Jdk;
use crate::serve::Server;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

/// Answer JSON-RPC 2.0 requests about immutable states, a message a line on standard input and output
#[derive(clap::Args)]
#[command(after_help = r#"Methods: load, step, run, inspect, origin, set, switch, release, define, verify, asm.

Example:
  jvmspec serve <<'END'
  {"jsonrpc": "2.0", "id": 1, "method": "load", "params": {"classpath": ["classes"], "main": "Main", "args": []}}
  {"jsonrpc": "2.0", "id": 2, "method": "step", "params": {"state": 1, "count": 10}}
END"#)]
pub struct Args {
    /// The JDK [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
}

/// Answers until the input ends.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    Server::new(Jdk::locate(args.jdk.as_deref())?).converse(io::stdin().lock(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
