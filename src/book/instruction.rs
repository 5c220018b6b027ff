//! All that is known about one page of JVMS chapter 6 without running anything.

use super::sections::{SECTIONS, Section};
use super::{calls, rows};
use crate::model::classfile::{OPCODES, Opcode, Operands};
use crate::source::{Item, SOURCE, identifier};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// An instruction, or several that differ only in an implicit operand or a condition.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// Its name, which is also that of its rule: `iload_n`.
    pub name: &'static str,
    /// Its section, whose title is its name for a reader: `iload_<n>`.
    pub section: Section,
    /// Its rule.
    pub rule: &'static Item,
}

/// One side of a stack effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    /// These values, with the top last. Each has a name and perhaps a type.
    Values(Vec<(&'static str, Option<&'static str>)>),
    /// Something that takes words to say.
    Note(&'static str),
}

impl Page {
    /// Every page, in the order of the JVMS.
    pub fn all() -> impl Iterator<Item = Page> {
        SECTIONS.iter().filter_map(|&section| Page::of(section))
    }

    /// The page that a section is.
    pub fn of(section: Section) -> Option<Page> {
        let name = section.page()?;
        Some(Page { name, section, rule: SOURCE.rule(name, section.number)? })
    }

    /// The page with this name or title, or that of the instruction with this mnemonic.
    pub fn find(word: &str) -> Option<Page> {
        static BY_NAME: LazyLock<FxHashMap<&str, Page>> = LazyLock::new(|| {
            let mut pages: FxHashMap<_, _> =
                Page::all().flat_map(|it| [(it.name, it), (it.section.title, it)]).collect();
            for opcode in &OPCODES {
                pages.extend(pages.get(opcode.page).copied().map(|page| (opcode.mnemonic, page)));
            }
            pages
        });
        BY_NAME.get(word).copied()
    }

    /// What is said of all the instructions in its file, if that is more than what they are.
    pub fn family(&self) -> Option<&'static str> {
        let doc = &SOURCE.module(self.rule.path)?.doc;
        (doc.summary().len() < doc.text.len()).then_some(doc.text.as_str())
    }

    /// Its opcodes, each with its value.
    pub fn opcodes(&self) -> impl Iterator<Item = (u8, &'static Opcode)> {
        (0..).zip(&OPCODES).filter(|(_, opcode)| opcode.page == self.name)
    }

    /// What follows the opcode: the name of each item and its size, and the same in words.
    pub fn encoding(&self) -> (&'static [(&'static str, &'static str)], String) {
        use Operands::*;
        let operands = self.opcodes().next().map_or(Implicit, |(_, opcode)| opcode.operands);
        let items: &[_] = match operands {
            Implicit => &[],
            Byte => &[("byte", "s1")],
            Short => &[("value", "s2")],
            Local | Constant1 => &[("index", "u1")],
            Iinc => &[("index", "u1"), ("const", "s1")],
            Constant2 | Class | Field | Method => &[("index", "u2")],
            Invokeinterface => &[("index", "u2"), ("count", "u1"), ("0", "u1")],
            Invokedynamic => &[("index", "u2"), ("0", "u1"), ("0", "u1")],
            ArrayType => &[("atype", "u1")],
            Multianewarray => &[("index", "u2"), ("dimensions", "u1")],
            Branch => &[("offset", "s2")],
            WideBranch => &[("offset", "s4")],
            Tableswitch => {
                &[("padding", "0 to 3 bytes"), ("default", "s4"), ("low", "s4"), ("high", "s4"), ("offset…", "s4")]
            }
            Lookupswitch => {
                &[("padding", "0 to 3 bytes"), ("default", "s4"), ("npairs", "s4"), ("match, offset…", "s4, s4")]
            }
            Wide => &[("opcode", "u1"), ("index", "u2"), ("const", "s2, for iinc only")],
        };
        let words = SOURCE.find("Operands", "classfile/").and_then(|item| item.variant(&format!("{operands:?}")));
        (items, words.map_or(String::new(), |doc| doc.text.clone()))
    }

    /// Each form of its effect on the operand stack: what it takes, and what it leaves.
    pub fn effects(&self) -> Vec<[Side; 2]> {
        let of_letter = |letter| match letter {
            Some('l') => "long",
            Some('f') => "float",
            Some('d') => "double",
            Some('a') => "reference",
            _ => "int",
        };
        let value = |value: &'static str| match value.split_once(':') {
            Some((name, "T")) => (name, Some(of_letter(self.name.chars().next()))),
            Some((name, "U")) => (name, Some(of_letter(self.name.chars().last()))),
            Some((name, kind)) => (name, Some(kind)),
            None => (value, None),
        };
        let side = |text: &'static str| match text.strip_prefix('(') {
            Some(note) => Side::Note(note.trim_end_matches(')')),
            None => Side::Values(text.split_terminator(", ").map(value).collect()),
        };
        let forms = rows(include_str!("text/effects.tsv")).filter(|row| row[0].split(' ').any(|it| it == self.name));
        forms.map(|row| [1, 2].map(|column| side(row.get(column).unwrap_or(&"")))).collect()
    }

    /// The simple names of the exceptions that the JVMS lists, or else `resolution` or `initialization` for the errors
    /// of that procedure.
    pub fn listed(&self) -> Vec<&'static str> {
        let row = rows(include_str!("../../spec-index/opcodes.tsv")).find(|row| row[2] == self.section.number);
        row.into_iter().flatten().skip(3).flat_map(|names| names.split_terminator(',')).collect()
    }

    /// The verifier's rule.
    pub fn type_rule(&self) -> Option<TypeRule> {
        const WITHIN: &str = "instruction_is_type_safe";
        static ARMS: LazyLock<Vec<(&str, &str)>> =
            LazyLock::new(|| SOURCE.find(WITHIN, "verify/").map_or(Vec::new(), Item::arms));
        let (within, variant) = (SOURCE.find(WITHIN, "verify/")?, self.name.replace('_', ""));
        let names_it =
            |pattern: &str| pattern.split('|').any(|one| identifier(one.trim()).eq_ignore_ascii_case(&variant));
        let (_, arm) = ARMS.iter().find(|arm| names_it(arm.0))?;
        let margin = within.text[..arm.as_ptr().addr() - within.text.as_ptr().addr()].rsplit('\n').next()?;
        let arm = arm.replace(&format!("\n{margin}"), "\n");
        let functions = calls::called(within, &arm).into_iter().filter(|it| it.path.starts_with("verify/rules/"));
        Some(TypeRule { within, functions: functions.collect(), arm })
    }

    /// The functions among the instructions that its rule calls, directly or not. They read as parts of the rule.
    pub fn parts(&self) -> Vec<&'static Item> {
        let is_part = |item: &Item| item.path.starts_with("instructions/") && !item.path.ends_with("/vocabulary.rs");
        calls::reached([self.rule], is_part).split_off(1)
    }

    /// The procedures with a section of their own that its rule and the parts of that call.
    pub fn procedures(&self) -> Vec<&'static Item> {
        let (parts, mut procedures) = (self.parts(), Vec::new());
        for callee in [self.rule].iter().chain(&parts).flat_map(|item| calls::callees(item)) {
            let is_procedure = !callee.path.starts_with("instructions/") && !callee.doc.citations.is_empty();
            procedures.extend((is_procedure && !procedures.contains(&callee)).then_some(callee));
        }
        procedures
    }
}

/// What the verifier does with an instruction.
#[derive(Debug)]
pub struct TypeRule {
    /// The function that has an arm for each instruction.
    pub within: &'static Item,
    /// The arm for this one.
    pub arm: String,
    /// The longer rules that the arm calls.
    pub functions: Vec<&'static Item>,
}
