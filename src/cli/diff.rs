//! `jvmspec diff`.

use crate::baseline::{Baseline, Status};
use crate::diff::report::{self, Cause, Score, Tally, Told};
use crate::diff::{Differ, Finding, Settings, Source, Verdict, not_applicable};
use crate::files::Inputs;
use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::vm::Launcher;
use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// Up to so many cases are each printed in full.
const FEW: usize = 10;

/// Test other VMs against the model, and name the first instruction that goes wrong
#[derive(clap::Args)]
#[command(after_help = "\
Each case gets one verdict on each VM: agrees, permitted difference, known departure, violates, crashed, hung or
inconclusive. The exit status is 1 if a VM violates, crashes or hangs, otherwise 2 if a case is inconclusive or a VM
does not start, and 0 only if every case passes.

Examples:
  jvmspec diff --vm 'java -Xint' --html report.html
  jvmspec diff --vm ./myvm --baseline known.txt
  jvmspec diff --vm ./myvm --vm 'java -Xcomp' examples/Tour.java")]
pub struct Args {
    /// A VM: any launcher that takes java's arguments. It is split into words, and no shell sees it
    #[arg(long, required = true, value_name = "CMD")]
    vm: Vec<Launcher>,
    /// Run only the cases of the suite with this in their name, or that test this section, such as 5.4.6
    #[arg(long, value_name = "PATTERN", conflicts_with = "cases")]
    only: Vec<String>,
    /// Run only the cases of the suite up to this level, from 1 (int instructions) to 7; see `jvmspec profile`
    #[arg(long, value_name = "N", conflicts_with = "cases", value_parser = clap::value_parser!(u8).range(1..=7))]
    level: Option<u8>,
    #[command(flatten)]
    profile: super::profile::OverridesArg,
    /// Leave out the cases with this in their name, or that test this section
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<String>,
    /// Pass on the failures that this file lists, and fail on others and on listed cases that pass
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write this run's failures into that file
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Print each case with its steps, and not only the causes [default: for up to 10 cases]
    #[arg(long)]
    details: bool,
    /// The libraries that your cases need; also -cp
    #[arg(long, value_name = "PATH", requires = "cases")]
    class_path: Option<String>,
    /// Compare traces even when the outcomes agree
    #[arg(long)]
    always_trace: bool,
    /// Stop a VM after so many seconds on one case
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = super::seconds)]
    timeout: Duration,
    #[command(flatten)]
    memory: super::MemoryArg,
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
    let sources = if let Some(level) = args.level { Source::up_to_level(sources, level)? } else { sources };
    let count = sources.len();
    let sources: Vec<_> = sources.into_iter().filter(|source| !source.is_among(&args.skip)).collect();
    ensure!(!sources.is_empty(), "--skip leaves no case");
    let layout = Layout { is_suite, json: args.json, details: args.details || sources.len() <= FEW };
    let baseline = args.baseline.as_deref().map(|path| Baseline::read(path, args.update_baseline)).transpose()?;
    let key = |it: &Finding| if several { format!("{} on {}", it.case, it.vm) } else { it.case.clone() };
    let Args { max_steps, trace_steps, always_trace, .. } = args;
    let settings = Settings { limits: args.memory.limits(args.timeout), max_steps, trace_steps, always_trace };
    let jdk = Jdk::locate(args.jdk.as_deref())?;
    let libraries = args.class_path.as_deref().map(crate::classpath::expand).unwrap_or_default();
    if let Some(missing) = libraries.iter().find(|path| !path.is_empty() && !Path::new(path).exists()) {
        bail!("{missing}, which -cp names, does not exist");
    }
    let inputs =
        Inputs::of_process().and(&args.cases).and(&args.profile.profile).and(libraries).and_jdk(&jdk).and_vms(&args.vm);
    let updated = args.baseline.clone().filter(|_| args.update_baseline).map(|path| inputs.output(path)).transpose()?;
    let inputs = inputs.and(&args.baseline);
    let output = |path: Option<PathBuf>| path.map(|path| inputs.output(path)).transpose();
    let (junit, html) = (output(args.junit)?, output(args.html)?);
    let mut differ = Differ::new(jdk, args.vm, settings).with_class_path(args.class_path);
    differ.probe(&sources, &args.profile.read()?)?;
    for (vm, profile) in differ.profiles().iter().enumerate().filter(|_| is_suite && !args.json) {
        write!(io::stdout(), "{}", printable(format!("Profile of `{}`:\n{profile}", differ.vm(vm))))?;
    }
    // A case that is left out for want of what the JVMS requires is no pass.
    let is_open = |it: &Finding| it.is_open_or_failed() || differ.is_unaccounted_for(it);
    let counts = |it: &Finding| it.verdict.is_judged() || is_open(it);
    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} cases, {eta} left")?;
    let (bar, mut findings) = (ProgressBar::new(sources.len() as u64).with_style(style), Vec::new());
    let mut told = Told::default();
    let receive = |mut finding: Finding| {
        let listed = baseline.as_ref().filter(|_| counts(&finding));
        finding.baseline = listed.and_then(|listed| listed.status(&key(&finding), is_open(&finding)));
        let is_shown = !is_suite || finding.verdict != Verdict::Agrees;
        if args.json {
            let line = serde_json::to_string(&finding)?;
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
        } else if layout.details && is_shown && finding.verdict.is_judged() {
            bar.suspend(|| write!(io::stdout(), "{}", told.text(&finding, several)))?;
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
    layout.summarize(&findings, count - sources.len())?;
    if let Some((output, mut baseline)) = updated.zip(baseline) {
        for finding in findings.iter().filter(|finding| counts(finding)) {
            baseline.update(&key(finding), is_open(finding).then(|| finding.verdict.to_string()).as_deref());
        }
        output.save(baseline.text().as_bytes())?;
        super::tell(format!("Listed in {}: {}\n", output.path().display(), baseline.names().count()));
        return Ok(ExitCode::SUCCESS);
    }
    let has_failed =
        findings.iter().any(|it| it.is_news() && it.verdict.is_failure() || it.baseline == Some(Status::Fixed));
    let is_undone = findings.iter().any(|it| is_open(it) && it.baseline != Some(Status::Known))
        || findings.iter().all(|it| !it.verdict.is_judged());
    Ok(ExitCode::from(if has_failed { 1 } else { 2 * u8::from(is_undone) }))
}

/// What is printed.
#[derive(Clone, Copy)]
struct Layout {
    is_suite: bool,
    json: bool,
    details: bool,
}

impl Layout {
    fn summarize(self, findings: &[Finding], skipped: usize) -> io::Result<()> {
        let mut out = io::stdout().lock();
        for (vm, findings) in report::by_vm(findings) {
            let (verdicts, scores, causes) =
                (Tally::of(&findings), Score::by_section(&findings), Cause::all(&findings));
            let left_out = not_applicable(findings.iter().copied());
            if self.json {
                let line = json!({ "version": 1, "vm": vm, "verdicts": verdicts, "score": scores, "causes": causes, "next": left_out.next() });
                self.is_suite.then(|| writeln!(out, "{line}")).transpose()?;
                continue;
            }
            let vm = printable(vm);
            if self.is_suite {
                writeln!(out, "\nScore of `{vm}` by section of the JVMS:")?;
                let mut scores = scores.iter().filter(|score| self.details || !score.section.starts_with("6.5."));
                scores.try_for_each(|score| writeln!(out, "  {score}"))?;
            }
            if causes.iter().map(|cause| cause.count).sum::<usize>() > usize::from(self.details) {
                write!(out, "\nCauses on `{vm}`, in the order in which to fix them:\n{}\n", report::causes(&causes))?;
            }
            for finding in findings.iter().filter(|finding| finding.baseline == Some(Status::Fixed)) {
                writeln!(out, "{} passes now: take it off the list with --update-baseline", printable(&finding.case))?;
            }
            let known = findings.iter().filter(|finding| finding.baseline == Some(Status::Known)).count();
            let notes = [(known, "in the baseline"), (skipped, "skipped")].into_iter().filter(|note| note.0 > 0);
            writeln!(out, "`{vm}`: {verdicts}{}", notes.map(|(n, what)| format!("; {n} {what}")).collect::<String>())?;
            left_out.next().map(|next| writeln!(out, "{left_out}\n{next}")).transpose()?;
        }
        Ok(())
    }
}
