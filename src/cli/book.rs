//! `jvmspec book`.

use crate::book::site::{Book, Folder};
use crate::jdk::Jdk;
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Write the annotated specification as a static, searchable site
///
/// Its examples and its map come from running the conformance cases on the model, which takes a JDK. Files in the
/// folder that this command did not write are left alone.
#[derive(clap::Args)]
#[command(after_help = "Example:
  jvmspec book -o book && xdg-open book/index.html")]
pub struct Args {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The JDK to run the cases on [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
}

/// Writes the site, and prints the path of its first page.
pub fn run(args: Args) -> Result<ExitCode> {
    let (folder, jdk) = (Folder::open(&args.output)?, Jdk::locate(args.jdk.as_deref())?);
    let _ = writeln!(io::stderr(), "running the conformance cases on JDK {}", jdk.version);
    folder.write(&Book::measure(jdk)?.files(), crate::files::save)?;
    writeln!(io::stdout(), "{}", args.output.join("index.html").display())?;
    Ok(ExitCode::SUCCESS)
}
