//! A trace whose steps the VM writes itself, to the file that an environment variable names.
//!
//! That file is a pipe, so that a VM which loops forever fills no disk. The header and the outcome are ours.

use super::{DEFAULT_MAX_STEPS, Options, Recording};
use crate::classpath::ClassPath;
use crate::jdk::Jdk;
use crate::launch::Program;
use crate::trace::format::{Ending, FORMAT, Header, Line, Outcome, Problem, Reader, VERSION, Writer};
use crate::vm::{Launcher, Limits, Scratch};
use anyhow::{Context, Result, anyhow, bail};
use bstr::ByteSlice;
use rustix::fs::{CWD, Mode, mkfifoat};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Write};

/// What to tell the author of a VM that cannot run the logger.
pub const SUGGESTION: &str = "The VM can write the steps itself: if $JVMSPEC_TRACE names a file, write a line such as \
    {\"method\":\"Main.f(I)I\",\"pc\":2,\"stack\":[20,22]} to it before each instruction. See notes/new-vm.md.";

/// Whether the VM writes anything when it is asked to.
pub fn is_written_by(vm: &Launcher, limits: Limits) -> Result<bool> {
    let source =
        ".bytecode 49.0\n.class public Main\n.method public static main([Ljava/lang/String;)V\nreturn\n.end method";
    let trial = Program::from_classes(Default::default(), "Main", crate::asm::assemble("Main.j", source, &())?);
    let (scratch, program) = (Scratch::new()?, trial.on_disk()?);
    let file = scratch.path().join("steps");
    vm.tracing_to(file.clone()).run(program.program.java_args(), limits)?;
    Ok(file.metadata().is_ok_and(|file| file.len() > 0))
}

/// Runs the unchanged program, and passes on the steps of its own classes.
pub fn record(vm: &Launcher, jdk: &Jdk, program: &Program, options: Options, sink: impl Write) -> Result<Recording> {
    let (scratch, on_disk) = (Scratch::new()?, program.on_disk()?);
    let classes: BTreeSet<_> =
        ClassPath::open(&on_disk.program.class_path, jdk.feature)?.classes()?.into_iter().collect();
    let header =
        Header { vm: Some(vm.to_string()), classes: Some(classes.iter().cloned().collect()), ..Header::of(program)? };
    let mut writer = Writer::new(sink, &header)?;

    let pipe = scratch.path().join("steps");
    mkfifoat(CWD, &pipe, Mode::RUSR | Mode::WUSR).context("cannot make a pipe for the steps")?;
    // While this is open neither end waits for the other. Our writing end keeps the pipe going if the VM closes its own.
    let both_ends = File::options().read(true).write(true).open(&pipe)?;
    let (reading, writing) = (File::open(&pipe)?, File::options().write(true).open(&pipe)?);
    drop(both_ends);
    let (vm, args) = (vm.tracing_to(pipe), on_disk.program.java_args());
    let (is_whole, run) = std::thread::scope(|scope| {
        let running = scope.spawn(|| (options.run(&vm, args), writing).0);
        let max_steps = program.options.max_steps.unwrap_or(DEFAULT_MAX_STEPS);
        (copy_steps(reading, &classes, max_steps, &mut writer), running.join())
    });
    let run = run.map_err(|_| anyhow!("cannot wait for the VM"))??;
    let mut outcome = Outcome::from(&run);
    if !is_whole? {
        outcome = Outcome { ending: Ending::Budget, status: None, exception: None, ..outcome };
    }
    let steps = writer.steps();
    writer.finish(&outcome)?;
    Ok(Recording { header, steps, outcome, run })
}

/// Says whether all the steps were copied. A VM that writes a whole trace, with a header and an outcome, may do so.
fn copy_steps(from: File, classes: &BTreeSet<String>, max_steps: u64, to: &mut Writer<impl Write>) -> Result<bool> {
    let (mut from, mut first) = (BufReader::new(from), Vec::new());
    (&mut from).take(1 << 20).read_until(b'\n', &mut first)?;
    let has_header = first.contains_str(FORMAT);
    let header =
        if has_header { String::new() } else { format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION}}}\n") };
    let mut reader = Reader::new(Cursor::new(header).chain(Cursor::new(first)).chain(from))?;
    loop {
        match reader.next_line() {
            Ok(Line::Step(_)) if to.steps() == max_steps => return Ok(false),
            Ok(Line::Step(step)) => {
                let class = step.method.and_then(|method| method.split_once('.')).map(|(class, _)| class);
                if class.is_none_or(|class| classes.contains(class)) {
                    to.step(step)?;
                }
            }
            Ok(Line::End(_)) => return Ok(true),
            Err(error) if matches!(error.problem, Problem::CutOff) => return Ok(true),
            Err(mut error) => {
                error.line -= u64::from(!has_header);
                bail!("in the steps that the VM wrote, line {error}")
            }
        }
    }
}
