//! The functions whose results `StrictMath` fixes as those of fdlibm 5.3, where the `libm` crate rounds differently.
//! The coefficients, the thresholds and the order of operations all decide the last bit.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, LOG10_E};

const SINE: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-06,
    -2.5050760253406863e-08,
    1.58969099521155e-10,
];
const COSINE: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-05,
    -2.7557314351390663e-07,
    2.087572321298175e-09,
    -1.1359647557788195e-11,
];
/// The first coefficient, then the odd and the even ones after it.
const TANGENT: (f64, [f64; 6], [f64; 6]) = (
    0.3333333333333341,
    [
        0.13333333333320124,
        0.021869488294859542,
        0.0035920791075913124,
        0.0005880412408202641,
        7.817944429395571e-05,
        -1.8558637485527546e-05,
    ],
    [
        0.05396825397622605,
        0.0088632398235993,
        0.0014562094543252903,
        0.0002464631348184699,
        7.140724913826082e-05,
        2.590730518636337e-05,
    ],
);
const LOGARITHM: [f64; 7] = [
    0.6666666666666735,
    0.3999999999940942,
    0.2857142874366239,
    0.22222198432149784,
    0.1818357216161805,
    0.15313837699209373,
    0.14798198605116586,
];

/// Constants in two parts, of which the first is short enough to be multiplied by a small integer exactly.
const LN_2: (f64, f64) = (0.6931471803691238, 1.9082149292705877e-10);
const LOG10_2: (f64, f64) = (0.30102999566361177, 3.694239077158931e-13);

/// Successive 33-bit pieces of π/2, each with all that remains after it.
const HALF_PI: [(f64, f64); 3] = [
    (1.5707963267341256, 6.077100506506192e-11),
    (6.077100506303966e-11, 2.0222662487959506e-21),
    (2.0222662487111665e-21, 8.4784276603689e-32),
];

/// What `FRAC_PI_2` lacks of π/2.
const HALF_PI_TAIL: f64 = 6.123233995736766e-17;

/// Successive 24-bit pieces of π/2.
const HALF_PI_DIGITS: [f64; 5] =
    [1.570796251296997, 7.549789415861596e-08, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29];

/// 2/π after the point, in hexadecimal.
const TWO_OVER_PI: &str = "\
    A2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561B7246E3A424DD2E006492EEA09D1921CFE1DEB1CB129\
    A73EE88235F52EBB4484E99C7026B45F7E413991D639835339F49C845F8BBDF9283B1FF897FFDE05980FEF2F118B5A0A6D1F6D367ECF\
    27CB09B74F463F669E5FEA2D7527BAC7EBE5F17B3D0739F78A5292EA6BFB5FB11F8D5D0856033046FC7B6BABF0CFBC209AF436";

/// The upper half of the bits of |x|, by which fdlibm tells ranges apart.
fn high(x: f64) -> u32 {
    (x.abs().to_bits() >> 32) as u32
}

fn exponent(x: f64) -> i32 {
    (high(x) >> 20) as i32 - 1023
}

fn with_exponent(x: f64, exponent: i32) -> f64 {
    f64::from_bits(x.to_bits() & ((1 << 52) - 1) | ((exponent + 1023) as u64) << 52)
}

/// The polynomial in `z` with these coefficients, the constant one first, by Horner's rule.
fn polynomial(z: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| coefficient + z * sum)
}

pub fn sin(x: f64) -> f64 {
    let z = x * x;
    match high(x) {
        ..0x3E40_0000 => x,
        0x3E40_0000..=0x3FE9_21FB => x + z * x * polynomial(z, &SINE),
        _ => turned_sine(x.abs(), 0) * x.signum(),
    }
}

pub fn cos(x: f64) -> f64 {
    if high(x) <= 0x3FE9_21FB { small_cosine(x, 0.0) } else { turned_sine(x.abs(), 1) }
}

/// The sine of a positive `x` plus `quarters` quarter turns.
fn turned_sine(x: f64, quarters: u32) -> f64 {
    let (n, head, tail) = reduce(x);
    let value = if (n + quarters) & 1 == 0 { small_sine(head, tail) } else { small_cosine(head, tail) };
    if (n + quarters) & 2 == 0 { value } else { -value }
}

fn small_sine(x: f64, tail: f64) -> f64 {
    let (z, v) = (x * x, x * x * x);
    if high(x) < 0x3E40_0000 {
        x
    } else {
        x - ((z * (0.5 * tail - v * polynomial(z, &SINE[1..])) - tail) - v * SINE[0])
    }
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    let offset = match high(x) {
        ..0x3E40_0000 => return 1.0,
        0x3E40_0000..0x3FD3_3333 => 0.0,
        0x3FE9_0001.. => 0.28125,
        high => f64::from_bits(u64::from(high - 0x0020_0000) << 32),
    };
    let z = x * x;
    (1.0 - offset) - ((0.5 * z - offset) - (z * (z * polynomial(z, &COSINE)) - x * tail))
}

pub fn tan(x: f64) -> f64 {
    let (n, head, tail) = reduce(x.abs());
    small_tangent(head.abs(), tail * head.signum(), n & 1 == 1) * head.signum() * x.signum()
}

/// The tangent of a positive `x`, or that of `x` plus a quarter turn. Near π/4 it works from the distance to there.
fn small_tangent(x: f64, tail: f64, turned: bool) -> f64 {
    let is_far = high(x) >= 0x3FE5_9428;
    let (x, tail) = if is_far { ((FRAC_PI_4 - x) + (HALF_PI_TAIL / 2.0 - tail), 0.0) } else { (x, tail) };
    let (z, cube) = (x * x, x * x * x);
    let series = polynomial(z * z, &TANGENT.1) + z * polynomial(z * z, &TANGENT.2);
    let is_tiny = !is_far && high(x) < 0x3E30_0000;
    let r = if is_tiny { tail } else { tail + z * (cube * series + tail) + TANGENT.0 * cube };
    let (w, one) = (x + r, if turned { -1.0 } else { 1.0 });
    let shorten = |value: f64| f64::from_bits(value.to_bits() & !0xFFFF_FFFF);
    match (is_far, turned) {
        (true, _) => one - 2.0 * (x - (w * w / (w + one) - r)),
        (false, false) => w,
        (false, true) => {
            let (head, rough) = (shorten(w), shorten(-1.0 / w));
            rough + -1.0 / w * (1.0 + rough * head + rough * (r - (head - x)))
        }
    }
}

/// Just left of the vertical, the result is one step beyond π/2.
pub fn atan2(y: f64, x: f64) -> f64 {
    let is_steep = x < 0.0 && y.is_finite() && high(y).saturating_sub(high(x)) >> 20 > 60;
    if is_steep { FRAC_PI_2.next_up().copysign(y) } else { libm::atan2(y, x) }
}

/// `x` as a number of quarter turns and a remainder in two parts. Each piece of π/2 is needed only if the one before
/// has cancelled most of `x`.
fn reduce(x: f64) -> (u32, f64, f64) {
    match high(x) {
        ..=0x3FE9_21FB => return (0, x, 0.0),
        0x7FF0_0000.. => return (0, f64::NAN, 0.0),
        0x4139_21FC.. => return reduce_large(x),
        _ => {}
    }
    let n = if high(x) < 0x4002_D97C { 1.0 } else { (x * FRAC_2_PI + 0.5).trunc() };
    let (mut r, mut w) = (x - n * HALF_PI[0].0, n * HALF_PI[0].1);
    if n == 1.0 && high(x) == high(FRAC_PI_2) {
        (r, w) = (r - HALF_PI[1].0, HALF_PI[1].1);
    } else if n >= 32.0 || high(x) == high(n * FRAC_PI_2) {
        for (&(piece, rest), bits) in HALF_PI[1..].iter().zip([16, 49]) {
            if exponent(x) - exponent(r - w) <= bits {
                break;
            }
            let next = r - n * piece;
            (r, w) = (next, n * rest - ((r - next) - n * piece));
        }
    }
    (n as u32, r - w, (r - (r - w)) - w)
}

/// Like [`reduce`], by long multiplication in base 2²⁴ with those digits of 2/π that matter at the exponent of `x`.
fn reduce_large(x: f64) -> (u32, f64, f64) {
    let (first, mut count) = ((exponent(x) - 26).max(0) / 24, 4);
    // The power of two that a digit of the product counts, and which of its bits lie after the point.
    let weight = |i: usize| exponent(x) - 23 - 24 * (first + i as i32);
    let fraction = |i: usize| (1_u64 << (-weight(i)).clamp(0, 24)) - 1;
    let (turns, is_over, digits) = loop {
        let mut digits = long_product(x, first, count);
        let bit = |power: i32| (0..).find(|&i| weight(i) <= power).map_or(0, |i| digits[i] >> (power - weight(i)) & 1);
        let (turns, is_over) = (2 * bit(1) + bit(0) + bit(-1), bit(-1) == 1);
        let mut borrow = 0;
        for (i, digit) in digits.iter_mut().enumerate().rev() {
            let negated = (*digit + borrow).wrapping_neg() & 0xFF_FFFF;
            (*digit, borrow) = (if is_over { negated } else { *digit } & fraction(i), borrow.max(*digit).min(1));
        }
        // Too much has cancelled unless five digits are left.
        let zeros = digits.iter().take_while(|&&digit| digit == 0).count();
        if digits.len() - zeros >= 5 {
            break (turns as u32, is_over, digits);
        }
        count = zeros + 3;
    };
    let parts = (0..).zip(digits).skip_while(|digit| digit.1 == 0);
    let parts: Vec<f64> = parts.map(|(i, digit)| libm::scalbn(digit as f64, weight(i))).collect();
    let term = |i: usize| parts[..=i].iter().rev().zip(HALF_PI_DIGITS).map(|(part, piece)| piece * part).sum::<f64>();
    let head: f64 = (0..parts.len()).rev().map(term).sum();
    let tail = (1..parts.len()).map(term).fold(term(0) - head, |sum, term| sum + term);
    if is_over { (turns, -head, -tail) } else { (turns, head, tail) }
}

/// The columns of the significand of `x` times 2/π, from digit `first` of that on, with `count` more and a carry.
fn long_product(x: f64, first: i32, count: usize) -> Vec<u64> {
    let significand = u128::from(x.to_bits() & ((1 << 52) - 1) | 1 << 52) << 19;
    let digit = |i: i32| u64::from_str_radix(TWO_OVER_PI.get(6 * usize::try_from(i).ok()?..)?.get(..6)?, 16).ok();
    let (mut digits, mut carry) = (vec![0; count + 2], 0);
    for (i, place) in digits[1..].iter_mut().enumerate().rev() {
        let product =
            |j: i32| (significand >> (48 - 24 * j) & 0xFF_FFFF) as u64 * digit(first + i as i32 - j).unwrap_or(0);
        carry += (0..3).map(product).sum::<u64>();
        (*place, carry) = (carry & 0xFF_FFFF, carry >> 24);
    }
    digits[0] = carry;
    digits
}

/// A positive finite `x` as a power of two and a significand from 1 to 2.
fn split(x: f64) -> (i32, f64) {
    let (significand, power) = libm::frexp(x);
    (power - 1, 2.0 * significand)
}

pub fn log(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (power, significand) = split(x);
    let leading = high(significand) & 0xF_FFFF;
    let (k, f) = if leading >= 0x6_A09C { (power + 1, significand / 2.0 - 1.0) } else { (power, significand - 1.0) };
    let (s, k) = (f / (2.0 + f), f64::from(k));
    let ([l1, l2, l3, l4, l5, l6, l7], z, half_square) = (LOGARITHM, s * s, 0.5 * f * f);
    let r = z * polynomial(z * z, &[l1, l3, l5, l7]) + z * z * polynomial(z * z, &[l2, l4, l6]);
    let correction = match leading {
        0 | 0xF_FFFE.. => f * f * (0.5 - 1.0 / 3.0 * f) - k * LN_2.1,
        0x6_147A..=0x6_B851 => half_square - (s * (half_square + r) + k * LN_2.1),
        _ => s * (f - r) - k * LN_2.1,
    };
    k * LN_2.0 - (correction - f)
}

pub fn log10(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (power, significand) = split(x);
    let (k, rest) = if power < 0 { (power + 1, significand / 2.0) } else { (power, significand) };
    f64::from(k) * LOG10_2.1 + LOG10_E * log(rest) + f64::from(k) * LOG10_2.0
}

pub fn log1p(x: f64) -> f64 {
    match high(x) {
        _ if x <= -1.0 || !x.is_finite() => return libm::log1p(x),
        ..0x3C90_0000 => return x,
        0x3C90_0000..0x3E20_0000 => return x - x * x * 0.5,
        _ => {}
    }
    // `lost` makes up for the rounding of 1 + x.
    let (mut k, mut f, mut lost, mut is_tiny) = (0, x, 0.0, false);
    if high(x) >= if x > 0.0 { 0x3FDA_827A } else { 0x3FD2_BEC4 } {
        let u = if high(x) < 0x4340_0000 { 1.0 + x } else { x };
        if high(x) < 0x4340_0000 {
            lost = if exponent(u) > 0 { 1.0 - (u - x) } else { x - (u - 1.0) } / u;
        }
        let leading = high(u) & 0xF_FFFF;
        let halved = i32::from(leading >= 0x6_A09E);
        (k, f) = (exponent(u) + halved, with_exponent(u, -halved) - 1.0);
        is_tiny = matches!(leading, 0 | 0xF_FFFD..);
    }
    let (s, half_square) = (f / (2.0 + f), 0.5 * f * f);
    let rest = if k == 0 { 0.0 } else { f64::from(k) * LN_2.1 + lost };
    let correction = if is_tiny {
        half_square * (1.0 - 2.0 / 3.0 * f) - rest
    } else {
        half_square - (s * (half_square + s * s * polynomial(s * s, &LOGARITHM)) + rest)
    };
    f64::from(k) * LN_2.0 - (correction - f)
}

/// Half of `e` to the power of a large `x`, without overflowing on the way.
fn half_exponential(x: f64) -> f64 {
    if high(x) < 0x4086_2E42 { 0.5 * libm::exp(x) } else { 0.5 * libm::exp(0.5 * x) * libm::exp(0.5 * x) }
}

pub fn sinh(x: f64) -> f64 {
    let t = libm::expm1(x.abs());
    let size = match high(x) {
        ..0x3E30_0000 => x,
        0x3E30_0000..0x3FF0_0000 => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        0x3FF0_0000..0x4036_0000 => 0.5 * (t + t / (t + 1.0)),
        _ => half_exponential(x.abs()),
    };
    size.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    match high(x) {
        ..0x3FD6_2E43 => {
            let t = libm::expm1(x.abs());
            1.0 + t * t / (2.0 * (1.0 + t))
        }
        0x3FD6_2E43..0x4036_0000 => 0.5 * libm::exp(x.abs()) + 0.5 / libm::exp(x.abs()),
        _ => half_exponential(x.abs()),
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = match high(x) {
        _ if x.is_nan() => x,
        ..0x3C80_0000 => x,
        0x3C80_0000..0x3FF0_0000 => {
            let t = libm::expm1(-2.0 * x.abs());
            -t / (t + 2.0)
        }
        0x3FF0_0000..0x4036_0000 => 1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0),
        _ => 1.0,
    };
    size.copysign(x)
}
