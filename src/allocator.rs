//! The binary's allocator.

use jvmspec::model::machine::storage::PAGE;
use libmimalloc_sys::{mi_malloc, mi_realloc};
use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};
use std::sync::{Mutex, PoisonError};

/// mimalloc, but running out of memory ends the command with a message and status 2, where Rust would abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// A page of the heap with its count of references. mimalloc would round that up by a quarter, so these have a pool.
const POOLED: Layout = Layout::new::<[u64; PAGE / 8 + 1]>();

/// Every block of mimalloc has this alignment. Asking for it by name takes three times as long.
const WORD: usize = size_of::<usize>();

/// As many of them as fit in a mebibyte.
const CHUNK: Layout = Layout::new::<[[u64; PAGE / 8 + 1]; 255]>();

/// The first free block of the pool. Each starts with the address of the next.
struct Free(*mut u8);

// SAFETY: a free block belongs to whoever holds the lock.
unsafe impl Send for Free {}

static FREE: Mutex<Free> = Mutex::new(Free(std::ptr::null_mut()));

impl Free {
    /// `block` must have the layout [`POOLED`], and nothing else may use it.
    unsafe fn push(&mut self, block: *mut u8) {
        unsafe { block.cast::<*mut u8>().write(self.0) };
        self.0 = block;
    }

    fn pop(&mut self) -> *mut u8 {
        // SAFETY: each block lies within a chunk that is never freed, and is in the list once.
        unsafe {
            if self.0.is_null() {
                let chunk = granted(MiMalloc.alloc(CHUNK));
                (0..CHUNK.size()).step_by(POOLED.size()).rev().for_each(|offset| self.push(chunk.add(offset)));
            }
            let next = self.0.cast::<*mut u8>().read();
            std::mem::replace(&mut self.0, next)
        }
    }
}

#[inline(never)]
fn with_pool<T>(work: impl FnOnce(&mut Free) -> T) -> T {
    work(&mut FREE.lock().unwrap_or_else(PoisonError::into_inner))
}

// SAFETY: a block is the pool's exactly if its layout is `POOLED`, and otherwise mimalloc's. Nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match layout {
            _ if layout == POOLED => with_pool(Free::pop),
            _ if layout.align() <= WORD => granted(unsafe { mi_malloc(layout.size()) }.cast()),
            _ => granted(unsafe { MiMalloc.alloc(layout) }),
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if layout != POOLED {
            return granted(unsafe { MiMalloc.alloc_zeroed(layout) });
        }
        let block = with_pool(Free::pop);
        unsafe { block.write_bytes(0, layout.size()) };
        block
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        if layout != POOLED && wanted != POOLED {
            return granted(match layout.align() {
                ..=WORD => unsafe { mi_realloc(block.cast(), size) }.cast(),
                _ => unsafe { MiMalloc.realloc(block, layout, size) },
            });
        }
        unsafe {
            let moved = self.alloc(wanted);
            moved.copy_from_nonoverlapping(block, size.min(layout.size()));
            self.dealloc(block, layout);
            moved
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { if layout == POOLED { with_pool(|free| free.push(block)) } else { MiMalloc.dealloc(block, layout) } }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    let message = b"jvmspec: out of memory: the system grants no more. -Xmx and -Xss limit what a program may take\n";
    _ = rustix::io::write(rustix::stdio::stderr(), message);
    // SAFETY: it runs no destructor and no handler, either of which might allocate.
    unsafe { libc::_exit(2) }
}
