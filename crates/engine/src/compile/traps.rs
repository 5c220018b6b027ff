//! The test that comes before an instruction with a trap.

use super::*;
use crate::{Access, Accessed, Test};
use jvmspec_model::instructions::Variable;
use jvmspec_terms::Event;

/// A trap, with the object, the index and the value that its test is shown.
pub(super) struct Trap<'a> {
    test: Test,
    accessed: Option<Accessed>,
    operands: [Option<Term<'a>>; 2],
    written: Option<Entry<'a>>,
}

impl<'a> Compiler<'a> {
    /// The trap before the instruction that has just been read.
    pub(super) fn trap(&self) -> Option<Trap<'a>> {
        let traps = self.tables.traps.as_ref().filter(|traps| traps.concerns(self.m, self.method))?;
        let used = self.reading.events.iter().find_map(|event| match *event {
            Event::Read(variable, _) => Some((variable, None)),
            Event::Write(variable, value) => Some((variable, Some(value))),
            _ => None,
        });
        let (accessed, operands) = match used.map(|it| it.0) {
            None => (None, [None, None]),
            Some(Variable::Static(field)) => (Some(Accessed::Static(field)), [None, None]),
            Some(Variable::Field(object, field)) => (Some(Accessed::Field(field)), [Some(object.0), None]),
            Some(Variable::Component(array, index, kind)) => {
                (Some(Accessed::Component(kind)), [Some(array.0), Some(index.0)])
            }
        };
        let written = used.and_then(|it| it.1);
        let access = accessed.map(|of| Access { of, is_write: written.is_some() });
        Some(Trap { test: traps.before(self.m, self.method, self.at.pc, access)?, accessed, operands, written })
    }

    /// Adds the operation that makes the test. The stack is as before the instruction, with no formula on it.
    pub(super) fn lay_trap(&mut self, Trap { test, accessed, operands: [a, b], written }: Trap<'a>) -> Fit {
        self.computed.clear();
        let [a, b, c] = [a, b, written.map(|it| it.word)].map(|term| term.map_or(Ok(0), |it| self.in_register(it)));
        let (target, constant) = (self.made.traps.len() as u32, written.map_or(Type::None, |it| it.of) as u64);
        self.made.traps.push((test, accessed));
        let fields = Fields { a: a?, b: b?, c: c?, target, constant, ..Fields::default() };
        self.emit_checking(Operation::Trap, fields).map(drop)
    }
}
