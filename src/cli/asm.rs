//! `jvmspec asm`.

use crate::asm::{self, Classes, Outlines, Source};
use crate::classpath::{self, ClassPath};
use crate::files::Inputs;
use crate::jdk::Jdk;
use anyhow::{Context, Result, bail, ensure};
use bstr::BStr;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;

/// The largest source, in bytes. All of `java.base` as one text takes about 100 MiB.
const MAX_SOURCE: u64 = 256 << 20;

/// Assemble `.j` files, in Jasmin's syntax, into class files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  jvmspec asm -d out Main.j && java -cp out Main")]
pub struct Args {
    /// The folder to write into; each class goes in the subfolder of its package
    #[arg(short = 'd', short_alias = 'o', long, value_name = "DIR", default_value = ".")]
    directory: PathBuf,
    /// Where to find the classes that stack maps merge; also -cp [default: the folder written into]
    #[arg(long, value_name = "PATH")]
    class_path: Option<String>,
    /// The JDK whose classes stack maps merge [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Compute no stack maps
    #[arg(long)]
    no_frames: bool,
    /// The sources. If any has an error, nothing is written
    #[arg(required = true, value_name = "FILE.j")]
    files: Vec<PathBuf>,
}

/// Assembles all files, then writes all classes.
pub fn run(args: Args) -> Result<ExitCode> {
    let parse = |path: &PathBuf| Ok(Source::parse(&path.to_string_lossy(), read(path)?)?);
    let mut sources = all(args.files.par_iter().map(parse).collect())?;
    let bodies = sources.iter_mut().flat_map(|source| &mut source.classes).flat_map(asm::Class::code_mut);
    bodies.filter(|_| args.no_frames).for_each(|code| _ = code.frames.get_or_insert_default());

    // Most sources need no JDK, so one that was not named is looked for only when a class is wanted.
    let jdk = match &args.jdk {
        Some(home) => OnceLock::from(Ok(Jdk::locate(Some(home))?)),
        None => OnceLock::new(),
    };
    let in_jdk = |name: &BStr| jdk.get_or_init(|| Jdk::locate(None)).as_ref().ok()?.find(name);
    let paths = args.class_path.as_deref().map(|text| classpath::expand(text).iter().map(PathBuf::from).collect());
    let class_path = ClassPath::open(paths.unwrap_or_else(|| vec![args.directory.clone()]), crate::jdk::SUPPORTED[0])?;
    let outlines = Outlines::from_iter(sources.iter().flat_map(|source| &source.classes));
    let write = |source: &Source| Ok(source.write(&(&outlines, &(&in_jdk, &class_path)))?);
    let written = all(sources.par_iter().map(write).collect()).map_err(|error| match jdk.get() {
        Some(Err(no_jdk)) => anyhow::anyhow!("{error}\n{no_jdk:#}"),
        _ => error,
    })?;

    let mut makers = FxHashMap::default();
    for (file, classes) in args.files.iter().zip(&written) {
        if let Some((name, other)) = classes.iter().find_map(|(name, _)| Some((name, makers.insert(name, file)?))) {
            bail!("both {} and {} make the class {name:?}", other.display(), file.display());
        }
    }
    let (inputs, classes) = (Inputs::of_process().and(&args.files), written.iter().flatten());
    let outputs =
        classes.map(|(name, bytes)| Ok((inputs.output(args.directory.join(format!("{name}.class")))?, bytes)));
    all(outputs.collect())?.iter().try_for_each(|(output, bytes)| output.save(bytes)).map(|()| ExitCode::SUCCESS)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_SOURCE + 1).read_to_end(&mut text));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MAX_SOURCE, "{} is larger than the limit of {} MiB", path.display(), MAX_SOURCE >> 20);
    Ok(text)
}

/// All results, or all errors, one a line.
fn all<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let errors: Vec<_> = results.iter().filter_map(|result| Some(format!("{:#}", result.as_ref().err()?))).collect();
    if errors.is_empty() { results.into_iter().collect() } else { bail!(errors.join("\n")) }
}
