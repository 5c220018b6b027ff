//! Everything around the model that touches the world.

// `print!` and its kin panic on a closed pipe or a full disk.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

pub use jvmspec_asm::{self as asm, op};
pub use jvmspec_model as model;
pub use jvmspec_runtime::{classpath, host, jdk, launch};

pub mod book;
pub mod cli;
pub mod conformance;
pub mod diff;
pub mod explore;
pub mod files;
pub mod fuzz;
pub mod init_report;
mod lines;
pub mod reduce;
pub mod serve;
pub mod source;
pub mod stepper;
pub mod trace;
pub mod verify;
pub mod vm;
pub mod web;
