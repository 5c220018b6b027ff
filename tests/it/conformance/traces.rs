//! The model takes each step that HotSpot was recorded taking.

use super::{assert_each, start};
use anyhow::{Context, Result, bail, ensure};
use jvmspec::conformance::{Outcome, Standing};
use jvmspec::trace::check::{Verdict, check_bytes};
use jvmspec::trace::format::{Line, Reader};

/// The outcome on the last line of a trace.
fn recorded_outcome(trace: &[u8]) -> Result<Outcome> {
    let mut reader = Reader::new(trace)?;
    loop {
        if let Line::End(last_line) = reader.next_line()? {
            return Outcome::of(&last_line).context("the recorded run did not end by itself");
        }
    }
}

#[test]
fn each_recorded_trace_checks_unless_hotspot_departs() {
    assert_each(|case| {
        let trace = case.trace().context("there is no trace")?;
        let standing =
            case.header.standing(&recorded_outcome(&trace)?).context("the header lacks what was recorded")?;
        match check_bytes(&start(case), &trace)?.verdict {
            Verdict::Agrees => ensure!(standing != Standing::Departure, "the model makes HotSpot's mistake"),
            Verdict::Differs(difference) => ensure!(standing == Standing::Departure, "{difference}"),
            Verdict::Undecided { line, reason } => bail!("undecided at line {line}: {reason}"),
        }
        Ok(())
    });
}
