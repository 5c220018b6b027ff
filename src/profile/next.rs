//! The cases that do not apply to a VM, and what would open the most of them.

use super::{LEVELS, Need, some_of};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

/// For each case that was left out, what it needs and the VM lacks.
#[derive(Clone, Debug, Default)]
pub struct NotApplicable<'a>(pub Vec<&'a [Need]>);

/// The next thing to implement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Next {
    /// One need, or a few that only open a case together.
    pub implement: Vec<Need>,
    /// The level of the suite that they belong to.
    pub level: u8,
    /// How many cases would then apply.
    pub opens: usize,
}

impl NotApplicable<'_> {
    /// Of the lowest level that has any, what opens the most cases for each thing to implement. A newer version of class
    /// file comes last, since it brings rules that no need names.
    pub fn next(&self) -> Option<Next> {
        let candidates = self.0.iter().map(|&lacks| {
            let opens = self.0.iter().filter(|other| other.iter().all(|need| lacks.contains(need))).count();
            Next { implement: lacks.to_vec(), level: lacks.iter().map(Need::level).max().unwrap_or(1), opens }
        });
        candidates.min_by_key(|next| {
            let is_version = next.implement.iter().any(|need| matches!(need, Need::Version(_)));
            (is_version, next.level, Reverse(1000 * next.opens / next.implement.len().max(1)), next.implement.len())
        })
    }
}

/// One line that counts the cases, each under the most advanced thing that it lacks.
impl fmt::Display for NotApplicable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut counts = BTreeMap::<_, usize>::new();
        for need in self.0.iter().filter_map(|lacks| lacks.iter().min_by_key(|need| weight(need))) {
            let kind = match need {
                Need::Version(_) => "newer or older class files".into(),
                Need::Feature(_) => need.to_string(),
                Need::Opcode(_) => "opcodes".into(),
                Need::Library(..) => "library members".into(),
            };
            *counts.entry(kind).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let counts: Vec<_> = counts.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
        write!(f, "{} not applicable, for want of {}", self.0.len(), some_of(&counts, 6))
    }
}

/// Versions come first, then the features from the last.
fn weight(need: &Need) -> (u8, Reverse<u8>) {
    let kind = match need {
        Need::Version(_) => 0,
        Need::Feature(_) => 1,
        Need::Opcode(_) => 2,
        Need::Library(..) => 3,
    };
    (kind, Reverse(need.level()))
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Next { implement, level, opens } = self;
        let cases = if *opens == 1 { "case" } else { "cases" };
        write!(f, "Next to implement: {}, which would open {opens} {cases}", some_of(implement, 8))?;
        if implement.iter().all(|need| !matches!(need, Need::Version(_))) {
            write!(f, " (level {level}: {})", LEVELS[usize::from(*level) - 1])?;
        }
        Ok(())
    }
}
