//! The main section of a jar's manifest.

use bstr::ByteSlice;
use std::path::PathBuf;

/// The attributes of a manifest's main section.
#[derive(Clone, Debug, Default)]
pub struct Manifest(Vec<(String, String)>);

impl Manifest {
    /// Reads the lines up to the first blank one. A line that starts with a space continues the one before.
    pub fn parse(text: &[u8]) -> Manifest {
        let unfolded = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n ", "");
        let text = String::from_utf8_lossy(&unfolded);
        let lines = text.trim_start_matches('\u{feff}').lines().take_while(|line| !line.is_empty());
        let attributes = lines.filter_map(|line| line.split_once(':'));
        Manifest(attributes.map(|(name, value)| (name.to_owned(), value.trim().to_owned())).collect())
    }

    /// The value of an attribute. Case does not matter in its name, and the last of several counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The paths that the URLs of `Class-Path` name, most often relative to the jar's folder.
    pub fn class_path(&self) -> Vec<PathBuf> {
        let urls = self.get("Class-Path").unwrap_or_default().split_ascii_whitespace();
        let paths = urls.map(|url| url.strip_prefix("file:").unwrap_or(url));
        paths.map(|path| percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into()).collect()
    }
}
