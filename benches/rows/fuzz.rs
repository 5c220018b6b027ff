//! Fuzzing: a campaign against HotSpot, beside a process for each case. The VM's processor time is included.

use crate::harness::{Bench, Sample, fastest, report};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    let cases = 50_000 * bench.scale;
    let vm = shell_words::quote(&bench.jdk.tool("java").to_string_lossy()).into_owned();
    // A second run would only resume the first.
    let ours = fastest(1, &mut bench.jvmspec(&["fuzz", "--vm", &vm, "--cases", &cases.to_string(), "-o", "campaign"]))?;
    bench.compile("17", ["examples/Hello.java"])?;
    let process = bench.measure(&mut bench.tool("java", &["Hello"]))?;
    report("one case", &Sample { seconds: ours.seconds / f64::from(cases), ..ours }, &process);
    println!("  {:.0} cases a second for each core", f64::from(cases) / ours.seconds);
    Ok(())
}
