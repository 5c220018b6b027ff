//! A saved position of the stepper, as a file.
//!
//! The file is one line of text, `jvmspec position FORMAT VERSION`, and a gzip stream, whose checksum and length guard
//! the rest. That holds the types of `format` in the postcard encoding, which has neither names nor tags.
//!
//! Those types are this package's own, and it does not know the model's. So no change to the model changes a file. The
//! two meet by the names of their fields and variants, in MessagePack.

mod format;

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{BufRead, Read, Write};

const MAGIC: &str = "jvmspec position";

const FORMAT: &str = "2";

/// It is only named in messages: any release reads the formats that it knows.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The most bytes that a position may take before it is compressed.
const LARGEST: usize = 768 << 20;

/// The file for `position`, which has the fields of the format's `Position`.
pub fn write(position: &impl Serialize) -> Result<Vec<u8>> {
    pack(rmp_serde::to_vec_named(position)?)
}

/// The position in a file of any format, once it has been checked.
pub fn read<T: DeserializeOwned>(mut file: impl BufRead) -> Result<T> {
    Ok(rmp_serde::from_slice(&unpack(&mut file)?)?)
}

fn pack(named: Vec<u8>) -> Result<Vec<u8>> {
    let position: format::Position = rmp_serde::from_slice(&named).context("the state does not fit the format")?;
    drop(named);
    let encoded = postcard::to_stdvec(&position)?;
    ensure!(encoded.len() <= LARGEST, "a position may take {} MiB, and this one takes more", LARGEST >> 20);
    let mut file = GzEncoder::new(format!("{MAGIC} {FORMAT} {RELEASE}\n").into_bytes(), Compression::new(3));
    file.write_all(&encoded)?;
    Ok(file.finish()?)
}

fn unpack(file: &mut dyn BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    file.take(100).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let versions = line.strip_prefix(MAGIC).and_then(|rest| rest.trim().split_once(' '));
    let decode: fn(&[u8]) -> _ = match versions.context("it is not a position that `jvmspec step` has saved")? {
        ("1", _) => format::migrate,
        (FORMAT, _) => decode,
        (format, release) => {
            let (format, release) = (format.escape_debug(), release.escape_debug());
            bail!("jvmspec {release} saved it in format {format}, and this is jvmspec {RELEASE} with format {FORMAT}");
        }
    };
    let mut encoded = Vec::new();
    GzDecoder::new(file).take(LARGEST as u64 + 1).read_to_end(&mut encoded).context("it is damaged")?;
    ensure!(encoded.len() <= LARGEST, "it is larger than a position can be");
    let position =
        decode(&encoded).and_then(|position| position.check().map(|()| position)).context("it is damaged")?;
    drop(encoded);
    Ok(rmp_serde::to_vec_named(&position)?)
}

fn decode<T: DeserializeOwned>(encoded: &[u8]) -> Result<T> {
    let (value, rest) = postcard::take_from_bytes(encoded)?;
    ensure!(rest.is_empty(), "it goes on after its end");
    Ok(value)
}

/// Files that users have must go on opening. To change a format that has been released, copy the types that change into a
/// module like `first`, with a migration, and give the new ones the next number.
#[test]
fn the_types_of_the_formats_have_not_changed() {
    let checksum = |source: &str| {
        let types = source.split("\nstored! {").skip(1).filter_map(|rest| rest.split("\n}").next());
        let lines = types.flat_map(str::lines).filter(|line| !line.trim_start().starts_with("//"));
        crc32fast::hash(lines.flat_map(str::split_whitespace).collect::<String>().as_bytes())
    };
    assert_eq!([include_str!("format/first.rs"), include_str!("format/mod.rs")].map(checksum), [3054285956, 409586909]);
}
