//! `jvmspec diff`.

use crate::diff::report::{self, Score, Tally};
use crate::diff::{Differ, Finding, Settings, Source, Verdict};
use crate::files::Inputs;
use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::vm::{Limits, Vm};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Test other VMs against the model, and name the first instruction that goes wrong
#[derive(clap::Args)]
#[command(after_help = "\
Each case gets one verdict on each VM: agrees, permitted difference, known departure, violates, crashed, hung or
inconclusive. The exit status is 1 if a VM violates, crashes or hangs, and otherwise 2 if a case cannot be loaded.

Examples:
  jvmspec diff --vm 'java -Xint' --html report.html
  jvmspec diff --vm ./myvm --vm 'java -Xcomp' examples/Tour.java")]
pub struct Args {
    /// A VM: any launcher that takes java's arguments. It is split into words, and no shell sees it
    #[arg(long, required = true, value_name = "CMD")]
    vm: Vec<Vm>,
    /// Run only the cases of the suite with this in their name, or that test this section, such as 5.4.6
    #[arg(long, value_name = "PATTERN", conflicts_with = "cases")]
    only: Vec<String>,
    /// Compare traces even when the outcomes agree
    #[arg(long)]
    always_trace: bool,
    /// Stop a VM after so many seconds on one case
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = super::seconds)]
    timeout: Duration,
    /// The most steps that the model takes on one case
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_steps)]
    max_steps: u64,
    /// The most steps of a trace
    #[arg(long, value_name = "N", default_value_t = Settings::default().trace_steps)]
    trace_steps: u64,
    /// How many cases run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The model's JDK, best the VM's own [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Print one JSON object for each case on each VM; for the suite, then the score of each VM
    #[arg(long)]
    json: bool,
    /// Also write a report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a report as one HTML page, with the two traces side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Folders with a class Main, jars, .java or .j files, or folders of those [default: the conformance suite]
    #[arg(value_name = "CASE")]
    cases: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (is_suite, several) = (args.cases.is_empty(), args.vm.len() > 1);
    let found = args.cases.iter().map(|path| Source::find(path));
    let sources = if is_suite { Source::suite(&args.only)? } else { found.collect::<Result<Vec<_>>>()?.concat() };
    let Args { max_steps, trace_steps, always_trace, .. } = args;
    let settings =
        Settings { limits: Limits { time: args.timeout, ..Limits::default() }, max_steps, trace_steps, always_trace };
    let jdk = Jdk::locate(args.jdk.as_deref())?;
    let inputs = Inputs::of_process().and(&args.cases).and_jdk(&jdk).and_vms(&args.vm);
    let output = |path: Option<PathBuf>| path.map(|path| inputs.output(path)).transpose();
    let (junit, html) = (output(args.junit)?, output(args.html)?);
    let differ = Differ::new(jdk, args.vm, settings);
    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} cases, {eta} left")?;
    let (bar, mut findings) = (ProgressBar::new(sources.len() as u64).with_style(style), Vec::new());
    let receive = |finding: Finding| {
        if args.json {
            let line = serde_json::to_string(&finding)?;
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
        } else if !is_suite || finding.verdict != Verdict::Agrees {
            bar.suspend(|| write!(io::stdout(), "{}", report::text(&finding, several)))?;
        }
        findings.push(finding);
        Ok(())
    };
    bar.tick();
    let result = differ.judge_all(&sources, jobs, || bar.inc(1), receive);
    bar.finish_and_clear();
    result?;
    junit.map(|output| output.save(report::junit(&findings).as_bytes())).transpose()?;
    html.map(|output| output.save(report::html(&findings, differ.jdk()).as_bytes())).transpose()?;
    summarize(&findings, is_suite, args.json)?;
    let is_unloadable = findings.iter().any(|finding| finding.expected.is_none());
    Ok(ExitCode::from(if findings.iter().any(|it| it.verdict.is_failure()) { 1 } else { 2 * u8::from(is_unloadable) }))
}

fn summarize(findings: &[Finding], is_suite: bool, json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (vm, findings) in report::by_vm(findings) {
        let (verdicts, scores) = (Tally::of(&findings), Score::by_section(&findings));
        if is_suite && json {
            writeln!(out, "{}", serde_json::json!({ "version": 1, "vm": vm, "verdicts": verdicts, "score": scores }))?;
        } else if is_suite {
            writeln!(out, "\nScore of `{}` by section of the JVMS:", printable(vm))?;
            scores.iter().try_for_each(|score| writeln!(out, "  {score}"))?;
        }
        if !json {
            writeln!(out, "`{}`: {verdicts}", printable(vm))?;
        }
    }
    Ok(())
}
