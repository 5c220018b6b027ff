//! What is said about each method, field and class.

use crate::replay::input::Case;
use serde::Serialize;
use std::fmt;

/// What a line is about, named as in a trace and as the first version has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// What a method does.
    Method(String),
    /// How a method is declared, or that only one version has it.
    #[serde(rename = "member")]
    Declaration(String),
    #[serde(rename = "member")]
    Field(String),
    Class(String),
}

impl Subject {
    pub fn name(&self) -> &str {
        let (Subject::Method(name) | Subject::Declaration(name) | Subject::Field(name) | Subject::Class(name)) = self;
        name
    }
}

/// The first four are for what a method does, and the others for declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The code is the same but for its layout.
    Same,
    Proved,
    Differs,
    Unknown,
    Removed,
    Added,
    Changed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One line of the report.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    #[serde(flatten)]
    pub subject: Subject,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// For a declaration: whether other classes can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    #[serde(flatten)]
    pub witness: Option<Witness>,
}

/// Inputs for which two methods differ, and what each has done for them on the model.
#[derive(Clone, Debug, Serialize)]
pub struct Witness {
    /// The receiver if there is one, the arguments, and the static fields that were set.
    pub inputs: Vec<String>,
    pub before: String,
    pub after: String,
    #[serde(skip)]
    pub(crate) case: Case,
}

impl Line {
    pub(crate) fn new(subject: Subject, verdict: Verdict, reason: Option<String>) -> Line {
        Line { subject, verdict, reason, visible: None, witness: None }
    }

    /// Whether it tells of a difference that others can see.
    pub fn is_difference(&self) -> bool {
        self.verdict == Verdict::Differs || self.visible == Some(true)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:8}{}", self.verdict, self.subject.name())?;
        if let Some(Witness { inputs, before, after, .. }) = &self.witness {
            let inputs = if inputs.is_empty() { "none".into() } else { inputs.join(", ") };
            return write!(f, "\n  inputs: {inputs}\n  before: {before}\n  after:  {after}");
        }
        let unseen = if self.visible == Some(false) { " (private or synthetic)" } else { "" };
        self.reason.iter().try_for_each(|reason| write!(f, ": {reason}{unseen}"))
    }
}
