//! The command language of `jvmspec step`, which its prompt and its page share.
//!
//! ```no_run
//! use jvmspec::stepper::{Stepper, console::Console};
//!
//! let (jdk, program) = jvmspec::launch::ProgramArgs::new(["examples/Tour.java"])?.load()?;
//! let mut console = Console::new(Stepper::at_main(jvmspec::jdk::Vm::sealed(&jdk, program)?));
//! for command in ["break divide", "continue", "stepi 3", "why"] {
//!     console.execute(command)?.iter().for_each(|line| println!("{line}"));
//! }
//! # anyhow::Ok(())
//! ```

mod commands;
mod complete;
mod control;
mod moving;
mod selecting;
mod show;
mod text;
mod values;

pub use moving::Typed;
pub use text::{Line, Role, printable};

use super::{FrameId, Halt, Sources, Stepper};
use crate::files::Inputs;
use anyhow::{Result, bail};
use commands::COMMANDS;
use moving::Given;

/// A stepper with what a person has selected in it.
pub struct Console {
    /// The stepper.
    pub stepper: Stepper,
    /// Where source files are found.
    pub sources: Sources,
    /// What `save` must not replace, besides the program's own files.
    pub inputs: Inputs,
    /// Whether `quit` has been given.
    pub has_quit: bool,
    /// Why the last move ended.
    pub halt: Option<Halt>,
    /// The lines of input that the program has waited for.
    pub typed: Vec<Typed>,
    /// The frame that is looked at, if it is not the current one.
    selected: Option<FrameId>,
    /// The command in progress, and the move that waits for input.
    current: Given,
    unfinished: Option<Given>,
    answer: Vec<Line>,
}

impl Console {
    /// A console for `stepper`.
    pub fn new(stepper: Stepper) -> Console {
        Console {
            stepper,
            sources: Sources::default(),
            inputs: Inputs::default(),
            has_quit: false,
            halt: None,
            typed: Vec::new(),
            selected: None,
            current: Given::default(),
            unfinished: None,
            answer: Vec::new(),
        }
    }

    /// Carries out one line. A blank line, or one that starts with `#` or `//`, does nothing.
    pub fn execute(&mut self, line: &str) -> Result<Vec<Line>> {
        let line = line.trim_start_matches('\u{feff}').trim();
        self.answer.clear();
        if !(line.is_empty() || line.starts_with('#') || line.starts_with("//")) {
            self.dispatch(line)?;
        }
        Ok(std::mem::take(&mut self.answer))
    }

    fn dispatch(&mut self, line: &str) -> Result<()> {
        self.current = Given { line: line.into(), step: self.stepper.vm().steps, selected: self.selected };
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (find(word)?.run)(self, argument.trim())
    }

    /// Whether `line` is a move that a blank line at a prompt repeats.
    pub fn is_repeatable(line: &str) -> bool {
        line.split_whitespace().next().and_then(|word| find(word).ok()).is_some_and(|found| found.usage == "[N]")
    }

    /// Begins a line of the answer.
    fn say(&mut self, role: Role, text: impl std::fmt::Display) -> &mut Line {
        self.answer.push_mut(Line::default()).add(role, text)
    }
}

/// The command that `word` names, or is the start of.
fn find(word: &str) -> Result<&'static commands::Command> {
    let exact = COMMANDS.iter().find(|command| command.names().any(|name| name == word));
    let started: Vec<_> = COMMANDS.iter().filter(|command| command.name().starts_with(word)).collect();
    match (exact, &started[..]) {
        (Some(command), _) | (None, &[command]) => Ok(command),
        (None, []) => bail!("there is no command `{word}`; `help` lists them"),
        _ => bail!("`{word}` may be {}", started.iter().map(|each| each.name()).collect::<Vec<_>>().join(", ")),
    }
}
