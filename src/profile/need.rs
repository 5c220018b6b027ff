//! The things that a case can ask of a VM, and the order in which a new VM is likely to get them.

use crate::asm::Op;
use crate::op;
use serde::{Serialize, Serializer};
use std::fmt;

/// What the levels of the suite add, from level 1.
pub const LEVELS: [&str; 7] = [
    "int instructions and static methods",
    "long, float and double",
    "arrays and static fields",
    "objects, strings and several classes",
    "exceptions, monitors and subroutines",
    "the checks of loading and linking",
    "threads, class loaders, method handles and more of the library",
];

/// One thing that a VM may lack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Class files of this major version.
    Version(u16),
    /// A part of the VM.
    Feature(Feature),
    /// An instruction.
    Opcode(Op),
    /// A method or field of the class library, such as `java/lang/Object/<init>()V`, and the instruction that uses it.
    Library(String, Op),
}

/// A part of a VM that no one instruction stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// Loading classes besides the main one, in any package.
    Classes,
    /// `ldc` of a string.
    Strings,
    /// `ldc` of a class.
    ClassConstants,
    /// Throwing and catching.
    Exceptions,
    /// Throwing an error for a class, field or method that is missing.
    ResolutionErrors,
    /// Refusing access with an `IllegalAccessError`.
    AccessChecks,
    /// Refusing a version with an `UnsupportedClassVersionError`.
    VersionCheck,
    /// Refusing a malformed class with a `ClassFormatError`.
    FormatChecks,
    /// Refusing ill-typed code with a `VerifyError`.
    Verifier,
    /// Starting a thread.
    Threads,
    /// Class loaders that the program defines.
    ClassLoaders,
    /// Method handles, call sites and computed constants.
    MethodHandles,
}

impl Feature {
    /// Each with its name and its level.
    const TABLE: [(Feature, &str, u8); 12] = [
        (Feature::Classes, "classes", 4),
        (Feature::Strings, "strings", 4),
        (Feature::ClassConstants, "class-constants", 4),
        (Feature::Exceptions, "exceptions", 5),
        (Feature::ResolutionErrors, "resolution-errors", 6),
        (Feature::AccessChecks, "access-checks", 6),
        (Feature::VersionCheck, "version-check", 6),
        (Feature::FormatChecks, "format-checks", 6),
        (Feature::Verifier, "verifier", 6),
        (Feature::Threads, "threads", 7),
        (Feature::ClassLoaders, "class-loaders", 7),
        (Feature::MethodHandles, "method-handles", 7),
    ];

    /// Every feature.
    pub fn all() -> impl Iterator<Item = Feature> {
        Self::TABLE.iter().map(|row| row.0)
    }

    /// The check that ends in the error of this name, such as `java.lang.VerifyError`.
    pub fn that_throws(error: &str) -> Option<Feature> {
        Some(match error.strip_prefix("java.lang.")? {
            "NoClassDefFoundError" | "NoSuchFieldError" | "NoSuchMethodError" => Feature::ResolutionErrors,
            "IllegalAccessError" => Feature::AccessChecks,
            "UnsupportedClassVersionError" => Feature::VersionCheck,
            "ClassFormatError" => Feature::FormatChecks,
            "VerifyError" => Feature::Verifier,
            _ => return None,
        })
    }
}

/// The starts of the members of the library that come before the last level.
const EARLY_LIBRARY: [(&str, u8); 8] = [
    ("java/io/PrintStream/println(I)", 1),
    ("java/io/PrintStream/println(J)", 2),
    ("java/lang/Float/floatToIntBits", 2),
    ("java/lang/Double/doubleToLongBits", 2),
    ("java/io/PrintStream/println", 4),
    ("java/lang/Object/<init>", 4),
    ("java/lang/Object/getClass", 5),
    ("java/lang/Class/getName", 5),
];

impl Need {
    /// The first of the [`LEVELS`] that has it, from 1.
    pub fn level(&self) -> u8 {
        match self {
            Need::Version(_) => 1,
            Need::Feature(feature) => Feature::TABLE[*feature as usize].2,
            Need::Opcode(op) => level_of(*op),
            Need::Library(member, _) if member.contains("Exception/<init>") || member.contains("Error/<init>") => 5,
            Need::Library(member, _) => {
                EARLY_LIBRARY.iter().find(|row| member.starts_with(row.0)).map_or(7, |row| row.1)
            }
        }
    }

    /// Whether the JVMS asks it of every VM. It leaves the versions to the edition, and the library to the platform.
    pub fn is_required(&self) -> bool {
        matches!(self, Need::Feature(_) | Need::Opcode(_))
    }
}

fn level_of(op: Op) -> u8 {
    let name = op.mnemonic();
    let is_on_element =
        (op!("iaload")..=op!("saload")).contains(&op) || (op!("iastore")..=op!("sastore")).contains(&op);
    match name {
        "athrow" | "monitorenter" | "monitorexit" | "jsr" | "jsr_w" | "ret" => 5,
        "new" | "getfield" | "putfield" | "checkcast" | "instanceof" => 4,
        "invokevirtual" | "invokespecial" | "invokeinterface" | "invokedynamic" => 4,
        "getstatic" | "putstatic" | "ifnull" | "ifnonnull" | "if_acmpeq" | "if_acmpne" => 3,
        _ if is_on_element || name.starts_with('a') || name.contains("newarray") => 3,
        "ldc" | "ldc_w" | "lookupswitch" => 1,
        "i2l" | "i2f" | "i2d" => 2,
        _ if name.starts_with(['l', 'f', 'd']) && !name.starts_with("dup") => 2,
        _ => 1,
    }
}

/// As a profile file names it.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Need::Version(major) => write!(f, "version {major}"),
            Need::Feature(feature) => f.write_str(Feature::TABLE[*feature as usize].1),
            Need::Opcode(op) => f.write_str(op.mnemonic()),
            Need::Library(member, _) => f.write_str(member),
        }
    }
}

impl Serialize for Need {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
