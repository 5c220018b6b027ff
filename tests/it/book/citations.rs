//! The model's source, as the book reads it.

use super::assert_none;
use jvmspec::book::instruction::Page;
use jvmspec::book::sections::{Section, mentions};
use jvmspec::book::{calls, errors, remarks};
use jvmspec::model::classfile::OPCODES;
use jvmspec::model::source::FILES;
use jvmspec::source::{Kind, SOURCE, Source, rule_text};
use std::collections::BTreeSet;
use std::path::Path;

#[test]
fn the_model_carries_each_of_its_files() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("spec/src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("source.rs"));
    let carried: BTreeSet<_> = FILES.iter().map(|(path, _)| root.join(path)).collect();
    assert_none("files are not listed in spec/src/source.rs", files.filter(|path| !carried.contains(path)));
}

#[test]
fn each_function_is_found() {
    let missed = FILES.iter().flat_map(|&(path, text)| {
        let lines = text.lines().take_while(|&line| line != "#[cfg(test)]").zip(1..);
        let starts =
            lines.filter(|(line, _)| ["fn ", "pub fn ", "pub(super) fn "].iter().any(|it| line.trim().starts_with(it)));
        starts
            .filter(move |&(_, line)| SOURCE.at(&format!("spec/src/{path}"), line).is_none())
            .map(move |it| (path, it))
    });
    assert_none("functions are in no item", missed);
    let functions = SOURCE.items.iter().filter(|item| item.kind == Kind::Function);
    assert_none("functions are cut short", functions.filter(|it| !it.text.ends_with(['}', ';'])).map(|it| it.title()));
}

#[test]
fn an_item_is_read_with_its_comment_and_without_noise() {
    let text = "//! A file.\n\nimpl<T> Box<T> {\n    /// Does it,\n    /// twice.\n    ///\n    /// JVMS §5.5, JLS §12.4.2\n    \
        #[inline]\n    pub(crate) fn r#do(\n        self,\n    ) {\n        #[cold]\n        fn inner() {}\n\n        inner()\n    }\n}\n";
    let source = Source::read(&[("a.rs", text)]);
    let [item] = &source.items[..] else { panic!("{source:?}") };
    assert_eq!((item.title().as_str(), item.line, item.doc.text.as_str()), ("Box::do", 9, "Does it,\ntwice."));
    assert_eq!(item.doc.citations, ["JVMS §5.5", "JLS §12.4.2"]);
    let listing = Source::read(&[("b.rs", "//! It lacks `. ;` here. More.\n")]);
    assert_eq!(listing.modules[0].doc.summary(), "It lacks `. ;` here.");
    assert_eq!(item.code(), "fn r#do(\n    self,\n) {\n    fn inner() {}\n\n    inner()\n}");
}

#[test]
fn each_opcode_has_a_rule_that_cites_its_page() {
    for opcode in &OPCODES {
        let page = Page::find(opcode.mnemonic).unwrap_or_else(|| panic!("{} has no rule", opcode.mnemonic));
        assert!(page.rule.doc.citations.iter().any(|it| page.section.is(it)), "{} does not cite its page", page.name);
        assert!(rule_text(page.name, page.section.number).is_some_and(|text| text.contains('.')), "{}", page.name);
        assert!(
            page.type_rule().is_some() && !page.effects().is_empty() && !page.encoding().1.is_empty(),
            "{}",
            page.name
        );
    }
}

#[test]
fn an_encoding_has_as_many_bytes_as_the_decoder_reads() {
    for opcode in OPCODES.iter().filter(|opcode| opcode.operands.size().is_some()) {
        let sizes = Page::find(opcode.page).unwrap().encoding().0.iter().map(|it| it.1[1..].parse::<usize>().unwrap());
        assert_eq!(Some(sizes.sum()), opcode.operands.size(), "{}", opcode.mnemonic);
    }
}

#[test]
fn each_rule_of_a_step_has_words_and_a_citation() {
    let of_action = SOURCE.items.iter().find(|item| item.title() == "Action::rule").unwrap();
    let named = of_action.text.lines().filter_map(|line| match line.split('"').collect::<Vec<_>>()[..] {
        [_, function, ", ", section, _] => Some((function, section)),
        _ => None,
    });
    let named: Vec<_> = named.collect();
    assert!(named.len() > 10);
    let is_cited = |&(function, section): &(&str, &str)| {
        let rule = SOURCE.rule(function, section).filter(|rule| !rule.doc.text.is_empty());
        Section::find("JVMS", section).is_some() && rule.is_some_and(|rule| !rule.doc.citations.is_empty())
    };
    assert_none("rules lack words or a citation", named.into_iter().filter(|rule| !is_cited(rule)));
}

#[test]
fn each_section_that_is_mentioned_is_in_the_index() {
    let texts = FILES.iter().copied().chain(remarks::all().map(|remark| (remark.slug, remark.text)));
    let unknown = texts.flat_map(|(place, text)| {
        let unknown = mentions(text).into_iter().filter(|(_, section)| section.is_none());
        // A message may take its number from a variable.
        unknown.filter(|(range, _)| !text[range.end..].starts_with('{')).map(move |(range, _)| (place, &text[range]))
    });
    assert_none("citations are not in spec-index/sections.tsv", unknown);
    let checkers = FILES.iter().filter(|(path, _)| path.starts_with("classfile/") || path.starts_with("verify/"));
    let literals = checkers.flat_map(|(_, text)| text.split('"'));
    let numbers = literals.filter(|it| it.starts_with("4.") && it.chars().all(|c| c.is_ascii_digit() || c == '.'));
    assert_none("checks name no section", numbers.filter(|number| Section::find("JVMS", number).is_none()));
}

#[test]
fn no_section_of_the_map_is_blank() {
    let is_blank = |section: &Section| {
        section.items().is_empty()
            && section.modules().is_empty()
            && section.reason().is_none()
            && section.parts().count() == 0
    };
    assert_none("sections have neither a citation nor a reason", Section::mapped().filter(is_blank));
}

#[test]
fn each_error_of_the_model_or_of_an_instruction_is_explained() {
    let faults = SOURCE.items.iter().filter(|item| item.name == "Fault").flat_map(|item| item.text.lines());
    let listed = Page::all().flat_map(|page| page.listed());
    let names = faults.map(|line| line.trim().trim_end_matches(',')).chain(listed);
    let names = names.filter(|name| !name.contains(' ') && (name.ends_with("Error") || name.ends_with("Exception")));
    let is_explained = |name: &str| errors::all().any(|error| error.name == name && error.section.is_some());
    assert_none("errors are not in src/book/text/errors.tsv", names.filter(|name| !is_explained(name)));
}

#[test]
fn links_go_to_the_official_text() {
    let url = |citation| Section::cited(citation).unwrap().url().replace("https://docs.oracle.com/javase/specs/", "");
    assert_eq!(url("JVMS §6.5.if_icmp_cond"), "jvms/se25/html/jvms-6.html#jvms-6.5.if_icmp_cond");
    assert_eq!(url("JLS §12.4.2"), "jls/se25/html/jls-12.html#jls-12.4.2");
    assert_eq!(url("JVMS §5"), "jvms/se25/html/jvms-5.html");
}

#[test]
fn a_name_leads_to_the_item_of_its_own_layer() {
    let callees = |page| calls::callees(Page::find(page).unwrap().rule).iter().map(|it| it.title()).collect::<Vec<_>>();
    assert!(
        callees("invokevirtual").contains(&"invoke_virtual".into()) && callees("fcmp_op").contains(&"compare".into())
    );
    let rule = Page::find("getfield").unwrap().type_rule().unwrap();
    assert_eq!(
        rule.functions.iter().map(|it| (it.path, it.name)).collect::<Vec<_>>(),
        [("verify/rules/objects.rs", "getfield")]
    );
}
