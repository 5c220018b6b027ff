//! Finding the constants and code offsets in an attribute, by its layout.

use super::Reading;
use super::code::Labels;
use crate::{Attribute, Datum, Name};
use Part::*;
use jvmspec_model::classfile::Reader;

/// How deep annotations and attributes are followed into each other. What is deeper stays raw.
const MAX_DEPTH: usize = 40;

/// A piece of an attribute's layout.
#[derive(Clone, Copy)]
enum Part {
    Byte,
    Short,
    /// A pool index, or 0.
    Index,
    /// A pool index that format checking compares with others as a number.
    Identity,
    /// An offset in the code.
    Offset,
    /// An offset in the code and a length.
    Range,
    /// A two-byte count, then these that many times.
    Table(&'static [Part]),
    /// The same with a one-byte count.
    SmallTable(&'static [Part]),
    /// An `element_value` (JVMS §4.7.16.1).
    Value,
    /// A `target_type` and `target_info` (JVMS §4.7.20).
    Target,
    /// An attribute.
    Nested,
}

const INDICES: Part = Table(&[Index]);
const PAIRS: Part = Table(&[Index, Value]);
const ANNOTATIONS: Part = Table(&[Index, PAIRS]);
const EXPORTS: Part = Table(&[Index, Short, INDICES]);

/// The layouts of the predefined attributes (JVMS §4.7), and of those that the JDK adds to modules.
fn layout(name: &[u8]) -> Option<&'static [Part]> {
    Some(match name {
        b"Synthetic" | b"Deprecated" => &[],
        b"ConstantValue" | b"Signature" | b"SourceFile" | b"NestHost" | b"ModuleMainClass" | b"ModuleTarget" => {
            &[Index]
        }
        b"Exceptions" | b"NestMembers" | b"PermittedSubclasses" | b"ModulePackages" => &[INDICES],
        b"InnerClasses" => &[Table(&[Identity, Identity, Identity, Short])],
        b"EnclosingMethod" => &[Index, Index],
        b"LocalVariableTable" | b"LocalVariableTypeTable" => &[Table(&[Range, Identity, Index, Short])],
        b"RuntimeVisibleAnnotations" | b"RuntimeInvisibleAnnotations" => &[ANNOTATIONS],
        b"RuntimeVisibleParameterAnnotations" | b"RuntimeInvisibleParameterAnnotations" => {
            &[SmallTable(&[ANNOTATIONS])]
        }
        b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations" => {
            &[Table(&[Target, SmallTable(&[Byte, Byte]), Index, PAIRS])]
        }
        b"AnnotationDefault" => &[Value],
        b"BootstrapMethods" => &[Table(&[Index, INDICES])],
        b"MethodParameters" => &[SmallTable(&[Index, Short])],
        b"Module" => {
            &[Index, Short, Index, Table(&[Index, Short, Index]), EXPORTS, EXPORTS, INDICES, Table(&[Index, INDICES])]
        }
        b"Record" => &[Table(&[Index, Index, Table(&[Nested])])],
        b"ModuleHashes" => &[Index, Table(&[Index, Table(&[Byte])])],
        b"ModuleResolution" => &[Short],
        _ => return None,
    })
}

/// What follows the tag of an element's value.
fn value_layout(tag: u8) -> Option<&'static [Part]> {
    Some(match tag {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' | b's' | b'c' => &[Index],
        b'e' => &[Index, Index],
        b'@' => &[Index, PAIRS],
        b'[' => &[Table(&[Value])],
        _ => return None,
    })
}

/// What follows the `target_type` of a type annotation.
fn target_layout(target_type: u8) -> Option<&'static [Part]> {
    Some(match target_type {
        0x13..=0x15 => &[],
        0x00 | 0x01 | 0x16 => &[Byte],
        0x10 | 0x17 | 0x42 => &[Short],
        0x11 | 0x12 => &[Byte, Byte],
        0x40 | 0x41 => &[Table(&[Range, Short])],
        0x43..=0x46 => &[Offset],
        0x47..=0x4B => &[Offset, Byte],
        _ => return None,
    })
}

struct Walk<'a, 'f> {
    reading: &'a mut Reading<'f>,
    labels: Option<&'a mut Labels>,
    r: Reader<'a>,
    data: Vec<Datum>,
}

impl Walk<'_, '_> {
    fn byte(&mut self) -> Option<u8> {
        self.r.u1().inspect(|&byte| self.data.push(Datum::U1(byte)))
    }

    fn short(&mut self) -> Option<u16> {
        self.r.u2().inspect(|&short| self.data.push(Datum::U2(short)))
    }

    fn parts(&mut self, parts: &[Part], depth: usize) -> Option<()> {
        (depth < MAX_DEPTH).then_some(())?;
        parts.iter().try_for_each(|&part| self.part(part, depth + 1))
    }

    fn part(&mut self, part: Part, depth: usize) -> Option<()> {
        match part {
            Byte => _ = self.byte()?,
            Short => _ = self.short()?,
            Index => self.data.push(Datum::Constant(self.reading.constant(self.r.u2()?))),
            Identity => self.data.push(Datum::Constant(self.reading.exactly(self.r.u2()?))),
            Offset => self.data.push(Datum::Pc(self.labels.as_mut()?.at(self.r.u2()?.into()))),
            Range => {
                let (labels, start, length) = (self.labels.as_mut()?, i32::from(self.r.u2()?), self.r.u2()?);
                let (from, to) = (labels.at(start), labels.at(start + i32::from(length)));
                self.data.extend([Datum::Pc(from), Datum::Span(from, to)]);
            }
            Table(entry) => (0..self.short()?).try_for_each(|_| self.parts(entry, depth))?,
            SmallTable(entry) => (0..self.byte()?).try_for_each(|_| self.parts(entry, depth))?,
            Value => self.byte().and_then(value_layout).and_then(|parts| self.parts(parts, depth))?,
            Target => self.byte().and_then(target_layout).and_then(|parts| self.parts(parts, depth))?,
            Nested => {
                let (name, length) = (self.reading.text(self.r.u2()?)?, self.r.u4()?);
                let attribute = self.reading.attribute(name, self.r.take(length as usize)?, None, depth);
                self.data.push(Datum::Attribute(attribute));
            }
        }
        Some(())
    }
}

impl Reading<'_> {
    /// An attribute; within `Code` it can have labels.
    pub(super) fn attribute(
        &mut self,
        name: Name,
        bytes: &[u8],
        labels: Option<&mut Labels>,
        depth: usize,
    ) -> Attribute {
        let mut walk = Walk { reading: self, labels, r: Reader::new(bytes), data: Vec::new() };
        if layout(&name).and_then(|parts| walk.parts(parts, depth)).is_some() && walk.r.is_empty() {
            return Attribute::new(name, walk.data);
        }
        self.keep_pool |= *name != "SourceDebugExtension" && bytes.len() > 1;
        Attribute::new(name, [Datum::Bytes(bytes.into())])
    }
}
