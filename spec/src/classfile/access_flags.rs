//! The masks of flags on classes, fields and methods.

use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr};

/// A set of `ACC_` flags. Some bits mean different things on a class, a field and a method.
///
/// JVMS §4.1, JVMS §4.5, JVMS §4.6
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AccessFlags(pub u16);

impl AccessFlags {
    /// Accessible from outside its package.
    pub const PUBLIC: Self = Self(0x0001);
    /// Accessible only within its class and nest.
    pub const PRIVATE: Self = Self(0x0002);
    /// Accessible within subclasses and its package.
    pub const PROTECTED: Self = Self(0x0004);
    /// Belongs to the class, not to an instance.
    pub const STATIC: Self = Self(0x0008);
    /// Cannot be extended, overridden or assigned again.
    pub const FINAL: Self = Self(0x0010);
    /// Of a class: once chose the meaning of `invokespecial`, and is now ignored.
    pub const SUPER: Self = Self(0x0020);
    /// Of a method: a call holds a monitor.
    pub const SYNCHRONIZED: Self = Self(0x0020);
    /// Of a field: cannot be cached.
    pub const VOLATILE: Self = Self(0x0040);
    /// Of a method: a compiler's bridge.
    pub const BRIDGE: Self = Self(0x0040);
    /// Of a field: is not persisted.
    pub const TRANSIENT: Self = Self(0x0080);
    /// Of a method: takes a variable number of arguments.
    pub const VARARGS: Self = Self(0x0080);
    /// Of a method: is not written in bytecode.
    pub const NATIVE: Self = Self(0x0100);
    /// Of a class: is an interface.
    pub const INTERFACE: Self = Self(0x0200);
    /// Cannot be instantiated, or has no body.
    pub const ABSTRACT: Self = Self(0x0400);
    /// Of a method of versions 46 to 60: is `strictfp`.
    pub const STRICT: Self = Self(0x0800);
    /// Is not in the source.
    pub const SYNTHETIC: Self = Self(0x1000);
    /// Of a class: is an annotation interface.
    pub const ANNOTATION: Self = Self(0x2000);
    /// Is an enum class, or one of its constants.
    pub const ENUM: Self = Self(0x4000);
    /// Of a class file: declares a module.
    pub const MODULE: Self = Self(0x8000);

    /// Whether any of `flags` is set.
    #[inline]
    pub fn intersects(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// Whether all of `flags` are set.
    #[inline]
    pub fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Whether `ACC_PUBLIC` is set.
    #[inline]
    pub fn is_public(self) -> bool {
        self.contains(Self::PUBLIC)
    }

    /// Whether `ACC_PRIVATE` is set.
    #[inline]
    pub fn is_private(self) -> bool {
        self.contains(Self::PRIVATE)
    }

    /// Whether `ACC_PROTECTED` is set.
    #[inline]
    pub fn is_protected(self) -> bool {
        self.contains(Self::PROTECTED)
    }

    /// Whether `ACC_STATIC` is set.
    #[inline]
    pub fn is_static(self) -> bool {
        self.contains(Self::STATIC)
    }

    /// Whether `ACC_FINAL` is set.
    #[inline]
    pub fn is_final(self) -> bool {
        self.contains(Self::FINAL)
    }

    /// Whether `ACC_SUPER` is set.
    #[inline]
    pub fn is_super(self) -> bool {
        self.contains(Self::SUPER)
    }

    /// Whether `ACC_SYNCHRONIZED` is set.
    #[inline]
    pub fn is_synchronized(self) -> bool {
        self.contains(Self::SYNCHRONIZED)
    }

    /// Whether `ACC_VOLATILE` is set.
    #[inline]
    pub fn is_volatile(self) -> bool {
        self.contains(Self::VOLATILE)
    }

    /// Whether `ACC_VARARGS` is set.
    #[inline]
    pub fn is_varargs(self) -> bool {
        self.contains(Self::VARARGS)
    }

    /// Whether `ACC_NATIVE` is set.
    #[inline]
    pub fn is_native(self) -> bool {
        self.contains(Self::NATIVE)
    }

    /// Whether `ACC_INTERFACE` is set.
    #[inline]
    pub fn is_interface(self) -> bool {
        self.contains(Self::INTERFACE)
    }

    /// Whether `ACC_ABSTRACT` is set.
    #[inline]
    pub fn is_abstract(self) -> bool {
        self.contains(Self::ABSTRACT)
    }

    /// Whether `ACC_SYNTHETIC` is set.
    #[inline]
    pub fn is_synthetic(self) -> bool {
        self.contains(Self::SYNTHETIC)
    }

    /// Whether `ACC_ANNOTATION` is set.
    #[inline]
    pub fn is_annotation(self) -> bool {
        self.contains(Self::ANNOTATION)
    }

    /// Whether `ACC_ENUM` is set.
    #[inline]
    pub fn is_enum(self) -> bool {
        self.contains(Self::ENUM)
    }

    /// Whether `ACC_MODULE` is set.
    #[inline]
    pub fn is_module(self) -> bool {
        self.contains(Self::MODULE)
    }
}

impl BitOr for AccessFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for AccessFlags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
