//! The integration tests, in one binary.

mod asm;
mod conformance;
mod outside;
mod record;
mod verify;
