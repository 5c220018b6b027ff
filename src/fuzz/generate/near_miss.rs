//! Classes that are one change away from valid. They are loaded, linked and initialized, and none of their code runs.

use super::{Case, Draft, NEWEST_VERSION, PUBLIC_STATIC, main_method};
use crate::asm::{Class, Constant, Field, Insn};
use crate::classpath::{ClassPath, read_file};
use crate::fuzz::coverage::gist;
use crate::jdk::Jdk;
use crate::model::classfile::{AccessFlags, ClassFile, Options};
use crate::op;
use crate::reduce::Files;
use crate::verify::mutate::mutate;
use crate::verify::{Library, Report, Settings};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// The field that a case reads in order to have a class linked.
const FIELD: &str = "jvmspec";

/// How many changes are tried for one that breaks a constraint that is not yet covered.
const TRIES: usize = 4;

/// Sections that have gained a constraint, each with the edition that brought it: on `<init>` and `<clinit>`, and on
/// extending what is final.
const CHANGED: [(&str, u16); 2] = [("4.6", 9), ("5.3.5", 16)];

/// The user's classes, each made public, with a field to read and without its initializer.
#[derive(Default)]
pub struct Corpus {
    classes: Files,
    /// The names of those that are valid.
    valid: Vec<String>,
}

impl Corpus {
    /// Reads class files, folders and jars. Classes newer than the version `newest` are only there for others to refer to.
    pub fn read(jdk: &Jdk, paths: &[PathBuf], newest: u16) -> Result<Corpus> {
        let mut corpus = Corpus::default();
        for path in paths {
            let files = match path.extension().is_some_and(|extension| extension == "class") {
                true => vec![read_file(path)?],
                false => {
                    std::fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
                    let entries = ClassPath::open([path], jdk.feature)?.entries;
                    let files = entries.iter().take(1).map(|entry| -> Result<Vec<_>> {
                        entry.class_files()?.iter().filter_map(|file| entry.read(file).transpose()).collect()
                    });
                    files.collect::<Result<Vec<_>>>()?.concat()
                }
            };
            for class in files.into_iter().filter_map(|bytes| Class::from_bytes(bytes).ok()).map(prepared) {
                let (name, is_new) = (class.name.to_string(), class.major_version > newest.min(NEWEST_VERSION));
                let is_own = jdk.image.class(class.name.as_slice()).is_none() && !name.starts_with("java/");
                if let (Ok(bytes), true, false) = (class.write(&()), is_own, corpus.classes.contains_key(&name)) {
                    corpus.valid.extend((!is_new).then(|| name.clone()));
                    corpus.classes.insert(name, bytes);
                }
            }
        }
        let library = Library::new(jdk, [], Settings::default()).then(|name| Ok(corpus.classes.get(name).cloned()));
        corpus.valid.retain(|name| name != "module-info" && library.judge(&corpus.classes[name]).verdict == "ok");
        drop(library);
        corpus.valid.sort();
        ensure!(
            paths.is_empty() || !corpus.valid.is_empty(),
            "the corpus has no valid class of version {newest} or less"
        );
        Ok(corpus)
    }

    /// A number that changes with the contents, and is 0 for none.
    pub fn fingerprint(&self) -> u64 {
        self.classes.values().fold(0, |hash, bytes| xxhash_rust::xxh3::xxh3_64_with_seed(bytes, hash))
    }
}

fn prepared(mut class: Class) -> Class {
    class.flags = class.flags | AccessFlags::PUBLIC;
    class.methods.retain(|method| *method.name != "<clinit>");
    class.fields.push(Field::new(PUBLIC_STATIC | AccessFlags::FINAL, FIELD, "J"));
    class
}

/// The constraint that a class breaks, if it is refused for one alone: its section, and its message without particulars.
fn constraint(report: &Report) -> Option<String> {
    let [only] = &report.findings[..] else { return None };
    Some(format!("§{} {}", only.finding.section, gist(&only.finding.message)))
}

impl Draft<'_> {
    /// A near miss, and the constraint that it breaks. If no change that is tried breaks one, it is a valid class.
    pub fn near_miss(&mut self) -> Result<(Case, String)> {
        let (generator, corpus) = (self.generator, &self.generator.corpus);
        let from_corpus = !corpus.valid.is_empty() && self.rng.bool();
        let (name, bytes) = if from_corpus {
            let name = self.pick(&corpus.valid);
            (name.clone(), corpus.classes[&name].clone())
        } else {
            let mut class = if self.one_in(4) { self.lone_type() } else { self.class("Near") };
            if class.name.ends_with(b"Near") {
                self.section(&mut class);
            }
            (class.name.to_string(), prepared(class).write(&generator.library)?)
        };
        let needed = Mutex::new(Files::new());
        let with_corpus = from_corpus.then(|| {
            Library::new(&generator.jdk, [], Settings::default()).then(|name| {
                let found = corpus.classes.get(name).cloned();
                needed.lock().unwrap_or_else(PoisonError::into_inner).extend(found.clone().map(|it| (name.into(), it)));
                Ok(found)
            })
        });
        let library = with_corpus.as_ref().unwrap_or(&generator.library);
        let (mutant, aim) = self.change(bytes.clone(), library)?;
        // A VM may need other classes before it meets the fault: those that the valid class needs, those that the fault
        // concerns, and the supertypes of them all.
        let (mut judged, mut supertypes) = (0, Vec::new());
        let known = || needed.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if from_corpus {
            let findings = library.judge(&mutant).findings;
            let words = findings.iter().flat_map(|found| found.finding.message.split(' '));
            for (name, bytes) in words.chain([&*name]).filter_map(|word| corpus.classes.get_key_value(word)) {
                library.judge(bytes);
                needed.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone(), bytes.clone());
            }
            supertypes.extend([&bytes, &mutant].into_iter().flat_map(|bytes| Class::from_bytes(bytes.clone())));
        }
        while let Some(class) = supertypes.get(judged).filter(|_| judged < 100).cloned() {
            let above = class.super_class.iter().chain(&class.interfaces);
            for bytes in above.filter_map(|name| corpus.classes.get(&name.to_string())) {
                library.judge(bytes);
                supertypes.extend(Class::from_bytes(bytes.clone()));
            }
            judged += 1;
        }
        let mut main = self.class("Main");
        main.methods.push(main_method(vec![Insn::with(op!("getstatic"), Constant::field(&*name, FIELD, "J"))]));
        let mut case = self.finish(&[main])?;
        case.classes.extend(known().into_iter().chain([(name, mutant)]));
        Ok((case, aim))
    }

    fn change(&mut self, bytes: Vec<u8>, library: &Library) -> Result<(Vec<u8>, String)> {
        let class = ClassFile::parse(bytes.clone(), Options { trusted: true, ..Options::default() })?;
        let mut best = (bytes, String::new());
        for _ in 0..if self.one_in(4) { 1 } else { TRIES } {
            let mutant = mutate(&class, self.rng.u64(..));
            // Which versions a VM supports is its own choice.
            if mutant.bytes[4..6] != class.bytes()[4..6] || mutant.bytes[6..8] > class.bytes()[6..8] {
                continue;
            }
            // A class under another name has that fault as well as any other.
            let report = library.judge(&mutant.bytes);
            if report.class.as_ref().is_some_and(|name| name.replace('.', "/") != *class.name()) {
                continue;
            }
            let has_changed = |section: &str| CHANGED.iter().any(|row| row.0 == section && self.edition() < row.1);
            if report.findings.iter().any(|found| has_changed(found.finding.section)) {
                continue;
            }
            match constraint(&report).filter(|_| report.missing.is_empty()) {
                Some(broken) if !self.covered.has_constraint(&broken) => return Ok((mutant.bytes, broken)),
                Some(broken) => best = (mutant.bytes, broken),
                None if report.verdict == "ok" && !best.1.starts_with('§') => {
                    best = (mutant.bytes, mutant.description.split(" at byte").next().unwrap_or_default().into());
                }
                None => {}
            }
        }
        Ok(best)
    }
}
