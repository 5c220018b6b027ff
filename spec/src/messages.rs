//! The wording of the exceptions that rules raise. No standard prescribes any of it. It follows HotSpot's, since people
//! and a few programs read it.

use crate::classfile::{AccessFlags, mutf8};
use crate::machine::*;
use crate::verify::supertypes::Objection;
use bstr::BStr;

/// The name of the class of `object`.
pub(crate) fn class_of(m: &Machine, object: Ref) -> String {
    m.class(m.heap.class_of(object)).java_name()
}

fn field_name(m: &Machine, field: Field) -> String {
    format!("{}.{}", m.class(field.class).java_name(), m.field_signature(field).0)
}

fn staticness(is_static: bool) -> &'static str {
    if is_static { "static" } else { "non-static" }
}

fn module_of(m: &Machine, class: &Class) -> String {
    let name = m.module(class.module).name.as_ref();
    name.map_or("unnamed module".into(), |name| format!("module {}", mutf8::to_string(name)))
}

pub(crate) fn malformed(fault: &str, name: Option<&[u8]>) -> String {
    format!("{fault} in class file {}", name.map_or("<Unknown>".into(), mutf8::to_string))
}

pub(crate) fn wrong_name(expected: &[u8], found: &[u8]) -> String {
    format!("{} (wrong name: {})", mutf8::to_string(expected), mutf8::to_string(found))
}

pub(crate) fn defined_twice(m: &Machine, loader: LoaderId, name: &[u8]) -> String {
    format!("loader {} attempted duplicate class definition for {}.", m.describe_loader(loader), dotted(name))
}

pub(crate) fn unfit_supertype(c: &Class, supertype: &Class, objection: Objection) -> String {
    let (c, supertype) = (c.java_name(), supertype.java_name());
    match objection {
        Objection::Interface => format!("class {c} has interface {supertype} as super class"),
        Objection::NotInterface => format!("class {c} can not implement {supertype}, because it is not an interface"),
        _ => format!("class {c} {objection} {supertype}"),
    }
}

pub(crate) fn overrides_final(m: &Machine, c: &Class, method: MethodId) -> String {
    let ((name, descriptor), owner) = (m.signature(method), m.class(m.method(method).class).java_name());
    format!("class {} overrides final method {owner}.{name}{descriptor}", c.java_name())
}

pub(crate) fn bound_to_other_class(m: &Machine, loader: LoaderId, bound: ClassId) -> String {
    let (loader, name) = (m.describe_loader(loader), m.class(bound).java_name());
    let other = m.describe_loader(m.class(bound).loader);
    let clash = format!("A different class with the same name was previously loaded by {other}.");
    format!("loader constraint violation: loader {loader} wants to load class {name}. {clash}")
}

pub(crate) fn loaders_disagree(m: &Machine, a: ClassId, b: ClassId, name: &[u8]) -> String {
    let loaders = format!("the loaders of {} and {}", m.class(a).java_name(), m.class(b).java_name());
    format!("loader constraint violation: {loaders} have different Class objects for the type {}", dotted(name))
}

pub(crate) fn no_such_field(m: &Machine, c: ClassId, name: &[u8], descriptor: &[u8]) -> String {
    let (c, kind, name) = (m.class(c).java_name(), type_name(descriptor), mutf8::to_string(name));
    if m.choices.major_version >= 65 { format!("Class {c} does not have member field '{kind} {name}'") } else { name }
}

pub(crate) fn no_such_method(m: &Machine, c: ClassId, (name, descriptor): (&BStr, &BStr)) -> String {
    method_name(Some(&m.class(c).java_name()), name, descriptor)
}

pub(crate) fn class_expected(interface: &Class) -> String {
    format!("Found interface {}, but class was expected", interface.java_name())
}

pub(crate) fn interface_expected(class: &Class) -> String {
    format!("Found class {}, but interface was expected", class.java_name())
}

pub(crate) fn unfit_handle(name: &BStr, kind: u8) -> String {
    format!("{name} cannot have a method handle of kind {kind}")
}

pub(crate) fn not_public(m: &Machine, d: &Class, c: &Class) -> String {
    format!("failed to access class {} from class {} {}", c.java_name(), d.java_name(), m.describe_places(c, d))
}

pub(crate) fn not_read(m: &Machine, d: &Class, c: &Class) -> String {
    across_modules(m, d, c, &format!("{} does not read {}", module_of(m, d), module_of(m, c)))
}

pub(crate) fn not_exported(m: &Machine, d: &Class, c: &Class) -> String {
    let package = dotted(package_of(&c.name));
    across_modules(m, d, c, &format!("{} does not export {package} to {}", module_of(m, c), module_of(m, d)))
}

fn across_modules(m: &Machine, d: &Class, c: &Class, reason: &str) -> String {
    let [d, c] = [d, c].map(|class| format!("{} (in {})", class.java_name(), module_of(m, class)));
    format!("class {d} cannot access class {c} because {reason}")
}

pub(crate) fn inaccessible_field(m: &Machine, d: ClassId, field: Field) -> String {
    inaccessible_member(m, d, field.class, field.flags, &format!("field {}", field_name(m, field)))
}

pub(crate) fn inaccessible_method(m: &Machine, d: ClassId, method: MethodId) -> String {
    let Method { class, flags, .. } = *m.method(method);
    inaccessible_member(m, d, class, flags, &format!("method {}", m.describe_method(method)))
}

fn inaccessible_member(m: &Machine, d: ClassId, c: ClassId, flags: AccessFlags, member: &str) -> String {
    let modifier = match flags {
        _ if flags.is_private() => "private ",
        _ if flags.is_protected() => "protected ",
        _ => "",
    };
    let claims: Vec<String> = [d, c].into_iter().filter_map(|class| failed_claim_to_nest(m, class)).collect();
    let why = if flags.is_private() && !claims.is_empty() { format!(", ({})", claims.join(", ")) } else { "".into() };
    let (d, c) = (m.class(d), m.class(c));
    format!("class {} tried to access {modifier}{member} {}{why}", d.java_name(), m.describe_places(d, c))
}

/// Why `class` has become its own nest host, though it names another.
fn failed_claim_to_nest(m: &Machine, class: ClassId) -> Option<String> {
    let member = m.class(class);
    let has_failed = !member.hidden && m.class_state(class).nest_host == Some(class);
    let index = member.file.as_ref()?.nest_host().filter(|_| has_failed)?;
    match m.link_of(class, index) {
        Link::Class(host) if host != class => {
            let host = m.class(host);
            let reason = match host.is_in_package_of(member) {
                true => "current type is not listed as a nest member",
                false => "types are in different packages",
            };
            let [member, host] =
                [member, host].map(|each| format!("{} (loader: {})", each.java_name(), m.describe_loader(each.loader)));
            Some(format!("Type {member} is not a nest member of type {host}: {reason}"))
        }
        Link::Failed(error) => {
            let (host, error) = (dotted(m.file(class).class_name(index)), thrown(m, m.global(error)));
            Some(format!("Nest host resolution of {} with host {host} failed: {error}", member.java_name()))
        }
        _ => None,
    }
}

/// The class of `exception`, and its message if it has one.
fn thrown(m: &Machine, exception: Ref) -> String {
    let detail: Ref = m.get(exception, "detailMessage");
    let detail = if detail.is_null() { String::new() } else { format!(": {}", m.string(detail)) };
    class_of(m, exception) + &detail
}

pub(crate) fn conflicting_defaults(m: &Machine, methods: &[MethodId]) -> String {
    let name = |&each: &MethodId| format!("{}.{}", m.class(m.method(each).class).name(), m.signature(each).0);
    format!("Conflicting default methods: {}", methods.iter().map(name).collect::<Vec<_>>().join(" "))
}

pub(crate) fn no_implementation(m: &Machine, c: ClassId, method: MethodId) -> String {
    let ((name, descriptor), owner) = (m.signature(method), m.class(m.method(method).class));
    let modifier = if m.method(method).flags.is_abstract() { "'abstract " } else { "'" };
    let method = method_name(None, name, descriptor).replacen('\'', modifier, 1);
    let kind = match owner.flags {
        flags if flags.is_interface() => "interface",
        flags if flags.is_abstract() => "abstract class",
        _ => "class",
    };
    let lack = format!("does not define or inherit an implementation of the resolved method {method}");
    format!("Receiver class {} {lack} of {kind} {}.", m.class(c).java_name(), owner.java_name())
}

pub(crate) fn not_implemented(m: &Machine, objectref: Ref, interface: ClassId) -> String {
    let (class, interface) = (class_of(m, objectref), m.class(interface).java_name());
    format!("Class {class} does not implement the requested interface {interface}")
}

pub(crate) fn foreign_receiver(m: &Machine, objectref: Ref, interface: ClassId) -> String {
    let (class, interface) = (class_of(m, objectref), m.class(interface).java_name());
    format!("Receiver class {class} must be the current class or a subtype of interface {interface}")
}

pub(crate) fn erroneous(class: &Class) -> String {
    format!("Could not initialize class {}", class.java_name())
}

/// What an initializer threw, in the thread of this name.
pub(crate) fn earlier_failure(m: &Machine, exception: Ref, thread: Ref) -> String {
    format!("Exception {} [in thread \"{}\"]", thrown(m, exception), m.string(thread))
}

pub(crate) fn other_kind_of_field(m: &Machine, field: Field) -> String {
    format!("Expected {} field {}", staticness(!field.flags.is_static()), field_name(m, field))
}

pub(crate) fn static_method_expected(m: &Machine, method: MethodId) -> String {
    format!("Expected static method {}", m.describe_method(method))
}

pub(crate) fn instance_method_expected(m: &Machine, method: MethodId) -> String {
    format!("Expecting non-static method {}", m.describe_method(method))
}

pub(crate) fn final_field_written(m: &Machine, field: Field, method: MethodId) -> String {
    let (kind, name) = (staticness(field.flags.is_static()), field_name(m, field));
    format!("Update to {kind} final field {name} attempted from {}", m.describe_method(method))
}

pub(crate) fn failed_cast(m: &Machine, objectref: Ref, t: ClassId) -> String {
    let (s, t) = (m.class(m.heap.class_of(objectref)), m.class(t));
    format!("class {} cannot be cast to class {} {}", s.java_name(), t.java_name(), m.describe_places(s, t))
}

pub(crate) fn out_of_bounds(index: i32, length: usize) -> String {
    format!("Index {index} out of bounds for length {length}")
}
