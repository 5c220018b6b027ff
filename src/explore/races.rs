//! The happens-before order of one path, kept in vector clocks, and the accesses that it leaves unordered.
//!
//! JLS §17.4.5

use super::footprint::{Access, Order, Place, Use};
use crate::model::machine::ThreadId;
use crate::model::machine::storage::Map;

/// For each thread, by its number, the latest of its times that is known to have passed.
#[derive(Clone, Default)]
struct Clock(Vec<u32>);

impl Clock {
    fn of(&self, thread: ThreadId) -> u32 {
        self.0.get(thread.0 as usize).copied().unwrap_or(0)
    }

    fn tick(&mut self, thread: ThreadId) {
        self.0.resize(self.0.len().max(thread.0 as usize + 1), 0);
        self.0[thread.0 as usize] += 1;
    }

    fn join(&mut self, other: &Clock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(mine, &theirs)| *mine = theirs.max(*mine));
    }
}

/// An access that has been made.
#[derive(Clone, Copy)]
pub struct Event {
    pub thread: ThreadId,
    time: u32,
    pub access: Access,
}

/// What a path has done, as far as later races depend on it.
#[derive(Clone, Default)]
pub struct History {
    threads: Map<ThreadId, Clock>,
    released: Map<Place, Clock>,
    /// Each thread's last read and last write of each variable.
    latest: Map<Place, Vec<Event>>,
}

impl History {
    /// Adds the accesses of a turn of `thread`, and tells of each pair that is a race, the earlier first.
    pub fn extend(&mut self, thread: ThreadId, accesses: &[Access], mut race: impl FnMut(&Event, &Event)) {
        let mut clock = self.threads.get(&thread).cloned().unwrap_or_default();
        clock.tick(thread);
        for &access in accesses {
            if matches!(access.order, Order::Acquire | Order::AcquireAndRelease)
                && let Some(released) = self.released.get(&access.place)
            {
                clock.join(released);
            }
            match access.order {
                Order::None | Order::Acquire => continue,
                Order::Release | Order::AcquireAndRelease => {
                    self.released.entry(access.place).or_default().join(&clock)
                }
                Order::Start(started) => _ = self.threads.insert(started, clock.clone()),
                Order::Plain(_) => {
                    let (event, latest) = (
                        Event { thread, time: clock.of(thread), access },
                        self.latest.entry(access.place).or_default(),
                    );
                    let conflicts = |earlier: &&Event| earlier.access.how == Use::Write || access.how == Use::Write;
                    let unordered =
                        latest.iter().filter(conflicts).filter(|earlier| earlier.time > clock.of(earlier.thread));
                    unordered.for_each(|earlier| race(earlier, &event));
                    latest.retain(|earlier| (earlier.thread, earlier.access.how) != (thread, access.how));
                    latest.push(event);
                    continue;
                }
            }
            clock.tick(thread);
        }
        self.threads.insert(thread, clock);
    }
}
