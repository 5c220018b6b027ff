//! Counting verdicts, in all and by section of the JVMS.

use crate::diff::{Finding, Verdict};
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const SECTIONS: &str = include_str!("../../../spec-index/sections.tsv");

/// How many cases got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([usize; Verdict::ALL.len()]);

impl Tally {
    /// Counts findings.
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a &'a Finding>) -> Tally {
        let mut tally = Tally::default();
        findings.into_iter().for_each(|finding| tally.0[finding.verdict as usize] += 1);
        tally
    }

    /// How many have a verdict of which `is` holds.
    pub fn count(&self, is: impl Fn(Verdict) -> bool) -> usize {
        self.iter().filter(|&(verdict, _)| is(verdict)).map(|(_, count)| count).sum()
    }

    /// How many there are.
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// The verdicts that some case got, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Verdict, usize)> {
        Verdict::ALL.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    /// The counts of the verdicts of which `is` holds: `violates 2, hung 1`.
    pub fn list(&self, is: impl Fn(Verdict) -> bool) -> String {
        let counts =
            self.iter().filter(|&(verdict, _)| is(verdict)).map(|(verdict, count)| format!("{verdict} {count}"));
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} case{}: {}", self.total(), if self.total() == 1 { "" } else { "s" }, self.list(|_| true))
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Verdict::ALL.into_iter().zip(self.0))
    }
}

/// The verdicts on the cases that test one section or a part of it.
#[derive(Clone, Debug, Serialize)]
pub struct Score<'a> {
    /// Its number, such as `5.4.3`.
    pub section: &'static str,
    /// Its title.
    pub title: &'static str,
    /// The verdicts.
    pub verdicts: Tally,
    /// The findings that have them.
    #[serde(skip)]
    pub findings: Vec<&'a Finding>,
}

impl<'a> Score<'a> {
    /// A score for each section of up to three levels that some case tests, in the order of the JVMS. All instructions
    /// count under §6.5, and one has a row of its own only if a case of it does not pass.
    pub fn by_section(findings: &[&'a Finding]) -> Vec<Score<'a>> {
        let mut cases: BTreeMap<String, Vec<&Finding>> = BTreeMap::new();
        for finding in findings.iter().filter(|finding| finding.verdict.is_judged()) {
            let sections = finding.sections.iter().filter_map(|section| section.strip_prefix("JVMS §"));
            let rows = sections.flat_map(|section| {
                let row = section.split('.').take(3).collect::<Vec<_>>().join(".");
                [section.starts_with("6.5.").then(|| "6.5".into()), Some(row)].into_iter().flatten()
            });
            rows.collect::<BTreeSet<_>>().into_iter().for_each(|row| cases.entry(row).or_default().push(finding));
        }
        let sections = SECTIONS.lines().filter_map(|line| line.strip_prefix("JVMS\t")?.split_once('\t'));
        let scores = sections.filter_map(|(section, title)| {
            let findings = cases.remove(section)?;
            Some(Score { section, title, verdicts: Tally::of(&findings), findings })
        });
        scores.filter(|score| !score.section.starts_with("6.5.") || score.passed() < score.verdicts.total()).collect()
    }

    /// How many cases agree, or differ as is permitted.
    pub fn passed(&self) -> usize {
        self.verdicts.count(Verdict::is_pass)
    }
}

impl fmt::Display for Score<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Score { section, title, verdicts, .. } = self;
        let (passed, total, rest) = (self.passed(), verdicts.total(), verdicts.list(|verdict| !verdict.is_pass()));
        let line =
            format!("§{section:<20} {title:<50.50} {passed:>4}/{total:<4} {:>3}%  {rest}", passed * 100 / total.max(1));
        f.write_str(line.trim_end())
    }
}
