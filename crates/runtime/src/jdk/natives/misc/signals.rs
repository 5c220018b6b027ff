//! `Signal`: which signals there are, and what happens when one comes.

use crate::host::Handling;
use crate::jdk::natives::{Call, Natives};
use crate::jdk::threads::raise_signal;
use crate::model::machine::*;
use libc::*;

#[rustfmt::skip]
const SIGNALS: &[(&str, i32)] = &[
    ("HUP", SIGHUP), ("INT", SIGINT), ("QUIT", SIGQUIT), ("ILL", SIGILL), ("TRAP", SIGTRAP), ("ABRT", SIGABRT),
    ("IOT", SIGIOT), ("BUS", SIGBUS), ("FPE", SIGFPE), ("KILL", SIGKILL), ("USR1", SIGUSR1), ("SEGV", SIGSEGV),
    ("USR2", SIGUSR2), ("PIPE", SIGPIPE), ("ALRM", SIGALRM), ("TERM", SIGTERM), ("STKFLT", SIGSTKFLT),
    ("CHLD", SIGCHLD), ("CLD", SIGCHLD), ("CONT", SIGCONT), ("STOP", SIGSTOP), ("TSTP", SIGTSTP), ("TTIN", SIGTTIN),
    ("TTOU", SIGTTOU), ("URG", SIGURG), ("XCPU", SIGXCPU), ("XFSZ", SIGXFSZ), ("VTALRM", SIGVTALRM), ("PROF", SIGPROF),
    ("WINCH", SIGWINCH), ("IO", SIGIO), ("POLL", SIGPOLL), ("PWR", SIGPWR), ("SYS", SIGSYS),
];

/// The signals that the machine or the system keeps for itself.
const RESERVED: [i32; 7] = [SIGKILL, SIGSTOP, SIGQUIT, SIGILL, SIGFPE, SIGSEGV, SIGBUS];

const SHUTDOWN_SIGNALS: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];

/// The handlers that the library numbers from 0.
const HANDLERS: [Handling; 3] = [Handling::Default, Handling::Ignore, Handling::Catch];

pub(super) fn register(n: &mut Natives) {
    n.class("jdk/internal/misc/Signal")
        .add("findSignal0", |_: &mut Call, name: String| {
            Ok(SIGNALS.iter().find(|signal| signal.0 == name).map_or(-1, |signal| signal.1))
        })
        .add("handle0", handle)
        .add("raise0", |c: &mut Call, number: i32| {
            raise_signal(c, number);
            Ok(())
        });
}

/// Gives the earlier handler, or -1 for a refusal. A signal to shut down that is ignored, as under `nohup`, stays so.
fn handle(c: &mut Call, number: i32, handler: i64) -> Attempt<i64> {
    let shuts_down = SHUTDOWN_SIGNALS.contains(&number);
    let is_left_alone = shuts_down && c.platform.program.options.tuning.iter().any(|flag| flag == "-Xrs");
    let Some(&wanted) = HANDLERS.get(handler as usize).filter(|_| !RESERVED.contains(&number) && !is_left_alone) else {
        return Ok(-1);
    };
    let known = c.platform.handlers.get(&number).copied();
    let earlier = if c.host.ignores_signal(number) { Handling::Ignore } else { known.unwrap_or(Handling::Default) };
    if !(shuts_down && earlier == Handling::Ignore) {
        c.host.handle_signal(number, wanted);
        c.platform.handlers.insert(number, wanted);
    }
    Ok(earlier as i64)
}
