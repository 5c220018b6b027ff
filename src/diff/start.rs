//! Telling a VM that does not start from one that gets a case wrong.

use super::Differ;
use crate::launch::{Options, Program};
use crate::vm::{Exit, Run};
use anyhow::{Result, bail};
use bstr::ByteSlice;

/// A class that any VM can run.
const PROBE: &str = "\
.bytecode 49.0
.class public Main
.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    sipush 4711
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method";

impl Differ {
    /// Fails if a VM has treated a case just as it treats a class that only prints a number, and prints that number for
    /// neither. One that crashes, hangs or prints something else is at fault instead, unless its run would pass.
    pub(super) fn ensure_started(&self, vm: usize, run: &Run, would_pass: bool) -> Result<()> {
        let has_refused = matches!(run.exit, Exit::Status(status) if status != 0 || run.stdout.bytes.is_empty());
        let is_silent = run.stdout.bytes.is_empty() && run.uncaught().is_none();
        if if would_pass { !is_silent } else { !has_refused } {
            return Ok(());
        }
        let probe = self.probes[vm].get_or_init(|| {
            let classes = crate::asm::assemble("Main.j", PROBE, &()).ok()?;
            self.run(&Program::from_classes(Options::default(), "Main", classes), vm).ok()
        });
        let Some(probe) = probe.as_ref().filter(|probe| !probe.stdout.bytes.contains_str("4711")) else {
            return Ok(());
        };
        if (probe.exit, &probe.stdout) != (run.exit, &run.stdout) {
            return Ok(());
        }
        let said: String = probe.last_words().lines().map(|line| format!("\n  {line}")).collect();
        bail!(
            "`{}` does not start: given a class that only prints a number, it {} without it{said}",
            self.vms[vm].0,
            probe.exit
        )
    }
}
