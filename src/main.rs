//! The `jvmspec` binary.

mod allocator;

fn main() -> std::process::ExitCode {
    // glibc would reserve 64 MiB for each thread, which with many cores is more than a `ulimit -v` allows.
    #[cfg(target_env = "gnu")]
    // SAFETY: there is no other thread yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    jvmspec::cli::main()
}
