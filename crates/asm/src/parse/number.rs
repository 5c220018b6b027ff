//! Numbers as they are written.

use super::lexer::{Fault, Lexer, Result, Token};
use crate::Constant;
use crate::syntax::Usual;
use std::ops::RangeInclusive;

/// A decimal or hexadecimal integer with an optional sign.
pub fn integer(text: &str) -> Option<i128> {
    let (negative, digits) = split_sign(text);
    let (digits, radix) = strip_hex(digits).map_or((digits, 10), |digits| (digits, 16));
    let value = i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['+', '-']))?;
    Some(if negative { -value } else { value })
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn strip_hex(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// A number of the form `1.8p1`, after its `0x`.
fn hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(4 * i32::try_from(fraction.len()).ok()?)?;
    Some(libm::ldexp(significand as f64, exponent))
}

/// A `float` or `double`. A decimal one is rounded once, straight to its type.
fn floating(text: &str, double: bool) -> Option<Constant> {
    let (negative, magnitude) = split_sign(text);
    let value = match (magnitude, strip_hex(magnitude)) {
        ("NaN", _) => return Some(if double { Constant::Double(0x7FF8 << 48) } else { Constant::Float(0x7FC0_0000) }),
        ("Infinity", _) => f64::INFINITY,
        (_, Some(digits)) => hex_float(digits).or_else(|| Some(integer(magnitude)? as f64))?,
        _ if !magnitude.starts_with(|c: char| c.is_ascii_digit() || c == '.') => return None,
        _ if double => magnitude.parse().ok()?,
        _ => magnitude.parse::<f32>().ok()?.into(),
    };
    let value = if negative { -value } else { value };
    Some(if double { Constant::Double(value.to_bits()) } else { Constant::Float((value as f32).to_bits()) })
}

/// An integer that fits in `bits` bits; in hexadecimal it may give those bits, as in Java.
fn fitting(token: Token, value: i128, bits: u32) -> Result<i128> {
    let end = if strip_hex(split_sign(token.text).1).is_some() { 1 << bits } else { 1 << (bits - 1) };
    match (-(1 << (bits - 1))..end).contains(&value) {
        true => Ok(value),
        false => Err(token.fault(format_args!("{} does not fit in {bits} bits", token.shown()))),
    }
}

/// The number that a word is, if it is one.
pub fn literal(token: Token, usual: Usual) -> Result<Option<Constant>> {
    let text = token.word();
    let long = text.strip_suffix(['L', 'l']).and_then(integer);
    let number = match (long, integer(text), usual) {
        (Some(value), ..) | (_, Some(value), Usual::Wide) => Some(Constant::Long(fitting(token, value, 64)? as i64)),
        (_, Some(_), Usual::Float | Usual::Double) => floating(text, usual == Usual::Double),
        (_, Some(value), _) => Some(Constant::Integer(fitting(token, value, 32)? as i32)),
        _ => (text.strip_suffix(['F', 'f']).and_then(|text| floating(text, false)))
            .or_else(|| floating(text.strip_suffix(['D', 'd'])?, true))
            .or_else(|| floating(text, matches!(usual, Usual::Wide | Usual::Double)))
            .or_else(|| named_by_soot(text)),
    };
    match number {
        Some(Constant::Float(bits)) if is_lost(text, f32::from_bits(bits).into()) => Err(beyond(token, "float")),
        Some(Constant::Double(bits)) if is_lost(text, f64::from_bits(bits)) => Err(beyond(token, "double")),
        _ => Ok(number),
    }
}

/// Whether a number that is neither zero nor infinite has been rounded to such a `value`.
fn is_lost(text: &str, value: f64) -> bool {
    let magnitude = split_sign(text).1;
    let (digits, exponent, radix) =
        strip_hex(magnitude).map_or((magnitude, ['e', 'E'], 10), |hex| (hex, ['p', 'P'], 16));
    let significand = digits.split(exponent).next().unwrap_or(digits);
    (value == 0.0 || value.is_infinite()) && significand.chars().any(|digit| digit.to_digit(radix) > Some(0))
}

fn beyond(token: Token, kind: &str) -> Fault {
    token.fault(format_args!("{} is out of the range of a {kind}", token.shown()))
}

/// `+FloatInfinity`, `-DoubleInfinity`, `+DoubleNaN` and the like, as Soot's edition of Jasmin writes them.
fn named_by_soot(text: &str) -> Option<Constant> {
    let kind = ["Float", "Double"].into_iter().find(|kind| text.get(1..).is_some_and(|rest| rest.starts_with(kind)))?;
    floating(&text.replacen(kind, "", 1), kind == "Double")
}

impl Lexer<'_> {
    /// Takes an integer in a range.
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i128>) -> Result<i128> {
        let token = self.take(what)?;
        let value = integer(token.word()).ok_or_else(|| token.not(what))?;
        match range.contains(&value) {
            true => Ok(value),
            false => Err(token.fault(format_args!("{what} must be from {} to {}", range.start(), range.end()))),
        }
    }

    /// Takes an integer that fits in `bits` bits, with or without a sign.
    pub fn bits(&mut self, what: &str, bits: u32) -> Result<i128> {
        self.integer(what, -(1 << (bits - 1))..=(1 << bits) - 1)
    }

    pub fn u1(&mut self, what: &str) -> Result<u8> {
        Ok(self.integer(what, 0..=0xFF)? as u8)
    }

    pub fn u2(&mut self, what: &str) -> Result<u16> {
        Ok(self.integer(what, 0..=0xFFFF)? as u16)
    }

    pub fn i32(&mut self, what: &str) -> Result<i32> {
        let token = self.take(what)?;
        Ok(fitting(token, integer(token.word()).ok_or_else(|| token.not(what))?, 32)? as i32)
    }

    /// Whether the next word is an integer.
    pub fn at_integer(&self) -> bool {
        integer(self.peek_word()).is_some()
    }
}
