//! The host that is a value.

mod changes;
mod contents;
mod descriptors;
mod disk;
mod input;
mod overlay;
mod paths;

use super::{Answer, Errno, Facts, Fd, Host, Request, Result, Time, system};
use descriptors::Open;
pub use disk::Seen;
use input::Input;
use overlay::Overlay;
use serde::{Deserialize, Serialize};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

/// What the wall clock shows at the start: 2026-01-01T00:00:00Z, in nanoseconds since 1970.
const EPOCH: u64 = 1_767_225_600_000_000_000;

/// The nanoseconds that a step takes.
pub(super) const STEP: u64 = 10;

/// The nanoseconds that reading a clock takes, so that no two readings are equal.
const READING: u64 = 100;

/// The id of every sealed process.
const PID: u32 = 1000;

/// The most bytes of standard output and error that are kept. Further writes fail as on a full disk.
const OUTPUT_LIMIT: u64 = 256 << 20;

/// How the clocks of a sealed host go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// What the wall clock shows at the start, in nanoseconds since 1970.
    pub start: u64,
    /// How long a step takes.
    pub picoseconds: u64,
}

impl Clock {
    /// The nanoseconds that so many steps take.
    fn after(self, steps: u64) -> u64 {
        (u128::from(steps) * u128::from(self.picoseconds) / 1000).try_into().unwrap_or(u64::MAX)
    }
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { start: EPOCH, picoseconds: STEP * 1000 }
    }
}

/// One write to standard output or error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    /// 1 for standard output, 2 for standard error.
    pub fd: Fd,
    /// What was written.
    pub bytes: Arc<[u8]>,
}

/// A host that gives the same answers on every run and changes nothing outside itself.
///
/// It reads the real disk and environment, and keeps what is written in memory. Its clock counts steps, and its
/// randomness comes from a seed. It is plain data: a clone costs a few reference counts and goes its own way, so a
/// state and its host together can be kept, gone back to, compared and saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealedHost {
    /// The nanoseconds that have passed apart from steps.
    skipped: u64,
    /// The state of the random generator.
    random: u64,
    input: Input,
    output: im::Vector<Output>,
    output_size: u64,
    open: im::OrdMap<Fd, Open>,
    files: Overlay,
    clock: Clock,
    /// Whether a request has just met a file that has changed.
    #[serde(skip)]
    has_refused: bool,
}

impl SealedHost {
    /// A host in this process's working directory, with empty standard input.
    pub fn new(seed: u64) -> SealedHost {
        SealedHost {
            skipped: 0,
            random: seed,
            input: Input::given(Vec::new()),
            output: im::Vector::new(),
            output_size: 0,
            has_refused: false,
            open: Open::standard_streams(),
            files: Overlay::new(Time::from_units(EPOCH as i64, 1_000_000_000)),
            clock: Clock::default(),
        }
    }

    /// Makes `bytes` the program's standard input.
    pub fn with_stdin(self, bytes: impl Into<Vec<u8>>) -> SealedHost {
        SealedHost { input: Input::given(bytes.into()), ..self }
    }

    /// Makes this process's standard input the program's.
    ///
    /// It is read only when the program asks, and only once: all clones share what has come, each at its own position.
    pub fn with_live_stdin(self) -> SealedHost {
        SealedHost { input: Input::live(), ..self }
    }

    /// Makes [live](Self::with_live_stdin) input come from [`give_input`](Self::give_input), for this host and all its
    /// clones. A read while the host [lacks input](Self::lacks_input) ends the input.
    pub fn await_input(&self) {
        self.input.await_lines();
    }

    /// Whether all input has been read, and more is awaited.
    pub fn lacks_input(&self) -> bool {
        self.input.is_lacking()
    }

    /// Adds a line to the input, or with `None` ends it. False if no input is awaited.
    pub fn give_input(&self, line: Option<&str>) -> bool {
        self.input.give(line)
    }

    /// Makes this host read the input of `other`, a later state of the same run that was saved apart from it.
    pub fn share_input(&mut self, other: &SealedHost) {
        self.input.share(&other.input);
    }

    /// Sets the clocks.
    pub fn with_clock(mut self, clock: Clock) -> SealedHost {
        self.files.now = Time::from_units(clock.start.min(i64::MAX as u64) as i64, 1_000_000_000);
        SealedHost { clock, ..self }
    }

    /// From now on keeps what it reads from the disk, for itself and all later clones. A file then stays as it was first
    /// seen, and a request that would mix two versions of a file or of the program's classes is [refused](Host::refusal).
    pub fn keep_files(&mut self) {
        self.files.disk.keep(None);
    }

    /// What has been kept.
    pub fn kept_files(&self) -> Option<Seen> {
        self.files.disk.seen().map(|seen| seen.clone())
    }

    /// Goes on from what another host has kept, together with `other`.
    pub fn restore_files(&mut self, seen: Seen, other: &mut SealedHost) {
        self.files.disk.keep(Some(seen));
        other.files.disk = self.files.disk.clone();
    }

    /// The files that have been read since they are kept.
    pub fn files_read(&self) -> Vec<std::path::PathBuf> {
        self.files.disk.files_read()
    }

    /// Adds or replaces a file that exists only in this host, with the directories that lead to it.
    pub fn add_file(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        self.files.add_file(path.as_ref().as_os_str().as_bytes(), bytes)
    }

    /// All that the program has written to standard output.
    pub fn stdout(&self) -> Vec<u8> {
        self.written_to(1)
    }

    /// All that the program has written to standard error.
    pub fn stderr(&self) -> Vec<u8> {
        self.written_to(2)
    }

    /// How many writes to standard output and error there have been.
    pub fn output_count(&self) -> usize {
        self.output.len()
    }

    /// The writes to standard output and error in their order, without the first `start`.
    pub fn output_from(&self, start: usize) -> impl Iterator<Item = &Output> {
        (start..self.output.len()).map(|index| &self.output[index])
    }

    /// Takes the writes so far out of the host, for a caller that passes them on and never goes back.
    pub fn take_output(&mut self) -> impl Iterator<Item = Output> + use<> {
        self.output_size = 0;
        std::mem::take(&mut self.output).into_iter()
    }

    fn written_to(&self, fd: Fd) -> Vec<u8> {
        self.output.iter().filter(|output| output.fd == fd).flat_map(|output| output.bytes.iter().copied()).collect()
    }

    fn capture(&mut self, fd: Fd, bytes: &[u8]) -> Result<()> {
        let size = self.output_size + (size_of::<Output>() + bytes.len()) as u64;
        if size > OUTPUT_LIMIT {
            return Err(Errno(libc::ENOSPC));
        }
        self.output_size = size;
        self.output.push_back(Output { fd, bytes: bytes.into() });
        Ok(())
    }

    fn now(&mut self, steps: u64) -> u64 {
        self.skipped = self.skipped.saturating_add(READING);
        let now = self.skipped.saturating_add(self.clock.after(steps));
        self.files.now =
            Time::from_units(self.clock.start.saturating_add(now).min(i64::MAX as u64) as i64, 1_000_000_000);
        now
    }

    /// The next bytes of the SplitMix64 sequence.
    fn entropy(&mut self, count: usize) -> Vec<u8> {
        let words = std::iter::repeat_with(|| {
            self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let word = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ word >> 31
        });
        words.flat_map(u64::to_le_bytes).take(count).collect()
    }
}

impl Host for SealedHost {
    fn perform(&mut self, request: Request) -> Answer {
        let answer = self.answer(request);
        self.has_refused |= matches!(answer, Answer::Failed(disk::CHANGED));
        answer
    }

    fn refusal(&mut self) -> Option<String> {
        let path = std::mem::take(&mut self.has_refused).then(|| self.files.disk.changed())??;
        Some(format!("{path} as it was when the run began, but it has changed"))
    }
}

impl SealedHost {
    fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::Now(steps) => self.now(steps).into(),
            Request::WallClock(steps) => self.now(steps).saturating_add(self.clock.start).into(),
            Request::IdleUntil(steps, deadline) => {
                self.skipped = self.skipped.max(deadline.saturating_sub(self.clock.after(steps)));
                ().into()
            }
            Request::UtcOffset(wall_clock) => system::utc_offset(wall_clock).into(),
            Request::Entropy(count) => self.entropy(count).into(),

            Request::LocaleEncoding() => system::locale_encoding().into(),
            Request::Environment() => system::environment().into(),
            Request::WorkingDirectory() => self.files.real_path(b".").into(),
            Request::Facts() => Facts { pid: PID, ..system::facts() }.into(),
            Request::UserName(id) => system::user_name(id).into(),
            Request::GroupName(id) => system::group_name(id).into(),
            Request::UserId(name) => system::user_id(name).into(),
            Request::GroupId(name) => system::group_id(name).into(),
            Request::HandleSignal(..) => ().into(),
            Request::IgnoresSignal(_) | Request::AwaitSignal() => false.into(),
            Request::TakeSignal() => Answer::Nothing,

            Request::Open(path, flags, mode) => self.open(path, flags, mode).into(),
            Request::Close(fd) => self.close(fd).into(),
            Request::Duplicate(fd) => self.described(fd).cloned().map(|open| self.keep(open)).into(),
            Request::Ready(fd) | Request::Lock(fd, ..) => self.described(fd).map(|_| true).into(),
            Request::Read(fd, count) => self.read(fd, None, count).into(),
            Request::ReadAt(fd, offset, count) => self.read(fd, Some(offset), count).into(),
            Request::Write(fd, bytes) => self.write(fd, None, bytes).into(),
            Request::WriteSome(fd, bytes) => self.write(fd, None, bytes).map(|()| bytes.len() as u64).into(),
            Request::Map(fd, ..) => self.described(fd).map(drop).into(),
            Request::Load(fd, offset, count) => self.load(fd, offset, count).into(),
            Request::Store(fd, offset, bytes) => self.store(fd, offset, bytes).into(),
            Request::WriteAt(fd, offset, bytes) => self.write(fd, Some(offset), bytes).into(),
            Request::Seek(fd, offset, whence) => self.seek(fd, offset, whence).into(),
            Request::Waiting(fd) => self.waiting(fd).into(),
            Request::Truncate(fd, size) => self.truncate(fd, size).into(),
            Request::Sync(fd) => self.node_of(fd).map(drop).into(),
            Request::StatusOf(fd) => self.status_of(fd).into(),
            Request::PathOf(fd) => self.described(fd).map(|open| open.path.to_vec()).into(),
            Request::NextName(fd) => self.next_name(fd).into(),
            Request::Attributes(fd) => self.node_of(fd).and_then(|id| Ok(self.files.node(&id)?.attributes)).into(),
            Request::SetAttribute(fd, name, value) => {
                self.node_of(fd).and_then(|id| self.files.set_attribute(&id, name, value)).into()
            }
            Request::IsTerminal(_) => false.into(),
            Request::SetEcho(_) => Answer::Failed(Errno(libc::ENOTTY)),

            Request::Status(path, follow) => self.files.find(path, follow).map(|(_, node)| node.status).into(),
            Request::Access(path, wanted) => self.files.access(path, wanted).into(),
            Request::RealPath(path) => self.files.real_path(path).into(),
            Request::ReadLink(path) => self.files.read_link(path).into(),
            Request::MakeDirectory(path, mode) => self.files.make_directory(path, mode).into(),
            Request::RemoveDirectory(path) => self.files.remove(path, true).map(|file| self.release(file)).into(),
            Request::Unlink(path) => self.files.remove(path, false).map(|file| self.release(file)).into(),
            Request::Rename(from, to) => self.files.rename(from, to).map(|file| self.release(file)).into(),
            Request::Link(existing, path) => self.files.link(existing, path).into(),
            Request::Symlink(target, path) => self.files.symlink(target, path).into(),
            Request::SetMode(path, mode) => self
                .files
                .set_status(path, true, |status| status.mode = status.mode & libc::S_IFMT | mode & 0o7777)
                .into(),
            Request::SetOwner(path, follow, user, group) => self.files.set_owner(path, follow, user, group).into(),
            Request::SetTimes(path, follow, accessed, modified) => self
                .files
                .set_status(path, follow, |status| (status.accessed, status.modified) = (accessed, modified))
                .into(),
            Request::Space(path) => self.files.space(path).into(),
        }
    }
}

/// Saves a map as a list of pairs, since JSON has only strings for keys.
mod pairs {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<K: Ord + Serialize, V: Serialize, S: Serializer>(
        map: &im::OrdMap<K, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map.iter().collect::<Vec<_>>())
    }

    pub fn deserialize<'de, K, V, D: Deserializer<'de>>(from: D) -> Result<im::OrdMap<K, V>, D::Error>
    where
        K: Ord + Clone + Deserialize<'de>,
        V: Clone + Deserialize<'de>,
    {
        Ok(Vec::<(K, V)>::deserialize(from)?.into_iter().collect())
    }
}
