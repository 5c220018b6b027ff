//! The comment that opens a case: what it shows, which sections it tests, and how it should end.

use crate::trace::format;
use crate::vm::Ending;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::fmt;
use std::str::FromStr;

/// What a case says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Header {
    /// What the case shows, in a sentence or two.
    pub summary: String,
    /// The sections that it tests, chief one first, each in the form `JVMS §6.5.idiv` or `JLS §15.17.2`.
    pub sections: Vec<String>,
    /// The outcome that the specification gives. Where it leaves a choice, this is the model's.
    pub expected: Outcome,
    /// The other outcomes that are known, and how each stands with the specification.
    pub alternatives: Vec<(Standing, Outcome)>,
    /// The outcomes in older editions of the JVMS that differ, each with the last edition that gives it, oldest first.
    pub editions: Vec<(u16, Outcome)>,
    /// Where the expectation comes from: `the specification`, or a named VM.
    pub origin: String,
    /// The slug of the remark that discusses the case. A case with alternatives has one.
    pub remark: Option<String>,
    /// What compiles the case, if it is Java source.
    #[serde(skip)]
    pub compiler: Compiler,
}

/// What can be seen of a run from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The standard output, each line ending in `\n`.
    pub stdout: String,
    /// How the run ends.
    pub ending: Ending,
}

/// How an outcome stands with the specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The specification gives it.
    Expected,
    /// The specification allows it too.
    Permitted,
    /// HotSpot gives it against the letter, and so does the model unless it is strict.
    Adopted,
    /// Some release of HotSpot gives it against the specification, and the model does not.
    Departure,
}

/// A Java compiler and the release that it compiles for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Compiler {
    /// The JDK's compiler.
    Javac(String),
    /// The Eclipse compiler.
    Ecj(String),
}

impl Header {
    /// Reads the header of a `.java` or `.j` file.
    pub fn parse(source: &str) -> Result<Self> {
        let mut lines = comment_lines(source).zip(1..);
        let summary: Vec<_> = lines.by_ref().map(|(line, _)| line).take_while(|line| !line.is_empty()).collect();
        let mut fields = Fields::default();
        for (line, number) in lines {
            fields.read(line).with_context(|| format!("line {number}"))?;
        }
        let Fields { sections, mut outcomes, editions, origin, remark, compiler } = fields;
        let expected = outcomes.iter().filter(|(standing, _)| *standing == Standing::Expected).count();
        ensure!(!summary.is_empty(), "the header does not say what the case shows");
        ensure!(!sections.is_empty(), "the header has no `Tests:` line");
        ensure!(expected == 1 && outcomes[0].0 == Standing::Expected, "one outcome, the first, must be `Expected:`");
        ensure!(outcomes.len() == 1 || remark.is_some(), "a case with several outcomes needs a `Remark:` line");
        Ok(Self {
            summary: summary.join(" "),
            sections,
            expected: outcomes.remove(0).1,
            alternatives: outcomes,
            editions,
            origin: origin.context("the header has no `Origin:` line")?,
            remark,
            compiler: compiler.unwrap_or_else(|| Compiler::Javac("8".into())),
        })
    }

    /// How `outcome` stands, if the header lists it at all.
    pub fn standing(&self, outcome: &Outcome) -> Option<Standing> {
        if *outcome == self.expected {
            return Some(Standing::Expected);
        }
        self.alternatives.iter().find(|(_, known)| known == outcome).map(|(standing, _)| *standing)
    }

    /// The outcome by an edition of the JVMS, such as 8, if that is not the expected one.
    pub fn in_edition(&self, edition: u16) -> Option<&Outcome> {
        self.editions.iter().find(|(last, _)| edition <= *last).map(|(_, outcome)| outcome)
    }

    /// The outcome that the model gives when it is not strict.
    pub fn default_outcome(&self) -> &Outcome {
        let adopted = self.alternatives.iter().find(|(standing, _)| *standing == Standing::Adopted);
        adopted.map_or(&self.expected, |(_, outcome)| outcome)
    }
}

impl Outcome {
    /// The outcome that the last line of a trace gives, if the program ended by itself.
    pub fn of(last_line: &format::Outcome) -> Option<Self> {
        let ending = match last_line.ending {
            format::Ending::Exit => Ending::Exit(last_line.status?),
            format::Ending::Uncaught => Ending::Uncaught(last_line.exception.clone()?),
            _ => return None,
        };
        Some(Self { stdout: last_line.stdout.clone()?, ending })
    }
}

/// The lines of the comment that opens `source`, without their comment marks.
pub(super) fn comment_lines(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.trim_start_matches('\u{feff}').lines();
    lines.map_while(|line| line.strip_prefix("//").or_else(|| line.strip_prefix(';'))).map(str::trim)
}

/// The lines after the summary, as far as they have been read.
#[derive(Default)]
struct Fields {
    sections: Vec<String>,
    outcomes: Vec<(Standing, Outcome)>,
    /// These come after the other outcomes.
    editions: Vec<(u16, Outcome)>,
    origin: Option<String>,
    remark: Option<String>,
    compiler: Option<Compiler>,
}

impl Fields {
    fn read(&mut self, line: &str) -> Result<()> {
        if let Some(printed) = line.strip_prefix('|') {
            let last = self.editions.last_mut().map(|it| &mut it.1).or(self.outcomes.last_mut().map(|it| &mut it.1));
            let outcome = last.context("a line of output comes before any outcome")?;
            outcome.stdout.extend([printed.strip_prefix(' ').unwrap_or(printed), "\n"]);
            return Ok(());
        }
        let (key, value) = line.split_once(": ").context("expected `Key: value` or `| output`")?;
        match key {
            "Tests" => self.sections.extend(value.split(',').map(|section| section.trim().to_owned())),
            "Expected" => self.begin(Standing::Expected, value)?,
            "Permitted" => self.begin(Standing::Permitted, value)?,
            "Adopted" => self.begin(Standing::Adopted, value)?,
            "Departure" => self.begin(Standing::Departure, value)?,
            "Origin" => self.origin = Some(value.into()),
            "Remark" => self.remark = Some(value.into()),
            "Compiler" => self.compiler = Some(value.parse()?),
            _ => {
                let edition = key.strip_prefix("Edition ").and_then(|number| number.parse().ok());
                let edition = edition.with_context(|| format!("unknown key `{key}`"))?;
                ensure!(self.editions.iter().all(|older| older.0 < edition), "older editions must come first");
                self.editions.push((edition, Outcome { stdout: String::new(), ending: value.parse()? }));
            }
        }
        Ok(())
    }

    fn begin(&mut self, standing: Standing, ending: &str) -> Result<()> {
        ensure!(self.editions.is_empty(), "the outcomes of older editions must come last");
        self.outcomes.push((standing, Outcome { stdout: String::new(), ending: ending.parse()? }));
        Ok(())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with the output {:?}", self.ending, self.stdout)
    }
}

impl FromStr for Compiler {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(' ') {
            Some(("javac", release)) => Ok(Self::Javac(release.into())),
            Some(("ecj", release)) => Ok(Self::Ecj(release.into())),
            _ => bail!("expected `javac RELEASE` or `ecj RELEASE`, found `{text}`"),
        }
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Javac(release) => write!(f, "javac {release}"),
            Self::Ecj(release) => write!(f, "ecj {release}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
; Two lines
; of summary.
;
; Tests: JVMS §6.5.putstatic, JLS §13.4.9
; Expected: uncaught java.lang.IllegalAccessError
; Adopted: exit 0
;   | 1
;   |
; Origin: the specification
; Remark: a_slug

; Not part of the header.
";

    #[test]
    fn reads_every_field() {
        let header = Header::parse(SOURCE).unwrap();
        let adopted = Outcome { stdout: "1\n\n".into(), ending: Ending::Exit(0) };
        assert_eq!(header.summary, "Two lines of summary.");
        assert_eq!(header.sections, ["JVMS §6.5.putstatic", "JLS §13.4.9"]);
        assert_eq!(header.expected.ending, Ending::Uncaught("java.lang.IllegalAccessError".into()));
        assert_eq!(header.standing(&adopted), Some(Standing::Adopted));
        assert_eq!(header.standing(&Outcome { stdout: "2\n".into(), ..adopted.clone() }), None);
        assert_eq!(header.default_outcome(), &adopted);
    }

    #[test]
    fn reads_the_same_however_the_file_is_saved() {
        let saved = format!("\u{feff}{}", SOURCE.replace('\n', "\r\n").replace(';', "//"));
        assert_eq!(Header::parse(&saved).unwrap(), Header::parse(SOURCE).unwrap());
    }

    #[test]
    fn says_what_is_wrong() {
        let error = |from, to| format!("{:#}", Header::parse(&SOURCE.replace(from, to)).unwrap_err());
        assert_eq!(error("Origin", "Source"), "line 9: unknown key `Source`");
        assert_eq!(error("; Remark: a_slug\n", ""), "a case with several outcomes needs a `Remark:` line");
        assert_eq!(error("Expected", "Permitted"), "one outcome, the first, must be `Expected:`");
    }
}
