//! Each primitive computes what the solver takes it to mean.

use crate::arithmetic::as_integer;
use crate::{LIMIT, solver};
use jvmspec_model::machine::primitives::Binary::{self, *};
use jvmspec_model::machine::primitives::{Sort, Unary};
use jvmspec_model::machine::words::Word;
use jvmspec_proofs::{Answer, smt};
use jvmspec_terms::{Form, Term, Terms};
use quickcheck::{Arbitrary, Gen};

const NUMBERS: [Sort; 4] = [Sort::Int, Sort::Long, Sort::Float, Sort::Double];

/// Boundary values, and a few of random bits.
fn values(sort: Sort, random: &mut Gen) -> Vec<u64> {
    let (sign, mask) = (1 << (sort.width() - 1), u64::MAX >> (64 - sort.width()));
    let reals =
        [0.0, -0.0, 1.0, -1.5, 2.5, 0.1, 2147483647.0, -2147483648.0, 9e18, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    let mut values = match sort {
        Sort::Truth => return vec![0, 1],
        Sort::Float | Sort::Double => {
            let largest = if sort == Sort::Float { f32::MAX.to_bits().into() } else { f64::MAX.to_bits() };
            reals.iter().map(|it| Unary::Convert(sort).apply(Sort::Double, it.to_bits())).chain([1, largest]).collect()
        }
        _ => vec![0, 1, 2, 31, 32, 63, 64, 0x80, 0x8000, 0x100_0001, mask, mask - 6, sign, sign - 1],
    };
    values.extend((0..5).map(|_| u64::from_le_bytes([(); 8].map(|()| u8::arbitrary(random))) & mask));
    values
}

/// Every primitive on every choice of those values, not worked out.
fn applications(terms: &Terms) -> Vec<Term<'_>> {
    let (random, mut all) = (&mut Gen::from_size_and_seed(256, 17), Vec::new());
    for sort in NUMBERS.into_iter().chain([Sort::Truth, Sort::Name]) {
        let converts = NUMBERS.into_iter().filter(|&to| to != sort).map(Unary::Convert);
        let (unary, binary): (Vec<Unary>, &[Binary]) = match sort {
            Sort::Truth => (vec![Unary::Not], &[And, Or, Xor, Equal]),
            Sort::Name => (Vec::new(), &[Equal]),
            Sort::Float | Sort::Double => (
                converts.chain([Unary::Negate, Unary::Abs]).collect(),
                &[Add, Subtract, Multiply, Divide, NearestRemainder, Equal, Less, AtMost],
            ),
            _ => (
                converts.chain([Unary::Negate, Unary::LowBits(8), Unary::LowBits(16)]).collect(),
                &[
                    Add,
                    Subtract,
                    Multiply,
                    Divide,
                    And,
                    Or,
                    Xor,
                    ShiftLeft,
                    ShiftRight,
                    ShiftRightUnsigned,
                    Equal,
                    Less,
                    AtMost,
                ],
            ),
        };
        let values = Vec::from_iter(values(sort, random).into_iter().map(|bits| Term::constant(sort, bits)));
        for &a in &values {
            all.extend(unary.iter().map(|&it| terms.make(Form::Unary(it, sort, a))));
            all.extend(
                values.iter().flat_map(|&b| binary.iter().map(move |&it| terms.make(Form::Binary(it, sort, a, b)))),
            );
        }
    }
    all
}

fn value(term: Term) -> u64 {
    term.evaluate(&|_| None).unwrap()
}

/// A floating-point number that does not fit an integer converts to none in particular.
fn has_meaning(term: Term) -> bool {
    let Form::Unary(Unary::Convert(to @ (Sort::Int | Sort::Long)), from @ (Sort::Float | Sort::Double), a) =
        term.form()
    else {
        return true;
    };
    let (real, bound) =
        (f64::from_bits(Unary::Convert(Sort::Double).apply(from, value(a))), 2f64.powi(to.width() as i32 - 1));
    (-bound..bound).contains(&real)
}

/// The claims that the solver does not find true. They are asked in bulk first.
fn false_claims(claims: &[String]) -> Vec<&String> {
    let (mut solver, denial) =
        (solver(), |claims: &[String]| format!("(assert (not (and true {})))", claims.join(" ")));
    let mut fails = |claims: &[String]| solver.ask(&denial(claims), &[], LIMIT).unwrap() != Answer::Impossible;
    let suspects = Vec::from_iter(claims.chunks(500).filter(|chunk| fails(chunk)).flatten());
    suspects.into_iter().filter(|claim| fails(std::slice::from_ref(claim))).take(20).collect()
}

#[test]
fn each_primitive_agrees_with_the_solvers() {
    let terms = Terms::default();
    let claim = |it: Term| format!("(= {} {})", smt::term(it), smt::constant(it.sort(), value(it)));
    let claims = Vec::from_iter(applications(&terms).into_iter().filter(|&it| has_meaning(it)).map(claim));
    assert!(claims.len() > 15_000);
    assert_eq!(false_claims(&claims), [] as [&String; 0]);
}

#[test]
fn so_does_its_reading_as_mathematical_integers() {
    let terms = Terms::default();
    let is_read = |it: &Term| matches!(it.form(), Form::Binary(Subtract | Multiply | Divide | Equal, Sort::Int | Sort::Long, _, b) if value(b) != 0);
    let claim = |it: Term| format!("(= {} {})", as_integer(it), as_integer(Term::constant(it.sort(), value(it))));
    let claims = Vec::from_iter(applications(&terms).into_iter().filter(is_read).map(claim));
    assert!(claims.len() > 2000);
    assert_eq!(false_claims(&claims), [] as [&String; 0]);
}
