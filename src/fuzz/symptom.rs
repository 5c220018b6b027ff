//! Sorting the differences of a block of cases by their look, so that one of each sort stands for the rest.

use super::coverage::Opcodes;
use super::harness::Actual;
use super::oracle::{Expected, Line};
use crate::asm::Op;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a line differs, without the values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Symptom {
    /// The class of the error or exception that the model printed, or else [`VALUE`].
    pub model: String,
    /// The same for the VM, or [`DIED`] or [`HUNG`].
    pub vm: String,
    /// The model's [hint](super::oracle::Line::hint).
    pub hint: String,
}

/// Stands for any line that names no exception.
pub const VALUE: &str = "a value";
/// Stands for [`Actual::Died`].
pub const DIED: &str = "a crash";
/// Stands for [`Actual::Hung`].
pub const HUNG: &str = "a hang";

impl Symptom {
    /// Whether this could be the symptom of a line of the model's.
    pub fn suits(&self, line: &Line) -> bool {
        self.model == shape(&line.text) && self.hint == line.hint
    }
}

fn shape(line: &str) -> &str {
    if line.ends_with("Error") || line.ends_with("Exception") { line } else { VALUE }
}

/// The JVMS leaves open which of two errors a faulty class gets: see `format-or-verify-error` in `notes/remarks.md`.
fn is_refusal(line: &str) -> bool {
    matches!(line, "java.lang.VerifyError" | "java.lang.ClassFormatError")
}

/// For each line of a case, the opcodes that led to it and how it differs, if it does. A case that died or hung is one line.
pub fn compare(expected: &Expected, actual: &Actual) -> Vec<(Opcodes, Option<Symptom>)> {
    let Actual::Printed(printed) = actual else {
        let mut opcodes = Opcodes::default();
        expected.lines.iter().for_each(|line| opcodes.extend(line.opcodes));
        let vm = if *actual == Actual::Died { DIED } else { HUNG }.into();
        return vec![(opcodes, Some(Symptom { model: VALUE.into(), vm, hint: String::new() }))];
    };
    let (mut lines, are_aligned) = (Vec::new(), printed.len() == expected.lines.len());
    for (ours, theirs) in expected.lines.iter().zip(printed) {
        let is_last = lines.len() + 1 == printed.len().min(expected.lines.len());
        let agrees = ours.text == *theirs || is_refusal(&ours.text) && is_refusal(theirs);
        let differs = !agrees || is_last && !are_aligned;
        let symptom = || Symptom { model: shape(&ours.text).into(), vm: shape(theirs).into(), hint: ours.hint.clone() };
        lines.push((ours.opcodes, differs.then(symptom)));
        if differs && !are_aligned {
            break;
        }
    }
    lines
}

/// The cases of a block that have one symptom and one suspect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The symptom.
    pub symptom: Symptom,
    /// The opcode that goes best with it.
    pub suspect: Option<Op>,
    /// The places of the cases in the block.
    pub cases: Vec<usize>,
}

/// Groups the lines that differ. The suspect is the opcode with the highest Ochiai coefficient between executing it and
/// having the symptom. Those lines that did not execute it get the next suspect, and so on.
pub fn group(cases: &[Vec<(Opcodes, Option<Symptom>)>]) -> Vec<Group> {
    let (mut differing, mut groups) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (place, lines) in cases.iter().enumerate() {
        for (opcodes, symptom) in lines {
            symptom.iter().for_each(|symptom| differing.entry(symptom).or_default().push((place, *opcodes)));
        }
    }
    for (symptom, mut lines) in differing {
        while !lines.is_empty() {
            let score = |op: Op| {
                let failed = lines.iter().filter(|line| line.1.contains(op)).count();
                let passed = || cases.iter().flatten().filter(|line| line.1.is_none() && line.0.contains(op)).count();
                (failed > 0).then(|| ((failed * failed * 1_000_000) / (failed + passed()), op))
            };
            let suspect = Op::all().filter_map(score).max().map(|(_, op)| op);
            let explained = lines.extract_if(.., |line| suspect.is_none_or(|op| line.1.contains(op)));
            let mut cases: Vec<_> = explained.map(|line| line.0).collect();
            cases.dedup();
            groups.push(Group { symptom: symptom.clone(), suspect, cases });
        }
    }
    groups
}
