//! The JDK's run-time image, `lib/modules`, which holds its class library.
//!
//! After a header comes the index: a perfect hash table of redirections, as many places of locations, the locations, and
//! the strings that those refer to. The contents of the resources follow.

use super::compression::decompress;
use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;

const MAGIC: usize = 0xcafe_dada;

/// Seven 32-bit words: magic, version, flags, resource count, table length, size of locations, size of strings.
const HEADER_SIZE: usize = 28;

/// A run-time image, mapped into memory. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Image {
    file: Arc<Mmap>,
    /// The length of the hash table.
    length: usize,
    /// Where the strings start.
    strings: usize,
    /// Where the contents start.
    contents: usize,
}

/// Where a resource is, and the parts of its name, which is `/module/parent/base.extension`.
struct Location<'a> {
    module: &'a str,
    parent: &'a str,
    base: &'a str,
    extension: &'a str,
    offset: usize,
    /// Its size in the image if it is compressed, and otherwise 0.
    compressed: usize,
    size: usize,
}

impl Location<'_> {
    /// Its name within its module.
    fn path(&self) -> String {
        let [slash, dot] =
            [(self.parent, "/"), (self.extension, ".")].map(|(part, mark)| if part.is_empty() { "" } else { mark });
        [self.parent, slash, self.base, dot, self.extension].concat()
    }
}

impl Image {
    /// Maps the image at `path`. It counts as whole if it reaches to the end of the list of packages, which is stored last.
    pub fn open(path: &Path) -> Result<Image> {
        // SAFETY: the mapping is only read, and its contents are treated as untrusted.
        let file = std::fs::File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let file = Arc::new(file.with_context(|| format!("cannot read {}", path.display()))?);
        let cut_short = || format!("{} is cut short", path.display());
        ensure!(file.len() >= HEADER_SIZE, cut_short());
        let [magic, version, _, _, length, locations, strings] = std::array::from_fn(|index| word(&file[4 * index..]));
        ensure!(magic == MAGIC && version >> 16 == 1, "{} is not a run-time image of version 1", path.display());
        let start = HEADER_SIZE + 8 * length + locations;
        let image = Image { file, length, strings: start, contents: start + strings };
        ensure!(length > 0 && image.contents < image.file.len(), cut_short());
        ensure!(image.candidate("/packages").and_then(|last| image.stored(&last)).is_some(), cut_short());
        Ok(image)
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
        let entries = self.resource("packages", &package.replace('/', ".")).unwrap_or_default();
        // Two words a module: whether it has only subpackages there, and the offset of its name.
        let holders = entries.chunks_exact(8).filter(|entry| word(entry) == 0);
        holders.filter_map(|entry| self.text(word(&entry[4..]))).collect()
    }

    /// The contents of the file at `path` (`java/lang/Object.class`) in `module`.
    pub fn resource(&self, module: &str, path: &str) -> Option<Vec<u8>> {
        let found =
            self.candidate(&format!("/{module}/{path}")).filter(|it| it.module == module && it.path() == path)?;
        let stored = self.stored(&found)?;
        if found.compressed == 0 { Some(stored.to_vec()) } else { decompress(stored, &|offset| self.string(offset)) }
    }

    /// The names of all modules, sorted. This reads the whole index.
    pub fn modules(&self) -> Vec<String> {
        let descriptors = self.class_locations().filter(|it| it.base == "module-info" && it.parent.is_empty());
        sorted(descriptors.map(|it| it.module.to_owned()))
    }

    /// The internal names of a module's classes, sorted, without `module-info`. This reads the whole index.
    pub fn classes(&self, module: &str) -> Vec<String> {
        let classes = self.class_locations().filter(|it| it.module == module && !it.parent.is_empty());
        sorted(classes.map(|it| format!("{}/{}", it.parent, it.base)))
    }

    /// The module and path of every class file, `module-info.class` included, sorted. This reads the whole index.
    pub fn class_files(&self) -> Vec<(String, String)> {
        sorted(self.class_locations().map(|it| (it.module.to_owned(), it.path())))
    }

    /// The whole file, for the JDK's own reader of images.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    fn class_locations(&self) -> impl Iterator<Item = Location<'_>> {
        let all = (0..self.length).filter_map(|slot| self.location(slot));
        all.filter(|it| it.extension == "class" && !matches!(it.module, "modules" | "packages"))
    }

    /// The location that the hash table has for `name`. If there is no such resource, it is that of another.
    fn candidate(&self, name: &str) -> Option<Location<'_>> {
        const PRIME: i32 = 0x0100_0193;
        let hash = |seed| name.bytes().fold(seed, |hash: i32, byte| hash.wrapping_mul(PRIME) ^ i32::from(byte));
        let slot = |seed| (hash(seed) & i32::MAX) as usize % self.length;
        let redirection = word(&self.file[HEADER_SIZE + 4 * slot(PRIME)..]) as i32;
        self.location(if redirection < 0 { !redirection as usize } else { slot(redirection) })
    }

    /// A location is a list of attributes, each a byte of kind and length and a big-endian value.
    fn location(&self, slot: usize) -> Option<Location<'_>> {
        let index = &self.file[HEADER_SIZE..self.strings];
        let mut attributes = index.get(8 * self.length + word(index.get(4 * (self.length + slot)..)?)..)?;
        let mut values = [0; 8];
        while let [head @ 8..=255, rest @ ..] = attributes {
            let value;
            (value, attributes) = rest.split_at_checked(usize::from(head & 7) + 1)?;
            *values.get_mut(usize::from(head >> 3))? = value.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
        }
        let [_, module, parent, base, extension, offset, compressed, size] = values;
        let [module, parent, base, extension] = [module, parent, base, extension].map(|offset| self.text(offset));
        Some(Location {
            module: module?,
            parent: parent?,
            base: base?,
            extension: extension?,
            offset,
            compressed,
            size,
        })
    }

    fn stored(&self, location: &Location) -> Option<&[u8]> {
        let size = if location.compressed == 0 { location.size } else { location.compressed };
        self.file[self.contents..].get(location.offset..)?.get(..size)
    }

    /// A string, in modified UTF-8.
    fn string(&self, offset: usize) -> Option<&[u8]> {
        Some(CStr::from_bytes_until_nul(self.file[self.strings..self.contents].get(offset..)?).ok()?.to_bytes())
    }

    fn text(&self, offset: usize) -> Option<&str> {
        str::from_utf8(self.string(offset)?).ok()
    }
}

/// The word at the start of `bytes`. An image has the byte order of the platform that it is for.
fn word(bytes: &[u8]) -> usize {
    bytes.first_chunk().map_or(0, |word| u32::from_ne_bytes(*word) as usize)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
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
