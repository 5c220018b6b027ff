//! The items of the model, and the page for each of its files.

use super::markup::*;
use super::{Book, Page};
use crate::book::sections::Section;
use crate::book::tokens::Language;
use crate::source::{Doc, Item, Kind, Module, SOURCE};
use std::collections::BTreeMap;

/// The sections that a comment cites.
pub(super) fn cited(doc: &Doc) -> impl Iterator<Item = Section> {
    doc.citations.iter().filter_map(|citation| Section::cited(citation))
}

/// The title of the page of a file.
pub(super) fn title_of(path: &str) -> String {
    let words = path.trim_end_matches(".rs").trim_end_matches("/mod").replace('_', " ");
    let (folder, name) = words.rsplit_once('/').unwrap_or(("", &words));
    match (folder, name) {
        ("", "lib") => "Layout of the model".into(),
        ("", "machine") => "The state".into(),
        ("", "step") => "The step".into(),
        ("", "classfile") => "The ClassFile structure".into(),
        ("", "verify") => "Verifying a class".into(),
        ("", "linking") => "How procedures work".into(),
        ("", "instructions") => "How to read a rule".into(),
        ("", "memory") => "The memory".into(),
        ("", "intrinsics") => "The machine's own methods".into(),
        ("step", "defensive") => "The defensive machine".into(),
        ("instructions", "vocabulary") => "The vocabulary of rules".into(),
        ("instructions", "dispatch") => "From instruction to rule".into(),
        ("classfile", "format") => "Format checking".into(),
        ("classfile", "mutf8") => "Modified UTF-8".into(),
        ("verify", "rules") => "Type rules".into(),
        ("machine", "abrupt") => "Stopping short".into(),
        ("step", "tasks") => "Running a task".into(),
        ("step", "exceptions") => "Making and throwing".into(),
        ("linking", "initialization") => "The initialization procedure".into(),
        ("linking", "link") => "Linking".into(),
        ("linking", "dynamic") => "Handles and call sites".into(),
        ("linking", "access") => "Access control".into(),
        ("linking", "constraints") => "Loading constraints".into(),
        ("classfile/format", _) => format!("Checking {name}"),
        ("verify/rules", _) => format!("Type rules: {name}"),
        ("instructions", _) => format!("Family: {name}"),
        _ => name[..1].to_uppercase() + &name[1..],
    }
}

impl Book {
    /// An item with its comment, code and citations. At `home` it is the target of links, and elsewhere it leads there.
    pub(super) fn entry(&self, item: &Item, home: bool) -> String {
        let id = if home { format!(" id=\"{}\"", anchor(item)) } else { String::new() };
        let (text, citations) = (self.markdown(&item.doc.text, item.path), citations(cited(&item.doc)));
        let (name, code) = (item_link(item), code(&item.code(), Language::Rust, Some(item)));
        let (path, line, raises) = (item.path, item.line, if home { self.raises(item) } else { String::new() });
        format!(
            "<section class=\"entry\"{id}><h3>{name}<span class=\"where\">{path}:{line}</span></h3>\n\
             {text}{code}{raises}{citations}</section>\n"
        )
    }

    /// The smallest case for each exception that `item` was seen to raise.
    fn raises(&self, item: &Item) -> String {
        let mut smallest = BTreeMap::new();
        for run in self.runs.iter().rev().filter(|run| run.fired.contains(&item.id)) {
            smallest.extend(run.raised.iter().filter(|it| it.0 == item.id).map(|(_, name)| (name, &run.case.name)));
        }
        let line =
            |(name, case): (&String, &String)| format!("<li>Raises {} in {}</li>", error_link(name), case_link(case));
        wrap("ul class=\"seen\"", join(smallest, line))
    }

    /// A table of items, each with the first sentence of its comment.
    pub(super) fn summaries<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> String {
        let row = |item: &Item| match item.doc.summary() {
            summary if summary.is_empty() => [item_link(item), format!("In {}.", module_link(item.path))],
            summary => [item_link(item), self.inline(&summary, item.path)],
        };
        table(["Name", "What it does"], items.into_iter().map(row))
    }

    /// The page of a file: its comment, then its items, with the constants last. An instruction's rule is elsewhere.
    pub(super) fn module_page(&self, module: &Module) -> Page {
        let shown = SOURCE.items_of(module.path).filter(|item| !item.of_trait || item.doc != Doc::default());
        let (rules, mut items): (Vec<_>, Vec<_>) = shown.partition(|item| page_of(item).is_some());
        items.sort_by_key(|item| item.kind == Kind::Constant);
        let (helpers, items): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.doc.text.is_empty());
        let names = items.iter().filter(|_| items.len() > 5).filter(|item| item.kind != Kind::Constant);
        let body = [
            self.markdown(&module.doc.text, module.path),
            citations(cited(&module.doc)),
            self.summaries(rules),
            wrap("p class=\"names\"", join(names, |item| item_link(item) + " ")),
            join(&items, |item| self.entry(item, true)),
            join(helpers.first(), |_| {
                let entries = join(&helpers, |item| self.entry(item, true));
                format!(
                    "<details class=\"group\"><summary>Small helpers of the code above</summary>{entries}</details>"
                )
            }),
        ];
        let page = Page::new(module_address(module.path), title_of(module.path), body.concat());
        let mut page = page.found_as("page", "", &module.doc.text);
        for item in items.into_iter().chain(helpers) {
            let kind = if item.kind == Kind::Function { "function" } else { "definition" };
            page.targets.push((kind, item.title(), item_address(item), item.name.into(), plain(&item.doc.text)));
        }
        page
    }
}

pub(super) fn module_link(path: &str) -> String {
    link(&module_address(path), &escape(&title_of(path)))
}
