//! Running another VM: with no shell, within limits, and leaving nothing behind.

mod ending;
mod memory;
mod subject;

pub use ending::Ending;
pub use jvmspec_runtime::process::{Process, Scratch};
pub use memory::Watch;
pub use subject::{Job, Subject};

use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fmt;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// The environment variable that names the file to which a VM may write its steps.
pub const TRACE_VARIABLE: &str = "JVMSPEC_TRACE";

/// A launcher that takes `java`'s arguments, such as `java -Xint`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launcher {
    text: String,
    words: Vec<String>,
    /// Where it is asked to write its steps.
    trace: Option<PathBuf>,
    /// What runs in place of a process.
    subject: Option<subject::Shared>,
}

/// Splits a command into words. Quotes and backslashes work as in a shell, and nothing is expanded.
impl std::str::FromStr for Launcher {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Launcher> {
        let words =
            shell_words::split(text).with_context(|| format!("cannot split the command {text:?} into words"))?;
        ensure!(!words.is_empty(), "the command for the VM is empty");
        Ok(Launcher { text: text.to_owned(), words, trace: None, subject: None })
    }
}

/// The command as it was given.
impl fmt::Display for Launcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Launcher {
    /// The launcher with these arguments after its own, and no standard input. Give it to [`run`] or [`Process::spawn`].
    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args(args).stdin(Stdio::null());
        command.envs(self.trace.iter().map(|file| (TRACE_VARIABLE, file)));
        command
    }

    /// Its command, with the whole path for each file or folder that it names in the working directory.
    pub fn for_any_folder(&self) -> String {
        let whole = |part: &str| {
            let name = part.trim_end_matches([':', '=']);
            let path = std::path::absolute(name).ok().filter(|path| path.exists() && !name.starts_with('/'));
            path.map_or(part.to_owned(), |path| path.display().to_string() + &part[name.len()..])
        };
        let words = self.words.iter().enumerate().map(|(place, word)| match place == 0 && !word.contains('/') {
            true => word.clone(),
            false => word.split_inclusive([':', '=']).map(whole).collect(),
        });
        let words: Vec<String> = words.collect();
        if words == self.words { self.text.clone() } else { shell_words::join(words) }
    }

    /// A hash of the files that its command names, which changes when one of them is rebuilt.
    pub fn build(&self) -> u64 {
        let launcher = self.words.first().and_then(|name| which::which(name).ok());
        let named = self.flags().iter().flat_map(|flag| flag.split([':', '='])).map(std::path::PathBuf::from);
        let files = launcher.into_iter().chain(named).filter(|path| path.is_file());
        let contents = files.filter_map(|path| std::fs::read(path).ok());
        contents.fold(0, |hash, bytes| xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, hash))
    }

    /// The words of its command after the first.
    pub fn flags(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Runs the launcher to its end with these arguments.
    pub fn run(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>, limits: Limits) -> Result<Run> {
        match &self.subject {
            Some(subject) => subject.run(args, self.trace.as_deref(), limits),
            None => run(self.command(args), limits),
        }
    }

    /// The same VM, asked to write its steps to a file.
    pub fn tracing_to(&self, file: PathBuf) -> Launcher {
        Launcher { trace: Some(file), ..self.clone() }
    }
}

/// What a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The time on the wall clock, after which the VM is killed.
    pub time: Duration,
    /// How many bytes are kept of each of standard output and standard error. The rest is read and dropped.
    pub output: usize,
    /// The bytes that its processes may have in memory, after which it is killed.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::from_secs(60), output: 8 << 20, memory: 4 << 30 }
    }
}

/// How a VM's process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By itself, with this status.
    Status(i32),
    /// Of this signal.
    Signal(i32),
    /// It was killed at the time limit.
    TimedOut,
    /// It was killed at the limit on memory.
    OverMemory,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Exit::Status(status) => write!(f, "exited with status {status}"),
            Exit::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(*signal).unwrap_or("unknown");
                write!(f, "died of signal {signal} ({name})")
            }
            Exit::OverMemory => f.write_str("was stopped at the limit on memory"),
            Exit::TimedOut => f.write_str("was stopped at the time limit"),
        }
    }
}

/// What a VM wrote to one stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The first bytes, up to the limit.
    pub bytes: Vec<u8>,
    /// Whether there were more.
    pub cut: bool,
}

impl Output {
    fn add(&mut self, bytes: &[u8], limit: usize) {
        let kept = bytes.len().min(limit - self.bytes.len());
        self.bytes.extend_from_slice(&bytes[..kept]);
        self.cut |= kept < bytes.len();
    }
}

/// A finished run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// Its standard output.
    pub stdout: Output,
    /// Its standard error.
    pub stderr: Output,
    /// How long it took on the wall clock.
    pub time: Duration,
}

impl Run {
    /// The last lines of standard error, or else of standard output, without the frames of stack traces.
    pub fn last_words(&self) -> String {
        let stream = if self.stderr.bytes.trim_ascii().is_empty() { &self.stdout } else { &self.stderr };
        last_words(&String::from_utf8_lossy(&stream.bytes))
    }

    /// The binary name of the class of the exception that ended `main`, as the VM reported it on standard error. That
    /// includes an error that kept the launcher from loading or linking the main class.
    pub fn uncaught(&self) -> Option<String> {
        matches!(self.exit, Exit::Status(status) if status != 0).then_some(())?;
        let stderr = String::from_utf8_lossy(&self.stderr.bytes);
        let in_main = stderr.rsplit_once("Exception in thread \"main\" ").map(|(_, report)| report);
        let at_launch = || {
            let (_, cause) =
                stderr[stderr.find("Error: ")?..].split_once('\n').filter(|(first, _)| first.contains("main class"))?;
            Some(cause.trim_start().trim_start_matches("Caused by: "))
        };
        let name = in_main.or_else(at_launch)?.split([':', '\r', '\n']).next()?.trim();
        (!name.is_empty() && !name.contains(' ')).then(|| name.replace('/', "."))
    }
}

/// The last three lines of a text that say something, each cut to the width of two lines of a terminal.
pub fn last_words(text: &str) -> String {
    let is_noise = |line: &&str| ["at ", "... ", "note: run with"].iter().any(|start| line.starts_with(start));
    let lines = text.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric) && !is_noise(line));
    let lines: Vec<_> = lines.map(|line| &line[..line.floor_char_boundary(200)]).collect();
    lines[lines.len().saturating_sub(3)..].join("\n")
}

/// Runs a command to its end, then kills whatever it started.
pub fn run(mut command: Command, limits: Limits) -> Result<Run> {
    let start = Instant::now();
    let mut process = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let stdout = Collector::start(process.child.stdout.take().context("no standard output")?, limits.output);
    let stderr = Collector::start(process.child.stderr.take().context("no standard error")?, limits.output);
    let watch = Watch::start(&process.child, limits.memory);
    let exit = match process.wait(limits.time)? {
        Some(status) => status.code().map_or(Exit::Signal(status.signal().unwrap_or(0)), Exit::Status),
        None => Exit::TimedOut,
    };
    let (time, exit) = (start.elapsed(), if watch.finish() { Exit::OverMemory } else { exit });
    drop(process);
    Ok(Run { exit, stdout: stdout.finish(), stderr: stderr.finish(), time })
}

/// Reads a stream on a thread of its own, so that the VM never waits for us.
struct Collector {
    output: Arc<Mutex<Output>>,
    ended: mpsc::Receiver<()>,
}

impl Collector {
    /// How long to wait for the end of a stream that some process outside the VM's group still holds open.
    const GRACE: Duration = Duration::from_secs(5);

    fn start(mut stream: impl Read + Send + 'static, limit: usize) -> Collector {
        let (output, (ending, ended)) = (Arc::new(Mutex::new(Output::default())), mpsc::channel());
        let shared = Arc::downgrade(&output);
        std::thread::spawn(move || {
            let (_ending, mut chunk) = (ending, vec![0; 64 << 10]);
            while let (Ok(length @ 1..), Some(output)) = (stream.read(&mut chunk), shared.upgrade()) {
                output.lock().unwrap_or_else(PoisonError::into_inner).add(&chunk[..length], limit);
            }
        });
        Collector { output, ended }
    }

    fn finish(self) -> Output {
        let _ = self.ended.recv_timeout(Self::GRACE);
        std::mem::take(&mut self.output.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests;
