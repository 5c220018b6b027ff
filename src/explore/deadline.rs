//! When a search and its samplers stop.

use super::report::Limit;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A time after the start of a search, which any thread can bring forward.
pub struct Deadline {
    began: Instant,
    at: Mutex<(Duration, Limit)>,
}

impl Deadline {
    pub fn new(max_time: Duration) -> Deadline {
        Deadline { began: Instant::now(), at: Mutex::new((max_time, Limit::Time)) }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Makes it no later than `within` from now.
    pub fn bring_forward(&self, within: Duration, why: Limit) {
        let (sooner, mut at) = (self.elapsed() + within, self.at.lock().expect("no holder panics"));
        if sooner < at.0 {
            *at = (sooner, why);
        }
    }

    /// Fails once it has passed.
    pub fn check(&self) -> Result<(), Limit> {
        let (at, why) = *self.at.lock().expect("no holder panics");
        if self.elapsed() < at { Ok(()) } else { Err(why) }
    }
}
