//! `trace`, `check` and `diff`.

mod check;
mod command;
mod evidence;
pub mod faults;
mod freedoms;
mod tracing;

use jvmspec::asm;
use jvmspec::diff::{Case, Differ, Finding, Settings};
use jvmspec::jdk::Jdk;
use jvmspec::launch::{Program, ProgramArgs};
use jvmspec::trace::observe::Boots;
use jvmspec::trace::write::Tracer;
use std::sync::LazyLock;

static BOOTS: LazyLock<Boots> = LazyLock::new(|| Boots::new(Jdk::locate(None).unwrap()));

/// The command for the JDK's own VM.
pub fn java(flags: &str) -> String {
    format!("{:?} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 {flags}", BOOTS.jdk.tool("java"))
}

/// A source file of this folder, compiled.
fn compiled(file: &str) -> Program {
    let path = format!("{}/tests/it/diff/{file}", env!("CARGO_MANIFEST_DIR"));
    ProgramArgs::new([path]).unwrap().load().unwrap().1
}

/// The source of a class `Main` whose `main` has this code, which `rest` follows.
fn source(code: &str, rest: &str) -> String {
    format!(".class public Main\n.method public static main([Ljava/lang/String;)V\n{code}\n.end method\n{rest}")
}

fn assembled(code: &str, rest: &str) -> Program {
    Program::from_classes(Default::default(), "Main", asm::assemble("Main.j", source(code, rest), &BOOTS.jdk).unwrap())
}

/// The model's trace of a program.
fn trace_of(program: &Program) -> String {
    let (mut trace, mut tracer) = (Vec::new(), Tracer::new(BOOTS.start(program).unwrap()));
    tracer.write(&mut trace, &mut std::io::sink(), &mut std::io::sink()).unwrap();
    String::from_utf8(trace).unwrap()
}

fn differ(commands: impl IntoIterator<Item = String>) -> Differ {
    Differ::new(BOOTS.jdk.clone(), commands.into_iter().map(|it| it.parse().unwrap()).collect(), Settings::default())
}

/// The finding on a case without a header, on the first VM.
fn finding(differ: &Differ, program: Program) -> Finding {
    differ.judge(&Case::new("case", program)).unwrap().remove(0)
}
