//! What rules compute with. A rule says `value1 + value2`, and does not know whether that adds two numbers or makes a
//! formula: both are *words*.

use super::primitives::{Binary, Sort, Unary};
use super::{ClassId, Kind, Ref, Type, Value};
use std::marker::PhantomData;
use std::ops;

/// Something that the [primitives](super::primitives) apply to.
pub trait Word: Copy {
    /// The value of `sort` with these bits.
    fn constant(sort: Sort, bits: u64) -> Self;
    /// `operation` on `a`, which is of `sort`.
    fn unary(operation: Unary, sort: Sort, a: Self) -> Self;
    /// `operation` on `a` and `b`, which are of `sort`.
    fn binary(operation: Binary, sort: Sort, a: Self, b: Self) -> Self;
    /// `a` if `condition` is true, and otherwise `b`.
    fn select(condition: Self, a: Self, b: Self) -> Self;
}

/// The word of a machine that runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits(pub u64);

impl Word for Bits {
    fn constant(_: Sort, bits: u64) -> Bits {
        Bits(bits)
    }

    #[inline(always)]
    fn unary(operation: Unary, sort: Sort, a: Bits) -> Bits {
        Bits(operation.apply(sort, a.0))
    }

    #[inline(always)]
    fn binary(operation: Binary, sort: Sort, a: Bits, b: Bits) -> Bits {
        Bits(operation.apply(sort, a.0, b.0))
    }

    fn select(condition: Bits, a: Bits, b: Bits) -> Bits {
        if condition.0 != 0 { a } else { b }
    }
}

/// A Rust type that stands for a [`Sort`].
pub trait Sorted: Copy {
    /// The sort.
    const SORT: Sort;
    /// The bits of this value.
    fn to_word(self) -> u64;
    /// The value that has these bits.
    fn from_word(bits: u64) -> Self;
}

/// One of them that a [`Value`] can hold.
pub trait Computational: Sorted {
    /// The type of such a value.
    const TYPE: Type;
}

macro_rules! sorts {
    ($($rust:ty: $sort:ident $(as $type:ident)?, $to:expr, $from:expr;)*) => {$(
        impl Sorted for $rust {
            const SORT: Sort = Sort::$sort;
            fn to_word(self) -> u64 {
                u64::from($to(self))
            }
            fn from_word(bits: u64) -> Self {
                $from(bits)
            }
        }
        $(impl Computational for $rust { const TYPE: Type = Type::$type; })?
    )*};
}

sorts! {
    bool: Truth, u8::from, |bits| bits != 0;
    i32: Int as Int, i32::cast_unsigned, |bits| bits as i32;
    i64: Long as Long, i64::cast_unsigned, u64::cast_signed;
    f32: Float as Float, f32::to_bits, |bits| f32::from_bits(bits as u32);
    f64: Double as Double, f64::to_bits, f64::from_bits;
    Ref: Name as Reference, |object: Ref| object.0, |bits| Ref(bits as u32);
    ClassId: Name, |class: ClassId| class.0, |bits| ClassId(bits as u32);
}

/// A word that stands for a `T`. It has Rust's operators, and a constant can stand on their right. Integers wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed<T, W>(pub W, PhantomData<T>);

impl<T: Sorted, W: Word> From<T> for Typed<T, W> {
    fn from(constant: T) -> Self {
        Typed::new(W::constant(T::SORT, constant.to_word()))
    }
}

impl<T: Sorted> Typed<T, Bits> {
    /// The value.
    pub fn get(self) -> T {
        T::from_word(self.0.0)
    }
}

impl<T: Sorted, W: Word> Typed<T, W> {
    /// Takes `word` for a `T`.
    pub fn new(word: W) -> Self {
        Typed(word, PhantomData)
    }

    #[inline(always)]
    fn unary<R: Sorted>(self, operation: Unary) -> Typed<R, W> {
        Typed::new(W::unary(operation, T::SORT, self.0))
    }

    #[inline(always)]
    fn binary<R: Sorted>(self, operation: Binary, other: impl Into<Self>) -> Typed<R, W> {
        Typed::new(W::binary(operation, T::SORT, self.0, other.into().0))
    }

    /// Whether the two are equal. The two floating-point zeros are, and NaN is not equal to itself.
    pub fn equals(self, other: impl Into<Self>) -> Typed<bool, W> {
        self.binary(Binary::Equal, other)
    }

    /// Whether this is less than `other`. No comparison with NaN holds.
    pub fn is_below(self, other: impl Into<Self>) -> Typed<bool, W> {
        self.binary(Binary::Less, other)
    }

    /// Whether this is less than `other`, or equal.
    pub fn is_at_most(self, other: impl Into<Self>) -> Typed<bool, W> {
        self.binary(Binary::AtMost, other)
    }

    /// Whether this is greater than `other`.
    pub fn is_above(self, other: impl Into<Self>) -> Typed<bool, W> {
        other.into().is_below(self)
    }

    /// Whether this is greater than `other`, or equal.
    pub fn is_at_least(self, other: impl Into<Self>) -> Typed<bool, W> {
        other.into().is_at_most(self)
    }

    /// Whether this is NaN.
    pub fn is_nan(self) -> Typed<bool, W> {
        !self.equals(self)
    }

    /// This number as an `R`, in the sense of [`Unary::Convert`].
    pub fn to<R: Sorted>(self) -> Typed<R, W> {
        self.unary(Unary::Convert(R::SORT))
    }

    /// The low `count` bits of this integer, with their sign extended.
    pub fn low_bits(self, count: u8) -> Self {
        self.unary(Unary::LowBits(count))
    }

    /// This integer shifted right, with zeros from the left.
    pub fn shift_right_unsigned(self, distance: impl Into<Self>) -> Self {
        self.binary(Binary::ShiftRightUnsigned, distance)
    }

    /// This floating-point number without its sign.
    pub fn abs(self) -> Self {
        self.unary(Unary::Abs)
    }

    /// The remainder of IEEE 754.
    pub fn nearest_remainder(self, divisor: Self) -> Self {
        self.binary(Binary::NearestRemainder, divisor)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $primitive:ident,)*) => {$(
        impl<T: Sorted, W: Word, R: Into<Self>> ops::$operator<R> for Typed<T, W> {
            type Output = Self;
            fn $method(self, other: R) -> Self {
                self.binary(Binary::$primitive, other)
            }
        }
    )*};
}

operators! {
    Add add: Add, Sub sub: Subtract, Mul mul: Multiply, Div div: Divide,
    BitAnd bitand: And, BitOr bitor: Or, BitXor bitxor: Xor, Shl shl: ShiftLeft, Shr shr: ShiftRight,
}

impl<T: Sorted, W: Word> ops::Neg for Typed<T, W> {
    type Output = Self;
    fn neg(self) -> Self {
        self.unary(Unary::Negate)
    }
}

impl<W: Word> ops::Not for Typed<bool, W> {
    type Output = Self;
    fn not(self) -> Self {
        self.unary(Unary::Not)
    }
}

impl<W: Word> Typed<Ref, W> {
    /// Whether this is `null`.
    pub fn is_null(self) -> Typed<bool, W> {
        self.equals(Ref::NULL)
    }
}

/// `a` if `condition` holds, and otherwise `b`.
pub fn select<T: Sorted, W: Word>(
    condition: Typed<bool, W>,
    a: impl Into<Typed<T, W>>,
    b: impl Into<Typed<T, W>>,
) -> Typed<T, W> {
    Typed::new(W::select(condition.0, a.into().0, b.into().0))
}

/// A word of any type that a [`Value`] can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<W> {
    /// Its type, which every reading of a rule knows.
    pub of: Type,
    /// The word.
    pub word: W,
}

impl<T: Computational, W: Word> From<Typed<T, W>> for Operand<W> {
    fn from(value: Typed<T, W>) -> Self {
        Operand { of: T::TYPE, word: value.0 }
    }
}

impl<T: Computational, W: Word> From<T> for Operand<W> {
    fn from(constant: T) -> Self {
        Typed::from(constant).into()
    }
}

impl<W: Word> Operand<W> {
    /// The reference that it is, whether or not its object is initialized.
    pub fn reference(self) -> Typed<Ref, W> {
        Typed::new(self.word)
    }

    /// What a variable of `kind` keeps of it. Instructions compute with `int` for all the smaller types.
    ///
    /// JVMS §2.3.4, JVMS §2.11.1
    pub fn narrowed(self, kind: Kind) -> Self {
        let value = Typed::<i32, W>::new(self.word);
        match kind {
            Kind::Boolean => (value & 1).into(),
            Kind::Byte => value.low_bits(8).into(),
            Kind::Char => (value & 0xffff).into(),
            Kind::Short => value.low_bits(16).into(),
            _ => self,
        }
    }
}

impl Value {
    /// This as a rule sees it.
    #[inline]
    pub fn operand(self) -> Operand<Bits> {
        Operand { of: self.type_of(), word: Bits(self.bits()) }
    }

    /// What a variable of `kind` keeps of it.
    #[inline]
    pub fn narrowed(self, kind: Kind) -> Value {
        self.operand().narrowed(kind).value()
    }
}

impl Operand<Bits> {
    /// This as a state holds it.
    #[inline]
    pub fn value(self) -> Value {
        Value::from_bits(self.of, self.word.0)
    }
}

impl Type {
    /// The sort of the words of this type.
    pub const fn sort(self) -> Sort {
        match self {
            Type::Int => Sort::Int,
            Type::Long => Sort::Long,
            Type::Float => Sort::Float,
            Type::Double => Sort::Double,
            Type::None | Type::Reference | Type::Uninitialized | Type::ReturnAddress => Sort::Name,
        }
    }
}
