//! The one loop that drives a machine.

#![forbid(unsafe_code)]

use jvmspec_model::machine::*;
use jvmspec_model::step::{self, Transition};

/// Why a run has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has come to the count of steps, or to a watched method.
    Reached,
    /// The current thread cannot go on, or its turn is over.
    Descheduled,
    /// The machine has an [`Ending`].
    Ended,
}

/// Says which methods a run stops in.
pub type Watch<'a> = Option<&'a dyn Fn(&Machine, MethodId) -> bool>;

/// Whoever answers a machine's requests.
pub trait Outside {
    /// Does what `request` asks for.
    fn reply(&mut self, m: &mut Machine, request: Request) -> Attempt<()>;
}

/// Answers the request of a transition, and any that follow from the answer.
pub fn settle((mut s, mut next): Transition, outside: &mut dyn Outside) -> State {
    while let Some(request) = next {
        (s, next) = step::answer(s, |m| outside.reply(m, *request));
    }
    s
}

/// Takes steps of the current thread until `until` have been taken in all, or the current method is one that is
/// watched. How a run is cut into calls makes no difference to the states that it goes through.
pub fn run(mut s: State, until: u64, watch: Watch, outside: &mut dyn Outside) -> (State, Stop) {
    let mut watched = None;
    loop {
        let (method, depth) = (s.thread.frames.top().method(), s.thread.frames.depth());
        if s.ending.is_some() {
            return (s, Stop::Ended);
        } else if s.must_choose() {
            return (s, Stop::Descheduled);
        } else if s.steps >= until {
            return (s, Stop::Reached);
        }
        if let Some(watch) = watch {
            if (watched != Some((method, depth)) || s.thread.pending_exception.is_some()) && watch(&s, method) {
                return (s, Stop::Reached);
            }
            watched = s.method(method).has_code.then_some((method, depth));
        }
        s = settle(step::step(s), outside);
    }
}
