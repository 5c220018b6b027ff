//! What a program can learn of its own process and of others, without starting or ending one.
//!
//! No time of starting is known, which 0 stands for. A listing shows only the program's own process.

use super::{close, io};
use crate::host::Fd;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::machine::*;
use bstr::ByteSlice;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/ProcessImpl").ignore("init");
    n.class("java/lang/ProcessHandleImpl")
        .ignore("initNative")
        .add("getCurrentPid0", |c: &mut Call| Ok(own_id(c)))
        .add("isAlive0", |c: &mut Call, id: i64| {
            Ok(if id == own_id(c) || parent(c, id).is_some() { 0_i64 } else { -1 })
        })
        .add("parent0", |c: &mut Call, id: i64| Ok(parent(c, id).unwrap_or(-1)))
        .add("getProcessPids0", list);
    n.class("java/lang/ProcessHandleImpl$Info").add("info0", describe);
    n.class("sun/nio/ch/InheritedChannel")
        .add("dup", |c: &mut Call, fd: Fd| io(c.host.duplicate(fd)))
        // The library opens only `/dev/null`, to read and write.
        .add("open0", |c: &mut Call, path: String| io(c.host.open(path.as_bytes(), libc::O_RDWR, 0)))
        .add("close0", close)
        .add("soType0", |c: &mut Call, fd: Fd| match io(c.host.status_of(fd))?.is(libc::S_IFSOCK) {
            true => unsupported("sockets (one is standard input)"),
            false => Ok(-1),
        });
}

fn own_id(c: &mut Call) -> i64 {
    c.host.facts().pid.into()
}

/// The parent of a live process. Linux gives it in the second word after the name, which is in parentheses.
fn parent(c: &mut Call, id: i64) -> Option<i64> {
    let folder = if id == own_id(c) { "self".into() } else { id.to_string() };
    let status = c.host.read_file(format!("/proc/{folder}/stat").as_bytes()).ok()?;
    status.rsplit_once_str(")")?.1.to_str().ok()?.split_whitespace().nth(1)?.parse().ok()
}

/// Lists the children of a process, or for 0 all processes, and says how many.
fn list(c: &mut Call, of: i64, NonNull(ids): NonNull, parents: Ref) -> Attempt<i32> {
    let own = own_id(c);
    let parent = parent(c, own).unwrap_or(0);
    if of != 0 && of != parent {
        return Ok(0);
    }
    for (array, id) in [(ids, own), (parents, parent)] {
        if c.heap.length(array) > 0 {
            c.heap.set_component(array, 0, id);
        }
    }
    Ok(1)
}

/// The program's own process is described as the `java` command that it stands for.
fn describe(c: &mut Call, info: Ref, id: i64) -> Attempt<()> {
    if id != own_id(c) {
        return Ok(());
    }
    let (command, words) = (c.jdk.tool("java").to_string_lossy().into_owned(), c.platform.program.java_args());
    let (arguments, line) = (c.new_strings(&words)?, format!("{command} {}", words.join(" ")));
    c.set(info, "arguments", arguments);
    c.set(info, "startTime", 0_i64);
    for (field, text) in [("command", command), ("commandLine", line), ("user", c.host.facts().user_name)] {
        let text = c.new_string(&text);
        c.set(info, field, text);
    }
    Ok(())
}
