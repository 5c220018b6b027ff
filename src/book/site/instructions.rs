//! The page of each instruction, with an example of each way in which it ends.

use super::entries::{cited, module_link};
use super::markup::*;
use super::{Book, Page};
use crate::book::conditions::{self, Condition};
use crate::book::errors;
use crate::book::example::{Example, Way};
use crate::book::instruction::{self, Side};
use crate::book::measure::Run;
use crate::book::tokens::Language;
use crate::model::classfile::OPCODES;
use crate::source::{Item, SOURCE};

impl Book {
    /// For each way in which an instruction was seen to end, the smallest of the most ordinary cases that are about it.
    pub fn endings(&self, page: instruction::Page) -> Vec<(&Run, &Example)> {
        let all = self.runs.iter().flat_map(|run| run.examples.iter().map(move |example| (run, example)));
        let mut all: Vec<_> = all.filter(|(_, example)| example.page == page.name).collect();
        all.sort_by_cached_key(|&(run, example)| {
            let (header, ends_so) = (&run.case.header, errors::uncaught(&run.case) == example.way.exception());
            let is_plain = example.way.exception().is_none() && run.case.name == "book/counter";
            let is_chiefly = page.section.is(&header.sections[0]);
            let fit =
                [example.is_ordinary, is_plain, run.claims(page.section), ends_so, header.remark.is_none(), is_chiefly];
            (&example.way, std::cmp::Reverse(fit))
        });
        all.dedup_by(|later, first| later.1.way == first.1.way);
        all.sort_by_key(|(_, example)| (example.way.exception().is_some(), !example.is_ordinary));
        all
    }

    pub(super) fn instruction_page(&self, page: instruction::Page) -> Page {
        let (rule, endings, conditions) = (page.rule, self.endings(page), conditions::of(page));
        let family = join(page.family(), |text| format!("<dt>Family</dt><dd>{}</dd>", self.markdown(text, rule.path)));
        let source = format!("<p class=\"where\">{}:{} · {}</p>", rule.path, rule.line, module_link(rule.path));
        let verifier = join(page.type_rule(), |it| {
            let lead = format!("<p>Its arm in {}:</p>", item_link(it.within));
            lead + &code(&it.arm, Language::Rust, Some(it.within)) + &join(it.functions, |it| self.folded(it))
        });
        let examples = join(endings.iter().enumerate(), |(index, &(run, example))| {
            self.example(run, example, Some(index), index == 0)
        });
        let order = join(conditions.get(1), |_| {
            "<p>The conditions are checked in this order, and the first that holds decides.</p>".into()
        });
        let exceptions = table(["If", "It throws"], conditions.iter().map(|it| self.condition(it, &endings)));
        let body = [
            wrap("div class=\"lead\"", self.markdown(&rule.doc.text, rule.path)),
            citations(cited(&rule.doc).filter(|&it| it != page.section)) + &official(page.section),
            format!("<dl class=\"facts\"><dt>Operand stack</dt><dd>{}</dd>", join(page.effects(), effect)),
            format!("<dt>Encoding</dt><dd>{}</dd>{family}", self.encoding(page)),
            if exceptions.is_empty() { "<dt>Exceptions</dt><dd>None of its own.</dd></dl>" } else { "</dl>" }.into(),
            part("Exceptions", order + &exceptions.replacen("\"list\"", "\"list conditions\"", 1)),
            part("Examples", examples),
            part("Rule", code(&rule.code(), Language::Rust, Some(rule)) + &source),
            join(page.parts(), |item| self.folded(item)),
            part("Procedures that it calls", self.summaries(page.procedures())),
            part("Verification", verifier),
            self.remarks_and_cases(page.section),
        ];
        let names = join(page.opcodes(), |(value, opcode)| format!("{} {value} {value:#04x} ", opcode.mnemonic));
        let whole = Page::new(section_address(page.section), page.section.title, body.concat());
        whole.found_as("instruction", format!("{names}{} {}", page.name, page.section.number), &rule.doc.text)
    }

    /// A helper of a rule, which opens in place.
    fn folded(&self, item: &Item) -> String {
        let (name, summary) = (escape(&item.title()), escape(&plain(&item.doc.summary())));
        let entry = self.entry(item, false);
        format!(
            "<details class=\"helper\"><summary><code>{name}</code> <span>{summary}</span></summary>{entry}</details>"
        )
    }

    fn encoding(&self, page: instruction::Page) -> String {
        let (items, words) = page.encoding();
        let operands = join(items, |(name, size)| cell(name, size));
        let forms = join(page.opcodes(), |(value, opcode)| {
            wrap("span class=\"cells bytes\"", cell(opcode.mnemonic, &format!("{value} ({value:#04x})")) + &operands)
        });
        wrap("div class=\"row\"", forms) + &join(items.first(), |_| self.markdown(&words, "classfile/opcodes.rs"))
    }

    /// A row of the table of exceptions, with links to the examples in which the condition holds.
    fn condition(&self, condition: &Condition, endings: &[(&Run, &Example)]) -> [String; 2] {
        let shows = |example: &Example| {
            let raised_in = |folder| example.raised_by.is_some_and(|item| item.path.starts_with(folder));
            match (&example.way, condition.class) {
                (Way::Raises(_, reason), _) => reason == condition.reason,
                (Way::Meets(_), "initialization") => raised_in("linking/initialization"),
                (Way::Meets(name), "resolution") => {
                    (raised_in("linking/") || name == "BootstrapMethodError") && !raised_in("linking/initialization")
                }
                (way, _) => way.exception() == Some(condition.reason),
            }
        };
        let examples = join(endings.iter().enumerate().filter(|it| shows(it.1.1)), |(index, (_, example))| {
            let name = join(condition.procedure().and(example.way.exception()), |name| format!("<code>{name}</code>"));
            let text = if name.is_empty() { "example" } else { &name };
            link(&format!("instructions/{}.html#ending-{index}", example.page), text) + " "
        });
        let thrown = condition.procedure().map_or(error_link(condition.class), |section| {
            format!("An error of {}", link(&section_address(section), condition.class))
        });
        [self.inline(&condition.words, ""), thrown + &wrap("p class=\"names\"", examples)]
    }

    /// The instructions by family, and the opcodes by value.
    pub(super) fn opcode_tables(&self) -> String {
        let families = SOURCE.modules.iter().map(|module| {
            let pages = join(SOURCE.items_of(module.path).filter_map(page_of), |page| page_link(page) + " ");
            [module_link(module.path).replace("Family: ", ""), wrap("p class=\"names\"", pages)]
        });
        let opcodes = join(OPCODES.iter().enumerate(), |(value, opcode)| {
            let text = format!("<span>{value:3} {value:02x}</span> {}", opcode.mnemonic);
            link(&format!("instructions/{}.html", opcode.page), &text)
        });
        part("By family", table(["Family", "Instructions"], families.filter(|row| !row[1].is_empty())))
            + &part("By opcode", wrap("div class=\"opcodes\"", opcodes))
    }
}

fn effect(sides: [Side; 2]) -> String {
    let [takes, leaves] = sides.map(|side| match side {
        Side::Note(note) => format!("<i>{}</i>", escape(note)),
        Side::Values(values) => {
            let cells = join(values, |(name, kind)| cell(name, kind.unwrap_or_default()));
            format!("<span class=\"cells\"><span class=\"cell rest\">…</span>{cells}</span>")
        }
    });
    format!("<div class=\"row\">{takes}<span class=\"arrow\">→</span>{leaves}</div>")
}
