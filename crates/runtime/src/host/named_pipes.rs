//! Opening a named pipe, which waits for its other end. That may be opened by another thread of the same program.

use super::{Errno, Result};
use rustix::fs::{self, FileType, Mode, OFlags};
use std::collections::BTreeMap;
use std::os::fd::OwnedFd;
use std::thread::JoinHandle;

/// The openings that are under way, each on a thread of the system, by path and flags.
#[derive(Debug, Default)]
pub struct Openings(BTreeMap<(Vec<u8>, u32), JoinHandle<rustix::io::Result<OwnedFd>>>);

impl Openings {
    /// Opens any file. For a named pipe it gives `EAGAIN` until it can, and then one whose writes do not wait.
    pub fn open(&mut self, path: &[u8], flags: OFlags, mode: Mode) -> Result<OwnedFd> {
        let open = move |path: &[u8]| rustix::io::retry_on_intr(|| fs::open(path, flags, mode));
        let key = (path.to_vec(), flags.bits());
        let is_pipe = || fs::stat(path).is_ok_and(|status| FileType::from_raw_mode(status.st_mode) == FileType::Fifo);
        let opening = match self.0.remove(&key) {
            Some(opening) => opening,
            None if is_pipe() => {
                let path = path.to_vec();
                std::thread::Builder::new().spawn(move || open(&path))?
            }
            None => return Ok(open(path)?),
        };
        if !opening.is_finished() {
            self.0.insert(key, opening);
            return Err(Errno(libc::EAGAIN));
        }
        let pipe = opening.join().expect("opening does not panic")?;
        if flags.contains(OFlags::WRONLY) || flags.contains(OFlags::RDWR) {
            fs::fcntl_setfl(&pipe, OFlags::NONBLOCK)?;
        }
        Ok(pipe)
    }
}
