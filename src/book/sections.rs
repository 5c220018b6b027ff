//! The sections of the JVMS and JLS, and what in the model stands for each.

use crate::source::{Item, Module, SOURCE};
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::LazyLock;

/// The standards that are cited.
pub const SPECS: [&str; 2] = ["JVMS", "JLS"];

/// Every section that may be cited, in the order of the standards.
pub static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let section = |row: Vec<&'static str>| Section { spec: row[0], number: row[1], title: row[2] };
    super::rows(include_str!("../../spec-index/sections.tsv")).map(section).collect()
});

/// A section. It is displayed as it is cited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Section {
    /// `JVMS` or `JLS`.
    pub spec: &'static str,
    /// Its number, such as `5.4.6` or `6.5.iload_n`.
    pub number: &'static str,
    /// Its heading.
    pub title: &'static str,
}

impl Section {
    /// The section of a standard with this number.
    pub fn find(spec: &str, number: &str) -> Option<Section> {
        static BY_NUMBER: LazyLock<[FxHashMap<&str, Section>; 2]> = LazyLock::new(|| {
            SPECS.map(|spec| SECTIONS.iter().filter(|it| it.spec == spec).map(|it| (it.number, *it)).collect())
        });
        BY_NUMBER[SPECS.iter().position(|&known| known == spec)?].get(number).copied()
    }

    /// The section that a citation such as `JLS §12.4.2` names.
    pub fn cited(citation: &str) -> Option<Section> {
        citation.split_once(" §").and_then(|(spec, number)| Section::find(spec, number))
    }

    /// Whether `citation` names this section.
    pub fn is(&self, citation: &str) -> bool {
        citation.strip_suffix(self.number).and_then(|rest| rest.strip_suffix(" §")) == Some(self.spec)
    }

    /// The sections that the map covers: all of JVMS chapters 2, 4, 5 and 6.
    pub fn mapped() -> impl Iterator<Item = Section> {
        SECTIONS.iter().copied().filter(|section| section.spec == "JVMS" && section.number != "7")
    }

    /// The address of the official text.
    pub fn url(&self) -> String {
        let (spec, number) = (self.spec.to_lowercase(), self.number);
        let page = |chapter| format!("https://docs.oracle.com/javase/specs/{spec}/se25/html/{spec}-{chapter}.html");
        number.split_once('.').map_or(page(number), |(chapter, _)| format!("{}#{spec}-{number}", page(chapter)))
    }

    /// The name of the instruction page that this is, if it is one.
    pub fn page(&self) -> Option<&'static str> {
        self.number.strip_prefix("6.5.")
    }

    /// The section that this is a part of.
    pub fn parent(&self) -> Option<Section> {
        Section::find(self.spec, self.number.rsplit_once('.')?.0)
    }

    /// The sections directly under this one.
    pub fn parts(&self) -> impl Iterator<Item = Section> {
        let is_part = |part: &Section| part.number.rsplit_once('.').is_some_and(|it| it.0 == self.number);
        SECTIONS.iter().copied().filter(move |part| part.spec == self.spec && is_part(part))
    }

    /// The items that cite this section in their comment, then those that name it in a check.
    pub fn items(&self) -> Vec<&'static Item> {
        let cites = |item: &&Item| item.doc.citations.iter().any(|citation| self.is(citation));
        let (literal, has_checks) = (format!("\"{}\"", self.number), self.spec == "JVMS" && self.number.len() > 1);
        let checks = |item: &&Item| {
            let is_checker = item.path.starts_with("classfile/") || item.path.starts_with("verify/");
            has_checks && is_checker && !cites(item) && item.text.contains(&literal)
        };
        SOURCE.items.iter().filter(cites).chain(SOURCE.items.iter().filter(checks)).collect()
    }

    /// The files that cite this section as a whole.
    pub fn modules(&self) -> Vec<&'static Module> {
        SOURCE.modules.iter().filter(|module| module.doc.citations.iter().any(|it| self.is(it))).collect()
    }

    /// Why no function stands for this section, in Markdown, if that is so.
    pub fn reason(&self) -> Option<&'static str> {
        let mut reasons = super::rows(include_str!("text/reasons.tsv"));
        reasons.find(|row| self.spec == "JVMS" && row[0] == self.number).map(|row| row[1])
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} §{}", self.spec, self.number)
    }
}

/// The sections that a text mentions, each with its place. One without `JLS` before it is of the same standard as the
/// one that it follows in a list, or else of the JVMS.
pub fn mentions(text: &str) -> Vec<(std::ops::Range<usize>, Option<Section>)> {
    let (mut found, mut spec, mut previous) = (Vec::new(), "JVMS", 0);
    for (at, sign) in text.match_indices('§') {
        let rest = &text[at + sign.len()..];
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c)).unwrap_or(rest.len());
        let number = rest[..length].trim_end_matches('.');
        let named = SPECS.into_iter().find(|spec| text[..at].ends_with(&format!("{spec} ")));
        spec = named.unwrap_or(if matches!(&text[previous..at], ", " | " and " | " to ") { spec } else { "JVMS" });
        previous = at + sign.len() + number.len();
        found.push((at - named.map_or(0, |spec| spec.len() + 1)..previous, Section::find(spec, number)));
    }
    found
}
