//! Writing a trace as it happens.

use super::{FORMAT, Header, Outcome, Step, VERSION, Value};
use serde::Serialize;
use std::io::{self, Write};

/// How much is gathered before it is passed on.
const BUFFER: usize = 64 << 10;

/// Writes a trace, a whole line at a time. It has a buffer of its own.
pub struct Writer<W: Write> {
    sink: W,
    buffer: Vec<u8>,
    /// The method of the last step, and that as JSON.
    method: (String, Vec<u8>),
    steps: u64,
}

impl<W: Write> Writer<W> {
    /// Starts a trace with its header.
    pub fn new(sink: W, header: &Header) -> io::Result<Self> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format: &'a str,
            version: u32,
            #[serde(flatten)]
            header: &'a Header,
        }
        let mut buffer = serde_json::to_vec(&Versioned { format: FORMAT, version: VERSION, header })?;
        buffer.push(b'\n');
        Ok(Writer { sink, buffer, method: (String::new(), b"\"\"".into()), steps: 0 })
    }

    /// Adds a step.
    pub fn step(&mut self, step: Step) -> io::Result<()> {
        if let Some(method) = step.method.filter(|method| *method != self.method.0) {
            method.clone_into(&mut self.method.0);
            self.method.1.clear();
            serde_json::to_writer(&mut self.method.1, method)?;
        }
        put_step(&mut self.buffer, step, &self.method.1)?;
        self.buffer.push(b'\n');
        self.steps += 1;
        if self.buffer.len() >= BUFFER { self.pass_on() } else { Ok(()) }
    }

    /// The number of steps so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Ends the trace with its outcome, flushes it, and gives the sink back.
    pub fn finish(mut self, outcome: &Outcome) -> io::Result<W> {
        serde_json::to_writer(&mut self.buffer, outcome)?;
        self.buffer.push(b'\n');
        self.pass_on()?;
        self.sink.flush().map(|()| self.sink)
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer).map(|()| self.buffer.clear())
    }
}

/// Each key comes with a comma before it, and the first comma then becomes the opening brace.
fn put_step(out: &mut Vec<u8>, step: Step, method: &[u8]) -> io::Result<()> {
    let start = out.len();
    if let Some(thread) = step.thread {
        out.extend_from_slice(b",\"thread\":");
        super::value::decimal(out, "", thread.into(), "");
    }
    if step.method.is_some() {
        out.extend_from_slice(b",\"method\":");
        out.extend_from_slice(method);
    }
    if let Some(pc) = step.pc {
        out.extend_from_slice(b",\"pc\":");
        Value::Int(pc.into()).write(out);
    }
    if let Some(op) = step.op {
        out.extend_from_slice(b",\"op\":");
        match op.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'_'..=b'z')) {
            true => super::value::between(out, "\"", op, "\""),
            false => serde_json::to_writer(&mut *out, op)?,
        }
    }
    put_values(out, b",\"stack\":[", step.stack);
    put_values(out, b",\"locals\":[", step.locals);
    if !step.hashes.is_empty() {
        out.extend_from_slice(b",\"hashes\":");
        serde_json::to_writer(&mut *out, step.hashes)?;
    }
    match out.get_mut(start) {
        Some(comma) => *comma = b'{',
        None => out.push(b'{'),
    }
    out.push(b'}');
    Ok(())
}

#[inline(always)]
fn put_values(out: &mut Vec<u8>, key: &[u8], values: Option<&[Value]>) {
    let Some(values) = values else { return };
    out.extend_from_slice(key);
    for value in values {
        value.write(out);
        out.push(b',');
    }
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

/// The step's line, without its end.
impl std::fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut line = Vec::new();
        let method = serde_json::to_vec(&self.method).map_err(|_| std::fmt::Error)?;
        put_step(&mut line, *self, &method).map_err(|_| std::fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&line))
    }
}
