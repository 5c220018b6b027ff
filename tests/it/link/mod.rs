//! `jvmspec link`, and the causes that errors of linking get at run time.

mod at_run_time;
mod command;

use jvmspec::conformance::{self, Ending};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Program;
use jvmspec::link::Job;
use jvmspec::verify::Input;
use rayon::prelude::*;
use std::path::Path;

/// The class files of assembler text in which `;;` parts lines. `main:` begins the method main, and `end` ends a method.
fn classes(source: &str) -> Vec<(String, Vec<u8>)> {
    let line = |line: &str| match line.trim() {
        "main:" => ".method public static main([Ljava/lang/String;)V".to_owned(),
        "end" => "return\n.end method".to_owned(),
        line if let Some(superclass) = line.strip_prefix("constructor ") => {
            format!(".method public <init>()V\naload_0\ninvokespecial {superclass}/<init>()V\nreturn\n.end method")
        }
        line => line.to_owned(),
    };
    let text = source.lines().flat_map(|text| text.split(";;")).map(line).collect::<Vec<_>>().join("\n");
    jvmspec::asm::assemble("Test.j", format!(".bytecode 55\n{text}"), &Jdk::locate(None).unwrap()).unwrap()
}

/// A folder with a jar or a folder for each name, of the classes of its source.
fn project(parts: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("link é").tempdir().unwrap();
    parts.iter().for_each(|(name, source)| add(folder.path(), name, source, &[]));
    folder
}

fn add(folder: &Path, name: &str, source: &str, others: &[(&str, &[u8])]) {
    if name.ends_with(".jar") {
        let files: Vec<_> = classes(source).into_iter().map(|(name, bytes)| (name + ".class", bytes)).collect();
        let files = files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).chain(others.iter().copied());
        std::fs::write(folder.join(name), crate::jar(&files.collect::<Vec<_>>())).unwrap();
    } else {
        Program::from_classes(Default::default(), "", classes(source)).write_classes(&folder.join(name)).unwrap();
    }
}

/// The errors that code raises, or that take a second class loader.
const NOT_DECIDED: [&str; 4] =
    ["LinkageError", "BootstrapMethodError", "ExceptionInInitializerError", "UnsatisfiedLinkError"];

#[test]
fn the_error_of_each_conformance_case_is_named() {
    let (jdk, class_path) = (Jdk::locate(None).unwrap(), Default::default());
    let is_decided = |case: &conformance::Case, error: &str| {
        let marks = ["ClassLoader", "defineClass", "defineHiddenClass", "ExceptionInInitializerError"];
        let is_linking = error.ends_with("Error")
            && !["Assertion", "StackOverflow", "OutOfMemory"].iter().any(|it| error.starts_with(it));
        is_linking && !NOT_DECIDED.contains(&error) && !marks.iter().any(|mark| case.body().contains(mark))
    };
    let judge = |case: &conformance::Case| {
        let Ending::Uncaught(error) = &case.header.default_outcome().ending else { return None };
        let error = error.strip_prefix("java.lang.").filter(|error| is_decided(case, error))?;
        let folder = tempfile::tempdir().unwrap();
        case.program(Default::default()).write_classes(folder.path()).unwrap();
        let inputs = &[Input::open(folder.path(), &jdk, &class_path).unwrap()];
        let is_named = |main: Option<String>| {
            let job = Job {
                jdk: &jdk,
                inputs,
                class_path: &class_path,
                settings: Default::default(),
                added_modules: vec![],
                main,
            };
            job.run().unwrap().findings().iter().any(|finding| finding.cause.error.as_deref() == Some(error))
        };
        Some((case.name.clone(), is_named(None) && is_named(Some("Main".into()))))
    };
    let results: Vec<_> = conformance::cases().unwrap().par_iter().filter_map(judge).collect();
    let missed: Vec<_> = results.iter().filter(|result| !result.1).map(|result| &result.0).collect();
    assert!(missed.is_empty() && results.len() > 250, "{missed:#?} of {}", results.len());
}
