//! A VM that is Rust code in this process.

use super::{Ending, Exit, Launcher, Limits, Output, Run};
use anyhow::{Context, Result};
use std::error::Error;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::time::Instant;

/// The size of the stack on which a subject runs, enough for an interpreter that recurses.
const STACK: usize = 256 << 20;

/// The exit status of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// A VM written in Rust, to be tested without a launcher. See [`crate::subject`].
///
/// Each run has a thread of its own, and several go on at once. A panic or an `Err` counts as a crash. A run that passes
/// the time limit is left behind, and its streams then fail. An overflow of the thread's stack ends the whole process.
pub trait Subject: Send + Sync + 'static {
    /// Runs `main` in a fresh VM.
    fn run(&self, job: &mut Job) -> Result<Ending, Box<dyn Error>>;
}

/// One program for a [`Subject`] to run.
pub struct Job {
    /// The folders that hold its classes.
    pub class_path: Vec<PathBuf>,
    /// The internal name of the class that has `main`, such as `p/Main`.
    pub main: String,
    /// The arguments of `main`.
    pub args: Vec<String>,
    /// Where `System.out` goes.
    pub stdout: Box<dyn Write + Send>,
    /// Where `System.err` and the VM's own messages go.
    pub stderr: Box<dyn Write + Send>,
    /// If there is one, a line for each step is wanted there, as `notes/traces.md` describes. A subject may ignore it.
    pub trace: Option<Box<dyn Write + Send>>,
}

impl Job {
    /// The job that `java` would do with these arguments, with this process's own streams. Other flags than `-cp` are
    /// passed over. The steps go to the file `trace`.
    pub fn new(args: impl IntoIterator<Item = impl AsRef<OsStr>>, trace: Option<&Path>) -> Result<Job> {
        let mut words = args.into_iter().map(|word| word.as_ref().to_owned()).peekable();
        let mut class_path = vec![PathBuf::from(".")];
        while let Some(flag) = words.next_if(|word| word.as_encoded_bytes().starts_with(b"-")) {
            if flag == "-cp" {
                class_path = std::env::split_paths(&words.next().unwrap_or_default()).collect();
            }
        }
        let mut words = words.map(|word| word.to_string_lossy().into_owned());
        let main = words.next().context("no main class is given")?.replace('.', "/");
        let trace = trace.map(File::create).transpose()?.map(|file| Box::new(BufWriter::new(file)) as _);
        Ok(Job {
            class_path,
            main,
            args: words.collect(),
            stdout: Box::new(io::stdout()),
            stderr: Box::new(io::stderr()),
            trace,
        })
    }

    /// The class file for an internal name, if a folder of the class path has it.
    pub fn class(&self, name: &str) -> Option<Vec<u8>> {
        self.class_path.iter().find_map(|folder| std::fs::read(folder.join(format!("{name}.class"))).ok())
    }
}

impl Launcher {
    /// A VM that runs in this process. It has no [`command`](Launcher::command).
    pub fn of_subject<S: Subject>(subject: S) -> Launcher {
        let text = std::any::type_name::<S>().to_owned();
        Launcher { words: vec![String::new()], text, trace: None, subject: Some(Shared(Arc::new(subject))) }
    }
}

/// A subject, which is equal only to itself.
#[derive(Clone)]
pub(super) struct Shared(Arc<dyn Subject>);

impl Shared {
    pub fn run(
        &self,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
        trace: Option<&Path>,
        limits: Limits,
    ) -> Result<Run> {
        let (start, streams) =
            (Instant::now(), [(); 2].map(|()| Arc::new(Mutex::new(Stream(Output::default(), limits.output)))));
        let [stdout, stderr] = streams.each_ref().map(|output| Box::new(Lent(Arc::downgrade(output))));
        let mut job = Job { stdout, stderr, ..Job::new(args, None)? };
        let file = trace.map(File::create).transpose()?.map(|file| Arc::new(Mutex::new(file)));
        job.trace = file.as_ref().map(|file| Box::new(BufWriter::new(Lent(Arc::downgrade(file)))) as _);
        let (subject, (sender, status)) = (self.0.clone(), mpsc::channel());
        std::thread::Builder::new().stack_size(STACK).spawn(move || sender.send(status_of(&*subject, job)))?;
        let exit = status.recv_timeout(limits.time).map_or(Exit::TimedOut, Exit::Status);
        let [stdout, stderr] =
            streams.map(|it| std::mem::take(&mut it.lock().unwrap_or_else(PoisonError::into_inner).0));
        Ok(Run { exit, stdout, stderr, time: start.elapsed() })
    }
}

/// Runs a job, and reports its ending as a launcher would.
fn status_of(subject: &dyn Subject, mut job: Job) -> i32 {
    let (status, report) = match catch_unwind(AssertUnwindSafe(|| subject.run(&mut job))) {
        Ok(Ok(Ending::Exit(status))) => return status,
        Ok(Ok(Ending::Uncaught(class))) => (1, format!("Exception in thread \"main\" {class}")),
        Ok(Err(error)) => (PANICKED, format!("the subject panicked at an error: {error}")),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            (PANICKED, format!("the subject panicked at: {}", message.unwrap_or_default()))
        }
    };
    _ = writeln!(job.stderr, "{report}");
    status
}

/// Where a subject writes, for as long as the run is waited for.
struct Lent<W>(Weak<Mutex<W>>);

impl<W: Write> Write for Lent<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.upgrade().ok_or(io::ErrorKind::BrokenPipe)?.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a subject has printed, and how much of it is kept.
struct Stream(Output, usize);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.add(bytes, self.1);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Subject")
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Shared) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shared {}
