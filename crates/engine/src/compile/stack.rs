//! The operand stack as registers.
//!
//! Each entry has a register of its own, its home. But it is put there only when it must be. Until then it is a term:
//! a constant, a local variable, or a small formula over them. That is how loads and stores vanish into operands.

use super::*;
use crate::code::{MOST_REGISTERS, register};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_terms::Form;

/// Where `term` is, if it needs no computing.
pub(super) fn source_of(term: Term) -> Option<Source> {
    match term.form() {
        Form::Constant(_, bits) => Some(Source::Constant(bits)),
        Form::Variable(_, number) => Some(Source::Register(register(number as usize))),
        _ => None,
    }
}

fn width(sort: Sort) -> usize {
    1 + usize::from(sort.width() == 64)
}

/// Whether `term` reads any of `count` registers from `first` on.
fn reads(term: Term, first: usize, count: usize) -> bool {
    match term.form() {
        Form::Constant(..) => false,
        Form::Variable(sort, own) => (own as usize) < first + count && first < own as usize + width(sort),
        _ => term.parts().any(|part| reads(part, first, count)),
    }
}

impl<'a> Compiler<'a> {
    /// The term for what is in a register.
    pub(super) fn variable(&self, sort: Sort, register: usize) -> Term<'a> {
        self.reading.terms.variable(sort, register as u32)
    }

    /// The register of the entry at this place of the stack.
    pub(super) fn home(&self, place: usize) -> usize {
        usize::from(self.m.method(self.method).max_locals) + place
    }

    /// A register that nothing else uses. A call site may add one argument to a full stack.
    pub(super) fn temporary(&mut self) -> Fit<usize> {
        self.next_temporary += 2;
        Some(self.home(self.m.method(self.method).max_stack.into()) + self.next_temporary)
            .filter(|&it| it < MOST_REGISTERS)
            .ok_or(Unfit)
    }

    /// Saves the entries that read a register which is about to get a value of `sort`, all but those that are `kept`.
    pub(super) fn vacate(&mut self, register: usize, sort: Sort, kept: Option<Term<'a>>) -> Fit {
        for place in 0..self.reading.stack.len() {
            let term = self.reading.stack[place].word;
            if Some(term) != kept && reads(term, register, width(sort)) {
                let temporary = self.temporary()?;
                self.compute_anew(term, temporary)?;
                self.rename(term, self.variable(term.sort(), temporary));
            }
        }
        Ok(())
    }

    /// Replaces a term wherever it is an entry.
    pub(super) fn rename(&mut self, old: Term<'a>, new: Term<'a>) {
        self.reading.stack.iter_mut().filter(|it| it.word == old && it.of != Type::None).for_each(|it| it.word = new);
    }

    /// Puts `term` in a register. The entries that are this very term are then that register, but for constants and
    /// local variables, which are as good where they are.
    pub(super) fn assign(&mut self, register: usize, term: Term<'a>) -> Fit {
        let (variable, first_home) = (self.variable(term.sort(), register), self.home(0));
        if term == variable {
            return Ok(());
        }
        self.vacate(register, term.sort(), Some(term))?;
        let is_read = |own| self.reading.stack.iter().any(|it| it.word != term && reads(it.word, own, 1));
        let stays = match term.form() {
            Form::Variable(_, own)
                if self.last_written == Some(own as usize) && own as usize >= first_home && !is_read(own as usize) =>
            {
                self.made.ops.last_mut().into_iter().for_each(|op| op.fields.d = crate::code::register(register));
                self.last_written = Some(register);
                false
            }
            form => {
                self.compute_anew(term, register)?;
                match form {
                    Form::Variable(sort, own) => {
                        (own as usize) < first_home && !reads(variable, own as usize, width(sort))
                    }
                    _ => term.bits().is_some(),
                }
            }
        };
        if !stays {
            self.rename(term, variable);
        }
        Ok(())
    }

    /// Puts the entry at `place` in its home. An uninitialized object stays known by the first entry or the local
    /// variable that refers to it, so that its copies are all one term.
    pub(super) fn settle(&mut self, place: usize) -> Fit {
        let (entry, home) = (self.reading.stack[place], self.home(place));
        let is_copy =
            Some(entry.word) == self.reading.uninitialized_this || self.reading.stack[..place].contains(&entry);
        match entry.of {
            Type::None => {}
            Type::Uninitialized if is_copy => {
                self.vacate(home, Sort::Name, Some(entry.word))?;
                self.compute_anew(entry.word, home)?;
                self.last_written = None;
            }
            _ if is_copy => {
                self.vacate(home, entry.word.sort(), Some(entry.word))?;
                self.compute_anew(entry.word, home)?;
                self.reading.stack[place].word = self.variable(entry.word.sort(), home);
            }
            _ => {
                self.assign(home, entry.word)?;
                self.reading.stack[place].word = self.variable(entry.word.sort(), home);
            }
        }
        Ok(())
    }

    /// Puts the first `count` entries in their homes.
    pub(super) fn settle_stack(&mut self, count: usize) -> Fit {
        (0..count).try_for_each(|place| self.settle(place))
    }

    /// Puts all entries in their homes, and gives what has become of `terms`.
    pub(super) fn settle_around<const N: usize>(&mut self, terms: [Term<'a>; N]) -> Fit<[Term<'a>; N]> {
        let count = self.reading.stack.len();
        self.reading.stack.extend(terms.map(|word| Operand { of: Type::Int, word }));
        self.settle_stack(count)?;
        let settled = std::array::from_fn(|n| self.reading.stack[count + n].word);
        self.reading.stack.truncate(count);
        Ok(settled)
    }

    /// Computes the entries that are formulas. False if there are none.
    pub(super) fn compute_stack(&mut self) -> Fit<bool> {
        let mut has_any = false;
        for place in 0..self.reading.stack.len() {
            if source_of(self.reading.stack[place].word).is_none() {
                has_any = true;
                self.settle(place)?;
            }
        }
        Ok(has_any)
    }
}
