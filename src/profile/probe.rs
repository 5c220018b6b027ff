//! Trying a VM with small programs, many to a process, to find what it lacks.

use super::{Feature, Need};
use crate::asm::{self, FrameType, Op};
use crate::launch::{Options, Program};
use crate::model::classfile::LATEST_MAJOR_VERSION;
use crate::op;
use crate::vm::{Exit, Launcher, Limits, Run};
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

/// The oldest major version of a class file (JVMS §4.1).
pub(super) const OLDEST: u16 = 45;

/// The versions that a VM is first tried with. Probes are best of version 49, which has subroutines and no stack maps.
const FIRST_TRIES: [u16; 3] = [49, 52, OLDEST];

/// What is printed at the start and after each probe, and what a probe prints if it finds a lack. Probes print other lines.
const DONE: (&str, &str) = ("iconst_3", "3");
const LACK: (&str, &str) = ("iconst_2", "2");

/// How a probe ends that is meant to end the process.
const EXITED: Exit = Exit::Status(77);

/// The words that `probes.txt` uses for pieces that recur. A probe that does not reach its handler has found a lack.
const PIECES: [(&str, &str); 5] = [
    ("NEW", "new Main | dup | invokespecial Main/<init>()V"),
    ("CONSTRUCTOR", ".method <init>()V | aload_0 | invokespecial ~Object/<init>()V | return | .end method"),
    ("TRY", "Try:"),
    ("~", "java/lang/"),
    (" | ", "\n"),
];

/// The entries of `probes.txt`: the names of the needs, and the text.
static TABLE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let text = include_str!("probes.txt").replace('\r', "").replace("\n  ", " ");
    let entries = text.lines().filter(|line| !line.starts_with(';')).filter_map(|line| line.split_once(':'));
    entries.map(|(needs, text)| (needs.into(), text.into())).collect()
});

/// The needs that have probes of their own, which are all that generated programs have.
pub fn common_needs() -> BTreeSet<Need> {
    let members = TABLE.iter().flat_map(|entry| entry.0.split(' ')).filter(|name| name.starts_with("java/"));
    let usual_op = |name: &str| match name {
        _ if name.contains("<init>") => op!("invokespecial"),
        _ if name.contains("Bits(") || name.contains("/exit(") => op!("invokestatic"),
        _ => op!("invokevirtual"),
    };
    let opcodes = Op::all().filter(|&op| op != op!("invokedynamic")).map(Need::Opcode);
    let members = members.map(|name| Need::Library(name.into(), usual_op(name)));
    opcodes.chain(Feature::all().map(Need::Feature)).chain(members).collect()
}

/// The texts of the probes for a need, of which one must pass.
fn probes_of(need: &Need) -> Vec<String> {
    let name = need.to_string();
    let entries = TABLE.iter().filter(|entry| entry.0.split(' ').any(|it| it == name));
    let listed: Vec<_> = entries.map(|entry| entry.1.replace('$', &name)).collect();
    match need {
        Need::Library(member, op) if listed.is_empty() => vec![use_of(member, *op)],
        _ => listed,
    }
}

/// Uses a member of the library with zeros and nulls. It is there if that throws anything but an error of resolution.
fn use_of(member: &str, op: Op) -> String {
    // Only a subclass may call a method with `invokespecial`.
    let op = if op == op!("invokespecial") && !member.contains("/<init>") { op!("invokevirtual") } else { op };
    let mut code = match member.split_once("/<init>") {
        Some((class, _)) => format!("new {class} | "),
        None if op.mnemonic().ends_with("static") => String::new(),
        None => "aconst_null | ".into(),
    };
    let descriptor = member.find('(').map_or("()V", |start| &member[start..]);
    for parameter in crate::model::classfile::descriptor::parameters(descriptor.as_bytes().as_bstr()) {
        code += match FrameType::of(parameter) {
            FrameType::Integer => "iconst_0 | ",
            FrameType::Long => "lconst_0 | ",
            FrameType::Float => "fconst_0 | ",
            FrameType::Double => "dconst_0 | ",
            _ => "aconst_null | ",
        };
    }
    let missing = ["NoClassDefFound", "NoSuchMethod", "NoSuchField"];
    let handlers = missing.map(|error| format!(".catch ~{error}Error from Try to Lacks using Lacks | ")).concat();
    let (mnemonic, lack) = (op.mnemonic(), print(LACK.0));
    format!(
        "TRY | {code}{mnemonic} {member} | return | Lacks: {lack} | return | {handlers}.catch all from Try to Lacks using Has | Has:"
    )
}

fn print(constant: &str) -> String {
    format!("getstatic ~System/out Ljava/io/PrintStream; | {constant} | invokevirtual java/io/PrintStream/println(I)V")
}

/// A program that prints [`DONE`], and again after each of `probes`.
fn program(version: u16, probes: &[&String]) -> Result<Program> {
    let (bytecode, done) = (format!(".bytecode {version}.{}", if version == OLDEST { 3 } else { 0 }), print(DONE.0));
    let (mut main, mut members, mut classes) = (done.clone(), String::new(), String::new());
    for (number, probe) in probes.iter().enumerate() {
        let probe = probe.replace('#', &number.to_string());
        let (body, rest) = probe.split_once(" + ").unwrap_or((&probe, ""));
        let body = match body.split_once("CATCH ") {
            Some((tried, class)) => {
                format!("{tried}{} | return | Caught: | .catch {class} from Try to Caught using Caught", print(LACK.0))
            }
            None => body.into(),
        };
        main += &format!(" | invokestatic Main/probe{number}()V | {done}");
        members += &format!(".method static probe{number}()V | {body} | return | .end method | ");
        match rest.starts_with(".method") || rest.starts_with(".field") {
            true => members += &format!("{rest} | "),
            false => classes += &format!("{bytecode} | {rest} | "),
        }
    }
    let constructor = if members.contains("NEW") { "CONSTRUCTOR" } else { "" };
    let main = format!(".method public static main([L~String;)V | {main} | return | .end method");
    let text = format!("{bytecode} | .class public Main | {constructor} | {main} | {members}{classes}");
    let text = PIECES.iter().fold(text, |text, (word, piece)| text.replace(word, piece));
    Ok(Program::from_classes(Options::default(), "Main", asm::assemble("probes.txt", text, &())?))
}

/// The least that a VM must run: a class that prints one number.
pub fn first_program() -> Result<Program> {
    program(FIRST_TRIES[0], &[])
}

/// A VM that has printed a number.
pub(super) struct Prober<'a> {
    vm: &'a Launcher,
    limits: Limits,
    /// The version of the class that printed it.
    version: u16,
}

impl<'a> Prober<'a> {
    /// There is none if the VM cannot print a number.
    pub fn new(vm: &'a Launcher, limits: Limits) -> Result<Option<Prober<'a>>> {
        for version in FIRST_TRIES {
            let prober = Prober { vm, limits, version };
            let run = prober.run(version, &[])?;
            if has_printed(&run) {
                let time = limits.time.min(Duration::from_secs(5) + 20 * run.time);
                return Ok(Some(Prober { limits: Limits { time, ..limits }, ..prober }));
            } else if run.exit == Exit::TimedOut {
                break;
            }
        }
        Ok(None)
    }

    fn run(&self, version: u16, probes: &[&String]) -> Result<Run> {
        self.vm.run(program(version, probes)?.on_disk()?.program.java_args(), self.limits)
    }

    /// The oldest and the newest major version that the VM runs. The JVMS has it run all those between.
    pub fn versions(&self) -> Result<(u16, u16)> {
        let runs = |version| self.run(version, &[]).map(|run| has_printed(&run));
        let edge = |mut good: u16, mut bad: u16| -> Result<u16> {
            while good.abs_diff(bad) > 1 {
                let middle = good.midpoint(bad);
                *(if runs(middle)? { &mut good } else { &mut bad }) = middle;
            }
            Ok(good)
        };
        let oldest = if runs(OLDEST)? { OLDEST } else { edge(self.version, OLDEST)? };
        Ok((oldest, edge(self.version, LATEST_MAJOR_VERSION + 1)?))
    }

    /// Those of `needs` whose probes all fail.
    pub fn lacking<'n>(&self, needs: impl IntoIterator<Item = &'n Need>) -> Result<BTreeSet<Need>> {
        let mut open: Vec<_> = needs.into_iter().map(|need| (need, probes_of(need).into_iter())).collect();
        open.retain(|(_, probes)| probes.len() > 0);
        open.sort_by_key(|(need, _)| need.level());
        let mut lacking = BTreeSet::new();
        while !open.is_empty() {
            let probes: Vec<_> = open.iter_mut().filter_map(|(_, probes)| probes.next()).collect();
            let mut passed = self.try_all(&probes)?.into_iter();
            open.retain(|_| passed.next() == Some(false));
            lacking.extend(open.extract_if(.., |(_, probes)| probes.len() == 0).map(|(need, _)| need.clone()));
        }
        Ok(lacking)
    }

    /// Whether each probe passes. One that ends the process fails only if it does so when it is alone.
    fn try_all(&self, probes: &[String]) -> Result<Vec<bool>> {
        let (mut passed, mut at_once) = (Vec::new(), probes.len());
        while passed.len() < probes.len() {
            let batch: Vec<_> = probes[passed.len()..].iter().take(at_once).collect();
            let (run, before) = (self.run(self.version, &batch)?, passed.len());
            let mut has_lacked = false;
            for line in run.stdout.bytes.lines().skip_while(|line| *line != DONE.1.as_bytes()).skip(1) {
                has_lacked |= line == LACK.1.as_bytes();
                if line == DONE.1.as_bytes() && passed.len() < before + batch.len() {
                    passed.push(!std::mem::take(&mut has_lacked));
                }
            }
            let is_whole = passed.len() == before + batch.len();
            passed.extend((!is_whole && batch.len() == 1).then_some(run.exit == EXITED));
            at_once = if is_whole { 8 * batch.len() } else { 1 };
        }
        Ok(passed)
    }
}

fn has_printed(run: &Run) -> bool {
    run.exit == Exit::Status(0) && run.stdout.bytes.trim_ascii() == DONE.1.as_bytes()
}
