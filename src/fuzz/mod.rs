//! Finding bugs in other VMs with generated cases.
//!
//! A [`Source`] generates a block of cases and runs them on the model, and a [`Harness`] runs them in one process of
//! another VM. The differences are sorted by their look. An [`Examiner`] reduces the first of each sort and has
//! [`diff`](crate::diff) judge it alone. A [`Campaign`] does all that, and keeps its [`State`] in a [`Folder`].

mod block;
mod campaign;
mod coverage;
mod driver;
mod examine;
mod finding;
mod folder;
mod generate;
mod harness;
mod oracle;
pub mod report;
mod state;
mod symptom;

pub use block::{BLOCK, Source};
pub use campaign::Campaign;
pub use coverage::{Coverage, LISTED};
pub use examine::{Examiner, first_symptom};
pub use finding::{Cause, Finding};
pub use folder::{Folder, load};
pub use generate::{Case, Corpus, Family, Generated, Generator, NEWEST_VERSION};
pub use harness::{Actual, Harness, Mode};
pub use oracle::{Expected, Oracle};
pub use state::{Plan, Shard, State};
