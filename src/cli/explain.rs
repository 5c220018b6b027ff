//! `jvmspec explain`.

use crate::book::explain::{Answer, Block, explain};
use crate::book::tokens::{Class, Language, tokens};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;

/// Explain an instruction, a section or an error, with the model's rule for it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  jvmspec explain invokespecial
  jvmspec explain 0xb7
  jvmspec explain --smt idiv
  jvmspec explain 5.4.6
  jvmspec explain JLS 12.4.2
  jvmspec explain AbstractMethodError")]
pub struct Args {
    /// A mnemonic, an opcode, a section, or the name of an error, a remark or a function of the model
    #[arg(required = true, value_name = "WHAT")]
    words: Vec<String>,
    /// Print the answer as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print the rule of an instruction as SMT-LIB
    #[arg(long, conflicts_with = "json")]
    smt: bool,
}

/// The widest that text is set.
const WIDTH: usize = 100;

/// The widest term that has its description beside it.
const TERM: usize = 32;

const BOLD: Style = Style::new().bold();
const NAME: Style = AnsiColor::Cyan.on_default();

/// Prints the answer.
pub fn run(args: Args) -> Result<ExitCode> {
    if args.smt {
        io::stdout().write_all(jvmspec_proofs::rule_as_smt(&args.words.join(" "))?.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut cases = crate::conformance::cases()?;
    cases.sort_by_key(|case| case.source.len());
    let answer = explain(&args.words.join(" "), &cases)?;
    let mut text = Vec::new();
    if args.json {
        writeln!(text, "{}", serde_json::to_string(&answer)?)?;
    } else {
        let columns = rustix::termios::tcgetwinsize(io::stdout()).map_or(0, |size| usize::from(size.ws_col));
        print(&mut text, &answer, if columns == 0 { WIDTH } else { columns.clamp(40, WIDTH) })?;
    }
    anstream::stdout().write_all(&text)?;
    Ok(ExitCode::SUCCESS)
}

fn print(out: &mut impl Write, answer: &Answer, width: usize) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", answer.title)?;
    for part in &answer.parts {
        if !part.heading.is_empty() {
            writeln!(out, "\n{BOLD}{}{BOLD:#}", part.heading)?;
        }
        for (index, block) in part.blocks.iter().enumerate() {
            write!(out, "{}", if index > 0 { "\n" } else { "" })?;
            match block {
                Block::Text(text) => text.replace("**", "").lines().try_for_each(|line| {
                    let width = if line.starts_with('|') { line.len() + 2 } else { width };
                    writeln!(out, "{}", fill(line, width, "  ", if line.starts_with("- ") { 4 } else { 2 }).trim_end())
                })?,
                Block::Code(code) => writeln!(out, "{}", textwrap::indent(&coloured(code), "    "))?,
                Block::Terms(terms) => print_terms(out, terms, width)?,
            }
        }
    }
    Ok(())
}

fn print_terms(out: &mut impl Write, terms: &[(String, String)], width: usize) -> io::Result<()> {
    let widest = terms.iter().map(|(term, _)| term.chars().count()).max().unwrap_or(0);
    terms.iter().try_for_each(|(term, text)| {
        if widest <= TERM.min(width / 3) {
            let text = fill(text, width, &" ".repeat(widest + 4), widest + 4);
            writeln!(out, "  {NAME}{term:widest$}{NAME:#}  {}", text.trim_start())
        } else {
            writeln!(out, "  {NAME}{term}{NAME:#}\n{}", fill(text, width, "      ", 6))
        }
    })
}

/// Breaks `text` into lines at spaces. The first starts with `first`, and the others with `margin` spaces.
fn fill(text: &str, width: usize, first: &str, margin: usize) -> String {
    let margin = " ".repeat(margin);
    let options = textwrap::Options::new(width).initial_indent(first).subsequent_indent(&margin);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn coloured(code: &str) -> String {
    let styled = tokens(code, Language::Rust).map(|(_, token, class)| {
        let style = match class {
            Class::Comment => Style::new().dimmed(),
            Class::Text | Class::Number => AnsiColor::Green.on_default(),
            Class::Keyword => AnsiColor::Magenta.on_default(),
            Class::Word | Class::Other => Style::new(),
        };
        format!("{style}{token}{style:#}")
    });
    styled.collect()
}
