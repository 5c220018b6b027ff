//! The integration tests, in one binary.

mod asm;
mod conformance;
mod record;
mod verify;
