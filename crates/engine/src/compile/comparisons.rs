//! Terms that depend only on how two values compare, such as `lcmp` and the branch that follows it.

use super::*;
use crate::operation::{ABOVE, BELOW, EQUAL, UNORDERED};
use jvmspec_model::instructions::Question;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_model::machine::words::Word;
use jvmspec_terms::Form;

const OUTCOMES: [u8; 4] = [BELOW, EQUAL, ABOVE, UNORDERED];

/// What a term comes to for each outcome of comparing `a` with `b`.
pub(super) struct Table<'a> {
    pub sort: Sort,
    pub a: Term<'a>,
    pub b: Term<'a>,
    pub results: [u64; 4],
    of: Sort,
}

/// The first comparison that `term` is decided by. With `deep`, one of a choice between constants is looked into.
fn comparison(term: Term, deep: bool) -> Option<(Sort, Term, Term)> {
    match term.form() {
        Form::Unary(Unary::Not, _, inner) | Form::Binary(_, Sort::Truth, inner, _) | Form::Select(inner, ..) => {
            comparison(inner, deep)
        }
        Form::Binary(Binary::Equal | Binary::Less | Binary::AtMost, sort, a, b) => {
            let choice = [a, b].into_iter().find(|it| deep && matches!(it.form(), Form::Select(..)));
            choice.map_or(Some((sort, a, b)), |choice| comparison(choice, deep))
        }
        _ => None,
    }
}

impl<'a> Table<'a> {
    pub fn of(term: Term<'a>) -> Option<Table<'a>> {
        [true, false].into_iter().find_map(|deep| {
            let (sort, a, b) = comparison(term, deep)?;
            let (a, b) = if a.bits().is_some() { (b, a) } else { (a, b) };
            let result = |outcome: u8| {
                // A value that is compared with itself is equal, unless it is NaN.
                let outcome = if a == b && outcome != UNORDERED { EQUAL } else { outcome };
                term.evaluate(&|form| holds(form, a, b, outcome).map(u64::from))
            };
            let [Some(below), Some(equal), Some(above), Some(unordered)] = OUTCOMES.map(result) else { return None };
            let b = if a == b { Term::constant(sort, 0) } else { b };
            Some(Table { sort, a, b, results: [below, equal, above, unordered], of: term.sort() })
        })
    }

    /// Whether each result is true, false or an `int` that fits a byte.
    pub fn is_small(&self) -> bool {
        matches!(self.of, Sort::Int | Sort::Truth) && self.results.iter().all(|&it| i8::try_from(it as i32).is_ok())
    }
}

/// If `form` compares `a` with `b`, either way round: whether it holds for this outcome.
fn holds<'a>(form: Form<'a>, a: Term<'a>, b: Term<'a>, outcome: u8) -> Option<bool> {
    let Form::Binary(primitive, _, x, y) = form else { return None };
    let less = if (x, y) == (a, b) { BELOW } else { ((x, y) == (b, a)).then_some(ABOVE)? };
    match primitive {
        Binary::Equal => Some(outcome == EQUAL),
        Binary::Less => Some(outcome == less),
        Binary::AtMost => Some(outcome == less || outcome == EQUAL),
        _ => None,
    }
}

/// A condition, as the outcomes of comparing `a` with `b` for which it holds.
#[derive(Clone, Copy)]
pub(super) struct Test<'a> {
    pub sort: Sort,
    pub outcomes: u8,
    pub a: Term<'a>,
    pub b: Term<'a>,
}

impl<'a> Test<'a> {
    pub fn of(condition: Term<'a>) -> Test<'a> {
        let Some(Table { sort, a, b, results, .. }) = Table::of(condition) else {
            return Test { sort: Sort::Int, outcomes: BELOW | ABOVE, a: condition, b: Term::constant(Sort::Int, 0) };
        };
        let outcomes = OUTCOMES.iter().zip(results).filter(|(_, result)| *result != 0).map(|(outcome, _)| outcome);
        Test { sort: if sort == Sort::Name { Sort::Int } else { sort }, outcomes: outcomes.sum(), a, b }
    }
}

/// The condition that `object` is `null`.
fn is_null(object: Term) -> Term {
    Term::binary(Binary::Equal, Sort::Name, object, Term::constant(Sort::Name, 0))
}

impl<'a> Compiler<'a> {
    /// The operation that jumps if `test` holds, after those for its operands.
    pub(super) fn branch_operation(&mut self, Test { sort, outcomes, a, b }: Test<'a>) -> Fit<(Operation, Fields)> {
        self.computed.clear();
        let (a, (b, constant, is_constant)) = (self.in_register(a)?, self.last_operand(b)?);
        let operation = match sort.is_floating() {
            true => Operation::BranchFloating(sort, is_constant),
            false => Operation::Branch(sort, outcomes & !UNORDERED, is_constant),
        };
        Ok((operation, Fields { a, b, c: outcomes.into(), constant, ..Fields::default() }))
    }

    /// Has the instruction handed back if `condition` holds.
    pub(super) fn hand_back_if(&mut self, condition: Term<'a>) {
        match condition.form() {
            Form::Binary(Binary::Or, Sort::Truth, a, b) => [a, b].into_iter().for_each(|it| self.hand_back_if(it)),
            Form::Constant(_, 0) => {}
            _ if self.at.non_null.iter().any(|&object| condition == is_null(object)) => {}
            _ => self.at.conditions.push(condition),
        }
    }

    /// Takes a condition off the list, since the next operation tests it. True if it was there.
    pub(super) fn tests(&mut self, condition: Term<'a>) -> bool {
        let count = self.at.conditions.len();
        self.at.conditions.retain(|&each| each != condition);
        self.at.conditions.len() < count
    }

    /// The next operation hands back if `object` is `null`. True if it may be.
    pub(super) fn tests_null(&mut self, object: Term<'a>) -> bool {
        self.tests(is_null(object));
        let is_known = self.at.non_null.contains(&object);
        self.at.non_null.extend((!is_known).then_some(object));
        !is_known
    }

    /// The next operation hands back unless `array` has a component at `index`.
    pub(super) fn tests_index(&mut self, array: Term<'a>, index: Term<'a>) {
        let length = self.reading.terms.make(Form::Answer(Question::Length, array, array));
        self.tests_null(array);
        self.tests(Term::binary(Binary::Less, Sort::Int, index, Term::constant(Sort::Int, 0)));
        self.tests(Term::binary(Binary::AtMost, Sort::Int, length, index));
    }

    /// Adds an operation for each condition on the list.
    pub(super) fn test_conditions(&mut self) -> Fit {
        for condition in std::mem::take(&mut self.at.conditions) {
            let (operation, fields) = match unless_null_or(condition) {
                _ if condition.bits().is_some() => return Err(Unfit),
                Some((object, Form::Answer(Question::IsInstance(class), asked, _))) if asked == object => (
                    Operation::CheckInstance,
                    Fields { a: self.in_register(object)?, target: class.0, ..Fields::default() },
                ),
                Some((value, Form::Answer(Question::CanHold, array, asked))) if asked == value => {
                    let (a, b) = (self.in_register(array)?, self.in_register(value)?);
                    (Operation::CheckComponent, Fields { a, b, ..Fields::default() })
                }
                _ => self.branch_operation(Test::of(condition))?,
            };
            let place = self.emit_checking(operation, fields)?;
            if matches!(operation, Operation::Branch(..) | Operation::BranchFloating(..)) {
                self.made.guards.push(place);
            }
        }
        Ok(())
    }
}

/// If `condition` is that neither is an object `null` nor does something else hold: the object, and that.
fn unless_null_or(condition: Term) -> Option<(Term, Form)> {
    let Form::Unary(Unary::Not, _, either) = condition.form() else { return None };
    let Form::Binary(Binary::Or, _, first, second) = either.form() else { return None };
    first.parts().next().filter(|&object| first == is_null(object)).map(|object| (object, second.form()))
}
