//! The model's own traces.

use super::format::{Header, Outcome, Step, Writer};
use super::observe::{Arrival, Objects, Observed, Pace, Streams, Values};
use super::record::DEFAULT_MAX_STEPS;
use crate::jdk::Jdk;
use crate::model::machine::ThreadId;
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::io::Write;

/// How many steps the library may take before its output is passed on.
const SLICE: u64 = 10_000_000;

/// The `vm` in the header of the model's traces.
pub fn name_of_model(jdk: &Jdk) -> String {
    format!("jvmspec {} on JDK {}", env!("CARGO_PKG_VERSION"), jdk.version)
}

/// Runs the model, and gives the steps of the program's own classes one by one.
pub struct Tracer {
    /// The machine. It may be collected between steps.
    pub observed: Observed,
    objects: Objects,
    threads: FxHashMap<ThreadId, u32>,
    values: Values,
}

impl Tracer {
    /// Traces from a machine that is about to start its program.
    pub fn new(mut observed: Observed) -> Tracer {
        observed.notes_effects = false;
        Tracer { observed, objects: Objects::default(), threads: FxHashMap::default(), values: Values::default() }
    }

    /// The next step, if the machine comes to one within `steps` steps of its own.
    pub fn next_step(&mut self, steps: u64) -> Option<Step<'_>> {
        (self.observed.advance(Pace::Scheduled, steps, &self.objects) == Arrival::Step).then_some(())?;
        self.observed.show();
        self.objects.sweep(&mut self.observed.vm);
        let next = self.threads.len() as u32 + 1;
        let thread = Some(*self.threads.entry(self.observed.track.thread).or_insert(next));
        Some(Step { thread, ..self.observed.describe(&mut self.objects, &mut self.values) })
    }

    /// Writes the whole trace, or as many steps as the program's `--max-steps` allows. What the program prints is copied
    /// to `stdout` and `stderr`.
    pub fn write(&mut self, sink: impl Write, stdout: &mut dyn Write, stderr: &mut dyn Write) -> Result<Outcome> {
        let vm = &self.observed.vm;
        let (options, name) = (&vm.platform.program.options, name_of_model(&vm.jdk));
        let mut header = Header { vm: Some(name), ..Header::of(&vm.platform.program)? };
        header.flags.extend(options.seed.map(|seed| format!("--seed={seed}")));
        header.flags.extend(options.strict.then(|| "--strict".into()));
        let max_steps = options.max_steps.unwrap_or(DEFAULT_MAX_STEPS);
        let (mut writer, mut streams) = (Writer::new(sink, &header)?, Streams::default());
        while self.observed.vm.ending.is_none() {
            let step = self.next_step(SLICE);
            let is_over = step.is_some() && writer.steps() == max_steps;
            step.filter(|_| !is_over).map(|step| writer.step(step)).transpose()?;
            if self.observed.vm.host.output_count() > 0 {
                streams.pass_on(&mut self.observed.vm.host, stdout, stderr)?;
            }
            if is_over {
                break;
            }
        }
        let outcome = streams.outcome(&self.observed.vm);
        writer.finish(&outcome)?;
        Ok(outcome)
    }
}
