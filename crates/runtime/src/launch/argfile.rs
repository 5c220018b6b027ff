//! The `@argfiles` of the `java` launcher.

use anyhow::{Result, ensure};
use std::iter::Peekable;
use std::str::Chars;

/// The most words in a file.
const MOST_WORDS: usize = 1_000_000;

/// The words in the file at `path`.
pub fn read(path: &str) -> Result<Vec<String>> {
    let words = words(String::from_utf8_lossy(&crate::classpath::read_file(path)?).trim_start_matches('\u{feff}'));
    ensure!(words.len() <= MOST_WORDS, "{path} has more than the limit of {MOST_WORDS} words");
    Ok(words)
}

/// Splits at white space. `#` starts a comment, and either kind of quote protects both.
fn words(text: &str) -> Vec<String> {
    let mut rest = text.chars().peekable();
    let (mut words, mut word) = (Vec::new(), None::<String>);
    while let Some(next) = rest.next().filter(|_| words.len() <= MOST_WORDS) {
        match next {
            '"' | '\'' => quoted(&mut rest, next, word.get_or_insert_default()),
            '#' => while rest.next_if(|&c| !is_line_end(c)).is_some() {},
            _ if next.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    words
}

/// Reads up to the closing quote or the end of the line. Only here does a backslash escape, or join two lines.
fn quoted(rest: &mut Peekable<Chars>, quote: char, word: &mut String) {
    while let Some(next) = rest.next_if(|&c| !is_line_end(c)).filter(|&c| c != quote) {
        match (next, rest.next_if(|_| next == '\\')) {
            (_, Some('\n' | '\r')) => while rest.next_if(char::is_ascii_whitespace).is_some() {},
            (_, Some('n')) => word.push('\n'),
            (_, Some('r')) => word.push('\r'),
            (_, Some('t')) => word.push('\t'),
            (_, Some('f')) => word.push('\x0c'),
            (_, Some(plain)) | (plain, None) => word.push(plain),
        }
    }
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

#[test]
fn splits_as_the_launcher_does() {
    let text = "# note\r\n-cp \"a b\\\r\n   :c\" -Dx='#\\t\"' a\\b \"\" \"open\nMain # rest";
    assert_eq!(words(text), ["-cp", "a b:c", "-Dx=#\t\"", "a\\b", "", "open", "Main"]);
}
