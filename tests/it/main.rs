//! The integration tests, in one binary.

mod asm;
mod record;
mod verify;
