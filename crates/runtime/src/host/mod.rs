//! Hosts: the world as a running program sees it.
//!
//! Whatever a program wants from outside the machine is a [`Request`], and what it gets is an [`Answer`]. Both are
//! data. [`RealHost`] passes requests on to the operating system. [`SealedHost`] is a value that answers them
//! repeatably and changes nothing outside itself. No request opens a socket, starts a process or loads a library.

mod answer;
mod echo;
mod mapping;
mod named_pipes;
mod real;
mod request;
mod sealed;
mod signals;
pub mod system;

pub use answer::{Answer, Errno, Facts, Space, Status, Time};
pub use echo::Echo;
pub use real::RealHost;
pub use request::{Handling, Lock, Request, Whence};
pub use sealed::{Clock, Output, SealedHost, Seen};

/// A file descriptor, as the program knows it. 0, 1 and 2 are the standard streams.
pub type Fd = i32;

/// The unit in which files are mapped.
pub const PAGE: u64 = 4096;

/// What a request that can fail gives.
pub type Result<T> = std::result::Result<T, Errno>;

/// Something that answers requests. `dyn Host` has a typed method for each of them.
pub trait Host: Send {
    /// Carries out one request.
    fn perform(&mut self, request: Request) -> Answer;

    /// What a request since the last call has needed and could not have, so that the run must not go on.
    fn refusal(&mut self) -> Option<String> {
        None
    }
}

impl dyn Host + '_ {
    /// The value of an environment variable.
    pub fn variable(&mut self, name: &str) -> Option<Vec<u8>> {
        self.environment().into_iter().find(|(key, _)| key == name.as_bytes()).map(|(_, value)| value)
    }

    /// Opens `path` for reading, lends the descriptor to `job`, and closes it.
    pub fn with_open<T>(&mut self, path: &[u8], flags: i32, job: impl FnOnce(&mut Self, Fd) -> Result<T>) -> Result<T> {
        let fd = self.open(path, libc::O_RDONLY | flags, 0)?;
        let result = job(self, fd);
        self.close(fd)?;
        result
    }

    /// The whole contents of a file.
    pub fn read_file(&mut self, path: &[u8]) -> Result<Vec<u8>> {
        self.with_open(path, 0, |host, fd| {
            let mut contents = Vec::new();
            loop {
                match host.read(fd, 1 << 16)? {
                    more if more.is_empty() => return Ok(contents),
                    more => contents.extend(more),
                }
            }
        })
    }

    /// The names in a directory, without `.` and `..`.
    pub fn list(&mut self, path: &[u8]) -> Result<Vec<Vec<u8>>> {
        self.with_open(path, libc::O_DIRECTORY, |host, fd| {
            std::iter::from_fn(|| host.next_name(fd).transpose()).collect()
        })
    }
}

/// A descriptor above the highest in use, and above those of the standard streams.
fn unused_descriptor(highest: Option<&Fd>) -> Fd {
    highest.map_or(3, |fd| 3.max(fd + 1))
}

#[cfg(test)]
mod tests;
