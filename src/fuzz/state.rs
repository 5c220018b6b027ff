//! All that a campaign has done, as one value that is saved, resumed and merged.

use super::block::{BLOCK, Screened};
use super::coverage::Coverage;
use super::finding::Finding;
use super::generate::Family;
use super::symptom::Symptom;
use crate::profile::Overrides;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// The version of the formats of a campaign's files. It changes too whenever a seed comes to give other cases.
pub const VERSION: u32 = 1;

/// How many cases of each family.
pub type Counts = BTreeMap<Family, u64>;

/// What decides a campaign's cases and verdicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The commands of the VMs.
    pub vms: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// The newest version of class file.
    pub class_version: u16,
    /// The fingerprint of the corpus.
    pub corpus: u64,
    /// The feature release of the model's JDK.
    pub jdk: u16,
    /// Whether HotSpot's known departures are told from violations.
    pub known_departures: bool,
    /// The number of shards.
    pub shards: u64,
    /// The families of cases.
    #[serde(default = "Family::quick")]
    pub families: Vec<Family>,
    /// What all the VMs have.
    #[serde(default)]
    pub profile: Overrides,
}

/// One of the parts of a campaign. It has every `count`th block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which, from 1.
    pub index: u64,
    /// Of how many.
    pub count: u64,
}

impl std::str::FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Shard> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Shard { index, count });
        let is_valid = |shard: &Shard| (1..=shard.count).contains(&shard.index) && shard.count <= 1_000_000;
        shard.filter(is_valid).context("it must be I/N, with I from 1 to N and N at most a million")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Shard {
    /// The shard's cases from `from` and below `limit`, a block at a time.
    pub fn blocks(self, from: u64, limit: u64) -> impl Iterator<Item = std::ops::Range<u64>> {
        let blocks = (from / BLOCK..).filter(move |block| block % self.count == self.index - 1);
        let ranges = blocks.map(move |block| from.max(block * BLOCK)..limit.min((block + 1) * BLOCK));
        ranges.take_while(|range| !range.is_empty())
    }
}

/// Differences of one sort are taken to have one cause, and only the first is examined.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sort {
    /// The place of the VM in the plan.
    pub vm: usize,
    /// How they look.
    pub symptom: Symptom,
    /// The opcode that goes with them, or what a near miss aims at.
    pub suspect: String,
    /// It counts up as the case numbers double, so that a common cause cannot hide a rare one of the same look for good.
    pub era: u32,
}

/// The differences of one sort.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    /// The sort.
    pub sort: Sort,
    /// The case that stands for them: the smallest of the first block that has one.
    pub number: u64,
    /// How many cases have one.
    pub count: u64,
    /// What that case came to, once it has been examined.
    pub finding: Option<Finding>,
}

/// A campaign, or some of its shards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The version of the format, under a name that marks the file as ours.
    #[serde(rename = "jvmspec-campaign")]
    pub version: u32,
    /// What it is a campaign of.
    pub plan: Plan,
    /// For each shard that has a part in this, the number below which all its cases have run.
    pub next: BTreeMap<u64, u64>,
    /// What has run.
    pub counts: Counts,
    /// What that reached.
    pub coverage: Coverage,
    /// What differed, in the order of the case numbers.
    pub leads: Vec<Lead>,
    /// A hash of the files that the commands of the VMs name, as they were when the cases ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub builds: Option<u64>,
}

impl State {
    /// A campaign that has done nothing.
    pub fn new(plan: Plan) -> State {
        let (next, counts, coverage, leads, builds) = Default::default();
        State { version: VERSION, plan, next, counts, coverage, leads, builds }
    }

    /// The number of cases that have run.
    pub fn cases(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Fails unless this is a campaign of `plan`, and says how it differs.
    pub fn check(&self, plan: &Plan) -> Result<()> {
        let (ours, theirs) = (serde_json::to_value(&self.plan)?, serde_json::to_value(plan)?);
        for (key, value) in ours.as_object().into_iter().flatten() {
            ensure!(*value == theirs[key], "it holds another campaign, with {key} {value} in place of {}", theirs[key]);
        }
        Ok(())
    }

    /// Adds a shard's next cases.
    pub fn add(&mut self, shard: u64, screened: Screened) {
        self.next.insert(shard, screened.end);
        self.absorb(&screened.counts, &screened.coverage, screened.leads);
    }

    /// Adds other shards of the same campaign. The result is what one run of all their cases gives.
    pub fn merge(&mut self, other: State) -> Result<()> {
        other.check(&self.plan)?;
        ensure!(self.builds.zip(other.builds).is_none_or(|(a, b)| a == b), "it is of another build of a VM");
        self.builds = self.builds.or(other.builds);
        for (index, next) in other.next {
            ensure!(self.next.insert(index, next).is_none(), "shard {index} is given twice");
        }
        self.absorb(&other.counts, &other.coverage, other.leads);
        Ok(())
    }

    fn absorb(&mut self, counts: &Counts, coverage: &Coverage, leads: Vec<Lead>) {
        counts.iter().for_each(|(&family, count)| *self.counts.entry(family).or_default() += count);
        self.coverage.extend(coverage);
        for mut lead in leads {
            let Some(known) = self.leads.iter_mut().find(|known| known.sort == lead.sort) else {
                self.leads.push(lead);
                continue;
            };
            if lead.number < known.number {
                std::mem::swap(known, &mut lead);
            }
            known.count += lead.count;
        }
        self.leads.sort_by(|a, b| (a.number, &a.sort).cmp(&(b.number, &b.sort)));
    }

    /// The first finding of each cause, with the number of differences that have that cause.
    pub fn findings(&self) -> Vec<(&Finding, u64)> {
        let mut findings = Vec::<(&Finding, u64)>::new();
        for (finding, count) in self.leads.iter().filter_map(|lead| Some((lead.finding.as_ref()?, lead.count))) {
            match findings.iter_mut().find(|(known, _)| known.cause == finding.cause) {
                Some((_, total)) => *total += count,
                None => findings.push((finding, count)),
            }
        }
        findings
    }

    /// Whether something that was found is still to be decided, or nothing has run.
    pub fn is_undecided(&self) -> bool {
        let is_open = |finding: &Finding| finding.cause.verdict == crate::diff::Verdict::Inconclusive;
        self.cases() == 0 || self.leads.iter().any(|lead| lead.finding.as_ref().is_none_or(is_open))
    }

    /// The number of differences whose sort has yet to be examined.
    pub fn unexamined(&self) -> u64 {
        self.leads.iter().filter(|lead| lead.finding.is_none()).map(|lead| lead.count).sum()
    }
}
