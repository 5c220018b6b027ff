//! The files that a sealed program has open, and the requests that take a descriptor.

use super::SealedHost;
use super::contents::Contents;
use super::overlay::{Body, Id};
use crate::host::{Errno, Fd, Result, Status, Whence, unused_descriptor};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most descriptors that can be open at once.
const MOST_DESCRIPTORS: usize = 1 << 16;

/// What a descriptor leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Target {
    /// Standard input, output or error, which seem to be pipes.
    Stream(Fd),
    Null,
    Zero,
    Random,
    Node(Id),
}

/// The devices that the host stands in for. Any other could have an effect, and cannot be opened.
fn device(path: &[u8]) -> Option<Target> {
    Some(match path {
        b"/dev/stdin" | b"/dev/fd/0" | b"/proc/self/fd/0" => Target::Stream(0),
        b"/dev/stdout" | b"/dev/fd/1" | b"/proc/self/fd/1" => Target::Stream(1),
        b"/dev/stderr" | b"/dev/fd/2" | b"/proc/self/fd/2" => Target::Stream(2),
        b"/dev/null" => Target::Null,
        b"/dev/zero" => Target::Zero,
        b"/dev/random" | b"/dev/urandom" => Target::Random,
        _ => return None,
    })
}

/// An open file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open {
    target: Target,
    /// Where it was when it was opened.
    pub path: Arc<[u8]>,
    flags: i32,
    /// A byte's offset, or in a directory a name's index.
    position: u64,
    /// A directory's names, as they were when the first was read.
    names: Option<Arc<[Vec<u8>]>>,
}

impl Open {
    fn new(target: Target, path: &[u8], flags: i32) -> Open {
        Open { target, path: path.into(), flags, position: 0, names: None }
    }

    pub fn standard_streams() -> im::OrdMap<Fd, Open> {
        let streams = (0..).zip([libc::O_RDONLY, libc::O_WRONLY, libc::O_WRONLY]);
        streams
            .map(|(fd, flags)| (fd, Open::new(Target::Stream(fd), format!("/dev/fd/{fd}").as_bytes(), flags)))
            .collect()
    }
}

/// The permissions that opening with `flags` needs, and gives: 4 to read, 2 to write.
fn rights(flags: i32) -> u32 {
    match flags & libc::O_ACCMODE {
        libc::O_RDONLY => 0o4,
        libc::O_WRONLY => 0o2,
        _ => 0o6,
    }
}

impl SealedHost {
    pub(super) fn described(&self, fd: Fd) -> Result<&Open> {
        self.open.get(&fd).ok_or(Errno(libc::EBADF))
    }

    /// An open file that has one of the `rights`.
    fn entitled(&self, fd: Fd, right: u32) -> Result<Open> {
        Some(self.described(fd)?).filter(|open| rights(open.flags) & right != 0).cloned().ok_or(Errno(libc::EBADF))
    }

    pub(super) fn node_of(&self, fd: Fd) -> Result<Id> {
        if let Target::Node(id) = &self.described(fd)?.target { Ok(id.clone()) } else { Err(Errno(libc::EINVAL)) }
    }

    pub(super) fn keep(&mut self, open: Open) -> Fd {
        let fd = unused_descriptor(self.open.get_max().map(|(fd, _)| fd));
        self.open.insert(fd, open);
        fd
    }

    pub(super) fn open(&mut self, path: &[u8], flags: i32, mode: u32) -> Result<Fd> {
        let has = |flag| flags & flag == flag;
        if self.open.len() >= MOST_DESCRIPTORS {
            return Err(Errno(libc::EMFILE));
        }
        let exclusive = has(libc::O_CREAT | libc::O_EXCL);
        if let Some(target) = device(path).filter(|_| !exclusive && !has(libc::O_DIRECTORY)) {
            return Ok(self.keep(Open::new(target, path, flags)));
        }
        let place = self.files.walk(path, !has(libc::O_NOFOLLOW) && !exclusive)?;
        let target = match &place.file {
            None if !has(libc::O_CREAT) => return Err(Errno(libc::ENOENT)),
            _ if has(libc::O_CREAT) && path.ends_with(b"/") => return Err(Errno(libc::EISDIR)),
            Some((id, node)) if !exclusive => match node.body {
                Body::Link(_) => return Err(Errno(libc::ELOOP)),
                Body::Directory(_) if rights(flags) != 0o4 || has(libc::O_CREAT) => return Err(Errno(libc::EISDIR)),
                Body::File(_) | Body::Special if has(libc::O_DIRECTORY) => return Err(Errno(libc::ENOTDIR)),
                Body::Special => device(&place.path).ok_or(Errno(libc::EACCES))?,
                Body::File(_) | Body::Directory(_) => {
                    self.files.permit(&node.status, rights(flags))?;
                    if has(libc::O_TRUNC) {
                        self.files.truncate(id, 0)?;
                    }
                    Target::Node(id.clone())
                }
            },
            _ => Target::Node(self.files.create_at(
                &place,
                libc::S_IFREG | mode & 0o7777,
                Body::File(Contents::default()),
            )?),
        };
        Ok(self.keep(Open::new(target, &place.path, flags)))
    }

    /// How many of `count` mapped bytes from `offset` the file has. The rest must lie in its last page.
    fn backed(&mut self, fd: Fd, offset: u64, count: usize) -> Result<usize> {
        let size = self.status_of(fd)?.size;
        let is_mapped = offset + count as u64 <= size.next_multiple_of(crate::host::PAGE);
        if is_mapped { Ok(count.min(size.saturating_sub(offset) as usize)) } else { Err(Errno(libc::EFAULT)) }
    }

    pub(super) fn load(&mut self, fd: Fd, offset: u64, count: usize) -> Result<Vec<u8>> {
        let backed = self.backed(fd, offset, count)?;
        let mut bytes = self.read(fd, Some(offset), backed)?;
        bytes.resize(count, 0);
        Ok(bytes)
    }

    pub(super) fn store(&mut self, fd: Fd, offset: u64, bytes: &[u8]) -> Result<()> {
        match self.backed(fd, offset, bytes.len())? {
            0 => Ok(()),
            backed => self.write(fd, Some(offset), &bytes[..backed]),
        }
    }

    pub(super) fn close(&mut self, fd: Fd) -> Result<()> {
        if let Target::Node(id) = self.open.remove(&fd).ok_or(Errno(libc::EBADF))?.target {
            self.release(Some(id));
        }
        Ok(())
    }

    /// Frees a file that has lost a name or a descriptor, if that was its last.
    pub(super) fn release(&mut self, file: Option<Id>) {
        if let Some(id) = file
            && self.files.is_nameless(&id)
            && !self.open.values().any(|open| matches!(&open.target, Target::Node(other) if *other == id))
        {
            self.files.forget(&id);
        }
    }

    fn set_position(&mut self, fd: Fd, position: u64) {
        if let Some(open) = self.open.get_mut(&fd) {
            open.position = position;
        }
    }

    /// Reads at `offset`, or else at the position, which moves.
    pub(super) fn read(&mut self, fd: Fd, offset: Option<u64>, count: usize) -> Result<Vec<u8>> {
        let open = self.entitled(fd, 0o4)?;
        match open.target {
            Target::Stream(_) if offset.is_some() => Err(Errno(libc::ESPIPE)),
            Target::Stream(0) => self.input.read(count),
            Target::Stream(_) | Target::Null => Ok(Vec::new()),
            Target::Zero => Ok(vec![0; count]),
            Target::Random => Ok(self.entropy(count)),
            Target::Node(id) => {
                let bytes = self.files.read(&id, offset.unwrap_or(open.position), count)?;
                if offset.is_none() {
                    self.set_position(fd, open.position + bytes.len() as u64);
                }
                Ok(bytes)
            }
        }
    }

    /// Writes at `offset`, or else at the position, which moves. A file opened to append is written at its end.
    pub(super) fn write(&mut self, fd: Fd, offset: Option<u64>, bytes: &[u8]) -> Result<()> {
        let open = self.entitled(fd, 0o2)?;
        match open.target {
            Target::Stream(_) if offset.is_some() => Err(Errno(libc::ESPIPE)),
            Target::Stream(stream @ 1..) => self.capture(stream, bytes),
            Target::Stream(_) | Target::Null | Target::Zero | Target::Random => Ok(()),
            Target::Node(id) => {
                let appends = open.flags & libc::O_APPEND != 0;
                let start = if appends { self.files.node(&id)?.status.size } else { offset.unwrap_or(open.position) };
                self.files.write(&id, start, bytes)?;
                if offset.is_none() {
                    self.set_position(fd, start + bytes.len() as u64);
                }
                Ok(())
            }
        }
    }

    pub(super) fn seek(&mut self, fd: Fd, offset: i64, whence: Whence) -> Result<u64> {
        let open = self.described(fd)?;
        let base = match (&open.target, whence) {
            (Target::Stream(_), _) => return Err(Errno(libc::ESPIPE)),
            (Target::Null | Target::Zero | Target::Random, _) => return Ok(0),
            (Target::Node(_), Whence::Start) => 0,
            (Target::Node(_), Whence::Current) => open.position,
            (Target::Node(id), Whence::End) => self.files.node(id)?.status.size,
        };
        let position = (base as i64).checked_add(offset).and_then(|sum| u64::try_from(sum).ok());
        let position = position.ok_or(Errno(libc::EINVAL))?;
        self.set_position(fd, position);
        Ok(position)
    }

    pub(super) fn waiting(&self, fd: Fd) -> Result<u64> {
        match self.described(fd)?.target {
            Target::Stream(0) => self.input.waiting(),
            Target::Stream(_) => Ok(0),
            _ => Err(Errno(libc::ENOTTY)),
        }
    }

    pub(super) fn truncate(&mut self, fd: Fd, size: u64) -> Result<()> {
        if rights(self.described(fd)?.flags) & 0o2 == 0 || size > i64::MAX as u64 {
            return Err(Errno(libc::EINVAL));
        }
        self.files.truncate(&self.node_of(fd)?, size)
    }

    pub(super) fn status_of(&self, fd: Fd) -> Result<Status> {
        let of_mode = |mode| Status { mode, links: 1, user: self.files.process.user, ..Status::default() };
        Ok(match &self.described(fd)?.target {
            Target::Node(id) => self.files.node(id)?.status,
            Target::Stream(_) => of_mode(libc::S_IFIFO | 0o600),
            Target::Null | Target::Zero | Target::Random => of_mode(libc::S_IFCHR | 0o666),
        })
    }

    pub(super) fn next_name(&mut self, fd: Fd) -> Result<Option<Vec<u8>>> {
        let mut open = self.described(fd)?.clone();
        let names = match open.names {
            Some(names) => names,
            None => self.files.names(&self.node_of(fd)?)?.into(),
        };
        let name = names.get(open.position as usize).cloned();
        open.names = Some(names);
        open.position += 1;
        self.open.insert(fd, open);
        Ok(name)
    }
}
