//! The few things that the machine must know about the class library: how to make a string and a `Class` object, and
//! how to reach a library object's fields by name.
//!
//! JVMS §2.12

use super::*;
use crate::classfile::{descriptor, mutf8};

/// The interfaces that every array implements (JLS §10.8).
pub const ARRAY_INTERFACES: [&str; 2] = ["java/lang/Cloneable", "java/io/Serializable"];

/// The classes that must be loaded, in this order, before any other step can make an object.
pub const FIRST_CLASSES: [&str; 5] =
    ["java/lang/Object", ARRAY_INTERFACES[0], ARRAY_INTERFACES[1], "java/lang/String", "java/lang/Class"];

/// A name in internal form as the Java language writes it.
pub fn dotted(name: &[u8]) -> String {
    mutf8::to_string(name).replace('/', ".")
}

/// A field or return descriptor as the Java language writes it: `int[]`, `java.lang.String`.
pub fn type_name(descriptor: &[u8]) -> String {
    let dimensions = descriptor.iter().take_while(|&&c| c == b'[').count();
    let element = match &descriptor[dimensions..] {
        [b'L', name @ .., b';'] => dotted(name),
        primitive => Kind::of(primitive).name().into(),
    };
    element + &"[]".repeat(dimensions)
}

/// A method as error messages write it: `'int p.C.m(long, byte[])'`. The class may be left out.
pub fn method_name(class: Option<&str>, name: &[u8], descriptor: &[u8]) -> String {
    let parameters: Vec<String> = descriptor::parameters(descriptor.into()).map(|each| type_name(each)).collect();
    let (result, name) = (type_name(descriptor::return_type(descriptor.into())), mutf8::to_string(name));
    let class = class.map_or(String::new(), |class| format!("{class}."));
    format!("'{result} {class}{name}({})'", parameters.join(", "))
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
    /// The class that the bootstrap class loader has loaded as `name`.
    pub fn boot_class(&self, name: &str) -> Option<ClassId> {
        self.loader(LoaderId::BOOT).classes.get(name.as_bytes()).copied()
    }

    fn first_class(&self, name: &str) -> ClassId {
        self.boot_class(name).expect("the first classes are loaded before any object is made")
    }

    /// The field called `name` of `class` or a superclass. The one nearest to `Object` wins, so that no subclass of a
    /// library class can hide it.
    pub fn field_named(&self, class: ClassId, name: &str) -> Option<Field> {
        let in_library = self.ancestry(class).map(|each| self.class(each)).filter(|each| each.loader == LoaderId::BOOT);
        in_library.filter_map(|each| each.fields_named(name.as_bytes()).next()).last().map(|found| found.0)
    }

    /// The value of `field` in `object`, which is ignored if the field is static.
    pub fn get_field(&self, object: Ref, field: Field) -> Value {
        if field.flags.is_static() {
            self.get_static(field)
        } else {
            self.heap.get(object, field.offset as usize, field.kind)
        }
    }

    /// Sets `field` in `object`, which is ignored if the field is static.
    pub fn set_field(&mut self, object: Ref, field: Field, value: Value) {
        if field.flags.is_static() {
            self.set_static(field, value);
        } else {
            self.heap.set(object, field.offset as usize, field.kind, value);
        }
    }

    /// The field `name` of a library object. It is the default value if `object` is `null`, or if this version of the
    /// library has no such field.
    pub fn get<T: JavaType>(&self, object: Ref, name: &str) -> T {
        let field = self.field_named(self.heap.class_of(object), name);
        field.and_then(|field| T::from_value(self.get_field(object, field))).unwrap_or_default()
    }

    /// Sets the field `name` of a library object, if this version of the library has one of that computational type.
    pub fn set<T: JavaType>(&mut self, object: Ref, name: &str, value: T) {
        let field = self.field_named(self.heap.class_of(object), name);
        if let Some(field) = field.filter(|field| T::from_value(field.kind.default_value()).is_some()) {
            self.set_field(object, field, value.into_value());
        }
    }

    /// A new `byte[]`.
    pub fn new_bytes(&mut self, bytes: &[u8]) -> Ref {
        let array = self.new_array(ClassId::of(Kind::Byte), bytes.len());
        self.heap.write(array, HEADER, bytes);
        array
    }

    /// The contents of a `byte[]`.
    pub fn bytes(&self, array: Ref) -> Vec<u8> {
        let mut bytes = vec![0; self.heap.length(array)];
        self.heap.read(array, HEADER, &mut bytes);
        bytes
    }

    /// A new array of `component` that holds `values`.
    pub fn new_array_of<T: JavaType>(&mut self, component: ClassId, values: &[T]) -> Ref {
        let array = self.new_array(component, values.len());
        values.iter().enumerate().for_each(|(index, &value)| self.heap.set_component(array, index, value));
        array
    }

    /// A new `String` of UTF-16 code units. The library keeps a byte each if all fit, and two otherwise.
    pub fn new_utf16(&mut self, units: &[u16]) -> Ref {
        let wide = units.iter().any(|&unit| unit > 0xFF);
        let bytes: Vec<u8> = if wide {
            units.iter().flat_map(|unit| unit.to_le_bytes()).collect()
        } else {
            units.iter().map(|&unit| unit as u8).collect()
        };
        let (string, value) = (self.new_instance(self.first_class("java/lang/String")), self.new_bytes(&bytes));
        self.set(string, "value", value);
        if wide {
            self.set(string, "coder", 1_i8);
        }
        string
    }

    /// A new `String`.
    pub fn new_string(&mut self, text: &str) -> Ref {
        self.new_utf16(&text.encode_utf16().collect::<Vec<_>>())
    }

    /// The UTF-16 code units of a `String`.
    pub fn utf16(&self, string: Ref) -> Vec<u16> {
        let bytes = self.bytes(self.get(string, "value"));
        match self.get::<i8>(string, "coder") {
            0 => bytes.into_iter().map(u16::from).collect(),
            _ => bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
        }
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
    #[inline]
    pub fn mirror(&mut self, class: ClassId) -> Ref {
        match self.class_state(class).mirror {
            Global::NULL => self.create_mirror(class),
            mirror => self.global(mirror),
        }
    }

    #[cold]
    fn create_mirror(&mut self, class: ClassId) -> Ref {
        let Class { loader, module, component, .. } = **self.class(class);
        let mirror = self.new_instance(self.first_class("java/lang/Class"));
        self.heap.set_peer(mirror, class.0);
        let global = self.new_global(mirror);
        self.update_class(class, |state| state.mirror = global);
        let component = component.map_or(Ref::NULL, |component| self.mirror(component));
        self.set(mirror, "componentType", component);
        self.set(mirror, "classLoader", self.global(self.loader(loader).object));
        self.set(mirror, "module", self.global(self.module(module).object));
        self.set(mirror, "modifiers", self.modifiers(class));
        self.set(mirror, "primitive", class.kind() != Kind::Reference);
        mirror
    }

    /// The class that a `Class` object stands for.
    #[inline]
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

    /// `method` as error messages write it.
    pub fn describe_method(&self, method: MethodId) -> String {
        let (name, descriptor) = self.signature(method);
        method_name(Some(&self.class(self.method(method).class).java_name()), name, descriptor)
    }

    /// `loader` as error messages write it.
    pub fn describe_loader(&self, loader: LoaderId) -> String {
        match self.global(self.loader(loader).object) {
            Ref::NULL => "'bootstrap'".into(),
            object => self.string(self.get(object, "nameAndId")),
        }
    }

    /// The modules and loaders of two classes, as error messages add them.
    pub fn describe_places(&self, a: &Class, b: &Class) -> String {
        let place = |class: &Class| {
            let module = self.module(class.module).name.as_ref();
            let module = module.map_or("unnamed module".into(), |name| format!("module {}", mutf8::to_string(name)));
            format!("{module} of loader {}", self.describe_loader(class.loader))
        };
        if a.module == b.module {
            format!("({} and {} are in {})", a.java_name(), b.java_name(), place(a))
        } else {
            format!("({} is in {}; {} is in {})", a.java_name(), place(a), b.java_name(), place(b))
        }
    }
}
