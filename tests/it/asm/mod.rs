//! The assembler and disassembler.

mod errors;
mod round_trip;

use jvmspec::asm::{self, Class, Insn, Source};
use jvmspec::jdk::Jdk;
use jvmspec::launch::Program;
use jvmspec::model::classfile::{ClassFile, Options};
use jvmspec::op;
use std::process::Command;

const EVERYTHING: &str = include_str!("Everything.j");

/// The bytes of the only class of a source.
fn bytes(text: &str) -> Vec<u8> {
    asm::assemble("T.j", text, &()).unwrap().swap_remove(0).1
}

/// A class with one static method of this body.
fn with_body(version: &str, body: &str) -> String {
    format!("{version}\n.class Main\n.method public static main([Ljava/lang/String;)V\n{body}\n.end method\n")
}

fn code(text: &str) -> asm::Code {
    Class::from_bytes(bytes(text)).unwrap().methods.swap_remove(0).code.unwrap()
}

/// What the classes print on the JDK's own VM.
fn on_java(jdk: &Jdk, classes: Vec<(String, Vec<u8>)>) -> String {
    let program = Program::from_classes(Default::default(), "Main", classes).on_disk().unwrap();
    let output = Command::new(jdk.tool("java")).arg("-Xshare:auto").args(program.program.java_args()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_whole_syntax_means_what_it_says() {
    let jdk = Jdk::locate(None).unwrap();
    let printed = on_java(&jdk, asm::assemble("Everything.j", EVERYTHING, &jdk).unwrap());
    assert_eq!(printed, "0.5 5 0.1 2143289345 -7\nint\nMethodHandle()List\nint x\n9 1002\nAB\t; \"c\"\n");
}

#[test]
fn how_a_file_was_saved_does_not_matter() {
    let jdk = Jdk::locate(None).unwrap();
    let assemble = |text: &[u8]| asm::assemble("Everything.j", text, &jdk).unwrap();
    let clean = assemble(EVERYTHING.as_bytes());
    let spaced = EVERYTHING.replace("\n.", "\n\n \t\n.").replace("    ", "\t");
    for text in
        [EVERYTHING.replace('\n', "\r\n"), EVERYTHING.replace('\n', "\r"), format!("\u{feff}{EVERYTHING}"), spaced]
    {
        assert!(assemble(text.as_bytes()) == clean && assemble(text.trim_end().as_bytes()) == clean);
    }
    assert!(assemble(&[b"; caf\xe9 in Latin-1\n", EVERYTHING.as_bytes()].concat()) == clean);
}

#[test]
fn without_a_version_it_is_as_under_jasmin() {
    let text =
        with_body("", "0: jsr 4\n3: goto $+6\n4: astore_1\nret 1\nldc2_w 5\nbipush -56\nint2byte\nwide\niload 2");
    let class = Class::from_bytes(bytes(&text)).unwrap();
    assert_eq!((class.major_version, class.minor_version, class.flags.0), (45, 3, 0x20));
    assert_eq!(class.attributes, [asm::Attribute::of("SourceFile", asm::Constant::Utf8("T.j".into()))]);
    let file = ClassFile::parse(bytes(&text), Options::default()).unwrap();
    let code = file.slice(file.methods[0].code.as_ref().unwrap().code);
    assert_eq!(
        [&code[..10], &code[12..]],
        [&[168, 0, 6, 167, 0, 6, 76, 169, 1, 20][..], &[16, 200, 145, 196, 21, 0, 2]]
    );
}

#[test]
fn limits_are_computed_unless_given() {
    let limits =
        |body| Some(code(&with_body("", body))).map(|code| (code.max_stack.unwrap(), code.max_locals.unwrap()));
    assert_eq!(limits("lconst_0\ndup2\nlstore 7\nreturn"), Some((4, 9)));
    assert_eq!(limits("return"), Some((0, 1)));
    assert_eq!(limits(".limit stack 0\n.limit locals 65535\nlconst_0\nreturn"), Some((0, 65535)));
    assert_eq!(limits("return\n.stack stack Long\npop2\nreturn"), Some((2, 1)));
    assert!(limits("fconst_0\nfconst_0\niadd\nreturn").unwrap().0 >= 2);
}

#[test]
fn ldc_grows_only_when_it_must() {
    let body: String = (0..300).map(|n| format!("ldc \"{n}\"\npop\n")).collect();
    let code = code(&with_body("", &(body + "return")));
    let count = |op| code.instructions().filter(|insn| insn.op == op).count();
    assert_eq!((count(op!("ldc")), count(op!("ldc_w"))), (255, 45));
}

#[test]
fn jumps_grow_just_past_0x7fff() {
    let first = |nops: usize| {
        let code = code(&with_body("", &format!("goto End\n{}End: return", "nop\n".repeat(nops))));
        code.instructions().next().unwrap().op
    };
    assert_eq!([first(0x7FFF - 3), first(0x7FFF - 2)], [op!("goto"), op!("goto_w")]);
}

#[test]
fn long_branches_run_with_computed_frames_given_frames_and_none() {
    let jdk = Jdk::locate(None).unwrap();
    let body = "iconst_0\nistore_1\ngetstatic java/lang/System/out Ljava/io/PrintStream;\n\
        Loop: iload_1\niconst_3\nif_icmpge End\niinc 1 1\naload_0\nifnonnull Loop\naload_0\nifnull Loop\naload_0\nifnonnull Loop\n\
        End: iload_1\ninvokevirtual java/io/PrintStream/print(I)V\nreturn";
    for (version, given) in [("", false), (".bytecode 61", false), (".bytecode 61", true)] {
        let text = with_body(version, body);
        let parsed = || Source::parse("T.j", &text).unwrap().classes.swap_remove(0);
        let mut class = if given { Class::from_bytes(bytes(&text)).unwrap() } else { parsed() };
        let items = &mut class.code_mut().next().unwrap().items;
        let iinc =
            items.iter().position(|item| matches!(item, asm::Item::Insn(insn) if insn.op == op!("iinc"))).unwrap();
        items.splice(iinc..iinc, vec![Insn::from(op!("nop")).into(); 40_000]);
        assert_eq!(on_java(&jdk, vec![("Main".into(), class.write(&()).unwrap())]), "3");
    }
}

#[test]
fn frames_can_be_given_or_switched_off() {
    let frames = |body| code(&with_body(".bytecode 52", body)).frames.unwrap();
    assert_eq!(frames("goto End\nEnd: return").len(), 1);
    assert_eq!(frames(".frames off\ngoto End\nEnd: return"), []);
    let given = frames(
        ".stack\nlocals Long\nlocals Null\n.end stack\nnop\n.stack use 1 locals\nstack Float\n.end stack\nreturn",
    );
    assert_eq!(
        (&given[1].locals[..], &given[1].stack[..]),
        (&[asm::FrameType::Long][..], &[asm::FrameType::Float][..])
    );
}

#[test]
fn malformed_classes_are_written_as_told() {
    let plain = bytes(".no_source\n.class A");
    assert_eq!(
        bytes(".no_source\n.class A\n.append u2 0x102\n.patch 3 0"),
        [&[0xCA, 0xFE, 0xBA, 0], &plain[4..], &[1, 2]].concat()
    );
    assert_eq!(bytes(".no_source\n.class A\n.truncate -1"), plain[..plain.len() - 1]);
    assert_eq!(
        bytes(".no_source\n.class A\n.patch header 0 u2 0x8001"),
        bytes(".no_source\n.class A\n.flags module 1")
    );
    assert_eq!(
        bytes(".bytecode 300.7\n.class A\n.const raw { 2 hex \"ab cd\" }")[4..13],
        [0, 7, 1, 44, 0, 8, 2, 0xAB, 0xCD]
    );
    assert!(bytes(".class A\n.attribute X length 9 fill 2 7").ends_with(&[0, 0, 0, 9, 7, 7]));
}

#[test]
fn the_commands_work_together() {
    let folder = tempfile::Builder::new().prefix("a b é").tempdir().unwrap();
    let jvmspec =
        |args: &[&str]| Command::new(env!("CARGO_BIN_EXE_jvmspec")).args(args).current_dir(&folder).output().unwrap();
    std::fs::write(folder.path().join("E.j"), EVERYTHING).unwrap();
    std::fs::write(folder.path().join("Bad.j"), ".class B\n  nop").unwrap();
    let refused = jvmspec(&["asm", "-d", "out", "E.j", "Bad.j"]);
    assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("Bad.j:2:3: "));
    assert!(!folder.path().join("out").exists());
    assert!(jvmspec(&["asm", "-d", "out", "E.j"]).status.success());
    let text = jvmspec(&["disasm", "out"]).stdout;
    std::fs::write(folder.path().join("Again.j"), jvmspec(&["disasm", "--no-frames", "out"]).stdout).unwrap();
    assert!(jvmspec(&["asm", "-cp", "out", "-d", "again", "Again.j"]).status.success());
    assert_eq!(jvmspec(&["disasm", "-cp", "again", "Main", "Point", "again/Tag.class"]).stdout, text);
    assert_eq!(jvmspec(&["disasm", "E.j"]).status.code(), Some(2));
}
