//! Verification types.

use crate::classfile::{ClassFile, descriptor, show_name};
use bstr::{BStr, ByteSlice};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// What the verifier knows about one local variable or one entry of the operand stack.
///
/// JVMS §4.10.1.2
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Nothing usable. It is also the second half of a `Long` or `Double`.
    Top,
    /// An `int`, `short`, `char`, `byte` or `boolean`.
    Int,
    /// A `float`.
    Float,
    /// The first half of a `long`.
    Long,
    /// The first half of a `double`.
    Double,
    /// The null reference.
    Null,
    /// A constructor's `this`, before it has called another constructor.
    UninitializedThis,
    /// The object made by the `new` at this offset, before its constructor is called.
    Uninitialized(u16),
    /// Where to return from the subroutine that starts at this offset.
    ReturnAddress(u16),
    /// Null, or an initialized instance of this class, interface or array type.
    Reference(Name),
}

impl Type {
    /// The number of local variables or stack entries that a value of this type takes.
    #[inline]
    pub fn size(self) -> usize {
        1 + usize::from(matches!(self, Type::Long | Type::Double))
    }

    /// Whether this is a reference to an object whose constructor has yet to be called.
    pub fn is_uninitialized(self) -> bool {
        matches!(self, Type::UninitializedThis | Type::Uninitialized(_))
    }

    /// Whether this is a subtype of the standard's `reference`, as uninitialized objects are too.
    #[inline]
    pub fn is_reference(self) -> bool {
        matches!(self, Type::Null | Type::Reference(_)) || self.is_uninitialized()
    }

    pub(super) fn name(self) -> Option<Name> {
        if let Type::Reference(name) = self { Some(name) } else { None }
    }
}

/// The name of a class, interface or array type, as a number. Equal names have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The names that the rules mention. They have the first numbers, in this order.
const WELL_KNOWN: [&str; 14] = [
    "java/lang/Object",
    "java/lang/Throwable",
    "java/lang/String",
    "java/lang/Cloneable",
    "java/io/Serializable",
    "[Ljava/lang/Object;",
    "[Z",
    "[B",
    "[C",
    "[S",
    "[I",
    "[J",
    "[F",
    "[D",
];

pub(super) const OBJECT: Type = Type::Reference(Name(0));
pub(super) const THROWABLE: Type = Type::Reference(Name(1));
pub(super) const STRING: Type = Type::Reference(Name(2));
pub(super) const CLONEABLE: Type = Type::Reference(Name(3));
pub(super) const SERIALIZABLE: Type = Type::Reference(Name(4));
pub(super) const OBJECT_ARRAY: Type = Type::Reference(Name(5));
pub(super) const BOOLEAN_ARRAY: Type = Type::Reference(Name(6));
pub(super) const BYTE_ARRAY: Type = Type::Reference(Name(7));
pub(super) const CHAR_ARRAY: Type = Type::Reference(Name(8));
pub(super) const SHORT_ARRAY: Type = Type::Reference(Name(9));
pub(super) const INT_ARRAY: Type = Type::Reference(Name(10));
pub(super) const LONG_ARRAY: Type = Type::Reference(Name(11));
pub(super) const FLOAT_ARRAY: Type = Type::Reference(Name(12));
pub(super) const DOUBLE_ARRAY: Type = Type::Reference(Name(13));

/// The names that have come up in the verification of one class. Most are borrowed from its class file.
#[derive(Clone, Debug, Default)]
pub(super) struct Names<'a> {
    texts: Vec<Cow<'a, [u8]>>,
    numbers: FxHashMap<Cow<'a, [u8]>, Name>,
    /// The type of each `Class` constant that was asked for, and otherwise `Top`.
    of_constant: Vec<Type>,
}

impl<'a> Names<'a> {
    pub fn new(class: &ClassFile) -> Self {
        let expected = WELL_KNOWN.len() + class.constant_pool.len() / 12;
        let mut names = Names {
            texts: Vec::with_capacity(expected),
            numbers: FxHashMap::with_capacity_and_hasher(expected, Default::default()),
            of_constant: vec![Type::Top; class.constant_pool.len()],
        };
        WELL_KNOWN.iter().for_each(|name| _ = names.named(name.as_bytes()));
        names
    }

    /// The same names for the same numbers, for reading only, free of the class file.
    pub fn into_owned(self) -> Names<'static> {
        Names { texts: self.texts.into_iter().map(|text| text.into_owned().into()).collect(), ..Names::default() }
    }

    pub fn text(&self, name: Name) -> &BStr {
        self.texts[name.index()].as_bstr()
    }

    /// The type of the class or interface with this name, or of the array class with this descriptor.
    pub fn named(&mut self, text: impl Into<Cow<'a, [u8]>>) -> Type {
        Type::Reference(*self.numbers.entry(text.into()).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            Name(self.texts.len() as u32 - 1)
        }))
    }

    /// Gives a hidden class a type that only its own `this_class` constant stands for. No name in a class file has a dot.
    pub fn hide(&mut self, class: &ClassFile) {
        self.of_constant[usize::from(class.this_class)] = self.named([class.name().as_bytes(), b".hidden"].concat());
    }

    /// The type that a `Class` constant stands for.
    #[inline]
    pub fn of_class_constant(&mut self, class: &'a ClassFile, index: u16) -> Type {
        let Some(&known) = self.of_constant.get(usize::from(index)) else { return Type::Top };
        if known == Type::Top {
            self.of_constant[usize::from(index)] = self.named(class.class_name(index).as_bytes());
        }
        self.of_constant[usize::from(index)]
    }

    /// The type that a field descriptor stands for.
    #[inline]
    pub fn of_descriptor(&mut self, field: &'a [u8]) -> Type {
        match field {
            [b'F'] => Type::Float,
            [b'J'] => Type::Long,
            [b'D'] => Type::Double,
            [b'L', name @ .., b';'] => self.named(name),
            [b'[', ..] => self.named(field),
            _ => Type::Int,
        }
    }

    pub fn is_array(&self, ty: Type) -> bool {
        ty.name().is_some_and(|name| self.text(name).starts_with(b"["))
    }

    /// The component type of an array of references.
    pub fn component(&mut self, array: Type) -> Option<Type> {
        let text = &self.texts[array.name()?.index()];
        let component = match **text {
            [b'[', b'L', .., b';'] => 2..text.len() - 1,
            [b'[', b'[', ..] => 1..text.len(),
            _ => return None,
        };
        Some(self.named(match text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[component]),
            Cow::Owned(text) => Cow::Owned(text[component].to_vec()),
        }))
    }

    /// The type of arrays of a reference type.
    pub fn array_of(&mut self, component: Type) -> Type {
        let Some(text) = component.name().map(|name| self.text(name).as_bytes()) else { return Type::Top };
        self.named(if text.starts_with(b"[") { [b"[", text].concat() } else { [b"[L", text, b";"].concat() })
    }

    /// A type as reports show it.
    pub fn show(&self, ty: Type) -> String {
        match ty {
            Type::Top => "top".to_owned(),
            Type::Int => "int".to_owned(),
            Type::Float => "float".to_owned(),
            Type::Long => "long".to_owned(),
            Type::Double => "double".to_owned(),
            Type::Null => "null".to_owned(),
            Type::UninitializedThis => "uninitializedThis".to_owned(),
            Type::Uninitialized(pc) => format!("uninitialized({pc})"),
            Type::ReturnAddress(pc) => format!("returnAddress({pc})"),
            Type::Reference(name) => show_reference(self.text(name)),
        }
    }
}

/// An array type is shown as in Java: `int[][]`.
fn show_reference(text: &BStr) -> String {
    let dimensions = descriptor::dimensions(text);
    let primitive = crate::classfile::opcodes::ARRAY_TYPES.iter().find(|(.., array)| text.ends_with(array.as_bytes()));
    let element = match (dimensions, descriptor::class_name(text), primitive) {
        (1.., Some(class), _) => show_name(class),
        (1.., None, Some((_, primitive, _))) => (*primitive).to_owned(),
        _ => return show_name(text),
    };
    element + &"[]".repeat(dimensions)
}
