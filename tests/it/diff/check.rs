//! Checking traces that have been changed.

use super::*;
use jvmspec::trace::check::{Report, Spot, Standing, check_bytes};
use jvmspec::trace::format::{Problem, ReadError};

const SUM: &str = "new java/lang/Object\ndup\ninvokespecial java/lang/Object/<init>()V\nastore_1\n\
    getstatic java/lang/System/out Ljava/io/PrintStream;\nbipush 20\nbipush 22\niadd\n\
    invokevirtual java/io/PrintStream/println(I)V\nfconst_0\nfconst_0\nfdiv\npop\nreturn";

static PROGRAM: LazyLock<(Program, String)> = LazyLock::new(|| {
    let program = assembled(SUM, "");
    (program.clone(), trace_of(&program))
});

fn check(trace: &str) -> Result<Report, ReadError> {
    check_bytes(&BOOTS.start(&PROGRAM.0).unwrap(), trace.as_bytes())
}

fn changed(from: &str, to: &str) -> Report {
    assert!(PROGRAM.1.contains(from), "{from} is not in {}", PROGRAM.1);
    check(&PROGRAM.1.replace(from, to)).unwrap()
}

#[test]
fn a_wrong_value_names_its_line_instruction_and_rule() {
    let report = changed(",42]", ",43]");
    let difference = report.difference().unwrap();
    assert_eq!(
        (difference.line, difference.standing, &difference.spots[..]),
        (10, Standing::Violation, &[Spot::Stack(1)][..])
    );
    let wanted = "\
stack[1] is 43 on the VM, and 42 on the model
         line  pc  op             stack         locals
         in Main.main([Ljava/lang/String;)V
  both      5   7  astore_1       [@2]          [@1, -]
  both      6   8  getstatic      []            [@1, @2]
  both      7  11  bipush         [@3]          [@1, @2]
  both      8  13  bipush         [@3, 20]      [@1, @2]
  both      9  15  iadd           [@3, 20, 22]  [@1, @2]
  VM       10  16  invokevirtual  [@3, 43]      [@1, @2]
                                       ^^
  model        16  invokevirtual  [@3, 42]      [@1, @2]
                                       ^^
  instruction: `iadd` at pc 15 in Main.main([Ljava/lang/String;)V
  rule: iadd (JVMS §6.5.iadd)
";
    assert_eq!(difference.to_string(), wanted);
}

#[test]
fn every_part_of_a_trace_is_compared() {
    let changes = [
        ("\"pc\":15", "\"pc\":14"),
        ("\"iadd\"", "\"isub\""),
        ("Main.main", "Main.other"),
        ("[\"@3\",20]", "[\"@2\",20]"),
        ("[\"@3\",20]", "[\"@9\",20]"),
        ("[\"@3\",20]", "[\"@3\",20,0]"),
        ("[\"@3\",20]", "[\"@3\",\"20L\"]"),
        ("[\"@1\",\"@2\"]", "[\"@1\",null]"),
        ("\"0.0F\"", "\"-0.0F\""),
        ("\"status\":0", "\"status\":3"),
        ("42\\n", "43\\n"),
    ];
    for (from, to) in changes {
        assert_eq!(changed(from, to).difference().map(|it| it.standing), Some(Standing::Violation), "{to}");
    }
    let lines: Vec<_> = PROGRAM.1.lines().collect();
    for dropped in 1..lines.len() - 1 {
        let report = check(&[&lines[..dropped], &lines[dropped + 1..]].concat().join("\n")).unwrap();
        assert_eq!(report.difference().map(|it| it.line), Some(dropped as u64 + 1));
    }
}

#[test]
fn numbers_of_objects_and_bits_of_nans_are_the_vms_choice() {
    assert!(changed("@2", "@77").agrees());
    let nan = PROGRAM.1.split('"').find(|text| text.starts_with("F#")).unwrap();
    assert_eq!(changed(nan, "F#7fc00123").not_compared, ["the bits of 1 NaN, taken from the trace"]);
}

#[test]
fn a_trace_checks_the_same_however_it_is_saved() {
    let reorder = |line: &str| {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        let pairs: Vec<_> = object.iter().rev().map(|(key, value)| format!("{key:?} : {value}")).collect();
        format!(" {{ {} }}\r\n\r\n", pairs.join(", "))
    };
    let saved = |trace: &str| format!("\u{feff}{}", trace.lines().map(reorder).collect::<String>());
    let report = check(&saved(&PROGRAM.1)).unwrap();
    assert!(report.agrees() && report.steps == 14);
    assert_eq!(check(&saved(&PROGRAM.1.replace(",42]", ",43]"))).unwrap().difference().unwrap().line, 19);
}

#[test]
fn a_vm_may_write_only_the_fields_that_it_has() {
    let steps = [0, 3, 4, 7, 8, 11, 13, 15, 16, 19, 20, 21, 22, 23].map(|pc| format!("{{\"pc\":{pc}}}\n")).concat();
    let report =
        check(&format!("{{\"format\":\"jvmspec-trace\",\"version\":1}}\n{steps}{{\"ending\":\"exit\"}}")).unwrap();
    assert!(report.agrees());
    let wanted = ["the thread of 14 steps", "the stack of 14 steps", "the locals of 14 steps"];
    assert_eq!(report.not_compared, [&wanted[..], &["the standard output, which the trace lacks"]].concat());
}

#[test]
fn a_cut_off_trace_never_passes() {
    let trace = PROGRAM.1.trim_end();
    let ends = trace.match_indices('\n').flat_map(|(at, _)| [at - 5, at, at + 1]).chain([0, trace.len() - 1]);
    for end in ends {
        assert!(matches!(check(&trace[..end]), Err(ReadError { problem: Problem::CutOff, .. })), "at {end}");
    }
}

#[test]
fn a_malformed_line_is_reported_with_its_number() {
    let error = check(&PROGRAM.1.replace(",42]", ",4x2]")).unwrap_err();
    assert!(error.to_string().starts_with("10: malformed line"), "{error}");
}

/// Two threads each enter one monitor. The trace is changed so that the second enters while the first is inside.
#[test]
fn a_monitor_that_does_not_exclude_is_a_violation() {
    let code = "ldc Main\nmonitorenter\nnew Other\ndup\ninvokespecial Other/<init>()V\ninvokevirtual Other/start()V\nnop\nnop\n\
        ldc Main\nmonitorexit\nreturn";
    let other = ".class Other\n.super java/lang/Thread\n\
        .method <init>()V\naload_0\ninvokespecial java/lang/Thread/<init>()V\nreturn\n.end method\n\
        .method public run()V\nldc Main\nmonitorenter\nldc Main\nmonitorexit\nreturn\n.end method";
    let program = assembled(&code.replace("ldc Main", "ldc \"lock\""), &other.replace("ldc Main", "ldc \"lock\""));
    let trace = trace_of(&program);
    let (second, mut lines): (Vec<_>, Vec<_>) = trace.lines().partition(|line| line.contains("\"thread\":2"));
    let inside = lines.iter().position(|line| line.contains("nop")).unwrap() + 1;
    lines.splice(inside..inside, second);
    let report = check_bytes(&BOOTS.start(&program).unwrap(), lines.join("\n").as_bytes()).unwrap();
    let difference = report.difference().unwrap();
    assert_eq!(
        (difference.standing, &*difference.clause),
        (Standing::Violation, "JVMS §6.5.monitorenter"),
        "{difference}"
    );
}

#[test]
fn a_main_class_that_is_refused_has_the_clause_of_its_fault() {
    let (trace, broken) = (trace_of(&assembled("aconst_null\nreturn", "")), assembled("aconst_null\nineg\nreturn", ""));
    let report = check_bytes(&BOOTS.start(&broken).unwrap(), trace.as_bytes()).unwrap();
    let difference = report.difference().unwrap();
    assert!(difference.clause.starts_with("JVMS §4.10"), "{difference}");
}

/// Each trace is that of a VM which runs `first` for the program `second`.
#[test]
fn the_clause_is_that_of_the_rule_and_not_of_the_instruction_that_meets_it() {
    let clause = |code: &str, first: &str, second: &str| {
        let (trace, start) = (trace_of(&assembled(code, first)), BOOTS.start(&assembled(code, second)).unwrap());
        check_bytes(&start, trace.as_bytes()).unwrap().difference().unwrap().clause.clone()
    };
    let other =
        |flags: &str, more: &str| format!(".class {flags} Other\n{more}\n.method static m()V\nreturn\n.end method");
    let (call, plain) = ("invokestatic Other/m()V\nreturn", other("", ""));
    assert_eq!(clause(call, &plain, &other("final abstract", "")), "JVMS §4.1");
    assert_eq!(clause(call, &plain, &other("", ".method static <clinit>()V\nreturn\n.end method")), "JVMS §5.5");
    assert_eq!(clause(call, &plain, &plain.replace("static m", "private static m")), "JVMS §5.4.4");
    let fields = [".field static F I", ".field static F I = 1"].map(|field| other("", field));
    assert_eq!(clause("getstatic Other/F I\nreturn", &fields[0], &fields[1]), "JVMS §4.7.2");
    let heir = |more| other("", &format!(".super Base\n{more}")) + "\n.class Base\n.field static F I = 1";
    let (inherits, hides) = (heir(""), heir(".field static F I = 2"));
    assert_eq!(clause("getstatic Other/F I\nreturn", &inherits, &hides), "JVMS §5.4.3.2");
    let face = heir(".implements Face") + "\n.interface Face\n.field public static final F I = 2";
    assert_eq!(clause("getstatic Other/F I\nreturn", &inherits, &face), "JVMS §5.4.3.2");
    let made = "new Other\ndup\ninvokespecial Other/<init>()V\ninvokevirtual Other/skipped()V\nreturn";
    let constructor = ".method <init>()V\naload_0\ninvokespecial java/lang/Object/<init>()V\nreturn\n.end method";
    let program = assembled(made, &other("", &format!("{constructor}\n.method skipped()V\nreturn\n.end method")));
    let skipping = Vec::from_iter(trace_of(&program).lines().filter(|it| !it.contains("skipped")).map(String::from));
    let report = check_bytes(&BOOTS.start(&program).unwrap(), skipping.join("\n").as_bytes()).unwrap();
    assert_eq!(report.difference().unwrap().clause, "JVMS §5.4.6");
    let (stored, narrow) =
        ("sipush 300\nputstatic Other/F B\ngetstatic Other/F B\nreturn", other("", ".field static F B"));
    let program = assembled(stored, &narrow);
    let report =
        check_bytes(&BOOTS.start(&program).unwrap(), trace_of(&program).replace("[44]", "[300]").as_bytes()).unwrap();
    assert_eq!(report.difference().unwrap().clause, "JVMS §6.5.putstatic or JVMS §6.5.getstatic");
}
