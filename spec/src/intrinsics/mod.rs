//! Native methods whose meaning is the machine's own, whatever the class library.
//!
//! JVMS §2.12

mod cloning;
mod method_handles;
mod waiting;

pub use cloning::*;
pub use method_handles::*;
pub use waiting::*;
