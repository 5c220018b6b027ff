//! Traces: writing one from the model and checking it, at two lengths, so that growth in memory shows.

use crate::harness::{Bench, Sample};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("8", ["benches/kernels/Trees.java", "benches/kernels/Orbit.java"])?;
    for kernel in ["Trees", "Orbit"] {
        let measure = |steps: u32| -> Result<[Sample; 2]> {
            let write = ["trace", "-o", "trace.jsonl", "--max-steps", &steps.to_string(), kernel, "1000000"];
            let written = bench.measure(bench.jvmspec(&write).stderr(std::process::Stdio::null()))?;
            Ok([written, bench.measure(&mut bench.jvmspec(&["check", "trace.jsonl"]))?])
        };
        let start_up = measure(1)?;
        for steps in [1_000_000, 8_000_000].map(|steps| steps * bench.scale) {
            for ((name, sample), start_up) in ["write", "check"].iter().zip(measure(steps)?).zip(&start_up) {
                let Sample { seconds, bytes, .. } = sample.minus(start_up);
                let (rate, size) = (f64::from(steps) / seconds / 1e6, bytes as f64 / 1e6);
                println!("  {name} {kernel}  {steps:>9} steps  {rate:5.1} million a second  {size:6.1} MB");
            }
        }
    }
    Ok(())
}
