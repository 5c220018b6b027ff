//! The body of a method as text.

use super::Printer;
use super::attribute::Data;
use crate::syntax::Usual;
use crate::{Attribute, Code, Constant, Datum, Frame, FrameType, Insn, Item, Label, Name, Operand, Switch};
use jvmspec_model::classfile::{Operands, opcodes};
use rustc_hash::FxHashMap;

/// An entry of a table of local variables: its range, name and index, and its descriptor or signature.
type Variable<'a> = ((Label, Label, &'a Name, u16), &'a Name);

/// The entries of the only table of that name, or none if there is no such table.
fn variables<'a>(attributes: &'a [Attribute], name: &str) -> Option<Vec<Variable<'a>>> {
    let mut tables = attributes.iter().filter(|attribute| *attribute.name == name);
    let Some(table) = tables.next() else { return Some(Vec::new()) };
    let data = &mut Data(table.data.iter());
    let entries = (0..data.u2()?).map(|_| match (data.0.next()?, data.0.next()?) {
        (Datum::Pc(start), Datum::Span(from, to)) if start == from => {
            let (name, text) = (data.utf8()?, data.utf8()?);
            Some(((*from, *to, name, data.u2()?), text))
        }
        _ => None,
    });
    let entries = entries.collect::<Option<Vec<_>>>()?;
    let regular = tables.next().is_none() && table.false_length.is_none() && data.0.len() == 0;
    (regular && !entries.is_empty()).then_some(entries)
}

impl Printer {
    pub(super) fn label(&mut self, label: Label) -> &mut Self {
        let number = self.number(label);
        self.word(format_args!("L{number}"))
    }

    fn number(&mut self, label: Label) -> usize {
        let next = self.labels.len();
        *self.labels.entry(label).or_insert(next)
    }

    pub(super) fn code(&mut self, code: &Code, has_stack_maps: bool) {
        self.labels.clear();
        for item in &code.items {
            if let Item::Label(label) | Item::Offset(label, _) = item {
                self.number(*label);
            }
        }
        code.max_stack.map(|limit| self.line(".limit stack").word(limit));
        code.max_locals.map(|limit| self.line(".limit locals").word(limit));
        let raw = code.items.iter().any(|item| matches!(item, Item::Bytes(_)));
        if has_stack_maps && code.frames.as_ref().is_some_and(Vec::is_empty) && (raw || code.needs_frames()) {
            self.line(".frames off");
        }
        let mut frames = code.frames.iter().flatten().peekable();
        for item in &code.items {
            self.item(item);
            while let Some(frame) = frames.next_if(|frame| *item == Item::Label(frame.at)) {
                self.line(".stack").frame(frame);
            }
        }
        frames.for_each(|frame| self.line(".stack offset").label(frame.at).frame(frame));
        if !raw && code.instructions().next().is_none() {
            self.line(".bytes");
        }
        for handler in &code.handlers {
            match &handler.catch {
                Constant::Index(0) => self.line(".catch all"),
                class => self.line(".catch").constant(class, Usual::Class),
            };
            self.word("from").label(handler.from).word("to").label(handler.to).word("using").label(handler.using);
        }
        let said = self.variables(&code.attributes).is_some();
        let is_variables = |name: &Name| **name == "LocalVariableTable" || **name == "LocalVariableTypeTable";
        let others = code.attributes.iter().filter(|attribute| !(said && is_variables(&attribute.name)));
        others.for_each(|attribute| self.raw_attribute(attribute));
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Insn(insn) => self.instruction(insn),
            Item::Label(label) => {
                let number = self.number(*label);
                self.text += &format!("\nL{number}:");
            }
            Item::Offset(label, distance) => {
                let number = self.number(*label);
                self.text += &format!("\nL{number} = ${distance:+}");
            }
            Item::Line(line) => _ = self.line(".line").word(line),
            Item::Bytes(data) => _ = self.line(".bytes").data(data),
        }
    }

    fn instruction(&mut self, insn: &Insn) {
        if insn.wide {
            self.line("wide").word(insn.op.mnemonic())
        } else {
            self.line(insn.op.mnemonic())
        };
        match &insn.operand {
            Operand::None => self,
            Operand::Int(value) => match opcodes::array_type(*value as u8) {
                Some((name, _)) if insn.op.operands() == Operands::ArrayType => self.word(name),
                _ => self.word(value),
            },
            Operand::Local(index) => self.word(index),
            Operand::Iinc(index, increment) => self.word(index).word(increment),
            Operand::Constant(constant) => self.constant(constant, Usual::after(insn.op)),
            Operand::Counted(constant, count) => self.constant(constant, Usual::after(insn.op)).word(count),
            Operand::Jump(target) => self.label(*target),
            Operand::Switch(switch) => self.switch(switch, insn.op.operands() == Operands::Tableswitch),
        };
    }

    fn switch(&mut self, switch: &Switch, is_table: bool) -> &mut Self {
        match switch.cases.first() {
            Some((low, _)) if is_table => _ = self.word(low),
            _ if !switch.cases.is_sorted_by_key(|case| case.0) => _ = self.word("unsorted"),
            _ => {}
        }
        for &(key, target) in &switch.cases {
            if is_table { self.line("   ") } else { self.line(format_args!("    {key} :")) }.label(target);
        }
        self.line("    default :").label(switch.default)
    }

    fn frame(&mut self, frame: &Frame) {
        if frame.locals.is_empty() && frame.stack.is_empty() {
            self.word("empty");
        }
        for (keyword, types) in [("locals", &frame.locals[..]), ("stack", &frame.stack[..])] {
            types.first().map(|_| self.word(keyword));
            for each in types {
                match each {
                    FrameType::Object(class) => self.word("Object").name(class),
                    FrameType::Uninitialized(new) => self.word("Uninitialized").label(*new),
                    _ => self.word(FrameType::SIMPLE[usize::from(each.tag())].1),
                };
            }
        }
    }

    /// Prints both tables of variables as `.var`, if each signature belongs to one variable.
    fn variables(&mut self, attributes: &[Attribute]) -> Option<()> {
        let (plain, generic) =
            (variables(attributes, "LocalVariableTable")?, variables(attributes, "LocalVariableTypeTable")?);
        let mut signatures: FxHashMap<_, _> = generic.iter().copied().collect();
        let entries: Vec<_> = plain.into_iter().map(|(key, text)| (key, text, signatures.remove(&key))).collect();
        (entries.iter().filter(|entry| entry.2.is_some()).count() == generic.len()).then_some(())?;
        for ((from, to, name, index), descriptor, signature) in entries {
            self.line(".var").word(index).word("is").name(name).name(descriptor);
            signature.map(|signature| self.word("signature").string(signature));
            self.word("from").label(from).word("to").label(to);
        }
        Some(())
    }
}
