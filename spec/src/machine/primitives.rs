//! The arithmetic that rules take for granted: that of SMT-LIB's bit-vectors and floating-point numbers, which is two's
//! complement and IEEE 754. What the JVMS adds to it is said in the rules.
//!
//! JVMS §2.3.1, JVMS §2.3.2, JVMS §2.8

use std::ops::{Add, Div, Mul, Sub};

/// What a primitive works on. A value of any sort is held as bits, and those beyond its width are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// One bit: true or false.
    Truth,
    /// A signed integer of 32 bits.
    Int,
    /// A signed integer of 64 bits.
    Long,
    /// A binary32 number.
    Float,
    /// A binary64 number.
    Double,
    /// 32 bits that can only be compared: a reference, a class or a return address.
    Name,
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// `not`.
    Not,
    /// `bvneg`, `fp.neg`.
    Negate,
    /// `fp.abs`.
    Abs,
    /// Keeps so many low bits of an integer, and extends their sign.
    LowBits(u8),
    /// To another sort of number. An integer has its sign extended or its high bits dropped. Any number rounds to the
    /// nearest floating-point number. A floating-point number rounds toward zero to an integer, and if that does not
    /// fit, the result has no meaning.
    Convert(Sort),
}

/// An operation on two values of one sort. Floating-point results are rounded to nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// `bvadd`, `fp.add`.
    Add,
    /// `bvsub`, `fp.sub`.
    Subtract,
    /// `bvmul`, `fp.mul`.
    Multiply,
    /// `bvsdiv`, which rounds toward zero, and `fp.div`.
    Divide,
    /// `fp.rem`: what is left by a division that rounds to nearest.
    NearestRemainder,
    /// `and`, `bvand`.
    And,
    /// `or`, `bvor`.
    Or,
    /// `xor`, `bvxor`.
    Xor,
    /// `bvshl`. A distance of the whole width or more leaves no bit, in all three shifts.
    ShiftLeft,
    /// `bvashr`.
    ShiftRight,
    /// `bvlshr`.
    ShiftRightUnsigned,
    /// `=`, `fp.eq`.
    Equal,
    /// `bvslt`, `fp.lt`.
    Less,
    /// `bvsle`, `fp.leq`.
    AtMost,
}

impl Sort {
    /// How many bits its values have.
    pub const fn width(self) -> u32 {
        match self {
            Sort::Truth => 1,
            Sort::Int | Sort::Float | Sort::Name => 32,
            Sort::Long | Sort::Double => 64,
        }
    }

    /// Whether it is `Float` or `Double`.
    pub const fn is_floating(self) -> bool {
        matches!(self, Sort::Float | Sort::Double)
    }

    const fn sign(self) -> u64 {
        1 << (self.width() - 1)
    }

    /// The low bits of `value`.
    const fn wrap(self, value: i64) -> u64 {
        value as u64 & (u64::MAX >> (64 - self.width()))
    }

    /// The integer that `bits` stand for.
    const fn integer(self, bits: u64) -> i64 {
        if self.width() == 32 { bits as i32 as i64 } else { bits as i64 }
    }

    /// The floating-point number that `bits` stand for.
    const fn real(self, bits: u64) -> f64 {
        if self.width() == 32 { f32::from_bits(bits as u32) as f64 } else { f64::from_bits(bits) }
    }
}

impl Unary {
    /// The sort of the result, for an operand of `sort`.
    pub const fn result(self, sort: Sort) -> Sort {
        if let Unary::Convert(to) = self { to } else { sort }
    }

    /// The result for an operand of `sort`.
    #[inline(always)]
    pub fn apply(self, sort: Sort, a: u64) -> u64 {
        match self {
            Unary::Not => a ^ 1,
            Unary::Negate if sort.is_floating() => a ^ sort.sign(),
            Unary::Negate => sort.wrap(sort.integer(a).wrapping_neg()),
            Unary::Abs => a & !sort.sign(),
            Unary::LowBits(count) => sort.wrap((a as i64) << (64 - count) >> (64 - count)),
            Unary::Convert(to) => convert(sort, to, a),
        }
    }
}

#[inline(always)]
fn convert(from: Sort, to: Sort, a: u64) -> u64 {
    match (from.is_floating(), to) {
        (false, Sort::Float) => (from.integer(a) as f32).to_bits().into(),
        (false, Sort::Double) => (from.integer(a) as f64).to_bits(),
        (false, _) => to.wrap(from.integer(a)),
        (true, Sort::Float | Sort::Double) if from.real(a).is_nan() => converted_nan(from, to, a),
        (true, Sort::Float) => (from.real(a) as f32).to_bits().into(),
        (true, Sort::Double) => from.real(a).to_bits(),
        (true, _) if from.real(a).abs() < to.sign() as f64 => to.wrap(from.real(a) as i64),
        (true, _) => to.sign(),
    }
}

impl Binary {
    /// The sort of the result, for operands of `sort`.
    pub const fn result(self, sort: Sort) -> Sort {
        if matches!(self, Binary::Equal | Binary::Less | Binary::AtMost) { Sort::Truth } else { sort }
    }

    /// The result for operands of `sort`.
    #[inline(always)]
    pub fn apply(self, sort: Sort, a: u64, b: u64) -> u64 {
        let (x, y) = (|bits| f32::from_bits(bits as u32), f64::from_bits);
        let result = match sort {
            Sort::Float => self.on_reals(x(a), x(b), libm::remainderf).map(|it| (it.is_nan(), it.to_bits().into())),
            Sort::Double => self.on_reals(y(a), y(b), libm::remainder).map(|it| (it.is_nan(), it.to_bits())),
            _ => return self.on_integers(sort, a, b),
        };
        match result {
            Ok((true, _)) => chosen_nan(sort, a, b),
            Ok((false, bits)) => bits,
            Err(truth) => truth.into(),
        }
    }

    #[inline(always)]
    fn on_integers(self, sort: Sort, a: u64, b: u64) -> u64 {
        let (x, y, is_far) = (sort.integer(a), sort.integer(b), b >= sort.width().into());
        sort.wrap(match self {
            Binary::Add => x.wrapping_add(y),
            Binary::Subtract => x.wrapping_sub(y),
            Binary::Multiply => x.wrapping_mul(y),
            Binary::Divide if y == 0 => 1 - 2 * i64::from(x >= 0),
            Binary::Divide => x.wrapping_div(y),
            Binary::And => x & y,
            Binary::Or => x | y,
            Binary::Xor => x ^ y,
            Binary::ShiftLeft | Binary::ShiftRightUnsigned if is_far => 0,
            Binary::ShiftLeft => x << b,
            Binary::ShiftRight => x >> b.min(63),
            Binary::ShiftRightUnsigned => (a >> b) as i64,
            Binary::Equal => (x == y).into(),
            Binary::Less => (x < y).into(),
            Binary::AtMost => (x <= y).into(),
            Binary::NearestRemainder => unreachable!("it is for floating-point numbers"),
        })
    }

    /// A number, or else the truth of a comparison.
    #[inline(always)]
    fn on_reals<T: Real>(self, x: T, y: T, remainder: fn(T, T) -> T) -> Result<T, bool> {
        match self {
            Binary::Add => Ok(x + y),
            Binary::Subtract => Ok(x - y),
            Binary::Multiply => Ok(x * y),
            Binary::Divide => Ok(x / y),
            Binary::NearestRemainder => Ok(remainder(x, y)),
            Binary::Equal => Err(x == y),
            Binary::Less => Err(x < y),
            Binary::AtMost => Err(x <= y),
            _ => unreachable!("it is for integers"),
        }
    }
}

trait Real: PartialOrd + Sized + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {}
impl Real for f32 {}
impl Real for f64 {}

/// The bits of a NaN that an operation on `a` and `b` gives, which IEEE 754 and the JVMS leave open. It is the first of
/// the two that is a NaN, made quiet. If neither is, it is the negative quiet NaN with no other bit set.
///
/// JVMS §2.8
#[inline]
pub fn chosen_nan(sort: Sort, a: u64, b: u64) -> u64 {
    std::hint::cold_path();
    quiet_nan(sort) | [a, b].into_iter().find(|&bits| sort.real(bits).is_nan()).unwrap_or(sort.sign())
}

/// A NaN keeps its sign and the high bits of its fraction in the other format, and is made quiet.
///
/// JVMS §2.8
#[inline]
fn converted_nan(from: Sort, to: Sort, a: u64) -> u64 {
    let fraction = if to == Sort::Double { (a & 0x7f_ffff) << 29 } else { a >> 29 & 0x7f_ffff };
    quiet_nan(to) | fraction | if a & from.sign() == 0 { 0 } else { to.sign() }
}

const fn quiet_nan(sort: Sort) -> u64 {
    if sort.width() == 32 { 0x7fc0_0000 } else { 0x7ff8 << 48 }
}
