//! The forms that names take in a class file.
//!
//! JVMS §4.2

use bstr::{BStr, ByteSlice};

/// Whether `name` can name a field, a local variable or a parameter: it is not empty and has none of `. ; [ /`.
///
/// JVMS §4.2.2
pub fn is_unqualified_name(name: &[u8]) -> bool {
    !name.is_empty() && !name.iter().fold(false, |found, byte| found | matches!(byte, b'.' | b';' | b'[' | b'/'))
}

/// Whether `name` can name a method. Only the two special names may have `<` or `>`.
///
/// JVMS §4.2.2
pub fn is_method_name(name: &[u8]) -> bool {
    name == b"<init>" || name == b"<clinit>" || is_unqualified_name(name) && name.find_byteset("<>").is_none()
}

/// Whether `name` is the internal form of the name of a class, interface or package: unqualified names with `/` between
/// them. The name of an array class is a descriptor, and is not one of these.
///
/// JVMS §4.2.1
pub fn is_class_name(name: &[u8]) -> bool {
    let (mut illegal, mut after_slash) = (false, true);
    for &byte in name {
        illegal |= matches!(byte, b'.' | b';' | b'[') | (after_slash & (byte == b'/'));
        after_slash = byte == b'/';
    }
    !illegal && !after_slash
}

/// The package part of a class name in internal form; empty in the unnamed package.
pub fn package(class_name: &[u8]) -> &BStr {
    class_name[..class_name.rfind_byte(b'/').unwrap_or(0)].as_bstr()
}
