//! Small changes to real classes get HotSpot's verdict.
//!
//! `JVMSPEC_MUTANTS` sets their number, and `JVMSPEC_MUTANT_CLASSPATH` adds classes to those of `jdk.compiler` that they
//! are made from.

use super::hotspot;
use jvmspec::classpath::ClassPath;
use jvmspec::jdk::Jdk;
use jvmspec::model::classfile::{ClassFile, Options};
use jvmspec::model::verify::{checked_frames, infer_frames};
use jvmspec::verify::mutate::mutate;
use jvmspec::verify::{Library, Settings};
use std::collections::BTreeMap;

#[test]
fn mutants_get_the_verdict_of_hotspot() {
    let jdk = Jdk::locate(None).unwrap();
    let count = count();
    let jars = std::env::var("JVMSPEC_MUTANT_CLASSPATH").ok();
    let class_path = jars.as_ref().map_or_else(ClassPath::default, |jars| ClassPath::parse(jars, jdk.feature).unwrap());
    let settings = Settings { added_exports: vec!["com/sun/tools/javac/util".into()], ..Settings::default() };
    let library = Library::new(&jdk, &class_path.entries, settings);

    let of_javac =
        jdk.image.classes("jdk.compiler").into_iter().filter(|name| name.starts_with("com/sun/tools/javac/util/"));
    let names = of_javac.chain(class_path.classes().unwrap());
    let files = names.filter_map(|name| Some(library.load(name.as_str().into()).ok()?.bytes().to_vec()));
    let files = files.filter(|bytes| (600..12_000).contains(&bytes.len()) && library.judge(bytes).verdict == "ok");
    let classes: Vec<_> = files.map(|bytes| ClassFile::parse(bytes, Options::default()).unwrap()).collect();
    let classes: Vec<_> = classes.into_iter().filter(|class| class.name() != "module-info").collect();

    let mut rng = fastrand::Rng::with_seed(0);
    let mutants: Vec<_> = (0..count as u64).map(|seed| (seed, &classes[rng.usize(..classes.len())])).collect();
    let theirs = hotspot(&jdk, jars.as_deref(), mutants.iter().map(|&(seed, class)| mutate(class, seed).bytes));

    let (mut pairs, mut disagreements) = (BTreeMap::<_, usize>::new(), 0);
    for (&(seed, class), theirs) in mutants.iter().zip(&theirs) {
        let mutant = mutate(class, seed);
        let report = library.judge(&mutant.bytes);
        let their_verdict = theirs.split(' ').next().unwrap();
        *pairs.entry((report.verdict, their_verdict)).or_default() += 1;
        disagreements += usize::from((report.verdict == "ok") != (their_verdict == "ok"));
        if report.verdict != their_verdict && (report.verdict, their_verdict) != ("incomplete", "NoClassDefFoundError")
        {
            let ours = report.findings.first().map_or(String::new(), |first| first.finding.to_string());
            println!(
                "{} seed {seed}, {}\n  ours: {} {ours}\n  theirs: {theirs}",
                class.name(),
                mutant.description,
                report.verdict
            );
        }
    }
    println!("{} classes, {count} mutants, {disagreements} accepted by only one side\n{pairs:#?}", classes.len());
    assert!(disagreements * 1000 <= count);
    for verdict in ["ok", "VerifyError", "ClassFormatError"] {
        assert!(pairs[&(verdict, verdict)] * 10 > count, "too few mutants get {verdict}");
    }
}

/// Damage is piled on a class that is read as trusted, and so has met no check.
#[test]
fn nothing_panics_on_damaged_classes() {
    let jdk = Jdk::locate(None).unwrap();
    let libraries = [false, true].map(|strict| Library::new(&jdk, [], Settings { strict, ..Settings::default() }));
    let trusted = Options { trusted: true, ..Options::default() };
    let names =
        ["java/lang/Deprecated", "java/util/zip/ZipFile$CleanableResource", "java/util/Optional", "module-info"];
    let files = names.map(|name| jdk.image.resource("java.base", &format!("{name}.class")).unwrap());
    let classes = files.map(|bytes| ClassFile::parse(bytes, trusted).unwrap());
    let (mut rng, mut reported) = (fastrand::Rng::with_seed(0), 0);
    for seed in 0..count() as u64 {
        let mut bytes = mutate(&classes[rng.usize(..classes.len())], seed).bytes;
        for _ in 0..rng.u8(..4) {
            let offset = rng.usize(..bytes.len());
            bytes[offset] = rng.u8(..16);
        }
        reported += usize::from(!libraries[rng.usize(..2)].judge(&bytes).to_string().is_empty());
        let Ok(class) = ClassFile::parse(bytes, trusted).map(triomphe::Arc::new) else { continue };
        for method in &class.methods {
            let _ = (infer_frames(&class, method, &mut &libraries[0]), checked_frames(&class, method));
        }
    }
    assert!(reported * 2 > count());
}

fn count() -> usize {
    std::env::var("JVMSPEC_MUTANTS").map_or(2000, |count| count.parse().unwrap())
}
