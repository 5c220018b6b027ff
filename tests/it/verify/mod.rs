//! Format checking, both verifiers, and `jvmspec verify`.

mod command;
mod corners;
mod mutants;
mod soundness;

use jvmspec::jdk::Jdk;
use std::io::{BufWriter, Write};
use std::process::Command;

/// What the JDK's own VM says when it loads and links each class file: `ok`, or an error's simple name and message.
fn hotspot(jdk: &Jdk, class_path: Option<&str>, classes: impl Iterator<Item = Vec<u8>>) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut writer, mut count) = (BufWriter::new(&file), 0);
    for bytes in classes {
        writer.write_all(&[&(bytes.len() as u32).to_be_bytes(), &bytes[..]].concat()).unwrap();
        count += 1;
    }
    writer.flush().unwrap();
    let mut java = Command::new(jdk.tool("java"));
    java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:MaxMetaspaceSize=256m"]);
    java.args(["--add-opens=java.base/java.lang.invoke=ALL-UNNAMED", "-cp", class_path.unwrap_or("")]);
    java.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/verify/Link.java"), "bytes"]).arg(file.path());
    let output = java.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let verdicts: Vec<_> = String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect();
    assert_eq!(verdicts.len(), count);
    verdicts
}
