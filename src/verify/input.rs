//! What `verify` is given, and the judging of all of it on all cores.

use super::judge::finding;
use super::library::{Library, Memo, Settings, TRUSTED};
use super::report::Report;
use crate::asm;
use crate::classpath::{ClassPath, Entry, read_file};
use crate::jdk::{Image, Jdk};
use crate::model::classfile::{ClassFile, LATEST_MAJOR_VERSION, mutf8};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// So many classes are judged at once before their reports are handed on, in order.
const BATCH: usize = 1024;

/// One argument of `verify`.
pub struct Input {
    given: String,
    source: Source,
}

enum Source {
    /// A class file, to be judged whatever its name.
    ClassFile,
    /// The classes that were assembled from a `.j` file.
    Assembled(Vec<Vec<u8>>),
    /// A folder or archive followed by those that its manifest adds, and the class files in it.
    Container(Vec<Entry>, Vec<String>),
    /// A run-time image, and the module and path of class files in it.
    Image(Jdk, Vec<(String, String)>),
}

impl Input {
    /// Opens a path, or else a module of `jdk`: `java.sql` or `jrt:/java.sql`. `jrt:/` is all of its modules.
    pub fn open(given: &str, jdk: &Jdk, class_path: &ClassPath) -> Result<Input> {
        let path = Path::new(given);
        let source = match given.strip_prefix("jrt:/") {
            Some(module) => Source::modules(jdk.clone(), module.trim_matches('/'))?,
            None if path.exists() => Source::at(path, jdk, class_path)?,
            None if jdk.image.resource(given, "module-info.class").is_some() => Source::modules(jdk.clone(), given)?,
            None => bail!("cannot read {given}: there is no such file or folder, and no such module in the JDK"),
        };
        Ok(Input { given: given.to_owned(), source })
    }
}

impl Source {
    fn at(path: &Path, jdk: &Jdk, class_path: &ClassPath) -> Result<Source> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
            read.with_context(|| format!("cannot read {}", path.display()))?;
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (&start[..], &extension[..]) {
            _ if path.is_dir() => Source::container(path, jdk)?,
            ([0xCA, 0xFE, 0xBA, 0xBE], _) | (_, "class") => Source::ClassFile,
            (_, "j") => {
                let classes = asm::assemble(&path.to_string_lossy(), read_file(path)?, &(jdk, class_path))?;
                Source::Assembled(classes.into_iter().map(|(_, bytes)| bytes).collect())
            }
            (b"PK\x03\x04" | b"JM\x01\x00", _) | (_, "jar" | "jmod" | "zip" | "war") => Source::container(path, jdk)?,
            ([0xDA, 0xDA, 0xFE, 0xCA] | [0xCA, 0xFE, 0xDA, 0xDA], _) => Source::modules(
                Jdk { image: Image::open(path)?, feature: LATEST_MAJOR_VERSION - 44, ..jdk.clone() },
                "",
            )?,
            _ => Source::ClassFile,
        })
    }

    fn container(path: &Path, jdk: &Jdk) -> Result<Source> {
        let entries = ClassPath::open([path], jdk.feature)?.entries;
        let mut files = entries.first().with_context(|| format!("cannot read {}", path.display()))?.class_files()?;
        ensure!(!files.is_empty() || !path.is_dir(), "there are no class files in {}", path.display());
        files.retain(|file| release_of(file).is_none_or(|release| release <= jdk.feature));
        Ok(Source::Container(entries, files))
    }

    /// All modules if `module` is empty.
    fn modules(jdk: Jdk, module: &str) -> Result<Source> {
        let mut files = jdk.image.class_files();
        files.retain(|(holder, _)| module.is_empty() || holder == module);
        ensure!(!files.is_empty(), "there is no module {module} in {}", jdk.home.display());
        Ok(Source::Image(jdk, files))
    }
}

/// The release that a file of a multi-release jar is for. A JDK never looks at those for later ones.
fn release_of(file: &str) -> Option<u16> {
    file.strip_prefix("META-INF/versions/")?.split_once('/')?.0.parse().ok()
}

/// Judges every class of the inputs, and hands `emit` the reports in order, or the error for a file that cannot be read.
///
/// Other classes are looked for in the JDK, in the class's own folder or archive, in the other folders and archives
/// among the inputs, on `class_path`, and last among the class files that are inputs.
pub fn judge_all(
    inputs: &[Input],
    jdk: &Jdk,
    class_path: &ClassPath,
    settings: &Settings,
    mut emit: impl FnMut(Result<Report>) -> Result<()>,
) -> Result<()> {
    let run = Run { inputs, jdk, class_path, settings, loose: OnceLock::new() };
    let is_file = |input: &Input| matches!(input.source, Source::ClassFile);
    for group in inputs.chunk_by(|a, b| is_file(a) && is_file(b)) {
        let file = &group[0].given;
        match &group[0].source {
            Source::ClassFile => {
                let library = run.library(Library::new(jdk, [], settings.clone()));
                let judge = |input: &Input| Ok(library.judge(&read_file(&input.given)?).at(&input.given, None));
                in_batches(group, judge, &mut emit)?;
            }
            Source::Assembled(classes) => {
                let own = by_name(classes.iter().cloned());
                let library =
                    run.library(Library::new(jdk, [], settings.clone()).then(|name| Ok(own.get(name).cloned())));
                in_batches(classes, |bytes| Ok(library.judge(bytes).at(file, None)), &mut emit)?;
            }
            Source::Container(entries, files) => {
                let roots = Memo::default();
                in_batches(files, |path| run.judge_entry(file, &entries[0], path, &roots), &mut emit)?;
            }
            Source::Image(jdk, files) => {
                let library = Library::new(jdk, [], Settings { preview: true, ..settings.clone() });
                let judge = |(module, path): &(String, String)| {
                    let bytes =
                        jdk.image.resource(module, path).with_context(|| format!("cannot read {path} in {file}"))?;
                    Ok(library.judge(&bytes).at(file, Some(&format!("{module}/{path}"))))
                };
                in_batches(files, judge, &mut emit)?;
            }
        }
    }
    Ok(())
}

fn in_batches<T: Sync>(
    items: &[T],
    judge: impl Fn(&T) -> Result<Report> + Sync,
    emit: &mut impl FnMut(Result<Report>) -> Result<()>,
) -> Result<()> {
    items.chunks(BATCH).flat_map(|batch| batch.par_iter().map(&judge).collect::<Vec<_>>()).try_for_each(emit)
}

/// Class files by the names that they declare. The first of a name wins.
fn by_name(files: impl DoubleEndedIterator<Item = Vec<u8>>) -> FxHashMap<String, Vec<u8>> {
    let classes = files.rev().filter_map(|bytes| ClassFile::parse(bytes, TRUSTED).ok());
    classes.map(|class| (mutf8::to_string(class.name()), class.bytes().to_vec())).collect()
}

struct Run<'a> {
    inputs: &'a [Input],
    jdk: &'a Jdk,
    class_path: &'a ClassPath,
    settings: &'a Settings,
    /// The inputs that are single classes, read when first needed.
    loose: OnceLock<FxHashMap<String, Vec<u8>>>,
}

impl Run<'_> {
    /// Adds the places that every input looks in.
    fn library<'a>(&'a self, own: Library<'a>) -> Library<'a> {
        let containers = self.inputs.iter().flat_map(|input| match &input.source {
            Source::Container(entries, _) => &entries[..],
            _ => &[],
        });
        let library =
            containers.chain(&self.class_path.entries).fold(own, |own, entry| own.then(|name| entry.class(name)));
        library.then(|name| Ok(self.loose.get_or_init(|| self.read_loose()).get(name).cloned()))
    }

    fn read_loose(&self) -> FxHashMap<String, Vec<u8>> {
        by_name(self.inputs.iter().flat_map(|input| match &input.source {
            Source::ClassFile => Vec::from_iter(read_file(&input.given)),
            Source::Assembled(classes) => classes.clone(),
            Source::Container(..) | Source::Image(..) => Vec::new(),
        }))
    }

    /// A class in a folder or archive must be where its name says, below some root such as `WEB-INF/classes/`. Each root
    /// has a library of its own, which looks there first.
    fn judge_entry<'a>(
        &'a self,
        given: &str,
        entry: &'a Entry,
        path: &str,
        roots: &Memo<Arc<Library<'a>>>,
    ) -> Result<Report> {
        let library = |root: &str| {
            roots.get_or(root.into(), || {
                let (own, root) = (Library::new(self.jdk, [], self.settings.clone()), root.to_owned());
                Arc::new(self.library(own.then(move |name| entry.class(&format!("{root}{name}")))))
            })
        };
        let bytes = entry.read(path)?.with_context(|| format!("cannot read {path} in {given}"))?;
        let stem = path.strip_suffix(".class").unwrap_or(path);
        let mut report = match library("").parse(&bytes) {
            Err(report) => *report,
            Ok(class) => {
                let name = mutf8::to_string(class.name());
                match stem.strip_suffix(&name).filter(|root| root.is_empty() || root.ends_with('/')) {
                    Some(root) => library(root).judge_linked(class),
                    None => {
                        let message = format!("a loader would look here for {stem:?}, but the file holds {name:?}");
                        Report::new(Some(name), vec![finding("NoClassDefFoundError", "5.3.5", message)])
                    }
                }
            }
        };
        report.class.get_or_insert_with(|| stem.to_owned());
        Ok(match entry {
            Entry::Folder(folder) => report.at(&folder.join(path).to_string_lossy(), None),
            Entry::Archive(_) => report.at(given, Some(path)),
        })
    }
}
