//! `jvmspec equiv`, and `explain --smt`.

use crate::{jar, jvmspec};
use jvmspec::jdk::Jdk;
use jvmspec_proofs::{Answer, Solver};
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("a é").tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn tool(folder: &Path, name: &str, args: &[&str]) -> String {
    let output = Command::new(Jdk::locate(None).unwrap().tool(name)).args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_method_gets_its_verdict_and_hotspot_confirms_the_differences() {
    let folder = folder(&[]);
    let at = folder.path();
    for (version, source) in [("old", include_str!("Before.java")), ("new", include_str!("After.java"))] {
        std::fs::write(at.join("Before.java"), source.replace("After", "Before")).unwrap();
        tool(at, "javac", &["-d", version, "Before.java"]);
    }
    let (status, report) =
        jvmspec(at, &["equiv", "--json", "--timeout", "60", "--witness", "Witness.java", "old", "new"]);
    assert_eq!(status, 1, "{report}");
    tool(at, "javac", &["-d", "witness", "Witness.java"]);
    let runs = ["witness:old", "witness:new"].map(|path| tool(at, "java", &["-cp", path, "Witness"]));
    let lines = Vec::from_iter(report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(lines.len(), 51);
    for line in lines {
        let Some(method) = line["method"].as_str() else {
            assert_eq!((&line["member"], &line["visible"]), (&"Before.square(I)I".into(), &false.into()));
            continue;
        };
        let (name, verdict) = (method["Before.".len()..].split('(').next().unwrap(), line["verdict"].as_str().unwrap());
        match name {
            _ if name.starts_with("unequal") => assert!(matches!(verdict, "differs" | "unknown"), "{line}"),
            _ if name.starts_with(['<', 'l']) => assert_eq!(verdict, "same", "{line}"),
            _ => assert!(name.starts_with(verdict), "{line}"),
        }
        // A program cannot show a lock, or a write that another follows.
        if verdict == "differs" && !matches!(name, "differsLock" | "differsVolatile" | "differsIdentity") {
            let [old, new] = runs
                .each_ref()
                .map(|run| run.split(&format!("Before.{name}\n")).nth(1).unwrap().split("\nBefore.").next());
            assert_ne!(old, new, "{line}");
        }
    }
}

/// A class whose `main` prints what `neg` makes of 2, 1 and 0.
fn negating(class: &str, neg: &str, body: &str) -> String {
    let print = |x| {
        format!(
            "getstatic java/lang/System/out Ljava/io/PrintStream;\nldc2_w {x}.0\ninvokestatic {class}/{neg}(D)D\ninvokevirtual java/io/PrintStream/println(D)V\n"
        )
    };
    format!(
        ".class public {class}\n.method static {neg}(D)D\n{body}\ndreturn\n.end method\n\
         .method public static main([Ljava/lang/String;)V\n{}return\n.end method\n",
        [2, 1, 0].map(print).concat()
    )
}

#[test]
fn a_handle_to_a_private_method_is_the_same_by_either_kind() {
    let class = |kind: &str, access: &str| {
        format!(
            ".bytecode 61.0\n.class public A\n.method {access} m()V\nreturn\n.end method\n\
             .method static handle()Ljava/lang/Object;\nldc methodhandle {kind} A/m()V\nareturn\n.end method\n"
        )
    };
    for (access, is_same) in [("private", true), ("public", false)] {
        let folder = folder(&[("Old.j", &class("invokevirtual", access)), ("New.j", &class("invokespecial", access))]);
        assert_eq!(jvmspec(folder.path(), &["equiv", "Old.j", "New.j"]).0 == 0, is_same, "{access}");
    }
}

const NEGATE: &str = "dload_0\ndneg";
const SUBTRACT: &str = "dconst_0\ndload_0\ndsub";

#[test]
fn subtracting_from_zero_is_not_negating() {
    let folder = folder(&[("Old.j", &negating("Old", "neg", NEGATE)), ("New.j", &negating("New", "neg", SUBTRACT))]);
    let (status, report) = jvmspec(folder.path(), &["equiv", "--solver", "none", "Old.j", "New.j"]);
    assert_eq!(status, 1);
    assert!(
        report.contains("differs Old.neg(D)D\n  inputs: 0.0\n  before: returns -0.0\n  after:  returns 0.0\n"),
        "{report}"
    );
    assert!(report.contains("there is no solver"), "{report}");
    let run = jvmspec(folder.path(), &["equiv", "Old.j", "New.j", "--run", "Old", "-x"]);
    assert_eq!(run, (1, "The first differing result: Old.neg(0.0) returns -0.0 before and 0.0 after.\n".into()));
}

#[test]
fn a_mapping_pairs_the_names_of_an_obfuscated_jar() {
    let mapping = "\u{feff}# R8\r\np.Main -> a:\r\n    1:1:int p.Other.inlined():7:7 -> b\r\n    1:1:double neg(double):3 -> b\r\n";
    let folder = folder(&[("Main.j", &negating("p/Main", "neg", NEGATE)), ("map", mapping), ("bad", "p.Main a")]);
    let copy = jvmspec::asm::assemble("a.j", negating("a", "b", "dload_0\nldc2_w -1.0\ndmul"), &()).unwrap();
    std::fs::write(folder.path().join("a.jar"), jar(&[("a.class", &copy[0].1)])).unwrap();
    let equiv = |more: &[&str]| jvmspec(folder.path(), &[&["equiv", "Main.j", "a.jar"], more].concat());
    assert_eq!(
        equiv(&["--mapping", "map"]),
        (0, "proved  p/Main.neg(D)D\n1 same, 1 proved, 0 differs, 0 unknown\n".into())
    );
    assert_eq!(equiv(&["--mapping", "map", "--run", "p.Main"]).0, 0);
    let (status, report) = equiv(&[]);
    assert!(status == 1 && report.contains("removed p/Main: only BEFORE has it\nadded   a: only AFTER"), "{report}");
    let (status, report) = equiv(&["--mapping", "bad"]);
    assert!(status == 2 && report.contains("cannot read bad: line 1"), "{report}");
    assert_eq!(equiv(&["--mapping", "map", "--solver", "false"]).0, 2);
}

#[test]
fn the_same_code_is_not_the_same_if_it_no_longer_links() {
    let class =
        |more: &str| format!(".class C\n.method static f()I\n{more}\ninvokestatic C/g()I\nireturn\n.end method\n");
    let helper = ".method private static g()I\niconst_1\nireturn\n.end method\n";
    let files =
        [class("") + helper, class(""), class(".limit stack 0") + helper, class("invokestatic Gone/h()V") + helper];
    let folder = folder(&[("0.j", &files[0]), ("1.j", &files[1]), ("2.j", &files[2]), ("3.j", &files[3])]);
    for (before, after, status, says) in [
        ("0.j", "0.j", 0, "2 same"),
        ("0.j", "1.j", 1, "throws java.lang.NoSuchMethodError"),
        ("0.j", "2.j", 1, "java.lang.VerifyError"),
        ("0.j", "3.j", 2, "NoClassDefFoundError: Gone"),
    ] {
        let result = jvmspec(folder.path(), &["equiv", before, after]);
        assert!(result.0 == status && result.1.contains(says), "{after}: {result:?}");
    }
}

#[test]
fn a_rule_is_a_script_that_a_solver_takes() {
    let mut solver = Solver::start(None).unwrap();
    for (name, claim) in [
        ("idiv", "(=> (and (= v0 #x80000000) (= v1 #xffffffff)) (and (not raises-ArithmeticException) (= result v0)))"),
        ("0x8b", "(=> (fp.isNaN v0) (= result #x00000000))"),
        ("getfield", "(= raises-NullPointerException (= v0 #x00000000))"),
    ] {
        let (status, script) = jvmspec(Path::new("."), &["explain", "--smt", name]);
        let script = format!("{}(assert (not {claim}))", script.replace("(set-logic ALL)", ""));
        assert_eq!(
            (status, solver.ask(&script, &[], Duration::from_secs(60)).unwrap()),
            (0, Answer::Impossible),
            "{script}"
        );
    }
    assert_eq!(jvmspec(Path::new("."), &["explain", "--smt", "5.4.6"]).0, 2);
}
