//! Finding and loading cases.

use crate::classpath::{Archive, read_file};
use crate::conformance::{self, Header, MAIN_CLASS};
use crate::jdk::Jdk;
use crate::launch::{Options, Program, ProgramArgs};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// A program to compare.
#[derive(Clone, Debug)]
pub struct Case {
    /// What reports call it.
    pub name: String,
    /// The program.
    pub program: Program,
    /// What its source says about itself, if it has the header of a conformance case.
    pub header: Option<Header>,
}

impl Case {
    /// A case without a header.
    pub fn new(name: impl Into<String>, program: Program) -> Case {
        Case { name: name.into(), program, header: None }
    }
}

/// A case that has yet to be compiled or read.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, or a folder that holds a class `Main`.
    Path(PathBuf),
    /// A case of the conformance suite.
    Suite(Box<conformance::Case>),
}

/// The file of a folder that has its class `Main`.
fn main_file(folder: &Path) -> Option<PathBuf> {
    ["class", "java", "j"].iter().map(|kind| folder.join(MAIN_CLASS).with_extension(kind)).find(|file| file.is_file())
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|extension| wanted.iter().any(|wanted| extension == *wanted))
}

impl Source {
    /// The cases of the conformance suite that match one of `patterns`, or all.
    pub fn suite(patterns: &[String]) -> Result<Vec<Source>> {
        let cases = conformance::cases()?.into_iter().filter(|case| case.matches(patterns));
        let sources: Vec<_> = cases.map(|case| Source::Suite(Box::new(case))).collect();
        ensure!(!sources.is_empty(), "no case of the suite matches");
        Ok(sources)
    }

    /// Those of some cases that are from the suite, and of this level or a lower one.
    pub fn up_to_level(sources: Vec<Source>, level: u8) -> Result<Vec<Source>> {
        let is_within =
            |case: &conformance::Case| crate::profile::Needs::of_case(case).is_ok_and(|it| it.level() <= level);
        let sources: Vec<_> =
            sources.into_iter().filter(|it| matches!(it, Source::Suite(case) if is_within(case))).collect();
        ensure!(!sources.is_empty(), "no case of the suite matches at that level");
        Ok(sources)
    }

    /// The case at `path`, or all those below it, in the order of their names.
    pub fn find(path: &Path) -> Result<Vec<Source>> {
        let mut walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let mut sources = Vec::new();
        while let Some(entry) = walk.next() {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            let (is_folder, is_hidden) =
                (entry.file_type().is_dir(), entry.file_name().as_encoded_bytes().starts_with(b"."));
            let is_case = match is_folder {
                true => main_file(entry.path()).is_some(),
                false if entry.depth() == 0 => has_extension(entry.path(), &["java", "j", "jar", "class"]),
                false => has_extension(entry.path(), &["java", "j", "jar"]),
            };
            let is_passed_over = is_hidden && entry.depth() > 0;
            if is_folder && (is_case || is_passed_over) {
                walk.skip_current_dir();
            }
            sources.extend((is_case && !is_passed_over).then(|| Source::Path(entry.into_path())));
        }
        let what = "a case is a folder with a class Main, a jar, or a .java or .j file";
        ensure!(!sources.is_empty(), "{} holds no case: {what}", path.display());
        Ok(sources)
    }

    /// Whether one of `patterns` is part of its name or, for a case of the suite, a section that it tests.
    pub fn is_among(&self, patterns: &[String]) -> bool {
        match self {
            Source::Suite(case) => !patterns.is_empty() && case.matches(patterns),
            Source::Path(_) => patterns.iter().any(|pattern| self.name().contains(pattern)),
        }
    }

    /// What reports call the case.
    pub fn name(&self) -> String {
        match self {
            Source::Path(path) => path.display().to_string(),
            Source::Suite(case) => case.name.clone(),
        }
    }

    /// Compiles, assembles or reads the case.
    pub fn load(&self, jdk: &Jdk) -> Result<Case> {
        self.load_with(jdk, None)
    }

    /// The same, with `libraries` on the class path of a case that is a file or folder.
    pub fn load_with(&self, jdk: &Jdk, libraries: Option<&str>) -> Result<Case> {
        let path = match self {
            Source::Suite(case) => {
                let (program, header) = (case.program(Options::default()), Some(case.header.clone()));
                return Ok(Case { name: self.name(), program, header });
            }
            Source::Path(path) => std::path::absolute(path)?,
        };
        let file = if path.is_dir() { main_file(&path).context("it has no class Main")? } else { path.clone() };
        let jar = has_extension(&file, &["jar"]).then(|| Archive::open(&file, jdk.feature)).transpose()?;
        // `java -jar` takes no class path.
        let by_name = match jar.as_ref().map(|jar| jar.manifest().get("Main-Class")) {
            Some(Some(main)) => libraries.map(|_| main),
            Some(None) => Some(MAIN_CLASS),
            None => (path.is_dir() && has_extension(&file, &["class"])).then_some(MAIN_CLASS),
        };
        let own = (by_name.is_some() || path.is_dir()).then(|| path.display().to_string());
        let class_path: Vec<_> = own.as_deref().into_iter().chain(libraries).collect();
        let mut words = vec![format!("--jdk={}", jdk.home.display())];
        words.extend((!class_path.is_empty()).then(|| format!("--class-path={}", class_path.join(":"))));
        words.push(by_name.map_or_else(|| file.display().to_string(), str::to_owned));
        let (_, program) = ProgramArgs::new(words)?.load()?;
        let text = program.source.as_deref().map(read_file).transpose()?;
        let header = text.and_then(|text| Header::parse(&String::from_utf8_lossy(&text)).ok());
        Ok(Case { name: self.name(), program, header })
    }
}
