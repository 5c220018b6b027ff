//! Numbers and texts that are likely to show a difference.

use fastrand::Rng;
use jvmspec_model::machine::{Kind, Value};

const REALS: [f64; 14] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    2.0,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN_POSITIVE,
    5e-324,
    f32::MAX as f64,
    1e-45,
];

const TEXTS: [&str; 20] = [
    "", "a", "b", "ab", "abc", "A", "aB c", " ", " a ", "0", "1", "-12", "1.5", "true", "a,b", "a.b", "a/b", "aaa",
    "é\n", "abcabc",
];

fn integer(rng: &mut Rng, width: u32, known: &[f64]) -> i64 {
    match rng.u8(..16) {
        0..5 => rng.i64(-1..4),
        5..9 => rng.i64(-4..20),
        9 => rng.i64(-130..300),
        10 => (i64::MIN >> (64 - width)).wrapping_add(rng.i64(-2..2)),
        11 => (1i64 << rng.u32(..width)).wrapping_add(rng.i64(-1..2)),
        12 => rng.i64(..),
        _ => rng.choice(known).map_or(0, |&it| it as i64).wrapping_add([0, 0, 1, -1][rng.usize(..4)]),
    }
}

fn real(rng: &mut Rng, known: &[f64]) -> f64 {
    match rng.u8(..16) {
        0..3 => REALS[rng.usize(..REALS.len())],
        3..6 => rng.i32(-3..10).into(),
        6..9 => rng.f64(),
        9..12 => rng.f64() * 24.0 - 8.0,
        12 => (rng.f64() - 0.3) * 10f64.powi(rng.i32(-20..20)),
        _ => rng
            .choice(known)
            .map_or(0.0, |&it| [it, it, -it, it.next_up(), it.next_down(), it * rng.f64() * 2.0][rng.usize(..6)]),
    }
}

/// A value of a primitive `kind`: a small one, one at a boundary, or one near a number that the code has.
pub fn number(rng: &mut Rng, kind: Kind, known: &[f64]) -> Value {
    match kind {
        Kind::Float => Value::Float(real(rng, known) as f32),
        Kind::Double => Value::Double(real(rng, known)),
        Kind::Long => Value::Long(integer(rng, 64, known)),
        Kind::Char if rng.u8(..3) > 0 => Value::Int(b"aabcA01 ,.\n"[rng.usize(..11)].into()),
        _ => Value::Int(integer(rng, 32, known) as i32).narrowed(kind),
    }
}

/// A short text, perhaps with texts and characters that the code has.
pub fn text(rng: &mut Rng, texts: &[String], numbers: &[f64]) -> String {
    let parts = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
    let part = |_| match rng.u8(..6) {
        0 | 1 if let Some(text) = rng.choice(texts) => text.clone(),
        2 if let Some(&code @ 9.0..127.0) = rng.choice(numbers) => char::from(code as u8).into(),
        _ => TEXTS[rng.usize(..TEXTS.len())].into(),
    };
    (0..parts).map(part).collect()
}
