//! Verification: the constraints on code, and the two ways of proving that a method meets them.
//!
//! Type checking and type inference differ in how they come by the types at the start of a basic block: the first
//! reads them from the `StackMapTable`, the second merges all paths until nothing changes. What an instruction does
//! to the types is said once, in the module `rules`, for both.
//!
//! As in format checking, the default verdict is HotSpot's and strict verification follows the JVMS where the two
//! differ. `notes/remarks.md` lists the differences.
//!
//! JVMS §4.9, JVMS §4.10

mod finding;
mod frame;
mod inference;
mod method;
mod protected;
mod rules;
mod single;
mod stack_map;
mod static_constraints;
mod subtyping;
pub mod supertypes;
mod type_checking;
mod types;

pub use finding::{Cause, Failure, Finding, ShownFrame};
pub use frame::{Frame, Slot};
pub use method::{MAX_STORED_TYPES, MAX_WORK};
pub use single::{Successors, TypeRules, Types};
pub use subtyping::{Hierarchy, Missing};
pub use types::{Name, Type};

use crate::classfile::{Bytecode, ClassFile, Leniency, MethodInfo, Remark};
use bstr::BStr;
use method::{Strategy, Verifier};
use serde::{Deserialize, Serialize};
use subtyping::{Classes, Doubt};
use triomphe::Arc;
use types::Names;

/// How far the verification of a class has come, so that it can go on once a missing class is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    methods_done: usize,
    fell_back: bool,
}

/// Class files from version 50 on are type checked, and older ones are verified by type inference.
///
/// JVMS §4.10
fn strategy(class: &ClassFile, fell_back: bool) -> Strategy {
    if class.major_version < 50 || fell_back { Strategy::Inference } else { Strategy::Checking }
}

/// When type checking fails for a class of version 50, a machine may verify the whole class again by inference.
/// HotSpot does. A class that relies on this is not portable, so strict verification does not. A `StackMapTable`
/// that cannot be read is a fault of format and not a failure of type checking.
///
/// JVMS §4.10.1
fn may_fall_back(class: &ClassFile, failure: &Finding, leniency: Leniency) -> bool {
    class.major_version == 50 && leniency.waives("verify-version50-fallback") && !failure.unreadable
}

/// Verifies the methods of a class that `progress` does not record as done, and stops at the first that fails or needs
/// a missing class.
///
/// JVMS §4.10, JVMS §5.4.1, JVMS §4.9
pub fn verify_class(
    class: &Arc<ClassFile>,
    hierarchy: &mut dyn Hierarchy,
    leniency: Leniency,
    progress: &mut Progress,
) -> Result<(), Failure> {
    let mut verifier = Verifier::new(Classes::new(class, Some(hierarchy), Doubt::Stop), leniency);
    while let Some(method) = class.methods.get(progress.methods_done) {
        match verifier.verify(method, strategy(class, progress.fell_back)) {
            Ok(()) => progress.methods_done += 1,
            Err(Failure::Rejected(finding)) if !progress.fell_back && may_fall_back(class, &finding, leniency) => {
                *progress = Progress { methods_done: 0, fell_back: true };
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

/// Whether one method verifies, if any class is taken to be assignable to any other.
///
/// JVMS §4.10
pub fn is_well_typed(class: &Arc<ClassFile>, method: &MethodInfo) -> bool {
    Verifier::new(Classes::new(class, None, Doubt::Trust), Leniency::default())
        .verify(method, strategy(class, false))
        .is_ok()
}

/// All that verification has to say about a class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Examination {
    /// The first broken rule of each method that has one.
    pub findings: Vec<Finding>,
    /// The classes that were needed and not found. What depends on them was given the benefit of the doubt.
    pub missing: Vec<Missing>,
    /// The rules that were waived.
    pub remarks: Vec<Remark>,
}

/// Verifies every method of a class, and goes on past failures and missing classes.
///
/// JVMS §4.10
pub fn examine_class(class: &Arc<ClassFile>, hierarchy: &mut dyn Hierarchy, leniency: Leniency) -> Examination {
    let mut verifier = Verifier::new(Classes::new(class, Some(hierarchy), Doubt::Note), leniency);
    let mut findings = verifier.findings(strategy(class, false));
    if let Some(first) = findings.first().filter(|first| may_fall_back(class, first, leniency)) {
        let message = format!("verified by type inference, since type checking fails: {first}");
        verifier.remarks.push(Remark { slug: "verify-version50-fallback", section: "4.10.1", message });
        findings = verifier.findings(Strategy::Inference);
    }
    Examination { findings, missing: verifier.classes.missing, remarks: verifier.remarks }
}

/// The types at every instruction of a method, for tools that write or rewrite code.
#[derive(Clone, Debug)]
pub struct Frames {
    /// The instructions.
    pub bytecode: Bytecode,
    /// The frame before each instruction; `None` where inference does not reach it.
    pub before: Vec<Option<Frame>>,
    /// The greatest depth that the operand stack reaches.
    pub max_stack: usize,
    names: Names<'static>,
}

impl Frames {
    /// The name of a class, interface or array type, as a `Class` constant would give it.
    pub fn class_name(&self, ty: Type) -> Option<&BStr> {
        ty.name().map(|name| self.names.text(name))
    }
}

/// Infers the frames of a method, whatever its version and whatever its `max_stack` and `max_locals` say. The
/// hierarchy is asked only to merge two classes: any class is taken to be assignable to any other.
///
/// JVMS §4.10.2.2
pub fn infer_frames(
    class: &Arc<ClassFile>,
    method: &MethodInfo,
    hierarchy: &mut dyn Hierarchy,
) -> Result<Frames, Failure> {
    Verifier::new(Classes::new(class, Some(hierarchy), Doubt::Trust), Leniency::of(true))
        .frames(method, Strategy::Inference)
}

/// The frames of a method as type checking finds them from its `StackMapTable`, on the same terms as [`infer_frames`].
///
/// JVMS §4.10.1.6
pub fn checked_frames(class: &Arc<ClassFile>, method: &MethodInfo) -> Result<Frames, Failure> {
    Verifier::new(Classes::new(class, None, Doubt::Trust), Leniency::of(true)).frames(method, Strategy::Checking)
}
