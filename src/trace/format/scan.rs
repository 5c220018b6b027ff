//! A quick way through the lines that nearly all steps have: known keys in any order, and no escapes.
//!
//! It gives up on anything else, which `serde_json` then reads or explains.

use super::{Kept, StepBuf, Value};

struct Scanner<'a> {
    line: &'a str,
    at: usize,
}

/// Reads a line into `step`, or gives up.
pub(super) fn step(line: &str, step: &mut StepBuf) -> Option<()> {
    let s = &mut Scanner { line, at: 0 };
    step.set(Default::default());
    s.expect(b'{')?;
    loop {
        s.expect(b'"')?;
        match s.rest() {
            [b't', ..] if s.key(b"thread\"") && step.thread.is_none() => step.thread = Some(s.number()?),
            [b'm', ..] if s.key(b"method\"") => s.text(&mut step.method)?,
            [b'p', ..] if s.key(b"pc\"") && step.pc.is_none() => step.pc = Some(s.number()?),
            [b'o', ..] if s.key(b"op\"") => s.text(&mut step.op)?,
            [b's', ..] if s.key(b"stack\"") => s.values(&mut step.stack)?,
            [b'l', ..] if s.key(b"locals\"") => s.values(&mut step.locals)?,
            _ => return None,
        }
        if s.expect(b',').is_none() {
            return s.expect(b'}').filter(|()| s.rest().trim_ascii().is_empty());
        }
    }
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.line.as_bytes()[self.at..]
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.line.as_bytes().get(self.at)? {
                b' ' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    fn word<const N: usize>(&mut self, word: &[u8; N]) -> bool {
        let found = self.rest().first_chunk() == Some(word);
        self.at += if found { N } else { 0 };
        found
    }

    #[inline(always)]
    fn key<const N: usize>(&mut self, key: &[u8; N]) -> bool {
        self.word(key) && self.expect(b':').is_some()
    }

    /// An integer of at most ten digits, with no zero before it.
    #[inline(always)]
    fn number<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let negative = self.expect(b'-').is_some();
        let (rest, mut value, mut length) = (self.rest(), 0, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(length).filter(|_| length < 10) {
            (value, length) = (value * 10 + i64::from(digit - b'0'), length + 1);
        }
        self.at += length;
        let regular = length > 0 && (rest[0] != b'0' || length == 1 && !negative);
        T::try_from(if negative { -value } else { value }).ok().filter(|_| regular)
    }

    #[inline(always)]
    fn string(&mut self) -> Option<&'a str> {
        self.expect(b'"')?;
        let (start, length) = (self.at, self.rest().iter().position(|&byte| byte == b'"')?);
        self.at += length + 1;
        self.line.get(start..start + length)
    }

    /// Most lines have the method of the line before.
    fn text(&mut self, text: &mut Kept<String>) -> Option<()> {
        self.expect(b'"').filter(|()| !text.present)?;
        let (start, rest, last) = (self.at, self.rest(), text.buffer.as_bytes());
        if text.is_plain && rest.get(last.len()) == Some(&b'"') && rest.starts_with(last) {
            (self.at, text.present) = (start + last.len() + 1, true);
            return Some(());
        }
        let length = rest.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
        text.set(Some(self.line.get(start..start + length).filter(|_| rest[length] == b'"')?));
        (self.at, text.is_plain) = (start + length + 1, true);
        Some(())
    }

    fn values(&mut self, values: &mut Kept<Vec<Value>>) -> Option<()> {
        self.expect(b'[').filter(|()| !values.present)?;
        values.set(Some(&[]));
        if self.expect(b']').is_some() {
            return Some(());
        }
        loop {
            values.buffer.push(match self.peek()? {
                b'"' if matches!(self.rest(), [_, b'@', b'0'..=b'9', ..]) && self.word(b"\"@") => {
                    Value::Ref(self.number().filter(|_| self.word(b"\""))?)
                }
                b'"' => Value::from_text(self.string()?)?,
                b'n' if self.word(b"null") => Value::Null,
                _ => Value::Int(self.number()?),
            });
            if self.expect(b',').is_none() {
                return self.expect(b']');
            }
        }
    }
}
