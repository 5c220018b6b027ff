//! Reading the big-endian items that a class file is made of.

use std::ops::Range;

/// A range of the bytes of a class file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The number of bytes.
    pub len: u32,
}

impl Span {
    /// The same bytes as a range of offsets.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A cursor over bytes. Every read gives `None` when too few are left.
///
/// JVMS §4
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
    end: usize,
}

impl<'a> Reader<'a> {
    /// A cursor at the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader { rest: bytes, end: bytes.len() }
    }

    /// A cursor over a part of `bytes`, whose positions still count from the start of the whole.
    pub fn within(bytes: &'a [u8], span: Span) -> Self {
        Reader { rest: bytes.get(span.range()).unwrap_or_default(), end: span.range().end }
    }

    /// The offset of the next byte.
    #[inline]
    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    /// Whether every byte has been read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (head, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*head)
    }

    /// An unsigned item of one byte.
    #[inline]
    pub fn u1(&mut self) -> Option<u8> {
        self.array().map(u8::from_be_bytes)
    }

    /// An unsigned item of two bytes.
    #[inline]
    pub fn u2(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    /// An unsigned item of four bytes.
    #[inline]
    pub fn u4(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// An unsigned item of eight bytes.
    #[inline]
    pub fn u8(&mut self) -> Option<u64> {
        self.array().map(u64::from_be_bytes)
    }

    /// The next `len` bytes.
    #[inline]
    pub fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..len)
    }

    /// Where the next `len` bytes are; they are skipped.
    #[inline]
    pub fn span(&mut self, len: u32) -> Option<Span> {
        let start = u32::try_from(self.position()).ok()?;
        self.take(len as usize).map(|_| Span { start, len })
    }

    /// A two-byte count, then that many items.
    pub fn table<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = usize::from(self.u2()?);
        let mut items = Vec::with_capacity(count.min(self.rest.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Some(items)
    }
}
