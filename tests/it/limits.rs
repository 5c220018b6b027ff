//! Bad and oversized input, little memory, closed pipes and full disks: see `notes/limits.md`.

use jvmspec::jdk::Jdk;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

/// `jvmspec` with an address space of so many MiB, as on a machine with many cores.
fn capped(mebibytes: u32, line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args([
        "-c",
        r#"ulimit -v "$0" && exec "$@""#,
        &(mebibytes << 10).to_string(),
        env!("CARGO_BIN_EXE_jvmspec"),
    ]);
    command.args(line.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).env("RAYON_NUM_THREADS", "64");
    command
}

fn jvmspec(line: &str) -> Command {
    capped(2048, line)
}

#[track_caller]
fn ends(command: &mut Command, status: i32, message: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && stderr.contains(message),
        "{command:?}: {}: {stderr}",
        output.status
    );
}

#[test]
fn endless_input_is_refused() {
    for line in ["asm /dev/zero", "disasm /dev/zero", "verify /dev/zero", "run @/dev/zero"] {
        ends(&mut jvmspec(line), 2, "is larger than the limit");
    }
    ends(&mut jvmspec("step --resume /dev/zero"), 2, "not a position");
    ends(jvmspec("serve").stdin(File::open("/dev/zero").unwrap()), 2, "has not ended after 1 GiB");
}

#[test]
fn input_of_very_many_small_parts_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, case) = (file.path(), "conformance/recorded/arrays/aastore_accepts");
    fs::write(path, "a ".repeat(2 << 20)).unwrap();
    ends(jvmspec("run").arg(format!("@{}", path.display())), 2, "limit of 1000000 words");

    fs::write(path, format!(".class A {}", "a ".repeat(1 << 22))).unwrap();
    ends(jvmspec("asm").arg(path), 2, "a statement may have at most");
    fs::write(path, format!(".class A\n.method m()V\n{}", "nop\n".repeat(2 << 20))).unwrap();
    ends(jvmspec("asm").arg(path), 2, ":2:1: a method may have at most");

    let trace = fs::read_to_string(format!("{case}/trace.jsonl")).unwrap();
    fs::write(path, trace.replacen(r#""stack":[]"#, &format!(r#""stack":[{}1]"#, "1111111,".repeat(1 << 20)), 1))
        .unwrap();
    ends(jvmspec(&format!("check -cp {case}")).arg(path), 2, ":2: malformed line: a step may take 8 MiB");

    fs::write(path, format!("[{}1]", r#"{"a":1},"#.repeat(4_000_000))).unwrap();
    let answer = jvmspec("serve").stdin(File::open(path).unwrap()).output().unwrap().stdout;
    assert!(String::from_utf8(answer).unwrap().contains("a line may have 1000000 opening brackets"));
}

#[test]
fn many_threads_fit_in_two_gigabytes() {
    ends(&mut jvmspec("verify java.sql"), 0, "");
}

#[test]
fn the_default_heap_fits_the_address_space() {
    ends(&mut capped(800, "run tests/programs/limits/Greedy.j"), 1, "java.lang.OutOfMemoryError: Java heap space");
    ends(&mut capped(500, "run -Xss1g tests/programs/limits/Deep.j"), 2, "jvmspec: out of memory");
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    let (jdk, home) = (Jdk::locate(None).unwrap(), tempfile::tempdir().unwrap());
    fs::copy(jdk.home.join("release"), home.path().join("release")).unwrap();
    fs::create_dir(home.path().join("lib")).unwrap();
    let image = File::create(home.path().join("lib/modules")).unwrap();
    std::io::copy(&mut jdk.image.bytes().take(4 << 20), &mut &image).unwrap();
    for length in [jdk.image.bytes().len() as u64 - 100, 3 << 20, 1000, 10, 0] {
        image.set_len(length).unwrap();
        ends(jvmspec("verify java.sql --jdk").arg(home.path()), 2, "lib/modules is cut short");
    }
}

#[test]
fn a_closed_pipe_or_a_full_disk_is_no_panic() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let full = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    let case = "-cp conformance/recorded/arrays/aastore_accepts Main";
    let (run, trace) = (format!("run --stats --init-report {case}"), format!("trace {case}"));
    for sink in [closed, full] {
        for line in ["verify x.jar", "disasm Cargo.toml", "disasm java.lang.Object", "completions bash", &trace] {
            ends(jvmspec(line).stdout(sink()).stderr(sink()), 2, "");
        }
        ends(jvmspec(&run).stdout(sink()).stderr(sink()), 0, "");
    }
    ends(jvmspec("cases list").stdout(full()), 2, "cannot write the output: No space left");
}

#[test]
fn a_name_in_a_message_cannot_control_the_terminal() {
    ends(jvmspec("disasm").arg(Path::new("é \x1bc.class")), 2, r"é \u{1b}c.class");
}

#[test]
fn explore_needs_a_main_class() {
    ends(&mut jvmspec("explore Missing"), 2, "Could not find or load main class Missing");
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = String::from_utf8(jvmspec("completions").arg(shell).output().unwrap().stdout).unwrap();
        assert!(script.contains("disasm") && script.contains("init-report"), "{shell}");
    }
}
