//! Resolving method types, method handles, dynamically-computed constants and call sites.
//!
//! The machine resolves the parts in the standard's order. The class library then makes the `java.lang.invoke` object,
//! checks the other constraints on it, and invokes the bootstrap method. Each of these tasks has three stages: it
//! obtains a type, which it keeps; it calls the library; it records the result.
//!
//! JVMS §5.4.3.5, JVMS §5.4.3.6

use super::references::constant_value;
use super::{callee, initialize, is_lasting, link, load, load_type, resolve, resolve_class_entry, resolve_type};
use crate::classfile::{Constant, descriptor};
use crate::machine::*;
use bstr::BStr;

/// The kinds of method handle that have rules of their own.
const REF_GET_FIELD: u8 = 1;
const REF_GET_STATIC: u8 = 2;
const REF_PUT_FIELD: u8 = 3;
const REF_PUT_STATIC: u8 = 4;
const REF_INVOKE_VIRTUAL: u8 = 5;
const REF_INVOKE_STATIC: u8 = 6;
const REF_INVOKE_SPECIAL: u8 = 7;
const REF_NEW_INVOKE_SPECIAL: u8 = 8;

/// The loadable constant at `index` in `d`'s run-time constant pool.
///
/// JVMS §5.1, JVMS §5.4.3
pub fn resolve_constant(m: &mut Machine, d: ClassId, index: u16) -> Attempt<Value> {
    let link = resolve(m, d, index)?;
    constant_value(m, link).map_or_else(|| stuck(format!("constant #{index} must be loadable")), Ok)
}

/// The first stage: the `Class` object for a field descriptor, or the `MethodType` for a method descriptor. Each class
/// that the descriptor mentions is resolved, in order.
///
/// JVMS §5.4.3.5
fn obtain_type(m: &mut Machine, d: ClassId, descriptor: &BStr) -> Attempt<Ref> {
    if m.task().stage != Stage::Begun {
        return Ok(m.kept(0));
    }
    let mirror_of = |m: &mut Machine, descriptor: &BStr| resolve_type(m, d, descriptor).map(|class| m.mirror(class));
    if descriptor.starts_with(b"(") {
        let parameters =
            descriptor::parameters(descriptor).map(|each| mirror_of(m, each)).collect::<Attempt<Vec<Ref>>>()?;
        let result = mirror_of(m, descriptor::return_type(descriptor))?;
        let parameters = m.new_array_of(m.heap.class_of(result), &parameters);
        return ask(Upcall::MethodType, [result.into(), parameters.into()]);
    }
    resolve_type(m, d, descriptor).map(|class| keep_type(m, class))
}

fn keep_type(m: &mut Machine, class: ClassId) -> Ref {
    let mirror = m.mirror(class);
    m.keep(mirror);
    m.task().stage = Stage::Typed;
    mirror
}

/// The first stage for a method handle. Unless the machine is strict, a field's type need not be accessible.
///
/// JVMS §5.4.3.5
fn obtain_member_type(m: &mut Machine, d: ClassId, descriptor: &BStr) -> Attempt<Ref> {
    if m.task().stage == Stage::Begun
        && !descriptor.starts_with(b"(")
        && m.choices.waives("handle-field-type-inaccessible")
    {
        return load_type(m, m.class(d).loader, descriptor).map(|class| keep_type(m, class));
    }
    obtain_type(m, d, descriptor)
}

fn ask<T>(upcall: Upcall, arguments: impl Into<Vec<Value>>) -> Attempt<T> {
    Abrupt::Ask(Request::Library(upcall, arguments.into())).into()
}

/// Resolves a method type to an instance of `MethodType`.
///
/// JVMS §5.4.3.5
pub fn resolve_method_type(m: &mut Machine, d: ClassId, descriptor: &BStr) -> Attempt<Link> {
    let method_type = obtain_type(m, d, descriptor)?;
    Ok(Link::Object(m.hold_for(d, method_type)))
}

/// Resolves a method handle: first the field or method, as an instruction of that `kind` would, then the constraints on
/// it, then its type. The member's class is linked, so that an error in that is not taken for a lack of access.
///
/// JVMS §5.4.3.5
pub fn resolve_method_handle(m: &mut Machine, d: ClassId, kind: u8, reference: u16) -> Attempt<Link> {
    let file = m.file(d).clone();
    let Some(member) = file.member_ref(reference) else { return stuck("a method handle must refer to a member") };
    let (resolved, c) = (resolve(m, d, reference)?, resolve_class_entry(m, d, member.class_index)?);
    let suits = suits_kind(m, resolved, kind);
    if !suits || !may_name(m, d, c, resolved, kind) {
        let (name, names_supertype) = (Name::from(&**member.name), suits && kind <= REF_INVOKE_VIRTUAL);
        return m.raise(Fault::IllegalAccessError, Reason::UnfitHandle { name, kind, names_supertype });
    }
    let member_type = obtain_member_type(m, d, member.descriptor)?;
    if m.task().stage == Stage::Typed {
        link(m, c)?;
        let (d, kind, c, name) = (m.mirror(d), i32::from(kind), m.mirror(c), m.interned(member.name));
        return ask(Upcall::MethodHandle, [d.into(), kind.into(), c.into(), name.into(), member_type.into()]);
    }
    Ok(Link::Object(m.hold_for(d, m.kept(1))))
}

/// Three kinds are for static members and the others are not. A constructor is not inherited.
///
/// JVMS §5.4.3.5
fn suits_kind(m: &Machine, member: Link, kind: u8) -> bool {
    let wants_static = matches!(kind, REF_GET_STATIC | REF_PUT_STATIC | REF_INVOKE_STATIC);
    match member {
        Link::Field(field) => field.flags.is_static() == wants_static,
        Link::Method(callee) if callee.role == Role::InstanceInitialization => {
            m.method(callee.method).class == callee.named
        }
        Link::Method(callee) => callee.is_static == wants_static,
        _ => false,
    }
}

/// Whether a handle in `d` may reach `member` through `c`: what verification would demand of the instruction. The class
/// library lets a superclass stand for `d` with a protected member, and narrows the receiver. So do we unless strict.
///
/// JVMS §5.4.3.5
fn may_name(m: &Machine, d: ClassId, c: ClassId, member: Link, kind: u8) -> bool {
    let is_protected = match member {
        Link::Field(field) => field.flags.is_protected(),
        Link::Method(callee) => m.method(callee.method).flags.is_protected() && m.class(c).component.is_none(),
        _ => false,
    };
    let is_guarded = is_protected && !m.class(c).is_in_package_of(m.class(d));
    match kind {
        REF_GET_FIELD | REF_PUT_FIELD | REF_INVOKE_VIRTUAL => {
            !is_guarded || m.is_subtype(c, d) || m.choices.waives("handle-names-supertype")
        }
        REF_INVOKE_SPECIAL => m.ancestry(d).any(|above| above == c) || m.class(d).interfaces.contains(&c),
        REF_NEW_INVOKE_SPECIAL => !is_guarded,
        _ => true,
    }
}

/// A reference to a signature polymorphic method has a descriptor of its own. That is resolved as a method type, and
/// the class library supplies an invoker that checks or adapts the handle to it. Any other reference stays as it is.
///
/// JVMS §5.4.3.3, JVMS §2.9.3
pub fn bind_signature(
    m: &mut Machine,
    d: ClassId,
    resolved: Callee,
    name: &BStr,
    descriptor: &BStr,
) -> Attempt<Callee> {
    if resolved.role != Role::SignaturePolymorphic || m.method(resolved.method).linker.is_some() {
        return Ok(resolved);
    }
    let method_type = obtain_type(m, d, descriptor)?;
    if m.task().stage == Stage::Typed {
        let (d, c, name) = (m.mirror(d), m.mirror(m.method(resolved.method).class), m.interned(name));
        let arguments = [
            d.into(),
            i32::from(REF_INVOKE_VIRTUAL).into(),
            c.into(),
            name.into(),
            method_type.into(),
            appendix_box(m),
        ];
        return ask(Upcall::PolymorphicCall, arguments);
    }
    Ok(with_invoker(m, d, resolved))
}

/// An array in which the class library leaves a last argument for the invoker that it returns.
fn appendix_box(m: &mut Machine) -> Value {
    let array = m.new_array(ClassId::OBJECT, 1);
    m.keep(array);
    array.into()
}

/// `callee` with the invoker and the appendix that the class library has supplied for `d`.
fn with_invoker(m: &mut Machine, d: ClassId, callee: Callee) -> Callee {
    let (appendix, method): (Ref, _) = (m.heap.component(m.kept(1), 0), MethodId(m.heap.peer(m.kept(2))));
    m.retain(m.holder_of(d), m.method(method).class);
    Callee { method, appendix: if appendix.is_null() { Global::NULL } else { m.hold_for(d, appendix) }, ..callee }
}

/// Resolves the bootstrap method handle, then the type, then each static argument in order. A constant that is among
/// its own arguments overflows the stack. Yields the current class, the handle, the name, the type and the arguments.
///
/// JVMS §5.4.3.6
fn bootstrap_arguments(m: &mut Machine, d: ClassId, bootstrap: u16, member: u16) -> Attempt<Vec<Value>> {
    let file = m.file(d).clone();
    let Some(bootstrap) = file.bootstrap_method(bootstrap) else { return stuck("the bootstrap method must exist") };
    let (name, descriptor) = file.name_and_type(member);
    let handle = resolve_constant(m, d, bootstrap.method_ref)?;
    let constant_type = obtain_type(m, d, descriptor)?;
    bootstrap.arguments.iter().try_for_each(|&index| resolve(m, d, index).map(drop))?;
    let arguments =
        bootstrap.arguments.iter().map(|&index| static_argument(m, d, index)).collect::<Attempt<Vec<Ref>>>()?;
    let arguments = if arguments.is_empty() { Ref::NULL } else { m.new_array_of(ClassId::OBJECT, &arguments) };
    Ok(vec![m.mirror(d).into(), handle, m.interned(name).into(), constant_type.into(), arguments.into()])
}

/// A static argument as a reference. A number is boxed.
///
/// JVMS §5.4.3.6
fn static_argument(m: &mut Machine, d: ClassId, index: u16) -> Attempt<Ref> {
    let (value, file) = (resolve_constant(m, d, index)?, m.file(d));
    let kind = match (value, file.constant(index)) {
        (Value::Reference(object), _) => return Ok(object),
        (_, Constant::Dynamic(_, member)) => Kind::of(file.name_and_type(member).1),
        (Value::Long(_), _) => Kind::Long,
        (Value::Float(_), _) => Kind::Float,
        (Value::Double(_), _) => Kind::Double,
        _ => Kind::Int,
    };
    new_box(m, kind, value)
}

/// A new instance of the class that boxes `kind`.
///
/// JLS §5.1.7
pub fn new_box(m: &mut Machine, kind: Kind, value: Value) -> Attempt<Ref> {
    let class = load(m, LoaderId::BOOT, box_class(kind).as_bytes())?;
    initialize(m, class)?;
    let object = m.new_instance(class);
    m.set_part(object, Part::Boxed, value);
    Ok(object)
}

/// The value in a box.
///
/// JLS §5.1.8
pub fn unbox(m: &Machine, object: Ref) -> Value {
    if object.is_null() { Value::None } else { m.library().get(m, object, Part::Boxed) }
}

/// Resolves a dynamically-computed constant to what its bootstrap method returns, converted to its type.
///
/// JVMS §5.4.3.6
pub fn resolve_dynamic_constant(m: &mut Machine, d: ClassId, bootstrap: u16, member: u16) -> Attempt<Link> {
    if m.task().stage != Stage::Returned {
        let arguments = bootstrap_arguments(m, d, bootstrap, member)?;
        return ask(Upcall::Constant, arguments);
    }
    let (result, is_primitive) = (m.kept(1), m.mirrored(m.kept(0)).kind() != Kind::Reference);
    Ok(match if is_primitive { unbox(m, result) } else { result.into() } {
        Value::Int(value) => Link::Int(value),
        Value::Long(value) => Link::Long(value),
        Value::Float(value) => Link::Float(value.to_bits()),
        Value::Double(value) => Link::Double(value.to_bits()),
        _ => Link::Object(m.hold_for(d, result)),
    })
}

/// Resolves a call site for one `invokedynamic` instruction. Others that share its entry run the bootstrap method
/// again. Of several threads at one instruction, the first to finish decides.
///
/// JVMS §5.4.3.6, JVMS §5.4.3
pub fn continue_resolving_call_site(m: &mut Machine, site: CallSite, index: u16) -> Attempt<()> {
    let d = m.method(site.0).class;
    let Constant::InvokeDynamic(bootstrap, member) = m.file(d).constant(index) else {
        return stuck("the operand must be the index of a call site");
    };
    if m.task().stage != Stage::Returned {
        let mut arguments = bootstrap_arguments(m, d, bootstrap, member)?;
        arguments.push(appendix_box(m));
        return ask(Upcall::CallSite, arguments);
    }
    let invoker = callee(m, MethodId(m.heap.peer(m.kept(2))), d, m.file(d).name_and_type(member).1);
    let link = Link::Method(with_invoker(m, d, invoker));
    m.method_area.call_sites.entry(site).or_insert(link);
    m.end_task();
    Ok(())
}

/// Remembers the error with which the resolution of a call site has failed, unless another thread has been quicker.
///
/// JVMS §5.4.3
pub fn call_site_failed(m: &mut Machine, site: CallSite, exception: Ref) -> Attempt<()> {
    if is_lasting(m, exception, true) {
        if m.method_area.call_sites.contains_key(&site) {
            return Ok(());
        }
        let link = Link::Failed(m.hold_for(m.method(site.0).class, exception));
        m.method_area.call_sites.insert(site, link);
    }
    Abrupt::Throw(exception).into()
}
