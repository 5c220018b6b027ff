//! Judging class files without running them: format checks, the rules for supertypes, and verification.

mod input;
mod judge;
mod library;
pub mod mutate;
mod report;

pub use input::{Input, judge_all};
pub use library::{Library, MAX_HIERARCHY_DEPTH, Settings, Unloadable};
pub use report::{ListingLine, Located, Needed, Report, Summary};
