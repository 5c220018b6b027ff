//! The table of mounted file systems, which `FileStore` reads. A descriptor stands in for the C library's `FILE`.

use super::unix::{Text, unix};
use crate::host::{Fd, Whence};
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;
use bstr::ByteSlice;

/// More than the kernel puts on a line.
const LONGEST_LINE: usize = 1 << 16;

pub(super) fn register(n: &mut Natives) {
    n.class("sun/nio/fs/LinuxNativeDispatcher")
        .add("setmntent0", |c: &mut Call, Text(path)| unix(c.host.open(&path, libc::O_RDONLY, 0)).map(i64::from))
        .add("getmntent0", next_entry)
        .add("endmntent", |c: &mut Call, file: i64| unix(c.host.close(file as Fd)));
    n.class("sun/nio/fs/UnixNativeDispatcher")
        .add("getlinelen", |c: &mut Call, file: i64| Ok(next_line(c, file)?.map_or(-1, |line| line.len() as i32)))
        .add("rewind", |c: &mut Call, file: i64| unix(c.host.seek(file as Fd, 0, Whence::Start)).map(drop));
}

fn next_line(c: &mut Call, file: i64) -> Attempt<Option<Vec<u8>>> {
    let mut ahead = Vec::new();
    while !ahead.contains(&b'\n') && ahead.len() < LONGEST_LINE {
        match unix(c.host.read(file as Fd, 1024))? {
            more if more.is_empty() => break,
            more => ahead.extend(more),
        }
    }
    let Some(line) = ahead.lines_with_terminator().next() else { return Ok(None) };
    unix(c.host.seek(file as Fd, line.len() as i64 - ahead.len() as i64, Whence::Current))?;
    Ok(Some(line.to_vec()))
}

/// Fills in a `UnixMountEntry` from the next line that has one, or gives -1.
fn next_entry(c: &mut Call, file: i64, entry: Ref) -> Attempt<i32> {
    while let Some(line) = next_line(c, file)? {
        let words: Vec<&[u8]> = line.fields_with(|letter| letter.is_ascii_whitespace()).collect();
        if words.len() >= 4 && !words[0].starts_with(b"#") {
            for (field, word) in ["name", "dir", "fstype", "opts"].into_iter().zip(words) {
                let plain =
                    word.replace("\\040", " ").replace("\\011", "\t").replace("\\012", "\n").replace("\\134", "\\");
                let bytes = c.new_bytes(&plain);
                c.set(entry, field, bytes);
            }
            return Ok(0);
        }
    }
    Ok(-1)
}
