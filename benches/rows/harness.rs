//! What the rows share: commands, their measurement, and the lines of the table.

use anyhow::{Context, Result, ensure};
use jvmspec::jdk::Jdk;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use wait4::Wait4;

/// What one command cost.
#[derive(Clone, Debug)]
pub struct Sample {
    /// User and system time, its children's included.
    pub seconds: f64,
    /// Peak resident memory.
    pub bytes: u64,
    /// What it printed.
    pub stdout: Vec<u8>,
}

impl Sample {
    /// The cost beyond that of `start_up`.
    pub fn minus(self, start_up: &Sample) -> Sample {
        Sample { seconds: (self.seconds - start_up.seconds).max(1e-6), ..self }
    }
}

/// The setting of a run.
pub struct Bench {
    /// The JDK that both sides use.
    pub jdk: Jdk,
    /// How many times their usual size the inputs are.
    pub scale: u32,
    /// How often a command runs.
    pub runs: u32,
    /// The working directory of every command, and so its class path. It is removed at the end.
    pub folder: tempfile::TempDir,
}

impl Bench {
    pub fn new(scale: u32, runs: u32) -> Result<Bench> {
        Ok(Bench { jdk: Jdk::locate(None)?, scale, runs, folder: tempfile::tempdir()? })
    }

    /// `jvmspec` with these arguments.
    pub fn jvmspec(&self, args: &[&str]) -> Command {
        self.command(Path::new(env!("CARGO_BIN_EXE_jvmspec")), args)
    }

    /// One of the JDK's tools with these arguments.
    pub fn tool(&self, name: &str, args: &[&str]) -> Command {
        self.command(&self.jdk.tool(name), args)
    }

    /// Any program with these arguments.
    pub fn command(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.folder).env("JAVA_HOME", &self.jdk.home).env_remove("CLASSPATH");
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        command
    }

    /// Compiles the project's files at `sources` for a Java release, into the working directory.
    pub fn compile(&self, release: &str, sources: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        let sources = sources.into_iter().map(|source| PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(source));
        once(self.tool("javac", &["--release", release, "-Xlint:-options", "-d", "."]).args(sources)).map(drop)
    }

    /// The fastest of several runs of a command, which must succeed.
    pub fn measure(&self, command: &mut Command) -> Result<Sample> {
        fastest(self.runs, command)
    }

    /// The same, for a command whose output is too large to keep.
    pub fn measure_unread(&self, command: &mut Command) -> Result<Sample> {
        fastest(self.runs, command.stdout(Stdio::null()))
    }
}

/// The fastest of so many runs of a command, which must succeed.
pub fn fastest(runs: u32, command: &mut Command) -> Result<Sample> {
    let samples = (0..runs).map(|_| once(command)).collect::<Result<Vec<_>>>()?;
    samples.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no run was asked for")
}

fn once(command: &mut Command) -> Result<Sample> {
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let mut stdout = Vec::new();
    child.stdout.take().map(|mut pipe| pipe.read_to_end(&mut stdout)).transpose()?;
    let used = child.wait4()?;
    // A race, or a crash of HotSpot's, is a finding and no failure.
    let searches = command.get_args().next().is_some_and(|first| first == "explore" || first == "fuzz");
    let has_found = searches && used.status.code() == Some(1);
    ensure!(used.status.success() || has_found, "{command:?} ended with {}", used.status);
    Ok(Sample { seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(), bytes: used.rusage.maxrss, stdout })
}

/// Prints one line of the table, and gives our time as a multiple of the peer's.
pub fn report(name: &str, ours: &Sample, peer: &Sample) -> f64 {
    let cost = |sample: &Sample| format!("{:9.1} ms {:6.1} MB", sample.seconds * 1e3, sample.bytes as f64 / 1e6);
    let ratio = ours.seconds / peer.seconds;
    println!("  {name:<14} jvmspec {}   peer {}   {ratio:6.2} times", cost(ours), cost(peer));
    ratio
}

/// Like [`report`], for two commands that must print the same.
pub fn compare(name: &str, ours: &Sample, peer: &Sample) -> Result<f64> {
    ensure!(ours.stdout == peer.stdout, "{name} prints one thing on jvmspec and another on its peer");
    Ok(report(name, ours, peer))
}

/// Prints the geometric mean of ratios.
pub fn report_mean(ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("  {:<81} {mean:6.2} times", "geometric mean");
}
