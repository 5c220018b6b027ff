//! What a command answers: lines of text with roles, which a terminal or a page turns into colours.

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use std::fmt::{self, Display};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Prose.
    Plain,
    /// What matters less.
    Faint,
    /// A method, variable or class.
    Name,
    /// A value.
    Value,
    /// Where the program is.
    Current,
    /// Why it has stopped.
    Alert,
}

/// A line. It holds no control character, whatever the program's names and strings hold.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Line(pub Vec<(Role, String)>);

/// `text` on one line, with its control characters escaped.
pub fn printable(text: impl Display) -> String {
    crate::jdk::report::printable(text).replace('\n', "\\n")
}

impl Line {
    pub(super) fn add(&mut self, role: Role, text: impl Display) -> &mut Line {
        self.0.push((role, printable(text)));
        self
    }
}

/// With `{:#}` it has a terminal's colours.
impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(role, text)| {
            let style = match role {
                Role::Faint if f.alternate() => Style::new().dimmed(),
                Role::Name if f.alternate() => AnsiColor::Cyan.on_default(),
                Role::Value if f.alternate() => AnsiColor::Green.on_default(),
                Role::Current if f.alternate() => Style::new().bold(),
                Role::Alert if f.alternate() => AnsiColor::Yellow.on_default().bold(),
                _ => Style::new(),
            };
            write!(f, "{style}{text}{style:#}")
        })
    }
}
