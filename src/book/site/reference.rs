//! The chapters of errors and of remarks.

use super::cases::case_table;
use super::markup::*;
use super::{Book, Page};
use crate::book::errors::{self, Error};
use crate::book::remarks;

impl Book {
    pub(super) fn errors(&self) -> Vec<Page> {
        let mut lead = self.written("errors/index.html", include_str!("../text/errors.md"));
        let row = |error: Error| [error_link(error.name), self.inline(error.meaning, "")];
        lead.body += &table(["Class", "What it means"], errors::all().map(row));
        [lead].into_iter().chain(errors::all().map(|error| self.error_page(error))).collect()
    }

    fn error_page(&self, Error { name, section, meaning }: Error) -> Page {
        let (pages, functions) = (errors::instructions(name), errors::functions(name));
        let cases = self.runs.iter().filter(|run| errors::uncaught(&run.case) == Some(name));
        let about = remarks::all().filter(|remark| remark.text.contains(&format!("`{name}`")));
        let body = [
            wrap("div class=\"lead\"", self.markdown(meaning, "")),
            citations(section),
            join(pages.first(), |page| self.example_of(page.name, name)),
            part("Instructions that list it", wrap("p class=\"names\"", join(pages, |page| page_link(page) + " "))),
            part("Functions that name it", self.summaries(functions)),
            part("Remarks", wrap("p class=\"names\"", join(about, |remark| remark_link(remark.slug) + " "))),
            part("Cases that end with it", case_table(cases)),
        ];
        Page::new(format!("errors/{name}.html"), name, body.concat()).found_as("error", "", meaning)
    }

    pub(super) fn remarks(&self) -> Vec<Page> {
        let preface = self.markdown(remarks::preface(), "machine/mod.rs");
        let names = wrap("p class=\"names\"", join(remarks::all(), |remark| remark_link(remark.slug) + " "));
        let mut page =
            Page::new("remarks.html", "Remarks", preface + &names).found_as("chapter", "", remarks::preface());
        for remark in remarks::all() {
            let (slug, text) = (escape(remark.slug), self.markdown(remark.text, "machine/mod.rs"));
            let cases =
                join(self.runs.iter().filter(|run| remark.has(&run.case)), |run| case_link(&run.case.name) + " ");
            let cases =
                join((!cases.is_empty()).then_some(cases), |cases| format!("<p class=\"names\">Cases: {cases}</p>"));
            page.body += &format!("<section class=\"remark\" id=\"{slug}\"><h2>{slug}</h2>\n{text}{cases}</section>\n");
            let address = format!("remarks.html#{}", remark.slug);
            page.targets.push(("remark", remark.slug.into(), address, String::new(), plain(remark.text)));
        }
        vec![page]
    }
}
