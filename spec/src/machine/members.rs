//! Fields by name, and arrays as a whole, for native methods and for tools that inspect a state.

use super::*;

impl Machine {
    /// The field called `name` of `class` or a superclass. The one nearest to `Object` wins, so that no subclass of a
    /// library class can hide it.
    pub fn field_named(&self, class: ClassId, name: &str) -> Option<Field> {
        let in_library = self.ancestry(class).map(|each| self.class(each)).filter(|each| each.loader == LoaderId::BOOT);
        in_library.filter_map(|each| each.fields_named(name.as_bytes()).next()).last().map(|found| found.0)
    }

    /// The value of `field` in `object`, which is ignored if the field is static.
    pub fn get_field(&self, object: Ref, field: Field) -> Value {
        self.read(Location::of(object, field))
    }

    /// Sets `field` in `object`, which is ignored if the field is static. An `int` is cut down to the field's type.
    pub fn set_field(&mut self, object: Ref, field: Field, value: Value) {
        self.write(Location::of(object, field), value.narrowed(field.kind));
    }

    /// The value of the static field `field`.
    pub fn get_static(&self, field: Field) -> Value {
        self.read(Location::Static(field))
    }

    /// The same, read on behalf of the program.
    pub fn load_static(&mut self, field: Field) -> Value {
        self.report(Effect::Read(Location::Static(field), self.get_static(field)));
        self.get_static(field)
    }

    /// Sets the static field `field`. An `int` is cut down to the field's type.
    pub fn set_static(&mut self, field: Field, value: Value) {
        self.set_field(Ref::NULL, field, value);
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
}

impl Location {
    /// `field` in `object`, which is ignored if the field is static.
    pub fn of(object: Ref, field: Field) -> Location {
        if field.flags.is_static() { Location::Static(field) } else { Location::Field(object, field) }
    }
}
