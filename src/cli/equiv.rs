//! `jvmspec equiv`.

use crate::classpath::{self, ClassPath, Entry, read_file};
use crate::equiv::{Classes, Comparison, Line, Names, RunVerdict, STACK_SIZE, Verdict, compare_runs};
use crate::files::Inputs;
use crate::jdk::{Jdk, report::printable};
use crate::launch::{Main, Options, Program, ProgramArgs, program::MEMORY_FOLDER};
use crate::model::classfile::{self, ClassFile};
use anyhow::{Context, Result, bail, ensure};
use jvmspec_proofs::Solver;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// Prove that two versions of some classes do the same, or find inputs for which they do not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  jvmspec equiv Before.java After.java
  jvmspec equiv -cp 'lib/*' --mapping mapping.txt app.jar app-optimized.jar
  jvmspec equiv --witness Witness.java old/classes new/classes
  jvmspec equiv old.jar new.jar --run com.example.Main input.txt

Exit status: 0 if all is the same or proved, 1 if something differs, else 2 if something is unknown.")]
pub struct Args {
    /// A .class, .j or .java file, a folder or a jar
    #[arg(required_unless_present = "run")]
    before: Option<PathBuf>,
    /// The other version
    #[arg(required_unless_present = "run")]
    after: Option<PathBuf>,
    /// Where to find other classes, which both versions share; also written -cp
    #[arg(long, value_name = "PATH")]
    class_path: Vec<String>,
    /// The JDK [default: JAVA_HOME, then the java on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// A mapping of ProGuard or R8, from the names in BEFORE to those in AFTER
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// Compare only what has this text in its name, such as `Main.neg(`
    #[arg(long, value_name = "TEXT", conflicts_with = "run")]
    only: Option<String>,
    /// The command of a solver that reads SMT-LIB, or `none` [default: JVMSPEC_SOLVER, then z3]
    #[arg(long, value_name = "COMMAND")]
    solver: Option<String>,
    /// The time that the solver has for one method
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = super::seconds)]
    timeout: Duration,
    /// Write a Java program that runs each method that differs on its inputs
    #[arg(long, value_name = "FILE.java", conflicts_with = "run")]
    witness: Option<PathBuf>,
    /// Print one line of JSON for each method, and for each declaration that differs
    #[arg(long)]
    json: bool,
    /// With --run: give up after so many steps of one version
    #[arg(long, value_name = "N", default_value_t = 2_000_000_000)]
    max_steps: u64,
    /// Run both versions instead, and name the first call, result, write or output that differs. It comes last
    #[arg(long, value_name = "MAIN ARGS", num_args = 1.., allow_hyphen_values = true)]
    run: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let worker = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| compare(args))?;
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(ExitCode::from)
}

fn compare(mut args: Args) -> Result<u8> {
    let paths = match (args.before.take(), args.after.take()) {
        (Some(before), Some(after)) => [before, after],
        (None, _) if args.run.len() > 2 => [2, 1].map(|back| args.run.remove(args.run.len() - back).into()),
        _ => bail!("two versions are needed: BEFORE and AFTER"),
    };
    let jdk = Jdk::locate(args.jdk.as_deref())?;
    let mut class_path: Vec<String> = args.class_path.iter().flat_map(|text| classpath::expand(text)).collect();
    if let Some(gap) = class_path.iter().find(|entry| !entry.is_empty() && !Path::new(entry).exists()) {
        bail!("{gap} is on the class path, but there is no such file");
    }
    ClassPath::open(&class_path, jdk.feature)?;
    let inputs = Inputs::of_process().and(&paths).and(&class_path).and(&args.mapping).and_jdk(&jdk);
    let witness =
        args.witness.as_deref().map(|path| anyhow::Ok((class_name(path)?, inputs.output(path)?))).transpose()?;
    let [before, after] = paths.each_ref().map(|path| Side::read(path, &jdk, &class_path));
    let sides = [before?, after?];
    let names = match &args.mapping {
        Some(path) => Names::from_proguard(&String::from_utf8_lossy(&read_file(path)?))
            .with_context(|| format!("cannot read {}", path.display()))?,
        None => renamed(&sides),
    };
    let (shared, roots) = (class_path.clone(), sides.each_ref().map(|side| side.root.clone()));
    class_path.extend(sides.iter().filter(|side| side.main.is_some()).map(|side| side.root.clone()));
    let mut comparison = Comparison::new(&jdk, &class_path, sides.map(|side| side.classes), names)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    if let Some((main, arguments)) = args.run.split_first() {
        let options = Options { max_steps: Some(args.max_steps), ..Options::default() };
        let program =
            Program { class_path: shared, ..Program::new(options, Main::Class(main.clone()), arguments.into()) };
        let verdict = compare_runs(&comparison, &jdk, &program, [&roots[0], &roots[1]])?;
        writeln!(out, "{}", if args.json { serde_json::to_string(&verdict)? } else { printable(&verdict) })?;
        out.flush()?;
        return Ok(match verdict {
            RunVerdict::Same { .. } => 0,
            RunVerdict::Differs { .. } => 1,
            RunVerdict::Unknown { .. } => 2,
        });
    }
    match (args.solver.as_deref() != Some("none")).then(|| Solver::start(args.solver.as_deref())) {
        Some(Ok(solver)) => comparison.use_solver(solver, args.timeout),
        Some(Err(error)) if args.solver.is_some() => return Err(error),
        Some(Err(error)) => {
            super::complain(format!("there is no solver, so less can be proved; install z3 ({error:#})"))
        }
        None => super::complain("there is no solver, so less can be proved"),
    }
    let lines = comparison.lines(|name| args.only.as_ref().is_none_or(|text| name.contains(text)));
    comparison.solver_trouble().into_iter().for_each(super::complain);
    ensure!(!lines.is_empty() || args.only.is_none(), "no name has the text of --only in it");
    print(&mut out, &lines, args.json)?;
    if let Some((name, output)) = witness.filter(|_| lines.iter().any(|line| line.witness.is_some())) {
        output.save(Line::program(&lines, &name).as_bytes())?;
    }
    let is_unknown = lines.iter().any(|line| line.verdict == Verdict::Unknown);
    Ok(if lines.iter().any(Line::is_difference) { 1 } else { 2 * u8::from(is_unknown) })
}

fn print(out: &mut impl Write, lines: &[Line], json: bool) -> Result<()> {
    let mut counts =
        BTreeMap::from([Verdict::Same, Verdict::Proved, Verdict::Differs, Verdict::Unknown].map(|it| (it, 0)));
    for line in lines {
        *counts.entry(line.verdict).or_default() += 1;
        if json {
            writeln!(out, "{}", serde_json::to_string(line)?)?;
        } else if line.verdict != Verdict::Same {
            writeln!(out, "{}", printable(line))?;
        }
    }
    if !json {
        writeln!(
            out,
            "{}",
            Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}"))).join(", ")
        )?;
    }
    Ok(out.flush()?)
}

/// The name of the class in a source file that is to be written.
fn class_name(path: &Path) -> Result<String> {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".java")).unwrap_or_default();
    let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    ensure!(
        is_plain,
        "--witness needs a file that is named for a class, such as Witness.java, and not {}",
        path.display()
    );
    Ok(name.into())
}

/// One version.
struct Side {
    classes: Classes,
    /// For a single file, the class that it is named for.
    main: Option<String>,
    /// The folder or jar in which its packages start.
    root: String,
}

impl Side {
    fn read(path: &Path, jdk: &Jdk, class_path: &[String]) -> Result<Side> {
        let (given, extension) = (path.to_string_lossy().into_owned(), path.extension().unwrap_or_default());
        ensure!(path.exists(), "cannot read {given}: there is no such file or folder");
        let (files, main, root) = if path.is_file() && ["class", "j", "java"].iter().any(|it| extension == *it) {
            let words = ["--jdk", &jdk.home.to_string_lossy(), "-cp", &class_path.join(":")].map(String::from);
            let (_, program) =
                ProgramArgs::new(words.into_iter().chain([Path::new(".").join(path).to_string_lossy().into()]))?
                    .load()?;
            let root = program.class_path.iter().find(|it| extension == "class" && *it != MEMORY_FOLDER);
            let files = if extension == "class" {
                vec![(given.clone(), read_file(path)?)]
            } else {
                Vec::from_iter(program.classes)
            };
            (files, Some(program.main.name().replace('.', "/")), root.map_or(MEMORY_FOLDER, String::as_str).into())
        } else {
            let entry = Entry::open(path, jdk.feature)?;
            let files = entry
                .classes()?
                .into_iter()
                .map(|name| Ok((format!("{name}.class in {given}"), entry.class(&name)?.unwrap_or_default())));
            (files.collect::<Result<_>>()?, None, given.clone())
        };
        let mut classes = Classes::new();
        for (place, bytes) in files {
            let options = classfile::Options { preview: true, ..Default::default() };
            let name = ClassFile::parse(bytes.clone(), options)
                .with_context(|| format!("cannot read {place}"))?
                .name()
                .to_vec();
            let name = classfile::mutf8::to_string(&name);
            ensure!(classes.insert(name.clone(), bytes).is_none(), "{given} holds the class {name} twice");
        }
        ensure!(!classes.is_empty(), "there are no class files in {given}");
        Ok(Side { classes, main, root })
    }
}

/// Two single files whose classes have different names are compared all the same, with the classes nested in them.
fn renamed([before, after]: &[Side; 2]) -> Names {
    let mut names = Names::default();
    if let Some((old, new)) =
        before.main.as_ref().zip(after.main.as_ref()).filter(|(old, _)| !after.classes.contains_key(*old))
    {
        let nested = after
            .classes
            .keys()
            .filter_map(|name| name.strip_prefix(new))
            .filter(|it| it.is_empty() || it.starts_with('$'));
        nested.for_each(|rest| names.rename_class(&format!("{new}{rest}"), &format!("{old}{rest}")));
    }
    names
}
