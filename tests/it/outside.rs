//! The natives that reach outside the machine give HotSpot's results, under the real and the sealed host.

use jvmspec::jdk::{Jdk, Stop, Vm};
use jvmspec::launch::ProgramArgs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

const INPUT: &str = "first\nsecond";

/// The folder with the compiled programs.
static CLASSES: LazyLock<String> = LazyLock::new(|| {
    let jdk = Jdk::locate(None).unwrap();
    let folder = format!("{}/outside-{}", env!("CARGO_TARGET_TMPDIR"), jdk.feature);
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/outside").read_dir().unwrap();
    let mut javac = Command::new(jdk.tool("javac"));
    javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", &folder]);
    assert!(javac.args(sources.map(|source| source.unwrap().path())).status().unwrap().success());
    folder
});

fn hotspot() -> Command {
    let mut java = Command::new(Jdk::locate(None).unwrap().tool("java"));
    java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]);
    java
}

fn model() -> Command {
    let mut jvmspec = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    jvmspec.arg("run");
    jvmspec
}

fn start(vm: &mut Command, args: &[&str]) -> Child {
    vm.args(["-cp", &CLASSES])
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(mut child: Child) -> Output {
    // A program that reads nothing may be gone already.
    _ = child.stdin.take().unwrap().write_all(INPUT.as_bytes());
    child.wait_with_output().unwrap()
}

/// Runs under a sealed host. Now and then all that is outside the machine is saved and read back.
fn run_sealed(args: &[&str]) -> Vm {
    let (jdk, program) = ProgramArgs::new([&["-cp", &CLASSES], args].concat()).unwrap().load().unwrap();
    let host = program.sealed_host().unwrap().with_stdin(INPUT);
    let mut vm = Vm::new(&jdk, program, host);
    while vm.run_until(vm.steps + 5_000_000) != Stop::Ended {
        (vm.platform, vm.host) =
            postcard::from_bytes(&postcard::to_stdvec(&(&vm.platform, &vm.host)).unwrap()).unwrap();
    }
    vm
}

fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    files.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

fn agrees_with_hotspot(main: &str) {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("a b");
    let renew = || {
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("old.txt"), "old text").unwrap();
        std::os::unix::fs::symlink("old.txt", folder.join("link")).unwrap();
    };
    let args = [main, folder.to_str().unwrap()];
    let [expected, real] = [hotspot(), model()].map(|mut vm| {
        renew();
        finish(start(&mut vm, &args))
    });
    assert!(expected.status.success(), "{expected:?}");
    let assert_same = |host: &str, stdout: &[u8], stderr: &[u8]| {
        let (ours, theirs) = (String::from_utf8_lossy(stdout), String::from_utf8_lossy(&expected.stdout));
        let differences: Vec<_> = ours.lines().zip(theirs.lines()).filter(|(ours, theirs)| ours != theirs).collect();
        assert!(ours == theirs, "{host} host, ours first: {differences:#?}\n{}", String::from_utf8_lossy(stderr));
    };
    assert_same("real", &real.stdout, &real.stderr);
    assert!(real.status.success(), "{real:?}");

    renew();
    let before = contents(&folder);
    let sealed = run_sealed(&args);
    assert_same("sealed", &sealed.host.stdout(), &sealed.host.stderr());
    assert_eq!(contents(&folder), before);
}

#[test]
fn streams_and_files() {
    agrees_with_hotspot("Streams");
}

#[test]
fn paths_and_attributes() {
    agrees_with_hotspot("NioFiles");
}

#[test]
fn channels_mappings_and_pipes() {
    agrees_with_hotspot("NioChannels");
}

#[test]
fn compression() {
    agrees_with_hotspot("Zips");
}

#[test]
fn image_zones_locales_and_entropy() {
    agrees_with_hotspot("Surroundings");
}

#[test]
fn the_time_zone_comes_from_the_environment() {
    for zone in [":Asia/Tokyo", "ABC-5:30"] {
        let [theirs, ours] = [hotspot(), model()].map(|mut vm| finish(start(vm.env("TZ", zone), &["Edges", "zone"])));
        assert_eq!(ours, theirs);
    }
}

#[test]
fn sockets_processes_and_libraries_are_unsupported_by_name() {
    let library = tempfile::NamedTempFile::new().unwrap();
    for (edge, name) in [("socket", "sockets ("), ("process", "processes ("), ("library", "JNI (")] {
        let output = finish(start(&mut model(), &["Edges", edge, library.path().to_str().unwrap()]));
        assert_eq!(output.status.code(), Some(71));
        assert!(String::from_utf8_lossy(&output.stderr).contains(name), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_is_an_error_that_the_program_sees() {
    let mut child = start(&mut model(), &["Edges", "flood"]);
    child.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    let output = finish(child);
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), &b""[..]));
}

#[test]
fn other_threads_run_while_one_waits_for_input() {
    let mut child = start(&mut model(), &["Edges", "listen"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "meanwhile");
    assert!(finish(child).status.success());
    assert_eq!(lines.next().unwrap(), INPUT.as_bytes()[0].to_string());
}

#[test]
fn the_reader_of_closed_output_sees_its_end_at_once() {
    let mut child = start(&mut model(), &["Edges", "close"]);
    assert_eq!(std::io::read_to_string(child.stdout.take().unwrap()).unwrap(), "done\n");
    assert_eq!(finish(child).status.code(), Some(INPUT.as_bytes()[0].into()));
}

#[test]
fn two_threads_share_a_named_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, rustix::fs::Mode::RWXU).unwrap();
    assert_eq!(finish(start(&mut model(), &["Edges", "fifo", pipe.to_str().unwrap()])).status.code(), Some(42));
}
