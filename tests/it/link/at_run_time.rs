//! What `run` and `step` say of an error of linking.

use super::command::{APP, LIB_1};
use super::project;
use crate::jvmspec;
use std::path::Path;
use std::process::Command;

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is missing in:\n{text}"));
}

/// What the stepper says when it stops for the error, and is asked why.
fn caught(folder: &Path, class_path: &str) -> String {
    std::fs::write(folder.join("commands"), "catch LinkageError\ncontinue\nwhy\n").unwrap();
    let mut step = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    step.args(["step", "-cp", class_path, "Main"])
        .current_dir(folder)
        .stdin(std::fs::File::open(folder.join("commands")).unwrap());
    let text = String::from_utf8(step.output().unwrap().stdout).unwrap();
    assert!(!text.contains("the last"), "{text}");
    text
}

#[test]
fn a_missing_method_gets_its_jar_and_its_nearest_match() {
    let folder = project(&[("app", APP), ("lib-1.jar", LIB_1)]);
    let (status, text) = jvmspec(folder.path(), &["run", "-cp", "app:lib-1.jar", "Main"]);
    let cause = ["lib.Bytes has only the inherited reset()Llib/Base;", "link é", "/lib-1.jar\n"];
    assert!(status == 1 && text.starts_with("Exception in thread \"main\" java.lang.NoSuchMethodError"), "{text}");
    [text, caught(folder.path(), "app:lib-1.jar")].iter().for_each(|text| assert_has(text, &cause));
}

#[test]
fn a_loading_constraint_gets_its_call_and_both_copies() {
    let log = ".class public Log ;; constructor java/lang/Object\n";
    let host = format!(
        r#"{log}.class public Host ;; .method public static log()LLog; ;; new Log ;; dup ;; invokespecial Log/<init>()V ;; areturn ;; .end method
        .class public Main ;; .super java/net/URLClassLoader
        .method <init>()V ;; aload_0 ;; iconst_0 ;; anewarray java/net/URL ;; invokespecial java/net/URLClassLoader/<init>([Ljava/net/URL;)V ;; end
        .method public loadClass(Ljava/lang/String;)Ljava/lang/Class; ;; .catch java/lang/ClassNotFoundException from A to B using B
        A: aload_0 ;; aload_1 ;; invokevirtual Main/findClass(Ljava/lang/String;)Ljava/lang/Class; ;; areturn
        B: aload_1 ;; invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class; ;; areturn ;; .end method
        main: ;; ldc "Plugin" ;; iconst_1 ;; new Main ;; dup ;; invokespecial Main/<init>()V ;; dup
        new java/net/URL ;; dup ;; ldc "file:plugin/" ;; invokespecial java/net/URL/<init>(Ljava/lang/String;)V
        invokevirtual Main/addURL(Ljava/net/URL;)V
        invokestatic java/lang/Class/forName(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class; ;; end"#
    );
    let plugin = format!(
        "{log}.class public Plugin ;; .method static <clinit>()V ;; invokestatic Host/log()LLog; ;; new Log ;; end"
    );
    let folder = project(&[("host", &host), ("plugin", &plugin)]);
    let cause =
        ["arose when Plugin.<clinit> resolved Host.log()LLog;", "/host/\n", "Log comes from plugin/\n", "§5.3.4"];
    assert_has(&jvmspec(folder.path(), &["run", "-cp", "host", "Main"]).1, &cause);
}

#[test]
fn catch_stops_for_an_error_that_comes_out_of_a_class_loader() {
    let folder = project(&[("app", ".class public Main ;; main: ;; new Sub ;; end ;; .class Sub ;; .super Gone")]);
    assert_has(&caught(folder.path(), "app"), &["there is no class Gone"]);
}

#[test]
fn a_failed_nest_check_says_why() {
    let source = ".class public Main ;; .nesthost Outer ;; main: ;; getstatic Outer/x I ;; end ;; .class Outer ;; .field private static x I";
    let (folder, why) =
        (project(&[("app", source)]), ["Main is in no nest, as its host Outer does not list it as a member"]);
    assert_has(&jvmspec(folder.path(), &["run", "-cp", "app", "Main"]).1, &why);
    assert_has(&jvmspec(folder.path(), &["link", "app"]).1, &why);
}

#[test]
fn a_refused_class_gets_the_report_of_verify_and_can_be_written_out() {
    let source = ".class public Main ;; main: ;; new p/Bad ;; end
        .class public p/Bad ;; .method static a()V ;; pop ;; end ;; .method static b()V ;; iconst_0 ;; athrow ;; .end method";
    let folder = project(&[("app", source)]);
    let text = jvmspec(folder.path(), &["run", "--dump-refused", "refused", "-cp", "app", "Main"]).1;
    assert_has(&text, &["in p/Bad.a()V at pc 0", "in p/Bad.b()V at pc 1", "a refused class is in refused/Bad.class"]);
    let [written, original] =
        ["refused/Bad.class", "app/p/Bad.class"].map(|file| std::fs::read(folder.path().join(file)).unwrap());
    assert_eq!(written, original);
}
