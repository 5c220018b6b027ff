//! Verified code never gets the machine stuck.
//!
//! A method grows by random edits that know nothing of types. An edit stays if the verifier still accepts the method, so
//! the method wanders over whatever the verifier allows, rightly or not.

use jvmspec::asm::assemble;
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::ProgramArgs;
use jvmspec::model::classfile::{ClassFile, OPCODES, Operands, Options};
use jvmspec::model::machine::{Ending, Verification};
use jvmspec::model::verify::infer_frames;
use jvmspec::verify::{Library, Settings};
use quickcheck::{Arbitrary, Gen, QuickCheck};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::locate(None).unwrap());
static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(&JDK, [], Settings::default()));
static BOOTED: LazyLock<Vm> = LazyLock::new(|| {
    let (jdk, program) = ProgramArgs::new(["Main"]).unwrap().load().unwrap();
    let mut vm = Vm::sealed(&jdk, program).unwrap();
    assert!(vm.boot());
    vm
});

const EDITS: usize = 400;
const LABELS: [&str; 4] = ["A", "B", "C", "D"];
const ARGUMENTS: &str = "IJFLjava/lang/String;[I[Ljava/lang/Object;D";

/// Sequences that a random pick would seldom hit on.
const PHRASES: [&str; 14] = [
    "new T\ndup",
    "new T\ndup\ninvokespecial T/<init>()V",
    "invokespecial T/<init>()V",
    "invokespecial java/lang/Object/<init>()V",
    "invokespecial java/lang/Object/hashCode()I",
    "invokevirtual java/lang/String/length()I",
    "invokeinterface java/lang/CharSequence/length()I",
    "invokestatic java/lang/Math/max(JJ)J",
    "aload 6\niconst_0",
    "aload 7\niconst_0",
    "iload_1\ntableswitch 0\nA\nB\ndefault : C",
    "wide astore 9",
    "ldc2_w 7",
    "ldc \"s\"",
];

/// The body of a constructor, which has `this` to initialize and an argument of each kind.
#[derive(Clone, Debug)]
struct Method {
    version: u16,
    code: Vec<String>,
    /// The last edit of the code that the verifier refused.
    refused: Option<Vec<String>>,
}

fn instruction(g: &mut Gen) -> String {
    let opcode = *g.choose(&OPCODES).unwrap();
    let mut pick = |choices: &[&str]| g.choose(choices).unwrap().to_string();
    let operand = match opcode.operands {
        Operands::Implicit => String::new(),
        Operands::Byte | Operands::Short => pick(&["0", "2"]),
        Operands::Local => pick(&["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]),
        Operands::Iinc => pick(&["1 -1", "2 1", "10 1"]),
        Operands::Class => pick(&["T", "java/lang/String", "java/lang/CharSequence", "[I", "[Ljava/lang/Object;"]),
        Operands::Field if opcode.mnemonic.ends_with("static") => pick(&["T/s Ljava/lang/String;", "T/d D"]),
        Operands::Field => pick(&["T/i I", "T/j J", "T/t LT;"]),
        Operands::ArrayType => pick(&["boolean", "byte", "char", "int", "long", "float"]),
        Operands::Multianewarray => pick(&["[[I 1", "[[I 2"]),
        Operands::Branch | Operands::WideBranch => pick(&LABELS),
        _ => return pick(&PHRASES),
    };
    format!("{} {operand}", opcode.mnemonic)
}

/// Inserts, replaces, removes or moves a few lines.
fn edit(code: &[String], g: &mut Gen) -> Vec<String> {
    let mut code = code.to_vec();
    let below = |g: &mut Gen, bound: usize| u32::arbitrary(g) as usize % bound;
    let (at, label, local) = (below(g, code.len()), LABELS[below(g, 4)], below(g, 11));
    match below(g, 16) {
        0 => _ = code.remove(at),
        1 => code[at] = instruction(g),
        2 | 3 => {
            let line = code.remove(at);
            code.insert(below(g, code.len() + 1), line);
        }
        4 => code.insert(at, format!("goto N{at}\nH{at}: pop\nN{at}:\n.catch all from {label} to D using H{at}")),
        5 => {
            let subroutine = [format!("jsr S{label}"), format!("goto E{label}"), format!("S{label}: astore {local}")];
            code.splice(at..at, subroutine.into_iter().chain([format!("ret {local}"), format!("E{label}:")]));
        }
        6 => code.insert(at, format!("jsr S{label}")),
        7 | 8 => code.insert(at, g.choose(&PHRASES).unwrap().to_string()),
        _ => _ = code.splice(at..at, (0..=below(g, 2)).map(|_| instruction(g))),
    }
    code
}

/// Runs the constructor with three different `int`s, and catches what its instructions can throw.
static MAIN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let arguments = "lconst_1\nfconst_2\nldc \"text\"\niconst_2\nnewarray int\niconst_2\nanewarray T\ndconst_1";
    let calls = [0, 1, 2].map(|n| {
        let call = format!("new T\niconst_{n}\n{arguments}\ninvokespecial T/<init>({ARGUMENTS})V");
        let caught = ["Exception", "IncompatibleClassChangeError", "OutOfMemoryError"];
        let handlers = caught.map(|class| format!(".catch java/lang/{class} from A{n} to B{n} using B{n}\n"));
        format!("A{n}: {call}\naconst_null\nB{n}: pop\n{}", handlers.concat())
    });
    let main = format!(".method public static main([Ljava/lang/String;)V\n{}return\n.end method", calls.concat());
    assemble("Main.j", format!(".class public Main\n{main}"), &*JDK).unwrap().remove(0).1
});

fn class_file(version: u16, code: &[String]) -> Option<Vec<u8>> {
    let source = format!(
        ".bytecode {version}\n.class public T
        .field i I\n.field j J\n.field t LT;\n.field static s Ljava/lang/String;\n.field static d D
        .method <init>()V\naload_0\ninvokespecial java/lang/Object/<init>()V\nreturn\n.end method
        .method <init>({ARGUMENTS})V\n.limit stack 12\n.limit locals 12\n{}\n.end method",
        code.join("\n")
    );
    Some(assemble("T.j", source, &|name: &bstr::BStr| LIBRARY.load(name).ok()).ok()?.remove(0).1)
}

/// Whether an instruction cannot be reached. Inference accepts anything there, which would only fill the method up.
fn has_dead_code(bytes: Vec<u8>) -> bool {
    let class = triomphe::Arc::new(ClassFile::parse(bytes, Options::default()).unwrap());
    infer_frames(&class, &class.methods[1], &mut &*LIBRARY).map_or(true, |frames| frames.before.contains(&None))
}

impl Arbitrary for Method {
    fn arbitrary(g: &mut Gen) -> Method {
        let start =
            ["A:", "aload_0\ninvokespecial java/lang/Object/<init>()V", "B:", "nop", "C:", "nop", "D:", "return"];
        let version = *g.choose(&[49, 52]).unwrap();
        let mut method = Method { version, code: start.map(str::to_owned).to_vec(), refused: None };
        for _ in 0..EDITS {
            let code = edit(&method.code, g);
            match class_file(version, &code) {
                Some(bytes) if LIBRARY.judge(&bytes).verdict != "ok" => method.refused = Some(code),
                Some(bytes) if !has_dead_code(bytes.clone()) => method.code = code,
                _ => {}
            }
        }
        method
    }
}

fn run(bytes: Vec<u8>, verification: Verification) -> Option<Ending> {
    let mut vm = BOOTED.clone();
    vm.choose(|choices| (choices.verification, choices.heap_size) = (verification, 64 << 20));
    vm.set_classes("Main", [("Main".to_owned(), MAIN.clone()), ("T".to_owned(), bytes)].into());
    vm.run_until(vm.steps + 50_000);
    vm.ending.as_deref().cloned()
}

#[test]
fn verified_code_never_gets_stuck() {
    static LINES: AtomicUsize = AtomicUsize::new(0);
    static FINISHED: AtomicUsize = AtomicUsize::new(0);
    static REFUSED_AND_STUCK: AtomicUsize = AtomicUsize::new(0);
    fn property(method: Method) -> bool {
        let refused = method.refused.and_then(|code| run(class_file(method.version, &code)?, Verification::None));
        let ending = run(class_file(method.version, &method.code).unwrap(), Verification::Untrusted);
        LINES.fetch_add(method.code.len(), Relaxed);
        FINISHED.fetch_add(usize::from(ending.is_some()), Relaxed);
        REFUSED_AND_STUCK.fetch_add(usize::from(matches!(refused, Some(Ending::Stuck(_)))), Relaxed);
        assert!(
            matches!(ending, None | Some(Ending::Exit(0))),
            "{ending:?} in version {}:\n{}",
            method.version,
            method.code.join("\n")
        );
        true
    }
    let count: usize = std::env::var("JVMSPEC_METHODS").map_or(50, |count| count.parse().unwrap());
    let tests = count as u64;
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 0))
        .tests(tests)
        .max_tests(tests)
        .quickcheck(property as fn(Method) -> bool);

    // The property means something only if the methods are of some size, run to their end, and could have got stuck.
    let [lines, finished, stuck] = [&LINES, &FINISHED, &REFUSED_AND_STUCK].map(|counter| counter.load(Relaxed));
    println!(
        "{count} methods of {} lines on average; {finished} finished; {stuck} refused neighbours got stuck",
        lines / count
    );
    assert!(lines > 20 * count && finished * 2 > count && stuck * 4 > count);
}
