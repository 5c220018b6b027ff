//! The model takes each step that HotSpot was recorded taking.

use super::{assert_each, read_trace, start};
use anyhow::{Context, bail, ensure};
use jvmspec::conformance::Standing;
use jvmspec::trace::check::{Verdict, check_bytes};

#[test]
fn each_recorded_trace_checks_unless_hotspot_departs() {
    assert_each(|case| {
        let trace = case.trace().context("there is no trace")?;
        let standing = case.header.standing(&read_trace(case)?.1).context("the header lacks what was recorded")?;
        match check_bytes(&start(case), &trace)?.verdict {
            Verdict::Agrees => ensure!(standing != Standing::Departure, "the model makes HotSpot's mistake"),
            Verdict::Differs(difference) => ensure!(standing == Standing::Departure, "{difference}"),
            Verdict::Undecided { line, reason } => bail!("undecided at line {line}: {reason}"),
        }
        Ok(())
    });
}
