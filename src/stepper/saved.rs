//! A position as a file.
//!
//! The file is one line of text, `jvmspec position FORMAT VERSION`, and a gzip stream, whose checksum and length guard
//! the rest. That holds a [`Position`] in the postcard encoding.

use super::breakpoint::Armed;
use super::scope::Entered;
use super::timeline::Dated;
use crate::jdk::Vm;
use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, Read, Write};

const MAGIC: &str = "jvmspec position";

/// The encoding follows the model's types. A change to one of them needs a new number, and a migration from the old.
const FORMAT: u32 = 2;

/// It is only named in messages: any release reads the formats that it knows.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The most bytes that a position may take before it is compressed.
const LARGEST: usize = 768 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Position {
    pub vm: Vm,
    /// The first state of the run, which leads to `vm` by way of `edits`.
    pub first: Vm,
    pub edits: Vec<Dated>,
    pub main: u64,
    pub breakpoints: Vec<Armed>,
    pub entered: Entered,
}

impl Position {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let jdk = (&self.vm.jdk.home, &self.vm.jdk.version);
        let encoded = postcard::to_stdvec(&(jdk, self))?;
        ensure!(encoded.len() <= LARGEST, "a position may take {} MiB, and this one takes more", LARGEST >> 20);
        let mut file = GzEncoder::new(format!("{MAGIC} {FORMAT} {RELEASE}\n").into_bytes(), Compression::new(3));
        file.write_all(&encoded)?;
        Ok(file.finish()?)
    }

    pub fn read(mut file: impl BufRead) -> Result<Position> {
        let mut line = Vec::new();
        file.by_ref().take(100).read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line);
        let versions = line.strip_prefix(MAGIC).and_then(|rest| rest.trim().split_once(' '));
        let (format, release) = versions.context("it is not a position that `jvmspec step` has saved")?;
        if format != FORMAT.to_string() {
            let (format, release) = (format.escape_debug(), release.escape_debug());
            bail!("jvmspec {release} saved it in format {format}, and this is jvmspec {RELEASE} with format {FORMAT}");
        }
        let mut encoded = Vec::new();
        GzDecoder::new(file).take(LARGEST as u64 + 1).read_to_end(&mut encoded).context("it is damaged")?;
        ensure!(encoded.len() <= LARGEST, "it is larger than a position can be");
        let foreign = |_| anyhow!("another build of jvmspec saved it");
        let ((home, version), rest): ((std::path::PathBuf, String), _) =
            postcard::take_from_bytes(&encoded).map_err(foreign)?;
        crate::jdk::Jdk::locate_version(&home, &version)?;
        let (position, rest): (Position, _) = postcard::take_from_bytes(rest).map_err(foreign)?;
        ensure!(rest.is_empty() && position.first.steps <= position.vm.steps, "another build of jvmspec saved it");
        let is_sound =
            |vm: &Vm| vm.threads().flat_map(|thread| thread.frames.iter()).all(|frame| vm.is_well_formed(frame));
        ensure!(is_sound(&position.vm) && is_sound(&position.first), "it is damaged: a frame does not fit its method");
        Ok(position)
    }
}
