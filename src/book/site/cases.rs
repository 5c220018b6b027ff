//! The pages of the conformance cases.

use super::markup::*;
use super::{Book, Page};
use crate::book::errors::simple;
use crate::book::measure::Run;
use crate::book::sections::Section;
use crate::book::tokens::Language;
use crate::conformance::{Case, Ending, Outcome, Standing};
use crate::source::SOURCE;
use std::collections::BTreeMap;

impl Book {
    /// A table of cases, each with what it shows.
    pub(super) fn case_table<'a>(&self, runs: impl IntoIterator<Item = &'a Run>) -> String {
        let row = |run: &Run| [case_link(&run.case.name), self.inline(&run.case.header.summary, "")];
        table(["Case", "What it shows"], runs.into_iter().map(row))
    }

    pub(super) fn cases(&self) -> Vec<Page> {
        let mut topics = BTreeMap::<_, Vec<_>>::new();
        self.runs
            .iter()
            .for_each(|run| topics.entry(run.case.name.split('/').next().unwrap_or_default()).or_default().push(run));
        let mut pages = vec![self.written("cases/index.html", include_str!("../text/cases.md"))];
        let names = join(&topics, |(topic, runs)| {
            link(&format!("cases/{topic}.html"), &format!("{topic} <span>{}</span>", runs.len()))
        });
        pages[0].body += &wrap("div class=\"opcodes\"", names);
        for (topic, mut runs) in topics {
            runs.sort_by_key(|run| &run.case.name);
            pages.push(Page::new(format!("cases/{topic}.html"), topic, self.case_table(runs.iter().copied())));
            pages.extend(runs.into_iter().map(|run| self.case_page(run)));
        }
        pages
    }

    fn case_page(&self, run: &Run) -> Page {
        let (case, header) = (&run.case, &run.case.header);
        let outcomes = [(Standing::Expected, &header.expected)].into_iter();
        let outcomes = outcomes.chain(header.alternatives.iter().map(|(standing, outcome)| (*standing, outcome)));
        let remark = join(&header.remark, |slug| format!("<dt>Remark</dt><dd>{}</dd>", remark_link(slug)));
        let outcomes = join(outcomes, |(standing, it)| format!("<dt>{standing:?}</dt><dd>{}</dd>", outcome(it)));
        let commands = format!("jvmspec cases export suite\njvmspec run -cp suite/recorded/{} Main", case.name);
        let body = [
            format!("<div class=\"lead\"><p>{}</p></div>", self.inline(&header.summary, "")),
            citations(header.sections.iter().filter_map(|citation| Section::cited(citation))),
            format!(
                "<dl class=\"facts\">{outcomes}<dt>Origin</dt><dd>{}</dd>{remark}</dl>",
                self.inline(&header.origin, "")
            ),
            program(case),
            part(
                "Rules that fired",
                wrap("p class=\"names\"", join(&run.fired, |&id| item_link(&SOURCE.items[id]) + " ")),
            ),
            part("Run it", format!("<pre><code>{}</code></pre>", escape(&commands))),
        ];
        let page = Page::new(format!("cases/{}.html", case.name), &case.name, body.concat());
        page.found_as("case", "", &header.summary).unlisted()
    }
}

/// The code of a case.
pub(super) fn program(case: &Case) -> String {
    code(case.body().trim(), if case.is_java() { Language::Java } else { Language::Assembly }, None)
}

fn outcome(outcome: &Outcome) -> String {
    let ending = match &outcome.ending {
        Ending::Exit(status) => format!("Exits with status {status}"),
        Ending::Uncaught(class) => format!("Ends with an uncaught {}", error_link(simple(class))),
    };
    let printed = wrap("pre", escape(&outcome.stdout));
    if printed.is_empty() { ending + "." } else { format!("{ending}, having printed:{printed}") }
}
