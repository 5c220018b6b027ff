//! Unverified code that breaks a condition leaves the machine stuck at that instruction.

use jvmspec::asm;
use jvmspec::classpath::ClassPath;
use jvmspec::jdk::report;
use jvmspec::launch::{Options, Program, options::Verify};
use jvmspec::model::machine::Ending;

/// The body of a `main` with 3 slots of stack and 3 of locals, the rule that gets stuck, and part of its condition.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("iconst_1, fconst_1, iadd", "iadd", "must be an int, but found the float 1.0"),
    ("iconst_1, iadd", "iadd", "the operand stack has run out"),
    ("pop", "pop", "the operand stack has run out"),
    ("lconst_1, pop", "pop", "category 1"),
    ("lconst_1, iconst_1, pop2", "pop2", "category 1, but found the long 1"),
    ("iconst_1, dup2", "dup2", "run out"),
    ("lconst_1, lstore_1, iconst_0, istore_2, lload_1", "lload_n", "local variable 1 must hold a long"),
    ("lconst_1, lstore_1, iload_2", "iload_n", "local variable 2 must hold an int"),
    ("lconst_1, lstore_1, dload_1", "dload_n", "must hold a double"),
    ("iload_1", "iload_n", "no whole value"),
    ("iconst_0, istore_3", "istore_n", "max_locals"),
    ("lconst_0, lstore_2", "lstore_n", "max_locals"),
    ("lconst_0, lconst_0", "lconst_l", "max_stack"),
    ("lconst_0, invokestatic java/lang/System/nanoTime()J", "invokestatic", "max_stack"),
    ("new java/lang/Object, invokevirtual java/lang/Object/hashCode()I", "invokevirtual", "uninitialized"),
    ("new java/lang/Object, athrow", "athrow", "uninitialized"),
    ("aload_0, invokespecial java/lang/Object/<init>()V", "invokespecial", "uninitialized object"),
    ("new Main, invokespecial java/lang/Object/<init>()V", "invokespecial", "may initialize"),
    ("new Main, dup, invokespecial Main/<init>()V, invokespecial interface java/lang/Runnable/run()V, .end method, \
      .method <init>()V, aload_0, invokespecial java/lang/Object/<init>()V", "invokespecial", "direct superinterface"),
    ("fconst_0, invokestatic java/lang/Math/abs(I)I", "invokestatic", "argument slot 0 holds the float"),
    ("invokestatic java/lang/Math/abs(I)I", "invokestatic", "too few arguments"),
    ("aload_0, invokevirtual java/lang/String/length()I", "invokevirtual", "must be able to receive"),
    ("aload_0, getfield Main/field I", "getfield", "must be an instance of Main"),
    ("aload_0, iconst_0, iaload", "iaload", "array of the instruction's type"),
    ("ldc \"text\", arraylength", "arraylength", "must refer to an array"),
    ("aload_0, athrow", "athrow", "Throwable"),
    ("iconst_0, ireturn", "ireturn", "return type"),
    ("jsr Sub, Sub:, astore_1, aload_1", "aload_n", "returnAddress"),
    ("iconst_0, istore_1, ret 1", "ret", "must hold a returnAddress"),
    (".bytes 0xa7 0 4, sipush 0", "goto", "start of an instruction"),
    (".bytes 0xa7 0 4 0xc4 0x15 0 0", "goto", "start of an instruction"),
    (".bytes 0xb2 0x7f 0xff", "getstatic", "index of a field"),
    (".bytes 0xca", "illegal", "opcode 202"),
    ("goto End, return, End:, nop, .end method, .method static unused()V, .limit stack 0", "execute_instruction", "past the end"),
];

#[test]
fn each_broken_condition_is_named_with_its_rule() {
    let (jdk, _) = super::load(&["Main"]);
    let options = Options { verify: Verify::None, ..Options::default() };
    let start = super::booted(&jdk, Program::from_classes(options, "Main", []));
    for (body, rule, condition) in CASES {
        let head = ".class public Main\n.super java/lang/Object\n.field field I\n.method public static main([Ljava/lang/String;)V";
        let source =
            format!("{head}\n.limit stack 3\n.limit locals 3\n{}\nreturn\n.end method\n", body.replace(", ", "\n"));
        let classes =
            asm::assemble("Main.j", source.into_bytes(), &(&jdk, &ClassPath::parse("", jdk.feature).unwrap()));
        let mut vm = start.clone();
        vm.set_classes("Main", classes.unwrap().into_iter().collect());
        vm.run();
        let explanation = report::explain(&vm).unwrap_or_default();
        assert!(
            matches!(vm.ending.as_deref(), Some(Ending::Stuck(found)) if found.contains(condition)),
            "{body}: {explanation}"
        );
        assert!(explanation.contains(&format!("rule: {rule} (JVMS §")), "{body}: {explanation}");
    }
}

#[test]
fn run_shows_the_state_in_which_the_machine_is_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let (file, code) = (folder.path().join("Main.j"), "iconst_2\nfconst_1\niadd\nreturn");
    let method = format!(".method public static main([Ljava/lang/String;)V\n.limit stack 2\n{code}\n.end method");
    std::fs::write(&file, format!(".class public Main\n.super java/lang/Object\n{method}")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    let output = command.args(["run", "--no-verify"]).arg(file).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(70));
    assert!(report.contains("at pc 2: iadd") && report.contains("stack: [int 2, float 1.0]"), "{report}");
}
