//! Grouping the findings that do not pass by what is to be fixed.

use crate::diff::{Finding, Verdict};
use crate::jdk::report::printable;
use crate::trace::check::{Culprit, Difference};
use serde::Serialize;
use std::collections::BTreeMap;

/// What went wrong. The order is that in which to fix things: plain instructions first, checks on faulty classes last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Symptom {
    WrongValue,
    Crash,
    Hang,
    WrongPlace,
    /// The VM throws this where nothing is thrown.
    Throws(String),
    /// It does not throw this exception.
    NoException(String),
    /// The work of this method of the library.
    Library(String),
    /// Only the outcome is known.
    Outcome(Verdict),
    /// It does not throw this error of linking.
    NoError(String),
    /// Why it is undecided.
    Undecided(String),
}

/// The findings that are taken to have one cause.
#[derive(Clone, Debug, Serialize)]
pub struct Cause<'a> {
    /// What goes wrong, in a phrase.
    pub title: String,
    /// The sections that are broken, the most often cited first.
    pub clauses: Vec<&'a str>,
    /// How many cases.
    pub count: usize,
    /// The name of the smallest case, among those that name an instruction if any does.
    pub case: &'a str,
    /// The first wrong instruction in that case.
    pub instruction: Option<String>,
    /// The command that shows it.
    pub command: &'a str,
    /// The findings, that case's first.
    #[serde(rename = "cases", serialize_with = "names")]
    pub findings: Vec<&'a Finding>,
}

fn names<S: serde::Serializer>(findings: &[&Finding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(findings.iter().map(|finding| &finding.case))
}

fn culprit(finding: &Finding) -> Option<&Culprit> {
    finding.difference.as_ref()?.culprit.as_ref()
}

fn symptom(finding: &Finding) -> Symptom {
    let simple = |class: &String| class.rsplit('.').next().unwrap_or(class).to_owned();
    let (verdict, difference) = (finding.verdict, finding.difference.as_ref());
    match difference {
        _ if verdict == Verdict::Inconclusive => {
            Symptom::Undecided(match (difference, &finding.expected, &finding.actual) {
                (Some(difference), ..) => difference.standing.to_string(),
                (_, Some(ours), Some(theirs)) if ours.exception.is_some() && theirs.exception.is_none() => {
                    "the VM does not name the uncaught exception".into()
                }
                _ => "the case could not be judged".into(),
            })
        }
        Some(Difference { exception: Some(class), .. }) if class.ends_with("Error") => Symptom::NoError(simple(class)),
        Some(Difference { exception: Some(class), .. }) => Symptom::NoException(simple(class)),
        Some(Difference { library: Some(method), .. }) => Symptom::Library(method.clone()),
        None | Some(Difference { culprit: None, .. }) => Symptom::Outcome(verdict),
        _ if verdict == Verdict::Crashed => Symptom::Crash,
        _ if verdict == Verdict::Hung => Symptom::Hang,
        Some(Difference { of_value: true, .. }) => Symptom::WrongValue,
        Some(Difference { thrown: Some(class), .. }) => Symptom::Throws(class.clone()),
        Some(_) => Symptom::WrongPlace,
    }
}

/// The part of a clause that findings of one cause share. Instructions that differ only in their type tend to share their
/// code in a VM, but not their arithmetic. The checks of chapter 4 go by its sections.
fn area<'a>(finding: &'a Finding, symptom: &Symptom) -> &'a str {
    let clause = finding.clause.as_deref().unwrap_or_default();
    let shared = ["aload", "astore", "load", "store", "load_n", "store_n", "return", "div", "rem"];
    match (symptom, clause.strip_prefix("JVMS §6.5.")) {
        (Symptom::Library(_) | Symptom::Undecided(_), _) => "",
        (Symptom::WrongValue, _) => clause,
        (_, Some(page)) => page.get(1..).filter(|rest| shared.contains(rest)).unwrap_or(page),
        _ if clause.starts_with("JVMS §4.") => {
            clause.match_indices('.').nth(1).map_or(clause, |(end, _)| &clause[..end])
        }
        _ => clause,
    }
}

/// The distinct items, the most frequent first.
fn by_frequency<'a>(items: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts = BTreeMap::<_, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut items: Vec<_> = counts.into_iter().collect();
    items.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    items.into_iter().map(|(item, _)| item).collect()
}

/// The first few of some names.
pub(super) fn few(names: &[&str], most: usize) -> String {
    let more = names.len().saturating_sub(most);
    names[..names.len() - more].join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

impl<'a> Cause<'a> {
    /// The causes of those findings of one VM that fail or are inconclusive, in the order in which to fix them.
    pub fn all(findings: &[&'a Finding]) -> Vec<Cause<'a>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &finding in findings.iter().filter(|finding| finding.is_news()) {
            let symptom = symptom(finding);
            groups.entry((area(finding, &symptom), symptom)).or_default().push(finding);
        }
        let mut causes: Vec<_> =
            groups.into_iter().map(|((_, symptom), group)| (Cause::of(&symptom, group), symptom)).collect();
        let rank = |symptom: &Symptom| match symptom {
            Symptom::WrongValue | Symptom::Crash | Symptom::Hang | Symptom::WrongPlace => 0,
            Symptom::Throws(_) | Symptom::NoException(_) => 1,
            Symptom::Library(_) => 2,
            Symptom::Outcome(_) | Symptom::NoError(_) => 3,
            Symptom::Undecided(_) => 4,
        };
        causes.sort_by_key(|(cause, symptom)| (rank(symptom), std::cmp::Reverse(cause.count)));
        causes.into_iter().map(|(cause, _)| cause).collect()
    }

    fn of(symptom: &Symptom, mut findings: Vec<&'a Finding>) -> Cause<'a> {
        findings.sort_by_key(|finding| (culprit(finding).is_none(), finding.size));
        let (example, ops) = (findings[0], by_frequency(findings.iter().filter_map(|it| Some(culprit(it)?.op))));
        let ops = few(&ops, 3);
        let title = match (symptom, example.difference.as_ref().and_then(|it| it.stored_by.as_ref())) {
            (Symptom::WrongValue, Some(store)) => format!("a wrong value from {} or {ops}", store.op),
            (Symptom::WrongValue, None) => format!("a wrong value from {ops}"),
            (Symptom::Crash, _) => format!("a crash in {ops}"),
            (Symptom::Hang, _) => format!("a hang in {ops}"),
            (Symptom::WrongPlace, _) => format!("the wrong code runs after {ops}"),
            (Symptom::Throws(class), _) => format!("a needless {class} from {ops}"),
            (Symptom::NoException(class) | Symptom::NoError(class), _) if ops.is_empty() => format!("no {class}"),
            (Symptom::NoException(class) | Symptom::NoError(class), _) => format!("no {class} from {ops}"),
            (Symptom::Library(method), _) => format!("a fault in the class library, in {method}"),
            (Symptom::Outcome(Verdict::Crashed), _) => "a crash".into(),
            (Symptom::Outcome(Verdict::Hung), _) => "a hang".into(),
            (Symptom::Outcome(_), _) => "a wrong outcome".into(),
            (Symptom::Undecided(why), _) => format!("inconclusive: {why}"),
        };
        Cause {
            title,
            clauses: by_frequency(findings.iter().filter_map(|finding| finding.clause.as_deref())),
            count: findings.len(),
            case: &example.case,
            instruction: culprit(example).map(Culprit::to_string),
            command: &example.command,
            findings,
        }
    }

    /// The count with its noun.
    pub fn cases(&self) -> String {
        format!("{} case{}", self.count, if self.count == 1 { "" } else { "s" })
    }
}

/// Causes for a terminal. What a VM has said, and why it has no trace, is told once.
pub fn text(causes: &[Cause]) -> String {
    let (mut text, mut told) = (String::new(), Told::default());
    for (number, cause) in (1..).zip(causes) {
        let (example, clauses) = (cause.findings[0], few(&cause.clauses, 2));
        text += &format!(
            "{number:>2}. {} ({clauses}{}{})\n",
            cause.title,
            if clauses.is_empty() { "" } else { "; " },
            cause.cases()
        );
        let mut lines = vec![format!("{}: {}", cause.case, example.reason.lines().next().unwrap_or_default())];
        lines.extend(cause.instruction.iter().map(|instruction| format!("at {instruction}")));
        lines.extend(told.news(example).into_iter().chain([format!("$ {}", cause.command)]));
        text.extend(lines.iter().map(|line| format!("    {}\n", line.replace('\n', "\n    "))));
    }
    printable(text)
}

/// What a report has told already.
#[derive(Debug, Default)]
pub struct Told(std::collections::BTreeSet<String>);

impl Told {
    /// The lines on why a finding has no trace and on what the VM said, less those that were told.
    pub(super) fn news(&mut self, finding: &Finding) -> Vec<String> {
        let said = crate::vm::last_words(&finding.stderr);
        let said: String = said.lines().map(|line| format!("stderr: {line}\n")).collect();
        let said = Some(said.trim_end().to_owned()).filter(|said| !said.is_empty() && finding.is_open_or_failed());
        finding.caveat.clone().into_iter().chain(said).filter(|text| self.0.insert(text.clone())).collect()
    }
}
