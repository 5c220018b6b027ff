//! Everything around the model that touches the world.

pub use jvmspec_model as model;

pub mod asm;
pub mod book;
pub mod classpath;
pub mod cli;
pub mod conformance;
pub mod diff;
pub mod explore;
pub mod host;
pub mod init_report;
pub mod jdk;
pub mod launch;
pub mod stepper;
pub mod trace;
pub mod verify;
pub mod vm;
