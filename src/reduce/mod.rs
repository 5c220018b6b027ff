//! Making class files smaller while some test still holds of them.
//!
//! Passes propose changes, from whole classes down to constants, and are repeated until none is accepted. A change is
//! tested only if it makes the classes simpler by a fixed measure, so the process ends. What it does depends on the
//! answers of the test alone.

mod code;
mod structure;

use crate::asm::{self, Class, Code, Constant, Datum, Insn, Item, Operand, Outlines, Patch};
use crate::jdk::Jdk;
use crate::verify::{Library, Settings};
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// Class files by the internal names that they are stored under.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Says whether classes still show what is wanted, or `None` to make do with the smallest so far.
pub type Test<'a> = &'a mut dyn FnMut(&Files) -> Result<Option<bool>>;

/// The smallest classes that were found to pass `test`, which `files` are taken to pass. The class `main` keeps its method
/// `main`, and the [`text`] of the result is never longer than that of `files`.
pub fn reduce(jdk: &Jdk, main: &str, files: &Files, test: Test) -> Result<Files> {
    let can_start = |files: &Files| {
        let has_main = |class: Class| class.methods.iter().any(|method| *method.name == "main");
        files.get(main).is_some_and(|bytes| spelled_out(main, bytes).is_none_or(has_main))
    };
    let could_start = can_start(files);
    let reduced =
        shrink(jdk, files, &mut |smaller| match smaller.contains_key(main) && (can_start(smaller) || !could_start) {
            true => test(smaller),
            false => Ok(Some(false)),
        })?;
    let length = |files| text(main, files).len();
    Ok(if length(&reduced) <= length(files) { reduced } else { files.clone() })
}

fn shrink(jdk: &Jdk, files: &Files, test: Test) -> Result<Files> {
    let classes = files.iter().map(|(name, bytes)| verbatim(name, bytes)).collect();
    let library = Library::new(jdk, [], Settings::default());
    let (tried, files) = (FxHashSet::default(), files.clone());
    let mut reducer = Reducer { classes, files, library, test, tried, is_over: false, error: None };
    loop {
        let before = reducer.weight();
        structure::simplify(&mut reducer);
        code::cut(&mut reducer);
        if reducer.weight() == before {
            code::simplify(&mut reducer);
        }
        if reducer.is_over || reducer.weight() == before {
            return reducer.error.map_or(Ok(reducer.files), Err);
        }
    }
}

/// A class that is written as exactly these bytes.
fn verbatim(name: &str, bytes: &[u8]) -> Class {
    let patches = vec![Patch::Truncate(0), Patch::Append(vec![Datum::Bytes(bytes.into())])];
    Class { patches, ..Class::new(name, 45) }
}

/// The editable form of a class file, if it has one.
fn spelled_out(name: &str, bytes: &[u8]) -> Option<Class> {
    let class = Class::from_bytes(bytes.into()).ok()?;
    Some(Class { file: (*class.name != name).then(|| name.into()), ..class })
}

/// `.j` text that assembles to exactly these files, the class `main` first. It leaves out what the assembler computes.
pub fn text(main: &str, files: &Files) -> String {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|(name, _)| *name != main);
    let exact: Vec<_> = files.iter().map(|(name, bytes)| spelled_out(name, bytes)).collect();
    let outlines = Outlines::from_iter(exact.iter().flatten());
    let texts = files.iter().zip(&exact).map(|(&(name, bytes), class)| {
        let mut bare = class.clone();
        bare.iter_mut().flat_map(Class::code_mut).for_each(Code::recompute);
        let is_faithful = |text: &String| {
            let written = asm::Source::parse("Main.j", text).ok().and_then(|source| source.write(&outlines).ok());
            let read = |(name, new): &(String, Vec<u8>)| spelled_out(name, new).filter(|_| new.len() == bytes.len());
            written.is_some_and(|written| {
                written.iter().any(|it| it.1 == *bytes || read(it).is_some() && read(it) == *class)
            })
        };
        let mut texts = bare.iter().chain(class).map(Class::to_string);
        texts.find(is_faithful).unwrap_or_else(|| verbatim(name, bytes).to_string())
    });
    texts.collect::<Vec<_>>().join("\n")
}

struct Reducer<'a> {
    /// The simplest classes so far, and the files that they are written as.
    classes: Vec<Class>,
    files: Files,
    library: Library<'static>,
    test: Test<'a>,
    /// The hashes of the files that have failed the test.
    tried: FxHashSet<u64>,
    is_over: bool,
    error: Option<anyhow::Error>,
}

impl Reducer<'_> {
    fn weight(&self) -> u64 {
        self.classes.iter().map(weight).sum()
    }

    /// Makes a change, and keeps it if the classes are simpler and still pass.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Class>)) -> bool {
        if self.is_over {
            return false;
        }
        let mut classes = self.classes.clone();
        change(&mut classes);
        let files = (classes.iter().map(weight).sum::<u64>() < self.weight()).then(|| self.write(&classes)).flatten();
        let Some(files) = files.filter(|files| *files == self.files || self.passes(files)) else { return false };
        (self.classes, self.files) = (classes, files);
        true
    }

    fn write(&self, classes: &[Class]) -> Option<Files> {
        let outlines = std::cell::LazyCell::new(|| {
            let read = |class: &Class| spelled_out("", self.files.get(&class.stored_name().to_string())?);
            let verbatim: Vec<_> = classes.iter().filter(|class| !class.patches.is_empty()).filter_map(read).collect();
            Outlines::from_iter(classes.iter().chain(&verbatim))
        });
        let own = |name: &bstr::BStr| asm::Classes::find(&*outlines, name);
        let write = |class: &Class| {
            let name = class.stored_name().to_string();
            let kept = self.classes.contains(class).then(|| self.files.get(&name).cloned()).flatten();
            Some((name, kept.or_else(|| class.write(&(&self.library, &own)).ok())?))
        };
        classes.iter().map(write).collect()
    }

    fn passes(&mut self, files: &Files) -> bool {
        let hash = files.values().fold(0, |hash, bytes| xxhash_rust::xxh3::xxh3_64_with_seed(bytes, hash));
        if self.tried.contains(&hash) {
            return false;
        }
        let answer = (self.test)(files).unwrap_or_else(|error| {
            self.error = Some(error);
            None
        });
        self.is_over = answer.is_none();
        self.tried.extend((answer != Some(true)).then_some(hash));
        answer == Some(true)
    }

    /// Removes as many items of a list as it can: first all, then halves, and so on down to single ones.
    fn remove_from<T>(&mut self, list: impl Fn(&mut Vec<Class>) -> &mut Vec<T>) {
        let mut size = list(&mut self.classes).len();
        while size > 0 && !self.is_over {
            let mut end = list(&mut self.classes).len();
            while end > 0 {
                let start = end.saturating_sub(size);
                self.attempt(|classes| drop(list(classes).drain(start..end)));
                end = start;
            }
            size = if size == 1 { 0 } else { size.div_ceil(2) };
        }
    }
}

/// The weight of a line of text. All else is lighter.
const LINE: u64 = 100;

/// How far a class is from the simplest.
fn weight(class: &Class) -> u64 {
    let flags = |flags: crate::model::classfile::AccessFlags| u64::from(flags.0.count_ones());
    let fields = class.fields.iter().map(|field| LINE * (1 + field.attributes.len() as u64) + flags(field.flags));
    let methods = class.methods.iter().map(|method| {
        let code = method.code.iter().map(weight_of_code).sum::<u64>();
        LINE * (3 + method.attributes.len() as u64) + flags(method.flags) + method.descriptor.len() as u64 + code
    });
    let inherits = class.super_class.as_ref().is_some_and(|name| **name != asm::OBJECT);
    let lines = class.interfaces.len() + class.attributes.len() + class.bootstraps.len() + class.pool.len();
    let unread = if class.patches.is_empty() { 0 } else { 1 << 40 };
    unread + LINE * (5 + lines as u64 + u64::from(inherits)) + fields.chain(methods).sum::<u64>()
}

fn weight_of_code(code: &Code) -> u64 {
    let items = code.items.iter().map(|item| match item {
        Item::Insn(insn) => LINE + weight_of_operand(insn),
        _ => 1,
    });
    let given = [code.max_stack.is_some(), code.max_locals.is_some(), code.frames.is_some()].map(usize::from);
    let lines = code.handlers.len() + code.attributes.len() + code.frames.iter().flatten().count();
    items.sum::<u64>() + LINE * (lines + given.iter().sum::<usize>()) as u64
}

/// A load is heavier than any constant, so that constants can take the place of variables.
fn weight_of_operand(insn: &Insn) -> u64 {
    let digits = |number: i64| u64::from(65 - number.unsigned_abs().leading_zeros());
    match &insn.operand {
        _ if insn.local().is_some() => 90 + u64::from(insn.wide),
        Operand::None => 0,
        &Operand::Int(number) => digits(number.into()),
        &Operand::Constant(Constant::Integer(number)) => digits(number.into()),
        &Operand::Constant(Constant::Long(number)) => digits(number),
        &Operand::Constant(Constant::Float(bits)) => 1 + u64::from(bits.count_ones()),
        &Operand::Constant(Constant::Double(bits)) => 1 + u64::from(bits.count_ones()),
        Operand::Constant(Constant::String(text)) => 1 + text.len().min(70) as u64,
        Operand::Switch(switch) => LINE * (1 + switch.cases.len() as u64),
        _ => 80,
    }
}
