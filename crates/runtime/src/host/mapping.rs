//! A file that is mapped into memory. Anyone may cut the file short meanwhile, which makes an access fail, not the process.

use super::{Errno, Result};
use memmap2::{MmapOptions, MmapRaw};
use std::cell::Cell;
use std::ffi::c_void;
use std::fs::File;
use std::sync::atomic::{Ordering, compiler_fence};

thread_local! {
    /// The address and length of the mapping that this thread is in, or a length of 0 once that has failed.
    static ENTERED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Puts blank memory in the place of the mapping that has lost a page, so that the access can finish. After any other
/// bus error the access is repeated, and ends the process.
extern "C" fn recover(number: i32, info: *mut libc::siginfo_t, _: *mut c_void) {
    let (start, length) = ENTERED.replace((0, 0));
    let (access, sort) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE,
    );
    // SAFETY: the system has filled `info`. What is replaced is a mapping that only raw pointers lead to.
    unsafe {
        let is_ours = ((*info).si_addr() as usize).wrapping_sub(start) < length;
        if !is_ours || libc::mmap(start as *mut c_void, length, access, sort, -1, 0) == libc::MAP_FAILED {
            libc::signal(number, libc::SIG_DFL);
        }
    }
}

/// A part of a file.
#[derive(Debug)]
pub struct Mapping {
    memory: MmapRaw,
    offset: u64,
    writable: bool,
}

impl Mapping {
    /// Maps `size` bytes from `offset`, which is the start of a page.
    pub fn new(file: &File, offset: u64, size: usize, writable: bool) -> Result<Mapping> {
        // SAFETY: zeros are a valid `sigaction`, and the handler makes only calls that are allowed in one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) = (recover as *const () as usize, libc::SA_SIGINFO);
            libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
        }
        let mut options = MmapOptions::new();
        options.offset(offset).len(size);
        let memory = if writable { options.map_raw(file) } else { options.map_raw_read_only(file) }?;
        Ok(Mapping { memory, offset, writable })
    }

    /// The `count` bytes at `offset` in `file`.
    pub fn load(&mut self, file: &File, offset: u64, count: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        // SAFETY: both have `count` bytes.
        self.access(file, offset, count, |place| unsafe { place.copy_to_nonoverlapping(bytes.as_mut_ptr(), count) })?;
        Ok(bytes)
    }

    /// Puts `bytes` at `offset` in `file`.
    pub fn store(&mut self, file: &File, offset: u64, bytes: &[u8]) -> Result<()> {
        if !self.writable {
            return Err(Errno(libc::EACCES));
        }
        // SAFETY: both have so many bytes, and the mapping can be written.
        self.access(file, offset, bytes.len(), |place| unsafe {
            place.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        })
    }

    /// Has `copy` work on the address of `count` bytes that lie within the mapping.
    fn access(&mut self, file: &File, offset: u64, count: usize, copy: impl FnOnce(*mut u8)) -> Result<()> {
        let (start, length) = (self.memory.as_mut_ptr(), self.memory.len());
        let place = offset.checked_sub(self.offset).filter(|place| place.saturating_add(count as u64) <= length as u64);
        let place = start.wrapping_add(place.ok_or(Errno(libc::EFAULT))? as usize);
        ENTERED.set((start as usize, length));
        compiler_fence(Ordering::SeqCst);
        copy(place);
        compiler_fence(Ordering::SeqCst);
        if ENTERED.replace((0, 0)).1 == length {
            return Ok(());
        }
        *self = Mapping::new(file, self.offset, length, self.writable)?;
        Err(Errno(libc::EFAULT))
    }
}
