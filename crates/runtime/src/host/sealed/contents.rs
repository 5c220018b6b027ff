//! The bytes of a file: pages in memory, over those on disk.

use super::disk::Disk;
use crate::host::Result;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The unit in which files are changed and shared.
pub const PAGE: u64 = 4096;

/// A file's bytes. Those that are neither in a page nor on disk are zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// The file on disk that this started as, and how many of its bytes still count.
    disk: Option<(Arc<[u8]>, u64)>,
    /// The changed pages, by number. Each is as long as the part of it that was ever written.
    pages: im::OrdMap<u64, Arc<Vec<u8>>>,
}

impl Contents {
    pub fn on_disk(path: Arc<[u8]>, size: u64) -> Contents {
        Contents { disk: Some((path, size)), pages: im::OrdMap::new() }
    }

    /// The bytes that are held in memory, at most.
    pub fn footprint(&self) -> u64 {
        self.pages.len() as u64 * PAGE
    }

    /// Exactly `count` bytes from `offset`.
    pub fn read(&self, disk: &Disk, offset: u64, count: usize) -> Result<Vec<u8>> {
        let mut bytes = match &self.disk {
            Some((path, size)) if offset < *size => disk.read(path, offset, count.min((size - offset) as usize))?,
            _ => Vec::new(),
        };
        bytes.resize(count, 0);
        let end = offset + count as u64;
        for (number, page) in self.pages.range(offset / PAGE..end.div_ceil(PAGE)) {
            let start = number * PAGE;
            let (from, to) = (start.max(offset), (start + page.len() as u64).min(end));
            if from < to {
                let part = &page[(from - start) as usize..(to - start) as usize];
                bytes[(from - offset) as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(bytes)
    }

    pub fn write(&mut self, disk: &Disk, mut offset: u64, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let (number, within) = (offset / PAGE, (offset % PAGE) as usize);
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE as usize - within));
            let mut page = self.pages.remove(&number).map(Arc::unwrap_or_clone).unwrap_or_default();
            if page.len() < within {
                page.extend(self.read(disk, number * PAGE + page.len() as u64, within - page.len())?);
            }
            page.resize(page.len().max(within + part.len()), 0);
            page[within..][..part.len()].copy_from_slice(part);
            self.pages.insert(number, Arc::new(page));
            (offset, bytes) = (offset + part.len() as u64, rest);
        }
        Ok(())
    }

    /// Forgets all bytes from `size` on.
    pub fn truncate(&mut self, size: u64) {
        if let Some((_, on_disk)) = &mut self.disk {
            *on_disk = size.min(*on_disk);
        }
        let beyond: Vec<u64> = self.pages.range(size.div_ceil(PAGE)..).map(|(&number, _)| number).collect();
        for number in beyond {
            self.pages.remove(&number);
        }
        if let Some(page) = self.pages.get_mut(&(size / PAGE)) {
            Arc::make_mut(page).truncate((size % PAGE) as usize);
        }
    }
}
