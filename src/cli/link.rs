//! `jvmspec link`.

use super::classes::{ClassArgs, Classes};
use crate::baseline::{Baseline, Status};
use crate::classpath::{Entry, Manifest};
use crate::files::Inputs;
use crate::jdk::report::printable;
use crate::link::{Finding, Job, Report};
use crate::verify::Input;
use anyhow::{Result, ensure};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Say which instructions would fail to link, without running anything
#[derive(clap::Args)]
#[command(after_help = "\
It finds missing classes, fields and methods, references of the wrong kind, lost access, methods that a class does not
implement, classes that do not load or verify, and differing copies of a class. With --main, or if the first PATH is a jar
with a Main-Class, it keeps to what can be reached from there.

Examples:
  jvmspec link -cp 'lib/*' build/classes
  jvmspec link --jdk /opt/jdk-25 app.jar

Exit status: 1 for a finding that no handler guards; otherwise 2 if something could not be checked, and else 0.")]
pub struct Args {
    #[command(flatten)]
    classes: ClassArgs,
    /// Check only what can be reached from the method main of this class, on the class path too
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,
    /// Check all classes of the inputs, although a manifest names a main class
    #[arg(long, conflicts_with = "main")]
    all: bool,
    /// Modules of the JDK to resolve besides the default ones, joined by commas
    #[arg(long, value_name = "MODULES", value_delimiter = ',')]
    add_modules: Vec<String>,
    /// Pass over the findings that this file lists, and fail for one that is listed and gone
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Make that file list the findings of this run
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Print one line of JSON for each finding
    #[arg(long)]
    json: bool,
}

/// The manifest of the first input, if that is an application.
fn manifest(inputs: &[Input]) -> Option<&Manifest> {
    let Entry::Archive(archive) = &inputs.first()?.containers().first()?.entry else { return None };
    Some(archive.manifest()).filter(|manifest| manifest.get("Main-Class").is_some())
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Classes { jdk, class_path, mut settings, inputs, has_unreadable, has_gap } = args.classes.open()?;
    let baseline = args.baseline.as_deref().map(|path| Baseline::read(path, args.update_baseline)).transpose()?;
    let read =
        Inputs::of_process().and(inputs.iter().map(|it| &it.given)).and(class_path.entries.iter().map(Entry::path));
    let updated = args.baseline.filter(|_| args.update_baseline).map(|path| read.output(path)).transpose()?;
    let attribute = |name| manifest(&inputs).and_then(|manifest| manifest.get(name));
    let opened = ["Add-Exports", "Add-Opens"].into_iter().filter_map(attribute).flat_map(str::split_whitespace);
    settings.added_exports.extend(opened.filter_map(|it| Some(it.split_once('/')?.1.replace('.', "/"))));
    // The main class of a Spring Boot jar only starts the application's, by reflection.
    let declared = attribute("Start-Class").or(attribute("Main-Class")).filter(|_| !args.all);
    let main = args.main.as_deref().or(declared).map(|class| class.replace('.', "/"));
    let job =
        Job { jdk: &jdk, inputs: &inputs, class_path: &class_path, settings, added_modules: args.add_modules, main };
    let report = job.run()?;
    for (place, count) in &report.hidden {
        super::complain(format!("{place}: left out, as the JDK has their packages ({count} in all)"));
    }
    report.unchecked.iter().for_each(|why| super::complain(format!("cannot check {why}")));
    ensure!(!report.checked.is_empty(), "nothing was checked");
    let (mut findings, is_partial) = (report.findings(), has_unreadable || has_gap || !report.unchecked.is_empty());
    let mut current = Baseline::default();
    for finding in findings.iter().filter(|finding| !finding.uses.is_empty()) {
        current.update(&finding.key(), Some(&finding.cause.message));
    }
    let baseline = match updated {
        Some(output) => {
            ensure!(!is_partial, "{} is left as it was, as not everything was checked", output.path().display());
            output.save(current.text().as_bytes()).map(|()| current.clone())?
        }
        None => baseline.unwrap_or_default(),
    };
    let status = |finding: &Finding| baseline.status(&finding.key(), !finding.uses.is_empty());
    let (listed, is_new) = (baseline.names().count(), findings.iter().any(|it| status(it) == Some(Status::New)));
    let gone: Vec<_> = baseline.names().filter(|&name| !current.names().any(|it| it == name)).collect();
    gone.iter()
        .for_each(|name| super::complain(format!("{name} is gone: take it off the list with --update-baseline")));
    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.json {
        for finding in findings {
            let mut line = serde_json::to_value(finding)?;
            line["baseline"] = serde_json::to_value(status(finding).filter(|_| listed > 0))?;
            writeln!(out, "{line}")?;
        }
    } else {
        findings.retain(|finding| status(finding) != Some(Status::Known));
        let known = if listed > 0 { format!(", {} in the baseline", listed - gone.len()) } else { String::new() };
        writeln!(out, "{}{known}", printable(text(&report, &findings, job.main.as_deref())))?;
    }
    out.flush()?;
    Ok(ExitCode::from(if is_new || !gone.is_empty() { 1 } else { 2 * u8::from(is_partial) }))
}

fn text(report: &Report, findings: &[&Finding], main: Option<&str>) -> String {
    let (open, guarded): (Vec<&Finding>, Vec<_>) = findings.iter().partition(|finding| !finding.uses.is_empty());
    let list = |findings: &[&Finding]| findings.iter().map(|finding| format!("{finding}\n")).collect::<String>();
    let heading = if guarded.is_empty() { "" } else { "Guarded by a handler for the error:\n\n" };
    let count = |count: usize, one: &str, several: &str| format!("{count} {}", if count == 1 { one } else { several });
    let scope = main.map_or(String::new(), |main| {
        let others = report.given.difference(&report.checked).count();
        format!(" reached from {} ({others} of the inputs were not)", main.replace('/', "."))
    });
    let (classes, found) = (count(report.checked.len(), "class", "classes"), count(open.len(), "finding", "findings"));
    format!("{}{heading}{}{classes}{scope}: {found}, {} guarded", list(&open), list(&guarded), guarded.len())
}
