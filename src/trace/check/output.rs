//! Comparing standard output, and knowing which step printed what.

use crate::jdk::stack::Site;
use crate::model::machine::ThreadId;
use crate::trace::format::Outcome;
use crate::trace::observe::{Freedoms, Observed, Raised, Streams};
use std::sync::Arc;

/// How many writes are remembered. Later ones count as one.
const MARKS: usize = 1 << 16;

/// The state of the run when it had written up to some offset.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    end: usize,
    /// The step that wrote.
    pub site: Option<Site>,
    thread: ThreadId,
    pub lasting: Freedoms,
    pub raised: Option<Arc<Raised>>,
}

/// What the model has printed.
#[derive(Debug, Default)]
pub(super) struct Printed {
    pub streams: Streams,
    marks: Vec<Mark>,
}

impl Printed {
    #[inline]
    pub fn take(&mut self, model: &mut Observed) {
        if model.vm.host.output_count() > 0 {
            self.streams.take(&mut model.vm.host);
            let (end, notes) = (self.streams.stdout.bytes.len(), &model.notes);
            if self.marks.last().is_none_or(|last| last.end < end) {
                self.marks.truncate(MARKS);
                self.marks.push(Mark {
                    end,
                    site: model.track.last,
                    thread: model.track.thread,
                    lasting: notes.lasting,
                    raised: notes.raised.clone(),
                });
            }
        }
    }

    /// Whether several threads have written since the byte at `offset`.
    pub fn is_shared_from(&self, offset: usize) -> bool {
        let later = &self.marks[self.marks.partition_point(|mark| mark.end <= offset)..];
        later.iter().any(|mark| mark.thread != later[0].thread)
    }

    /// The write that holds the byte at `offset`.
    pub fn mark(&self, offset: usize) -> Option<&Mark> {
        self.marks.get(self.marks.partition_point(|mark| mark.end <= offset))
    }
}

/// The first line in which two outputs differ.
#[derive(Clone, Debug)]
pub(super) struct Divergence<'a> {
    /// The offset of the first byte that differs.
    pub offset: usize,
    /// That byte's offset in its line.
    pub column: usize,
    /// The number of the line, from 1.
    pub line: usize,
    pub model: &'a str,
    pub vm: &'a str,
}

impl<'a> Divergence<'a> {
    /// Outputs that are cut are compared as far as both go.
    pub fn of(model: &'a Outcome, vm: &'a Outcome) -> Option<Self> {
        Divergence::from_line(model, vm, 0)
    }

    /// The same, without so many lines at the start of each.
    pub fn from_line(model: &'a Outcome, vm: &'a Outcome, skipped: usize) -> Option<Self> {
        let split = |text: &'a str| text.split_at(text.split_inclusive('\n').take(skipped).map(str::len).sum());
        let ((before, ours), (_, theirs)) = (split(model.stdout.as_deref()?), split(vm.stdout.as_deref()?));
        let same = ours.char_indices().zip(theirs.chars()).find(|&((_, a), b)| a != b).map(|found| found.0.0);
        let offset = same.unwrap_or(ours.len().min(theirs.len()));
        let ends = |text: &str, outcome: &Outcome| outcome.stdout_cut && text.len() <= offset + 3;
        if ours == theirs || ends(ours, model) || ends(theirs, vm) {
            return None;
        }
        let start = ours[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line_of = |text: &'a str| text[start..].split_inclusive('\n').next().unwrap_or_default();
        let line = ours[..start].matches('\n').count() + skipped + 1;
        let (offset, column) = (before.len() + offset, offset - start);
        Some(Divergence { offset, column, line, model: line_of(ours), vm: line_of(theirs) })
    }

    /// Whether the model's line names this class where the two part.
    pub fn is_in(&self, class: &str) -> bool {
        let simple = class.rsplit('/').next().unwrap_or(class);
        [&class.replace('/', "."), simple].iter().any(|name| {
            self.model.match_indices(name).any(|(start, _)| (start..start + name.len()).contains(&self.column))
        })
    }

    /// The simple name of the throwable that the VM's line names where the two part.
    pub fn thrown_by_vm(&self) -> Option<&'a str> {
        let start = self.vm[..self.column].rfind(|c: char| !c.is_alphanumeric()).map_or(0, |at| at + 1);
        let mut words = self.vm.get(start..)?.split(|c: char| !c.is_alphanumeric());
        words.find(|word| word.ends_with("Error") || word.ends_with("Exception"))
    }
}

impl std::fmt::Display for Divergence<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let quote = |line: &str| {
            let skipped = line[..self.column].chars().count().saturating_sub(40);
            let shown: String = line.chars().skip(skipped).take(120).collect();
            let before = if skipped > 0 { "..." } else { "" };
            if line.is_empty() { "missing".into() } else { format!("{before}{shown:?}") }
        };
        write!(
            f,
            "line {} of the output is {} on the VM, and {} on the model",
            self.line,
            quote(self.vm),
            quote(self.model)
        )
    }
}

/// Whether two runs have printed the same, as far as both outputs were kept.
pub fn outputs_agree(model: &Outcome, vm: &Outcome) -> bool {
    Divergence::of(model, vm).is_none()
}

/// Whether the outputs hold the same characters, as they do when only the order of threads differs.
pub(super) fn is_shuffled(model: &Outcome, vm: &Outcome) -> bool {
    let counts = |outcome: &Outcome| {
        let mut counts = [0_usize; 256];
        outcome.stdout.iter().flat_map(|text| text.bytes()).for_each(|byte| counts[usize::from(byte)] += 1);
        counts
    };
    counts(model) == counts(vm)
}
