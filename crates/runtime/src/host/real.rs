//! The host that is the operating system.

use super::mapping::Mapping;
use super::named_pipes::Openings;
use super::system::{self, as_path, path_bytes, read_with};
use super::{Answer, Errno, Fd, Host, Lock, Request, Result, Space, Time, Whence, signals};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{self, AtFlags, CWD, Gid, Mode, OFlags, SeekFrom, Uid};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::termios::{self, LocalModes, OptionalActions};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::IsTerminal;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant, SystemTime};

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
    mappings: BTreeMap<Fd, Mapping>,
    openings: Openings,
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
        let (listings, mappings, openings) = Default::default();
        RealHost { started: Instant::now(), counted: None, files: files.collect(), listings, mappings, openings }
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
        let is_cut_short = signals::await_for(Duration::from_nanos(nanos));
        if let Some((_, idled)) = self.counted.as_mut().filter(|_| !is_cut_short) {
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

    /// The process gives up standard input or output too, so that the other end sees it closed.
    fn close(&mut self, fd: Fd) -> Result<()> {
        self.listings.remove(&fd);
        self.mappings.remove(&fd);
        self.files.remove(&fd).ok_or(Errno(libc::EBADF))?;
        let nowhere = || File::options().read(true).write(true).open("/dev/null");
        match fd {
            0 => Ok(rustix::stdio::dup2_stdin(nowhere()?)?),
            1 => Ok(rustix::stdio::dup2_stdout(nowhere()?)?),
            _ => Ok(()),
        }
    }

    fn write_some(&self, fd: Fd, bytes: &[u8]) -> Result<u64> {
        let file = self.file(fd)?;
        match rustix::io::retry_on_intr(|| rustix::io::write(file, bytes)) {
            Err(rustix::io::Errno::AGAIN) => Ok(0),
            written => Ok(written? as u64),
        }
    }

    /// For writes that are not the program's own, such as copying a file: the whole machine waits for a full pipe.
    fn write_all(&self, fd: Fd, mut bytes: &[u8]) -> Result<()> {
        loop {
            bytes = &bytes[self.write_some(fd, bytes)? as usize..];
            if bytes.is_empty() {
                return Ok(());
            }
            _ = poll(&mut [PollFd::new(self.file(fd)?, PollFlags::OUT)], None);
        }
    }

    fn mapped(&mut self, fd: Fd) -> Result<(&mut Mapping, &File)> {
        self.mappings.get_mut(&fd).zip(self.files.get(&fd)).ok_or(Errno(libc::EBADF))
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

            Request::LocaleEncoding() => system::locale_encoding().into(),
            Request::Environment() => system::environment().into(),
            Request::WorkingDirectory() => std::env::current_dir().map(path_bytes).into(),
            Request::Facts() => system::facts().into(),
            Request::UserName(id) => system::user_name(id).into(),
            Request::GroupName(id) => system::group_name(id).into(),
            Request::UserId(name) => system::user_id(name).into(),
            Request::GroupId(name) => system::group_id(name).into(),
            Request::HandleSignal(number, handling) => {
                signals::handle(number, handling);
                ().into()
            }
            Request::IgnoresSignal(number) => signals::is_ignored(number).into(),
            Request::TakeSignal() => signals::take().into(),
            Request::AwaitSignal() => signals::await_for(Duration::MAX).into(),

            Request::Open(path, flags, mode) => {
                let flags = OFlags::from_bits_retain(flags as u32) | OFlags::CLOEXEC;
                let file = self.openings.open(path, flags, Mode::from_raw_mode(mode))?;
                self.keep(file.into()).into()
            }
            Request::Close(fd) => self.close(fd).into(),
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
            Request::Write(fd, bytes) => self.write_all(fd, bytes).into(),
            Request::WriteSome(fd, bytes) => self.write_some(fd, bytes).into(),
            Request::Map(fd, offset, size, writable) => {
                let mapping = Mapping::new(self.file(fd)?, offset, size as usize, writable)?;
                self.mappings.insert(fd, mapping);
                ().into()
            }
            Request::Load(fd, offset, count) => {
                self.mapped(fd).and_then(|(part, file)| part.load(file, offset, count)).into()
            }
            Request::Store(fd, offset, bytes) => {
                self.mapped(fd).and_then(|(part, file)| part.store(file, offset, bytes)).into()
            }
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

fn entropy(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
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
