//! Questions to the operating system that change nothing, and so serve both hosts.

use super::{Facts, Result, Status, Time};
use std::ffi::OsStr;
use std::fs::Metadata;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use uzers::os::unix::UserExt;

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

pub fn path_bytes(path: PathBuf) -> Vec<u8> {
    path.into_os_string().into_vec()
}

pub fn environment() -> Vec<(Vec<u8>, Vec<u8>)> {
    std::env::vars_os().map(|(name, value)| (name.into_vec(), value.into_vec())).collect()
}

pub fn facts() -> Facts {
    let text = |name: &OsStr| name.to_string_lossy().into_owned();
    let user = uzers::get_user_by_uid(uzers::get_current_uid());
    let system = rustix::system::uname();
    Facts {
        user_name: user.as_ref().map_or("?".into(), |user| text(user.name())),
        user_home: user
            .map(|user| user.home_dir().into())
            .or_else(|| std::env::var_os("HOME"))
            .map_or("?".into(), |home| text(&home)),
        user_id: uzers::get_current_uid(),
        group_id: uzers::get_current_gid(),
        os_name: system.sysname().to_string_lossy().into_owned(),
        os_version: system.release().to_string_lossy().into_owned(),
        os_arch: std::env::consts::ARCH.replace("x86_64", "amd64"),
        host_name: system.nodename().to_string_lossy().into_owned(),
        pid: std::process::id(),
        processors: std::thread::available_parallelism().map_or(1, |count| count.get() as u32),
    }
}

pub fn utc_offset(wall_clock: u64) -> i32 {
    // SAFETY: zeros are a valid `tm`, and the call writes only to it.
    unsafe {
        let mut local = std::mem::zeroed();
        libc::localtime_r(&((wall_clock / 1_000_000_000) as libc::time_t), &mut local);
        local.tm_gmtoff as i32
    }
}

pub fn locale_encoding() -> Option<Vec<u8>> {
    // SAFETY: the locale is checked for null, and its text is copied before it is freed.
    unsafe {
        let locale = libc::newlocale(libc::LC_ALL_MASK, c"".as_ptr(), std::ptr::null_mut());
        (!locale.is_null()).then(|| {
            let encoding = std::ffi::CStr::from_ptr(libc::nl_langinfo_l(libc::CODESET, locale)).to_bytes().to_vec();
            libc::freelocale(locale);
            encoding
        })
    }
}

pub fn user_name(id: u32) -> Option<Vec<u8>> {
    Some(uzers::get_user_by_uid(id)?.name().as_bytes().to_vec())
}

pub fn group_name(id: u32) -> Option<Vec<u8>> {
    Some(uzers::get_group_by_gid(id)?.name().as_bytes().to_vec())
}

pub fn user_id(name: &[u8]) -> Option<u32> {
    Some(uzers::get_user_by_name(OsStr::from_bytes(name))?.uid())
}

pub fn group_id(name: &[u8]) -> Option<u32> {
    Some(uzers::get_group_by_name(OsStr::from_bytes(name))?.gid())
}

pub fn status(path: &[u8], follow: bool) -> Result<Status> {
    Ok(status_from(if follow { as_path(path).metadata() } else { as_path(path).symlink_metadata() }?))
}

pub fn status_from(file: Metadata) -> Status {
    let time = |seconds, nanos| Time { seconds, nanos: nanos as u32 };
    let born = file.created().ok().and_then(|born| born.duration_since(std::time::UNIX_EPOCH).ok());
    Status {
        mode: file.mode(),
        device: file.dev(),
        inode: file.ino(),
        special_device: file.rdev(),
        links: file.nlink() as u32,
        user: file.uid(),
        group: file.gid(),
        size: file.size(),
        accessed: time(file.atime(), file.atime_nsec()),
        modified: time(file.mtime(), file.mtime_nsec()),
        changed: time(file.ctime(), file.ctime_nsec()),
        born: born.map(|age| time(age.as_secs() as i64, age.subsec_nanos().into())),
    }
}

pub fn read_link(path: &[u8]) -> Result<Vec<u8>> {
    Ok(path_bytes(as_path(path).read_link()?))
}

/// The names in a directory, in the order in which the disk lists them.
pub fn names(path: &[u8]) -> Result<Vec<Vec<u8>>> {
    as_path(path).read_dir()?.map(|entry| Ok(entry?.file_name().into_vec())).collect()
}

/// Up to `count` bytes that one call of `read` puts in a buffer.
pub fn read_with(count: usize, mut read: impl FnMut(&mut [u8]) -> rustix::io::Result<usize>) -> Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    let length = rustix::io::retry_on_intr(|| read(&mut bytes))?;
    bytes.truncate(length);
    Ok(bytes)
}
