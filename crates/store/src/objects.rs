//! Objects that lie one after another in a memory.
//!
//! An object is known by its address in units of 16 bytes. It starts with a header of four words, which its fields or
//! components follow. Object 0 has a header of zeros, and stands for `null`.

use super::{Cache, Marks, Memory, Moves};
use serde::{Deserialize, Serialize};

/// The bytes of a header, and so the offset of the first field or component.
pub const HEADER: usize = 16;

pub(crate) const UNIT: usize = 16;

/// The words of a header, by offset.
#[derive(Clone, Copy, Debug)]
pub enum Header {
    /// What kind of object it is. It is never 0.
    Class = 0,
    /// The length of an array.
    Length = 4,
    /// Its number in the order of allocation, from 1.
    Identity = 8,
    /// Who holds its lock.
    Owner = 12,
}

/// The bytes that an object takes whose fields or components end at `end`.
#[inline(always)]
pub fn aligned(end: usize) -> usize {
    (end + UNIT - 1) & !(UNIT - 1)
}

/// All objects, in the order of their allocation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objects {
    /// Their bytes.
    pub memory: Memory,
    /// Where the next goes.
    pub end: usize,
    /// The identity of the newest.
    pub newest: u32,
    /// How often they have been moved.
    pub compactions: Cache<u64>,
}

impl Default for Objects {
    fn default() -> Objects {
        Objects { memory: Memory::default(), end: UNIT, newest: 0, compactions: Cache(0) }
    }
}

impl Objects {
    /// The address of the byte at `offset` in `object`.
    #[inline(always)]
    pub fn address(object: u32, offset: usize) -> usize {
        object as usize * UNIT + offset
    }

    /// The object that starts at `address`, if the objects reach so far.
    #[inline]
    pub fn at(&self, address: usize) -> Option<u32> {
        (address < self.end).then_some((address / UNIT) as u32)
    }

    /// A word of the header of `object`.
    #[inline(always)]
    pub fn header(&self, object: u32, word: Header) -> u32 {
        u32::from_le_bytes(self.memory.word(Self::address(object, word as usize)))
    }

    /// Sets a word of the header of `object`.
    #[inline(always)]
    pub fn set_header(&mut self, object: u32, word: Header, value: u32) {
        self.memory.set_word(Self::address(object, word as usize), value.to_le_bytes());
    }

    /// The `size` bytes at `offset` in `object`, as a number. The size is 1, 2, 4 or 8.
    #[inline(always)]
    pub fn get(&self, object: u32, offset: usize, size: usize) -> u64 {
        let address = Self::address(object, offset);
        match size {
            1 => u8::from_le_bytes(self.memory.word(address)).into(),
            2 => u16::from_le_bytes(self.memory.word(address)).into(),
            4 => u32::from_le_bytes(self.memory.word(address)).into(),
            _ => u64::from_le_bytes(self.memory.word(address)),
        }
    }

    /// Stores the low `size` bytes of `bits` at `offset` in `object`.
    #[inline(always)]
    pub fn set(&mut self, object: u32, offset: usize, size: usize, bits: u64) {
        if self.set_in_place(object, offset, size, bits).is_none() {
            self.memory.unshare(Self::address(object, offset));
            self.set_in_place(object, offset, size, bits);
        }
    }

    /// The same, unless a page would have to be made or copied first.
    #[inline(always)]
    pub fn set_in_place(&mut self, object: u32, offset: usize, size: usize, bits: u64) -> Option<()> {
        let address = Self::address(object, offset);
        match size {
            1 => self.memory.set_word_in_place(address, [bits as u8]),
            2 => self.memory.set_word_in_place(address, (bits as u16).to_le_bytes()),
            4 => self.memory.set_word_in_place(address, (bits as u32).to_le_bytes()),
            _ => self.memory.set_word_in_place(address, bits.to_le_bytes()),
        }
    }

    /// Adds an object of `size` bytes, all zero but for its header.
    #[inline(always)]
    pub fn allocate(&mut self, class: u32, length: u32, size: usize) -> u32 {
        let address = self.end;
        (self.newest, self.end) = (self.newest.wrapping_add(1).max(1), address + size);
        let header = u128::from(class) | u128::from(length) << 32 | u128::from(self.newest) << 64;
        self.memory.set_word(address, header.to_le_bytes());
        (address / UNIT) as u32
    }

    /// Keeps the marked objects, in their order and without gaps. The pages before the first gap stay as they are, and
    /// so stay shared. No more than a page is needed beyond what the objects fill.
    pub fn compact(&mut self, marks: Marks) -> Moves {
        let mut old = std::mem::take(&mut self.memory);
        self.end = 0;
        for (start, count) in marks.runs() {
            self.memory.move_from(&mut old, start * UNIT, self.end, count * UNIT);
            self.end += count * UNIT;
        }
        self.compactions.0 += 1;
        Moves::new(marks)
    }
}
