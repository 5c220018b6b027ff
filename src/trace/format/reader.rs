//! Reading a trace a line at a time.

use super::{FORMAT, Header, Outcome, Step, StepBuf, VERSION, Value, scan};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

/// The longest line that is read, in bytes. The outcome's line holds the standard output.
pub const MAX_LINE: usize = 64 << 20;

/// The longest line of a step: enough for the largest operand stack and the most local variables.
const MAX_STEP: usize = 8 << 20;

/// What comes after the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// A step.
    Step(Step<'a>),
    /// The outcome, after which the file has been found to end.
    End(Outcome),
}

/// Why a trace cannot be read on. It shows as `LINE: message`, to follow `FILE:`.
#[derive(Debug)]
pub struct ReadError {
    /// The number of the line, from 1, blank lines included.
    pub line: u64,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a trace.
#[derive(Debug)]
pub enum Problem {
    /// The file ends before the outcome, perhaps within a line.
    CutOff,
    /// The line is not what the format allows there.
    Malformed(String),
    /// The file cannot be read.
    Io(io::Error),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Problem::CutOff => write!(f, "{}: the trace is cut off: it ends without an outcome", self.line),
            Problem::Malformed(message) => write!(f, "{}: malformed line: {message}", self.line),
            Problem::Io(error) => write!(f, "{}: cannot read the trace: {error}", self.line),
        }
    }
}

impl std::error::Error for ReadError {}

/// Any line, as far as is needed to tell which kind it is and to read a step. Unknown keys are passed over.
#[derive(Deserialize)]
struct AnyLine {
    format: Option<String>,
    version: Option<u32>,
    ending: Option<IgnoredAny>,
    thread: Option<u32>,
    method: Option<String>,
    pc: Option<u16>,
    op: Option<String>,
    stack: Option<Vec<Value>>,
    locals: Option<Vec<Value>>,
    #[serde(default)]
    hashes: Vec<(u32, i32)>,
}

/// As much of a line as tells whether it is the outcome.
#[derive(Deserialize)]
struct LongLine {
    ending: Option<IgnoredAny>,
}

/// Reads a trace in memory that does not grow with it. It has a buffer of its own.
pub struct Reader<R: Read> {
    source: BufReader<R>,
    text: Vec<u8>,
    line: u64,
    header: Header,
    step: StepBuf,
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    pub fn new(source: R) -> Result<Self, ReadError> {
        let source = BufReader::with_capacity(64 << 10, source);
        let mut reader =
            Reader { source, text: Vec::new(), line: 0, header: Header::default(), step: StepBuf::default() };
        reader.expect_line()?;
        match reader.parse::<AnyLine>()? {
            AnyLine { format: Some(format), version, .. } if format == FORMAT => match version {
                Some(VERSION) => reader.header = reader.parse()?,
                Some(other) => return Err(reader.malformed(format!("only version {VERSION} can be read, not {other}"))),
                None => return Err(reader.malformed("the header has no version")),
            },
            _ => {
                return Err(
                    reader.malformed(format!(r#"a trace starts with {{"format":"{FORMAT}","version":{VERSION}}}"#))
                );
            }
        }
        Ok(reader)
    }

    /// The first line.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The number of the line that was read last.
    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// The step that was read last.
    pub fn step(&self) -> Step<'_> {
        self.step.get()
    }

    /// Reads a step or the outcome.
    pub fn next_line(&mut self) -> Result<Line<'_>, ReadError> {
        self.expect_line()?;
        if self.text.len() > MAX_STEP && self.parse::<LongLine>()?.ending.is_none() {
            return Err(self.malformed(format!("a step may take {} MiB", MAX_STEP >> 20)));
        }
        if str::from_utf8(&self.text).ok().and_then(|line| scan::step(line, &mut self.step)).is_none() {
            let any: AnyLine = self.parse()?;
            if any.ending.is_some() {
                return self.outcome().map(Line::End);
            }
            let (method, op) = (any.method.as_deref(), any.op.as_deref());
            let (stack, locals) = (any.stack.as_deref(), any.locals.as_deref());
            let step = Step { thread: any.thread, method, pc: any.pc, op, stack, locals, hashes: &any.hashes };
            match any.format {
                Some(_) => return Err(self.malformed("a second header")),
                None if step == Step::default() => return Err(self.malformed("it has no key of a step or an outcome")),
                None => self.step.set(step),
            }
        }
        Ok(Line::Step(self.step.get()))
    }

    fn outcome(&mut self) -> Result<Outcome, ReadError> {
        let (outcome, line) = (self.parse()?, self.line);
        if self.read_line()? {
            return Err(self.malformed("nothing may follow the outcome"));
        }
        self.line = line;
        Ok(outcome)
    }

    fn expect_line(&mut self) -> Result<(), ReadError> {
        if self.read_line()? { Ok(()) } else { Err(self.error(Problem::CutOff)) }
    }

    /// Reads the next line that is not blank, if there is one.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        loop {
            self.text.clear();
            let read = match memchr::memchr(b'\n', self.source.buffer()) {
                Some(end) => {
                    self.text.extend_from_slice(&self.source.buffer()[..=end]);
                    self.source.consume(end + 1);
                    Ok(end + 1)
                }
                None => (&mut self.source).take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.text),
            };
            if matches!(read, Ok(0)) {
                return Ok(false);
            }
            self.line += 1;
            if read.map_err(|error| self.error(Problem::Io(error)))? > MAX_LINE {
                return Err(self.malformed(format!("it is longer than {} MiB", MAX_LINE >> 20)));
            }
            if self.line == 1 && self.text.starts_with("\u{feff}".as_bytes()) {
                self.text.drain(..3);
            }
            if !self.text.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ReadError> {
        if !self.text.trim_ascii_start().starts_with(b"{") {
            return Err(self.malformed("it is not a JSON object"));
        }
        serde_json::from_slice(self.text.trim_ascii_end()).map_err(|error| {
            if error.is_eof() && !self.text.ends_with(b"\n") {
                return self.error(Problem::CutOff);
            }
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause: String = cause.chars().filter(|c| !c.is_control()).take(300).collect();
            self.malformed(format!("{cause}, at column {}", error.column()))
        })
    }

    fn malformed(&self, message: impl Into<String>) -> ReadError {
        self.error(Problem::Malformed(message.into()))
    }

    fn error(&self, problem: Problem) -> ReadError {
        ReadError { line: self.line.max(1), problem }
    }
}
