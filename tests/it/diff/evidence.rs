//! A difference is excused only on evidence, and status 0 means that everything was checked.

use super::freedoms::run_with;
use super::*;
use crate::jvmspec;
use jvmspec::conformance;
use jvmspec::diff::{Expectation, Verdict, Witness, report};
use jvmspec::vm::{Exit, Run};
use quickcheck::{Gen, QuickCheck};
use std::fs;

static EVIDENCE: LazyLock<Program> = LazyLock::new(|| compiled("Evidence.java"));

fn evidence(which: &str) -> Program {
    Program { args: which.split(' ').map(str::to_owned).collect(), ..EVIDENCE.clone() }
}

/// The JDK's VM behind a script, in which `"$@"` runs it.
fn wrapped(script: &str, flags: &str) -> String {
    format!("bash -c {} bash {}", shell_words::quote(&format!("set -o pipefail; {script}")), java(flags))
}

fn briefly_traced(commands: impl IntoIterator<Item = String>) -> Differ {
    let vms = commands.into_iter().map(|it| it.parse().unwrap()).collect();
    Differ::new(BOOTS.jdk.clone(), vms, Settings { trace_steps: 1000, ..Settings::default() })
}

fn verdicts(differ: &Differ, which: &str) -> (Vec<Verdict>, String) {
    let found = differ.judge(&Case::new(which, evidence(which))).unwrap();
    (found.iter().map(|it| it.verdict).collect(), found.iter().map(|it| report::text(it, true)).collect())
}

#[test]
fn a_freedom_excuses_only_what_was_computed_from_it() {
    let differ = briefly_traced([java(""), wrapped(r#""$@" | sed 's/sum 42/sum 43/'"#, "")]);
    for which in ["long", "timed", "lambda", "object", "set", "property", "random"] {
        let (found, text) = verdicts(&differ, which);
        assert!(found[0].is_pass() && found[1] == Verdict::Violates, "{text}");
    }
}

#[test]
fn collection_and_finalization_are_freedoms() {
    let differ = differ([java(""), java("-XX:+DisableExplicitGC")]);
    let (found, text) = verdicts(&differ, "weak");
    assert_eq!(found, [Verdict::Agrees, Verdict::Permitted], "{text}");
    let (found, text) = verdicts(&differ, "finalizer");
    assert!(!found[0].is_failure() && found[1].is_pass(), "{text}");
}

#[test]
fn one_runs_writes_do_not_reach_the_next() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    ["log", "old/inner"].into_iter().for_each(|file| fs::write(folder.path().join(file), "text").unwrap());
    let differ = differ([java(""), java("-Xint"), wrapped(r#""$@" | sed s/more/less/"#, "")]);
    let (found, text) = verdicts(&differ, &format!("files {}", folder.path().display()));
    assert_eq!(found, [Verdict::Agrees, Verdict::Agrees, Verdict::Violates], "{text}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(["log", "old/inner"].map(|file| fs::read_to_string(folder.path().join(file)).unwrap()), ["text"; 2]);
}

#[test]
fn an_uncaught_exception_is_recognized_in_any_wording() {
    let reworded = r#"{ "$@" 2>&1 >&3 | sed 's/Exception in thread "main" /Error: /; y/./\//' >&2; } 3>&1 || exit 255"#;
    let settings = Settings { always_trace: true, ..Settings::default() };
    let differ = Differ::new(BOOTS.jdk.clone(), vec![wrapped(reworded, "").parse().unwrap()], settings);
    for which in ["throws", "divides"] {
        let (found, text) = verdicts(&differ, which);
        assert_eq!(found, [Verdict::Agrees], "{text}");
    }
    let ending = |which: &str, status, stdout: &str, stderr: &str| {
        let output = |text: &str| jvmspec::vm::Output { bytes: text.into(), cut: false };
        let (stdout, stderr) = (output(&format!("sum 42\n{stdout}")), output(stderr));
        let run = Run { exit: Exit::Status(status), stdout, stderr, time: Default::default() };
        differ.expect(&evidence(which)).unwrap().read(&run).to_string()
    };
    let divides = "ends with an uncaught java.lang.ArithmeticException";
    assert_eq!(ending("divides", 2, "", "fatal: ArithmeticException (division)"), divides);
    assert_eq!(ending("divides", 1, "uncaught java/lang/ArithmeticException\n", ""), divides);
    let wrong = ending("divides", 1, "", "java.lang.InternalError\ncaused by java.lang.ArithmeticException");
    assert_eq!(wrong, "ends with an uncaught java.lang.InternalError");
    assert_eq!(ending("divides", 101, "", "thread 'main' panicked at a.rs: java.lang.ArithmeticException"), "crashes");
    assert_eq!(ending("divides", 134, "", "Exception in thread \"main\" java.lang.ArithmeticException"), "crashes");
    assert_eq!(ending("exits", 1, "", "Evidence$Boom\n\tat Evidence.main"), "exits with status 1");
}

/// No case is excused on a VM that does nothing, fails or crashes, with its header or without.
#[test]
fn a_vm_that_does_nothing_is_excused_in_no_case() {
    let (idle, differ) = (differ(["true".into()]), differ(["false".into()]));
    let nothing = conformance::Outcome { stdout: String::new(), ending: conformance::Ending::Exit(0) };
    let is_disputed = |case: &conformance::Case| case.header.remark.is_some() || case.name.starts_with("threads/");
    for case in conformance::cases().unwrap().into_iter().filter(is_disputed) {
        let bare = Case::new(&case.name, case.program(Default::default()));
        let (headed, expectation) =
            (Case { header: Some(case.header), ..bare.clone() }, differ.expect(&bare.program).unwrap());
        // Where a right VM may print nothing too, only a second class tells the two apart.
        let is_listed = headed.header.as_ref().is_some_and(|header| header.standing(&nothing).is_some());
        for case in [&headed, &bare].into_iter().filter(|_| is_listed) {
            assert!(idle.judge(case).unwrap_err().to_string().contains("does not start"), "{}", case.name);
        }
        for exit in [Exit::Status(0), Exit::Status(1), Exit::Signal(11)].into_iter().skip(usize::from(is_listed)) {
            let run = Run { exit, stdout: Default::default(), stderr: Default::default(), time: Default::default() };
            for found in [&headed, &bare].map(|case| differ.compare(case, &expectation, 0, &run)) {
                assert!(found.witness.is_none() && !found.verdict.is_pass(), "{}", report::text(&found, false));
            }
        }
    }
}

/// Changes one thing in a right run: a character of what the JVMS fixes, a line, or the ending.
fn changed(run: &Run, fixed_from: usize, (kind, place, byte): (u8, usize, u8)) -> Run {
    let (mut run, letter) = (run.clone(), b"0123456789xE -\n"[usize::from(byte) % 15]);
    let (text, uncaught) = (&mut run.stdout.bytes, b"Exception in thread \"main\" java.lang.IllegalStateException\n");
    let at = fixed_from + place % (text.len() - fixed_from).max(1);
    match kind % 7 {
        0 if at < text.len() => text[at] = if text[at] == letter { b'?' } else { letter },
        1 if at < text.len() => _ = text.remove(at),
        2 if at < text.len() => text.truncate(at),
        3 => run.exit = Exit::Signal(i32::from(byte % 15 + 1)),
        4 => (run.exit, run.stderr.bytes) = (Exit::Status(1), uncaught.into()),
        5 if run.exit == Exit::Status(0) => run.exit = Exit::Status(i32::from(byte.max(1))),
        _ => text.insert((at + 1).min(text.len()), letter),
    }
    run
}

#[test]
fn no_change_to_what_the_jvms_fixes_passes() {
    static JUDGE: LazyLock<Differ> = LazyLock::new(|| differ(["false".into()]));
    static RIGHT: LazyLock<Vec<(Case, Expectation, Run, usize)>> = LazyLock::new(|| {
        let on_vm = differ([java("")]);
        let own = ["plain", "timed", "lambda", "object", "set", "property", "message", "weak", "throws", "exits"].map(
            |which| {
                let run = on_vm.run(&evidence(which), 0).unwrap();
                let fixed_from = run.stdout.bytes.len() - "sum 42\n".len();
                (Case::new(which, evidence(which)), run, fixed_from)
            },
        );
        let listed =
            conformance::cases().unwrap().into_iter().filter(|it| it.header.alternatives.is_empty()).step_by(40);
        let listed = listed.flat_map(|case| {
            let (bare, run) =
                (Case::new(&case.name, case.program(Default::default())), run_with(&case.header.expected));
            [(Case { header: Some(case.header), ..bare.clone() }, run.clone(), 0), (bare, run, 0)]
        });
        let cases = [own.clone(), own.clone(), own].concat().into_iter().chain(listed);
        cases.map(|(case, run, from)| (case.clone(), JUDGE.expect(&case.program).unwrap(), run, from)).collect()
    });
    fn holds(which: usize, change: (u8, usize, u8)) -> bool {
        let (case, expectation, run, fixed_from) = &RIGHT[which % RIGHT.len()];
        let found = JUDGE.compare(case, expectation, 0, &changed(run, *fixed_from, change));
        assert!(!found.verdict.is_pass() && found.witness.is_none(), "{}", report::text(&found, false));
        true
    }
    for (case, expectation, run, _) in RIGHT.iter() {
        let found = JUDGE.compare(case, expectation, 0, run);
        assert!(found.verdict.is_pass(), "{}", report::text(&found, false));
        assert!(case.name != "lambda" || found.witness == Some(Witness::OpenValue));
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(300).quickcheck(holds as fn(_, _) -> bool);
}

#[test]
fn what_was_not_checked_ends_with_status_2() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let diff = |vm: &str, more: &[&str]| jvmspec(folder.path(), &[&["diff", "--vm", vm], more].concat());
    write("Exits.j", source("iconst_1\ninvokestatic java/lang/System/exit(I)V\nreturn", ""));
    for vm in [&*java("-Xbad"), &java("-Xmx1k"), "true", "false"] {
        let (status, text) = diff(vm, &["Exits.j"]);
        assert!(status == 2 && text.contains("does not start"), "{text}");
    }
    assert_eq!(diff(&java(""), &["Exits.j"]).0, 0);
    assert_eq!(diff(&java(""), &["--max-steps", "10", "Exits.j"]).0, 2);

    write("Needs.j", source("invokestatic Library/m()V\nreturn", ""));
    let (status, text) = diff(&java(""), &["Needs.j"]);
    assert!(status == 2 && text.contains("for lack of the class Library"), "{text}");
    let mut library = assembled("return", ".class public Library\n.method public static m()V\nreturn\n.end method");
    library.classes.remove("Main");
    library.write_classes(&folder.path().join("lib")).unwrap();
    assert_eq!(diff(&java(""), &["-cp", "lib", "Needs.j"]).0, 0);
    assert_eq!(diff(&java(""), &["-cp", "nowhere", "Needs.j"]).0, 2);
}

#[test]
fn a_vm_that_passes_its_limit_on_memory_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Empty.j"), source("return", "")).unwrap();
    let greedy = "sh -c '(head -c 200000000 /dev/zero; sleep 50) | tail'";
    let (status, text) = jvmspec(folder.path(), &["diff", "--vm", greedy, "--memory", "30m", "Empty.j"]);
    assert!(status == 1 && text.contains("the limit on memory"), "{text}");
}

#[test]
fn settings_mean_the_same_on_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let body = r#"System.out.println(String.format("%,.2f \u00e9", 1234.5));
        String.class.getDeclaredField("value").setAccessible(true);
        java.nio.file.Files.createFile(java.nio.file.Path.of("made"));"#;
    let text = format!("public class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}");
    fs::write(folder.path().join("Main.java"), text).unwrap();
    let (_, program) = ProgramArgs::new([folder.path().join("Main.java").to_str().unwrap()]).unwrap().load().unwrap();
    let manifest = b"Main-Class: Main\nAdd-Opens: java.base/java.lang\n";
    let jar = crate::jar(&[("META-INF/MANIFEST.MF", manifest), ("Main.class", &program.classes["Main"])]);
    fs::write(folder.path().join("app.jar"), jar).unwrap();
    let (plain, german) = (java(""), java("-Duser.language=de"));
    for (vm, name, value) in
        [(&plain, "LANG", "xx_YY.UTF-8"), (&plain, "JAVA_TOOL_OPTIONS", "-Duser.language=de"), (&german, "LANG", "C")]
    {
        let record = ["trace", "--vm", vm, "-o", "run.jsonl", "-jar", "app.jar"];
        for args in [&["diff", "--vm", vm, "app.jar"][..], &record, &["check", "run.jsonl"]] {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_jvmspec"));
            let output =
                command.args(args).env_remove("LC_ALL").env(name, value).current_dir(&folder).output().unwrap();
            let text = String::from_utf8_lossy(&output.stdout);
            assert!(
                output.status.success() && (text.contains("agree") || args == record),
                "{name} {args:?}: {output:?}"
            );
        }
    }
}
