//! `jvmspec serve`, with its requests read from a file. Each figure is for 1,000 items, start-up subtracted.

use crate::harness::{Bench, Sample, fastest, report};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// A class that computes a little, differs with `SEED`, and may do something at its `END`.
const TINY: &str = "
.bytecode 61.0
.class public Main
.method public static main([Ljava/lang/String;)V
    ldc SEED
    istore_1
Again:
    iload_1
    iconst_2
    idiv
    dup
    istore_1
    ifne Again
    END
    return
.end method
";

const PRINT: &str = "getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_1
    invokevirtual java/io/PrintStream/println(I)V";

/// What the server takes for `requests`, each of whose answers must hold `wanted`.
fn serve(bench: &Bench, requests: &[(&str, Value)], wanted: &str) -> Result<Sample> {
    let line =
        |(method, params): &(&str, Value)| json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    std::fs::write(
        bench.folder.path().join("requests"),
        requests.iter().map(|it| format!("{}\n", line(it))).collect::<String>(),
    )?;
    let script = ["-c", r#"exec "$0" serve <requests"#, env!("CARGO_BIN_EXE_jvmspec")];
    let sample = bench.measure(&mut bench.command("sh".as_ref(), &script))?;
    ensure!(memchr::memmem::find_iter(&sample.stdout, wanted).count() == requests.len(), "a request has failed");
    Ok(sample)
}

fn report_rates(name: &str, ours: (Sample, u32), peer: (Sample, u32)) {
    let [ours, peer] = [ours, peer].map(|(it, count)| Sample { seconds: it.seconds * 1e3 / f64::from(count), ..it });
    report(name, &ours, &peer);
    let (rate, peer_rate) = (1e3 / ours.seconds, 1e3 / peer.seconds);
    println!("  {:14} {rate:.0} a second, beside {peer_rate:.0}: {:.0} times as many", "", rate / peer_rate);
}

/// Steps with stack and locals, beside JDI's steps with locals. The peer's time is that of both its processes.
pub fn steps(bench: &Bench) -> Result<()> {
    let sources = ["benches/kernels/Sieve.java", "benches/peers/StepWithJdi.java"];
    let sources = sources.map(|source| format!("{}/{source}", env!("CARGO_MANIFEST_DIR")));
    fastest(1, bench.tool("javac", &["-g", "-d", "."]).args(sources))?;
    let (calls, peer_steps) = (1000 * bench.scale, 20_000 * bench.scale);
    let load = ("load", json!({"classpath": ["."], "main": "Sieve", "args": ["1000"]}));
    let steps = (1..=calls).map(|state| ("step", json!({"state": state, "count": 1000})));
    let requests: Vec<_> = [load].into_iter().chain(steps).collect();
    let ours = serve(bench, &requests, r#""state""#)?.minus(&serve(bench, &requests[..1], r#""state""#)?);
    let jdi = |steps: u32| fastest(1, &mut bench.tool("java", &["StepWithJdi", &steps.to_string(), "Sieve", "1000"]));
    report_rates("steps", (ours, calls * 1000), (jdi(peer_steps + 1)?.minus(&jdi(1)?), peer_steps));
    Ok(())
}

/// A tiny class defined, verified and run on its own fork, beside a `java` process for it.
pub fn forks(bench: &Bench) -> Result<()> {
    fork(bench, "silent", "")?;
    fork(bench, "printing", PRINT)
}

fn fork(bench: &Bench, name: &str, end: &str) -> Result<()> {
    let class = |seed: u32| {
        let source = TINY.replace("SEED", &seed.to_string()).replace("END", end);
        anyhow::Ok(jvmspec::asm::assemble("Main.j", source, &bench.jdk)?.remove(0).1)
    };
    let count = 20_000 * bench.scale;
    let requests = (0..=count).map(|seed| Ok(("define", json!({"classes": [BASE64_STANDARD.encode(class(seed)?)]}))));
    let (requests, wanted) = (requests.collect::<Result<Vec<_>>>()?, r#""verdict":"ok","outcome":{"ending":"exit""#);
    let ours = serve(bench, &requests, wanted)?.minus(&serve(bench, &requests[..1], wanted)?);
    std::fs::write(bench.folder.path().join("Main.class"), class(count)?)?;
    report_rates(name, (ours, count), (fastest(5 * bench.runs, &mut bench.tool("java", &["Main"]))?, 1));
    Ok(())
}
