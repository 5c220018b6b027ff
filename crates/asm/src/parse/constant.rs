//! Names, flags, constants and raw data.

use super::lexer::{Fault, Result, Token};
use super::{Parser, number};
use crate::syntax::{FLAGS, HANDLE_KINDS, Usual, is_constant_keyword};
use crate::{Attribute, Computed, Constant, Datum, Member, Name};
use bstr::ByteSlice;
use jvmspec_model::classfile::AccessFlags;

/// How deep constants, attributes and annotations may be nested.
const MAX_DEPTH: usize = 100;

/// How many bytes `fill` and attribute files may add to one source.
pub const MAX_BULK: usize = 64 << 20;

/// Without quotes, a dot stands for a slash.
fn slashed(token: Token, text: &[u8]) -> Name {
    if token.quote.is_none() && text.contains(&b'.') { text.replace(".", "/").as_slice().into() } else { text.into() }
}

impl Parser<'_> {
    pub(super) fn name(&mut self, what: &str) -> Result<Name> {
        let token = self.words.take(what)?;
        if matches!(token.word(), ":" | "=") { Err(token.not(what)) } else { token.name() }
    }

    pub(super) fn class_name(&mut self) -> Result<Name> {
        let token = self.words.take("a class name")?;
        Ok(slashed(token, &token.name()?))
    }

    /// Takes flags, but none of the last `keep` words.
    pub(super) fn flags(&mut self, keep: usize) -> Result<AccessFlags> {
        let mut flags = 0;
        while self.words.rest().len() > keep {
            match FLAGS.iter().find(|flag| self.words.eat(flag.0)) {
                Some(flag) => flags |= flag.1,
                None if self.words.at_integer() => flags |= self.words.u2("a flag")?,
                None => break,
            }
        }
        Ok(AccessFlags(flags))
    }

    /// Runs a rule that may hold itself.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Fault(self.words.position(), format!("this is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// `name(I)V`, or the name and the descriptor as two words.
    pub(super) fn method_name(&mut self) -> Result<(Name, Name)> {
        let token = self.words.take("a method's name and descriptor")?;
        let text = token.name()?;
        let two_quoted = token.quote.is_some() && self.words.peek().is_some_and(|next| next.quote == Some(b'\''));
        match text.find_byte(b'(').filter(|_| !two_quoted) {
            Some(split) => Ok((text[..split].into(), slashed(token, &text[split..]))),
            None => Ok((text, self.name("a method descriptor such as `()V`")?)),
        }
    }

    pub(super) fn member(&mut self, is_field: bool) -> Result<Member> {
        if let [class, name, descriptor, ..] = *self.words.rest()
            && [class, name, descriptor].iter().all(|token| token.quote.is_some())
            && (name.quote == Some(b'\'') || !class.text.contains('('))
        {
            return Ok(Member::new(self.name("a class")?, self.name("a name")?, self.name("a descriptor")?));
        }
        let token = self.words.peek();
        let (path, descriptor) = match is_field {
            true => (self.name("a field such as `Class/name`")?, self.name("the field's descriptor")?),
            false => self.method_name()?,
        };
        let token = token.expect("a word was taken");
        let split = path.rfind_byteset("/.").ok_or_else(|| token.not("a member with its class, as in `Class/name`"))?;
        Ok(Member { class: slashed(token, &path[..split]), name: path[split + 1..].into(), descriptor })
    }

    pub(super) fn constant(&mut self, usual: Usual) -> Result<Constant> {
        let word = self.words.peek_word();
        if let Some(index) = word.strip_prefix('#').and_then(number::integer) {
            let token = self.words.take("an index")?;
            return index.try_into().map(Constant::Index).map_err(|_| token.fault("an index must be from 0 to 65535"));
        }
        if is_constant_keyword(word) && self.words.rest().len() > 1 {
            self.words.take("a keyword")?;
            return self.nested(|parser| parser.constant_after(word));
        }
        match usual {
            Usual::Class => Ok(Constant::Class(self.class_name()?)),
            Usual::Field | Usual::Method | Usual::InterfaceMethod => {
                Ok(usual.reference(self.member(usual == Usual::Field)?))
            }
            Usual::CallSite => self.constant_after("invokedynamic"),
            Usual::Nothing => Err(self.words.take("data")?.not("data, such as `u2 1` or `class Name`")),
            _ => self.literal(usual),
        }
    }

    /// A number, a string, or the name of a class.
    fn literal(&mut self, usual: Usual) -> Result<Constant> {
        let token = self.words.take("a constant")?;
        match number::literal(token, usual)? {
            Some(number) => Ok(number),
            None if token.quote == Some(b'"') => Ok(Constant::String(token.name()?)),
            None if token.word().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
                Err(token.not("a number"))
            }
            None => Ok(Constant::Class(slashed(token, &token.name()?))),
        }
    }

    fn constant_after(&mut self, keyword: &str) -> Result<Constant> {
        Ok(match keyword {
            "int" => Constant::Integer(self.words.i32("an int")?),
            "long" | "float" | "double" => {
                let token = self.words.take("a number")?;
                let usual = Usual::value_of(if keyword == "long" {
                    b"J"
                } else if keyword == "float" {
                    b"F"
                } else {
                    b"D"
                });
                match (number::literal(token, usual)?, usual) {
                    (Some(number @ Constant::Long(_)), Usual::Wide)
                    | (Some(number @ Constant::Float(_)), Usual::Float)
                    | (Some(number @ Constant::Double(_)), Usual::Double) => number,
                    _ => return Err(token.not(&format!("a {keyword}"))),
                }
            }
            "floatbits" => Constant::Float(self.words.bits("the bits of a float", 32)? as u32),
            "doublebits" => Constant::Double(self.words.bits("the bits of a double", 64)? as u64),
            "string" => Constant::String(self.name("a string")?),
            "utf8" => Constant::Utf8(self.name("a text")?),
            "class" => Constant::Class(self.class_name()?),
            "module" => Constant::Module(self.name("a module name")?),
            "package" => Constant::Package(self.class_name()?),
            "field" => Constant::Field(self.member(true)?),
            "method" => Constant::Method(self.member(false)?),
            "interface" => Constant::InterfaceMethod(self.member(false)?),
            "nameandtype" => Constant::NameAndType(self.name("a name")?, self.name("a descriptor")?),
            "methodtype" => Constant::MethodType(self.name("a method descriptor")?),
            "methodhandle" => self.handle()?,
            "dynamic" => {
                let (bootstrap, name) = (self.bootstrap_index()?, self.name("a name")?);
                Constant::Dynamic(Computed { bootstrap, name, descriptor: self.name("a field descriptor")? })
            }
            "invokedynamic" => {
                let (bootstrap, (name, descriptor)) = (self.bootstrap_index()?, self.method_name()?);
                Constant::InvokeDynamic(Computed { bootstrap, name, descriptor })
            }
            _ => Constant::Raw(self.braced_data()?),
        })
    }

    /// The kind of a method handle, and its field or method.
    pub(super) fn handle(&mut self) -> Result<Constant> {
        let kind = match HANDLE_KINDS.iter().position(|kind| self.words.eat(kind)) {
            Some(index) => index as u8 + 1,
            None => self.words.u1("a kind of method handle, such as `invokestatic`")?,
        };
        Ok(Constant::MethodHandle(kind, Box::new(self.constant(Usual::in_handle(kind))?)))
    }

    /// A number that names no `.bootstrap` is taken as an index, so that one can be out of range.
    fn bootstrap_index(&mut self) -> Result<u16> {
        let token = self.words.take("the name of a `.bootstrap`")?;
        let index = self.bootstraps.get(token.text).copied().or_else(|| token.word().parse().ok());
        index.ok_or_else(|| token.fault(format_args!("this class has no `.bootstrap` named {}", token.shown())))
    }

    fn braced_data(&mut self) -> Result<Vec<Datum>> {
        self.words.expect("{")?;
        let data = self.data()?;
        self.words.expect("}").map(|()| data)
    }

    /// Raw data, up to the end of the line or a closing brace.
    pub(super) fn data(&mut self) -> Result<Vec<Datum>> {
        let mut data = Vec::new();
        while self.words.peek().is_some_and(|token| token.word() != "}") {
            data.push(self.datum()?);
        }
        Ok(data)
    }

    fn datum(&mut self) -> Result<Datum> {
        let keywords = ["u1", "u2", "u4", "text", "hex", "fill", "pc", "span", "attribute"];
        Ok(match keywords.into_iter().find(|keyword| self.words.eat(keyword)) {
            None if !self.words.at_integer() => Datum::Constant(self.constant(Usual::Nothing)?),
            None | Some("u1") => Datum::U1(self.words.bits("a byte", 8)? as u8),
            Some("u2") => Datum::U2(self.words.bits("a u2", 16)? as u16),
            Some("u4") => Datum::U4(self.words.bits("a u4", 32)? as u32),
            Some("text") => Datum::Bytes(self.name("a text")?.to_vec()),
            Some("hex") => {
                let token = self.words.take("hexadecimal digits")?;
                Datum::Bytes(hex(token.text).ok_or_else(|| token.not("pairs of hexadecimal digits"))?)
            }
            Some("fill") => {
                let count = self.words.integer("a count", 0..=self.bulk_left as i128)? as usize;
                self.bulk_left -= count;
                Datum::Bytes(vec![self.words.bits("a byte", 8)? as u8; count])
            }
            Some("pc") => Datum::Pc(self.label()?),
            Some("span") => Datum::Span(self.label()?, self.label()?),
            Some(_) => {
                let (name, false_length) = self.attribute_head()?;
                Datum::Attribute(Attribute { name, false_length, data: self.nested(Self::braced_data)? })
            }
        })
    }

    /// The name of a raw attribute, and its false length.
    pub(super) fn attribute_head(&mut self) -> Result<(Name, Option<u32>)> {
        let name = self.name("the attribute's name")?;
        let length = self.words.eat("length").then(|| self.words.bits("a length", 32)).transpose()?;
        Ok((name, length.map(|length| length as u32)))
    }
}

fn hex(text: &str) -> Option<Vec<u8>> {
    let digits: Vec<_> = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16)).collect();
    digits.chunks(2).map(|pair| Some((pair[0]? << 4 | (*pair.get(1)?)?) as u8)).collect()
}
