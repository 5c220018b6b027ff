//! `jvmspec link` as a user calls it.

use super::{add, classes, project};
use crate::{jar, jvmspec};
use serde_json::{Value, json};
use std::path::Path;

fn link(folder: &Path, line: &str) -> (i32, Vec<Value>) {
    let (status, text) = jvmspec(folder, &["link", "--json"].into_iter().chain(line.split(' ')).collect::<Vec<_>>());
    (status, text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}

/// The status, and the subject of each finding with the numbers of its open and guarded uses.
fn subjects(folder: &Path, line: &str) -> (i32, Vec<String>) {
    let count = |uses: &Value| uses.as_array().unwrap().len();
    let gist =
        |it: &Value| format!("{} {}+{}", it["subject"].as_str().unwrap(), count(&it["uses"]), count(&it["guarded"]));
    let (status, findings) = link(folder, line);
    (status, findings.iter().map(gist).collect())
}

pub const APP: &str = ".class public Main ;; main: ;; .line 7
    new lib/Bytes ;; dup ;; invokespecial lib/Bytes/<init>()V ;; invokevirtual lib/Bytes/reset()Llib/Bytes; ;; end";

pub const LIB_1: &str = ".class public lib/Base ;; constructor java/lang/Object
    .method public reset()Llib/Base; ;; aload_0 ;; areturn ;; .end method
    .class public lib/Bytes ;; .super lib/Base ;; constructor lib/Base";

fn lib_2() -> String {
    format!("{LIB_1} ;; .method public reset()Llib/Bytes; ;; aload_0 ;; areturn ;; .end method")
}

#[test]
fn a_finding_names_the_error_the_place_the_jars_the_nearest_match_and_the_clause() {
    let folder = project(&[("app", APP), ("lib-1.jar", LIB_1), ("lib-2.jar", &lib_2())]);
    let expected = "\
NoSuchMethodError: lib/Bytes.reset()Llib/Bytes;
  lib.Bytes has only the inherited reset()Llib/Base;
  lib.Bytes comes from lib-1.jar
  nearest match: lib/Base.reset()Llib/Base;
  note: the copy of lib.Bytes in lib-2.jar has it, but is never loaded
  used at Main.main(Test.j:7), in app
  rule: JVMS §5.4.3.3

1 class: 1 finding, 0 guarded
";
    assert_eq!(jvmspec(folder.path(), &["link", "-cp", "lib-1.jar:lib-2.jar", "app"]), (1, expected.into()));
    assert_eq!(link(folder.path(), "-cp lib-2.jar:lib-1.jar app"), (0, vec![]));
    assert_eq!(link(folder.path(), "-cp lib-2.jar:gone.jar app"), (2, vec![]));

    let (status, findings) = link(folder.path(), "app lib-2.jar lib-1.jar");
    let [copies] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(json!([status, copies["kind"], copies["error"]]), json!([1, "copies", null]));
    assert_eq!(json!([copies["subject"], copies["uses"][0]["class"]]), json!(["lib-2.jar and lib-1.jar", "lib/Bytes"]));
}

#[test]
fn the_uses_of_a_missing_library_are_one_finding() {
    let app = ".class public Main ;; main: ;; invokestatic org/log/Log/get()V ;; invokestatic org/log/spi/Sink/get()V
        invokestatic javax/xml/bind/JAXB/get()V ;; invokestatic jdk/internal/misc/VM/initLevel()I ;; end
        .class Sub ;; .super org/log/Log";
    let folder = project(&[("app.jar", app)]);
    let expected = ["javax/xml/bind/JAXB 1+0", "jdk/internal/misc 1+0", "org/log/* 3+0"];
    assert_eq!(subjects(folder.path(), "app.jar"), (1, expected.map(String::from).into()));
    let findings = link(folder.path(), "--add-exports java.base/jdk.internal.misc=ALL-UNNAMED app.jar").1;
    assert_eq!(
        json!([findings.len(), findings[0]["notes"]]),
        json!([2, ["the JDK had it until Java 10, and has removed it"]])
    );
}

#[test]
fn a_new_object_must_implement_the_interface_that_it_is_called_through() {
    let main = |then: &str| {
        format!(
            ".class Main ;; main: ;; new java/lang/Object ;; dup ;; invokespecial java/lang/Object/<init>()V ;; {then} ;; end"
        )
    };
    let (call, handle) =
        ("invokeinterface java/lang/Runnable/run()V", "ldc methodhandle invokeinterface java/lang/Runnable/run()V");
    let folder = project(&[("call", &main(call)), ("handle", &main(handle))]);
    assert_eq!(link(folder.path(), "call").1[0]["error"], "IncompatibleClassChangeError");
    assert_eq!(link(folder.path(), "handle"), (0, vec![]));
}

#[test]
fn a_baseline_lists_known_findings_and_only_shrinks() {
    let folder = project(&[("app", APP), ("lib-1.jar", LIB_1), ("lib-2.jar", &lib_2())]);
    let status = |line: &str| link(folder.path(), &format!("--baseline known.txt {line} app")).0;
    assert_eq!([status("-cp lib-1.jar"), status("--update-baseline -cp lib-1.jar")], [2, 0]);
    assert_eq!([status("-cp lib-1.jar"), status("-cp ."), status("-cp lib-2.jar")], [0, 1, 1]);
}

/// A method that calls `callee` within a handler for `caught`, which does `then`.
fn guarding(name: &str, callee: &str, caught: &str, then: &str) -> String {
    format!(
        ".method static {name}()V ;; .catch java/lang/{caught} from A to B using C
        A: invokestatic {callee}()V ;; B: return ;; C: {then} ;; .end method\n"
    )
}

#[test]
fn a_handler_for_the_error_guards_a_use() {
    let methods = [
        guarding("a", "A/m", "NoClassDefFoundError", "athrow"),
        guarding("b", "B/m", "Throwable", "return"),
        guarding("c", "C/m", "Throwable", "athrow"),
        guarding("d", "D/m", "Exception", "return"),
        guarding("e", "E/m", "NoSuchMethodError", "return"),
    ];
    let folder = project(&[
        ("all", &format!(".class Main\n{}", methods.concat())),
        ("two", &format!(".class Main\n{}", methods[..2].concat())),
    ]);
    assert_eq!(
        subjects(folder.path(), "all"),
        (1, ["C 1+0", "D 1+0", "E 1+0", "A 0+1", "B 0+1"].map(String::from).into())
    );
    assert_eq!(link(folder.path(), "two").0, 0);
}

#[test]
fn from_a_main_class_only_what_is_reached_counts() {
    let make = |class: &str| format!("new {class} ;; dup ;; invokespecial {class}/<init>()V");
    let task = |class: &str, method: &str| {
        format!(
            ".class public {class} ;; .implements Task ;; constructor java/lang/Object
            .method public {method}()V ;; invokestatic For{class}/m()V ;; end\n"
        )
    };
    let main = format!(
        r#".class public Main ;; main: ;; .line 3 ;; {} ;; invokeinterface Task/go()V ;; {} ;; invokestatic Main/tries()V
        invokestatic Main/reports()V ;; ldc "Named" ;; invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
        ldc class Task ;; invokestatic java/util/ServiceLoader/load(Ljava/lang/Class;)Ljava/util/ServiceLoader; ;; end
        .method static optional()V ;; invokestatic Optional/m()V ;; end
        .method static needed()V ;; invokestatic Needed/m()V ;; end
        {}{}"#,
        make("Made"),
        make("Lacking"),
        guarding("tries", "Main/optional", "LinkageError", "return"),
        guarding("reports", "Main/needed", "Throwable", "return"),
    );
    let tasks = [("Made", "go"), ("Unmade", "go"), ("Lacking", "other"), ("Named", "go"), ("Provided", "go")]
        .map(|it| task(it.0, it.1));
    let folder = project(&[]);
    let library = format!(".interface public Task ;; .method public abstract go()V ;; .end method\n{}", tasks.concat());
    add(folder.path(), "lib.jar", &library, &[("META-INF/services/Task", b"# the one\r\nProvided\r\n")]);
    add(folder.path(), "app.jar", &main, &[("META-INF/MANIFEST.MF", b"Main-Class: Main\nClass-Path: lib.jar\n")]);
    let expected = ["ForMade 1+0", "ForNamed 1+0", "ForProvided 1+0", "Needed 1+0", "Task 1+0", "Optional 0+1"];
    assert_eq!(subjects(folder.path(), "app.jar"), (1, expected.map(String::from).into()));
    assert_eq!(link(folder.path(), "app.jar").1[0]["uses"][0]["path"], json!(["Main.main(Test.j:3)"]));
    assert_eq!(subjects(folder.path(), "--all app.jar").1, ["Needed 1+0", "Optional 1+0"]);
    assert_eq!(link(folder.path(), "--main Missing app.jar").0, 2);
}

#[test]
fn each_web_application_has_its_own_libraries() {
    let (folder, main) = (project(&[("1.jar", LIB_1), ("2.jar", &lib_2())]), classes(APP).remove(0).1);
    let library = |name| std::fs::read(folder.path().join(name)).unwrap();
    let war = |name| jar(&[("WEB-INF/classes/Main.class", &main), ("WEB-INF/lib/lib.jar", &library(name))]);
    std::fs::write(folder.path().join("x.ear"), jar(&[("a.war", &war("2.jar")), ("b.war", &war("1.jar"))])).unwrap();
    let findings = link(folder.path(), "x.ear").1;
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(finding["classes"][0]["origin"], "x.ear!/b.war!/WEB-INF/lib/lib.jar");
    assert_eq!(finding["uses"][0]["origin"], "x.ear!/b.war!/WEB-INF/classes");
}

#[test]
fn the_modules_of_the_jdk_link() {
    let (status, text) = jvmspec(Path::new("."), &["link", "java.base", "java.sql", "jdk.jartool"]);
    assert!(status == 0 && text.ends_with(" classes: 0 findings, 0 guarded\n"), "{text}");
}
