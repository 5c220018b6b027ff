//! Everything around the model that touches the world.

pub use jvmspec_model as model;

pub mod cli;
