//! What a program can ask of its host.
//!
//! File requests mean what the POSIX calls of the same purpose mean, with the platform's flags, modes and error
//! numbers, since the JDK's own classes pass those through.

use super::answer::FromAnswer;
use super::{Facts, Fd, Host, Result, Space, Status, Time};
use serde::{Deserialize, Serialize};

/// What the offset of a seek counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whence {
    /// The start of the file.
    Start,
    /// The present position.
    Current,
    /// The end of the file.
    End,
}

/// What to do with a range of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lock {
    /// Lock it against writers.
    Shared,
    /// Lock it against all others.
    Exclusive,
    /// Unlock it.
    Release,
}

/// What happens when a signal comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// What the system does, which is mostly to end the process.
    Default,
    /// Nothing.
    Ignore,
    /// It is kept for `take_signal`.
    Catch,
}

/// Declares each request once: as a variant of [`Request`], and as a typed method of `dyn Host`.
macro_rules! requests {
    ($($(#[$doc:meta])* $variant:ident: $method:ident($($field:ident: $type:ty),*) -> $answer:ty;)*) => {
        /// One thing that a program wants from the world. The method of `dyn Host` with the same name says what.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Request<'a> {
            $($(#[$doc])* $variant($(#[serde(bound(deserialize = "'de: 'a"))] $type),*),)*
        }

        impl<'a> dyn Host + '_ {
            $($(#[$doc])*
            pub fn $method(&mut self, $($field: $type),*) -> $answer {
                FromAnswer::from_answer(self.perform(Request::$variant($($field),*)))
            })*
        }
    };
}

requests! {
    /// Nanoseconds on a clock that never runs backwards, when the machine has made `steps` steps in all.
    Now: now(steps: u64) -> u64;
    /// Nanoseconds since 1970.
    WallClock: wall_clock(steps: u64) -> u64;
    /// Lets time pass until `now` reaches `deadline`, or a caught signal comes.
    IdleUntil: idle_until(steps: u64, deadline: u64) -> ();
    /// The seconds by which local time is ahead of UTC at a reading of the wall clock.
    UtcOffset: utc_offset(wall_clock: u64) -> i32;
    /// So many random bytes.
    Entropy: entropy(count: usize) -> Vec<u8>;

    /// The names and values of all environment variables.
    Environment: environment() -> Vec<(Vec<u8>, Vec<u8>)>;
    /// The directory that relative paths start from.
    WorkingDirectory: working_directory() -> Result<Vec<u8>>;
    /// Who runs the program, and on what.
    Facts: facts() -> Facts;
    /// The name of the user with this id.
    UserName: user_name(id: u32) -> Option<Vec<u8>>;
    /// The name of the group with this id.
    GroupName: group_name(id: u32) -> Option<Vec<u8>>;
    /// The id of the user with this name.
    UserId: user_id(name: &'a [u8]) -> Option<u32>;
    /// The id of the group with this name.
    GroupId: group_id(name: &'a [u8]) -> Option<u32>;
    /// Sets what happens to a signal. A second `SIGINT` or `SIGTERM` before the first is taken ends the process.
    HandleSignal: handle_signal(number: i32, handling: Handling) -> ();
    /// Whether a signal is ignored.
    IgnoresSignal: ignores_signal(number: i32) -> bool;
    /// A caught signal that has not been taken yet.
    TakeSignal: take_signal() -> Option<i32>;
    /// Waits until there is a signal to take. False if none can ever come.
    AwaitSignal: await_signal() -> bool;

    /// Opens a file or directory with `O_` flags; `mode` is for a file that this creates. A named pipe gives `EAGAIN`
    /// until its other end is open too.
    Open: open(path: &'a [u8], flags: i32, mode: u32) -> Result<Fd>;
    /// Gives up a descriptor.
    Close: close(fd: Fd) -> Result<()>;
    /// Another descriptor for the same file.
    Duplicate: duplicate(fd: Fd) -> Result<Fd>;
    /// Whether `read` would answer at once. While it would not, other threads can run.
    Ready: ready(fd: Fd) -> Result<bool>;
    /// Up to `count` bytes from the present position; none at the end.
    Read: read(fd: Fd, count: usize) -> Result<Vec<u8>>;
    /// Up to `count` bytes from `offset`. The position stays.
    ReadAt: read_at(fd: Fd, offset: u64, count: usize) -> Result<Vec<u8>>;
    /// Writes all of `bytes` at the present position.
    Write: write(fd: Fd, bytes: &'a [u8]) -> Result<()>;
    /// Writes as many of `bytes` as fit without waiting for a named pipe's reader, and says how many.
    WriteSome: write_some(fd: Fd, bytes: &'a [u8]) -> Result<u64>;
    /// Prepares for `load` and `store` on `size` bytes from `offset`, the start of a page, until `fd` is closed.
    Map: map(fd: Fd, offset: u64, size: u64, writable: bool) -> Result<()>;
    /// Bytes of a mapped file. Its last page is filled up with zeros, and a page beyond that gives `EFAULT`.
    Load: load(fd: Fd, offset: u64, count: usize) -> Result<Vec<u8>>;
    /// Changes bytes of a mapped file, which never makes it longer. It fails as `load` does.
    Store: store(fd: Fd, offset: u64, bytes: &'a [u8]) -> Result<()>;
    /// Writes all of `bytes` at `offset`. The position stays.
    WriteAt: write_at(fd: Fd, offset: u64, bytes: &'a [u8]) -> Result<()>;
    /// Moves the position, and gives the new one.
    Seek: seek(fd: Fd, offset: i64, whence: Whence) -> Result<u64>;
    /// How many bytes wait in a pipe or terminal.
    Waiting: waiting(fd: Fd) -> Result<u64>;
    /// Cuts or extends a file to `size` bytes.
    Truncate: truncate(fd: Fd, size: u64) -> Result<()>;
    /// Returns when what was written is stored.
    Sync: sync(fd: Fd) -> Result<()>;
    /// The status of an open file.
    StatusOf: status_of(fd: Fd) -> Result<Status>;
    /// A path that leads to an open file.
    PathOf: path_of(fd: Fd) -> Result<Vec<u8>>;
    /// The next name in an open directory, `.` and `..` left out.
    NextName: next_name(fd: Fd) -> Result<Option<Vec<u8>>>;
    /// Locks or unlocks `length` bytes (0: to the end) without waiting. False if another process is in the way.
    Lock: lock(fd: Fd, start: u64, length: u64, lock: Lock) -> Result<bool>;
    /// The names and values of a file's extended attributes.
    Attributes: attributes(fd: Fd) -> Result<Vec<(Vec<u8>, Vec<u8>)>>;
    /// Sets an extended attribute, or removes it if there is no value.
    SetAttribute: set_attribute(fd: Fd, name: &'a [u8], value: Option<&'a [u8]>) -> Result<()>;
    /// Whether a descriptor is a terminal.
    IsTerminal: is_terminal(fd: Fd) -> bool;
    /// Turns the echo of the terminal on standard input on or off, and says whether it was on.
    SetEcho: set_echo(on: bool) -> Result<bool>;

    /// The status of a file; of a symbolic link itself unless `follow`.
    Status: status(path: &'a [u8], follow: bool) -> Result<Status>;
    /// Fails unless the file can be read (4), written (2) and executed (1), as far as `wanted` asks.
    Access: access(path: &'a [u8], wanted: u32) -> Result<()>;
    /// The absolute path without links, `.` and `..`.
    RealPath: real_path(path: &'a [u8]) -> Result<Vec<u8>>;
    /// The target of a symbolic link.
    ReadLink: read_link(path: &'a [u8]) -> Result<Vec<u8>>;
    /// Creates a directory.
    MakeDirectory: make_directory(path: &'a [u8], mode: u32) -> Result<()>;
    /// Removes an empty directory.
    RemoveDirectory: remove_directory(path: &'a [u8]) -> Result<()>;
    /// Removes a name of anything but a directory.
    Unlink: unlink(path: &'a [u8]) -> Result<()>;
    /// Moves a file or directory, replacing what is at `to`.
    Rename: rename(from: &'a [u8], to: &'a [u8]) -> Result<()>;
    /// Gives an existing file a further name.
    Link: link(existing: &'a [u8], path: &'a [u8]) -> Result<()>;
    /// Creates a symbolic link.
    Symlink: symlink(target: &'a [u8], path: &'a [u8]) -> Result<()>;
    /// Sets the permission bits.
    SetMode: set_mode(path: &'a [u8], mode: u32) -> Result<()>;
    /// Sets the owner and the group, where given.
    SetOwner: set_owner(path: &'a [u8], follow: bool, user: Option<u32>, group: Option<u32>) -> Result<()>;
    /// Sets the times of last access and last modification.
    SetTimes: set_times(path: &'a [u8], follow: bool, accessed: Time, modified: Time) -> Result<()>;
    /// The size of the file system that holds a file.
    Space: space(path: &'a [u8]) -> Result<Space>;

    /// The encoding of the locale that the environment names, unless some part of that locale is not installed.
    LocaleEncoding: locale_encoding() -> Option<Vec<u8>>;
}
