//! The speed of the rules. A kernel's start-up is what it costs with no rounds.

use crate::harness::{Bench, compare, report_mean};
use anyhow::Result;
use std::process::Command;

pub const KERNELS: [&str; 10] =
    ["Digits", "Fib", "Guards", "Matrix", "Orbit", "Shapes", "Sieve", "Streams", "Trees", "Words"];

const ROUNDS: u32 = 200;

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("8", KERNELS.map(|kernel| format!("benches/kernels/{kernel}.java")))?;
    let rounds = (ROUNDS * bench.scale).to_string();
    let without_start_up = |command: &dyn Fn(&str) -> Command| {
        anyhow::Ok(bench.measure(&mut command(&rounds))?.minus(&bench.measure(&mut command("0"))?))
    };
    let ratios = KERNELS.iter().map(|kernel| {
        let ours = without_start_up(&|rounds| bench.jvmspec(&["run", kernel, rounds]))?;
        compare(kernel, &ours, &without_start_up(&|rounds| bench.tool("java", &["-Xint", kernel, rounds]))?)
    });
    report_mean(&ratios.collect::<Result<Vec<_>>>()?);
    Ok(())
}
