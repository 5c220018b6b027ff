//! Making cases. Each is a program in a package of its own, so that any number can share a class loader. Its `main` runs
//! a few sections and prints a line for each: a number, or the class of what was thrown.

mod body;
mod calls;
mod dynamic;
mod flow;
mod heap;
mod hierarchy;
mod near_miss;
mod values;

pub use near_miss::Corpus;

use super::coverage::Coverage;
use crate::asm::{Class, Code, Constant, Handler, Insn, Method, Name};
use crate::jdk::Jdk;
use crate::model::classfile::AccessFlags;
use crate::op;
use crate::reduce::Files;
use crate::verify::{Library, Settings};
use anyhow::{Context, Result};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// The newest version of class file that is generated: that of the oldest JDK that the model runs on.
pub const NEWEST_VERSION: u16 = 61;

/// The versions at which rules change, the commoner ones twice.
const VERSIONS: [u16; 12] = [45, 48, 49, 49, 50, 51, 52, 52, 53, 55, 61, 61];

/// The flags of `main`.
pub const PUBLIC_STATIC: AccessFlags = AccessFlags(AccessFlags::PUBLIC.0 | AccessFlags::STATIC.0);

/// The descriptor of `main`.
pub const MAIN: &str = "([Ljava/lang/String;)V";

/// What a case tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    /// Instructions.
    Program,
    /// Resolution, selection, access and initialization.
    Hierarchy,
    /// The constraints of chapter 4.
    NearMiss,
}

/// A program that consists of its classes alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The internal name of the class that has `main`.
    pub main: String,
    /// Its class files.
    pub classes: Files,
}

/// A case, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The case.
    pub case: Case,
    /// What it tests.
    pub family: Family,
    /// Of a near miss: the constraint that it breaks, or else what was changed.
    pub aim: String,
}

/// What all the cases of a campaign are made from.
pub struct Generator {
    seed: u64,
    newest: u16,
    corpus: Corpus,
    jdk: Jdk,
    library: Library<'static>,
}

/// The making of one case.
struct Draft<'a> {
    rng: Rng,
    package: String,
    generator: &'a Generator,
    covered: &'a Coverage,
}

impl Generator {
    /// A generator of classes whose versions are at most `newest`.
    pub fn new(jdk: &Jdk, seed: u64, newest: u16, corpus: Corpus) -> Generator {
        Generator { seed, newest, corpus, jdk: jdk.clone(), library: Library::new(jdk, [], Settings::default()) }
    }

    /// The case of this number. It aims at what is not yet `covered`, and depends on nothing else.
    pub fn generate(&self, number: u64, covered: &Coverage) -> Result<Generated> {
        let rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), self.seed));
        let mut draft = Draft { rng, package: format!("c{number}"), generator: self, covered };
        let (family, made) = match draft.rng.u8(..10) {
            0..5 => (Family::Program, draft.program().map(|case| (case, String::new()))),
            5..7 => (Family::Hierarchy, draft.hierarchy().map(|case| (case, String::new()))),
            _ => (Family::NearMiss, draft.near_miss()),
        };
        let (case, aim) = made.with_context(|| format!("cannot generate case {number} of seed {}", self.seed))?;
        Ok(Generated { case, family, aim })
    }
}

impl Draft<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn version(&mut self) -> u16 {
        self.pick(&VERSIONS).min(self.generator.newest)
    }

    fn class(&mut self, name: &str) -> Class {
        Class::new(format!("{}/{name}", self.package), self.version())
    }

    fn program(&mut self) -> Result<Case> {
        let mut class = self.class("Main");
        let sections: Vec<_> = (0..self.rng.u8(1..=3)).map(|_| self.section(&mut class)).collect();
        class.methods.push(main_method(sections));
        self.finish(&[class])
    }

    /// The first class has `main`.
    fn finish(&self, classes: &[Class]) -> Result<Case> {
        let write = |class: &Class| Ok((class.name.to_string(), class.write(&self.generator.library)?));
        Ok(Case { main: classes[0].name.to_string(), classes: classes.iter().map(write).collect::<Result<_>>()? })
    }
}

/// Pushes `System.out`.
pub fn standard_output() -> Insn {
    Insn::with(op!("getstatic"), Constant::field("java/lang/System", "out", "Ljava/io/PrintStream;"))
}

/// Calls a method of `PrintStream`.
pub fn on_stream(name: &str, descriptor: &str) -> Insn {
    Insn::with(op!("invokevirtual"), Constant::method("java/io/PrintStream", name, descriptor))
}

/// Replaces an object with the name of its class.
pub fn class_name(code: &mut Code) -> &mut Code {
    let call = |class, name, descriptor| Insn::with(op!("invokevirtual"), Constant::method(class, name, descriptor));
    code.push(call("java/lang/Object", "getClass", "()Ljava/lang/Class;"));
    code.push(call("java/lang/Class", "getName", "()Ljava/lang/String;"))
}

/// Each section is an instruction that pushes a `long`.
fn main_method(sections: Vec<Insn>) -> Method {
    let mut code = Code::default();
    for section in sections {
        let (from, next) = (code.here(), code.label());
        code.push(standard_output()).push(section).push(on_stream("println", "(J)V"));
        let using = code.push(Insn::jump(op!("goto"), next)).here();
        class_name(&mut code).push(standard_output()).push(op!("swap"));
        code.push(on_stream("println", "(Ljava/lang/String;)V")).push(next);
        code.handlers.push(Handler { from, to: using, using, catch: Constant::NONE });
    }
    code.push(op!("return"));
    Method::new(PUBLIC_STATIC, "main", MAIN, Some(code))
}

/// Calls the constructor that takes nothing.
pub fn initialize(class: impl Into<Name>) -> Insn {
    Insn::with(op!("invokespecial"), Constant::method(class, "<init>", "()V"))
}

/// Pushes a new instance.
fn instantiate(code: &mut Code, class: impl Into<Name>) -> &mut Code {
    let class = class.into();
    code.push(Insn::with(op!("new"), Constant::class(&class))).push(op!("dup")).push(initialize(class))
}

/// Gives a class a constructor that takes nothing, unless it has one.
fn add_constructor(class: &mut Class) {
    if let Some(superclass) = class.super_class.as_ref().filter(|_| class.methods.iter().all(|m| *m.name != "<init>")) {
        let mut code = Code::default();
        code.push(op!("aload_0")).push(initialize(superclass)).push(op!("return"));
        class.methods.push(Method::new(AccessFlags::PUBLIC, "<init>", "()V", Some(code)));
    }
}
