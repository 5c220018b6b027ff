//! The findings as JUnit XML, which CI servers read.

use super::{Told, by_vm, grounds, heading};
use crate::baseline::Status;
use crate::diff::{Finding, Verdict};
use crate::jdk::report::printable;
use maud::{PreEscaped, html};

/// What JUnit makes of a finding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Passed,
    Failure,
    Error,
    Skipped,
}

/// A violation is a failure, and so is a listed case that passes. A crash or hang is an error. A case that is inconclusive
/// or a known failure is skipped.
fn kind(finding: &Finding) -> Kind {
    match (finding.baseline, finding.verdict) {
        (Some(Status::Known), _) => Kind::Skipped,
        (Some(Status::Fixed), _) | (_, Verdict::Violates) => Kind::Failure,
        (_, Verdict::Crashed | Verdict::Hung) => Kind::Error,
        (_, Verdict::Agrees | Verdict::Permitted | Verdict::Departure) => Kind::Passed,
        _ => Kind::Skipped,
    }
}

/// A test suite for each VM.
pub fn junit(findings: &[Finding]) -> String {
    let page = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites name="jvmspec diff" tests=(findings.len()) {
            @for (vm, findings) in by_vm(findings) {
                @let count = |wanted| findings.iter().filter(|finding| kind(finding) == wanted).count();
                @let seconds: f64 = findings.iter().map(|finding| finding.seconds).sum();
                "\n"
                testsuite name=(printable(vm)) tests=(findings.len()) time=(format!("{seconds:.3}"))
                    failures=(count(Kind::Failure)) errors=(count(Kind::Error)) skipped=(count(Kind::Skipped)) {
                    @for finding in &findings {
                        @let (message, grounds) = (printable(heading(finding)), grounds(finding, &mut Told::default()));
                        "\n"
                        testcase classname=(printable(vm)) name=(printable(&finding.case)) time=(finding.seconds) {
                            @match kind(finding) {
                                Kind::Failure if finding.baseline == Some(Status::Fixed) => {
                                    failure message="passes, and is listed in the baseline" type="fixed" {}
                                }
                                Kind::Failure => failure message=(message) type="violates" { (grounds) },
                                Kind::Error => error message=(message) type=(finding.verdict) { (grounds) },
                                Kind::Skipped => skipped message=(printable(&finding.reason)) {},
                                Kind::Passed if finding.verdict == Verdict::Agrees => {}
                                Kind::Passed => system-out { (message) "\n" (grounds) },
                            }
                        }
                    }
                }
            }
        }
        "\n"
    };
    page.into_string()
}
