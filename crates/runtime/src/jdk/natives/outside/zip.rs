//! `java.util.zip`: `Inflater`, `Deflater` and the checksums.

use super::channels::Buffer;
use crate::jdk::natives::table::Parameter;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::zlib::{self, Action, Kind, Stream};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    register_checksum(n, "java/util/zip/CRC32", zlib::crc32);
    register_checksum(n, "java/util/zip/Adler32", zlib::adler32);
    // The library keeps this sum with its bits inverted, and gives a range by its ends.
    let append = |sum: i32, bytes: Vec<u8>| !crc32c::crc32c_append(!sum as u32, &bytes) as i32;
    n.class("java/util/zip/CRC32C")
        .add("updateBytes", move |c: &mut Call, sum: i32, (NonNull(array), from, to): (NonNull, i32, i32)| {
            Ok(append(sum, c.byte_range(array, from, to - from)?))
        })
        .add("updateDirectByteBuffer", move |c: &mut Call, sum: i32, (start, from, to): (i64, i32, i32)| {
            Ok(append(sum, c.memory().bytes(start.wrapping_add(from.into()) as u64, (to - from) as usize)?))
        });
    n.class("java/util/zip/Inflater")
        .ignore("initIDs")
        .add("init", |c: &mut Call, raw: bool| create(c, Kind::Inflate { raw }))
        .add("inflateBytesBytes", inflate::<Array, Array>)
        .add("inflateBytesBuffer", inflate::<Array, Buffer>)
        .add("inflateBufferBytes", inflate::<Buffer, Array>)
        .add("inflateBufferBuffer", inflate::<Buffer, Buffer>);
    n.class("java/util/zip/Deflater")
        .add("init", |c: &mut Call, level: i32, strategy: i32, raw: bool| {
            create(c, Kind::Deflate { raw, level, strategy })
        })
        .add("deflateBytesBytes", deflate::<Array, Array>)
        .add("deflateBytesBuffer", deflate::<Array, Buffer>)
        .add("deflateBufferBytes", deflate::<Buffer, Array>)
        .add("deflateBufferBuffer", deflate::<Buffer, Buffer>);
    for class in ["java/util/zip/Inflater", "java/util/zip/Deflater"] {
        n.class(class)
            .add("setDictionary", set_dictionary::<Array>)
            .add("setDictionaryBuffer", set_dictionary::<Buffer>)
            .add("getAdler", |c: &mut Call, handle: i64| Ok(stream(c, handle)?.adler() as i32))
            .add("reset", |c: &mut Call, handle: i64| stream(c, handle).map(Stream::reset))
            .add("end", |c: &mut Call, handle: i64| {
                c.platform.outside.streams.remove(&handle);
                Ok(())
            });
    }
}

fn register_checksum(n: &mut Natives, class: &'static str, update: fn(u32, &[u8]) -> u32) {
    let update = move |sum: i32, bytes: &[u8]| update(sum as u32, bytes) as i32;
    n.class(class)
        .add("update", move |_: &mut Call, sum: i32, byte: i32| Ok(update(sum, &[byte as u8])))
        .add("updateBytes updateBytes0", move |c: &mut Call, sum: i32, bytes: Array| Ok(update(sum, &bytes.all(c)?)))
        .add(
            "updateByteBuffer updateByteBuffer0",
            move |c: &mut Call, sum: i32, (start, offset, length): (i64, i32, i32)| {
                Ok(update(sum, &c.memory().bytes(start.wrapping_add(offset.into()) as u64, length as usize)?))
            },
        );
}

/// Where a stream's input is, or its output goes.
trait Region {
    fn length(&self) -> usize;
    fn read(&self, c: &mut Call, place: usize, count: usize) -> Attempt<Vec<u8>>;
    fn write(&self, c: &mut Call, place: usize, bytes: &[u8]) -> Attempt<()>;

    fn all(&self, c: &mut Call) -> Attempt<Vec<u8>> {
        self.read(c, 0, self.length())
    }
}

/// A part of a `byte[]`.
struct Array {
    array: Ref,
    offset: usize,
    length: usize,
}

impl Parameter for Array {
    fn kinds() -> Vec<Option<crate::model::machine::Kind>> {
        <(Ref, i32, i32)>::kinds()
    }

    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Array> {
        let (NonNull(array), offset, length) = Parameter::take(c, rest)?;
        c.check_range(array, offset, length)?;
        Ok(Array { array, offset: offset as usize, length: length as usize })
    }
}

impl Region for Array {
    fn length(&self) -> usize {
        self.length
    }

    fn read(&self, c: &mut Call, place: usize, count: usize) -> Attempt<Vec<u8>> {
        c.byte_range(self.array, (self.offset + place) as i32, count as i32)
    }

    fn write(&self, c: &mut Call, place: usize, bytes: &[u8]) -> Attempt<()> {
        c.heap.write(self.array, HEADER + self.offset + place, bytes);
        Ok(())
    }
}

impl Region for Buffer {
    fn length(&self) -> usize {
        self.length
    }

    fn read(&self, c: &mut Call, place: usize, count: usize) -> Attempt<Vec<u8>> {
        Ok(c.memory().bytes(self.address + place as u64, count)?)
    }

    fn write(&self, c: &mut Call, place: usize, bytes: &[u8]) -> Attempt<()> {
        Ok(c.memory().write(self.address + place as u64, bytes)?)
    }
}

fn create(c: &mut Call, kind: Kind) -> Attempt<i64> {
    let Some(stream) = Stream::new(kind) else { return Exception::new(Fault::IllegalArgumentException).raise() };
    let streams = &mut c.platform.outside.streams;
    let handle = streams.get_max().map_or(1, |(handle, _)| handle + 1);
    streams.insert(handle, stream);
    Ok(handle)
}

fn stream<'a>(c: &'a mut Call, handle: i64) -> Attempt<&'a mut Stream> {
    c.platform.outside.streams.get_mut(&handle).map_or_else(|| Exception::new(Fault::NullPointerException).raise(), Ok)
}

/// Throws with zlib's own words for the last error, if it has any.
fn fail<T>(c: &mut Call, handle: i64, class: impl Into<String>) -> Attempt<T> {
    match stream(c, handle)?.message() {
        Some(message) => raise(class, message),
        None => Exception::new(class).raise(),
    }
}

fn set_dictionary<R: Region>(c: &mut Call, handle: i64, dictionary: R) -> Attempt<()> {
    let bytes = dictionary.all(c)?;
    match stream(c, handle)?.call(Action::Dictionary, &bytes, 0).code {
        zlib::Z_OK => Ok(()),
        _ => fail(c, handle, Fault::IllegalArgumentException),
    }
}

/// What a stream made of one request.
#[derive(Default)]
struct Progress {
    code: i32,
    consumed: usize,
    produced: usize,
}

impl Progress {
    /// The `long` that the library expects: 31 bits for each count, whether the stream has ended, and one more flag.
    fn packed(&self, flag: bool) -> i64 {
        let ended = self.code == zlib::Z_STREAM_END;
        self.consumed as i64 | (self.produced as i64) << 31 | i64::from(ended) << 62 | i64::from(flag) << 63
    }
}

/// Runs a stream until its input is used up or its output is full. The input is copied out `piece` bytes at a time,
/// or else filling small buffers from a large input would take quadratic time. `action` applies to the last piece.
fn run(
    c: &mut Call,
    handle: i64,
    action: Action,
    piece: usize,
    input: impl Region,
    output: impl Region,
) -> Attempt<Progress> {
    let mut progress = Progress::default();
    loop {
        let left = input.length() - progress.consumed;
        let bytes = input.read(c, progress.consumed, left.min(piece))?;
        let action = if left <= piece { action } else { Action::Process(zlib::Z_NO_FLUSH) };
        let outcome = stream(c, handle)?.call(action, &bytes, output.length() - progress.produced);
        output.write(c, progress.produced, &outcome.output)?;
        progress.code = outcome.code;
        progress.consumed += outcome.consumed;
        progress.produced += outcome.output.len();
        if left <= piece || outcome.code != zlib::Z_OK || outcome.consumed < piece {
            return Ok(progress);
        }
    }
}

fn inflate<I: Region, O: Region>(c: &mut Call, this: Ref, handle: i64, input: I, output: O) -> Attempt<i64> {
    let piece = output.length().min(1 << 16) + 512;
    let progress = run(c, handle, Action::Process(zlib::Z_SYNC_FLUSH), piece, input, output)?;
    match progress.code {
        zlib::Z_OK | zlib::Z_BUF_ERROR | zlib::Z_STREAM_END => Ok(progress.packed(false)),
        zlib::Z_NEED_DICT => Ok(progress.packed(true)),
        zlib::Z_DATA_ERROR => {
            c.set(this, "inputConsumed", progress.consumed as i32);
            c.set(this, "outputConsumed", progress.produced as i32);
            fail(c, handle, "java/util/zip/DataFormatException")
        }
        _ => fail(c, handle, Fault::InternalError),
    }
}

/// If `change` is odd, its higher bits are a new strategy and level, and the result's flag says that they are still due.
fn deflate<I: Region, O: Region>(
    c: &mut Call,
    _: Ref,
    handle: i64,
    input: I,
    output: O,
    flush: i32,
    change: i32,
) -> Attempt<i64> {
    // A piece is more than zlib's window and the output can take, so that it works as it would on the whole input.
    let (action, piece) = match change & 1 {
        0 => (Action::Process(flush), output.length() + (1 << 17)),
        _ => (Action::Tune(change >> 3, change >> 1 & 3), usize::MAX),
    };
    let progress = run(c, handle, action, piece, input, output)?;
    match progress.code {
        zlib::Z_OK | zlib::Z_STREAM_END => Ok(progress.packed(false)),
        zlib::Z_BUF_ERROR => Ok(progress.packed(change & 1 == 1)),
        _ => fail(c, handle, Fault::InternalError),
    }
}
