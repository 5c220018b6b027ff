//! Classes, types and methods as the Java language writes them.

use super::{Kind, Machine, MethodId};
use crate::classfile::{descriptor, mutf8};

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

impl Machine {
    /// `method` as error messages write it.
    pub fn describe_method(&self, method: MethodId) -> String {
        let (name, descriptor) = self.signature(method);
        method_name(Some(&self.class(self.method(method).class).java_name()), name, descriptor)
    }
}
