//! Recording on the JDK's own VM.

use jvmspec::asm;
use jvmspec::jdk::Jdk;
use jvmspec::launch::{Program, ProgramArgs};
use jvmspec::trace::format::{Detail, Ending, Line, Reader, StepBuf, Value};
use jvmspec::trace::record::{Options, Recorder, Recording};
use jvmspec::vm::{Launcher, Limits};
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

/// The JDK, `Program.java` compiled, and a recorder.
static SET_UP: LazyLock<(Jdk, Program, Recorder)> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/record/Program.java");
    let (jdk, program) = ProgramArgs::new([source]).unwrap().load().unwrap();
    let recorder = Recorder::new(&java(&jdk, ""), Limits::default()).unwrap();
    (jdk, program, recorder)
});

fn java(jdk: &Jdk, before: &str) -> Launcher {
    format!("{before} {:?} -XX:+UseSerialGC -XX:TieredStopAtLevel=1", jdk.tool("java")).parse().unwrap()
}

fn record_on(recorder: &Recorder, program: &Program, options: Options) -> (Recording, Vec<StepBuf>) {
    let mut trace = Vec::new();
    let recording = recorder.record(&SET_UP.0, program, options, &mut trace).unwrap();
    let (mut reader, mut steps) = (Reader::new(&trace[..]).unwrap(), Vec::new());
    while let Line::Step(step) = reader.next_line().unwrap() {
        steps.push(step.into());
    }
    (recording, steps)
}

fn record(program: &Program) -> (Recording, Vec<StepBuf>) {
    record_on(&SET_UP.2, program, Options::default())
}

fn chosen(argument: &str) -> Program {
    Program { args: vec![argument.into()], ..SET_UP.1.clone() }
}

fn assembled(version: &str, body: &str) -> Program {
    let text = format!("{version}\n.class Main\n.method public static main([Ljava/lang/String;)V\n{body}\n.end method");
    Program::from_classes(Default::default(), "Main", asm::assemble("Main.j", text, &()).unwrap())
}

/// Each step as `pc op | stack | locals`.
fn listing(steps: &[StepBuf]) -> Vec<String> {
    let row = |values: Option<&[Value]>| values.unwrap().iter().map(|value| format!(" {value}")).collect::<String>();
    let steps = steps.iter().map(StepBuf::get);
    steps
        .map(|step| format!("{} {} |{} |{}", step.pc.unwrap(), step.op.unwrap(), row(step.stack), row(step.locals)))
        .collect()
}

const VALUES: &str = "ldc2_w -9007199254740993\nlstore_1\nnew java/lang/Object\ndup\niconst_0\nifeq Next\n\
    Next: invokespecial java/lang/Object/<init>()V\nldc floatbits 0x7fc00001\nldc2_w -0.0\ndup2_x2\nwide aload 0\nreturn";

#[test]
fn every_value_is_recorded_before_its_instruction() {
    for version in [".bytecode 49", ".bytecode 61"] {
        let (recording, steps) = record(&assembled(version, VALUES));
        let wanted = [
            "0 ldc2_w | | @1 ? ?",
            "3 lstore_1 | -9007199254740993L | @1 ? ?",
            "4 new | | @1 -9007199254740993L -",
            "7 dup | new | @1 -9007199254740993L -",
            "8 iconst_0 | new new | @1 -9007199254740993L -",
            "9 ifeq | new new 0 | @1 -9007199254740993L -",
            "12 invokespecial | new new | @1 -9007199254740993L -",
            "15 ldc | @2 | @1 -9007199254740993L -",
            "17 ldc2_w | @2 F#7fc00001 | @1 -9007199254740993L -",
            "20 dup2_x2 | @2 F#7fc00001 -0.0D | @1 -9007199254740993L -",
            "21 wide | -0.0D @2 F#7fc00001 -0.0D | @1 -9007199254740993L -",
            "25 return | -0.0D @2 F#7fc00001 -0.0D @1 | @1 -9007199254740993L -",
        ];
        assert_eq!(listing(&steps), wanted);
        assert_eq!((recording.outcome.ending, recording.outcome.status), (Ending::Exit, Some(0)));
        assert_eq!((steps[0].get().thread, steps[0].get().method), (Some(1), Some("Main.main([Ljava/lang/String;)V")));
        assert_eq!(steps.iter().flat_map(|step| step.get().hashes).map(|hash| hash.0).collect::<Vec<_>>(), [1, 2]);
    }
}

#[test]
fn a_subroutine_does_not_spoil_its_callers_variables() {
    let body = "jsr Sub\naload_0\narraylength\npop\nldc \"s\"\nastore_0\njsr Sub\naload_0\n\
        invokevirtual java/lang/String/length()I\nreturn\nSub: iconst_5\nswap\nastore_1\npop\nret 1";
    let (recording, steps) = record(&assembled("", body));
    assert_eq!(recording.outcome.status, Some(0), "{}", String::from_utf8_lossy(&recording.run.stderr.bytes));
    let wanted =
        ["17 iconst_5 | ret | ? ?", "18 swap | ret 5 | ? ?", "19 astore_1 | ? ret | ? ?", "20 pop | 5 | ? ret"];
    assert_eq!(listing(&steps)[1..5], wanted);
}

#[test]
fn a_long_method_is_traced_with_less_and_the_header_says_so() {
    for (pairs, detail) in [(1200, Detail::Full), (2500, Detail::Stack), (3900, Detail::Pc), (20_000, Detail::None)] {
        let locals: String = (1..6).map(|index| format!("iconst_0\nistore {index}\n")).collect();
        let body = format!("{locals}aload_0\nifnull End\n{}End: return", "iconst_1\npop\n".repeat(pairs));
        let (recording, steps) = record(&assembled(".bytecode 61", &body));
        assert_eq!(recording.header.reduced.first().map_or(Detail::Full, |method| method.detail), detail);
        assert_eq!(
            (recording.outcome.status, steps.len()),
            (Some(0), if detail == Detail::None { 0 } else { pairs * 2 + 13 })
        );
        let has = |step: &StepBuf| (step.get().stack.is_some(), step.get().locals.is_some());
        assert!(steps.iter().all(|step| has(step) == (detail >= Detail::Stack, detail == Detail::Full)));
    }
}

#[test]
fn a_class_of_a_hundred_thousand_instructions_is_traced_in_full() {
    let unused: String =
        (0..50).map(|n| format!(".method static m{n}()V\n{}return\n.end method\n", "nop\n".repeat(2000))).collect();
    let main = "invokestatic Main/last()V\nreturn\n.end method";
    let (recording, steps) = record(&assembled("", &format!("{main}\n{unused}.method static last()V\nreturn")));
    assert_eq!((recording.header.reduced.len(), steps[1].get().method), (0, Some("Main.last()V")));
}

#[test]
fn a_class_may_use_the_protected_members_of_its_package() {
    let text = ".class Base\n.field protected x I\n.class Main\n.super Base\n\
        .method public static main([Ljava/lang/String;)V\naconst_null\ncheckcast Base\ngetfield Base/x I\nreturn\n.end method";
    let program = Program::from_classes(Default::default(), "Main", asm::assemble("Main.j", text, &()).unwrap());
    assert_eq!(record(&program).1.len(), 3);
}

#[test]
fn a_class_that_fails_verification_still_does() {
    let (recording, steps) = record(&assembled(".bytecode 61", ".limit stack 1\nlconst_0\nreturn"));
    assert_eq!((recording.outcome.exception.as_deref(), steps.len()), (Some("java.lang.VerifyError"), 0));
}

#[test]
fn no_step_is_lost_however_the_program_ends() {
    for (argument, status, last) in
        [("exit", 20, "invokestatic"), ("halt", 20, "invokevirtual"), ("throw", 1, "athrow")]
    {
        let (recording, steps) = record(&chosen(argument));
        assert!(steps.len() > 100_000);
        assert_eq!((recording.outcome.status, steps.last().unwrap().get().op), (Some(status), Some(last)));
        assert_eq!(recording.outcome.exception.as_deref(), (status == 1).then_some("java.lang.IllegalStateException"));
    }
}

#[test]
fn an_endless_program_gives_a_whole_trace() {
    let mut endless = chosen("loop");
    endless.options.max_steps = Some(50_000);
    let (recording, steps) = record(&endless);
    assert_eq!((recording.outcome.ending, steps.len()), (Ending::Budget, 50_000));
    let limits = Limits { time: Duration::from_secs(1), ..Limits::default() };
    assert_eq!(
        record_on(&SET_UP.2, &chosen("sleep"), Options { limits, ..Options::default() }).0.outcome.ending,
        Ending::Timeout
    );
}

#[test]
fn the_program_behaves_as_it_would_unrecorded() {
    let unrecorded = java(&SET_UP.0, "").run(chosen("null").on_disk().unwrap().program.java_args(), Limits::default());
    let message = record(&chosen("null")).0.outcome.stdout.unwrap();
    assert!(
        message.ends_with(".next\" is null") && message.as_bytes() == unrecorded.unwrap().stdout.bytes,
        "{message}"
    );
    let mut small_heap = chosen("garbage");
    small_heap.options.max_heap = Some(32 << 20);
    assert_eq!(record(&small_heap).0.outcome.status, Some(0));
    assert_eq!(record(&chosen("overflow")).0.outcome.status, Some(0));
}

/// Replays the racing reads and writes in the order of their lines. A thread that the system sets aside for long loses
/// its turn, so a few reads may be out of place.
#[test]
fn racing_accesses_are_in_the_order_in_which_they_happened() {
    let (_, steps) = record(&chosen("race"));
    let (mut shared, mut read, mut misplaced) = (Value::Int(0), [None; 5], 0);
    for step in steps.iter().map(StepBuf::get).filter(|step| step.method == Some("Program.add()V")) {
        let (due, top) = (&mut read[step.thread.unwrap() as usize], step.stack.unwrap().last().copied());
        misplaced += usize::from(due.take().is_some_and(|value| Some(value) != top));
        match step.op.unwrap() {
            "getstatic" => *due = Some(shared),
            "putstatic" => shared = top.unwrap(),
            _ => {}
        }
    }
    assert_eq!(steps.iter().filter_map(|step| step.get().thread).max(), Some(4));
    assert!(misplaced <= 1, "{misplaced}");
}

#[test]
fn a_jar_is_recorded_with_the_jars_that_it_names() {
    let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
    let jar = |name: &str, manifest: String, classes: Vec<(String, Vec<u8>)>| {
        let mut jar = zip::ZipWriter::new(std::fs::File::create(folder.path().join(name)).unwrap());
        let classes = classes.into_iter().map(|(name, bytes)| (name + ".class", bytes));
        for (name, bytes) in classes.chain([("META-INF/MANIFEST.MF".into(), manifest.into())]) {
            jar.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            jar.write_all(&bytes).unwrap();
        }
        jar.finish().unwrap();
        folder.path().join(name).to_string_lossy().into_owned()
    };
    let library = jar("lib.jar", String::new(), SET_UP.1.classes.clone().into_iter().collect()).replace(' ', "%20");
    let main = assembled("", "iconst_1\ninvokestatic Program/count(I)I\nreturn").classes.into_iter().collect();
    let app = jar("app.jar", format!("Main-Class: Main\nClass-Path: {library}\n"), main);
    let (recording, steps) = record(&ProgramArgs::new(["-jar", &app]).unwrap().load().unwrap().1);
    assert_eq!(
        (recording.header.main.unwrap(), recording.header.classes.unwrap()),
        ("Main".into(), vec!["Main".into(), "Program".into()])
    );
    assert_eq!(steps[2].get().method, Some("Program.count(I)I"));
}

#[test]
fn a_vm_with_less_gets_the_plain_logger() {
    let picky = java(&SET_UP.0, r#"/bin/sh -c 'case "$*" in *-Xboot*) exit 1;; esac; exec "$@"' picky"#);
    let program = assembled("", VALUES);
    let (_, steps) = record_on(&Recorder::new(&picky, Limits::default()).unwrap(), &program, Options::default());
    assert_eq!((listing(&steps), steps[0].get().thread), (listing(&record(&program).1), None));
    let error = Recorder::new(&"true".parse().unwrap(), Limits::default()).unwrap_err().to_string();
    let (cause, suggestion) = error.split_once('\n').unwrap();
    assert_eq!(cause, "`true` cannot run the logger that recording needs: it exited with status 0");
    assert!(suggestion.contains("JVMSPEC_TRACE"), "{suggestion}");
}
