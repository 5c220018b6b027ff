//! A class path of folders, jars and jmods, searched as `java` searches it.

mod archive;
mod manifest;

pub use archive::{Archive, MAX_FILE_SIZE};
pub use manifest::Manifest;

use crate::model::classfile::{ClassFile, Options};
use anyhow::{Context, Result, ensure};
use bstr::BStr;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use triomphe::Arc;

/// One place that holds classes.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A folder with one subfolder a package.
    Folder(PathBuf),
    /// A jar, zip or jmod.
    Archive(Archive),
}

impl Entry {
    /// Opens a folder or an archive. `feature` is the Java release that multi-release jars are read for.
    pub fn open(path: &Path, feature: u16) -> Result<Entry> {
        Ok(if path.is_dir() { Entry::Folder(path.to_owned()) } else { Entry::Archive(Archive::open(path, feature)?) })
    }

    /// Where the folder or archive is.
    pub fn path(&self) -> &Path {
        match self {
            Entry::Folder(path) => path,
            Entry::Archive(archive) => archive.path(),
        }
    }

    /// The class file for an internal name (`a/b/C`). In a multi-release jar it is the newest that suits.
    pub fn class(&self, name: &str) -> Result<Option<Vec<u8>>> {
        // No such name is legal (JVMS §4.2.1), and in a folder it could lead outside.
        if name.split('/').any(|part| matches!(part, "" | "." | "..")) || name.contains('\0') {
            return Ok(None);
        }
        let file = format!("{name}.class");
        match self {
            Entry::Folder(_) => self.read(&file),
            Entry::Archive(archive) => archive.read_versioned(&file),
        }
    }

    /// The paths of all `.class` files within, sorted, with `module-info.class` and every release's versions.
    pub fn class_files(&self) -> Result<Vec<String>> {
        Ok(self.files()?.into_iter().filter(|file| file.ends_with(".class")).collect())
    }

    /// The paths of all files within, sorted.
    pub fn files(&self) -> Result<Vec<String>> {
        let mut files = match self {
            Entry::Folder(root) => files_under(root)?,
            Entry::Archive(archive) => archive.files().collect(),
        };
        files.sort_unstable();
        Ok(files)
    }

    /// The contents of the file with exactly this path within.
    pub fn read(&self, file: &str) -> Result<Option<Vec<u8>>> {
        match self {
            Entry::Folder(root) => Some(root.join(file)).filter(|path| path.is_file()).map(read_file).transpose(),
            Entry::Archive(archive) => archive.read(file),
        }
    }

    /// The internal names that [`Entry::class`] finds, sorted, without `module-info`.
    pub fn classes(&self) -> Result<Vec<String>> {
        let files = self.class_files()?;
        let visible = files.iter().map(|file| match self {
            Entry::Folder(_) => file.as_str(),
            Entry::Archive(archive) => archive.unversioned(file),
        });
        let names = visible.filter_map(|file| file.strip_suffix(".class"));
        let names = names.filter(|name| !name.starts_with("META-INF/") && *name != "module-info");
        let mut names: Vec<_> = names.map(str::to_owned).collect();
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }
}

/// A class file and the place where it was found.
#[derive(Debug)]
pub struct Found<'a> {
    /// The class file.
    pub bytes: Vec<u8>,
    /// The folder or archive that holds it.
    pub entry: &'a Entry,
}

/// Places that hold classes, in the order in which they are searched. It is `Send + Sync`.
#[derive(Clone, Debug, Default)]
pub struct ClassPath {
    /// The places, each jar followed by those that its manifest's `Class-Path` adds.
    pub entries: Vec<Entry>,
}

impl ClassPath {
    /// Opens a class path as written after `-cp`, such as `classes:lib/*`.
    pub fn parse(text: &str, feature: u16) -> Result<ClassPath> {
        ClassPath::open(expand(text), feature)
    }

    /// Opens each path. As with `java`, one that does not exist is passed over. A damaged archive is an error.
    pub fn open(paths: impl IntoIterator<Item = impl Into<PathBuf>>, feature: u16) -> Result<ClassPath> {
        let mut pending: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
        pending.reverse();
        let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(path) = pending.pop() {
            let path = if path.as_os_str().is_empty() { PathBuf::from(".") } else { path };
            let Ok(real) = path.canonicalize() else { continue };
            if !seen.insert(real.clone()) {
                continue;
            }
            let entry = Entry::open(&path, feature)?;
            if let Entry::Archive(archive) = &entry {
                pending.extend(archive.manifest().class_path().iter().rev().map(|more| real.with_file_name(more)));
            }
            entries.push(entry);
        }
        Ok(ClassPath { entries })
    }

    /// The first class file for an internal name (`a/b/C`).
    pub fn find(&self, name: &[u8]) -> Result<Option<Found<'_>>> {
        let Ok(name) = str::from_utf8(name) else { return Ok(None) };
        for entry in &self.entries {
            if let Some(bytes) = entry.class(name)? {
                return Ok(Some(Found { bytes, entry }));
            }
        }
        Ok(None)
    }

    /// The internal names of all classes that can be found, each once, in the order of the entries.
    pub fn classes(&self) -> Result<Vec<String>> {
        let mut seen = FxHashSet::default();
        let lists = self.entries.iter().map(Entry::classes).collect::<Result<Vec<_>>>()?;
        Ok(lists.into_iter().flatten().filter(|name| seen.insert(name.clone())).collect())
    }
}

/// Splits a class path at `:` and replaces each `dir/*` with the jars in `dir`, sorted by name.
pub fn expand(text: &str) -> Vec<String> {
    text.split(':').flat_map(|element| jars_matching(element).unwrap_or_else(|| vec![element.to_owned()])).collect()
}

fn jars_matching(element: &str) -> Option<Vec<String>> {
    let folder = element.strip_suffix('*').filter(|folder| folder.is_empty() || folder.ends_with('/'))?;
    let files = std::fs::read_dir(if folder.is_empty() { "." } else { folder }).ok()?;
    let names = files.filter_map(|file| file.ok()?.file_name().into_string().ok());
    let jars = names.filter(|name| (name.ends_with(".jar") || name.ends_with(".JAR")) && !name.contains(':'));
    let mut jars: Vec<_> = jars.map(|name| format!("{folder}{name}")).collect();
    jars.sort_unstable();
    (!jars.is_empty() && !Path::new(element).exists()).then_some(jars)
}

/// Reads a class file from disk, unless it is larger than [`MAX_FILE_SIZE`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    let read = || archive::read_bounded(std::fs::File::open(path)?, path.metadata()?.len());
    read().with_context(|| format!("cannot read {}", path.display()))
}

impl crate::asm::Classes for ClassPath {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        parse_trusted(ClassPath::find(self, name).ok()??.bytes)
    }
}

/// A class file that is only consulted, and so is not checked.
pub(crate) fn parse_trusted(bytes: Vec<u8>) -> Option<Arc<ClassFile>> {
    ClassFile::parse(bytes, Options { trusted: true, ..Options::default() }).ok().map(Arc::new)
}

fn files_under(root: &Path) -> Result<Vec<String>> {
    ensure!(root.is_dir(), "{} is not a folder", root.display());
    let mut files = Vec::new();
    for file in walkdir::WalkDir::new(root).follow_links(true) {
        match file {
            Ok(file) if file.file_type().is_file() => {
                files.push(file.path().strip_prefix(root)?.to_string_lossy().into_owned());
            }
            // A link that loops or leads nowhere holds no class that is not found anyway.
            Err(error) if error.io_error().is_some_and(|cause| cause.kind() != std::io::ErrorKind::NotFound) => {
                return Err(error).with_context(|| format!("cannot list {}", root.display()));
            }
            _ => {}
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests;
