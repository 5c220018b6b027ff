//! Bytes by address.

use super::Pages;
use serde::{Deserialize, Serialize};

/// The bytes that are copied when a shared memory is first written to.
pub const PAGE: usize = 4096;

/// A flat memory of bytes, all zero at first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory(pub(crate) Pages<u8, PAGE>);

impl Memory {
    /// The pages that have been written to.
    pub fn pages(&self) -> &Pages<u8, PAGE> {
        &self.0
    }

    /// The `N` bytes at `address`, which is a multiple of `N`.
    #[inline(always)]
    pub fn word<const N: usize>(&self, address: usize) -> [u8; N] {
        self.0.page(address).map_or([0; N], |page| page.as_chunks().0[address % PAGE / N])
    }

    /// Sets the `N` bytes at `address`, which is a multiple of `N`.
    #[inline(always)]
    pub fn set_word<const N: usize>(&mut self, address: usize, bytes: [u8; N]) {
        self.0.update(address, |page| page.as_chunks_mut().0[address % PAGE / N] = bytes);
    }

    /// The same, unless a page would have to be made or copied first.
    #[inline(always)]
    pub fn set_word_in_place<const N: usize>(&mut self, address: usize, bytes: [u8; N]) -> Option<()> {
        self.0.unshared_page(address).map(|page| page.as_chunks_mut().0[address % PAGE / N] = bytes)
    }

    /// Makes or copies the page of `address`, so that it can be written in place.
    pub fn unshare(&mut self, address: usize) {
        self.0.page_mut(address);
    }

    /// Fills `bytes` from `address` on.
    #[inline]
    pub fn read(&self, mut address: usize, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let (part, rest) = bytes.split_at_mut(bytes.len().min(PAGE - address % PAGE));
            match self.0.page(address) {
                Some(page) => part.copy_from_slice(&page[address % PAGE..][..part.len()]),
                None => part.fill(0),
            }
            (address, bytes) = (address + part.len(), rest);
        }
    }

    /// Stores `bytes` from `address` on.
    #[inline]
    pub fn write(&mut self, mut address: usize, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE - address % PAGE));
            self.0.update(address, |page| page[address % PAGE..][..part.len()].copy_from_slice(part));
            (address, bytes) = (address + part.len(), rest);
        }
    }

    /// Copies `length` bytes as if through a temporary, so that the two ranges may overlap.
    pub fn copy_within(&mut self, from: usize, to: usize, length: usize) {
        if length <= 128 { self.copy_by::<128>(from, to, length) } else { self.copy_by::<2048>(from, to, length) }
    }

    #[inline]
    fn copy_by<const CHUNK: usize>(&mut self, from: usize, to: usize, length: usize) {
        let mut buffer = [0; CHUNK];
        let chunks = length.div_ceil(CHUNK);
        for i in 0..chunks {
            let start = CHUNK * if to > from { chunks - 1 - i } else { i };
            let chunk = &mut buffer[..CHUNK.min(length - start)];
            self.read(from + start, chunk);
            self.write(to + start, chunk);
        }
    }

    /// Copies `length` bytes of `source` to a range that is still zero. What was never written is skipped, and each
    /// page of `source` is let go once it has been read to its end.
    pub(crate) fn move_from(&mut self, source: &mut Memory, from: usize, to: usize, length: usize) {
        let mut done = 0;
        while done < length {
            let start = (from + done) % PAGE;
            let count = (length - done).min(PAGE - start);
            if count == PAGE && (to + done).is_multiple_of(PAGE) {
                *self.0.entry(to + done) = source.0.remove(from + done);
            } else if let Some(page) = source.0.page(from + done) {
                self.write(to + done, &page[start..start + count]);
                (start + count == PAGE).then(|| source.0.remove(from + done));
            }
            done += count;
        }
    }
}
