//! The past of a variable: its writes, and the accesses that a later one can race with.
//!
//! JLS §17.4.5

use super::{Action, Clock, Memory, Mode, Moment, View};
use crate::machine::Value;
use std::hash::Hash;

/// A write that has been made.
#[derive(Clone, Debug)]
pub struct Write {
    /// When.
    pub moment: Moment,
    /// The value written.
    pub value: Value,
    /// How it is ordered.
    pub mode: Mode,
    /// How many volatile writes had been made by then, itself included.
    pub number: u64,
    /// Its past.
    pub view: View,
    /// What a read acquires by seeing it.
    pub releases: Clock,
    /// When each thread first saw it by a read that is not plain.
    pub observed: Vec<Moment>,
}

/// The reads, or the writes, that one thread has made of a variable in one mode.
#[derive(Clone, Copy, Debug)]
pub struct Accesses<A> {
    /// Whether they are writes.
    pub are_writes: bool,
    /// How they are ordered.
    pub mode: Mode,
    /// The time of the first.
    pub since: u32,
    /// When the last was made.
    pub last: Moment,
    /// Where the last was made.
    pub at: A,
}

/// The past of a variable.
#[derive(Clone, Debug)]
pub struct History<A> {
    /// Its writes, in the order in which they were made. Accesses that are not plain keep to this order.
    pub writes: Vec<Write>,
    /// Who has accessed it.
    pub accesses: Vec<Accesses<A>>,
}

impl Write {
    pub(super) fn observe(&mut self, now: Moment) {
        if self.observed.iter().all(|earlier| earlier.thread != now.thread) {
            self.observed.push(now);
        }
    }
}

impl<A> History<A> {
    pub(super) fn observe_volatile_write(&mut self, now: Moment) {
        self.writes.iter_mut().rfind(|write| write.mode == Mode::Volatile).into_iter().for_each(|it| it.observe(now));
    }
}

impl<V: Copy + Eq + Hash + Ord, A: Copy> Memory<V, A> {
    /// Notes `action` in the history of its variable. If that has none, the variable has held `value` from the start.
    pub(super) fn note(&mut self, action: &Action<V, A>, are_writes: bool, value: Value) -> &mut History<A> {
        let (last, mode) = (self.knowledge(action.thread).now(action.thread), action.mode);
        let history = self.histories.entry(action.variable).or_insert_with(|| {
            let view = self.released.get(&action.variable).cloned().unwrap_or_default();
            let (moment, releases) = (Moment::ORIGIN, view.before.clone());
            let first = Write { moment, value, mode: Mode::Plain, number: 0, view, releases, observed: Vec::new() };
            History { writes: vec![first], accesses: Vec::new() }
        });
        let is_alike =
            |it: &&mut Accesses<A>| (it.last.thread, it.are_writes, it.mode) == (last.thread, are_writes, mode);
        match history.accesses.iter_mut().find(is_alike) {
            Some(earlier) => (earlier.last, earlier.at) = (last, action.at),
            None if action.final_in.is_some() => {}
            None => history.accesses.push(Accesses { are_writes, mode, since: last.time, last, at: action.at }),
        }
        history
    }

    /// Writes `new` to a variable that held `old`. An update passes on what the write before it has released, and so
    /// does a volatile write that follows another.
    ///
    /// JLS §17.4.2, JLS §17.4.4
    pub fn write(&mut self, action: &Action<V, A>, old: Value, new: Value) {
        let &Action { thread, mode, .. } = action;
        self.volatile_writes += u64::from(mode == Mode::Volatile);
        let latest = self.note(action, true, old).writes.last().cloned().expect("a history has a write");
        let knowledge = self.knowledge(thread);
        if mode != Mode::Plain && latest.mode != Mode::Plain {
            knowledge.view.causes.join(&latest.view.causes);
        }
        let (moment, view) = (knowledge.now(thread), knowledge.view.clone());
        let mut releases = if mode >= Mode::ReleaseAcquire { view.before.clone() } else { knowledge.releasing.clone() };
        if action.is_update || (mode == Mode::Volatile && latest.mode == Mode::Volatile) {
            releases.join(&latest.releases);
        }
        if mode >= Mode::ReleaseAcquire {
            self.release(thread, action.variable)
        } else {
            knowledge.tick(thread)
        }
        let write =
            Write { moment, value: new, mode, number: self.volatile_writes, view, releases, observed: Vec::new() };
        self.histories[&action.variable].writes.push(write);
    }

    /// The earlier accesses with which `action` is in a data race: one of the two writes, one is plain, and the
    /// earlier does not happen before the later.
    ///
    /// JLS §17.4.1, JLS §17.4.5
    pub fn races(&self, action: &Action<V, A>, is_write: bool) -> Vec<Accesses<A>> {
        let Some(history) = self.histories.get(&action.variable) else { return Vec::new() };
        let before = self.before(action);
        let conflicts = |it: &Accesses<A>| (is_write || it.are_writes) && it.mode.min(action.mode) == Mode::Plain;
        history.accesses.iter().copied().filter(|it| conflicts(it) && !before.has(it.last)).collect()
    }

    /// Whether the write `action` might have been committed before an access that leads to it without happening before
    /// it. Then a read could see it (load buffering), or another write could come after it. No order of telling a
    /// memory of these actions gives that execution.
    ///
    /// JLS §17.4.8
    pub fn could_come_sooner(&self, action: &Action<V, A>) -> bool {
        let (Some(history), Some(knowledge)) = (self.histories.get(&action.variable), self.threads.get(&action.thread))
        else {
            return false;
        };
        let View { before, causes } = &knowledge.view;
        let (known, unknown) = history.writes.split_at(self.oldest_in_order(action, history) + 1);
        let is_overwritten = |read: &Accesses<A>| {
            let follows = |write: &Write| write.moment.thread == read.last.thread && write.moment >= read.last;
            read.mode == Mode::Opaque && known.iter().any(follows)
        };
        let could_see_it = |read: &Accesses<A>| {
            let unordered = Moment { time: read.since.max(before.time_of(read.last.thread) + 1), ..read.last };
            let is_weak = !read.are_writes && read.mode <= Mode::Opaque;
            is_weak && !before.has(read.last) && causes.has(unordered) && !is_overwritten(read)
        };
        let could_follow_it = |write: &Write| write.mode.min(action.mode) > Mode::Plain && causes.has(write.moment);
        history.accesses.iter().any(could_see_it) || unknown.iter().any(could_follow_it)
    }
}
