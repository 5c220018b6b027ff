//! `jvmspec verify`.

use crate::classpath::ClassPath;
use crate::jdk::Jdk;
use crate::verify::{Input, Settings, Summary, judge_all};
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Check class files without running them, and say why each failing method fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  jvmspec verify Generated.class
  jvmspec verify -cp 'lib/*' build/classes app.jar
  jvmspec verify --json java.base

Exit status: 0 if no class is rejected, 1 if one is, 2 if an input cannot be read.")]
pub struct Args {
    /// The JDK whose classes and class file versions count [default: JAVA_HOME, then the java on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Where to find other classes that the judgement needs; also written -cp
    #[arg(long, value_name = "PATH")]
    class_path: Vec<String>,
    /// Print one line of JSON for each class
    #[arg(long)]
    json: bool,
    /// Follow the letter of the JVMS where HotSpot differs
    #[arg(long)]
    strict: bool,
    /// Accept classes that depend on the JDK's preview features
    #[arg(long)]
    enable_preview: bool,
    /// Let classes extend those of a package that the JDK does not export
    #[arg(long, value_name = "MODULE/PACKAGE=ALL-UNNAMED", value_parser = exported_package)]
    add_exports: Vec<String>,
    /// Class files, .j files, folders, jars, jmods, or modules of the JDK; jrt:/ is all its modules
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
}

/// The package, in internal form.
fn exported_package(text: &str) -> Result<String, &'static str> {
    let package = text.split(['/', '=']).nth(1).filter(|_| text.contains('/'));
    Ok(package.ok_or("it names no package, as java.base/sun.nio.ch=ALL-UNNAMED does")?.replace('.', "/"))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let jdk = Jdk::locate(args.jdk.as_deref())?;
    let class_path =
        ClassPath::open(args.class_path.iter().flat_map(|text| crate::classpath::expand(text)), jdk.feature)?;

    let settings = Settings { strict: args.strict, preview: args.enable_preview, added_exports: args.add_exports };
    let (mut summary, mut unreadable) = (Summary::default(), false);
    let mut complain = |error: anyhow::Error| {
        super::complain(format!("{error:#}"));
        unreadable = true;
    };
    let inputs: Vec<_> =
        args.paths.iter().filter_map(|path| Input::open(path, &jdk, &class_path).map_err(&mut complain).ok()).collect();
    let mut out = BufWriter::new(std::io::stdout().lock());
    judge_all(&inputs, &jdk, &class_path, &settings, |report| {
        let Ok(report) = report.map_err(&mut complain) else { return Ok(()) };
        summary.add(&report);
        match args.json {
            true => Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?),
            false => Ok(write!(out, "{report}")?),
        }
    })?;
    if !args.json && !inputs.is_empty() {
        writeln!(out, "{summary}")?;
    }
    out.flush()?;
    Ok(ExitCode::from(if unreadable { 2 } else { u8::from(summary.rejected > 0) }))
}
