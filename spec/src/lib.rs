//! The Java Virtual Machine Specification (JVMS, SE 25) as pure functions.

#![forbid(unsafe_code)]

pub mod classfile;
pub mod verify;
