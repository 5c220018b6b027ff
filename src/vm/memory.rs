//! A limit on the memory of a VM. A JVM reserves far more addresses than it uses, so what counts is resident memory.

use rustix::process::{Pid, Signal, kill_process_group};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

/// The time between two looks.
const INTERVAL: Duration = Duration::from_millis(200);

/// Kills a process group that passes a limit, for as long as this lives.
pub struct Watch {
    alive: mpsc::Sender<()>,
    thread: JoinHandle<bool>,
}

impl Watch {
    /// Watches the group that `child` leads.
    pub fn start(child: &std::process::Child, limit: u64) -> Watch {
        let (group, (alive, ended)) = (Pid::from_child(child), mpsc::channel());
        let thread = std::thread::spawn(move || {
            let mut looks = std::iter::repeat_with(|| ended.recv_timeout(INTERVAL))
                .take_while(|waited| *waited == Err(RecvTimeoutError::Timeout));
            looks.any(|_| resident(group) > limit) && kill_process_group(group, Signal::KILL).is_ok()
        });
        Watch { alive, thread }
    }

    /// Stops watching, and says whether the group was killed.
    pub fn finish(self) -> bool {
        drop(self.alive);
        self.thread.join().unwrap_or(false)
    }
}

/// The bytes that the processes of a group have in memory. The group is the fifth field of `/proc/PID/stat`.
fn resident(group: Pid) -> u64 {
    let kilobytes = |entry: std::fs::DirEntry| {
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        let read = |file| std::fs::read_to_string(entry.path().join(file)).ok();
        (read("stat")?.rsplit_once(") ")?.1.split(' ').nth(2)?.parse() == Ok(group.as_raw_pid())).then_some(())?;
        read("status")?.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(kilobytes).sum::<u64>() << 10
}
