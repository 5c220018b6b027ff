//! `jvmspec disasm`.

use crate::asm::{Class, Code};
use crate::classpath::{self, ClassPath, Entry};
use crate::files::Inputs;
use crate::jdk::{Jdk, SUPPORTED};
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

/// Print classes as `.j` text that `asm` turns into equivalent classes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  jvmspec disasm out/Main.class\n  jvmspec disasm -d text app.jar\n  jvmspec disasm java.util.Optional"
)]
pub struct Args {
    /// Write a `.j` file for each class into this folder, and print nothing
    #[arg(short = 'd', long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// Where to find the classes that are given by name; also -cp
    #[arg(long, value_name = "PATH", default_value = ".")]
    class_path: String,
    /// The JDK in which to find classes and modules [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Leave out stack maps and limits, so that `asm` computes them once the text is edited
    #[arg(long)]
    no_frames: bool,
    /// Class files, folders, jars, jmods, names of classes, and modules of the JDK
    #[arg(required = true, value_name = "PATH")]
    inputs: Vec<PathBuf>,
}

/// Prints every class that can be read, and reports the others.
pub fn run(args: Args) -> Result<ExitCode> {
    let (mut printed, mut status) = (false, ExitCode::SUCCESS);
    let inputs = Inputs::of_process().and(args.inputs.iter().filter(|path| path.is_file()));
    for path in &args.inputs {
        let input = path.display();
        each_class(&args, path, &mut |file, bytes| {
            let mut class = match Class::from_bytes(bytes) {
                Ok(class) => class,
                Err(error) => {
                    let within = file.map(|file| format!(": {}", file.escape_debug())).unwrap_or_default();
                    super::complain(format!("{input}{within}: {error}"));
                    status = ExitCode::from(2);
                    return Ok(());
                }
            };
            class.code_mut().filter(|_| args.no_frames).for_each(Code::recompute);
            let Some(directory) = &args.directory else {
                let gap = if std::mem::replace(&mut printed, true) { "\n" } else { "" };
                return Ok(std::io::stdout().write_all(format!("{gap}{class}").as_bytes())?);
            };
            let name = file.map_or_else(|| class.name.to_string(), |file| file.trim_end_matches(".class").into());
            let inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(inside, "{input}: {name:?} is no path within a folder");
            inputs.output(directory.join(name + ".j"))?.save(class.to_string().as_bytes())
        })?;
    }
    Ok(status)
}

/// Takes a class file's bytes, and its path within the input if that holds many.
type Visit<'a> = &'a mut dyn FnMut(Option<&str>, Vec<u8>) -> Result<()>;

fn each_class(args: &Args, path: &Path, visit: Visit) -> Result<()> {
    let input = &*path.to_string_lossy();
    let extension = path.extension().and_then(|extension| extension.to_str());
    if path.is_dir() || matches!(extension, Some("jar" | "zip" | "jmod")) && path.exists() {
        let entry = Entry::open(path, SUPPORTED[0])?;
        let mut files = entry.class_files()?.into_iter();
        ensure!(files.len() > 0, "there are no class files in {input}");
        return files.try_for_each(|file| visit(Some(&file), entry.read(&file)?.unwrap_or_default()));
    } else if path.exists() || matches!(extension, Some("class" | "jar" | "jmod")) {
        return visit(None, classpath::read_file(path)?);
    }
    let jdk = Jdk::locate(args.jdk.as_deref()).with_context(|| format!("there is no file {input}"))?;
    let name = input.replace('.', "/");
    let on_class_path =
        ClassPath::parse(&args.class_path, jdk.feature)?.find(name.as_bytes())?.map(|found| found.bytes);
    if let Some(bytes) = on_class_path.or_else(|| Some(jdk.image.class(name.as_bytes())?.1)) {
        return visit(None, bytes);
    } else if !jdk.image.modules().iter().any(|module| module == input) {
        bail!("there is no file, class or module {input}");
    }
    let mut files = jdk.image.classes(input).into_iter().map(|class| class + ".class");
    files.try_for_each(|file| visit(Some(&file), jdk.image.resource(input, &file).unwrap_or_default()))
}
