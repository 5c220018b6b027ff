//! What verification reports, and how a report is put together.

use super::frame::{Origin, Place, Slot};
use super::method::{Strategy, Verifier};
use super::subtyping::Missing;
use super::types::Type;
use crate::classfile::{Remark, show_instruction, show_name};
use serde::Serialize;
use std::fmt::{self, Display};

/// Why verification did not succeed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// There is no verdict until this class is loaded.
    Missing(Missing),
    /// The class breaks a rule.
    Rejected(Box<Finding>),
}

/// A broken rule. Types and names are given as text, ready to be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The simple name of the error to throw: `VerifyError`, or `ClassFormatError` for a malformed table.
    pub error: &'static str,
    /// The section of the JVMS that has the rule.
    pub section: &'static str,
    /// What is wrong.
    pub message: String,
    /// The class, name and descriptor of the method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// The place of the method among those of its class.
    #[serde(skip)]
    pub method_index: Option<usize>,
    /// Whether the method's `StackMapTable` could not even be read.
    #[serde(skip)]
    pub unreadable: bool,
    /// The heading in `notes/remarks.md`, if HotSpot and the JVMS differ on this rule.
    #[serde(skip)]
    pub remark: Option<&'static str>,
    /// Whether the rule is HotSpot's alone.
    #[serde(skip)]
    pub adopted: bool,
    /// The class that an `invokespecial` names, if that is the fault.
    #[serde(skip)]
    pub named: Option<String>,
    /// The offset of the instruction at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pc: Option<u16>,
    /// That instruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instruction: Option<String>,
    /// The type that was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The type that the rule wants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<String>,
    /// Where the type that was found came from, nearest cause first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
    /// The types before the instruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<ShownFrame>,
    /// The types at the place that control goes to, when they are what does not fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_frame: Option<ShownFrame>,
}

/// One step in the history of a wrong type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cause {
    /// The offset of the instruction, merge or frame; `None` for the entry of the method.
    pub pc: Option<u16>,
    /// What happened there.
    pub text: String,
}

/// A frame as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownFrame {
    /// The offset at which the frame applies.
    pub pc: u16,
    /// The type of each local variable.
    pub locals: Vec<String>,
    /// The type of each stack entry, bottom first.
    pub stack: Vec<String>,
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(method) = &self.method {
            write!(f, "{method}: ")?;
        }
        if let (Some(pc), Some(instruction)) = (self.pc, &self.instruction) {
            write!(f, "{instruction} at {pc}: ")?;
        }
        write!(f, "{} (JVMS §{})", self.message, self.section)
    }
}

/// A [`Failure`] behind one pointer, so that the rules' results are small.
pub(super) struct Stop(pub Box<Failure>);

pub(super) type Verified<T = ()> = Result<T, Stop>;

impl From<Missing> for Stop {
    #[cold]
    fn from(missing: Missing) -> Stop {
        Stop(Box::new(Failure::Missing(missing)))
    }
}

impl Stop {
    /// Adds to the finding, if this is one.
    pub fn with(mut self, add: impl FnOnce(&mut Finding)) -> Stop {
        if let Failure::Rejected(finding) = &mut *self.0 {
            add(finding);
        }
        self
    }

    /// Says that `notes/remarks.md` discusses the broken rule under `slug`.
    pub fn remarked(self, slug: &'static str) -> Stop {
        self.with(|finding| finding.remark = Some(slug))
    }

    /// HotSpot counts a malformed table as a fault of format, though it finds it only when it verifies.
    pub fn into_format_error(self) -> Stop {
        self.with(|finding| finding.error = "ClassFormatError")
    }
}

/// Two types that met where paths join, and were not the same.
#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub pc: u16,
    pub paths: [Slot; 2],
}

/// The most causes that a finding lists.
const MAX_CAUSES: usize = 8;

impl Verifier<'_> {
    /// A rule that the JVMS and HotSpot both have.
    #[inline]
    pub(super) fn require(&self, holds: bool, section: &'static str, otherwise: impl Display) -> Verified {
        if holds { Ok(()) } else { Err(self.reject(section, &otherwise)) }
    }

    /// A rule that HotSpot adds to those of `section`.
    #[inline]
    pub(super) fn hotspot_requires(&self, holds: bool, section: &'static str, otherwise: &str) -> Verified {
        self.require(
            holds || !self.leniency.waives("verify-extra-checks"),
            section,
            format_args!("{otherwise}, which HotSpot refuses"),
        )
        .map_err(|stop| stop.remarked("verify-extra-checks").with(|finding| finding.adopted = true))
    }

    /// The breach of a rule of the JVMS that HotSpot waives, as `notes/remarks.md` explains under `slug`.
    #[cold]
    pub(super) fn waive(&mut self, slug: &'static str, section: &'static str, breach: impl Display) -> Verified {
        if self.leniency.waives(slug) && self.remarks.iter().all(|remark| remark.slug != slug) {
            let message = format!("{} at {}: {breach}", self.show_method(), self.pc);
            self.remarks.push(Remark { slug, section, message });
        }
        self.require(self.leniency.waives(slug), section, breach).map_err(|stop| stop.remarked(slug))
    }

    /// The section to cite for a type rule: inference states all of them in one.
    pub(super) fn section(&self, in_type_checking: &'static str) -> &'static str {
        if self.strategy == Strategy::Checking { in_type_checking } else { "4.10.2.2" }
    }

    #[cold]
    pub(super) fn reject(&self, section: &'static str, message: &dyn Display) -> Stop {
        let show = |index| show_instruction(self.class, self.code, &self.bytecode, index);
        Stop(Box::new(Failure::Rejected(Box::new(Finding {
            error: "VerifyError",
            section,
            message: message.to_string(),
            method: Some(self.show_method()),
            pc: self.index.map(|_| self.pc),
            instruction: self.index.map(show),
            ..Finding::default()
        }))))
    }

    #[cold]
    pub(super) fn wrong_operand(&self, found: Option<Slot>, wanted: &str) -> Stop {
        let section = self.section("4.10.1.9");
        match found {
            Some(found) => self.wrong_type(section, found, Place::Operand, wanted),
            None => self
                .reject(section, &format_args!("wanted {wanted} on the stack, but it is empty"))
                .with(|finding| finding.wanted = Some(wanted.to_owned())),
        }
    }

    #[cold]
    pub(super) fn wrong_type(&self, section: &'static str, found: Slot, place: Place, wanted: &str) -> Stop {
        let shown = self.classes.names.show(found.ty);
        let stop = self.reject(section, &format_args!("wanted {wanted} {place}, but found {shown}"));
        let stop = if self.classes.names.is_array(found.ty) { stop.remarked("verify-which-error") } else { stop };
        self.blame(stop, found).with(|finding| finding.wanted = Some(wanted.to_owned()))
    }

    /// Adds to a finding the type that was `found`, and its history.
    pub(super) fn blame(&self, stop: Stop, found: Slot) -> Stop {
        stop.with(|finding| {
            finding.found.get_or_insert_with(|| self.classes.names.show(found.ty));
            self.trace(found, &mut finding.causes);
        })
    }

    /// Adds to a finding the history of the first entry that `stack` has beyond `depth`, if it has one.
    pub(super) fn blame_surplus(&self, stop: Stop, stack: &[Slot], depth: usize) -> Stop {
        stop.with(|finding| stack.get(depth).into_iter().for_each(|&surplus| self.trace(surplus, &mut finding.causes)))
    }

    fn trace(&self, slot: Slot, causes: &mut Vec<Cause>) {
        if causes.len() >= MAX_CAUSES {
            return;
        }
        let show = |slot: Slot| self.classes.names.show(slot.ty);
        let ty = if slot.origin == Origin::SecondHalf { "a long or double".to_owned() } else { show(slot) };
        causes.extend(slot.stored_at.map(|pc| Cause { pc: Some(pc), text: format!("{ty} is stored here") }));
        let (pc, text) = match slot.origin {
            Origin::Unassigned => (None, "the variable has not been assigned".to_owned()),
            Origin::Argument => (None, format!("{ty} is an argument of the method")),
            Origin::SecondHalf => (None, format!("this is the second half of {ty}")),
            Origin::Instruction(pc) => (Some(pc), format!("{ty} comes from here")),
            Origin::Spoiled(pc) => (Some(pc), "the value that was there becomes unusable here".to_owned()),
            Origin::Handler(pc) => (Some(pc), format!("{ty} is what this handler catches")),
            Origin::StackMap(pc) => (Some(pc), format!("the stack map frame here says {ty}")),
            Origin::Merge(number) => {
                let Merge { pc, paths: [a, b] } = self.merges[number as usize];
                causes.push(Cause { pc: Some(pc), text: format!("{} and {} merge to {ty} here", show(a), show(b)) });
                return [a, b].into_iter().for_each(|path| self.trace(path, causes));
            }
        };
        causes.push(Cause { pc, text });
    }

    pub(super) fn show_frame(&self, pc: u16, locals: &[Slot], stack: &[Slot]) -> ShownFrame {
        let show = |slots: &[Slot]| slots.iter().map(|slot| self.classes.names.show(slot.ty)).collect();
        let used = locals.iter().rposition(|slot| slot.ty != Type::Top).map_or(0, |last| last + 1);
        ShownFrame { pc, locals: show(&locals[..used]), stack: show(stack) }
    }

    fn show_method(&self) -> String {
        format!("{}.{}{}", show_name(self.class.name()), show_name(self.name), show_name(self.descriptor))
    }
}
