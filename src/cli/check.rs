//! `jvmspec check`.

use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::trace::check::{self, Difference, Overrides, Report, Verdict};
use crate::trace::format::{ReadError, Reader};
use crate::trace::observe::Boots;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Replay traces on the model, and show the first step that differs
#[derive(clap::Args)]
#[command(after_help = "\
The program is the one that a trace's header names. The exit status is 0 if every trace agrees, 1 if one differs, and
2 if one is malformed, is cut off or could not be followed to its end.

Example:
  jvmspec trace --vm 'java -Xint' -o run.jsonl -cp classes Main
  jvmspec check -cp classes run.jsonl")]
pub struct Args {
    /// Where the program's classes are; also -cp [default: as in the header, then the trace's folder]
    #[arg(long, value_name = "PATH")]
    class_path: Option<String>,
    /// The main class, or a .java or .j file [default: as in the header, then Main]
    #[arg(long, value_name = "MAIN")]
    main: Option<String>,
    /// What the program read from its standard input [default: nothing]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The JDK [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Follow the JVMS where HotSpot is lenient
    #[arg(long)]
    strict: bool,
    /// Print one JSON object a trace
    #[arg(long)]
    json: bool,
    /// The traces; - is standard input
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let boots = Boots::new(Jdk::locate(args.jdk.as_deref())?);
    let overrides = Overrides { class_path: args.class_path, main: args.main, strict: args.strict };
    let input = args.input.as_deref().map(crate::classpath::read_file).transpose()?.unwrap_or_default();
    let (mut differs, mut fails) = (false, false);
    for path in &args.traces {
        let result = check_one(&boots, &overrides, &input, path);
        differs |= result.as_ref().ok().and_then(Report::difference).is_some_and(Difference::is_finding);
        fails |= !result.as_ref().is_ok_and(Report::agrees);
        let file = path.display().to_string();
        match result {
            Ok(report) if args.json => print_json(&file, serde_json::to_value(report)?)?,
            Ok(report) => write!(io::stdout(), "{}", printable(text(&file, &report)))?,
            Err(error) => {
                let line = error.downcast_ref::<ReadError>().map(|error| error.line);
                let message = format!("{file}:{}{error:#}", if line.is_some() { "" } else { " " });
                writeln!(io::stderr(), "{}", printable(&message))?;
                if args.json {
                    print_json(&file, serde_json::json!({ "verdict": "error", "line": line, "reason": message }))?;
                }
            }
        }
    }
    Ok(ExitCode::from(if differs { 1 } else { 2 * u8::from(fails) }))
}

fn check_one(boots: &Boots, overrides: &Overrides, input: &[u8], path: &Path) -> Result<Report> {
    let file = File::open(if path == "-" { Path::new("/dev/stdin") } else { path }).context("cannot read the trace")?;
    let trace = Reader::new(file)?;
    let mut start = boots.start(&overrides.program(trace.header(), path, &boots.jdk)?)?;
    start.vm.host = start.vm.host.clone().with_stdin(input);
    let foreign = trace.header().vm.clone().filter(|vm| boots.jdk.is_other_than(vm));
    let mut report = check::check(&start, trace, || check::reopen(path))?;
    if let (Verdict::Differs(difference), Some(vm)) = (&mut report.verdict, foreign)
        && difference.in_library
    {
        difference.summary +=
            &format!(" (the trace is from {vm}, and the model has the library of JDK {})", boots.jdk.version);
    }
    Ok(report)
}

fn print_json(file: &str, mut report: serde_json::Value) -> io::Result<()> {
    (report["version"], report["file"]) = (1.into(), file.into());
    writeln!(io::stdout(), "{report}")
}

fn text(file: &str, report: &Report) -> String {
    let mut text = match &report.verdict {
        Verdict::Agrees if report.steps == 1 => format!("{file}: its one step agrees\n"),
        Verdict::Agrees => format!("{file}: all {} steps agree\n", report.steps),
        Verdict::Differs(difference) => format!("{file}:{}: {difference}", difference.line),
        Verdict::Undecided { line, reason } => format!("{file}:{line}: undecided: {reason}\n"),
    };
    let choices =
        [(report.reading.strict, "the letter of the JVMS"), (report.reading.unstructured, "no structured locking")];
    let freedoms = report.freedoms.iter().map(|freedom| freedom.to_string()).filter(|_| report.agrees());
    let followed: Vec<_> = choices.iter().filter(|it| it.0).map(|it| it.1.to_owned()).chain(freedoms).collect();
    for (label, phrases) in [("left to the VM", &followed), ("not compared", &report.not_compared)] {
        if !phrases.is_empty() {
            text += &format!("  {label}: {}\n", phrases.join("; "));
        }
    }
    text
}
