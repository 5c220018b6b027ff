//! A class path whose classes are rewritten, and whose other files are as they were.

use super::rewrite::{Rewritten, rewrite};
use crate::classpath::{ClassPath, Entry};
use crate::jdk::Jdk;
use crate::verify::Library;
use anyhow::{Context, Result};
use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The copy of a program.
#[derive(Default)]
pub struct Copy {
    pub class_path: Vec<PathBuf>,
    /// By the numbers that the log knows them by. Their bytes have gone into the class path.
    pub classes: Vec<Option<Rewritten>>,
}

/// Rewrites every class that can be loaded from a class path, into `folder`.
pub fn make(jdk: &Jdk, class_path: &ClassPath, folder: &Path) -> Result<Copy> {
    let library = Library::new(jdk, &class_path.entries, Default::default());
    let (mut copy, mut seen) = (Copy::default(), FxHashSet::default());
    for (index, entry) in class_path.entries.iter().enumerate() {
        let mut files = entry.class_files()?;
        files.retain(|file| !seen.contains(class_in(file)));
        let first = copy.classes.len();
        let rewrite = |(offset, file): (usize, &String)| {
            let rewritten = entry.read(file)?.and_then(|bytes| rewrite(bytes, (first + offset) as u32, &library));
            Ok(rewritten.filter(|class| class.name == class_in(file)))
        };
        let mut classes = files.par_iter().enumerate().map(rewrite).collect::<Result<Vec<_>>>()?;
        let changed =
            files.iter().zip(&mut classes).filter_map(|(file, class)| Some((&**file, class.as_mut()?.bytes.take()?)));
        let (changed, place): (FxHashMap<_, _>, _) = (changed.collect(), folder.join(index.to_string()));
        std::fs::create_dir_all(&place)?;
        match entry {
            Entry::Folder(original) => {
                changed.iter().try_for_each(|(file, bytes)| store(&place, file, bytes))?;
                copy.class_path.extend([place, original.clone()]);
            }
            Entry::Archive(original) => {
                let jar = place.join(original.path().file_name().unwrap_or_default());
                copy_jar(original.path(), &jar, &changed)
                    .with_context(|| format!("cannot copy {}", entry.path().display()))?;
                copy.class_path.push(jar);
            }
        }
        seen.extend(files.iter().map(|file| class_in(file).to_owned()));
        copy.classes.extend(classes);
    }
    Ok(copy)
}

/// The class that a file is for, in any release of a multi-release jar.
fn class_in(file: &str) -> &str {
    let versioned = file.strip_prefix("META-INF/versions/").and_then(|rest| rest.split_once('/'));
    let file = versioned.map_or(file, |(_, file)| file);
    file.strip_suffix(".class").unwrap_or(file)
}

/// Writes a file below a folder.
pub fn store(folder: &Path, file: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(file);
    let written = std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// The copy has no signatures, which no longer hold, and no `Class-Path`, which would lead to the originals.
fn copy_jar(from: &Path, to: &Path, changed: &FxHashMap<&str, Vec<u8>>) -> Result<()> {
    let mut original = ZipArchive::new(BufReader::new(File::open(from)?))?;
    let mut jar = ZipWriter::new(BufWriter::new(File::create(to)?));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for index in 0..original.len() {
        let name = original.by_index_raw(index)?.name_raw().to_str_lossy().into_owned();
        let upper = name.to_ascii_uppercase();
        if let Some(bytes) = changed.get(&*name) {
            jar.start_file(name, stored)?;
            jar.write_all(bytes)?;
        } else if upper == "META-INF/MANIFEST.MF" {
            let mut manifest = Vec::new();
            original.by_index(index)?.take(crate::classpath::MAX_FILE_SIZE).read_to_end(&mut manifest)?;
            jar.start_file(name, stored)?;
            for line in manifest.split_inclusive(|byte| b"\r\n".contains(byte)) {
                let leads_on = line.get(..11).is_some_and(|key| key.eq_ignore_ascii_case(b"Class-Path:"));
                jar.write_all(&[if leads_on { &b"Old-"[..] } else { b"" }, line].concat())?;
            }
        } else if !(upper.starts_with("META-INF/") && upper.ends_with(".SF")) {
            jar.raw_copy_file(original.by_index_raw(index)?)?;
        }
    }
    Ok(jar.finish()?.flush()?)
}
