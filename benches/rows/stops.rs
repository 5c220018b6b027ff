//! `continue` to a stop in the last rounds of a hot loop.

use crate::harness::{Bench, fastest, report};
use anyhow::{Result, ensure};

const STOPS: [(&str, &str); 4] = [
    ("condition", "break 11 if i == 1"),
    ("rare write", "watch HotLoop.rare"),
    ("hot write", "watch HotLoop.round if round == 1"),
    ("component", "next\nwatch cells[1] if i == 1"),
];

pub fn run(bench: &Bench) -> Result<()> {
    let (source, scale) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs/HotLoop.java"), bench.scale.to_string());
    fastest(1, &mut bench.tool("javac", &["-g", "-d", ".", source]))?;
    let plain = bench.measure(&mut bench.jvmspec(&["run", "HotLoop", &scale]))?;
    for (name, commands) in STOPS {
        std::fs::write(bench.folder.path().join("commands"), format!("{commands}\ncontinue\nprint i\n"))?;
        let script = ["-c", r#"exec "$0" step HotLoop "$1" <commands"#, env!("CARGO_BIN_EXE_jvmspec"), &scale];
        let ours = bench.measure(&mut bench.command("sh".as_ref(), &script))?;
        ensure!(ours.stdout.ends_with(b"i = 1\n"), "`{commands}` has not stopped in the last round");
        report(name, &ours, &plain);
    }
    Ok(())
}
