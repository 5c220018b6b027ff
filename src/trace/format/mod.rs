//! The trace format: JSON Lines with a header, a line before each instruction, and the outcome.
//!
//! `notes/traces.md` describes it, and `conformance/trace.schema.json` is its JSON Schema.

mod reader;
mod scan;
mod value;
mod writer;

pub use reader::{Line, MAX_LINE, Problem, ReadError, Reader};
pub use value::Value;
pub use writer::Writer;

use serde::{Deserialize, Serialize};

/// The `format` of every header.
pub const FORMAT: &str = "jvmspec-trace";

/// The version that is written, and the only one that is read.
pub const VERSION: u32 = 1;

/// How much of a program's standard output a trace keeps.
pub const MAX_STDOUT: usize = 8 << 20;

/// The first line, less `format` and `version`: what is needed to run the program again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The name and version of the VM that took the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vm: Option<String>,
    /// The main class, as `java` is given it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main: Option<String>,
    /// The program's arguments.
    pub args: Vec<String>,
    /// The flags for `java` that the program was run with, such as `-ea` and `-Dk=v`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// Where the program's classes were.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub class_path: Vec<String>,
    /// The `.java`, `.j` or `.class` file that was named in place of a main class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The internal names of the only classes that have steps. With none given, all the program's own classes do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
    /// The methods of those classes that are traced with less.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reduced: Vec<Reduced>,
    /// Whether the methods and constructors that reflection lists for those classes were sorted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sorted_members: bool,
}

/// A method that is traced with less than the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reduced {
    /// The method, as a step names it.
    pub method: String,
    /// What its steps have.
    pub detail: Detail,
    /// Why they have no more.
    #[serde(default)]
    pub reason: String,
}

/// How much a method's steps tell, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// The method has no steps.
    None,
    /// Its steps have neither `stack` nor `locals`.
    Pc,
    /// Its steps have no `locals`.
    Stack,
    /// Its steps have everything.
    Full,
}

/// The state of a frame just before an instruction runs. A VM leaves out what it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step<'a> {
    /// The thread, numbered from 1 by first appearance.
    pub thread: Option<u32>,
    /// The method, as [`method_name`] gives it.
    pub method: Option<&'a str>,
    /// The offset of the instruction.
    pub pc: Option<u16>,
    /// The mnemonic of the opcode at that offset, so `wide` for what `wide` modifies.
    pub op: Option<&'a str>,
    /// The operand stack from the bottom, with one entry a value.
    pub stack: Option<&'a [Value]>,
    /// The local variables, with one entry an index: a `long` or `double` is followed by [`Value::Empty`].
    pub locals: Option<&'a [Value]>,
    /// The number and identity hash of each object that appears here for the first time.
    pub hashes: &'a [(u32, i32)],
}

/// How a step names a method: `java/util/Map.get(Ljava/lang/Object;)Ljava/lang/Object;`.
pub fn method_name(class: &[u8], name: &[u8], descriptor: &[u8]) -> String {
    crate::model::classfile::mutf8::to_string(&[class, b".", name, descriptor].concat())
}

/// A step that owns its parts, for keeping it after the next is read. Setting it again reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct StepBuf {
    thread: Option<u32>,
    pc: Option<u16>,
    method: Kept<String>,
    op: Kept<String>,
    stack: Kept<Vec<Value>>,
    locals: Kept<Vec<Value>>,
    hashes: Vec<(u32, i32)>,
}

/// An optional buffer that keeps its memory while it is absent.
#[derive(Clone, Debug, Default)]
struct Kept<T> {
    buffer: T,
    present: bool,
    /// Whether the buffer is known to hold text that JSON writes as it is.
    is_plain: bool,
}

impl<T: std::ops::Deref<Target: ToOwned<Owned = T>>> Kept<T> {
    fn set(&mut self, value: Option<&T::Target>) {
        self.is_plain &= value.is_none();
        self.present = value.map(|value| value.clone_into(&mut self.buffer)).is_some();
    }

    fn get(&self) -> Option<&T::Target> {
        self.present.then_some(&self.buffer)
    }
}

impl StepBuf {
    /// Makes this a copy of a step.
    pub fn set(&mut self, step: Step) {
        (self.thread, self.pc) = (step.thread, step.pc);
        self.method.set(step.method);
        self.op.set(step.op);
        self.stack.set(step.stack);
        self.locals.set(step.locals);
        step.hashes.clone_into(&mut self.hashes);
    }

    /// The step that it holds.
    pub fn get(&self) -> Step<'_> {
        let Self { thread, pc, method, op, stack, locals, hashes } = self;
        Step {
            thread: *thread,
            method: method.get(),
            pc: *pc,
            op: op.get(),
            stack: stack.get(),
            locals: locals.get(),
            hashes,
        }
    }
}

impl From<Step<'_>> for StepBuf {
    fn from(step: Step) -> StepBuf {
        let mut copy = StepBuf::default();
        copy.set(step);
        copy
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The program ended by itself, and no exception ended `main`.
    Exit,
    /// An exception ended `main`.
    Uncaught,
    /// Every thread waits for another.
    Deadlock,
    /// Ill-typed code broke a condition of the model.
    Stuck,
    /// The model cannot do what the program asked.
    Unsupported,
    /// The limit on steps was reached.
    Budget,
    /// The VM was stopped at the time limit.
    Timeout,
    /// The VM died of a signal.
    Crash,
}

/// The last line. A trace without one is cut off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// How the run ended.
    pub ending: Ending,
    /// The exit status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<i32>,
    /// The binary name of the class of the exception that ended `main`, such as `java.lang.Error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
    /// The standard output as UTF-8, with U+FFFD for what is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// Whether there was more output than [`MAX_STDOUT`] bytes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stdout_cut: bool,
}

impl Outcome {
    /// An outcome with no status or exception, which keeps as much of the output as a trace may.
    pub fn new(ending: Ending, stdout: &[u8]) -> Outcome {
        let kept = String::from_utf8_lossy(&stdout[..stdout.len().min(MAX_STDOUT)]).into_owned();
        Outcome { ending, status: None, exception: None, stdout: Some(kept), stdout_cut: stdout.len() > MAX_STDOUT }
    }
}

/// How the run ends, to follow a subject: `exits with status 0`.
impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.ending, self.status, &self.exception) {
            (Ending::Exit, Some(status), _) => write!(f, "exits with status {status}"),
            (Ending::Exit, None, _) => f.write_str("exits"),
            (Ending::Uncaught, _, class) => {
                write!(f, "ends with an uncaught {}", class.as_deref().unwrap_or("exception"))
            }
            (Ending::Deadlock, ..) => f.write_str("is deadlocked"),
            (Ending::Stuck, ..) => f.write_str("is stuck"),
            (Ending::Unsupported, ..) => f.write_str("needs something that is unsupported"),
            (Ending::Budget, ..) => f.write_str("reaches the limit on steps"),
            (Ending::Timeout, ..) => f.write_str("is stopped at the time limit"),
            (Ending::Crash, ..) => f.write_str("crashes"),
        }
    }
}

#[cfg(test)]
mod tests;
