//! `disasm` of all of `java.base` beside `javap`, and `asm` of that text, with its frames and without.

use crate::harness::{Bench, report};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    let classes = bench.jdk.image.classes("java.base");
    let mut javap = bench.tool("javap", &["-p", "-v", "--module", "java.base"]);
    let peer = bench.measure_unread(javap.args(&classes))?;
    report("disasm", &bench.measure_unread(&mut bench.jvmspec(&["disasm", "java.base"]))?, &peer);
    for (name, flags) in [("frames given", &[][..]), ("frames computed", &["--no-frames"])] {
        bench.measure(bench.jvmspec(&["disasm", "-d", "text", "java.base"]).args(flags))?;
        let mut asm = bench.jvmspec(&["asm", "-d", "assembled"]);
        let sample = bench.measure(asm.args(classes.iter().map(|class| format!("text/{class}.j"))))?;
        let rate = classes.len() as f64 / sample.seconds;
        println!(
            "  asm, {name}: {:.2} s, {:.0} MB, {rate:.0} classes a second",
            sample.seconds,
            sample.bytes as f64 / 1e6
        );
    }
    Ok(())
}
