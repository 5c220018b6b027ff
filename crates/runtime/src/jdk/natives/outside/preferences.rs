//! `java.util.prefs`, which keeps its values in files. These natives give an error's number, or 0.

use crate::host::{self, Errno, Lock};
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("java/util/prefs/FileSystemPreferences")
        .add("chmod", |c: &mut Call, path: String, mode: i32| Ok(number(c.host.set_mode(path.as_bytes(), mode as u32))))
        .add("lockFile0", lock)
        .add("unlockFile0", |c: &mut Call, fd: i32| Ok(number(c.host.close(fd))));
}

fn number<T>(result: host::Result<T>) -> i32 {
    result.err().map_or(0, |errno| errno.0)
}

/// Yields the descriptor that holds the lock, or 0, and then the error.
fn lock(c: &mut Call, path: String, mode: i32, is_shared: bool) -> Attempt<Ref> {
    let (flags, lock) =
        if is_shared { (libc::O_RDONLY, Lock::Shared) } else { (libc::O_WRONLY | libc::O_CREAT, Lock::Exclusive) };
    let locked = c.host.open(path.as_bytes(), flags, mode as u32).and_then(|fd| match c.host.lock(fd, 0, 0, lock) {
        Ok(true) => Ok(fd),
        refusal => c.host.close(fd).and(refusal).and(Err(Errno(libc::EAGAIN))),
    });
    Ok(c.new_array_of(ClassId::of(Kind::Int), &[locked.unwrap_or(0), number(locked)]))
}
