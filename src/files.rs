//! Writing the files that commands make.

use anyhow::{Context, Result};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Writes a whole file or leaves the old one, and makes its folder if need be. A device or a pipe is written to, and
/// never replaced.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> Result<()> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Ok(std::fs::write(path, bytes)?);
        }
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        Ok(file.persist(path).map(drop).map_err(|failure| failure.error)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
