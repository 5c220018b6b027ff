//! `UnixNativeDispatcher`, which serves `java.nio.file` with one native for each system call.
//!
//! Where the C library would give out a pointer to an open directory, a descriptor stands in for it.

use crate::host::{self, Errno, Fd, Status, Time};
use crate::jdk::natives::table::Parameter;
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

const MICROS: i64 = 1_000_000;
const NANOS: i64 = 1_000_000_000;

pub(super) fn register(n: &mut Natives) {
    n.class("sun/nio/fs/UnixNativeDispatcher")
        .add("init", capabilities)
        .add("strerror", |_: &mut Call, errno: i32| Ok(Errno(errno).to_string().into_bytes()))
        .add("getcwd", |c: &mut Call| unix(c.host.working_directory()))
        .add("getpwuid", |c: &mut Call, id: i32| unix(c.host.user_name(id as u32).ok_or(Errno(libc::ENOENT))))
        .add("getgrgid", |c: &mut Call, id: i32| unix(c.host.group_name(id as u32).ok_or(Errno(libc::ENOENT))))
        .add("getpwnam0", |c: &mut Call, Text(name)| Ok(c.host.user_id(&name).map_or(-1, u32::cast_signed)))
        .add("getgrnam0", |c: &mut Call, Text(name)| Ok(c.host.group_id(&name).map_or(-1, u32::cast_signed)))
        .add("open0", |c: &mut Call, Text(path), flags: i32, mode: i32| {
            unix(super::open(c, &path, flags, mode as u32)?)
        })
        .add("openat0", |c: &mut Call, at: At, flags: i32, mode: i32| {
            let path = unix(at.path(c))?;
            unix(super::open(c, &path, flags, mode as u32)?)
        })
        .add("close0", |c: &mut Call, fd: Fd| unix(c.host.close(fd)))
        .add("dup", |c: &mut Call, fd: Fd| unix(c.host.duplicate(fd)))
        .add("read read0", |c: &mut Call, fd: Fd, address: i64, count: i32| {
            let bytes = unix(c.host.read(fd, count as usize))?;
            give(c, &bytes, address, count)
        })
        .add("write write0", |c: &mut Call, fd: Fd, address: i64, count: i32| {
            let bytes = c.memory().bytes(address as u64, count as usize)?;
            unix(c.host.write(fd, &bytes)).map(|()| count)
        });
    register_names(n);
    register_status(n);
    register_attributes(n);
    n.class("sun/nio/fs/UnixCopyFile").add("transfer", copy);
    n.class("sun/nio/fs/UnixFileSystem").add("bufferedCopy0", copy);
    n.class("sun/nio/fs/LinuxNativeDispatcher")
        .ignore("init")
        .constant("posix_fadvise", 0)
        .add("directCopy0", |c: &mut Call, to: Fd, from: Fd| copy(c, to, from).map(|()| 0));
}

/// Directories, and the names in them.
fn register_names(n: &mut Natives) {
    n.class("sun/nio/fs/UnixNativeDispatcher")
        .add("opendir0", |c: &mut Call, Text(path)| unix(c.host.open(&path, libc::O_DIRECTORY, 0)).map(i64::from))
        .add("fdopendir", |c: &mut Call, fd: Fd| {
            let is_directory = unix(c.host.status_of(fd))?.is(libc::S_IFDIR);
            unix(if is_directory { Ok(i64::from(fd)) } else { Err(Errno(libc::ENOTDIR)) })
        })
        .add("readdir readdir0", |c: &mut Call, directory: i64| unix(c.host.next_name(directory as Fd)))
        .add("closedir", |c: &mut Call, directory: i64| unix(c.host.close(directory as Fd)))
        .add("mkdir0", |c: &mut Call, Text(path), mode: i32| unix(c.host.make_directory(&path, mode as u32)))
        .add("rmdir0", |c: &mut Call, Text(path)| unix(c.host.remove_directory(&path)))
        .add("unlink0", |c: &mut Call, Text(path)| unix(c.host.unlink(&path)))
        .add("unlinkat0", |c: &mut Call, at: At, flags: i32| {
            let path = unix(at.path(c))?;
            unix(if flags & libc::AT_REMOVEDIR == 0 { c.host.unlink(&path) } else { c.host.remove_directory(&path) })
        })
        .add("rename0", |c: &mut Call, Text(from), Text(to)| unix(c.host.rename(&from, &to)))
        .add("renameat0", |c: &mut Call, from: At, to: At| {
            let (from, to) = (unix(from.path(c))?, unix(to.path(c))?);
            unix(c.host.rename(&from, &to))
        })
        .add("link0", |c: &mut Call, Text(existing), Text(path)| unix(c.host.link(&existing, &path)))
        .add("symlink0", |c: &mut Call, Text(target), Text(path)| unix(c.host.symlink(&target, &path)))
        .add("readlink0", |c: &mut Call, Text(path)| unix(c.host.read_link(&path)))
        .add("realpath0", |c: &mut Call, Text(path)| unix(c.host.real_path(&path)));
}

/// Reading and changing the status of files. From JDK 21 on, two of these return the error and do not throw it.
fn register_status(n: &mut Natives) {
    n.class("sun/nio/fs/UnixNativeDispatcher")
        .add("stat0(JLsun/nio/fs/UnixFileAttributes;)V", |c: &mut Call, Text(path), into: Ref| {
            unix(stat(c, &path, true, into))
        })
        .add("stat0", |c: &mut Call, Text(path), into: Ref| Ok(error_number(stat(c, &path, true, into))))
        .add("stat1", |c: &mut Call, Text(path)| Ok(c.host.status(&path, true).map_or(0, |status| status.mode as i32)))
        .add("lstat0", |c: &mut Call, Text(path), into: Ref| unix(stat(c, &path, false, into)))
        .add("fstat fstat0", |c: &mut Call, fd: Fd, into: Ref| {
            unix(c.host.status_of(fd)).map(|status| store(c, status, into))
        })
        .add("fstatat0", |c: &mut Call, at: At, flags: i32, into: Ref| {
            unix(at.path(c).and_then(|path| stat(c, &path, follows(flags), into)))
        })
        .add("statvfs0", |c: &mut Call, Text(path), into: Ref| {
            let it = unix(c.host.space(&path))?;
            let fields =
                [("f_frsize", it.block_size), ("f_blocks", it.total), ("f_bfree", it.free), ("f_bavail", it.available)];
            fields.into_iter().for_each(|(name, value)| c.set(into, name, value as i64));
            Ok(())
        })
        .add("access0(JI)V", |c: &mut Call, Text(path), wanted: i32| unix(c.host.access(&path, wanted as u32)))
        .add("access0", |c: &mut Call, Text(path), wanted: i32| Ok(error_number(c.host.access(&path, wanted as u32))))
        .add("exists0", |c: &mut Call, Text(path)| Ok(c.host.access(&path, 0).is_ok()))
        .add("chmod0", |c: &mut Call, Text(path), mode: i32| unix(c.host.set_mode(&path, mode as u32)))
        .add("fchmod fchmod0", |c: &mut Call, fd: Fd, mode: i32| {
            unix(c.host.path_of(fd).and_then(|path| c.host.set_mode(&path, mode as u32)))
        })
        .constant("fchmodatNoFollowSupported0", true)
        .add("fchmodat0", |c: &mut Call, at: At, mode: i32, flags: i32| {
            let path = unix(at.path(c))?;
            let is_link = unix(c.host.status(&path, follows(flags)))?.is(libc::S_IFLNK);
            unix(if is_link { Err(Errno(libc::ENOTSUP)) } else { c.host.set_mode(&path, mode as u32) })
        })
        .add("chown0", |c: &mut Call, Text(path), owner: (i32, i32)| set_owner(c, &path, true, owner))
        .add("lchown0", |c: &mut Call, Text(path), owner: (i32, i32)| set_owner(c, &path, false, owner))
        .add("fchown fchown0", |c: &mut Call, fd: Fd, owner: (i32, i32)| {
            let path = unix(c.host.path_of(fd))?;
            set_owner(c, &path, true, owner)
        })
        .add("utimes0", |c: &mut Call, Text(path), times: (i64, i64)| set_times(c, &path, true, times, MICROS))
        .add("lutimes0", |c: &mut Call, Text(path), times: (i64, i64)| set_times(c, &path, false, times, MICROS))
        .add("futimes futimes0", set_times_of::<MICROS>)
        .add("futimens futimens0", set_times_of::<NANOS>)
        .add("utimensat0", |c: &mut Call, at: At, times: (i64, i64), flags: i32| {
            let path = unix(at.path(c))?;
            set_times(c, &path, follows(flags), times, NANOS)
        });
}

/// Extended attributes.
fn register_attributes(n: &mut Natives) {
    n.class("sun/nio/fs/UnixNativeDispatcher")
        .add("flistxattr", |c: &mut Call, fd: Fd, address: i64, room: i32| {
            let names = unix(c.host.attributes(fd))?.into_iter().flat_map(|(name, _)| name.into_iter().chain([0]));
            give(c, &names.collect::<Vec<_>>(), address, room)
        })
        .add("fgetxattr0", |c: &mut Call, fd: Fd, Text(name), address: i64, room: i32| {
            let found = unix(c.host.attributes(fd))?.into_iter().find(|(key, _)| *key == name);
            give(c, &unix(found.ok_or(Errno(libc::ENODATA)))?.1, address, room)
        })
        .add("fsetxattr0", |c: &mut Call, fd: Fd, Text(name), address: i64, length: i32| {
            let value = c.memory().bytes(address as u64, length as usize)?;
            unix(c.host.set_attribute(fd, &name, Some(&value)))
        })
        .add("fremovexattr0", |c: &mut Call, fd: Fd, Text(name)| unix(c.host.set_attribute(fd, &name, None)));
}

/// Throws a failure as a `UnixException`, which the library then translates.
#[track_caller]
pub(super) fn unix<T>(result: host::Result<T>) -> Attempt<T> {
    match result {
        Ok(value) => Ok(value),
        Err(Errno(errno)) => {
            Exception { argument: Argument::Number(errno), ..Exception::new("sun/nio/fs/UnixException") }.raise()
        }
    }
}

fn error_number(result: host::Result<()>) -> i32 {
    result.err().map_or(0, |errno| errno.0)
}

/// A C string, passed by its address.
pub(super) struct Text(pub Vec<u8>);

impl Parameter for Text {
    fn kinds() -> Vec<Option<Kind>> {
        i64::kinds()
    }

    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Text> {
        Ok(Text(c.platform.memory.c_string(i64::take(c, rest)? as u64)?))
    }
}

/// An open directory, and a path that starts from it.
struct At(Fd, Text);

impl Parameter for At {
    fn kinds() -> Vec<Option<Kind>> {
        <(Fd, Text)>::kinds()
    }

    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<At> {
        Ok(At(Fd::take(c, rest)?, Text::take(c, rest)?))
    }
}

impl At {
    fn path(self, c: &mut Call) -> host::Result<Vec<u8>> {
        let At(directory, Text(path)) = self;
        if directory == libc::AT_FDCWD || path.starts_with(b"/") {
            return Ok(path);
        }
        Ok([&c.host.path_of(directory)?[..], b"/", &path].concat())
    }
}

fn follows(flags: i32) -> bool {
    flags & libc::AT_SYMLINK_NOFOLLOW == 0
}

/// Every optional system call is there. The class says which bit stands for which.
fn capabilities(c: &mut Call) -> Attempt<i32> {
    let names = ["OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", "XATTR", "BIRTHTIME"];
    let fields = names.iter().filter_map(|name| c.field_named(c.current_class(), &format!("SUPPORTS_{name}")));
    Ok(fields.filter_map(|field| i32::from_value(c.get_static(field))).sum())
}

/// Puts `bytes` at `address` and gives their number. With no room at all, only the number is wanted.
fn give(c: &mut Call, bytes: &[u8], address: i64, room: i32) -> Attempt<i32> {
    if room != 0 {
        let fitting = unix(Some(bytes).filter(|bytes| bytes.len() <= room as usize).ok_or(Errno(libc::ERANGE)))?;
        c.memory().write(address as u64, fitting)?;
    }
    Ok(bytes.len() as i32)
}

fn stat(c: &mut Call, path: &[u8], follow: bool, into: Ref) -> host::Result<()> {
    c.host.status(path, follow).map(|status| store(c, status, into))
}

/// Fills in a `UnixFileAttributes`.
fn store(c: &mut Call, it: Status, into: Ref) {
    for (name, value) in [("st_mode", it.mode), ("st_nlink", it.links), ("st_uid", it.user), ("st_gid", it.group)] {
        c.set(into, name, value as i32);
    }
    for (name, value) in
        [("st_ino", it.inode), ("st_dev", it.device), ("st_rdev", it.special_device), ("st_size", it.size)]
    {
        c.set(into, name, value as i64);
    }
    for (seconds, nanos, time) in [
        ("st_atime_sec", "st_atime_nsec", it.accessed),
        ("st_mtime_sec", "st_mtime_nsec", it.modified),
        ("st_ctime_sec", "st_ctime_nsec", it.changed),
        ("st_birthtime_sec", "st_birthtime_nsec", it.born.unwrap_or(it.modified)),
    ] {
        c.set(into, seconds, time.seconds);
        c.set(into, nanos, i64::from(time.nanos));
    }
    c.set(into, "birthtime_available", it.born.is_some());
}

/// An id of -1 leaves the user or the group as it is.
fn set_owner(c: &mut Call, path: &[u8], follow: bool, (user, group): (i32, i32)) -> Attempt<()> {
    let given = |id: i32| (id != -1).then_some(id as u32);
    unix(c.host.set_owner(path, follow, given(user), given(group)))
}

fn set_times(c: &mut Call, path: &[u8], follow: bool, times: (i64, i64), per_second: i64) -> Attempt<()> {
    unix(c.host.set_times(path, follow, Time::from_units(times.0, per_second), Time::from_units(times.1, per_second)))
}

fn set_times_of<const PER_SECOND: i64>(c: &mut Call, fd: Fd, times: (i64, i64)) -> Attempt<()> {
    let path = unix(c.host.path_of(fd))?;
    set_times(c, &path, true, times, PER_SECOND)
}

/// Copies the rest of one file to another.
fn copy(c: &mut Call, to: Fd, from: Fd) -> Attempt<()> {
    loop {
        match unix(c.host.read(from, 1 << 18))? {
            bytes if bytes.is_empty() => return Ok(()),
            bytes => unix(c.host.write(to, &bytes))?,
        }
    }
}
