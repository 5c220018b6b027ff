//! Where a program would have changed the disk.

use super::SealedHost;
use super::overlay::{Body, Id};
use crate::host::system::as_path;
use std::collections::BTreeSet;
use std::path::PathBuf;

impl SealedHost {
    /// The absolute paths of the files that were written, and of the names that were added to a directory on disk or
    /// removed from it.
    pub fn changed_paths(&self) -> BTreeSet<PathBuf> {
        let mut paths = BTreeSet::new();
        for (id, node) in self.files.changed() {
            match (id, &node.body) {
                (Id::Disk(path), Body::Directory(names)) => {
                    paths.extend(names.keys().map(|name| as_path(path).join(as_path(name))));
                }
                (Id::Disk(path), Body::File(_)) => paths.extend([as_path(path).to_owned()]),
                _ => {}
            }
        }
        paths
    }
}
