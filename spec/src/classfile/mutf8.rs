//! Modified UTF-8: each UTF-16 code unit is encoded by itself in one to three bytes, and NUL takes two.
//!
//! JVMS §4.4.7

use bstr::BString;

/// The code unit at the start of `bytes` and the length of its encoding, if there is one.
fn first_unit(bytes: &[u8]) -> Option<(u16, usize)> {
    let low_six = |byte: u8| u16::from(byte & 0x3F);
    match *bytes {
        [x @ 0x01..=0x7F, ..] => Some((x.into(), 1)),
        [x @ 0xC0..=0xDF, y @ 0x80..=0xBF, ..] => Some((u16::from(x & 0x1F) << 6 | low_six(y), 2)),
        [x @ 0xE0..=0xEF, y @ 0x80..=0xBF, z @ 0x80..=0xBF, ..] => {
            Some((u16::from(x & 0x0F) << 12 | low_six(y) << 6 | low_six(z), 3))
        }
        _ => None,
    }
}

fn encoded_len(unit: u16) -> usize {
    match unit {
        0x01..=0x7F => 1,
        0 | 0x80..=0x7FF => 2,
        _ => 3,
    }
}

/// Whether `bytes` is modified UTF-8. With `overlong`, a code unit may take more bytes than it needs.
pub fn is_valid(mut bytes: &[u8], overlong: bool) -> bool {
    if bytes.iter().fold(true, |ascii, byte| ascii & matches!(byte, 0x01..=0x7F)) {
        return true;
    }
    while let Some((_, len)) = first_unit(bytes).filter(|&(unit, len)| overlong || len == encoded_len(unit)) {
        bytes = &bytes[len..];
    }
    bytes.is_empty()
}

/// The UTF-16 code units, lone surrogates included. A byte that starts no unit stands for itself.
pub fn to_utf16(mut bytes: &[u8]) -> Vec<u16> {
    let mut units = Vec::with_capacity(bytes.len());
    while let Some(&first) = bytes.first() {
        let (unit, len) = first_unit(bytes).unwrap_or((first.into(), 1));
        units.push(unit);
        bytes = &bytes[len..];
    }
    units
}

/// Encodes UTF-16 code units.
pub fn from_utf16(units: &[u16]) -> BString {
    let mut bytes = Vec::with_capacity(units.len());
    for &unit in units {
        let continuation = |shift: u16| 0x80 | (unit >> shift) as u8 & 0x3F;
        match encoded_len(unit) {
            1 => bytes.push(unit as u8),
            2 => bytes.extend([0xC0 | (unit >> 6) as u8, continuation(0)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, continuation(6), continuation(0)]),
        }
    }
    bytes.into()
}

/// Encodes a Rust string.
pub fn from_str(text: &str) -> BString {
    from_utf16(&text.encode_utf16().collect::<Vec<_>>())
}

/// Decodes for display: a lone surrogate becomes U+FFFD.
pub fn to_string(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf16_lossy(&to_utf16(bytes)), str::to_owned)
}
