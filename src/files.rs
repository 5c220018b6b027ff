//! Writing files so that nothing is lost: no output replaces an input, and an older output stays until the new one is
//! whole.
//!
//! A command lists its [`Inputs`], and asks them for each [`Output`] before it starts its work.

use crate::classpath::ClassPath;
use crate::jdk::Jdk;
use crate::launch::Program;
use crate::vm::Launcher;
use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// What tells a file from all others, whatever its name.
type Identity = (u64, u64);

fn identity(found: &Metadata) -> Identity {
    (found.dev(), found.ino())
}

fn is_same(path: impl AsRef<Path>, found: &Metadata) -> bool {
    fs::metadata(path).is_ok_and(|other| identity(&other) == identity(found))
}

/// The extensions of the files in a folder that count as inputs.
type Kinds = &'static [&'static str];

const CODE: Kinds = &["j", "class", "java", "jar", "jmod", "zip", "war", "ear", "aar"];

/// What a program can be made of besides its main file, which is all but assembler text.
const LIBRARY: Kinds = CODE.split_at(1).1;

fn is_of(kinds: Kinds, path: &Path) -> bool {
    path.extension().is_some_and(|extension| kinds.iter().any(|kind| extension.eq_ignore_ascii_case(kind)))
}

/// The files that a command reads.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    files: FxHashMap<Identity, PathBuf>,
    folders: Vec<(PathBuf, Kinds)>,
}

impl Inputs {
    /// What every command reads: its standard input, and the `@argfiles` on its command line.
    pub fn of_process() -> Inputs {
        let argfiles = std::env::args_os().filter_map(|word| Some(PathBuf::from(word.to_str()?.strip_prefix('@')?)));
        Inputs::default().and(["/dev/stdin"]).and(argfiles)
    }

    /// Adds files, and folders for the sources, classes and archives in them. A path that leads nowhere adds nothing.
    pub fn and(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Inputs {
        self.and_of(CODE, paths)
    }

    fn and_of(mut self, kinds: Kinds, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Inputs {
        for path in paths {
            match fs::metadata(&path) {
                Ok(found) if found.is_dir() => self.folders.push((path.as_ref().into(), kinds)),
                Ok(found) => _ = self.files.insert(identity(&found), path.as_ref().into()),
                Err(_) => {}
            }
        }
        self
    }

    /// Adds the files that make a folder a JDK.
    pub fn and_jdk(self, jdk: &Jdk) -> Inputs {
        self.and(["release", "lib/modules", "lib/src.zip", "bin/java", "bin/javac"].map(|file| jdk.home.join(file)))
    }

    /// Adds the launchers of these VMs, and the files that their commands name.
    pub fn and_vms<'a>(self, vms: impl IntoIterator<Item = &'a Launcher>) -> Inputs {
        vms.into_iter().fold(self, |inputs, vm| {
            let command = vm.command([""; 0]);
            inputs.and(which::which(command.get_program())).and_of(LIBRARY, command.get_args())
        })
    }

    /// Adds a program's sources, classes and modules, and the files that its arguments and properties name.
    pub fn and_program(self, jdk: &Jdk, program: &Program) -> Inputs {
        let options = &program.options;
        let with_manifests = ClassPath::open(&program.class_path, jdk.feature).unwrap_or_default();
        let values = options.module_flags.iter().chain(&options.properties).map(|(_, value)| value);
        // The sources that a source file needs are below the folder where its package starts.
        let depth = 1 + program.main.name().matches('.').count();
        let source = program.source.iter().flat_map(std::path::absolute);
        self.and_jdk(jdk)
            .and_of(&["java"], source.flat_map(|file| Some(file.ancestors().nth(depth)?.to_owned())))
            .and(&program.source)
            .and_of(LIBRARY, program.class_path.iter().map(|path| if path.is_empty() { "." } else { path }))
            .and_of(LIBRARY, with_manifests.entries.iter().map(|entry| entry.path()))
            .and_of(LIBRARY, options.boot_class_path.iter().chain(&program.args))
            .and_of(LIBRARY, values.flat_map(|value| value.split([':', '='])))
    }

    /// The name under which the file at `path` is an input, if it is one.
    fn name_of(&self, path: &Path, found: &Metadata) -> Option<PathBuf> {
        if let Some(name) = self.files.get(&identity(found)) {
            return Some(name.clone());
        }
        let real = path.canonicalize().ok()?;
        let may_hold = |kinds| found.nlink() > 1 || is_of(kinds, path) || is_of(kinds, &real);
        self.folders.iter().filter(|(_, kinds)| may_hold(kinds)).find_map(|(folder, kinds)| {
            let files = walkdir::WalkDir::new(folder).follow_links(true).into_iter().flatten();
            files.map(|file| file.into_path()).find(|file| is_of(kinds, file) && is_same(file, found))
        })
    }

    /// The output at `path`, unless that is an input or cannot be written. Nothing is changed yet.
    pub fn output(&self, path: impl Into<PathBuf>) -> Result<Output> {
        let output = Output { path: path.into() };
        let check = || match fs::metadata(&output.path) {
            Ok(found) if found.is_dir() => bail!("it is a folder"),
            Ok(found) if found.is_file() => match self.name_of(&output.path, &found) {
                Some(name) if name == output.path => bail!("it is an input of this command"),
                Some(name) => bail!("it is {}, an input of this command", name.display()),
                None => Ok(File::options().write(true).open(&output.path).map(drop)?),
            },
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        };
        check().with_context(|| output.failure())?;
        Ok(output)
    }
}

/// Writes a file in a folder that is the command's own, where no input can be. See [`Output::save`].
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    Inputs::default().output(path)?.save(bytes)
}

/// A path that may be written. A symbolic link is followed, and a missing folder is made. A device, a pipe or this
/// process's own output is written to, and never replaced.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file, or leaves the old one.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft(false).with_context(|| self.failure())?;
        draft.write_all(bytes).with_context(|| self.failure())?;
        draft.finish()
    }

    /// Begins a file that is written over a long time. It grows under its own name if that is free, and else beside the
    /// older file as `NAME.XXXXXX.part`, so that a process that is killed leaves what it had written.
    pub fn begin(&self) -> Result<Draft<'_>> {
        self.draft(true).with_context(|| self.failure())
    }

    fn draft(&self, may_take_name: bool) -> io::Result<Draft<'_>> {
        let old = fs::metadata(&self.path).ok();
        let is_stream =
            |old: &Metadata| !old.is_file() || ["/dev/stdout", "/dev/stderr"].iter().any(|own| is_same(own, old));
        if old.as_ref().is_some_and(is_stream) {
            return Ok(Draft { output: self, file: File::options().append(true).open(&self.path)?, pending: None });
        }
        let mut target = std::path::absolute(&self.path)?;
        // `Inputs::output` has refused links that loop.
        while let Ok(next) = target.read_link() {
            target = target.with_file_name(next);
        }
        let (folder, name) = target.parent().zip(target.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let (mut builder, prefix) = (tempfile::Builder::new(), format!("{:.50}.", name.to_string_lossy()));
        match may_take_name && old.is_none() {
            true => builder.prefix(name).rand_bytes(0),
            false => builder.prefix(&prefix).suffix(".part"),
        };
        let temporary = builder.permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        old.map(|old| temporary.as_file().set_permissions(old.permissions())).transpose()?;
        Ok(Draft { output: self, file: temporary.as_file().try_clone()?, pending: Some((temporary, target)) })
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// A file in the making. Dropping it leaves things as they were before.
pub struct Draft<'a> {
    output: &'a Output,
    file: File,
    /// The file, and the name that it is to have.
    pending: Option<(NamedTempFile, PathBuf)>,
}

impl Draft<'_> {
    /// Puts the file in the place of the older one.
    pub fn finish(self) -> Result<()> {
        let renamed = self.pending.map(|(temporary, target)| temporary.persist(target)).transpose();
        renamed.map(drop).map_err(|failure| failure.error).with_context(|| self.output.failure())
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
