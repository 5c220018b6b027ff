//! Numbering constants, and writing what refers to them.

use super::{Result, fail};
use crate::{Attribute, Computed, Constant, Datum, Label, Member, Name};
use rustc_hash::FxHashMap;

/// The offset of each label of a method, by its number. Outside code it is empty.
pub type Offsets = [Option<i32>];

/// Where a label is.
pub fn offset(offsets: &Offsets, label: Label) -> Result<i32> {
    offsets
        .get(label.0 as usize)
        .copied()
        .flatten()
        .map_or_else(|| fail("a label is used but is nowhere in the code"), Ok)
}

/// Big-endian output.
pub trait Put {
    fn u2(&mut self, value: u16);
    fn u4(&mut self, value: u32);
    /// A number that must fit in two bytes.
    fn fit(&mut self, value: impl TryInto<u16> + Copy + std::fmt::Display, what: &str) -> Result<()> {
        value
            .try_into()
            .map(|value| self.u2(value))
            .or_else(|_| fail(format!("{what} is {value}, not from 0 to 65535")))
    }
}

impl Put for Vec<u8> {
    fn u2(&mut self, value: u16) {
        self.extend(value.to_be_bytes());
    }

    fn u4(&mut self, value: u32) {
        self.extend(value.to_be_bytes());
    }
}

/// A constant gets its index when it is first asked for, and those that it points at get theirs when it is written.
#[derive(Clone, Default)]
pub struct Pool {
    entries: Vec<Constant>,
    indices: FxHashMap<Constant, u16>,
    /// The last index in use.
    last: u16,
}

impl Pool {
    /// Adds an entry, even if an equal one is there.
    pub fn add(&mut self, constant: &Constant) -> Result<u16> {
        if let Constant::Index(index) = constant {
            return fail(format!("#{index} is an index and cannot be an entry of the pool"));
        }
        let index = self.last + 1;
        match index.checked_add(1 + u16::from(constant.is_two_entries())) {
            Some(count) => self.last = count - 1,
            None => return fail("the constant pool has more than 65534 entries"),
        }
        self.entries.push(constant.clone());
        self.indices.entry(constant.clone()).or_insert(index);
        Ok(index)
    }

    pub fn index(&mut self, constant: &Constant) -> Result<u16> {
        match constant {
            Constant::Index(index) => Ok(*index),
            _ => self.indices.get(constant).copied().map_or_else(|| self.add(constant), Ok),
        }
    }

    /// Writes the index of a constant.
    pub fn put(&mut self, out: &mut Vec<u8>, constant: &Constant) -> Result<()> {
        self.index(constant).map(|index| out.u2(index))
    }

    pub fn put_utf8(&mut self, out: &mut Vec<u8>, text: &Name) -> Result<()> {
        self.put(out, &Constant::Utf8(text.clone()))
    }

    pub fn put_class(&mut self, out: &mut Vec<u8>, name: &Name) -> Result<()> {
        self.put(out, &Constant::Class(name.clone()))
    }

    pub fn put_data(&mut self, out: &mut Vec<u8>, data: &[Datum], offsets: &Offsets) -> Result<()> {
        for datum in data {
            match datum {
                Datum::U1(byte) => out.push(*byte),
                Datum::U2(short) => out.u2(*short),
                Datum::U4(int) => out.u4(*int),
                Datum::Bytes(bytes) => out.extend(bytes),
                Datum::Constant(constant) => self.put(out, constant)?,
                Datum::Pc(label) => out.fit(offset(offsets, *label)?, "the offset of a label")?,
                Datum::Span(from, to) => {
                    out.fit(offset(offsets, *to)?.saturating_sub(offset(offsets, *from)?), "the length of a range")?;
                }
                Datum::Attribute(nested) => self.put_attribute(out, nested, offsets)?,
            }
        }
        Ok(())
    }

    pub fn put_attribute(&mut self, out: &mut Vec<u8>, attribute: &Attribute, offsets: &Offsets) -> Result<()> {
        self.put_utf8(out, &attribute.name)?;
        let start = out.len() + 4;
        out.u4(0);
        self.put_data(out, &attribute.data, offsets)?;
        let length = attribute.false_length.unwrap_or((out.len() - start) as u32);
        out[start - 4..start].copy_from_slice(&length.to_be_bytes());
        Ok(())
    }

    /// Writes a table of the attributes that were made by the assembler, then those that were given.
    pub fn put_attributes(
        &mut self,
        out: &mut Vec<u8>,
        [made, given]: [&[Attribute]; 2],
        offsets: &Offsets,
    ) -> Result<()> {
        out.fit(made.len() + given.len(), "the number of attributes")?;
        made.iter().chain(given).try_for_each(|attribute| self.put_attribute(out, attribute, offsets))
    }

    /// Writes the count and the entries. In a `draft` a raw entry is a harmless number, so that the pool can be read.
    pub fn finish(mut self, out: &mut Vec<u8>, draft: bool) -> Result<()> {
        let start = out.len();
        out.u2(0);
        let mut written = 0;
        while let Some(constant) = self.entries.get(written).cloned() {
            match constant {
                Constant::Raw(_) if draft && constant.is_two_entries() => self.entry(out, &Constant::Long(0))?,
                Constant::Raw(_) if draft => self.entry(out, &Constant::Integer(0))?,
                _ => self.entry(out, &constant)?,
            }
            written += 1;
        }
        out[start..start + 2].copy_from_slice(&(self.last + 1).to_be_bytes());
        Ok(())
    }

    /// JVMS §4.4
    fn entry(&mut self, out: &mut Vec<u8>, constant: &Constant) -> Result<()> {
        out.extend(tag(constant));
        match constant {
            Constant::Utf8(text) => {
                out.fit(text.len(), "the length in bytes of a name or string")?;
                out.extend_from_slice(text);
            }
            Constant::Integer(value) => out.u4(*value as u32),
            Constant::Float(bits) => out.u4(*bits),
            Constant::Long(value) => out.extend(value.to_be_bytes()),
            Constant::Double(bits) => out.extend(bits.to_be_bytes()),
            Constant::Class(text)
            | Constant::String(text)
            | Constant::MethodType(text)
            | Constant::Module(text)
            | Constant::Package(text) => self.put_utf8(out, text)?,
            Constant::Field(member) | Constant::Method(member) | Constant::InterfaceMethod(member) => {
                let Member { class, name, descriptor } = member;
                self.put_class(out, class)?;
                self.put(out, &Constant::NameAndType(name.clone(), descriptor.clone()))?;
            }
            Constant::NameAndType(name, descriptor) => {
                self.put_utf8(out, name)?;
                self.put_utf8(out, descriptor)?;
            }
            Constant::MethodHandle(kind, member) => {
                out.push(*kind);
                self.put(out, member)?;
            }
            Constant::Dynamic(computed) | Constant::InvokeDynamic(computed) => {
                let Computed { bootstrap, name, descriptor } = computed;
                out.u2(*bootstrap);
                self.put(out, &Constant::NameAndType(name.clone(), descriptor.clone()))?;
            }
            Constant::Raw(data) => self.put_data(out, data, &[])?,
            Constant::Index(_) => {}
        }
        Ok(())
    }
}

fn tag(constant: &Constant) -> Option<u8> {
    Some(match constant {
        Constant::Utf8(_) => 1,
        Constant::Integer(_) => 3,
        Constant::Float(_) => 4,
        Constant::Long(_) => 5,
        Constant::Double(_) => 6,
        Constant::Class(_) => 7,
        Constant::String(_) => 8,
        Constant::Field(_) => 9,
        Constant::Method(_) => 10,
        Constant::InterfaceMethod(_) => 11,
        Constant::NameAndType(..) => 12,
        Constant::MethodHandle(..) => 15,
        Constant::MethodType(_) => 16,
        Constant::Dynamic(_) => 17,
        Constant::InvokeDynamic(_) => 18,
        Constant::Module(_) => 19,
        Constant::Package(_) => 20,
        Constant::Index(_) | Constant::Raw(_) => return None,
    })
}
