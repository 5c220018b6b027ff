//! From a command line to a running program.

mod argfile;
mod command_line;
mod main_file;
pub mod options;
pub mod program;
mod sources;

pub use command_line::ProgramArgs;
#[cfg(feature = "clap")]
pub use command_line::arrange;
pub use options::Options;
pub use program::{Main, Program};
pub use sources::WithSources;
