//! Loading, linking and initializing.
//!
//! A procedure here either has its answer at once, or stops with the [`Task`](crate::machine::Task) that must be done
//! first, and is tried again afterwards. So `let c = load(m, loader, name)?` reads as the standard does, however much
//! Java code the loader runs. A function named `continue_…` is one step of a task, and one named `…_failed` says what
//! the task does with an exception that reaches its frame.
//!
//! JVMS §5

mod access;
mod constraints;
mod creation;
mod derivation;
mod dynamic;
mod initialization;
mod link;
mod loading;
mod lookup;
mod redefinition;
mod references;
mod resolution;
mod selection;

pub use access::*;
pub use constraints::*;
pub use derivation::*;
pub use dynamic::*;
pub use initialization::*;
pub use link::*;
pub use loading::*;
pub use lookup::*;
pub use redefinition::*;
pub use references::Current;
pub use resolution::*;
pub use selection::*;
