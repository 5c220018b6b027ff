//! No command replaces one of its inputs, or loses an older output for nothing.

use crate::jvmspec;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

const MAIN: &str = ".class public Main\n.method public static main([Ljava/lang/String;)V\nreturn\n.end method\n";

/// A folder with `Main.j`, `classes/Main.class`, `app.jar`, `lib.jar` that its manifest names, and links to some.
fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let at = |file| folder.path().join(file);
    fs::write(at("Main.j"), MAIN).unwrap();
    assert_eq!(jvmspec(folder.path(), &["asm", "-d", "classes", "Main.j"]).0, 0);
    let (class, manifest) = (fs::read(at("classes/Main.class")).unwrap(), b"Main-Class: Main\nClass-Path: lib.jar\n");
    fs::write(at("app.jar"), crate::jar(&[("META-INF/MANIFEST.MF", manifest), ("Main.class", &class)])).unwrap();
    fs::write(at("lib.jar"), crate::jar(&[])).unwrap();
    for (file, text) in [("flags", "-cp classes Main"), ("data.txt", "1"), ("vm.sh", "exit 0")] {
        fs::write(at(file), text).unwrap();
    }
    symlink("Main.j", at("soft")).unwrap();
    symlink(".", at("here")).unwrap();
    fs::hard_link(at("classes/Main.class"), at("hard")).unwrap();
    folder
}

fn contents(folder: &Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|file| file.unwrap().into_path());
    files.map(|file| (file.clone(), fs::read(file).ok())).collect()
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    command.current_dir(folder);
    command
}

#[test]
fn an_input_is_never_an_output() {
    let folder = project();
    fs::write(folder.path().join("commands"), "save soft\nsave commands\n").unwrap();
    fs::copy(folder.path().join("Main.j"), folder.path().join("Main.class")).unwrap();
    fs::create_dir(folder.path().join("text")).unwrap();
    symlink("../app.jar", folder.path().join("text/Main.j")).unwrap();
    let before = contents(folder.path());
    for line in [
        "trace -o app.jar -jar app.jar",
        "trace -o lib.jar -jar app.jar",
        "trace -o soft Main.j",
        "trace -o here/classes/Main.class -cp classes Main",
        "trace -o hard -cp classes Main",
        "trace -o flags @flags",
        "trace -o data.txt Main.j data.txt",
        "diff --vm java --junit Main.j Main.j",
        "diff --vm java --html hard classes",
        "reduce --test true -o soft Main.j",
        "reduce --test 'sh vm.sh' -o vm.sh Main.j",
        "asm Main.class",
        "disasm -d text app.jar",
    ] {
        let words = shell_words::split(line).unwrap();
        let (status, output) = jvmspec(folder.path(), &words.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(status == 2 && output.contains("an input of this command"), "{line}: {status}: {output}");
    }
    let commands = fs::File::open(folder.path().join("commands")).unwrap();
    let output = command(folder.path()).args(["step", "Main.j"]).stdin(commands).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(text.matches("an input of this command").count(), 2, "{text}");
    assert!(before == contents(folder.path()));
}

#[test]
fn a_run_that_cannot_start_leaves_the_older_output() {
    let folder = project();
    let before = contents(folder.path());
    for output in ["data.txt", "new.jsonl"] {
        for program in [&["Missing"][..], &["--add-modules", "missing", "Main.j"], &["--vm", "java", "Missing"]] {
            let (status, text) = jvmspec(folder.path(), &[&["trace", "-o", output], program].concat());
            assert!(status == 2 && before == contents(folder.path()), "{program:?}: {status}: {text}");
        }
    }
}

#[test]
fn an_output_keeps_its_link_its_mode_and_the_bytes_of_its_name() {
    let folder = project();
    let (name, old) = (OsStr::from_bytes(b"caf\xe9.jsonl"), folder.path().join("data.txt"));
    fs::set_permissions(&old, PermissionsExt::from_mode(0o600)).unwrap();
    symlink("data.txt", folder.path().join("latest")).unwrap();
    for output in [name, "latest".as_ref()] {
        assert!(command(folder.path()).args(["trace", "-o"]).arg(output).arg("Main.j").status().unwrap().success());
    }
    let trace = fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(trace.contains("\"return\"") && trace == fs::read_to_string(&old).unwrap(), "{trace}");
    assert!(folder.path().join("latest").is_symlink() && old.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
}
