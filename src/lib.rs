//! Everything around the model that touches the world.

// `print!` and its kin panic on a closed pipe or a full disk.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

pub use jvmspec_model as model;

pub mod asm;
pub mod book;
pub mod classpath;
pub mod cli;
pub mod conformance;
pub mod diff;
pub mod explore;
mod files;
pub mod fuzz;
pub mod host;
pub mod init_report;
pub mod jdk;
pub mod launch;
mod lines;
pub mod reduce;
pub mod serve;
pub mod source;
pub mod stepper;
pub mod trace;
pub mod verify;
pub mod vm;
pub mod web;
