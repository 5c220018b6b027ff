//! The signals of the process.

use super::Handling;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// One bit for each caught signal that has not been taken.
static CAUGHT: AtomicU64 = AtomicU64::new(0);

extern "C" fn keep(number: i32) {
    let is_repeated = CAUGHT.fetch_or(1 << number, Ordering::Relaxed) & (1 << number) != 0;
    if is_repeated && matches!(number, libc::SIGINT | libc::SIGTERM) {
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::signal(number, libc::SIG_DFL);
            libc::raise(number);
        }
    }
}

pub fn handle(number: i32, handling: Handling) {
    let handler = match handling {
        Handling::Default => libc::SIG_DFL,
        Handling::Ignore => libc::SIG_IGN,
        Handling::Catch => keep as *const () as usize,
    };
    if (1..64).contains(&number) {
        // SAFETY: the handler touches only an atomic.
        unsafe { libc::signal(number, handler) };
    }
}

pub fn is_ignored(number: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn take() -> Option<i32> {
    let number = std::num::NonZero::new(CAUGHT.load(Ordering::Relaxed))?.trailing_zeros();
    CAUGHT.fetch_and(!(1 << number), Ordering::Relaxed);
    Some(number.cast_signed())
}

/// Sleeps until a signal is there to take, if need be until the next look, and says whether one is.
pub fn await_for(most: Duration) -> bool {
    let started = Instant::now();
    while CAUGHT.load(Ordering::Relaxed) == 0 {
        let Some(left) = most.checked_sub(started.elapsed()) else { return false };
        std::thread::sleep(left.min(Duration::from_millis(50)));
    }
    true
}
