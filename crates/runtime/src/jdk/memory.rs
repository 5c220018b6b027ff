//! Memory outside the heap, as part of the state: what `Unsafe` allocates, mapped files and the JDK's image.

use super::Image;
use crate::host::{Errno, Fd, Host};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The unit in which blocks are aligned, changed and shared.
pub const PAGE: u64 = crate::host::PAGE;

/// The most bytes that can be allocated at one time. Mapped files do not count.
pub const LIMIT: u64 = 4 << 30;

/// Where the first block starts: so far from 0 that no offset from a null address reaches it.
const FIRST_ADDRESS: u64 = 1 << 40;

/// What a block holds where it has not been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backing {
    /// Zeros.
    Allocated,
    /// The JDK's `lib/modules`.
    Image,
    /// A file, from `offset` on. Every access goes to the host, so the block and the file always agree.
    File {
        /// A descriptor that belongs to the block.
        fd: Fd,
        /// Where in the file the block starts.
        offset: u64,
        /// Whether writes go to the file, and not only to the block.
        shared: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    size: u64,
    backing: Backing,
    /// The pages that were written, by number. The last page of a block may be short.
    pages: im::OrdMap<u64, Arc<Vec<u8>>>,
}

/// Why an access failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadAccess {
    /// These many bytes at this address are not all within one block.
    Outside(u64, u64),
    /// No allocated block starts at this address.
    NoBlock(u64),
    /// A mapped file failed, or has become too short.
    File(Errno),
}

impl fmt::Display for BadAccess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BadAccess::Outside(address, length) => {
                write!(f, "an access of {length} bytes at {address:#x} is outside every block of memory")
            }
            BadAccess::NoBlock(address) => write!(f, "no allocated block of memory starts at {address:#x}"),
            BadAccess::File(errno) => write!(f, "an access to a mapped file failed: {errno}"),
        }
    }
}

type Result<T> = std::result::Result<T, BadAccess>;

/// Blocks of bytes, by address. No address is used twice, so an access after freeing is always caught.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    blocks: im::OrdMap<u64, Block>,
    /// How many addresses have been given out.
    extent: u64,
    allocated: u64,
}

impl Memory {
    /// The address of a new block, unless that would pass [`LIMIT`] or no addresses are left.
    pub fn map(&mut self, size: u64, backing: Backing) -> Option<u64> {
        let allocated = self.allocated.checked_add(if backing == Backing::Allocated { size } else { 0 })?;
        // An unused page follows each block.
        let extent = self.extent.checked_add(size.checked_next_multiple_of(PAGE)?)?.checked_add(PAGE)?;
        (allocated <= LIMIT && extent < 1 << 62).then(|| {
            let address = FIRST_ADDRESS + self.extent;
            self.blocks.insert(address, Block { size, backing, pages: im::OrdMap::new() });
            (self.extent, self.allocated) = (extent, allocated);
            address
        })
    }

    /// The address of a new block of zeros, unless that would pass [`LIMIT`].
    pub fn allocate(&mut self, size: u64) -> Option<u64> {
        self.map(size, Backing::Allocated)
    }

    /// Removes the block that starts at `address`, and says what was behind it.
    pub fn free(&mut self, address: u64) -> Result<Backing> {
        let block = self.blocks.remove(&address).ok_or(BadAccess::NoBlock(address))?;
        self.allocated -= if block.backing == Backing::Allocated { block.size } else { 0 };
        Ok(block.backing)
    }

    /// Moves an allocated block's contents to a new one of `size` bytes, unless that would pass [`LIMIT`].
    pub fn reallocate(&mut self, address: u64, size: u64) -> Result<Option<u64>> {
        let old = self.blocks.get(&address).filter(|block| block.backing == Backing::Allocated);
        let mut pages = old.ok_or(BadAccess::NoBlock(address))?.pages.clone();
        let Some(moved) = self.allocate(size) else { return Ok(None) };
        self.free(address)?;
        while let Some(&(last, _)) = pages.get_max().filter(|(number, _)| number * PAGE >= size) {
            pages.remove(&last);
        }
        if let Some(page) = pages.get_mut(&(size / PAGE)) {
            Arc::make_mut(page).truncate((size % PAGE) as usize);
        }
        self.blocks.insert(moved, Block { size, backing: Backing::Allocated, pages });
        Ok(Some(moved))
    }

    /// The block that holds `length` bytes at `address`, and where it starts.
    fn block(&self, address: u64, length: u64) -> Result<(u64, &Block)> {
        let found = self.blocks.get_prev(&address).map(|(&start, block)| (start, block));
        let found =
            found.filter(|(start, block)| (address - start).checked_add(length).is_some_and(|end| end <= block.size));
        found.ok_or(BadAccess::Outside(address, length))
    }

    /// What is behind the block that holds `address`.
    pub fn backing(&self, address: u64) -> Result<Backing> {
        Ok(self.block(address, 0)?.1.backing)
    }

    /// The bytes at `address` up to the first zero, in an allocated block.
    pub fn c_string(&self, address: u64) -> Result<Vec<u8>> {
        let (start, block) = self.block(address, 1)?;
        let byte = |place: u64| block.pages.get(&(place / PAGE))?.get((place % PAGE) as usize).copied();
        let text: Vec<u8> = (address - start..block.size).map_while(byte).take_while(|&byte| byte != 0).collect();
        self.block(address, text.len() as u64 + 1).map(|_| text)
    }

    /// The memory together with what its blocks are backed by, to read and write.
    pub fn with<'a>(&'a mut self, host: &'a mut dyn Host, image: &'a Image) -> Access<'a> {
        Access { memory: self, sources: Sources { host, image } }
    }
}

struct Sources<'a> {
    host: &'a mut dyn Host,
    image: &'a Image,
}

impl Sources<'_> {
    /// Fills `bytes` from `place` in a block with this backing.
    fn read(&mut self, backing: Backing, place: u64, bytes: &mut [u8]) -> Result<()> {
        let too_short = BadAccess::File(Errno(libc::EFAULT));
        match backing {
            Backing::Allocated => bytes.fill(0),
            Backing::Image => bytes.copy_from_slice(
                self.image.bytes().get(place as usize..place as usize + bytes.len()).ok_or(too_short)?,
            ),
            Backing::File { fd, offset, .. } => {
                bytes.copy_from_slice(&self.host.load(fd, offset + place, bytes.len()).map_err(BadAccess::File)?);
            }
        }
        Ok(())
    }
}

/// Reads and writes a [`Memory`]. An access of no bytes is allowed at any address.
pub struct Access<'a> {
    memory: &'a mut Memory,
    sources: Sources<'a>,
}

/// The parts of `length` bytes from `place` that lie in one page each: its number, the place in it, and the part.
fn pieces(place: u64, length: usize) -> impl Iterator<Item = (u64, usize, Range<usize>)> {
    let end = place + length as u64;
    (place / PAGE..end.div_ceil(PAGE)).map(move |number| {
        let (from, to) = (place.max(number * PAGE), end.min((number + 1) * PAGE));
        (number, (from % PAGE) as usize, (from - place) as usize..(to - place) as usize)
    })
}

impl Access<'_> {
    /// Fills `bytes` from `address`.
    pub fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let (start, block) = self.memory.block(address, bytes.len() as u64)?;
        if block.pages.is_empty() {
            return self.sources.read(block.backing, address - start, bytes);
        }
        for (number, within, part) in pieces(address - start, bytes.len()) {
            let part = &mut bytes[part];
            let written = block.pages.get(&number).and_then(|page| page.get(within..)).unwrap_or_default();
            let (known, rest) = part.split_at_mut(written.len().min(part.len()));
            known.copy_from_slice(&written[..known.len()]);
            if !rest.is_empty() {
                self.sources.read(block.backing, number * PAGE + (within + known.len()) as u64, rest)?;
            }
        }
        Ok(())
    }

    /// The `length` bytes at `address`.
    pub fn bytes(&mut self, address: u64, length: usize) -> Result<Vec<u8>> {
        self.check(address, length as u64)?;
        let mut bytes = vec![0; length];
        self.read(address, &mut bytes)?;
        Ok(bytes)
    }

    /// Fails unless `length` bytes at `address` are within one block.
    pub fn check(&self, address: u64, length: u64) -> Result<()> {
        if length == 0 { Ok(()) } else { self.memory.block(address, length).map(drop) }
    }

    /// Stores `bytes` at `address`.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let (start, block) = self.memory.block(address, bytes.len() as u64)?;
        if let Backing::File { fd, offset, shared: true } = block.backing {
            return self.sources.host.store(fd, offset + (address - start), bytes).map_err(BadAccess::File);
        }
        let block = self.memory.blocks.get_mut(&start).ok_or(BadAccess::NoBlock(start))?;
        for (number, within, part) in pieces(address - start, bytes.len()) {
            let page = Arc::make_mut(block.pages.entry(number).or_default());
            let (known, whole) = (page.len(), PAGE.min(block.size - number * PAGE) as usize);
            if known < whole {
                page.resize(whole, 0);
                self.sources.read(block.backing, number * PAGE + known as u64, &mut page[known..])?;
            }
            page[within..][..part.len()].copy_from_slice(&bytes[part]);
        }
        Ok(())
    }

    /// Sets `length` bytes at `address` to `value`. Zeros in a fresh block take up no memory.
    pub fn fill(&mut self, address: u64, length: u64, value: u8) -> Result<()> {
        self.check(address, length)?;
        let blank = |(_, block): (u64, &Block)| block.backing == Backing::Allocated && block.pages.is_empty();
        if value == 0 && self.memory.block(address, length).is_ok_and(blank) {
            return Ok(());
        }
        let page = [value; PAGE as usize];
        (0..length)
            .step_by(page.len())
            .try_for_each(|done| self.write(address + done, &page[..PAGE.min(length - done) as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::SealedHost;
    use crate::jdk::Jdk;
    use quickcheck::{Gen, QuickCheck};

    #[test]
    fn a_block_acts_as_an_array_of_bytes() {
        fn property(changes: Vec<(u16, u16, u8)>) {
            let (mut host, image) = (SealedHost::new(0), Jdk::locate(None).unwrap().image);
            let (mut memory, mut array) = (Memory::default(), vec![0; 10_000]);
            let mut address = memory.allocate(10_000).unwrap();
            for (place, length, value) in changes {
                let (place, length) = (usize::from(place % 10_000), usize::from(length % 6000) + 1);
                if value % 8 == 1 {
                    let moved = memory.reallocate(address, (place + length) as u64).unwrap().unwrap();
                    assert!(memory.backing(std::mem::replace(&mut address, moved)).is_err());
                    array.resize(place + length, 0);
                } else {
                    let filled = memory.with(&mut host, &image).fill(address + place as u64, length as u64, value);
                    assert_eq!(filled.ok(), array.get_mut(place..place + length).map(|part| part.fill(value)));
                }
                assert!(memory.with(&mut host, &image).bytes(address, array.len()).unwrap() == array);
            }
        }
        QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(50).quickcheck(property as fn(_));
    }
}
