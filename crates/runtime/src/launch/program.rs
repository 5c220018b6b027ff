//! A program to run: what `java` would make of a command line.

use super::Options;
use crate::classpath;
use crate::host::SealedHost;
use crate::process::Scratch;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

/// The folder in which a sealed host shows [`Program::classes`]. It is the same on every run.
pub const MEMORY_FOLDER: &str = "/jvmspec/classes";

/// Where a program starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Main {
    /// A class on the class path, as in `a.b.Main`.
    Class(String),
    /// The `Main-Class` of the jar at this path.
    Jar(String),
    /// `module` or `module/class`.
    Module(String),
}

impl Main {
    /// The class, jar or module, as written.
    pub fn name(&self) -> &str {
        let (Main::Class(name) | Main::Jar(name) | Main::Module(name)) = self;
        name
    }

    /// The `mode` that `sun.launcher.LauncherHelper.checkAndLoadMain` takes with [`Main::name`].
    pub fn launcher_mode(&self) -> i32 {
        match self {
            Main::Class(_) => 1,
            Main::Jar(_) => 2,
            Main::Module(_) => 3,
        }
    }
}

/// A program with all that is needed to start it, on the model or on another VM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The flags.
    pub options: Options,
    /// Where it starts.
    pub main: Main,
    /// The arguments of `main`.
    pub args: Vec<String>,
    /// The class path in effect, with `dir/*` expanded. It starts with [`MEMORY_FOLDER`] if there are `classes`.
    pub class_path: Vec<String>,
    /// Class files that are on no disk, by internal name: those compiled or assembled for this run.
    pub classes: BTreeMap<String, Vec<u8>>,
    /// The `.java` or `.j` file that `classes` were made from.
    pub source: Option<PathBuf>,
}

/// A program whose classes are all on disk for as long as this lives.
pub struct OnDisk {
    /// The program, with a temporary folder in place of [`MEMORY_FOLDER`].
    pub program: Program,
    _folder: Option<Scratch>,
}

impl Program {
    /// A program on the class path that `java` would use: the jar, else `-cp`, else `CLASSPATH`, else `.`.
    pub fn new(options: Options, main: Main, args: Vec<String>) -> Program {
        let written = options.class_path.clone().or_else(|| std::env::var("CLASSPATH").ok());
        let class_path = match (&main, written) {
            (Main::Jar(jar), _) => vec![jar.clone()],
            (_, Some(written)) => classpath::expand(&written),
            (Main::Class(_), None) => vec![".".into()],
            (Main::Module(_), None) => Vec::new(),
        };
        Program { options, main, args, class_path, classes: BTreeMap::new(), source: None }
    }

    /// A program that consists of `classes` (internal name and bytes) alone, and starts in the class `main`.
    pub fn from_classes(options: Options, main: &str, classes: impl IntoIterator<Item = (String, Vec<u8>)>) -> Program {
        let (main, classes) = (Main::Class(main.replace('/', ".")), classes.into_iter().collect());
        Program { options, main, args: Vec::new(), class_path: vec![MEMORY_FOLDER.into()], classes, source: None }
    }

    /// The system properties that the launcher and the flags set, as a VM passes them on. Later ones win.
    pub fn system_properties(&self) -> Vec<(String, String)> {
        let command = std::iter::once(self.main.name()).chain(self.args.iter().map(String::as_str));
        let mut properties = self.options.system_properties();
        properties.push(("java.class.path".into(), self.class_path.join(":")));
        properties.push(("sun.java.command".into(), command.collect::<Vec<_>>().join(" ")));
        properties.push(("sun.java.launcher".into(), "SUN_STANDARD".into()));
        if let Main::Module(name) = &self.main {
            properties.push(("jdk.module.main".into(), name.split('/').next().unwrap_or(name).into()));
        }
        properties
    }

    /// The arguments that make `java` run this program. Call it on the result of [`Program::on_disk`].
    pub fn java_args(&self) -> Vec<String> {
        let mut words = self.options.java_flags();
        if !matches!(self.main, Main::Jar(_)) {
            words.extend(["-cp".into(), self.class_path.join(":")]);
        }
        match self.main {
            Main::Class(_) => {}
            Main::Jar(_) => words.push("-jar".into()),
            Main::Module(_) => words.push("-m".into()),
        }
        words.push(self.main.name().into());
        words.extend(self.args.iter().cloned());
        words
    }

    /// A sealed host for this program: seeded by `--seed`, with [`Program::classes`] in [`MEMORY_FOLDER`].
    pub fn sealed_host(&self) -> Result<SealedHost> {
        let mut host = SealedHost::new(self.options.seed.unwrap_or_default());
        self.add_classes_to(&mut host)?;
        Ok(host)
    }

    /// Puts [`Program::classes`] in the [`MEMORY_FOLDER`] of a host.
    pub fn add_classes_to(&self, host: &mut SealedHost) -> Result<()> {
        self.store(Path::new(MEMORY_FOLDER), |path, bytes| Ok(host.add_file(path, bytes)?))
    }

    /// The same program for the real host or another VM: [`Program::classes`] go into a temporary folder.
    pub fn on_disk(&self) -> Result<OnDisk> {
        let mut program = self.clone();
        if self.classes.is_empty() {
            return Ok(OnDisk { program, _folder: None });
        }
        // The steps that a class loader takes depend on the name, and a seeded schedule on the steps.
        let folder = if self.options.seed.is_some() { Scratch::numbered()? } else { Scratch::new()? };
        self.write_classes(folder.path())?;
        for element in program.class_path.iter_mut().filter(|element| *element == MEMORY_FOLDER) {
            *element = folder.path().to_string_lossy().into_owned();
        }
        Ok(OnDisk { program, _folder: Some(folder) })
    }

    /// Writes [`Program::classes`] into `folder`, each in the subfolder of its package.
    pub fn write_classes(&self, folder: &Path) -> Result<()> {
        self.store(folder, |path, bytes| {
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            Ok(std::fs::write(path, bytes)?)
        })
    }

    fn store(&self, folder: &Path, mut write: impl FnMut(&Path, &[u8]) -> Result<()>) -> Result<()> {
        for (name, bytes) in &self.classes {
            let file = PathBuf::from(format!("{name}.class"));
            let inside = file.components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(inside, "a class named `{}` cannot be on a class path", name.escape_debug());
            let path = folder.join(file);
            write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
