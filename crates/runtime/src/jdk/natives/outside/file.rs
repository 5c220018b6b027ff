//! `UnixFileSystem`, which serves `java.io.File`. Most of its methods report a failure only as `false` or 0.

use super::io;
use crate::host::system::as_path;
use crate::host::{self, Errno, Host, Status, Time};
use crate::jdk::natives::table::Parameter;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::machine::*;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, PathBuf};

pub(super) fn register(n: &mut Natives) {
    n.class("java/io/UnixFileSystem")
        .ignore("initIDs")
        .add("canonicalize0", canonicalize)
        .add("getBooleanAttributes0", |c: &mut Call, _: Ref, File(path)| {
            let bits = |it: Status| 1 | i32::from(it.is(libc::S_IFREG)) << 1 | i32::from(it.is(libc::S_IFDIR)) << 2;
            Ok(c.host.status(&path, true).map_or(0, bits))
        })
        .add("checkAccess checkAccess0", |c: &mut Call, _: Ref, File(path), wanted: i32| {
            Ok(c.host.access(&path, wanted as u32).is_ok())
        })
        .add("getLength getLength0", |c: &mut Call, _: Ref, File(path)| {
            Ok(c.host.status(&path, true).map_or(0, |status| status.size as i64))
        })
        .add("getLastModifiedTime getLastModifiedTime0", |c: &mut Call, _: Ref, File(path)| {
            let millis =
                |time: Time| time.seconds.saturating_mul(1000).saturating_add(i64::from(time.nanos / 1_000_000));
            Ok(c.host.status(&path, true).map_or(0, |status| millis(status.modified)))
        })
        .add("setLastModifiedTime setLastModifiedTime0", |c: &mut Call, _: Ref, File(path), millis: i64| {
            let (status, time) = (c.host.status(&path, true), Time::from_units(millis, 1000));
            Ok(status.and_then(|status| c.host.set_times(&path, true, status.accessed, time)).is_ok())
        })
        .add("setPermission setPermission0", set_permission)
        .add("setReadOnly setReadOnly0", |c: &mut Call, this: Ref, file: File| {
            set_permission(c, this, file, 0o2, false, false)
        })
        .add("createFileExclusively createFileExclusively0", create_exclusively)
        .add("createDirectory createDirectory0", |c: &mut Call, _: Ref, File(path)| {
            Ok(c.host.make_directory(&path, 0o777).is_ok())
        })
        .add("delete0", |c: &mut Call, _: Ref, File(path)| {
            Ok(c.host.unlink(&path).is_ok() || c.host.remove_directory(&path).is_ok())
        })
        .add("rename0", |c: &mut Call, _: Ref, File(from), File(to)| Ok(c.host.rename(&from, &to).is_ok()))
        .add("list list0", |c: &mut Call, _: Ref, File(path)| match c.host.list(&path) {
            Ok(names) => c.new_strings(&names.iter().map(|name| String::from_utf8_lossy(name)).collect::<Vec<_>>()),
            Err(_) => Ok(Ref::NULL),
        })
        .add("getSpace getSpace0", |c: &mut Call, _: Ref, File(path), which: i32| {
            let bytes = |it: host::Space| Some(it.block_size * [it.total, it.free, it.available].get(which as usize)?);
            Ok(c.host.space(&path).ok().and_then(bytes).unwrap_or(0) as i64)
        })
        .add("getNameMax0", |c: &mut Call, _: Ref, path: Ref| {
            let path = if path.is_null() { String::new() } else { c.string(path) };
            Ok(c.host.space(path.as_bytes()).map_or(255, |space| space.longest_name as i64))
        });
}

/// The path in a `java.io.File`.
struct File(Vec<u8>);

impl Parameter for File {
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<File> {
        let path = c.string(c.get(NonNull::take(c, rest)?.0, "path"));
        // From JDK 25 on, the empty path is the working directory.
        Ok(File(if path.is_empty() && c.jdk.feature >= 25 { ".".into() } else { path.into() }))
    }
}

fn set_permission(c: &mut Call, _: Ref, File(path): File, access: i32, grant: bool, owner_only: bool) -> Attempt<bool> {
    let bits = access as u32 * if owner_only { 0o100 } else { 0o111 };
    let mode = c.host.status(&path, true).map(|status| if grant { status.mode | bits } else { status.mode & !bits });
    Ok(mode.and_then(|mode| c.host.set_mode(&path, mode)).is_ok())
}

fn create_exclusively(c: &mut Call, _: Ref, path: String) -> Attempt<bool> {
    match c.host.open(path.as_bytes(), libc::O_RDWR | libc::O_CREAT | libc::O_EXCL, 0o666) {
        Err(errno) if errno == Errno(libc::EEXIST) || path == "/" => Ok(false),
        opened => io(c.host.close(io(opened)?)).map(|()| true),
    }
}

fn canonicalize(c: &mut Call, _: Ref, path: String) -> Attempt<String> {
    Ok(io(canonical(c.host, path.as_bytes()))?.to_string_lossy().into_owned())
}

/// Resolves the longest start of the path that exists. In the rest, `.` and `..` are taken at face value.
fn canonical(host: &mut dyn Host, path: &[u8]) -> host::Result<PathBuf> {
    let parts: Vec<Component> = as_path(path).components().collect();
    for length in (1..=parts.len()).rev() {
        let start: PathBuf = parts[..length].iter().collect();
        let mut resolved = match host.real_path(start.as_os_str().as_bytes()) {
            Ok(resolved) => as_path(&resolved).to_owned(),
            Err(errno) if length == parts.len() || [libc::ENOENT, libc::ENOTDIR, libc::EACCES].contains(&errno.0) => {
                continue;
            }
            Err(errno) => return Err(errno),
        };
        for part in &parts[length..] {
            match part {
                Component::ParentDir => _ = resolved.pop(),
                _ => resolved.push(part),
            }
        }
        return Ok(resolved);
    }
    Ok(as_path(path).to_owned())
}
