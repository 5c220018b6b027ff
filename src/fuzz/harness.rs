//! Running many cases in one process of another VM.

use super::driver::{self, MARK, driver};
use super::generate::{Case, MAIN};
use crate::launch::{Options, Program};
use crate::model::classfile::mutf8;
use crate::reduce::Files;
use crate::trace::format::{Ending, Outcome};
use crate::vm::{Exit, Launcher, Limits, Process, Scratch};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How many lines of a case are kept, and how many bytes of a line.
const KEPT: usize = 1000;

/// The time that a VM may take to start, beyond what it has for a case.
const START_UP: Duration = Duration::from_secs(30);

/// What became of a case on a VM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actual {
    /// It printed these lines. The last is the class of the exception that ended it, or is empty.
    Printed(Vec<String>),
    /// The process ended.
    Died,
    /// The time for a case ran out.
    Hung,
}

/// How cases reach a VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One process defines batch after batch, each in a new class loader.
    Loaders,
    /// Each batch is put on the class path of a new process. That needs no class loader and no reflection.
    ClassPath,
    /// Each case has a process of its own, and no driver. That needs nothing but what the case needs.
    Alone,
}

impl Mode {
    /// Every mode, from the quickest.
    pub const ALL: [Mode; 3] = [Mode::Loaders, Mode::ClassPath, Mode::Alone];
}

/// Says when to give up waiting.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A VM that takes batches of cases.
pub struct Harness {
    vm: Launcher,
    mode: Mode,
    timeout: Duration,
    running: Option<Running>,
}

/// A process of the VM.
struct Running {
    input: Sender<Vec<u8>>,
    /// The lines up to each of the driver's marks, and the one after.
    output: Receiver<Vec<String>>,
    _process: Process,
    _classes: Scratch,
}

/// Another harness for the same VM, with processes of its own.
impl Clone for Harness {
    fn clone(&self) -> Harness {
        Harness { vm: self.vm.clone(), running: None, ..*self }
    }
}

impl Harness {
    /// Finds the first of `modes` in which the VM runs one batch after another. A case may take `timeout`.
    pub fn probe(vm: &Launcher, modes: &[Mode], timeout: Duration, stop: Stop) -> Result<Harness> {
        for &mode in modes {
            let mut harness = Harness { vm: vm.clone(), mode, timeout, running: None };
            if mode != Mode::Alone && (harness.takes_batches(stop).unwrap_or(false) || stop()) {
                return Ok(harness);
            }
        }
        let limits = Limits { time: timeout + START_UP, ..Limits::default() };
        let run = vm.run(crate::profile::first_program()?.on_disk()?.program.java_args(), limits)?;
        let said = String::from_utf8_lossy(&run.stderr.bytes);
        let has_printed = run.exit == Exit::Status(0) && !run.stdout.bytes.is_empty();
        ensure!(
            has_printed,
            "`{vm}` cannot run a class that only prints a number: it {}\n{}",
            run.exit,
            said.trim_end()
        );
        ensure!(modes.contains(&Mode::Alone), "`{vm}` cannot take a batch of cases");
        Ok(Harness { vm: vm.clone(), mode: Mode::Alone, timeout, running: None })
    }

    /// Tries two batches whose cases have the same name. The first ends with an exception.
    fn takes_batches(&mut self, stop: Stop) -> Result<bool> {
        let throw = "new java/lang/Error\ndup\ninvokespecial java/lang/Error/<init>()V\nathrow";
        for (code, last) in [(throw, "java.lang.Error"), ("return", "")] {
            let text = format!(".class public c/Main\n.method public static main{MAIN}\n{code}\n.end method");
            let case = Case {
                main: "c/Main".into(),
                classes: crate::asm::assemble("Main.j", text, &())?.into_iter().collect(),
            };
            if !self.begin(&[&case], stop)? || self.next(self.timeout, stop) != Some(Actual::Printed(vec![last.into()]))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How cases reach the VM.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Runs cases in order, and fewer than all only if told to stop. After a crash or hang a new process takes the rest.
    /// A batch that does not start is run a case at a time.
    pub fn run(&mut self, cases: &[&Case], stop: Stop) -> Result<Vec<Actual>> {
        let mut results = Vec::with_capacity(cases.len());
        while results.len() < cases.len() && !stop() {
            let batch = compatible(&cases[results.len()..]);
            // What a process has run before may have killed it since.
            if self.mode == Mode::Alone || !self.begin(batch, stop)? && !self.begin(batch, stop)? {
                for case in batch.iter().take_while(|_| !stop()) {
                    results.push(self.alone(case)?);
                }
                continue;
            }
            for _ in batch {
                let Some(result) = self.next(self.timeout, stop) else { break };
                results.push(result);
                if self.running.is_none() {
                    break;
                }
            }
        }
        Ok(results)
    }

    /// Runs a case in a process of its own, and gives its lines as the driver would.
    fn alone(&self, case: &Case) -> Result<Actual> {
        let time = self.timeout + if self.mode == Mode::Alone { Duration::ZERO } else { START_UP };
        let limits = Limits { time, ..Limits::default() };
        let outcome = Outcome::from(&self.vm.run(case.program().on_disk()?.program.java_args(), limits)?);
        let last = match (outcome.ending, outcome.status) {
            (Ending::Timeout, _) => return Ok(Actual::Hung),
            (Ending::Uncaught, _) | (Ending::Exit, Some(0)) => outcome.exception.unwrap_or_default(),
            _ => return Ok(Actual::Died),
        };
        Ok(Actual::Printed(
            outcome.stdout.unwrap_or_default().lines().take(KEPT).map(str::to_owned).chain([last]).collect(),
        ))
    }

    /// Hands a batch to the VM, and says whether the driver has started.
    fn begin(&mut self, cases: &[&Case], stop: Stop) -> Result<bool> {
        let classes = batch(cases)?;
        if self.mode == Mode::ClassPath {
            self.running = Some(Running::start(&self.vm, driver::NAME, classes)?);
        } else {
            if self.running.is_none() {
                let harness = crate::asm::assemble("Harness.j", include_str!("Harness.j"), &())?;
                self.running = Some(Running::start(&self.vm, "FuzzHarness", harness.into_iter().collect())?);
            }
            self.running.iter().for_each(|running| _ = running.input.send(encode(&classes)));
        }
        Ok(matches!(self.next(self.timeout + START_UP, stop), Some(Actual::Printed(_))))
    }

    /// Waits for the driver's next mark. The process is ended unless that comes.
    fn next(&mut self, timeout: Duration, stop: Stop) -> Option<Actual> {
        let (running, start) = (self.running.take()?, Instant::now());
        while !stop() {
            match running.output.recv_timeout(Duration::from_millis(50)) {
                Ok(lines) => {
                    self.running = Some(running);
                    return Some(Actual::Printed(lines));
                }
                Err(RecvTimeoutError::Disconnected) => return Some(Actual::Died),
                Err(RecvTimeoutError::Timeout) if start.elapsed() >= timeout => return Some(Actual::Hung),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        None
    }
}

/// The first cases that have no name of a class in common. Only those made from a corpus can have one.
fn compatible<'a>(cases: &'a [&'a Case]) -> &'a [&'a Case] {
    let mut names = rustc_hash::FxHashSet::default();
    &cases[..cases.iter().take_while(|case| case.classes.keys().all(|name| names.insert(name))).count()]
}

fn batch(cases: &[&Case]) -> Result<Files> {
    let driver = driver(driver::NAME, cases.iter().map(|case| case.main.as_str()))?;
    Ok(cases.iter().flat_map(|case| case.classes.clone()).chain([(driver::NAME.into(), driver)]).collect())
}

/// A batch as `Harness.j` reads it.
fn encode(classes: &Files) -> Vec<u8> {
    let mut out = Vec::new();
    for (name, bytes) in classes {
        let name = mutf8::from_str(&name.replace('/', ".")).to_vec();
        out.push(1);
        out.extend((name.len() as u16).to_be_bytes().iter().chain(&name));
        out.extend((bytes.len() as u32).to_be_bytes());
        out.extend(bytes);
    }
    out.push(0);
    out
}

impl Running {
    /// Threads serve both pipes, so that a VM that hangs holds up nobody. They end with the process.
    fn start(vm: &Launcher, main: &str, classes: Files) -> Result<Running> {
        let folder = Scratch::new()?;
        Program::from_classes(Options::default(), main, classes).write_classes(folder.path())?;
        let mut command = vm.command(["-cp".as_ref(), folder.path().as_os_str(), main.as_ref()]);
        let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let (mut stdin, stdout) = process.child.stdin.take().zip(process.child.stdout.take()).context("no pipes")?;
        let ((input, batches), (cases, output)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        std::thread::spawn(move || batches.iter().try_for_each(|batch| stdin.write_all(&batch)));
        std::thread::spawn(move || read_cases(BufReader::new(stdout), &cases));
        Ok(Running { input, output, _process: process, _classes: folder })
    }
}

fn read_cases(mut stdout: impl BufRead, cases: &Sender<Vec<String>>) -> Option<()> {
    let mut next_line = || {
        let mut line = Vec::new();
        (&mut stdout).take(KEPT as u64).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\n', '\r']).to_owned())
    };
    let mut lines = Vec::new();
    loop {
        let line = next_line()?;
        if line.ends_with(MARK) {
            lines.push(next_line()?);
            cases.send(std::mem::take(&mut lines)).ok()?;
        } else if lines.len() < KEPT {
            lines.push(line);
        }
    }
}
