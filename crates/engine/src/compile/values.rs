//! Operations for terms.

use super::comparisons::Table;
use super::*;
use crate::code::{Register, register};
use crate::execute::{arithmetic::is_shift, type_of};
use jvmspec_model::instructions::Question;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_model::machine::words::Word;
use jvmspec_terms::Form;

impl<'a> Compiler<'a> {
    /// Computes `term` into a register, which only its last operation writes.
    pub(super) fn compute_anew(&mut self, term: Term<'a>, register: usize) -> Fit {
        self.computed.clear();
        self.compute(term, register)?;
        self.computed.clear();
        Ok(())
    }

    /// A register that holds `term`.
    pub(super) fn in_register(&mut self, term: Term<'a>) -> Fit<Register> {
        if let Form::Variable(_, number) = term.form() {
            return Ok(register(number as usize));
        } else if let Some(&(_, known)) = self.computed.iter().find(|(computed, _)| *computed == term) {
            return Ok(register(known));
        }
        let temporary = self.temporary()?;
        self.compute(term, temporary)?;
        self.computed.push((term, temporary));
        Ok(register(temporary))
    }

    /// The last operand of an operation: a register, or else a constant. Says which.
    pub(super) fn last_operand(&mut self, term: Term<'a>) -> Fit<(Register, u64, bool)> {
        term.bits().map_or_else(|| Ok((self.in_register(term)?, 0, false)), |bits| Ok((0, bits, true)))
    }

    fn compute(&mut self, term: Term<'a>, into: usize) -> Fit {
        let (operation, fields) = self.operation_for(term)?;
        let fields = Fields { d: register(into), ..fields };
        match operation {
            Operation::Length => self.emit_checking(operation, fields).map(drop)?,
            _ => self.emit(operation, fields)?,
        }
        self.last_written = Some(into);
        Ok(())
    }

    /// The operation that gives `term`, after those for its operands.
    fn operation_for(&mut self, term: Term<'a>) -> Fit<(Operation, Fields)> {
        let none = Fields::default();
        if let Some(table) = Table::of(term).filter(Table::is_small) {
            let (a, b) = (self.in_register(table.a)?, self.in_register(table.b)?);
            let constant = table.results.iter().rev().fold(0, |bytes, &result| bytes << 8 | result & 0xff);
            return Ok((Operation::Compare(table.sort), Fields { a, b, constant, ..none }));
        }
        Ok(match term.form() {
            Form::Constant(sort, _) | Form::Variable(sort, _) => {
                let (a, constant, is_constant) = self.last_operand(term)?;
                (
                    Operation::Copy(sort.width() == 64, is_constant),
                    Fields { a, constant, c: type_of(sort) as u16, ..none },
                )
            }
            Form::Unary(Unary::Not, _, a) => self.binary(Binary::Xor, Sort::Int, a, Term::constant(Sort::Int, 1))?,
            Form::Unary(primitive, sort, a) => {
                (Operation::Unary(primitive, sort), Fields { a: self.in_register(a)?, ..none })
            }
            Form::Binary(primitive, Sort::Truth, a, b) => self.binary(primitive, Sort::Int, a, b)?,
            Form::Binary(primitive, sort, a, b) => self.binary(primitive, sort, a, b)?,
            Form::Select(condition, a, b) if (a.bits(), b.bits(), term.sort()) == (Some(1), Some(0), Sort::Int) => {
                self.operation_for(condition)?
            }
            Form::Select(condition, a, b) => self.select(condition, a, b)?,
            Form::Answer(Question::Length, array, _) => {
                self.tests_null(array);
                self.test_conditions()?;
                (Operation::Length, Fields { a: self.in_register(array)?, ..none })
            }
            Form::Answer(Question::IsInstance(class), object, _) => {
                (Operation::IsInstance, Fields { a: self.in_register(object)?, target: class.0, ..none })
            }
            Form::Answer(..) => return Err(Unfit),
        })
    }

    fn binary(&mut self, primitive: Binary, sort: Sort, a: Term<'a>, b: Term<'a>) -> Fit<(Operation, Fields)> {
        use Binary::*;
        let commutes = !sort.is_floating() && matches!(primitive, Add | Multiply | And | Or | Xor);
        let divisor = divisor_of_multiple(a, b).filter(|_| primitive == Subtract && !sort.is_floating());
        let (a, b) = match divisor {
            Some(divisor) => (a, divisor),
            None if is_shift(primitive) => (a, masked_distance(sort, b).ok_or(Unfit)?),
            None if commutes && a.bits().is_some() => (b, a),
            None => (a, b),
        };
        let (a, (b, constant, is_constant)) = (self.in_register(a)?, self.last_operand(b)?);
        let operation = divisor
            .map_or(Operation::Binary(primitive, sort, is_constant), |_| Operation::Remainder(sort, is_constant));
        Ok((operation, Fields { a, b, constant, ..Fields::default() }))
    }

    fn select(&mut self, condition: Term<'a>, a: Term<'a>, b: Term<'a>) -> Fit<(Operation, Fields)> {
        let (test, none) = (comparisons::Test::of(condition), Fields::default());
        if let (Some(bits), Some(constant), true) =
            (a.bits(), test.b.bits(), test.sort.is_floating() && !a.sort().is_floating())
        {
            let c = u16::from(test.outcomes) | (type_of(a.sort()) as u16) << 8;
            let (a, b, target, steps) =
                (self.in_register(test.a)?, self.in_register(b)?, bits as u32, (bits >> 32) as i32);
            return Ok((Operation::Replace(test.sort), Fields { a, b, c, constant, target, steps, ..none }));
        }
        let fields =
            Fields { a: self.in_register(a)?, b: self.in_register(b)?, c: self.in_register(condition)?, ..none };
        Ok((Operation::Select(a.sort()), fields))
    }
}

/// If `multiple` is `a / b * b`: `b`.
fn divisor_of_multiple<'a>(a: Term<'a>, multiple: Term<'a>) -> Option<Term<'a>> {
    let Form::Binary(Binary::Multiply, sort, quotient, b) = multiple.form() else { return None };
    (quotient.form() == Form::Binary(Binary::Divide, sort, a, b)).then_some(b)
}

/// A term whose low bits are the `distance` of a shift, if that has no others.
fn masked_distance(sort: Sort, distance: Term) -> Option<Term> {
    let mask = u64::from(sort.width()) - 1;
    match distance.form() {
        Form::Constant(_, bits) => (bits <= mask).then_some(distance),
        Form::Unary(Unary::Convert(Sort::Long), Sort::Int, inner) => masked_distance(sort, inner),
        Form::Binary(Binary::And, _, inner, bits) if bits.bits() == Some(mask) => Some(inner),
        _ => None,
    }
}
