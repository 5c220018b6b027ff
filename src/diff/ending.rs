//! Reading how a run on a VM ended. Each VM reports an uncaught exception in its own words, and a wrapper may turn a signal
//! into an exit status.

use crate::trace::check::ClassFiles;
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::Finished;
use crate::vm::{Exit, Run};
use bstr::ByteSlice;

/// What the run-time systems of Rust, C, C++, Go and Python, a shell and HotSpot print when a process aborts.
const ABORTS: [&str; 9] = [
    "panicked at",
    "has overflowed its stack",
    "' failed.\n",
    "terminate called",
    "Sanitizer:",
    "\ngoroutine ",
    "Traceback (most recent call last)",
    "Segmentation fault",
    "# A fatal error has been detected",
];

/// The signals of a crash. A shell adds 128 to make an exit status of one.
const SIGNALS: [i32; 6] = [libc::SIGILL, libc::SIGTRAP, libc::SIGABRT, libc::SIGBUS, libc::SIGFPE, libc::SIGSEGV];

/// How much of a stream is searched for the name of an exception.
const SEARCHED: usize = 1 << 16;

/// How `run` ended. What the program itself prints is known from its run on the model.
pub(super) fn read(run: &Run, model: &Finished) -> Outcome {
    let (plain, ours) = (Outcome::from(run), &model.outcome);
    let Exit::Status(status) = run.exit else { return plain };
    let is_new = |text: &&str| {
        [&run.stderr, &run.stdout].iter().any(|theirs| theirs.bytes.contains_str(text))
            && ![&model.streams.stderr, &model.streams.stdout].iter().any(|ours| ours.bytes.contains_str(text))
    };
    if ABORTS.iter().any(is_new) || SIGNALS.contains(&(status - 128)) && ours.status != Some(status) {
        return Outcome { ending: Ending::Crash, exception: None, ..plain };
    }
    if plain.ending == Ending::Uncaught || status == 0 && ours.ending != Ending::Uncaught {
        return plain;
    }
    let (names, said) = (Names::of(model), &model.streams.stderr.bytes);
    let before_report = said.rfind("Exception in thread \"main\"").map_or(&said[..], |report| &said[..report]);
    let is_reported_at_launch = ours.ending == Ending::Uncaught
        && model.streams.as_run(&model.model.vm).uncaught().is_some()
        && before_report.len() == said.len();
    let own = if is_reported_at_launch { 0 } else { names.throwables(before_report).count() };
    let uncaught = |exception| Outcome { ending: Ending::Uncaught, exception: Some(exception), ..plain.clone() };
    match names.throwables(&run.stderr.bytes).nth(own) {
        Some(class) if status != 0 || Some(&class) == ours.exception.as_ref() => uncaught(class),
        Some(_) => plain,
        // A small VM may report on its standard output, after all that the program prints.
        None => match run
            .stdout
            .bytes
            .strip_prefix(&model.streams.stdout.bytes[..])
            .and_then(|it| names.throwables(it).next())
        {
            Some(class) if status != 0 && Some(&class) == ours.exception.as_ref() => {
                Outcome { stdout: ours.stdout.clone(), ..uncaught(class) }
            }
            _ => plain,
        },
    }
}

/// The classes that a program can throw.
struct Names<'a> {
    model: &'a Finished,
    files: ClassFiles<'a>,
}

impl<'a> Names<'a> {
    fn of(model: &'a Finished) -> Names<'a> {
        Names { model, files: ClassFiles::of(&model.model.vm) }
    }

    /// The binary names of the throwables that a text names, in full or by the simple name.
    fn throwables(&self, text: &'a [u8]) -> impl Iterator<Item = String> {
        let text = &text[..text.len().min(SEARCHED)];
        let words = text.fields_with(|c| !(c.is_alphanumeric() || "./_$".contains(c)));
        words.filter_map(|word| self.throwable(word.to_str().ok()?.trim_matches(['.', '/']).replace('/', ".")))
    }

    fn throwable(&self, word: String) -> Option<String> {
        let is_prose = ["Error", "Exception", "Throwable"].contains(&&*word);
        let is_named = |class: &&String| **class == word || !is_prose && class.rsplit('.').next() == Some(&word);
        let expected = self.model.outcome.exception.as_ref().filter(is_named).cloned();
        let in_lang = (!is_prose).then(|| format!("java.lang.{word}"));
        expected.or_else(|| [word.clone()].into_iter().chain(in_lang).find(|class| self.is_throwable(class)))
    }

    fn is_throwable(&self, class: &str) -> bool {
        let ancestry = std::iter::successors(Some(class.replace('.', "/")), |name| {
            Some(self.files.find(name)?.super_name()?.to_string())
        });
        ancestry.take(100).any(|name| name == "java/lang/Throwable")
    }
}
