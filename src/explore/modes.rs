//! The mode of an access or a fence, by the name of the method of `Unsafe` that is entered first. The library goes on to
//! call a stronger one.

use super::footprint::Use;
use crate::model::memory::{Fence, Mode};

/// How a method of `Unsafe` reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modes {
    read: Mode,
    write: Mode,
    /// Whether it does both at once.
    pub is_update: bool,
}

impl Modes {
    /// The modes of the method `name`, if it accesses a variable. An update is at least opaque.
    pub fn named(name: &str) -> Option<Modes> {
        let is_update = ["getAnd", "compareAnd", "weakCompareAnd"].iter().any(|start| name.starts_with(start));
        let (read, write) = match name {
            _ if name.ends_with("Acquire") => (Mode::ReleaseAcquire, Mode::Opaque),
            _ if name.ends_with("Release") => (Mode::Opaque, Mode::ReleaseAcquire),
            _ if name.ends_with("Opaque") || name.ends_with("Plain") => (Mode::Opaque, Mode::Opaque),
            _ if name.ends_with("Volatile") || is_update => (Mode::Volatile, Mode::Volatile),
            _ => (Mode::Plain, Mode::Plain),
        };
        (is_update || name.starts_with("get") || name.starts_with("put")).then_some(Modes { read, write, is_update })
    }

    pub fn of(self, how: Use) -> Mode {
        if how == Use::Read { self.read } else { self.write }
    }
}

/// The fence that the method `name` is. One between loads alone, or stores alone, is taken for the next stronger.
pub fn fence_named(name: &str) -> Option<Fence> {
    match name {
        "loadFence" | "loadLoadFence" => Some(Fence::Acquire),
        "storeFence" | "storeStoreFence" => Some(Fence::Release),
        "fullFence" => Some(Fence::Full),
        _ => None,
    }
}
