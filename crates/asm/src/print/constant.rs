//! Names, flags, constants and raw data as words.

use super::Printer;
use crate::syntax::{FLAGS, HANDLE_KINDS, Owner, Usual, is_constant_keyword};
use crate::{Attribute, Constant, Datum, Member};
use bstr::ByteSlice;
use jvmspec_model::classfile::mutf8;
use std::fmt::{Display, Write};

/// Whether the text reads back as itself with no quotes, wherever it stands.
fn is_plain(text: &[u8]) -> bool {
    let is_keyword = |word: &str| {
        is_constant_keyword(word)
            || FLAGS.iter().any(|flag| flag.0 == word)
            || matches!(word, "all" | "inner" | "outer" | "signature" | "length" | "stack" | "NaN" | "Infinity")
    };
    let is_ordinary = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$/;[()<>-+*".contains(byte);
    text.first().is_some_and(|first| !first.is_ascii_digit() && !b";-+".contains(first))
        && text.iter().all(is_ordinary)
        && !text.to_str().is_ok_and(is_keyword)
}

/// Whether the text is a method descriptor that can be joined to the name before it.
fn joins(name: &[u8], descriptor: &[u8]) -> bool {
    !name.is_empty() && !name.contains(&b'(') && descriptor.starts_with(b"(") && is_plain(descriptor)
}

impl Printer {
    pub(super) fn word(&mut self, word: impl Display) -> &mut Self {
        let _ = write!(self.text, " {word}");
        self
    }

    /// A text in quotes. Only letters, digits and ASCII's visible characters are left unescaped.
    pub(super) fn quoted(&mut self, quote: char, text: &[u8]) -> &mut Self {
        self.word(quote);
        let valid = mutf8::is_valid(text, false);
        let units = if valid { mutf8::to_utf16(text) } else { text.iter().map(|&byte| byte.into()).collect() };
        for unit in units {
            let _ = match char::from_u32(unit.into()) {
                Some(c) if c == quote || c == '\\' || matches!(c, '\n' | '\r' | '\t') => {
                    write!(self.text, "{}", c.escape_default())
                }
                Some(c) if matches!(c, ' '..='~') || valid && c.is_alphanumeric() => self.text.write_char(c),
                _ if valid => write!(self.text, "\\u{unit:04x}"),
                _ => write!(self.text, "\\x{unit:02x}"),
            };
        }
        self.text.push(quote);
        self
    }

    pub(super) fn string(&mut self, text: &[u8]) -> &mut Self {
        self.quoted('"', text)
    }

    pub(super) fn name(&mut self, text: &[u8]) -> &mut Self {
        if is_plain(text) { self.word(text.as_bstr()) } else { self.quoted('\'', text) }
    }

    pub(super) fn method_name(&mut self, name: &[u8], descriptor: &[u8]) -> &mut Self {
        let joined = [name, descriptor].concat();
        match joins(name, descriptor) && is_plain(&joined) {
            true => self.word(joined.as_bstr()),
            false => self.quoted('\'', name).quoted('\'', descriptor),
        }
    }

    pub(super) fn member(&mut self, member: &Member, is_field: bool) -> &mut Self {
        let Member { class, name, descriptor } = member;
        let path = [class.as_slice(), b"/", name.as_slice()].concat();
        match is_plain(&path) && !name.contains(&b'/') {
            true if is_field => self.word(path.as_bstr()).name(descriptor),
            true if joins(&path, descriptor) => self.method_name(&path, descriptor),
            _ => self.quoted('\'', class).quoted('\'', name).quoted('\'', descriptor),
        }
    }

    pub(super) fn flags(&mut self, mut flags: u16, owner: Owner) -> &mut Self {
        for (word, bit, only) in FLAGS {
            if flags & bit != 0 && only.is_none_or(|only| only == owner) {
                self.word(word);
                flags &= !bit;
            }
        }
        self
    }

    /// A constant, with its keyword unless it is of the usual kind.
    pub(super) fn constant(&mut self, constant: &Constant, usual: Usual) -> &mut Self {
        let literal = matches!(usual, Usual::Narrow | Usual::Wide | Usual::Float | Usual::Double);
        let keyword = match constant {
            Constant::Integer(_) if usual == Usual::Narrow => "",
            Constant::Long(value) if literal => return self.word(format_args!("{value}L")),
            Constant::Float(bits) if literal && f32::from_bits(*bits).is_finite() => {
                return self.word(format_args!("{:?}F", f32::from_bits(*bits)));
            }
            Constant::Double(bits) if literal && f64::from_bits(*bits).is_finite() => {
                return self.word(format_args!("{:?}D", f64::from_bits(*bits)));
            }
            Constant::String(_) if literal => "",
            Constant::Class(_) if usual == Usual::Class => "",
            Constant::Field(_) if usual == Usual::Field => "",
            Constant::Method(_) if usual == Usual::Method => "",
            Constant::InterfaceMethod(_) if usual == Usual::InterfaceMethod => "",
            Constant::InvokeDynamic(_) if usual == Usual::CallSite => "",
            _ => keyword(constant),
        };
        if !keyword.is_empty() {
            self.word(keyword);
        }
        self.after_keyword(constant)
    }

    fn after_keyword(&mut self, constant: &Constant) -> &mut Self {
        match constant {
            Constant::Utf8(text) | Constant::String(text) => self.string(text),
            Constant::Integer(value) => self.word(value),
            Constant::Long(value) => self.word(value),
            Constant::Float(bits) if keyword(constant) == "float" => self.floating(f32::from_bits(*bits)),
            Constant::Double(bits) if keyword(constant) == "double" => self.floating(f64::from_bits(*bits)),
            Constant::Float(bits) => self.word(format_args!("{bits:#x}")),
            Constant::Double(bits) => self.word(format_args!("{bits:#x}")),
            Constant::Class(name) | Constant::MethodType(name) | Constant::Module(name) | Constant::Package(name) => {
                self.name(name)
            }
            Constant::Field(field) => self.member(field, true),
            Constant::Method(method) | Constant::InterfaceMethod(method) => self.member(method, false),
            Constant::NameAndType(name, descriptor) => self.name(name).name(descriptor),
            Constant::MethodHandle(kind, member) => self.handle(*kind, member),
            Constant::Dynamic(value) => self.word(value.bootstrap).name(&value.name).name(&value.descriptor),
            Constant::InvokeDynamic(site) => self.word(site.bootstrap).method_name(&site.name, &site.descriptor),
            Constant::Index(index) => self.word(format_args!("#{index}")),
            Constant::Raw(data) => self.word('{').data(data).word('}'),
        }
    }

    fn floating(&mut self, value: impl std::fmt::Debug) -> &mut Self {
        self.word(format!("{value:?}").replace("inf", "Infinity"))
    }

    pub(super) fn handle(&mut self, kind: u8, member: &Constant) -> &mut Self {
        match HANDLE_KINDS.get(usize::from(kind).wrapping_sub(1)) {
            Some(name) => self.word(name),
            None => self.word(kind),
        };
        self.constant(member, Usual::in_handle(kind))
    }

    pub(super) fn data(&mut self, data: &[Datum]) -> &mut Self {
        for datum in data {
            match datum {
                Datum::U1(byte) => self.word(byte),
                Datum::U2(short) => self.word("u2").word(short),
                Datum::U4(int) => self.word("u4").word(int),
                Datum::Bytes(bytes) => {
                    self.word("hex \"");
                    bytes.iter().for_each(|byte| _ = write!(self.text, "{byte:02x}"));
                    self.text.push('"');
                    &mut *self
                }
                Datum::Constant(constant) => self.constant(constant, Usual::Nothing),
                Datum::Pc(label) => self.word("pc").label(*label),
                Datum::Span(from, to) => self.word("span").label(*from).label(*to),
                Datum::Attribute(nested) => self.word("attribute").head(nested).word('{').data(&nested.data).word('}'),
            };
        }
        self
    }

    /// The name of a raw attribute, and its false length.
    pub(super) fn head(&mut self, attribute: &Attribute) -> &mut Self {
        self.name(&attribute.name);
        match attribute.false_length {
            Some(length) => self.word("length").word(length),
            None => self,
        }
    }
}

fn keyword(constant: &Constant) -> &'static str {
    match *constant {
        Constant::Utf8(_) => "utf8",
        Constant::Integer(_) => "int",
        Constant::Long(_) => "long",
        Constant::Float(bits) if f32::from_bits(bits).is_nan() && bits != 0x7FC0_0000 => "floatbits",
        Constant::Float(_) => "float",
        Constant::Double(bits) if f64::from_bits(bits).is_nan() && bits != 0x7FF8 << 48 => "doublebits",
        Constant::Double(_) => "double",
        Constant::Class(_) => "class",
        Constant::String(_) => "string",
        Constant::Field(_) => "field",
        Constant::Method(_) => "method",
        Constant::InterfaceMethod(_) => "interface",
        Constant::NameAndType(..) => "nameandtype",
        Constant::MethodHandle(..) => "methodhandle",
        Constant::MethodType(_) => "methodtype",
        Constant::Dynamic(_) => "dynamic",
        Constant::InvokeDynamic(_) => "invokedynamic",
        Constant::Module(_) => "module",
        Constant::Package(_) => "package",
        Constant::Index(_) => "",
        Constant::Raw(_) => "raw",
    }
}
