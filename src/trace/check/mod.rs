//! Replaying a trace on the model, a line at a time, up to the first difference.
//!
//! Where the JVMS leaves a choice, the model makes the one that the trace shows. Where it cannot, a difference that the
//! choice may have caused is never called a violation.

mod clause;
mod compare;
mod departures;
mod difference;
mod follow;
mod judge;
mod latent;
mod output;
mod program;
mod replay;
mod report;
mod search;
mod spread;

pub use clause::LIBRARY;
pub use compare::{Spot, endings_agree};
pub use departures::{has_passed_private_method, known_crash};
pub use difference::{Culprit, Difference, Row, Standing};
pub use follow::{Choice, follow};
pub use judge::judge_outcomes;
pub use output::outputs_agree;
pub use program::{ClassFiles, Overrides};
pub use spread::{Fit, fit};

use super::format::{Outcome, ReadError, Reader};
use super::observe::{Freedom, Freedoms, Observed};
use crate::jdk::engine::Mode;
use search::Order;
use serde::Serialize;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A run of fewer steps than this is repeated without the engine before a VM is accused by it.
pub const CONFIRMED: u64 = 200_000_000;

/// What a replay has found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How many steps agreed.
    pub steps: u64,
    /// Whether the rest did.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// How the model read the JVMS.
    pub reading: Reading,
    /// The freedoms that the run used.
    pub freedoms: Freedoms,
    /// What was not compared, each as a phrase.
    pub not_compared: Vec<String>,
    /// How the model ended, if it has followed the trace to its end and took from it only what a freedom has left open.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
    /// How the threads were ordered.
    #[serde(skip)]
    order: Order,
    /// The steps that the machine took.
    #[serde(skip)]
    effort: u64,
}

/// Whether a trace is one that the model could have written.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Verdict {
    /// It is.
    Agrees,
    /// It is not, or a choice could not be followed: see the [`Standing`].
    Differs(Box<Difference>),
    /// The model could not go on.
    Undecided {
        /// The line that it did not reach.
        line: u64,
        /// Why not.
        reason: String,
    },
}

/// The choices that hold for a whole run, and that a replay can only guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// To follow the letter of the JVMS where HotSpot does not.
    pub strict: bool,
    /// Not to enforce structured locking (JVMS §2.11.10).
    pub unstructured: bool,
}

impl Reading {
    /// All but the default.
    pub const OTHERS: [Reading; 3] = [
        Reading { strict: true, unstructured: false },
        Reading { strict: false, unstructured: true },
        Reading { strict: true, unstructured: true },
    ];

    /// A copy of a machine that has yet to start its program, with these choices.
    pub fn apply(self, start: &Observed) -> Observed {
        let mut copy = start.clone();
        copy.vm.choose(|choices| {
            choices.strict |= self.strict;
            choices.structured_locking &= !self.unstructured;
        });
        copy
    }
}

impl Report {
    /// Whether the whole trace agrees.
    pub fn agrees(&self) -> bool {
        matches!(self.verdict, Verdict::Agrees)
    }

    /// The first difference, if there is one.
    pub fn difference(&self) -> Option<&Difference> {
        if let Verdict::Differs(difference) = &self.verdict { Some(difference) } else { None }
    }
}

/// Replays a trace from `start`, which is about to start the program. After a difference that another [`Reading`] or
/// order of threads may explain, the trace is replayed again from `reopen`, and the replay that comes furthest counts.
pub fn check<R: Read>(start: &Observed, trace: Reader<R>, reopen: impl Fn() -> Option<R>) -> Result<Report, ReadError> {
    let is_own = trace.header().vm == Some(super::write::name_of_model(&start.vm.jdk));
    let mut best = replay::replay(start, Reading::default(), if is_own { Order::Own } else { Order::Late }, trace)?;
    let orders = [Order::Late, Order::Early].into_iter().skip(usize::from(!is_own));
    let readings = Reading::OTHERS.map(|reading| (reading, Order::Late));
    for (reading, order) in orders.map(|order| (Reading::default(), order)).chain(readings) {
        let Some(difference) = best.difference() else { break };
        let may_help = match reading == Reading::default() {
            true => {
                best.freedoms.contains(Freedom::Threads) || (is_own && order == Order::Late && !difference.of_value)
            }
            false => !difference.of_value,
        };
        let Some(again) = may_help.then(&reopen).flatten() else { continue };
        let report = replay::replay(start, reading, order, Reader::new(again)?)?;
        // On the model's own schedule, a thread is never seen to be kept waiting.
        let tells_more = is_own && report.steps == best.steps && (reading, order) == (Reading::default(), Order::Late);
        if report.agrees() || report.steps > best.steps || tells_more {
            best = report;
        }
    }
    // An accusation rests on the definition alone.
    let accuses = best.difference().is_some_and(Difference::is_finding) && start.vm.engine.mode != Mode::Off;
    let Some(again) = (accuses && best.effort < CONFIRMED).then(&reopen).flatten() else { return Ok(best) };
    let mut plain = start.clone();
    plain.vm.engine.mode = Mode::Off;
    replay::replay(&plain, best.reading, best.order, Reader::new(again)?)
}

/// [`check`] for a trace in memory.
pub fn check_bytes(start: &Observed, trace: &[u8]) -> Result<Report, ReadError> {
    check(start, Reader::new(trace)?, || Some(trace))
}

/// Opens a trace again, unless it is a pipe or the like.
pub fn reopen(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}
