//! Going back and jumping in a run of 100 million steps, through `jvmspec step`. No other debugger does it.

use crate::harness::Bench;
use crate::kernels::KERNELS;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use wait4::Wait4;

/// How many random steps are gone to.
const JUMPS: usize = 100;

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("8", KERNELS.map(|kernel| format!("benches/kernels/{kernel}.java")))?;
    KERNELS.iter().try_for_each(|kernel| measure(bench, kernel))
}

fn measure(bench: &Bench, kernel: &str) -> Result<()> {
    let mut command = bench.jvmspec(&["step", "--json", kernel, "100000"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let (mut answers, statistics) = (BufReader::new(output).lines(), format!("/proc/{}/schedstat", child.id()));
    let mut before = 0.0;
    // The milliseconds of processor time that a command takes. They are counted up when the process waits again.
    let mut time = |command: &str| {
        writeln!(input, "{command}")?;
        answers.next().context("no answer")??;
        std::thread::sleep(std::time::Duration::from_millis(2));
        let now = std::fs::read_to_string(&statistics)?.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6;
        anyhow::Ok(now - std::mem::replace(&mut before, now))
    };
    let steps = 100_000_000 * u64::from(bench.scale);
    let first = time(&format!("goto {steps}"))?;
    let (mut random, mut jumps, mut backs) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
    for _ in 0..JUMPS {
        jumps.push(time(&format!("goto {}", random.u64(5_000_000..steps)))?);
        backs.push(time("reverse-stepi")?);
    }
    time("quit")?;
    let [jump, back] = [jumps, backs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        format!("{:5.1} ms, worst {:5.1} ms", times[times.len() / 2], times[times.len() - 1])
    });
    let megabytes = child.wait4()?.rusage.maxrss as f64 / 1e6;
    println!("  {kernel:<8} first run {first:5.0} ms   jump {jump}   an instruction back {back}   {megabytes:4.0} MB");
    Ok(())
}
