//! The findings as JUnit XML, which CI servers read.

use super::{Tally, by_vm, grounds, heading};
use crate::diff::{Finding, Verdict};
use crate::jdk::report::printable;
use maud::{PreEscaped, html};

/// A test suite for each VM. A violation is a failure, a crash or hang an error, and an inconclusive case is skipped.
pub fn junit(findings: &[Finding]) -> String {
    let is_error = |verdict| matches!(verdict, Verdict::Crashed | Verdict::Hung);
    let page = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites name="jvmspec diff" tests=(findings.len()) {
            @for (vm, findings) in by_vm(findings) {
                @let tally = Tally::of(&findings);
                @let seconds: f64 = findings.iter().map(|finding| finding.seconds).sum();
                "\n"
                testsuite name=(printable(vm)) tests=(tally.total()) time=(format!("{seconds:.3}"))
                    failures=(tally.count(|verdict| verdict == Verdict::Violates)) errors=(tally.count(is_error))
                    skipped=(tally.count(|verdict| verdict == Verdict::Inconclusive)) {
                    @for finding in findings {
                        @let message = printable(heading(finding));
                        "\n"
                        testcase classname=(printable(vm)) name=(printable(&finding.case)) time=(finding.seconds) {
                            @match finding.verdict {
                                Verdict::Agrees => {}
                                Verdict::Violates => failure message=(message) type="violates" { (grounds(finding)) },
                                Verdict::Crashed | Verdict::Hung => {
                                    error message=(message) type=(finding.verdict) { (grounds(finding)) }
                                }
                                Verdict::Inconclusive => skipped message=(printable(&finding.reason)) {},
                                Verdict::Permitted | Verdict::Departure => system-out { (message) "\n" (grounds(finding)) },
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
