//! Working out what a program needs, from its class files and what it did.

use super::{Feature, Need};
use crate::asm::Op;
use crate::conformance::{Case, Ending};
use crate::model::classfile::{Bytecode, ClassFile, Code, Constant, Options};
use crate::op;
use crate::trace::format::{Detail, Line, Reader, method_name};
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// All that a program asks of a VM.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Needs(pub BTreeSet<Need>);

impl Needs {
    /// What a case of the suite needs: the instructions of its recorded trace, and the errors that it catches or ends in.
    pub fn of_case(case: &Case) -> Result<Needs> {
        let trace = case.trace().with_context(|| format!("the case {} has no trace", case.name))?;
        let (mut reader, mut reached) = (Reader::new(&*trace)?, FxHashSet::default());
        let mut last = None;
        while let Line::Step(step) = reader.next_line()? {
            last = step.method.map(str::to_owned).zip(step.pc);
            reached.extend(last.clone());
        }
        let is_untraced =
            |name: &str| reader.header().reduced.iter().any(|it| it.method == name && it.detail == Detail::None);
        let expected = &case.header.expected;
        let uncaught = if let Ending::Uncaught(class) = &expected.ending { Some(class.as_str()) } else { None };
        let is_refused = uncaught.and_then(Feature::that_throws) == Some(Feature::Verifier);
        let mut needs = Needs::of_code(&case.classes(), |method, pc| {
            reached.contains(&(method.to_owned(), pc)) || (!is_refused && is_untraced(method))
        });
        if uncaught.and_then(Feature::that_throws) == Some(Feature::ResolutionErrors) {
            let absent = Needs::of_code(&case.classes(), |method, pc| last == Some((method.to_owned(), pc)));
            needs.0.retain(|need| !matches!(need, Need::Library(..)) || !absent.0.contains(need));
        }
        needs.add_errors(expected.stdout.lines());
        needs.add_thrown(uncaught);
        if needs.0.contains(&Need::Feature(Feature::VersionCheck)) {
            needs.0.retain(|need| !matches!(need, Need::Version(_)));
        }
        Ok(needs)
    }

    /// What classes need, if the instructions that are run are those for whose method and offset `is_run` holds.
    pub fn of_code(classes: &BTreeMap<String, Vec<u8>>, is_run: impl Fn(&str, u16) -> bool) -> Needs {
        let mut needs = Needs::default();
        if classes.len() > 1 || classes.keys().any(|name| name.contains('/')) {
            needs.add(Feature::Classes);
        }
        for bytes in classes.values() {
            needs.0.extend(bytes.get(6..8).map(|major| Need::Version(u16::from_be_bytes([major[0], major[1]]))));
            let Ok(file) = ClassFile::parse(bytes.clone(), Options { trusted: true, ..Options::default() }) else {
                continue;
            };
            for (method, code) in file.methods.iter().filter_map(|method| Some((method, method.code.as_ref()?))) {
                let name = method_name(file.name(), file.utf8(method.name_index), file.utf8(method.descriptor_index));
                let pcs = Bytecode::decode(file.slice(code.code)).pcs;
                pcs.into_iter().filter(|&pc| is_run(&name, pc)).for_each(|pc| needs.add_instruction(&file, code, pc));
            }
        }
        needs
    }

    /// Adds what it takes to throw the classes of these names.
    pub fn add_thrown<'a>(&mut self, classes: impl IntoIterator<Item = &'a str>) {
        for class in classes {
            self.add(Feature::Exceptions);
            self.add_errors([class]);
        }
    }

    /// Adds the checks that throw the errors of these names. Other names are passed over.
    fn add_errors<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.0.extend(names.into_iter().filter_map(Feature::that_throws).map(Need::Feature));
    }

    /// The level of the suite that has them all.
    pub fn level(&self) -> u8 {
        self.0.iter().map(Need::level).max().unwrap_or(1)
    }

    fn add(&mut self, feature: Feature) {
        self.0.insert(Need::Feature(feature));
    }

    fn add_instruction(&mut self, file: &ClassFile, code: &Code, pc: u16) {
        for handler in code.exception_table.iter().filter(|handler| handler.handler_pc == pc) {
            self.add(Feature::Exceptions);
            self.add_errors([&*file.class_name(handler.catch_type).to_string().replace('/', ".")]);
        }
        let bytes = file.slice(code.code).get(pc.into()..).unwrap_or_default();
        let Some(op) = bytes.first().copied().and_then(Op::new) else { return };
        let index = match *bytes {
            [_, index, ..] if op == op!("ldc") => index.into(),
            [_, high, low, ..] => u16::from_be_bytes([high, low]),
            _ => 0,
        };
        match op.mnemonic() {
            "invokedynamic" => return self.add(Feature::MethodHandles),
            "ldc" | "ldc_w" | "ldc2_w" => match file.constant(index) {
                Constant::String(_) => self.add(Feature::Strings),
                Constant::Class(_) => self.add(Feature::ClassConstants),
                Constant::MethodHandle(..) | Constant::MethodType(_) | Constant::Dynamic(..) => {
                    self.add(Feature::MethodHandles);
                }
                _ => {}
            },
            "wide" => self.0.extend(bytes.get(1).copied().and_then(Op::new).map(Need::Opcode)),
            _ => {}
        }
        let member = file.member_ref(index).filter(|_| (op!("getstatic")..=op!("invokeinterface")).contains(&op));
        if let Some(member) = member.filter(|member| member.class.starts_with(b"java/")) {
            let space = if op <= op!("putfield") { " " } else { "" };
            let name = format!("{}/{}{space}{}", member.class, member.name, member.descriptor);
            // A new VM prints without having fields or objects.
            let is_printing = name.starts_with("java/io/PrintStream/println(");
            match name.as_str() {
                "java/lang/System/out Ljava/io/PrintStream;" => return,
                _ if name.starts_with("java/lang/invoke/") => self.add(Feature::MethodHandles),
                _ if name.starts_with("java/lang/Thread/<init>") => self.add(Feature::Threads),
                _ if name.starts_with("java/lang/ClassLoader/<init>") => self.add(Feature::ClassLoaders),
                _ => _ = self.0.insert(Need::Library(name, op)),
            }
            if is_printing {
                return;
            }
        }
        self.0.insert(Need::Opcode(op));
    }
}
