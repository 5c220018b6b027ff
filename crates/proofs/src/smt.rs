//! Primitives and terms in SMT-LIB 2.6. No name from a class file ever appears in the text.

use jvmspec_model::instructions::Question;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_terms::{Form, Term};
use std::collections::BTreeMap;

/// Declares what can be asked about an object. A reference or a class is 32 bits, and `null` is zero.
pub const QUESTIONS: &str = "\
(declare-fun class-of ((_ BitVec 32)) (_ BitVec 32))
(declare-fun length-of ((_ BitVec 32)) (_ BitVec 32))
(declare-fun is-instance ((_ BitVec 32) (_ BitVec 32)) Bool)
(declare-fun component-kind ((_ BitVec 32)) (_ BitVec 8))
(declare-fun can-hold ((_ BitVec 32) (_ BitVec 32)) Bool)
";

/// The sort. Those of floating-point numbers have a single NaN.
pub fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::Truth => "Bool",
        Sort::Int | Sort::Name => "(_ BitVec 32)",
        Sort::Long => "(_ BitVec 64)",
        Sort::Float => "(_ FloatingPoint 8 24)",
        Sort::Double => "(_ FloatingPoint 11 53)",
    }
}

/// The sort that holds the bits of a value of `sort`.
pub fn bits_of(sort: Sort) -> Sort {
    match sort {
        Sort::Float => Sort::Int,
        Sort::Double => Sort::Long,
        other => other,
    }
}

/// The value of `sort` that has these `bits`, which are of the sort that [`bits_of`] gives.
pub fn from_bits(sort: Sort, bits: &str) -> String {
    if sort.is_floating() { format!("({} {bits})", to_fp(sort)) } else { bits.into() }
}

fn to_fp(sort: Sort) -> &'static str {
    if sort == Sort::Float { "(_ to_fp 8 24)" } else { "(_ to_fp 11 53)" }
}

/// A constant.
pub fn constant(sort: Sort, bits: u64) -> String {
    match sort.width() {
        1 => (bits != 0).to_string(),
        width => from_bits(sort, &format!("#x{bits:0digits$x}", digits = width as usize / 4)),
    }
}

/// `operation` on `a`, which is of `sort`.
pub fn unary(operation: Unary, sort: Sort, a: &str) -> String {
    let low = |count: u32, to: Sort| match (count, to.width()) {
        (count, width) if count == sort.width() => format!("((_ sign_extend {}) {a})", width - count),
        (count, width) if count == width => format!("((_ extract {} 0) {a})", count - 1),
        (count, width) => format!("((_ sign_extend {}) ((_ extract {} 0) {a}))", width - count, count - 1),
    };
    match operation {
        Unary::Not => format!("(not {a})"),
        Unary::Negate if sort.is_floating() => format!("(fp.neg {a})"),
        Unary::Negate => format!("(bvneg {a})"),
        Unary::Abs => format!("(fp.abs {a})"),
        Unary::LowBits(count) => low(count.into(), sort),
        Unary::Convert(to) if to.is_floating() => format!("({} RNE {a})", to_fp(to)),
        Unary::Convert(to) if sort.is_floating() => format!("((_ fp.to_sbv {}) RTZ {a})", to.width()),
        Unary::Convert(to) => low(sort.width().min(to.width()), to),
    }
}

/// `operation` on `a` and `b`, which are of `sort`.
pub fn binary(operation: Binary, sort: Sort, a: &str, b: &str) -> String {
    let (on_integers, otherwise) = match operation {
        Binary::Add => ("bvadd", "fp.add RNE"),
        Binary::Subtract => ("bvsub", "fp.sub RNE"),
        Binary::Multiply => ("bvmul", "fp.mul RNE"),
        Binary::Divide => ("bvsdiv", "fp.div RNE"),
        Binary::NearestRemainder => ("", "fp.rem"),
        Binary::And => ("bvand", "and"),
        Binary::Or => ("bvor", "or"),
        Binary::Xor => ("bvxor", "xor"),
        Binary::ShiftLeft => ("bvshl", ""),
        Binary::ShiftRight => ("bvashr", ""),
        Binary::ShiftRightUnsigned => ("bvlshr", ""),
        Binary::Equal => ("=", if sort == Sort::Truth { "=" } else { "fp.eq" }),
        Binary::Less => ("bvslt", "fp.lt"),
        Binary::AtMost => ("bvsle", "fp.leq"),
    };
    format!("({} {a} {b})", if sort.is_floating() || sort == Sort::Truth { otherwise } else { on_integers })
}

/// A term. The unknown with number 3 is `v3`, and answers use the functions of [`QUESTIONS`].
pub fn term(it: Term) -> String {
    match it.form() {
        Form::Constant(sort, bits) => constant(sort, bits),
        Form::Variable(_, number) => format!("v{number}"),
        Form::Unary(operation, sort, a) => unary(operation, sort, &term(a)),
        Form::Binary(operation, sort, a, b) => binary(operation, sort, &term(a), &term(b)),
        Form::Select(condition, a, b) => format!("(ite {} {} {})", term(condition), term(a), term(b)),
        Form::Answer(Question::Class, a, _) => format!("(class-of {})", term(a)),
        Form::Answer(Question::Length, a, _) => format!("(length-of {})", term(a)),
        Form::Answer(Question::IsInstance(t), a, _) => format!("(is-instance {} #x{:08x})", term(a), t.0),
        Form::Answer(Question::HasComponents(kind), a, _) => {
            format!("(= (component-kind {}) #x{:02x})", term(a), kind as u8)
        }
        Form::Answer(Question::CanHold, a, b) => format!("(can-hold {} {})", term(a), term(b)),
    }
}

/// The unknowns that occur in some terms, by number.
pub fn unknowns<'a>(terms: impl IntoIterator<Item = Term<'a>>) -> BTreeMap<u32, Sort> {
    let (mut found, mut rest) = (BTreeMap::new(), Vec::from_iter(terms));
    while let Some(term) = rest.pop() {
        if let Form::Variable(sort, number) = term.form() {
            found.insert(number, sort);
        }
        rest.extend(term.parts());
    }
    found
}

/// Declares the unknowns that occur in some terms.
pub fn declarations<'a>(terms: impl IntoIterator<Item = Term<'a>>) -> String {
    unknowns(terms).into_iter().map(|(number, of)| format!("(declare-const v{number} {})\n", sort(of))).collect()
}
