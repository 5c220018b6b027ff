//! The model read as an annotated specification.
//!
//! Nothing about a rule is written here. Its words and code come from the model's [`source`](crate::source), its examples from
//! running the conformance cases ([`measure`]), and the remarks from `notes/remarks.md`. [`explain`] shows one topic as
//! text, and [`site`] shows all as pages.

pub mod calls;
pub mod conditions;
pub mod errors;
pub mod example;
pub mod explain;
pub mod instruction;
pub mod measure;
pub mod remarks;
pub mod sections;
pub mod site;
pub mod tokens;

/// The rows of a table with tabs between its columns, without its heading and comments.
fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}
