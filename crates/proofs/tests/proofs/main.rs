//! The theorems about the rules. `notes/proofs.md` says what each proves, and what it trusts.

mod arithmetic;
mod axioms;
mod faults;
mod primitives;
mod soundness;
mod states;
mod world;

use jvmspec_proofs::Solver;
use std::time::Duration;

/// Far more than any question needs.
const LIMIT: Duration = Duration::from_secs(300);

fn solver() -> Solver {
    Solver::start(None).expect("z3 is installed, as `./x test` sees to")
}
