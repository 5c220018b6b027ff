//! The integration tests, in one binary.

mod asm;
mod book;
mod conformance;
mod diff;
mod equiv;
mod explore;
mod files;
mod fuzz;
mod jdwp;
mod launch;
mod limits;
mod link;
mod machine;
mod manual;
mod outside;
mod platform;
mod profile;
mod record;
mod released;
mod serve;
mod step;
mod verify;

use std::io::Write;
use std::path::Path;
use std::process::Command;

/// Runs jvmspec in a folder. Gives the exit status, and standard output followed by standard error.
fn jvmspec(folder: &Path, args: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jvmspec")).args(args).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// A jar of these files.
fn jar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
