//! Splitting source text into statements, and those into words.

use crate::Name;
use bstr::ByteSlice;
use jvmspec_model::classfile::mutf8;
use std::fmt::Display;

/// How many words one statement may have.
const MAX_WORDS: usize = 1 << 22;

/// A place in the source, as the offset of a byte.
pub type Position = usize;

/// What is wrong with the source, and where.
pub struct Fault(pub Position, pub String);

/// A result of parsing.
pub type Result<T> = std::result::Result<T, Fault>;

/// A word, or a text in quotes.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// As it is in the source, with its escapes and without its quotes.
    pub text: &'a str,
    /// The quote that it is in.
    pub quote: Option<u8>,
    pub at: Position,
}

impl<'a> Token<'a> {
    /// The text if it is not quoted, and otherwise what matches no keyword.
    pub fn word(&self) -> &'a str {
        if self.quote.is_none() { self.text } else { "" }
    }

    pub fn fault(&self, message: impl Display) -> Fault {
        Fault(self.at, message.to_string())
    }

    /// The text as a message quotes it.
    pub fn shown(&self) -> String {
        let printable = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
        let more = if self.text.chars().nth(80).is_some() { "…" } else { "" };
        format!("`{}{more}`", self.text.chars().take(80).map(printable).collect::<String>())
    }

    /// Says that something else should be here.
    pub fn not(&self, wanted: &str) -> Fault {
        self.fault(format_args!("expected {wanted}, found {}", self.shown()))
    }

    /// The text in modified UTF-8, with its escapes replaced.
    pub fn name(&self) -> Result<Name> {
        if !self.text.contains('\\') {
            return Ok(self.text.into());
        }
        let (mut bytes, mut rest) = (Vec::new(), self.text);
        while let Some((plain, escape)) = rest.split_once('\\') {
            bytes.extend_from_slice(&mutf8::from_str(plain));
            let at = self.at + usize::from(self.quote.is_some()) + self.text.len() - escape.len() - 1;
            rest = unescape(escape, &mut bytes).ok_or_else(|| Fault(at, "unknown or incomplete escape".into()))?;
        }
        bytes.extend_from_slice(&mutf8::from_str(rest));
        Ok(bytes.as_slice().into())
    }
}

/// Decodes the escape that follows a backslash, and gives the text after it.
fn unescape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let hex = |end| u16::from_str_radix(text.get(1..end).filter(|digits| !digits.starts_with('+'))?, 16).ok();
    let (unit, len) = match text.bytes().next()? {
        b'x' => {
            bytes.push(hex(3)? as u8);
            return Some(&text[3..]);
        }
        b'u' => (hex(5)?, 5),
        first @ b'0'..=b'7' => {
            let longest = if first <= b'3' { 3 } else { 2 };
            let len = text.bytes().take(longest).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
            (u16::from_str_radix(&text[..len], 8).ok()?, len)
        }
        letter => (b"\n\r\t\x0c\x08 \"'\\"[b"nrtfbs\"'\\".find_byte(letter)?].into(), 1),
    };
    bytes.extend_from_slice(&mutf8::from_utf16(&[unit]));
    Some(&text[len..])
}

/// A cursor over the statements of a source, and over the words of the present one.
#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a [u8],
    offset: usize,
    tokens: Vec<Token<'a>>,
    taken: usize,
    /// Where the last word of the present statement ends.
    end: Position,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Lexer { source, offset: 0, tokens: Vec::new(), taken: 0, end: 0 }
    }

    /// Goes on to the next statement, once the present one is used up. At the end of the source there is none.
    pub fn next_statement(&mut self) -> Result<bool> {
        if let Some(extra) = self.peek() {
            return Err(extra.not("the end of the line"));
        }
        self.skip_statement()
    }

    /// Goes on to the next statement, whatever is left of the present one.
    pub fn skip_statement(&mut self) -> Result<bool> {
        self.tokens.clear();
        self.taken = 0;
        while let Some(&byte) = self.source.get(self.offset) {
            match byte {
                b'\n' | b'\r' if !self.tokens.is_empty() => break,
                b';' => self.offset += self.length_until(b"\n\r"),
                b' ' | b'\t' | b'\x0c' | b'\x1a' | b'\n' | b'\r' => self.offset += 1,
                _ => self.scan(byte)?,
            }
        }
        Ok(!self.tokens.is_empty())
    }

    fn length_until(&self, stops: &[u8]) -> usize {
        let rest = &self.source[self.offset..];
        rest.iter().position(|byte| stops.contains(byte)).unwrap_or(rest.len())
    }

    fn scan(&mut self, first: u8) -> Result<()> {
        let at = self.offset;
        if self.tokens.len() == MAX_WORDS {
            return Err(Fault(at, format!("a statement may have at most {MAX_WORDS} words")));
        }
        let quote = matches!(first, b'"' | b'\'').then_some(first);
        let (text, len) = match first {
            b':' | b'=' => (at..at + 1, 1),
            b'"' | b'\'' => {
                let len = self.quoted_length(first).ok_or_else(|| Fault(at, "this quote is not closed".into()))?;
                (at + 1..at + len - 1, len)
            }
            _ => {
                let len = self.length_until(b" \t\x0c\n\r:=");
                (at..at + len, len)
            }
        };
        let not_text = |valid| Fault(text.start + valid, "the file is not in UTF-8".into());
        let text = str::from_utf8(&self.source[text.clone()]).map_err(|error| not_text(error.valid_up_to()))?;
        self.tokens.push(Token { text, quote, at });
        self.offset += len;
        self.end = self.offset;
        if quote.is_none() && text == "\\" {
            self.continue_line();
        }
        Ok(())
    }

    /// After a backslash that ends its line, drops it and passes over the line break.
    fn continue_line(&mut self) {
        let line = self.length_until(b"\n\r");
        if matches!(self.source[self.offset..][..line].trim_ascii(), [] | [b';', ..]) {
            self.tokens.pop();
            self.offset += line;
            self.offset += if self.source[self.offset..].starts_with(b"\r\n") { 2 } else { 1 };
        }
    }

    fn quoted_length(&self, quote: u8) -> Option<usize> {
        let mut escaped = false;
        for (index, &byte) in self.source[self.offset..].iter().enumerate().skip(1) {
            match byte {
                b'\n' | b'\r' => break,
                _ if byte == quote && !escaped => return Some(index + 1),
                _ => escaped = byte == b'\\' && !escaped,
            }
        }
        None
    }

    /// The words of the statement that have not been taken.
    pub fn rest(&self) -> &[Token<'a>] {
        &self.tokens[self.taken..]
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.rest().first().copied()
    }

    /// The next word if it is not quoted; else nothing.
    pub fn peek_word(&self) -> &'a str {
        self.peek().map_or("", |token| token.word())
    }

    /// Where the next word is, or else the end of the statement.
    pub fn position(&self) -> Position {
        self.peek().map_or(self.end, |token| token.at)
    }

    /// Takes the next word, which is described as `wanted` if there is none.
    pub fn take(&mut self, wanted: &str) -> Result<Token<'a>> {
        let token =
            self.peek().ok_or_else(|| Fault(self.end, format!("expected {wanted} before the end of the line")))?;
        self.taken += 1;
        Ok(token)
    }

    /// Takes the next word if it is this keyword.
    pub fn eat(&mut self, keyword: &str) -> bool {
        let found = self.peek_word() == keyword;
        self.taken += usize::from(found);
        found
    }

    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.eat(keyword) {
            return Ok(());
        }
        let wanted = format!("`{keyword}`");
        Err(self.take(&wanted)?.not(&wanted))
    }

    /// Goes on to the next statement of a block that `opener` began. There is none once `.end what` is reached.
    pub fn next_in_block(&mut self, opener: Position, what: &str) -> Result<bool> {
        if !self.next_statement()? {
            return Err(Fault(opener, format!("no `.end {what}` closes this")));
        }
        if self.eat(".end") { self.expect(what).map(|()| false) } else { Ok(true) }
    }
}
