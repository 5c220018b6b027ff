//! A solver in another process, which reads SMT-LIB on its standard input.

use anyhow::{Context, Result, bail, ensure};
use jvmspec_runtime::process::Process;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

/// A solver. Its process is ended when a question takes too long, and started again for the next.
pub struct Solver {
    words: Vec<String>,
    running: Option<Running>,
}

struct Running {
    _process: Process,
    input: Sender<String>,
    output: Receiver<String>,
}

/// Whether some assertions can hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// They cannot.
    Impossible,
    /// They hold for these bits of the terms that were asked for.
    Possible(Vec<u64>),
    /// The solver has given up, or time is over.
    Unknown,
}

impl Solver {
    /// Starts `command`, or else the one in `JVMSPEC_SOLVER`, or else Z3, and tries it on a plain question. `z3` and
    /// `cvc5` by themselves get the flags that they need.
    pub fn start(command: Option<&str>) -> Result<Solver> {
        let command = command.map(String::from).or_else(|| std::env::var("JVMSPEC_SOLVER").ok()).unwrap_or("z3".into());
        let mut words = shell_words::split(&command).with_context(|| format!("cannot read the command `{command}`"))?;
        let flags: &[&str] = match &words[..] {
            [] => bail!("the solver's command is empty"),
            [only] if only.rsplit('/').next() == Some("z3") => &["-in", "-memory:2048"],
            [only] if only.rsplit('/').next() == Some("cvc5") => &["--incremental", "--lang=smt2"],
            _ => &[],
        };
        words.extend(flags.iter().map(|&flag| flag.into()));
        let mut solver = Solver { words, running: None };
        for (truth, right) in [(true, Answer::Possible(Vec::new())), (false, Answer::Impossible)] {
            let answer = solver.ask(&format!("(assert {truth})"), &[], Duration::from_secs(30))?;
            ensure!(answer == right, "`{command}` does not answer as an SMT-LIB solver does");
        }
        Ok(solver)
    }

    /// Whether the assertions of `script` can hold, and if so the values of the `wanted` bit-vectors and truths.
    pub fn ask(&mut self, script: &str, wanted: &[String], limit: Duration) -> Result<Answer> {
        self.converse(script, |running| {
            let deadline = Instant::now() + limit;
            running.say("(check-sat)".into());
            Ok(match running.verdict(deadline)? {
                Some(Answer::Possible(_)) if !wanted.is_empty() => running.values(wanted, deadline)?,
                other => other,
            })
        })
        .map(|answer| answer.unwrap_or(Answer::Unknown))
    }

    /// The answer for each of `scripts` by itself after `prelude`. For many easy questions this is far quicker.
    pub fn ask_each(&mut self, prelude: &str, scripts: &[impl AsRef<str>], limit: Duration) -> Result<Vec<Answer>> {
        let answers = self.converse(prelude, |running| {
            scripts.iter().for_each(|it| running.say(format!("(push 1)\n{}\n(check-sat)\n(pop 1)", it.as_ref())));
            scripts.iter().map(|_| running.verdict(Instant::now() + limit)).collect()
        });
        Ok(answers?.unwrap_or_else(|| vec![Answer::Unknown; scripts.len()]))
    }

    /// Gives `script` to a solver that knows nothing else, and has a `talk`. Unless that ends in time, the solver goes.
    fn converse<T>(&mut self, script: &str, talk: impl FnOnce(&Running) -> Result<Option<T>>) -> Result<Option<T>> {
        let running = self.running.take().map_or_else(|| Running::start(&self.words), Ok)?;
        running.say(format!("(set-option :produce-models true)\n(set-logic ALL)\n{script}"));
        let result = talk(&running).with_context(|| format!("the solver `{}` has failed", self.words.join(" ")))?;
        running.say("(reset)".into());
        self.running = result.is_some().then_some(running);
        Ok(result)
    }
}

impl Running {
    /// Threads read and write, so that a solver which does neither cannot hold us past a deadline.
    fn start(words: &[String]) -> Result<Running> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process::spawn(&mut command)?;
        let (mut stdin, stdout) = process.child.stdin.take().zip(process.child.stdout.take()).context("no pipes")?;
        let ((input, texts), (lines, output)) = (channel::<String>(), channel());
        std::thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all((text + "\n").as_bytes())));
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| lines.send(it))
        });
        Ok(Running { _process: process, input, output })
    }

    /// A solver that has gone shows when its answer is read.
    fn say(&self, text: String) {
        _ = self.input.send(text);
    }

    /// The next line that says anything, unless time is over.
    fn line(&self, deadline: Instant) -> Result<Option<String>> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.output.recv_timeout(left) {
                Ok(line) if matches!(line.trim(), "" | ")" | "success") => {}
                Ok(line) if line.starts_with("(error") => bail!("it says {line}"),
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => bail!("it has ended without an answer"),
            }
        }
        Ok(None)
    }

    fn verdict(&self, deadline: Instant) -> Result<Option<Answer>> {
        Ok(match self.line(deadline)?.as_deref().map(str::trim) {
            None => None,
            Some("unsat") => Some(Answer::Impossible),
            Some("sat") => Some(Answer::Possible(Vec::new())),
            Some("unknown") => Some(Answer::Unknown),
            Some(other) => bail!("it says {other}"),
        })
    }

    /// Each of `wanted` is a name, so every literal in the reply is a value.
    fn values(&self, wanted: &[String], deadline: Instant) -> Result<Option<Answer>> {
        self.say(format!("(get-value ({}))", wanted.join(" ")));
        let mut values = Vec::new();
        while values.len() < wanted.len() {
            let Some(line) = self.line(deadline)? else { return Ok(None) };
            values.extend(line.split([' ', '(', ')']).filter_map(|word| match word.split_at_checked(2)? {
                ("#x", digits) => u64::from_str_radix(digits, 16).ok(),
                ("#b", digits) => u64::from_str_radix(digits, 2).ok(),
                _ => word.parse::<bool>().ok().map(u64::from),
            }));
        }
        Ok(Some(Answer::Possible(values)))
    }
}
