//! A block of consecutive cases: the unit of steering, of sharding and of work.
//!
//! Coverage starts anew with each block, so a case depends on its seed and on the cases before it in its block alone.

use super::coverage::Coverage;
use super::generate::{Family, Generated, Generator};
use super::harness::{Actual, Harness, Stop};
use super::oracle::{Expected, MAX_STEPS, Oracle};
use super::state::{Counts, Lead, Sort};
use super::symptom::{compare, group};
use crate::profile::Need;
use crate::reduce::Files;
use anyhow::{Result, bail, ensure};
use std::ops::Range;

/// The number of cases in a block.
pub const BLOCK: u64 = 256;

/// How often a case is generated anew, for one that the VM can run.
const ATTEMPTS: u64 = 1000;

/// What makes cases and knows their results.
pub struct Source {
    /// It makes them.
    pub generator: Generator,
    /// It runs them on the model.
    pub oracle: Oracle,
}

/// The results of some cases of a block.
pub struct Screened {
    /// The number after that of the last case that ran on every VM.
    pub end: u64,
    /// What ran.
    pub counts: Counts,
    /// What that reached.
    pub coverage: Coverage,
    /// What differed.
    pub leads: Vec<Lead>,
}

impl Source {
    /// The cases of these numbers, which lie in one block, with their results on the model and the block's coverage.
    pub fn cases(&self, numbers: Range<u64>) -> Result<(Vec<(Generated, Expected)>, Coverage)> {
        let (mut cases, mut covered) = (Vec::new(), Coverage::default());
        for number in numbers.start / BLOCK * BLOCK..numbers.end {
            let (generated, expected) = self.fitting(number, &mut covered)?;
            covered.constraints.extend(generated.aim.starts_with('§').then(|| generated.aim.clone()));
            cases.extend(numbers.contains(&number).then_some((generated, expected)));
        }
        Ok((cases, covered))
    }

    /// The first attempt at a case that needs nothing that the VM lacks.
    fn fitting(&self, number: u64, covered: &mut Coverage) -> Result<(Generated, Expected)> {
        let mut least = None::<Vec<Need>>;
        for attempt in 0..ATTEMPTS {
            let (generated, mut reached) = (self.generator.attempt(number, attempt, covered)?, Coverage::default());
            let mut lacking = self.generator.lacking(&generated.case.classes, []);
            if lacking.is_empty() {
                let Some(expected) = self.oracle.run(&generated.case, MAX_STEPS, &mut reached) else {
                    ensure!(generated.family == Family::Loops, "the model cannot finish case {number}");
                    continue;
                };
                lacking = self.generator.lacking(&Files::new(), expected.thrown());
                if lacking.is_empty() {
                    covered.extend(&reached);
                    return Ok((generated, expected));
                }
            }
            least = least.filter(|least| least.len() <= lacking.len()).or(Some(lacking));
        }
        let names: Vec<_> = least.iter().flatten().map(Need::to_string).collect();
        bail!("the VM has too little for case {number}: it would need {}", names.join(", "))
    }

    /// The case of this number.
    pub fn case(&self, number: u64) -> Result<Generated> {
        Ok(self.cases(number..number + 1)?.0.remove(0).0)
    }

    /// Runs cases of one block on every VM. If it is stopped, what has run counts only if a VM has died or hung on it,
    /// since then the whole block might never get its turn.
    pub fn screen(&self, numbers: Range<u64>, harnesses: &mut [Harness], stop: Stop) -> Result<Screened> {
        let (mut cases, coverage) = self.cases(numbers.clone())?;
        let batch: Vec<_> = cases.iter().map(|(generated, _)| &generated.case).collect();
        let results = harnesses.iter_mut().map(|harness| harness.run(&batch, stop)).collect::<Result<Vec<_>>>()?;
        let ran = results.iter().map(Vec::len).min().unwrap_or(0);
        let is_slow = results.iter().flatten().any(|actual| !matches!(actual, Actual::Printed(_)));
        let is_kept = is_slow || ran == cases.len();
        let (mut counts, mut leads) = (Counts::default(), Vec::new());
        for (vm, results) in results.iter().enumerate().filter(|_| is_kept) {
            let lines: Vec<_> = cases.iter().zip(results).map(|(case, actual)| compare(&case.1, actual)).collect();
            for group in group(&lines) {
                let size = |&place: &usize| cases[place].0.case.classes.values().map(Vec::len).sum::<usize>();
                let place = group.cases.iter().copied().min_by_key(size).unwrap_or(0);
                let number = numbers.start + place as u64;
                let suspect = match &cases[place].0.aim[..] {
                    "" => group.suspect.map_or("", |op| op.mnemonic()),
                    aim => aim,
                };
                let era = (number / BLOCK / 16 + 1).ilog2();
                let sort = Sort { vm, symptom: group.symptom, suspect: suspect.into(), era };
                leads.push(Lead { sort, number, count: group.cases.len() as u64, finding: None });
            }
        }
        cases.truncate(if is_kept { ran } else { 0 });
        cases.iter().for_each(|(generated, _)| *counts.entry(generated.family).or_default() += 1);
        Ok(Screened { end: numbers.start + cases.len() as u64, counts, coverage, leads })
    }
}
