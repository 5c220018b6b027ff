//! The binding to an installed JDK: its classes, its start-up and its native methods. A [`Vm`] is the model together
//! with this binding and a host.

mod agents;
pub mod bench;
mod boot;
mod booted;
mod carriers;
mod class_files;
mod deadlock;
mod errand;
pub mod failures;
mod fields;
mod library;
mod maps;
pub mod memory;
pub mod natives;
mod platform;
pub mod report;
pub mod script;
pub mod stack;
mod threads;
mod upcalls;
mod vm;
mod wording;
pub mod zlib;

pub use crate::installation::{Image, Jdk, SUPPORTED};
pub use boot::is_booted;
pub use booted::Booted;
pub use errand::Errand;
pub use jvmspec_engine::{self as engine, Stop, Watch};
pub use platform::Platform;
pub use vm::{Event, Vm};
pub use wording::describe_loader;
