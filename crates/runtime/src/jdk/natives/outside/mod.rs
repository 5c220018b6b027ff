//! The natives that reach outside the machine: files, compression, libraries and the surroundings of the process.
//!
//! Each has its effect through the [host](crate::host). Those that would need a socket, another process or native code
//! are left out, so a program that calls one ends as unsupported.

mod channels;
mod file;
mod libraries;
mod mounts;
mod pipes;
mod preferences;
mod processes;
mod streams;
mod surroundings;
mod unix;
mod zip;

use super::{Call, Natives};
use crate::host::{self, Fd};
use crate::jdk::zlib::Stream;
use crate::model::machine::*;
use serde::{Deserialize, Serialize};

/// How long a thread that cannot read, write or lock lets others run before it tries again, in nanoseconds.
const PATIENCE: u64 = 1_000_000;

/// What these natives keep between calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outside {
    /// The streams of `Inflater`s and `Deflater`s, by the handle that those hold.
    streams: im::OrdMap<i64, Stream>,
    pipes: pipes::Pipes,
    /// The threads that are to give up waiting for a channel, because it is being closed.
    signalled: im::OrdSet<i64>,
}

pub(super) fn register(n: &mut Natives) {
    channels::register(n);
    file::register(n);
    libraries::register(n);
    mounts::register(n);
    preferences::register(n);
    processes::register(n);
    streams::register(n);
    surroundings::register(n);
    unix::register(n);
    zip::register(n);
}

/// What the natives of `class` are for, if that is something that the model leaves out on purpose.
pub fn left_out(class: &str) -> Option<&'static str> {
    const SUBJECTS: [(&str, &str); 6] = [
        ("selectors", "sun/nio/ch/EPoll sun/nio/ch/EventFD sun/nio/ch/PollSelector"),
        ("sockets", "java/net/ jdk/net/ sun/net/ sun/nio/ch/"),
        ("foreign functions", "jdk/internal/foreign/ jdk/internal/invoke/ jdk/internal/loader/"),
        ("graphics", "java/awt/ sun/awt/ sun/font/ sun/java2d/ com/sun/imageio/"),
        ("processes", "java/lang/Process"),
        ("watching files", "sun/nio/fs/LinuxWatchService"),
    ];
    SUBJECTS.iter().find(|(_, starts)| starts.split(' ').any(|start| class.starts_with(start))).map(|subject| subject.0)
}

/// The number in a `FileDescriptor`.
fn number(c: &Call, descriptor: Ref) -> Fd {
    c.get(descriptor, "fd")
}

/// Throws a failure as an `IOException`.
#[track_caller]
fn io<T>(result: host::Result<T>) -> Attempt<T> {
    match result {
        Ok(value) => Ok(value),
        Err(errno) => raise("java/io/IOException", errno.to_string()),
    }
}

/// How many bytes can be read without waiting.
fn available(c: &mut Call, fd: Fd) -> host::Result<i32> {
    let status = c.host.status_of(fd)?;
    let waiting = if status.is(libc::S_IFREG) { None } else { c.host.waiting(fd).ok() };
    let count = match waiting {
        Some(count) => count,
        None => status.size.saturating_sub(c.host.seek(fd, 0, host::Whence::Current)?),
    };
    Ok(count.try_into().unwrap_or(i32::MAX))
}

/// Opens a file. While a named pipe waits for its other end, other threads run.
fn open(c: &mut Call, path: &[u8], flags: i32, mode: u32) -> Attempt<host::Result<Fd>> {
    match c.host.open(path, flags, mode) {
        Err(host::Errno(libc::EAGAIN)) => c.retry_after(PATIENCE),
        opened => Ok(opened),
    }
}

/// Closes a descriptor. Standard error stays open for the machine's own reports.
fn close(c: &mut Call, fd: Fd) -> Attempt<()> {
    if fd < 0 || fd == 2 || c.platform.outside.pipes.close(fd) { Ok(()) } else { io(c.host.close(fd)) }
}
