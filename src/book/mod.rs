//! The model read as an annotated specification.
//!
//! Nothing about a rule is written here. Its words and code come from the model's [`source`], its examples from
//! running the conformance cases ([`measure`]), and the remarks from `notes/remarks.md`. [`explain`] shows one topic as
//! text, and [`site`] shows all as pages.

pub mod calls;
pub mod errors;
pub mod example;
pub mod explain;
pub mod instruction;
pub mod measure;
pub mod remarks;
pub mod sections;
pub mod site;
pub mod source;
pub mod tokens;

use source::SOURCE;

/// What the rule `function` for a `section` of the JVMS says, in Markdown without links. Each paragraph is one line.
pub fn rule_text(function: &str, section: &str) -> Option<String> {
    Some(unwrapped(&SOURCE.rule(function, section)?.doc.text))
}

/// Markdown without links, and with each paragraph, item of a list or row of a table on one line.
fn unwrapped(markdown: &str) -> String {
    let mut text = String::new();
    for line in markdown.lines() {
        let is_numbered = line.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
        let starts_block = line.is_empty() || line.starts_with("- ") || line.starts_with('|') || is_numbered;
        if !text.is_empty() {
            text.push(if starts_block || text.ends_with('\n') { '\n' } else { ' ' });
        }
        text += line.trim_start();
    }
    let mut parts = text.split("`](");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| format!("{text}`]{}", part.split_once(')').map_or(part, |it| it.1)));
    let linked = text.split("[`").enumerate();
    linked.map(|(i, part)| if i == 0 { part.into() } else { format!("`{}", part.replacen("`]", "`", 1)) }).collect()
}

/// The rows of a table with tabs between its columns, without its heading and comments.
fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}
