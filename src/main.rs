//! The `jvmspec` binary.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};

/// mimalloc, but running out of memory ends the command with a message and status 2, where Rust would abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every call goes to mimalloc unchanged, and nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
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

fn main() -> std::process::ExitCode {
    // glibc would reserve 64 MiB for each thread, which with many cores is more than a `ulimit -v` allows.
    #[cfg(target_env = "gnu")]
    // SAFETY: there is no other thread yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    jvmspec::cli::main()
}
