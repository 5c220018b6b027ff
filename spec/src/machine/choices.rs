//! Every freedom that the JVMS leaves to an implementation, and what this one does with it.
//!
//! These are fixed, each as on HotSpot:
//!
//! | Freedom | Section | Choice |
//! |---|---|---|
//! | When a reference is resolved | §5.4 | at its first use |
//! | When a class is verified | §5.4 | just before it is initialized or reflected on |
//! | Which of several abstract interface methods is resolved | §5.4.3.3 | the first among the superinterfaces |
//! | The bits of a computed NaN | §2.8 | as on x86-64, whatever the processor: see [`chosen_nan`](super::primitives::chosen_nan) |
//! | When garbage is collected | §2.5.3 | when as much has been allocated as was live, and on request |
//! | When an object becomes finalizable, and a class is unloaded | JLS §12.6, §12.7 | at the first collection that may |
//!
//! These differ from HotSpot: every run is sequentially consistent (JLS §17.4.3), and a waiting thread never wakes without
//! cause (JLS §17.2.1), unless a schedule says otherwise: see [`memory`](crate::memory).
//! The rest are the fields of [`Choices`].
//!
//! JVMS §2.13

use crate::classfile::Leniency;
use serde::{Deserialize, Serialize};

/// The freedoms that a user of the machine can set.
///
/// JVMS §2.13
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// The bytes that a thread's frames may fill before `StackOverflowError`, at 48 a frame and 8 a local variable (§2.5.2).
    pub stack_size: u64,
    /// The bytes that live objects may fill before `OutOfMemoryError` (§2.5.3).
    pub heap_size: u64,
    /// Picks the schedule. With 0, threads take long turns in the order of their creation (JLS §17).
    pub seed: u64,
    /// Which classes are verified (§5.4.1).
    pub verification: Verification,
    /// Whether each method invocation must exit exactly the monitors that it entered (§2.11.10).
    pub structured_locking: bool,
    /// Whether to follow the letter of the JVMS where HotSpot is lenient to old class files.
    pub strict: bool,
    /// The one remark on which to follow the letter all the same, which tells whether a run depends on that leniency.
    #[serde(skip)]
    pub enforced: Option<&'static str>,
    /// The newest major version of a class file that is supported (§4.1).
    pub major_version: u16,
    /// Whether class files that depend on preview features are supported (§4.1).
    pub preview: bool,
}

/// Which classes are verified when they are linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verification {
    /// None: ill-typed code runs until the machine is stuck.
    None,
    /// All but those of the bootstrap class loader.
    Untrusted,
    /// All.
    All,
}

impl Choices {
    /// The remarks that linking and the instructions ask about.
    pub const WAIVERS: [&str; 7] = [
        "access-final-write-old",
        "derive-concurrently",
        "derive-which-error",
        "format-extra-checks",
        "handle-field-type-inaccessible",
        "handle-names-supertype",
        "resolve-same-error",
    ];

    /// On which remarks the machine follows the letter of the JVMS.
    pub fn leniency(&self) -> Leniency {
        Leniency { strict: self.strict, enforced: self.enforced }
    }

    /// Whether it lets pass what the JVMS forbids, as the remark of this name explains.
    pub fn waives(&self, remark: &'static str) -> bool {
        debug_assert!(Choices::WAIVERS.contains(&remark));
        self.leniency().waives(remark)
    }
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            stack_size: 2 << 20,
            heap_size: 1 << 30,
            seed: 0,
            verification: Verification::Untrusted,
            structured_locking: true,
            strict: false,
            enforced: None,
            major_version: 69,
            preview: false,
        }
    }
}
