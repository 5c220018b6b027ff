//! Finds the JDK whose class library the model runs.

mod compression;
mod image;

pub use image::Image;

use crate::classpath::parse_trusted;
use crate::model::classfile::ClassFile;
use anyhow::{Context, Result, bail, ensure};
use bstr::BStr;
use std::path::{Path, PathBuf};
use triomphe::Arc;

/// The feature releases whose start-up and natives the binding knows.
pub const SUPPORTED: [u16; 3] = [17, 21, 25];

const REMEDY: &str = "jvmspec needs JDK 17, 21 or 25; name one with --jdk DIR or JAVA_HOME";

/// An installed JDK. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Jdk {
    /// The folder that holds `bin` and `lib`, with symbolic links resolved: the value of `java.home`.
    pub home: PathBuf,
    /// The feature release, such as 17.
    pub feature: u16,
    /// The whole version, such as `17.0.15`.
    pub version: String,
    /// The class library.
    pub image: Image,
}

impl Jdk {
    /// Whether a VM's name ends in the version of another release of Java, so that it has another class library.
    pub fn is_other_than(&self, vm: &str) -> bool {
        let release =
            vm.split(' ').next_back().and_then(|word| word.split(['.', '+', '-']).next()?.parse::<u16>().ok());
        release.is_some_and(|release| release >= 8 && release != self.feature)
    }

    /// Opens the JDK in `explicit`; without it the one in `JAVA_HOME`, then that of the `java` on `PATH`.
    pub fn locate(explicit: Option<&Path>) -> Result<Jdk> {
        let (home, source) = if let Some(home) = explicit {
            (home.to_owned(), "--jdk")
        } else if let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            (home.into(), "JAVA_HOME")
        } else if let Some(home) = home_on_path() {
            (home, "the `java` on PATH")
        } else {
            bail!("no JDK found: JAVA_HOME is not set and no `java` is on PATH. {REMEDY}");
        };
        Jdk::open(&home).map_err(|cause| anyhow::anyhow!("{} (from {source}): {cause:#}. {REMEDY}", home.display()))
    }

    /// Opens the JDK of exactly this `version`: the one in `home`, or else the user's.
    pub fn locate_version(home: &Path, version: &str) -> Result<Jdk> {
        let mut candidates = [Some(home), None].into_iter().filter_map(|place| Jdk::locate(place).ok());
        let missing = || format!("it needs JDK {}, which was in {home:?}", version.escape_debug());
        candidates.find(|jdk| jdk.version == version).with_context(missing)
    }

    fn open(home: &Path) -> Result<Jdk> {
        ensure!(home.is_dir(), "no such folder");
        let home = home.canonicalize()?;
        let release = std::fs::read(home.join("release")).context("not a JDK, as its `release` file cannot be read")?;
        let release = String::from_utf8_lossy(&release);
        let (feature, version) = version_in(&release).context("its `release` file gives no JAVA_VERSION")?;
        ensure!(SUPPORTED.contains(&feature), "JDK {version} is not supported");
        let image = Image::open(&home.join("lib/modules"))?;
        Ok(Jdk { home, feature, version: version.to_owned(), image })
    }

    /// The path of one of the JDK's tools, such as `java` or `javac`.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(name)
    }
}

impl crate::asm::Classes for Jdk {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        parse_trusted(self.image.class(name)?.1)
    }
}

fn home_on_path() -> Option<PathBuf> {
    let java = which::which("java").ok()?.canonicalize().ok()?;
    Some(java.parent()?.parent()?.to_owned())
}

/// The feature release and the whole version that a `release` file states.
fn version_in(release: &str) -> Option<(u16, &str)> {
    let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim().trim_matches('"');
    let numbers = version.strip_prefix("1.").unwrap_or(version);
    Some((numbers.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?, version))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_old_and_new_version_strings() {
        assert_eq!(version_in("JAVA_VERSION_DATE=\"x\"\nJAVA_VERSION=\"17.0.15\"\r\n"), Some((17, "17.0.15")));
        assert_eq!(version_in("JAVA_VERSION=\"1.8.0_392\""), Some((8, "1.8.0_392")));
        assert_eq!(version_in("JAVA_VERSION=\"25-ea\""), Some((25, "25-ea")));
        assert_eq!(version_in("OS_NAME=\"Linux\""), None);
    }

    #[test]
    fn says_what_is_wrong_with_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let message = || Jdk::locate(Some(home.path())).unwrap_err().to_string();
        assert!(message().contains("not a JDK"));
        std::fs::write(home.path().join("release"), "JAVA_VERSION=\"11.0.2\"").unwrap();
        assert!(message().contains("JDK 11.0.2 is not supported"));
        std::fs::write(home.path().join("release"), "JAVA_VERSION=\"17\"").unwrap();
        assert!(message().contains("lib/modules"));
    }
}
