//! `jvmspec cases`.

use crate::conformance::{self, Suite};
use crate::jdk::Jdk;
use crate::profile::Needs;
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// List the cases of the conformance suite, write them out, or record them again
#[derive(clap::Args)]
#[command(after_help = "Examples:
  jvmspec cases list 5.4.6
  jvmspec cases export suite && java -cp suite/recorded/arithmetic/idiv Main
  jvmspec cases record --jdk \"$JAVA_HOME\"")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the name of each case and what it shows
    #[command(after_help = "Example:\n  jvmspec cases list 5.4.6")]
    List {
        /// Print each case with its sections, expected outcome, level and needs as JSON Lines
        #[arg(long)]
        json: bool,
        /// List only the cases up to this level, from 1 (int instructions) to 7
        #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..=7))]
        level: u8,
        /// Parts of names, or sections such as 5.4.6 [default: all cases]
        patterns: Vec<String>,
    },
    /// Write the suite into a folder: sources, class files and traces
    #[command(after_help = "Example:\n  jvmspec cases export suite")]
    Export {
        /// A folder that is empty or does not exist yet
        folder: PathBuf,
    },
    /// Compile the cases and record their traces on a JDK's HotSpot
    #[command(after_help = "Example:\n  jvmspec cases record --changed --jdk \"$JAVA_HOME\"")]
    Record {
        /// The folder that holds `cases` and `recorded`
        #[arg(long, value_name = "DIR", default_value = "conformance")]
        suite: PathBuf,
        /// The JDK to compile and record with [default: JAVA_HOME, then the `java` on PATH]
        #[arg(long, value_name = "DIR")]
        jdk: Option<PathBuf>,
        /// The jar of the Eclipse compiler
        #[arg(long, value_name = "JAR", default_value = "/usr/share/java/eclipse-jdt-core.jar")]
        ecj: PathBuf,
        /// Record only the cases that are new or whose code has changed
        #[arg(long)]
        changed: bool,
        /// Parts of names, or sections such as 5.4.6 [default: all cases]
        patterns: Vec<String>,
    },
}

/// Does the one thing asked.
pub fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::List { json, level, patterns } => list(json, level, &patterns)?,
        Action::Export { folder } => export(&folder)?,
        Action::Record { suite, jdk, ecj, changed, patterns } => {
            let suite = Suite { folder: &suite, jdk: &Jdk::locate(jdk.as_deref())?, ecj: &ecj };
            let report = suite.record(|case, index| case.matches(&patterns) && !(changed && index.is_current(case)))?;
            ensure!(changed || report.recorded + report.failures.len() > 0, "no case matches");
            for (file, error) in &report.failures {
                writeln!(io::stdout(), "{file}: {error:#}")?;
            }
            writeln!(io::stdout(), "{} recorded on {}, {} not", report.recorded, report.vm, report.failures.len())?;
            return Ok(ExitCode::from(u8::from(!report.failures.is_empty())));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn list(json: bool, level: u8, patterns: &[String]) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Listed {
        #[serde(flatten)]
        case: conformance::Case,
        level: u8,
        needs: Needs,
    }
    let listed = |case| Needs::of_case(&case).map(|needs| Listed { case, level: needs.level(), needs });
    let cases = conformance::cases()?.into_iter().filter(|case| case.matches(patterns));
    let mut cases = cases.map(listed).collect::<Result<Vec<_>>>()?;
    cases.retain(|case| case.level <= level);
    ensure!(!cases.is_empty(), "no case matches");
    let mut out = io::BufWriter::new(io::stdout().lock());
    for listed in cases {
        if json {
            writeln!(out, "{}", serde_json::to_string(&listed)?)?;
        } else {
            writeln!(out, "{}\t{}", listed.case.name, listed.case.header.summary)?;
        }
    }
    Ok(out.flush()?)
}

fn export(folder: &Path) -> Result<()> {
    let in_use = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!in_use, "{} is not empty", folder.display());
    conformance::files().try_for_each(|(file, bytes)| crate::files::save(&folder.join(file), &bytes))
}
