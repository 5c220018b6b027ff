//! The two ways in which `jlink --compress` packs a resource of an image.

use crate::classpath::MAX_FILE_SIZE;
use std::io::Read;

/// The image's string at an offset.
type Strings<'a> = &'a dyn Fn(usize) -> Option<&'a [u8]>;

/// A packed resource starts with this word, two sizes of 64 bits, the offset of its method's name, a word and a byte.
const MAGIC: u32 = 0xcafe_fafa;
const METHOD: usize = 20;
const HEADER_SIZE: usize = 29;

/// The tags that stand for a `Utf8` constant whose text, or whose class names, lie among the image's strings.
const SHARED_TEXT: u8 = 23;
const SHARED_DESCRIPTOR: u8 = 25;

/// The contents of a resource, which may have been packed more than once, unless they are damaged.
pub fn decompress(stored: &[u8], strings: Strings) -> Option<Vec<u8>> {
    let (header, packed) = stored.split_at_checked(HEADER_SIZE).filter(|_| is_packed(stored))?;
    let bytes = match strings(u32::from_ne_bytes(*header[METHOD..].first_chunk()?) as usize)? {
        b"zip" => inflate(packed),
        b"compact-cp" => restore_constants(packed, strings),
        _ => None,
    }?;
    if is_packed(&bytes) { decompress(&bytes, strings) } else { Some(bytes) }
}

fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_ne_bytes())
}

fn inflate(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    flate2::read::ZlibDecoder::new(packed).take(MAX_FILE_SIZE).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The class file that `rest` was before its constants were shared with other classes.
fn restore_constants(mut rest: &[u8], strings: Strings) -> Option<Vec<u8>> {
    let mut class = rest.split_off(..10)?.to_vec();
    let (mut index, count) = (1, u32::from(u16::from_be_bytes(*class.last_chunk()?)));
    while index < count {
        let tag = *rest.split_off_first()?;
        if let SHARED_TEXT | SHARED_DESCRIPTOR = tag {
            let text = strings(number(&mut rest)?)?;
            let text = if tag == SHARED_TEXT { text.to_vec() } else { with_class_names(text, &mut rest, strings)? };
            class.extend([1].into_iter().chain(u16::try_from(text.len()).ok()?.to_be_bytes()).chain(text));
        } else {
            let size = constant_size(tag, rest)?;
            class.extend([tag].iter().chain(rest.split_off(..size)?));
        }
        index += if let 5 | 6 = tag { 2 } else { 1 };
    }
    class.extend(rest);
    Some(class)
}

/// How many bytes follow the tag of a constant (JVMS §4.4).
fn constant_size(tag: u8, rest: &[u8]) -> Option<usize> {
    match tag {
        1 => Some(2 + usize::from(u16::from_be_bytes(*rest.first_chunk()?))),
        7 | 8 | 16 | 19 | 20 => Some(2),
        15 => Some(3),
        3 | 4 | 9..=12 | 17 | 18 => Some(4),
        5 | 6 => Some(8),
        _ => None,
    }
}

/// A descriptor from its `outline`, in which each `L` lacks its package and simple name. The offsets of those follow.
fn with_class_names(outline: &[u8], rest: &mut &[u8], strings: Strings) -> Option<Vec<u8>> {
    let size = number(rest)?;
    let (mut offsets, mut descriptor) = (rest.split_off(..size)?, Vec::new());
    for &byte in outline {
        descriptor.push(byte);
        if byte == b'L' {
            let (package, name) = (strings(number(&mut offsets)?)?, strings(number(&mut offsets)?)?);
            descriptor.extend(package.iter().chain((!package.is_empty()).then_some(&b'/')).chain(name));
        }
    }
    Some(descriptor)
}

/// A big-endian number of four bytes. If its top bit is set, the next two bits give a shorter length instead.
fn number(rest: &mut &[u8]) -> Option<usize> {
    let head = usize::from(*rest.split_off_first()?);
    let (length, high) = if head & 0x80 == 0 { (4, head) } else { (head >> 5 & 3, head & 0x1f) };
    Some(rest.split_off(..length.checked_sub(1)?)?.iter().fold(high, |sum, &byte| sum << 8 | usize::from(byte)))
}
