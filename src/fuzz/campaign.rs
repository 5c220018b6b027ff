//! Running a campaign. Workers screen blocks; one thread takes their results in order, examines what is new, and saves.

use super::block::{Screened, Source};
use super::examine::{EFFORT, Examiner};
use super::folder::Folder;
use super::harness::{Harness, Stop};
use super::oracle::Expected;
use super::state::{Shard, State};
use crate::diff::{Differ, Verdict};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// The longest time between two saves, while nothing is found.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// One run of a campaign.
pub struct Campaign<'a> {
    /// The cases.
    pub source: &'a Source,
    /// The judge, which has the same VMs as the plan.
    pub differ: &'a Differ,
    /// A harness for each of them.
    pub harnesses: Vec<Harness>,
    /// Where the results go.
    pub folder: &'a Folder,
    /// Which cases to run.
    pub shard: Shard,
    /// The number below which they lie.
    pub limit: u64,
    /// The number of workers.
    pub jobs: usize,
    /// Says when to start no more cases.
    pub is_due: Stop<'a>,
    /// Says when to leave the differences that remain for another run.
    pub is_over: Stop<'a>,
    /// It is shown each new state.
    pub progress: &'a dyn Fn(&State),
}

impl Campaign<'_> {
    /// Goes on from `state`. That is saved however the run ends.
    pub fn run(mut self, state: &mut State) -> Result<()> {
        let result = self.examine(state).and_then(|()| self.screen(state));
        self.folder.save(state).and(result)
    }

    fn screen(&mut self, state: &mut State) -> Result<()> {
        let next = *state.next.entry(self.shard.index).or_default();
        let (blocks, has_ended) = (Mutex::new(self.shard.blocks(next, self.limit).enumerate()), AtomicBool::new(false));
        let (source, is_due, (sender, results)) = (self.source, self.is_due, mpsc::sync_channel(self.jobs));
        let stop = || is_due() || has_ended.load(Ordering::Relaxed);
        let take = || blocks.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| !stop());
        std::thread::scope(|scope| {
            for (sender, mut harnesses) in vec![(sender, self.harnesses.clone()); self.jobs] {
                scope.spawn(move || {
                    std::iter::from_fn(take).try_for_each(|(place, numbers)| {
                        sender.send((place, numbers.end, source.screen(numbers, &mut harnesses, &stop))).ok()
                    })
                });
            }
            let result = self.collect(state, results);
            has_ended.store(true, Ordering::Relaxed);
            result
        })
    }

    /// Takes each block, with its place and the number at which it should end, until one has been cut short.
    fn collect(&mut self, state: &mut State, results: mpsc::Receiver<(usize, u64, Result<Screened>)>) -> Result<()> {
        let (mut waiting, mut due, mut saved) = (BTreeMap::new(), 0, Instant::now());
        for (place, end, screened) in results {
            waiting.insert(place, (end, screened));
            while let Some((end, screened)) = waiting.remove(&due) {
                let screened = screened?;
                let is_whole = screened.end == end;
                state.add(self.shard.index, screened);
                self.examine(state)?;
                if !is_whole {
                    return Ok(());
                }
                due += 1;
            }
            if saved.elapsed() >= SAVE_EVERY {
                self.folder.save(state)?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Examines the leads that have no finding. One that is broken off is left for another run, unless it is all there is.
    fn examine(&mut self, state: &mut State) -> Result<()> {
        (self.progress)(state);
        while let Some(place) = state.leads.iter().position(|lead| lead.finding.is_none()).filter(|_| !(self.is_over)())
        {
            let (lead, source) = (&state.leads[place], self.source);
            let (vm, case) = (lead.sort.vm, source.case(lead.number)?.case);
            let fits =
                |classes: &_, expected: &Expected| source.generator.lacking(classes, expected.thrown()).is_empty();
            let examiner = Examiner { differ: self.differ, vm, effort: EFFORT, fits: &fits, stop: self.is_over };
            let mut finding =
                examiner.examine(lead.number, case, &lead.sort.symptom, &source.oracle, &mut self.harnesses[vm])?;
            if (self.is_over)() && state.findings().iter().any(|known| known.0.cause.verdict.is_failure()) {
                break;
            }
            if finding.cause.verdict == Verdict::Departure && !state.plan.known_departures {
                finding.cause.verdict = Verdict::Violates;
                finding.report =
                    finding.report.replacen(&Verdict::Departure.to_string(), &Verdict::Violates.to_string(), 1);
            }
            state.leads[place].finding = Some(finding);
            self.folder.save(state)?;
            state.findings().into_iter().try_for_each(|(finding, _)| self.folder.publish(finding).map(drop))?;
            (self.progress)(state);
        }
        Ok(())
    }
}
