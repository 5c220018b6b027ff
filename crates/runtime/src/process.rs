//! Child processes and temporary folders that do not outlive us.
//!
//! Each has a keeper: a fixed script that waits for the end of a pipe from us, and then cleans up. The pipe ends however
//! we do, so Ctrl-C and even `SIGKILL` need no handler. No text of the user's is ever part of a script.

use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant, SystemTime};

struct Keeper(Child);

impl Keeper {
    /// It has a process group of its own, which Ctrl-C at the terminal does not reach.
    fn start(script: &'static str, argument: Option<&OsStr>) -> Result<Keeper> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", script, "jvmspec-keeper"]).args(argument).process_group(0);
        let keeper = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        keeper.map(Keeper).context("cannot start /bin/sh")
    }
}

impl Drop for Keeper {
    /// Waiting closes the pipe first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// A child in a process group of its own. The whole group is killed when this is dropped, or when we die.
pub struct Process {
    /// The child, for its standard streams.
    pub child: Child,
    started: SystemTime,
    _keeper: Keeper,
}

impl Process {
    /// Starts a command.
    pub fn spawn(command: &mut Command) -> Result<Process> {
        let mut keeper = Keeper::start(r#"read group || exit; read end; kill -s KILL -- "-$group""#, None)?;
        let (started, child) = (SystemTime::now(), command.process_group(0).spawn());
        let child = child.with_context(|| format!("cannot start {:?}", command.get_program()))?;
        let told = keeper.0.stdin.as_mut().map(|pipe| pipe.write_all(format!("{}\n", child.id()).as_bytes()));
        let process = Process { child, started, _keeper: keeper };
        told.transpose().context("cannot watch over the VM").map(|_| process)
    }

    /// Waits for the child to end, for at most this long.
    pub fn wait(&mut self, limit: Duration) -> Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            let (status, waited) = (self.child.try_wait()?, start.elapsed());
            if status.is_some() || waited >= limit {
                return Ok(status);
            }
            std::thread::sleep((waited / 32).clamp(Duration::from_millis(1), Duration::from_millis(20)));
        }
    }
}

impl Drop for Process {
    /// HotSpot reports a crash in files in the working folder, and reducing one crash causes hundreds.
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
        for report in ["hs_err", "replay"].map(|name| format!("{name}_pid{}.log", self.child.id())) {
            if std::fs::metadata(&report).and_then(|file| file.modified()).is_ok_and(|time| time >= self.started) {
                let _ = std::fs::remove_file(report);
            }
        }
    }
}

/// A temporary folder that is removed when this is dropped, or when we die.
pub struct Scratch {
    folder: tempfile::TempDir,
    _keeper: Keeper,
}

impl Scratch {
    /// Makes an empty folder.
    pub fn new() -> Result<Scratch> {
        Scratch::kept(tempfile::Builder::new().prefix("jvmspec-").tempdir())
    }

    /// Makes an empty folder with the first number that is free, so that one run after another sees the same name.
    /// The keeper alone removes it: a second removal could hit the next user of the name.
    pub fn numbered() -> Result<Scratch> {
        let make = |number: u32| {
            tempfile::Builder::new()
                .prefix(&format!("jvmspec-{number:04}"))
                .rand_bytes(0)
                .disable_cleanup(true)
                .tempdir()
        };
        (0..10_000).find_map(|number| make(number).ok()).map_or_else(Scratch::new, |folder| Scratch::kept(Ok(folder)))
    }

    fn kept(folder: std::io::Result<tempfile::TempDir>) -> Result<Scratch> {
        let folder = folder.context("cannot make a temporary folder")?;
        let keeper = Keeper::start(r#"read end; [ ! -d "$1" ] || rm -rf -- "$1""#, Some(folder.path().as_os_str()))?;
        Ok(Scratch { folder, _keeper: keeper })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
