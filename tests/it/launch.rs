//! `jvmspec run` reads a command line as `java` does.

use jvmspec::jdk::Jdk;
use std::path::Path;
use std::process::{Command, Output};

fn run(program: &Path, folder: &Path, class_path: Option<&str>, line: &str) -> Output {
    let mut command = Command::new(program);
    command.current_dir(folder).env_remove("CLASSPATH").envs(class_path.map(|path| ("CLASSPATH", path)));
    command.args(line.split(' ')).output().unwrap()
}

#[test]
fn flags_do_what_they_do_under_java() {
    let (jdk, folder) = (Jdk::locate(None).unwrap(), tempfile::tempdir().unwrap());
    let (folder, jvmspec) = (folder.path(), Path::new(env!("CARGO_BIN_EXE_jvmspec")));
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/launch"), folder.join("src"))
        .unwrap();
    std::fs::create_dir(folder.join("lib")).unwrap();
    for (file, text) in [
        ("manifest", "Main-Class: p.Report\nClass-Path: ../extra/\nAdd-Opens: java.base/java.lang\n"),
        ("flags", "-cp 'm' # the classes\r\n-Dx=\"a b\"\r\np.Report first"),
        ("bad.jar", "PK"),
    ] {
        std::fs::write(folder.join(file), text).unwrap();
    }
    for (tool, line) in [
        ("javac", "-d m src/m/module-info.java src/m/p/Report.java"),
        ("javac", "-d extra src/extra/q/Extra.java"),
        ("jar", "cfm lib/app.jar manifest -C m p"),
    ] {
        assert!(run(&jdk.tool(tool), folder, None, &format!("-J-XX:TieredStopAtLevel=1 {line}")).status.success());
    }

    for (class_path, line) in [
        (None, "-cp ignored -Dx=1 -Dx=2=3 -esa -jar lib/app.jar -ea @flags"),
        (None, "-Xint -Xms8m -XX:+UseSerialGC -ea:p... --class-path=lib/*:bad.jar p.Report"),
        (Some("m"), "-ea -da:p.Report -Xbootclasspath/a:extra --add-exports java.base/sun.nio.ch=ALL-UNNAMED p/Report"),
        (None, "@flags second"),
        (None, "-p m --add-modules java.sql --add-reads m=java.sql --add-opens=java.base/java.lang=m -m m/p.Report a"),
        (None, "Missing"),
        (None, "-cp extra q.Extra"),
    ] {
        let ours = run(jvmspec, folder, class_path, &format!("run {line}"));
        assert_eq!(ours, run(&jdk.tool("java"), folder, class_path, line), "{line}");
    }

    for line in ["run -jar bad.jar", "run -cp bad.jar p.Report"] {
        let output = run(jvmspec, folder, None, line);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("bad.jar is damaged"), "{output:?}");
    }
}

/// A folder with these files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
    }
    folder
}

fn prints(folder: &Path, line: &str) -> (i32, String) {
    crate::jvmspec(folder, &[&["run"], &*line.split(' ').collect::<Vec<_>>()].concat())
}

fn tool(folder: &Path, name: &str, line: &str) {
    let output =
        run(&Jdk::locate(None).unwrap().tool(name), folder, None, &format!("-J-XX:TieredStopAtLevel=1 {line}"));
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_source_file_starts_in_its_first_class_and_finds_what_is_near_it() {
    let main = r#"/* package x; */ package p;
        public class First { public static void main(String... names) throws Exception {
            System.out.println(new String(First.class.getResourceAsStream("/data").readAllBytes()));
            System.out.println(System.getProperty("jdk.launcher.sourcefile").endsWith("src/p/Main.java"));
            for (String name : names) System.out.println(Class.forName(name).getConstructor().newInstance());
        } }
        class Main { public static void main(String[] names) {} }"#;
    let plugin = r#"package q; public class Plugin { public static class Part {
        public String toString() { return p.First.class.getName(); } } }"#;
    let folder = folder_of(&[
        ("src/p/Main.java", main),
        ("src/q/Plugin.java", plugin),
        ("src/q/Broken.java", "package q; class Broken { int }"),
        ("src/data", "text"),
    ]);
    let (status, output) = prints(folder.path(), "src/p/Main.java q.Plugin$Part q.Broken");
    assert!(status == 2 && output.starts_with("text\ntrue\np.First\n") && output.contains("Broken.java:1"), "{output}");
}

#[test]
fn a_script_keeps_its_line_numbers() {
    let script = "#!/usr/bin/java --source 17\nclass A { public static void main(String[] a) {\nthrow new Error(); } }";
    let (status, output) = prints(folder_of(&[("greet", script)]).path(), "--source 17 greet");
    assert!(status == 1 && output.contains("at A.main(greet:3)"), "{output}");
}

#[test]
fn sources_with_a_descriptor_run_as_a_module() {
    let main = r#"package p; class A { public static void main(String[] a) {
        System.out.println(A.class.getModule() + " " + java.sql.Date.class.getModule()); } }"#;
    let folder = folder_of(&[("module-info.java", "module m { requires java.sql; }"), ("p/A.java", main)]);
    assert_eq!(prints(folder.path(), "p/A.java"), (0, "module m module java.sql\n".into()));
}

#[test]
fn the_bootstrap_loader_takes_patches_and_an_appended_path() {
    let main = r#"class Main { public static void main(String[] a) throws Exception {
        for (String name : a) System.out.println(Class.forName(name).getClassLoader() + " " + Class.forName(name).getFields().length);
        System.out.println(Class.forName("q.Extra").getPackage().getImplementationTitle()); } }"#;
    let folder = folder_of(&[
        ("Main.java", main),
        ("Extra.java", "package q; public class Extra {}"),
        ("base/java/util/Observer.java", "package java.util; public interface Observer { int PATCHED = 1; }"),
        ("manifest", "Implementation-Title: extra\n"),
    ]);
    let folder = folder.path();
    tool(folder, "javac", "-d classes Main.java Extra.java");
    tool(folder, "javac", "--patch-module java.base=base -d patch base/java/util/Observer.java");
    tool(folder, "jar", "cfm all.jar manifest -C classes q");
    let line =
        "-Xdebug -verbose:class --patch-module java.base=none:patch -Xbootclasspath/a:patch:all.jar -showversion";
    let (status, output) = prints(folder, &format!("{line} -cp classes Main java.util.Observer q.Extra"));
    let lines = [
        "Observer source: patch\n",
        "\nnull 1\n",
        "q.Extra source: all.jar\n",
        "\nnull 0\n",
        "\nextra\n",
        "Runtime Environment",
    ];
    assert!(status == 0 && lines.iter().all(|line| output.contains(line)), "{output}");
    let main = output.lines().find(|line| line.contains("] Main source: file:"));
    assert!(main.is_some_and(|line| line.ends_with("/classes/")), "{main:?}");
}

#[test]
fn a_compressed_image_has_the_same_classes() {
    let (whole, folder) = (Jdk::locate(None).unwrap(), folder_of(&[]));
    for level in ["1", "2"] {
        let only = "filter=/java.base/java/util/regex/*";
        tool(folder.path(), "jlink", &format!("--add-modules java.base --compress={level}:{only} --output {level}"));
        let packed = Jdk::locate(Some(&folder.path().join(level))).unwrap();
        let classes = whole.image.classes("java.base").into_iter().filter(|name| name.starts_with("java/util/regex/"));
        for name in classes.map(String::into_bytes) {
            assert!(packed.image.class(&name) == whole.image.class(&name), "{}", name.escape_ascii());
        }
        let original = whole.image.class(b"java/util/regex/Pattern").unwrap().1;
        assert!(!bstr::ByteSlice::contains_str(packed.image.bytes(), original));
    }
}
