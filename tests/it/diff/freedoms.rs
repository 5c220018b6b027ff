//! What the JVMS leaves open is never a violation, with no header to say so.

use super::*;
use jvmspec::conformance;
use jvmspec::diff::{Verdict, report};
use jvmspec::trace::check::{Standing, check_bytes};
use jvmspec::trace::observe::Freedom;
use rayon::prelude::*;

static OPEN: LazyLock<Program> = LazyLock::new(|| compiled("Open.java"));

fn open(which: &str) -> Program {
    Program { args: vec![which.into()], ..OPEN.clone() }
}

#[test]
fn a_vms_own_choices_are_permitted() {
    let differ = differ([java("-Xmx64m -Xss300k -XX:-ShowCodeDetailsInExceptionMessages")]);
    LazyLock::force(&OPEN);
    for which in ["clock", "random", "hashes", "property", "members", "depth", "heap"] {
        let found = finding(&differ, open(which));
        assert_eq!(found.verdict, Verdict::Permitted, "{which}: {}", report::text(&found, false));
        assert!(found.difference.is_none(), "{which} is not followed: {}", report::text(&found, false));
    }
    let found = finding(&differ, open("message"));
    assert!(found.verdict.is_pass(), "{}", report::text(&found, false));
}

/// The VM's order of threads is another on each run, and not every order can be followed.
#[test]
fn a_vms_order_of_threads_is_no_violation() {
    let differ = differ([java("")]);
    for which in ["race", "pool", "notify"] {
        let found = finding(&differ, open(which));
        assert!(!found.verdict.is_failure(), "{which}: {}", report::text(&found, false));
    }
}

/// The model's own traces always agree. Under another name their order must be searched for, which can fail only where
/// threads race inside the library.
#[test]
fn other_schedules_of_the_model_are_followed() {
    LazyLock::force(&OPEN);
    for seed in 0..3 {
        for which in ["race", "pool", "notify"] {
            let mut program = open(which);
            program.options.seed = Some(seed);
            let (trace, start) = (trace_of(&program), BOOTS.start(&program).unwrap());
            for (trace, must_agree) in [(trace.replacen("\"vm\"", "\"by\"", 1), which != "pool"), (trace, true)] {
                let report = check_bytes(&start, trace.as_bytes()).unwrap();
                let is_doubt = report.difference().is_some_and(|it| matches!(it.standing, Standing::Doubtful(_)));
                let text = report.difference().map(|it| it.to_string()).unwrap_or_default();
                assert!(report.agrees() || (is_doubt && !must_agree), "{which} with seed {seed}: {text}");
            }
        }
    }
}

/// The suite's recordings hold HotSpot's departures, and the replay does not see their headers.
#[test]
fn known_departures_are_recognised_from_what_the_model_did() {
    let departs =
        |case: &conformance::Case| case.header.alternatives.iter().any(|it| it.0 == conformance::Standing::Departure);
    let mut recognised = 0;
    for case in conformance::cases().unwrap().into_iter().filter(departs) {
        let report =
            check_bytes(&BOOTS.start(&case.program(Default::default())).unwrap(), &case.trace().unwrap()).unwrap();
        match report.difference().map(|difference| difference.standing) {
            Some(Standing::Departure(remark)) => {
                assert_eq!(Some(remark), case.header.remark.as_deref(), "{}", case.name);
                recognised += 1;
            }
            standing => assert_ne!(standing, Some(Standing::Violation), "{}", case.name),
        }
    }
    assert!(recognised >= 6, "{recognised}");
}

#[test]
fn a_known_departure_covers_no_more_than_hotspot_does() {
    let differ = differ(["false".into()]);
    let verdict = |named: &str, stdout: &str| {
        let code = format!("iconst_0\nifeq End\naconst_null\ninvokespecial {named}/run()V\nEnd: return");
        let other = format!(".bytecode 49.0\n.class Other\n.method static m()V\n.limit stack 1\n{code}\n.end method");
        let case = Case::new("case", assembled("invokestatic Other/m()V\nreturn", &other));
        let run = run_with(&conformance::Outcome { stdout: stdout.into(), ending: conformance::Ending::Exit(0) });
        differ.compare(&case, &differ.expect(&case.program).unwrap(), 0, &run).verdict
    };
    let verdicts = [("java/lang/Runnable", ""), ("java/lang/Runnable", "more\n"), ("java/lang/Thread", "")];
    let verdicts = verdicts.map(|(named, stdout)| verdict(named, stdout));
    assert_eq!(verdicts, [Verdict::Departure, Verdict::Inconclusive, Verdict::Violates]);
}

/// Each outcome that a header lists must get the same verdict, or at least no violation, without the header.
#[test]
fn listed_outcomes_need_no_header() {
    let differ = differ(["false".into()]);
    let cases = conformance::cases().unwrap().into_iter().filter(|case| !case.header.alternatives.is_empty());
    cases.par_bridge().for_each(|case| {
        let bare = Case::new(&case.name, case.program(Default::default()));
        let expectation = differ.expect(&bare.program).unwrap();
        for (standing, outcome) in case.header.alternatives.iter().filter(|it| it.0 != conformance::Standing::Departure)
        {
            let found = differ.compare(&bare, &expectation, 0, &run_with(outcome));
            assert!(!found.verdict.is_failure(), "{}", report::text(&found, false));
            if *standing == conformance::Standing::Adopted {
                assert_eq!((found.verdict, &found.remark), (Verdict::Departure, &case.header.remark), "{}", case.name);
            }
        }
    });
}

pub fn run_with(outcome: &conformance::Outcome) -> jvmspec::vm::Run {
    let (status, stderr) = match &outcome.ending {
        conformance::Ending::Exit(status) => (*status, String::new()),
        conformance::Ending::Uncaught(class) => (1, format!("Exception in thread \"main\" {class}\n")),
    };
    let output = |text: &str| jvmspec::vm::Output { bytes: text.into(), cut: false };
    let (stdout, stderr) = (output(&outcome.stdout), output(&stderr));
    jvmspec::vm::Run { exit: jvmspec::vm::Exit::Status(status), stdout, stderr, time: Default::default() }
}

#[test]
fn an_error_may_come_early_only_if_the_program_holds_it() {
    let program = assembled("iconst_0\nifeq End\ninvokestatic Missing/m()V\nEnd: return", "");
    let standing = |error: &str| {
        let trace = format!(
            "{{\"format\":\"jvmspec-trace\",\"version\":1}}\n{{\"ending\":\"uncaught\",\"exception\":\"java.lang.{error}\"}}"
        );
        check_bytes(&BOOTS.start(&program).unwrap(), trace.as_bytes()).unwrap().difference().unwrap().standing
    };
    assert_eq!(standing("NoClassDefFoundError"), Standing::Open(Freedom::LinkingTime));
    assert_eq!(standing("VerifyError"), Standing::Violation);
}

#[test]
fn a_small_field_is_in_doubt_only_if_a_constant_does_not_fit() {
    let standing = |constant: i32| {
        let program = assembled("getstatic Main/b B\nreturn", &format!(".field static final b B = int {constant}"));
        let trace = trace_of(&program).replace("[-128]", "[384]");
        check_bytes(&BOOTS.start(&program).unwrap(), trace.as_bytes()).unwrap().difference().unwrap().standing
    };
    assert_eq!(standing(384), Standing::Doubtful(Freedom::WideConstant.into()));
    assert_eq!(standing(-128), Standing::Violation);
}

#[test]
fn our_own_limits_are_inconclusive() {
    let settings = Settings { max_steps: 100_000, trace_steps: 50, ..Settings::default() };
    let differ = Differ::new(BOOTS.jdk.clone(), vec![java("").parse().unwrap()], settings);
    let long = assembled("ldc 1000000\nAgain: iconst_1\nisub\ndup\nifne Again\nreturn", "");
    assert_eq!(finding(&differ, long).verdict, Verdict::Inconclusive);
}
