//! The JDK's run-time image, `lib/modules`, which holds its class library.

use anyhow::{Context, Result, ensure};
use jimage_rs::JImage;
use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;

/// Seven 32-bit words: magic, version, flags, resource count, table length, size of locations, size of strings.
const HEADER_SIZE: usize = 28;

/// A run-time image, mapped into memory. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Image {
    file: Arc<JImage>,
    /// Where the table of strings starts.
    strings: usize,
}

impl Image {
    /// Maps the image at `path`. It counts as whole if it reaches to the end of the list of packages, which is stored last.
    pub fn open(path: &Path) -> Result<Image> {
        let cut_short = || format!("{} is cut short", path.display());
        ensure!(path.metadata().ok().is_none_or(|file| file.len() >= HEADER_SIZE as u64), cut_short());
        let file = JImage::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let bytes = file.raw().as_slice();
        let header = |index: usize| word(&bytes[4 * index..]);
        let strings = HEADER_SIZE + 8 * header(4) + header(5);
        let contents = strings + header(6);
        ensure!(header(4) > 0 && contents < bytes.len(), cut_short());
        let last = location(&bytes[HEADER_SIZE..strings], header(4), b"/packages").and_then(end_of);
        ensure!(last.is_some_and(|end| end <= bytes.len() - contents), cut_short());
        Ok(Image { file: Arc::new(file), strings })
    }

    /// The module that holds the class with this internal name (`java/lang/Object`), and the class file.
    pub fn class(&self, name: &[u8]) -> Option<(&str, Vec<u8>)> {
        let name = str::from_utf8(name).ok()?;
        let (package, _) = name.rsplit_once('/')?;
        let path = format!("{name}.class");
        self.modules_with(package).into_iter().find_map(|module| Some((module, self.resource(module, &path)?)))
    }

    /// The modules that hold a file directly in `package` (`java/lang`).
    pub fn modules_with(&self, package: &str) -> Vec<&str> {
        let Ok(Some(entries)) = self.file.find_resource(&format!("/packages/{}", package.replace('/', "."))) else {
            return Vec::new();
        };
        // Two words a module: whether it has only subpackages there, and the offset of its name.
        let holders = entries.chunks_exact(8).filter(|entry| word(entry) == 0);
        holders.filter_map(|entry| self.string(word(&entry[4..]))).collect()
    }

    /// The contents of the file at `path` (`java/lang/Object.class`) in `module`.
    pub fn resource(&self, module: &str, path: &str) -> Option<Vec<u8>> {
        Some(self.file.find_resource(&format!("/{module}/{path}")).ok()??.into_owned())
    }

    /// The names of all modules, sorted. This reads the whole index.
    pub fn modules(&self) -> Vec<String> {
        let descriptors = self.file.resource_names_iter().flatten().filter(|name| name.base == "module-info");
        let mut modules: Vec<_> = descriptors.map(|name| name.module.into_owned()).collect();
        modules.sort_unstable();
        modules.dedup();
        modules
    }

    /// The internal names of a module's classes, sorted, without `module-info`. This reads the whole index.
    pub fn classes(&self, module: &str) -> Vec<String> {
        let files = self.file.resource_names_iter().flatten();
        let mut classes: Vec<_> = files
            .filter(|name| name.module == module && name.extension == "class" && !name.parent.is_empty())
            .map(|name| format!("{}/{}", name.parent, name.base))
            .collect();
        classes.sort_unstable();
        classes
    }

    /// The module and path of every class file, `module-info.class` included, sorted. This reads the whole index.
    pub fn class_files(&self) -> Vec<(String, String)> {
        let names = self.file.resource_names_iter().flatten().filter(|name| name.extension == "class");
        let names = names.filter(|name| !matches!(&*name.module, "modules" | "packages"));
        let path =
            |parent: &str, base: &str| format!("{parent}{}{base}.class", if parent.is_empty() { "" } else { "/" });
        let mut files: Vec<_> = names.map(|name| (name.module.to_string(), path(&name.parent, &name.base))).collect();
        files.sort_unstable();
        files
    }

    /// The whole file, for the JDK's own reader of images.
    pub fn bytes(&self) -> &[u8] {
        self.file.raw().as_slice()
    }

    fn string(&self, offset: usize) -> Option<&str> {
        CStr::from_bytes_until_nul(self.bytes().get(self.strings + offset..)?).ok()?.to_str().ok()
    }
}

/// The word at the start of `bytes`. An image has the byte order of the platform that it is for.
fn word(bytes: &[u8]) -> usize {
    bytes.first_chunk().map_or(0, |word| u32::from_ne_bytes(*word) as usize)
}

/// The location of a resource that exists. The index is a perfect hash table of `length` redirections, as many places,
/// and the locations at those places.
fn location<'a>(index: &'a [u8], length: usize, name: &[u8]) -> Option<&'a [u8]> {
    const PRIME: i32 = 0x0100_0193;
    let slot = |seed| {
        (name.iter().fold(seed, |hash: i32, &byte| hash.wrapping_mul(PRIME) ^ i32::from(byte)) & i32::MAX) as usize
            % length
    };
    let redirection = word(&index[4 * slot(PRIME)..]) as i32;
    let slot = if redirection < 0 { !redirection as usize } else { slot(redirection) };
    index.get(8 * length + word(index.get(4 * (length + slot)..)?)..)
}

/// Where a resource ends. Its location is a list of attributes, each a byte of kind and length and a big-endian value.
fn end_of(mut location: &[u8]) -> Option<usize> {
    let mut values = [0; 8];
    while let [head @ 8..=255, rest @ ..] = location {
        let value;
        (value, location) = rest.split_at_checked(usize::from(head & 7) + 1)?;
        *values.get_mut(usize::from(head >> 3))? = value.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    }
    let [.., offset, compressed, size] = values;
    offset.checked_add(if compressed == 0 { size } else { compressed })
}

#[cfg(test)]
mod tests {
    use crate::installation::Jdk;

    #[test]
    fn finds_classes_in_their_modules() {
        let image = Jdk::locate(None).unwrap().image;
        let (module, bytes) = image.class(b"java/lang/Object").unwrap();
        assert_eq!((module, &bytes[..4]), ("java.base", &[0xca, 0xfe, 0xba, 0xbe][..]));
        assert_eq!(image.class(b"java/util/logging/Logger").unwrap().0, "java.logging");
        assert_eq!(image.class(b"java/lang/Missing"), None);
        assert_eq!(image.class(b"Main"), None);
        assert_eq!(image.modules_with("java/util"), ["java.base"]);
        assert!(image.modules().contains(&"java.sql".to_owned()));
        assert!(image.classes("java.sql").contains(&"java/sql/Date".to_owned()));
    }
}
