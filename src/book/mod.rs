//! The model read as an annotated specification.

pub mod source;

use source::{Kind, SOURCE};

/// What the rule `function` for a `section` of the JVMS says, in Markdown without links. Each paragraph is one line.
pub fn rule_text(function: &str, section: &str) -> Option<String> {
    let rule = SOURCE.rule(function, section).filter(|item| item.kind == Kind::Function)?;
    let paragraphs: Vec<_> = rule.doc.text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect();
    Some(paragraphs.join("\n\n").replace("[`", "`").replace("`]", "`"))
}
