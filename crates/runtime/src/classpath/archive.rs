//! Jars, zips and jmods.

use super::Manifest;
use anyhow::{Context, Result, ensure};
use memmap2::{Mmap, MmapMut};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zip::ZipArchive;

/// The largest class file or manifest that is read, in bytes.
pub const MAX_FILE_SIZE: u64 = 64 << 20;

/// An archive's class files may unpack to this many times its own size, beyond [`MAX_FILE_SIZE`].
/// Real jars stay under 10.
const MAX_EXPANSION: u64 = 100;

const VERSIONS: &str = "META-INF/versions/";

#[derive(Clone, Debug)]
struct Mapped(Arc<Mmap>);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// An open jar, zip or jmod. Many threads can read it at once.
#[derive(Clone, Debug)]
pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<Cursor<Mapped>>,
    /// The folder within that holds the classes: `classes/` in a jmod.
    root: &'static str,
    manifest: Manifest,
    /// The releases whose versioned files apply, newest first.
    releases: Vec<u16>,
}

impl Archive {
    /// Opens the archive at `path`. `feature` is the Java release that a multi-release jar is read for.
    pub fn open(path: &Path, feature: u16) -> Result<Archive> {
        let cannot_read = || format!("cannot read {}", path.display());
        ensure!(path.metadata().with_context(cannot_read)?.is_file(), "{} is not a jar file", path.display());
        let file = std::fs::File::open(path).with_context(cannot_read)?;
        // SAFETY: the mapping is only read, and its contents are treated as untrusted.
        Archive::of(path, unsafe { Mmap::map(&file) }.with_context(cannot_read)?, feature)
    }

    /// Opens an archive that lies within this one. Its path is `OUTER!/FILE`.
    pub fn inner(&self, file: &str, feature: u16) -> Result<Archive> {
        let mut path = self.path.clone().into_os_string();
        path.push(format!("!/{file}"));
        let bytes = self.read(file)?.with_context(|| format!("cannot read {}", path.display()))?;
        let mut copy = MmapMut::map_anon(bytes.len())?;
        copy.copy_from_slice(&bytes);
        Archive::of(path.as_ref(), copy.make_read_only()?, feature)
    }

    /// The most bytes that the class files of this archive, or the archives within it, may unpack to.
    pub fn allowance(&self) -> u64 {
        MAX_FILE_SIZE + MAX_EXPANSION * self.size()
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.zip.clone().into_inner().into_inner().0.len() as u64
    }

    fn of(path: &Path, bytes: Mmap, feature: u16) -> Result<Archive> {
        let root = if bytes.starts_with(b"JM\x01\x00") { "classes/" } else { "" };
        let zip = ZipArchive::new(Cursor::new(Mapped(Arc::new(bytes))))
            .with_context(|| format!("{} is damaged or not a jar file", path.display()))?;
        let mut archive = Archive { path: path.to_owned(), zip, root, manifest: Manifest::default(), releases: vec![] };
        archive.check_expansion()?;
        archive.manifest = archive.read_manifest()?;
        if archive.manifest.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            archive.releases = (8..=feature).rev().collect();
        }
        Ok(archive)
    }

    fn check_expansion(&self) -> Result<()> {
        let classes = self.zip.file_names_raw().enumerate().filter(|(_, name)| name.ends_with(b".class"));
        let sizes = classes.filter_map(|(index, _)| Some(self.zip.by_index_data(index).ok()?.size()));
        let unpacked = sizes.fold(0, u64::saturating_add);
        ensure!(
            unpacked <= self.allowance(),
            "{} is refused: its classes unpack to {unpacked} bytes, over {MAX_EXPANSION} times its size",
            self.path.display()
        );
        Ok(())
    }

    fn read_manifest(&self) -> Result<Manifest> {
        let index = self.zip.file_names_raw().position(|name| name.eq_ignore_ascii_case(b"META-INF/MANIFEST.MF"));
        let text = index.map(|index| self.read_index(index, "META-INF/MANIFEST.MF")).transpose()?;
        Ok(Manifest::parse(&text.unwrap_or_default()))
    }

    /// Where the archive is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The main attributes of the manifest; none if there is no manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The paths of the files within; for a jmod, of those in its `classes` folder.
    pub fn files(&self) -> impl Iterator<Item = String> {
        let names = self.zip.file_names_raw().filter_map(|name| name.strip_prefix(self.root.as_bytes()));
        names.filter(|name| !name.ends_with(b"/")).map(|name| String::from_utf8_lossy(name).into_owned())
    }

    /// The contents of the file with exactly this path.
    pub fn read(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let index = self.zip.index_for_name_raw(format!("{}{file}", self.root).as_bytes());
        index.map(|index| self.read_index(index, file)).transpose()
    }

    /// The contents of the newest version of a file that suits the release.
    pub fn read_versioned(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let mut versions = self.releases.iter().map(|release| format!("{VERSIONS}{release}/{file}"));
        let newest = versions.find(|path| self.zip.index_for_name_raw(path.as_bytes()).is_some());
        self.read(newest.as_deref().unwrap_or(file))
    }

    /// The path that `file` stands in for, if it is a version that suits the release; else `file` itself.
    pub(super) fn unversioned<'a>(&self, file: &'a str) -> &'a str {
        match file.strip_prefix(VERSIONS).and_then(|rest| rest.split_once('/')) {
            Some((release, path)) if release.parse().is_ok_and(|release| self.releases.contains(&release)) => path,
            _ => file,
        }
    }

    fn read_index(&self, index: usize, name: &str) -> Result<Vec<u8>> {
        let read = |mut zip: ZipArchive<_>| {
            let file = zip.by_index(index)?;
            let size = file.size();
            let bytes = read_bounded(file.take(size.saturating_add(1)), size)?;
            ensure!(bytes.len() as u64 == size, "its size is not the {size} bytes that the archive states");
            Ok(bytes)
        };
        read(self.zip.clone())
            .with_context(|| format!("cannot read {} in {}", name.escape_debug(), self.path.display()))
    }
}

/// Reads all of a source that claims to hold `size` bytes, unless it holds more than [`MAX_FILE_SIZE`].
pub(super) fn read_bounded(source: impl Read, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= MAX_FILE_SIZE {
        bytes.reserve_exact(size as usize);
        source.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    }
    ensure!(
        size.max(bytes.len() as u64) <= MAX_FILE_SIZE,
        "it is larger than the limit of {} MiB",
        MAX_FILE_SIZE >> 20
    );
    Ok(bytes)
}
