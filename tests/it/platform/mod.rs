//! The JDK's library on the model. Each `programs/NAME.txt` is what HotSpot 17, 21 and 25 print for `NAME.java`.

mod endings;
mod natives;
mod states;
mod tools;

use jvmspec::jdk::Jdk;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::locate(None).unwrap());

/// The folder of the compiled programs. `SinceN` needs JDK N or later, and `UntilN` N or earlier.
static CLASSES: LazyLock<String> = LazyLock::new(|| {
    let folder = format!("{}/platform-{}", env!("CARGO_TARGET_TMPDIR"), JDK.version);
    let files = std::fs::read_dir(programs()).unwrap().map(|entry| entry.unwrap().path());
    let sources = files.filter(|file| file.extension().unwrap() == "java" && is_for_this_jdk(file));
    succeed(tool("javac").args(["-d", &folder]).args(sources));
    folder
});

fn programs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/platform/programs")
}

fn is_for_this_jdk(file: &Path) -> bool {
    let release = |prefix| file.file_stem()?.to_str()?.strip_prefix(prefix)?.parse::<u16>().ok();
    (release("Since").unwrap_or(0)..=release("Until").unwrap_or(u16::MAX)).contains(&JDK.feature)
}

fn tool(name: &str) -> Command {
    let mut command = Command::new(JDK.tool(name));
    command.args(["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"]);
    command
}

/// `jvmspec run` with these arguments.
fn model(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    command.arg("run").args(arguments);
    command
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", text(&output.stderr));
    text(&output.stdout)
}

/// Runs one of the programs.
fn run(arguments: &[&str]) -> Output {
    model(&["-cp", &CLASSES]).args(arguments).output().unwrap()
}

fn prints_what_hotspot_does(flags: &[&str], name: &str, status: i32) {
    let file = programs().join(format!("{name}.txt"));
    if is_for_this_jdk(&file) {
        let (output, expected) = (run(&[flags, &[name]].concat()), std::fs::read_to_string(file).unwrap());
        let printed = text(&output.stdout);
        printed.lines().zip(expected.lines()).for_each(|(printed, expected)| assert_eq!(printed, expected));
        assert_eq!((output.status.code(), printed), (Some(status), expected), "{}", text(&output.stderr));
    }
}

#[test]
fn messages() {
    prints_what_hotspot_does(&[], "Messages", 0);
    let plain = run(&["-XX:-ShowCodeDetailsInExceptionMessages", "Messages"]);
    assert!(plain.stdout.starts_with(b"java.lang.NullPointerException\n"));
}

#[test]
fn arithmetic() {
    prints_what_hotspot_does(&[], "Arithmetic", 0);
}

#[test]
fn reflection() {
    prints_what_hotspot_does(&[], "Reflection", 0);
}

#[test]
fn corners() {
    prints_what_hotspot_does(&["-Djava.vm.name=other"], "Corners", 0);
}

#[test]
fn threads_under_two_schedules() {
    prints_what_hotspot_does(&[], "Threads", 1);
    prints_what_hotspot_does(&["--seed", "7"], "Threads", 1);
}

#[test]
fn memory() {
    prints_what_hotspot_does(&["-Xmx24m"], "Memory", 0);
}

#[test]
fn finalization_and_unloading() {
    prints_what_hotspot_does(&["-Xmx24m"], "Lifetimes", 0);
}

#[test]
fn dropped_loaders_leave_the_heap() {
    assert!(run(&["-Xmx4m", "Lifetimes", "6000"]).status.success());
}

#[test]
fn an_agent_transforms_and_redefines() {
    let jar = tempfile::NamedTempFile::new().unwrap();
    let manifest = b"Premain-Class: Agents\nCan-Redefine-Classes: true\nCan-Retransform-Classes: true\n";
    std::fs::write(&jar, crate::jar(&[("META-INF/MANIFEST.MF", manifest)])).unwrap();
    let flag = |options| format!("-javaagent:{}={options}", jar.path().display());
    prints_what_hotspot_does(&[&flag("x=1")], "Agents", 0);
    let failed = run(&[&flag("fail"), "Agents"]);
    assert!(failed.status.code() == Some(1) && text(&failed.stderr).contains("at Agents.premain("), "{failed:?}");
}

#[test]
fn a_pinned_thread_keeps_its_carrier() {
    let status = |place, count| {
        let flags = ["parallelism", "maxPoolSize"].map(|name| format!("-Djdk.virtualThreadScheduler.{name}={count}"));
        run(&[&flags[0], &flags[1], "Since21", place]).status.code().unwrap()
    };
    if JDK.feature >= 21 {
        let statuses = [status("initializer", 1), status("initializer", 2), status("nowhere", 1), status("monitor", 1)];
        assert_eq!(statuses, [72, 0, 0, if JDK.feature < 24 { 72 } else { 0 }]);
    }
}

#[test]
fn library() {
    prints_what_hotspot_does(&[], "Library", 0);
}

#[test]
fn features_of_some_releases() {
    prints_what_hotspot_does(&["-Djava.security.manager=allow"], "Until21", 0);
    prints_what_hotspot_does(&[], "Since21", 0);
    prints_what_hotspot_does(&[], "Since25", 0);
}
