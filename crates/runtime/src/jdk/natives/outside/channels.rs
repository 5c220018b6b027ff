//! `sun.nio.ch`: file channels with their mappings and locks, and pipes.

use super::pipes::{self, is_pipe};
use super::{PATIENCE, available, close, io, number};
use crate::host::{Fd, Lock, Whence};
use crate::jdk::memory::Backing;
use crate::jdk::natives::table::Parameter;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::machine::*;

// What `IOStatus` calls the outcomes that are not a number of bytes.
const EOF: i64 = -1;
const UNAVAILABLE: i64 = -2;
const INTERRUPTED: i64 = -3;
const UNSUPPORTED: i64 = -4;

pub(super) fn register(n: &mut Natives) {
    // JDK 21 moved these from the first class to the second.
    for class in ["sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/UnixFileDispatcherImpl"] {
        register_dispatcher(n, class);
        register_transfers(n, class);
    }
    // JDK 25 uses this one for pipes.
    register_transfers(n, "sun/nio/ch/SocketDispatcher");
    for class in ["sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/UnixDispatcher"] {
        // A thread that waits for the channel is also signalled, which is what makes it give up.
        n.class(class).ignore("init init0 preClose0").add("close0", |c: &mut Call, Descriptor(fd)| close(c, fd));
    }
    // Without a system call that copies between files, the library maps them or uses a buffer.
    n.class("sun/nio/ch/FileDispatcherImpl")
        .constant("transferTo0 transferFrom0", UNSUPPORTED)
        .constant("canTransferToFromOverlappedMap0", true);
    n.class("sun/nio/ch/FileChannelImpl")
        .constant("initIDs", crate::jdk::memory::PAGE as i64)
        .constant("maxDirectTransferSize0", i32::MAX)
        .constant("transferTo0", UNSUPPORTED)
        .add("map0", |c: &mut Call, this: Ref, mode: i32, range: (i64, i64), persistent: bool| {
            map(c, Descriptor(number(c, c.get(this, "fd"))), mode, range, persistent)
        })
        .add("unmap0", unmap);
    n.class("java/nio/MappedMemoryUtils")
        .ignore("registerNatives load0 unload0")
        .constant("isLoaded0", true)
        .add("force0", force_mapping);
    n.class("sun/nio/ch/FileKey")
        .ignore("initIDs")
        .add("init", |c: &mut Call, this: Ref, Descriptor(fd)| {
            let status = io(c.host.status_of(fd))?;
            c.set(this, "st_dev", status.device as i64);
            c.set(this, "st_ino", status.inode as i64);
            Ok(())
        })
        .add("init(Ljava/io/FileDescriptor;[J)V", |c: &mut Call, Descriptor(fd), NonNull(key)| {
            let status = io(c.host.status_of(fd))?;
            c.check_range(key, 0, 2)?;
            c.heap.set_component(key, 0, status.device as i64);
            c.heap.set_component(key, 1, status.inode as i64);
            Ok(())
        });
    n.class("sun/nio/ch/IOUtil")
        .ignore("initIDs")
        .constant("iovMax", 1024)
        .constant("writevMax", i64::from(i32::MAX))
        .constant("fdLimit", i32::MAX)
        .add("fdVal", |_: &mut Call, Descriptor(fd)| Ok(fd))
        .add("setfdVal", |c: &mut Call, NonNull(descriptor), fd: Fd| {
            c.set(descriptor, "fd", fd);
            Ok(())
        })
        .add("makePipe", |c: &mut Call, blocking: bool| {
            let (source, sink) = c.platform.outside.pipes.create(blocking);
            Ok(i64::from(source) << 32 | i64::from(sink))
        })
        .add("configureBlocking", |c: &mut Call, Descriptor(fd), blocking: bool| {
            io(c.platform.outside.pipes.set_blocking(fd, blocking))
        });
    n.class("sun/nio/ch/NativeThread")
        .ignore("init")
        .constant("supportPendingSignals0", false)
        .add("current current0", |c: &mut Call| Ok(native_thread(c)))
        .add("signal signal0", |c: &mut Call, thread: i64| {
            c.platform.outside.signalled.insert(thread);
            Ok(())
        });
}

fn register_transfers(n: &mut Natives, class: &'static str) {
    n.class(class)
        .add("read0", |c: &mut Call, Descriptor(fd), buffer: Buffer| read(c, fd, &[buffer]).map(|count| count as i32))
        .add("write0", |c: &mut Call, Descriptor(fd), buffer: Buffer| write(c, fd, &[buffer]).map(|count| count as i32))
        .add("readv0", |c: &mut Call, Descriptor(fd), list: (i64, i32)| {
            buffers(c, list).and_then(|all| read(c, fd, &all))
        })
        .add("writev0", |c: &mut Call, Descriptor(fd), list: (i64, i32)| {
            buffers(c, list).and_then(|all| write(c, fd, &all))
        });
}

fn register_dispatcher(n: &mut Natives, class: &'static str) {
    n.class(class)
        .add("pread0", |c: &mut Call, Descriptor(fd), buffer: Buffer, offset: i64| {
            let bytes = io(c.host.read_at(fd, offset as u64, buffer.length))?;
            scatter(c, &bytes, &[buffer]).map(|count| count as i32)
        })
        .add("pwrite0", |c: &mut Call, Descriptor(fd), buffer: Buffer, offset: i64| {
            let bytes = gather(c, &[buffer], usize::MAX)?;
            io(c.host.write_at(fd, offset as u64, &bytes)).map(|()| bytes.len() as i32)
        })
        .add("seek0", |c: &mut Call, Descriptor(fd), offset: i64| {
            let whence = if offset < 0 { Whence::Current } else { Whence::Start };
            Ok(io(c.host.seek(fd, offset.max(0), whence))? as i64)
        })
        .add("size0", |c: &mut Call, Descriptor(fd)| Ok(io(c.host.status_of(fd))?.size as i64))
        .add("available0", |c: &mut Call, Descriptor(fd)| Ok(available(c, fd).unwrap_or(0)))
        .add("isOther0", |c: &mut Call, Descriptor(fd)| {
            let status = io(c.host.status_of(fd))?;
            Ok(![libc::S_IFREG, libc::S_IFDIR, libc::S_IFLNK].into_iter().any(|kind| status.is(kind)))
        })
        .add("truncate0", |c: &mut Call, Descriptor(fd), size: i64| io(c.host.truncate(fd, size as u64)).map(|()| 0))
        .add("force0", |c: &mut Call, Descriptor(fd)| io(c.host.sync(fd)).map(|()| 0))
        .add("setDirect0", |c: &mut Call, Descriptor(fd)| {
            Ok(io(c.host.path_of(fd).and_then(|path| c.host.space(&path)))?.block_size as i32)
        })
        .add("lock0", lock)
        .add("release0", |c: &mut Call, Descriptor(fd), range: (i64, i64)| {
            set_lock(c, fd, range, Lock::Release).map(drop)
        })
        .add("closeIntFD", close)
        .constant("allocationGranularity0", crate::jdk::memory::PAGE as i64)
        .add("map0", map)
        .add("unmap0", unmap);
}

/// The number in a `FileDescriptor`.
struct Descriptor(Fd);

impl Parameter for Descriptor {
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Descriptor> {
        Ok(Descriptor(number(c, NonNull::take(c, rest)?.0)))
    }
}

/// Bytes outside the heap.
#[derive(Clone, Copy)]
pub(super) struct Buffer {
    pub address: u64,
    pub length: usize,
}

impl Parameter for Buffer {
    fn kinds() -> Vec<Option<Kind>> {
        <(i64, i32)>::kinds()
    }

    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Buffer> {
        Ok(Buffer { address: i64::take(c, rest)? as u64, length: i32::take(c, rest)?.max(0) as usize })
    }
}

/// The buffers in an array of `struct iovec`.
fn buffers(c: &mut Call, (address, count): (i64, i32)) -> Attempt<Vec<Buffer>> {
    let bytes = c.memory().bytes(address as u64, 16 * count as usize)?;
    let words: Vec<u64> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    Ok(words.as_chunks().0.iter().map(|&[address, length]| Buffer { address, length: length as usize }).collect())
}

/// Spreads what was read over the buffers, and gives its outcome.
fn scatter(c: &mut Call, bytes: &[u8], buffers: &[Buffer]) -> Attempt<i64> {
    let mut rest = bytes;
    for buffer in buffers {
        let part = rest.split_off(..buffer.length.min(rest.len())).unwrap_or_default();
        c.memory().write(buffer.address, part)?;
    }
    Ok(if bytes.is_empty() { EOF } else { bytes.len() as i64 })
}

/// The contents of the buffers, up to `most` bytes.
fn gather(c: &mut Call, buffers: &[Buffer], most: usize) -> Attempt<Vec<u8>> {
    let mut bytes = Vec::new();
    for buffer in buffers {
        bytes.extend(c.memory().bytes(buffer.address, buffer.length.min(most - bytes.len()))?);
    }
    Ok(bytes)
}

fn read(c: &mut Call, fd: Fd, buffers: &[Buffer]) -> Attempt<i64> {
    let room = buffers.iter().map(|buffer| buffer.length).sum();
    let bytes = match is_pipe(fd) {
        true => c.platform.outside.pipes.read(fd, room),
        false => io(c.host.ready(fd))?.then(|| c.host.read(fd, room)).transpose(),
    };
    match io(bytes)? {
        Some(bytes) => scatter(c, &bytes, buffers),
        None => wait(c, fd),
    }
}

fn write(c: &mut Call, fd: Fd, buffers: &[Buffer]) -> Attempt<i64> {
    if !is_pipe(fd) {
        let bytes = gather(c, buffers, usize::MAX)?;
        let count = io(c.host.write_some(fd, &bytes))?;
        return if count == 0 && !bytes.is_empty() { wait(c, fd) } else { Ok(count as i64) };
    }
    // A blocking write goes on until all is written. The stage counts what is done, and the rest follows it.
    let (mut skipped, done) = (c.stage() as usize, c.stage() as usize);
    let rest = buffers.iter().map(|buffer| {
        let past = skipped.min(buffer.length);
        skipped -= past;
        Buffer { address: buffer.address + past as u64, length: buffer.length - past }
    });
    let bytes = gather(c, &rest.collect::<Vec<_>>(), pipes::CAPACITY + 1)?;
    let count = io(c.platform.outside.pipes.write(fd, &bytes))?;
    c.set_stage((done + count) as u32);
    let outcome = if count < bytes.len() { wait(c, fd)? } else { 0 };
    Ok(if done + count > 0 { (done + count) as i64 } else { outcome })
}

/// What `NativeThread` knows the current thread by. It is never 0.
fn native_thread(c: &Call) -> i64 {
    i64::from(c.thread.id.0) + 1
}

/// Runs the native again later, unless the channel does not block or the thread was signalled to give up.
fn wait(c: &mut Call, fd: Fd) -> Attempt<i64> {
    let thread = native_thread(c);
    if !c.platform.outside.pipes.is_blocking(fd) {
        Ok(UNAVAILABLE)
    } else if c.platform.outside.signalled.remove(&thread).is_some() {
        Ok(INTERRUPTED)
    } else {
        c.retry_after(PATIENCE)
    }
}

/// Gives what `FileDispatcher` calls `LOCKED` (0), `NO_LOCK` (-1) or `INTERRUPTED` (2).
fn lock(c: &mut Call, Descriptor(fd): Descriptor, blocking: bool, range: (i64, i64), shared: bool) -> Attempt<i32> {
    match set_lock(c, fd, range, if shared { Lock::Shared } else { Lock::Exclusive })? {
        true => Ok(0),
        false if blocking => wait(c, fd).map(|_| 2),
        false => Ok(-1),
    }
}

fn set_lock(c: &mut Call, fd: Fd, (start, length): (i64, i64), lock: Lock) -> Attempt<bool> {
    io(c.host.lock(fd, start as u64, if length == i64::MAX { 0 } else { length as u64 }, lock))
}

/// A mapping outlives its channel, so it gets a descriptor of its own. Mode 1 writes the file, and 2 is private.
fn map(
    c: &mut Call,
    Descriptor(fd): Descriptor,
    mode: i32,
    (offset, size): (i64, i64),
    persistent: bool,
) -> Attempt<i64> {
    if persistent {
        return raise("java/io/IOException", "map with mode MAP_SYNC unsupported");
    }
    let fd = io(c.host.duplicate(fd))?;
    if let Err(errno) = c.host.map(fd, offset as u64, size as u64, mode == 1) {
        close(c, fd)?;
        return if errno.0 == libc::ENOMEM { raise(Fault::OutOfMemoryError, "Map failed") } else { io(Err(errno)) };
    }
    let backing = Backing::File { fd, offset: offset as u64, shared: mode != 2 };
    c.platform
        .memory
        .map(size as u64, backing)
        .map_or_else(|| raise(Fault::OutOfMemoryError, "Map failed"), |address| Ok(address as i64))
}

fn unmap(c: &mut Call, address: i64) -> Attempt<i32> {
    if let Backing::File { fd, .. } = c.platform.memory.free(address as u64)? {
        close(c, fd)?;
    }
    Ok(0)
}

fn force_mapping(c: &mut Call, _: Ref, address: i64) -> Attempt<()> {
    if let Backing::File { fd, .. } = c.platform.memory.backing(address as u64)? { io(c.host.sync(fd)) } else { Ok(()) }
}
