//! The values that variables hold and instructions work on.
//!
//! JVMS §2.2, JVMS §2.3, JVMS §2.4

use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A `reference`: `null`, or the place of an object in the heap. Collection moves objects, so a `Ref` means something
/// only in the state that it was read from. [`Heap::identity`](super::Heap::identity) lasts.
///
/// JVMS §2.4
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ref(pub u32);

impl Ref {
    /// The reference to no object.
    pub const NULL: Ref = Ref(0);

    /// Whether this refers to no object.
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
    pub fn size(self) -> usize {
        [0, 1, 2, 4, 8, 1, 2, 4, 8, 4][self as usize]
    }

    /// The type that instructions compute with for this kind: `int` for all the smaller ones. `void` has none.
    ///
    /// JVMS §2.11.1
    pub fn computational_type(self) -> Type {
        match self {
            Kind::Void => Type::None,
            Kind::Boolean | Kind::Char | Kind::Byte | Kind::Short | Kind::Int => Type::Int,
            Kind::Float => Type::Float,
            Kind::Double => Type::Double,
            Kind::Long => Type::Long,
            Kind::Reference => Type::Reference,
        }
    }

    /// The value that a field or array component starts with.
    ///
    /// JVMS §2.3, JVMS §2.4, JLS §4.12.5
    pub fn default_value(self) -> Value {
        Value::from_bits(self.computational_type(), 0)
    }

    /// The value that a variable of this kind holds when its bytes are `bits`. Only `char` has no sign.
    ///
    /// JVMS §2.3.1
    #[inline]
    pub fn value_of(self, bits: u64) -> Value {
        match self {
            Kind::Boolean | Kind::Byte => Value::Int((bits as i8).into()),
            Kind::Short => Value::Int((bits as i16).into()),
            Kind::Char => Value::Int((bits as u16).into()),
            _ => Value::from_bits(self.computational_type(), bits),
        }
    }
}

/// A value with its type. Two are equal if their bits are, so a NaN equals itself and the two zeros differ.
///
/// JVMS §2.2
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Value {
    /// No value: an unassigned local variable, the second slot of a `long` or `double`, or the result of a `void`
    /// method.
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

/// The type of a [`Value`].
///
/// JVMS §2.2, JVMS §2.3.3, JVMS §2.11.1
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    None,
    Int,
    Long,
    Float,
    Double,
    Reference,
    Uninitialized,
    ReturnAddress,
}

impl Type {
    /// How many local variables, or units of an operand stack's depth, a value fills: its category.
    ///
    /// JVMS §2.6.1, JVMS §2.6.2, JVMS §2.11.1
    pub fn width(self) -> usize {
        match self {
            Type::None => 0,
            Type::Long | Type::Double => 2,
            _ => 1,
        }
    }
}

impl Value {
    /// The value of type `of` that has these bits.
    #[inline]
    pub fn from_bits(of: Type, bits: u64) -> Value {
        match of {
            Type::None => Value::None,
            Type::Int => Value::Int(bits as i32),
            Type::Long => Value::Long(bits as i64),
            Type::Float => Value::Float(f32::from_bits(bits as u32)),
            Type::Double => Value::Double(f64::from_bits(bits)),
            Type::Reference => Value::Reference(Ref(bits as u32)),
            Type::Uninitialized => Value::Uninitialized(Ref(bits as u32)),
            Type::ReturnAddress => Value::ReturnAddress(bits as u32),
        }
    }

    /// Its 32 or 64 bits.
    #[inline]
    pub fn bits(self) -> u64 {
        match self {
            Value::None => 0,
            Value::Int(value) => value.cast_unsigned().into(),
            Value::Long(value) => value.cast_unsigned(),
            Value::Float(value) => value.to_bits().into(),
            Value::Double(value) => value.to_bits(),
            Value::Reference(Ref(bits)) | Value::Uninitialized(Ref(bits)) | Value::ReturnAddress(bits) => bits.into(),
        }
    }

    /// Its type.
    pub fn type_of(self) -> Type {
        match self {
            Value::None => Type::None,
            Value::Int(_) => Type::Int,
            Value::Long(_) => Type::Long,
            Value::Float(_) => Type::Float,
            Value::Double(_) => Type::Double,
            Value::Reference(_) => Type::Reference,
            Value::Uninitialized(_) => Type::Uninitialized,
            Value::ReturnAddress(_) => Type::ReturnAddress,
        }
    }

    /// How many slots it fills.
    #[inline]
    pub fn width(self) -> usize {
        self.type_of().width()
    }

    /// What those slots hold: the value, and for a `long` or `double` then [`Value::None`].
    pub fn slots(self) -> impl ExactSizeIterator<Item = Value> {
        [self, Value::None].into_iter().take(self.width())
    }

    /// The reference that it is, whether or not its object is initialized.
    pub fn reference(self) -> Option<Ref> {
        if let Value::Reference(object) | Value::Uninitialized(object) = self { Some(object) } else { None }
    }

    /// The same value after objects have moved.
    pub(super) fn moved(self, forward: &mut impl FnMut(Ref) -> Ref) -> Value {
        self.reference().map_or(self, |object| Value::from_bits(self.type_of(), forward(object).0.into()))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        (self.type_of(), self.bits()) == (other.type_of(), other.bits())
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.type_of() as u8, self.bits()).hash(state);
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
            fn into_value(self) -> Value {
                Value::$variant(self.into())
            }
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant($value) = value { Some($from) } else { None }
            }
        }

        impl From<$rust> for Value {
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
