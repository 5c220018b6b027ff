//! The findings as text, JUnit XML and HTML, and the score by section.

mod html;
mod junit;
mod score;

pub use html::html;
pub use junit::junit;
pub use score::{Score, Tally};

use super::{Finding, Verdict};
use crate::jdk::report::printable;

/// The verdict with what it cites: `violates JVMS §6.5.idiv`.
fn heading(finding: &Finding) -> String {
    match (finding.verdict, &finding.clause, &finding.remark) {
        (Verdict::Violates, Some(clause), _) => format!("violates {clause}"),
        (verdict, None, None) => verdict.to_string(),
        (verdict, clause, remark) => {
            let cited: Vec<_> = clause.iter().cloned().chain(remark.iter().map(|it| format!("remark {it}"))).collect();
            format!("{verdict} ({})", cited.join(", "))
        }
    }
}

/// The grounds of a finding, as indented lines.
fn grounds(finding: &Finding) -> String {
    let mut text: String = finding.reason.lines().map(|line| format!("  {line}\n")).collect();
    if let Some(difference) = &finding.difference {
        let shown = difference.to_string();
        let rest = shown
            .strip_prefix(&format!("{}\n", difference.summary))
            .filter(|_| finding.reason.contains(&difference.summary));
        text += &rest.map_or_else(|| format!("  when it is traced, {shown}"), str::to_owned);
    }
    if finding.verdict.is_failure() || finding.verdict == Verdict::Inconclusive {
        let lines = finding.stderr.lines().filter(|line| !line.trim().is_empty()).take(3);
        text.extend(lines.map(|line| format!("  stderr: {}\n", &line.trim()[..line.trim().floor_char_boundary(200)])));
    }
    printable(text)
}

/// A finding for a terminal. The VM is named if there are several.
pub fn text(finding: &Finding, name_vm: bool) -> String {
    let vm = if name_vm { format!(" on `{}`", finding.vm) } else { String::new() };
    let first = format!("{}{vm}: {}", finding.case, heading(finding));
    format!("{}\n{}", printable(first).replace('\n', "\\n"), grounds(finding))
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
