//! What `verify` and `link` are given.

use crate::asm;
use crate::classpath::{ClassPath, Entry, read_file};
use crate::jdk::{Image, Jdk};
use crate::model::classfile::LATEST_MAJOR_VERSION;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The extensions of the archives that are looked into.
const ARCHIVES: [&str; 6] = ["jar", "war", "ear", "aar", "jmod", "zip"];

/// Where a web application and a Spring Boot jar keep their own classes.
const ROOTS: [&str; 2] = ["WEB-INF/classes/", "BOOT-INF/classes/"];

/// How deep archives may lie within each other.
const MAX_NESTING: usize = 4;

/// One argument of `verify` or `link`.
pub struct Input {
    pub(crate) given: PathBuf,
    pub(crate) source: Source,
    /// Why each archive within it that cannot be read cannot.
    pub unreadable: Vec<anyhow::Error>,
}

pub(crate) enum Source {
    /// A class file, to be judged whatever its name.
    ClassFile,
    /// The classes that were assembled from a `.j` file.
    Assembled(Vec<Vec<u8>>),
    /// A folder or archive, and then the archives within it.
    Containers(Vec<Container>),
    /// A run-time image, and the module and path of class files in it.
    Image(Jdk, Vec<(String, String)>),
}

/// A folder or archive among the inputs.
pub(crate) struct Container {
    pub entry: Entry,
    /// Its class files, without those for later releases.
    pub files: Vec<String>,
    /// What its manifest's `Class-Path` adds.
    pub added: Vec<Entry>,
    /// The file on disk that it is or lies in.
    file: PathBuf,
    /// How it is reached within that file, such as `WEB-INF/lib/a.jar!/`.
    within: String,
    roots: Vec<&'static str>,
    /// How many class files it has for each later release.
    later: BTreeMap<u16, usize>,
}

impl Input {
    /// Opens a path, or else a module of `jdk`: `java.sql` or `jrt:/java.sql`. `jrt:/` is all of its modules.
    pub fn open(path: impl AsRef<Path>, jdk: &Jdk, class_path: &ClassPath) -> Result<Input> {
        let (path, given, mut unreadable) = (path.as_ref(), &*path.as_ref().to_string_lossy(), Vec::new());
        let source = match given.strip_prefix("jrt:/") {
            Some(module) => Source::modules(jdk.clone(), module.trim_matches('/'))?,
            None if path.exists() => Source::at(path, jdk, class_path, &mut unreadable)?,
            None if jdk.image.resource(given, "module-info.class").is_some() => Source::modules(jdk.clone(), given)?,
            None => bail!("cannot read {given}: there is no such file or folder, and no such module in the JDK"),
        };
        Ok(Input { given: path.to_owned(), source, unreadable })
    }

    /// Whether it holds no class.
    pub fn is_empty(&self) -> bool {
        matches!(&self.source, Source::Containers(all) if all.iter().all(|container| container.files.is_empty()))
    }

    /// Its folders of classes for a later release than the JDK's, each with the number of classes.
    pub fn left_out(&self) -> impl Iterator<Item = (String, usize)> {
        self.containers().iter().flat_map(|Container { entry, later, .. }| {
            later.iter().map(|(release, &count)| (format!("{} ({VERSIONS}{release})", entry.path().display()), count))
        })
    }

    pub(crate) fn containers(&self) -> &[Container] {
        if let Source::Containers(containers) = &self.source { containers } else { &[] }
    }
}

impl Source {
    fn at(path: &Path, jdk: &Jdk, class_path: &ClassPath, unreadable: &mut Vec<anyhow::Error>) -> Result<Source> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
            read.with_context(|| format!("cannot read {}", path.display()))?;
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut containers = || -> Result<Source> {
            let mut search = Search { feature: jdk.feature, found: Vec::new(), unreadable, allowance: 0 };
            search.on_disk(path).map(|()| Source::Containers(search.found))
        };
        Ok(match (&start[..], &extension[..]) {
            _ if path.is_dir() => containers()?,
            ([0xCA, 0xFE, 0xBA, 0xBE], _) | (_, "class") => Source::ClassFile,
            (_, "j") => {
                let classes = asm::assemble(&path.to_string_lossy(), read_file(path)?, &(jdk, class_path))?;
                Source::Assembled(classes.into_iter().map(|(_, bytes)| bytes).collect())
            }
            (b"PK\x03\x04" | b"JM\x01\x00", _) => containers()?,
            _ if is_archive(path) => containers()?,
            ([0xDA, 0xDA, 0xFE, 0xCA] | [0xCA, 0xFE, 0xDA, 0xDA], _) => Source::modules(
                Jdk { image: Image::open(path)?, feature: LATEST_MAJOR_VERSION - 44, ..jdk.clone() },
                "",
            )?,
            _ => Source::ClassFile,
        })
    }

    /// All modules if `module` is empty.
    fn modules(jdk: Jdk, module: &str) -> Result<Source> {
        let mut files = jdk.image.class_files();
        files.retain(|(holder, _)| module.is_empty() || holder == module);
        ensure!(!files.is_empty(), "there is no module {module} in {}", jdk.home.display());
        Ok(Source::Image(jdk, files))
    }
}

impl Container {
    /// The class file that a class loader finds here, or where the manifest points.
    pub fn class(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let below = self.roots.iter().map(|root| self.entry.class(&format!("{root}{name}")));
        let others = [&self.entry].into_iter().chain(&self.added).map(|entry| entry.class(name));
        below.chain(others).find_map(Result::transpose).transpose()
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.entry.read(path)?.with_context(|| format!("cannot read {path} in {}", self.entry.path().display()))
    }

    /// The file on disk that holds one of [`files`](Self::files), and the way to it within that file.
    pub fn place_of(&self, path: &str) -> (String, Option<String>) {
        match self.entry {
            Entry::Folder(_) => (self.file.join(path).to_string_lossy().into_owned(), None),
            Entry::Archive(_) => (self.file.to_string_lossy().into_owned(), Some(format!("{}{path}", self.within))),
        }
    }

    /// How many archives there are that each of the two is, or lies in.
    pub fn nearness(&self, other: &Container) -> usize {
        let archives = self.within.split_terminator("!/").zip(other.within.split_terminator("!/"));
        if self.file == other.file { 1 + archives.take_while(|(ours, theirs)| ours == theirs).count() } else { 0 }
    }
}

/// A search for the archives within a folder or archive.
struct Search<'a> {
    feature: u16,
    found: Vec<Container>,
    unreadable: &'a mut Vec<anyhow::Error>,
    /// How many more bytes the archives within the current file may take.
    allowance: u64,
}

impl Search<'_> {
    fn on_disk(&mut self, path: &Path) -> Result<()> {
        let mut entries = ClassPath::open([path], self.feature)?.entries.into_iter();
        let entry = entries.next().with_context(|| format!("cannot read {}", path.display()))?;
        if let Entry::Archive(archive) = &entry {
            self.allowance = archive.allowance();
        }
        self.add(entry, entries.collect(), path, String::new())
    }

    fn add(&mut self, entry: Entry, added: Vec<Entry>, file: &Path, within: String) -> Result<()> {
        let (mut files, others): (Vec<_>, Vec<_>) = entry.files()?.into_iter().partition(|it| it.ends_with(".class"));
        let mut later = BTreeMap::new();
        files.retain(|file| {
            let release = release_of(file).filter(|&release| release > self.feature);
            release.map(|release| *later.entry(release).or_default() += 1).is_none()
        });
        let roots = ROOTS.into_iter().filter(|root| files.iter().any(|file| file.starts_with(root))).collect();
        let container =
            Container { entry: entry.clone(), files, added, file: file.into(), within: within.clone(), roots, later };
        self.found.push(container);
        for inner in others.iter().filter(|other| is_archive(other.as_ref())) {
            let result = match &entry {
                Entry::Folder(folder) => self.on_disk(&folder.join(inner)),
                Entry::Archive(outer) => outer.inner(inner, self.feature).and_then(|archive| {
                    let (within, shown) = (format!("{within}{inner}!/"), archive.path().display());
                    ensure!(within.matches("!/").count() <= MAX_NESTING, "{shown} lies in over {MAX_NESTING} archives");
                    self.allowance = self.allowance.saturating_sub(archive.size());
                    self.add(Entry::Archive(archive), Vec::new(), file, within)
                }),
            };
            if let Entry::Archive(_) = entry {
                ensure!(self.allowance > 0, "{} is refused: the archives in it unpack to too much", file.display());
            }
            self.unreadable.extend(result.err());
        }
        Ok(())
    }
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ARCHIVES.iter().any(|kind| extension.eq_ignore_ascii_case(kind)))
}

const VERSIONS: &str = "META-INF/versions/";

/// The release that a file of a multi-release jar is for. A JDK never looks at those for later ones.
pub(crate) fn release_of(file: &str) -> Option<u16> {
    file.strip_prefix(VERSIONS)?.split_once('/')?.0.parse().ok()
}
