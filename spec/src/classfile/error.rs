//! What format checking can say about a class file.

use serde::Serialize;
use std::fmt;

/// The error that loading a malformed class file throws.
///
/// JVMS §5.3.5
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum FormatErrorKind {
    /// The bytes are not a well-formed `ClassFile` structure.
    ClassFormatError,
    /// The version is not one that this machine supports.
    UnsupportedClassVersionError,
    /// The file declares a module, where a class or interface was wanted.
    NoClassDefFoundError,
}

impl FormatErrorKind {
    /// The name of the error's class in the package `java.lang`.
    pub fn simple_name(self) -> &'static str {
        match self {
            Self::ClassFormatError => "ClassFormatError",
            Self::UnsupportedClassVersionError => "UnsupportedClassVersionError",
            Self::NoClassDefFoundError => "NoClassDefFoundError",
        }
    }
}

/// Why a class file was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FormatError {
    /// The error to throw.
    pub kind: FormatErrorKind,
    /// What is wrong, and where.
    pub message: String,
    /// The section of the JVMS that has the broken rule.
    pub section: &'static str,
    /// The heading in `notes/remarks.md`, if HotSpot and the JVMS differ on this rule.
    #[serde(skip)]
    pub remark: Option<&'static str>,
    /// Whether the rule is HotSpot's alone.
    #[serde(skip)]
    pub adopted: bool,
    /// Whether the version is newer than any that this machine supports.
    #[serde(skip)]
    pub too_new: bool,
}

impl FormatError {
    /// A `ClassFormatError`.
    #[cold]
    pub fn new(section: &'static str, message: impl fmt::Display) -> Self {
        let (kind, message) = (FormatErrorKind::ClassFormatError, message.to_string());
        FormatError { kind, message, section, remark: None, adopted: false, too_new: false }
    }

    /// The same error, of a rule that `notes/remarks.md` discusses under `slug`.
    pub(super) fn remarked(self, slug: &'static str) -> Self {
        FormatError { remark: Some(slug), ..self }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (JVMS §{})", self.message, self.section)
    }
}

impl std::error::Error for FormatError {}

/// A rule of the JVMS that a class breaks, and that was waived because HotSpot waives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remark {
    /// The heading in `notes/remarks.md` that explains the leniency.
    pub slug: &'static str,
    /// The section of the JVMS that has the rule.
    pub section: &'static str,
    /// What breaks the rule, and where.
    pub message: String,
}
