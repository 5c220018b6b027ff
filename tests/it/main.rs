//! The integration tests, in one binary.

mod asm;
mod conformance;
mod launch;
mod outside;
mod record;
mod verify;
