//! The array instructions whose types are not fixed.

use crate::classfile::opcodes;
use crate::verify::finding::Verified;
use crate::verify::method::Verifier;
use crate::verify::types::Type::{Int, Null};
use crate::verify::types::{BOOLEAN_ARRAY, BYTE_ARRAY, OBJECT_ARRAY};

/// Pushes the component type of an array of references. If the array is known to be null the load cannot complete, and
/// `null` stands for its result, since that fits any later use.
///
/// JVMS §4.10.1.9
pub fn aaload(v: &mut Verifier) -> Verified {
    v.pop(Int)?;
    let array = v.pop(OBJECT_ARRAY)?;
    let component = v.classes.names.component(array.ty);
    v.push(component.unwrap_or(Null))
}

/// Serves arrays of both `byte` and `boolean`.
///
/// JVMS §4.10.1.9
pub fn baload(v: &mut Verifier) -> Verified {
    v.pop(Int)?;
    pop_small_array(v)?;
    v.push(Int)
}

/// Serves arrays of both `byte` and `boolean`.
///
/// JVMS §4.10.1.9
pub fn bastore(v: &mut Verifier) -> Verified {
    v.pop_all([Int, Int])?;
    pop_small_array(v)
}

fn pop_small_array(v: &mut Verifier) -> Verified {
    v.pop_if("byte[] or boolean[]", |_, ty| matches!(ty, BYTE_ARRAY | BOOLEAN_ARRAY | Null)).map(drop)
}

/// Takes a length, and gives an array of the primitive type that the operand stands for.
///
/// JVMS §4.10.1.9
pub fn newarray(v: &mut Verifier, atype: u8) -> Verified {
    let array = opcodes::array_type(atype).map_or(Null, |(_, descriptor)| v.classes.names.named(descriptor.as_bytes()));
    v.transition([Int], array)
}

/// Takes a length, and gives an array whose components have the type that the operand names.
///
/// JVMS §4.10.1.9
pub fn anewarray(v: &mut Verifier, index: u16) -> Verified {
    let component = v.class_constant(index);
    let array = v.classes.names.array_of(component);
    v.transition([Int], array)
}

/// Takes a length for each dimension that it makes, and gives the array type that the operand names.
///
/// JVMS §4.10.1.9
pub fn multianewarray(v: &mut Verifier, index: u16, dimensions: u8) -> Verified {
    (0..dimensions).try_for_each(|_| v.pop_all([Int]))?;
    let array = v.class_constant(index);
    v.push(array)
}

/// Takes an array of any type.
///
/// JVMS §4.10.1.9
pub fn arraylength(v: &mut Verifier) -> Verified {
    v.pop_if("an array", |v, ty| ty == Null || v.classes.names.is_array(ty))?;
    v.push(Int)
}
