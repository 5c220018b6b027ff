//! Judging all of the inputs on all cores.

use super::input::{Container, Input, Source};
use super::judge::finding;
use super::library::{Library, Memo, Settings, TRUSTED};
use super::report::Report;
use crate::classpath::{ClassPath, read_file};
use crate::jdk::Jdk;
use crate::model::classfile::{ClassFile, mutf8};
use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// So many classes are judged at once before their reports are handed on, in order.
const BATCH: usize = 1024;

/// Judges every class of the inputs, and hands `emit` the reports in order, or the error for a file that cannot be read.
///
/// Other classes are looked for in the JDK, in the class's own folder or archive, in the other folders and archives
/// among the inputs from the nearest on, on `class_path`, and last among the class files that are inputs.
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
        let file = &*group[0].given.to_string_lossy();
        match &group[0].source {
            Source::ClassFile => {
                let library = run.library(Library::new(jdk, [], settings.clone()), None);
                let judge = |input: &Input| {
                    Ok(library.judge(&read_file(&input.given)?).at(&input.given.to_string_lossy(), None))
                };
                in_batches(group, judge, &mut emit)?;
            }
            Source::Assembled(classes) => {
                let own = by_name(classes.iter().cloned());
                let library =
                    run.library(Library::new(jdk, [], settings.clone()).then(|name| Ok(own.get(name).cloned())), None);
                in_batches(classes, |bytes| Ok(library.judge(bytes).at(file, None)), &mut emit)?;
            }
            Source::Containers(containers) => {
                for container in containers {
                    let roots = Memo::default();
                    in_batches(&container.files, |path| run.judge_entry(container, path, &roots), &mut emit)?;
                }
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
    /// Adds the places that every input looks in. Two applications in one ear or folder each find their own jars first.
    fn library<'a>(&'a self, own: Library<'a>, near: Option<&Container>) -> Library<'a> {
        let mut containers: Vec<_> = self.inputs.iter().flat_map(Input::containers).collect();
        containers.sort_by_key(|other| std::cmp::Reverse(near.map(|near| near.nearness(other))));
        let library = containers.into_iter().fold(own, |own, container| own.then(|name| container.class(name)));
        let library = self.class_path.entries.iter().fold(library, |own, entry| own.then(|name| entry.class(name)));
        library.then(|name| Ok(self.loose.get_or_init(|| self.read_loose()).get(name).cloned()))
    }

    fn read_loose(&self) -> FxHashMap<String, Vec<u8>> {
        by_name(self.inputs.iter().flat_map(|input| match &input.source {
            Source::ClassFile => Vec::from_iter(read_file(&input.given)),
            Source::Assembled(classes) => classes.clone(),
            Source::Containers(_) | Source::Image(..) => Vec::new(),
        }))
    }

    /// A class in a folder or archive must be where its name says, below some root such as `WEB-INF/classes/`. Each root
    /// has a library of its own, which looks there first.
    fn judge_entry<'a>(
        &'a self,
        container: &'a Container,
        path: &str,
        roots: &Memo<Arc<Library<'a>>>,
    ) -> Result<Report> {
        let entry = &container.entry;
        let library = |root: &str| {
            roots.get_or(root.into(), || {
                let (own, root) = (Library::new(self.jdk, [], self.settings.clone()), root.to_owned());
                Arc::new(self.library(own.then(move |name| entry.class(&format!("{root}{name}"))), Some(container)))
            })
        };
        let bytes = container.read(path)?;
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
        let (file, within) = container.place_of(path);
        Ok(report.at(&file, within.as_deref()))
    }
}
