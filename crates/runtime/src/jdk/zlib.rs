//! zlib's streams as values that can be cloned, compared and saved.
//!
//! The JDK compresses with zlib, so only zlib gives the same bytes and the same error messages. Its state is opaque:
//! a stream is cloned by zlib's own copy, and saved as the calls that were made on it, which reading back repeats.

use libz_sys as z;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::ffi::{CStr, c_int, c_uint, c_void};
use std::sync::Arc;

pub use z::{Z_BUF_ERROR, Z_DATA_ERROR, Z_NEED_DICT, Z_NO_FLUSH, Z_OK, Z_STREAM_END, Z_SYNC_FLUSH};

/// The most input that a stream remembers, in bytes. One that has had more still works, but cannot be saved.
const HISTORY_LIMIT: usize = 64 << 20;

/// The longest buffer that a call works on. That of a Java array is no longer, and zlib counts in 32 bits.
pub const MOST_AT_ONCE: usize = i32::MAX as usize;

/// How a stream starts. A `raw` one has no header and no checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// It decompresses.
    Inflate {
        /// Whether the data is bare.
        raw: bool,
    },
    /// It compresses.
    Deflate {
        /// Whether the data is bare.
        raw: bool,
        /// From 0 to 9, or -1 for the default.
        level: i32,
        /// One of zlib's strategies.
        strategy: i32,
    },
}

/// What a call does with its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Compresses or decompresses it, with one of zlib's flush modes.
    Process(i32),
    /// Changes the level and the strategy, which may first process it.
    Tune(i32, i32),
    /// Makes it the dictionary.
    Dictionary,
}

/// What a call did.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// zlib's result, such as [`Z_OK`].
    pub code: i32,
    /// How much of the input it took.
    pub consumed: usize,
    /// What it produced.
    pub output: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Call {
    action: Action,
    consumed: Arc<[u8]>,
    /// How many more bytes were on offer. Their number can steer zlib; their values cannot.
    left: u32,
    room: u32,
}

/// A compressor or decompressor.
#[derive(Clone, Debug)]
pub struct Stream {
    kind: Kind,
    /// The calls since the start; none once `size` is past [`HISTORY_LIMIT`].
    history: im::Vector<Call>,
    size: usize,
    engine: Arc<Engine>,
}

impl Stream {
    /// A new stream, unless zlib refuses its level or strategy.
    pub fn new(kind: Kind) -> Option<Stream> {
        Some(Stream { kind, history: im::Vector::new(), size: 0, engine: Arc::new(Engine::new(kind)?) })
    }

    /// Starts again, with the level and strategy that were last set.
    pub fn reset(&mut self) {
        let engine = Arc::make_mut(&mut self.engine);
        engine.reset();
        (self.kind, self.history, self.size) = (engine.kind, im::Vector::new(), 0);
    }

    /// One call of zlib, with `room` bytes for its output. It takes and gives at most [`MOST_AT_ONCE`].
    pub fn call(&mut self, action: Action, input: &[u8], room: usize) -> Outcome {
        let (input, room) = (&input[..input.len().min(MOST_AT_ONCE)], room.min(MOST_AT_ONCE));
        // No call can fill more: deflate expands by little, and inflate by at most 1032 to 1.
        let expansion = if matches!(self.kind, Kind::Inflate { .. }) { 1032 } else { 2 };
        let room = room.min(input.len() * expansion + (1 << 18));
        let outcome = Arc::make_mut(&mut self.engine).call(action, input, room);
        self.size += size_of::<Call>() + outcome.consumed;
        if self.size <= HISTORY_LIMIT {
            let (consumed, left) = input.split_at(outcome.consumed);
            self.history.push_back(Call {
                action,
                consumed: consumed.into(),
                left: left.len() as u32,
                room: room as u32,
            });
        } else {
            self.history.clear();
        }
        outcome
    }

    /// The Adler-32 of the uncompressed data so far, or of the dictionary that is needed.
    pub fn adler(&self) -> u32 {
        self.engine.stream.adler as u32
    }

    /// zlib's words for the last error.
    pub fn message(&self) -> Option<String> {
        let message = self.engine.stream.msg;
        // SAFETY: zlib's messages are static C strings.
        (!message.is_null()).then(|| unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned())
    }
}

impl PartialEq for Stream {
    fn eq(&self, other: &Stream) -> bool {
        let summary = |it: &Stream| (it.kind, it.size, it.adler(), it.engine.stream.total_out);
        summary(self) == summary(other) && self.history == other.history
    }
}

impl Eq for Stream {}

impl Serialize for Stream {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.size > HISTORY_LIMIT {
            let limit = HISTORY_LIMIT >> 20;
            return Err(ser::Error::custom(format!("an open Deflater or Inflater has had over {limit} MiB of input")));
        }
        (self.kind, &self.history).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Stream {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Stream, D::Error> {
        let (kind, history) = <(Kind, Vec<Call>)>::deserialize(from)?;
        let damaged = || de::Error::custom("a saved Deflater or Inflater is damaged");
        let mut stream = Stream::new(kind).ok_or_else(damaged)?;
        for call in history {
            let offered = call.consumed.len() + call.left as usize;
            let mut input = vec![0; Some(offered).filter(|&size| size <= MOST_AT_ONCE).ok_or_else(damaged)?];
            input[..call.consumed.len()].copy_from_slice(&call.consumed);
            if stream.call(call.action, &input, call.room as usize).consumed != call.consumed.len() {
                return Err(damaged());
            }
        }
        Ok(stream)
    }
}

/// Continues a CRC-32.
pub fn crc32(value: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(value);
    hasher.update(bytes);
    hasher.finalize()
}

/// Continues an Adler-32.
pub fn adler32(value: u32, bytes: &[u8]) -> u32 {
    // SAFETY: zlib reads no more than the part holds.
    let add = |sum: u32, part: &[u8]| unsafe { z::adler32(sum.into(), part.as_ptr(), part.len() as c_uint) as u32 };
    bytes.chunks(MOST_AT_ONCE).fold(value, add)
}

/// An initialized `z_stream`. It is boxed because zlib's state points back to it.
struct Engine {
    /// With the level and strategy that are now in effect.
    kind: Kind,
    stream: Box<z::z_stream>,
}

// SAFETY: an engine owns all that it points to, and through a shared reference it is only read.
unsafe impl Send for Engine {}
unsafe impl Sync for Engine {}

fn blank() -> Box<z::z_stream> {
    extern "C" fn allocate(_: *mut c_void, count: c_uint, size: c_uint) -> *mut c_void {
        // SAFETY: any sizes are allowed.
        unsafe { libc::calloc(count as usize, size as usize) }
    }
    unsafe extern "C" fn free(_: *mut c_void, address: *mut c_void) {
        // SAFETY: zlib frees only what `allocate` gave it.
        unsafe { libc::free(address) }
    }
    use std::ptr::null_mut;
    Box::new(z::z_stream {
        next_in: null_mut(),
        avail_in: 0,
        total_in: 0,
        next_out: null_mut(),
        avail_out: 0,
        total_out: 0,
        msg: null_mut(),
        state: null_mut(),
        zalloc: allocate,
        zfree: free,
        opaque: null_mut(),
        data_type: 0,
        adler: 0,
        reserved: 0,
    })
}

impl Engine {
    fn new(kind: Kind) -> Option<Engine> {
        const MEMORY_LEVEL: c_int = 8;
        let (mut stream, size) = (blank(), size_of::<z::z_stream>() as c_int);
        let window = |raw| if raw { -15 } else { 15 };
        // SAFETY: the stream is blank, and zlib checks the numbers.
        let code = unsafe {
            match kind {
                Kind::Inflate { raw } => z::inflateInit2_(&mut *stream, window(raw), z::zlibVersion(), size),
                Kind::Deflate { raw, level, strategy } => z::deflateInit2_(
                    &mut *stream,
                    level,
                    z::Z_DEFLATED,
                    window(raw),
                    MEMORY_LEVEL,
                    strategy,
                    z::zlibVersion(),
                    size,
                ),
            }
        };
        (code == Z_OK).then(|| Engine { kind, stream })
    }

    fn reset(&mut self) {
        let reset = if matches!(self.kind, Kind::Inflate { .. }) { z::inflateReset } else { z::deflateReset };
        // SAFETY: the stream was initialized as this kind.
        unsafe { reset(&mut *self.stream) };
    }

    fn call(&mut self, action: Action, input: &[u8], room: usize) -> Outcome {
        let [length, space] = [input.len(), room].map(|size| c_uint::try_from(size).expect("zlib can count a buffer"));
        let (stream, mut output) = (&mut *self.stream, Vec::with_capacity(room));
        (stream.next_in, stream.avail_in) = (input.as_ptr().cast_mut(), length);
        (stream.next_out, stream.avail_out) = (output.as_mut_ptr(), space);
        // SAFETY: the stream was initialized as this kind. zlib stays within the two buffers, only reads the first,
        // and has filled the second up to `avail_out`.
        let code = unsafe {
            let code = match (self.kind, action) {
                (Kind::Inflate { .. }, Action::Process(flush)) => z::inflate(stream, flush),
                (Kind::Inflate { .. }, Action::Dictionary) => z::inflateSetDictionary(stream, input.as_ptr(), length),
                (Kind::Inflate { .. }, Action::Tune(..)) => z::Z_STREAM_ERROR,
                (Kind::Deflate { .. }, Action::Process(flush)) => z::deflate(stream, flush),
                (Kind::Deflate { .. }, Action::Dictionary) => z::deflateSetDictionary(stream, input.as_ptr(), length),
                (Kind::Deflate { .. }, Action::Tune(level, strategy)) => z::deflateParams(stream, level, strategy),
            };
            output.set_len(room - stream.avail_out as usize);
            code
        };
        if let (Kind::Deflate { raw, .. }, Action::Tune(level, strategy), Z_OK) = (self.kind, action, code) {
            self.kind = Kind::Deflate { raw, level, strategy };
        }
        let left = if action == Action::Dictionary { 0 } else { stream.avail_in as usize };
        Outcome { code, consumed: input.len() - left, output }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.kind.fmt(f)
    }
}

impl Clone for Engine {
    fn clone(&self) -> Engine {
        let copy = if matches!(self.kind, Kind::Inflate { .. }) { z::inflateCopy } else { z::deflateCopy };
        let mut stream = blank();
        // SAFETY: the source was initialized as this kind, and zlib only reads it.
        let code = unsafe { copy(&mut *stream, (&raw const *self.stream).cast_mut()) };
        assert_eq!(code, Z_OK, "zlib has no memory for a copy");
        Engine { kind: self.kind, stream }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let end = if matches!(self.kind, Kind::Inflate { .. }) { z::inflateEnd } else { z::deflateEnd };
        // SAFETY: the stream was initialized as this kind, and is not used again.
        unsafe { end(&mut *self.stream) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quickcheck::{Gen, QuickCheck};

    /// Puts all of `input` through a stream. At every call a clone and a saved copy must do what it does.
    fn run(kind: Kind, flush: i32, mut input: &[u8], room: usize) -> Vec<u8> {
        let (mut stream, mut output) = (Stream::new(kind).unwrap(), Vec::new());
        loop {
            let saved: Stream = serde_json::from_slice(&serde_json::to_vec(&stream).unwrap()).unwrap();
            assert_eq!(saved, stream);
            let copies = [saved, stream.clone()];
            let outcome = stream.call(Action::Process(flush), input, room);
            for mut copy in copies {
                assert_eq!(copy.call(Action::Process(flush), input, room), outcome);
            }
            output.extend(outcome.output);
            input = &input[outcome.consumed..];
            if outcome.code != Z_OK {
                assert_eq!(outcome.code, Z_STREAM_END);
                return output;
            }
        }
    }

    #[test]
    fn room_beyond_32_bits_gives_only_what_was_produced() {
        let mut input = run(Kind::Deflate { raw: true, level: 6, strategy: 0 }, z::Z_FINISH, b"abc", 100);
        input.resize(5 << 20, 0);
        let outcome =
            Stream::new(Kind::Inflate { raw: true }).unwrap().call(Action::Process(Z_SYNC_FLUSH), &input, 4 << 30);
        assert_eq!((outcome.code, outcome.output.len()), (Z_STREAM_END, 3));
    }

    #[test]
    fn streams_survive_cloning_and_saving_at_any_call() {
        fn property(words: Vec<(u8, u8)>, raw: bool, level: u8, room: u8) {
            let data: Vec<u8> = words.iter().flat_map(|&(byte, count)| vec![byte; usize::from(count % 9)]).collect();
            let (level, room) = (i32::from(level % 10), usize::from(room) + 100);
            let packed = run(Kind::Deflate { raw, level, strategy: 0 }, z::Z_FINISH, &data, room);
            assert_eq!(run(Kind::Inflate { raw }, Z_SYNC_FLUSH, &packed, room), data);
        }
        QuickCheck::new().rng(Gen::from_size_and_seed(800, 1)).tests(40).quickcheck(property as fn(_, _, _, _));
    }
}
