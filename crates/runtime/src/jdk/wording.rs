//! The messages of the exceptions that the machine raises. No standard prescribes any. They follow HotSpot's, since
//! people and a few programs read them.

use crate::model::classfile::{AccessFlags, mutf8};
use crate::model::machine::words::Bits;
use crate::model::machine::*;
use crate::model::verify::supertypes::Objection;

/// The message for `reason`, if it has one.
pub(super) fn word(m: &Machine, reason: &Reason) -> Option<String> {
    use Reason::*;
    let name = |class: &ClassId| m.class(*class).java_name();
    Some(match reason {
        Operand(check) => return failed_check(m, *check),
        NotFound { name, .. } | NotReturned { name } | Circular { name } => mutf8::to_string(name),
        BoundToOtherClass { loader, bound } => bound_to_other_class(m, *loader, *bound),
        LoadersDisagree { a, b, name: disputed } => {
            let (loaders, disputed) = (format!("the loaders of {} and {}", name(a), name(b)), dotted(disputed));
            format!("loader constraint violation: {loaders} have different Class objects for the type {disputed}")
        }
        DefinedTwice { loader, name } => {
            format!("loader {} attempted duplicate class definition for {}.", describe_loader(m, *loader), dotted(name))
        }
        Malformed { name, error } => {
            format!("{} in class file {}", error.message, name.as_deref().map_or("<Unknown>".into(), mutf8::to_string))
        }
        WrongName { expected, found } => {
            format!("{} (wrong name: {})", mutf8::to_string(expected), mutf8::to_string(found))
        }
        UnfitSupertype { class, supertype, objection } => unfit_supertype(&class.name, &name(supertype), *objection),
        OverridesFinal { class, method, .. } => {
            let ((method, descriptor), owner) = (m.signature(*method), name(&m.method(*method).class));
            format!("class {} overrides final method {owner}.{method}{descriptor}", class.name)
        }
        Unverifiable { finding, .. } => finding.to_string(),
        FailedBefore { message } => message.clone(),
        NoSuchField { name, .. } if m.choices.major_version < 65 => mutf8::to_string(name),
        NoSuchField { class, name: field, descriptor } => {
            let field = format!("{} {}", type_name(descriptor), mutf8::to_string(field));
            format!("Class {} does not have member field '{field}'", name(class))
        }
        NoSuchMethod { class, name: method, descriptor } => method_name(Some(&name(class)), method, descriptor),
        ClassExpected(interface) => format!("Found interface {}, but class was expected", name(interface)),
        InterfaceExpected(class) => format!("Found class {}, but interface was expected", name(class)),
        UnfitHandle { name, kind, .. } => {
            format!("{} cannot have a method handle of kind {kind}", mutf8::to_string(name))
        }
        InaccessibleClass { d, class, barrier } => inaccessible_class(m, d, m.class(*class), *barrier),
        InaccessibleField { d, field } => {
            inaccessible_member(m, *d, field.class, field.flags, &format!("field {}", field_name(m, *field)))
        }
        InaccessibleMethod { d, method } => {
            let Method { class, flags, .. } = *m.method(*method);
            inaccessible_member(m, *d, class, flags, &format!("method {}", m.describe_method(*method)))
        }
        OtherKindOfField(field) => {
            format!("Expected {} field {}", staticness(!field.flags.is_static()), field_name(m, *field))
        }
        FinalFieldWritten { field, method, .. } => {
            let (kind, name) = (staticness(field.flags.is_static()), field_name(m, *field));
            format!("Update to {kind} final field {name} attempted from {}", m.describe_method(*method))
        }
        StaticMethodExpected(method) => format!("Expected static method {}", m.describe_method(*method)),
        InstanceMethodExpected(method) => format!("Expecting non-static method {}", m.describe_method(*method)),
        NotInstantiable(class) | NotCloneable(class) => name(class),
        NoImplementation { class, method } => no_implementation(m, *class, *method),
        ConflictingDefaults(methods) => {
            let name = |&it: &MethodId| format!("{}.{}", m.class(m.method(it).class).name(), m.signature(it).0);
            format!("Conflicting default methods: {}", methods.iter().map(name).collect::<Vec<_>>().join(" "))
        }
        SelectedNotPublic(method) => m.describe_method(*method),
        NoTarget => "a method handle has no target".into(),
        Erroneous(class) => format!("Could not initialize class {}", name(class)),
        EarlierFailure(class) => earlier_failure(m, *class)?,
        NotOwner => "current thread is not owner".into(),
        Interrupted { asleep: true } => "sleep interrupted".into(),
        HeapFull => "Java heap space".into(),
        ArrayTooLong => "Requested array size exceeds VM limit".into(),
        InitializerFailed(_) | UnbalancedMonitors | Interrupted { asleep: false } | StackFull => return None,
    })
}

fn failed_check(m: &Machine, check: Check<Bits>) -> Option<String> {
    let name = |class| m.class(class).java_name();
    Some(match check {
        Check::Null => return None,
        Check::DivisionByZero => "/ by zero".into(),
        Check::OutOfBounds { index, length } => {
            format!("Index {} out of bounds for length {}", index.get(), length.get())
        }
        Check::NegativeSize(count) => count.get().to_string(),
        Check::NotStorable(class) => name(class.get()),
        Check::FailedCast(s, t) => {
            let places = describe_places(m, &whereabouts(m, s.get()), &whereabouts(m, t));
            format!("class {} cannot be cast to class {} {places}", name(s.get()), name(t))
        }
        Check::NotImplemented(class, interface) => {
            format!("Class {} does not implement the requested interface {}", name(class.get()), name(interface))
        }
        Check::ForeignReceiver(class, interface) => {
            let (class, interface) = (name(class.get()), name(interface));
            format!("Receiver class {class} must be the current class or a subtype of interface {interface}")
        }
    })
}

/// `loader` as messages write it.
pub fn describe_loader(m: &Machine, loader: LoaderId) -> String {
    match m.global(m.loader(loader).object) {
        Ref::NULL => "'bootstrap'".into(),
        object => m.string(m.get(object, "nameAndId")),
    }
}

fn whereabouts(m: &Machine, class: ClassId) -> Whereabouts {
    Whereabouts::from(&**m.class(class))
}

/// The modules and loaders of two classes.
fn describe_places(m: &Machine, a: &Whereabouts, b: &Whereabouts) -> String {
    let place = |it: &Whereabouts| format!("{} of loader {}", module_of(m, it), describe_loader(m, it.loader));
    if a.module == b.module {
        format!("({} and {} are in {})", a.name, b.name, place(a))
    } else {
        format!("({} is in {}; {} is in {})", a.name, place(a), b.name, place(b))
    }
}

fn module_of(m: &Machine, class: &Whereabouts) -> String {
    let name = m.module(class.module).name.as_ref();
    name.map_or("unnamed module".into(), |name| format!("module {}", mutf8::to_string(name)))
}

fn field_name(m: &Machine, field: Field) -> String {
    format!("{}.{}", m.class(field.class).java_name(), m.field_signature(field).0)
}

fn staticness(is_static: bool) -> &'static str {
    if is_static { "static" } else { "non-static" }
}

fn unfit_supertype(c: &str, supertype: &str, objection: Objection) -> String {
    match objection {
        Objection::Interface => format!("class {c} has interface {supertype} as super class"),
        Objection::NotInterface => format!("class {c} can not implement {supertype}, because it is not an interface"),
        _ => format!("class {c} {objection} {supertype}"),
    }
}

fn bound_to_other_class(m: &Machine, loader: LoaderId, bound: ClassId) -> String {
    let (loader, name) = (describe_loader(m, loader), m.class(bound).java_name());
    let other = describe_loader(m, m.class(bound).loader);
    let clash = format!("A different class with the same name was previously loaded by {other}.");
    format!("loader constraint violation: loader {loader} wants to load class {name}. {clash}")
}

fn inaccessible_class(m: &Machine, d: &Whereabouts, class: &Class, barrier: Barrier) -> String {
    let c = &Whereabouts::from(class);
    let (ours, theirs) = (module_of(m, d), module_of(m, c));
    let reason = match barrier {
        Barrier::NotPublic => {
            return format!("failed to access class {} from class {} {}", c.name, d.name, describe_places(m, c, d));
        }
        Barrier::NotRead => format!("{ours} does not read {theirs}"),
        Barrier::NotExported => format!("{theirs} does not export {} to {ours}", dotted(package_of(&class.name))),
    };
    format!("class {} (in {ours}) cannot access class {} (in {theirs}) because {reason}", d.name, c.name)
}

fn inaccessible_member(m: &Machine, d: ClassId, c: ClassId, flags: AccessFlags, member: &str) -> String {
    let modifier = match flags {
        _ if flags.is_private() => "private ",
        _ if flags.is_protected() => "protected ",
        _ => "",
    };
    let claims: Vec<String> = [d, c].into_iter().filter_map(|class| failed_claim_to_nest(m, class)).collect();
    let why = if flags.is_private() && !claims.is_empty() { format!(", ({})", claims.join(", ")) } else { "".into() };
    let (d, c) = (whereabouts(m, d), whereabouts(m, c));
    format!("class {} tried to access {modifier}{member} {}{why}", d.name, describe_places(m, &d, &c))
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
            let [member, host] = [member, host]
                .map(|each| format!("{} (loader: {})", each.java_name(), describe_loader(m, each.loader)));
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
    let detail: Ref = m.part(exception, Part::Message);
    let detail = if detail.is_null() { String::new() } else { format!(": {}", m.string(detail)) };
    m.class(m.heap.class_of(exception)).java_name() + &detail
}

fn no_implementation(m: &Machine, c: ClassId, method: MethodId) -> String {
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

/// What the initializer of `class` threw, and in which thread.
fn earlier_failure(m: &Machine, class: ClassId) -> Option<String> {
    let Status::Erroneous(exception, thread) = m.status(class) else { return None };
    Some(format!("Exception {} [in thread \"{}\"]", thrown(m, m.global(exception)), m.string(m.global(thread))))
}
