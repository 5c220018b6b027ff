//! The model bound to an installed JDK and to the world outside: start-up, natives, hosts, class path and launcher.

// `print!` and its kin panic on a closed pipe or a full disk.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

use jvmspec_asm as asm;
use jvmspec_model as model;

pub mod classpath;
pub mod host;
mod installation;
pub mod jdk;
pub mod launch;
pub mod process;
