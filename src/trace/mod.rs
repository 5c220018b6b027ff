//! Traces: a program's steps, as the model or another VM took them.

pub mod check;
pub mod format;
pub mod observe;
pub mod record;
pub mod write;
