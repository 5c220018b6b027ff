//! The map from the sections of the JVMS to functions and cases, and the page of each section.

use super::entries::module_link;
use super::markup::*;
use super::{Book, Page};
use crate::book::measure::Run;
use crate::book::sections::{SECTIONS, Section};
use crate::book::{calls, remarks};
use crate::source::{Kind, Module, SOURCE};
use std::collections::BTreeSet;

/// The most functions that a row of the map names.
const FUNCTIONS: usize = 4;

/// The most cases that a page lists which exercise a section without being about it.
const OTHERS: usize = 10;

/// The cases for a section, the smallest first.
struct Evidence<'a> {
    /// Those that were seen to exercise it, and whose header says so too.
    confirmed: Vec<&'a Run>,
    /// Those that were only seen to.
    measured: Vec<&'a Run>,
    /// Those whose header alone says so.
    claimed: Vec<&'a Run>,
}

impl Book {
    fn evidence(&self, section: Section) -> Evidence<'_> {
        let runs = |seen, claims| {
            self.runs
                .iter()
                .filter(|it| it.claims(section) == claims && it.sections.contains(&section) == seen)
                .collect()
        };
        Evidence { confirmed: runs(true, true), measured: runs(true, false), claimed: runs(false, true) }
    }

    /// The parts that end the page of a section.
    pub(super) fn remarks_and_cases(&self, section: Section) -> String {
        let Evidence { confirmed, measured, claimed } = self.evidence(section);
        let group = |label: String, runs: &[&Run], count: usize| {
            let open = if runs.len() <= 6 { " open" } else { "" };
            let table = self.case_table(runs.iter().copied().take(count));
            join(runs.first(), |_| {
                format!("<details class=\"group\"{open}><summary>{label}</summary>{table}</details>")
            })
        };
        let shown =
            if measured.len() > OTHERS { format!(", of which these are the {OTHERS} smallest") } else { String::new() };
        let cases = [
            group(format!("About it, and seen to reach its rule: {}", confirmed.len()), &confirmed, usize::MAX),
            group(format!("About it, by their header only: {}", claimed.len()), &claimed, usize::MAX),
            group(
                format!("Seen to reach its rule, though about something else: {}{shown}", measured.len()),
                &measured,
                OTHERS,
            ),
        ];
        part("Remarks", remark_list(remarks::about(section))) + &part("Cases", cases.concat())
    }

    pub(super) fn map(&self) -> Vec<Page> {
        let fired: BTreeSet<_> = self.runs.iter().flat_map(|run| &run.fired).collect();
        let reached = calls::reached(fired.iter().map(|&&id| &SOURCE.items[id]), |_| true);
        let is_called = |section: Section| section.items().iter().any(|item| reached.contains(item));
        let mut lead = self.written("map.html", include_str!("../text/map.md"));
        let is_untested = |section: &Section| {
            let has_rule = section.items().iter().any(|item| item.kind == Kind::Function) && section.reason().is_none();
            has_rule && !self.runs.iter().any(|run| run.sections.contains(section) || run.claims(*section))
        };
        lead.body += &format!("<p>The {} cases ran on JDK {}.</p>", self.runs.len(), escape(&self.boots.jdk.version));
        let untested = join(Section::mapped().filter(is_untested), |section| wrap("li", section_link(section)));
        lead.body += &part("Rules without a case", wrap("ul", untested));
        for chapter in Section::mapped().filter(|section| section.parent().is_none()) {
            let within = Section::mapped().filter(|it| it.number.split('.').next() == Some(chapter.number));
            let rows = within.map(|section| self.row(section, is_called(section)));
            let table = table(["Section", "In the model", "Cases"], rows).replacen("\"list\"", "\"list map\"", 1);
            lead.body += &part(&format!("Chapter {}", chapter.number), table);
        }
        let tops = SECTIONS.iter().filter(|it| it.parent().is_none() && Section::mapped().all(|mapped| mapped != **it));
        let tops = join(tops, |&it| wrap("li", link(&section_address(it), &escape(&format!("{it} {}", it.title)))));
        lead.body += &part("Other chapters", wrap("ul", tops));
        let sections = SECTIONS.iter().copied().filter(|section| section.page().is_none());
        [lead].into_iter().chain(sections.map(|section| self.section_page(section))).collect()
    }

    fn row(&self, section: Section, is_called: bool) -> [String; 3] {
        let (address, items) = (section_address(section), section.items());
        let name =
            section.page().map_or(format!("<b>{}</b> ", section.number), |_| String::new()) + &escape(section.title);
        let mut model = join(section.reason(), |reason| self.markdown(reason, "machine/mod.rs"));
        model += &join(items.iter().take(FUNCTIONS), |item| item_link(item) + " ");
        if items.len() > FUNCTIONS {
            model += &link(&address, &format!("and {} more", items.len() - FUNCTIONS));
        } else if items.is_empty() {
            model += &section.modules().iter().map(|it| module_link(it.path)).collect::<Vec<_>>().join(", ");
        }
        if model.is_empty() && section.parts().next().is_some() {
            model = "A heading: its parts have the rules.".into();
        }
        let Evidence { confirmed, measured, claimed } = self.evidence(section);
        let badge = |class: &str, text: String| format!("<a class=\"badge {class}\" href=\"{address}\">{text}</a> ");
        let mut cases = String::new();
        let count = confirmed.len() + measured.len();
        cases.extend((!confirmed.is_empty()).then(|| badge("measured", format!("{} measured", confirmed.len()))));
        cases.extend((confirmed.is_empty() && count > 0).then(|| badge("called", "in passing".into())));
        cases.extend((!claimed.is_empty()).then(|| badge("claimed", format!("{} by header", claimed.len()))));
        cases.extend((count == 0 && is_called).then(|| badge("called", "called".into())));
        let smallest = confirmed.iter().chain(&claimed).chain(&measured).next();
        cases += &join(smallest, |run| wrap("div", case_link(&run.case.name)));
        if cases.is_empty() {
            let is_data = !items.is_empty() && items.iter().all(|item| item.kind != Kind::Function);
            let is_inert = is_data || section.reason().is_some();
            cases = format!("<i>{}</i>", if is_inert { "a definition: nothing to run" } else { "no case of its own" });
        }
        [link(&address, &name), model, cases]
    }

    fn section_page(&self, section: Section) -> Page {
        let file = |it: &Module| [module_link(it.path), self.inline(&it.doc.summary(), it.path)];
        let body = [
            join(section.parent(), |parent| format!("<p>A part of {}.</p>", section_link(parent))),
            join(section.reason(), |reason| self.markdown(reason, "machine/mod.rs")),
            official(section),
            part(
                "In the model",
                table(["Page", "What it defines"], section.modules().into_iter().map(file))
                    + &self.summaries(section.items()),
            ),
            part("Parts", wrap("ul", join(section.parts(), |part| wrap("li", section_link(part))))),
            self.remarks_and_cases(section),
        ];
        let page = Page::new(section_address(section), format!("{section} {}", section.title), body.concat());
        page.found_as("section", section.number, section.reason().unwrap_or_default()).unlisted()
    }
}

fn section_link(section: Section) -> String {
    link(&section_address(section), &escape(&format!("§{} {}", section.number, section.title)))
}
