//! Judging class files without running them: format checks, the rules for supertypes, and verification.

mod input;
mod judge;
mod library;
pub mod mutate;
mod report;
mod run;

pub use input::Input;
pub(crate) use input::Source;
pub use library::{Library, MAX_HIERARCHY_DEPTH, Settings, Unloadable};
pub(crate) use library::{Memo, TRUSTED};
pub use report::{ListingLine, Located, Needed, Report, Summary};
pub use run::judge_all;
