//! Formulas over the primitives.

use bumpalo::Bump;
use jvmspec_model::instructions::Question;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_model::machine::words::Word;
use std::fmt;

/// The memory that terms live in.
#[derive(Debug, Default)]
pub struct Terms(Bump);

/// A formula. Two are equal if they are written the same.
#[derive(Clone, Copy)]
pub struct Term<'a>(Stored<'a>);

#[derive(Clone, Copy)]
enum Stored<'a> {
    Constant(Sort, u64),
    Made(&'a Terms, &'a Form<'a>),
}

/// The outermost part of a [`Term`]. An operation has the sort of its operands with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form<'a> {
    /// A value, as its bits.
    Constant(Sort, u64),
    /// An unknown, by its number.
    Variable(Sort, u32),
    /// A primitive of one operand.
    Unary(Unary, Sort, Term<'a>),
    /// A primitive of two.
    Binary(Binary, Sort, Term<'a>, Term<'a>),
    /// The second if the first is true, and otherwise the third.
    Select(Term<'a>, Term<'a>, Term<'a>),
    /// The answer to a question about an object, and perhaps another.
    Answer(Question, Term<'a>, Term<'a>),
}

impl Terms {
    /// The term of this form, as it stands.
    pub fn make<'a>(&'a self, form: Form<'a>) -> Term<'a> {
        match form {
            Form::Constant(sort, bits) => Term::constant(sort, bits),
            _ => Term(Stored::Made(self, self.0.alloc(form))),
        }
    }

    /// The unknown with this number.
    pub fn variable(&self, sort: Sort, number: u32) -> Term<'_> {
        self.make(Form::Variable(sort, number))
    }
}

impl<'a> Term<'a> {
    /// Its outermost part.
    #[inline]
    pub fn form(self) -> Form<'a> {
        match self.0 {
            Stored::Constant(sort, bits) => Form::Constant(sort, bits),
            Stored::Made(_, form) => *form,
        }
    }

    /// Its bits, if it is a constant.
    #[inline]
    pub fn bits(self) -> Option<u64> {
        if let Stored::Constant(_, bits) = self.0 { Some(bits) } else { None }
    }

    /// The sort of its values.
    pub fn sort(self) -> Sort {
        match self.form() {
            Form::Constant(sort, _) | Form::Variable(sort, _) => sort,
            Form::Unary(operation, sort, _) => operation.result(sort),
            Form::Binary(operation, sort, ..) => operation.result(sort),
            Form::Select(_, a, _) => a.sort(),
            Form::Answer(Question::Class, ..) => Sort::Name,
            Form::Answer(Question::Length, ..) => Sort::Int,
            Form::Answer(..) => Sort::Truth,
        }
    }

    /// The terms that it is made of.
    pub fn parts(self) -> impl Iterator<Item = Term<'a>> {
        let parts = match self.form() {
            Form::Constant(..) | Form::Variable(..) => [None; 3],
            Form::Unary(_, _, a) => [Some(a), None, None],
            Form::Binary(_, _, a, b) | Form::Answer(_, a, b) => [Some(a), Some(b), None],
            Form::Select(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        parts.into_iter().flatten()
    }

    /// Whether the unknown with this number occurs in it.
    pub fn mentions(self, number: u32) -> bool {
        matches!(self.form(), Form::Variable(_, own) if own == number) || self.parts().any(|it| it.mentions(number))
    }

    /// Its value, if `known` gives those of its unknowns and answers. Wherever `known` gives one, that stands.
    pub fn evaluate(self, known: &impl Fn(Form<'a>) -> Option<u64>) -> Option<u64> {
        known(self.form()).or_else(|| match self.form() {
            Form::Constant(_, bits) => Some(bits),
            Form::Variable(..) | Form::Answer(..) => None,
            Form::Unary(operation, sort, a) => Some(operation.apply(sort, a.evaluate(known)?)),
            Form::Binary(operation, sort, a, b) => Some(operation.apply(sort, a.evaluate(known)?, b.evaluate(known)?)),
            Form::Select(condition, a, b) => if condition.evaluate(known)? != 0 { a } else { b }.evaluate(known),
        })
    }
}

/// What can be worked out at once is: operations on constants, and the plainest laws of truth and equality.
impl Word for Term<'_> {
    #[inline]
    fn constant(sort: Sort, bits: u64) -> Self {
        Term(Stored::Constant(sort, bits))
    }

    fn unary(operation: Unary, sort: Sort, a: Self) -> Self {
        match a.0 {
            Stored::Constant(_, bits) => Term::constant(operation.result(sort), operation.apply(sort, bits)),
            Stored::Made(_, &Form::Unary(Unary::Not, _, inner)) if operation == Unary::Not => inner,
            Stored::Made(terms, _) => terms.make(Form::Unary(operation, sort, a)),
        }
    }

    fn binary(operation: Binary, sort: Sort, a: Self, b: Self) -> Self {
        let is_logical = sort == Sort::Truth && matches!(operation, Binary::And | Binary::Or);
        match (a.0, b.0) {
            (Stored::Constant(_, x), Stored::Constant(_, y)) => {
                Term::constant(operation.result(sort), operation.apply(sort, x, y))
            }
            (Stored::Constant(_, truth), other) | (other, Stored::Constant(_, truth)) if is_logical => {
                if (truth != 0) == (operation == Binary::And) { Term(other) } else { Term::constant(sort, truth) }
            }
            _ if operation == Binary::Equal && !sort.is_floating() && a == b => Term::constant(Sort::Truth, 1),
            (Stored::Made(terms, _), _) | (_, Stored::Made(terms, _)) => {
                terms.make(Form::Binary(operation, sort, a, b))
            }
        }
    }

    fn select(condition: Self, a: Self, b: Self) -> Self {
        match condition.0 {
            Stored::Constant(_, 0) => b,
            Stored::Made(terms, _) if a != b => terms.make(Form::Select(condition, a, b)),
            _ => a,
        }
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (Stored::Made(_, a), Stored::Made(_, b)) => std::ptr::eq(a, b) || a == b,
            _ => self.form() == other.form(),
        }
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.form() {
            Form::Constant(_, bits) => write!(f, "{bits:#x}"),
            Form::Variable(_, number) => write!(f, "v{number}"),
            Form::Unary(operation, _, a) => write!(f, "({operation:?} {a})"),
            Form::Binary(operation, _, a, b) => write!(f, "({operation:?} {a} {b})"),
            Form::Select(condition, a, b) => write!(f, "(Select {condition} {a} {b})"),
            Form::Answer(Question::CanHold, a, b) => write!(f, "(CanHold {a} {b})"),
            Form::Answer(question, a, _) => write!(f, "({question:?} {a})"),
        }
    }
}

impl fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
