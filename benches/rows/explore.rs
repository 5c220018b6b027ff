//! Searching all schedules, beside one run of the same program on `java`.

use crate::harness::{Bench, report};
use anyhow::{Result, ensure};

/// A name, the program with its argument, and how many outcomes it has.
const PROGRAMS: [(&str, &[&str], usize); 5] = [
    ("LostUpdate", &["LostUpdate"], 3),
    ("Philosophers", &["Philosophers", "swapped"], 1),
    ("Peterson", &["Cases", "peterson"], 1),
    ("queue", &["Cases", "queue"], 3),
    ("executor", &["Cases", "executor"], 2),
];

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("17", ["examples/LostUpdate.java", "examples/Philosophers.java", "tests/it/explore/Cases.java"])?;
    for (name, program, outcomes) in PROGRAMS {
        let ours = bench.measure(&mut bench.jvmspec(&[&["explore", "--json"], program].concat()))?;
        let summary: serde_json::Value =
            serde_json::from_str(str::from_utf8(&ours.stdout)?.lines().last().unwrap_or_default())?;
        ensure!(summary["complete"] == true && summary["outcomes"] == outcomes, "{name} gives {summary}");
        report(name, &ours, &bench.measure(&mut bench.tool("java", program))?);
        println!("  {:<14} {} states", "", summary["states"]);
    }
    Ok(())
}
