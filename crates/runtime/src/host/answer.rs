//! What a host can answer.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Why a request failed: one of the platform's error numbers, such as `libc::ENOENT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errno(pub i32);

/// The C library's text for the error, which the JDK puts in its exceptions.
impl fmt::Display for Errno {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = std::io::Error::from_raw_os_error(self.0).to_string();
        f.write_str(text.split(" (os error").next().unwrap_or_default())
    }
}

impl std::error::Error for Errno {}

impl From<std::io::Error> for Errno {
    fn from(error: std::io::Error) -> Errno {
        Errno(error.raw_os_error().unwrap_or(libc::EINVAL))
    }
}

impl From<rustix::io::Errno> for Errno {
    fn from(error: rustix::io::Errno) -> Errno {
        Errno(error.raw_os_error())
    }
}

/// A moment in a file's history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Time {
    /// Whole seconds since 1970.
    pub seconds: i64,
    /// Further nanoseconds, less than a second.
    pub nanos: u32,
}

impl Time {
    /// The moment that is `count` units after 1970, where a second has `per_second` units.
    pub fn from_units(count: i64, per_second: i64) -> Time {
        let nanos = count.rem_euclid(per_second) * (1_000_000_000 / per_second);
        Time { seconds: count.div_euclid(per_second), nanos: nanos as u32 }
    }
}

/// What is known of a file, apart from its contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The kind (`S_IFMT` bits) and the permissions.
    pub mode: u32,
    /// The device that holds it.
    pub device: u64,
    /// Its number on that device.
    pub inode: u64,
    /// The device that it stands for, if it is one.
    pub special_device: u64,
    /// How many names it has.
    pub links: u32,
    /// Its owner.
    pub user: u32,
    /// Its group.
    pub group: u32,
    /// Its length in bytes.
    pub size: u64,
    /// When it was last read.
    pub accessed: Time,
    /// When its contents last changed.
    pub modified: Time,
    /// When its status last changed.
    pub changed: Time,
    /// When it was created, if the file system knows.
    pub born: Option<Time>,
}

impl Status {
    /// Whether the file is of a kind such as `libc::S_IFDIR`.
    pub fn is(&self, kind: u32) -> bool {
        self.mode & libc::S_IFMT == kind
    }
}

/// The size of a file system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Space {
    /// The bytes in a block, the unit of the next three.
    pub block_size: u64,
    /// All blocks.
    pub total: u64,
    /// Unused blocks.
    pub free: u64,
    /// Unused blocks that an ordinary user can have.
    pub available: u64,
    /// The most bytes that a name can have.
    pub longest_name: u64,
}

/// Who runs the program, and on what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The value of `user.name`.
    pub user_name: String,
    /// The value of `user.home`.
    pub user_home: String,
    /// The number of the user.
    pub user_id: u32,
    /// The number of the user's group.
    pub group_id: u32,
    /// The value of `os.name`.
    pub os_name: String,
    /// The value of `os.version`.
    pub os_version: String,
    /// The value of `os.arch`.
    pub os_arch: String,
    /// The name of the computer.
    pub host_name: String,
    /// The process's id.
    pub pid: u32,
    /// How many processors the process may use.
    pub processors: u32,
}

/// Unpacks the answer that a typed method expects.
pub(super) trait FromAnswer {
    /// Panics if the host gave the wrong kind of answer, which is a fault of that host.
    fn from_answer(answer: Answer) -> Self;
}

macro_rules! answers {
    ($($(#[$doc:meta])* $variant:ident($type:ty),)*) => {
        /// The outcome of a request.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Answer {
            /// The request failed.
            Failed(Errno),
            /// There is no such thing.
            Nothing,
            $($(#[$doc])* $variant($type),)*
        }

        $(impl From<$type> for Answer {
            fn from(value: $type) -> Answer {
                Answer::$variant(value)
            }
        }

        impl FromAnswer for $type {
            fn from_answer(answer: Answer) -> Self {
                match answer {
                    Answer::$variant(value) => value,
                    other => panic!("the host answered {other:?} where {} is due", stringify!($variant)),
                }
            }
        })*
    };
}

answers! {
    /// The request was carried out.
    Done(()),
    /// Yes or no.
    Truth(bool),
    /// A file descriptor, or an offset from UTC.
    Integer(i32),
    /// The number of a user, group or signal.
    Id(u32),
    /// A time, size or position.
    Number(u64),
    /// Data, a name or a path.
    Bytes(Vec<u8>),
    /// Names with their values.
    Pairs(Vec<(Vec<u8>, Vec<u8>)>),
    /// A file's status.
    Status(Status),
    /// A file system's size.
    Space(Space),
    /// Who runs the program.
    Facts(Facts),
}

impl<T: Into<Answer>, E: Into<Errno>> From<Result<T, E>> for Answer {
    fn from(result: Result<T, E>) -> Answer {
        result.map_or_else(|error| Answer::Failed(error.into()), Into::into)
    }
}

impl<T: FromAnswer> FromAnswer for Result<T, Errno> {
    fn from_answer(answer: Answer) -> Self {
        if let Answer::Failed(errno) = answer { Err(errno) } else { Ok(T::from_answer(answer)) }
    }
}

impl<T: Into<Answer>> From<Option<T>> for Answer {
    fn from(option: Option<T>) -> Answer {
        option.map_or(Answer::Nothing, Into::into)
    }
}

impl<T: FromAnswer> FromAnswer for Option<T> {
    fn from_answer(answer: Answer) -> Self {
        (answer != Answer::Nothing).then(|| T::from_answer(answer))
    }
}
