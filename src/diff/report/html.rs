//! The findings as one page that needs nothing else.

use super::{Score, Tally, by_vm, heading};
use crate::diff::{Finding, Verdict};
use crate::jdk::Jdk;
use crate::jdk::report::printable;
use crate::trace::check::{Difference, Row, Spot};
use crate::trace::format::{Outcome, Value};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page: for each VM its counts, the cases that do not agree with the two traces side by side, and its score.
pub fn html(findings: &[Finding], jdk: &Jdk) -> String {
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
                main { @for (vm, findings) in by_vm(findings) { (section(vm, &findings)) } }
            }
        }
    };
    page.into_string()
}

fn class_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Agrees => "good",
        Verdict::Permitted => "open",
        Verdict::Departure => "known",
        Verdict::Violates | Verdict::Crashed | Verdict::Hung => "bad",
        Verdict::Inconclusive => "unsure",
    }
}

fn bar(tally: &Tally) -> Markup {
    html! {
        div.bar role="img" aria-label=(tally) {
            @for (verdict, count) in tally.iter() { span.(class_of(verdict)) style={ "flex:" (count) } {} }
        }
    }
}

fn section(vm: &str, findings: &[&Finding]) -> Markup {
    let (tally, scores) = (Tally::of(findings), Score::by_section(findings));
    let (agreeing, mut others): (Vec<&Finding>, Vec<_>) = findings.iter().partition(|it| it.verdict == Verdict::Agrees);
    others.sort_by_key(|finding| (!finding.verdict.is_failure(), std::cmp::Reverse(finding.verdict)));
    html! {
        section {
            h2 { code { (printable(vm)) } }
            ul.counts { @for (verdict, count) in tally.iter() { li.(class_of(verdict)) { b { (count) } " " (verdict) } } }
            (bar(&tally))
            @for (place, finding) in others.iter().enumerate() { (case(finding, place < 10 && finding.verdict.is_failure())) }
            @if !agreeing.is_empty() {
                details.good {
                    summary { span.verdict { "agrees" } (agreeing.len()) " of " (tally.total()) }
                    ul.names { @for finding in agreeing { li { (printable(&finding.case)) } } }
                }
            }
            @if !scores.is_empty() {
                h3 { "Score by section of the JVMS" }
                table.score {
                    @for score in scores {
                        tr {
                            th scope="row" { "§" (score.section) }
                            td { (score.title) }
                            td.number { (score.passed()) "/" (score.verdicts.total()) }
                            td { (bar(&score.verdicts)) }
                            td.quiet { (score.verdicts.list(|verdict| !verdict.is_pass())) }
                        }
                    }
                }
            }
        }
    }
}

fn case(finding: &Finding, is_open: bool) -> Markup {
    html! {
        details.(class_of(finding.verdict)) open[is_open] {
            summary { span.verdict { (heading(finding)) } code { (printable(&finding.case)) } }
            p.reason { (printable(&finding.reason)) }
            @if let Some(difference) = &finding.difference {
                dl { @for (label, text) in difference.facts() { dt { (label) } dd { (printable(text)) } } }
                (traces(difference))
            }
            div.sides {
                @for (side, outcome) in [("The model", &finding.expected), ("The VM", &finding.actual)] {
                    @if let Some(outcome) = outcome { (ending(side, outcome)) }
                }
            }
            @if !finding.stderr.is_empty() { h4 { "The VM's standard error" } pre { (stream(&finding.stderr)) } }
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

/// The model's steps on the left and the VM's on the right: those that agree, the first that does not, and the next.
fn traces(difference: &Difference) -> Markup {
    let agreed = &difference.agreed[difference.agreed.len().saturating_sub(8)..];
    let after = (0..difference.model.len().max(difference.vm.len()))
        .map(|at| [difference.model.get(at), difference.vm.get(at)]);
    let pairs: Vec<_> = agreed.iter().map(|row| [Some(row); 2]).chain(after).collect();
    let place = |at: usize, side: usize| pairs[at][side].and_then(|row| Some((row.method.as_ref()?, row.thread)));
    let is_new = |at: usize, side| place(at, side).is_some() && (at == 0 || place(at, side) != place(at - 1, side));
    let culprit = difference.culprit.as_ref().map(|culprit| (Some(&culprit.method), Some(culprit.pc)));
    let culprit = agreed.iter().rposition(|row| Some((row.method.as_ref(), row.pc)) == culprit);
    html! {
        div.scroll {
            table.traces {
                thead {
                    tr { th colspan="4" { "Model" } th.first colspan="4" { "VM" } }
                    tr { @for _ in 0..2 { th.first.number { "pc" } th { "op" } th { "stack" } th { "locals" } } }
                }
                @for (at, pair) in pairs.iter().enumerate() {
                    @if is_new(at, 0) || is_new(at, 1) {
                        tr.method {
                            @for side in 0..2 {
                                td.first colspan="4" {
                                    @if let Some((method, thread)) = place(at, side) {
                                        (printable(method))
                                        @if let Some(thread @ 2..) = thread { ", thread " (thread) }
                                    }
                                }
                            }
                        }
                    }
                    @let spots = if at == agreed.len() { &difference.spots[..] } else { &[] };
                    tr.culprit[Some(at) == culprit].differs[at == agreed.len()].later[at > agreed.len()] {
                        @for row in pair { (cells(*row, spots)) }
                    }
                }
            }
        }
    }
}

fn cells(row: Option<&Row>, spots: &[Spot]) -> Markup {
    let marked = |text: String, spot| html! { @if spots.contains(&spot) { mark { (text) } } @else { (text) } };
    let list = |values: &Option<Vec<Value>>, spot: fn(usize) -> Spot| {
        let values = values.as_deref().unwrap_or_default();
        let shown = values.iter().rposition(|value| *value != Value::Unknown).map_or(0, |last| last + 1);
        html! { @for (at, value) in values[..shown].iter().enumerate() { span.value { (marked(value.to_string(), spot(at))) } " " } }
    };
    html! {
        @match row {
            None => td.first colspan="4" {},
            Some(Row { instead: Some(text), .. }) => td.first colspan="4" { (marked(printable(text), Spot::Place)) },
            Some(row) => {
                td.first.number { @if let Some(pc) = row.pc { (marked(pc.to_string(), Spot::Place)) } }
                td.op { (marked(printable(row.op.as_deref().unwrap_or_default()), Spot::Place)) }
                td { (list(&row.stack, Spot::Stack)) }
                td { (list(&row.locals, Spot::Local)) }
            }
        }
    }
}
