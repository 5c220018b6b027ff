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
