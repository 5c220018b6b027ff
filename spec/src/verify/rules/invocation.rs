//! Method invocation.

use super::Flow;
use super::objects::member;
use crate::classfile::{Constant, MemberRef, descriptor, show_name};
use crate::verify::finding::Verified;
use crate::verify::frame::{Origin, Slot};
use crate::verify::method::{Strategy, Verifier};
use crate::verify::types::Type;
use bstr::BStr;

/// Takes the arguments and an instance of the class that the operand names, which passes the protected check.
///
/// JVMS §4.10.1.9
pub fn invokevirtual(v: &mut Verifier, index: u16) -> Verified {
    let method = member(v, index)?;
    let result = pop_arguments(v, method.descriptor)?;
    let class = v.class_constant(method.class_index);
    let objectref = v.pop(class)?;
    v.passes_protected_check(method, objectref)?;
    push_result(v, result)
}

/// Takes the arguments and a receiver. Any class is assignable to an interface, so that the receiver implements this
/// one is not known until run time.
///
/// JVMS §4.10.1.9
pub fn invokeinterface(v: &mut Verifier, index: u16) -> Verified {
    let method = member(v, index)?;
    let result = pop_arguments(v, method.descriptor)?;
    let interface = v.class_constant(method.class_index);
    v.pop(interface)?;
    push_result(v, result)
}

/// Takes the arguments that the descriptor lists, and gives its result.
///
/// JVMS §4.10.1.9
pub fn invokestatic(v: &mut Verifier, index: u16) -> Verified {
    let result = pop_arguments(v, member(v, index)?.descriptor)?;
    push_result(v, result)
}

/// Takes the arguments that the call site's descriptor lists, and gives its result. The bootstrap method plays no part.
///
/// JVMS §4.10.1.9
pub fn invokedynamic(v: &mut Verifier, index: u16) -> Verified {
    let call_site = if let Constant::InvokeDynamic(_, call_site) = v.class.constant(index) { call_site } else { 0 };
    let result = pop_arguments(v, v.class.name_and_type(call_site).1)?;
    push_result(v, result)
}

/// Calls a constructor, or else a method from at or above the current class on an object at or below it.
///
/// JVMS §4.9.2, JVMS §4.10.1.9
pub fn invokespecial(v: &mut Verifier, index: u16) -> Verified<Flow> {
    let method = member(v, index)?;
    if method.name == "<init>" {
        return initialize(v, method).map(|()| Flow::Initialized);
    }
    names_a_supertype(v, method)?;
    let result = pop_arguments(v, method.descriptor)?;
    v.pop(v.classes.this)?;
    push_result(v, result).map(|()| Flow::Next)
}

/// The class that `invokespecial` names is the current one, a superclass, or a direct superinterface.
///
/// JVMS §4.9.2, JVMS §4.10.1.9
fn names_a_supertype(v: &mut Verifier, method: MemberRef) -> Verified {
    let (class, named) = (v.class, method.class);
    if v.class_constant(method.class_index) == v.classes.this || Some(named) == class.super_name() {
        return Ok(());
    }
    if class.interfaces.iter().any(|&interface| class.class_name(interface) == named) {
        let otherwise = "it names an interface in a class that is verified by inference";
        return v.hotspot_requires(v.strategy == Strategy::Checking, "4.9.2", otherwise);
    }
    let is_superclass = v.classes.assuming(true, |classes| Ok(!classes.superclasses_from(named)?.is_empty()))?;
    let otherwise = format!("{} is not the current class, a superclass or a direct superinterface", show_name(named));
    v.require(is_superclass, "4.9.2", otherwise)
        .map_err(|stop| stop.remarked("verify-invokespecial-class").with(|it| it.named = Some(named.to_string())))
}

/// A new object is initialized by a constructor of its own class, and `this` by one of its class or direct superclass.
/// Every copy of the reference then has the class type.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.4
fn initialize<'a>(v: &mut Verifier<'a>, constructor: MemberRef<'a>) -> Verified {
    let result = pop_arguments(v, constructor.descriptor)?;
    v.require(result == "V", "4.10.1.9", "<init> must be void")?;
    let object = v.pop_if("an uninitialized object", |_, ty| ty.is_uninitialized())?;
    let (class, superclass) = match object.ty {
        Type::Uninitialized(pc) => (v.class_made_at(pc).unwrap_or(0), None),
        _ => (v.class.this_class, v.class.super_name()),
    };
    let (class, named) = (v.class_constant(class), v.class_constant(constructor.class_index));
    if named != class && Some(constructor.class) != superclass {
        let (named, class) = (v.classes.names.show(named), v.classes.names.show(class));
        let message = format_args!("a constructor of {named} cannot initialize a {class}");
        return Err(v.blame(v.reject("4.9.2", &message), object));
    }
    let initialized = Slot::new(class, Origin::Instruction(v.pc));
    if object.ty == Type::UninitializedThis {
        v.frame.this_uninit = false;
    } else {
        v.passes_protected_check(constructor, Slot { ty: initialized.ty, ..object })?;
    }
    v.substitute(object.ty, initialized)
}

/// Pops a value for each parameter, last first, and returns the descriptor of the result.
fn pop_arguments<'a>(v: &mut Verifier<'a>, method: &'a BStr) -> Verified<&'a BStr> {
    v.parameters.clear();
    let mut result_start = "()".len();
    for parameter in descriptor::parameters(method) {
        v.parameters.push(v.classes.names.of_descriptor(parameter));
        result_start += parameter.len();
    }
    while let Some(parameter) = v.parameters.pop() {
        v.pop(parameter)?;
    }
    Ok(BStr::new(method.get(result_start..).unwrap_or_default()))
}

fn push_result<'a>(v: &mut Verifier<'a>, result: &'a BStr) -> Verified {
    if result == "V" {
        return Ok(());
    }
    let ty = v.classes.names.of_descriptor(result);
    v.push(ty)
}
