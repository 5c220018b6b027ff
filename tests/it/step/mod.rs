//! The stepping library, and `jvmspec step` through a pipe, a terminal and a browser.

pub mod browser;
mod everyday;
mod library;
mod page;
mod page_faults;
mod page_panes;
mod script;
mod terminal;

use jvmspec::jdk::Jdk;
use jvmspec::launch::{Program, ProgramArgs};
use std::process::Child;
use std::sync::LazyLock;

/// The folder of these tests.
pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/step");

/// `Shop.java`, and all in `programs`, compiled once.
static SHOP: LazyLock<(Jdk, Program)> = LazyLock::new(|| compile("Shop.java"));
static PROGRAMS: LazyLock<(Jdk, Program)> = LazyLock::new(|| compile("programs/All.java"));

fn compile(file: &str) -> (Jdk, Program) {
    let mut line = ProgramArgs::new([format!("{HERE}/{file}")]).unwrap();
    line.local_names = true;
    line.load().unwrap()
}

/// A Maven project whose tests are the `programs`, with their classes in `target/test-classes`.
pub fn project() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("a project é").tempdir().unwrap();
    PROGRAMS.1.write_classes(&folder.path().join(CLASSES)).unwrap();
    std::fs::create_dir_all(folder.path().join("src/test")).unwrap();
    std::os::unix::fs::symlink(format!("{HERE}/programs"), folder.path().join("src/test/java")).unwrap();
    folder
}

/// The class path of a [`project`].
pub const CLASSES: &str = "target/test-classes";

/// JDK 25, if it is installed with its sources.
pub fn jdk_25() -> Option<Jdk> {
    let homes = std::fs::read_dir("/usr/lib/jvm").into_iter().flatten().flatten().map(|entry| Some(entry.path()));
    let mut jdks = [None].into_iter().chain(homes).filter_map(|home| Jdk::locate(home.as_deref()).ok());
    let found = jdks.find(|jdk| jdk.feature == 25 && jdk.home.join("lib/src.zip").is_file());
    if found.is_none() {
        eprintln!("JDK 25 is NOT tested, as it is not in JAVA_HOME or /usr/lib/jvm with its src.zip");
    }
    found
}

/// A folder that holds the classes of `Shop.java`.
pub fn shop_folder() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("a shop é").tempdir().unwrap();
    SHOP.1.write_classes(folder.path()).unwrap();
    folder
}

/// A process that ends with the test.
pub struct Guarded(pub Child);

impl Drop for Guarded {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
