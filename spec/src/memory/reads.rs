//! Which writes a read may see.
//!
//! JLS §17.4.5, JLS §17.4.7

use super::{Action, Clock, History, Memory, Mode, Write};
use crate::machine::Value;
use std::hash::Hash;

/// One thing that a read may see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// The value.
    pub value: Value,
    /// How many writes of the variable were made after the one that is seen.
    pub age: usize,
}

impl<A> History<A> {
    /// Whether another write comes between the one at `place` and a read that has the actions `before` in its past.
    ///
    /// JLS §17.4.5
    pub fn is_hidden(&self, place: usize, before: &Clock) -> bool {
        let intervenes = |other: &Write| other.view.before.has(self.writes[place].moment) && before.has(other.moment);
        self.writes[place + 1..].iter().any(intervenes)
    }
}

/// A plain `long` or `double` is two variables of 32 bits, so a read may take its halves from different writes.
/// No other value is ever split, and neither is one that is not read plainly.
///
/// JLS §17.7, JLS §17.6
fn torn(high: Seen, low: Seen) -> Option<Seen> {
    const LOW: u64 = u32::MAX as u64;
    let value = Value::from_bits(high.value.type_of(), high.value.bits() & !LOW | low.value.bits() & LOW);
    (high.value.width() == 2).then_some(Seen { value, age: high.age.max(low.age) })
}

impl<V: Copy + Eq + Hash + Ord, A: Copy> Memory<V, A> {
    /// All that the read `action` may see, the `latest` value of its variable first. A plain read may see any write that
    /// is not hidden from it, whatever the thread has seen before. Any other keeps to the order of the writes.
    ///
    /// JLS §17.4.5, JLS §17.4.7
    pub fn visible(&self, action: &Action<V, A>, latest: Value) -> Vec<Seen> {
        let Some(history) = self.histories.get(&action.variable) else { return vec![Seen { value: latest, age: 0 }] };
        let (before, count) = (self.before(action), history.writes.len());
        let oldest = if action.mode == Mode::Plain { 0 } else { self.oldest_in_order(action, history) };
        let places = (oldest..count).rev().filter(|&place| !history.is_hidden(place, &before));
        let whole = Vec::from_iter(places.map(|it| Seen { value: history.writes[it].value, age: count - 1 - it }));
        let mut all = whole.clone();
        for mixed in whole.iter().flat_map(|&high| whole.iter().filter_map(move |&low| torn(high, low))) {
            let is_new = action.mode == Mode::Plain && all.iter().all(|seen| seen.value != mixed.value);
            all.extend(is_new.then_some(mixed));
        }
        all
    }

    /// The place of the oldest write that `action` may see or follow, if it keeps to the order of the writes. It does
    /// not go back behind one that happens before it, or that a read which happens before it has seen. A volatile
    /// access does not go back behind a volatile write or a full fence either, and an update has only the latest.
    /// But a race orders nothing: if only that leads here from a volatile write, the access may come before the write in
    /// the synchronization order, as long as its thread has not synchronized since.
    ///
    /// JLS §17.4.7
    pub(super) fn oldest_in_order(&self, action: &Action<V, A>, history: &History<A>) -> usize {
        let (mut before, is_volatile) = (self.before(action), action.mode == Mode::Volatile);
        if is_volatile {
            before.join(&self.fenced.before);
        }
        let is_known = |write: &Write| before.has(write.moment) || write.observed.iter().any(|&read| before.has(read));
        let knowledge = self.threads.get(&action.thread);
        let may_follow = |write: &Write| {
            knowledge.is_some_and(|it| it.view.causes.has(write.moment) && it.synchronized < write.number)
        };
        let binds = |write: &Write| {
            action.is_update || is_known(write) || (is_volatile && write.mode == Mode::Volatile && !may_follow(write))
        };
        history.writes.iter().rposition(binds).unwrap_or(0)
    }

    /// Lets the read `action` see one of the things that are [`visible`](Self::visible) to it.
    ///
    /// JLS §17.4.4, JLS §17.4.7
    pub fn read(&mut self, action: &Action<V, A>, seen: Seen) {
        if action.final_in.is_some() && !self.histories.contains_key(&action.variable) {
            return;
        }
        let now = self.knowledge(action.thread).now(action.thread);
        let write = self.note(action, false, seen.value).writes.iter_mut().nth_back(seen.age).expect("it is visible");
        if action.mode != Mode::Plain {
            write.observe(now);
        }
        let (causes, releases) = (write.view.causes.clone(), write.releases.clone());
        let knowledge =
            if action.mode == Mode::Plain { self.knowledge(action.thread) } else { self.synchronize(action.thread) };
        knowledge.view.causes.join(&causes);
        knowledge.acquirable.join(&releases);
        if action.mode >= Mode::ReleaseAcquire {
            knowledge.view.before.join(&releases);
        }
    }
}
