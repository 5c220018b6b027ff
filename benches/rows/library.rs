//! Programs that spend their time in the class library, start-up included.

use crate::harness::{Bench, compare, report_mean};
use anyhow::Result;

const PARTS: [&str; 10] =
    ["Buffers", "Dates", "Decimals", "Digests", "Formats", "Futures", "Groups", "Queues", "Scanning", "Serial"];

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("17", ["benches/programs/Library.java"])?;
    let rounds = (200 * bench.scale).to_string();
    let ratios = PARTS.iter().map(|part| {
        let ours = bench.measure(&mut bench.jvmspec(&["run", "Library", part, &rounds]))?;
        compare(part, &ours, &bench.measure(&mut bench.tool("java", &["-Xint", "Library", part, &rounds]))?)
    });
    report_mean(&ratios.collect::<Result<Vec<_>>>()?);
    Ok(())
}
