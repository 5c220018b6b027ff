//! From bytes to text and back.

use jvmspec::asm::{Class, Classes, Code, Source};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Program;
use jvmspec::model::classfile::{ClassFile, Options};
use jvmspec::verify::{Library, mutate::mutate};
use rayon::prelude::*;
use std::process::Command;

fn through_text(class: &Class, classes: &dyn Classes) -> Vec<u8> {
    let text = class.to_string();
    let source = Source::parse("T.j", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    source.classes[0].write(classes).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Every eighth class of `java.base`, or all if `JVMSPEC_ALL_CLASSES` is set, as `change` makes it.
fn java_base(jdk: &Jdk, change: impl Fn(Class) -> Vec<u8> + Sync) -> Vec<(String, Vec<u8>)> {
    let read = |name: &str| Class::from_bytes(jdk.image.class(name.as_bytes()).unwrap().1).unwrap();
    let step = if std::env::var_os("JVMSPEC_ALL_CLASSES").is_some() { 1 } else { 8 };
    jdk.image
        .classes("java.base")
        .into_par_iter()
        .step_by(step)
        .map(|name| (name.clone(), change(read(&name))))
        .collect()
}

/// Boots the JDK's VM on these classes, with verification, and has it link every one.
fn assert_hotspot_accepts(jdk: &Jdk, classes: Vec<(String, Vec<u8>)>) {
    let (folder, count) = (tempfile::tempdir().unwrap(), classes.len());
    let names: Vec<_> = classes.iter().map(|(name, _)| name.as_str()).collect();
    std::fs::write(folder.path().join("names"), names.join("\n")).unwrap();
    Program::from_classes(Default::default(), "", classes).write_classes(&folder.path().join("base")).unwrap();
    let mut java = Command::new(jdk.tool("java"));
    java.current_dir(&folder).args(["--patch-module=java.base=base", "-Xverify:all", "-XX:+UseSerialGC"]);
    java.args(["-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED"]);
    java.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/verify/Link.java"), "names", "names"]);
    let output = java.output().unwrap();
    let verdicts = String::from_utf8_lossy(&output.stdout);
    assert_eq!(verdicts.lines().filter(|line| !line.ends_with(" ok")).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(verdicts.lines().count(), count, "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn java_base_comes_back_the_same_and_hotspot_accepts_it() {
    let jdk = Jdk::locate(None).unwrap();
    let classes = java_base(&jdk, |mut class| {
        let bytes = through_text(&class, &());
        let mut again = Class::from_bytes(bytes.clone()).unwrap();
        for class in [&mut class, &mut again] {
            class.attributes.sort_by_key(|attribute| attribute.name.clone());
        }
        assert!(class.pool.is_empty(), "{} has something that stayed raw", class.name);
        assert!(class.write(&()) == again.write(&()) || class.to_string() == again.to_string(), "{}", class.name);
        bytes
    });
    assert_hotspot_accepts(&jdk, classes);
}

#[test]
fn hotspot_accepts_java_base_with_computed_frames() {
    let jdk = Jdk::locate(None).unwrap();
    let library = Library::new(&jdk, [], Default::default());
    let classes = java_base(&jdk, |mut class| {
        let depths = |class: &mut Class| class.code_mut().map(|code| code.max_stack).collect::<Vec<_>>();
        let by_javac = depths(&mut class);
        class.code_mut().for_each(Code::recompute);
        let bytes = class.write(&library).unwrap_or_else(|error| panic!("{}: {error}", class.name));
        let computed = depths(&mut Class::from_bytes(bytes.clone()).unwrap());
        assert!(computed.iter().zip(by_javac).all(|(ours, theirs)| *ours <= theirs), "{}", class.name);
        bytes
    });
    assert_hotspot_accepts(&jdk, classes);
}

#[test]
fn a_damaged_class_keeps_its_damage_in_the_code() {
    let jdk = Jdk::locate(None).unwrap();
    let library = Library::new(&jdk, [], Default::default());
    let mut compared = 0;
    for (seed, name) in
        (0..600).zip(["java/util/Optional", "java/util/Base64$Encoder", "java/lang/Deprecated"].iter().cycle())
    {
        let original = ClassFile::parse(jdk.image.class(name.as_bytes()).unwrap().1, Options::default()).unwrap();
        let mutant = mutate(&original, seed);
        let Ok(class) = Class::from_bytes(mutant.bytes.clone()) else { continue };
        let again = through_text(&class, &());
        if ClassFile::parse(mutant.bytes.clone(), Options::default()).is_ok() {
            assert_eq!(
                library.judge(&again).verdict,
                library.judge(&mutant.bytes).verdict,
                "{name}: {}",
                mutant.description
            );
            compared += 1;
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn equal_constants_stay_apart_where_that_matters() {
    let source = "
        .bytecode 55
        .class A
        .bootstrap make invokestatic A/make()V
        .const class A
        .const class A
        .const dynamic make x I
        .const dynamic make x I
        .attribute InnerClasses u2 1 #1 #2 utf8 A u2 1
        .method static m()V
            .limit stack 2
            ldc #3
            ldc #4
            return
        .end method";
    let bytes = jvmspec::asm::assemble("T.j", source, &()).unwrap().remove(0).1;
    let again = ClassFile::parse(through_text(&Class::from_bytes(bytes).unwrap(), &()), Options::default()).unwrap();
    let code = again.slice(again.methods[0].code.as_ref().unwrap().code);
    assert_ne!(code[1], code[3]);
}
