//! Commands from a terminal or a pipe.

use super::begin;
use crate::host::Output;
use crate::lines::read_line;
use crate::stepper::console::{Console, Line, printable};
use anyhow::{Result, anyhow};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The most bytes of a command.
const LONGEST_LINE: usize = 1 << 20;

/// Prints answers, on lines of their own even if the program has left one open.
pub struct Screen {
    is_line_open: Arc<AtomicBool>,
}

impl Screen {
    pub fn attach(console: &mut Console, json: bool) -> Screen {
        let (is_line_open, interrupt) = (Arc::new(AtomicBool::new(false)), console.stepper.interrupt());
        let screen = Screen { is_line_open: is_line_open.clone() };
        console.stepper.on_output(move |Output { fd, bytes }| {
            let written = match fd {
                _ if json => writeln!(io::stdout(), "{}", json!({"fd": fd, "output": String::from_utf8_lossy(bytes)})),
                1 => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
                _ => io::stderr().write_all(bytes),
            };
            if *fd == 1 && !json {
                bytes.last().inspect(|&&last| is_line_open.store(last != b'\n', Ordering::Relaxed));
            }
            interrupt.fetch_or(written.is_err(), Ordering::Relaxed);
        });
        screen
    }

    fn show(&self, lines: &[Line]) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        if self.is_line_open.swap(false, Ordering::Relaxed) {
            writeln!(out)?;
        }
        lines.iter().try_for_each(|line| writeln!(out, "{line:#}"))
    }
}

fn complain(prefix: &str, error: &anyhow::Error) -> io::Result<()> {
    writeln!(io::stderr(), "{prefix}{}", printable(format!("{error:#}")))
}

/// Carries out each line of standard input. The exit status is 2 if any has failed.
pub fn follow_script(mut console: Console, to_main: bool, json: bool) -> Result<ExitCode> {
    let screen = Screen::attach(&mut console, json);
    let halt = begin(&mut console, to_main)?;
    if !json {
        screen.show(&console.describe(&halt))?;
    }
    let (mut line, mut number, mut status) = (Vec::new(), 0, ExitCode::SUCCESS);
    while !console.has_quit
        && let Some(is_whole) = read_line(&mut io::stdin().lock(), &mut line, LONGEST_LINE)?
    {
        number += 1;
        anyhow::ensure!(is_whole, "line {number} is longer than {LONGEST_LINE} bytes");
        let command = String::from_utf8_lossy(&line);
        let answer = console.execute(&command);
        if answer.is_err() {
            status = ExitCode::from(2);
        }
        match answer {
            _ if json => {
                let (step, thread, frame) = (console.stepper.vm().steps, console.focus().thread.0, console.frame());
                let mut reply = json!({"command": command.trim(), "step": step, "thread": thread, "frame": frame});
                match answer {
                    Ok(lines) => reply["lines"] = lines.iter().map(Line::to_string).collect(),
                    Err(error) => reply["error"] = format!("{error:#}").into(),
                }
                writeln!(io::stdout(), "{reply}")?;
            }
            Ok(lines) => screen.show(&lines)?,
            Err(error) => complain(&format!("jvmspec: line {number}: "), &error)?,
        }
    }
    Ok(status)
}

/// The console, as the line editor's source of completions.
struct Helper(Console);

impl rustyline::Helper for Helper {}
impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl rustyline::completion::Completer for Helper {
    type Candidate = String;

    fn complete(&self, line: &str, end: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.complete(&line[..end]))
    }
}

fn history_file() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("jvmspec");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

/// Prompts for commands until `quit` or the end of input. A blank line repeats a move.
pub fn converse(mut console: Console, to_main: bool) -> Result<ExitCode> {
    let screen = Screen::attach(&mut console, false);
    signal_hook::flag::register(signal_hook::consts::SIGINT, console.stepper.interrupt())?;
    let halt = begin(&mut console, to_main)?;
    screen.show(&console.describe(&halt))?;
    let config =
        Config::builder().completion_type(CompletionType::List).auto_add_history(true).max_history_size(1000)?;
    let (mut editor, history) = (Editor::<Helper, FileHistory>::with_config(config.build())?, history_file());
    editor.set_helper(Some(Helper(console)));
    // The prompt works as well without its history.
    history.iter().for_each(|file| _ = editor.load_history(file));
    let mut repeated = String::new();
    'prompt: loop {
        let typed = match editor.readline("(jvmspec) ") {
            Ok(typed) if typed.trim().is_empty() => repeated.clone(),
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        };
        history.iter().for_each(|file| _ = editor.append_history(file));
        let Helper(console) = editor.helper_mut().ok_or_else(|| anyhow!("the line editor has lost its helper"))?;
        for line in typed.lines() {
            repeated = if Console::is_repeatable(line) { line.into() } else { String::new() };
            match console.execute(line) {
                Ok(_) if console.has_quit => break 'prompt,
                Ok(lines) => screen.show(&lines)?,
                Err(error) => complain("", &error)?,
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
