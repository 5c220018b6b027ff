//! The part of a fingerprint that tells what later reads may see, and what later accesses race with.
//!
//! Times themselves play no part. What counts is who knows of the actions that some thread has yet to learn of.

use crate::explore::context::Memory;
use crate::explore::footprint::{Access, Place};
use crate::model::machine::{Activity, Machine, Ref, ThreadId, Value};
use crate::model::memory::{Accesses, Clock, History, Knowledge, Mode, Moment, View, Write};
use std::hash::Hash;
use xxhash_rust::xxh3::xxh3_128;

/// A memory without what every live thread knows.
pub struct Unsettled<'a> {
    memory: &'a Memory,
    live: Vec<(ThreadId, &'a Knowledge)>,
    /// What they all know.
    common: Clock,
    variables: Vec<Past<'a>>,
}

/// A variable, with those of its writes and accesses that still matter.
type Past<'a> = (Place, Vec<&'a Write>, Vec<&'a Accesses<Access>>);

impl<'a> Unsettled<'a> {
    pub fn of(memory: &'a Memory, m: &Machine) -> Unsettled<'a> {
        let live = m.threads().filter(|thread| !matches!(thread.activity, Activity::Terminated | Activity::Dormant));
        let live = Vec::from_iter(live.filter_map(|thread| Some((thread.id, memory.threads.get(&thread.id)?))));
        let clocks = live.iter().map(|(_, knowledge)| knowledge.view.before.clone());
        let common = clocks.reduce(|all, next| all.meet(&next)).unwrap_or_default();
        let unsettled = |(&place, history): (&Place, &'a History<Access>)| {
            let writes = history.writes.iter().enumerate().filter(|&(place, _)| !history.is_hidden(place, &common));
            let writes = Vec::from_iter(writes.map(|(_, write)| write));
            let accesses = Vec::from_iter(history.accesses.iter().filter(|each| !common.has(each.last)));
            (writes.len() > 1 || !accesses.is_empty()).then_some((place, writes, accesses))
        };
        let variables = memory.histories.iter().filter_map(unsettled).collect();
        Unsettled { memory, live, common, variables }
    }

    /// The objects that a read may still see in place of a variable's latest value.
    pub fn older_references(&self) -> impl Iterator<Item = Ref> {
        self.variables
            .iter()
            .flat_map(|(_, writes, _)| writes.iter().rev().skip(1))
            .filter_map(|it| it.value.reference())
    }

    /// A hash of it all. `name` gives what stands for the object of an identity, unless that is garbage.
    pub fn hash(mut self, m: &Machine, name: &dyn Fn(u32) -> Option<u32>) -> u128 {
        self.variables.retain(|(place, ..)| name(place.object()).is_some());
        let frozen = self.memory.frozen.iter().filter(|(_, (moment, _))| !self.common.has(*moment));
        let frozen =
            Vec::from_iter(frozen.filter_map(|(&(object, class), freeze)| Some((name(object)?, class, freeze))));
        let mut moments = Vec::from_iter(frozen.iter().map(|(.., freeze)| freeze.0));
        for (_, writes, accesses) in &self.variables {
            moments.extend(writes.iter().flat_map(|write| write.observed.iter().chain([&write.moment])));
            moments.extend(accesses.iter().map(|each| each.last));
        }
        moments.retain(|&moment| !self.common.has(moment));
        moments.sort_unstable();
        moments.dedup();
        let ranks = Ranks(moments.chunk_by(|a, b| a.thread == b.thread).collect());
        let rank = |moment: Moment| (moment.thread, moments.binary_search(&moment).ok());
        let value = |value: Value| value.reference().map_or(Err(value), |object| Ok(name(m.heap.identity(object))));

        let mut sum = digest(ranks.of_view(&self.memory.fenced));
        let mut add = |part: u128| sum = sum.wrapping_add(part);
        for (place, writes, accesses) in &self.variables {
            let place = place.renamed(name);
            for (order, write) in writes.iter().enumerate() {
                let clocks = (ranks.of_view(&write.view), ranks.of(&write.releases));
                add(digest((place, order, rank(write.moment), value(write.value), write.mode, clocks)));
                let passed =
                    self.live.iter().filter(|(_, it)| write.mode == Mode::Volatile && it.synchronized >= write.number);
                passed.for_each(|(id, _)| add(digest((place, order, id))));
                write.observed.iter().for_each(|&read| add(digest((place, order, rank(read)))));
            }
            accesses.iter().for_each(|each| add(digest((place, each.are_writes, each.mode, rank(each.last)))));
        }
        frozen.iter().for_each(|(object, class, (moment, before))| {
            add(digest((object, class, rank(*moment), ranks.of(before))))
        });
        for (place, view) in &self.memory.released {
            if let (Some(place), known @ ((1.., _) | (_, 1..))) = (place.renamed(name), ranks.of_view(view)) {
                add(digest((place, known)));
            }
        }
        for (id, Knowledge { view, releasing, acquirable, reached, .. }) in &self.live {
            let mut after_fence = acquirable.clone();
            after_fence.join(&view.before);
            add(digest((id, ranks.of_view(view), ranks.of(releasing), ranks.of(&after_fence))));
            for (object, before) in reached.iter().filter_map(|(&object, before)| Some((name(object)?, before))) {
                add(digest((id, object, ranks.of(before))));
            }
        }
        sum
    }
}

/// For each thread, the moments that matter, in order.
struct Ranks<'a>(Vec<&'a [Moment]>);

impl Ranks<'_> {
    /// A hash of which of them `clock` has. That is 0 if it has none.
    fn of(&self, clock: &Clock) -> u64 {
        let counts = self.0.iter().map(|moments| moments.partition_point(|&moment| clock.has(moment)) as u64);
        counts.fold(0, |all, count| all.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(count))
    }

    fn of_view(&self, view: &View) -> (u64, u64) {
        (self.of(&view.before), self.of(&view.causes))
    }
}

fn digest(part: impl Hash) -> u128 {
    let mut text = super::Text(Vec::with_capacity(96));
    part.hash(&mut text);
    xxh3_128(&text.0)
}
