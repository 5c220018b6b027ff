//! `conformance/recorded/index.tsv`: which text of each case was recorded, and on which VM.

use super::Case;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// The path of the index under `conformance/`.
pub(super) const FILE: &str = "recorded/index.tsv";

const HEADING: &str = "# jvmspec-recordings 1: case, checksum of its code, VM";

/// What has been recorded, by the name of the case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Index(pub BTreeMap<String, Entry>);

/// One recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What [`Case::checksum`] was.
    pub checksum: u32,
    /// The name and build of the VM.
    pub vm: String,
}

impl Index {
    /// The index of the suite that this binary carries.
    pub fn embedded() -> Result<Self> {
        str::from_utf8(&super::Files::get(FILE).context("the suite has no index")?.data)?.parse()
    }

    /// Whether the classes and trace of `case` were made from its code as it is now.
    pub fn is_current(&self, case: &Case) -> bool {
        self.0.get(&case.name).is_some_and(|entry| entry.checksum == case.checksum())
    }
}

impl FromStr for Index {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = text.lines().zip(1..);
        ensure!(lines.next() == Some((HEADING, 1)), "{FILE} does not begin with `{HEADING}`");
        let row = |line: &str| {
            let (name, rest) = line.split_once('\t')?;
            let (checksum, vm) = rest.split_once('\t')?;
            Some((name.to_owned(), Entry { checksum: u32::from_str_radix(checksum, 16).ok()?, vm: vm.into() }))
        };
        let rows = lines.map(|(line, number)| row(line).with_context(|| format!("{FILE}:{number} is malformed")));
        rows.collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.0.iter().try_for_each(|(name, Entry { checksum, vm })| writeln!(f, "{name}\t{checksum:08x}\t{vm}"))
    }
}
