//! How a person's names for classes match the machine's, and how the machine's are shortened.

use crate::jdk::stack::is_of_program;
use crate::model::classfile::mutf8;
use crate::model::machine::*;

/// Whether the program's author wrote `class`: it is neither the JDK's nor made for a lambda expression.
pub(super) fn is_own(m: &Machine, class: ClassId) -> bool {
    is_of_program(m, class) && !m.class(class).hidden
}

fn with_dots(name: &str) -> String {
    name.replace(['/', '$'], ".")
}

/// Whether `written` is the whole of the internal name `name`, or all of it but the package.
pub(super) fn is_name_of(written: &str, name: &[u8]) -> bool {
    let (written, name) = (with_dots(written), mutf8::to_string(name));
    with_dots(&name) == written || name.rsplit('/').next().is_some_and(|simple| with_dots(simple) == written)
}

/// Whether `written` names the class `name`. For the program's own classes, enclosing classes may be left out too.
pub(super) fn names(written: &str, name: &[u8], is_own: bool) -> bool {
    is_name_of(written, name)
        || (is_own && with_dots(&mutf8::to_string(name)).ends_with(&with_dots(&format!(".{written}"))))
}

/// Whether `written` names `class`.
pub(super) fn names_class(m: &Machine, written: &str, class: ClassId) -> bool {
    names(written, &m.class(class).name, is_own(m, class))
}

/// The loaded class that `written` names: by preference one of the program's.
pub(super) fn find_class(m: &Machine, written: &str) -> Option<ClassId> {
    let candidates = m.classes().filter(|&class| m.class(class).file.is_some() && names_class(m, written, class));
    candidates.min_by_key(|&class| !is_own(m, class))
}

/// A type without its package.
pub(super) fn simple(type_name: &str) -> &str {
    type_name.rsplit('.').next().unwrap_or(type_name)
}

/// A method as a person knows it: `Tour.divide`.
pub(super) fn method_title(m: &Machine, method: MethodId) -> String {
    format!("{}.{}", m.class(m.method(method).class).java_name(), mutf8::to_string(m.signature(method).0))
}

/// The name of a field.
pub(super) fn field_name(m: &Machine, field: Field) -> String {
    mutf8::to_string(m.field_signature(field).0)
}
