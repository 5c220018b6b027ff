//! The first difference between a trace and the model, as data.

use super::Spot;
use crate::jdk::stack::Site;
use crate::model::classfile::{opcodes::OPCODES, show_instruction};
use crate::model::machine::Machine;
use crate::trace::format::{Step, Value, method_name};
use crate::trace::observe::{Freedom, Freedoms, Op};
use serde::Serialize;

/// Where a trace and the model part.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Difference {
    /// The line of the trace that differs, or 0 if only outcomes were compared.
    pub line: u64,
    /// What differs, in a sentence.
    pub summary: String,
    /// What the JVMS says to that.
    pub standing: Standing,
    /// The instruction that went wrong: the last that the thread was seen to begin.
    pub culprit: Option<Culprit>,
    /// If that reads the heap, the instruction that wrote what it read. The fault may be in either.
    pub stored_by: Option<Culprit>,
    /// The section that has the rule, such as `JVMS §6.5.idiv`. After a store it is one of two: `JVMS §… or JVMS §…`.
    pub clause: String,
    /// The exception that the model raised there.
    pub raised: Option<String>,
    /// The binary name of its class.
    #[serde(skip)]
    pub exception: Option<String>,
    /// The simple name of the class that the VM has thrown, if that shows.
    #[serde(skip)]
    pub thrown: Option<String>,
    /// The instruction that the model comes to next.
    #[serde(skip)]
    pub next: Option<Culprit>,
    /// The method of the class library that the instruction has called, if the difference arose in there.
    pub library: Option<String>,
    /// Whether the class library did the work, so that another library could be the cause.
    pub in_library: bool,
    /// Whether both sides are at the same instruction, with other values.
    pub of_value: bool,
    /// The last steps that agreed.
    pub agreed: Vec<Row>,
    /// What the trace has from the difference on.
    pub vm: Vec<Row>,
    /// What the model does from there on.
    pub model: Vec<Row>,
    /// What differs between the first rows of those two.
    pub spots: Vec<Spot>,
}

impl Difference {
    /// Whether the trace is certainly wrong. A racing read may be within the JVMS, but a trace must put each access
    /// to the heap at its line.
    pub fn is_finding(&self) -> bool {
        let is_racing_read =
            self.standing == Standing::Doubtful(Freedom::Threads.into()) && self.of_value && !self.in_library;
        is_racing_read || matches!(self.standing, Standing::Violation | Standing::Departure(_))
    }
}

/// How a difference stands with the JVMS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It breaks the rule.
    #[default]
    Violation,
    /// It breaks the rule as some release of HotSpot does, which has this heading in `notes/remarks.md`.
    Departure(&'static str),
    /// The instruction has used this freedom, and the model cannot follow the VM's choice.
    Open(Freedom),
    /// These freedoms may be the cause, or it may be a violation.
    Doubtful(Freedoms),
}

impl Standing {
    /// The freedoms that it turns on, or may.
    pub fn freedoms(self) -> Freedoms {
        match self {
            Standing::Open(freedom) => freedom.into(),
            Standing::Doubtful(freedoms) => freedoms,
            Standing::Violation | Standing::Departure(_) => Freedoms::default(),
        }
    }
}

/// An instruction, with its rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Culprit {
    /// Its method, as a step names it.
    pub method: String,
    /// Its offset.
    pub pc: u16,
    /// The mnemonic of its opcode.
    pub op: &'static str,
    /// The mnemonic with the operands.
    pub instruction: String,
    /// Its page of JVMS §6.5, which is also the name of the model's function.
    pub rule: &'static str,
    /// Its line in the source, if the class file tells.
    pub source_line: Option<u16>,
    /// Whether it may have to link.
    #[serde(skip)]
    pub links: bool,
}

impl Culprit {
    /// The instruction at `site`, if there is one.
    pub fn at(m: &Machine, site: Site) -> Option<Culprit> {
        let (code, decoded, pc) = (m.code(site.method)?, m.bytecode(site.method)?, site.pc(m)?);
        let (file, (name, descriptor)) = (m.declaration(site.method).0, m.signature(site.method));
        let bytes = file.slice(code.code);
        let opcode = OPCODES.get(usize::from(bytes[usize::from(pc)]))?;
        Some(Culprit {
            method: method_name(file.name(), name, descriptor),
            pc,
            op: opcode.mnemonic,
            instruction: show_instruction(file, bytes, &decoded, site.index as usize),
            rule: opcode.page,
            source_line: site.line(m),
            links: Op { pc, opcode: bytes[usize::from(pc)], instruction: decoded.instructions[site.index as usize] }
                .links(),
        })
    }
}

/// A step or an ending, for showing.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// Its line in the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<u32>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pc: Option<u16>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub op: Option<String>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stack: Option<Vec<Value>>,
    /// As in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locals: Option<Vec<Value>>,
    /// What happens in place of a step, such as `exits with status 0`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
}

impl Row {
    pub(super) fn step(line: Option<u64>, step: Step) -> Row {
        Row {
            line,
            thread: step.thread,
            method: step.method.map(str::to_owned),
            pc: step.pc,
            op: step.op.map(str::to_owned),
            stack: step.stack.map(<[_]>::to_vec),
            locals: step.locals.map(<[_]>::to_vec),
            instead: None,
        }
    }

    pub(super) fn instead(line: Option<u64>, text: impl ToString) -> Row {
        Row { line, instead: Some(text.to_string()), ..Row::default() }
    }

    /// Where both rows are at one instruction, leaves out the variables that the other did not record.
    pub(super) fn hide_unrecorded(&mut self, other: &Row) {
        if (&self.method, self.pc) == (&other.method, other.pc) {
            let pairs = self.locals.iter_mut().flatten().zip(other.locals.iter().flatten());
            pairs.filter(|(_, theirs)| **theirs == Value::Unknown).for_each(|(ours, _)| *ours = Value::Unknown);
        }
    }

    /// What its side does, to follow a subject.
    pub(super) fn action(&self) -> String {
        self.instead.clone().unwrap_or_else(|| {
            let op = self.op.as_ref().map_or("a step", |op| op);
            let pc = self.pc.map(|pc| format!(" at pc {pc}")).unwrap_or_default();
            let method = self.method.as_ref().map(|method| format!(" in {method}")).unwrap_or_default();
            format!("goes on to {op}{pc}{method}")
        })
    }

    /// The value at a spot, as text.
    pub(super) fn value(&self, spot: Spot) -> String {
        let found = match spot {
            Spot::Stack(index) => self.stack.as_ref().and_then(|stack| stack.get(index)),
            Spot::Local(index) => self.locals.as_ref().and_then(|locals| locals.get(index)),
            Spot::Thread | Spot::Place => None,
        };
        found.map_or("missing".into(), Value::to_string)
    }
}
