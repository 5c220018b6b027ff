//! Looking for a run of the model that gives a VM's very outcome, by departing from the JVMS as HotSpot is known to or by
//! throwing another error where the JVMS allows it.

use super::departures::Instead;
use super::judge::Evidence;
use super::{Standing, endings_agree, latent, outputs_agree};
use crate::model::machine::{Exception, Value, Verification};
use crate::model::step::Edit;
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Arrival, Freedom, Objects, Observed, Pace, Streams};
use std::collections::VecDeque;

/// The most steps of the program's own that the search takes, and the most of the machine.
const STEPS: u64 = 2_000_000;
const EFFORT: u64 = 1_000_000_000;

/// How many of the latest choices are kept to come back to.
const KEPT: usize = 256;

/// Something that the model did otherwise than by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The departure or the freedom.
    pub standing: Standing,
    /// The rule that the model would have followed.
    pub clause: String,
}

/// A run in progress.
#[derive(Clone)]
struct Attempt {
    model: Observed,
    streams: Streams,
    choices: Vec<Choice>,
}

struct Search<'a> {
    start: &'a Observed,
    theirs: &'a Outcome,
    /// The linking errors that may come early.
    early: Vec<String>,
    waiting: VecDeque<Attempt>,
    steps: u64,
    effort: u64,
}

/// The choices with which the model gives `theirs`, if some are found. With `links_early` they include throwing an error
/// that the program holds, before the model would come to it.
pub fn follow(start: &Observed, theirs: &Outcome, links_early: bool) -> Option<Vec<Choice>> {
    let early = links_early.then(|| latent::errors(start)).flatten().into_iter().flatten().collect();
    let first = Attempt { model: start.clone(), streams: Streams::default(), choices: Vec::new() };
    let mut search = Search { start, theirs, early, waiting: [first].into(), steps: 0, effort: 0 };
    while let Some(attempt) = search.waiting.pop_back() {
        if let Some(choices) = search.run(attempt).filter(|choices| !choices.is_empty()) {
            return Some(choices);
        }
    }
    None
}

impl Search<'_> {
    /// Runs for as long as the output is the VM's, and keeps the choices that it passes.
    fn run(&mut self, mut now: Attempt) -> Option<Vec<Choice>> {
        let (wanted, objects) = (self.theirs.stdout.as_deref()?.as_bytes(), Objects::default());
        let mut before = now.choices.is_empty().then(|| now.model.clone());
        while self.steps < STEPS && self.effort < EFFORT {
            let (steps, printed) = (now.model.vm.steps, now.streams.stdout.bytes.len());
            let arrival = now.model.advance(Pace::Scheduled, EFFORT - self.effort, &objects);
            (self.steps, self.effort) = (self.steps + 1, self.effort + now.model.vm.steps - steps);
            if let Some(found) = before.take().and_then(|before| self.branch(&before, &now)) {
                return Some(found);
            }
            now.streams.take(&mut now.model.vm.host);
            let fresh = &now.streams.stdout.bytes[printed..];
            wanted.get(printed..)?.starts_with(fresh).then_some(())?;
            if arrival != Arrival::Step {
                return self.is_theirs(&now.streams.outcome(&now.model.vm)).then_some(now.choices);
            }
            now.model.show();
            before = now.model.op(now.model.site()).is_some_and(|op| op.links()).then(|| now.model.clone());
        }
        None
    }

    fn is_theirs(&self, ours: &Outcome) -> bool {
        let is_named = ours.ending != Ending::Uncaught || self.theirs.exception.is_some();
        is_named && endings_agree(ours, self.theirs) && outputs_agree(ours, self.theirs)
    }

    /// Keeps what else the step from `before` to `now` may have done. An error that comes before the program's first step
    /// ends it, so that choice is tried at once.
    fn branch(&mut self, before: &Observed, now: &Attempt) -> Option<Vec<Choice>> {
        let (model, raised) = (&now.model, now.model.track.raised.as_deref());
        let has_loaded = model.vm.method_area.class_count() > before.vm.method_area.class_count();
        let evidence = Evidence { raised, has_loaded, ..Evidence::of(self.start, model, before.track.last) };
        let early = self.early.iter().filter(|_| raised.is_none());
        let early = early.map(|error| (Standing::Open(Freedom::LinkingTime), Instead::Throws(error)));
        for (standing, instead) in evidence.alternatives().into_iter().chain(early) {
            let choices = [&now.choices[..], &[Choice { standing, clause: evidence.rule() }]].concat();
            let mut other = if instead == Instead::Returns { model.clone() } else { before.clone() };
            match instead {
                Instead::Throws(error) if before.track.last.is_none() => {
                    let exception = Some(format!("java.lang.{error}"));
                    if self.is_theirs(&Outcome { exception, ..Outcome::new(Ending::Uncaught, b"") }) {
                        return Some(choices);
                    }
                    continue;
                }
                Instead::Throws(error) => other.vm.edit(Edit::Raise(Exception::new(format!("java/lang/{error}")))),
                Instead::Accepts => other.vm.choose(|choices| choices.verification = Verification::None),
                Instead::Invokes(method) => other.invoke(method),
                Instead::Returns => other.vm.edit(Edit::Return(Value::None)),
                Instead::GoesOn => continue,
            }
            self.waiting.drain(..self.waiting.len().saturating_sub(KEPT));
            self.waiting.push_back(Attempt { model: other, streams: now.streams.clone(), choices });
        }
        None
    }
}
