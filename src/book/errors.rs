//! The errors and exceptions that the machine throws.

use super::conditions::{self, Condition};
use super::instruction::Page;
use super::sections::Section;
use crate::conformance::{Case, Ending};
use crate::source::{Item, Kind, SOURCE, identifier};
use std::sync::LazyLock;

/// A class of exception that the machine throws.
#[derive(Clone, Copy, Debug)]
pub struct Error {
    /// Its simple name.
    pub name: &'static str,
    /// The section of the JVMS that has most to do with it.
    pub section: Option<Section>,
    /// The case that shows its most ordinary cause.
    pub example: &'static str,
    /// What it means, in Markdown.
    pub meaning: &'static str,
}

/// All that the model can raise, or that the JVMS lists for an instruction.
pub fn all() -> impl Iterator<Item = Error> {
    let error = |row: Vec<&'static str>| Error {
        name: row[0],
        section: Section::find("JVMS", row[1]),
        example: row[2],
        meaning: row[3],
    };
    super::rows(include_str!("text/errors.tsv")).map(error)
}

/// The name of a class without its package.
pub fn simple(name: &str) -> &str {
    name.rsplit(['.', '/']).next().unwrap_or(name)
}

/// The simple name of the exception that `case` ends with on the model.
pub fn uncaught(case: &Case) -> Option<&str> {
    match &case.header.default_outcome().ending {
        Ending::Uncaught(class) => Some(simple(class)),
        Ending::Exit(_) => None,
    }
}

/// The instructions that have a condition of their own for the error `name`.
pub fn instructions(name: &str) -> Vec<Page> {
    static ALL: LazyLock<Vec<(Page, Vec<Condition>)>> =
        LazyLock::new(|| Page::all().map(|page| (page, conditions::of(page))).collect());
    ALL.iter().filter(|it| it.1.iter().any(|condition| condition.class == name)).map(|it| it.0).collect()
}

/// The functions whose code names the error `name`, most of them to raise it.
pub fn functions(name: &str) -> Vec<&'static Item> {
    let is_word = |text: &str, at: usize| !text[..at].ends_with(char::is_alphabetic) && identifier(&text[at..]) == name;
    let names_it = |item: &Item| item.text.match_indices(name).any(|(at, _)| is_word(item.text, at));
    SOURCE.items.iter().filter(|item| item.kind == Kind::Function && names_it(item)).collect()
}
