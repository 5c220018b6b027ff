//! Reflective calls, and asking who has called.

use super::members::method_of;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::stack::{is_go_between, sites};
use crate::model::linking::{are_nestmates, initialize, new_box, select_for_object, unbox};
use crate::model::machine::{Fault::*, *};
use crate::model::step::CAUGHT;

pub(super) fn register(n: &mut Natives) {
    n.class("jdk/internal/reflect/NativeMethodAccessorImpl").add("invoke0", invoke);
    n.class("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor").add("invoke0", invoke);
    n.class("jdk/internal/reflect/NativeConstructorAccessorImpl").add("newInstance0", new_instance);
    n.class("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor").add("newInstance0", new_instance);
    n.class("jdk/internal/reflect/Reflection")
        .add("getCallerClass", caller_class)
        .add("getClassAccessFlags", |c: &mut Call, class: ClassId| Ok(i32::from(c.class(class).flags.0)))
        .add("areNestMates", |c: &mut Call, a: ClassId, b: ClassId| are_nestmates(c, a, b));
}

/// The class that called the method that asks.
fn caller_class(c: &mut Call) -> Attempt<Option<ClassId>> {
    let caller = sites(c, &c.thread).skip(2).find(|site| !is_go_between(c, site.method));
    Ok(caller.map(|site| c.method(site.method).class))
}

/// The kind of primitive value that `object` boxes.
pub(super) fn boxed_kind(m: &Machine, object: Ref) -> Option<Kind> {
    let name = m.class(m.heap.class_of(object)).name();
    Kind::ALL[1..Kind::Reference as usize].iter().copied().find(|&kind| name == box_class(kind))
}

/// `value`, of kind `from`, after an identity or widening primitive conversion.
///
/// JLS §5.1.2
pub(super) fn widen(value: Value, from: Kind, to: Kind) -> Option<Value> {
    use Kind::*;
    match (value, from, to) {
        _ if from == to => Some(value),
        (_, Boolean, _) => None,
        (Value::Int(_), Byte, Short) | (Value::Int(_), _, Int) => Some(value),
        (Value::Int(value), _, Long) => Some(Value::Long(value.into())),
        (Value::Int(value), _, Float) => Some(Value::Float(value as f32)),
        (Value::Int(value), _, Double) => Some(Value::Double(value.into())),
        (Value::Long(value), _, Float) => Some(Value::Float(value as f32)),
        (Value::Long(value), _, Double) => Some(Value::Double(value as f64)),
        (Value::Float(value), _, Double) => Some(Value::Double(value.into())),
        _ => None,
    }
}

/// `object` as a value of type `wanted`, unboxed and widened if that is primitive.
pub(super) fn convert(m: &mut Machine, object: Ref, wanted: ClassId) -> Option<Value> {
    match wanted.kind() {
        Kind::Reference => (object.is_null() || m.is_instance(object, wanted)).then_some(object.into()),
        kind => widen(unbox(m, object), boxed_kind(m, object)?, kind),
    }
}

fn arguments_for(c: &mut Call, executable: Ref, given: Ref) -> Attempt<Vec<Value>> {
    let wanted: Vec<ClassId> =
        c.heap.components(c.get(executable, "parameterTypes")).map(|mirror| c.mirrored(mirror)).collect();
    let given: Vec<Ref> = c.heap.components(given).collect();
    if given.len() != wanted.len() {
        let counts =
            if c.jdk.feature >= 21 { format!(": {} expected: {}", given.len(), wanted.len()) } else { String::new() };
        return raise(IllegalArgumentException, format!("wrong number of arguments{counts}"));
    }
    let each = |(object, wanted): (Ref, ClassId)| match convert(c, object, wanted) {
        Some(value) => Ok(value),
        None if object.is_null() => Exception::new(IllegalArgumentException).raise(),
        None => raise(IllegalArgumentException, "argument type mismatch"),
    };
    given.into_iter().zip(wanted).map(each).collect()
}

/// Calls `method`. Whatever it throws comes back to this frame.
fn call_catching(c: &mut Call, method: MethodId, arguments: Vec<Value>) -> Attempt<Ref> {
    c.set_catches(true);
    Abrupt::Call(method, arguments).into()
}

fn wrap_exception(c: &Call) -> Attempt<Ref> {
    Exception::new("java/lang/reflect/InvocationTargetException").because(Cause::Existing(c.kept(0))).raise()
}

fn invoke(c: &mut Call, NonNull(executable): NonNull, receiver: Ref, arguments: Ref) -> Attempt<Ref> {
    let resolved = method_of(c, executable);
    let Method { class, flags, returns, role, .. } = *c.method(resolved);
    match (c.stage(), c.thread.frames.top().get(Location::Operand(0))) {
        (0, _) => initialize(c, class)?,
        (CAUGHT.., _) => return wrap_exception(c),
        (_, Value::Reference(result)) => return Ok(result),
        (_, Value::None) => return Ok(Ref::NULL),
        (_, result) => return new_box(c, returns, result),
    }
    if flags.is_static() {
        let arguments = arguments_for(c, executable, arguments)?;
        return call_catching(c, resolved, arguments);
    }
    if receiver.is_null() {
        return Exception::new(NullPointerException).raise();
    }
    if !c.is_instance(receiver, class) {
        return raise(IllegalArgumentException, "object is not an instance of declaring class");
    }
    let arguments = [vec![receiver.into()], arguments_for(c, executable, arguments)?].concat();
    c.set_catches(true);
    if role == Role::SignaturePolymorphic {
        return raise("java/lang/UnsupportedOperationException", "cannot reflectively invoke MethodHandle");
    }
    let method = select_for_object(c, receiver, resolved)?;
    let selected = c.method(method).flags;
    if c.class(class).is_interface() && !selected.is_public() && !selected.is_private() {
        return raise(IllegalAccessError, c.describe_method(method));
    }
    if selected.is_abstract() {
        return c.raise(
            AbstractMethodError,
            Reason::NoImplementation { class: c.heap.class_of(receiver), method: resolved },
        );
    }
    call_catching(c, method, arguments)
}

fn new_instance(c: &mut Call, NonNull(executable): NonNull, arguments: Ref) -> Attempt<Ref> {
    let constructor = method_of(c, executable);
    match c.stage() {
        0 => {}
        CAUGHT.. => return wrap_exception(c),
        _ => return Ok(c.kept(0)),
    }
    let class = c.method(constructor).class;
    let object = allocate_instance(c, class)?;
    let arguments = [vec![object.into()], arguments_for(c, executable, arguments)?].concat();
    c.keep(object);
    call_catching(c, constructor, arguments)
}

/// An instance of `class` on which no constructor has run.
pub(in crate::jdk::natives) fn allocate_instance(c: &mut Call, class: ClassId) -> Attempt<Ref> {
    if c.class(class).flags.is_abstract() {
        return raise(InstantiationException, c.class(class).java_name());
    }
    if c.boot_class("java/lang/Class") == Some(class) {
        return raise("java/lang/IllegalAccessException", "java.lang.Class");
    }
    initialize(c, class)?;
    c.heap.reserve(c.class(class).instance_size())?;
    Ok(c.new_instance(class))
}
