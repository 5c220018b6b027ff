//! The end of what a program has written.

use crate::host::{Fd, SealedHost};
use crate::stepper::console::Typed;

/// The bytes that are shown unless more are asked for.
pub const USUAL_LENGTH: usize = 64 << 10;

/// The last writes of `host`, as many as reach `length` bytes, with the lines that were `typed` between them under the
/// descriptor 0. Neighbours on one stream are joined. The flag says whether writes are left out.
pub fn tail(host: &SealedHost, typed: &[Typed], length: usize) -> (Vec<(Fd, String)>, bool) {
    let (mut start, mut taken) = (host.output_count(), 0);
    while start > 0 && taken < length {
        start -= 1;
        taken += host.output_from(start).next().map_or(0, |write| write.bytes.len());
    }
    let writes = (start..).zip(host.output_from(start)).map(|(place, write)| (place, write.fd, write.bytes.to_vec()));
    let lines = typed.iter().filter(|line| line.writes >= start);
    let mut all = Vec::from_iter(lines.map(|line| (line.writes, 0, format!("{}\n", line.text).into())).chain(writes));
    all.sort_by_key(|piece| piece.0);
    let joined = all.chunk_by(|a, b| a.1 == b.1).map(|pieces| {
        let bytes = Vec::from_iter(pieces.iter().flat_map(|piece| piece.2.iter().copied()));
        (pieces[0].1, String::from_utf8_lossy(&bytes).into_owned())
    });
    (joined.collect(), start > 0)
}
