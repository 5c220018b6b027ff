//! Recording a trace on another VM, which writes the steps itself or runs a copy of the program that calls a logger.

mod copy;
mod log;
mod logger;
mod own;
mod probes;
mod rewrite;

use super::format::{Ending, Header, MAX_STDOUT, Outcome, Writer};
use crate::classpath::{ClassPath, Entry};
use crate::jdk::Jdk;
use crate::launch::{Main, Program, program::MEMORY_FOLDER};
use crate::vm::{self, Exit, Launcher, Limits, Run, Scratch};
use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::Stdio;

/// How many steps are recorded, unless the program's `--max-steps` says otherwise.
pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

/// How many steps the logger writes one by one before it starts to buffer them.
const UNBUFFERED_STEPS: i32 = 20_000;

/// How to record one program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// What the VM may use.
    pub limits: Limits,
    /// Write each step as it is taken, so that a long run that crashes or hangs loses none of its last. It is slower.
    pub unbuffered: bool,
    /// Let the program read our standard input, unless that is a terminal.
    pub stdin: bool,
}

impl Options {
    fn run(&self, vm: &Launcher, args: Vec<String>) -> Result<Run> {
        if !self.stdin || std::io::stdin().is_terminal() {
            return vm.run(args, self.limits);
        }
        let mut command = vm.command(args);
        command.stdin(Stdio::inherit());
        vm::run(command, self.limits)
    }
}

/// What was recorded.
#[derive(Debug)]
pub struct Recording {
    /// The trace's first line.
    pub header: Header,
    /// The number of steps.
    pub steps: u64,
    /// The trace's last line.
    pub outcome: Outcome,
    /// The VM's run, with its standard streams.
    pub run: Run,
}

/// A VM that has been found to write its own steps or to run the logger. One serves any number of programs, on any thread.
#[derive(Clone, Debug)]
pub struct Recorder {
    vm: Launcher,
    name: String,
    form: Form,
}

/// How a VM's steps are had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// It writes them itself.
    Own,
    /// From the logger.
    Full,
    /// From a logger that does without threads, weak references and the boot class path.
    Plain,
}

impl Recorder {
    /// Asks a VM for its own steps. If it writes none, tries the logger on it: in full, and then in its plain form.
    pub fn new(vm: &Launcher, limits: Limits) -> Result<Recorder> {
        let mut recorder = Recorder { vm: vm.clone(), name: vm.to_string(), form: Form::Own };
        if own::is_written_by(vm, limits)? {
            return Ok(recorder);
        }
        recorder.form = Form::Full;
        loop {
            let Err(run) = recorder.introduce(limits)? else { return Ok(recorder) };
            if std::mem::replace(&mut recorder.form, Form::Plain) == Form::Plain || run.exit == Exit::TimedOut {
                let said = run.stderr.bytes.lines().take(3);
                let said: String =
                    said.map(|line| format!("\n  {}", line.as_bstr().to_string().escape_debug())).collect();
                bail!("`{vm}` cannot run the logger that recording needs: it {}{said}\n{}", run.exit, own::SUGGESTION);
            }
        }
    }

    /// The name and version that the VM gives itself, or else its command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs the logger's own `main` and learns the VM's name, or gives back the run that failed.
    fn introduce(&mut self, limits: Limits) -> Result<Result<(), Run>> {
        let scratch = Scratch::new()?;
        let (folder, log) = (scratch.path().to_string_lossy(), &scratch.path().join("log"));
        logger::write(
            scratch.path(),
            &logger::Settings { log, limit: i32::MAX, full: self.form == Form::Full, sorts: false, buffer_from: 0 },
            [],
        )?;
        let args = ["-cp", &folder, &logger::NAME.replace('/', ".")].map(str::to_owned);
        let run = self.vm.run(self.boot_flag(scratch.path()).into_iter().chain(args), limits)?;
        let record = std::fs::read(log).unwrap_or_default();
        let ints: Vec<_> = record.as_chunks().0.iter().map(|int| u32::from_be_bytes(*int)).collect();
        let (Exit::Status(0), [_, 0, 0, 1, _, 1, _, name @ ..]) = (run.exit, &ints[..]) else { return Ok(Err(run)) };
        let name: String = name.iter().filter_map(|&unit| char::from_u32(unit)).collect();
        if !name.trim().is_empty() {
            self.name = name.trim().into();
        }
        Ok(Ok(()))
    }

    /// On the boot class path, the logger is one and the same class for every class loader.
    fn boot_flag(&self, folder: &Path) -> Option<String> {
        (self.form == Form::Full).then(|| format!("-Xbootclasspath/a:{}", folder.display()))
    }

    /// Runs a program, then writes its trace. A VM that crashes or hangs still gives a whole trace, which says so.
    pub fn record(&self, jdk: &Jdk, program: &Program, options: Options, sink: impl Write) -> Result<Recording> {
        if self.form == Form::Own {
            return own::record(&self.vm, jdk, program, options, sink);
        }
        let scratch = Scratch::new()?;
        let (folder, log) = (&scratch.path().join("logger"), &scratch.path().join("log"));
        let (mut copy, classes) = rewritten(jdk, program, scratch.path())?;
        let max_steps = program.options.max_steps.unwrap_or(DEFAULT_MAX_STEPS).min(i32::MAX as u64 - 1);
        let (full, sorts) = (self.form == Form::Full, classes.iter().flatten().any(|class| class.sorts_members));
        let buffer_from = if !full || options.unbuffered { 0 } else { UNBUFFERED_STEPS };
        let settings = logger::Settings { log, limit: max_steps as i32 + 1, full, sorts, buffer_from };
        let shapes: BTreeSet<_> = classes.iter().flatten().flat_map(|class| class.shapes.iter().copied()).collect();
        logger::write(folder, &settings, shapes)?;
        File::create(log).context("cannot make the log")?;

        copy.class_path.push(folder.to_string_lossy().into_owned());
        let run = options.run(&self.vm, self.boot_flag(folder).into_iter().chain(copy.java_args()).collect())?;
        let logged = !run.stderr.bytes.contains_str(logger::CANNOT_WRITE);
        ensure!(logged, "the VM could not write its log in {}: is the disk full?", std::env::temp_dir().display());

        let mut header = Header { vm: Some(self.name.clone()), ..Header::of(program)? };
        let names: BTreeSet<_> = classes.iter().flatten().map(|class| class.name.clone()).collect();
        header.sorted_members = sorts;
        header.classes = Some(names.into_iter().collect());
        header.reduced = classes.iter().flatten().flat_map(|class| class.reduced.iter().cloned()).collect();
        let (mut log, mut writer) = (log::Log::new(File::open(log)?, &classes), Writer::new(sink, &header)?);
        let mut outcome = Outcome::from(&run);
        while let Some(step) = log.next_step()? {
            if writer.steps() == max_steps {
                outcome = Outcome { ending: Ending::Budget, status: None, exception: None, ..outcome };
                break;
            }
            writer.step(step)?;
        }
        let steps = writer.steps();
        writer.finish(&outcome)?;
        Ok(Recording { header, steps, outcome, run })
    }
}

/// The program with its classes rewritten into a folder, and those classes by their numbers.
fn rewritten(jdk: &Jdk, program: &Program, folder: &Path) -> Result<(Program, Vec<Option<rewrite::Rewritten>>)> {
    ensure!(
        !matches!(program.main, Main::Module(_)),
        "only the class path can be recorded: give the module's jars to -cp"
    );
    let (mut program, in_memory) = (program.clone(), folder.join("classes"));
    program.write_classes(&in_memory)?;
    let places = program.class_path.iter().map(|path| if path == MEMORY_FOLDER { &in_memory } else { Path::new(path) });
    let class_path = ClassPath::open(places, jdk.feature)?;
    if let (Main::Jar(_), Some(Entry::Archive(jar))) = (&program.main, class_path.entries.first()) {
        program.main = Main::Class(jar.manifest().get("Main-Class").unwrap_or_default().into());
        for (key, flag) in [("Add-Opens", "--add-opens"), ("Add-Exports", "--add-exports")] {
            let packages = jar.manifest().get(key).unwrap_or_default().split_whitespace();
            program
                .options
                .module_flags
                .extend(packages.map(|package| (flag.into(), format!("{package}=ALL-UNNAMED"))));
        }
    }
    let copy = copy::make(jdk, &class_path, folder)?;
    program.class_path = copy.class_path.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    Ok((program, copy.classes))
}

impl Header {
    /// What is needed to run this program again.
    pub fn of(program: &Program) -> Result<Header> {
        let main = match &program.main {
            Main::Jar(jar) => {
                crate::classpath::Archive::open(Path::new(jar), 0)?.manifest().get("Main-Class").map(str::to_owned)
            }
            main => Some(main.name().into()),
        };
        Ok(Header {
            main,
            args: program.args.clone(),
            flags: program.options.java_flags(),
            class_path: program.class_path.iter().filter(|path| *path != MEMORY_FOLDER).cloned().collect(),
            source: match &program.main {
                Main::Jar(jar) if jar.ends_with(".jar") => Some(jar.clone()),
                _ => program.source.as_ref().map(|path| path.to_string_lossy().into_owned()),
            },
            ..Header::default()
        })
    }
}

/// How a run on another VM ended.
impl From<&Run> for Outcome {
    fn from(run: &Run) -> Outcome {
        let exception = run.uncaught();
        let (ending, status) = match run.exit {
            Exit::Status(status) => (if exception.is_some() { Ending::Uncaught } else { Ending::Exit }, Some(status)),
            Exit::Signal(_) | Exit::OverMemory => (Ending::Crash, None),
            Exit::TimedOut => (Ending::Timeout, None),
        };
        let stdout_cut = run.stdout.cut || run.stdout.bytes.len() > MAX_STDOUT;
        Outcome { status, exception, stdout_cut, ..Outcome::new(ending, &run.stdout.bytes) }
    }
}
