//! Two real applications, start-up included: `javac` on the kernels' sources, and Rhino's interpreter on a script.

use crate::harness::{Bench, compare};
use anyhow::{Result, ensure};
use std::path::Path;

const RHINO: &str = "/usr/share/java/rhino.jar";

pub fn run(bench: &Bench) -> Result<()> {
    let kernels = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/kernels"))?;
    let sources = kernels.map(|entry| Ok(entry?.path().display().to_string())).collect::<Result<Vec<String>>>()?;
    let mut javac = vec!["-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", "compiled"];
    javac.extend(sources.iter().map(String::as_str));
    both(bench, "javac", &javac)?;

    ensure!(Path::new(RHINO).exists(), "{RHINO} is missing: on Debian and Ubuntu, apt-get install librhino-java");
    let script = format!(
        "var seen = {{}}; for (var i = 0; i < {}; i++) {{ var key = 'k' + i * i % 101; seen[key] = (seen[key] || 0) + 1 }}
         print(JSON.stringify(Object.keys(seen).sort().map(key => seen[key])))",
        20_000 * bench.scale
    );
    both(bench, "Rhino", &["-cp", RHINO, "org.mozilla.javascript.tools.shell.Main", "-opt", "-1", "-e", &script])
}

fn both(bench: &Bench, name: &str, args: &[&str]) -> Result<()> {
    let ours = bench.measure(bench.jvmspec(&["run"]).args(args))?;
    compare(name, &ours, &bench.measure(bench.tool("java", &["-Xint"]).args(args))?).map(drop)
}
