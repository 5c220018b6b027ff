//! `./x bench [ROW]...`: measures jvmspec beside its peers, in one run.
//!
//! A row is a module with one function, listed in [`ROWS`].

mod applications;
mod assembler;
mod equiv;
mod explore;
mod fuzz;
mod harness;
mod hello;
mod jumps;
mod kernels;
mod library;
mod serve;
mod states;
mod stops;
mod traces;
mod verify;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use harness::Bench;
use std::process::Command;

/// A row's name, what it measures, and how.
type Row = (&'static str, &'static str, fn(&Bench) -> Result<()>);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("hello", "Hello World, beside `java`", hello::run),
    ("kernels", "Ten small programs, beside `java -Xint`, start-up subtracted", kernels::run),
    ("library", "Ten uses of the class library, beside `java -Xint`", library::run),
    ("applications", "`javac` and Rhino, beside `java -Xint`", applications::run),
    ("forks", "A tiny class in a fork of the booted state, beside a warm `java` with a fresh loader each", states::forks),
    ("copies", "Cloning and keeping states that have a large heap and a deep stack", states::copies),
    ("assembler", "`disasm` and `asm` of java.base, beside `javap`", assembler::run),
    ("explore", "All schedules of small programs, beside one run on `java`", explore::run),
    ("traces", "Writing a trace to a file and checking it, start-up subtracted", traces::run),
    ("fuzz", "A campaign against `java`, beside a process for each case", fuzz::run),
    ("verify", "Every class of the JDK, beside `java` loading and linking them", verify::run),
    ("equiv", "5,000 methods that were rewritten, beside `javac` compiling them", equiv::run),
    ("jumps", "`step` in a run of 100 million steps: the median and the worst of 100 jumps", jumps::run),
    ("stops", "`continue` with a condition or a watchpoint in a hot loop, beside `run`", stops::run),
    ("serve-steps", "1,000 steps with their state through `serve`, beside JDI with locals", serve::steps),
    ("serve-forks", "1,000 tiny classes defined and run through `serve`, beside a `java` each", serve::forks),
];

/// Measures processor time (user and system) and peak memory. Each time is the least of several runs.
#[derive(Parser)]
#[command(bin_name = "./x bench")]
struct Args {
    /// The rows to measure [default: all]
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|(name, about, _)| PossibleValue::new(name).help(about))))]
    rows: Vec<String>,
    /// Make each input this many times its usual size
    #[arg(long, default_value_t = 1)]
    scale: u32,
    /// How often each command runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let wanted = |row: &&Row| args.rows.is_empty() || args.rows.iter().any(|name| name == row.0);
    let rows = Vec::from_iter(ROWS.iter().filter(wanted));
    if let [(name, about, run)] = rows[..] {
        let bench = Bench::new(args.scale, args.runs)?;
        println!("\n{name}: {about} (JDK {}, scale {}, least of {} runs)", bench.jdk.version, args.scale, args.runs);
        return run(&bench);
    }
    // A child's peak memory starts from its parent's, so each row has a process of its own.
    for (name, ..) in rows {
        let options = [format!("--scale={}", args.scale), format!("--runs={}", args.runs)];
        ensure!(
            Command::new(std::env::current_exe()?).arg(name).args(options).status()?.success(),
            "{name} has failed"
        );
    }
    Ok(())
}
