//! A program that is given as a source file (JEP 330), with the other sources and resources near it (JEP 458).

use super::{Main, Options, Program};
use crate::classpath::{Entry, read_file};
use crate::host::system::as_path;
use crate::host::{Answer, Host, Request};
use crate::installation::Jdk;
use crate::process::Scratch;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The flags of `java` that its compiler is given too.
const SHARED_FLAGS: [&str; 6] =
    ["--module-path", "--upgrade-module-path", "--add-modules", "--limit-modules", "--add-exports", "--patch-module"];

/// What a source file has been compiled to.
pub(super) struct Compiled {
    /// The class files by internal name, with those of the sources near it that it names.
    pub classes: BTreeMap<String, Vec<u8>>,
    /// Its first class, if that has a `main` method.
    pub start: Option<String>,
}

/// Compiles `path` against the class path of `program`.
pub(super) fn compile(program: &Program, path: &Path, jdk: &Jdk, local_names: bool) -> Result<Compiled> {
    read_file(path)?;
    let folder = Scratch::new()?;
    let (driver, output) = (folder.path().join("Compile.java"), folder.path().join("classes"));
    std::fs::create_dir(&output).and_then(|()| std::fs::write(&driver, include_str!("Compile.java")))?;
    let mut java = Command::new(jdk.tool("java"));
    java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp"]).args([&output, &driver, path]);
    java.args(["-proc:none", "-Xprefer:source", "-cp", &program.class_path.join(":"), "-d"]).arg(&output);
    java.args(compiler_flags(&program.options, jdk)).args(local_names.then_some("-g"));
    let result = java.env_remove("JDK_JAVA_OPTIONS").env_remove("JAVA_TOOL_OPTIONS").stdin(Stdio::null()).output();
    let result =
        result.with_context(|| format!("cannot run {} to compile {}", jdk.tool("java").display(), path.display()))?;
    let complaint = String::from_utf8_lossy(&result.stderr);
    ensure!(result.status.success(), "{} does not compile:\n{}", path.display(), complaint.trim_end());
    let compiled = Entry::Folder(output);
    let names = compiled.class_files()?.into_iter().map(|file| file.trim_end_matches(".class").to_owned());
    let classes = names
        .map(|name| Ok((name.clone(), compiled.class(&name)?.unwrap_or_default())))
        .collect::<Result<BTreeMap<_, _>>>()?;
    let start =
        Some(String::from_utf8_lossy(&result.stdout).replace('.', "/")).filter(|name| classes.contains_key(name));
    Ok(Compiled { classes, start })
}

fn compiler_flags(options: &Options, jdk: &Jdk) -> Vec<String> {
    let mut flags = Vec::new();
    for (flag, value) in options.module_flags.iter().filter(|(flag, _)| SHARED_FLAGS.contains(&flag.as_str())) {
        // These sets of modules exist only at run time.
        let parts: Vec<_> = value.split(',').filter(|part| !matches!(*part, "ALL-DEFAULT" | "ALL-SYSTEM")).collect();
        flags.extend((!parts.is_empty()).then(|| format!("{flag}={}", parts.join(","))));
    }
    flags.extend(options.enable_preview.then(|| "--enable-preview".into()));
    flags.extend(match &options.source {
        Some(release) => Some(format!("--release={release}")),
        None => options.enable_preview.then(|| format!("--source={}", jdk.feature)),
    });
    flags
}

/// A host that completes the folder of a source program's classes on demand. When the program looks there for a class
/// that nothing has named, its source is compiled. Any other file is taken from where the sources are.
pub struct WithSources<H> {
    host: H,
    tree: Option<Tree>,
}

struct Tree {
    jdk: Jdk,
    program: Program,
    /// The folder of the classes.
    classes: PathBuf,
    /// The folder in which the sources' packages start.
    root: PathBuf,
    /// The sources that have been compiled on demand.
    compiled: BTreeSet<PathBuf>,
}

impl<H> WithSources<H> {
    /// A host for `program`, which is [on disk](Program::on_disk). If its sources are a module, it is made to start as one.
    pub fn new(host: H, jdk: &Jdk, program: &mut Program) -> Result<WithSources<H>> {
        let source = program.source.as_ref().filter(|source| source.extension().is_some_and(|it| it == "java"));
        let (Some(source), Some(classes)) = (source, program.class_path.first()) else {
            return Ok(WithSources { host, tree: None });
        };
        let folder = source.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")).canonicalize()?;
        let package: PathBuf =
            program.main.name().rsplit_once('.').into_iter().flat_map(|it| it.0.split('.')).collect();
        let levels = if folder.ends_with(&package) { package.iter().count() } else { 0 };
        let (root, classes) =
            (folder.ancestors().nth(levels).unwrap_or(&folder).into(), Path::new(classes).canonicalize()?);
        let tree = Tree { jdk: jdk.clone(), program: program.clone(), classes, root, compiled: BTreeSet::new() };
        if let Some(module) = module_name(program) {
            let given = program.options.module_flag("--module-path").last().map(|path| format!(":{path}"));
            let path = program.class_path.remove(0) + &given.unwrap_or_default();
            program.options.module_flags.push(("--module-path".into(), path));
            program.main = Main::Module(format!("{module}/{}", program.main.name()));
        }
        Ok(WithSources { host, tree: Some(tree) })
    }
}

fn module_name(program: &Program) -> Option<String> {
    let descriptor = super::main_file::parse(&program.classes.get("module-info")?[..])?;
    Some(descriptor.module_name()?.to_string())
}

impl Tree {
    /// Provides the file at `path`, if it is missing from the folder of classes and the sources have it.
    fn provide(&mut self, path: &Path) -> Result<()> {
        let Some(name) = path.strip_prefix(&self.classes).ok().filter(|_| !path.exists()) else { return Ok(()) };
        if let Some(source) = self.source_of(name).filter(|source| self.compiled.insert(source.clone())) {
            let mut more = self.program.clone();
            more.classes = compile(&self.program, &source, &self.jdk, false)?.classes;
            more.classes.retain(|name, _| !self.classes.join(format!("{name}.class")).exists());
            return more.write_classes(&self.classes);
        }
        // As under `java`, the working directory is searched last if no class path is given.
        let working = self.program.options.class_path.is_none().then(std::env::current_dir).transpose()?;
        let mut places = [Some(&self.root), working.as_ref()].into_iter().flatten().map(|folder| folder.join(name));
        if let Some(file) = places.find(|file| file.is_file()) {
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            std::os::unix::fs::symlink(file, path)?;
        }
        Ok(())
    }

    /// The source of a class file: that of its name, or else that of a class which it is nested in.
    fn source_of(&self, file: &Path) -> Option<PathBuf> {
        let name = file.to_str()?.strip_suffix(".class")?;
        let mut names = std::iter::successors(Some(name), |name| Some(name.rsplit_once('$')?.0));
        names.find_map(|name| Some(self.root.join(format!("{name}.java"))).filter(|source| source.is_file()))
    }
}

impl<H: Host> Host for WithSources<H> {
    fn perform(&mut self, request: Request) -> Answer {
        if let (Some(tree), Request::Status(path, _) | Request::Access(path, _)) = (&mut self.tree, request)
            && let Err(error) = tree.provide(as_path(path))
        {
            // As under `java`, the program cannot catch this.
            self.host.perform(Request::Write(2, format!("jvmspec: {error:#}\n").as_bytes()));
            std::process::exit(2);
        }
        self.host.perform(request)
    }
}
