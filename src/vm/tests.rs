use super::*;

fn script(text: &str, limits: Limits) -> Run {
    "/bin/sh -c".parse::<Launcher>().unwrap().run([text], limits).unwrap()
}

#[test]
fn a_command_is_split_and_never_expanded() {
    let run = r#"printf '%s|' "a b" $HOME; *"#.parse::<Launcher>().unwrap().run(["`x`"], Limits::default()).unwrap();
    assert_eq!(run.stdout.bytes, b"a b|$HOME;|*|`x`|");
    assert!(" ".parse::<Launcher>().is_err() && "java 'open".parse::<Launcher>().is_err());
    let missing = "/no/such/vm".parse::<Launcher>().unwrap().run(["x"], Limits::default());
    assert_eq!(missing.unwrap_err().to_string(), r#"cannot start "/no/such/vm""#);
}

#[test]
fn endings_stay_apart() {
    assert_eq!(script("exit 3", Limits::default()).exit, Exit::Status(3));
    assert_eq!(script("kill -s KILL $$", Limits::default()).exit, Exit::Signal(9));
    let flood = script("yes", Limits { time: Duration::from_millis(500), output: 5, ..Limits::default() });
    assert_eq!((flood.exit, flood.stdout), (Exit::TimedOut, Output { bytes: b"y\ny\ny".into(), cut: true }));
}

#[test]
fn what_the_vm_started_is_killed_too() {
    let mut command = Command::new("/bin/sh");
    let mut process = Process::spawn(command.args(["-c", "(sleep 20; echo alive) &"]).stdout(Stdio::piped())).unwrap();
    let stdout = process.child.stdout.take().unwrap();
    assert!(process.wait(Duration::from_secs(20)).unwrap().unwrap().success());
    drop(process);
    assert_eq!(std::io::read_to_string(stdout).unwrap(), "");
}

#[test]
fn the_uncaught_exception_is_read_from_the_report() {
    let uncaught = |stderr: &str, status| {
        let stderr = Output { bytes: stderr.into(), cut: false };
        Run { exit: Exit::Status(status), stdout: Output::default(), stderr, time: Duration::ZERO }.uncaught()
    };
    let report = "Exception in thread \"main\" a.B$C: x: y\n\tat Main.main\nCaused by: java.lang.Error\n";
    assert_eq!(uncaught(report, 1).as_deref(), Some("a.B$C"));
    assert_eq!(uncaught(report, 0), None);
    assert_eq!(uncaught("Exception in thread \"Thread-0\" a.B\n", 1), None);
    let unverified = "Error: Unable to initialize main class Main\nCaused by: java.lang.VerifyError: Bad type\n";
    assert_eq!(uncaught(unverified, 1).as_deref(), Some("java.lang.VerifyError"));
    let malformed = "Error: LinkageError occurred while loading main class Main\n\tjava.lang.ClassFormatError: x\n";
    assert_eq!(uncaught(malformed, 1).as_deref(), Some("java.lang.ClassFormatError"));
}
