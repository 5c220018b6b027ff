//! `Object.clone`.

use crate::machine::*;

/// Makes an object of the same class with the same fields or components. No constructor runs. Only an instance of
/// `Cloneable` can be cloned, which every array is, and never a reference object.
///
/// JVMS §2.12, JLS §10.7
pub fn clone(m: &mut Machine, object: Ref) -> Attempt<Ref> {
    let (class, size) = (m.heap.class_of(object), m.size_of(object));
    let is_cloneable = m.class(class).component.is_some() || m.is_a(object, "java/lang/Cloneable");
    if !is_cloneable || m.class(class).referent.is_some() {
        return m.raise(Fault::CloneNotSupportedException, Reason::NotCloneable(class));
    }
    m.heap.reserve(size)?;
    let copy = match m.class(class).component {
        Some(component) => m.new_array(component, m.heap.length(object)),
        None => m.new_instance(class),
    };
    m.heap.set_peer(copy, m.heap.peer(object));
    m.heap.copy((object, HEADER), (copy, HEADER), size - HEADER);
    Ok(copy)
}
