//! Saving a state in the middle of the machine's own procedures, and repeating a run under the sealed host.

use super::{CLASSES, text};
use jvmspec::jdk::{Stop, Vm};
use jvmspec::launch::ProgramArgs;
use jvmspec::model::machine::{Ending, Machine, MethodId};

#[test]
fn a_sealed_run_resumes_and_repeats_and_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("written");
    let words = ["--seed", "5", "-cp", &CLASSES, "Nested", file.to_str().unwrap()];
    let (jdk, program) = ProgramArgs::new(words).unwrap().load().unwrap();
    let [mut straight, mut saved] = [0; 2].map(|_| Vm::sealed(&jdk, program.clone()).unwrap());
    straight.run();
    for name in ["inLoader", "inInitializer", "inReflection", "metafactory"] {
        let is_there = |m: &Machine, method: MethodId| method.is_declared() && m.signature(method).0 == name;
        assert_eq!(saved.run_watching(u64::MAX, Some(&is_there)), Stop::Reached, "{name}");
        saved = postcard::from_bytes(&postcard::to_stdvec(&saved).unwrap()).unwrap();
    }
    saved.run();
    let output = text(&straight.host.stdout());
    assert!(output.starts_with("java.lang.IllegalStateException: asked\n3\nreflected\n"), "{output}");
    assert_eq!((straight.ending.as_deref(), output.lines().count()), (Some(&Ending::Exit(0)), 5));
    assert!(saved == straight && !file.exists());
}
