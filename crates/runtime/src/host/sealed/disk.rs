//! The disk as a run has first seen it, so that going over the run again gives the same past.

use crate::host::system::{self, as_path};
use crate::host::{Errno, Result, Status};
use bstr::{BString, ByteSlice};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

/// The unit in which files are kept. Most jars are one.
const BLOCK: u64 = 4 << 20;

/// The most bytes that are kept. Beyond them a file is read again, and must not have changed.
const CAPACITY: u64 = 256 << 20;

/// What a request gives that would mix two versions of a file or of the program.
pub const CHANGED: Errno = Errno(libc::ESTALE);

/// The real disk or, once it [keeps](Disk::keep) what it reads, one view of it for all clones.
#[derive(Clone, Debug, Default)]
pub struct Disk(Option<Arc<Mutex<Seen>>>);

/// It is the same disk, however much of it has been seen.
impl PartialEq for Disk {
    fn eq(&self, _: &Disk) -> bool {
        true
    }
}

/// All that a run has seen of the disk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Seen {
    files: BTreeMap<BString, Result<File>>,
    /// A time at which all the classes and jars among them were as they are kept, in seconds since 1970.
    checked: i64,
    /// A class or jar that is known to differ from what the run has read, although that is not kept.
    #[serde(skip)]
    pub outdated: Option<BString>,
    /// The file that the last refusal was for.
    #[serde(skip)]
    changed: BString,
    #[serde(skip)]
    size: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct File {
    status: Status,
    /// Where it leads, if it is a symbolic link.
    target: BString,
    /// The names in it, if it is a directory that has been listed.
    names: Option<Vec<Vec<u8>>>,
    /// The blocks that have been read, by number. Those beyond the [`CAPACITY`] are `None`.
    blocks: BTreeMap<u64, Option<BString>>,
}

/// A second ago, as the times of files lag behind the clock.
fn lately() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_secs() as i64 - 1)
}

fn is_code(path: &[u8]) -> bool {
    path.ends_with(b".class") || path.ends_with(b".jar")
}

fn read_block(path: &[u8], number: u64) -> Result<BString> {
    let (mut file, mut bytes) = (std::fs::File::open(as_path(path))?, Vec::new());
    file.seek(SeekFrom::Start(number * BLOCK))?;
    file.take(BLOCK).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

/// No handle is kept, so that the host stays plain data.
fn read_now(path: &[u8], offset: u64, count: usize) -> Result<Vec<u8>> {
    let file = std::fs::File::open(as_path(path))?;
    system::read_with(count, |buffer| rustix::io::pread(&file, buffer, offset))
}

impl File {
    fn look_at(path: &[u8]) -> Result<File> {
        let status = system::status(path, false)?;
        let target = if status.is(libc::S_IFLNK) { system::read_link(path)? } else { Vec::new() };
        Ok(File { status, target: target.into(), names: None, blocks: BTreeMap::new() })
    }

    /// Whether the file on disk is still this one, as far as this one has been seen.
    fn is_at(&self, path: &[u8]) -> bool {
        let stamp = |status: Status| (status.inode, status.modified, status.changed);
        let is_same =
            |(&number, kept): (&u64, &Option<BString>)| kept.is_some() && read_block(path, number).ok() == *kept;
        let now = system::status(path, false).ok().filter(|now| now.size == self.status.size);
        now.is_some_and(|now| stamp(now) == stamp(self.status) || self.blocks.iter().all(is_same))
    }
}

impl Seen {
    fn refuse<T>(&mut self, path: &[u8]) -> Result<T> {
        self.changed = path.into();
        Err(CHANGED)
    }

    fn file(&mut self, path: &[u8]) -> Result<&mut File> {
        if !self.files.contains_key(path.as_bstr()) {
            let file = File::look_at(path);
            if is_code(path) {
                self.check_version(path)?;
            }
            self.files.insert(path.into(), file);
        }
        self.files.get_mut(path.as_bstr()).map_or(Err(CHANGED), |file| file.as_mut().map_err(|errno| *errno))
    }

    /// A class or jar that has been written or removed since the run began belongs to another build of the program,
    /// unless all that the run has read of the program is still there.
    fn check_version(&mut self, path: &[u8]) -> Result<()> {
        let nearest = as_path(path).ancestors().find_map(|place| place.symlink_metadata().ok());
        if nearest.is_none_or(|found| system::status_from(found).changed.seconds < self.checked) {
            return Ok(());
        }
        let (now, mut code) = (lately(), self.files.iter().filter(|(path, _)| is_code(path)));
        let is_stale = |path: &[u8], file: &File| !file.blocks.is_empty() && !file.is_at(path);
        let stale = code.find(|(path, file)| file.as_ref().is_ok_and(|file| is_stale(path, file)));
        match stale.map(|(path, _)| path).or(self.outdated.as_ref()).cloned() {
            Some(other) => self.refuse(&other),
            None => {
                self.checked = now;
                Ok(())
            }
        }
    }

    /// Reads within one block.
    fn read(&mut self, path: &[u8], offset: u64, count: usize) -> Result<Vec<u8>> {
        let (number, start) = (offset / BLOCK, (offset % BLOCK) as usize);
        let part = |block: &[u8]| block.get(start..block.len().min(start + count)).unwrap_or_default().to_vec();
        let file = self.file(path)?;
        match file.blocks.get(&number) {
            Some(Some(block)) => return Ok(part(block)),
            _ if !file.is_at(path) => return self.refuse(path),
            Some(None) => return read_now(path, offset, count),
            None if is_code(path) => self.check_version(path)?,
            None => {}
        }
        let (block, files) = (read_block(path, number)?, self.files.values().flatten());
        let size = self
            .size
            .get_or_insert_with(|| files.flat_map(|it| it.blocks.values().flatten()).map(|it| it.len() as u64).sum());
        *size += block.len() as u64;
        let (bytes, fits) = (part(&block), *size <= CAPACITY);
        self.file(path)?.blocks.insert(number, fits.then_some(block));
        Ok(bytes)
    }
}

impl Disk {
    /// From now on keeps what is read, starting with `seen`.
    pub fn keep(&mut self, seen: Option<Seen>) {
        if self.0.is_none() || seen.is_some() {
            self.0 = Some(Arc::new(Mutex::new(seen.unwrap_or_else(|| Seen { checked: lately(), ..Seen::default() }))));
        }
    }

    pub fn seen(&self) -> Option<MutexGuard<'_, Seen>> {
        self.0.as_ref().map(|seen| seen.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The file whose change has made a request fail with [`CHANGED`].
    pub fn changed(&self) -> Option<String> {
        self.seen().map(|seen| seen.changed.to_string()).filter(|path| !path.is_empty())
    }

    /// The regular files that have been read.
    pub fn files_read(&self) -> Vec<std::path::PathBuf> {
        let read = |seen: MutexGuard<Seen>| {
            let files = seen.files.iter().filter(|(_, file)| file.as_ref().is_ok_and(|file| !file.blocks.is_empty()));
            files.map(|(path, _)| as_path(path).to_owned()).collect()
        };
        self.seen().map(read).unwrap_or_default()
    }

    /// The status of a file, and where it leads if it is a symbolic link.
    pub fn status(&self, path: &[u8]) -> Result<(Status, Vec<u8>)> {
        match self.seen() {
            Some(mut seen) => seen.file(path).map(|file| (file.status, file.target.to_vec())),
            None => File::look_at(path).map(|file| (file.status, file.target.into())),
        }
    }

    /// The names in a directory, in the order in which the disk lists them.
    pub fn names(&self, path: &[u8]) -> Result<Vec<Vec<u8>>> {
        let Some(mut seen) = self.seen() else { return system::names(path) };
        let file = seen.file(path)?;
        let names = file.names.take().map_or_else(|| system::names(path), Ok)?;
        Ok(file.names.insert(names).clone())
    }

    /// `count` bytes of a file, or fewer at its end.
    pub fn read(&self, path: &[u8], offset: u64, count: usize) -> Result<Vec<u8>> {
        let Some(mut seen) = self.seen() else { return read_now(path, offset, count) };
        let mut bytes = Vec::new();
        loop {
            let at = offset + bytes.len() as u64;
            let wanted = (count - bytes.len()).min((BLOCK - at % BLOCK) as usize);
            let part = seen.read(path, at, wanted)?;
            bytes.extend(&part);
            if part.len() < wanted || bytes.len() == count {
                return Ok(bytes);
            }
        }
    }
}
