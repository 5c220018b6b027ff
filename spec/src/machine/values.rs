//! The values that variables hold and instructions work on.
//!
//! JVMS §2.2, JVMS §2.3, JVMS §2.4

use serde::{Deserialize, Serialize};
use std::fmt;

/// A `reference`: `null`, or the place of an object in the heap. Collection moves objects, so a `Ref` means something
/// only in the state that it was read from. [`Heap::identity`](super::Heap::identity) lasts.
///
/// JVMS §2.4
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ref(pub(super) u32);

impl Ref {
    /// The reference to no object.
    pub const NULL: Ref = Ref(0);

    /// Whether this refers to no object.
    #[inline(always)]
    pub fn is_null(self) -> bool {
        self == Ref::NULL
    }
}

/// The type of a field, array component or result, with all reference types taken as one.
///
/// JVMS §2.2, JVMS §2.3.1, JVMS §2.3.2, JVMS §2.3.4
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Void,
    Boolean,
    Char,
    Float,
    Double,
    Byte,
    Short,
    Int,
    Long,
    Reference,
}

impl Kind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Kind; 10] = {
        use Kind::*;
        [Void, Boolean, Char, Float, Double, Byte, Short, Int, Long, Reference]
    };

    /// The kind that a field or return descriptor stands for.
    pub fn of(descriptor: &[u8]) -> Kind {
        match descriptor.first() {
            Some(b'Z') => Kind::Boolean,
            Some(b'C') => Kind::Char,
            Some(b'F') => Kind::Float,
            Some(b'D') => Kind::Double,
            Some(b'B') => Kind::Byte,
            Some(b'S') => Kind::Short,
            Some(b'I') => Kind::Int,
            Some(b'J') => Kind::Long,
            Some(b'L' | b'[') => Kind::Reference,
            _ => Kind::Void,
        }
    }

    /// The character that starts a descriptor of this kind.
    pub fn letter(self) -> u8 {
        b"VZCFDBSIJL"[self as usize]
    }

    /// The name of the type in the Java language.
    pub fn name(self) -> &'static str {
        ["void", "boolean", "char", "float", "double", "byte", "short", "int", "long", "reference"][self as usize]
    }

    /// The bytes that a field or array component of this kind takes.
    #[inline(always)]
    pub fn size(self) -> usize {
        [0, 1, 2, 4, 8, 1, 2, 4, 8, 4][self as usize]
    }

    /// The value that a field or array component starts with.
    ///
    /// JVMS §2.3, JVMS §2.4, JLS §4.12.5
    pub fn default_value(self) -> Value {
        match self {
            Kind::Void => Value::None,
            Kind::Boolean | Kind::Char | Kind::Byte | Kind::Short | Kind::Int => Value::Int(0),
            Kind::Float => Value::Float(0.0),
            Kind::Double => Value::Double(0.0),
            Kind::Long => Value::Long(0),
            Kind::Reference => Value::Reference(Ref::NULL),
        }
    }

    /// Cuts an `int` down to this kind. Instructions compute with `int` for all the smaller types.
    ///
    /// JVMS §2.11.1
    #[inline(always)]
    pub fn narrow(self, value: i32) -> Option<i32> {
        if self == Kind::Int {
            return Some(value);
        }
        if self == Kind::Boolean {
            return Some(value & 1);
        }
        std::hint::cold_path();
        match self {
            Kind::Byte => Some((value as i8).into()),
            Kind::Char => Some((value as u16).into()),
            Kind::Short => Some((value as i16).into()),
            _ => None,
        }
    }
}

/// A value with its type.
///
/// JVMS §2.2
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    /// No value: an unassigned local variable, half of a `long` or `double`, or the result of a `void` method.
    #[default]
    None,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Reference(Ref),
    /// A reference to an object on which this frame has yet to invoke an instance initialization method.
    Uninitialized(Ref),
    /// What `jsr` pushes: the place of the next instruction, counted in instructions (§2.3.3).
    ReturnAddress(u32),
}

/// What a [`Slot`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Int = 1,
    Float,
    Unassigned,
    Reference,
    /// Made by `new`, and not yet initialized.
    Uninitialized,
    /// The receiver of an instance initialization method that has yet to invoke another.
    UninitializedThis,
    ReturnAddress,
    Long,
    Double,
    LongSecondHalf,
    DoubleSecondHalf,
}

/// One local variable, or one unit of depth of an operand stack: 32 bits and a [`Tag`]. A `long` or `double` fills two.
///
/// JVMS §2.6.1, JVMS §2.6.2
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slot(u64);

impl Slot {
    /// A slot that holds nothing.
    pub const UNASSIGNED: Slot = Slot::new(Tag::Unassigned, 0);

    /// A slot that holds `bits` as a `tag`.
    #[inline(always)]
    pub const fn new(tag: Tag, bits: u32) -> Slot {
        Slot((bits as u64) << 32 | tag as u64)
    }

    /// Whether the slot holds a `tag`.
    #[inline(always)]
    pub fn is(self, tag: Tag) -> bool {
        self.tag() == tag as u32
    }

    #[inline(always)]
    pub(super) fn tag(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The bits, if the slot holds a `tag`.
    #[inline(always)]
    pub fn get(self, tag: Tag) -> Option<u32> {
        self.is(tag).then_some(self.bits())
    }

    /// The reference in the slot, whether or not its object is initialized.
    #[inline(always)]
    pub fn reference(self) -> Option<Ref> {
        (Tag::Reference as u32..=Tag::UninitializedThis as u32).contains(&self.tag()).then_some(Ref(self.bits()))
    }

    /// Whether this is the second slot of a `long` or `double`.
    #[inline(always)]
    pub fn is_second_half(self) -> bool {
        self.tag() >= Tag::LongSecondHalf as u32
    }

    /// The same slot after its object has moved.
    pub(super) fn moved(self, mut forward: impl FnMut(Ref) -> Ref) -> Slot {
        self.reference().map_or(self, |object| Slot(u64::from(forward(object).0) << 32 | u64::from(self.tag())))
    }
}

impl Default for Slot {
    fn default() -> Slot {
        Slot::UNASSIGNED
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:#x}", self.tag(), self.bits())
    }
}

/// A type of value that instructions move between slots. Reading checks the tags, which makes the machine defensive.
///
/// JVMS §2.11.1
pub trait Operand: Copy {
    /// How a report names the type.
    const NAME: &'static str;
    /// How many slots a value fills: its category.
    const WIDTH: usize = 1;
    /// The value in `slots`, which are `WIDTH` long, if they hold one of this type.
    fn read(slots: &[Slot]) -> Option<Self>;
    /// Puts the value into `slots`, which are `WIDTH` long.
    fn write(self, slots: &mut [Slot]);
}

impl Operand for i32 {
    const NAME: &'static str = "an int";
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<i32> {
        slots[0].get(Tag::Int).map(u32::cast_signed)
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots[0] = Slot::new(Tag::Int, self.cast_unsigned());
    }
}

impl Operand for f32 {
    const NAME: &'static str = "a float";
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<f32> {
        slots[0].get(Tag::Float).map(f32::from_bits)
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots[0] = Slot::new(Tag::Float, self.to_bits());
    }
}

impl Operand for Ref {
    const NAME: &'static str = "null or a reference to an initialized object";
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<Ref> {
        slots[0].get(Tag::Reference).map(Ref)
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots[0] = Slot::new(Tag::Reference, self.0);
    }
}

#[inline(always)]
fn join(slots: &[Slot], first: Tag, second: Tag) -> Option<u64> {
    Some(u64::from(slots[0].get(first)?) | u64::from(slots[1].get(second)?) << 32)
}

#[inline(always)]
fn split(bits: u64, slots: &mut [Slot], first: Tag, second: Tag) {
    slots[0] = Slot::new(first, bits as u32);
    slots[1] = Slot::new(second, (bits >> 32) as u32);
}

impl Operand for i64 {
    const NAME: &'static str = "a long";
    const WIDTH: usize = 2;
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<i64> {
        join(slots, Tag::Long, Tag::LongSecondHalf).map(u64::cast_signed)
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        split(self.cast_unsigned(), slots, Tag::Long, Tag::LongSecondHalf);
    }
}

impl Operand for f64 {
    const NAME: &'static str = "a double";
    const WIDTH: usize = 2;
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<f64> {
        join(slots, Tag::Double, Tag::DoubleSecondHalf).map(f64::from_bits)
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        split(self.to_bits(), slots, Tag::Double, Tag::DoubleSecondHalf);
    }
}

/// A reference whose object may be uninitialized. Only a few instructions accept one.
///
/// JVMS §4.10.2.4
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyRef(Slot);

impl AnyRef {
    /// A reference to `object` that is tagged as given.
    #[inline(always)]
    pub fn new(tag: Tag, object: Ref) -> AnyRef {
        AnyRef(Slot::new(tag, object.0))
    }

    /// The object referred to.
    #[inline(always)]
    pub fn object(self) -> Ref {
        Ref(self.0.bits())
    }

    /// Whether the reference is tagged as given.
    #[inline(always)]
    pub fn is(self, tag: Tag) -> bool {
        self.0.is(tag)
    }

    #[inline(always)]
    pub(super) fn slot(self) -> Slot {
        self.0
    }
}

impl Operand for AnyRef {
    const NAME: &'static str = "a reference";
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<AnyRef> {
        slots[0].reference().map(|_| AnyRef(slots[0]))
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots[0] = self.0;
    }
}

/// The place that a subroutine returns to, counted in instructions.
///
/// JVMS §2.3.3
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReturnAddress(pub u32);

impl Operand for ReturnAddress {
    const NAME: &'static str = "a returnAddress";
    fn read(slots: &[Slot]) -> Option<ReturnAddress> {
        slots[0].get(Tag::ReturnAddress).map(ReturnAddress)
    }
    fn write(self, slots: &mut [Slot]) {
        slots[0] = Slot::new(Tag::ReturnAddress, self.0);
    }
}

/// What `astore` accepts: any reference, or a return address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefOrAddress(Slot);

impl Operand for RefOrAddress {
    const NAME: &'static str = "a reference or a returnAddress";
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<RefOrAddress> {
        (Tag::Reference as u32..=Tag::ReturnAddress as u32).contains(&slots[0].tag()).then_some(RefOrAddress(slots[0]))
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots[0] = self.0;
    }
}

/// One value of category 1, whatever its type.
pub type OneSlot = [Slot; 1];

/// Two values of category 1, or one of category 2.
pub type TwoSlots = [Slot; 2];

impl<const N: usize> Operand for [Slot; N] {
    const NAME: &'static str = if N == 1 { "a value of category 1" } else { "whole values that fill two slots" };
    const WIDTH: usize = N;
    #[inline(always)]
    fn read(slots: &[Slot]) -> Option<[Slot; N]> {
        let is_whole = !slots[0].is_second_half() && !slots.iter().any(|slot| slot.is(Tag::Unassigned));
        is_whole.then(|| std::array::from_fn(|i| slots[i]))
    }
    #[inline(always)]
    fn write(self, slots: &mut [Slot]) {
        slots.copy_from_slice(&self);
    }
}

impl Value {
    /// The value that starts at the first of `slots`.
    #[inline]
    pub fn read(slots: &[Slot]) -> Value {
        let Some(&first) = slots.first() else { return Value::None };
        let pair = [first, slots.get(1).copied().unwrap_or_default()];
        None.or_else(|| Ref::read(&pair).map(Value::Reference))
            .or_else(|| i32::read(&pair).map(Value::Int))
            .or_else(|| i64::read(&pair).map(Value::Long))
            .or_else(|| f64::read(&pair).map(Value::Double))
            .or_else(|| f32::read(&pair).map(Value::Float))
            .or_else(|| first.reference().map(Value::Uninitialized))
            .or_else(|| first.get(Tag::ReturnAddress).map(Value::ReturnAddress))
            .unwrap_or(Value::None)
    }

    /// The one or two slots that the value fills, or none.
    #[inline]
    pub fn slots(self) -> impl ExactSizeIterator<Item = Slot> {
        let mut pair = [Slot::UNASSIGNED; 2];
        match self {
            Value::None => {}
            Value::Int(value) => value.write(&mut pair),
            Value::Long(value) => value.write(&mut pair),
            Value::Float(value) => value.write(&mut pair),
            Value::Double(value) => value.write(&mut pair),
            Value::Reference(value) => value.write(&mut pair),
            Value::Uninitialized(value) => AnyRef::new(Tag::Uninitialized, value).write(&mut pair),
            Value::ReturnAddress(value) => ReturnAddress(value).write(&mut pair),
        }
        pair.into_iter().take(self.width())
    }

    /// How many slots the value fills.
    #[inline]
    pub fn width(self) -> usize {
        match self {
            Value::None => 0,
            Value::Long(_) | Value::Double(_) => 2,
            _ => 1,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None => write!(f, "no whole value"),
            Value::Int(value) => write!(f, "the int {value}"),
            Value::Long(value) => write!(f, "the long {value}"),
            Value::Float(value) => write!(f, "the float {value:?}"),
            Value::Double(value) => write!(f, "the double {value:?}"),
            Value::Reference(Ref::NULL) => write!(f, "null"),
            Value::Reference(_) => write!(f, "a reference"),
            Value::Uninitialized(_) => write!(f, "a reference to an uninitialized object"),
            Value::ReturnAddress(_) => write!(f, "a returnAddress"),
        }
    }
}

/// A Rust type that stands for a Java type, for code that reads and writes fields and arguments.
pub trait JavaType: Copy + Default {
    /// The Java type.
    const KIND: Kind;
    /// This as a value.
    fn into_value(self) -> Value;
    /// `value`, if it is of this type's computational type.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! java_types {
    ($($rust:ty: $kind:ident as $variant:ident, |$value:ident| $from:expr;)*) => {$(
        impl JavaType for $rust {
            const KIND: Kind = Kind::$kind;
            #[inline(always)]
            fn into_value(self) -> Value {
                Value::$variant(self.into())
            }
            #[inline(always)]
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant($value) = value { Some($from) } else { None }
            }
        }

        impl From<$rust> for Value {
            #[inline(always)]
            fn from(value: $rust) -> Value {
                value.into_value()
            }
        }
    )*};
}

java_types! {
    bool: Boolean as Int, |value| value != 0;
    i8: Byte as Int, |value| value as i8;
    u16: Char as Int, |value| value as u16;
    i16: Short as Int, |value| value as i16;
    i32: Int as Int, |value| value;
    i64: Long as Long, |value| value;
    f32: Float as Float, |value| value;
    f64: Double as Double, |value| value;
    Ref: Reference as Reference, |value| value;
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::None
    }
}
