//! Writing the site into a folder without harm to what else is there.

use super::Files;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

/// The file that lists what was written, so that the next run knows what it may replace.
const MANIFEST: &str = ".jvmspec-book";

const HEADING: &str = "# jvmspec-book 1: checksum and path of each file that `jvmspec book` wrote";

/// A file's path from the root, and the checksum of its contents.
type Entry = (String, u32);

/// A folder that is to hold the site.
pub struct Folder {
    root: PathBuf,
    /// What earlier runs have written.
    written: BTreeSet<Entry>,
}

impl Folder {
    /// The folder at `root`, which need not exist.
    pub fn open(root: &Path) -> Result<Folder> {
        ensure!(root.is_dir() || !root.exists(), "{} is not a folder", root.display());
        let manifest = root.join(MANIFEST);
        let text = match std::fs::read_to_string(&manifest) {
            Err(error) if error.kind() == ErrorKind::NotFound => HEADING.into(),
            result => result.with_context(|| format!("cannot read {}", manifest.display()))?,
        };
        let entry = |line: &str| {
            let (checksum, path) = line.split_once('\t')?;
            let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            Some((path.to_owned(), u32::from_str_radix(checksum, 16).ok().filter(|_| stays_inside)?))
        };
        let mut lines = text.lines();
        let written = if lines.next() == Some(HEADING) { lines.map(entry).collect() } else { None };
        let written =
            written.with_context(|| format!("{} is not a list that this version wrote", manifest.display()))?;
        Ok(Folder { root: root.into(), written })
    }

    /// The checksum of the file at `path`, if it can be read.
    fn checksum(&self, path: &str) -> Option<u32> {
        let file = self.root.join(path);
        file.is_file().then(|| std::fs::read(file).ok())?.map(|bytes| crc32fast::hash(&bytes))
    }

    /// Makes the folder hold `files`, each written by `save`, and removes those of an earlier site that are not among
    /// them. Nothing is changed if that would replace a file that somebody else has written or edited.
    pub fn write(&self, files: &Files, save: impl Fn(&Path, &[u8]) -> Result<()>) -> Result<()> {
        let wanted: BTreeSet<Entry> = files.iter().map(|it| (it.0.clone(), crc32fast::hash(it.1.as_bytes()))).collect();
        let mut outdated = Vec::new();
        for (path, checksum) in &wanted {
            let (file, found) = (self.root.join(path), self.checksum(path));
            let is_ours = found.is_some_and(|found| self.written.contains(&(path.clone(), found)));
            if file.symlink_metadata().is_ok() && !is_ours {
                bail!("{} is not as this command wrote it: move it away, or choose another folder", file.display());
            }
            outdated.extend((found != Some(*checksum)).then_some(path));
        }
        let list = |entries: &BTreeSet<Entry>| {
            let lines: String = entries.iter().map(|(path, checksum)| format!("{checksum:08x}\t{path}\n")).collect();
            save(&self.root.join(MANIFEST), format!("{HEADING}\n{lines}").as_bytes())
        };
        // A run that is cut short leaves files of both sites, so both are listed meanwhile. The first page comes last.
        list(&(&self.written | &wanted))?;
        outdated.sort_by_key(|path| *path == "index.html");
        outdated.into_iter().try_for_each(|path| save(&self.root.join(path), files[path].as_bytes()))?;
        for (path, checksum) in self.written.iter().filter(|(path, _)| !files.contains_key(path)) {
            if self.checksum(path) == Some(*checksum) {
                let file = self.root.join(path);
                std::fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
            }
        }
        list(&wanted)
    }
}
