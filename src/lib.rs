//! The Java Virtual Machine Specification as a library: run a program on the model, step it, look at it, and copy it.
//!
//! | To | Start at |
//! |---|---|
//! | read the definition: state, rules, step | [`model`] |
//! | run or step a program on an installed JDK | [`jdk::Vm`], [`launch::ProgramArgs`] |
//! | go backwards, set breakpoints, ask where a value came from | [`stepper::Stepper`] |
//! | write or read class files | [`asm`] |
//! | verify classes | [`verify`] |
//! | try every schedule | [`explore`] |
//!
//! The feature `suite` adds the conformance suite, and the tools that test a VM with it. The default feature `cli` adds
//! that, the command line and the servers. A library that only drives the model needs neither.
//!
//! This boots a JDK, steps, inspects and forks:
//!
//! ```
#![doc = include_str!("../examples/fork.rs")]
//! ```

// `print!` and its kin panic on a closed pipe or a full disk.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

pub use jvmspec_asm::{self as asm, op};
pub use jvmspec_equiv as equiv;
pub use jvmspec_model as model;
pub use jvmspec_runtime::{classpath, host, jdk, launch};

pub mod baseline;
#[cfg(feature = "suite")]
pub mod book;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "suite")]
pub mod conformance;
#[cfg(feature = "suite")]
pub mod diff;
pub mod explore;
pub mod files;
#[cfg(feature = "suite")]
pub mod fuzz;
pub mod init_report;
#[cfg(feature = "cli")]
pub mod jdwp;
#[cfg(feature = "cli")]
mod lines;
pub mod link;
#[cfg(feature = "suite")]
pub mod profile;
pub mod reduce;
#[cfg(feature = "cli")]
pub mod serve;
pub mod source;
pub mod stepper;
#[cfg(feature = "suite")]
pub mod subject;
pub mod trace;
pub mod verify;
pub mod vm;
#[cfg(feature = "cli")]
pub mod web;
