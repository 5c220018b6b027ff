//! Cutting code into tokens, closely enough to colour and link it.

use crate::source::identifier;

/// What code is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The model's.
    Rust,
    /// That of some cases.
    Java,
    /// That of the other cases, and of listings.
    Assembly,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A comment, to the end of its line.
    Comment,
    /// A string or character.
    Text,
    /// A number.
    Number,
    /// A reserved word or a directive.
    Keyword,
    /// Any other word.
    Word,
    /// One other character.
    Other,
}

const RUST: &str = "as break const continue dyn else enum false fn for if impl in let loop match move mut pub ref \
    return self static struct trait true type use where while";

const JAVA: &str = "abstract assert boolean break byte case catch char class continue default do double else enum \
    extends false final finally float for if implements import instanceof int interface long native new null package \
    permits private protected public record return sealed short static super switch synchronized this throw throws \
    true try var void volatile while yield";

/// The tokens of `code`, each with the offset at which it starts. Together they are all of it.
pub fn tokens(code: &str, language: Language) -> impl Iterator<Item = (usize, &str, Class)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, (length, class)) = (next, first_token(&code[..next], &code[next..], language)?);
        next += length;
        Some((at, &code[at..next], class))
    })
}

fn first_token(before: &str, rest: &str, language: Language) -> Option<(usize, Class)> {
    let first = rest.chars().next()?;
    let starts_word = language == Language::Assembly && (before.is_empty() || before.ends_with([' ', '\n']));
    let line = || rest.find('\n').unwrap_or(rest.len());
    Some(match first {
        '/' if language != Language::Assembly && rest.starts_with("//") => (line(), Class::Comment),
        ';' if starts_word => (line(), Class::Comment),
        '.' if starts_word => (1 + identifier(&rest[1..]).len(), Class::Keyword),
        '"' => (quoted(rest), Class::Text),
        '\'' if rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'') => (quoted(rest), Class::Text),
        '0'..='9' => (identifier(rest).len(), Class::Number),
        'a'..='z' | 'A'..='Z' | '_' => {
            let (word, is_raw) = (identifier(rest), before.ends_with("r#"));
            let keywords = [(Language::Rust, RUST), (Language::Java, JAVA)].into_iter().filter(|it| it.0 == language);
            let is_keyword = !is_raw && keywords.flat_map(|it| it.1.split(' ')).any(|keyword| keyword == word);
            (word.len(), if is_keyword { Class::Keyword } else { Class::Word })
        }
        _ => (first.len_utf8(), Class::Other),
    })
}

/// The length of the literal that `text` starts with.
fn quoted(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}
