//! The findings as one page that needs nothing else.

use super::{Cause, Score, Tally, by_vm, heading, steps};
use crate::book::{remarks, sections};
use crate::diff::{Finding, Verdict};
use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::source::{SOURCE, rule_text};
use crate::trace::format::Outcome;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::collections::BTreeSet;

/// The page: for each VM its score and causes, a card for each case that does not agree, and the score by section. The
/// rules and remarks that the cards link to come last.
pub fn html(findings: &[Finding], jdk: &Jdk) -> String {
    let vms = by_vm(findings);
    let parts: Vec<_> = (1..).zip(&vms).map(|(number, (vm, findings))| Part::of(number, vm, findings)).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content={ "jvmspec " (env!("CARGO_PKG_VERSION")) };
                title { "jvmspec diff" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { "jvmspec diff" }
                    p.quiet { "Compared with the model of the JVMS, on the class library of JDK " (jdk.version) }
                }
                main {
                    @for part in &parts { (part.summary()) }
                    @for part in &parts { (part.details()) }
                    (appendix(findings))
                }
            }
        }
    };
    page.into_string()
}

/// What the page says of one VM.
struct Part<'a> {
    number: usize,
    vm: String,
    findings: &'a [&'a Finding],
    causes: Vec<Cause<'a>>,
}

impl<'a> Part<'a> {
    fn of(number: usize, vm: &str, findings: &'a [&'a Finding]) -> Part<'a> {
        Part { number, vm: printable(vm), findings, causes: Cause::all(findings) }
    }

    fn id(&self, name: impl std::fmt::Display) -> String {
        let name = name.to_string();
        format!(
            "vm{}-{}",
            self.number,
            percent_encoding::utf8_percent_encode(&name, percent_encoding::NON_ALPHANUMERIC)
        )
        .replace('%', "_")
    }

    fn link(&self, finding: &Finding) -> Markup {
        html! { a href={ "#" (self.id(format_args!("case {}", finding.case))) } { code { (printable(&finding.case)) } } }
    }

    fn summary(&self) -> Markup {
        let tally = Tally::of(self.findings);
        let run = tally.count(Verdict::is_judged);
        html! {
            section {
                h2 { code { (self.vm) } }
                p.score { b { (tally.count(Verdict::is_pass)) " of " (run) } " cases do as the JVMS allows" }
                (bar(&tally))
                ul.counts {
                    @for (verdict, count) in tally.iter() { li.(class_of(verdict)) { b { (count) } " " (verdict) } }
                    @if self.findings.iter().any(|it| !it.sections.is_empty()) {
                        li { a href={ "#" (self.id("score")) } { "Score by section" } }
                    }
                }
                @if !self.causes.is_empty() { h3 { "Causes, in the order in which to fix them" } }
                ol.causes {
                    @for (place, cause) in self.causes.iter().enumerate() {
                        li {
                            a href={ "#" (self.id(place + 1)) } { (printable(&cause.title)) }
                            span.quiet { " " (cause.cases()) @for clause in cause.clauses.iter().take(2) { " · " (cited(clause)) } }
                        }
                    }
                }
            }
        }
    }

    fn details(&self) -> Markup {
        let is_aside = |it: &&&Finding| !it.is_news() && it.verdict.is_judged() && it.verdict != Verdict::Agrees;
        let (aside, scores): (Vec<_>, _) =
            (self.findings.iter().filter(is_aside).collect(), Score::by_section(self.findings));
        html! {
            section {
                h2 { "The cases on " code { (self.vm) } }
                @for (place, cause) in self.causes.iter().enumerate() {
                    h3 id=(self.id(place + 1)) { (place + 1) ". " (printable(&cause.title)) span.quiet { " " (cause.cases()) } }
                    @for (at, finding) in cause.findings.iter().enumerate() { (self.card(finding, at == 0)) }
                }
                @if !aside.is_empty() { h3 { "Other differences" } }
                @for finding in aside { (self.card(finding, false)) }
                @for verdict in Verdict::ALL.into_iter().filter(|&it| it == Verdict::Agrees || !it.is_judged()) {
                    @let listed: Vec<_> = self.findings.iter().filter(|it| it.verdict == verdict).collect();
                    @if !listed.is_empty() {
                        details.(class_of(verdict)) {
                            summary { span.verdict { (verdict) } (listed.len()) " of " (self.findings.len()) }
                            ul.names { @for it in listed { li title=[it.summary.as_ref()] { (printable(&it.case)) } } }
                        }
                    }
                }
                @if !scores.is_empty() {
                    h3 id=(self.id("score")) { "Score by section of the JVMS" }
                    div.sections { @for score in scores { (self.score(&score)) } }
                }
            }
        }
    }

    fn score(&self, score: &Score) -> Markup {
        let failed: Vec<_> = score.findings.iter().filter(|it| it.is_open_or_failed()).collect();
        html! {
            div {
                span { (cited(&format!("§{}", score.section))) " " (score.title) }
                span.number { (score.passed()) "/" (score.verdicts.total()) }
                (bar(&score.verdicts))
                @if !failed.is_empty() {
                    p.quiet {
                        @for finding in failed.iter().take(5) { (self.link(finding)) " " }
                        @if failed.len() > 5 { "and " (failed.len() - 5) " more" }
                    }
                }
            }
        }
    }

    fn card(&self, finding: &Finding, is_open: bool) -> Markup {
        let (difference, culprits) = (finding.difference.as_ref(), culprits(finding));
        html! {
            details.(class_of(finding.verdict)) open[is_open] {
                summary { span.verdict { (heading(finding)) } code { (printable(&finding.case)) } }
                // A browser opens the card that holds the target of a link.
                dl id=(self.id(format_args!("case {}", finding.case))) {
                    @if let Some(summary) = &finding.summary { dt { "The case" } dd { (cited(summary)) } }
                    @if let Some(wanted) = finding.wanted() { dt { "The JVMS" } dd { (cited(&wanted)) } }
                    dt { "What differs" } dd.reason { (printable(&finding.reason)) }
                    @if let Some(caveat) = &finding.caveat { dt { "Trace" } dd.reason { (printable(caveat)) } }
                    @if let Some(witness) = finding.witness { dt { "Witness" } dd { (witness) } }
                    @for (label, culprit) in &culprits {
                        dt { (label) }
                        dd { (printable(culprit)) " · " a href={ "#rule-" (culprit.rule) } { "the model's rule" } }
                    }
                    @if let Some(raised) = difference.and_then(|it| it.raised.as_ref()) {
                        dt { "The model threw" } dd { (printable(raised)) }
                    }
                    @if let Some(remark) = &finding.remark { dt { "Remark" } dd { a href={ "#remark-" (remark) } { (remark) } } }
                    dt { "To see it" } dd { code { (printable(&finding.command)) } }
                }
                @if let Some(difference) = difference.filter(|it| !it.agreed.is_empty()) {
                    p.quiet.legend {
                        "Each row is the frame before an instruction, with the top of the stack on the right and "
                        "objects as @1, @2. The instruction in bold went wrong, so the next row differs where it is marked."
                    }
                    (steps::table(difference))
                }
                div.sides {
                    @for (side, outcome) in [("The model", &finding.expected), ("The VM", &finding.actual)] {
                        @if let Some(outcome) = outcome { (ending(side, outcome)) }
                    }
                }
                @if !finding.stderr.is_empty() { h4 { "The end of the VM's standard error" } pre { (stream(&finding.stderr)) } }
                @if let Some(source) = &finding.source { details { summary { "The case's source" } pre { (stream(source)) } } }
            }
        }
    }
}

impl Finding {
    /// What the JVMS wants of the case, with the clause.
    fn wanted(&self) -> Option<String> {
        let clause = self.clause.as_ref()?;
        let title = sections::Section::cited(clause).map(|section| format!(" ({})", section.title)).unwrap_or_default();
        let rule = clause.strip_prefix("JVMS §6.5.").and_then(|page| SOURCE.rule(page, &format!("6.5.{page}")));
        let words = rule.map(|rule| format!(" {}", rule.doc.summary())).unwrap_or_default();
        Some(format!("{clause}{title}.{words} By the model, the case {}.", self.expected.as_ref()?))
    }
}

fn culprits(finding: &Finding) -> Vec<(&'static str, &crate::trace::check::Culprit)> {
    let both = finding.difference.iter().flat_map(|it| [("Instruction", &it.culprit), ("Or the store", &it.stored_by)]);
    both.filter_map(|(label, culprit)| Some((label, culprit.as_ref()?))).collect()
}

/// The rules and remarks that some finding cites.
fn appendix(findings: &[Finding]) -> Markup {
    let pages: BTreeSet<_> = findings.iter().flat_map(culprits).map(|(_, culprit)| culprit.rule).collect();
    let is_cited = |remark: &remarks::Remark| findings.iter().any(|it| it.remark.as_deref() == Some(remark.slug));
    let cited_remarks: Vec<_> = remarks::all().filter(is_cited).collect();
    html! {
        @if !pages.is_empty() { h2 { "The model's rules" } }
        @for page in pages {
            h3 id={ "rule-" (page) } { (cited(&format!("§6.5.{page}"))) }
            @if let Some(rule) = SOURCE.rule(page, &format!("6.5.{page}")) {
                (markdown(&rule_text(page, &format!("6.5.{page}")).unwrap_or_default()))
                pre { (rule.code()) }
            }
        }
        @if !cited_remarks.is_empty() { h2 { "Remarks" } }
        @for remark in cited_remarks {
            h3 id={ "remark-" (remark.slug) } { (remark.slug) }
            (markdown(remark.text))
        }
    }
}

/// Our own Markdown as HTML.
fn markdown(text: &str) -> Markup {
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, pulldown_cmark::Parser::new(text));
    PreEscaped(page)
}

/// A text in which each section leads to its official text.
fn cited(text: &str) -> Markup {
    let (text, mut done) = (printable(text), 0);
    html! {
        @for (place, section) in sections::mentions(&text) {
            @if let Some(section) = section {
                (text[std::mem::replace(&mut done, place.end)..place.start])
                a href=(section.url()) { (text[place]) }
            }
        }
        (text[done..])
    }
}

fn class_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Agrees => "good",
        Verdict::Permitted => "open",
        Verdict::Departure => "known",
        Verdict::Violates | Verdict::Crashed | Verdict::Hung => "bad",
        _ => "unsure",
    }
}

fn bar(tally: &Tally) -> Markup {
    html! {
        div.bar role="img" aria-label=(tally) {
            @for (verdict, count) in tally.iter() { span.(class_of(verdict)) style={ "flex:" (count) } {} }
        }
    }
}

fn stream(text: &str) -> String {
    printable(text.replace('\t', "    "))
}

fn ending(side: &str, outcome: &Outcome) -> Markup {
    html! {
        div {
            h4 { (side) " " (printable(outcome)) }
            @match outcome.stdout.as_deref().unwrap_or_default() {
                "" => p.quiet { "No output" },
                stdout => pre { (stream(stdout)) @if outcome.stdout_cut { "…" } },
            }
        }
    }
}
