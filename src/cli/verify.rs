//! `jvmspec verify`.

use super::classes::{ClassArgs, Classes};
use crate::verify::{Summary, judge_all};
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

/// Check class files without running them, and say why each failing method fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  jvmspec verify Generated.class
  jvmspec verify -cp 'lib/*' build/classes app.jar
  jvmspec verify --json java.base

Exit status: 0 if every class is fine, 1 if one is rejected, 2 if an input cannot be read or something was not checked.")]
pub struct Args {
    #[command(flatten)]
    classes: ClassArgs,
    /// Print one line of JSON for each class
    #[arg(long)]
    json: bool,
    /// Exit with 0 despite incomplete classes, missing -cp entries and classes for later releases
    #[arg(long)]
    allow_incomplete: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Classes { jdk, class_path, settings, inputs, mut has_unreadable, has_gap } = args.classes.open()?;
    let mut summary = Summary::default();
    let mut complain = |error: anyhow::Error| {
        super::complain(format!("{error:#}"));
        has_unreadable = true;
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    judge_all(&inputs, &jdk, &class_path, &settings, |report| {
        let Ok(report) = report.map_err(&mut complain) else { return Ok(()) };
        summary.add(&report);
        match args.json {
            true => Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?),
            false => Ok(write!(out, "{report}")?),
        }
    })?;
    if !args.json {
        writeln!(out, "{summary}")?;
    }
    out.flush()?;
    let is_partial = summary.incomplete > 0 || has_gap || inputs.iter().any(|input| input.left_out().next().is_some());
    Ok(ExitCode::from(match summary.rejected {
        _ if has_unreadable => 2,
        0 if is_partial && !args.allow_incomplete => {
            super::complain("not everything was checked; --allow-incomplete accepts that");
            2
        }
        rejected => u8::from(rejected > 0),
    }))
}
