//! Persistent containers that make a state cheap to copy. Nothing here is part of the specification.

#![forbid(unsafe_code)]

mod marks;
mod memo;
mod memory;
mod objects;
mod pages;
mod stack;
mod table;

pub use marks::{Marks, Moves};
pub use memo::{Cache, Memo};
pub use memory::{Memory, PAGE};
pub use objects::{HEADER, Header, Objects, aligned};
pub use pages::Pages;
pub use stack::Stack;
pub use table::{Sparse, Table};

/// A persistent hash map whose order does not depend on the process.
pub type Map<K, V> = im::GenericHashMap<K, V, rustc_hash::FxBuildHasher, im::shared_ptr::DefaultSharedPtr>;

/// Scrambles the bits of `x` (the SplitMix64 finalizer), for choices that should look arbitrary yet repeat.
pub fn scramble(x: u64) -> u64 {
    let x = x.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}
