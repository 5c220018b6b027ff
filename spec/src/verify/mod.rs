//! Verification: the constraints on code, and the two ways of proving that a method meets them.
//!
//! JVMS §4.9, JVMS §4.10

use crate::classfile::{Bytecode, ClassFile, Instruction};
use bstr::{BStr, BString};
use serde::{Deserialize, Serialize};
use std::fmt;
use triomphe::Arc;

/// The name of a class that verification needs and that is not at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing(pub BString);

/// The other classes, as the defining loader of the class under verification sees them.
pub trait Hierarchy {
    /// The class of that name. It is never an array class, nor the class under verification.
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing>;
    /// The direct superclass of the class under verification, or of a class that this hierarchy gave out.
    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing>;
    /// Whether a class that this hierarchy gave out is in the run-time package of the class under verification.
    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool;
}

/// How far the verification of a class has come, so that it can go on once a missing class is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    methods_done: usize,
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The simple name of the error to throw: `VerifyError` or `ClassFormatError`.
    pub error: &'static str,
    /// The section of the JVMS that has the rule.
    pub section: &'static str,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (JVMS §{})", self.message, self.section)
    }
}

/// Why verification did not succeed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// There is no verdict until this class is loaded.
    Missing(Missing),
    /// The class breaks a rule.
    Rejected(Box<Finding>),
}

/// Verifies the methods of a class that `progress` does not record as done.
///
/// JVMS §4.10
pub fn verify_class(
    class: &Arc<ClassFile>,
    _hierarchy: &mut dyn Hierarchy,
    _strict: bool,
    progress: &mut Progress,
) -> Result<(), Failure> {
    for code in class.methods.iter().skip(progress.methods_done).map(|method| &method.code) {
        let bytecode = code.as_ref().map(|code| Bytecode::decode(class.slice(code.code))).unwrap_or_default();
        if let Some(Instruction::Illegal(opcode)) = bytecode.instructions.last() {
            let message = format!("illegal instruction with opcode {opcode}");
            return Err(Failure::Rejected(Box::new(Finding { error: "VerifyError", section: "4.9.1", message })));
        }
        progress.methods_done += 1;
    }
    Ok(())
}
