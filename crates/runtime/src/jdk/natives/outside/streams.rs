//! `FileInputStream`, `FileOutputStream`, `RandomAccessFile` and their `FileDescriptor`s.

use super::{PATIENCE, available, close, io, number};
use crate::host::{Errno, Fd, Whence};
use crate::jdk::natives::table::Parameter;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("java/io/FileDescriptor")
        .ignore("initIDs")
        .constant("getHandle", -1_i64)
        .constant("getAppend", false)
        .add("sync sync0", |c: &mut Call, this: Ref| {
            let fd = number(c, this);
            c.host.sync(fd).or_else(|_| raise("java/io/SyncFailedException", "sync failed"))
        })
        .add("close0", |c: &mut Call, this: Ref| {
            let fd = number(c, this);
            c.set(this, "fd", -1);
            close(c, fd)
        });
    n.class("java/io/FileCleanable").add("cleanupClose0", close);
    n.class("java/io/FileInputStream")
        .ignore("initIDs")
        .add("open0", |c: &mut Call, this: Ref, path: String| open(c, this, &path, libc::O_RDONLY))
        .add("read0", read_byte)
        .add("readBytes", read_bytes)
        .add("length0", length)
        .add("position0", position)
        .add("skip0", |c: &mut Call, Open(fd), count: i64| io(c.host.seek(fd, count, Whence::Current)).map(|_| count))
        .add("available0", |c: &mut Call, Open(fd)| io(available(c, fd)))
        .add("isRegularFile0", |c: &mut Call, Open(fd)| Ok(c.host.status_of(fd).is_ok_and(|it| it.is(libc::S_IFREG))));
    n.class("java/io/FileOutputStream")
        .ignore("initIDs")
        .add("open0", |c: &mut Call, this: Ref, path: String, append: bool| {
            open(c, this, &path, libc::O_WRONLY | libc::O_CREAT | if append { libc::O_APPEND } else { libc::O_TRUNC })
        })
        .add("write", write_byte)
        .add("writeBytes", write_bytes);
    n.class("java/io/RandomAccessFile")
        .ignore("initIDs")
        .add("open0", open_for_random_access)
        .add("read0", read_byte)
        .add("readBytes readBytes0", read_bytes)
        .add("write0", write_byte)
        .add("writeBytes writeBytes0", write_bytes)
        .add("length length0", length)
        .add("getFilePointer", position)
        .add("seek0", |c: &mut Call, Open(fd), place: i64| io(c.host.seek(fd, place, Whence::Start)).map(drop))
        .add("setLength setLength0", set_length);
}

/// The descriptor of a stream, which must not have been closed.
struct Open(Fd);

impl Open {
    fn of(c: &Call, stream: Ref) -> Attempt<Open> {
        let fd = number(c, c.get(stream, "fd"));
        if fd == -1 { raise("java/io/IOException", "Stream Closed") } else { Ok(Open(fd)) }
    }
}

impl Parameter for Open {
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Open> {
        Open::of(c, Ref::take(c, rest)?)
    }
}

fn open(c: &mut Call, stream: Ref, path: &str, flags: i32) -> Attempt<()> {
    let opened = super::open(c, path.as_bytes(), flags, 0o666)?.and_then(|fd| match c.host.status_of(fd) {
        Ok(status) if status.is(libc::S_IFDIR) => c.host.close(fd).and(Err(Errno(libc::EISDIR))),
        _ => Ok(fd),
    });
    let fd = opened.or_else(|errno| raise("java/io/FileNotFoundException", format!("{path} ({errno})")))?;
    let descriptor = c.get(stream, "fd");
    c.set(descriptor, "fd", fd);
    c.set(descriptor, "append", flags & libc::O_APPEND != 0);
    Ok(())
}

/// The bits of `mode` are the class's own: 2 to write, 4 and 8 to write through.
fn open_for_random_access(c: &mut Call, this: Ref, path: String, mode: i32) -> Attempt<()> {
    let meanings = [(2, libc::O_RDWR | libc::O_CREAT), (4, libc::O_SYNC), (8, libc::O_DSYNC)];
    open(c, this, &path, meanings.iter().filter(|(bit, _)| mode & bit != 0).fold(0, |all, (_, flags)| all | flags))
}

/// While there is nothing to read, other threads run.
fn read(c: &mut Call, Open(fd): Open, count: usize) -> Attempt<Vec<u8>> {
    if io(c.host.ready(fd))? { io(c.host.read(fd, count)) } else { c.retry_after(PATIENCE) }
}

fn read_byte(c: &mut Call, stream: Open) -> Attempt<i32> {
    Ok(read(c, stream, 1)?.first().map_or(-1, |&byte| byte.into()))
}

fn read_bytes(c: &mut Call, this: Ref, NonNull(array): NonNull, offset: i32, count: i32) -> Attempt<i32> {
    c.check_range(array, offset, count)?;
    if count == 0 {
        return Ok(0);
    }
    let bytes = read(c, Open::of(c, this)?, count as usize)?;
    c.heap.write(array, HEADER + offset as usize, &bytes);
    Ok(if bytes.is_empty() { -1 } else { bytes.len() as i32 })
}

/// While a pipe is full, other threads run. The stage counts the bytes that are written.
fn write(c: &mut Call, Open(fd): Open, rest: &[u8]) -> Attempt<()> {
    let mut done = 0;
    while done < rest.len() {
        match io(c.host.write_some(fd, &rest[done..]))? {
            0 => break,
            count => done += count as usize,
        }
    }
    if done == rest.len() {
        return Ok(());
    }
    c.m.set_stage(c.m.stage() + done as u32);
    c.retry_after(PATIENCE)
}

fn write_byte(c: &mut Call, stream: Open, byte: i32) -> Attempt<()> {
    write(c, stream, &[byte as u8])
}

fn write_bytes(c: &mut Call, this: Ref, NonNull(array): NonNull, offset: i32, count: i32) -> Attempt<()> {
    let done = c.stage() as i32;
    let bytes = c.byte_range(array, offset + done, count - done)?;
    if bytes.is_empty() {
        return Ok(());
    }
    write(c, Open::of(c, this)?, &bytes)
}

fn length(c: &mut Call, Open(fd): Open) -> Attempt<i64> {
    Ok(io(c.host.status_of(fd))?.size as i64)
}

fn position(c: &mut Call, Open(fd): Open) -> Attempt<i64> {
    Ok(io(c.host.seek(fd, 0, Whence::Current))? as i64)
}

/// A position beyond the new end moves back to it.
fn set_length(c: &mut Call, Open(fd): Open, length: i64) -> Attempt<()> {
    let position = position(c, Open(fd))?;
    io(c.host.truncate(fd, length as u64))?;
    io(c.host.seek(fd, position.min(length), Whence::Start)).map(drop)
}
