//! The conformance suite, which the binary carries: each case's source, class files and recorded trace.
//!
//! `conformance/cases/TOPIC/NAME.j` or `.java` is a case. `conformance/recorded/TOPIC/NAME/` holds what is made from it.

mod header;
mod index;
mod record;

pub use crate::vm::Ending;
pub use header::{Compiler, Header, Outcome, Standing};
pub use index::{Entry, Index};
pub use record::{Report, Suite};

use crate::launch::{Options, Program};
use anyhow::{Context, Result};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The class that every case starts in.
pub const MAIN_CLASS: &str = "Main";

/// The name of the trace among a case's recorded files.
pub const TRACE_FILE: &str = "trace.jsonl";

/// The folder `conformance/`. A release build embeds it; a development build reads it where it is.
#[derive(rust_embed::Embed)]
#[folder = "conformance/"]
struct Files;

/// The paths of [`Files`], sorted.
static PATHS: LazyLock<Vec<Cow<'static, str>>> = LazyLock::new(|| {
    let mut paths: Vec<_> = Files::iter().collect();
    paths.sort();
    paths
});

/// The files under `folder`, which ends in a slash, each with its path from there.
fn files_under(folder: &str) -> impl Iterator<Item = (&'static str, Cow<'static, [u8]>)> {
    let first = PATHS.partition_point(|path| **path < *folder);
    PATHS[first..].iter().map_while(move |path| Some((path.strip_prefix(folder)?, Files::get(path)?.data)))
}

/// Every file of the suite, each with its path under `conformance/`.
pub fn files() -> impl Iterator<Item = (&'static str, Cow<'static, [u8]>)> {
    files_under("")
}

/// One program of the suite.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Case {
    /// Its topic and name, such as `arithmetic/idiv_by_zero`.
    pub name: String,
    /// The path of its source under `conformance/cases/`.
    pub file: String,
    /// Its whole source.
    #[serde(skip)]
    pub source: String,
    /// What the source says about itself.
    #[serde(flatten)]
    pub header: Header,
}

/// Every case of the suite, in the order of their names.
pub fn cases() -> Result<Vec<Case>> {
    let sources = files_under("cases/").filter(|(file, _)| is_source(file));
    sources.map(|(file, bytes)| Case::parse(file, String::from_utf8_lossy(&bytes).into_owned())).collect()
}

fn is_source(file: &str) -> bool {
    file.ends_with(".j") || file.ends_with(".java")
}

impl Case {
    /// Whether it tries one thing very many times, so that only the start of its trace is recorded.
    pub fn loops(&self) -> bool {
        self.name.starts_with("memory/")
    }

    /// The case that `source` holds, where `file` is its path under `conformance/cases/`.
    pub fn parse(file: &str, source: String) -> Result<Self> {
        let header = Header::parse(&source).with_context(|| format!("in the case {file}"))?;
        let name = file.rsplit_once('.').map_or(file, |(name, _)| name);
        Ok(Self { name: name.into(), file: file.into(), source, header })
    }

    /// Whether the source is Java and not assembly.
    pub fn is_java(&self) -> bool {
        self.file.ends_with(".java")
    }

    /// The source after its header.
    pub fn body(&self) -> &str {
        let header_lines = header::comment_lines(&self.source).count();
        self.source.splitn(header_lines + 1, '\n').last().unwrap_or_default().trim_start()
    }

    /// Whether one of `patterns` is part of the name or is one of the sections, such as `5.4.6`. No patterns match all.
    pub fn matches(&self, patterns: &[String]) -> bool {
        let tests =
            |pattern: &str| self.header.sections.iter().any(|section| section.rsplit('§').next() == Some(pattern));
        patterns.is_empty() || patterns.iter().any(|pattern| self.name.contains(pattern) || tests(pattern))
    }

    /// A checksum of all that decides the class files: the code, however its lines end, and the compiler.
    pub fn checksum(&self) -> u32 {
        let lines: Vec<_> = self.body().lines().collect();
        crc32fast::hash(format!("{}\n{}", self.header.compiler, lines.join("\n")).as_bytes())
    }

    /// The stored class files, by the name that a class path would give each, such as `p/Base`.
    pub fn classes(&self) -> BTreeMap<String, Vec<u8>> {
        files_under(&format!("recorded/{}/", self.name))
            .filter_map(|(file, bytes)| Some((file.strip_suffix(".class")?.to_owned(), bytes.into_owned())))
            .collect()
    }

    /// The case as a program, for the model or another VM.
    pub fn program(&self, options: Options) -> Program {
        Program::from_classes(options, MAIN_CLASS, self.classes())
    }

    /// The trace that was recorded on HotSpot.
    pub fn trace(&self) -> Option<Cow<'static, [u8]>> {
        Files::get(&format!("recorded/{}/{TRACE_FILE}", self.name)).map(|file| file.data)
    }
}
