//! Making cases. Each is a program in a package of its own, so that any number can share a class loader. Its `main` runs
//! a few sections and prints a line for each: a number, or the class of what was thrown.

mod body;
mod calls;
mod dynamic;
mod flow;
mod heap;
mod hierarchy;
mod loops;
mod near_miss;
mod values;

pub use near_miss::Corpus;

use super::coverage::Coverage;
use crate::asm::{Class, Code, Constant, Handler, Insn, Kind, Method, Name};
use crate::jdk::Jdk;
use crate::model::classfile::AccessFlags;
use crate::op;
use crate::profile::{self, Feature, Need, Needs, Profile};
use crate::reduce::Files;
use crate::verify::{Library, Settings};
use anyhow::{Context, Result};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The newest version of class file that is generated: that of the oldest JDK that the model runs on.
pub const NEWEST_VERSION: u16 = 61;

/// The versions at which rules change, the commoner ones twice.
const VERSIONS: [u16; 12] = [45, 48, 49, 49, 50, 51, 52, 52, 53, 55, 61, 61];

/// How many attempts at a case are made in its family. Later ones are small programs that ask for little.
const ATTEMPTS_IN_FAMILY: u64 = 16;

/// Of so many cases in the usual mix, the last has loops for a compiler. It takes about as long as a block of the others.
const LOOPS_EVERY: u64 = 512;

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
    /// What optimizing compilers get wrong.
    Loops,
}

impl Family {
    /// Every family, which gives the usual mix.
    pub const ALL: [Family; 4] = [Family::Program, Family::Hierarchy, Family::NearMiss, Family::Loops];

    /// Those that are quick to run.
    pub fn quick() -> Vec<Family> {
        Family::ALL[..3].into()
    }
}

/// Reads the name that a family has in JSON.
impl std::str::FromStr for Family {
    type Err = serde_json::Error;

    fn from_str(name: &str) -> Result<Family, Self::Err> {
        serde_json::from_value(name.into())
    }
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
    families: Vec<Family>,
    profile: Profile,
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
    /// A generator of the quick families, in classes whose versions are at most `newest`.
    pub fn new(jdk: &Jdk, seed: u64, newest: u16, corpus: Corpus) -> Generator {
        let (families, library) = (Family::quick(), Library::new(jdk, [], Settings::default()));
        Generator { seed, newest, families, profile: Profile::default(), corpus, jdk: jdk.clone(), library }
    }

    /// The same for some families, and for a VM with this profile.
    pub fn keeping_to(self, families: &[Family], profile: Profile) -> Generator {
        Generator { newest: self.newest.min(profile.newest_version()), families: families.into(), profile, ..self }
    }

    /// All that a case can need, which a VM is to be probed for.
    pub fn needs() -> BTreeSet<Need> {
        let intrinsics = loops::INTRINSICS.map(|(class, name, descriptor)| format!("{class}/{name}{descriptor}"));
        let constructors =
            flow::THROWABLES[..5].iter().map(|class| (format!("{class}/<init>()V"), op!("invokespecial")));
        let comparison = ("java/lang/Comparable/compareTo(Ljava/lang/Object;)I".into(), op!("invokeinterface"));
        let members =
            intrinsics.map(|name| (name, op!("invokestatic"))).into_iter().chain(constructors).chain([comparison]);
        profile::common_needs().into_iter().chain(members.map(|(name, op)| Need::Library(name, op))).collect()
    }

    /// What the VM lacks of all that is in some classes, and of what it takes to throw the classes of these names.
    pub fn lacking<'a>(&self, classes: &Files, thrown: impl IntoIterator<Item = &'a str>) -> Vec<Need> {
        if self.profile.lacks_nothing() {
            return Vec::new();
        }
        let mut needs = Needs::of_code(classes, |_, _| true);
        needs.add_thrown(thrown);
        self.profile.lacking(&needs)
    }

    /// The first attempt at the case of this number.
    pub fn generate(&self, number: u64, covered: &Coverage) -> Result<Generated> {
        self.attempt(number, 0, covered)
    }

    /// One attempt at the case of this number. The first aims at what is not yet `covered`. It depends on nothing else.
    pub fn attempt(&self, number: u64, attempt: u64, covered: &Coverage) -> Result<Generated> {
        let key = [number, attempt].map(u64::to_le_bytes);
        let key = if attempt == 0 { &key[0][..] } else { key.as_flattened() };
        let (rng, nothing) =
            (Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(key, self.seed)), Coverage::default());
        let covered = if attempt == 0 { covered } else { &nothing };
        let mut draft = Draft { rng, package: format!("c{number}"), generator: self, covered };
        let (is_mix, main) = (self.families.starts_with(&Family::ALL[..3]), format!("c{number}/Main"));
        let family = match draft.rng.u8(..10) {
            _ if attempt >= ATTEMPTS_IN_FAMILY => Family::Program,
            _ if !is_mix => draft.pick(&self.families),
            _ if number % LOOPS_EVERY == LOOPS_EVERY - 1 && self.families.contains(&Family::Loops) => Family::Loops,
            0..5 => Family::Program,
            5..7 => Family::Hierarchy,
            _ => Family::NearMiss,
        };
        let aimless = |case| (case, String::new());
        let made = match family {
            _ if attempt >= ATTEMPTS_IN_FAMILY => {
                let (level, has_packages) =
                    (draft.rng.u8(1..=5), !self.profile.lacks(&Need::Feature(Feature::Classes)));
                draft.loops(if has_packages { &main } else { "Main" }, level, 6, false).map(aimless)
            }
            Family::Program => draft.program().map(aimless),
            Family::Hierarchy => draft.hierarchy().map(aimless),
            Family::NearMiss => draft.near_miss(),
            Family::Loops => {
                let trips = draft.pick(&[24, 40, 70, 150, 300][..if is_mix { 2 } else { 5 }]);
                draft.loops(&main, loops::EVERYTHING, trips, true).map(aimless)
            }
        };
        let (mut case, aim) = made.with_context(|| format!("cannot generate case {number} of seed {}", self.seed))?;
        case.classes.values_mut().for_each(|bytes| avoid_oldest_format(bytes));
        Ok(Generated { case, family, aim })
    }
}

/// Turns version 45.0 into 45.3. HotSpot 8 and 11 read anything older in a format from before Java 1.0.
fn avoid_oldest_format(class: &mut [u8]) {
    if let Some(version @ [0, 0, 0, 45]) = class.get_mut(4..8) {
        version[1] = 3;
    }
}

impl Draft<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    /// The edition of the JVMS that the VM is judged by. What a later one has changed is not generated.
    fn edition(&self) -> u16 {
        self.generator.profile.edition()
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

/// The call that gives the bits of a floating-point number, with one pattern for all NaNs.
fn bits_of(kind: Kind) -> Option<Insn> {
    let method = match kind {
        Kind::Float => Constant::method("java/lang/Float", "floatToIntBits", "(F)I"),
        Kind::Double => Constant::method("java/lang/Double", "doubleToLongBits", "(D)J"),
        _ => return None,
    };
    Some(Insn::with(op!("invokestatic"), method))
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
