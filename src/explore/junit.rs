//! A JUnit test class or method in place of a main class. The JUnit on the class path runs it.

use crate::asm;
use crate::classpath::ClassPath;
use crate::jdk::Jdk;
use crate::launch::{Main, Program, program::MEMORY_FOLDER};
use crate::model::classfile::{self, ClassFile};
use anyhow::{Result, ensure};

/// For each JUnit: the annotation of a test, a class that the runner needs, and the runner.
const RUNNERS: [(&str, &str, &str); 2] = [
    ("Lorg/junit/jupiter/", "org/junit/platform/launcher/core/LauncherFactory", include_str!("junit5.j")),
    ("Lorg/junit/Test;", "org/junit/runner/JUnitCore", include_str!("junit4.j")),
];

const RUNNER: &str = "jvmspec/RunTest";

/// If the main class of `program` has tests and no `main`, makes the program run them. It then ends with the exception
/// of the first that fails. `Class#method`, or a method's name as the only argument, picks one test.
pub fn run_tests_of(program: &mut Program, jdk: &Jdk) -> Result<()> {
    let Main::Class(main) = program.main.clone() else { return Ok(()) };
    let (class, method) =
        main.split_once('#').map_or((&*main, program.args.first().map(|it| &**it)), |it| (it.0, Some(it.1)));
    let (name, method) = (class.replace('.', "/"), method.map(str::to_owned));
    let Ok(class_path) = ClassPath::open(program.class_path.iter().filter(|it| *it != MEMORY_FOLDER), jdk.feature)
    else {
        return Ok(());
    };
    let on_path = |name: &str| class_path.find(name.as_bytes()).ok().flatten().map(|found| found.bytes);
    let bytes = program.classes.get(&name).cloned().or_else(|| on_path(&name)).unwrap_or_default();
    let mentions = |text: &str| memchr::memmem::find(&bytes, text.as_bytes()).is_some();
    let Some((_, needed, runner)) = RUNNERS.iter().find(|runner| mentions(runner.0)) else { return Ok(()) };
    let Ok(file) =
        ClassFile::parse(bytes.clone(), classfile::Options { trusted: true, preview: true, ..Default::default() })
    else {
        return Ok(());
    };
    if file.method(b"main", b"([Ljava/lang/String;)V").is_some() && !main.contains('#') {
        return Ok(());
    }
    ensure!(
        on_path(needed).is_some(),
        "{class} is a JUnit test, and {} is not on the class path",
        needed.replace('/', ".")
    );
    if let Some(method) = &method {
        ensure!(mentions(method), "{class} has no test `{}`", method.escape_debug());
    }
    program.classes.extend(asm::assemble("RunTest.j", runner, &(jdk, &class_path))?);
    if !program.class_path.iter().any(|it| it == MEMORY_FOLDER) {
        program.class_path.insert(0, MEMORY_FOLDER.into());
    }
    program.args = [class.to_owned()].into_iter().chain(method).collect();
    program.main = Main::Class(RUNNER.replace('/', "."));
    Ok(())
}
