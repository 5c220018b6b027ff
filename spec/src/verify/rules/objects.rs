//! Constants, fields, and the creation and testing of objects.

use crate::classfile::{Constant, MemberRef};
use crate::verify::finding::Verified;
use crate::verify::frame::{Origin, Slot};
use crate::verify::method::{Strategy, Verifier};
use crate::verify::types::{OBJECT, STRING, Type};

/// Pushes the type of the constant; that of a dynamically-computed one is in its descriptor.
///
/// JVMS §4.10.1.9
pub fn ldc(v: &mut Verifier, index: u16) -> Verified {
    let names = &mut v.classes.names;
    let ty = match v.class.constant(index) {
        Constant::Integer(_) => Type::Int,
        Constant::Float(_) => Type::Float,
        Constant::Long(_) => Type::Long,
        Constant::Double(_) => Type::Double,
        Constant::Class(_) => names.named(b"java/lang/Class"),
        Constant::MethodHandle(..) => names.named(b"java/lang/invoke/MethodHandle"),
        Constant::MethodType(_) => names.named(b"java/lang/invoke/MethodType"),
        Constant::Dynamic(_, what) => names.of_descriptor(v.class.name_and_type(what).1),
        _ => STRING,
    };
    v.push(ty)
}

/// The field or method that an operand refers to.
#[inline]
pub fn member<'a>(v: &Verifier<'a>, index: u16) -> Verified<MemberRef<'a>> {
    v.class.member_ref(index).ok_or_else(|| v.reject("4.9.1", &"the operand is not a field or method"))
}

#[inline]
fn field<'a>(v: &mut Verifier<'a>, index: u16) -> Verified<(MemberRef<'a>, Type)> {
    let field = member(v, index)?;
    Ok((field, v.classes.names.of_descriptor(field.descriptor)))
}

/// Pushes the type in the field's descriptor. Whether there is such a field is left to resolution.
///
/// JVMS §4.10.1.9
pub fn getstatic(v: &mut Verifier, index: u16) -> Verified {
    let (_, ty) = field(v, index)?;
    v.push(ty)
}

/// Takes a value that is assignable to the type in the field's descriptor.
///
/// JVMS §4.10.1.9
pub fn putstatic(v: &mut Verifier, index: u16) -> Verified {
    let (_, ty) = field(v, index)?;
    v.pop_all([ty])
}

/// Takes an initialized instance of the class that the operand names, and gives the type of the field.
///
/// JVMS §4.10.1.9
pub fn getfield(v: &mut Verifier, index: u16) -> Verified {
    let (field, ty) = field(v, index)?;
    pop_holder(v, field)?;
    v.push(ty)
}

/// Takes an object and a value for its field. A constructor may assign the fields that its own class declares before it
/// calls another constructor, which is how an inner class has its outer instance in time.
///
/// JVMS §4.9.2, JVMS §4.10.1.9
pub fn putfield(v: &mut Verifier, index: u16) -> Verified {
    let (field, ty) = field(v, index)?;
    let is_disputed =
        v.strategy == Strategy::Inference && v.frame.stack.last().is_some_and(|it| it.ty == Type::UninitializedThis);
    v.pop(ty).map_err(|stop| if is_disputed { stop.remarked("infer-uninitialized-objects") } else { stop })?;
    let names_own_class = v.class_constant(field.class_index) == v.classes.this;
    let is_own = || names_own_class && v.class.field(field.name, field.descriptor).is_some();
    if v.frame.stack.last().is_some_and(|object| object.ty == Type::UninitializedThis) && is_own() {
        return v.pop_all([Type::UninitializedThis]);
    }
    pop_holder(v, field)
}

fn pop_holder(v: &mut Verifier, field: MemberRef) -> Verified {
    let of_array = field.class.starts_with(b"[") && v.strategy == Strategy::Checking;
    v.hotspot_requires(!of_array, "4.10.1.9", "it names a field of an array class")?;
    let class = v.class_constant(field.class_index);
    let objectref = v.pop(class)?;
    v.passes_protected_check(field, objectref)
}

/// Pushes a type that stands for the object made at this very offset. An earlier object from here would be mistaken for
/// it, so there must be none on the stack, and any in a local variable becomes unusable.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.4
pub fn new(v: &mut Verifier) -> Verified {
    let made = Type::Uninitialized(v.pc);
    let on_stack = v.frame.stack.iter().any(|slot| slot.ty == made);
    v.require(!on_stack, v.section("4.10.1.9"), "an earlier object from here is still on the stack, uninitialized")
        .map_err(|stop| stop.remarked("verify-new-twice"))?;
    v.substitute(made, Slot::new(Type::Top, Origin::Spoiled(v.pc)))?;
    v.push(made)
}

/// Takes any initialized reference, and gives the type that the operand names.
///
/// JVMS §4.10.1.9
pub fn checkcast(v: &mut Verifier, index: u16) -> Verified {
    let class = v.class_constant(index);
    v.transition([OBJECT], class)
}

/// Takes a reference of which only the identity matters, so the object need not be initialized.
///
/// JVMS §4.10.1.9
pub fn pop_identity(v: &mut Verifier) -> Verified {
    let object = v.pop_if("a reference", |_, ty| ty.is_reference())?;
    let refused = object.ty.is_uninitialized() && v.strategy == Strategy::Inference;
    v.hotspot_requires(!refused, "4.10.2.4", "the object is uninitialized").map_err(|stop| v.blame(stop, object))
}
