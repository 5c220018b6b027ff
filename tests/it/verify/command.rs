//! `jvmspec verify` as a user calls it.

use crate::jar;
use jvmspec::asm::assemble;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

const BROKEN: &str = "
.bytecode 49
.source Broken.java
.class public p/Broken
.method static merged(I)I
    .line 10
    iload_0
    ifeq Other
    iconst_1
    istore_1
    goto Join
Other:
    .line 11
    fconst_1
    fstore_1
Join:
    .line 12
    iload_1
    ireturn
.end method
.method static fine()V
    return
.end method
.method static empty()V
    pop
    return
.end method
";

const NEEDS_BASE: &str = "
.class public p/Derived
.super p/Base
.class public p/Base
";

/// The exit status, standard output and standard error.
fn verify(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_jvmspec")).arg("verify").args(args).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn reports(folder: &Path, args: &[&str]) -> (i32, Vec<Value>) {
    let (status, stdout, _) = verify(folder, &[&["--json"], args].concat());
    (status, stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn verdicts(folder: &Path, args: &[&str]) -> (i32, Vec<String>) {
    let (status, reports) = reports(folder, args);
    (status, reports.iter().map(|report| report["verdict"].as_str().unwrap().to_owned()).collect())
}

fn classes(source: &str) -> Vec<Vec<u8>> {
    assemble("Test.j", source, &()).unwrap().into_iter().map(|(_, bytes)| bytes).collect()
}

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn reports_every_failing_method_with_the_origin_of_the_type() {
    let folder = folder_with(&[("any name é", &classes(BROKEN)[0])]);
    let (status, text, _) = verify(folder.path(), &["any name é"]);
    let expected = "\
any name é: VerifyError: wanted int in local 1, but found top
  in p/Broken.merged(I)I at pc 11 (Broken.java:12)
                  ...
  line 10          1: ifeq 9
                   4: iconst_1
                      ^ int comes from here
                   5: istore_1
                      ^ int is stored here
                   6: goto 11
  line 11          9: fconst_1
                      ^ float comes from here
                  10: fstore_1
                      ^ float is stored here
  line 12    >    11: iload_1
                      ^ int and float merge to top here
                  12: ireturn
  frame at 11: locals [int], stack []
  rule: JVMS §4.10.2.2
";
    assert!(text.starts_with(expected), "{text}");
    assert_eq!((status, text.lines().last()), (1, Some("1 class: 0 ok, 0 incomplete, 1 rejected")));

    let report = &reports(folder.path(), &["any name é"]).1[0];
    assert_eq!([&report["file"], &report["class"], &report["verdict"]], ["any name é", "p/Broken", "VerifyError"]);
    let [first, second] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(json!([first["pc"], first["line"], first["found"], first["wanted"]]), json!([11, 12, "top", "int"]));
    assert_eq!(second["method"], "p/Broken.empty()V");
}

#[test]
fn a_missing_class_is_named_and_is_no_rejection() {
    let classes = classes(NEEDS_BASE);
    let folder = folder_with(&[("D.class", &classes[0]), ("lib/p/Base.class", &classes[1])]);
    let (status, reports) = reports(folder.path(), &["D.class"]);
    assert_eq!((status, &reports[0]["verdict"]), (2, &json!("incomplete")));
    assert_eq!(verdicts(folder.path(), &["--allow-incomplete", "D.class"]), (0, vec!["incomplete".into()]));
    assert_eq!(reports[0]["missing"], json!([{"class": "p/Base", "reason": "not found"}]));
    assert_eq!(verdicts(folder.path(), &["-cp", "lib", "D.class"]), (0, vec!["ok".into()]));
    assert_eq!(verdicts(folder.path(), &["D.class", "lib/p/Base.class"]).1, ["ok", "ok"]);
}

#[test]
fn a_class_in_a_folder_or_jar_must_be_where_its_name_says() {
    let classes = classes(NEEDS_BASE);
    let (derived, base) = (&classes[0][..], &classes[1][..]);
    let files = [("Wrong.class", base), ("web/classes/p/Base.class", base), ("web/classes/p/Derived.class", derived)];
    let (tree, archive) = (folder_with(&files), folder_with(&[("a.jar", &jar(&files))]));
    assert_eq!(verdicts(tree.path(), &["."]).1, ["NoClassDefFoundError", "ok", "ok"]);
    assert_eq!(verdicts(archive.path(), &["a.jar"]), verdicts(tree.path(), &["."]));
    let report = &reports(archive.path(), &["a.jar"]).1[1];
    assert_eq!([&report["file"], &report["entry"]], ["a.jar", "web/classes/p/Base.class"]);
}

#[test]
fn in_a_jar_a_class_shares_the_fate_of_its_supertypes_and_the_manifest_counts() {
    let derived = &classes(".class public p/Derived\n.super p/Broken")[0];
    let manifest = b"Class-Path: lib/b.jar\n";
    let a = jar(&[("META-INF/MANIFEST.MF", manifest), ("p/Derived.class", derived)]);
    let b = jar(&[("p/Broken.class", &classes(BROKEN)[0])]);
    let folder = folder_with(&[("a.jar", &a), ("lib/b.jar", &b), ("D.class", derived)]);
    assert_eq!(verdicts(folder.path(), &["a.jar"]), (1, vec!["VerifyError".into()]));
    assert_eq!(verdicts(folder.path(), &["-cp", "a.jar", "D.class"]), (0, vec!["ok".into()]));
}

#[test]
fn archives_within_archives_and_folders_are_judged() {
    let (classes, broken) = (classes(NEEDS_BASE), jar(&[("p/Broken.class", &classes(BROKEN)[0])]));
    let derived = jar(&[("p/Derived.class", &classes[0])]);
    let war = |base: &[u8]| jar(&[("WEB-INF/classes/p/Base.class", base), ("WEB-INF/lib/d.jar", &derived)]);
    let sealed = self::classes(".class public final p/Base").remove(0);
    let ear = jar(&[("a.war", &war(&sealed)), ("b.war", &war(&classes[1]))]);
    let boot = jar(&[("BOOT-INF/lib/b.jar", &broken)]);
    let aar = jar(&[("classes.jar", &broken)]);
    let folder = folder_with(&[("x.ear", &ear), ("boot.jar", &boot), ("x.aar", &aar), ("dist/lib/b.JAR", &broken)]);
    for path in ["boot.jar", "x.aar", "dist"] {
        assert_eq!(verdicts(folder.path(), &[path]), (1, vec!["VerifyError".into()]), "{path}");
    }
    assert_eq!(verdicts(folder.path(), &["x.ear"]).1, ["ok", "IncompatibleClassChangeError", "ok", "ok"]);
    let report = &reports(folder.path(), &["x.ear"]).1[3];
    assert_eq!([&report["file"], &report["entry"]], ["x.ear", "b.war!/WEB-INF/lib/d.jar!/p/Derived.class"]);
}

#[test]
fn what_was_not_checked_is_named_and_is_no_pass() {
    let base = &classes(NEEDS_BASE)[1][..];
    let later = jar(&[("p/Base.class", base), ("META-INF/versions/99/p/Base.class", b"")]);
    let damaged = jar(&[("p/Base.class", base), ("lib/bad.jar", b"PK")]);
    let deep = (0..6).fold(later.clone(), |inner, _| jar(&[("a.jar", &inner)]));
    let zeros = jar(&[("a.jar", &[&vec![0; 40 << 20][..], &later].concat())]);
    let bomb = jar(&[("a.jar", &zeros), ("b.jar", &zeros), ("c.jar", &zeros)]);
    let files: [(_, &[u8]); _] = [
        ("none.jar", &jar(&[])),
        ("later.jar", &later),
        ("d.war", &damaged),
        ("deep.jar", &deep),
        ("bomb.jar", &bomb),
        ("B.class", base),
    ];
    let folder = folder_with(&files);
    for (args, message, allowed) in [
        (&["none.jar"][..], "there are no class files in none.jar", 2),
        (&["later.jar"], "later.jar (META-INF/versions/99): left out", 0),
        (&["-cp", "nowhere.jar", "B.class"], "nowhere.jar is on the class path", 0),
        (&["d.war"], "d.war!/lib/bad.jar is damaged", 2),
        (&["deep.jar"], "lies in over 4 archives", 2),
        (&["bomb.jar"], "unpack to too much", 2),
    ] {
        let (status, _, stderr) = verify(folder.path(), args);
        assert!(status == 2 && stderr.contains(message), "{args:?}: {status}: {stderr}");
        assert_eq!(verify(folder.path(), &[&["--allow-incomplete"], args].concat()).0, allowed, "{args:?}");
    }
    assert_eq!(verify(folder.path(), &["none.jar", "B.class"]).0, 0);
}

#[test]
fn takes_assembler_text() {
    let folder = folder_with(&[("Two.j", NEEDS_BASE.as_bytes()), ("Broken.j", BROKEN.as_bytes())]);
    assert_eq!(verdicts(folder.path(), &["Two.j", "Broken.j"]).1, ["ok", "ok", "VerifyError"]);
}

#[test]
fn an_unreadable_input_is_an_error_and_the_others_are_still_judged() {
    let folder = folder_with(&[("Empty.class", b""), ("bad.jar", b"PK\x03\x04 and no more")]);
    let (status, stdout, stderr) = verify(folder.path(), &["nowhere", "bad.jar", "Empty.class"]);
    assert_eq!(status, 2);
    assert!(stdout.starts_with("Empty.class: ClassFormatError: truncated"), "{stdout}");
    assert!(stderr.contains("cannot read nowhere") && stderr.contains("bad.jar is damaged"), "{stderr}");
}

#[test]
fn accepts_every_class_of_the_jdk() {
    let (status, text, _) = verify(Path::new("."), &["jrt:/"]);
    let count: usize = text.split(' ').next().unwrap().parse().unwrap_or_else(|_| panic!("{text}"));
    assert!(status == 0 && count > 10_000 && text.ends_with(" 0 incomplete, 0 rejected\n"), "{text}");
    assert_eq!(verify(Path::new("."), &["--strict", "java.sql"]).0, 0);
}

#[test]
fn a_long_method_with_many_locals_is_within_the_limits() {
    let filler = "iconst_0\npop\n".repeat(20_000);
    let code = format!("iconst_0\nistore 60000\niload_0\nifeq End\n{filler}End: return");
    let source = format!(".bytecode 52\n.class Big\n.method static m(I)V\n{code}\n.end method");
    assert_eq!(verdicts(folder_with(&[("Big.j", source.as_bytes())]).path(), &["Big.j"]).1, ["ok"]);
}

#[test]
fn a_method_past_the_limits_is_refused() {
    let blocks: String = (0..2000).map(|i| format!("goto L{i}\nL{i}:\n")).collect();
    let source =
        format!(".class Big\n.method static m()V\n.limit stack 1\niconst_0\nistore 65000\n{blocks}return\n.end method");
    let folder = folder_with(&[("Big.class", &classes(&source)[0])]);
    assert!(verify(folder.path(), &["Big.class"]).1.contains("the method is too large"));
}
