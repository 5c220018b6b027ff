//! Packets, and the data in them. Numbers are big-endian, and every kind of ID has eight bytes.

use crate::model::classfile::Reader;
use crate::model::machine::{Kind, Type, Value};
use std::io::{self, Read, Write};

const HANDSHAKE: &[u8; 14] = b"JDWP-Handshake";

/// The bytes of a packet before its data.
const HEADER: usize = 11;

/// The flag of a packet that answers another.
const REPLY: u8 = 0x80;

/// The most bytes of a packet from the debugger.
const LARGEST_PACKET: usize = 64 << 20;

/// The protocol's error codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    InvalidThread = 10,
    InvalidThreadGroup = 11,
    ThreadNotSuspended = 13,
    InvalidObject = 20,
    InvalidClass = 21,
    InvalidMethod = 23,
    InvalidLocation = 24,
    InvalidField = 25,
    InvalidFrame = 30,
    NoMoreFrames = 31,
    OpaqueFrame = 32,
    TypeMismatch = 34,
    InvalidSlot = 35,
    InvalidModule = 42,
    NotImplemented = 99,
    AbsentInformation = 101,
    InvalidEventType = 102,
    IllegalArgument = 103,
    OutOfMemory = 110,
    Internal = 113,
    InvalidTag = 500,
    InvalidIndex = 503,
    InvalidLength = 504,
    InvalidString = 506,
    InvalidClassLoader = 507,
    InvalidArray = 508,
    NativeMethod = 511,
    InvalidCount = 512,
}

pub type Result<T> = std::result::Result<T, Error>;

/// The data of a reply, or its error.
pub type Reply = Result<Vec<u8>>;

/// A command of the debugger.
pub struct Command {
    pub id: i32,
    pub set: u8,
    pub number: u8,
    pub data: Vec<u8>,
}

/// The debugger speaks first, whichever side has connected.
pub fn shake_hands(mut stream: impl Read + Write) -> io::Result<()> {
    let mut greeting = [0; HANDSHAKE.len()];
    stream.read_exact(&mut greeting)?;
    if greeting == *HANDSHAKE { stream.write_all(HANDSHAKE) } else { Err(io::Error::other("it does not speak JDWP")) }
}

impl Command {
    /// Reads the next command, and passes over replies.
    pub fn read(input: &mut impl Read) -> io::Result<Command> {
        loop {
            let mut header = [0; HEADER];
            input.read_exact(&mut header)?;
            let [l0, l1, l2, l3, i0, i1, i2, i3, flags, set, number] = header;
            let length = u32::from_be_bytes([l0, l1, l2, l3]) as usize;
            if !(HEADER..=LARGEST_PACKET).contains(&length) {
                return Err(io::Error::other(format!("a packet cannot have {length} bytes")));
            }
            let mut data = vec![0; length - HEADER];
            input.read_exact(&mut data)?;
            if flags & REPLY == 0 {
                return Ok(Command { id: i32::from_be_bytes([i0, i1, i2, i3]), set, number, data });
            }
        }
    }

    /// Appends the packet that answers this.
    pub fn answer(&self, reply: Reply, out: &mut Vec<u8>) {
        let (code, data) = reply.map_or_else(|error| (error as u16, Vec::new()), |data| (0, data));
        let [high, low] = code.to_be_bytes();
        write_packet(self.id, [REPLY, high, low], &data, out);
    }
}

/// Appends the packet of the command `Event.Composite`.
pub fn write_events(id: i32, data: impl Put, out: &mut Vec<u8>) {
    write_packet(id, [0, 64, 100], &bytes(data), out);
}

fn write_packet(id: i32, kind: [u8; 3], data: &[u8], out: &mut Vec<u8>) {
    ((HEADER + data.len()) as i32, id, Raw(&kind), Raw(data)).put(out);
}

/// A value with the letter of its type. For an object, the bits are its ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tagged {
    pub tag: u8,
    pub bits: u64,
}

impl Tagged {
    pub const NULL: Tagged = Tagged { tag: b'L', bits: 0 };

    fn size(tag: u8) -> Result<usize> {
        Ok(match tag {
            b'V' => 0,
            b'Z' | b'B' => 1,
            b'C' | b'S' => 2,
            b'I' | b'F' => 4,
            b'J' | b'D' | b'L' | b'[' | b's' | b't' | b'g' | b'l' | b'c' => 8,
            _ => return Err(Error::InvalidTag),
        })
    }

    /// A value that is no reference. An `int` gets the type that is `declared`, if that is one of its kind.
    pub fn primitive(value: Value, declared: Kind) -> Tagged {
        let kind = match value {
            Value::Int(_) if declared.computational_type() == Type::Int => declared,
            Value::Int(_) => Kind::Int,
            Value::Long(_) => Kind::Long,
            Value::Float(_) => Kind::Float,
            Value::Double(_) => Kind::Double,
            _ => Kind::Void,
        };
        Tagged { tag: kind.letter(), bits: value.bits() }
    }

    /// The value, unless it is a reference.
    pub fn as_primitive(self) -> Option<Value> {
        Some(match self.tag {
            b'Z' => Value::Int((self.bits != 0).into()),
            b'B' => Value::Int((self.bits as i8).into()),
            b'S' => Value::Int((self.bits as i16).into()),
            b'C' | b'I' => Value::Int(self.bits as i32),
            b'J' => Value::Long(self.bits as i64),
            b'F' => Value::Float(f32::from_bits(self.bits as u32)),
            b'D' => Value::Double(f64::from_bits(self.bits)),
            b'V' => Value::None,
            _ => return None,
        })
    }
}

/// A value whose type the reader knows.
pub struct Untagged(pub Tagged);

/// Bytes without their count.
pub struct Raw<'a>(pub &'a [u8]);

/// A place in code. A native method's offset is -1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub tag: u8,
    pub class: u64,
    pub method: u64,
    pub offset: i64,
}

/// What is left to read of a command's data. If that is too little, the command has an illegal argument.
pub struct Data<'a>(pub Reader<'a>);

impl Data<'_> {
    pub fn byte(&mut self) -> Result<u8> {
        self.0.u1().ok_or(Error::IllegalArgument)
    }

    pub fn int(&mut self) -> Result<i32> {
        self.0.u4().map(u32::cast_signed).ok_or(Error::IllegalArgument)
    }

    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(self.int()?).or(Err(Error::IllegalArgument))
    }

    pub fn id(&mut self) -> Result<u64> {
        self.0.u8().ok_or(Error::IllegalArgument)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.count()?;
        Ok(String::from_utf8_lossy(self.0.take(length).ok_or(Error::IllegalArgument)?).into())
    }

    pub fn location(&mut self) -> Result<Location> {
        Ok(Location { tag: self.byte()?, class: self.id()?, method: self.id()?, offset: self.id()? as i64 })
    }

    pub fn untagged(&mut self, tag: u8) -> Result<Tagged> {
        let bytes = self.0.take(Tagged::size(tag)?).ok_or(Error::IllegalArgument)?;
        Ok(Tagged { tag, bits: bytes.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)) })
    }

    pub fn tagged(&mut self) -> Result<Tagged> {
        let tag = self.byte()?;
        self.untagged(tag)
    }

    /// A count, and that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }
}

/// What can be written into a packet.
pub trait Put {
    fn put(&self, out: &mut Vec<u8>);
}

pub fn bytes(data: impl Put) -> Vec<u8> {
    let mut out = Vec::new();
    data.put(&mut out);
    out
}

pub fn reply(data: impl Put) -> Reply {
    Ok(bytes(data))
}

/// Says for each type how `$it` is appended to `$out`.
macro_rules! put {
    ($it:ident, $out:ident; $([$($generic:ident),*] $type:ty => $body:expr;)*) => {$(
        impl<$($generic: Put),*> Put for $type {
            fn put(&self, $out: &mut Vec<u8>) {
                let $it = self;
                $body;
            }
        }
    )*};
}

put! { it, out;
    [] u8 => out.push(*it);
    [] bool => out.push((*it).into());
    [] i32 => out.extend(it.to_be_bytes());
    [] i64 => out.extend(it.to_be_bytes());
    [] u64 => out.extend(it.to_be_bytes());
    [] usize => (*it as i32).put(out);
    [] Raw<'_> => out.extend(it.0);
    [] &str => (it.len(), Raw(it.as_bytes())).put(out);
    [] String => it.as_str().put(out);
    [] Untagged => out.extend(&it.0.bits.to_be_bytes()[8 - Tagged::size(it.0.tag).unwrap_or(0)..]);
    [] Tagged => (it.tag, Untagged(*it)).put(out);
    [] Location => (it.tag, it.class, it.method, it.offset).put(out);
    [A] Option<A> => if let Some(present) = it { present.put(out) };
    [A] Vec<A> => { it.len().put(out); it.iter().for_each(|item| item.put(out)) };
    [A, B] (A, B) => { it.0.put(out); it.1.put(out) };
    [A, B, C] (A, B, C) => { it.0.put(out); it.1.put(out); it.2.put(out) };
    [A, B, C, D] (A, B, C, D) => { it.0.put(out); it.1.put(out); it.2.put(out); it.3.put(out) };
}

/// The reply to a command that has no result.
pub const DONE: Reply = Ok(Vec::new());
