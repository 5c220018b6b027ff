//! `java.nio.channels.Pipe`. Both ends belong to the program, so a pipe is part of the state and no host knows of it.

use crate::host::{self, Errno, Fd};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// The bytes that a pipe holds, as on Linux.
pub const CAPACITY: usize = 1 << 16;

/// The descriptors of pipes start here, above any of a host. The even one reads, and the odd one after it writes.
const FIRST: Fd = 1 << 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pipe {
    bytes: Arc<VecDeque<u8>>,
    /// For each end, the reading one first.
    closed: [bool; 2],
    impatient: [bool; 2],
}

/// The pipes that have an open end, by the descriptor of the reading end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pipes(im::OrdMap<Fd, Pipe>);

pub fn is_pipe(fd: Fd) -> bool {
    fd >= FIRST
}

impl Pipes {
    /// Makes a pipe, and gives its reading and its writing end.
    pub fn create(&mut self, blocking: bool) -> (Fd, Fd) {
        let fd = self.0.get_max().map_or(FIRST, |(fd, _)| fd + 2);
        self.0.insert(fd, Pipe { impatient: [!blocking; 2], ..Pipe::default() });
        (fd, fd + 1)
    }

    /// The pipe that has `fd`, and which of its ends that is.
    fn end(&mut self, fd: Fd) -> host::Result<(&mut Pipe, usize)> {
        Ok((self.0.get_mut(&(fd & !1)).ok_or(Errno(libc::EBADF))?, fd as usize & 1))
    }

    /// Closes `fd`, and says whether it was an end of a pipe.
    pub fn close(&mut self, fd: Fd) -> bool {
        let Ok((pipe, end)) = self.end(fd) else { return false };
        pipe.closed[end] = true;
        if pipe.closed == [true; 2] {
            self.0.remove(&(fd & !1));
        }
        true
    }

    pub fn set_blocking(&mut self, fd: Fd, blocking: bool) -> host::Result<()> {
        self.end(fd).map(|(pipe, end)| pipe.impatient[end] = !blocking)
    }

    /// Whether a thread waits for `fd`, as it does for anything that is not a pipe.
    pub fn is_blocking(&mut self, fd: Fd) -> bool {
        !self.end(fd).is_ok_and(|(pipe, end)| pipe.impatient[end])
    }

    /// Takes up to `count` bytes, unless there are none yet.
    pub fn read(&mut self, fd: Fd, count: usize) -> host::Result<Option<Vec<u8>>> {
        let (pipe, _) = self.end(fd)?;
        let count = count.min(pipe.bytes.len());
        Ok((count > 0 || pipe.closed[1]).then(|| Arc::make_mut(&mut pipe.bytes).drain(..count).collect()))
    }

    /// Adds as many of `bytes` as fit and gives their number.
    pub fn write(&mut self, fd: Fd, bytes: &[u8]) -> host::Result<usize> {
        let (pipe, _) = self.end(fd)?;
        if pipe.closed[0] {
            return Err(Errno(libc::EPIPE));
        }
        let count = bytes.len().min(CAPACITY.saturating_sub(pipe.bytes.len()));
        Arc::make_mut(&mut pipe.bytes).extend(&bytes[..count]);
        Ok(count)
    }
}
