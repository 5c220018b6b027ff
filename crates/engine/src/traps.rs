//! Breakpoints and watchpoints that are tested inside compiled code.

use crate::code::register;
use crate::execute::{Window, value_at};
use jvmspec_model::machine::{Field, Kind, Location, Machine, MethodId, Value};
use std::sync::Arc;

/// Says where a run is to stop. It stops before each instruction whose [`Test`] holds, and also at every state of a
/// method that is concerned while the plain step runs that. So whoever set the traps must look at each stop itself.
pub trait Traps: Send + Sync {
    /// Whether there may be anything to stop at in `method`.
    fn concerns(&self, m: &Machine, method: MethodId) -> bool;
    /// The test to make before the instruction with this index in a method that is concerned. `access` is what its rule
    /// reads or writes outside the frame.
    fn before(&self, m: &Machine, method: MethodId, index: u32, access: Option<Access>) -> Option<Test>;
}

/// Whether to stop. Only the heap and the method area of the machine are up to date.
pub type Test = Arc<dyn Fn(&Machine, &Glimpse) -> bool + Send + Sync>;

/// A use of a field, or of a component of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// What is used.
    pub of: Accessed,
    /// Whether it is written, or read.
    pub is_write: bool,
}

/// The variables that one instruction may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accessed {
    /// A static field.
    Static(Field),
    /// This field of some object.
    Field(Field),
    /// Some component of some array. One of `boolean` counts as one of `byte`.
    Component(Kind),
}

/// What a [`Test`] can see of the frame.
pub struct Glimpse<'a> {
    pub(crate) frame: &'a Window,
    pub(crate) location: Option<Location>,
    pub(crate) written: Value,
}

impl Glimpse<'_> {
    /// A local variable that the method has.
    #[inline]
    pub fn local(&self, index: u16) -> Value {
        value_at(self.frame, register(index.into()))
    }

    /// What the instruction is about to use. Its object may be `null`, and its index out of bounds.
    #[inline]
    pub fn location(&self) -> Option<Location> {
        self.location
    }

    /// What it is about to write there, or [`Value::None`].
    #[inline]
    pub fn written(&self) -> Value {
        self.written
    }
}
