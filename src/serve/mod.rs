//! The protocol of `jvmspec serve`: JSON-RPC 2.0 requests about immutable states, a message a line.

mod classes;
mod define;
mod effects;
mod events;
mod inspect;
mod methods;
mod rpc;

pub use methods::Server;

use crate::lines::read_line;
use std::io::{BufRead, BufReader, Read, Write};

/// The most bytes of a request.
const LONGEST_LINE: usize = 32 << 20;

/// The most bytes that are passed over to reach the end of a line that was refused.
const LONGEST_SKIP: u64 = 1 << 30;

impl Server {
    /// Answers each line of `input` until it ends.
    pub fn converse(&mut self, input: impl Read, mut output: impl Write) -> anyhow::Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let (mut line, mut out) = (Vec::new(), Vec::new());
        while let Some(is_whole) = read_line(&mut input, &mut line, LONGEST_LINE)? {
            if is_whole {
                self.answer(&line, &mut out);
            } else {
                rpc::refuse(&mut out, &format!("a line may have {} MiB", LONGEST_LINE >> 20));
            }
            output.write_all(&out)?;
            out.clear();
            if !is_whole {
                let skipped = input.by_ref().take(LONGEST_SKIP).skip_until(b'\n')? as u64;
                anyhow::ensure!(
                    skipped < LONGEST_SKIP,
                    "a line of the input has not ended after {} GiB",
                    LONGEST_SKIP >> 30
                );
            }
        }
        Ok(())
    }
}
