//! What it costs that the state is a value, through the library and in this process.

use crate::harness::{Bench, Sample, report};
use anyhow::{Context, Result, ensure};
use jvmspec::jdk::Vm;
use jvmspec::launch::ProgramArgs;
use jvmspec::model::machine::Ending;
use rustix::time::{ClockId, clock_gettime};

fn booted(bench: &Bench, words: &[&str]) -> Result<Vm> {
    let class_path = ["-cp", bench.folder.path().to_str().context("the temporary folder has no name")?];
    let (_, program) = ProgramArgs::new(class_path.iter().chain(words).copied())?.load()?;
    let mut vm = Vm::sealed(&bench.jdk, program)?;
    ensure!(vm.boot(), "the JDK does not start");
    Ok(vm)
}

fn resident_bytes() -> Result<u64> {
    let statm = std::fs::read_to_string("/proc/self/statm")?;
    Ok(statm.split(' ').nth(1).context("statm has no second field")?.parse::<u64>()? * 4096)
}

/// The least processor time that `job` takes this thread.
fn seconds(runs: u32, mut job: impl FnMut() -> Result<()>) -> Result<f64> {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    };
    (0..runs).try_fold(f64::MAX, |least, _| {
        let start = now();
        job().map(|()| least.min(now() - start))
    })
}

/// A million live objects and 5,000 frames: a clone with the step after it, and keeping 100,000 states.
pub fn copies(bench: &Bench) -> Result<()> {
    const STATES: usize = 100_000;
    bench.compile("8", ["benches/programs/Crowded.java"])?;
    let mut vm = booted(bench, &["Crowded", &(1_000_000 * bench.scale).to_string()])?;
    vm.run_watching(u64::MAX, Some(&|m, method| method.is_declared() && m.signature(method).0 == "work"));
    ensure!(vm.thread.frames.depth() > 5_000, "the program has not come to its work");
    let (mut kept, before) = (Vec::with_capacity(STATES), resident_bytes()?);
    let time = seconds(1, || {
        for _ in 0..STATES {
            kept.push(vm.clone());
            vm.step();
        }
        Ok(())
    })?;
    let megabytes = (resident_bytes()? - before) as f64 / 1e6;
    println!(
        "  a clone and a step: {:.2} µs; {STATES} successive states: {megabytes:.0} MB",
        time * 1e6 / STATES as f64
    );
    Ok(())
}

/// Defining, verifying and running a tiny class in a fork of the booted state. The peer's warm-up is subtracted.
pub fn forks(bench: &Bench) -> Result<()> {
    let count = 200_000 * bench.scale;
    bench.compile("8", ["benches/programs/Tiny.java", "benches/programs/FreshLoaders.java"])?;
    let (start, bytes) = (booted(bench, &["Tiny"])?, std::fs::read(bench.folder.path().join("Tiny.class"))?);
    let seconds = seconds(bench.runs, || {
        (0..count).try_for_each(|_| {
            let mut vm = start.clone();
            vm.set_classes("Tiny", [("Tiny".into(), bytes.clone())].into());
            vm.run();
            ensure!(vm.ending.as_deref() == Some(&Ending::Exit(0)), "Tiny has failed");
            Ok(())
        })
    })?;
    let peer = |count: u32| {
        let flags = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "FreshLoaders", &count.to_string()];
        bench.measure(&mut bench.tool("java", &flags))
    };
    let peer = peer(count + 50_000)?.minus(&peer(50_000)?);
    report("Tiny", &Sample { seconds, bytes: resident_bytes()?, stdout: Vec::new() }, &peer);
    println!("  a second: jvmspec {:.0}, peer {:.0}", f64::from(count) / seconds, f64::from(count) / peer.seconds);
    Ok(())
}
