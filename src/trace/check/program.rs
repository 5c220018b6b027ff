//! The program that a trace is of.

use crate::classpath::ClassPath;
use crate::jdk::{Jdk, Vm};
use crate::launch::{Program, ProgramArgs};
use crate::model::classfile::{ClassFile, Options};
use crate::trace::format::Header;
use anyhow::{Result, ensure};
use std::path::Path;

/// What the user says in place of a trace's header.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The class path.
    pub class_path: Option<String>,
    /// The main class, or a file that holds it.
    pub main: Option<String>,
    /// Whether to follow the letter of the JVMS from the start.
    pub strict: bool,
}

impl Overrides {
    /// The program of the trace at `path`. Unless something says where its classes are, they are beside the trace.
    pub fn program(&self, header: &Header, path: &Path, jdk: &Jdk) -> Result<Program> {
        let source = header.source.as_ref().filter(|_| self.class_path.is_none());
        let main = self.main.as_ref().or(source).or(header.main.as_ref()).map_or("Main", String::as_str);
        ensure!(!main.starts_with(['-', '@']), "{main:?} cannot be a main class");
        let is_module =
            header.flags.iter().any(|flag| flag.starts_with("--module-path")) && header.class_path.is_empty();
        let beside = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let beside = (source.is_none() && !is_module).then(|| beside.to_string_lossy().into_owned());
        let recorded = Some(header.class_path.join(":")).filter(|path| !path.is_empty());
        let class_path = self.class_path.clone().or(recorded).or(beside);

        let is_flag = |flag: &&String| flag.starts_with('-') && !flag.starts_with("--max-steps");
        let mut words: Vec<String> = header.flags.iter().filter(is_flag).cloned().collect();
        words.extend([format!("--jdk={}", jdk.home.display())]);
        words.extend(class_path.iter().map(|path| format!("--class-path={path}")));
        words.extend(
            [(self.strict, "--strict"), (is_module, "-m"), (true, main)].iter().filter(|it| it.0).map(|it| it.1.into()),
        );
        let program = Program { args: header.args.clone(), ..ProgramArgs::new(words)?.load()?.1 };
        let class = program.main.name().replace('.', "/");
        let class_path = ClassPath::open(&program.class_path, jdk.feature)?;
        ensure!(
            is_module
                || program.classes.contains_key(&class)
                || main.ends_with(".jar")
                || class_path.find(class.as_bytes())?.is_some()
                || jdk.image.class(class.as_bytes()).is_some(),
            "the main class {} is not in {:?}: give its class path with -cp",
            class.escape_debug(),
            program.class_path.join(":"),
        );
        Ok(program)
    }
}

/// The class files that a program can find, whether or not its run has loaded them.
pub struct ClassFiles<'a> {
    vm: &'a Vm,
    class_path: Option<ClassPath>,
}

impl<'a> ClassFiles<'a> {
    /// Those of the program that `vm` runs.
    pub fn of(vm: &'a Vm) -> ClassFiles<'a> {
        ClassFiles { vm, class_path: ClassPath::open(&vm.platform.program.class_path, vm.jdk.feature).ok() }
    }

    /// The class with this internal name.
    pub fn find(&self, name: &str) -> Option<ClassFile> {
        let on_disk = || Some(self.class_path.as_ref()?.find(name.as_bytes()).ok()??.bytes);
        let in_jdk = self.vm.jdk.image.class(name.as_bytes()).map(|(_, bytes)| bytes);
        let bytes = in_jdk.or_else(|| self.vm.platform.program.classes.get(name).cloned()).or_else(on_disk)?;
        ClassFile::parse(bytes, Options { trusted: true, ..Options::default() }).ok()
    }
}
