//! Where a run is to stop.

use super::expression::Condition;
use super::names::{is_name_of, names};
use super::place::Place;
use crate::model::classfile::{Bytecode, ClassFile, MethodInfo, OPCODES, mutf8, opcodes};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A reason to stop. Classes are named as a person would: `a.b.Outer$Inner`, `Outer.Inner` or, if it is the program's
/// own, `Inner`. They need not be loaded yet.
///
/// ```
/// use jvmspec::stepper::Breakpoint;
///
/// let at_line = Breakpoint::Line { file: "Tour.java".into(), line: 10 };
/// assert_eq!("Tour.java:10".parse::<Breakpoint>()?, at_line);
/// assert_eq!("opcode idiv".parse::<Breakpoint>()?, Breakpoint::Opcode(0x6c));
/// assert_eq!("Tour.divide(II)I@2".parse::<Breakpoint>()?.to_string(), "Tour.divide(II)I@2");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breakpoint {
    /// Before the instruction at `pc`: `Class.name(descriptor)@pc`.
    Method {
        /// The class, or else any of the program's.
        class: Option<String>,
        /// The method's name.
        name: String,
        /// The start of its descriptor, which may be empty.
        descriptor: String,
        /// The offset.
        pc: u16,
    },
    /// Wherever code of a line begins: `File.java:line` or `Class:line`.
    Line {
        /// The source file, or a class that comes from it.
        file: String,
        /// The line.
        line: u16,
    },
    /// Before each instruction with this opcode, outside the library unless that is entered: `opcode idiv`.
    Opcode(u8),
    /// When an exception of this class or a subclass is raised or thrown: `exception Class`.
    Exception(String),
    /// When a thread claims this class to initialize it: `init Class`.
    Initialization(String),
    /// Before an instruction that uses this field, of any object: `read Class.field` or `write Class.field`.
    Access {
        /// The class that declares it, or that the instruction names. If it is empty, any will do.
        class: String,
        /// The field's name.
        field: String,
        /// Whether writes count, or reads.
        write: bool,
    },
    /// A watchpoint: after one field or component is written, and going backwards before that.
    Watch {
        /// What is watched.
        place: Place,
        /// What a person called it.
        name: String,
    },
}

/// A breakpoint that has been set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armed {
    /// Its number, from 1.
    pub id: u32,
    /// Where it stops.
    pub breakpoint: Breakpoint,
    /// What must hold there too.
    pub condition: Option<Condition>,
}

impl Breakpoint {
    /// The offsets in `method` of `file` that a breakpoint at a method or a line stops before.
    pub(super) fn offsets_in(&self, file: &ClassFile, method: &MethodInfo, is_own: bool) -> Vec<u16> {
        match (self, &method.code) {
            (Breakpoint::Method { class, name, descriptor, pc }, code) => {
                let starts_instruction = || match code {
                    None => *pc == 0 && method.access_flags.is_native(),
                    Some(code) => *pc == 0 || Bytecode::decode(file.slice(code.code)).index_of(*pc).is_some(),
                };
                let is_it = file.utf8(method.name_index) == &mutf8::from_str(name)[..]
                    && file.utf8(method.descriptor_index).starts_with(&mutf8::from_str(descriptor))
                    && class.as_ref().map_or(is_own, |class| names(class, file.name(), is_own));
                Vec::from_iter((is_it && starts_instruction()).then_some(*pc))
            }
            (Breakpoint::Line { file: written, line }, Some(code)) => {
                let starts = file.line_numbers(code).filter(|entry| entry.1 == *line);
                starts.filter(|_| is_source_of(written, file, is_own)).map(|(pc, _)| pc).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether `written` is the source file of `class`, with or without its package's folders, or a class that encloses it.
pub(super) fn is_source_of(written: &str, class: &ClassFile, is_own: bool) -> bool {
    let outermost = class.name().split(|&byte| byte == b'$').next().unwrap_or_default();
    let is_file = super::sources::path_in(class)
        .is_some_and(|path| Path::new(&path).ends_with(written) || Path::new(written).ends_with(path));
    is_file || names(written, class.name(), is_own) || is_name_of(written, outermost)
}

impl FromStr for Breakpoint {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Breakpoint> {
        let text = text.trim();
        let (keyword, rest) = text.split_once(' ').map_or(("", text), |(keyword, rest)| (keyword, rest.trim()));
        Ok(match keyword {
            "opcode" | "op" => {
                Breakpoint::Opcode(opcodes::by_mnemonic(rest).with_context(|| format!("there is no opcode {rest}"))?)
            }
            "exception" => Breakpoint::Exception(rest.into()),
            "init" => Breakpoint::Initialization(rest.into()),
            "read" | "write" => {
                let (class, field) = rest.rsplit_once('.').context("name the field as Class.field")?;
                Breakpoint::Access { class: class.into(), field: field.into(), write: keyword == "write" }
            }
            _ => match text.rsplit_once(':') {
                Some((file, line)) => {
                    let line = line.parse().ok().with_context(|| format!("{line} is not a line number"))?;
                    ensure!(!file.is_empty(), "name a file, as in Tour.java:{line}");
                    Breakpoint::Line { file: file.into(), line }
                }
                None => parse_method(text)?,
            },
        })
    }
}

fn parse_method(text: &str) -> Result<Breakpoint> {
    let (method, pc) = text.rsplit_once('@').unwrap_or((text, "0"));
    let pc = pc.parse().ok().with_context(|| format!("{pc} is not a pc"))?;
    let (path, descriptor) = method.split_at(method.find('(').unwrap_or(method.len()));
    let (class, name) = path.rsplit_once('.').map_or((None, path), |(class, name)| (Some(class.into()), name));
    ensure!(!name.is_empty(), "name a method, as in Class.method");
    Ok(Breakpoint::Method { class, name: name.into(), descriptor: descriptor.into(), pc })
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Breakpoint::Method { class, name, descriptor, pc } => {
                class.iter().try_for_each(|class| write!(f, "{class}."))?;
                if *pc == 0 { write!(f, "{name}{descriptor}") } else { write!(f, "{name}{descriptor}@{pc}") }
            }
            Breakpoint::Line { file, line } => write!(f, "{file}:{line}"),
            Breakpoint::Opcode(opcode) => {
                write!(f, "opcode {}", OPCODES.get(usize::from(*opcode)).map_or("?", |known| known.mnemonic))
            }
            Breakpoint::Exception(class) => write!(f, "exception {class}"),
            Breakpoint::Initialization(class) => write!(f, "init {class}"),
            Breakpoint::Access { class, field, write } => {
                write!(f, "{} {class}.{field}", if *write { "write" } else { "read" })
            }
            Breakpoint::Watch { name, .. } => write!(f, "watch {name}"),
        }
    }
}

impl fmt::Display for Armed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.breakpoint)?;
        self.condition.iter().try_for_each(|condition| write!(f, " if {condition}"))
    }
}
