//! Faults planted in a VM.

use super::*;
use jvmspec::diff::{Verdict, report};
use rayon::prelude::*;
use std::io::Write;

/// The opcodes that `Fault.java` can corrupt.
pub const FAULTS: [&str; 24] = [
    "iadd",
    "irem",
    "ishl",
    "lmul",
    "lushr",
    "dneg",
    "drem",
    "fcmpg",
    "i2b",
    "i2c",
    "f2i",
    "d2l",
    "l2i",
    "baload",
    "sastore",
    "arraylength",
    "newarray",
    "idiv",
    "lrem",
    "iaload",
    "athrow",
    "invokestatic",
    "invokevirtual",
    "ireturn",
];

/// The command for a VM that executes one of the [`FAULTS`] wrongly.
pub fn faulty_vm(opcode: &str) -> String {
    static AGENT: LazyLock<String> = LazyLock::new(|| {
        let folder = env!("CARGO_TARGET_TMPDIR");
        let mut jar = zip::ZipWriter::new(tempfile::NamedTempFile::new_in(folder).unwrap());
        let classes = compiled("Fault.java").classes.into_iter().map(|(name, bytes)| (name + ".class", bytes));
        for (file, bytes) in classes.chain([("META-INF/MANIFEST.MF".into(), b"Premain-Class: Fault\n".into())]) {
            jar.start_file(file, zip::write::SimpleFileOptions::default()).unwrap();
            jar.write_all(&bytes).unwrap();
        }
        let path = format!("{folder}/fault-{}.jar", BOOTS.jdk.feature);
        jar.finish().unwrap().persist(&path).unwrap();
        path
    });
    java(&format!("{:?}", format!("-javaagent:{}={opcode}", *AGENT)))
}

#[test]
fn each_planted_fault_is_named() {
    let (differ, case) = (differ(FAULTS.map(faulty_vm)), Case::new("Workload", compiled("Workload.java")));
    let expectation = differ.expect(&case.program).unwrap();
    FAULTS.into_par_iter().enumerate().for_each(|(vm, opcode)| {
        let found = differ.compare(&case, &expectation, vm, &differ.run(&case.program, vm).unwrap());
        let text = report::text(&found, true);
        assert_eq!(found.verdict, Verdict::Violates, "{text}");
        // A wrong store shows only when the component is loaded again, so both are named.
        let difference = found.difference.as_ref().unwrap();
        let named = if opcode == "sastore" { &difference.stored_by } else { &difference.culprit };
        let named = named.as_ref().unwrap();
        assert_eq!(named.op, opcode, "{text}");
        assert!(text.contains(&format!("JVMS §6.5.{}", named.rule)), "{text}");
    });
}
