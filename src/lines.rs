//! Reading lines of a bounded length.

use std::io::{self, BufRead, Read};

/// Reads the next line into `line`, unless the input has ended. False if it is longer than `limit`, in which case the
/// rest of it is left unread.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, limit: usize) -> io::Result<Option<bool>> {
    line.clear();
    input.take(limit as u64 + 1).read_until(b'\n', line)?;
    Ok((!line.is_empty()).then(|| line.len() <= limit || line.ends_with(b"\n")))
}
