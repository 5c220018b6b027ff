//! `jvmspec link`.

use super::classes::{ClassArgs, Classes};
use crate::classpath::{Entry, Manifest};
use crate::jdk::report::printable;
use crate::link::{Finding, Job, Report};
use crate::verify::Input;
use anyhow::{Result, ensure};
use std::io::{BufWriter, Write};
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
    let findings = report.findings();
    let mut out = BufWriter::new(std::io::stdout().lock());
    match args.json {
        true => findings.iter().try_for_each(|it| anyhow::Ok(writeln!(out, "{}", serde_json::to_string(it)?)?))?,
        false => write!(out, "{}", printable(text(&report, &findings, job.main.as_deref())))?,
    }
    out.flush()?;
    let is_partial = has_unreadable || has_gap || !report.unchecked.is_empty();
    Ok(ExitCode::from(if findings.iter().any(|it| !it.uses.is_empty()) { 1 } else { 2 * u8::from(is_partial) }))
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
    format!("{}{heading}{}{classes}{scope}: {found}, {} guarded\n", list(&open), list(&guarded), guarded.len())
}
