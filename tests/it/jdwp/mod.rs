//! `jvmspec step -agentlib:jdwp=…`, as the JDK's JDI and `jdb` see it beside HotSpot. Everything is on loopback.

use crate::step::Guarded;
use jvmspec::launch::ProgramArgs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};
use std::sync::LazyLock;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/jdwp");
const WAITING: &str = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";

/// The JDK's tools, and a folder with the classes of the program and the debugger.
static FOLDERS: LazyLock<(PathBuf, PathBuf)> = LazyLock::new(|| {
    let tools = jvmspec::jdk::Jdk::locate(None).unwrap().home.join("bin");
    let classes = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("jdwp-{}", std::process::id()));
    for source in ["Bank.java", "Debugger.java"] {
        let mut line = ProgramArgs::new([format!("{HERE}/{source}")]).unwrap();
        line.local_names = true;
        line.load().unwrap().1.write_classes(&classes).unwrap();
    }
    (tools, classes)
});

/// A process, and its standard output.
struct Running(Guarded, BufReader<ChildStdout>);

impl Running {
    fn start(program: PathBuf, args: &[&str]) -> Running {
        let mut command = Command::new(program);
        command.args(args).current_dir(&FOLDERS.1).env_remove("CLASSPATH").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Guarded(command.spawn().unwrap());
        let output = BufReader::new(process.0.stdout.take().unwrap());
        Running(process, output)
    }

    fn ours(args: &[&str]) -> Running {
        Running::start(env!("CARGO_BIN_EXE_jvmspec").into(), &[&["step"], args].concat())
    }

    fn java(args: &[&str]) -> Running {
        Running::start(FOLDERS.0.join("java"), &[&["-Xmx128m", "-XX:TieredStopAtLevel=1"], args].concat())
    }

    /// Reads up to and with `end`.
    fn until(&mut self, end: &str) -> String {
        let mut text = Vec::new();
        while !text.ends_with(end.as_bytes()) {
            let byte = (&mut self.1).bytes().next();
            text.push(byte.unwrap_or_else(|| panic!("no {end:?} in {}", String::from_utf8_lossy(&text))).unwrap());
        }
        String::from_utf8(text).unwrap()
    }

    fn port(&mut self) -> String {
        self.until("Listening for transport dt_socket at address: ");
        self.until("\n").trim().into()
    }

    fn type_in(&mut self, line: &str) {
        writeln!(self.0.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The rest of the output, and the exit status.
    fn finish(mut self) -> (String, i32) {
        let lines = (&mut self.1).lines().map(Result::unwrap).filter(|line| !line.starts_with("Listening for"));
        (lines.map(|line| line + "\n").collect(), self.0.0.wait().unwrap().code().unwrap())
    }
}

/// What the debugger prints in a scenario, and then the program's output and exit status.
fn debug(mut program: Running, scenario: &str) -> String {
    let (seen, status) = Running::java(&["Debugger", &program.port(), scenario]).finish();
    assert_eq!(status, 0, "{seen}");
    let (output, status) = program.finish();
    format!("{seen}--\n{output}status {status}\n")
}

fn agrees_with_hotspot(scenario: &str, samples: &[&str]) {
    let [ours, theirs] = [Running::ours, Running::java].map(|start| debug(start(&[WAITING, "Bank"]), scenario));
    let first = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
    assert!(ours == theirs, "{first:#?}\n{ours}\nHotSpot:\n{theirs}");
    samples.iter().for_each(|sample| assert!(ours.contains(sample), "{sample:?} is not in:\n{ours}"));
}

#[test]
fn steps_end_where_they_do_on_hotspot() {
    agrees_with_hotspot(
        "steps",
        &["s Bank$Account.<init>:18@0 2", "i Bank$Account.deposit:24@0 2", "s Bank.lambda$main$1:83 3"],
    );
}

#[test]
fn events_are_those_of_hotspot() {
    let thrown = "throw Bank.share:40@2 java.lang.ArithmeticException Bank.main:89";
    agrees_with_hotspot(
        "events",
        &[thrown, "Bank$Account.balance Bank$Account 40 42", "break Bank.factorial", "death true"],
    );
}

#[test]
fn types_and_values_are_read_set_and_invoked_as_on_hotspot() {
    agrees_with_hotspot("data", &["\"a\" \"b\" false", "\"xAccount 7\"", "risk -5 20 0.25 C false"]);
}

#[test]
fn threads_and_monitors_are_those_of_hotspot() {
    agrees_with_hotspot("threads", &["blocked clerk true Bank.work()", "main 1 [java.lang.Object] 1"]);
}

#[test]
fn other_threads_run_while_one_is_suspended() {
    agrees_with_hotspot("oneThread", &["Bank.work:53@0 1"]);
}

#[test]
fn an_invoked_method_leaves_the_program_unchanged() {
    let seen = debug(Running::ours(&[WAITING, "Bank"]), "forks");
    assert_eq!(seen, "45 45 44\n<void value> \"[a, b]\"\n--\ndeposit 2\nthrift 44 2 1.5 A true\nstatus 1\n");
}

#[test]
fn dropping_a_frame_restores_the_heap_and_the_operands() {
    let seen = debug(Running::ours(&[WAITING, "Bank"]), "drop");
    let debugger = "90 44 [1, 2, 3] 1.5\nBank.pause:49@0 9.0\nInvalidStackFrameException\n";
    assert_eq!(seen, format!("{debugger}--\ndeposit 2\nthrift 0 2 1.5 A true\nthrift 44 2 9.0 A true\nstatus 1\n"));
}

#[test]
fn the_debugger_carries_on_from_where_the_page_has_gone() {
    let mut program = Running::ours(&["--web", WAITING, "Bank"]);
    let address = program.until("\n");
    let mut debugger = Running::java(&["Debugger", &program.port(), "shared"]);
    debugger.until("stopped\n");
    let (host, token) = address.trim().trim_start_matches("http://").split_once("/?token=").unwrap();
    for command in ["goto main", "next"] {
        let (mut page, body) = (TcpStream::connect(host).unwrap(), format!(r#"{{"command": "{command}"}}"#));
        let head = format!("POST /{token}/command HTTP/1.1\r\nHost: {host}\r\nConnection: close");
        write!(page, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        assert!(std::io::read_to_string(page).unwrap().starts_with("HTTP/1.1 200"));
    }
    debugger.type_in("");
    assert_eq!(debugger.finish(), ("80 40\n24\n".into(), 0));
}

#[test]
fn jdb_steps_prints_and_shows_the_operand_stack() {
    let mut program = Running::ours(&[WAITING, "Bank"]);
    let address = format!("127.0.0.1:{}", program.port());
    let path = FOLDERS.0.join("jdb");
    let words = ["120", path.to_str().unwrap(), "-J-Duser.language=en", "-sourcepath", HERE, "-attach", &address];
    let mut jdb = Running::start(std::path::PathBuf::from("timeout"), &words);
    jdb.until("main[1] ");
    let dialogue = [
        ("stop in Bank.share", "Deferring breakpoint"),
        ("run", "return total / people;"),
        ("stepi", "bci=1"),
        ("locals", "$stack0 = 1"),
        ("set people = 1", "= 1"),
        ("up", "main[2]"),
        ("print account", "Account 44"),
        ("print names.get(1).concat(\"c\")", "\"bc\""),
        ("threads", "running"),
        ("cont", "java.lang.IllegalStateException (uncaught)"),
        ("cont", "The application exited"),
    ];
    for (command, answer) in dialogue {
        // jdb answers on other threads, and mixes their output up if it is typed to before they are done.
        std::thread::sleep(std::time::Duration::from_millis(400));
        jdb.type_in(command);
        jdb.until(answer);
        if matches!(command, "run" | "stepi") || answer.ends_with("(uncaught)") {
            jdb.until("main[1] ");
        }
    }
    assert_eq!(program.finish(), ("deposit 2\n".into(), 1));
}

/// Sends a command. Gives the error code of its reply.
fn exchange(stream: &mut TcpStream, set: u8, command: u8, data: &[u8]) -> u16 {
    let length = (11 + data.len() as u32).to_be_bytes();
    stream.write_all(&[&length[..], &[0, 0, 0, 1, 0, set, command], data].concat()).unwrap();
    loop {
        let mut header = [0; 11];
        stream.read_exact(&mut header).unwrap();
        stream.read_exact(&mut vec![0; u32::from_be_bytes(*header.first_chunk().unwrap()) as usize - 11]).unwrap();
        if header[8] == 0x80 {
            return u16::from_be_bytes([header[9], header[10]]);
        }
    }
}

fn greet(mut stream: TcpStream) -> TcpStream {
    stream.set_nodelay(true).unwrap();
    stream.write_all(b"JDWP-Handshake").unwrap();
    stream.read_exact(&mut [0; 14]).unwrap();
    stream
}

#[test]
fn a_wrong_greeting_or_command_is_refused_and_the_session_lives_on() {
    let mut program = Running::ours(&[WAITING, "Bank"]);
    let address = format!("127.0.0.1:{}", program.port());
    TcpStream::connect(&address).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let (mut stream, mut random) = (greet(TcpStream::connect(&address).unwrap()), fastrand::Rng::with_seed(1));
    assert_eq!([exchange(&mut stream, 1, 99, &[]), exchange(&mut stream, 2, 1, &[0])], [99, 103]);
    for _ in 0..5000 {
        // Small numbers, so that many are IDs that exist. The commands that let the program go are left out.
        let data = Vec::from_iter((0..random.usize(..6)).flat_map(|_| random.u64(..8).to_be_bytes()));
        let (set, command) = (random.u8(2..19), random.u8(1..20));
        if (set, command) != (11, 3) {
            assert_ne!(exchange(&mut stream, set, command, &data), 113, "{set} {command} {data:?}");
        }
    }
    assert_eq!(exchange(&mut stream, 1, 10, &7_i32.to_be_bytes()), 0);
    assert_eq!(program.finish(), (String::new(), 7));
}

#[test]
fn it_connects_to_a_debugger_that_listens_and_runs_without_one_if_told() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let program = Running::ours(&[&format!("-agentlib:jdwp=address={}", listener.local_addr().unwrap()), "Bank"]);
    assert_eq!(exchange(&mut greet(listener.accept().unwrap().0), 1, 6, &[]), 0);
    let whole = ("deposit 2\nthrift 44 2 1.5 A true\n".to_owned(), 1);
    assert_eq!(program.finish(), whole);
    assert_eq!(Running::ours(&["-agentlib:jdwp=server=y,suspend=n", "Bank"]).finish(), whole);
    assert_eq!(Running::ours(&["-agentlib:jdwp=server=y,timeout=1", "Bank"]).finish(), (String::new(), 2));
}
