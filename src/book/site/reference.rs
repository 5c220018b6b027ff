//! The chapters of errors and of remarks.

use super::cases::program;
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

    fn error_page(&self, Error { name, section, example, meaning }: Error) -> Page {
        let (pages, functions) = (errors::instructions(name), errors::functions(name));
        let cases = self.runs.iter().filter(|run| errors::uncaught(&run.case) == Some(name));
        let about = remarks::all().filter(|remark| remark.text.contains(&format!("`{name}`")));
        let body = [
            wrap("div class=\"lead\"", self.markdown(meaning, "")),
            citations(section),
            part("An example", self.example_of_error(name, example)),
            part("Instructions that throw it", wrap("p class=\"names\"", join(pages, |page| page_link(page) + " "))),
            part("Functions that name it", self.summaries(functions)),
            part("Remarks", remark_list(about)),
            part("Cases that end with it", self.case_table(cases)),
        ];
        Page::new(format!("errors/{name}.html"), name, body.concat()).found_as("error", "", meaning)
    }

    /// The program of `case`, and the step at which it meets the error `name`.
    fn example_of_error(&self, name: &str, case: &str) -> String {
        join(self.runs.iter().find(|run| run.case.name == case), |run| {
            let lead = format!(
                "<p>{} This is the case {}.</p>",
                self.inline(&run.case.header.summary, ""),
                case_link(&run.case.name)
            );
            lead + &program(&run.case) + &join(run.throwing(name), |it| self.example(run, it, None, true))
        })
    }

    pub(super) fn remarks(&self) -> Vec<Page> {
        let preface = self.markdown(remarks::preface(), "machine/mod.rs");
        let names = wrap("div class=\"titles\"", remark_list(remarks::all()));
        let mut page =
            Page::new("remarks.html", "Remarks", preface + &names).found_as("chapter", "", remarks::preface());
        for remark in remarks::all() {
            let (slug, text) = (escape(remark.slug), self.markdown(remark.text, "machine/mod.rs"));
            let cases =
                join(self.runs.iter().filter(|run| remark.has(&run.case)), |run| case_link(&run.case.name) + " ");
            let cases =
                join((!cases.is_empty()).then_some(cases), |cases| format!("<p class=\"names\">Cases: {cases}</p>"));
            let heading = format!("<h2>{} <small>{slug}</small></h2>", escape(&plain(remark.title)));
            page.body += &format!("<section class=\"remark\" id=\"{slug}\">{heading}\n{text}{cases}</section>\n");
            let address = format!("remarks.html#{}", remark.slug);
            page.targets.push(("remark", plain(remark.title), address, remark.slug.into(), plain(remark.text)));
        }
        vec![page]
    }
}
