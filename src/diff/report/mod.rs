//! The findings as text, JUnit XML and HTML, their causes, and the score by section.

mod causes;
mod html;
mod junit;
mod score;
mod steps;

pub use causes::{Cause, Told, text as causes};
pub use html::html;
pub use junit::junit;
pub use score::{Score, Tally};

use super::{Finding, Verdict};
use crate::jdk::report::printable;
use crate::trace::check::LIBRARY;

/// The verdict with what it cites: `violates JVMS §6.5.idiv`.
fn heading(finding: &Finding) -> String {
    match (finding.verdict, &finding.clause, &finding.remark) {
        (Verdict::Violates, Some(clause), _) if clause == LIBRARY => format!("violates {clause}, in the class library"),
        (Verdict::Violates, Some(clause), _) => format!("violates {clause}"),
        (verdict, None, None) => verdict.to_string(),
        (verdict, clause, remark) => {
            let cited: Vec<_> = clause.iter().cloned().chain(remark.iter().map(|it| format!("remark {it}"))).collect();
            format!("{verdict} ({})", cited.join(", "))
        }
    }
}

/// The grounds of a finding, as indented lines.
fn grounds(finding: &Finding, told: &mut Told) -> String {
    let mut text: String = finding.reason.lines().map(|line| format!("  {line}\n")).collect();
    if let Some(difference) = &finding.difference {
        let shown = difference.to_string();
        let rest = shown
            .strip_prefix(&format!("{}\n", difference.summary))
            .filter(|_| finding.reason.contains(&difference.summary));
        text += &rest.map_or_else(|| format!("  when it is traced, {shown}"), str::to_owned);
    }
    text.extend(finding.witness.map(|witness| format!("  witness: {witness}\n")));
    text.extend(told.news(finding).iter().flat_map(|news| news.lines()).map(|line| format!("  {line}\n")));
    printable(text)
}

/// A finding for a terminal. The VM is named if there are several.
pub fn text(finding: &Finding, name_vm: bool) -> String {
    Told::default().text(finding, name_vm)
}

impl Told {
    /// The same, without what has been told.
    pub fn text(&mut self, finding: &Finding, name_vm: bool) -> String {
        let vm = if name_vm { format!(" on `{}`", finding.vm) } else { String::new() };
        let first = format!("{}{vm}: {}", finding.case, heading(finding));
        format!("{}\n{}", printable(first).replace('\n', "\\n"), grounds(finding, self))
    }
}

/// The findings of each VM, in the order of the VMs.
pub fn by_vm(findings: &[Finding]) -> Vec<(&str, Vec<&Finding>)> {
    let mut groups: Vec<(&str, Vec<&Finding>)> = Vec::new();
    for finding in findings {
        match groups.iter_mut().find(|group| group.0 == finding.vm) {
            Some(group) => group.1.push(finding),
            None => groups.push((&finding.vm, vec![finding])),
        }
    }
    groups
}
