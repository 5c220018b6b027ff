//! The laws that the JLS states for arithmetic, proved of the rules for all operands.
//!
//! A law is written in SMT-LIB, apart from the rules. `v0` and `v1` are the operands, `r` is the result, and `raises`
//! says whether an `ArithmeticException` takes its place.

use crate::{LIMIT, solver};
use jvmspec_model::classfile::{Bytecode, opcodes};
use jvmspec_model::instructions::execute;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use jvmspec_model::machine::{Fault, Type};
use jvmspec_proofs::{Answer, Solver, smt};
use jvmspec_terms::{Event, Form, Reading, Term, Terms};

/// The rule of `mnemonic` on unknown operands: when it raises, and its result.
fn read<'a>(terms: &'a Terms, mnemonic: &str, operands: &[Type]) -> (Option<Term<'a>>, Term<'a>) {
    let mut reading = Reading::new(terms, None);
    operands.iter().for_each(|&of| reading.push_unknown(of));
    execute(&mut reading, Bytecode::decode(&[opcodes::by_mnemonic(mnemonic).unwrap()]).instructions[0]).unwrap();
    let raises = match reading.events[..] {
        [] => None,
        [Event::Raise { condition, class: Fault::ArithmeticException, .. }] => Some(condition),
        _ => panic!("{mnemonic} does more than arithmetic"),
    };
    assert_eq!(reading.stack.len(), reading.stack[0].of.width());
    (raises, reading.stack[0].word)
}

fn prove_each(solver: &mut Solver, mnemonic: &str, rule: &str, laws: &[impl AsRef<str>]) {
    for law in laws.iter().map(AsRef::as_ref) {
        let answer = solver.ask(&format!("{rule}(assert (not {law}))"), &[], LIMIT).unwrap();
        assert_eq!(answer, Answer::Impossible, "{mnemonic}: {law}");
    }
}

fn script(mnemonic: &str, operands: &[Type]) -> String {
    let terms = Terms::default();
    let (raises, result) = read(&terms, mnemonic, operands);
    assert!(raises.is_none() || ["idiv", "irem", "ldiv", "lrem"].contains(&mnemonic), "{mnemonic} must not raise");
    format!("{}(define-fun r () {} {})\n", smt::declarations([result]), smt::sort(result.sort()), smt::term(result))
}

/// The type of operands, the letter of their instructions, and their width.
const INTEGERS: [(Type, char, u32); 2] = [(Type::Int, 'i', 32), (Type::Long, 'l', 64)];

/// The same, and the format in SMT-LIB.
const REALS: [(Type, char, &str); 2] = [(Type::Float, 'f', "8 24"), (Type::Double, 'd', "11 53")];

/// A term about signed integers, as one about mathematical integers. No solver proves laws of division bit by bit.
pub fn as_integer(term: Term) -> String {
    let half = 1u128 << (term.sort().width() - 1);
    match term.form() {
        Form::Constant(Sort::Truth, _) | Form::Variable(..) => smt::term(term),
        Form::Constant(_, bits) if u128::from(bits) < half => bits.to_string(),
        Form::Constant(_, bits) => format!("(- {})", 2 * half - u128::from(bits)),
        Form::Binary(operation, _, a, b) => {
            let (a, b) = (as_integer(a), as_integer(b));
            let exact = match operation {
                Binary::Equal => return format!("(= {a} {b})"),
                Binary::Subtract => format!("(- {a} {b})"),
                Binary::Multiply => format!("(* {a} {b})"),
                // SMT-LIB defines `bvsdiv` by the division of natural numbers.
                Binary::Divide => {
                    format!("(let ((q (div (abs {a}) (abs {b})))) (ite (= (< {a} 0) (< {b} 0)) q (- q)))")
                }
                _ => panic!("{operation:?} has no such reading"),
            };
            format!(
                "(let ((x {exact})) (ite (and (<= (- {half}) x) (< x {half})) x (- (mod (+ x {half}) {}) {half})))",
                2 * half
            )
        }
        other => panic!("{other:?} has no such reading"),
    }
}

/// JLS §15.17.2, JLS §15.17.3
#[test]
fn division_rounds_toward_zero_and_the_remainder_has_the_sign_of_the_dividend() {
    let (mut solver, terms) = (solver(), Terms::default());
    for (of, letter, width) in INTEGERS {
        let [(raises, quotient), (also_raises, remainder)] =
            ["div", "rem"].map(|it| read(&terms, &format!("{letter}{it}"), &[of, of]));
        let half = 1u128 << (width - 1);
        let rule = format!(
            "(declare-const v0 Int) (declare-const v1 Int) (assert (and (<= (- {half}) v0) (< v0 {half}) (<= (- {half}) v1) (< v1 {half})))
             (define-fun overflows () Bool (and (= v0 (- {half})) (= v1 (- 1))))
             (define-fun q () Int {}) (define-fun r () Int {})",
            as_integer(quotient),
            as_integer(remainder)
        );
        let raising = [raises, also_raises].map(|it| format!("(= {} (= v1 0))", as_integer(it.unwrap())));
        prove_each(&mut solver, "div and rem", &rule, &raising);
        prove_each(&mut solver, "div and rem", &format!("{rule}(assert overflows)"), &["(and (= q v0) (= r 0))"]);
        let laws = [
            "(<= (abs (* v1 q)) (abs v0))",
            "(< (abs v0) (* (abs v1) (+ (abs q) 1)))",
            "(=> (> q 0) (= (< v0 0) (< v1 0)))",
            "(=> (< q 0) (distinct (< v0 0) (< v1 0)))",
            "(= (+ (* q v1) r) v0)",
            "(< (abs r) (abs v1))",
            "(and (=> (< r 0) (< v0 0)) (=> (> r 0) (> v0 0)))",
        ];
        for signs in ["(>= v0 0) (> v1 0)", "(>= v0 0) (< v1 0)", "(< v0 0) (> v1 0)", "(< v0 0) (< v1 0)"] {
            prove_each(&mut solver, "div and rem", &format!("{rule}(assert (and (not overflows) {signs}))"), &laws);
        }
    }
}

/// JLS §15.15.4, JLS §15.18.2, JLS §15.17.1, JLS §15.20.1
#[test]
fn integers_wrap_and_compare_as_signed() {
    let mut solver = solver();
    for (of, letter, width) in INTEGERS {
        let low = |exact: &str| {
            format!(
                "(= r ((_ extract {} 0) ({exact} ((_ sign_extend {width}) v0) ((_ sign_extend {width}) v1))))",
                width - 1
            )
        };
        for (name, law) in [("add", low("bvadd")), ("sub", low("bvsub")), ("mul", low("bvmul"))] {
            prove_each(&mut solver, name, &script(&format!("{letter}{name}"), &[of, of]), &[law]);
        }
        let law = format!("(= r (bvadd (bvnot v0) (_ bv1 {width})))");
        prove_each(&mut solver, "neg", &script(&format!("{letter}neg"), &[of]), &[law]);
    }
    let law = "(= r (ite (bvslt v0 v1) #xffffffff (ite (bvsgt v0 v1) #x00000001 #x00000000)))";
    prove_each(&mut solver, "lcmp", &script("lcmp", &[Type::Long; 2]), &[law]);
}

/// Only the low bits of a distance count. To the left is times a power of two. To the right is divided by one, rounding
/// down, of the signed or the unsigned value.
///
/// JLS §15.19
#[test]
fn shifts_multiply_and_divide_by_powers_of_two() {
    let mut solver = solver();
    for (of, letter, width) in INTEGERS {
        for name in ["shl", "shr", "ushr"] {
            let law = |distance: u32| {
                let (power, bits) = (format!("(_ bv{} {width})", 1u64 << distance), width.ilog2());
                let value = match name {
                    "shl" => format!("(bvmul v0 {power})"),
                    "ushr" => format!("(bvudiv v0 {power})"),
                    _ => format!(
                        "(ite (bvslt v0 (_ bv0 {width})) (bvnot (bvudiv (bvnot v0) {power})) (bvudiv v0 {power}))"
                    ),
                };
                format!("(=> (= ((_ extract {} 0) v1) (_ bv{distance} {bits})) (= r {value}))", bits - 1)
            };
            let all = format!("(and {})", String::from_iter((0..width).map(law)));
            prove_each(&mut solver, name, &script(&format!("{letter}{name}"), &[of, Type::Int]), &[all]);
        }
    }
}

/// JLS §5.1.2, JLS §5.1.3
#[test]
fn narrowing_keeps_the_low_bits_and_widening_the_value() {
    let mut solver = solver();
    let narrows = |high: u32, least: &str, most: &str| {
        format!("(and (= ((_ extract {high} 0) r) ((_ extract {high} 0) v0)) (bvsle #x{least} r) (bvsle r #x{most}))")
    };
    for (name, of, law) in [
        ("i2b", Type::Int, narrows(7, "ffffff80", "0000007f")),
        ("i2s", Type::Int, narrows(15, "ffff8000", "00007fff")),
        ("i2c", Type::Int, narrows(15, "00000000", "0000ffff")),
        ("l2i", Type::Long, narrows(31, "80000000", "7fffffff")),
        (
            "i2l",
            Type::Int,
            "(and (= ((_ extract 31 0) r) v0) (bvsle #xffffffff80000000 r) (bvsle r #x000000007fffffff))".into(),
        ),
        ("i2d", Type::Int, "(= ((_ fp.to_sbv 32) RTP r) v0 ((_ fp.to_sbv 32) RTN r))".into()),
        ("f2d", Type::Float, "(= ((_ to_fp 8 24) RTP r) v0 ((_ to_fp 8 24) RTN r))".into()),
        ("d2f", Type::Double, "(and (= (fp.isNaN r) (fp.isNaN v0)) (= (fp.isNegative r) (fp.isNegative v0)))".into()),
    ] {
        prove_each(&mut solver, name, &script(name, &[of]), &[law]);
    }
}

/// JLS §5.1.3
#[test]
fn a_floating_point_number_becomes_an_integer_by_rounding_toward_zero_and_saturating() {
    let mut solver = solver();
    for ((from, letter, format), (_, to, width)) in REALS.into_iter().flat_map(|real| INTEGERS.map(|it| (real, it))) {
        let (name, half) = (format!("{letter}2{to}"), 1u64 << (width - 1));
        let (bound, whole) = (format!("((_ to_fp {format}) RNE {half}.0)"), "(fp.roundToIntegral RTZ v0)");
        let laws = [
            format!("(=> (fp.isNaN v0) (= r (_ bv0 {width})))"),
            format!("(=> (fp.geq v0 {bound}) (= r (_ bv{} {width})))", half - 1),
            format!("(=> (fp.leq v0 (fp.neg {bound})) (= r (_ bv{half} {width})))"),
            format!(
                "(=> (fp.lt (fp.abs v0) {bound}) (and (fp.eq ((_ to_fp {format}) RTP r) {whole}) (fp.eq ((_ to_fp {format}) RTN r) {whole})))"
            ),
        ];
        prove_each(&mut solver, &name, &script(&name, &[from]), &laws);
    }
}

/// JLS §15.15.4, JLS §15.17.1, JLS §15.17.2, JLS §15.18.2, JLS §15.20.1
#[test]
fn nan_infinities_and_zeros_follow_the_rules() {
    let mut solver = solver();
    let either = "(fp.isNaN v0) (fp.isNaN v1)";
    let both = |a: &str, b: &str| format!("(and (fp.is{a} v0) (fp.is{b} v1))");
    let (alike, infinite, zeros) =
        ("(= (fp.isNegative v0) (fp.isNegative v1))", both("Infinite", "Infinite"), both("Zero", "Zero"));
    let sign = format!("(=> (not (fp.isNaN r)) (= (fp.isPositive r) {alike}))");
    let compares = |unordered: &str| {
        vec![format!(
            "(= r (ite (or {either}) #x{unordered} (ite (or {zeros} (= v0 v1)) #x00000000 (ite (fp.lt v0 v1) #xffffffff #x00000001))))"
        )]
    };
    let laws = [
        ("add", vec![
            format!("(=> (or {either} (and {infinite} (not {alike}))) (fp.isNaN r))"),
            format!("(=> {zeros} (and (fp.isZero r) (= (fp.isNegative r) {})))", both("Negative", "Negative")),
            "(=> (and (fp.isZero v1) (not (fp.isZero v0))) (= r v0))".into(),
            "(=> (and (= v1 (fp.neg v0)) (not (fp.isNaN v0)) (not (fp.isInfinite v0))) (and (fp.isZero r) (fp.isPositive r)))".into(),
        ]),
        ("sub", vec!["(= r (fp.add RNE v0 (fp.neg v1)))".into()]),
        ("mul", vec![format!("(=> (or {either} {} {}) (fp.isNaN r))", both("Zero", "Infinite"), both("Infinite", "Zero")), sign.clone()]),
        ("div", vec![
            format!("(=> (or {either} {infinite} {zeros}) (fp.isNaN r))"),
            "(=> (and (fp.isZero v1) (not (fp.isZero v0)) (not (fp.isNaN v0))) (fp.isInfinite r))".into(),
            sign,
        ]),
        ("cmpl", compares("ffffffff")),
        ("cmpg", compares("00000001")),
    ];
    for (of, letter, _) in REALS {
        for (name, laws) in &laws {
            prove_each(&mut solver, name, &script(&format!("{letter}{name}"), &[of, of]), laws);
        }
        let law = "(and (= (fp.abs r) (fp.abs v0)) (= (fp.isNegative r) (fp.isPositive v0)))";
        prove_each(&mut solver, "neg", &script(&format!("{letter}neg"), &[of]), &[law]);
    }
}

/// No solver reasons about `fp.rem` in time. So its result `n` is an unknown, of which is assumed what IEEE 754 says:
/// when it is NaN or the dividend, the sign of its zero, and that it is smaller than the divisor.
///
/// JLS §15.17.3
#[test]
fn the_floating_point_remainder_has_the_sign_of_the_dividend() {
    let (mut solver, terms) = (solver(), Terms::default());
    for (of, letter, _) in REALS {
        let (sort, name) = (of.sort(), format!("{letter}rem"));
        let nearest =
            terms.make(Form::Binary(Binary::NearestRemainder, sort, terms.variable(sort, 0), terms.variable(sort, 1)));
        let undefined = "(or (fp.isNaN v0) (fp.isNaN v1) (fp.isInfinite v0) (fp.isZero v1))";
        let rule = format!(
            "(declare-const n {}) {} (assert (and (= (fp.isNaN n) {undefined}) (or {undefined} (and
               (=> (or (fp.isInfinite v1) (fp.isZero v0)) (= n v0))
               (=> (fp.isZero n) (= (fp.isNegative n) (fp.isNegative v0)))
               (fp.lt {} (fp.abs v1))))))",
            smt::sort(sort),
            script(&name, &[of, of]).replace(&smt::term(nearest), "n"),
            smt::unary(Unary::Abs, sort, "n"),
        );
        let laws = [
            format!("(= (fp.isNaN r) {undefined})"),
            format!("(or {undefined} (= (fp.isNegative r) (fp.isNegative v0)))"),
            format!("(or {undefined} (=> (or (fp.isInfinite v1) (fp.isZero v0)) (= r v0)))"),
        ];
        prove_each(&mut solver, &name, &rule, &laws);
    }
}
