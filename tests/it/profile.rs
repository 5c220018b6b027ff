//! Profiles, levels and editions, and VMs that have little.

#[path = "../../examples/toy/class_file.rs"]
mod class_file;
#[path = "../../examples/toy/interpreter.rs"]
mod interpreter;

use crate::diff::java;
use crate::jvmspec;
use interpreter::Toy;
use jvmspec::conformance;
use jvmspec::diff::{Differ, Settings, Source, Verdict, not_applicable};
use jvmspec::fuzz::{self, Corpus, Family, Generator, Harness, Mode, NEWEST_VERSION, Oracle};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Program;
use jvmspec::profile::{Needs, Overrides, Profile, common_needs};
use jvmspec::subject::{self, Ending, Job, Subject};
use jvmspec::trace::format;
use jvmspec::trace::record::Recorder;
use jvmspec::vm::{Exit, Launcher, Limits};
use serde_json::Value;
use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

fn needs_of(name: &str) -> Needs {
    Needs::of_case(conformance::cases().unwrap().iter().find(|case| case.name == name).unwrap()).unwrap()
}

fn names(needs: &Needs) -> Vec<String> {
    needs.0.iter().map(ToString::to_string).collect()
}

/// A subject that is a closure.
struct Scripted<F>(F);

impl<F: Fn(&mut Job) -> Result<Ending, Box<dyn Error>> + Send + Sync + 'static> Subject for Scripted<F> {
    fn run(&self, job: &mut Job) -> Result<Ending, Box<dyn Error>> {
        self.0(job)
    }
}

#[test]
fn a_case_needs_what_its_run_uses() {
    let opcodes = ["iconst_1", "iconst_2", "iconst_3", "ldc", "iload_0", "iadd", "return", "invokestatic"];
    let mut wanted = [&["version 52", "iconst_m1"][..], &opcodes].concat();
    wanted.push("java/io/PrintStream/println(I)V");
    assert_eq!(names(&needs_of("arithmetic/iadd")), wanted);
    let levels =
        [("arithmetic/iadd", 1), ("arithmetic/ddiv", 2), ("arithmetic/idiv_by_zero", 5), ("loading/constraint_met", 7)];
    assert_eq!(levels.map(|(name, _)| (name, needs_of(name).level())), levels);
    assert!(names(&needs_of("verification/array_as_other_interface")).contains(&"verifier".into()));
    assert!(names(&needs_of("loading/constraint_met")).contains(&"java/io/InputStream/read()I".into()));
}

#[test]
fn every_case_applies_to_the_vm_of_the_jdk() {
    let (status, text) = jvmspec(Path::new("."), &["profile", "--vm", &java(""), "--json"]);
    let profile: Overrides = serde_json::from_str(&text).expect(&text);
    assert_eq!((status, profile.lacks), (0, vec![]));
    assert_eq!(profile.versions, Some((45, 44 + Jdk::locate(None).unwrap().feature)));
}

#[test]
fn a_missing_verifier_is_no_pass_unless_a_file_owns_up_to_it() {
    let (folder, vm) =
        (tempfile::tempdir().unwrap(), java("-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"));
    let diff = |more: &[&str]| {
        let only = ["--only", "verification/array_as_other_interface", "--only", "arithmetic/iadd"];
        jvmspec(folder.path(), &[&["diff", "--vm", &vm], &only[..], more].concat())
    };
    let (status, text) = diff(&[]);
    assert!(status == 2 && text.contains("1 not applicable, for want of verifier (1)"), "{text}");
    assert!(
        text.trim_end().lines().last().unwrap().starts_with("Next to implement: verifier, which would open 1 case")
    );

    let with_file = |text: &str| {
        std::fs::write(folder.path().join("vm.json"), text).unwrap();
        diff(&["--profile", "vm.json", "--json"])
    };
    let (status, text) = with_file("\u{feff}{\"lacks\": [\"verifier\"]}\r\n");
    let lines: Vec<Value> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let left_out = lines.iter().find(|line| line["verdict"] == "not-applicable").expect(&text);
    assert_eq!((status, &left_out["lacks"][0]), (0, &"verifier".into()));
    assert_eq!(with_file(r#"{"has": ["verifier"]}"#).0, 1);
    let (status, text) = with_file(r#"{"lacks": ["verifer"]}"#);
    assert!(status == 2 && text.contains("vm.json") && text.contains("verifer"), "{text}");
}

#[test]
fn a_vm_that_cannot_print_is_excused_from_nothing() {
    for command in ["true", "false", "echo 3 3"] {
        let profile =
            Profile::probe(&command.parse().unwrap(), &common_needs(), &Overrides::default(), Limits::default());
        assert_eq!(profile.unwrap(), Profile::default());
    }
}

#[test]
fn a_vm_is_judged_by_its_edition() {
    let verdict = |edition, error: &'static str| {
        let vm = Launcher::of_subject(Scripted(move |job: &mut Job| match job.class("Subject") {
            Some(_) => Ok(Ending::Uncaught(format!("java.lang.{error}"))),
            None => Toy::default().run(job),
        }));
        let mut differ = Differ::new(Jdk::locate(None).unwrap(), vec![vm], Settings::default());
        let sources = Source::suite(&["loading/superclass_is_final".into()]).unwrap();
        differ
            .probe(&sources, &Overrides { edition: Some(edition), has: vec!["all".into()], ..Overrides::default() })
            .unwrap();
        differ.judge(&sources[0].load(differ.jdk()).unwrap()).unwrap()[0].verdict
    };
    let errors = ["VerifyError", "IncompatibleClassChangeError"];
    assert_eq!(errors.map(|error| verdict(11, error)), [Verdict::Agrees, Verdict::Violates]);
    assert_eq!(errors.map(|error| verdict(17, error)), [Verdict::Violates, Verdict::Agrees]);
    assert_eq!(verdict(7, errors[0]), Verdict::NotApplicable);
}

#[test]
fn a_toy_with_no_library_is_told_its_bug_and_what_comes_next() {
    let tested = subject::test(Toy { has_bug: true }, &["arithmetic/", "control/"]).unwrap();
    let failures: Vec<_> = tested.failures().collect();
    assert!(!failures.is_empty() && !tested.has_passed(), "{tested}");
    for failure in failures {
        let culprit = failure.difference.as_ref().and_then(|difference| difference.culprit.as_ref());
        assert!(failure.clause.as_deref() == Some("JVMS §6.5.iushr") && culprit.is_some(), "{tested}");
    }
    let next = not_applicable(&tested.findings).next().unwrap();
    assert!(next.level == 1 && next.opens > 0 && tested.to_string().lines().count() < 200, "{tested}");
}

#[test]
fn a_subject_that_panics_or_hangs_is_reported() {
    let run =
        |vm: Launcher| vm.run(["Main"], Limits { time: Duration::from_millis(500), ..Limits::default() }).unwrap();
    let panicked = run(Launcher::of_subject(Scripted(|_: &mut Job| panic!("no heap"))));
    assert!(panicked.exit == Exit::Status(101) && panicked.stderr.bytes.ends_with(b"no heap\n"), "{panicked:?}");
    let endless = |job: &mut Job| loop {
        writeln!(job.stdout, "again")?;
        std::thread::sleep(Duration::from_millis(50));
    };
    assert_eq!(run(Launcher::of_subject(Scripted(endless))).exit, Exit::TimedOut);
}

#[test]
fn a_vms_own_steps_are_filtered_limited_and_checked() {
    let record = |script: &str| {
        let vm: Launcher = format!("sh -c '{script} > \"$JVMSPEC_TRACE\"'").parse().unwrap();
        let classes = jvmspec::asm::assemble("Main.j", ".class Main", &()).unwrap();
        let mut program = Program::from_classes(Default::default(), "Main", classes);
        program.options.max_steps = Some(100);
        let recorder = Recorder::new(&vm, Limits::default()).unwrap();
        let recording = recorder.record(&Jdk::locate(None).unwrap(), &program, Default::default(), std::io::sink());
        recording.map(|it| (it.steps, it.outcome.ending)).map_err(|error| error.to_string())
    };
    let (own, library) = (r#""{\"method\":\"Main.f()V\"}""#, r#""{\"method\":\"java/lang/Object.f()V\"}""#);
    assert_eq!(record(&format!("printf \"%s\\n\" {own} {library} {own}")), Ok((2, format::Ending::Exit)));
    assert_eq!(record(&format!("yes {own} | head -100000")), Ok((100, format::Ending::Budget)));
    let error = record(&format!("printf \"%s\\n\" {own} pc=3 {own}")).unwrap_err();
    assert!(error.starts_with("in the steps that the VM wrote, line 2: malformed"), "{error}");
}

fn fuzzer(families: &[Family], profile: Profile) -> fuzz::Source {
    let jdk = Jdk::locate(None).unwrap();
    let generator = Generator::new(&jdk, 0, NEWEST_VERSION, Corpus::default()).keeping_to(families, profile);
    fuzz::Source { generator, oracle: Oracle::new(&jdk).unwrap() }
}

#[test]
fn the_toy_is_fuzzed_with_what_it_has() {
    let limit = Duration::from_secs(60);
    let toys = [false, true].map(|has_bug| Launcher::of_subject(Toy { has_bug }));
    let profile = Profile::probe(&toys[0], &Generator::needs(), &Overrides::default(), Limits::default()).unwrap();
    let mut harnesses = toys.map(|toy| Harness::probe(&toy, &Mode::ALL, limit, &|| false).unwrap());
    assert_eq!(harnesses[0].mode(), Mode::Alone);
    let screened = fuzzer(&Family::ALL, profile).screen(0..48, &mut harnesses, &|| false).unwrap();
    let differing: BTreeSet<_> = screened.leads.iter().map(|lead| lead.sort.vm).collect();
    assert_eq!((screened.end, differing), (48, [1].into()));
}

#[test]
fn a_crash_is_not_reduced_to_a_class_that_does_not_verify() {
    let vm = Launcher::of_subject(Scripted(|job: &mut Job| match job.class("c/Main") {
        Some(class) if class.windows(7).any(|it| it == b"compare") => panic!("no such method"),
        Some(_) => Ok(Ending::Exit(0)),
        None => Toy::default().run(job),
    }));
    let source = ".class public c/Main\n.method public static main([Ljava/lang/String;)V\nnop\niconst_1\niconst_2
        invokestatic java/lang/Integer/compare(II)I\npop\nreturn\n.end method";
    let (oracle, jdk) = (fuzzer(&Family::ALL, Profile::default()).oracle, Jdk::locate(None).unwrap());
    let classes = jvmspec::asm::assemble("Main.j", source, &jdk).unwrap().into_iter().collect();
    let case = fuzz::Case { main: "c/Main".into(), classes };
    let mut harness = Harness::probe(&vm, &[Mode::Alone], Duration::from_secs(60), &|| false).unwrap();
    let symptom = fuzz::first_symptom(&case, &oracle, &mut harness, &|| false).unwrap().unwrap();
    let differ = Differ::new(jdk, vec![vm], Settings::default());
    let examiner = fuzz::Examiner { differ: &differ, vm: 0, effort: u64::MAX, fits: &|_, _| true, stop: &|| false };
    let reduced = examiner.reduce_shared(&case, &symptom, &oracle, &mut harness).unwrap();
    assert!(reduced.classes["c/Main"].len() < case.classes["c/Main"].len());
    assert_eq!(oracle.run(&reduced, 100_000, &mut fuzz::Coverage::default()).unwrap().thrown().count(), 0);
}

#[test]
fn no_case_is_generated_for_a_check_that_the_vm_lacks() {
    let errors = |lacks: &[&str]| -> BTreeSet<String> {
        let lacks = lacks.iter().map(|&name| name.into()).collect();
        let (cases, _) = fuzzer(&Family::ALL, Overrides { lacks, ..Overrides::default() }.into()).cases(0..96).unwrap();
        assert!(
            cases
                .iter()
                .flat_map(|case| case.0.case.classes.values())
                .all(|class| class.get(4..8) != Some(&[0, 0, 0, 45]))
        );
        cases.iter().flat_map(|case| case.1.thrown()).map(str::to_owned).collect()
    };
    let (all, fewer) = (errors(&[]), errors(&["verifier", "access-checks"]));
    for error in ["java.lang.VerifyError", "java.lang.IllegalAccessError"] {
        assert!(all.contains(error) && !fewer.contains(error), "{error}");
    }
    assert!(fewer.contains("java.lang.ClassFormatError"));
}

#[test]
fn most_loops_get_compiled_by_the_optimizing_compiler() {
    let (cases, _) = fuzzer(&[Family::Loops], Profile::default()).cases(0..4).unwrap();
    let vm: Launcher =
        format!("{:?} -Xbatch -XX:+PrintCompilation", Jdk::locate(None).unwrap().tool("java")).parse().unwrap();
    let mut compiled = 0;
    for (generated, expected) in cases {
        let run = vm.run(generated.case.program().on_disk().unwrap().program.java_args(), Limits::default()).unwrap();
        let text = String::from_utf8(run.stdout.bytes).unwrap();
        compiled += usize::from(text.lines().any(|line| line.contains(" 4 ") && line.contains("Main::kernel")));
        let numbers = text.lines().filter(|line| line.parse::<i32>().is_ok());
        assert!(numbers.chain([""]).eq(expected.lines.iter().map(|line| &line.text)), "{text}");
    }
    assert!(compiled >= 3, "{compiled} of 4");
}
