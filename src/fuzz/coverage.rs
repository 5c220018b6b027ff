//! Which rules of the model the cases have reached, and which the next case should aim at.

use crate::asm::Op;
use crate::op;
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A set of opcodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opcodes([u32; 8]);

impl Opcodes {
    /// Adds one.
    pub fn insert(&mut self, op: Op) {
        self.0[usize::from(op.value() / 32)] |= 1 << (op.value() % 32);
    }

    /// Adds those of another set.
    pub fn extend(&mut self, other: Opcodes) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    /// Whether it holds `op`.
    pub fn contains(&self, op: Op) -> bool {
        self.0[usize::from(op.value() / 32)] >> (op.value() % 32) & 1 == 1
    }

    /// Its members.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::all().filter(move |&op| self.contains(op))
    }
}

/// Each opcode with each exception that its page lists. `resolution` and `initialization` stand for those procedures' errors.
pub static LISTED: LazyLock<Vec<(Op, &str)>> = LazyLock::new(|| {
    let rows = include_str!("../../spec-index/opcodes.tsv").lines().skip(1).zip(Op::all());
    let listed = rows.flat_map(|(row, op)| {
        row.split('\t').skip(3).flat_map(|list| list.split_terminator(',')).map(move |exception| (op, exception))
    });
    listed.collect::<BTreeSet<_>>().into_iter().collect()
});

/// Whether it takes several classes to make `op` throw that.
fn needs_hierarchy((op, exception): (Op, &str)) -> bool {
    let is_dynamic = [op!("ldc2_w"), op!("invokedynamic")].contains(&op) || exception == "WrongMethodTypeException";
    let is_on_member = (op!("getstatic")..=op!("invokeinterface")).contains(&op);
    !is_dynamic && (is_on_member || !exception.ends_with("Exception"))
}

/// What some cases have reached in their own code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// The opcodes that were executed.
    pub opcodes: Opcodes,
    /// The places in [`LISTED`] of the exceptions that were thrown.
    pub exceptions: BTreeSet<usize>,
    /// The constraints that near misses broke.
    pub constraints: BTreeSet<String>,
}

impl Coverage {
    /// Adds what other cases have reached.
    pub fn extend(&mut self, other: &Coverage) {
        self.opcodes.extend(other.opcodes);
        self.exceptions.extend(&other.exceptions);
        self.constraints.extend(other.constraints.iter().cloned());
    }

    /// Notes that `op` threw an instance of the class with this simple name.
    pub(super) fn note_exception(&mut self, op: Op, name: &str) {
        let procedure = match name {
            "ExceptionInInitializerError" => "initialization",
            "NoSuchFieldError" | "NoSuchMethodError" | "BootstrapMethodError" | "ClassNotFoundException" => {
                "resolution"
            }
            _ => name,
        };
        self.exceptions.extend([name, procedure].iter().filter_map(|&name| LISTED.binary_search(&(op, name)).ok()));
    }

    pub(super) fn has_constraint(&self, constraint: &str) -> bool {
        self.constraints.contains(constraint)
    }

    /// The listed exceptions that have not been thrown.
    pub fn missed(&self) -> impl Iterator<Item = (Op, &'static str)> {
        LISTED.iter().enumerate().filter(|(place, _)| !self.exceptions.contains(place)).map(|(_, &listed)| listed)
    }

    /// An opcode for a program to be built around, and what it is to throw. Half of the time it is one that is lacking.
    pub(super) fn goal_of_program(&self, rng: &mut Rng) -> (Op, Option<&'static str>) {
        let mut goals = Vec::new();
        if rng.bool() {
            goals.extend(Op::all().filter(|&op| !self.opcodes.contains(op)).map(|op| (op, None)));
            goals.extend(self.missed().filter(|&goal| !needs_hierarchy(goal)).map(|(op, name)| (op, Some(name))));
        }
        let any = Op::new(rng.u8(..=op!("jsr_w").value())).unwrap_or(op!("nop"));
        rng.choice(goals).unwrap_or((any, None))
    }

    /// An opcode for a hierarchy to try, likelier the more of its exceptions are lacking.
    pub(super) fn goal_of_hierarchy(&self, rng: &mut Rng) -> Op {
        let goals = LISTED.iter().copied().chain(self.missed()).chain(self.missed());
        let goals: Vec<_> = goals.filter(|&goal| needs_hierarchy(goal)).collect();
        goals[rng.usize(..goals.len())].0
    }
}

/// The first plain words of a message. Without names, numbers and mnemonics, they tell which rule it comes from.
pub fn gist(message: &str) -> String {
    let is_plain = |word: &&str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    message.split(' ').filter(is_plain).filter(|word| Op::named(word).is_none()).take(5).collect::<Vec<_>>().join(" ")
}
