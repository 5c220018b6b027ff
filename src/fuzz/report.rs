//! What a campaign has come to, for a person and for a program.

use super::coverage::LISTED;
use super::folder::Folder;
use super::generate::Family;
use super::state::{State, VERSION};
use crate::asm::Op;
use crate::jdk::report::printable;
use anyhow::Result;
use serde_json::json;
use std::io::Write;

/// One line on how far a campaign is.
pub fn status(state: &State) -> String {
    let (opcodes, exceptions) = (state.coverage.opcodes.iter().count(), state.coverage.exceptions.len());
    let coverage = format!("{opcodes}/{} opcodes, {exceptions}/{} listed exceptions", Op::all().count(), LISTED.len());
    format!("{} cases, {coverage}, {} findings", state.cases(), state.findings().len())
}

/// Writes each finding with its folder, and then the totals.
pub fn write(state: &State, folder: &Folder, as_json: bool, out: &mut impl Write) -> Result<()> {
    for (finding, count) in state.findings() {
        let path = folder.publish(finding)?.display().to_string();
        if as_json {
            let mut line = finding.summary();
            (line["folder"], line["count"]) = (path.into(), count.into());
            writeln!(out, "{line}")?;
        } else {
            let text = format!("{}  differences with this cause: {count}\n  folder: {path}\n", finding.report);
            writeln!(out, "{}", printable(text))?;
        }
    }
    let State { plan, counts, coverage, next, .. } = state;
    let (constraints, unexamined) = (coverage.constraints.len(), state.unexamined());
    if as_json {
        let missed: Vec<_> =
            coverage.missed().map(|(op, exception)| format!("{}: {exception}", op.mnemonic())).collect();
        let totals = json!({
            "version": VERSION, "seed": plan.seed, "cases": state.cases(), "families": counts,
            "opcodes": coverage.opcodes.iter().count(), "exceptions": coverage.exceptions.len(), "missed": missed,
            "constraints": constraints, "findings": state.findings().len(), "unexamined": unexamined,
            "shards": next.keys().collect::<Vec<_>>(), "of": plan.shards,
        });
        return Ok(writeln!(out, "{totals}")?);
    }
    let [programs, hierarchies, near, loops] = Family::ALL.map(|family| counts.get(&family).unwrap_or(&0));
    writeln!(out, "Seed {}: {}", plan.seed, status(state))?;
    writeln!(
        out,
        "{programs} programs, {loops} with hot loops, {hierarchies} hierarchies, {near} near misses of {constraints} constraints"
    )?;
    if (next.len() as u64) < plan.shards {
        writeln!(out, "That is {} of {} shards.", next.len(), plan.shards)?;
    }
    if unexamined > 0 {
        writeln!(out, "{unexamined} differences are not yet examined: run the same command again for them.")?;
    }
    Ok(())
}
