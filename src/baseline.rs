//! A list of known failures, which may only shrink.
//!
//! The file has a line for each: its name, a tab, and what is wrong. Only the name is compared. Blank lines and those that
//! start with `#` are passed over.

use crate::classpath::read_file;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

const HEADING: &str = "# Known failures, for jvmspec --baseline. Each line has a name, a tab and what is wrong.";

/// How one result stands with a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It fails, and is listed.
    Known,
    /// It fails, and is not listed.
    New,
    /// It passes, and is listed.
    Fixed,
}

/// The known failures, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<String, String>);

/// A name or a text as one column of a line.
fn column(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r");
    if text.starts_with('#') { format!("\\{text}") } else { text.trim().to_owned() }
}

impl Baseline {
    /// Reads a file. One that `is_updated` need not exist, and must be a baseline if it does.
    pub fn read(path: &Path, is_updated: bool) -> Result<Baseline> {
        if is_updated && !path.exists() {
            return Ok(Baseline::default());
        }
        let text = String::from_utf8(read_file(path)?).with_context(|| format!("{} is no text", path.display()))?;
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let is_ours = text.contains(HEADING) || lines.iter().all(|line| line.matches('\t').count() == 1);
        ensure!(is_ours || !is_updated, "{} is not a baseline, so it is not replaced", path.display());
        let entries = lines.iter().map(|line| line.split_once('\t').unwrap_or((line, "")));
        Ok(Baseline(entries.map(|(name, what)| (name.trim().into(), what.into())).collect()))
    }

    /// How a result stands, unless it passes and is not listed.
    pub fn status(&self, name: &str, fails: bool) -> Option<Status> {
        match (self.0.contains_key(&column(name)), fails) {
            (true, true) => Some(Status::Known),
            (true, false) => Some(Status::Fixed),
            (false, true) => Some(Status::New),
            (false, false) => None,
        }
    }

    /// The names that are listed.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Takes in a result: what is wrong with it, or `None` if it passes.
    pub fn update(&mut self, name: &str, failure: Option<&str>) {
        match failure {
            Some(what) => self.0.insert(column(name), column(what)),
            None => self.0.remove(&column(name)),
        };
    }

    /// The text of the file.
    pub fn text(&self) -> String {
        self.0.iter().fold(format!("{HEADING}\n"), |text, (name, what)| text + name + "\t" + what + "\n")
    }
}

#[test]
fn a_baseline_reads_the_same_however_it_is_saved() {
    let (file, mut baseline) = (tempfile::NamedTempFile::new().unwrap(), Baseline::default());
    ["a b", "#c", "d\te\n"].into_iter().for_each(|name| baseline.update(name, Some("crashed")));
    std::fs::write(&file, format!("\u{feff}{}", baseline.text().replace('\n', "\r\n\r\n"))).unwrap();
    let read = Baseline::read(file.path(), true).unwrap();
    assert_eq!(read, baseline);
    assert_eq!([read.status("#c", true), read.status("d\te\n", false)], [Some(Status::Known), Some(Status::Fixed)]);
    std::fs::write(&file, "class Main {}").unwrap();
    assert!(Baseline::read(file.path(), true).is_err());
}
