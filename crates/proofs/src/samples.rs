//! Every instruction, with operands of each kind, in classes that a machine can link. The code is never run.

use anyhow::{Context, Result, ensure};
use jvmspec_model::classfile::{Bytecode, ClassFile, Instruction, OPCODES, Opcode, Operands, Options};
use jvmspec_model::linking::Current;
use jvmspec_model::machine::*;
use jvmspec_runtime::jdk::{Jdk, Vm, bench::Bench};
use jvmspec_runtime::launch::Program;
use std::collections::BTreeMap;

/// A class that is type checked, and one that is verified by inference and may have subroutines.
pub const CLASSES: [(&str, u16); 2] = [("Sample", 61), ("Old", 49)];

/// The result types of the methods that hold only the instructions which return.
const RESULTS: [&str; 11] = ["I", "Z", "B", "C", "S", "J", "F", "D", "LBase;", "LFace;", "[LBase;"];

const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

/// The operands that `opcode` is given in `class`. The first is the plainest.
fn operands(opcode: &Opcode, class: &str) -> Vec<String> {
    let is_new = class == CLASSES[0].0;
    let (all, only_new) = match (opcode.operands, opcode.mnemonic) {
        (_, "jsr" | "jsr_w" | "ret") if is_new => return Vec::new(),
        (Operands::Implicit, _) => return vec![String::new()],
        (Operands::Byte | Operands::Short | Operands::Local, _) => ("1", ""),
        (Operands::Iinc, _) => ("1 1", ""),
        (Operands::Branch | Operands::WideBranch, _) => ("Target", ""),
        (Operands::Tableswitch, _) => ("0\nTarget\nLast\ndefault : Target", ""),
        (Operands::Lookupswitch, _) => ("\n5 : Target\n7 : Last\ndefault : Target", ""),
        (Operands::Wide, _) => {
            let old = if is_new { "" } else { "|ret 1" };
            let all = "iinc 1 1|iload 1|lload 1|fload 1|dload 1|aload 1|istore 1|lstore 1|fstore 1|dstore 1|astore 1";
            return format!("{all}{old}").split('|').map(String::from).collect();
        }
        (Operands::ArrayType, _) => ("int|boolean|char|float|double|byte|short|long", ""),
        (Operands::Multianewarray, _) => ("[[I 2|[[I 1|[[LBase; 2", ""),
        (_, "ldc2_w") => ("1L|1.5D", "dynamic constant MAX_VALUE J"),
        (Operands::Constant1 | Operands::Constant2, _) => (
            "1|1.5F|\"text\"|class Base",
            "methodtype ()V|methodhandle invokestatic Holder/plain(I)I|dynamic constant MAX_VALUE I|dynamic null none LBase;",
        ),
        (_, "new") => ("Other|@", ""),
        (Operands::Class, _) => ("Base|Face|[I|[LBase;", ""),
        (_, "getstatic" | "putstatic") => ("Holder/si I|Holder/sz Z|Holder/sj J|Holder/sd D|Holder/so LBase;", ""),
        (Operands::Field, _) => (
            "Holder/i I|Holder/z Z|Holder/b B|Holder/c C|Holder/s S|Holder/j J|Holder/f F|Holder/d D|Holder/o LBase;|\
             Holder/face LFace;|Holder/a [LBase;|@/own I|@/inherited LBase;|Other/own I",
            "",
        ),
        (_, "invokevirtual") => (
            "Holder/virtual(I)I|Holder/wide(D[I)D|@/overridden(LFace;)LBase;|Other/fallback()V|[I/clone()Ljava/lang/Object;",
            "java/lang/invoke/MethodHandle/invokeExact(ILBase;)LBase;",
        ),
        (_, "invokespecial") => (
            "Base/overridden(LFace;)LBase;|@/hidden(J)F|Holder/<init>()V|@/<init>()V|Other/<init>(LBase;)V|Base/<init>()V",
            "interface Face/fallback()V",
        ),
        (Operands::Method, _) => ("Holder/plain(I)I|Holder/mixed(J[LBase;)LFace;|Holder/nothing(FZ)V", ""),
        (Operands::Invokeinterface, _) => ("Face/face(ILBase;)J|SubFace/fallback()V|Face/hashCode()I", ""),
        (Operands::Invokedynamic, _) => ("", "concat join(ILBase;)Ljava/lang/String;"),
    };
    let each = all.split('|').chain(only_new.split('|').filter(|_| is_new));
    each.filter(|it| !it.is_empty()).map(|it| it.replace('@', class)).collect()
}

/// A method of samples. It starts with a `new` of `Other` and one of its own class, and two handlers cover it.
fn method(class: &str, signature: &str, is_wanted: impl Fn(&Opcode) -> bool) -> String {
    let line = |opcode: &Opcode| {
        Vec::from_iter(operands(opcode, class).iter().map(|it| format!("{} {it}\n", opcode.mnemonic)))
    };
    let samples = String::from_iter(OPCODES.iter().filter(|it| is_wanted(it)).flat_map(line));
    format!(
        ".method {signature}\n.limit stack 8\n.limit locals 6\n.catch java/lang/RuntimeException from First to Last using Caught\n\
         .catch all from First to Last using Last\nFirst: new Other\nnew {class}\n{samples}Target: nop\nCaught: nop\nLast: nop\n.end method\n"
    )
}

/// The class files, by name.
pub fn classes() -> Result<BTreeMap<String, Vec<u8>>> {
    let mut text = include_str!("samples.j").to_owned();
    for (class, version) in CLASSES {
        text +=
            &format!(".bytecode {version}.0\n.class public {class}\n.super Holder\n.implements Face\n.frames off\n");
        text += ".field own I\n.method private native hidden(J)F\n.end method\n";
        if version > 54 {
            let constants = "invokestatic java/lang/invoke/ConstantBootstraps";
            text += &format!(
                ".bootstrap constant {constants}/getStaticFinal({LOOKUP}Ljava/lang/Class;)Ljava/lang/Object;\n\
                 .bootstrap null {constants}/nullConstant({LOOKUP}Ljava/lang/Class;)Ljava/lang/Object;\n\
                 .bootstrap concat invokestatic java/lang/invoke/StringConcatFactory/makeConcat({LOOKUP}\
                 Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;\n"
            );
        }
        text += &method(class, "all(JZ[LBase;LFace;)V", |_| true);
        text += &method(class, "<init>()V", |_| true);
        for result in RESULTS {
            text += &method(class, &format!("static give(DLBase;F){result}"), |it| it.mnemonic.ends_with("return"));
        }
    }
    Ok(jvmspec_asm::assemble("samples.j", text, &())?.into_iter().collect())
}

/// One instruction of the samples.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The name of its class.
    pub class: &'static str,
    /// The place of its method in the class.
    pub method: usize,
    /// Its place in the method.
    pub index: usize,
    /// Its opcode.
    pub opcode: &'static Opcode,
    /// The instruction.
    pub instruction: Instruction,
    /// The same as text.
    pub text: String,
}

/// All samples in `classes`.
pub fn samples(classes: &BTreeMap<String, Vec<u8>>) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (class, _) in CLASSES {
        let file = ClassFile::parse(classes[class].clone(), Options::default())?;
        for (method, code) in
            file.methods.iter().enumerate().filter_map(|(at, it)| Some((at, file.slice(it.code.as_ref()?.code))))
        {
            let bytecode = Bytecode::decode(code);
            for (index, &instruction) in bytecode.instructions.iter().enumerate().rev().skip(3).rev() {
                let opcode = &OPCODES[usize::from(code[usize::from(bytecode.pcs[index])])];
                let text = jvmspec_model::classfile::show_instruction(&file, code, &bytecode, index);
                samples.push(Sample { class, method, index, opcode, instruction, text });
            }
        }
    }
    Ok(samples)
}

/// A machine with `classes`, which it does not verify: their code is no program.
pub fn bench(jdk: &Jdk, classes: BTreeMap<String, Vec<u8>>) -> Result<Bench> {
    let mut vm = Vm::sealed(jdk, Program::from_classes(Default::default(), "Sample", []))?;
    ensure!(vm.boot(), "the JDK in {} does not start on the model", jdk.home.display());
    vm.choose(|choices| choices.verification = Verification::None);
    Ok(Bench::new(vm, classes))
}

impl Sample {
    /// Resolves what it refers to, and gives its method.
    pub fn link(&self, bench: &mut Bench) -> Result<MethodId> {
        use Instruction::*;
        let class = bench.load(&format!("L{};", self.class)).ok().context("the samples do not load")?;
        let method = MethodId(bench.vm.class(class).first_method.0 + self.method as u32);
        let linked = bench.perform(|c| match (self.instruction, self.instruction.constant()) {
            (Invokedynamic(index), _) => {
                Current { m: c, method, pc: self.index as u32 }.resolve_call_site(index).map(drop)
            }
            (_, Some(index)) => jvmspec_model::linking::resolve(c, class, index).map(drop),
            (Athrow, _) => jvmspec_model::linking::load(c, LoaderId::BOOT, b"java/lang/Throwable").map(drop),
            _ => Ok(()),
        });
        linked.ok().with_context(|| format!("{} does not link", self.text)).map(|()| method)
    }
}
