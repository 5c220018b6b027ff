//! The report on one class, as data and as text.

use super::library::Unloadable;
use crate::model::classfile::{Bytecode, ClassFile, Code, Remark, mutf8, show_instruction, show_name};
use crate::model::verify::{Finding, ShownFrame};
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

/// The judgement of one class file.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The version of this format.
    pub version: u32,
    /// The input as it was given; for a folder, the file's path through it.
    pub file: String,
    /// The path within an archive or a run-time image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The name of the class in internal form, if it can be told.
    pub class: Option<String>,
    /// `ok`, `incomplete`, or the simple name of the error that loading and linking the class throws.
    pub verdict: &'static str,
    /// The broken rules: at most one for the class itself, and one for each method.
    pub findings: Vec<Located>,
    /// The classes that the judgement needs and lacks.
    pub missing: Vec<Needed>,
    /// The rules of the JVMS that were waived as HotSpot waives them.
    pub remarks: Vec<Remark>,
}

/// A class that could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Needed {
    /// Its name.
    pub class: String,
    /// Why not.
    pub reason: String,
}

impl From<Unloadable> for Needed {
    fn from(unloadable: Unloadable) -> Needed {
        let (name, reason) = match unloadable {
            Unloadable::NotFound(name) => (name, "not found".to_owned()),
            Unloadable::Damaged(name, reason) => (name, reason),
            Unloadable::Circular(name) => (name, "it is its own supertype".to_owned()),
        };
        Needed { class: mutf8::to_string(&name), reason }
    }
}

/// A finding with its place in the source and the code around it.
#[derive(Clone, Debug, Serialize)]
pub struct Located {
    /// The broken rule.
    #[serde(flatten)]
    pub finding: Finding,
    /// The name of the source file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The source line of the instruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u16>,
    /// The instructions around the one at fault and around each cause.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub listing: Vec<ListingLine>,
}

/// One instruction of a listing.
#[derive(Clone, Debug, Serialize)]
pub struct ListingLine {
    /// Its offset.
    pub pc: u16,
    /// Its source line.
    pub line: Option<u16>,
    /// Its mnemonic and operands.
    pub text: String,
    /// Whether instructions before it are left out.
    #[serde(skip)]
    pub after_gap: bool,
}

impl From<Finding> for Located {
    fn from(finding: Finding) -> Located {
        Located { finding, source: None, line: None, listing: Vec::new() }
    }
}

impl Located {
    /// Places a finding about a method of `class`.
    pub fn new(class: &ClassFile, finding: Finding) -> Located {
        let code = finding.method_index.and_then(|index| class.methods[index].code.as_ref());
        let Some((code, pc)) = code.zip(finding.pc) else { return finding.into() };
        let (source, line) = (class.source_file().map(|name| show_name(name)), class.line_number(code, pc));
        Located { source, line, listing: listing(class, code, &finding), finding }
    }
}

fn listing(class: &ClassFile, code: &Code, finding: &Finding) -> Vec<ListingLine> {
    let bytes = class.slice(code.code);
    let bytecode = Bytecode::decode(bytes);
    let around = |pc: Option<u16>, before: usize, after: usize| {
        let index = pc.and_then(|pc| bytecode.index_of(pc));
        index.map_or(0..0, |index| index.saturating_sub(before)..bytecode.pcs.len().min(index + after + 1))
    };
    let elsewhere =
        finding.causes.iter().map(|cause| cause.pc).chain([finding.target_frame.as_ref().map(|frame| frame.pc)]);
    let shown: BTreeSet<usize> = around(finding.pc, 4, 2).chain(elsewhere.flat_map(|pc| around(pc, 1, 0))).collect();
    let line = |&index: &usize| ListingLine {
        pc: bytecode.pcs[index],
        line: class.line_number(code, bytecode.pcs[index]),
        text: show_instruction(class, bytes, &bytecode, index),
        after_gap: index > 0 && !shown.contains(&(index - 1)),
    };
    shown.iter().map(line).collect()
}

impl Report {
    pub(super) fn new(class: Option<String>, findings: Vec<Located>) -> Report {
        let verdict = findings.first().map_or("ok", |first| first.finding.error);
        let (file, missing, remarks) = Default::default();
        Report { version: 1, file, entry: None, class, verdict, findings, missing, remarks }
    }

    pub(super) fn lacking(self, mut missing: Vec<Needed>) -> Report {
        missing.sort();
        missing.dedup();
        let verdict = if self.is_rejection() || missing.is_empty() { self.verdict } else { "incomplete" };
        Report { verdict, missing, ..self }
    }

    pub(super) fn at(self, file: &str, entry: Option<&str>) -> Report {
        Report { file: file.to_owned(), entry: entry.map(str::to_owned), ..self }
    }

    /// Whether the class breaks a rule.
    pub fn is_rejection(&self) -> bool {
        !self.findings.is_empty()
    }
}

/// Shows nothing for a class about which there is nothing to say.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let place = self.entry.as_ref().map_or(self.file.clone(), |entry| format!("{} ({entry})", self.file));
        let place = show_name(place.as_bytes());
        for located in &self.findings {
            write!(f, "{place}: {located}")?;
        }
        for Needed { class, reason } in &self.missing {
            writeln!(f, "{place}: incomplete: needs {}", show_name(format!("{class} ({reason})").as_bytes()))?;
        }
        self.remarks.iter().try_for_each(|Remark { slug, section, message }| {
            writeln!(f, "{place}: remark: {message} (JVMS §{section}; accepted as by HotSpot, see {slug})")
        })
    }
}

impl Display for Located {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let finding = &self.finding;
        let Some(method) = &finding.method else { return writeln!(f, "{}: {finding}", finding.error) };
        writeln!(f, "{}: {}", finding.error, finding.message)?;
        write!(f, "  in {method}")?;
        finding.pc.iter().try_for_each(|pc| write!(f, " at pc {pc}"))?;
        match (&self.source, self.line) {
            (Some(source), Some(line)) => writeln!(f, " ({source}:{line})")?,
            (None, Some(line)) => writeln!(f, " (line {line})")?,
            (_, None) => writeln!(f)?,
        }
        self.write_listing(f)?;
        for cause in finding.causes.iter().filter(|cause| cause.pc.is_none()) {
            writeln!(f, "  note: {}", cause.text)?;
        }
        for ShownFrame { pc, locals, stack } in finding.frame.iter().chain(&finding.target_frame) {
            writeln!(f, "  frame at {pc}: locals [{}], stack [{}]", locals.join(", "), stack.join(", "))?;
        }
        writeln!(f, "  rule: JVMS §{}\n", finding.section)
    }
}

impl Located {
    fn write_listing(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut last_line = None;
        for row in &self.listing {
            if row.after_gap {
                writeln!(f, "  {:>19}", "...")?;
            }
            let line = row.line.filter(|_| row.line != last_line).map_or(String::new(), |line| format!("line {line}"));
            let mark = if Some(row.pc) == self.finding.pc { ">" } else { " " };
            writeln!(f, "  {line:<10} {mark} {:>5}: {}", row.pc, row.text)?;
            for cause in self.finding.causes.iter().filter(|cause| cause.pc == Some(row.pc)) {
                writeln!(f, "  {:19} ^ {}", "", cause.text)?;
            }
            last_line = row.line;
        }
        Ok(())
    }
}

/// How many classes got each kind of verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Those that are fine.
    pub ok: usize,
    /// Those that break no rule as far as can be told without some missing class.
    pub incomplete: usize,
    /// Those that break a rule.
    pub rejected: usize,
}

impl Summary {
    /// Counts one more class.
    pub fn add(&mut self, report: &Report) {
        match report.verdict {
            "ok" => self.ok += 1,
            "incomplete" => self.incomplete += 1,
            _ => self.rejected += 1,
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Summary { ok, incomplete, rejected } = self;
        let total = ok + incomplete + rejected;
        let noun = if total == 1 { "class" } else { "classes" };
        write!(f, "{total} {noun}: {ok} ok, {incomplete} incomplete, {rejected} rejected")
    }
}
