//! The stepping library, and `jvmspec step` through a pipe, a terminal and a browser.

mod browser;
mod library;
mod page;
mod script;
mod terminal;

use jvmspec::jdk::Jdk;
use jvmspec::launch::{Program, ProgramArgs};
use std::process::Child;
use std::sync::LazyLock;

/// The folder of these tests.
pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/step");

/// `Shop.java`, compiled once.
static SHOP: LazyLock<(Jdk, Program)> = LazyLock::new(|| {
    let mut line = ProgramArgs::new([format!("{HERE}/Shop.java")]).unwrap();
    line.local_names = true;
    line.load().unwrap()
});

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
