//! Paths in the overlay, and the requests that take one.

use super::contents::{Contents, PAGE};
use super::overlay::{Body, CAPACITY, Id, Node, Overlay};
use crate::host::{Errno, Result, Space, Status};

/// Linux's limits on the links in a path, the bytes in a name and the bytes in a path.
const MOST_LINKS: usize = 40;
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 4095;

/// Where a path leads: a name in a directory, which may be unused.
pub struct Place {
    /// The absolute path, without links.
    pub path: Vec<u8>,
    directory: (Id, Node),
    name: Vec<u8>,
    pub file: Option<(Id, Node)>,
}

impl Place {
    fn existing(&self) -> Result<&(Id, Node)> {
        self.file.as_ref().ok_or(Errno(libc::ENOENT))
    }
}

/// The names in a path, last first.
fn names_of(path: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let trailing_slash = path.ends_with(b"/").then(Vec::new);
    trailing_slash
        .into_iter()
        .chain(path.rsplit(|&byte| byte == b'/').filter(|name| !name.is_empty()).map(<[u8]>::to_vec))
}

fn refuse_if(condition: bool, errno: i32) -> Result<()> {
    if condition { Err(Errno(errno)) } else { Ok(()) }
}

impl Overlay {
    /// Walks a path from the root. A link at its end is followed only if `follow`.
    pub fn walk(&self, path: &[u8], follow: bool) -> Result<Place> {
        refuse_if(path.is_empty(), libc::ENOENT)?;
        refuse_if(path.len() > LONGEST_PATH, libc::ENAMETOOLONG)?;
        let mut pending: Vec<_> = names_of(path).collect();
        if !path.starts_with(b"/") {
            pending.extend(names_of(&self.process.directory));
        }
        let root = Id::Disk(b"/"[..].into());
        let root = (root.clone(), self.node(&root)?);
        let mut trail: Vec<(Vec<u8>, (Id, Node))> = Vec::new();
        let (mut links, mut unused) = (0, None);
        while let Some(name) = pending.pop() {
            let here = trail.last().map_or(&root, |(_, file)| file);
            refuse_if(!here.1.status.is(libc::S_IFDIR), libc::ENOTDIR)?;
            refuse_if(name.len() > LONGEST_NAME, libc::ENAMETOOLONG)?;
            self.permit(&here.1.status, u32::from(!name.is_empty()))?;
            match &name[..] {
                b"" | b"." => {}
                b".." => drop(trail.pop()),
                _ => match self.child(here, &name)? {
                    Some((_, Node { body: Body::Link(target), .. })) if follow || !pending.is_empty() => {
                        links += 1;
                        refuse_if(links > MOST_LINKS, libc::ELOOP)?;
                        if target.starts_with(b"/") {
                            trail.clear();
                        }
                        pending.extend(names_of(&target));
                    }
                    Some(file) => trail.push((name, file)),
                    None => {
                        refuse_if(pending.drain(..).any(|name| !name.is_empty()), libc::ENOENT)?;
                        unused = Some(name);
                    }
                },
            }
        }
        let (name, file) = match unused {
            Some(name) => (name, None),
            None => trail.pop().map_or_else(|| (Vec::new(), Some(root.clone())), |(name, file)| (name, Some(file))),
        };
        let path = trail.iter().map(|(name, _)| name).chain([&name]).flat_map(|name| [b"/", &name[..]].concat());
        Ok(Place { path: path.collect(), directory: trail.pop().map_or(root, |(_, file)| file), name, file })
    }

    pub fn find(&self, path: &[u8], follow: bool) -> Result<(Id, Node)> {
        self.walk(path, follow)?.file.ok_or(Errno(libc::ENOENT))
    }

    pub fn access(&self, path: &[u8], wanted: u32) -> Result<()> {
        self.permit(&self.find(path, true)?.1.status, wanted)
    }

    pub fn real_path(&self, path: &[u8]) -> Result<Vec<u8>> {
        let place = self.walk(path, true)?;
        place.existing()?;
        Ok(place.path)
    }

    pub fn read_link(&self, path: &[u8]) -> Result<Vec<u8>> {
        if let Body::Link(target) = self.find(path, false)?.1.body { Ok(target) } else { Err(Errno(libc::EINVAL)) }
    }

    pub fn space(&self, path: &[u8]) -> Result<Space> {
        self.find(path, true)?;
        let free = CAPACITY.saturating_sub(self.used) / PAGE;
        Ok(Space { block_size: PAGE, total: CAPACITY / PAGE, free, available: free, longest_name: LONGEST_NAME as u64 })
    }

    /// Creates a file at an unused place, if the user may.
    pub fn create_at(&mut self, place: &Place, mode: u32, body: Body) -> Result<Id> {
        refuse_if(place.file.is_some(), libc::EEXIST)?;
        self.permit_change(place)?;
        self.put(place, mode, body)
    }

    fn put(&mut self, place: &Place, mode: u32, body: Body) -> Result<Id> {
        let id = self.create(mode, body, place.directory.1.status.device)?;
        self.set_child(&place.directory.0, &place.name, Some(id.clone()))?;
        Ok(id)
    }

    fn permit_change(&self, place: &Place) -> Result<()> {
        refuse_if(place.name.is_empty(), libc::EBUSY)?;
        self.permit(&place.directory.1.status, 0o2)
    }

    /// Adds a file and the directories that lead to it, whatever the permissions.
    pub fn add_file(&mut self, path: &[u8], bytes: &[u8]) -> Result<()> {
        for end in (1..path.len()).filter(|&end| path[end] == b'/') {
            let place = self.walk(&path[..end], true)?;
            if place.file.is_none() {
                self.put(&place, libc::S_IFDIR | 0o777, Body::Directory(im::OrdMap::new()))?;
            }
        }
        let place = self.walk(path, true)?;
        let id = self.put(&place, libc::S_IFREG | 0o666, Body::File(Contents::default()))?;
        self.write(&id, 0, bytes)
    }

    pub fn make_directory(&mut self, path: &[u8], mode: u32) -> Result<()> {
        let place = self.walk(path, false)?;
        self.create_at(&place, libc::S_IFDIR | mode & 0o1777, Body::Directory(im::OrdMap::new())).map(drop)
    }

    pub fn symlink(&mut self, target: &[u8], path: &[u8]) -> Result<()> {
        refuse_if(target.is_empty(), libc::ENOENT)?;
        let place = self.walk(path, false)?;
        self.create_at(&place, libc::S_IFLNK | 0o777, Body::Link(target.to_vec())).map(drop)
    }

    pub fn link(&mut self, existing: &[u8], path: &[u8]) -> Result<()> {
        let ((id, node), place) = (self.find(existing, false)?, self.walk(path, false)?);
        refuse_if(place.file.is_some(), libc::EEXIST)?;
        self.permit_change(&place)?;
        refuse_if(node.status.is(libc::S_IFDIR), libc::EPERM)?;
        self.set_links(&id, node.status.links + 1)?;
        self.set_child(&place.directory.0, &place.name, Some(id))
    }

    fn set_links(&mut self, id: &Id, links: u32) -> Result<()> {
        self.change(id, |node| {
            node.status.links = links;
            Ok(())
        })
    }

    /// Removes an empty directory if `directory`, and else a name of anything but a directory. Gives the file.
    pub fn remove(&mut self, path: &[u8], directory: bool) -> Result<Option<Id>> {
        let place = self.walk(path, false)?;
        place.existing()?;
        refuse_if(directory && (path == b"." || path.ends_with(b"/.")), libc::EINVAL)?;
        self.vacate(&place, directory)
    }

    fn vacate(&mut self, place: &Place, directory: bool) -> Result<Option<Id>> {
        self.permit_change(place)?;
        let Some((id, node)) = &place.file else { return Ok(None) };
        refuse_if(node.status.is(libc::S_IFDIR) != directory, if directory { libc::ENOTDIR } else { libc::EISDIR })?;
        refuse_if(directory && !self.names(id)?.is_empty(), libc::ENOTEMPTY)?;
        self.set_links(id, if directory { 0 } else { node.status.links.saturating_sub(1) })?;
        self.set_child(&place.directory.0, &place.name, None)?;
        Ok(Some(id.clone()))
    }

    /// Moves a file, and gives the one that it replaced.
    pub fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<Option<Id>> {
        let (from, to) = (self.walk(from, false)?, self.walk(to, false)?);
        let (id, node) = from.existing()?;
        if to.file.as_ref().is_some_and(|(other, _)| other == id) {
            return Ok(None);
        }
        let within = |inner: &Place, outer: &Place| inner.path.starts_with(&[&outer.path[..], b"/"].concat());
        refuse_if(within(&to, &from), libc::EINVAL)?;
        refuse_if(within(&from, &to), libc::ENOTEMPTY)?;
        self.permit_change(&from)?;
        let replaced = self.vacate(&to, node.status.is(libc::S_IFDIR))?;
        self.set_child(&from.directory.0, &from.name, None)?;
        self.set_child(&to.directory.0, &to.name, Some(id.clone()))?;
        Ok(replaced)
    }

    /// Changes what only a file's owner may change.
    pub fn set_status(&mut self, path: &[u8], follow: bool, change: impl FnOnce(&mut Status)) -> Result<()> {
        let (id, node) = self.find(path, follow)?;
        refuse_if(![0, node.status.user].contains(&self.process.user), libc::EPERM)?;
        self.change(&id, |node| {
            change(&mut node.status);
            Ok(())
        })
    }

    pub fn set_owner(&mut self, path: &[u8], follow: bool, user: Option<u32>, group: Option<u32>) -> Result<()> {
        let foreign = user.is_some_and(|user| user != self.process.user)
            || group.is_some_and(|group| !self.process.groups.contains(&group));
        refuse_if(foreign && self.process.user != 0, libc::EPERM)?;
        self.set_status(path, follow, |status| {
            (status.user, status.group) = (user.unwrap_or(status.user), group.unwrap_or(status.group));
        })
    }
}
