//! What the machine needs from a class library: strings, `Class` objects, and a few parts of other objects. The JVMS
//! names these classes but not their fields, so whoever binds the machine to a library supplies a [`Library`].
//!
//! JVMS §2.12

use super::*;
use crate::classfile::{ClassFile, mutf8};

/// The interfaces that every array implements (JLS §10.8).
pub const ARRAY_INTERFACES: [&str; 2] = ["java/lang/Cloneable", "java/io/Serializable"];

/// The classes that must be loaded, in this order, before any other step can make an object.
pub const FIRST_CLASSES: [&str; 5] =
    ["java/lang/Object", ARRAY_INTERFACES[0], ARRAY_INTERFACES[1], "java/lang/String", "java/lang/Class"];

/// A part of an object of the class library that rules read or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The message of a `Throwable`.
    Message,
    /// The cause of a `Throwable`, or `null`.
    Cause,
    /// The name of a `Thread`.
    ThreadName,
    /// The interrupt status of a `Thread`.
    Interrupted,
    /// The unnamed `Module` of a `ClassLoader`.
    UnnamedModule,
    /// Whether a `ClassLoader` can load several classes at once.
    ParallelCapable,
    /// The primitive value in a box.
    Boxed,
    /// The object that stands for the method which a `MethodHandle` runs.
    Target,
}

/// How a class library lays out the objects that the machine makes and reads, and how it words the machine's errors.
///
/// JVMS §2.12
pub trait Library: std::fmt::Debug + Send + Sync {
    /// A part of `object`, which is not `null`.
    fn get(&self, m: &Machine, object: Ref, part: Part) -> Value;
    /// Sets a part of `object`, which is not `null`.
    fn set(&self, m: &mut Machine, object: Ref, part: Part, value: Value);
    /// Makes the new `String` hold these UTF-16 code units.
    fn fill_string(&self, m: &mut Machine, string: Ref, units: &[u16]);
    /// The code units of a `String`.
    fn code_units(&self, m: &Machine, string: Ref) -> Vec<u16>;
    /// Makes the new `Class` object describe `class`.
    fn fill_mirror(&self, m: &mut Machine, mirror: Ref, class: ClassId);
    /// If the class in `file` is one of the kinds of reference object: how firmly it holds its referent, and the place
    /// of the referent among its fields if it declares that.
    fn referent(&self, file: &ClassFile) -> Option<(Strength, Option<usize>)>;
    /// How the signature polymorphic method of this name passes its call on, unless the library links it itself.
    fn linker(&self, name: &[u8]) -> Option<Linker>;
    /// Whether the library has generated a class of this loader and superclass, and needs it exempt from verification
    /// and access control.
    fn is_privileged(&self, m: &Machine, loader: LoaderId, superclass: ClassId) -> bool;
    /// Whether a method of the bootstrap class loader's class counts as `native`, though it has code.
    fn replaces(&self, class: &[u8], method: &[u8]) -> bool;
    /// What becomes of the carrier of a virtual `thread` that has just begun to wait.
    fn carrier_while_waiting(&self, m: &Machine, thread: &Thread) -> Carrier;
    /// The message of an exception that the machine raises. No standard prescribes any.
    fn word(&self, m: &Machine, reason: &Reason) -> Option<String>;
}

/// The class whose instances box values of a primitive `kind`.
pub fn box_class(kind: Kind) -> &'static str {
    match kind {
        Kind::Boolean => "java/lang/Boolean",
        Kind::Char => "java/lang/Character",
        Kind::Float => "java/lang/Float",
        Kind::Double => "java/lang/Double",
        Kind::Byte => "java/lang/Byte",
        Kind::Short => "java/lang/Short",
        Kind::Int => "java/lang/Integer",
        Kind::Long => "java/lang/Long",
        Kind::Void | Kind::Reference => "java/lang/Void",
    }
}

impl Machine {
    /// The class library.
    pub fn library(&self) -> &std::sync::Arc<dyn Library> {
        self.library.0.as_ref().expect("a state that was read from a file is given its library")
    }

    /// A part of an object of the class library. For `null` it is the default value.
    pub fn part<T: JavaType>(&self, object: Ref, part: Part) -> T {
        if object.is_null() { None } else { T::from_value(self.library().get(self, object, part)) }.unwrap_or_default()
    }

    /// Sets a part of an object of the class library, unless that is `null`.
    pub fn set_part(&mut self, object: Ref, part: Part, value: impl Into<Value>) {
        if !object.is_null() {
            self.library().clone().set(self, object, part, value.into());
        }
    }

    /// The class that the bootstrap class loader has loaded as `name`.
    pub fn boot_class(&self, name: &str) -> Option<ClassId> {
        self.loader(LoaderId::BOOT).classes.get(name.as_bytes()).copied()
    }

    fn first_class(&self, name: &str) -> ClassId {
        self.boot_class(name).expect("the first classes are loaded before any object is made")
    }

    /// A new `String` of UTF-16 code units.
    pub fn new_utf16(&mut self, units: &[u16]) -> Ref {
        let string = self.new_instance(self.first_class("java/lang/String"));
        self.library().clone().fill_string(self, string, units);
        string
    }

    /// A new `String`.
    pub fn new_string(&mut self, text: &str) -> Ref {
        self.new_utf16(&text.encode_utf16().collect::<Vec<_>>())
    }

    /// The UTF-16 code units of a `String`.
    pub fn utf16(&self, string: Ref) -> Vec<u16> {
        self.library().code_units(self, string)
    }

    /// The text of a `String`, with each lone surrogate replaced.
    pub fn string(&self, string: Ref) -> String {
        String::from_utf16_lossy(&self.utf16(string))
    }

    /// The variable that holds the one interned `String` with these code units, which is made if there is none yet.
    ///
    /// JVMS §5.1
    pub fn intern(&mut self, units: &[u16]) -> Global {
        if let Some(&known) = self.method_area.strings.get(units) {
            return known;
        }
        let string = self.method_area.weak_strings.remove(units).unwrap_or_else(|| self.new_utf16(units));
        let global = self.new_global(string);
        self.method_area.strings.insert(units.into(), global);
        global
    }

    /// `String.intern`: the interned `String` that equals `string`, which becomes it if there is none yet.
    ///
    /// JVMS §5.1
    pub fn intern_string(&mut self, string: Ref) -> Ref {
        let units = self.utf16(string);
        match self.method_area.strings.get(&units[..]) {
            Some(&known) => self.global(known),
            None => *self.method_area.weak_strings.entry(units.into()).or_insert(string),
        }
    }

    /// The interned `String` for text in modified UTF-8.
    pub fn interned(&mut self, text: &[u8]) -> Ref {
        let global = self.intern(&mutf8::to_utf16(text));
        self.global(global)
    }

    /// The `Class` object of `class`.
    ///
    /// JVMS §5.3
    pub fn mirror(&mut self, class: ClassId) -> Ref {
        match self.class_state(class).mirror {
            Global::NULL => self.create_mirror(class),
            mirror => self.global(mirror),
        }
    }

    fn create_mirror(&mut self, class: ClassId) -> Ref {
        let mirror = self.new_instance(self.first_class("java/lang/Class"));
        self.heap.set_peer(mirror, class.0);
        let global = self.hold_for(class, mirror);
        self.update_class(class, |state| state.mirror = global);
        self.library().clone().fill_mirror(self, mirror, class);
        mirror
    }

    /// The class that a `Class` object stands for.
    pub fn mirrored(&self, mirror: Ref) -> ClassId {
        ClassId(self.heap.peer(mirror))
    }

    /// The modifiers of `class` in source code. Those of a nested class are in its `InnerClasses` attribute.
    ///
    /// JVMS §4.7.6
    pub fn modifiers(&self, class: ClassId) -> u16 {
        let element = self.class(self.element_type(class));
        let nested = element.file.as_ref().and_then(|file| {
            let is_this =
                |entry: &crate::classfile::InnerClass| file.class_name(entry.inner_class_info_index) == file.name();
            file.inner_classes().into_iter().find(is_this).map(|entry| entry.inner_class_access_flags)
        });
        let declared = nested.unwrap_or(element.flags.0) & 0x7FDF;
        if self.class(class).component.is_some() { declared & 7 | self.class(class).flags.0 & !1 } else { declared }
    }
}
