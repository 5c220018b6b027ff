//! The host that is the operating system.

use super::system::{self, as_path, path_bytes, read_with};
use super::{Answer, Errno, Fd, Host, Lock, Request, Result, Space, Time, Whence};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{self, AtFlags, CWD, Gid, Mode, OFlags, SeekFrom, Uid};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::termios::{self, LocalModes, OptionalActions};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{IsTerminal, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// One bit for each caught signal that has not been taken.
static SIGNALS: AtomicU64 = AtomicU64::new(0);

/// The most that Linux stores in one extended attribute, or lists of their names.
const ATTRIBUTE_LIMIT: usize = 1 << 16;

/// Passes every request on to the operating system.
///
/// The program's descriptors are numbers of its own, so it cannot reach a file that jvmspec has open.
#[derive(Debug)]
pub struct RealHost {
    started: Instant,
    /// If the clocks count steps: the wall clock at the start, and the nanoseconds that no step accounts for.
    counted: Option<(u64, u64)>,
    files: BTreeMap<Fd, File>,
    /// For each directory that is being read, the names still to come.
    listings: BTreeMap<Fd, std::vec::IntoIter<Vec<u8>>>,
}

fn wall_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64
}

impl Default for RealHost {
    fn default() -> RealHost {
        RealHost::new()
    }
}

impl RealHost {
    /// A host with this process's standard streams. As `java` does, it allows as many open files as it may.
    pub fn new() -> RealHost {
        let most = getrlimit(Resource::Nofile).maximum;
        _ = setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
        let streams = [rustix::stdio::stdin(), rustix::stdio::stdout(), rustix::stdio::stderr()];
        let files = (0..).zip(streams).filter_map(|(fd, stream)| Some((fd, stream.try_clone_to_owned().ok()?.into())));
        RealHost { started: Instant::now(), counted: None, files: files.collect(), listings: BTreeMap::new() }
    }

    /// The same host with clocks that count steps, as the sealed host's do, so that timers fire at the same steps in
    /// every run. Waiting still takes real time.
    pub fn counting_steps(self) -> RealHost {
        RealHost { counted: Some((wall_clock(), 0)), ..self }
    }

    fn now(&self, steps: u64) -> u64 {
        let counted = self.counted.map(|(_, idled)| idled.saturating_add(steps * super::sealed::STEP));
        counted.unwrap_or_else(|| self.started.elapsed().as_nanos() as u64)
    }

    fn idle_until(&mut self, steps: u64, deadline: u64) {
        let nanos = deadline.saturating_sub(self.now(steps));
        idle(Duration::from_nanos(nanos));
        if let Some((_, idled)) = self.counted.as_mut().filter(|_| SIGNALS.load(Ordering::Relaxed) == 0) {
            *idled += nanos;
        }
    }

    fn file(&self, fd: Fd) -> Result<&File> {
        self.files.get(&fd).ok_or(Errno(libc::EBADF))
    }

    fn keep(&mut self, file: File) -> Fd {
        let fd = super::unused_descriptor(self.files.keys().next_back());
        self.files.insert(fd, file);
        fd
    }

    fn path_of(&self, fd: Fd) -> Result<Vec<u8>> {
        Ok(format!("/proc/self/fd/{}", self.file(fd)?.as_raw_fd()).into_bytes())
    }

    fn next_name(&mut self, fd: Fd) -> Result<Option<Vec<u8>>> {
        if !self.listings.contains_key(&fd) {
            self.listings.insert(fd, system::names(&self.path_of(fd)?)?.into_iter());
        }
        Ok(self.listings.get_mut(&fd).and_then(Iterator::next))
    }

    fn answer(&mut self, request: Request) -> Result<Answer> {
        Ok(match request {
            Request::Now(steps) => self.now(steps).into(),
            Request::WallClock(steps) => {
                self.counted.map_or_else(wall_clock, |(start, _)| start + self.now(steps)).into()
            }
            Request::IdleUntil(steps, deadline) => {
                self.idle_until(steps, deadline);
                ().into()
            }
            Request::UtcOffset(wall_clock) => system::utc_offset(wall_clock).into(),
            Request::Entropy(count) => entropy(count).into(),

            Request::Environment() => system::environment().into(),
            Request::WorkingDirectory() => std::env::current_dir().map(path_bytes).into(),
            Request::Facts() => system::facts().into(),
            Request::UserName(id) => system::user_name(id).into(),
            Request::GroupName(id) => system::group_name(id).into(),
            Request::UserId(name) => system::user_id(name).into(),
            Request::GroupId(name) => system::group_id(name).into(),
            Request::CatchSignal(number) => {
                catch_signal(number);
                ().into()
            }
            Request::TakeSignal() => take_signal().into(),

            Request::Open(path, flags, mode) => {
                let flags = OFlags::from_bits_retain(flags as u32) | OFlags::CLOEXEC;
                self.keep(rustix::io::retry_on_intr(|| fs::open(path, flags, Mode::from_raw_mode(mode)))?.into()).into()
            }
            Request::Close(fd) => {
                self.listings.remove(&fd);
                self.files.remove(&fd).map(drop).ok_or(Errno(libc::EBADF)).into()
            }
            Request::Duplicate(fd) => self.keep(self.file(fd)?.try_clone()?).into(),
            Request::Ready(fd) => {
                let mut wanted = [PollFd::new(self.file(fd)?, PollFlags::IN)];
                poll(&mut wanted, Some(&Timespec::default())).is_ok_and(|ready| ready > 0).into()
            }
            Request::Read(fd, count) => {
                let file = self.file(fd)?;
                read_with(count, |buffer| rustix::io::read(file, buffer)).into()
            }
            Request::ReadAt(fd, offset, count) => {
                let file = self.file(fd)?;
                read_with(count, |buffer| rustix::io::pread(file, buffer, offset)).into()
            }
            Request::Write(fd, bytes) => self.file(fd)?.write_all(bytes).into(),
            Request::WriteAt(fd, offset, bytes) => self.file(fd)?.write_all_at(bytes, offset).into(),
            Request::Seek(fd, offset, whence) => fs::seek(self.file(fd)?, seek_from(offset, whence)).into(),
            Request::Waiting(fd) => rustix::io::ioctl_fionread(self.file(fd)?).into(),
            Request::Truncate(fd, size) => fs::ftruncate(self.file(fd)?, size).into(),
            Request::Sync(fd) => self.file(fd)?.sync_all().into(),
            Request::StatusOf(fd) => system::status_from(self.file(fd)?.metadata()?).into(),
            Request::PathOf(fd) => self.path_of(fd).into(),
            Request::NextName(fd) => self.next_name(fd).into(),
            Request::Lock(fd, start, length, kind) => lock(self.file(fd)?, start, length, kind).into(),
            Request::Attributes(fd) => attributes(self.file(fd)?).into(),
            Request::SetAttribute(fd, name, Some(value)) => {
                fs::fsetxattr(self.file(fd)?, name, value, fs::XattrFlags::empty()).into()
            }
            Request::SetAttribute(fd, name, None) => fs::fremovexattr(self.file(fd)?, name).into(),
            Request::IsTerminal(fd) => self.file(fd).is_ok_and(|file| file.is_terminal()).into(),
            Request::SetEcho(on) => set_echo(self.file(0)?, on).into(),

            Request::Status(path, follow) => system::status(path, follow).into(),
            Request::Access(path, wanted) => fs::access(path, fs::Access::from_bits_retain(wanted)).into(),
            Request::RealPath(path) => as_path(path).canonicalize().map(path_bytes).into(),
            Request::ReadLink(path) => system::read_link(path).into(),
            Request::MakeDirectory(path, mode) => fs::mkdir(path, Mode::from_raw_mode(mode)).into(),
            Request::RemoveDirectory(path) => fs::rmdir(path).into(),
            Request::Unlink(path) => fs::unlink(path).into(),
            Request::Rename(from, to) => fs::rename(from, to).into(),
            Request::Link(existing, path) => fs::link(existing, path).into(),
            Request::Symlink(target, path) => fs::symlink(target, path).into(),
            Request::SetMode(path, mode) => fs::chmod(path, Mode::from_raw_mode(mode)).into(),
            Request::SetOwner(path, follow, user, group) => {
                fs::chownat(CWD, path, user.map(Uid::from_raw), group.map(Gid::from_raw), following(follow)).into()
            }
            Request::SetTimes(path, follow, accessed, modified) => {
                let times = fs::Timestamps { last_access: timespec(accessed), last_modification: timespec(modified) };
                fs::utimensat(CWD, path, &times, following(follow)).into()
            }
            Request::Space(path) => space(path).into(),
        })
    }
}

impl Host for RealHost {
    fn perform(&mut self, request: Request) -> Answer {
        self.answer(request).into()
    }
}

fn following(follow: bool) -> AtFlags {
    if follow { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW }
}

fn timespec(time: Time) -> Timespec {
    Timespec { tv_sec: time.seconds, tv_nsec: time.nanos.into() }
}

fn seek_from(offset: i64, whence: Whence) -> SeekFrom {
    match whence {
        Whence::Start => SeekFrom::Start(offset as u64),
        Whence::Current => SeekFrom::Current(offset),
        Whence::End => SeekFrom::End(offset),
    }
}

/// Sleeps, unless a signal waits. One that comes meanwhile ends the sleep, if need be at the next look.
fn idle(length: Duration) {
    let started = Instant::now();
    while let Some(left) = length.checked_sub(started.elapsed())
        && SIGNALS.load(Ordering::Relaxed) == 0
    {
        std::thread::sleep(left.min(Duration::from_millis(50)));
    }
}

fn entropy(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

fn catch_signal(number: u32) {
    extern "C" fn keep(number: i32) {
        if SIGNALS.fetch_or(1 << number, Ordering::Relaxed) & (1 << number) != 0 {
            // SAFETY: both calls are allowed in a signal handler.
            unsafe {
                libc::signal(number, libc::SIG_DFL);
                libc::raise(number);
            }
        }
    }
    // SAFETY: the handler touches only an atomic. A signal that was ignored, as under `nohup`, stays ignored.
    unsafe {
        if number < 64 && libc::signal(number as i32, keep as *const () as usize) == libc::SIG_IGN {
            libc::signal(number as i32, libc::SIG_IGN);
        }
    }
}

fn take_signal() -> Option<u32> {
    let number = std::num::NonZero::new(SIGNALS.load(Ordering::Relaxed))?.trailing_zeros();
    SIGNALS.fetch_and(!(1 << number), Ordering::Relaxed);
    Some(number)
}

/// The lock belongs to the open file. One that belonged to the process would go when a mapping closes its descriptor.
fn lock(file: &File, start: u64, length: u64, kind: Lock) -> Result<bool> {
    let kind = match kind {
        Lock::Shared => libc::F_RDLCK,
        Lock::Exclusive => libc::F_WRLCK,
        Lock::Release => libc::F_UNLCK,
    };
    let range = libc::flock { l_type: kind as i16, l_whence: 0, l_start: start as i64, l_len: length as i64, l_pid: 0 };
    // SAFETY: the descriptor is open, and the call only reads `range`.
    if unsafe { libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLK, &range) } == 0 {
        return Ok(true);
    }
    match std::io::Error::last_os_error().into() {
        Errno(libc::EAGAIN | libc::EACCES) => Ok(false),
        errno => Err(errno),
    }
}

fn attributes(file: &File) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
    let names = read_with(ATTRIBUTE_LIMIT, |buffer| fs::flistxattr(file, buffer))?;
    let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names
        .map(|name| Ok((name.to_vec(), read_with(ATTRIBUTE_LIMIT, |buffer| fs::fgetxattr(file, name, buffer))?)))
        .collect()
}

fn set_echo(terminal: impl AsFd, on: bool) -> Result<bool> {
    let mut settings = termios::tcgetattr(&terminal)?;
    let was_on = settings.local_modes.contains(LocalModes::ECHO);
    settings.local_modes.set(LocalModes::ECHO, on);
    termios::tcsetattr(terminal, OptionalActions::Now, &settings)?;
    Ok(was_on)
}

fn space(path: &[u8]) -> Result<Space> {
    let disk = fs::statvfs(path)?;
    Ok(Space {
        block_size: disk.f_frsize,
        total: disk.f_blocks,
        free: disk.f_bfree,
        available: disk.f_bavail,
        longest_name: disk.f_namemax,
    })
}
