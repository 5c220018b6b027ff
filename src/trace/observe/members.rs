//! The order of the methods and constructors that reflection lists.
//!
//! `Class` promises none, and HotSpot's depends on addresses. So the recorder sorts each list that the program asks for,
//! and a replay sorts it the same way.

use crate::jdk::Vm;
use crate::model::machine::*;
use crate::model::step::Edit;

/// The methods of `Class` whose results are sorted.
pub const LISTS_OF_MEMBERS: [&str; 4] =
    ["getMethods", "getDeclaredMethods", "getConstructors", "getDeclaredConstructors"];

/// Sorts an array of methods or constructors as `sort` in `Log.j` does.
pub(super) fn sort(m: &mut Vm, array: Ref) {
    let mut members: Vec<Ref> = m.heap.components(array).collect();
    members.sort_by_cached_key(|&member| key(m, member).encode_utf16().collect::<Vec<_>>());
    (0..).zip(members).for_each(|(index, it)| m.edit(Edit::Write(Location::Component(array, index), it.into())));
}

/// The name and return type, if it is a method, then the declaring class and the types of the parameters.
fn key(m: &Machine, member: Ref) -> String {
    let name_of = |mirror: Ref| m.class(m.mirrored(mirror)).java_name();
    let is_method = m.is_a(member, "java/lang/reflect/Method");
    let start =
        is_method.then(|| format!("{} {}", m.string(m.get(member, "name")), name_of(m.get(member, "returnType"))));
    let classes = [m.get(member, "clazz")].into_iter().chain(m.heap.components(m.get(member, "parameterTypes")));
    classes.fold(start.unwrap_or_default(), |key, class| key + " " + &name_of(class))
}
