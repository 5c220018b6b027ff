//! A reduced case with its verdict, and the files that show it.

use super::generate::Case;
use crate::diff::{self, Verdict};
use crate::jdk::report::printable;
use crate::launch::{Options, Program};
use crate::reduce;
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// What findings are grouped by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// The VM's command.
    pub vm: String,
    /// The verdict.
    pub verdict: Verdict,
    /// The heading in `notes/remarks.md` that explains it.
    pub remark: Option<String>,
    /// Without a remark: the section of the rule.
    pub rule: Option<String>,
    /// Without a remark: the opcode at fault.
    pub op: Option<String>,
}

impl Cause {
    /// The cause of a verdict of `diff`.
    pub fn of(judged: &diff::Finding) -> Cause {
        let (remark, culprit) = (judged.remark.clone(), judged.difference.as_ref().and_then(|it| it.culprit.as_ref()));
        let (rule, op) = (judged.clause.clone(), culprit.map(|culprit| culprit.rule.to_owned()));
        let (rule, op) = if remark.is_none() { (rule, op) } else { (None, None) };
        Cause { vm: judged.vm.clone(), verdict: judged.verdict, remark, rule, op }
    }

    /// Whether a smaller case with the cause `other` still shows this one. It may have come to name an opcode.
    pub fn is_like(&self, other: &Cause) -> bool {
        self == other || self.op.is_none() && (self.verdict, &self.remark) == (other.verdict, &other.remark)
    }
}

/// A difference that was reduced, and judged alone in a fresh process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// The number of the case that it was reduced from.
    pub case: u64,
    /// What it has in common with others.
    #[serde(flatten)]
    pub cause: Cause,
    /// What differs, in a sentence.
    pub reason: String,
    /// The first differing instruction.
    pub instruction: Option<String>,
    /// The section that is broken, or that leaves the choice.
    pub clause: Option<String>,
    /// The report of `diff`.
    pub report: String,
    /// The internal name of the main class.
    pub main: String,
    /// The VM's command as it works from any folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub launcher: Option<String>,
    /// The command that judges it again, from within its folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    /// The class files, in Base64.
    pub classes: BTreeMap<String, String>,
}

impl Finding {
    /// The finding that `diff` has judged the reduced form of case `number` to be.
    pub fn new(number: u64, reduced: &Case, judged: &diff::Finding) -> Finding {
        let culprit = judged.difference.as_ref().and_then(|difference| difference.culprit.as_ref());
        Finding {
            case: number,
            cause: Cause::of(judged),
            reason: judged.reason.clone(),
            instruction: culprit.map(ToString::to_string),
            clause: judged.clause.clone(),
            report: diff::report::text(judged, true),
            main: reduced.main.clone(),
            launcher: None,
            again: None,
            classes: reduced
                .classes
                .iter()
                .map(|(name, bytes)| (name.clone(), BASE64_STANDARD.encode(bytes)))
                .collect(),
        }
    }

    /// A name for its folder, such as `violates-idiv-17`.
    pub fn name(&self) -> String {
        let Cause { verdict, remark, op, .. } = &self.cause;
        let (verdict, about) = (format!("{verdict:?}").to_lowercase(), remark.as_ref().or(op.as_ref()));
        let name = format!("{verdict}-{}-{}", about.map_or("case", |about| about), self.case);
        name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
    }

    /// The command that shows it, from within its folder.
    pub fn command(&self) -> String {
        let launcher = self.launcher.as_ref().unwrap_or(&self.cause.vm);
        format!("{launcher} -cp classes {}", shell_words::quote(&self.main.replace('/', ".")))
    }

    /// What `finding.json` holds.
    pub fn summary(&self) -> serde_json::Value {
        let Finding { case, cause: Cause { vm, verdict, remark, .. }, reason, instruction, clause, .. } = self;
        serde_json::json!({
            "version": super::state::VERSION, "case": case, "vm": vm, "verdict": verdict, "reason": reason,
            "instruction": instruction, "clause": clause, "remark": remark, "command": self.command(),
        })
    }

    /// Fills an empty folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let decode = |(name, text): (&String, &String)| Ok((name.clone(), BASE64_STANDARD.decode(text)?));
        let classes = self.classes.iter().map(decode).collect::<Result<reduce::Files>>()?;
        fs::write(folder.join("Main.j"), reduce::text(&self.main, &classes))?;
        Program::from_classes(Options::default(), &self.main, classes).write_classes(&folder.join("classes"))?;
        let again = self.again.clone();
        let again = again.unwrap_or_else(|| format!("jvmspec diff --vm {} Main.j", shell_words::quote(&self.cause.vm)));
        let commands = format!("To see it, in this folder:\n  {}\n  {again}\n", self.command());
        fs::write(folder.join("report.txt"), printable(format!("{}\n{commands}", self.report)))?;
        Ok(fs::write(folder.join("finding.json"), format!("{}\n", self.summary()))?)
    }
}
