//! The page of each instruction, with an example of each way in which it ends.

use super::entries::{cited, module_link};
use super::markup::*;
use super::{Book, Page};
use crate::book::errors;
use crate::book::example::{Example, Snapshot, Way};
use crate::book::instruction::{self, Listed, Side};
use crate::book::measure::Run;
use crate::book::tokens::Language;
use crate::model::classfile::OPCODES;
use crate::source::SOURCE;
use crate::stepper::view::Variable;

/// The most examples that a page shows unfolded.
const UNFOLDED: usize = 3;

impl Book {
    /// For each way in which an instruction was seen to end, the smallest of the cases that are most nearly about that.
    pub fn endings(&self, page: instruction::Page) -> Vec<(&Run, &Example)> {
        let all = self.runs.iter().flat_map(|run| run.examples.iter().map(move |example| (run, example)));
        let mut all: Vec<_> = all.filter(|(_, example)| example.page == page.name).collect();
        all.sort_by_cached_key(|&(run, example)| {
            let (header, ends_so) = (&run.case.header, errors::uncaught(&run.case) == example.way.exception());
            let is_chiefly = page.section.is(&header.sections[0]);
            (&example.way, !run.claims(page.section), !ends_so, header.remark.is_some(), !is_chiefly)
        });
        all.dedup_by(|later, first| later.1.way == first.1.way);
        all
    }

    pub(super) fn instruction_page(&self, page: instruction::Page) -> Page {
        let (rule, endings) = (page.rule, self.endings(page));
        let family = join(page.family(), |text| format!("<dt>Family</dt><dd>{}</dd>", self.markdown(text, rule.path)));
        let source = format!("<p class=\"where\">{}:{} · {}</p>", rule.path, rule.line, module_link(rule.path));
        let verifier = join(page.type_rule(), |it| {
            let lead = format!("<p>Its arm in {}:</p>", item_link(it.within));
            lead + &code(&it.arm, Language::Rust, Some(it.within)) + &join(it.functions, |it| self.entry(it, false))
        });
        let examples = join(endings.iter().enumerate(), |(index, &(run, example))| {
            self.example(run, example, Some(index), endings.len() <= UNFOLDED || example.exception.is_none())
        });
        let listed = page.exceptions().into_iter().map(|listed| self.listed_exception(listed, &endings));
        let exceptions = table(["Exception", "Phase", "For example"], listed);
        let body = [
            wrap("div class=\"lead\"", self.markdown(&rule.doc.text, rule.path)),
            citations(cited(&rule.doc)),
            format!("<dl class=\"facts\"><dt>Encoding</dt><dd>{}</dd>", self.encoding(page)),
            format!("<dt>Operand stack</dt><dd>{}</dd>", join(page.effects(), effect)) + &family,
            if exceptions.is_empty() { "<dt>Exceptions</dt><dd>None of its own.</dd></dl>" } else { "</dl>" }.into(),
            part("Rule", code(&rule.code(), Language::Rust, Some(rule)) + &source),
            join(page.parts().into_iter().filter(|it| !it.doc.text.is_empty()), |item| self.entry(item, false)),
            part("Procedures that it calls", self.summaries(page.procedures())),
            part("Exceptions", exceptions),
            part("How it can end", examples),
            part("Verification", verifier),
            self.remarks_and_cases(page.section),
        ];
        let names = join(page.opcodes(), |(value, opcode)| format!("{} {value} {value:#04x} ", opcode.mnemonic));
        let whole = Page::new(section_address(page.section), page.section.title, body.concat());
        whole.found_as("instruction", names + page.name, &rule.doc.text)
    }

    fn encoding(&self, page: instruction::Page) -> String {
        let (items, words) = page.encoding();
        let operands = join(items, |(name, size)| cell(name, size));
        let forms = join(page.opcodes(), |(value, opcode)| {
            wrap("span class=\"cells bytes\"", cell(opcode.mnemonic, &format!("{value} ({value:#04x})")) + &operands)
        });
        wrap("div class=\"row\"", forms) + &join(items.first(), |_| self.markdown(&words, "classfile/opcodes.rs"))
    }

    fn listed_exception(&self, listed: Listed, endings: &[(&Run, &Example)]) -> [String; 3] {
        let shown = endings.iter().enumerate().filter_map(|(index, &(run, example))| {
            let address = format!("instructions/{}.html#ending-{index}", example.page);
            Some((address, run, example, example.way.exception()?))
        });
        let Some(section) = listed.procedure() else {
            let lines = join(shown.filter(|it| it.3 == listed.name), |(address, run, ..)| {
                format!("<p>{} {}</p>", prose(&run.case.header.summary), link(&address, "See&nbsp;it"))
            });
            return [error_link(listed.name), listed.phase.replace("run ", "run&nbsp;"), lines];
        };
        let is_its = |example: &Example, name: &str| {
            let of_initializer = example.raised_by.is_some_and(|item| item.path.contains("initialization"));
            let of_resolution = example.raised_by.is_some_and(|item| item.path.starts_with("linking/"));
            let is_met = matches!(example.way, Way::Meets(_));
            let of_resolution = (of_resolution || name == "BootstrapMethodError") && !of_initializer;
            is_met && if listed.name == "initialization" { of_initializer } else { of_resolution }
        };
        let names = shown.filter(|it| is_its(it.2, it.3));
        let names = join(names, |(address, .., name)| link(&address, &format!("<code>{name}</code>")) + "&ensp; ");
        [format!("Errors of {}", link(&section_address(section), listed.name)), listed.phase.into(), names]
    }

    /// The example in which the instruction `page` ends with the exception `ending`, or completes if that is `normal`.
    pub(super) fn example_of(&self, page: &str, ending: &str) -> String {
        let endings = instruction::Page::find(page).map_or(Vec::new(), |page| self.endings(page));
        let found = endings.into_iter().find(|(_, example)| example.way.exception().unwrap_or("normal") == ending);
        join(found, |(run, example)| self.example(run, example, None, true))
    }

    fn example(&self, run: &Run, example: &Example, index: Option<usize>, open: bool) -> String {
        let Example { before, after, .. } = example;
        let (class, verb) = match &example.way {
            Way::Completes if example.exception.is_some() => ("throws", "Throws its operand".into()),
            Way::Completes => ("completes", "Completes".into()),
            Way::Jumps => ("completes", "Jumps".into()),
            Way::Waits => ("completes", "Waits".into()),
            Way::Raises(name, _) | Way::Meets(name) => ("throws", format!("Throws <code>{}</code>", escape(name))),
        };
        let lines = join(&example.code, |line| {
            let mark = if Some(line.pc) == before.frame.pc { " class=\"current\"" } else { "" };
            format!("<div{mark}><span>{}</span>{}</div>", line.pc, escape(&line.text))
        });
        let tasks = join(&example.tasks, |task| format!("<li>{}</li>", escape(task)));
        let tasks = join((!tasks.is_empty()).then_some(tasks), |it| {
            format!(
                "<div class=\"tasks\">It first gives way to these tasks, in the order in which they begin:<ol>{it}</ol></div>"
            )
        });
        let exception = join(&example.exception, |it| {
            let message = join(&it.message, |message| format!(": {}", escape(message)));
            let raiser = join(example.raised_by, |item| format!("<p>Raised by {}</p>", item_link(item)));
            format!("<dt>pending</dt><dd class=\"pending\">{}{message}{raiser}</dd>", escape(&it.class))
        });
        let id = join(index, |index| format!(" id=\"ending-{index}\""));
        format!(
            "<details class=\"example {class}\"{id}{}><summary><b>{verb}</b> <span>{}</span></summary>\n\
             <p>From {}: {}</p><div class=\"listing\">{lines}</div>{tasks}\n\
             <div class=\"states\">{}{}</div></details>\n",
            if open { " open" } else { "" },
            escape(&run.case.name),
            case_link(&run.case.name),
            prose(&run.case.header.summary),
            state("Before", before, after, ""),
            state("After", after, before, &exception),
        )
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

fn cell(text: &str, note: &str) -> String {
    format!("<span class=\"cell\">{}{}</span>", escape(text), wrap("small", escape(note)))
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

/// One state of an example, with what differs from the `other` marked.
fn state(heading: &str, this: &Snapshot, other: &Snapshot, more: &str) -> String {
    let is_same_frame = this.frame.depth == other.frame.depth;
    let values = |these: &[Variable], those: &[Variable], named: bool| {
        let cells = join(these, |value| {
            let is_kept = !is_same_frame || those.iter().any(|it| it.path == value.path && it.text == value.text);
            let html = cell(
                &value.text,
                &if named { value.name.replace("$local", "local ") } else { value.type_name.clone() },
            );
            if is_kept { html } else { html.replacen("\"cell\"", "\"cell changed\"", 1) }
        });
        if these.is_empty() {
            format!("<i>{}</i>", if named { "none" } else { "empty" })
        } else {
            wrap("span class=\"cells\"", cells)
        }
    };
    let facts = join(&this.facts, |fact| {
        let mark = if other.facts.contains(fact) || other.facts.is_empty() { "span" } else { "mark" };
        format!("<div>{}: {}</div>", escape(&fact.0), wrap(mark, escape(&fact.1)))
    });
    format!(
        "<div class=\"state\"><h4>{heading} <span>{}{}</span></h4><dl><dt>stack</dt><dd>{}</dd><dt>locals</dt><dd>{}</dd>\
         {}{more}</dl></div>",
        escape(&this.frame.title),
        join(this.frame.pc, |pc| format!(", pc {pc}")),
        values(&this.frame.stack, &other.frame.stack, false),
        values(&this.frame.locals, &other.frame.locals, true),
        if facts.is_empty() { facts } else { format!("<dt>other</dt><dd>{facts}</dd>") },
    )
}
