//! The JDK's own tools as applications, and the module that they make.

use super::{CLASSES, model, succeed, tool};
use std::fs;

const MAIN: &str = r#"package p;
public record Main(int number) {
    public static void main(String[] args) {
        Runnable greet = () -> System.out.println(Main.class.getModule() + " " + new Main(args.length));
        greet.run();
    }
}"#;

#[test]
fn javac_and_jar_make_a_module_that_runs() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.java"), MAIN).unwrap();
    fs::write(folder.path().join("module-info.java"), "module m {}").unwrap();
    let run = |line: &str| succeed(model(&line.split(' ').collect::<Vec<_>>()).current_dir(&folder));
    succeed(tool("javac").args(["-d", "peer", "Main.java", "module-info.java"]).current_dir(&folder));
    run("-m jdk.compiler/com.sun.tools.javac.Main -d own Main.java module-info.java");
    for class in ["p/Main.class", "module-info.class"] {
        let [own, peer] = ["own", "peer"].map(|side| fs::read(folder.path().join(side).join(class)).unwrap());
        assert_eq!(own, peer, "{class}");
    }
    run("-m jdk.jartool/sun.tools.jar.Main --create --file m.jar --main-class p.Main -C own .");
    assert_eq!(run("-p m.jar -m m one"), "module m Main[number=1]\n");
    let layered = succeed(model(&["-cp", &CLASSES, "Layers", "m.jar"]).current_dir(&folder));
    assert_eq!(layered, "java.lang.IllegalAccessException\nmodule m Main[number=0]\nno exception\n");
}
