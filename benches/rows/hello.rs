//! Start-up: Hello World from its class file, with each side's default flags.

use crate::harness::{Bench, compare, fastest};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("8", ["examples/Hello.java"])?;
    let runs = 10 * bench.runs;
    let ours = fastest(runs, &mut bench.jvmspec(&["run", "Hello"]))?;
    compare("Hello", &ours, &fastest(runs, &mut bench.tool("java", &["Hello"]))?).map(drop)
}
