//! The book as a static site. Every address in it is relative to its root, which each page names as its base.

mod cases;
mod chapters;
mod entries;
mod examples;
mod folder;
mod instructions;
mod layout;
mod map;
mod markup;
mod pictures;
mod reference;

pub use folder::Folder;

use super::measure::Run;
use crate::conformance;
use crate::jdk::Jdk;
use crate::trace::observe::Boots;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The files of a site, by their paths.
pub type Files = BTreeMap<String, String>;

/// What the pages are made from, besides the model's source.
pub struct Book {
    boots: Boots,
    /// What was seen of each case, the smallest first.
    pub runs: Vec<Run>,
}

/// One page.
struct Page {
    /// Its path from the root.
    path: String,
    /// Its heading, as text.
    title: String,
    /// What comes under the heading, as HTML.
    body: String,
    /// Whether the table of contents lists it.
    listed: bool,
    /// What a search can find on it.
    targets: Vec<Target>,
}

/// A place that a search can find: its kind, title, address, other names, and text.
type Target = (&'static str, String, String, String, String);

impl Page {
    fn new(path: impl Into<String>, title: impl Into<String>, body: String) -> Page {
        Page { path: path.into(), title: title.into(), body, listed: true, targets: Vec::new() }
    }

    /// The same page, which a search finds by its title, by other `names` and by a text in Markdown.
    fn found_as(mut self, kind: &'static str, names: impl Into<String>, text: &str) -> Page {
        self.targets.push((kind, self.title.clone(), self.path.clone(), names.into(), markup::plain(text)));
        self
    }

    fn unlisted(self) -> Page {
        Page { listed: false, ..self }
    }
}

/// The address of the rule `function` for a `section` of the JVMS.
pub fn rule_address(function: &str, section: &str) -> Option<String> {
    crate::source::SOURCE.rule(function, section).map(markup::item_address)
}

impl Book {
    /// Runs every conformance case on the model.
    pub fn measure(jdk: Jdk) -> Result<Book> {
        let boots = Boots::new(jdk);
        let run = |case: conformance::Case| {
            let file = case.file.clone();
            Run::of(&boots, case).with_context(|| format!("cannot run the case {file}"))
        };
        let cases = conformance::cases()?;

        let mut runs = cases.into_par_iter().map(run).collect::<Result<Vec<_>>>()?;
        runs.sort_by_key(|run| run.size);
        Ok(Book { boots, runs })
    }

    /// The run of a case that a chapter shows.
    fn run(&self, name: &str) -> &Run {
        self.runs.iter().find(|run| run.case.name == name).unwrap_or_else(|| panic!("there is no case {name}"))
    }

    /// The whole site.
    pub fn files(&self) -> Files {
        let mut chapters = self.narrative();
        chapters.extend([
            self.instructions(),
            vec![self.written("proofs.html", include_str!("../../../notes/proofs.md"))],
            self.errors(),
            self.remarks(),
            self.map(),
            self.cases(),
            vec![self.written("glossary.html", include_str!("../../../notes/glossary.md"))],
            self.appendix(),
        ]);
        let targets: Vec<_> = chapters.iter().flatten().flat_map(|page| &page.targets).collect();
        let index = format!("var BOOK_INDEX = {};\n", serde_json::to_string(&targets).expect("it is only text"));
        let assets = [("style.css", include_str!("page/style.css")), ("book.js", include_str!("page/book.js"))];
        let assets = assets.into_iter().chain([("search-index.js", &*index)]).map(|it| (it.0.into(), it.1.into()));
        layout::lay_out(&chapters).into_iter().chain(assets).collect()
    }
}
