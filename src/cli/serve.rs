//! `jvmspec serve`.

mod define;
mod events;
mod inspect;
mod methods;
mod rpc;

pub use methods::Server;

use super::lines::read_line;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// The most bytes of a request.
const LONGEST_LINE: usize = 32 << 20;

/// The most bytes that are passed over to reach the end of a line that was refused.
const LONGEST_SKIP: u64 = 1 << 30;

/// Answer JSON-RPC 2.0 requests about immutable states, a message a line on standard input and output
#[derive(clap::Args)]
#[command(after_help = r#"Methods: load, step, run, inspect, set, switch, release, define.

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
    let mut server = Server::new(crate::jdk::Jdk::locate(args.jdk.as_deref())?);
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let (mut line, mut out) = (Vec::new(), Vec::new());
    while let Some(is_whole) = read_line(&mut input, &mut line, LONGEST_LINE)? {
        if is_whole {
            server.answer(&line, &mut out);
        } else {
            rpc::refuse(&mut out, &format!("a line may have {} MiB", LONGEST_LINE >> 20));
        }
        io::stdout().write_all(&out)?;
        out.clear();
        if !is_whole {
            let skipped = input.by_ref().take(LONGEST_SKIP).skip_until(b'\n')? as u64;
            anyhow::ensure!(
                skipped < LONGEST_SKIP,
                "a line of the input has not ended after {} GiB",
                LONGEST_SKIP >> 30
            );
        }
    }
    Ok(ExitCode::SUCCESS)
}
