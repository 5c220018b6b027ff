//! `MethodHandleNatives`: resolving a `MemberName`, which is how method handles name their members.
//!
//! The peer of a resolved `MemberName` is its method, or its field's place in the class file.

use super::members::{FIELD_MODIFIERS, METHOD_MODIFIERS, field_of, is_trusted_final, method_of};
use crate::jdk::natives::misc::offset_of;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::stack::{is_annotated, is_hidden};
use crate::model::linking::*;
use crate::model::machine::{Fault::*, *};

/// The bits of `MemberName.flags` above the modifiers.
const IS_METHOD: i32 = 0x1_0000;
const IS_CONSTRUCTOR: i32 = 0x2_0000;
const IS_FIELD: i32 = 0x4_0000;
const CALLER_SENSITIVE: i32 = 0x10_0000;
const TRUSTED_FINAL: i32 = 0x20_0000;
const HIDDEN_MEMBER: i32 = 0x40_0000;
const KIND_SHIFT: i32 = 24;

/// The kinds of reference (JVMS §5.4.3.5).
const GET_FIELD: i32 = 1;
const PUT_FIELD: i32 = 3;
const INVOKE_VIRTUAL: i32 = 5;
const INVOKE_STATIC: i32 = 6;
const INVOKE_SPECIAL: i32 = 7;
const NEW_INVOKE_SPECIAL: i32 = 8;
const INVOKE_INTERFACE: i32 = 9;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/invoke/MethodHandleNatives")
        .ignore("registerNatives clearCallSiteContext")
        .constant("getNamedCon", 0)
        .add("init", init)
        .add("expand", expand)
        .add("resolve", resolve_member)
        .add("objectFieldOffset staticFieldOffset", |c: &mut Call, NonNull(member)| {
            Ok(offset_of(field_named_by(c, member)))
        })
        .add("staticFieldBase", |c: &mut Call, NonNull(member)| Ok(field_named_by(c, member).class))
        .add("getMemberVMInfo", member_info)
        .add("setCallSiteTargetNormal setCallSiteTargetVolatile", |c: &mut Call, NonNull(site), target: Ref| {
            c.set(site, "target", target);
            Ok(())
        });
}

fn field_named_by(c: &Call, member: Ref) -> Field {
    c.class(c.mirrored(c.get(member, "clazz"))).fields[c.heap.peer(member) as usize]
}

fn bind(c: &mut Call, member: Ref, class: ClassId, flags: i32, peer: u32) {
    let class = c.mirror(class);
    c.set(member, "clazz", class);
    c.set(member, "flags", flags);
    c.heap.set_peer(member, peer);
}

fn bind_field(c: &mut Call, member: Ref, field: Field, is_setter: bool) {
    let kind = if is_setter { PUT_FIELD } else { GET_FIELD } + i32::from(field.flags.is_static());
    let trust = if is_trusted_final(c, field) { TRUSTED_FINAL } else { 0 };
    bind(
        c,
        member,
        field.class,
        i32::from(field.flags.0 & FIELD_MODIFIERS) | IS_FIELD | trust | kind << KIND_SHIFT,
        field.index.into(),
    );
}

/// Binds `member` to `method`, which was looked up in `named`. A call that needs no selection is marked as special.
pub(in crate::jdk::natives) fn bind_method(
    c: &mut Call,
    member: Ref,
    method: MethodId,
    named: ClassId,
    dispatches: bool,
) {
    let Method { class, flags, role, .. } = *c.method(method);
    let is_exact = !dispatches || flags.is_private() || flags.is_final() || c.class(class).flags.is_final();
    let (holder, kind) = match c.class(class).is_interface() {
        _ if flags.is_static() => (class, INVOKE_STATIC),
        _ if is_exact || role == Role::InstanceInitialization => (class, INVOKE_SPECIAL),
        true if c.class(named).is_interface() => (class, INVOKE_INTERFACE),
        true => (named, INVOKE_VIRTUAL),
        false => (class, INVOKE_VIRTUAL),
    };
    bind(c, member, holder, method_flags(c, method) & !HIDDEN_MEMBER | kind << KIND_SHIFT, method.0);
}

/// The flags that say what `method` is, however it is invoked.
pub(in crate::jdk::natives) fn method_flags(m: &Machine, method: MethodId) -> i32 {
    let role = m.method(method).role;
    let sort = if role == Role::InstanceInitialization { IS_CONSTRUCTOR } else { IS_METHOD };
    let is_sensitive = is_annotated(m, method, "Ljdk/internal/reflect/CallerSensitive;");
    let variable_arity = if role == Role::SignaturePolymorphic { 0x80 } else { 0 };
    let modifiers = i32::from(m.declaration(method).1.access_flags.0 & METHOD_MODIFIERS & !variable_arity);
    modifiers | sort | (CALLER_SENSITIVE * i32::from(is_sensitive)) | (HIDDEN_MEMBER * i32::from(is_hidden(m, method)))
}

/// Binds `member` to what a `Field`, `Method` or `Constructor` reflects. The library names polymorphic methods itself.
fn init(c: &mut Call, NonNull(member): NonNull, NonNull(reflected): NonNull) -> Attempt<()> {
    if c.is_a(reflected, "java/lang/reflect/Field") {
        let field = field_of(c, reflected);
        bind_field(c, member, field, false);
        return Ok(());
    }
    let method = method_of(c, reflected);
    let Method { class, role, .. } = *c.method(method);
    if role != Role::SignaturePolymorphic {
        bind_method(c, member, method, class, true);
    }
    Ok(())
}

fn expand(c: &mut Call, NonNull(member): NonNull) -> Attempt<()> {
    let method = MethodId(c.heap.peer(member));
    if c.get::<i32>(member, "flags") & IS_FIELD == 0 && method.is_declared() {
        spell_out(c, member, method);
    }
    Ok(())
}

/// Gives an object that stands for `method` the `name` and `type` that it lacks.
pub(in crate::jdk::natives) fn spell_out(c: &mut Call, member: Ref, method: MethodId) {
    let (name, descriptor) = c.signature(method);
    for (field, text) in [("name", name.to_owned()), ("type", descriptor.to_owned())] {
        if c.get::<Ref>(member, field).is_null() {
            let text = c.interned(&text);
            c.set(member, field, text);
        }
    }
}

/// What the library's own assertions ask about a member: an index that is negative for a call without selection, and
/// the member or a field's class.
fn member_info(c: &mut Call, NonNull(member): NonNull) -> Attempt<Ref> {
    let flags: i32 = c.get(member, "flags");
    let (index, target) = match flags >> KIND_SHIFT & 15 {
        INVOKE_VIRTUAL | INVOKE_INTERFACE => (c.heap.peer(member).into(), member),
        INVOKE_STATIC | INVOKE_SPECIAL | NEW_INVOKE_SPECIAL => (-1, member),
        _ => (offset_of(field_named_by(c, member)), c.get(member, "clazz")),
    };
    let index = new_box(c, Kind::Long, Value::Long(index))?;
    Ok(c.new_array_of(ClassId::OBJECT, &[index, target]))
}

/// The descriptor for a `MethodType`, a `Class`, or a `String` that is one already.
fn descriptor_for(c: &Call, member_type: Ref) -> Vec<u8> {
    let of = |mirror: Ref| {
        let class = c.mirrored(mirror);
        c.descriptor_of(class)
    };
    if c.is_a(member_type, "java/lang/Class") {
        return of(member_type);
    }
    if c.is_a(member_type, "java/lang/String") {
        return c.mutf8(member_type);
    }
    let parameters = c.heap.components(c.get(member_type, "ptypes")).flat_map(of);
    [b'('].into_iter().chain(parameters).chain([b')']).chain(of(c.get(member_type, "rtype"))).collect()
}

/// Resolves `member` as a reference from `caller` would be. Without a caller there is no access control.
/// A speculative attempt gives `null` in place of an error.
fn resolve_member(c: &mut Call, NonNull(member): NonNull, caller: Ref, _mode: i32, speculative: bool) -> Attempt<Ref> {
    let caller = (!caller.is_null()).then(|| c.mirrored(caller));
    match try_to_resolve(c, member, caller) {
        Err(abrupt) if speculative && matches!(*abrupt, Abrupt::Raise(_)) => Ok(Ref::NULL),
        outcome => outcome.map(|()| member),
    }
}

fn try_to_resolve(c: &mut Call, member: Ref, caller: Option<ClassId>) -> Attempt<()> {
    let (flags, named): (i32, _) = (c.get(member, "flags"), c.mirrored(c.get(member, "clazz")));
    let (name, descriptor) = (c.mutf8(c.get(member, "name")), descriptor_for(c, c.get(member, "type")));
    let (name, descriptor, kind) = (bstr::BStr::new(&name), bstr::BStr::new(&descriptor), flags >> KIND_SHIFT & 15);
    link(c, named)?;
    if flags & IS_FIELD != 0 {
        let declaring = lookup_field(c, named, name, descriptor).map_or(named, |field| field.class);
        let field = resolve_field(c, declaring, named, name, descriptor)?;
        impose_constraints(c, caller.unwrap_or(declaring), declaring, descriptor)?;
        bind_field(c, member, field, kind >= PUT_FIELD);
        return Ok(());
    }
    let of_interface =
        if kind == INVOKE_VIRTUAL { false } else { kind == INVOKE_INTERFACE || c.class(named).is_interface() };
    let declaring = || lookup_method(c, named, name, descriptor).map_or(named, |method| c.method(method).class);
    let d = caller.unwrap_or_else(declaring);
    let method = (if of_interface { resolve_interface_method } else { resolve_method })(c, d, named, name, descriptor)?;
    let Method { class, flags: modifiers, role, .. } = *c.method(method);
    let is_inherited_constructor = role == Role::InstanceInitialization && class != named;
    if is_inherited_constructor || (role == Role::SignaturePolymorphic && c.library().linker(name).is_none()) {
        return raise(NoSuchMethodError, method_name(Some(&c.class(named).java_name()), name, descriptor));
    }
    if modifiers.is_static() != (kind == INVOKE_STATIC) {
        let expected = if modifiers.is_static() { "instance not static" } else { "static" };
        return raise(
            IncompatibleClassChangeError,
            format!("Expected {expected} method {}", c.describe_method(method)),
        );
    }
    if kind == INVOKE_SPECIAL && modifiers.is_abstract() {
        return raise(AbstractMethodError, c.describe_method(method));
    }
    bind_method(c, member, method, named, kind == INVOKE_VIRTUAL || kind == INVOKE_INTERFACE);
    Ok(())
}
