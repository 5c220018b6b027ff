//! The assembler: one symbolic, editable [`Class`], and the four ways in and out of it.
//!
//! | | In | Out |
//! |---|---|---|
//! | `.j` text | [`Source::parse`] | [`Class`]'s `Display` |
//! | class file | [`Class::read`], [`Class::from_bytes`] | [`Class::write`] |
//!
//! ```
//! use jvmspec_asm::{Class, Code, Insn, Kind, Method};
//! use jvmspec_model::classfile::AccessFlags;
//! use jvmspec_asm::op;
//!
//! let mut code = Code::default();
//! let done = code.label();
//! code.push(Insn::load(Kind::Int, 0)).push(op!("dup")).push(Insn::jump(op!("ifge"), done));
//! code.push(op!("ineg")).push(done).push(op!("ireturn"));
//! let mut class = Class::new("Abs", 61);
//! class.methods.push(Method::new(AccessFlags::STATIC, "abs", "(I)I", Some(code)));
//!
//! let text = Class::from_bytes(class.write(&())?)?.to_string();
//! assert!(text.contains(".limit stack 2") && text.contains(".stack locals Integer stack Integer"));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod class;
mod code;
mod constant;
mod insn;
mod parse;
mod print;
mod read;
mod syntax;
mod types;
mod write;

pub use class::{Attribute, Bootstrap, Class, Datum, Field, Method, OBJECT, Patch};
pub use code::{Code, Frame, FrameType, Handler, Item, Label};
pub use constant::{Computed, Constant, Member, Name};
pub use insn::{Insn, Kind, Op, Operand, Switch};
pub use parse::Source;
pub use types::{Classes, Lookup, Outlines, infer_alone, values};
pub use write::WriteError;

use rustc_hash::FxHashSet;
use std::fmt;

/// What is wrong with a `.j` file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The name of the file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

impl std::error::Error for Error {}

/// Assembles a `.j` file. Gives each class, in order, with the name to store it under (`a/b/C`).
///
/// `classes` is a JDK, a class path, a pair of references to such, or `()`. The classes of the file come before them.
pub fn assemble(file: &str, text: impl AsRef<[u8]>, classes: &dyn Classes) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let source = Source::parse(file, text)?;
    source.write(&(&Outlines::from_iter(&source.classes), classes))
}

impl Source {
    /// Writes each class, and gives it with the name to store it under. That name stays within the folder it is put in.
    pub fn write(&self, classes: &dyn Classes) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut stored = FxHashSet::default();
        let written = self.classes.iter().enumerate().map(|(index, class)| {
            let name = class.stored_name().to_string();
            let refuse = |why| {
                let message = format!("a class cannot be stored as {name:?}: {why}; `.file` gives it another name");
                Err(self.locate(index, WriteError { method: None, item: None, message }))
            };
            if name.split('/').any(|part| matches!(part, "" | "." | "..")) || name.contains('\0') {
                return refuse("that is no path within a folder");
            } else if !stored.insert(name.clone()) {
                return refuse("an earlier class is");
            }
            Ok((name, class.write(classes).map_err(|error| self.locate(index, error))?))
        });
        written.collect()
    }
}
