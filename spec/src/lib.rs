//! The Java Virtual Machine Specification (JVMS, SE 25) as pure functions.
//!
//! The modules follow the chapters, and each uses only those above it:
//!
//! | Module | JVMS | What it defines |
//! |---|---|---|
//! | [`classfile`] | §4.1 to §4.8 | the format and its checks |
//! | [`verify`] | §4.9, §4.10 | constraints on code, and verification |
//! | [`machine`] | §2 | the [`State`](machine::State): values, frames, threads, heap, method area |
//! | [`linking`] | §5 | loading, resolution, access control, selection, initialization |
//! | [`instructions`] | §6 | a rule for each instruction, and the words that rules are written in |
//! | [`intrinsics`] | §2.9.3, JLS §17 | methods whose meaning is the machine's own |
//! | [`step`] | §2.10, §2.11 | the transition from one state to the next |
//! | [`memory`] | JLS §17.4 to §17.7 | which writes a read may see, beside the latest |

#![forbid(unsafe_code)]

pub mod classfile;
pub mod instructions;
pub mod intrinsics;
pub mod linking;
pub mod machine;
pub mod memory;
pub mod source;
pub mod step;
pub mod verify;
