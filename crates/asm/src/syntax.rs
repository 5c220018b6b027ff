//! The words that the parser and the printer share.

use super::{Constant, Member, Op};
use crate::op;
use jvmspec_model::classfile::Operands;

/// What a set of flags belongs to, which decides what some bits are called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Class,
    Field,
    Method,
    Parameter,
}

/// Each flag's word and bit, and whose word it is if the bit has several. The first word that fits is printed.
pub const FLAGS: [(&str, u16, Option<Owner>); 21] = [
    ("public", 0x0001, None),
    ("private", 0x0002, None),
    ("protected", 0x0004, None),
    ("static", 0x0008, None),
    ("final", 0x0010, None),
    ("synchronized", 0x0020, Some(Owner::Method)),
    ("super", 0x0020, None),
    ("bridge", 0x0040, Some(Owner::Method)),
    ("volatile", 0x0040, None),
    ("varargs", 0x0080, Some(Owner::Method)),
    ("transient", 0x0080, None),
    ("native", 0x0100, None),
    ("interface", 0x0200, None),
    ("abstract", 0x0400, None),
    ("strictfp", 0x0800, None),
    ("fpstrict", 0x0800, None),
    ("synthetic", 0x1000, None),
    ("annotation", 0x2000, None),
    ("enum", 0x4000, None),
    ("mandated", 0x8000, Some(Owner::Parameter)),
    ("module", 0x8000, None),
];

/// The kinds of method handle, from 1 (JVMS §5.4.3.5).
pub const HANDLE_KINDS: [&str; 9] = [
    "getfield",
    "getstatic",
    "putfield",
    "putstatic",
    "invokevirtual",
    "invokestatic",
    "invokespecial",
    "newinvokespecial",
    "invokeinterface",
];

/// The directives that add one class to a table, and the attributes that hold those tables.
pub const CLASS_LISTS: [(&str, &str); 3] =
    [(".nestmember", "NestMembers"), (".permits", "PermittedSubclasses"), (".throws", "Exceptions")];

/// The words after `.annotation`, and the attributes that they fill.
pub const ANNOTATIONS: [(&str, &str); 5] = [
    ("visible", "RuntimeVisibleAnnotations"),
    ("invisible", "RuntimeInvisibleAnnotations"),
    ("visibleparam", "RuntimeVisibleParameterAnnotations"),
    ("invisibleparam", "RuntimeInvisibleParameterAnnotations"),
    ("default", "AnnotationDefault"),
];

/// Whether a word says what kind of constant follows it.
pub fn is_constant_keyword(word: &str) -> bool {
    matches!(word, "int" | "long" | "float" | "double" | "floatbits" | "doublebits" | "string" | "utf8" | "class")
        || matches!(word, "field" | "method" | "interface" | "nameandtype" | "methodtype" | "methodhandle")
        || matches!(word, "dynamic" | "invokedynamic" | "module" | "package" | "raw")
}

/// The kind of constant that needs no keyword in some place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usual {
    /// A number or string, where a number with no suffix is an `int` or `float`.
    Narrow,
    /// The same, where it is a `long` or `double`.
    Wide,
    /// The same, where it is a `float`.
    Float,
    /// The same, where it is a `double`.
    Double,
    Class,
    Field,
    Method,
    InterfaceMethod,
    CallSite,
    /// Every constant has its keyword.
    Nothing,
}

impl Usual {
    /// What an instruction takes.
    pub fn after(op: Op) -> Usual {
        match op.operands() {
            Operands::Class | Operands::Multianewarray => Usual::Class,
            Operands::Field => Usual::Field,
            Operands::Method => Usual::Method,
            Operands::Invokeinterface => Usual::InterfaceMethod,
            Operands::Invokedynamic => Usual::CallSite,
            _ if op == op!("ldc2_w") => Usual::Wide,
            _ => Usual::Narrow,
        }
    }

    /// What a method handle of that kind refers to.
    pub fn in_handle(kind: u8) -> Usual {
        match kind {
            1..=4 => Usual::Field,
            9 => Usual::InterfaceMethod,
            _ => Usual::Method,
        }
    }

    /// The value of a field, or of an annotation's element, that has this descriptor.
    pub fn value_of(descriptor: &[u8]) -> Usual {
        match descriptor {
            b"J" => Usual::Wide,
            b"F" => Usual::Float,
            b"D" => Usual::Double,
            _ => Usual::Narrow,
        }
    }

    /// The reference of this kind to a member.
    pub fn reference(self, member: Member) -> Constant {
        match self {
            Usual::Field => Constant::Field(member),
            Usual::InterfaceMethod => Constant::InterfaceMethod(member),
            _ => Constant::Method(member),
        }
    }
}
