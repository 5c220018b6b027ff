//! The binding to an installed JDK: its classes, its start-up and its native methods. A [`Vm`] is the model together
//! with this binding and a host.

mod boot;
mod class_files;
pub mod memory;
pub mod natives;
mod platform;
pub mod report;
pub mod script;
pub mod stack;
mod threads;
mod upcalls;
mod vm;
pub mod zlib;

pub use crate::installation::{Image, Jdk, SUPPORTED};
pub use platform::Platform;
pub use vm::{Event, Stop, Vm};
