//! The integration tests, in one binary.

mod asm;
mod book;
mod conformance;
mod diff;
mod explore;
mod launch;
mod limits;
mod machine;
mod outside;
mod platform;
mod record;
mod serve;
mod step;
mod verify;
