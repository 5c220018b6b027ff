//! A file system that shows the disk, with all changes kept in memory.
//!
//! A file on disk is known by its path there, wherever the program moves it. It takes up no memory until it changes.

use super::contents::{Contents, PAGE};
use super::disk::Disk;
use crate::host::{Errno, Result, Status, Time, system};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most bytes that changed files can take up. Beyond it the disk seems full.
pub const CAPACITY: u64 = 2 << 30;

/// The permissions that new files never get.
const UMASK: u32 = 0o022;

/// The numbers of new files start here, above those on any disk.
const FIRST_INODE: u64 = 1 << 62;

/// Which file is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Id {
    /// The one at this path on disk, which has no link in it.
    Disk(Arc<[u8]>),
    /// One that the program created.
    New(u64),
}

/// A file of any kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub status: Status,
    pub body: Body,
    /// Extended attributes. Those on disk are not seen.
    pub attributes: Vec<(Vec<u8>, Vec<u8>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    File(Contents),
    /// The names that were added or, with no file, removed.
    Directory(#[serde(with = "super::pairs")] im::OrdMap<Vec<u8>, Option<Id>>),
    Link(Vec<u8>),
    /// A device, pipe or socket on disk.
    Special,
}

/// Who the program runs as, and where.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Process {
    pub user: u32,
    /// The first is the group of new files.
    pub groups: Vec<u32>,
    pub directory: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlay {
    /// The files that are new or changed.
    #[serde(with = "super::pairs")]
    nodes: im::OrdMap<Id, Node>,
    created: u64,
    /// The bytes that they take up.
    pub used: u64,
    /// The time that changes are stamped with: the clock's last reading.
    pub now: Time,
    pub process: Arc<Process>,
    #[serde(skip)]
    pub disk: Disk,
}

impl Overlay {
    pub fn new(now: Time) -> Overlay {
        let others = rustix::process::getgroups().unwrap_or_default().into_iter().map(|group| group.as_raw());
        let process = Process {
            user: uzers::get_effective_uid(),
            groups: std::iter::once(uzers::get_effective_gid()).chain(others).collect(),
            directory: std::env::current_dir().map_or_else(|_| b"/".to_vec(), system::path_bytes),
        };
        Overlay {
            nodes: im::OrdMap::new(),
            created: 0,
            used: 0,
            now,
            process: Arc::new(process),
            disk: Disk::default(),
        }
    }

    pub fn node(&self, id: &Id) -> Result<Node> {
        match (self.nodes.get(id), id) {
            (Some(node), _) => Ok(node.clone()),
            (None, Id::Disk(path)) => disk_node(&self.disk, path),
            (None, Id::New(_)) => Err(Errno(libc::ENOENT)),
        }
    }

    /// Applies `change` to a file, which from then on is in memory.
    pub fn change<T>(&mut self, id: &Id, change: impl FnOnce(&mut Node) -> Result<T>) -> Result<T> {
        let mut node = self.nodes.remove(id).map_or_else(|| self.node(id), Ok)?;
        self.used -= node.footprint();
        let result = change(&mut node);
        node.status.changed = self.now;
        self.used += node.footprint();
        self.nodes.insert(id.clone(), node);
        result
    }

    /// Creates a file that has no name yet. `mode` has its kind and permissions.
    pub fn create(&mut self, mode: u32, body: Body, device: u64) -> Result<Id> {
        self.reserve(PAGE)?;
        self.created += 1;
        let (mask, size) = match &body {
            Body::Link(target) => (0, target.len() as u64),
            Body::Directory(_) => (UMASK, PAGE),
            _ => (UMASK, 0),
        };
        let status = Status {
            mode: mode & !mask,
            device,
            inode: FIRST_INODE + self.created,
            special_device: 0,
            links: if matches!(body, Body::Directory(_)) { 2 } else { 1 },
            user: self.process.user,
            group: self.process.groups.first().copied().unwrap_or_default(),
            size,
            accessed: self.now,
            modified: self.now,
            changed: self.now,
            born: Some(self.now),
        };
        self.nodes.insert(Id::New(self.created), Node { status, body, attributes: Vec::new() });
        Ok(Id::New(self.created))
    }

    /// The files that are new or changed.
    pub fn changed(&self) -> impl Iterator<Item = (&Id, &Node)> {
        self.nodes.iter()
    }

    pub fn is_nameless(&self, id: &Id) -> bool {
        self.nodes.get(id).is_some_and(|node| node.status.links == 0)
    }

    /// Frees a file that has neither a name nor a descriptor any more.
    pub fn forget(&mut self, id: &Id) {
        self.used -= self.nodes.remove(id).map_or(0, |node| node.footprint());
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        if self.used + PAGE * self.nodes.len() as u64 + bytes > CAPACITY { Err(Errno(libc::ENOSPC)) } else { Ok(()) }
    }

    pub fn read(&self, id: &Id, offset: u64, count: usize) -> Result<Vec<u8>> {
        let node = match (self.nodes.get(id), id) {
            // Its stated size may be wrong, as in `/proc`.
            (None, Id::Disk(path)) => return self.disk.read(path, offset, count),
            (node, _) => node.ok_or(Errno(libc::ENOENT))?,
        };
        let Body::File(contents) = &node.body else { return Err(Errno(libc::EISDIR)) };
        contents.read(&self.disk, offset, count.min(node.status.size.saturating_sub(offset) as usize))
    }

    pub fn write(&mut self, id: &Id, offset: u64, bytes: &[u8]) -> Result<()> {
        let end =
            offset.checked_add(bytes.len() as u64).filter(|&end| end <= i64::MAX as u64).ok_or(Errno(libc::EFBIG))?;
        self.reserve(bytes.len() as u64)?;
        let disk = self.disk.clone();
        self.change_contents(id, |contents, size| {
            contents.write(&disk, offset, bytes)?;
            Ok(if bytes.is_empty() { size } else { size.max(end) })
        })
    }

    pub fn truncate(&mut self, id: &Id, size: u64) -> Result<()> {
        self.change_contents(id, |contents, _| {
            contents.truncate(size);
            Ok(size)
        })
    }

    /// Applies a `change` that is given the old size and gives the new one.
    fn change_contents(&mut self, id: &Id, change: impl FnOnce(&mut Contents, u64) -> Result<u64>) -> Result<()> {
        let now = self.now;
        self.change(id, |node| {
            let Body::File(contents) = &mut node.body else { return Err(Errno(libc::EINVAL)) };
            node.status.size = change(contents, node.status.size)?;
            node.status.modified = now;
            Ok(())
        })
    }

    /// The names in a directory: those on disk in the disk's order, then the added ones, sorted.
    pub fn names(&self, id: &Id) -> Result<Vec<Vec<u8>>> {
        let Body::Directory(changes) = self.node(id)?.body else { return Err(Errno(libc::ENOTDIR)) };
        let mut names = if let Id::Disk(path) = id { self.disk.names(path)? } else { Vec::new() };
        names.retain(|name| !changes.contains_key(name));
        names.extend(changes.iter().filter(|(_, id)| id.is_some()).map(|(name, _)| name.clone()));
        Ok(names)
    }

    /// The file that has `name` in a directory.
    pub fn child(&self, (id, directory): &(Id, Node), name: &[u8]) -> Result<Option<(Id, Node)>> {
        let Body::Directory(changes) = &directory.body else { return Err(Errno(libc::ENOTDIR)) };
        let child = match (changes.get(name), id) {
            (Some(Some(child)), _) => child.clone(),
            (None, Id::Disk(path)) => Id::Disk([path.strip_suffix(b"/").unwrap_or(path), b"/", name].concat().into()),
            _ => return Ok(None),
        };
        match self.node(&child) {
            Err(Errno(libc::ENOENT)) => Ok(None),
            node => Ok(Some((child, node?))),
        }
    }

    /// Makes `name` in a directory lead to `file`, or to nothing.
    pub fn set_child(&mut self, directory: &Id, name: &[u8], file: Option<Id>) -> Result<()> {
        let now = self.now;
        self.change(directory, |node| {
            let Body::Directory(changes) = &mut node.body else { return Err(Errno(libc::ENOTDIR)) };
            match (file, directory) {
                (None, Id::New(_)) => changes.remove(name),
                (file, _) => changes.insert(name.to_vec(), file),
            };
            node.status.modified = now;
            Ok(())
        })
    }

    pub fn set_attribute(&mut self, id: &Id, name: &[u8], value: Option<&[u8]>) -> Result<()> {
        self.reserve(value.map_or(0, <[u8]>::len) as u64)?;
        self.change(id, |node| {
            let existed = node.attributes.extract_if(.., |(key, _)| key == name).count() > 0;
            node.attributes.extend(value.map(|value| (name.to_vec(), value.to_vec())));
            if existed || value.is_some() { Ok(()) } else { Err(Errno(libc::ENODATA)) }
        })
    }

    /// Fails unless the permission bits let the user read (4), write (2) and execute (1), as far as `wanted` asks.
    pub fn permit(&self, status: &Status, wanted: u32) -> Result<()> {
        let granted = match self.process.user {
            0 => 0o6 | u32::from(status.is(libc::S_IFDIR) || status.mode & 0o111 != 0),
            user if user == status.user => status.mode >> 6,
            _ if self.process.groups.contains(&status.group) => status.mode >> 3,
            _ => status.mode,
        };
        if granted & wanted == wanted { Ok(()) } else { Err(Errno(libc::EACCES)) }
    }
}

impl Node {
    fn footprint(&self) -> u64 {
        let attributes = self.attributes.iter().map(|(_, value)| value.len() as u64).sum::<u64>();
        attributes + if let Body::File(contents) = &self.body { contents.footprint() } else { 0 }
    }
}

fn disk_node(disk: &Disk, path: &Arc<[u8]>) -> Result<Node> {
    let (status, target) = disk.status(path)?;
    let body = match status.mode & libc::S_IFMT {
        libc::S_IFREG => Body::File(Contents::on_disk(path.clone(), status.size)),
        libc::S_IFDIR => Body::Directory(im::OrdMap::new()),
        libc::S_IFLNK => Body::Link(target),
        _ => Body::Special,
    };
    // Reading a file moves its time of access, which would make a second run differ from the first.
    Ok(Node { status: Status { accessed: status.modified, ..status }, body, attributes: Vec::new() })
}
