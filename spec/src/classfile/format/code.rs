//! The rules for a `Code` attribute and the tables in it, as far as they do not depend on where instructions start.

use super::attributes::Location;
use super::text::Form;
use super::{Checked, Checker, Quoted, first_repeat};
use crate::classfile::{Code, LocalVariable, Reader, descriptor};
use bstr::ByteSlice;
use rustc_hash::FxHashSet;

impl Checker<'_> {
    /// JVMS §4.7.3
    pub(super) fn code(&mut self, code: &Code) -> Checked {
        let length = code.code.len;
        self.require((1..65536).contains(&length), "4.7.3", format_args!("code_length is {length}, not 1 to 65535"))?;
        for handler in &code.exception_table {
            let (start, end, target) = (handler.start_pc, handler.end_pc, handler.handler_pc);
            let otherwise = format_args!("a handler covers {start} to {end}, which is not a part of the code");
            self.require(start < end && u32::from(end) <= length, "4.7.3", otherwise)?;
            self.require(u32::from(target) < length, "4.7.3", format_args!("a handler is at {target}, past the code"))?;
            if handler.catch_type != 0 {
                self.constant(handler.catch_type, "Class", "4.7.3", "catch_type")?;
            }
        }
        self.attributes(code.attributes, Location::Code(code))?;
        self.local_variable_tables_agree(code)
    }

    /// JVMS §4.7.12
    pub(super) fn line_number_table(&mut self, r: &mut Reader, code: &Code) -> Checked {
        for _ in 0..self.u2(r)? {
            let (start_pc, _line) = (self.u2(r)?, self.u2(r)?);
            let otherwise = format_args!("a line starts at {start_pc}, past the code");
            self.require(u32::from(start_pc) < code.code.len, "4.7.12", otherwise)?;
        }
        Ok(())
    }

    /// A `LocalVariableTable`, or with `generic` a `LocalVariableTypeTable`, which has signatures for descriptors.
    ///
    /// JVMS §4.7.13, JVMS §4.7.14
    pub(super) fn local_variable_table(&mut self, r: &mut Reader, code: &Code, generic: bool) -> Checked {
        let section = self.section();
        for _ in 0..self.u2(r)? {
            let variable = self.complete(LocalVariable::read(r))?;
            let name = Quoted(self.text(variable.name_index, Form::UnqualifiedName, section, "name_index")?);
            let (start, end) =
                (u32::from(variable.start_pc), u32::from(variable.start_pc) + u32::from(variable.length));
            let otherwise = format_args!("{name} lives from {start} to {end}, which is not a part of the code");
            self.require(start < code.code.len && end <= code.code.len, section, otherwise)?;
            let slots = if generic {
                self.signature(variable.descriptor_index, Location::Code(code)).map(|()| 1)?
            } else {
                let text = self.text(variable.descriptor_index, Form::FieldDescriptor, section, "descriptor_index")?;
                descriptor::slots(text.as_bstr())
            };
            let otherwise = format_args!("{name} is local {}, but max_locals is {}", variable.index, code.max_locals);
            self.require(usize::from(variable.index) + slots <= code.max_locals.into(), section, otherwise)?;
        }
        Ok(())
    }

    /// From version 49 on HotSpot joins the two kinds of table, and refuses entries that it cannot pair off.
    ///
    /// JVMS §4.7.13, JVMS §4.7.14
    fn local_variable_tables_agree(&self, code: &Code) -> Checked {
        let entries = |table| -> Vec<_> {
            let tables =
                self.class.readers(code.attributes, table, 49).filter_map(|mut r| r.table(LocalVariable::read));
            tables.flatten().map(|entry| (entry.name_index, entry.index, entry.start_pc, entry.length)).collect()
        };
        let plain = entries("LocalVariableTable");
        if plain.is_empty() {
            return Ok(());
        }
        let generic = entries("LocalVariableTypeTable");
        let name = |index| Quoted(self.class.utf8(index));
        if let Some((twice, ..)) = first_repeat(plain.iter()).or_else(|| first_repeat(generic.iter())) {
            self.hotspot_requires(false, "4.7.13", format_args!("the variable {} is listed twice", name(*twice)))?;
        }
        let known: FxHashSet<_> = if generic.is_empty() { FxHashSet::default() } else { plain.iter().collect() };
        generic.iter().try_for_each(|entry| {
            let otherwise = format_args!("the variable {} has a signature but no descriptor", name(entry.0));
            self.hotspot_requires(known.contains(entry), "4.7.14", otherwise)
        })
    }
}
