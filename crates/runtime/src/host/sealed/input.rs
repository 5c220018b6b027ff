//! Standard input that every clone of a host can read again.

use crate::host::Result;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, IsTerminal, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most that is reported as waiting: what a pipe holds.
const PIPE_SIZE: usize = 1 << 16;

/// The input so far. It only grows, so what one clone has read is what every other reads.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tape {
    bytes: Vec<u8>,
    /// Whether more may come from this process's standard input.
    live: bool,
    /// Whether it comes a line at a time, as a person types it.
    by_line: bool,
    /// Whether more comes from [`Input::give`], in place of this process's standard input.
    #[serde(skip)]
    is_given: bool,
}

/// A position on a shared tape. What a read gives depends on the input's bytes alone, never on when they came.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    tape: Arc<Mutex<Tape>>,
    position: usize,
}

impl PartialEq for Input {
    fn eq(&self, other: &Input) -> bool {
        self.position == other.position && (Arc::ptr_eq(&self.tape, &other.tape) || *self.tape() == *other.tape())
    }
}

impl Input {
    pub fn given(bytes: Vec<u8>) -> Input {
        Input { tape: Arc::new(Mutex::new(Tape { bytes, ..Tape::default() })), position: 0 }
    }

    pub fn live() -> Input {
        let tape = Tape { live: true, by_line: std::io::stdin().is_terminal(), ..Tape::default() };
        Input { tape: Arc::new(Mutex::new(tape)), position: 0 }
    }

    pub fn share(&mut self, other: &Input) {
        self.tape = other.tape.clone();
    }

    pub fn await_lines(&self) {
        let mut tape = self.tape();
        if tape.live {
            (tape.by_line, tape.is_given) = (true, true);
        }
    }

    pub fn is_lacking(&self) -> bool {
        let tape = self.tape();
        tape.live && tape.is_given && self.position >= tape.bytes.len()
    }

    pub fn give(&self, line: Option<&str>) -> bool {
        let mut tape = self.tape();
        let is_open = tape.live && tape.is_given;
        match line {
            _ if !is_open => {}
            Some(line) => tape.bytes.extend(line.bytes().chain([b'\n'])),
            None => tape.live = false,
        }
        is_open
    }

    pub fn read(&mut self, count: usize) -> Result<Vec<u8>> {
        let bytes = self.tape().peek(self.position, count)?.to_vec();
        self.position += bytes.len();
        Ok(bytes)
    }

    pub fn waiting(&self) -> Result<u64> {
        let mut tape = self.tape();
        let between_lines =
            tape.by_line && tape.bytes.iter().take(self.position).next_back().is_none_or(|&last| last == b'\n');
        Ok(if between_lines { 0 } else { tape.peek(self.position, PIPE_SIZE)?.len() as u64 })
    }

    fn tape(&self) -> MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tape {
    /// The next `count` bytes from `position`; fewer only at the end of the input or of a typed line.
    fn peek(&mut self, position: usize, count: usize) -> Result<&[u8]> {
        let missing = position.saturating_add(count).saturating_sub(self.bytes.len());
        if self.live && self.by_line && position >= self.bytes.len() {
            self.live = !self.is_given && std::io::stdin().lock().read_until(b'\n', &mut self.bytes)? > 0;
        } else if self.live && !self.by_line {
            self.live = std::io::stdin().take(missing as u64).read_to_end(&mut self.bytes)? == missing;
        }
        let rest = self.bytes.get(position..).unwrap_or_default();
        let rest = &rest[..count.min(rest.len())];
        Ok(if self.by_line { rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default() } else { rest })
    }
}
