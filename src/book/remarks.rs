//! `notes/remarks.md`, cut into its remarks.

use super::sections::{Section, mentions};
use crate::conformance::Case;

const TEXT: &str = include_str!("../../notes/remarks.md");

/// An ambiguity, a freedom, a departure or a question.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    /// Its stable name.
    pub slug: &'static str,
    /// What it is about, in Markdown.
    pub title: &'static str,
    /// What it says, in Markdown.
    pub text: &'static str,
}

/// What comes before the first remark, without the heading.
pub fn preface() -> &'static str {
    TEXT.split("\n## ").next().and_then(|opening| opening.split_once('\n')).map_or("", |it| it.1.trim())
}

/// Every remark, in order.
pub fn all() -> impl Iterator<Item = Remark> {
    let parts = TEXT.split("\n## ").skip(1).filter_map(|remark| remark.split_once('\n'));
    parts.map(|(slug, rest)| {
        let (title, text) = rest.trim().strip_prefix("**").and_then(|it| it.split_once("**\n")).unwrap_or(("", rest));
        Remark { slug: slug.trim(), title, text: text.trim() }
    })
}

/// The remarks that mention `section`.
pub fn about(section: Section) -> impl Iterator<Item = Remark> {
    let may = move |remark: &Remark| remark.text.contains(section.number);
    all().filter(may).filter(move |remark| mentions(remark.text).iter().any(|it| it.1 == Some(section)))
}

impl Remark {
    /// Whether `case` cites this remark, or this remark names the case.
    pub fn has(&self, case: &Case) -> bool {
        case.header.remark.as_deref() == Some(self.slug) || self.text.contains(&format!("`{}`", case.name))
    }
}
